#include "storage/save.hpp"

#include "storage/writer.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::dungeon {

namespace {

void redo_checksum(Bytes& rom) {
    constexpr int complement_at = 0x7FDC;
    constexpr int checksum_at = 0x7FDE;
    write_number(rom, complement_at, 2, 0xFFFF);
    write_number(rom, checksum_at, 2, 0);
    const int sum = std::reduce(rom.begin(), rom.end(), 0) & 0xFFFF;
    write_number(rom, complement_at, 2, sum ^ 0xFFFF);
    write_number(rom, checksum_at, 2, sum);
}

// Ranges a few bytes apart are joined, or the list would be too long to read.
std::vector<Range> differing_ranges(const Bytes& before, const Bytes& after) {
    constexpr int least_gap = 8;
    std::vector<Range> ranges;
    for (int at = 0; at < std::ssize(after); ++at) {
        if (after[at] == (at < std::ssize(before) ? before[at] : 0)) continue;
        if (ranges.empty() || at - ranges.back().end >= least_gap) ranges.push_back({at, at});
        ranges.back().end = at + 1;
    }
    return ranges;
}

// The first part of `wanted` that `image` does not give back; empty if all is well.
std::string first_misread(const Dungeon& wanted, const Bytes& image, const std::vector<int>& rooms) {
    const Source reread(chars_of(image));
    for (const int id : rooms)
        if (reread.room(id).room != wanted.room(id)) return place_text({Place::room, id});
    if (reread.globals() != wanted.globals()) return "An entrance, palette, layout or overlay";
    for (const auto& [id, sheet] : wanted.edited_sheets())
        if (reread.sheet(id).plain != sheet->plain) return fmt::format("Graphics sheet 0x{:02X}", id);
    return {};
}

int bytes_in(const Records& records) {
    int total = 0;
    for (const Record& record : records) total += record.room != no_room ? static_cast<int>(record.bytes.size()) : 0;
    return total;
}

} // namespace

Image build_image(const Dungeon& dungeon, const Project& project) {
    Writer writer(dungeon, project);
    for (const auto write : {write_headers, write_collision, write_streams, write_sprites, write_items,
                             write_record_tables, write_object_lists, write_fixed_tables, write_sheets})
        write(writer);
    return writer.finish();
}

SavedFile save_file(const Dungeon& dungeon, const Project& project) {
    Image image = build_image(dungeon, project);
    SavedFile saved{std::string(dungeon.source().copier_header()), std::move(image.warnings)};
    if (image.rom != dungeon.rom()) {
        redo_checksum(image.rom);
        std::vector<int> rooms;
        for (int id = 0; id < room_count; ++id)
            if (dungeon.is_edited(id) || dungeon.damage(id).empty()) rooms.push_back(id);
        if (const std::string part = first_misread(dungeon, image.rom, rooms); !part.empty())
            fail("{} would not read back as it is now, so nothing was saved", part);
        saved.written = differing_ranges(dungeon.rom(), image.rom);
    }
    saved.bytes += chars_of(image.rom);
    saved.notes.insert(saved.notes.end(), image.notes.begin(), image.notes.end());
    return saved;
}

std::vector<std::string> check_storable(const Dungeon& dungeon, const Change& change, const Project& project) {
    Dungeon changed = dungeon;
    changed.apply(change);
    Image image;
    try {
        image = build_image(changed, project);
    } catch (const Error& error) {
        if (change.rooms.size() != 1) throw;
        fail("{}: {}", place_text({Place::room, change.rooms.front().id}), error.what());
    }
    std::vector<int> rooms;
    rooms.reserve(change.rooms.size());
    for (const Room& room : change.rooms) rooms.push_back(room.id);
    if (const std::string part = first_misread(changed, image.rom, rooms); !part.empty())
        fail("{} holds something that the game's format cannot store", part);
    return std::move(image.warnings);
}

std::vector<std::string> check_change(const Dungeon& dungeon, const Change& change, const Project& project) {
    const Globals& globals = dungeon.globals();
    for (const Room& room : change.rooms) check_room({Place::room, room.id}, dungeon.room(room.id), room, project);
    for (const auto& [type, lists] :
         {std::pair(Place::layout, &change.layouts), std::pair(Place::overlay, &change.overlays)})
        for (const auto& [id, list] : *lists)
            check_room({type, id}, dungeon.room_at({type, id}), {.lists = {list}}, project);
    for (const auto& [id, entrance] : change.entrances)
        check_entrance(fmt::format("Entrance 0x{:02X}", id), globals.entrances.at(id), entrance);
    for (const auto& [id, spawn] : change.spawns) {
        check_entrance(fmt::format("Spawn point {}", id), globals.spawns.at(id), spawn);
        if (spawn.entrance != globals.spawns[id].entrance && spawn.entrance >= std::ssize(globals.entrances))
            fail("Spawn point {}: this ROM has no entrance 0x{:02X}", id, spawn.entrance);
    }
    for (const auto& [id, set] : change.palette_sets) check_palette_set(id, globals.palette_sets.at(id), set);
    return check_storable(dungeon, change, project);
}

std::vector<Meter> space_meters(const Source& source) {
    const Occupied& occupied = source.occupied();
    Pool stream_space(stream_regions);
    stream_space.add(spill_banks);
    stream_space.add(occupied.streams);
    Pool sprite_space(occupied.sprites);
    sprite_space.add(Range{source.tables().sprites + room_count * 2, sprite_data_end});
    return {
        {"streams", "Bytes of objects and doors", Pool(occupied.streams).size(), stream_space.size(), false},
        {"sprites", "Bytes of sprites", Pool(occupied.sprites).size(), sprite_space.size()},
        {"chests", "Chests", bytes_in(source.records(Data::chests)) / 3, room_count * 6},
        {"items", "Bytes of pot items", Pool(occupied.items).size(), bank_size - slot_count * 2},
        {"blocks", "Pushable blocks", bytes_in(source.records(Data::blocks)) / 4, 128},
        {"torches", "Bytes of torches", bytes_in(source.records(Data::torches)), 384},
        {"collision", "Bytes of custom collision", Pool(occupied.collision).size(),
         custom_collision::data_end - custom_collision::data},
        {"rom", "KiB of ROM", static_cast<int>(source.rom().size() / 1024), rom_size_limit / 1024},
    };
}

} // namespace diorama::dungeon
