// What the canvas draws over the picture.
#pragma once

#include "commands/prop_editor.hpp"

#include <diorama/kit/tag.hpp>

namespace diorama::props {

inline constexpr Colour piece_colour = rgb(0x5EF0D8);

// Over a dark edge, so that they show on any fill.
void draw_edged_lines(const View& view, const Loops& lines, Colour colour, float thickness, double opacity = 1,
                      bool closed = true);
// A cross at the origin.
void draw_pivot(const View& view);
// The centre of mass, what is too thin, and a summary.
void draw_collision_facts(const View& view, const Analysis& analysis, const Prop& prop);
// The status line, after a place in the prop.
void show_status(Vec2 place, std::string_view hint);

// What Ctrl does now.
inline const char* snap_hint(const Gizmo& gizmo) { return gizmo.snap ? "no snapping" : "snap"; }
std::string size_text(Vec2 size);
std::string radius_text(double radius);
// Beside the mouse.
void draw_readout(const Viewport& viewport, std::string_view words);
double mass_of(const Prop& prop, const Body& body);

} // namespace diorama::props
