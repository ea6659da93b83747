// Curves, which props keep as polygons.
#pragma once

#include "plane.hpp"

namespace diorama::props {

// Points, of which every three after the first are a cubic curve.
struct Curve {
    Loop controls;
    bool closed = false;

    // Strays by up to `tolerance`.
    Loop points(double tolerance) const;
};

// Appends the points of an arc from `centre + spoke`, both ends included.
void add_arc(Loop& line, Vec2 centre, Vec2 spoke, double degrees, double tolerance);

// A corner takes a smaller radius where its edges are short.
Loop with_round_corners(const Loop& loop, double radius, double tolerance);

} // namespace diorama::props
