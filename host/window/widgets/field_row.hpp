// What all fields share: the row with its label, and typing.
#pragma once

#include "window/widgets/widgets.hpp"

namespace diorama::host::widgets {

struct FieldShape {
    float editor_width = 140; // where it has no line to fill
    float height = theme::field_height;
    float least_editor_width = 90; // that a long label must leave
};

// Labels share a column, which a long one may widen.
float label_column(float line, float label_width, float least_editor_width);

// Draws the label, and leaves the editor's place to the caller.
class FieldRow {
public:
    FieldRow(Text label, std::uint32_t flags, const FieldShape& shape = {});

    // Makes the row the latest widget. Returns `outcome`, with DIORAMA_RESET if that button was clicked.
    std::uint32_t finish(std::uint32_t outcome, Json value);

    ImGuiID id;
    ImRect whole;
    ImRect editor;
    ImRect target; // where a script clicks; the editor unless changed

private:
    Text label_;
    std::uint32_t flags_;
    bool label_whole_ = true;
};

// Lets Tab reach a field. True if it should take the keyboard now.
bool wants_keyboard(ImGuiID id, std::uint32_t flags);
void start_typing(ImGuiID id, Text text);

enum class Typed { going_on, accepted, abandoned };

// Draws the text being typed, which is in the drawing's `edit`.
Typed continue_typing(const ImRect& bounds, bool multiline, bool select_all);

void paint_field(const ImRect& bounds, bool hovered);

} // namespace diorama::host::widgets
