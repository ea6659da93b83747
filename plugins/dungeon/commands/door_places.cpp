#include "commands/door_places.hpp"

#include "engine/doors.hpp"

#include <algorithm>

namespace diorama::dungeon {

std::optional<Thing> door_in_place_of(const Room& room, const Door& door) {
    const auto found = std::ranges::find_if(room.doors, [&](const Door& other) {
        const bool are_rivals = other.type == door.type || !(is_marker_door(other.type) || is_marker_door(door.type));
        return are_rivals && other.direction == door.direction && other.position == door.position;
    });
    if (found == room.doors.end()) return std::nullopt;
    return Thing{Kind::door, static_cast<int>(found - room.doors.begin())};
}

std::optional<Door> free_place_along_wall(const Room& room, Door door, int way) {
    constexpr int places_in_wall = 3;
    const int first = door.position - door.position % places_in_wall;
    for (door.position += way; door.position >= first && door.position < first + places_in_wall; door.position += way)
        if (!door_in_place_of(room, door)) return door;
    return std::nullopt;
}

} // namespace diorama::dungeon
