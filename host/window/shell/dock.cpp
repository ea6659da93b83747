#include "window/shell/dock.hpp"

#include "core/host.hpp"
#include "window/shell/tab.hpp"

#include <diorama/cpp/ui.hpp>

namespace diorama::host {
namespace {

constexpr float splitter_width = 4;
constexpr float strip_height = 28;
constexpr float smallest_side = 90;
constexpr std::array<float, 2> roomy_window{900, 500};
constexpr std::string_view dragged_panel = "diorama.panel";

std::string active_kind() { return the().documents.active() ? the().documents.active()->kind_id : "none"; }
std::string layout_key() { return "diorama.layout." + active_kind(); }

std::pair<DockSide, ImRect> drop_zone(const ImRect& body, ImVec2 mouse) {
    const ImVec2 at = (mouse - body.Min) / body.GetSize();
    const ImVec2 middle = body.GetCenter();
    const float nearest = std::min({at.x, 1 - at.x, at.y, 1 - at.y});
    if (nearest > 0.25F) return {DockSide::inside, body};
    if (nearest == at.x) return {DockSide::left, {body.Min, {middle.x, body.Max.y}}};
    if (nearest == 1 - at.x) return {DockSide::right, {{middle.x, body.Min.y}, body.Max}};
    if (nearest == at.y) return {DockSide::above, {body.Min, {body.Max.x, middle.y}}};
    return {DockSide::below, {{body.Min.x, middle.y}, body.Max}};
}

void highlight_drop(const ImRect& zone) {
    ImGui::GetForegroundDrawList()->AddRectFilled(zone.Min, zone.Max, faded(theme::accent, 0.2), 5);
    imgui::outline(*ImGui::GetForegroundDrawList(), zone, theme::accent, 5, 1.5F);
}

} // namespace

DockLayout& Dock::layout() {
    auto found = layouts_.find(active_kind());
    if (found == layouts_.end())
        found =
            layouts_
                .emplace(active_kind(), the().settings.read(layout_key(), DockLayout::from_json).value_or(DockLayout()))
                .first;
    return found->second;
}

void Dock::remember() {
    DockLayout lasting = DockLayout::from_json(layout().to_json());
    for (const std::string& card : cards_) lasting.close(card, false);
    the().settings.set(layout_key(), lasting.to_json());
    the().redraw();
}

void Dock::show(const PanelEntry& panel) {
    if (!panel.applies_to(the().documents.active())) return;
    place_new_panels();
    layout().open(panel.id, static_cast<int>(panel.place)).front = panel.id;
    drawing().focused_panel = panel.id;
    remember();
}

void Dock::hide(const PanelEntry& panel) {
    layout().close(panel.id, panel.document == 0);
    remember();
    if (panel.document != 0) the().registry.release(panel.owner, panel.handle);
}

bool Dock::is_open(const PanelEntry& panel) { return layout().leaf_of(panel.id) != nullptr; }

bool Dock::is_in_front(std::string_view id) {
    const DockNode* leaf = layout().leaf_of(id);
    return leaf && (leaf->front == id || leaf->panels.size() == 1);
}

void Dock::reset() {
    layout() = {};
    the().settings.set(layout_key(), {});
}

void Dock::place_new_panels() {
    std::erase_if(cards_, [&](const std::string& card) {
        if (the().hooks.panels.find(card)) return false;
        for (auto& [kind, each] : layouts_) each.close(card, false);
        return true;
    });
    DockLayout& current = layout();
    // An editor's own panels come before those that show everywhere.
    for (const bool general : {false, true}) {
        for (const auto& panel : the().hooks.panels.items()) {
            const bool is_general = panel->owner.is_host ? panel->place != DIORAMA_PLACE_CENTRE
                                                         : panel->kinds.empty() && panel->document == 0;
            if (is_general != general || !panel->applies_to(the().documents.active()) || current.leaf_of(panel->id))
                continue;
            if (panel->document != 0) cards_.insert(panel->id);
            if (!current.was_closed(panel->id) && !widgets::has(panel->flags, DIORAMA_PANEL_CLOSED))
                current.open(panel->id, static_cast<int>(panel->place));
        }
    }
}

Dock::Panels Dock::shown_in(const DockNode& leaf) {
    Panels panels;
    for (const std::string& id : leaf.panels)
        if (auto panel = the().hooks.panels.find(id); panel && panel->applies_to(the().documents.active()))
            panels.push_back(std::move(panel));
    return panels;
}

bool Dock::shows_anything(const DockNode& node) {
    return node.is_leaf() ? !shown_in(node).empty()
                          : shows_anything(*node.children[0]) || shows_anything(*node.children[1]);
}

void Dock::draw(const ImRect& bounds) {
    place_new_panels();
    splitters_ = 0;
    if (shows_anything(layout().root())) {
        draw_node(layout().root(), bounds);
    } else {
        widgets::move_to(bounds.Min);
        widgets::placeholder("columns", "All panels are closed",
                             "Open them from the View menu, or choose View > Reset Layout.");
    }
    if (!after_drawing_) return;
    std::exchange(after_drawing_, {})();
    remember();
}

void Dock::draw_node(DockNode& node, const ImRect& bounds) {
    if (node.is_leaf()) return draw_leaf(node, bounds);
    for (const int side : {0, 1})
        if (!shows_anything(*node.children[side])) return draw_node(*node.children[1 - side], bounds);

    const int axis = node.stacked ? 1 : 0;
    const float room = bounds.GetSize()[axis] - splitter_width;
    const float least = std::min(smallest_side, room / 2);
    const auto size = static_cast<float>(node.size);
    // A side of fixed size shrinks with a small window, and yields before the stretching one vanishes.
    const float squeeze = std::min(1.0F, ImGui::GetIO().DisplaySize[axis] / roomy_window.at(axis));
    const float fixed = std::min(size * squeeze, room * 0.7F);
    const float first = std::floor(ImClamp(node.stretching < 0    ? room * size
                                           : node.stretching == 1 ? fixed
                                                                  : room - fixed,
                                           least, room - least));
    ImRect before = bounds;
    ImRect splitter = bounds;
    ImRect after = bounds;
    splitter.Min[axis] = before.Max[axis] = bounds.Min[axis] + first;
    splitter.Max[axis] = after.Min[axis] = splitter.Min[axis] + splitter_width;

    const std::string name = fmt::format("Splitter {}", ++splitters_);
    const widgets::Touch state = widgets::touch(drawing().id_for(name), splitter);
    drawing().record(name, splitter);
    if (state.hovered || state.held) {
        drawing().cursor = node.stacked ? DIORAMA_CURSOR_RESIZE_Y : DIORAMA_CURSOR_RESIZE_X;
        paint::fill(splitter, faded(theme::accent, 0.6), 2);
    }
    if (state.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const float wished =
            ImClamp(ImGui::GetIO().MousePos[axis] - bounds.Min[axis] - splitter_width / 2, least, room - least);
        node.size = node.stretching < 0 ? wished / room : (node.stretching == 1 ? wished : room - wished) / squeeze;
        after_drawing_ = [] {};
    }
    draw_node(*node.children[0], before);
    draw_node(*node.children[1], after);
}

void Dock::draw_leaf(DockNode& leaf, const ImRect& bounds) {
    const Panels panels = shown_in(leaf);
    if (panels.empty() || bounds.GetWidth() < 16 || bounds.GetHeight() < strip_height + 8) return;
    const auto found =
        std::find_if(panels.begin(), panels.end(), [&](const auto& panel) { return panel->id == leaf.front; });
    PanelEntry& front = found != panels.end() ? **found : *panels.front();
    const ImRect body(bounds.Min + ImVec2(0, strip_height), bounds.Max);
    paint::fill({bounds.Min, {bounds.Max.x, body.Min.y}}, theme::strip, 5, ImDrawFlags_RoundCornersTop);
    paint::fill(body, theme::panel, 0);
    draw_tabs(leaf, panels, front, {bounds.Min, {bounds.Max.x, body.Min.y}});

    const OpenDocument* active = the().documents.active();
    const diorama_document handle = active ? active->handle : 0;
    const bool bare = widgets::has(front.flags, DIORAMA_PANEL_BARE);
    ImGui::SetCursorScreenPos(body.Min);
    imgui::begin_child(ImHashData(front.id.data(), front.id.size(), ImHashData(&handle, sizeof handle)), body.GetSize(),
                       !bare, bare ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0);
    ImGui::GetCurrentWindow()->SkipItems = false;
    drawing().draw_panel(front, active);
    ImGui::EndChild();
    offer_drop(leaf, body);
}

void Dock::draw_tabs(DockNode& leaf, const Panels& panels, const PanelEntry& front, const ImRect& strip) {
    std::vector<Tab> tabs;
    for (const auto& panel : panels) {
        const bool in_front = panel.get() == &front;
        const bool comes_and_goes = panel->document != 0 || widgets::has(panel->flags, DIORAMA_PANEL_CLOSED);
        tabs.push_back({panel->title, panel->icon, panel->handle, in_front, in_front && comes_and_goes, false,
                        panel->id == drawing().focused_panel && in_front});
    }
    const std::vector<float> widths = fit_tabs(tabs, strip.GetWidth());
    const auto named = ui::named("Tabs");
    const auto drop_before = [&](const ImRect& place, const std::string& before) {
        drawing().set_last(0, place);
        const auto drop = ui::drop_target(dragged_panel);
        if (drop) highlight_drop({place.Min, {place.Min.x + 3, place.Max.y}});
        if (drop && drop->released)
            after_drawing_ = [this, &leaf, id = drop->payload, before] {
                layout().move(id, leaf, DockSide::inside, before);
            };
    };
    float x = strip.Min.x;
    for (std::size_t index = 0; index < panels.size(); ++index) {
        const std::shared_ptr<PanelEntry>& panel = panels[index];
        const ImRect bounds(x, strip.Min.y, x + widths[index], strip.Max.y);
        x = bounds.Max.x;
        TabEvents events = draw_tab(tabs[index], bounds);
        ui::drag_source(dragged_panel, panel->id, panel->title);
        if (const auto menu = ui::context_menu()) events.closed |= ui::menu_item("Close Panel", "times");
        if (events.pressed) after_drawing_ = [this, panel] { show(*panel); };
        if (events.closed) after_drawing_ = [this, panel] { hide(*panel); };
        drop_before(bounds, panel->id);
    }
    drop_before({x, strip.Min.y, strip.Max.x, strip.Max.y}, "");
}

void Dock::offer_drop(DockNode& leaf, const ImRect& body) {
    drawing().set_last(0, body);
    const auto drop = ui::drop_target(dragged_panel);
    if (!drop) return;
    const auto zone = drop_zone(body, ImGui::GetIO().MousePos);
    highlight_drop(zone.second);
    if (drop->released)
        after_drawing_ = [this, &leaf, id = drop->payload, side = zone.first] { layout().move(id, leaf, side); };
}

} // namespace diorama::host
