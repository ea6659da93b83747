// Cutting a region into convex parts.
#pragma once

#include "plane.hpp"

namespace diorama::props {

// The region's loops must not touch: see `separated`. Parts run anticlockwise, may have any number of points, and may
// be flat at some of them. Each `attempt` above zero weighs the possible cuts differently, always in the same way.
Loops convex_parts(const Loops& region, unsigned attempt = 0);

// Three points for each triangle.
Loop triangulated(const Loops& region);

} // namespace diorama::props
