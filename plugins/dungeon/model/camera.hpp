// An entrance's camera, which depends on the layout of its room.
#pragma once

#include "model/dungeon.hpp"
#include "model/things.hpp"

namespace diorama::dungeon {

// The entrances and spawn points that lead into a room.
std::map<Thing, Entrance> arrivals_in(const Globals& globals, int room);

// Which ways the camera may leave the quarter of the room that holds a pixel, as Entrance::extent.
int camera_extent(const Dungeon& dungeon, int room, Pixel at);
// place_entrance, with the extent of the new place. A step within one quarter keeps an extent that was set by hand.
void move_entrance(const Dungeon& dungeon, Entrance& entrance, int room, Pixel at);

// Adds to a change the entrances and spawn points whose room it gives another layout, with their cameras derived anew.
// One whose extent was set by hand is left alone.
void follow_layouts(const Dungeon& dungeon, Change& change);

} // namespace diorama::dungeon
