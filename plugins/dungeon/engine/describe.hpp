#pragma once

#include "model/things.hpp"

namespace diorama::dungeon {

// For the start of a sentence: "Chest (F99) at 12, 20". Positions are in tiles.
std::string describe(const Room& room, Thing thing);

} // namespace diorama::dungeon
