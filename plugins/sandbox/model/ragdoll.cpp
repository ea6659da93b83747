#include "ragdoll.hpp"

namespace diorama::sandbox {
namespace {

// Balancing on real feet is fragile. Instead a spring under the hips carries the weight, and the feet slide.
constexpr double support_stiffness = 140;
constexpr double support_damping = 18;
constexpr double sliding_friction = 0.02;
constexpr double muscle_rate = 18; // of the remaining angle, each second
constexpr double leg_swing = 26;
constexpr double landing_allowance = 3.5;
constexpr int group_count = 32000;

bool is_leg(int limb) { return limb >= back_thigh && limb <= front_shin; }

} // namespace

Ragdoll::Ragdoll(Physics& physics, const Figure& figure, Vec2 gravity)
    : skeleton_(skeleton_of(*figure.object, *figure.model->stickman)),
      posture_(with_changes(figure.model->stickman->posture, figure.object->posture)), gravity_(gravity),
      up_(length(gravity) > 1e-6 ? -gravity / length(gravity) : Vec2{0, 1}),
      mass_(figure.model->stickman->mass * skeleton_.scale() * skeleton_.scale()),
      walk_speed_(figure.model->stickman->walk_speed * std::sqrt(skeleton_.scale())),
      toughness_(figure.model->stickman->toughness), muscle_(mass_ * skeleton_.leg_length() * 4),
      facing_(figure.facing), walking_(figure.object->walking), owner_(figure.actor), first_(physics.body_count()) {
    const Object& object = *figure.object;
    std::array<std::shared_ptr<const Solid>, limb_count> solids;
    double area = 0;
    for (int limb = 0; limb < limb_count; ++limb) {
        solids[limb] = std::make_shared<Solid>(skeleton_.solid(limb));
        area += solids[limb]->area;
    }
    const Pose& middle = figure.limbs[torso];
    const double whole_turns = middle.rotation - std::remainder(middle.rotation, 360);
    for (int limb = 0; limb < limb_count; ++limb) {
        const Pose& pose = figure.limbs[limb];
        physics.add(BodySpec{
            .solid = solids[limb],
            .material = {.density = mass_ / area, .friction = sliding_friction, .angular_damping = 0.5},
            .pose = {pose.position, pose.rotation - whole_turns},
            .velocity = object.velocity + rotated(pose.position - middle.position, 90) * to_radians(object.spin),
            .spin = object.spin,
            .fixed = object.fixed,
            .owner = owner_,
            .group = -1 - owner_ % group_count});
    }
    links_[torso] = physics.add(LinkSpec{.type = LinkType::upright, .b = first_});
    for (int limb = head; limb < limb_count; ++limb) {
        links_[limb] = physics.add(LinkSpec{.a = first_ + rule_of(limb).parent,
                                            .b = first_ + limb,
                                            .anchor_a = skeleton_.socket(limb),
                                            .anchor_b = skeleton_.root(limb),
                                            .limits = limits_of(limb)});
    }
    if (object.limp) go_limp(physics);
}

Vec2 Ragdoll::limits_of(int limb) const {
    const LimbRule& rule = rule_of(limb);
    return facing_ > 0 ? Vec2{rule.lower, rule.upper} : Vec2{-rule.upper, -rule.lower};
}

void Ragdoll::walk(Physics& physics, int direction) {
    walking_ = direction != 0;
    limp_ = false;
    if (walking_) facing_ = direction;
    for (int limb = 0; limb < limb_count; ++limb) {
        physics.set_friction(first_ + limb, sliding_friction);
        if (limb != torso) physics.set_limits(links_[limb], limits_of(limb));
    }
}

void Ragdoll::go_limp(Physics& physics) {
    limp_ = true;
    physics.set_upright(links_[torso], 0, 0);
    for (int limb = 0; limb < limb_count; ++limb) {
        physics.set_friction(first_ + limb, limp_friction);
        if (limb != torso) physics.set_motor(links_[limb], 0, muscle_ * 0.004);
    }
}

Posture Ragdoll::stride() const {
    Posture posture{};
    posture[torso] = -3 * walk_speed_ / std::sqrt(skeleton_.scale());
    const auto swing = [&](Limb thigh, Limb arm, double phase) {
        posture[thigh] = leg_swing * std::sin(phase) + 8 - posture[torso];
        posture[thigh + 1] = -8 - 52 * std::max(0.0, std::cos(phase));
        posture[arm] = -1.1 * leg_swing * std::sin(phase);
        posture[arm + 1] = 15 - 4 * posture[torso];
    };
    swing(front_thigh, front_arm, phase_);
    swing(back_thigh, back_arm, phase_ + std::numbers::pi);
    return posture;
}

bool Ragdoll::support(Physics& physics, const Posture& wanted) {
    const auto upright = skeleton_.pose({}, wanted, 1);
    const double hip_height = upright[torso].to_world(skeleton_.root(torso)).y;
    double height = 0;
    for (int limb = back_thigh; limb <= front_shin; ++limb)
        height = std::max(height, hip_height - upright[limb].to_world(skeleton_.tip(limb)).y);
    height += skeleton_.radius(front_shin);

    const Vec2 hips = physics.pose(first_).to_world(skeleton_.root(torso));
    const Vec2 right{up_.y, -up_.x};
    const double reach = height + 0.25 * skeleton_.leg_length();
    auto floor = physics.cast(hips, -up_, reach, owner_);
    for (const double side : {-0.3, 0.3}) {
        // Either foot may find a higher step, up to the knee.
        const auto step = physics.cast(hips + right * side * skeleton_.leg_length(), -up_, reach, owner_);
        if (step && step->distance > height / 2 && (!floor || step->distance < floor->distance)) floor = step;
    }
    const double weight = length(gravity_);
    if (!floor || weight == 0) return false;

    const Vec2 relative = velocity_ - physics.velocity_at(floor->body, floor->point);
    const double spring = support_stiffness * (height - floor->distance) - support_damping * dot(relative, up_);
    const double lift = std::clamp(weight + spring, 0.0, 3 * weight);
    const double pace = walking_ ? facing_ * walk_speed_ : 0;
    const double drive = std::clamp(12 * (pace - dot(relative, right)), -0.7 * weight, 0.7 * weight);
    for (int limb = 0; limb < limb_count; ++limb)
        physics.add_velocity(first_ + limb, (up_ * lift + right * drive) * step_seconds);
    physics.push(floor->body, up_ * (-lift * mass_ * step_seconds), floor->point);
    return true;
}

void Ragdoll::flex(Physics& physics) {
    if (limp_ || physics.is_fixed(first_)) return;
    velocity_ = {};
    for (BodyId body = first_; body < first_ + limb_count; ++body)
        velocity_ += physics.velocity(body) * (physics.body_spec(body).mass() / mass_);

    const Posture wanted = walking_ ? stride() : posture_;
    const bool standing = support(physics, wanted);
    const double stride_length = 4 * skeleton_.leg_length() * std::sin(to_radians(leg_swing));
    if (walking_) phase_ += 2 * std::numbers::pi * step_seconds * walk_speed_ / stride_length;

    const double rotation = physics.pose(first_).rotation;
    const double erect = to_degrees(std::atan2(-up_.x, up_.y)) + wanted[torso] * facing_;
    physics.set_upright(links_[torso], rotation + std::remainder(erect - rotation, 360), standing ? 3 * muscle_ : 0);
    for (int limb = head; limb < limb_count; ++limb) {
        const double error = wanted[limb] * facing_ - physics.hinge_angle(links_[limb]);
        physics.set_motor(links_[limb], error * muscle_rate, muscle_ * (is_leg(limb) ? 0.6 : 0.25));
    }
}

bool Ragdoll::is_felled_by(const Physics& physics, const Touch& touch, BodyId limb, double other_mass) const {
    if (limp_ || physics.is_fixed(first_)) return false;
    // Its own limbs swing fast, so what counts is the blow to the whole: the change of speed that it would give.
    const BodyId other = touch.a == limb ? touch.b : touch.a;
    const Vec2 towards = touch.a == limb ? touch.normal : -touch.normal;
    const bool immovable = physics.is_fixed(other);
    const double blow =
        immovable ? std::min(touch.speed, dot(velocity_, towards)) : touch.speed * other_mass / (other_mass + mass_);
    const bool landing = is_leg(limb - first_) && dot(towards, up_) < -0.5;
    const bool own_kick = !immovable && is_leg(limb - first_) && walking_;
    return blow > toughness_ * (landing ? landing_allowance : own_kick ? 2 : 1);
}

} // namespace diorama::sandbox
