// What the canvas draws over the picture.
#pragma once

#include "commands/prop_editor.hpp"

namespace diorama::props {

void draw_loop(const View& view, const Loop& loop, Colour colour, float thickness, bool closed = true);
// A few words on a dark pill, from its top left in window points.
void draw_tag(Vec2 at, std::string_view words, Colour colour = canvas::white);
// The pieces, the centre of mass, what is too thin, and a summary.
void draw_collision(const View& view, const Analysis& analysis, const Prop& prop);

double mass_of(const Prop& prop, const Body& body);

} // namespace diorama::props
