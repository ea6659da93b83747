#include "stage.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::sandbox {

std::size_t limit_of(Kind kind) { return std::array{2000, 20000, 5000, 1000, 5000}[static_cast<std::size_t>(kind)]; }

std::string limit_words(Kind kind) {
    return fmt::format("{},000 {}", limit_of(kind) / 1000,
                       kind == Kind::terrain ? "pieces of terrain" : name_of(list_names, kind));
}

Loop Zone::corners() const {
    Loop corners = corners_of(Box::around({}, size / 2));
    for (Vec2& corner : corners) corner = pose.to_world(corner);
    return corners;
}

std::optional<std::size_t> Stage::index_of(const std::string& id, Kind kind) const {
    const auto place = find(id);
    return place && place->kind == kind ? std::optional(place->index) : std::nullopt;
}

std::size_t Stage::count(Kind kind) const {
    return std::array{terrain.size(), objects.size(), joints.size(), zones.size(),
                      rules.size()}[static_cast<std::size_t>(kind)];
}

const std::string& Stage::id_at(Place place) const {
    switch (place.kind) {
    case Kind::terrain: return terrain[place.index].id;
    case Kind::object: return objects[place.index].id;
    case Kind::joint: return joints[place.index].id;
    case Kind::zone: return zones[place.index].id;
    default: return rules[place.index].id;
    }
}

Stage part_of(const Stage& stage, const std::vector<std::string>& ids) {
    Stage part;
    const auto take = [&](const std::string& id) {
        const auto place = stage.find(id);
        if (!place || !part.places.add(id, {place->kind, part.count(place->kind)})) return;
        for_lists([&](Kind kind, auto list) {
            if (kind == place->kind) (part.*list).push_back((stage.*list)[place->index]);
        });
    };
    std::ranges::for_each(ids, take);
    for (const Joint& joint : part.joints)
        for (const JointEnd* end : {&joint.a, &joint.b})
            if (stage.index_of(end->object, Kind::object)) take(end->object);
    return part;
}

} // namespace diorama::sandbox
