// Tables that all rooms share, and data at fixed places.
#include "storage/encode.hpp"
#include "storage/writer.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

struct RecordTable {
    Data data;
    int record_size; // 0 if all of a room's bytes make one record
    const Locator& locator;
    std::vector<int> pages; // where it is: one offset, or one for each page that the game copies
    int size;
    int usual_size;
    Operand length;
    Editors lost_by_moving;
    Editors lost_by_growing; // past its usual size
};

// A room's new records take the places of its old ones, so that the table keeps its order.
Records merge_records(const Records& old, const Lists& edited, int record_size) {
    std::map<int, Records> fresh;
    for (const auto& [room, bytes] : edited) {
        const int step = record_size != 0 ? record_size : static_cast<int>(bytes.size());
        Records& records = fresh[room];
        for (auto end = bytes.end(); end != bytes.begin(); end -= step) records.push_back({room, {end - step, end}});
    }
    Records merged;
    for (const Record& record : old) {
        const auto waiting = fresh.find(record.room);
        if (waiting == fresh.end()) merged.push_back(record);
        else if (!waiting->second.empty()) {
            merged.push_back(waiting->second.back());
            waiting->second.pop_back();
        }
    }
    for (const auto& entry : fresh) merged.insert(merged.end(), entry.second.rbegin(), entry.second.rend());
    return merged;
}

Bytes join_records(const Records& records, bool with_padding, int least) {
    Bytes joined;
    for (const Record& record : records)
        if (with_padding || record.room != padding_room)
            joined.insert(joined.end(), record.bytes.begin(), record.bytes.end());
    if (joined.empty()) joined.assign(least, 0xFF); // the game always looks at one record
    return joined;
}

// How far the table may reach where it is.
int room_in_place(const Writer& writer, const RecordTable& table) {
    const int start = table.pages.front();
    for (int page = 0; page < std::ssize(table.pages); ++page)
        if (table.pages[page] != start + page * table_page_size) return 0;
    int room = table.size;
    if (table.pages.size() > 1 && writer.owns(start)) room = static_cast<int>(table.pages.size()) * table_page_size;
    if (start == table.locator.usual)
        while (room < table.usual_size && writer.source.rom()[start + room] == 0xFF) ++room;
    return writer.is_reserved({start, start + room}) ? 0 : room;
}

void write_record_table(Writer& writer, const RecordTable& table) {
    const Lists edited = writer.changed_rooms(table.data);
    if (edited.empty()) return;
    const std::string_view name = data_name(table.data);
    const Records records = merge_records(writer.source.records(table.data), edited, table.record_size);
    const int least = table.record_size != 0 ? table.record_size : 4;
    const int room = room_in_place(writer, table);
    Bytes bytes = join_records(records, true, least);
    if (std::ssize(bytes) > room) bytes = join_records(records, false, least);
    const int size = static_cast<int>(bytes.size());

    const int paged_size = table.pages.size() > 1 ? static_cast<int>(table.pages.size()) * table_page_size : 0;
    if (paged_size != 0 && size > paged_size)
        fail("The {} of all rooms would take {} bytes, and the game's limit is {} ({})", name, size, paged_size,
             table.record_size != 0 ? "128 blocks" : "2 a torch and 4 for each room with some");
    if (size > table.usual_size && table.size <= table.usual_size)
        writer.break_with(table.lost_by_growing, fmt::format("The ROM has more {} than the original game", name));

    int offset = table.pages.front();
    const Range old{offset, offset + table.size};
    if (size <= room) writer.vacate(Pool({&old, 1}));
    else {
        const bool was_ours = writer.owns(offset);
        if (was_ours && paged_size == 0) writer.give_back(writer.vacate(Pool({&old, 1})));
        offset = writer.take_anywhere(std::max(size, paged_size), fmt::format("The {} of all rooms", name));
        if (!was_ours) writer.break_with(table.lost_by_moving, fmt::format("The {} move to 0x{:06X}", name, offset));
        writer.repoint(table.locator, offset);
    }
    writer.put(offset, bytes);
    writer.put_number(table.length.at, 2, table.data == Data::pits ? size - 2 : size);
}

void write_entrance(Writer& writer, const std::vector<int>& offsets, int id, const Entrance& entrance) {
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const EntranceArray& array = entrance_arrays[i];
        const int at = offsets[i] + id * array.size;
        if (offsets[i] == 0) continue;
        if (array.member) writer.put_number(at, array.size, entrance.*array.member);
        else writer.put(at, Bytes(entrance.bounds.begin(), entrance.bounds.end()));
    }
}

} // namespace

void write_record_tables(Writer& writer) {
    const Tables& t = writer.tables;
    const RecordTable record_tables[] = {
        {.data = Data::chests,
         .record_size = 3,
         .locator = operands::chests,
         .pages = {t.chests},
         .size = t.chest_bytes,
         .usual_size = usual_chest_bytes,
         .length = operands::chest_bytes,
         .lost_by_moving = {"hyrule-magic"},
         .lost_by_growing = {"zscream", "yaze"}},
        {.data = Data::blocks,
         .record_size = block_size,
         .locator = operands::blocks,
         .pages = {t.block_pages.begin(), t.block_pages.end()},
         .size = t.block_bytes,
         .usual_size = usual_block_bytes,
         .length = operands::block_bytes,
         .lost_by_moving = {"hyrule-magic"},
         .lost_by_growing = {"zscream"}},
        {.data = Data::torches,
         .record_size = 0,
         .locator = operands::torches,
         .pages = {t.torch_pages.begin(), t.torch_pages.end()},
         .size = t.torch_bytes,
         .usual_size = usual_torch_bytes,
         .length = operands::torch_bytes,
         .lost_by_moving = {"zscream", "yaze", "hyrule-magic"},
         .lost_by_growing = {"zscream"}},
        {.data = Data::pits,
         .record_size = 2,
         .locator = operands::pits,
         .pages = {t.pits},
         .size = t.pit_bytes,
         .usual_size = usual_pit_bytes,
         .length = operands::last_pit,
         .lost_by_moving = {"hyrule-magic"},
         .lost_by_growing = {"zscream"}},
    };
    for (const RecordTable& table : record_tables) write_record_table(writer, table);
}

void write_fixed_tables(Writer& writer) {
    const Tables& tables = writer.tables;
    for (const auto& [room, bytes] : writer.changed_rooms(Data::messages))
        writer.put(tables.messages + room * 2, bytes);

    const auto each_changed = [&](Data data, auto values, auto write) {
        const auto& now = writer.dungeon.globals().*values;
        for (int id = 0; id < std::ssize(now); ++id) {
            if (now[id] == (writer.source.globals().*values)[id]) continue;
            writer.require_writable(data);
            write(id, now[id]);
        }
    };
    each_changed(Data::entrances, &Globals::entrances,
                 [&](int id, const Entrance& entrance) { write_entrance(writer, tables.entrances, id, entrance); });
    each_changed(Data::spawns, &Globals::spawns,
                 [&](int id, const Entrance& spawn) { write_entrance(writer, tables.spawns, id, spawn); });
    each_changed(Data::palettes, &Globals::palettes, [&](int id, const Palette& palette) {
        for (int i = 0; i < std::ssize(palette); ++i)
            writer.put_number(tables.palettes + id * palette_size + i * 2, 2, palette[i]);
    });
    each_changed(Data::palette_sets, &Globals::palette_sets, [&](int id, const PaletteSet& set) {
        int at = tables.palette_sets + id * 4;
        for (const int value : {set.background, set.sprites1, set.sprites2, set.sprites3})
            writer.put_number(at++, 1, value);
    });
}

void write_sheets(Writer& writer) {
    const Source& source = writer.source;
    for (const auto& [id, sheet] : writer.dungeon.edited_sheets()) {
        writer.require_writable(Data::sheets);
        const int size = static_cast<int>(sheet->stored.size());
        int offset = source.sheet_offset(id);
        const Range old{offset, offset + source.sheet(id).stored_size};
        int users = 0;
        for (int other = 0; other < sheet_count; ++other)
            users += overlap(old, {source.sheet_offset(other), source.sheet_offset(other) + 1});
        const bool is_own = users == 1 && !writer.is_reserved(old);

        if (is_own && writer.owns(offset)) writer.give_back(writer.vacate(Pool({&old, 1})));
        if (!is_own || size > old.size() || writer.owns(offset)) {
            offset = writer.take_anywhere(size, fmt::format("Graphics sheet 0x{:02X}", id));
            writer.note(fmt::format("Graphics sheet 0x{:02X} moved to 0x{:06X}.", id, offset));
        }
        writer.put(offset, sheet->stored);
        if (offset == old.begin) continue;
        for (int part = 0; part < 3; ++part)
            writer.put_number(writer.tables.sheet_pointers[part] + id, 1, address_of(offset) >> (8 * part));
    }
}

} // namespace diorama::dungeon
