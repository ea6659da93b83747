// A corner that goes deep into ground of many short edges can catch there. So a body whose impact Box2D missed, or had
// too many others to time, stops where it first met something fixed, and takes the blow in the next step.
#pragma once

#include "movers.hpp"

namespace diorama::sandbox {

void stop_untimed_landings(Movers& movers, std::span<const BodyId> bodies);

} // namespace diorama::sandbox
