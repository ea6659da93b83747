#pragma once

#include <diorama/kit/polygon.hpp>
#include <diorama/kit/viewport.hpp>

namespace diorama {

// One frame of a tool that draws an outline, a click for each corner. `next` is the mouse in the world, snapped.
// True once the user has closed an outline of three corners or more: take `corners` then, and empty it.
bool place_corners(const Viewport& viewport, Loop& corners, Vec2 next, Colour colour);

} // namespace diorama
