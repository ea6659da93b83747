// The other end of a door or of stairs.
#pragma once

#include "engine/connections.hpp"

namespace diorama::dungeon {

// Whether `dungeon.add-partner` would add something for this link of the room.
bool lacks_partner(const Dungeon& dungeon, const Room& room, const Link& link);

} // namespace diorama::dungeon
