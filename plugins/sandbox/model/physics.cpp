// Bodies and the step.
#include "landings.hpp"
#include "physics_world.hpp"

#include <mutex>

namespace diorama::sandbox {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
// Single precision fails farther out, so whatever falls this far stops.
constexpr float edge_of_world = 10000;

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

} // namespace

Touch& Physics::World::note(b2Contact* contact) {
    // The ground is always a contact's first fixture.
    const auto [first, second] = parts_of(*contact);
    return touches.emplace_back(Touch{first.body(), second.body(), first.index()});
}

void Physics::World::BeginContact(b2Contact* contact) {
    Touch& touch = note(contact);
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const b2Vec2 point = manifold.points[0];
    const b2Vec2 closing =
        body(touch.a)->GetLinearVelocityFromWorldPoint(point) - body(touch.b)->GetLinearVelocityFromWorldPoint(point);
    touch.began = true;
    touch.point = from_b2(point);
    touch.normal = from_b2(manifold.normal);
    touch.speed = std::max(0.0F, b2Dot(closing, manifold.normal));
    const float masses = body(touch.a)->GetMass() + body(touch.b)->GetMass();
    const float rebound = (1 + contact->GetRestitution()) * static_cast<float>(touch.speed);
    for (const BodyId id : {touch.a, touch.b})
        if (const float mass = body(id)->GetMass(); mass > 0) bullets.note_kick(id, rebound * (1 - mass / masses));
}

void Physics::World::PreSolve(b2Contact* contact, const b2Manifold*) {
    end_if_stopped(stop);
    impacts.note_pre_solve();
    for (b2Fixture* fixture : {contact->GetFixtureA(), contact->GetFixtureB()})
        if (const BodyId id = id_of(fixture->GetBody()); id != world_body) movers[id].note_bounce();
}

Physics::Physics(Vec2 gravity, std::span<const Loop> ground, StopFlag stop)
    : world_(std::make_unique<World>(to_b2(gravity), ground, stop)) {
    prepare_contact_table();
    world_->world.SetContactListener(world_.get());
    world_->world.SetDestructionListener(world_.get());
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
        fixture.userData.pointer = &piece - solid.pieces.data();
        fixture.density = 0; // or Box2D would weigh the whole body again for each piece
        fixture.friction = static_cast<float>(spec.material.friction);
        fixture.restitution = static_cast<float>(spec.material.bounce);
        fixture.filter.groupIndex = static_cast<std::int16_t>(spec.group);
        body->CreateFixture(&fixture)->SetDensity(static_cast<float>(spec.material.density));
    }
    body->ResetMassData();
    body->SetLinearVelocity(to_b2(spec.velocity));
    body->SetAngularVelocity(b2_angle(spec.spin));

    world_->bodies.push_back(spec);
    world_->levers.push_back(0);
    world_->movers.add(body, solid);
    world_->bullets.note_added(world_->movers[id]);
    world_->net.watch(id);
    return id;
}

void Physics::remove_body(BodyId id) {
    if (!world_->body(id)) return;
    // For each piece that goes, Box2D reads its list of all those that wait to be paired, so that is emptied first.
    world_->pairing.catch_up();
    world_->pairing.forget(world_->body(id));
    world_->world.DestroyBody(world_->body(id));
    world_->movers.remove(id);
}

const std::vector<Touch>& Physics::step() {
    World& world = *world_;
    end_if_stopped(world.stop);
    for (const BodyId id : world.movers.moving())
        if (world.body(id) && world.movers[id].now.position.LengthSquared() > edge_of_world * edge_of_world)
            world.body(id)->SetType(b2_staticBody);
    world.world.SetWarmStarting(!world.joints_diverge());
    world.movers.begin_step();
    world.bullets.choose();
    world.pairing.catch_up();
    world.ground.begin_step();
    world.world.Step(time_step, velocity_iterations, position_iterations);
    world.movers.end_step();
    const std::vector<BodyId> missed = world.ground.end_step();
    stop_untimed_landings(world.movers, world.impacts.is_spent() ? world.movers.moving() : missed);
    world.impacts.end_step();

    world.reported.clear();
    world.reported.swap(world.touches);
    // These end in the next step, by when Box2D has seen for itself whether the two touch.
    for (Touch touch : world.net.mend()) {
        world.reported.push_back(touch);
        touch.began = false;
        world.touches.push_back(touch);
    }
    return world.reported;
}

int Physics::body_count() const { return static_cast<int>(world_->bodies.size()); }
int Physics::link_count() const { return static_cast<int>(world_->links.size()); }
const BodySpec& Physics::body_spec(BodyId body) const { return world_->bodies[body]; }
const LinkSpec& Physics::link_spec(LinkId link) const { return world_->links[link]; }

Pose Physics::pose(BodyId id, double blend) const {
    if (id == world_body) return {};
    const Mover& mover = world_->movers[id];
    const Spot& now = mover.now;
    return {from_b2(now.position) * blend + from_b2(mover.before.position) * (1 - blend),
            to_degrees(now.angle * blend + mover.before.angle * (1 - blend))};
}

bool Physics::exists(BodyId id) const { return world_->body(id) != nullptr; }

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
    if (!world_->body(id) || fixed == is_fixed(id)) return;
    world_->body(id)->SetType(fixed ? b2_staticBody : b2_dynamicBody);
    world_->steady(id);
    world_->net.watch(id);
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

} // namespace diorama::sandbox
