#include "window/system/surface.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host::widgets {
namespace {

constexpr float drag_threshold = 4;

bool panel_has_keyboard() {
    Drawing& now = drawing();
    if (now.typing() || GImGui->BeginPopupStack.size() < GImGui->OpenPopupStack.size()) return false;
    return !now.panel || now.scope().floating || now.panel_hovered || now.panel->id == now.focused_panel;
}

void follow_buttons(ImGuiID id, diorama_pointer& pointer) {
    Drawing& now = drawing();
    const ImGuiIO& io = ImGui::GetIO();
    for (int button = 0; button < 3; ++button) {
        const std::uint32_t bit = 1U << button;
        if (pointer.hovered && ImGui::IsMouseClicked(button)) {
            if (std::exchange(now.pointer_owner, id) != id) now.pointer_buttons = 0;
            now.pointer_buttons |= bit;
            now.pointer_dragged &= ~bit;
            now.pointer_pressed_at = io.MousePos;
            pointer.pressed |= bit;
            if (ImGui::IsMouseDoubleClicked(button)) pointer.double_clicked |= bit;
        }
        if (now.pointer_owner != id || !has(now.pointer_buttons, bit)) continue;
        if (ImLengthSqr(io.MousePos - io.MouseClickedPos[button]) >= drag_threshold * drag_threshold)
            now.pointer_dragged |= bit;
        pointer.dragged |= now.pointer_dragged & bit;
        (io.MouseDown[button] ? pointer.down : pointer.released) |= bit;
        if (!io.MouseDown[button]) now.pointer_buttons &= ~bit;
    }
}

} // namespace

void area(Text label, ImVec2 size, bool takes_wheel, diorama_pointer& pointer) {
    Drawing& now = drawing();
    const ImVec2 space = ImGui::GetContentRegionAvail();
    const ImRect bounds = reserve({std::max(size.x > 0 ? size.x : space.x + size.x, 1.0F),
                                   std::max(size.y > 0 ? size.y : space.y + size.y, 1.0F)});
    const ImGuiID id = now.id_for(label);
    bool hovered = false;
    bool held = false;
    imgui::yielding_button(bounds, id, &hovered, &held, ImGuiButtonFlags_MouseButtonMask_);
    now.record(label, bounds);
    now.set_last(id, bounds);

    pointer = {.bounds = to_abi(bounds),
               .position = to_abi(to_imgui(now.input.mouse)),
               .motion = to_abi(ImGui::GetIO().MouseDelta),
               .modifiers = now.input.modifiers};
    pointer.hovered =
        hovered || (now.dragged && now.last_is_under_mouse(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem));
    follow_buttons(id, pointer);
    pointer.pressed_at = to_abi(now.pointer_pressed_at);
    if (!pointer.hovered) return;
    pointer.wheel = to_abi(to_imgui(now.input.wheel));
    now.wheel_taken |= takes_wheel;
}

bool drag_source(Text type, Text payload, Text caption) {
    Drawing& now = drawing();
    if (now.last_id == 0 || GImGui->ActiveId != now.last_id || now.drag_cancelled ||
        !ImGui::IsMouseDragging(ImGuiMouseButton_Left, drag_threshold))
        return false;
    now.dragged = {std::string(type), std::string(payload), std::string(caption)};
    return true;
}

std::uint32_t drop_target(Text type, std::string& payload) {
    const Drawing& now = drawing();
    if (!now.dragged || now.dragged->type != type ||
        !now.last_is_under_mouse(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        return DIORAMA_DROP_NONE;
    payload = now.dragged->payload;
    return ImGui::IsMouseReleased(ImGuiMouseButton_Left) ? DIORAMA_DROP_RELEASED : DIORAMA_DROP_HOVERING;
}

bool key_pressed(Text chord) {
    Drawing& now = drawing();
    if (!now.input.chord || now.chord_was_typed || !panel_has_keyboard()) return false;
    // Escape must cancel a drag whatever else is held.
    const auto wanted = parse_chord(chord);
    const bool matches = wanted && (*wanted == *now.input.chord || (now.input.buttons != 0 && wanted->modifiers == 0 &&
                                                                    wanted->key == now.input.chord->key));
    now.chord_taken |= matches;
    return matches;
}

bool key_down(Text key) {
    const Drawing& now = drawing();
    const auto chord = parse_chord(key);
    if (!chord || !panel_has_keyboard()) return false;
    return now.input.keys[chord->key] ||
           (chord->key >= first_pad_key && now.surface && now.surface->pad_button_down(chord->key - first_pad_key));
}

} // namespace diorama::host::widgets
