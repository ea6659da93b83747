#include "trails.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::size_t most_trailed_objects = 1000;
constexpr std::size_t most_trail_points = 2000;
constexpr double trail_spacing = 0.05;
constexpr double least_journey = 2;

} // namespace

Trails::Trails(const Scene& scene) {
    const Stage& stage = scene.stage;
    if (stage.objects.size() > most_trailed_objects) return;
    const auto begin = [&](const std::string& id, const Object& object, const Model& model) {
        objects_[id] = &object;
        trails_[&object].points = {figure_of(object, model).centre()};
    };
    for (std::size_t index = 0; index < stage.objects.size(); ++index)
        begin(stage.objects[index].id, stage.objects[index], scene.models[index]);
    for (std::size_t index = 0; index < stage.rules.size(); ++index)
        if (const Rule& rule = stage.rules[index]; rule.action == Action::spawn)
            begin(rule.id, rule.spawned, scene.spawned[index]);
}

void Trails::extend(const Frame& frame) {
    if (objects_.empty()) return;
    for (const Figure& figure : frame.figures) {
        auto& [actor, points, travelled] = trails_.at(figure.object);
        if (!actor) actor = figure.actor;
        if (actor != figure.actor || points.size() == most_trail_points) continue;
        const Vec2 centre = figure.centre();
        const double stride = length(centre - points.back());
        if (stride < trail_spacing) continue;
        points.push_back(centre);
        travelled += stride;
    }
}

std::span<const Vec2> Trails::of(const std::string& id) const {
    const auto object = objects_.find(id);
    return object == objects_.end() ? std::span<const Vec2>() : trails_.at(object->second).points;
}

std::vector<std::string> Trails::longest(std::size_t most) const {
    std::vector<std::pair<double, std::string_view>> journeys;
    for (const auto& [id, object] : objects_)
        if (const double travelled = trails_.at(object).travelled; travelled >= least_journey)
            journeys.emplace_back(travelled, id);
    std::ranges::sort(journeys, std::greater());
    std::vector<std::string> ids;
    for (const auto& journey : std::span(journeys).first(std::min(most, journeys.size())))
        ids.emplace_back(journey.second);
    return ids;
}

} // namespace diorama::sandbox
