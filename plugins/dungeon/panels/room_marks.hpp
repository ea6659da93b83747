// What the editor draws over a room's picture.
#pragma once

#include "panels/gestures.hpp"

#include <diorama/kit/tag.hpp>

namespace diorama::dungeon {

Colour tile_type_colour(int type);

void mark_grid(const CardFrame& frame);
void mark_collision(const CardFrame& frame);
// Things that draw nothing, painted collision, entrances, and where stairs lead.
void mark_hidden_things(const CardFrame& frame);
void mark_things(const CardFrame& frame, const Things& things, Colour colour);
// What chests, pots and enemies hold.
void mark_holdings(const CardFrame& frame);
// The places where a door would stand in a wall.
void mark_door_places(const CardFrame& frame);
void mark_handle(const CardFrame& frame, const Things& selected);

} // namespace diorama::dungeon
