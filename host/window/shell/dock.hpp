// Draws the panels of the active document in its kind's layout, with tabs and splitters.
#pragma once

#include "window/shell/dock_layout.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host {

class Dock {
public:
    void draw(const ImRect& bounds);

    void show(const PanelEntry& panel);
    void hide(const PanelEntry& panel);
    bool is_open(const PanelEntry& panel);
    bool is_in_front(std::string_view id);
    void reset();

private:
    using Panels = std::vector<std::shared_ptr<PanelEntry>>;

    DockLayout& layout();
    void remember();
    void place_new_panels();
    static Panels shown_in(const DockNode& leaf);
    static bool shows_anything(const DockNode& node);
    void draw_node(DockNode& node, const ImRect& bounds);
    void draw_leaf(DockNode& leaf, const ImRect& bounds);
    void draw_tabs(DockNode& leaf, const Panels& panels, const PanelEntry& front, const ImRect& strip);
    void offer_drop(DockNode& leaf, const ImRect& body);

    std::map<std::string, DockLayout> layouts_;
    std::set<std::string> cards_;         // of single documents, which are forgotten when they go
    std::function<void()> after_drawing_; // the tree must not change while it is walked
    int splitters_ = 0;
};

} // namespace diorama::host
