// Moves bodies that crossed in a step back to their own sides, and gives them the collision that they missed.
#pragma once

#include "crossing.hpp"

namespace diorama::sandbox {

struct Mended {
    std::vector<Touch> touches;
    std::vector<BodyId> moved;
};

// `suspects` are in order, and hold at least one of each two that crossed.
Mended mend_crossings(Movers& movers, std::vector<BodyId> suspects);

} // namespace diorama::sandbox
