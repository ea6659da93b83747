#include "window/script/widget_finder.hpp"

#include <fmt/format.h>

namespace diorama::host {
namespace {

using Parts = std::span<const std::string>;

// The wanted text must end with the last part, and may skip earlier ones. A part may hold slashes of its own.
bool address_matches(Parts parts, std::string_view wanted, bool may_skip_last) {
    for (; !parts.empty(); parts = parts.first(parts.size() - 1)) {
        std::string_view last = parts.back();
        if (last.ends_with("…") && !wanted.ends_with("…")) last.remove_suffix(std::string_view("…").size());
        if (wanted == last) return true;
        const bool ends_so = wanted.ends_with(last) && wanted[wanted.size() - last.size() - 1] == '/';
        if (ends_so &&
            address_matches(parts.first(parts.size() - 1), wanted.substr(0, wanted.size() - last.size() - 1), true))
            return true;
        if (!may_skip_last) return false;
    }
    return false;
}

std::string full_address(const WidgetRecord& widget) { return fmt::format("{}", fmt::join(widget.address, "/")); }

bool is_in_view(const WidgetRecord& widget) {
    const ImRect& seen = widget.visible;
    return seen.Contains(widget.bounds.GetCenter()) &&
           (widget.bounds.GetHeight() > seen.GetHeight() ||
            (widget.bounds.Min.y >= seen.Min.y - 1 && widget.bounds.Max.y <= seen.Max.y + 1));
}

void scroll_window(MainWindow& window, ImGuiWindow* scrolled, float y) {
    ImGui::SetScrollY(scrolled, y);
    window.step();
}

// A long list draws only the rows that show.
bool page_through_lists(MainWindow& window, std::string_view address) {
    constexpr int most_pages = 400;
    const std::string_view panel = address.substr(0, address.find('/'));
    for (const WidgetRecord& list : std::vector(drawing().lists)) {
        if (panel != address && std::find(list.address.begin(), list.address.end(), panel) == list.address.end())
            continue;
        const float before = list.window->Scroll.y;
        const float page = std::max(list.bounds.GetHeight() - 40, 20.0F);
        for (int index = 0; list.window->ScrollMax.y > 0 && index < most_pages &&
                            static_cast<float>(index - 1) * page < list.window->ScrollMax.y;
             ++index) {
            scroll_window(window, list.window, static_cast<float>(index) * page);
            if (!widgets_matching(address).empty()) return true;
        }
        scroll_window(window, list.window, before);
    }
    return false;
}

void bring_panel_forward(MainWindow& window, std::string_view address) {
    for (const auto& panel : the().hooks.panels.snapshot()) {
        if (!address.starts_with(panel->title + '/') || !panel->applies_to(the().documents.active()) ||
            !window.shell().dock.is_open(*panel))
            continue;
        window.shell().dock.show(*panel);
        return window.settle(4);
    }
}

[[noreturn]] void fail_to_find(std::string_view address) {
    constexpr std::size_t most_listed = 60;
    const std::string_view panel = address.substr(0, address.find('/'));
    std::vector<std::string> near;
    std::vector<std::string> all;
    for (const WidgetRecord& widget : drawing().records) {
        all.push_back(full_address(widget));
        if (std::find(widget.address.begin(), widget.address.end(), panel) != widget.address.end())
            near.push_back(all.back());
    }
    if (near.empty()) near = std::move(all);
    near.resize(std::min(near.size(), most_listed));
    fail("There is no widget \"{}\". There are: {}", address, fmt::join(near, ", "));
}

} // namespace

std::vector<WidgetRecord> widgets_matching(std::string_view address) {
    if (address.empty()) return drawing().records;
    std::vector<WidgetRecord> found;
    std::copy_if(drawing().records.begin(), drawing().records.end(), std::back_inserter(found),
                 [&](const WidgetRecord& widget) { return address_matches(widget.address, address, false); });
    const auto rank = [](const WidgetRecord& widget) {
        const bool floats = widget.window && widgets::has(widget.window->RootWindow->Flags, ImGuiWindowFlags_Popup);
        return std::tuple(widget.is_text, !floats, widget.address.size());
    };
    std::stable_sort(found.begin(), found.end(),
                     [&](const WidgetRecord& a, const WidgetRecord& b) { return rank(a) < rank(b); });
    return found;
}

WidgetRecord reveal_widget(MainWindow& window, std::string_view address) {
    if (widgets_matching(address).empty()) bring_panel_forward(window, address);
    if (address.empty() || (widgets_matching(address).empty() && !page_through_lists(window, address)))
        fail_to_find(address);
    WidgetRecord widget = widgets_matching(address).front();
    if (!widget.window || is_in_view(widget)) return widget;
    ImGui::ScrollToRect(widget.window, widget.bounds);
    window.settle(0);
    if (widgets_matching(address).empty()) fail_to_find(address);
    return widgets_matching(address).front();
}

Json describe_widget(const WidgetRecord& widget) {
    const ImRect& bounds = widget.bounds;
    return JsonObject{{"address", full_address(widget)},
                      {"bounds", JsonArray{bounds.Min.x, bounds.Min.y, bounds.Max.x, bounds.Max.y}},
                      {"value", widget.value},
                      {"selected", widget.selected},
                      {"enabled", widget.enabled},
                      {"bold", widget.bold}};
}

} // namespace diorama::host
