#include "motion.hpp"

namespace diorama::sandbox {
namespace {

void move_pose(Pose& pose, const Motion& motion) {
    pose.position = tidy(motion.apply(pose.position));
    if (motion.angle == 0 && !motion.mirrors()) return;
    const double turned = (motion.mirrors() ? 2 * motion.axes - pose.rotation : pose.rotation) + motion.angle;
    pose.rotation = tidy(std::remainder(turned, 360));
}

void move_object(Object& object, const Motion& motion) {
    move_pose(object.pose, motion);
    if (motion.scale != Vec2{1, 1}) object.scale = tidy(object.scale * motion.scale);
    if (!motion.mirrors()) return;
    object.velocity = tidy(object.velocity * Vec2{std::copysign(1, motion.scale.x), std::copysign(1, motion.scale.y)});
    object.spin = tidy(-object.spin);
}

void move_joint(Joint& joint, const Scene& scene, const std::vector<bool>& moving, const Motion& motion) {
    if (!fault_of(scene.stage, joint).empty()) return;
    for (JointEnd* end : {&joint.a, &joint.b}) {
        if (end == &joint.b && joint.is_pin()) continue;
        if (end->object.empty()) {
            end->at = tidy(motion.apply(end->at));
            continue;
        }
        const std::size_t index = scene.stage.find(end->object)->index;
        if (moving[index]) continue;
        const Figure figure = figure_of(scene.stage.objects[index], scene.models[index]);
        end->at = tidy(figure.to_local(motion.apply(figure.to_world(end->at, end->limb)), end->limb));
    }
    if (!motion.mirrors()) return;
    if (joint.type == JointType::motor) joint.speed = tidy(-joint.speed);
    if (joint.limits) joint.limits = tidy(Vec2{-joint.limits->y, -joint.limits->x});
}

} // namespace

double tidy(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

Stage moved(const Scene& scene, const Ids& ids, const Motion& motion) {
    Stage stage = scene.stage;
    std::array<std::vector<bool>, all_kinds.size()> chosen;
    for (const Kind kind : all_kinds) chosen[static_cast<std::size_t>(kind)].resize(stage.count(kind));
    std::vector<Place> places;
    for (const std::string& id : ids) {
        const auto place = scene.stage.find(id);
        if (!place || chosen[static_cast<std::size_t>(place->kind)][place->index]) continue;
        chosen[static_cast<std::size_t>(place->kind)][place->index] = true;
        places.push_back(*place);
    }
    const std::vector<bool>& moving = chosen[static_cast<std::size_t>(Kind::object)];
    for (const Place place : places) {
        if (place.kind == Kind::object) move_object(stage.objects[place.index], motion);
        if (place.kind == Kind::rule && stage.rules[place.index].action == Action::spawn)
            move_object(stage.rules[place.index].spawned, motion);
        if (place.kind == Kind::joint) move_joint(stage.joints[place.index], scene, moving, motion);
        if (place.kind == Kind::terrain)
            for (Vec2& point : stage.terrain[place.index].points) point = tidy(motion.apply(point));
        if (place.kind == Kind::zone) {
            Zone& zone = stage.zones[place.index];
            move_pose(zone.pose, motion);
            const Vec2 size = tidy(zone.size * motion.scale);
            zone.size = {std::max(0.01, std::abs(size.x)), std::max(0.01, std::abs(size.y))};
        }
    }
    return stage;
}

} // namespace diorama::sandbox
