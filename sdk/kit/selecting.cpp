#include <diorama/kit/selecting.hpp>

#include <diorama/kit/text.hpp>

namespace diorama {

ListArrows ListArrows::pressed() {
    const auto pressed = [](std::string_view key) { return static_cast<int>(ui::key_pressed(key)); };
    return {pressed("Down") - pressed("Up"), pressed("Right") - pressed("Left")};
}

ListArrows ListArrows::extending() {
    return {static_cast<int>(ui::key_pressed("Shift+Down")) - static_cast<int>(ui::key_pressed("Shift+Up"))};
}

bool selects_all_matches(std::string_view query) {
    return ui::frame().focused && !trimmed(query).empty() && ui::key_pressed("Ctrl+A");
}

RowDrop mark_row_drop(bool may_go_into) {
    const Box row = ui::last_bounds();
    const double down = (ui::frame().mouse.y - row.min.y) / row.size().y;
    const Colour colour = canvas::theme(DIORAMA_COLOUR_ACCENT);
    if (may_go_into && down > 0.25 && down < 0.75) {
        canvas::outline(row, colour, 2, 3);
        return RowDrop::into;
    }
    const double y = down < 0.5 ? row.min.y : row.max.y;
    canvas::line({row.min.x, y}, {row.max.x, y}, colour, 2);
    return down < 0.5 ? RowDrop::above : RowDrop::below;
}

} // namespace diorama
