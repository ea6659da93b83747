// Whether the middle of one body's piece went into another body during a step, as seen from that other body.
#pragma once

#include "movers.hpp"

namespace diorama::sandbox {

// A middle that comes within half of this of a surface has crossed it, and is put back at least this far out.
inline constexpr float crossing_skin = 0.002F;

struct Crossing {
    Part intruder, wall;
    float time;
    b2Vec2 point, normal; // on the wall's skin, in the wall's own frame
    float clearance;      // how far in front of the skin the middle belongs
};

// Loose bodies of like size cut into each other in a heap, and Box2D frees them by easing one through the other. So
// only what is fixed, or at least twice the size, is a barrier at any cost.
inline bool is_barrier(const Mover& wall, const Mover& intruder) {
    return !wall.is_loose() || wall.reach >= 2 * intruder.reach;
}

// Only a piece that began the step outside the other body can cross it, and a thin one only what is fixed.
std::optional<Crossing> find_crossing(const Movers& movers, Part intruder, Part wall);
// Whether the piece's middle began the step inside the wall.
bool began_inside(const Movers& movers, Part intruder, Part wall);
// At most the distance from the piece's middle to the wall's skin, where Box2D has the two now.
float gap_to_crossing(const Movers& movers, Part intruder, Part wall);
// How far the middle must move through the world to be back on its own side.
b2Vec2 way_back(const Movers& movers, const Crossing& crossing);
b2Vec2 world_normal(const Movers& movers, const Crossing& crossing);
b2Vec2 world_middle(const Movers& movers, Part part);

} // namespace diorama::sandbox
