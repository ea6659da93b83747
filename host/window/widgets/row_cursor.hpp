// Up, Down and Enter among the rows of the topmost popup.
#pragma once

#include "window/system/imgui_versions.hpp"
#include "window/system/input.hpp"

#include <vector>

namespace diorama::host {

class RowCursor {
public:
    // Steps through the rows of the frame before.
    void begin_frame(const Input& input);
    // Lists a row that is being drawn, and scrolls to it if the cursor has just reached it. True if it is on it.
    bool is_on(ImGuiID row, const ImRect& bounds);
    // The first step starts from it.
    void note_selected(ImGuiID row) {
        if (!rows_.empty() && rows_.back() == row) selected_ = row;
    }

private:
    std::vector<ImGuiID> rows_;
    ImGuiID current_ = 0;
    ImGuiID selected_ = 0;
    bool moved_ = false;
};

} // namespace diorama::host
