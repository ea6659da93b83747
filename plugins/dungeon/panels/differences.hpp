// The rows of sharing/diff.hpp in the editor's own words.
#pragma once

#include "model/dungeon.hpp"
#include "model/project.hpp"

namespace diorama::dungeon {

struct Difference {
    std::string heading;        // for one that is in no room: "Entrance 03", "Palette 02"
    std::optional<Place> place; // where to look at it
    std::optional<Thing> thing; // what to select there
    std::string change;         // added, removed, changed or reordered
    std::string text;           // "Chest: Small key at 31, 30", "layout: 0 to 7"
};

std::vector<Difference> describe_differences(const Dungeon& base, const Dungeon& changed, const Project& project);

} // namespace diorama::dungeon
