// What the files of the physics layer share.
#pragma once

#include "bullets.hpp"
#include "crossing_net.hpp"
#include "impact_budget.hpp"

namespace diorama::sandbox {

struct Physics::World : b2ContactListener, b2DestructionListener {
    b2World world;
    b2Body* anchor = nullptr; // stands for the world in links, so that they do not stop collisions with the ground
    Pairing pairing{world};
    Movers movers{world};
    Bullets bullets{movers};
    ImpactBudget impacts{world};
    CrossingNet net{movers};
    std::vector<BodySpec> bodies;
    std::vector<float> levers; // from each body to its farthest link
    std::vector<b2Joint*> joints;
    std::vector<LinkSpec> links;
    std::vector<Touch> touches, reported;

    explicit World(b2Vec2 gravity) : world(gravity) {}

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
