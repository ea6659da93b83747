// Cutting a region into convex parts.
#pragma once

#include "plane.hpp"

namespace diorama::props {

// Told how far long work has come. Pass `checkpoint` where the caller can be cancelled.
using Pace = void (*)(std::size_t done, std::size_t total);
inline void unwatched(std::size_t, std::size_t) {}

// The region's loops must not touch: see `separated`. Parts run anticlockwise, may have any number of points, and may
// be flat at some of them. Each `attempt` above zero weighs the possible cuts differently, always in the same way.
Loops convex_parts(const Loops& region, unsigned attempt = 0, Pace pace = unwatched);

// Three points for each triangle.
Loop triangulated(const Loops& region);

} // namespace diorama::props
