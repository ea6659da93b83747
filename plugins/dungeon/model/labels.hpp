// The words for things, with the user's own names first.
#pragma once

#include "model/names.hpp"
#include "model/project.hpp"
#include "model/things.hpp"

namespace diorama::dungeon {

std::string_view name_in(const Project& project, names::Table table, int id);
// "F99  Chest".
std::string id_and_name(const Project& project, names::Table table, int id);
// The table's ids and those that only the user has named, ascending.
std::vector<int> named_ids(const Project& project, names::Table table);
// The project file's group for a table; empty if users cannot name its ids.
std::string_view name_group(names::Table table);

inline names::Table table_of(const Sprite& sprite) {
    return sprite.overlord != 0 ? names::Table::overlord : names::Table::sprite;
}

// "F99  Chest: Small key".
std::string thing_title(const Project& project, const Room& room, Thing thing);
// The same without its id: "Chest: Small key".
std::string thing_name(const Project& project, const Room& room, Thing thing);
// Whether a search finds a name, by its own words or by everyday ones: "rug" finds a carpet.
bool matches_name(std::string_view name, std::string_view query);
// How well a label that matches a search does so; the best are 0. "FAF  Pot" answers "pot" better than "095  Pots,
// down".
int search_rank(std::string_view label, std::string_view query);
// A field of a room, an entrance or a palette set as the panels call it: "Upper floor" for "floor-upper".
std::string field_title(std::string_view name);
// "012".
std::string room_number(int room);

// The sprite that looks like an item, where the game has one.
std::optional<int> sprite_like(names::Table table, int item);

} // namespace diorama::dungeon
