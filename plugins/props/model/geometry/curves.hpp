// Curves, which props keep as polygons.
#pragma once

#include "plane.hpp"

#include <diorama/kit/curve.hpp>

namespace diorama::props {

// Appends the points of an arc from `centre + spoke`, both ends included.
void add_arc(Loop& line, Vec2 centre, Vec2 spoke, double degrees, double tolerance);

// A corner takes a smaller radius where its edges are short.
Loop with_round_corners(const Loop& loop, double radius, double tolerance);

} // namespace diorama::props
