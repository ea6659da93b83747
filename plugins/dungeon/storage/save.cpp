#include "storage/save.hpp"

#include "storage/writer.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>

namespace diorama::dungeon {

namespace {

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

bool has_same_bytes(const Dungeon& wanted, const Source& reread, int id) {
    return std::ranges::all_of(room_data, [&](Data data) {
        const Bytes* changed = wanted.changed_bytes(data, id);
        return reread.stores(data, id, changed ? ByteView(*changed) : wanted.source().stored(data, id));
    });
}

using RoomSet = std::bitset<room_count>;

// The first part of `wanted` that `reread` does not give back; empty if all is well. The `proven` rooms have been
// read back before, so it is enough that their bytes are the same.
std::string first_misread(const Dungeon& wanted, const Source& reread, const RoomSet& proven = {}) {
    for (int id = 0; id < room_count; ++id)
        if (!(proven[id] && has_same_bytes(wanted, reread, id)) &&
            (wanted.is_edited(id) || wanted.damage(id).empty()) && reread.room(id).room != wanted.room(id))
            return place_text({Place::room, id});
    if (reread.globals() != wanted.globals()) return "An entrance, palette, layout or overlay";
    for (const auto& [id, sheet] : wanted.edited_sheets())
        if (reread.sheet(id).plain != sheet->plain) return fmt::format("Graphics sheet 0x{:02X}", id);
    return {};
}

int bytes_in(const Records& records) {
    int total = 0;
    for (const Record& record : records)
        total += record.room != padding_room ? static_cast<int>(record.bytes.size()) : 0;
    return total;
}

} // namespace

void redo_checksum(Bytes& rom) {
    constexpr int complement_at = 0x7FDC;
    constexpr int checksum_at = 0x7FDE;
    write_number(rom, complement_at, 2, 0xFFFF);
    write_number(rom, checksum_at, 2, 0);
    const int sum = std::reduce(rom.begin(), rom.end(), 0) & 0xFFFF;
    write_number(rom, complement_at, 2, sum ^ 0xFFFF);
    write_number(rom, checksum_at, 2, sum);
}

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
        if (const std::string part = first_misread(dungeon, Source(image.rom)); !part.empty())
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
    RoomSet proven = ~RoomSet();
    for (const Room& room : change.rooms) proven.reset(room.id);
    if (const std::string part = first_misread(changed, Source(std::move(image.rom)), proven); !part.empty())
        fail("{} would not read back: it holds something that the game's format cannot store, or its data is damaged",
             part);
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

Dungeon as_saved(const Dungeon& dungeon, const Project& project) {
    return dungeon.revisions().any == 0 ? dungeon : Dungeon(chars_of(build_image(dungeon, project).rom));
}

std::vector<Meter> space_meters(const Dungeon& dungeon, const Project& project) {
    const Dungeon saved = as_saved(dungeon, project);
    const Source& source = saved.source();
    const Occupied& occupied = source.occupied();
    Writer writer(saved, project);
    // The writer's image is thrown away, so it may grow to show what a save could use.
    const bool may_move = !project.compatible_with.contains("hyrule-magic");
    const bool hook_fits = may_move && collision_hook_fits(writer);
    const bool has_collision = hook_fits || saved.tables().collision_hook;
    const bool items_may_move = may_move && !project.compatible_with.contains("yaze");
    const int streams = Pool(occupied.streams).size();
    const int sprites = Pool(occupied.sprites).size();
    const int items = Pool(occupied.items).size();
    const int collision = Pool(occupied.collision).size();
    const int spare_pointers = may_move ? 2 * (static_cast<int>(occupied.sprites.size()) - room_count) : 0;
    return {
        {"streams", "Bytes of objects, doors", streams, streams + free_for_streams(writer).size(), false},
        {"sprites", "Bytes of sprites", sprites, sprites + free_for_sprites(writer).size() + spare_pointers},
        {"chests", "Chests", bytes_in(source.records(Data::chests)) / 3, room_count * 6},
        {"items", "Bytes of pot items", items,
         items_may_move ? bank_size - slot_count * 2 : items + free_for_items(writer).size()},
        {"blocks", "Pushable blocks", bytes_in(source.records(Data::blocks)) / 4, 128},
        {"torches", "Bytes of torches", bytes_in(source.records(Data::torches)), 384},
        {"collision", "Bytes of custom collision", collision,
         has_collision ? collision + free_for_collision(writer).size() : 0},
        {"rom", "KiB of ROM", static_cast<int>(source.rom().size() / 1024), rom_size_limit / 1024},
    };
}

} // namespace diorama::dungeon
