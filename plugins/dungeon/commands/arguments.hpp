// Parameters that many dungeon commands share.
#pragma once

#include "commands/editor.hpp"

namespace diorama::dungeon {

Parameter room_parameter();
// --room, or else the room in front.
int room_argument(const Call& call);
// For the "things" argument of a command.
JsonArray things_json(const Things& things);

} // namespace diorama::dungeon
