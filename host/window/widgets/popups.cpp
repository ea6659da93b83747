#include "core/host.hpp"
#include "window/widgets/widgets.hpp"

#include <GLFW/glfw3.h>

namespace diorama::host::widgets {
namespace {

constexpr ImGuiWindowFlags popup_flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
constexpr float menu_row_height = 26;
constexpr float menu_text_start = 30;

std::string request_key(Text name) { return fmt::format("{}\n{}", drawing().panel ? drawing().panel->id : "", name); }

bool is_topmost_popup() { return GImGui->BeginPopupStack.size() == GImGui->OpenPopupStack.size(); }

// What is drawn in a floating window is not the latest widget of the panel under it.
void enter_floating(Text name, void (*end)(), bool sized) {
    Drawing& now = drawing();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    ImGui::GetCurrentWindow()->SkipItems = false;
    WidgetScope& scope = now.open_scope(
        [end, id = now.last_id, bounds = now.last] {
            ImGui::PopStyleVar();
            end();
            drawing().set_last(id, bounds);
        },
        name);
    scope.flow = scope.in_dialog = false;
    scope.floating = true;
    scope.sized = sized;
}

void close_on_escape() {
    Drawing& now = drawing();
    if (!is_topmost_popup() || !now.input.pressed(GLFW_KEY_ESCAPE) || (now.chord_taken && !now.escape_passes)) return;
    now.chord_taken = true;
    now.escape_passes = false;
    ImGui::ClosePopupToLevel(GImGui->BeginPopupStack.size() - 1, true);
}

void end_popup() {
    close_on_escape();
    ImGui::EndPopup();
}

template <class Begin>
bool begin_padded(float padding, Begin&& begin) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    const bool open = begin();
    ImGui::PopStyleVar();
    return open;
}

// ImGui places it once, but a menu can grow: the click that opened it may also select something.
void keep_on_screen(ImGuiWindow& popup) {
    const ImVec2 place = ImMax(ImVec2(), ImMin(popup.Pos, ImGui::GetIO().DisplaySize - popup.Size));
    if (place.x == popup.Pos.x && place.y == popup.Pos.y) return;
    ImGui::SetWindowPos(&popup, place);
    the().redraw();
}

bool begin_plain_popup(ImGuiID id, Text name, ImVec2 least, ImVec2 most) {
    ImGui::SetNextWindowSizeConstraints(least, ImMin(most, ImGui::GetIO().DisplaySize - ImVec2(8, 8)));
    if (!begin_padded(6, [&] { return ImGui::BeginPopupEx(id, popup_flags); })) return false;
    enter_floating(name, end_popup, least.x == most.x);
    return true;
}

// Under it, or above if there is no room. Returns the height that is free.
float place_popup_at(const ImRect& anchor) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool above = screen.y - anchor.Max.y < 300 && anchor.Min.y > screen.y / 2;
    const bool leftward = anchor.GetCenter().x > screen.x * 0.7F;
    ImGui::SetNextWindowPos({leftward ? anchor.Max.x : anchor.Min.x, above ? anchor.Min.y - 2 : anchor.Max.y + 2},
                            ImGuiCond_Always, {leftward ? 1.0F : 0, above ? 1.0F : 0});
    return (above ? anchor.Min.y : screen.y - anchor.Max.y) - 8;
}

bool begin_dialog(const std::string& id, Text title, float width) {
    Drawing& now = drawing();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    width = std::min(width > 0 ? width : 440, screen.x - 24);
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.42F}, ImGuiCond_Always, {0.5F, 0.42F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 24});
    if (!begin_padded(18, [&] { return ImGui::BeginPopupModal(id.c_str(), nullptr, popup_flags); })) return false;
    GImGui->DimBgRatio = 1; // a fade would stop halfway in a window that draws only on demand
    // Enter accepts, a frame later so that a field has committed; among several numbers it only ends the one.
    if (is_topmost_popup() && now.input.pressed(GLFW_KEY_ENTER) && (!now.typing() || now.fields_in_dialog == 1))
        now.default_button_frame = ImGui::GetFrameCount() + 1;
    now.fields_in_dialog = 0;
    enter_floating(title, end_popup, true);
    now.scope().in_dialog = true;
    text(title, DIORAMA_TEXT_TITLE);
    gap(6);
    return true;
}

void paint_menu_row(const ImRect& bounds, Text label, Text icon, Colour icon_colour, bool lit) {
    if (lit) paint::fill(bounds, theme::hover);
    paint::icon({bounds.Min.x + 15, bounds.GetCenter().y}, icon, icon_colour);
    paint::label({bounds.Min.x + menu_text_start, bounds.Min.y, bounds.Max.x, bounds.Max.y}, label, theme::text);
}

} // namespace

Touch touch_row(ImGuiID id, const ImRect& bounds, bool yields) {
    Drawing& now = drawing();
    Touch state = touch(id, bounds, yields);
    const bool in_popup = Drawing::popup_open() && is_topmost_popup() && !now.scope().in_dialog;
    if (!in_popup || is_disabled() || !now.row_cursor.is_on(id, bounds)) return state;
    state.hovered = true;
    if (now.input.pressed(GLFW_KEY_ENTER)) state.clicked = now.chord_taken = true;
    return state;
}

void open_popup(Text name) {
    const ImRect& last = drawing().last;
    const bool from_button = last.GetHeight() <= theme::field_height && last.Contains(ImGui::GetIO().MousePos);
    drawing().popup_anchors[request_key(name)] = from_button ? last : ImRect();
    drawing().popup_requests[request_key(name)] = ImGui::GetFrameCount();
    drawing().input.pause_keys();
    the().redraw();
}

void close_popup() {
    if (!GImGui->BeginPopupStack.empty()) ImGui::CloseCurrentPopup();
}

bool begin_popup(Text name, bool dialog, float width) {
    const std::string id = fmt::format("{:08x}", drawing().id_for(name, 5));
    if (drawing().popup_requests.erase(request_key(name)) != 0) {
        ImGui::OpenPopup(id.c_str());
        drawing().default_button_frame = -1;
    }
    if (!ImGui::IsPopupOpen(id.c_str())) return false;
    if (dialog) return begin_dialog(id, name, width);
    const ImRect& anchor = drawing().popup_anchors[request_key(name)];
    const float height = anchor.GetWidth() > 0 ? std::min(520.0F, place_popup_at(anchor)) : 520;
    return begin_plain_popup(ImGui::GetID(id.c_str()), name, {width > 0 ? width : 160, 0},
                             {width > 0 ? width : 600, height});
}

bool begin_popup_under(ImGuiID id, Text name, const ImRect& anchor) {
    if (!ImGui::IsPopupOpen(id, 0)) return false;
    const float height = std::min(420.0F, place_popup_at(anchor));
    return begin_plain_popup(id, name, {std::clamp(anchor.GetWidth(), 140.0F, 519.0F), 0}, {520, height});
}

bool begin_context_menu() {
    Drawing& now = drawing();
    const ImGuiID id = ImHashData("context", 7, now.last_id);
    const bool clicked =
        ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right);
    if (clicked &&
        now.last_is_under_mouse(ImGuiHoveredFlags_AllowWhenBlockedByPopup |
                                ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        now.context_menu_frame != ImGui::GetFrameCount()) {
        now.context_menu_frame = ImGui::GetFrameCount();
        ImGui::OpenPopupEx(id);
    }
    if (!ImGui::IsPopupOpen(id, 0) || !begin_plain_popup(id, "Context", {180, 0}, {600, 2000})) return false;
    keep_on_screen(*ImGui::GetCurrentWindow());
    return true;
}

// ImGui's own menu gives the hovering and placing; its label is blank, and ours is painted over it.
bool begin_menu(Text label, Text icon, bool in_bar) {
    Drawing& now = drawing();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const float width = paint::measure(label).x + (in_bar ? 2 : menu_text_start + 12);
    // Of many, since CalcTextSize rounds up, which would crowd the menus on a dense screen.
    constexpr std::size_t spaces = 64;
    const float space = ImGui::CalcTextSize(std::string(spaces, ' ').c_str()).x / spaces;
    const std::string id =
        fmt::format("{:{}}##{}", "", static_cast<int>(std::ceil(width / space)), now.id_for(label, 6));
    const float spare = menu_row_height - ImGui::GetFontSize();
    const ImVec2 corner = window.DC.CursorPos;
    const ImRect row(corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, menu_row_height));
    if (!in_bar) window.DC.CursorPos.y += spare / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, spare});
    for (const ImGuiCol hidden : {ImGuiCol_Text, ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive})
        ImGui::PushStyleColor(hidden, 0);
    ImGui::SetNextWindowSizeConstraints({200, 0}, ImGui::GetIO().DisplaySize);
    const bool open = begin_padded(6, [&] { return ImGui::BeginMenu(id.c_str()); });
    ImGui::PopStyleColor(4);
    ImGui::PopStyleVar();

    // An open menu is now the current window, and its heading belongs to the one before.
    ImGuiWindow* const inner = std::exchange(GImGui->CurrentWindow, &window);
    const ImGuiLastItemData& item =
        open ? GImGui->CurrentWindowStack.back().ParentLastItemDataBackup : GImGui->LastItemData;
    const ImRect bounds = in_bar ? item.Rect : row;
    const bool lit = open || GImGui->HoveredId == item.ID;
    if (in_bar) {
        if (lit) paint::fill(bounds, theme::raised);
        paint::label(bounds, label, theme::text, 0, 0.5F);
    } else {
        window.DC.CursorPos.y = row.Max.y;
        window.DC.CursorMaxPos.y = std::max(window.DC.CursorMaxPos.y, row.Max.y);
        paint_menu_row(row, label, icon, theme::dim, lit);
        paint::icon({row.Max.x - 10, row.GetCenter().y}, "angle-right", theme::dim);
    }
    if (WidgetRecord* record = now.record(label, bounds)) record->selected = open;
    GImGui->CurrentWindow = inner;
    if (!open) return false;
    enter_floating(
        label,
        [] {
            // All levels close, or the one still under the mouse would open again.
            if (drawing().input.pressed(GLFW_KEY_ESCAPE) && !std::exchange(drawing().chord_taken, true)) close_popup();
            ImGui::EndMenu();
        },
        false);
    return true;
}

bool menu_item(Text label, Text icon, Text shortcut, bool checked) {
    Drawing& now = drawing();
    const float full_width = ImGui::GetContentRegionAvail().x;
    const float shortcut_width = shortcut.empty() ? 0 : paint::measure(shortcut, {DIORAMA_TEXT_SMALL}).x + 24;
    ImRect bounds = reserve({menu_text_start + paint::measure(label).x + shortcut_width + 12, menu_row_height}, true);
    bounds.Max.x = bounds.Min.x + full_width;
    const ImGuiID id = now.id_for(label);
    const Touch state = touch_row(id, bounds);
    paint_menu_row(bounds, label, checked ? "check" : icon, checked ? theme::accent : theme::dim, state.hovered);
    paint::label({bounds.Min, bounds.Max - ImVec2(8, 0)}, shortcut, theme::dim, DIORAMA_TEXT_SMALL, 1);
    if (WidgetRecord* record = now.record(label, bounds)) record->selected = checked;
    now.set_last(id, bounds);
    if (state.clicked) close_popup();
    return state.clicked;
}

bool begin_tooltip() {
    if (!drawing().last_is_under_mouse() || !drawing().mouse_rests()) return false;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    begin_padded(7, [] { return ImGui::BeginTooltip(), true; });
    if (ImGui::GetCurrentWindow()->Hidden) the().redraw();
    enter_floating(
        "Tooltip",
        [] {
            ImGui::EndTooltip();
            ImGui::PopStyleVar();
        },
        false);
    return true;
}

void explain_last(Text words, Text detail) {
    if (!begin_tooltip()) return;
    text(words, 0);
    if (!detail.empty()) {
        ImGui::SameLine(0, 12);
        text(detail, DIORAMA_TEXT_DIM);
    }
    drawing().close_scope();
}

} // namespace diorama::host::widgets
