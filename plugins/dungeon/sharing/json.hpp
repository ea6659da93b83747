// Dungeon data as JSON: one form serves exports, the clipboard and the changes that undo keeps.
#pragma once

#include "model/dungeon.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::dungeon {

inline constexpr int format_version = 1;

// A whole number, or text such as "0x2A".
int integer_from(const Json& value, int min, int max);

// `name` is the user's own, if there is one. It is no part of the ROM, so room_from passes over it.
JsonObject room_json(const Room& room, std::string_view name = {});
// Everything in a change but its rooms goes under "entrances", "spawnPoints", "palettes", "paletteSets", "layouts",
// "overlays" and "sheets", each by number.
JsonObject change_json(const Change& change);

// These throw an Error that gives the line, the column and the path.
Room room_from(JsonNode json);
Change change_from(JsonNode json);

// With one thing on each line, so that it diffs and merges well.
std::string readable_json(const Json& json);

} // namespace diorama::dungeon
