// Set operations, by Clipper. In what they return, solid loops run anticlockwise and holes clockwise.
// Large ones can be cancelled: see pace.hpp.
#pragma once

#include "plane.hpp"

namespace diorama::props {

inline constexpr double region_reach_limit = 10'000;
inline constexpr std::size_t crossing_limit = 20'000;

enum class Operation { unite, subtract, intersect };
// Which winding numbers are inside.
enum class FillRule { non_zero, even_odd, positive };

// A scribble of n points can cross itself n² times, and Clipper and Cairo visit each crossing. Throws past the limit.
void refuse_scribbles(const Loops& loops);

// Throws an Error past the limits above.
Loops combined(Operation operation, const Loops& first, const Loops& second, FillRule rule = FillRule::non_zero);
inline Loops resolved(const Loops& loops, FillRule rule = FillRule::non_zero) {
    return combined(Operation::unite, loops, {}, rule);
}

// The loops of all, to be filled by the non-zero rule. Clipper needs n² for a deep pile, so that is united in batches.
Loops gathered(std::vector<Loops> regions);

// Each connected part of a region: its solid loop, then its holes. Where loops touch, corners move under a micrometre.
std::vector<Loops> islands_of(const Loops& region);

// Moves every corner a few micrometres into the solid, so that loops which touched no longer do.
Loops separated(Loops region, unsigned attempt = 0);

// Unites regions, and closes the gaps of under a micrometre that rounding leaves between those which abut.
Loops welded(const Loops& regions);

} // namespace diorama::props
