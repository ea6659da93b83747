#include "checks/rules.hpp"

namespace diorama::dungeon {
namespace {

// The game skips from one group's terminator to the next, and stops only if one falls exactly at the table's end.
bool torch_table_ends_well(const Dungeon& dungeon) {
    constexpr int page_size = 0x80;
    const Tables& tables = dungeon.tables();
    int group = 0;
    for (int at = 2; at < tables.torch_bytes; at += 2) {
        if (read_number(dungeon.rom(), tables.torch_pages.at(at / page_size) + at % page_size, 2) != 0xFFFF) continue;
        at += 2;
        group = at;
    }
    return group == tables.torch_bytes;
}

bool torches_are_edited(const Dungeon& dungeon) {
    for (int id = 0; id < room_count; ++id)
        if (dungeon.room(id).torches != dungeon.opened_room(id).torches) return true;
    return false;
}

} // namespace

Problems check_tables(const Dungeon& dungeon) {
    if (!dungeon.read_only(Data::torches).empty() || torch_table_ends_well(dungeon) || torches_are_edited(dungeon))
        return {};
    return {{Problem::error, "torch-table",
             "The ROM's table of torches is cut short, so the game hangs in rooms that have none. Editing any torch "
             "rewrites it"}};
}

} // namespace diorama::dungeon
