// The other end of a door or of stairs.
#pragma once

#include "engine/connections.hpp"

#include <diorama/kit/json.hpp>

namespace diorama::dungeon {

// Whether `dungeon.add-partner` would add something for this link of the room.
bool lacks_partner(const Dungeon& dungeon, const Room& room, const Link& link);
// A door or stairs that were moved leave their other end behind. These arguments of dungeon.set, in the room that the
// link leads to, bring it along.
std::optional<JsonObject> stray_partner(const Dungeon& dungeon, const Room& room, const Link& link);

} // namespace diorama::dungeon
