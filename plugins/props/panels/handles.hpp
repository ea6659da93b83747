// The points of the selected shape that can be dragged: a polygon's vertices, a rectangle's corners, a circle's rim.
#pragma once

#include "commands/prop_editor.hpp"

namespace diorama::props {

// Draws the handles and posts a command when a drag ends. While one is dragged, returns the shape as it would be.
std::optional<Shape> run_handles(PropEditor& editor);

} // namespace diorama::props
