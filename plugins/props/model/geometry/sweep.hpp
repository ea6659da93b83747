// Set operations on loops that neither cross nor touch, in n log n. Clipper needs n² for a jagged outline.
#pragma once

#include "plane.hpp"

#include <functional>
#include <optional>

namespace diorama::props {

// The finest grid on which 100 m stays within Clipper's fast range.
inline constexpr double units_per_metre = 1e7;

// Whether a place is solid, from the winding numbers of the first and second loops around it.
using IsSolid = std::function<bool(int first, int second)>;

// Each connected part of what is solid: its loop anticlockwise, then its holes clockwise, on the grid.
// Nothing if any edges meet, or a point lies too far out.
std::optional<std::vector<Loops>> untangled_islands(const Loops& first, const Loops& second, const IsSolid& is_solid);

} // namespace diorama::props
