// What the player starts a playtest with, and the saved game that says so.
#pragma once

#include "storage/bytes.hpp"

#include <set>
#include <string>

namespace diorama::dungeon {

inline constexpr int playtest_spawn = 5; // a saved game that names it skips the "start from" menu
inline constexpr int most_hearts = 20;
inline constexpr int most_keys = 9;

struct Gear {
    std::string_view id;
    std::string_view label;
    int offset; // in the saved game
    int value;
    int size = 1;
};
std::span<const Gear> all_gear();

using GearIds = std::set<std::string, std::less<>>;
// Takes ids, "all" and "none". Throws a UsageError that lists the ids for anything else.
GearIds choose_gear(const std::vector<std::string>& names);

struct Equipment {
    GearIds gear{"sword", "shield", "lamp", "pearl"};
    int hearts = 6;
    int keys = 0;
    bool dark_world = false;
    bool operator==(const Equipment&) const = default;
};

Bytes saved_game(const Equipment& equipment);

} // namespace diorama::dungeon
