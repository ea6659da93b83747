#include "window/widgets/widgets.hpp"

namespace diorama::host::widgets {
namespace {

constexpr float widest_floating_text = 380;
constexpr float tree_indent = 14;

struct ButtonLook {
    Colour fill;
    Colour ink;
};

ButtonLook look_of(std::uint32_t flags, const Touch& state) {
    if (has(flags, DIORAMA_BUTTON_PRIMARY))
        return {state.hovered && !state.held ? rgb(0x3F80E8) : theme::accent_fill, rgb(0xFFFFFF)};
    if (has(flags, DIORAMA_BUTTON_SELECTED)) return {faded(theme::accent, state.hovered ? 0.32 : 0.22), rgb(0x9CC4FF)};
    if (state.hovered) return {state.held ? theme::raised : theme::hover, theme::text};
    return has(flags, DIORAMA_BUTTON_FLAT) ? ButtonLook{0, theme::label} : ButtonLook{theme::raised, theme::text};
}

std::uint32_t row_events(const Touch& state) {
    std::uint32_t events = state.hovered ? DIORAMA_HOVERED : 0;
    if (state.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) events |= DIORAMA_PRESSED;
    if (state.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) events |= DIORAMA_DOUBLE_CLICKED;
    if (state.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) events |= DIORAMA_RIGHT_CLICKED;
    if (state.clicked && !drawing().dragged && !drawing().drag_cancelled) events |= DIORAMA_CLICKED;
    return events;
}

void break_into_lines(Text words, std::uint32_t style, float width,
                      std::vector<std::pair<Text, std::uint32_t>>& lines) {
    while (!words.empty()) {
        Text line = words.substr(0, words.find('\n'));
        while (paint::measure(line, {style}).x > width && line.rfind(' ') != Text::npos)
            line = line.substr(0, line.rfind(' '));
        lines.emplace_back(line, style);
        words.remove_prefix(std::min(line.size() + 1, words.size()));
    }
}

} // namespace

void text(Text words, std::uint32_t style) {
    Drawing& now = drawing();
    const paint::TextOptions options{style, 0, 0, now.scope().flow ? 0 : width_left(widest_floating_text)};
    const ImVec2 size = paint::measure(words, options);
    // Beside a button or a field, it sits on their line.
    const float line = now.scope().flow ? theme::field_height : ImGui::GetCurrentWindow()->DC.CurrLineSize.y;
    const float height = std::max(size.y, std::min(line, theme::field_height));
    const ImRect bounds = reserve({size.x, height});
    if (ImGui::IsRectVisible(bounds.Min, bounds.Max))
        paint::text(*ImGui::GetWindowDrawList(), bounds.Min + ImVec2(0, (height - size.y) / 2), words,
                    ImGui::GetColorU32(theme::of_text(style)), options);
    if (WidgetRecord* record = now.record(words, bounds)) {
        record->value = words;
        record->bold = has(style, DIORAMA_TEXT_BOLD);
        record->is_text = true;
    }
    now.set_last(ImHashData(words.data(), words.size(), ImGui::GetCurrentWindow()->IDStack.back()), bounds);
}

void placeholder(Text icon, Text title, Text hint) {
    const ImVec2 space(width_left(260), drawing().scope().floating ? 0 : ImGui::GetContentRegionAvail().y);
    const float width = std::clamp(space.x - 24, 40.0F, 340.0F);
    std::vector<std::pair<Text, std::uint32_t>> lines;
    break_into_lines(title, DIORAMA_TEXT_BOLD, width, lines);
    break_into_lines(hint, DIORAMA_TEXT_DIM, width, lines);
    constexpr float line_height = 20;
    const float text_height = static_cast<float>(lines.size()) * line_height;
    const float icon_height = icon.empty() || space.y < text_height + 70 ? 0 : 48;
    // Room is left below, for the button that often follows.
    const float above = std::clamp((space.y - icon_height - text_height) * 0.3F, 6.0F, 160.0F);
    const ImRect bounds = reserve({space.x, above + icon_height + text_height + 6});
    if (icon_height > 0)
        paint::icon({bounds.GetCenter().x, bounds.Min.y + above + 18}, icon, faded(theme::dim, 0.5), 32);
    float y = bounds.Min.y + above + icon_height;
    for (const auto& [line, style] : lines) {
        paint::label({bounds.Min.x, y, bounds.Max.x, y + line_height}, line, theme::of_text(style, theme::label), style,
                     0.5F);
        y += line_height;
    }
    if (WidgetRecord* record = drawing().record(title, bounds)) {
        record->value = hint;
        record->is_text = true;
    }
    drawing().set_last(drawing().id_for(title), bounds);
}

bool button(Text label, Text icon, std::uint32_t flags, Text shortcut) {
    Drawing& now = drawing();
    const bool has_icon = icon_named(icon) != 0;
    const bool icon_only = has_icon && has(flags, DIORAMA_BUTTON_ICON_ONLY);
    const float content = icon_only ? 16 : paint::measure(label).x + (has_icon ? theme::icon_width : 0);
    float width = content + (icon_only ? 10 : 20);
    if (now.scope().in_dialog && !icon_only && !has(flags, DIORAMA_BUTTON_FLAT)) width = std::max(width, 76.0F);
    width = asked_width(has(flags, DIORAMA_BUTTON_WIDE) ? width_left(width) : width);
    const ImRect bounds = reserve({width, theme::field_height});
    const ImGuiID id = now.id_for(label);
    const Touch state = touch(id, bounds);

    const ButtonLook look = look_of(flags, state);
    paint::fill(bounds, look.fill);
    const float left = bounds.Min.x + std::max((width - content) / 2, 4.0F);
    paint::icon({icon_only ? bounds.GetCenter().x : left + 7, bounds.GetCenter().y}, icon, look.ink);
    const bool whole = !icon_only && paint::label({left + (has_icon ? theme::icon_width : 0), bounds.Min.y,
                                                   bounds.Max.x - 2, bounds.Max.y},
                                                  label, look.ink);
    if (WidgetRecord* record = now.record(label, bounds)) record->selected = has(flags, DIORAMA_BUTTON_SELECTED);
    now.set_last(id, bounds);
    if (!whole || !shortcut.empty()) explain_last(label, shortcut);

    const bool is_default = has(flags, DIORAMA_BUTTON_PRIMARY) && now.scope().in_dialog && !is_disabled();
    if (is_default && now.default_button_frame == ImGui::GetFrameCount()) return now.default_button_frame = -1, true;
    return state.clicked;
}

bool inset_button(Text label, Text part, Text icon, const ImRect& bounds, Colour colour) {
    const Touch state = touch(drawing().id_for(label, ImHashData(part.data(), part.size())), bounds);
    if (state.hovered) paint::fill(bounds, faded(rgb(0xFFFFFF), 0.1));
    paint::icon(bounds.GetCenter(), icon, state.hovered ? theme::text : colour, 12);
    drawing().record(label, bounds, part);
    return state.clicked;
}

std::uint32_t row(const diorama_row& shown) {
    Drawing& now = drawing();
    const Text label = abi::view(shown.label);
    const Text detail = abi::view(shown.detail);
    const bool has_arrow = has(shown.flags, DIORAMA_ROW_COLLAPSED | DIORAMA_ROW_EXPANDED);
    const float detail_width = detail.empty() ? 0 : paint::measure(detail, {DIORAMA_TEXT_SMALL}).x + 10;
    const float full_width = ImGui::GetContentRegionAvail().x;
    // Deep rows stop moving right, so that their labels still show.
    const float indent = 4 + std::min(static_cast<float>(shown.depth) * tree_indent,
                                      now.scope().sized ? std::max(full_width - 150, 0.0F) : 200);
    const float lead = indent + (has_arrow || has(shown.flags, DIORAMA_ROW_IN_TREE) ? 16 : 2) +
                       (shown.icon.size != 0 ? theme::icon_width + 1 : 0);
    const float label_width = paint::measure(label, {shown.style}).x;
    ImRect bounds = reserve({asked_width(width_left(lead + label_width + detail_width + 12)), theme::row_height}, true);
    if (!now.scope().sized) bounds.Max.x = bounds.Min.x + full_width;

    const ImGuiID id = now.id_for(shown.key != 0 ? Text() : label, shown.key);
    const ImRect arrow(bounds.Min.x + indent - 2, bounds.Min.y, bounds.Min.x + indent + 16, bounds.Max.y);
    const Touch state = touch_row(id, bounds, true);
    std::uint32_t events = row_events(state);
    if (has_arrow && arrow.Contains(ImGui::GetIO().MouseClickedPos[0]) && !has(events, DIORAMA_RIGHT_CLICKED))
        events = (events & DIORAMA_HOVERED) | (has(events, DIORAMA_PRESSED) ? DIORAMA_TOGGLED : 0);

    const bool selected = has(shown.flags, DIORAMA_ROW_SELECTED);
    if (selected) now.row_cursor.note_selected(id);
    if (selected || state.hovered) paint::fill(bounds, selected ? theme::chosen : theme::glint);
    if (has_arrow)
        paint::icon(arrow.GetCenter(), has(shown.flags, DIORAMA_ROW_EXPANDED) ? "angle-down" : "angle-right",
                    theme::dim);
    const Colour icon_colour =
        shown.icon_colour != 0 ? shown.icon_colour : theme::of_text(shown.style, selected ? theme::accent : theme::dim);
    paint::icon({bounds.Min.x + lead - theme::icon_width / 2 - 2, bounds.GetCenter().y}, abi::view(shown.icon),
                icon_colour);
    const float room = bounds.GetWidth() - lead - 6;
    const float detail_left = bounds.Max.x - 6 - std::min(detail_width, std::max(room - label_width, room * 0.3F));
    bool whole = paint::label({bounds.Min.x + lead, bounds.Min.y, detail_left, bounds.Max.y}, label,
                              theme::of_text(shown.style), shown.style);
    whole &= paint::label({detail_left + 8, bounds.Min.y, bounds.Max.x - 6, bounds.Max.y}, detail, theme::dim,
                          DIORAMA_TEXT_SMALL, 1);

    if (WidgetRecord* record = now.record(label, bounds)) {
        record->value = detail;
        record->selected = selected;
        record->bold = has(shown.style, DIORAMA_TEXT_BOLD);
        if (has_arrow) now.record(label, arrow, "Toggle")->selected = has(shown.flags, DIORAMA_ROW_EXPANDED);
    }
    now.set_last(id, bounds);
    if (!whole) explain_last(label, detail);
    return events;
}

} // namespace diorama::host::widgets
