// What the editor draws over a room's picture.
#pragma once

#include "panels/gestures.hpp"

namespace diorama::dungeon {

Colour tile_type_colour(int type);

void mark_grid(const CardFrame& frame);
void mark_collision(const CardFrame& frame);
// Things that draw nothing, what chests, pots and enemies hold, entrances, and where stairs lead.
void mark_hidden_things(const CardFrame& frame);
void mark_things(const CardFrame& frame, const Things& things, Colour colour);
void mark_handle(const CardFrame& frame, const Things& selected);

// A few words on a dark ground. `anchor` is the part of it, from 0 to 1, that lies at the point.
Box draw_tag(Vec2 at, std::string_view words, Colour colour, Vec2 anchor = {});

} // namespace diorama::dungeon
