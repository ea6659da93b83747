#include "following.hpp"

#include <boost/container_hash/hash.hpp>

#include <map>

namespace diorama::props {
namespace {

// Groups that look alike share an entry, in painting order.
using GroupsByLook = std::map<std::size_t, std::vector<ShapePath>>;

std::size_t note_looks(const std::vector<Shape>& shapes, ShapePath& path, GroupsByLook& groups) {
    std::size_t all = 0;
    for (path.push_back(0); path.back() < shapes.size(); ++path.back()) {
        const Shape& shape = shapes[path.back()];
        std::size_t look = note_looks(shape.shapes, path, groups);
        boost::hash_combine(look, std::tie(shape.name, shape.position.x, shape.position.y, shape.rotation,
                                           shape.scale.x, shape.scale.y, shape.size.x, shape.size.y, shape.radius));
        for (const Loop& loop : shape.loops)
            for (const Vec2 point : loop) boost::hash_combine(look, std::pair(point.x, point.y));
        if (shape.type == ShapeType::group) groups[look].push_back(path);
        boost::hash_combine(all, look);
    }
    path.pop_back();
    return all;
}

GroupsByLook groups_by_look(const Prop& prop) {
    GroupsByLook groups;
    ShapePath path;
    note_looks(prop.shapes, path, groups);
    return groups;
}

} // namespace

std::set<ShapePath> follow_groups(const std::set<ShapePath>& groups, const Prop& before, const Prop& after) {
    if (groups.empty()) return {};
    GroupsByLook earlier = groups_by_look(before);
    std::set<ShapePath> followed;
    std::set<ShapePath> lost = groups;
    std::vector<ShapePath> unfamiliar;
    for (const auto& [look, paths] : groups_by_look(after)) {
        const std::vector<ShapePath>& were = earlier[look];
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (i >= were.size()) unfamiliar.push_back(paths[i]);
            else if (lost.erase(were[i]) != 0) followed.insert(paths[i]);
        }
    }
    // What stands in a lost group's place, and was nowhere before, is that group edited.
    for (const ShapePath& path : unfamiliar)
        if (lost.contains(path)) followed.insert(path);
    return followed;
}

} // namespace diorama::props
