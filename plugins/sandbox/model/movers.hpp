// Where each of Box2D's bodies went in the latest step. Private to the physics layer, and in its units: radians.
#pragma once

#include "pairing.hpp"
#include "physics.hpp"

namespace diorama::sandbox {

inline constexpr float time_step = 1.0F / 60;
// How far a body may go outside the boxes that Box2D has for it, and not count as a stray.
inline constexpr float box_slack = 0.02F;

inline b2Vec2 to_b2(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 from_b2(b2Vec2 v) { return {v.x, v.y}; }
inline float b2_angle(double degrees) { return static_cast<float>(to_radians(degrees)); }
inline BodyId id_of(b2Body* body) { return static_cast<BodyId>(body->GetUserData().pointer) - 1; }

inline b2AABB grown(const b2AABB& box, float margin) {
    return {box.lowerBound - b2Vec2(margin, margin), box.upperBound + b2Vec2(margin, margin)};
}

// Gives `visit` the data of each leaf in the box, until it returns false.
template <class Tree, class Visit>
void query(const Tree& tree, const b2AABB& box, Visit visit) {
    struct Query {
        const Tree& tree;
        Visit& visit;
        bool QueryCallback(int proxy) { return visit(tree.GetUserData(proxy)); }
    } callback{tree, visit};
    tree.Query(&callback, box);
}

// False for two fixed bodies, two limbs of a stickman, and two that share a hinge or weld.
bool may_collide(const b2Body& a, const b2Body& b);

struct Spot {
    b2Vec2 position{0, 0};
    float angle = 0;
    float time = 0; // through the step, from 0 to 1

    b2Transform transform() const { return {position, b2Rot(angle)}; }
};

inline Spot spot_of(const b2Body& body, float time) { return {body.GetPosition(), body.GetAngle(), time}; }

inline b2Sweep sweep_between(const Spot& from, const Spot& to) {
    return {{0, 0}, from.position, to.position, from.angle, to.angle, 0};
}

// A piece of a body, or one edge of the ground.
struct Part {
    b2Fixture* fixture;

    BodyId body() const { return id_of(fixture->GetBody()); }
    // Among its solid's pieces, or among all the ground's edges.
    int index() const { return static_cast<int>(fixture->GetUserData().pointer); }
    // Box2D's, around both ends of its latest move.
    const b2AABB& box() const { return fixture->GetAABB(0); }
};

inline std::pair<Part, Part> parts_of(b2Contact& contact) { return {{contact.GetFixtureA()}, {contact.GetFixtureB()}}; }

struct Mover {
    b2Body* body = nullptr;
    const Solid* solid = nullptr;
    Spot before, now;
    float travel = 0; // the farthest that any point of it went
    float sway = 0;   // the farthest that any point of it was from where a straight slide would have had it
    float reach = 0;
    float swing = 0; // how far a turn of one radian moves its edge
    float thickness = 0, width = 0;
    bool embedded = false; // it was put with its middle inside another body, and has not come out yet
    bool moved = false;
    bool strayed = false;      // its path left Box2D's boxes for it, by a bounce, a fast turn or a mend
    std::vector<Spot> bounces; // between `before` and `now`, in order

    bool is_loose() const { return body && body->GetMass() > 0; }
    Spot at(float time) const;
    // How far outside the line between its ends a turn may swing a point.
    float bulge(float turn) const { return swing * std::min(turn * turn / 8, 2.0F); }
    // Around all of the piece's path.
    b2AABB swept_box(const b2Fixture& piece) const;
    // Called while Box2D has it at the moment of an impact.
    void note_bounce();
    void measure();
};

// The farthest that any point of one has come, as seen from the other.
inline float travel_between(const Mover& a, const Mover& b) {
    return b2Distance(a.now.position - a.before.position, b.now.position - b.before.position) + a.sway + b.sway;
}

class Movers {
public:
    explicit Movers(b2World& world) : world_(world) {}

    void add(b2Body* body, const Solid& solid);
    void remove(BodyId id) { (*this)[id].body = nullptr; }
    void begin_step();
    void end_step();
    // Tells Box2D of a `now` that was changed after the step.
    void commit(BodyId id);

    // `world_body` gives one that never moves.
    Mover& operator[](BodyId id) { return all_[id + 1]; }
    const Mover& operator[](BodyId id) const { return all_[id + 1]; }
    int count() const { return static_cast<int>(all_.size()) - 1; }
    // In order. Both lists keep a removed body until the next step begins.
    const std::vector<BodyId>& alive() const { return alive_; }
    // Those that the latest step moved, in no order.
    const std::vector<BodyId>& moving() const { return moving_; }

    // Until `visit` returns false.
    template <class Visit>
    void for_parts_in(const b2AABB& box, Visit visit) const {
        query(world_.GetContactManager().m_broadPhase, box,
              [&](void* leaf) { return visit(Part{real_piece(static_cast<b2FixtureProxy*>(leaf)->fixture)}); });
    }

private:
    void note_move(BodyId id);

    b2World& world_;
    std::vector<Mover> all_ = std::vector<Mover>(1);
    std::vector<BodyId> alive_, moving_;
};

} // namespace diorama::sandbox
