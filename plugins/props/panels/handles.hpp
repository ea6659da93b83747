// The points of the selected shape that can be dragged: a polygon's vertices, a rectangle's corners, a circle's rim.
#pragma once

#include "commands/prop_editor.hpp"

namespace diorama::props {

// What lasts from frame to frame.
struct HandleDrag {
    std::optional<Shape> shape; // as the drag would leave it
    std::optional<Vertex> held; // pressed last
    Vec2 offset;                // of the selected vertices
};

// Draws the handles, selects vertices, and posts a command when a drag ends.
HandleDrag run_handles(PropEditor& editor, const HandleDrag& before);
// The vertices of the selected polygon in a box of the prop. None if that is all of them, as it then means the shape.
Vertices vertices_boxed(const PropEditor& editor, const Box& box);

} // namespace diorama::props
