#pragma once

#include <diorama/cpp/canvas.hpp>

#include <algorithm>

namespace diorama::ui {

// Buttons at a dialog's right, the first one the default. Returns the index of the one chosen, or -1.
inline int dialog_buttons(const std::vector<std::string>& labels, bool first_enabled = true) {
    gap(10);
    double width = -4;
    for (const std::string& label : labels) width += std::max(canvas::measure(label).x + 20, 76.0) + 4;
    move_to({std::max(space().max.x - width, space().min.x), space().min.y});
    const auto row = flow();
    int chosen = -1;
    for (auto index = static_cast<int>(labels.size()); index-- > 0;) {
        const auto greyed = disabled(index == 0 && !first_enabled);
        if (button(labels[index], {}, index == 0 ? DIORAMA_BUTTON_PRIMARY : 0)) chosen = index;
    }
    return chosen;
}

} // namespace diorama::ui
