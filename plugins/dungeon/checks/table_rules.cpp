#include "checks/rules.hpp"

#include "engine/game_addresses.hpp"
#include "storage/source.hpp"

#include <algorithm>
#include <set>

namespace diorama::dungeon {
namespace {

// The game skips from one group's terminator to the next, and stops only if one falls exactly at the table's end.
bool torch_table_ends_well(const Dungeon& dungeon) {
    std::size_t grouped = 0;
    for (const Record& group : dungeon.source().records(Data::torches)) grouped += group.bytes.size();
    return std::cmp_equal(grouped, dungeon.tables().torch_bytes);
}

bool torches_are_edited(const Dungeon& dungeon) {
    for (int id = 0; id < room_count; ++id)
        if (dungeon.room(id).torches != dungeon.opened_room(id).torches) return true;
    return false;
}

// Those with a place on the overworld. Nothing if the ROM's code does not look them up as the original does.
std::optional<std::set<int>> exit_rooms(ByteView rom) {
    constexpr int compare_indexed = 0xDD;
    const int operand_at = *offset_of(operand::exit_rooms);
    const std::optional<int> table = offset_of((operand::exit_rooms & 0xFF0000) | read_number(rom, operand_at, 2));
    if (rom[operand_at - 1] != compare_indexed || !table) return std::nullopt;
    std::set<int> rooms;
    for (int at = 0; at < rom[*offset_of(operand::exit_bytes)]; at += 2) rooms.insert(read_number(rom, *table + at, 2));
    return rooms;
}

void check_exits(Problems& problems, const Dungeon& dungeon) {
    constexpr int first_house = 0x100, players_house = 0x104;
    const std::optional<std::set<int>> listed = exit_rooms(dungeon.rom());
    for (int id = 0; listed && id < room_count; ++id) {
        // Houses and caves put the player back where they came in.
        if (listed->contains(id) || (id >= first_house && id != players_house)) continue;
        const Room& room = dungeon.room(id);
        const auto door =
            std::ranges::find_if(room.doors, [&](const Door& each) { return leads_outdoors(room, each); });
        if (door == room.doors.end()) continue;
        problems.push_back(thing_problem(Problem::error, "exit-without-place", room,
                                         {Kind::door, static_cast<int>(door - room.doors.begin())},
                                         "leads outdoors, but the overworld has no exit for this room, so leaving "
                                         "hangs the game. Add one in an overworld editor"));
    }
}

} // namespace

Problems check_tables(const Dungeon& dungeon) {
    Problems problems;
    if (dungeon.read_only(Data::torches).empty() && !torch_table_ends_well(dungeon) && !torches_are_edited(dungeon))
        problems.push_back({Problem::error, "torch-table",
                            "The ROM's table of torches is cut short, so the game hangs in rooms that have none. "
                            "Editing any torch rewrites it"});
    check_exits(problems, dungeon);
    return problems;
}

} // namespace diorama::dungeon
