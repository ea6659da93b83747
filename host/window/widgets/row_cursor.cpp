#include "window/widgets/row_cursor.hpp"

#include "window/widgets/widgets.hpp"

namespace diorama::host {

void RowCursor::begin_frame(const Input& input) {
    const std::vector<ImGuiID> rows = std::exchange(rows_, {});
    const auto count = std::ssize(rows);
    const auto index_of = [&](ImGuiID row) { return std::find(rows.begin(), rows.end(), row) - rows.begin(); };
    const ImGuiID selected = std::exchange(selected_, 0);
    const bool is_on_a_row = index_of(current_) != count;
    const auto from = index_of(is_on_a_row ? current_ : selected);
    const int step = input.step();
    moved_ = step != 0 && count != 0;
    if (moved_) current_ = rows[from == count ? 0 : std::clamp<std::ptrdiff_t>(from + step, 0, count - 1)];
    else if (!is_on_a_row || input.mouse_acted) current_ = 0;
}

bool RowCursor::is_on(ImGuiID row, const ImRect& bounds) {
    rows_.push_back(row);
    if (row != current_) return false;
    // A long list draws only what shows, so the neighbours must show too.
    if (moved_) widgets::scroll_to(bounds.Min.y - bounds.GetHeight(), bounds.Max.y + bounds.GetHeight());
    return true;
}

} // namespace diorama::host
