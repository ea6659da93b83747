#include "window/widgets/row_cursor.hpp"

#include "window/widgets/widgets.hpp"

namespace diorama::host {

void RowCursor::begin_frame(const Input& input) {
    const std::vector<ImGuiID> rows = std::exchange(rows_, {});
    const auto count = std::ssize(rows);
    const auto index = std::find(rows.begin(), rows.end(), current_) - rows.begin();
    const int step = input.step();
    moved_ = step != 0 && count != 0;
    const std::ptrdiff_t start = std::exchange(first_is_lit_, false) ? step : 0;
    if (moved_) current_ = rows[std::clamp<std::ptrdiff_t>(index == count ? start : index + step, 0, count - 1)];
    else if (index == count || input.mouse_acted) current_ = 0;
}

bool RowCursor::is_on(ImGuiID row, const ImRect& bounds) {
    rows_.push_back(row);
    if (row != current_) return false;
    // A long list draws only what shows, so the neighbours must show too.
    if (moved_) widgets::scroll_to(bounds.Min.y - bounds.GetHeight(), bounds.Max.y + bounds.GetHeight());
    return true;
}

} // namespace diorama::host
