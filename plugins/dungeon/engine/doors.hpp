// Where doors can stand, and what their types do.
#pragma once

#include "engine/drawing.hpp"

namespace diorama::dungeon {

enum Direction { north, south, west, east };
inline constexpr int direction_count = 4;
inline constexpr int door_positions = 12;

// The tiles of the door frame at one of the 48 legal places.
TileBox door_box(int direction, int position);
// `door`, moved to the legal place nearest to a room pixel.
Door snap_door(Door door, Pixel pixel);

// In the room's outer wall. A north or west door in an inner wall brings its own twin.
constexpr bool is_outer_door(const Door& door) {
    return (door.position < door_positions / 2) == (door.direction == north || door.direction == west);
}
// The same door as the next room has it.
constexpr Door facing_door(const Door& outer) {
    return {outer.type, outer.direction ^ 1, (outer.position + door_positions / 2) % door_positions};
}
// The exit, dungeon and layer markers, which only change the door that they share a place with.
constexpr bool is_marker_door(int type) { return type == 0x12 || type == 0x14 || type == 0x16; }
constexpr bool is_stair_door(int type) { return type >= 0x20 && type <= 0x26; }
inline constexpr int big_key_door = 0x1E;
constexpr bool needs_small_key(int type) { return type == 0x1C || is_stair_door(type); }

} // namespace diorama::dungeon
