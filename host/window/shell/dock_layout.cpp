#include "window/shell/dock_layout.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/panels.h>

#include <algorithm>

namespace diorama::host {
namespace {

using NodePointer = std::unique_ptr<DockNode>;

NodePointer make_leaf(int place) { return std::make_unique<DockNode>(DockNode{.place = place}); }

NodePointer make_split(NodePointer first, NodePointer second, bool stacked, int stretching, double size) {
    auto node = std::make_unique<DockNode>(DockNode{.stacked = stacked, .stretching = stretching, .size = size});
    node->children.push_back(std::move(first));
    node->children.push_back(std::move(second));
    return node;
}

template <class Predicate>
DockNode* find_leaf(DockNode& node, Predicate&& wanted) {
    if (node.is_leaf()) return wanted(node) ? &node : nullptr;
    DockNode* first = find_leaf(*node.children[0], wanted);
    return first ? first : find_leaf(*node.children[1], wanted);
}

void drop_empty_leaves(DockNode& node) {
    for (std::size_t side = 0; side < node.children.size(); ++side) {
        DockNode& child = *node.children[side];
        drop_empty_leaves(child);
        if (!child.is_leaf() || !child.panels.empty() || child.place >= 0) continue;
        const NodePointer other = std::move(node.children[1 - side]);
        node = std::move(*other);
        return drop_empty_leaves(node);
    }
}

Json node_to_json(const DockNode& node) {
    if (node.is_leaf())
        return JsonObject{{"place", node.place},
                          {"panels", JsonArray(node.panels.begin(), node.panels.end())},
                          {"front", node.front}};
    return JsonObject{{"stacked", node.stacked},
                      {"stretching", node.stretching},
                      {"size", node.size},
                      {"first", node_to_json(*node.children[0])},
                      {"second", node_to_json(*node.children[1])}};
}

NodePointer node_from_json(const Json& stored) {
    const auto small = [&](const char* key, int most) {
        return static_cast<int>(std::clamp<std::int64_t>(integer_of(stored.at(key)), -1, most));
    };
    if (stored.as_object().contains("first"))
        return make_split(node_from_json(stored.at("first")), node_from_json(stored.at("second")),
                          stored.at("stacked") == true, small("stretching", 1), number_of(stored.at("size")));
    NodePointer leaf = make_leaf(small("place", DIORAMA_PLACE_BOTTOM));
    for (const Json& panel : stored.at("panels").as_array()) leaf->panels.emplace_back(text_of(panel));
    leaf->front = text_at(stored, "front");
    return leaf;
}

} // namespace

DockLayout::DockLayout() {
    NodePointer left = make_split(make_leaf(DIORAMA_PLACE_LEFT), make_leaf(DIORAMA_PLACE_LOWER_LEFT), true, -1, 0.48);
    NodePointer right = make_split(make_leaf(DIORAMA_PLACE_RIGHT), make_leaf(DIORAMA_PLACE_LOWER_RIGHT), true, -1, 0.6);
    NodePointer middle = make_split(make_leaf(DIORAMA_PLACE_CENTRE), make_leaf(DIORAMA_PLACE_BOTTOM), true, 0, 200);
    root_ = make_split(std::move(left), make_split(std::move(middle), std::move(right), false, 0, 310), false, 1, 276);
}

DockLayout DockLayout::from_json(const Json& stored) {
    DockLayout layout;
    try {
        for (const Json& panel : stored.at("closed").as_array()) layout.closed_.emplace(text_of(panel));
        layout.root_ = node_from_json(stored.at("root"));
        return layout;
    } catch (const std::exception&) {
        fail("it is not a layout of panels");
    }
}

Json DockLayout::to_json() const {
    return JsonObject{{"root", node_to_json(*root_)}, {"closed", JsonArray(closed_.begin(), closed_.end())}};
}

DockNode* DockLayout::leaf_of(std::string_view panel) const {
    return find_leaf(*root_, [&](const DockNode& leaf) {
        return std::find(leaf.panels.begin(), leaf.panels.end(), panel) != leaf.panels.end();
    });
}

DockNode& DockLayout::open(const std::string& panel, int place) {
    closed_.erase(panel);
    if (DockNode* leaf = leaf_of(panel)) return *leaf;
    DockNode* leaf = find_leaf(*root_, [&](const DockNode& each) { return each.place == place; });
    if (!leaf) leaf = find_leaf(*root_, [](const DockNode&) { return true; });
    leaf->panels.push_back(panel);
    return *leaf;
}

void DockLayout::close(const std::string& panel, bool remember) {
    if (remember) closed_.insert(panel);
    if (DockNode* leaf = leaf_of(panel)) std::erase(leaf->panels, panel);
    drop_empty_leaves(*root_);
}

void DockLayout::move(const std::string& panel, DockNode& target, DockSide side, std::string_view before) {
    if (panel == before) return;
    if (DockNode* leaf = leaf_of(panel)) std::erase(leaf->panels, panel);
    if (side == DockSide::inside) {
        target.panels.insert(std::find(target.panels.begin(), target.panels.end(), before), panel);
        target.front = panel;
    } else {
        NodePointer added = std::make_unique<DockNode>(DockNode{.panels = {panel}, .front = panel});
        NodePointer kept = std::make_unique<DockNode>(std::move(target));
        if (side == DockSide::right || side == DockSide::below) std::swap(added, kept);
        target = std::move(*make_split(std::move(added), std::move(kept),
                                       side == DockSide::above || side == DockSide::below, -1, 0.5));
    }
    drop_empty_leaves(*root_);
}

} // namespace diorama::host
