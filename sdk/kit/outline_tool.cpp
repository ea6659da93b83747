#include <diorama/kit/outline_tool.hpp>

namespace diorama {

bool place_corners(const Viewport& viewport, Loop& corners, Vec2 next, Colour colour) {
    constexpr double closing_distance = 8;
    const ui::Pointer& pointer = viewport.pointer();
    const auto is_near = [&](Vec2 corner) {
        return length(viewport.view().to_screen(corner) - pointer.position()) <= closing_distance;
    };
    const bool can_close = corners.size() >= 3;
    const bool closes = can_close && is_near(corners.front());
    const bool repeats =
        !corners.empty() && (next == corners.back() || (pointer.double_clicked() && is_near(corners.back())));
    if (pointer.pressed() && !closes && !repeats) corners.push_back(next);
    else if (can_close && (pointer.pressed() || ui::key_pressed("Enter"))) return true;

    if (!corners.empty()) {
        ui::status("Click: add a corner    First corner, Enter or double-click: finish    Backspace: take back    "
                   "Escape: cancel");
        ui::capture_keys();
        if (ui::key_pressed("Backspace")) corners.pop_back();
        if (ui::key_pressed("Escape")) corners.clear();
    }

    Loop shown = corners;
    if (pointer.hovered()) shown.push_back(closes && !corners.empty() ? corners.front() : next);
    for (Vec2& point : shown) point = viewport.view().to_screen(point);
    if (shown.size() > 2) canvas::line(shown.back(), shown.front(), faded(colour, 0.4));
    if (shown.size() > 1) canvas::polyline(shown, colour, 2);
    for (const Vec2 point : shown) canvas::disc(point, 3.5, canvas::white);
    if (corners.size() >= 3) canvas::ring(shown.front(), closes ? 9 : 7, colour, 2);
    return false;
}

} // namespace diorama
