// Holds back work that follows from every edit, and costs more than one, until the edits pause.
#pragma once

#include "scene_view.hpp"

namespace diorama::prefab {

class Pause {
public:
    // Whether to catch up with this revision now. If not, a frame follows when it is time. The first is due at once.
    bool is_due(std::uint64_t revision) {
        constexpr double pause = 0.35; // seconds
        const double now = ui::frame().time;
        if (seen_ != revision) due_at_ = seen_ == 0 ? now : now + pause;
        seen_ = revision;
        if (now < due_at_) redraw(due_at_ - now);
        return now >= due_at_;
    }

private:
    std::uint64_t seen_ = 0;
    double due_at_ = 0;
};

} // namespace diorama::prefab
