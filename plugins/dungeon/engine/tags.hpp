// What the tags of a room's header rely on.
#pragma once

namespace diorama::dungeon {

constexpr bool reveals_chest(int tag) {
    return tag == 0x27 || (tag >= 0x29 && tag <= 0x32) || tag == 0x3C || tag == 0x3E;
}
constexpr bool waits_for_chest(int tag) { return tag == 0x22 || tag == 0x3B; }
constexpr bool waits_for_block(int tag) { return (tag >= 0x0B && tag <= 0x13) || tag == 0x3C; }
constexpr bool waits_for_torches(int tag) { return tag == 0x1E || tag == 0x1F || tag == 0x33 || tag == 0x3E; }
constexpr bool opens_holes(int tag) {
    return (tag >= 0x21 && tag <= 0x24) || (tag >= 0x34 && tag <= 0x37) || (tag >= 0x39 && tag <= 0x3B);
}

} // namespace diorama::dungeon
