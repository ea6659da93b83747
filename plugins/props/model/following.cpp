#include "following.hpp"

#include <boost/container_hash/hash.hpp>

#include <map>
#include <utility>

namespace diorama::props {
namespace {

struct GroupLook {
    ShapePath path;
    std::size_t anywhere; // grouping and ungrouping give a group another position
    std::size_t in_place;
};

std::size_t note_looks(const Shapes& shapes, ShapePath& path, std::vector<GroupLook>& groups) {
    std::size_t all = 0;
    for (path.push_back(0); path.back() < shapes.size(); ++path.back()) {
        const Shape& shape = shapes[path.back()];
        std::size_t anywhere = note_looks(shape.shapes, path, groups);
        boost::hash_combine(anywhere, std::tie(shape.name, shape.size.x, shape.size.y, shape.radius));
        for (const Loop& loop : shape.loops)
            for (const Vec2 point : loop) boost::hash_combine(anywhere, std::pair(point.x, point.y));
        std::size_t in_place = anywhere;
        boost::hash_combine(in_place,
                            std::tie(shape.position.x, shape.position.y, shape.rotation, shape.scale.x, shape.scale.y));
        if (shape.type == ShapeType::group) groups.push_back({path, anywhere, in_place});
        boost::hash_combine(all, in_place);
    }
    path.pop_back();
    return all;
}

std::vector<GroupLook> looks_of_groups(const Prop& prop) {
    std::vector<GroupLook> groups;
    ShapePath path;
    note_looks(prop.shapes, path, groups);
    return groups;
}

} // namespace

std::set<ShapePath> follow_groups(const std::set<ShapePath>& groups, const Prop& before, const Prop& after) {
    if (groups.empty()) return {};
    const std::vector<GroupLook> earlier = looks_of_groups(before);
    std::vector<GroupLook> unfamiliar = looks_of_groups(after);
    std::set<ShapePath> found;
    std::set<ShapePath> followed;
    for (const auto look : {&GroupLook::in_place, &GroupLook::anywhere}) {
        // Groups that look alike pair off in painting order.
        std::multimap<std::size_t, ShapePath> sought;
        for (const GroupLook& group : earlier)
            if (!found.contains(group.path)) sought.emplace(group.*look, group.path);
        for (const GroupLook& group : std::exchange(unfamiliar, {})) {
            const auto [was, end] = sought.equal_range(group.*look);
            if (was == end) {
                unfamiliar.push_back(group);
                continue;
            }
            if (groups.contains(was->second)) followed.insert(group.path);
            found.insert(sought.extract(was).mapped());
        }
    }
    // What stands in a lost group's place, and was nowhere before, is that group edited.
    for (const GroupLook& group : unfamiliar)
        if (groups.contains(group.path) && !found.contains(group.path)) followed.insert(group.path);
    return followed;
}

} // namespace diorama::props
