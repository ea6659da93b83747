// The one layer over Box2D. Metres, seconds and degrees. Nothing here may be called from two threads at once.
#pragma once

#include "shapes.hpp"

#include <diorama/kit/apart.hpp>

#include <memory>
#include <optional>

namespace diorama::sandbox {

// Ids count up from zero and are never used again. Calls on one that was removed do nothing.
using BodyId = int;
using LinkId = int;
inline constexpr BodyId world_body = -1;
inline constexpr float ground_friction = 0.5F;

struct BodySpec {
    std::shared_ptr<const Solid> solid;
    Material material;
    Pose pose; // of the centre of mass
    Vec2 velocity;
    double spin = 0;
    bool fixed = false;
    int owner = 0;
    int group = 0; // bodies that share one below zero pass through each other

    double mass() const { return solid->area * material.density; }
};

// `upright` turns b towards an angle in the world. `grab` pulls b's anchor towards a point.
enum class LinkType { hinge, weld, spring, rope, upright, grab };

struct LinkSpec {
    LinkType type = LinkType::hinge;
    BodyId a = world_body, b = world_body;
    Vec2 anchor_a, anchor_b;    // from each body's centre of mass
    double reference = 0;       // b's angle less a's when the link is at zero
    std::optional<Vec2> limits; // lower and upper
    double speed = 0;           // of a hinge's motor, which is on if it has torque
    double torque = 0;
    double length = 0;
    double stiffness = 0; // N/m
    double damping = 0;   // N s/m
    double force = 0;     // the most that a grab pulls with
};

struct Touch {
    BodyId a = world_body; // may be the ground
    BodyId b = world_body;
    int edge = 0; // of the ground, counted through all its loops
    bool began = false;
    Vec2 point;
    Vec2 normal;      // from a to b
    double speed = 0; // of approach
};

struct RayHit {
    BodyId body;
    Vec2 point;
    double distance;
};

// A turned box.
struct Area {
    Pose pose;
    Vec2 half_size;
    Vec2 along; // its own x axis

    Area(const Pose& middle, Vec2 half) : pose(middle), half_size(half), along(rotated({1, 0}, middle.rotation)) {}
    // How far it must grow on every side to hold the point.
    double gap_to(Vec2 point) const {
        const Vec2 offset = point - pose.position;
        return std::max(std::abs(dot(along, offset)) - half_size.x, std::abs(cross(along, offset)) - half_size.y);
    }
};

class Physics {
public:
    // Once `stop` is set, from any thread, a step throws Cancelled soon and leaves this fit only to be destroyed.
    Physics(Vec2 gravity, std::span<const Loop> ground, StopFlag stop = {});
    ~Physics();

    BodyId add(const BodySpec& body);
    LinkId add(const LinkSpec& link);
    void remove_body(BodyId body);
    void remove_link(LinkId link);

    // One sixtieth of a second. Returns what began and ceased to touch since the step before.
    const std::vector<Touch>& step();

    int body_count() const;
    int link_count() const;
    const BodySpec& body_spec(BodyId body) const;
    const LinkSpec& link_spec(LinkId link) const;

    // `blend` runs from 0, before the last step, to 1.
    Pose pose(BodyId body, double blend = 1) const;
    bool exists(BodyId body) const;
    bool has_moved(BodyId body) const;
    Vec2 velocity(BodyId body) const;
    Vec2 velocity_at(BodyId body, Vec2 point) const;
    bool is_fixed(BodyId body) const;
    void set_fixed(BodyId body, bool fixed);
    void set_friction(BodyId body, double friction);
    void add_velocity(BodyId body, Vec2 change);
    void push(BodyId body, Vec2 impulse, Vec2 point);

    bool holds(LinkId link) const;
    double hinge_angle(LinkId link) const;
    void set_limits(LinkId link, Vec2 limits);
    void set_motor(LinkId link, double speed, double torque);
    void set_upright(LinkId link, double angle, double torque);
    void set_grab_point(LinkId link, Vec2 point);

    std::optional<RayHit> cast(Vec2 from, Vec2 direction, double reach, int ignored_owner) const;
    // Those that the last step moved.
    const std::vector<BodyId>& moved_bodies() const;
    // Throughout the last step, it lay within this of where its centre is now.
    double range_of(BodyId body) const;
    // Before the last step, after it, and at any time in it.
    bool was_in(BodyId body, const Area& area) const;
    bool is_in(BodyId body, const Area& area) const;
    bool passed_through(BodyId body, const Area& area) const;
    std::optional<BodyId> any_body_in(const Area& area) const;
    std::vector<Vec2> contact_points() const;
    // Of pieces so near each other that a step tests them.
    int pair_count() const;

private:
    struct World;
    std::unique_ptr<World> world_;
};

} // namespace diorama::sandbox
