#include "core/host.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host::widgets {
namespace {

constexpr float flow_spacing = 4;
constexpr float height_in_popups = 280;
constexpr std::size_t most_columns = 32;

// Ends a stretch whose cursor was placed by hand, so that what follows starts at `y`.
void continue_at(float y) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    window.DC.CursorPos = {window.Pos.x + window.DC.Indent.x + window.DC.ColumnsOffset.x, y};
    window.DC.CurrLineSize.y = 0;
    window.DC.CursorMaxPos.y = std::max(window.DC.CursorMaxPos.y, y);
}

void scroll_while_dragging() {
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    if (!drawing().dragged || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    constexpr float edge = 8;
    const float y = ImGui::GetIO().MousePos.y;
    const float step = y < window.InnerRect.Min.y + edge ? -8 : y > window.InnerRect.Max.y - edge ? 8 : 0;
    if (step == 0) return;
    ImGui::SetScrollY(ImGui::GetScrollY() + step);
    the().redraw();
}

} // namespace

float width_left(float natural) {
    return drawing().scope().sized && !drawing().scope().flow ? std::max(ImGui::GetContentRegionAvail().x, 8.0F)
                                                              : natural;
}

float asked_width(float usual) {
    const float asked = std::exchange(drawing().next_width, 0);
    if (asked >= 0) return asked > 0 ? asked : usual;
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const WidgetScope& scope = drawing().scope();
    const float used =
        scope.flow && scope.flow_started ? window.DC.CursorPosPrevLine.x + flow_spacing - window.DC.CursorPos.x : 0;
    return std::max(ImGui::GetContentRegionAvail().x - used + asked, 40.0F);
}

ImRect reserve(ImVec2 size, bool tight) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    WidgetScope& scope = drawing().scope();
    if (scope.flow && std::exchange(scope.flow_started, true)) {
        const float right = window.DC.CursorPos.x + ImGui::GetContentRegionAvail().x;
        if (!scope.sized || window.DC.CursorPosPrevLine.x + flow_spacing + size.x <= right + 0.5F)
            ImGui::SameLine(0, flow_spacing);
    }
    const ImRect bounds(window.DC.CursorPos, window.DC.CursorPos + size);
    if (tight) ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::ItemSize(size);
    if (tight) ImGui::PopStyleVar();
    return bounds;
}

Touch touch(ImGuiID id, const ImRect& bounds, bool yields) {
    Touch state;
    ImGui::KeepAliveID(id);
    if (yields) state.clicked = imgui::yielding_button(bounds, id, &state.hovered, &state.held, 0);
    else if (ImGui::ItemAdd(bounds, id)) state.clicked = ImGui::ButtonBehavior(bounds, id, &state.hovered, &state.held);
    return state;
}

void frame(diorama_frame& state) {
    const Drawing& now = drawing();
    const ImVec2 next = ImGui::GetCursorScreenPos();
    state = {now.time,
             now.scale,
             theme::row_height,
             theme::field_height,
             now.input.modifiers,
             to_abi(to_imgui(now.input.mouse)),
             to_abi(ImRect(next, next + ImGui::GetContentRegionAvail())),
             to_abi(ImGui::GetCurrentWindow()->ClipRect),
             to_abi(now.last),
             now.panel && now.panel->id == now.focused_panel};
}

void move_to(ImVec2 at) {
    ImGui::GetCurrentWindow()->DC.CursorPos = at;
    ImGui::GetCurrentWindow()->DC.CurrLineSize.y = 0;
    drawing().scope().flow_started = false;
}

void gap(float size) { reserve(drawing().scope().flow ? ImVec2(size, 0) : ImVec2(0, size), !drawing().scope().flow); }

void separator() {
    if (drawing().scope().flow) {
        const ImRect bounds = reserve({7, theme::field_height});
        return paint::fill({bounds.Min + ImVec2(3, 4), bounds.Max - ImVec2(3, 4)}, theme::border, 0);
    }
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 corner = reserve({0, 7}, drawing().scope().floating).Min + ImVec2(0, 3);
    paint::fill({corner, corner + ImVec2(width, 1)}, theme::border, 0);
}

void scroll_to(float top, float bottom) {
    const ImRect& visible = ImGui::GetCurrentWindow()->InnerRect;
    const float by =
        top < visible.Min.y ? top - visible.Min.y : std::clamp(bottom - visible.Max.y, 0.0F, top - visible.Min.y);
    if (by == 0 || !std::isfinite(by)) return;
    ImGui::SetScrollY(ImGui::GetScrollY() + by);
    the().redraw();
}

bool begin_named(Text name) {
    ImGui::PushOverrideID(drawing().id_for(name, 1));
    drawing().open_scope(ImGui::PopID, name);
    return true;
}

bool begin_disabled(bool disabled) {
    ImGui::BeginDisabled(disabled);
    drawing().open_scope(ImGui::EndDisabled);
    return true;
}

bool begin_child(Text name, ImVec2 size, bool padded) {
    Drawing& now = drawing();
    if (now.scope().floating && size.y <= 0) size.y = height_in_popups;
    if (!now.scope().sized && size.x <= 0) size.x = std::max(ImGui::GetContentRegionAvail().x, 240.0F);
    const ImGuiID id = now.id_for(name, 2);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {theme::padding, theme::padding});
    imgui::begin_child(id, size, padded, 0);
    ImGui::PopStyleVar();
    ImGui::GetCurrentWindow()->SkipItems = false;
    WidgetScope& scope = now.open_scope(
        [id] {
            ImGui::EndChild();
            drawing().set_last(id, GImGui->LastItemData.Rect);
        },
        name);
    scope.flow = false;
    scope.sized = true;
    return true;
}

bool begin_section(Text label, Text icon, bool open_at_first) {
    Drawing& now = drawing();
    const ImGuiID id = now.id_for(label, 3);
    const ImRect bounds = reserve({width_left(paint::measure(label).x + 60), theme::field_height + 2});
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const Touch state = touch(id, bounds, true);
    const bool open = storage.GetBool(id, open_at_first) != state.clicked;
    storage.SetBool(id, open);

    paint::fill(bounds, state.hovered ? theme::hover : faded(theme::raised, 0.6));
    float x = bounds.Min.x + 12;
    paint::icon({x, bounds.GetCenter().y}, open ? "angle-down" : "angle-right", theme::dim);
    if (!icon.empty()) paint::icon({x += theme::icon_width - 2, bounds.GetCenter().y}, icon, theme::label);
    const bool whole =
        paint::label({x + 13, bounds.Min.y, bounds.Max.x - 4, bounds.Max.y}, label, theme::text, DIORAMA_TEXT_BOLD);
    if (WidgetRecord* record = now.record(label, bounds)) record->value = record->selected = open;
    now.set_last(id, bounds);
    if (!whole) explain_last(label);
    if (!open) return false;
    ImGui::PushOverrideID(id);
    now.open_scope(
        [] {
            ImGui::PopID();
            gap(4);
        },
        label);
    return true;
}

bool begin_flow(bool toolbar) {
    constexpr float margin = 5;
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const float top = window.DC.CursorPos.y;
    if (toolbar) {
        ImGui::Indent(margin + 1);
        window.DC.CursorPos.y += margin;
    }
    WidgetScope& scope = drawing().open_scope([=, &window] {
        if (!toolbar) return;
        ImGui::Unindent(margin + 1);
        continue_at(
            std::max(window.DC.CursorPos.y - ImGui::GetStyle().ItemSpacing.y, top + margin + theme::field_height) +
            margin);
    });
    scope.flow_started = scope.flow && scope.flow_started;
    scope.flow = true;
    return true;
}

bool begin_list(std::size_t count, float height, std::size_t& first, std::size_t& end) {
    Drawing& now = drawing();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const double pitch = height > 0 ? height : theme::row_height;
    const double top = window.DC.CursorPos.y;
    const auto row_at = [&](double y) {
        return static_cast<std::size_t>(std::clamp((y - top) / pitch, 0.0, static_cast<double>(count)));
    };
    first = row_at(window.ClipRect.Min.y);
    end = std::max(first, row_at(window.ClipRect.Max.y + pitch));
    // A popup that is finding its size shows nothing yet, and must measure its first rows.
    if (!now.scope().sized) end = std::min(count, std::max(end, first + 20));
    window.DC.CursorPos.y = static_cast<float>(top + static_cast<double>(first) * pitch);
    if (now.record({}, window.InnerRect)) {
        now.lists.push_back(std::move(now.records.back()));
        now.records.pop_back();
    }
    scroll_while_dragging();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 0});
    const auto close = [bottom = static_cast<float>(top + static_cast<double>(count) * pitch)] {
        ImGui::PopStyleVar();
        continue_at(bottom);
    };
    now.open_scope(close).flow = false;
    return true;
}

bool begin_table(Text name, std::span<const diorama_column> columns) {
    Drawing& now = drawing();
    if (columns.empty() || columns.size() > most_columns)
        return now.misuse("A table must have from 1 to 32 columns."), false;
    const std::string id = fmt::format("{}-{}", now.id_for(name, 4), columns.size());
    if (!ImGui::BeginTable(id.c_str(), static_cast<int>(columns.size()), ImGuiTableFlags_NoSavedSettings)) return false;
    for (const diorama_column& column : columns)
        ImGui::TableSetupColumn(
            nullptr, column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
            column.width > 0 ? column.width : 1);
    now.open_scope(ImGui::EndTable, name).flow = false;
    if (std::none_of(columns.begin(), columns.end(),
                     [](const diorama_column& column) { return column.title.size != 0; }))
        return true;
    for (const diorama_column& column : columns) {
        next_cell();
        text(abi::view(column.title), DIORAMA_TEXT_DIM | DIORAMA_TEXT_SMALL);
    }
    return true;
}

void next_cell() {
    const ImGuiTable* table = GImGui->CurrentTable;
    if (!table || table->InnerWindow != ImGui::GetCurrentWindow())
        return drawing().misuse("It asked for a cell outside a table.");
    ImGui::TableNextColumn();
    ImGui::GetCurrentWindow()->SkipItems = false;
}

} // namespace diorama::host::widgets
