#include "commands/door_places.hpp"

#include "engine/connections.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

bool share_a_place(const Door& one, const Door& other) {
    return one.direction == other.direction && one.position == other.position;
}

} // namespace

std::optional<Thing> door_in_place_of(const Room& room, const Door& door) {
    const auto found = std::ranges::find_if(room.doors, [&](const Door& other) {
        const bool are_rivals = other.type == door.type || !(is_marker_door(other.type) || is_marker_door(door.type));
        return are_rivals && share_a_place(other, door);
    });
    if (found == room.doors.end()) return std::nullopt;
    return Thing{Kind::door, static_cast<int>(found - room.doors.begin())};
}

bool opens_one_face(const Room& room, const Door& door) {
    return !is_outer_door(door) && (door.direction == south || door.direction == east) && !is_marker_door(door.type) &&
           !leads_outdoors(room, door);
}

Door snap_through_wall(const Room& room, const Door& door, Pixel pixel) {
    const Door snapped = snap_door(door, pixel);
    const bool is_way_out = std::ranges::count(room.doors, door) != 0 && leads_outdoors(room, door);
    if (is_way_out || !opens_one_face(room, snapped)) return snapped;
    return door_in_place_of(room, snapped) ? snapped : facing_door(snapped);
}

std::optional<Door> free_place_along_wall(const Room& room, Door door, int way) {
    constexpr int places_in_wall = 3;
    const int first = door.position - door.position % places_in_wall;
    for (door.position += way; door.position >= first && door.position < first + places_in_wall; door.position += way)
        if (!door_in_place_of(room, door)) return door;
    return std::nullopt;
}

void bring_markers_along(Room& room, const std::vector<Door>& before) {
    for (std::size_t index = 0; index < before.size(); ++index) {
        Door& marker = room.doors[index];
        if (!is_marker_door(marker.type) || !share_a_place(marker, before[index])) continue;
        const auto marked = std::ranges::find_if(
            before, [&](const Door& door) { return !is_marker_door(door.type) && share_a_place(door, marker); });
        if (marked == before.end()) continue;
        const Door& moved = room.doors[marked - before.begin()];
        marker.direction = moved.direction;
        marker.position = moved.position;
    }
}

} // namespace diorama::dungeon
