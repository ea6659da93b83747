#include "physics.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <mutex>

namespace diorama::sandbox {
namespace {

constexpr float time_step = 1.0F / 60;
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
// Single precision fails farther out, so whatever falls this far stops.
constexpr float edge_of_world = 10000;
constexpr float absurd_speed = 1e5F;
constexpr float longest_lever = 50; // in radii of gyration

b2Vec2 to_b2(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 from_b2(b2Vec2 v) { return {v.x, v.y}; }
float b2_angle(double degrees) { return static_cast<float>(to_radians(degrees)); }
BodyId id_of(b2Body* body) { return static_cast<BodyId>(body->GetUserData().pointer) - 1; }

// Box2D fills a global table at its first contact, which two worlds on two threads must not do at once.
void prepare_contact_table() {
    static std::once_flag once;
    std::call_once(once, [] {
        b2World world({0, 0});
        b2BodyDef body;
        body.type = b2_dynamicBody;
        b2CircleShape circle;
        circle.m_radius = 1;
        for (int count = 0; count < 2; ++count) world.CreateBody(&body)->CreateFixture(&circle, 1);
        world.Step(time_step, 1, 1);
    });
}

template <class Visit>
void for_fixtures_in(const b2World& world, b2Vec2 centre, b2Vec2 half, Visit visit) {
    struct Query : b2QueryCallback {
        Visit& visit;
        explicit Query(Visit& visit) : visit(visit) {}
        bool ReportFixture(b2Fixture* fixture) override { return visit(fixture); }
    } query(visit);
    world.QueryAABB(&query, {centre - half, centre + half});
}

struct Spot {
    b2Vec2 position;
    float angle;
};

Spot spot_of(const b2Body& body) { return {body.GetPosition(), body.GetAngle()}; }
b2Sweep sweep_between(Spot from, Spot to) { return {{0, 0}, from.position, to.position, from.angle, to.angle, 0}; }

// What each step reads of every body, kept apart from the rest to stay in the cache.
struct Mover {
    b2Body* body = nullptr;
    Spot before;
    Spot bounce; // where it last met something in this step, else as `before`
    float thickness = 0, width = 0, reach = 0;
    float swing = 0; // how far a turn of one radian moves its edge
    float lever = 0; // to its farthest link
};

} // namespace

struct Physics::World : b2ContactListener, b2DestructionListener {
    b2World world;
    b2Body* anchor = nullptr; // stands for the world in links, so that they do not stop collisions with the ground
    std::vector<Mover> movers;
    std::vector<BodySpec> bodies;
    std::vector<BodyId> alive;
    std::vector<b2Joint*> joints;
    std::vector<LinkSpec> links;
    std::vector<Touch> touches, reported;
    std::vector<BodyId> fast;
    float least_thickness = b2_maxFloat, least_width = b2_maxFloat;
    float longest_travel = 0;

    explicit World(b2Vec2 gravity) : world(gravity) {}

    b2Body* body(BodyId id) const { return id == world_body ? anchor : movers[id].body; }
    template <class Type>
    Type* joint(LinkId id) const {
        return static_cast<Type*>(joints[id]);
    }

    Touch& note(b2Contact* contact) {
        // The ground is always a contact's first fixture.
        b2Fixture* first = contact->GetFixtureA();
        return touches.emplace_back(Touch{id_of(first->GetBody()), id_of(contact->GetFixtureB()->GetBody()),
                                          static_cast<int>(first->GetUserData().pointer) + contact->GetChildIndexA()});
    }
    void BeginContact(b2Contact* contact) override {
        Touch& touch = note(contact);
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const b2Vec2 point = manifold.points[0];
        const b2Vec2 closing = body(touch.a)->GetLinearVelocityFromWorldPoint(point) -
                               body(touch.b)->GetLinearVelocityFromWorldPoint(point);
        touch.began = true;
        touch.point = from_b2(point);
        touch.normal = from_b2(manifold.normal);
        touch.speed = std::max(0.0F, b2Dot(closing, manifold.normal));
        const float masses = body(touch.a)->GetMass() + body(touch.b)->GetMass();
        for (const BodyId id : {touch.a, touch.b}) {
            if (id == world_body) continue;
            Mover& mover = movers[id];
            mover.bounce = spot_of(*mover.body);
            // A blow can make a body fast within this very step.
            const float kick = (1 + contact->GetRestitution()) * static_cast<float>(touch.speed) *
                               (1 - mover.body->GetMass() / masses);
            if (kick * time_step <= safe_travel(mover) || mover.body->GetMass() == 0) continue;
            mover.body->SetBullet(true);
            fast.push_back(id);
        }
    }
    void EndContact(b2Contact* contact) override { note(contact); }
    void SayGoodbye(b2Joint* gone) override { joints[gone->GetUserData().pointer] = nullptr; }
    void SayGoodbye(b2Fixture*) override {}

    // Less than this in a step, it passes through nothing.
    float safe_travel(const Mover& mover) const {
        return std::min(mover.width + least_thickness, mover.thickness + least_width) / 2;
    }
    static float swing_of(const Mover& mover) { return std::abs(mover.body->GetAngularVelocity()) * mover.swing; }

    // One body can pass through another only if, in one step, it gains half its own width and half the thickness of
    // the other's thinnest piece. The bullet flag is costly, so only a body that is about to do so gets it.
    bool could_tunnel(const Mover& mover, int owner) const {
        bool found = false;
        const float range = mover.reach + 2 * longest_travel;
        for_fixtures_in(world, mover.before.position, {range, range}, [&](b2Fixture* fixture) {
            b2Body* near = fixture->GetBody();
            if (near->GetType() != b2_dynamicBody) return true;
            const Mover& other = movers[id_of(near)];
            const float speed = (mover.body->GetLinearVelocity() - near->GetLinearVelocity()).Length();
            const float margin = std::min(mover.width + other.thickness, mover.thickness + other.width) / 2;
            found =
                (speed + swing_of(mover) + swing_of(other)) * time_step > margin && bodies[id_of(near)].owner != owner;
            return !found;
        });
        return found;
    }

    // The solver starts from the last step's impulses. In a jammed joint they can grow without end, so they are
    // dropped.
    bool joints_diverge() {
        for (b2Joint* joint = world.GetJointList(); joint; joint = joint->GetNext()) {
            const float impulse = joint->GetReactionForce(1).Length() + std::abs(joint->GetReactionTorque(1));
            const float mass = std::max(joint->GetBodyA()->GetMass(), joint->GetBodyB()->GetMass());
            if (mass > 0 && impulse > absurd_speed * mass) return true;
        }
        return false;
    }

    void prepare_step() {
        world.SetWarmStarting(!joints_diverge());
        for (const BodyId id : fast)
            if (b2Body* was_fast = body(id)) was_fast->SetBullet(false);
        fast.clear();
        longest_travel = 0;
        for (const BodyId id : alive) {
            Mover& mover = movers[id];
            mover.before = mover.bounce = spot_of(*mover.body);
            if (!mover.body->IsAwake()) continue;
            if (mover.before.position.LengthSquared() > edge_of_world * edge_of_world)
                mover.body->SetType(b2_staticBody);
            const float travel = (mover.body->GetLinearVelocity().Length() + swing_of(mover)) * time_step;
            longest_travel = std::max(longest_travel, std::min(travel, b2_maxTranslation));
            // Of two that close fast enough, one has at least half the speed.
            if (2 * travel > safe_travel(mover)) fast.push_back(id);
        }
        for (const BodyId id : fast) body(id)->SetBullet(could_tunnel(movers[id], bodies[id].owner));
    }

    // A link far from a small body overflows the solver, so such a body is made harder to spin about its own centre.
    // That is at most a few ten-thousandths of its inertia about the link.
    void steady(BodyId id) const {
        b2MassData mass;
        body(id)->GetMassData(&mass);
        const float radius = movers[id].lever / longest_lever;
        if (mass.I >= mass.mass * radius * radius) return;
        mass.I = mass.mass * radius * radius;
        body(id)->SetMassData(&mass);
    }

    b2Joint* create(const LinkSpec& link) {
        const auto finish = [&](b2JointDef& def, bool collide) {
            def.bodyA = body(link.a);
            def.bodyB = body(link.b);
            def.collideConnected = collide;
            def.userData.pointer = joints.size();
            return world.CreateJoint(&def);
        };
        const auto anchored = [&](auto& def, bool collide) {
            def.localAnchorA = to_b2(link.anchor_a);
            def.localAnchorB = to_b2(link.anchor_b);
            return finish(def, collide);
        };
        switch (link.type) {
        case LinkType::hinge: {
            b2RevoluteJointDef def;
            def.referenceAngle = b2_angle(link.reference);
            def.enableLimit = link.limits.has_value();
            def.lowerAngle = b2_angle(link.limits.value_or(Vec2{}).x);
            def.upperAngle = b2_angle(link.limits.value_or(Vec2{}).y);
            def.enableMotor = link.torque > 0;
            def.motorSpeed = b2_angle(link.speed);
            def.maxMotorTorque = static_cast<float>(link.torque);
            return anchored(def, false);
        }
        case LinkType::weld: {
            b2WeldJointDef def;
            def.referenceAngle = b2_angle(link.reference);
            return anchored(def, false);
        }
        case LinkType::upright: {
            b2MotorJointDef def;
            def.maxForce = def.maxTorque = 0;
            def.correctionFactor = 0.15F;
            return finish(def, true);
        }
        case LinkType::grab: {
            b2MouseJointDef def;
            def.target = body(link.b)->GetWorldPoint(to_b2(link.anchor_b));
            def.maxForce = static_cast<float>(link.force);
            def.stiffness = static_cast<float>(link.stiffness);
            def.damping = static_cast<float>(link.damping);
            return finish(def, true);
        }
        default: {
            b2DistanceJointDef def;
            def.length = static_cast<float>(link.length);
            if (link.type == LinkType::rope) def.maxLength = def.length;
            def.stiffness = static_cast<float>(link.stiffness);
            def.damping = static_cast<float>(link.damping);
            return anchored(def, true);
        }
        }
    }
};

Physics::Physics(Vec2 gravity, std::span<const Loop> ground) : world_(std::make_unique<World>(to_b2(gravity))) {
    prepare_contact_table();
    b2World& world = world_->world;
    world.SetContactListener(world_.get());
    world.SetDestructionListener(world_.get());
    const b2BodyDef still;
    world_->anchor = world.CreateBody(&still);
    b2Body* terrain = world.CreateBody(&still);
    b2FixtureDef fixture;
    fixture.friction = ground_friction;
    for (const Loop& loop : ground) {
        std::vector<b2Vec2> points(loop.size());
        std::transform(loop.begin(), loop.end(), points.begin(), to_b2);
        b2ChainShape chain;
        chain.CreateLoop(points.data(), static_cast<int>(points.size()));
        fixture.shape = &chain;
        terrain->CreateFixture(&fixture);
        fixture.userData.pointer += loop.size();
    }
}

Physics::~Physics() = default;

BodyId Physics::add(const BodySpec& spec) {
    const BodyId id = body_count();
    b2BodyDef def;
    def.type = spec.fixed ? b2_staticBody : b2_dynamicBody;
    def.position = to_b2(spec.pose.position);
    def.angle = b2_angle(spec.pose.rotation);
    def.linearDamping = static_cast<float>(spec.material.linear_damping);
    def.angularDamping = static_cast<float>(spec.material.angular_damping);
    def.userData.pointer = id + 1;
    b2Body* body = world_->world.CreateBody(&def);

    const Solid& solid = *spec.solid;
    for (const Piece& piece : solid.pieces) {
        b2CircleShape circle;
        b2PolygonShape polygon;
        b2FixtureDef fixture;
        if (piece.points.empty()) {
            circle.m_p = to_b2(piece.centre);
            circle.m_radius = static_cast<float>(piece.radius);
            fixture.shape = &circle;
        } else {
            std::array<b2Vec2, b2_maxPolygonVertices> points;
            std::transform(piece.points.begin(), piece.points.end(), points.begin(), to_b2);
            polygon.Set(points.data(), static_cast<int>(piece.points.size()));
            fixture.shape = &polygon;
        }
        fixture.density = 0; // or Box2D would weigh the whole body again for each piece
        fixture.friction = static_cast<float>(spec.material.friction);
        fixture.restitution = static_cast<float>(spec.material.bounce);
        fixture.filter.groupIndex = static_cast<std::int16_t>(spec.group);
        body->CreateFixture(&fixture)->SetDensity(static_cast<float>(spec.material.density));
    }
    body->ResetMassData();
    body->SetLinearVelocity(to_b2(spec.velocity));
    body->SetAngularVelocity(b2_angle(spec.spin));

    const bool round = solid.pieces.size() == 1 && solid.pieces[0].points.empty();
    const auto reach = static_cast<float>(solid.reach);
    const Mover& mover =
        world_->movers.emplace_back(Mover{body, spot_of(*body), spot_of(*body), static_cast<float>(solid.thickness),
                                          static_cast<float>(solid.width), reach, round ? 0 : reach});
    world_->least_thickness = std::min(world_->least_thickness, mover.thickness);
    world_->least_width = std::min(world_->least_width, mover.width);
    world_->bodies.push_back(spec);
    world_->alive.push_back(id);
    return id;
}

LinkId Physics::add(const LinkSpec& link) {
    const bool possible = link.a != link.b && world_->body(link.a) && world_->body(link.b);
    world_->joints.push_back(possible ? world_->create(link) : nullptr);
    world_->links.push_back(link);
    for (const auto& [id, anchor] : {std::pair(link.a, link.anchor_a), std::pair(link.b, link.anchor_b)}) {
        if (!possible || id == world_body) continue;
        world_->movers[id].lever = std::max(world_->movers[id].lever, to_b2(anchor).Length());
        world_->steady(id);
    }
    return link_count() - 1;
}

void Physics::remove_body(BodyId id) {
    if (!world_->body(id)) return;
    world_->world.DestroyBody(world_->body(id));
    world_->movers[id].body = nullptr;
    std::erase(world_->alive, id);
}

void Physics::remove_link(LinkId link) {
    if (holds(link)) world_->world.DestroyJoint(std::exchange(world_->joints[link], nullptr));
}

const std::vector<Touch>& Physics::step() {
    world_->prepare_step();
    world_->world.Step(time_step, velocity_iterations, position_iterations);

    world_->reported.clear();
    world_->reported.swap(world_->touches);
    return world_->reported;
}

int Physics::body_count() const { return static_cast<int>(world_->bodies.size()); }
int Physics::link_count() const { return static_cast<int>(world_->links.size()); }
const BodySpec& Physics::body_spec(BodyId body) const { return world_->bodies[body]; }
const LinkSpec& Physics::link_spec(LinkId link) const { return world_->links[link]; }

Pose Physics::pose(BodyId id, double blend) const {
    if (id == world_body) return {};
    const Mover& mover = world_->movers[id];
    const Spot now = mover.body ? spot_of(*mover.body) : mover.before;
    return {from_b2(now.position) * blend + from_b2(mover.before.position) * (1 - blend),
            to_degrees(now.angle * blend + mover.before.angle * (1 - blend))};
}

bool Physics::has_moved(BodyId id) const {
    const b2Body* body = world_->body(id);
    const Pose& start = body_spec(id).pose;
    return body && (body->GetPosition() != to_b2(start.position) || body->GetAngle() != b2_angle(start.rotation));
}

Vec2 Physics::velocity(BodyId id) const {
    const b2Body* body = world_->body(id);
    return body ? from_b2(body->GetLinearVelocity()) : Vec2{};
}

Vec2 Physics::velocity_at(BodyId id, Vec2 point) const {
    const b2Body* body = world_->body(id);
    return body ? from_b2(body->GetLinearVelocityFromWorldPoint(to_b2(point))) : Vec2{};
}

bool Physics::is_fixed(BodyId id) const { return !world_->body(id) || world_->body(id)->GetType() == b2_staticBody; }

void Physics::set_fixed(BodyId id, bool fixed) {
    if (!world_->body(id)) return;
    world_->body(id)->SetType(fixed ? b2_staticBody : b2_dynamicBody);
    world_->steady(id);
}

void Physics::set_friction(BodyId id, double friction) {
    b2Body* body = world_->body(id);
    if (!body) return;
    for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        fixture->SetFriction(static_cast<float>(friction));
    for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) edge->contact->ResetFriction();
}

void Physics::add_velocity(BodyId id, Vec2 change) {
    if (b2Body* body = world_->body(id)) body->SetLinearVelocity(body->GetLinearVelocity() + to_b2(change));
}

void Physics::push(BodyId id, Vec2 impulse, Vec2 point) {
    if (b2Body* body = world_->body(id)) body->ApplyLinearImpulse(to_b2(impulse), to_b2(point), true);
}

bool Physics::holds(LinkId link) const { return link >= 0 && world_->joints[link] != nullptr; }

double Physics::hinge_angle(LinkId link) const {
    return holds(link) ? to_degrees(world_->joint<b2RevoluteJoint>(link)->GetJointAngle()) : 0;
}

void Physics::set_limits(LinkId link, Vec2 limits) {
    if (holds(link)) world_->joint<b2RevoluteJoint>(link)->SetLimits(b2_angle(limits.x), b2_angle(limits.y));
}

void Physics::set_motor(LinkId link, double speed, double torque) {
    if (!holds(link)) return;
    auto* hinge = world_->joint<b2RevoluteJoint>(link);
    hinge->EnableMotor(torque > 0);
    hinge->SetMotorSpeed(b2_angle(speed));
    hinge->SetMaxMotorTorque(static_cast<float>(torque));
}

void Physics::set_upright(LinkId link, double angle, double torque) {
    if (!holds(link)) return;
    world_->joint<b2MotorJoint>(link)->SetAngularOffset(b2_angle(angle));
    world_->joint<b2MotorJoint>(link)->SetMaxTorque(static_cast<float>(torque));
}

void Physics::set_grab_point(LinkId link, Vec2 point) {
    if (holds(link)) world_->joint<b2MouseJoint>(link)->SetTarget(to_b2(point));
}

std::optional<RayHit> Physics::cast(Vec2 from, Vec2 direction, double reach, int ignored_owner) const {
    struct Nearest : b2RayCastCallback {
        const World* world = nullptr;
        int ignored = 0;
        std::optional<RayHit> hit;
        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2&, float fraction) override {
            const BodyId id = id_of(fixture->GetBody());
            if (id != world_body && world->bodies[id].owner == ignored) return -1;
            hit = RayHit{id, from_b2(point), fraction};
            return fraction;
        }
    } nearest;
    nearest.world = world_.get();
    nearest.ignored = ignored_owner;
    const b2Vec2 start = to_b2(from);
    const b2Vec2 end = to_b2(from + direction * reach);
    if (b2DistanceSquared(start, end) > 0) world_->world.RayCast(&nearest, start, end);
    if (nearest.hit) nearest.hit->distance *= reach;
    return nearest.hit;
}

std::vector<Presence> Physics::bodies_in(const Pose& box, Vec2 half_size) const {
    b2PolygonShape shape;
    shape.SetAsBox(static_cast<float>(half_size.x), static_cast<float>(half_size.y));
    shape.m_radius = 0;
    const Spot spot{to_b2(box.position), b2_angle(box.rotation)};
    const b2Transform placed(spot.position, b2Rot(spot.angle));
    b2AABB bounds;
    shape.ComputeAABB(&bounds, placed, 0);

    std::vector<BodyId> near;
    const b2Vec2 margin(world_->longest_travel, world_->longest_travel);
    for_fixtures_in(world_->world, spot.position, bounds.GetExtents() + margin, [&](b2Fixture* fixture) {
        if (const BodyId id = id_of(fixture->GetBody()); id != world_body) near.push_back(id);
        return true;
    });
    std::sort(near.begin(), near.end());
    near.erase(std::unique(near.begin(), near.end()), near.end());

    const auto meets = [&](const b2Shape* piece, Spot from, Spot to) {
        b2TOIInput input{.sweepA = sweep_between(spot, spot), .sweepB = sweep_between(from, to), .tMax = 1};
        input.proxyA.Set(&shape, 0);
        input.proxyB.Set(piece, 0);
        b2TOIOutput output;
        b2TimeOfImpact(&output, &input);
        return output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped;
    };
    std::vector<Presence> present;
    for (const BodyId id : near) {
        const Mover& mover = world_->movers[id];
        const Spot now = spot_of(*mover.body);
        const b2Vec2 beyond = b2Abs(b2MulT(placed, now.position)) - to_b2(half_size);
        const float gap = std::max(beyond.x, beyond.y);
        const float travel =
            b2Distance(mover.before.position, mover.bounce.position) + b2Distance(mover.bounce.position, now.position);
        if (gap > mover.reach + travel + b2_polygonRadius) continue;
        bool inside = gap < -mover.reach;
        bool passed = false;
        const b2Fixture* first = mover.body->GetFixtureList();
        for (const b2Fixture* fixture = first; fixture && !inside; fixture = fixture->GetNext())
            inside = b2TestOverlap(&shape, 0, fixture->GetShape(), 0, placed, mover.body->GetTransform());
        const bool moved = travel + std::abs(now.angle - mover.before.angle) * mover.swing > 2 * b2_linearSlop;
        for (const b2Fixture* fixture = first; fixture && moved && !inside && !passed; fixture = fixture->GetNext())
            passed =
                meets(fixture->GetShape(), mover.before, mover.bounce) || meets(fixture->GetShape(), mover.bounce, now);
        if (inside || passed) present.push_back({id, inside});
    }
    return present;
}

std::vector<Vec2> Physics::contact_points() const {
    std::vector<Vec2> points;
    for (const b2Contact* contact = world_->world.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        for (int index = 0; index < contact->GetManifold()->pointCount; ++index)
            points.push_back(from_b2(manifold.points[index]));
    }
    return points;
}

} // namespace diorama::sandbox
