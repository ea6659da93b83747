// A stickman in Play: hinged limbs, with muscles that hold a pose, stand and walk until it goes limp.
#pragma once

#include "physics.hpp"
#include "scene.hpp"

namespace diorama::sandbox {

inline constexpr double limp_friction = 0.7;

class Ragdoll {
public:
    // Adds its limbs as consecutive bodies.
    Ragdoll(Physics& physics, const Figure& figure, Vec2 gravity);

    // Before each step.
    void flex(Physics& physics);
    // -1, 0 or 1. One that is limp gets up.
    void walk(Physics& physics, int direction);
    void go_limp(Physics& physics);
    // Whether a touch of one of its limbs was hard enough to make it go limp.
    bool is_felled_by(const Physics& physics, const Touch& touch, BodyId limb, double other_mass) const;

    bool limp() const { return limp_; }
    double facing() const { return facing_; }
    double mass() const { return mass_; }
    // How far its limbs swing out as it walks.
    double swing() const { return 0.8 * skeleton_.leg_length(); }
    Pose origin(const Pose& torso_pose) const { return skeleton_.origin(torso_pose, posture_[torso] * facing_); }

private:
    Posture stride() const;
    Vec2 limits_of(int limb) const;
    bool support(Physics& physics, const Posture& wanted);

    Skeleton skeleton_;
    Posture posture_;
    Vec2 gravity_, up_;
    double mass_, walk_speed_, toughness_, muscle_;
    double facing_;
    double phase_ = 0;
    Vec2 velocity_; // before the latest step
    bool walking_, limp_ = false;
    int owner_;
    BodyId first_;
    std::array<LinkId, limb_count> links_{}; // the torso's keeps it upright
};

} // namespace diorama::sandbox
