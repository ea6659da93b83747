// The gestures that draw new shapes and holes.
#pragma once

#include "commands/prop_editor.hpp"

#include <diorama/kit/outline_tool.hpp>

namespace diorama::props {

class DrawingTools {
public:
    // Once a frame, over the picture. Posts a command when a shape is finished.
    void run(PropEditor& editor);
    bool busy() const { return !points_.empty() || outline_.busy(); }

private:
    void place_corners(PropEditor& editor);
    void drag_out(PropEditor& editor);
    void follow_hand(PropEditor& editor);
    void finish_outline(PropEditor& editor, Loop points);
    void clear();

    Loop points_;
    OutlineTool outline_;
    DrawingTool tool_ = DrawingTool::polygon;
};

} // namespace diorama::props
