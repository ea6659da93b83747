// Convex pieces that Box2D takes as they are. It aborts on some that break these rules, and reshapes others.
#pragma once

#include "partition.hpp"

namespace diorama::props {

inline constexpr std::size_t piece_point_limit = 8;
inline constexpr double least_spacing = 0.010; // between any two points
inline constexpr double least_bulge = 0.001;   // of a point, outside the line that joins its neighbours
// How far the pieces may stay from a point of the region without a warning.
inline constexpr double tolerated_shortfall = 3 * least_spacing;

struct Pieces {
    Loops polygons;
    Loop doubtful; // points of the region that the polygons may have left far behind
    double area_missed = 0;
};

// Covers a region with as few as it can find. They keep the rules even once rounded to floats.
Pieces pieces_of(const Loops& region);

// The width of the narrowest strip that holds a convex loop.
double least_width(const Loop& convex);

} // namespace diorama::props
