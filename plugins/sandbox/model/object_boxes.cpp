#include "object_boxes.hpp"

namespace diorama::sandbox {
namespace {

// The tree's margin of 0.1 m covers the rounding.
b2AABB aabb_of(const Box& box) {
    return {{static_cast<float>(box.min.x), static_cast<float>(box.min.y)},
            {static_cast<float>(box.max.x), static_cast<float>(box.max.y)}};
}

} // namespace

void ObjectBoxes::put(const Figure& figure) {
    Box box = figure.bounds();
    // A prop without an outline is picked by its box.
    if (figure.model->prop && figure.model->prop->silhouette.empty())
        for (const Vec2 corner : corners_of(figure.model->prop->bounds)) box.add(figure.to_world(corner));
    remove(figure.object->id);
    auto& entry = *proxies_.emplace(figure.object->id, b2_nullNode).first;
    entry.second = tree_.CreateProxy(aabb_of(box), &entry);
}

void ObjectBoxes::remove(const std::string& id) {
    if (const auto entry = proxies_.extract(id)) tree_.DestroyProxy(entry.mapped());
}

Ids ObjectBoxes::within(const Box& box) const {
    struct Collector {
        const b2DynamicTree& tree;
        Ids ids;

        bool QueryCallback(int proxy) {
            ids.push_back(static_cast<const decltype(proxies_)::value_type*>(tree.GetUserData(proxy))->first);
            return true;
        }
    } collector{tree_};
    tree_.Query(&collector, aabb_of(box));
    return std::move(collector.ids);
}

} // namespace diorama::sandbox
