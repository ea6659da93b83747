// Curves, which props keep as polygons.
#pragma once

#include "plane.hpp"

#include <diorama/kit/curve.hpp>

#include <span>

namespace diorama::props {

// Appends the points of an arc from `centre + spoke`, both ends included.
void add_arc(Loop& line, Vec2 centre, Vec2 spoke, double degrees, double tolerance);

// A corner takes a smaller radius where its edges are short. `only` is in rising order; if empty, all are rounded.
Loop with_round_corners(const Loop& loop, double radius, std::span<const std::size_t> only = {});

// The edge from point `index` becomes the arc through a point, or gains that point if the three are in line.
Loop with_bent_edge(Loop loop, std::size_t index, Vec2 through);
// Only the points that this adds.
Loop bend_of(const Loop& loop, std::size_t index, Vec2 through);

} // namespace diorama::props
