#include "window/widgets/field_row.hpp"

#include "core/host.hpp"

#include <GLFW/glfw3.h>

namespace diorama::host::widgets {
namespace {

constexpr float reset_width = 20;

int grow_typed_text(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

// Lays ImGui's field over a place already reserved, without moving what follows. True while it has the keyboard.
bool overlay_text_input(FieldEdit& edit, bool multiline, bool select_all) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImVec2 cursor = std::exchange(window.DC.CursorPos, edit.bounds.Min);
    const auto line = std::tuple(window.DC.CursorPosPrevLine, window.DC.PrevLineSize, window.DC.CursorMaxPos);
    ImGui::PushOverrideID(edit.id);
    const ImGuiID id = window.GetID("##text");
    const bool starting = !edit.started && GImGui->ActiveId != id;
    if (starting) {
        GImGui->NavActivateId = GImGui->NavId = id;
        GImGui->NavInputSource = ImGuiInputSource_Keyboard;
        if (!window.Hidden) ImGui::ScrollToRect(&window, edit.bounds);
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBg, theme::backdrop);
    const ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackResize |
                                      (multiline ? static_cast<int>(ImGuiInputTextFlags_Multiline) : 0) |
                                      (select_all ? ImGuiInputTextFlags_AutoSelectAll : 0);
    ImGui::InputTextEx("##text", nullptr, edit.text.data(), static_cast<int>(edit.text.capacity()) + 1,
                       edit.bounds.GetSize(), flags, grow_typed_text, &edit.text);
    ImGui::PopStyleColor();
    ImGui::PopID();
    if (starting) GImGui->NavActivateId = 0;
    window.DC.CursorPos = cursor;
    std::tie(window.DC.CursorPosPrevLine, window.DC.PrevLineSize, window.DC.CursorMaxPos) = line;
    edit.text.resize(std::strlen(edit.text.c_str()));
    const bool on_its_scrollbar =
        multiline && GImGui->ActiveId != 0 && GImGui->ActiveIdWindow && GImGui->ActiveIdWindow->ParentWindow == &window;
    return GImGui->ActiveId == id || on_its_scrollbar;
}

} // namespace

float label_column(float line, float label_width, float least_editor_width) {
    return std::floor(
        std::max(std::clamp(line * 0.36F, 56.0F, 150.0F), std::min(label_width, line - least_editor_width)));
}

FieldRow::FieldRow(Text label, std::uint32_t flags, const FieldShape& shape)
    : id(drawing().id_for(label)), label_(label), flags_(flags) {
    const bool labelled = !has(flags, DIORAMA_FIELD_BARE | DIORAMA_FIELD_SEARCH) && !label.empty();
    const std::uint32_t style = has(flags, DIORAMA_FIELD_BOLD) ? DIORAMA_TEXT_BOLD : 0;
    const float text_width = labelled ? paint::measure(label, {style}).x + 8 : 0;
    const bool fills = !drawing().scope().flow &&
                       (drawing().scope().sized || ImGui::GetContentRegionAvail().x > text_width + shape.editor_width);
    const float line = fills ? ImGui::GetContentRegionAvail().x : text_width + shape.editor_width;
    const float label_width = labelled && fills ? label_column(line, text_width, shape.least_editor_width) : text_width;
    const bool leaves_some = drawing().next_width < 0;
    const float asked = asked_width(line - label_width);
    const float width = std::max(leaves_some ? asked : label_width + asked, label_width + 16);

    const bool only_stretches = fills && !drawing().scope().sized;
    whole = reserve({only_stretches ? std::min(width, text_width + shape.editor_width) : width, shape.height});
    whole.Max.x = whole.Min.x + width;
    target = editor = {whole.Min.x + label_width, whole.Min.y,
                       whole.Max.x - (has(flags, DIORAMA_FIELD_RESETTABLE) ? reset_width + 2 : 0), whole.Max.y};
    if (labelled && ImGui::IsRectVisible(whole.Min, whole.Max))
        label_whole_ = paint::label({whole.Min, {editor.Min.x - 4, whole.Min.y + theme::field_height}}, label,
                                    style != 0 ? theme::text : theme::label, style);
}

std::uint32_t FieldRow::finish(std::uint32_t outcome, Json value) {
    Drawing& now = drawing();
    if (WidgetRecord* record = now.record(label_, target)) {
        record->selected = value == true;
        record->value = has(flags_, DIORAMA_FIELD_MIXED) ? Json() : std::move(value);
        record->bold = has(flags_, DIORAMA_FIELD_BOLD);
    }
    if (has(flags_, DIORAMA_FIELD_RESETTABLE)) {
        const ImRect button(whole.Max.x - reset_width, whole.Min.y + 2, whole.Max.x,
                            whole.Min.y + theme::field_height - 2);
        if (inset_button(label_, "Reset", "undo", button, theme::accent)) outcome |= DIORAMA_RESET;
        now.set_last(id, button);
        explain_last("Reset to the default");
    }
    now.set_last(id, whole);
    if (!label_whole_) explain_last(label_);
    return outcome;
}

bool wants_keyboard(ImGuiID id, std::uint32_t flags) {
    Drawing& now = drawing();
    if (is_disabled()) return false;
    if (now.scope().in_dialog) ++now.fields_in_dialog;
    if (now.edit.id == id) return false;
    // Another field's edit commits first, and this one starts in the next frame.
    if (std::exchange(now.focus_next_field, false)) {
        now.focus_request = id;
        now.input.pause_keys();
        return false;
    }
    now.previous_field = id;
    if (now.focus_request == id) return now.focus_request = 0, true;
    return has(flags, DIORAMA_FIELD_FOCUS);
}

void start_typing(ImGuiID id, Text text) {
    drawing().edit = {.id = id,
                      .frame = ImGui::GetFrameCount(),
                      .typing = true,
                      .text = std::string(text),
                      .first_text = std::string(text)};
    the().redraw();
}

void paint_field(const ImRect& bounds, bool hovered) { paint::fill(bounds, hovered ? theme::hover : theme::raised); }

Typed continue_typing(const ImRect& bounds, bool multiline, bool select_all) {
    Drawing& now = drawing();
    FieldEdit& edit = now.edit;
    edit.frame = ImGui::GetFrameCount();
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const bool scrolls_itself = multiline && to_box(bounds).contains(now.input.mouse);
    edit.bounds = bounds;
    edit.scrolled_in = window.ScrollMax.y > 0 && !scrolls_itself ? to_box(window.Rect()) : Box();
    now.fonts.face(0, 0, edit.text);
    if (multiline) now.default_button_frame = -1;
    const bool unchanged = edit.text == edit.first_text;
    const bool active = overlay_text_input(edit, multiline, select_all);
    paint::outline(bounds, theme::accent);

    // A field that is not shown yet, in a new popup or scrolled away, takes the keyboard once it is.
    if (!std::exchange(edit.started, edit.started || active)) {
        now.input.pause_keys();
        if (!active && ++edit.frames_waited > 4) return edit.id = 0, Typed::abandoned;
        return the().redraw(), Typed::going_on;
    }
    const bool forward = now.input.pressed(GLFW_KEY_TAB);
    const bool back = now.input.pressed(GLFW_KEY_TAB, DIORAMA_SHIFT);
    const bool escaped = now.input.pressed(GLFW_KEY_ESCAPE);
    if (active && !forward && !back && !escaped && !now.input.field_must_commit) return Typed::going_on;
    if (active) ImGui::ClearActiveID();
    now.focus_next_field = forward;
    if (back) now.focus_request = now.previous_field;
    now.escape_passes = escaped && unchanged;
    edit.id = 0;
    return escaped ? Typed::abandoned : Typed::accepted;
}

} // namespace diorama::host::widgets
