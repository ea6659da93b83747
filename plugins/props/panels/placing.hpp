// Adding other props and drawings: by a drop on the canvas, or by a click once one is picked in the library.
#pragma once

#include "picture.hpp"

#include "commands/prop_editor.hpp"

namespace diorama::props {

class Placer {
public:
    // Just after the viewport begins.
    void run(PropEditor& editor);
    // Whether something is dragged over the canvas, and so has the status bar.
    bool has_drop() const { return has_drop_; }
    // The prop that would be added, faintly.
    void draw(const View& view);

private:
    void offer(PropEditor& editor, const std::string& id, Vec2 at, bool taken);

    std::string id_; // empty while nothing is offered
    SharedFigures figures_;
    Vec2 at_;
    bool has_drop_ = false;
    std::uint64_t version_ = 0;
    CanvasPicture ghost_;
};

} // namespace diorama::props
