#include "model/pairing.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

namespace diorama::sandbox {
namespace {

// Combs and pellets fall on a fixed beam that was made last. Two combs are hinged, and two share a group.
struct CombWorld {
    b2World world{{0, -10}};
    std::vector<b2Body*> bodies;

    CombWorld() {
        for (int index = 0; index < 5; ++index)
            add(b2_dynamicBody, {0.1F * index, 0.5F + 0.6F * index}, 30, index > 2 ? -1 : 0);
        for (int index = 0; index < 40; ++index) add(b2_dynamicBody, {0.1F * index - 1, 4}, 1, 0);
        add(b2_staticBody, {-3, -0.2F}, 150, 0);
        b2RevoluteJointDef hinge;
        hinge.Initialize(bodies[0], bodies[1], {0, 0.8F});
        world.CreateJoint(&hinge);
    }

    void add(b2BodyType type, b2Vec2 position, int teeth, std::int16_t group) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        b2Body* body = bodies.emplace_back(world.CreateBody(&def));
        b2PolygonShape tooth;
        b2FixtureDef fixture;
        fixture.shape = &tooth;
        fixture.density = 1;
        fixture.filter.groupIndex = group;
        for (int index = 0; index < teeth; ++index) {
            tooth.SetAsBox(0.02F, 0.2F, {0.05F * index, 0}, 0);
            fixture.userData.pointer = 1000 * bodies.size() + index;
            body->CreateFixture(&fixture);
        }
        body->SetLinearVelocity({0, -8});
    }

    std::vector<std::uintptr_t> contacts() {
        std::vector<std::uintptr_t> pieces;
        for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext())
            for (b2Fixture* piece : {contact->GetFixtureA(), contact->GetFixtureB()})
                pieces.push_back(piece->GetUserData().pointer);
        return pieces;
    }
};

TEST(Pairing, MakesTheContactsThatBox2DWouldInTheSameOrder) {
    CombWorld bare;
    CombWorld ours;
    Pairing pairing(ours.world);
    for (int step = 0; step < 24; ++step) {
        if (step == 12) pairing.forget(ours.bodies[2]);
        for (CombWorld* combs : {&bare, &ours}) {
            if (step == 8) combs->world.DestroyJoint(combs->world.GetJointList());
            if (step == 12) combs->world.DestroyBody(combs->bodies[2]);
            if (step == 16) combs->add(b2_dynamicBody, {2, 0.3F}, 30, 0);
            if (combs == &ours) pairing.catch_up();
            combs->world.Step(1.0F / 60, 8, 3);
        }
        ASSERT_EQ(ours.contacts(), bare.contacts()) << step;
    }
    EXPECT_GT(ours.world.GetContactCount(), 20 * Pairing::most_contacts_read);
    for (const int body : {0, 1, 3, 4, 20, 46})
        EXPECT_EQ(ours.bodies[body]->GetPosition(), bare.bodies[body]->GetPosition()) << body;
}

TEST(Pairing, ACrowdedBodyIsStillFoundAndCanBeRemoved) {
    const auto pellet = std::make_shared<Solid>(Solid::of({Piece{.radius = 0.05}}));
    const auto shelf = std::make_shared<Solid>(Solid::of({box_piece({11, 0.1})}));
    Physics physics({0, -10}, {});
    for (int index = 0; index < 100; ++index) physics.add(BodySpec{pellet, {}, {{0.2 * index - 10, 0.16}}});
    const BodyId crowded = physics.add(BodySpec{.solid = shelf, .fixed = true});
    for (int step = 0; step < 5; ++step) physics.step();
    EXPECT_EQ(physics.any_body_in(Area({{0, -0.05}}, {0.01, 0.01})), crowded);
    const RayHit hit = physics.cast({0.1, 1}, {0, -1}, 2, -1).value_or(RayHit{world_body});
    EXPECT_EQ(hit.body, crowded);
    EXPECT_NEAR(hit.distance, 0.9, 1e-5);
    physics.remove_body(crowded);
    for (int step = 0; step < 30; ++step) physics.step();
    EXPECT_LT(physics.pose(0).position.y, -1);
}

} // namespace
} // namespace diorama::sandbox
