// How rooms lead to one another. Nothing here runs the ROM's code, and all 296 rooms take well under a millisecond.
#pragma once

#include "model/dungeon.hpp"

namespace diorama::dungeon {

inline constexpr int no_room = -1;

struct Link {
    enum Way { door, warp_door, stairs, pit }; // warp tiles share the pits' destination
    Way way = door;
    int to = no_room;           // no_room for a door at the edge of the grid, or stairs past the fourth
    std::optional<Thing> thing; // nothing for holes that a tag opens
    bool answered = false;      // the other room has the matching door, or stairs back; always true of a pit
};

// Doors to the overworld are not links. `room` may be an edited copy.
std::vector<Link> links_from(const Dungeon& dungeon, const Room& room);
// The next room on the 16-wide grid, or no_room.
int room_beside(int room, int direction);
// It is of an exit's type, or an exit marker shares its place.
bool leads_outdoors(const Room& room, const Door& door);
// The door of the next room that `door` opens onto, or null.
const Door* partner_door(const Room& next_room, const Door& door);
// The place of an object id in the order that stairs to other rooms must keep; nothing for other objects.
std::optional<int> stairs_rank(int object_id);

// For each room, the entrance from which it is the fewest rooms away, or -1 if none reaches it.
using NearestEntrances = std::array<int, room_count>;
NearestEntrances nearest_entrances(const Dungeon& dungeon);

// The rooms linked with this one in either direction, at any distance, itself included, ascending.
// A pit into another dungeon does not join the two.
std::vector<int> connected_rooms(const Dungeon& dungeon, int room);

struct MapRoom {
    int room;
    int column, row;
};
// Lays rooms out as a map: those joined by doors side by side, and each such group a column or row apart.
std::vector<MapRoom> arrange_rooms(const Dungeon& dungeon, const std::vector<int>& rooms);

} // namespace diorama::dungeon
