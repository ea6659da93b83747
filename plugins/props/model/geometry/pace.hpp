// Progress and cancel for work on outlines.
#pragma once

#include <diorama/kit/progress.hpp>

namespace diorama::props {

// Work on fewer points is over at once. It is one step of its caller's work, whose bar it must not move.
inline constexpr std::size_t many_points = 1000;

// Throws Cancelled as `checkpoint` does.
inline void pace(std::size_t points_done, std::size_t points) {
    if (points >= many_points) checkpoint(points_done, points);
}

} // namespace diorama::props
