// Something wrong with a dungeon, and where.
#pragma once

#include "model/things.hpp"

namespace diorama::dungeon {

struct Problem {
    // Errors are what crashes or corrupts the game.
    enum Severity { error, warning };
    Severity severity = warning;
    std::string rule; // stable, as in "door-without-partner"
    std::string message;
    int room = 0;
    std::optional<Thing> thing;
    // Tells it from others of its rule in its room. It stays the same when other things are added or reordered.
    std::string identity;
    int degree = 0;         // how bad it is, where that can be counted
    bool inherited = false; // the ROM had it, as bad or worse, when it was opened
};
using Problems = std::vector<Problem>;

} // namespace diorama::dungeon
