// Data that each slot reaches through a pointer of its own.
#include "storage/encode.hpp"
#include "storage/placing.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr int moved_headers = 0x110000;
constexpr int pointer_words_size = slot_count * 2;

// ZScream leaves out the marker in a room with no doors, and the pointer then lands among the objects.
void repair_door_pointers(Writer& writer, const Lists& edited) {
    const Occupied& occupied = writer.source.occupied();
    std::size_t repaired = 0;
    for (const int room : occupied.unmarked_streams) {
        const int pointer = writer.tables.doors + room * 3;
        const int terminator = occupied.streams[room].end - 2;
        if (edited.contains(room) || offset_of(read_number(writer.rom(), pointer, 3)) == terminator ||
            writer.is_reserved({pointer, pointer + 3}))
            continue;
        writer.put_number(pointer, 3, address_of(terminator));
        ++repaired;
    }
    if (repaired != 0)
        writer.note(fmt::format("Repaired the door pointer of {} without doors.", counted(repaired, "room")));
}

void add_spill_banks(Writer& writer, Pool& free) {
    for (const Range bank : spill_banks) free.add(writer.conventional_bank(bank.begin).ranges());
}

} // namespace

Pool free_for_streams(Writer& writer) {
    Pool free;
    for (const Range region : stream_regions) free.add(writer.blank_gaps(region, false).ranges());
    if (std::ssize(writer.rom()) >= 2 * mebibyte) add_spill_banks(writer, free);
    return free;
}

Pool free_for_sprites(Writer& writer) {
    const int table = writer.tables.sprites;
    Pool free = writer.blank_gaps({table, std::max(table, sprite_data_end)}, true);
    const Pool granted = Pool(writer.project.free).within({bank_end(table) - bank_size, bank_end(table)});
    for (const Range range : granted.ranges()) free.add(writer.blank_gaps(range, true).ranges());
    return free;
}

Pool free_for_items(Writer& writer) {
    const bool in_usual_bank = (writer.tables.item_bank & 0x7F) == usual_item_lists.begin / bank_size;
    return in_usual_bank ? writer.blank_gaps(usual_item_lists, true) : Pool();
}

Pool free_for_collision(Writer& writer) {
    const Range area{custom_collision::data, custom_collision::data_end};
    Pool free({&area, 1});
    free.remove(Pool(writer.source.occupied().collision));
    return writer.unreserved(free);
}

void write_streams(Writer& writer) {
    const Lists edited = writer.changed_rooms(Data::objects);
    if (edited.empty()) return;
    Pool free = free_for_streams(writer);
    bool spilled = std::ssize(writer.rom()) >= 2 * mebibyte;
    std::vector<int> moved;
    const Offsets offsets = place_each(writer, writer.source.occupied().streams, edited, free, [&](int room, int size) {
        moved.push_back(room);
        std::optional<int> offset = free.take_lowest(size);
        if (!offset && !std::exchange(spilled, true)) {
            add_spill_banks(writer, free);
            offset = free.take_lowest(size);
        }
        return offset ? *offset : writer.take_anywhere(size, fmt::format("The objects of room 0x{:03X}", room));
    });
    for (const auto& [room, offset] : offsets) {
        writer.put_number(writer.tables.streams + room * 3, 3, address_of(offset));
        // The doors and their terminator end the stream.
        const std::size_t doors = edited.at(room).size() - (writer.dungeon.room(room).doors.size() + 1) * door_size;
        writer.put_number(writer.tables.doors + room * 3, 3, address_of(offset + static_cast<int>(doors)));
    }
    if (!moved.empty() && !writer.has_grown())
        writer.break_with({"hyrule-magic"}, "A room's objects move elsewhere in the ROM");
    if (moved.size() > 3) writer.note(fmt::format("The objects of {} rooms moved to new places.", moved.size()));
    else
        for (const int room : moved)
            writer.note(fmt::format("The objects of room 0x{:03X} moved to 0x{:06X}.", room, offsets.at(room)));
    repair_door_pointers(writer, edited);
}

void write_headers(Writer& writer) {
    const Lists edited = writer.changed_rooms(Data::headers);
    if (edited.empty()) return;
    const Extents& extents = writer.source.occupied().headers;
    const Bytes& opened = writer.source.rom();

    // The game's own records overlap, so a byte may be changed in place only if no other room reads it.
    const auto is_alone = [&](const auto& entry) {
        const Range own = extents[entry.first];
        if (own.size() == 0 || writer.is_reserved(own)) return false;
        for (int at = own.begin; at < own.end; ++at) {
            const auto reads_it = [&](Range other) { return overlap(other, {at, at + 1}); };
            if (opened[at] != entry.second[at - own.begin] && std::ranges::count_if(extents, reads_it) > 1)
                return false;
        }
        // The last record's tail is whatever follows the table.
        const int next = own.end - 1;
        return std::ranges::any_of(extents, [&](Range other) { return other.begin > next; }) || own.begin >= mebibyte;
    };
    if (std::ranges::all_of(edited, is_alone)) {
        for (const auto& [room, bytes] : edited) writer.put(extents[room].begin, bytes);
        return;
    }

    constexpr int size = pointer_words_size + slot_count * header_size;
    const bool expected_place =
        writer.conventional_bank(moved_headers).take_exactly({moved_headers, moved_headers + size});
    const int table = expected_place ? moved_headers : writer.take_anywhere(size, "The room headers");
    writer.break_with({"hyrule-magic"},
                      fmt::format("The room headers move to 0x{:06X}, each with its own 14 bytes", table));
    for (int slot = 0; slot < slot_count; ++slot) {
        const int record = table + pointer_words_size + slot * header_size;
        Bytes bytes(opened.begin() + extents[slot].begin, opened.begin() + extents[slot].end);
        bytes.resize(header_size);
        writer.put(record, edited.contains(slot) ? edited.at(slot) : ByteView(bytes));
        writer.put_number(table + slot * 2, 2, address_of(record));
    }
    writer.repoint(operands::headers, table);
    writer.put_number(operands::header_bank.at, 1, address_of(table) >> 16);
}

void write_sprites(Writer& writer) {
    Lists edited = writer.changed_rooms(Data::sprites);
    if (edited.empty()) return;
    const Extents& extents = writer.source.occupied().sprites;
    const int table = writer.tables.sprites;
    const int slots = static_cast<int>(extents.size());
    PackedLists lists(writer, extents, std::move(edited), encode_sprites({}));

    Pool free = free_for_sprites(writer);
    if (lists.write_in_place(table, free)) return;

    // The lists must stay in bank $09. The last resorts are to share equal ones, and to use the spare slots' pointers.
    Pool old(extents);
    const std::pair<int, bool> tries[] = {
        {slots, false}, {std::min(slots, slot_count), false}, {std::min(slots, slot_count), true}, {room_count, true}};
    for (const auto& [kept, merge] : tries) {
        if (kept < slots && writer.project.compatible_with.contains("hyrule-magic")) continue;
        old.add(Range{table + kept * 2, table + slots * 2});
        free.add(writer.unreserved(old).ranges());
        const auto offsets = lists.pack(free, kept, merge);
        if (!offsets) continue;
        if (kept < slots) writer.break_with({"hyrule-magic"}, fmt::format("The sprite table is cut to {} rooms", kept));
        writer.vacate(old);
        lists.write(table, *offsets);
        return;
    }
    const int needed = lists.packed_size(room_count, true);
    fail("There is no space for more sprites. The game reads every room's sprites from bank $09, so a larger ROM does "
         "not help: they would take {} bytes, and it has {}. Delete {} or more in any room",
         needed, free.size(), counted(std::max(1, (needed - free.size() + 2) / 3), "sprite"));
}

void write_items(Writer& writer) {
    Lists edited = writer.changed_rooms(Data::items);
    if (edited.empty()) return;
    const Extents& extents = writer.source.occupied().items;
    const int table = writer.tables.items;
    PackedLists lists(writer, extents, std::move(edited), encode_items({}));

    Pool free = free_for_items(writer);
    if (lists.write_in_place(table, free)) return;

    Pool old(extents);
    free.add(writer.unreserved(old).ranges());
    if (const auto offsets = lists.pack(free, slot_count, false)) {
        writer.vacate(old);
        return lists.write(table, *offsets);
    }

    // The pointers go too, since ZScream writes the lists straight after them.
    const bool was_ours = writer.owns(table);
    if (was_ours) {
        old.add(Range{table, table + pointer_words_size});
        writer.give_back(writer.vacate(old));
    }
    const int size = pointer_words_size + lists.packed_size(slot_count, false);
    const int moved = writer.take_anywhere(size, "The pot items of all rooms", false);
    if (!was_ours) writer.break_with({"yaze", "hyrule-magic"}, fmt::format("The pot items move to 0x{:06X}", moved));
    const Range place{moved + pointer_words_size, moved + size};
    lists.write(moved, lists.pack(Pool({&place, 1}), slot_count, false).value());
    writer.repoint(operands::items, moved);
    writer.put_number(operands::item_bank.at, 1, address_of(moved) >> 16);
}

void write_object_lists(Writer& writer) {
    const auto write = [&](Data data, auto lists, const Extents& extents, int table) {
        Lists edited;
        std::vector<Bytes> encoded(extents.size());
        for (int id = 0; id < std::ssize(extents); ++id)
            if (const ObjectList& list = (writer.dungeon.globals().*lists)[id];
                list != (writer.source.globals().*lists)[id])
                edited[id] = encoded[id] = encode_objects(list);
        if (edited.empty()) return;
        writer.require_writable(data);
        Pool free;
        // A list that shrank in an earlier save may grow back into what it left.
        for (const auto& entry : edited) {
            const Range old = extents[entry.first];
            const auto next =
                std::ranges::min(extents, {}, [&](Range r) { return r.begin >= old.end ? r.begin : rom_size_limit; });
            if (next.begin >= old.end && next.begin < std::min(mebibyte, bank_end(old.begin)))
                free.add(writer.blank_gaps({old.end, next.begin}, false).ranges());
        }
        const Offsets offsets = place_each(writer, extents, edited, free, [&](int id, int size) {
            const std::string name = place_text({data == Data::layouts ? Place::layout : Place::overlay, id});
            const int offset = writer.take_anywhere(size, name);
            writer.break_with({"hyrule-magic"}, fmt::format("{} moves to 0x{:06X}", name, offset));
            return offset;
        });
        for (const auto& [id, offset] : offsets) {
            if (id != water_overlay) {
                writer.put_number(table + id * 3, 3, address_of(offset));
                continue;
            }
            writer.repoint(operands::water, offset);
            for (const Operand bank : operands::water_banks) writer.put_number(bank.at, 1, address_of(offset) >> 16);
        }
    };
    if (&writer.dungeon.globals() == &writer.source.globals()) return;
    write(Data::layouts, &Globals::layouts, writer.source.occupied().layouts, writer.tables.layouts);
    write(Data::overlays, &Globals::overlays, writer.source.occupied().overlays, writer.tables.overlays);
}

void write_collision(Writer& writer) {
    namespace custom = custom_collision;
    const Lists edited = writer.changed_rooms(Data::collision);
    if (edited.empty()) return;
    if (!writer.tables.collision_hook) install_collision_hook(writer);

    const Extents& extents = writer.source.occupied().collision;
    Pool free = free_for_collision(writer);
    const Offsets offsets = place_each(writer, extents, edited, free, [&](int room, int size) {
        if (size == 0) return 0;
        const auto offset = free.take_lowest(size);
        if (!offset)
            fail("The custom collision of room 0x{:03X} takes {} bytes, and the {} that all rooms share have no such "
                 "gap left",
                 room, size, custom::data_end - custom::data);
        return *offset;
    });
    for (const auto& [room, offset] : offsets)
        writer.put_number(custom::pointers + room * 3, 3, edited.at(room).empty() ? 0 : address_of(offset));
}

} // namespace diorama::dungeon
