// The gestures that draw new shapes and holes.
#pragma once

#include "commands/prop_editor.hpp"

namespace diorama::props {

class DrawingTools {
public:
    // Once a frame, over the picture. Posts a command when a shape is finished.
    void run(PropEditor& editor);
    bool busy() const { return !points_.empty(); }

private:
    void place_corners(PropEditor& editor);
    void drag_out(PropEditor& editor);
    void follow_hand(PropEditor& editor);
    void finish_outline(PropEditor& editor, Loop points);
    void clear();

    Loop points_;
    Loop pulls_; // from each corner to where it was dragged, which is how a curve leaves it
    bool pulling_ = false;
    DrawingTool tool_ = DrawingTool::polygon;
};

} // namespace diorama::props
