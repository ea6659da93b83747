#include "prop_text.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::props {
namespace {

void add_to(Tally& tally, const Shape& shape) {
    ++tally.shapes;
    for (const Loop& loop : shape.loops) tally.points += loop.size();
    for (const Shape& member : shape.shapes) add_to(tally, member);
}

ShapePath group_of(const ListChange& change) {
    ShapePath path;
    for (const ListPlace place : change.owner) path.push_back(place.position);
    return path;
}

} // namespace

PartPath part_path(const ShapePath& path) {
    PartPath places;
    for (const std::size_t position : path) places.push_back({0, position});
    return places;
}

PropText::PropText(const JsonText& text) : prop_(read_prop(text)), text_(text, {"shapes"}) {
    for (const Shape& shape : prop_.shapes) add_to(tally_, shape);
}

bool PropText::follow(ListChanges changes) {
    if (changes.empty()) return false;
    Tally leaving;
    for (const ListChange& change : changes) {
        const ShapePath group = group_of(change);
        // Any other shape may have that key too, and it means nothing there.
        const Shape* owner = find_shape(prop_, group);
        if (!group.empty() && (!owner || owner->type != ShapeType::group)) return false;
        const Shapes& list = owner ? owner->shapes : prop_.shapes;
        for (std::size_t i = 0; i < change.removed; ++i) add_to(leaving, list[change.first + i]);
    }
    Tally tally{tally_.shapes - leaving.shapes, tally_.points - leaving.points};
    std::vector<std::vector<Shape>> added;
    try {
        for (const ListChange& change : changes) {
            const Affine parent = transform_of(prop_, group_of(change));
            std::vector<Shape>& shapes = added.emplace_back();
            for (const JsonNode node : change.added)
                shapes.push_back(read_shape(node, parent, change.owner.size(), tally));
        }
    } catch (const Error&) {
        return false;
    }
    // From the last, so that the earlier ones are still where they were.
    for (std::size_t i = changes.size(); i-- > 0;) {
        const ShapePath group = group_of(changes[i]);
        Shapes& list = group.empty() ? prop_.shapes : shape_at(prop_, group).shapes;
        list.replace(changes[i].first, changes[i].removed, added[i].begin(), added[i].size());
    }
    text_.apply(std::move(changes));
    tally_ = tally;
    return true;
}

bool PropText::apply(std::string_view change) {
    if (text_.size() + change.size() <= prop_byte_limit && follow(text_.list_changes(change))) return true;
    *this = PropText(text_.changed(change));
    return false;
}

} // namespace diorama::props
