// Keeps doors from hiding one another: two in one place look like one, and use up the room's few.
#pragma once

#include "engine/doors.hpp"
#include "model/things.hpp"

namespace diorama::dungeon {

// The door that stands where this one would. A marker shares the place of the door that it marks.
std::optional<Thing> door_in_place_of(const Room& room, const Door& door);
// A south or east door in an inner wall, unless it leads outside, ends in the wall's other face.
bool opens_one_face(const Room& room, const Door& door);
// As snap_door, but in an inner wall it takes the face from which the game draws both, unless it is a way out.
Door snap_through_wall(const Room& room, const Door& door, Pixel pixel);
// The door at the next free place of its wall, with `way` 1 to the east or south and -1 back.
std::optional<Door> free_place_along_wall(const Room& room, Door door, int way);
// Takes each marker that stayed put to where its door has gone since `before`, which held the same doors.
void bring_markers_along(Room& room, const std::vector<Door>& before);

} // namespace diorama::dungeon
