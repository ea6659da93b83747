// Dungeon data as JSON: one form serves exports, the clipboard and the changes that undo keeps.
#pragma once

#include "model/dungeon.hpp"

#include <diorama/kit/json.hpp>

namespace diorama::dungeon {

inline constexpr int format_version = 1;

// A whole number, or text such as "0x2A".
int integer_from(const Json& value, int min, int max);
// Refuses a file that is not an object, or whose "version" is newer than format_version.
const JsonObject& versioned_object(const Json& file);

JsonObject room_json(const Room& room);
// Everything in a change but its rooms goes under "entrances", "spawnPoints", "palettes", "paletteSets", "layouts",
// "overlays" and "sheets", each by number.
JsonObject change_json(const Change& change);

// These throw an Error that says where the fault is, as in "sprites: entry 2: x: ...".
Room room_from(const Json& json);
Change change_from(const Json& json);

// With one thing on each line, so that it diffs and merges well.
std::string readable_json(const Json& json);

} // namespace diorama::dungeon
