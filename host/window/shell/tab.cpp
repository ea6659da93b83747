#include "window/shell/tab.hpp"

#include <numeric>

namespace diorama::host {
namespace {

constexpr float tab_margin = 9;
constexpr float icon_tab_width = 30;
constexpr float narrowest_titled_tab = 68;
constexpr float close_width = 18;

} // namespace

float natural_width(const Tab& tab) {
    return 2 * tab_margin + (tab.icon.empty() ? 0 : theme::icon_width) + paint::measure(tab.title).x +
           (tab.closable ? close_width : 0);
}

std::vector<float> fit_tabs(const std::vector<Tab>& tabs, float room) {
    std::vector<float> widths(tabs.size());
    std::transform(tabs.begin(), tabs.end(), widths.begin(),
                   [](const Tab& tab) { return std::min(natural_width(tab), 240.0F); });
    const auto excess = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0F) - room; };
    for (const float least : {110.0F, narrowest_titled_tab + close_width, icon_tab_width})
        for (std::size_t index = tabs.size(); index-- > 0 && excess() > 0;)
            if (!tabs[index].front) widths[index] = std::min(widths[index], least);
    const float shrink = std::min(1.0F, room / (excess() + room));
    for (float& width : widths) width = std::floor(width * shrink);
    return widths;
}

TabEvents draw_tab(const Tab& tab, const ImRect& bounds) {
    Drawing& now = drawing();
    const ImGuiID id = now.id_for(tab.title, tab.key);
    const widgets::Touch state = widgets::touch(id, bounds, true);
    TabEvents events{state.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
                     state.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Middle)};
    if (tab.front || state.hovered)
        paint::fill(bounds, tab.front ? theme::panel : theme::glint, 5, ImDrawFlags_RoundCornersTop);
    if (tab.underlined)
        paint::fill({bounds.Min + ImVec2(6, 0), {bounds.Max.x - 6, bounds.Min.y + 2}}, theme::accent, 1);

    const bool icon_only = !tab.icon.empty() && bounds.GetWidth() < std::min(narrowest_titled_tab, natural_width(tab));
    const Colour ink = tab.front ? theme::text : theme::dim;
    paint::icon({icon_only ? bounds.GetCenter().x : bounds.Min.x + tab_margin + 7, bounds.GetCenter().y}, tab.icon,
                tab.front ? theme::accent : ink);
    const ImRect words(bounds.Min.x + tab_margin + (tab.icon.empty() ? 0 : theme::icon_width), bounds.Min.y,
                       bounds.Max.x - (tab.closable ? close_width + 6 : 4), bounds.Max.y);
    const bool whole = !icon_only && paint::label(words, tab.title, ink);
    if (WidgetRecord* record = now.record(tab.title, bounds)) {
        record->selected = tab.front;
        record->value = tab.modified ? "modified" : "";
    }
    const ImRect corner(bounds.Max.x - close_width - 5, bounds.GetCenter().y - 9, bounds.Max.x - 5,
                        bounds.GetCenter().y + 9);
    const bool shows_dot = tab.modified && (icon_only || !corner.Contains(ImGui::GetIO().MousePos));
    if (shows_dot)
        ImGui::GetWindowDrawList()->AddCircleFilled(
            icon_only ? ImVec2(bounds.Max.x - 5, bounds.Min.y + 6) : corner.GetCenter(), 4, theme::selection);
    if (tab.closable && !icon_only)
        events.closed |=
            widgets::inset_button(tab.title, "Close", shows_dot ? "" : "times", corner, faded(theme::dim, 0.8));
    now.set_last(id, bounds);
    if (!whole) widgets::explain_last(tab.title);
    return events;
}

} // namespace diorama::host
