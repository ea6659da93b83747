// What the files of the physics layer share.
#pragma once

#include "bullets.hpp"
#include "crossing_net.hpp"
#include "ground.hpp"
#include "impact_budget.hpp"

namespace diorama::sandbox {

struct Physics::World : b2ContactListener, b2DestructionListener {
    StopFlag stop;
    b2World world;
    // Stands for the world in links, so that they do not stop collisions with the ground.
    b2Body* anchor = add_fixed_body(world);
    Ground ground;
    Pairing pairing{world, stop};
    Movers movers{world};
    Bullets bullets{movers};
    ImpactBudget impacts{world};
    CrossingNet net{movers};
    std::vector<BodySpec> bodies;
    std::vector<float> levers; // from each body to its farthest link
    std::vector<b2Joint*> joints;
    std::vector<LinkSpec> links;
    std::vector<Touch> touches, reported;

    World(b2Vec2 gravity, std::span<const Loop> loops, StopFlag token)
        : stop(token), world(gravity), ground(world, loops) {}

    b2Body* body(BodyId id) const { return id == world_body ? anchor : movers[id].body; }
    template <class Type>
    Type* joint(LinkId id) const {
        return static_cast<Type*>(joints[id]);
    }

    Touch& note(b2Contact* contact);
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override { note(contact); }
    void PreSolve(b2Contact* contact, const b2Manifold*) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse*) override { impacts.note_post_solve(*contact); }
    void SayGoodbye(b2Joint* gone) override { joints[gone->GetUserData().pointer] = nullptr; }
    void SayGoodbye(b2Fixture*) override {}

    bool joints_diverge();
    void steady(BodyId id) const;
    b2Joint* create(const LinkSpec& link);
};

} // namespace diorama::sandbox
