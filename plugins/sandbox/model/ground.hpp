// The terrain in Box2D: one fixed body, with a one-sided piece for each edge.
#pragma once

#include "movers.hpp"

namespace diorama::sandbox {

inline b2Body* add_fixed_body(b2World& world) {
    const b2BodyDef still;
    return world.CreateBody(&still);
}

class Ground {
public:
    Ground(b2World& world, std::span<const Loop> loops);

    // So that nothing snags on a seam, Box2D's edges leave to each other what is near their ends. But both do so with a
    // corner that comes just where they meet, and it would sink in. An edge that would let go is made firm for a step.
    void begin_step();
    // Returns the bodies that met an edge within the step, and that it let pass.
    std::vector<BodyId> end_step();

private:
    b2Body* body_;
    std::vector<std::pair<b2EdgeShape*, b2EdgeShape>> firmed_; // each as it was
};

} // namespace diorama::sandbox
