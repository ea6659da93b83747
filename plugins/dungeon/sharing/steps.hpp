// The changes that undo and the journal keep. Of a list they hold only what is new, and name the runs that stay.
#pragma once

#include "model/dungeon.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::dungeon {

struct Step {
    std::string forward, backward;
};

// `inverse` gives the same parts as `change`.
Step step_between(Change inverse, Change change);
// Either text of a step, for the dungeon that it applies to.
Change change_of_step(JsonNode json, const Dungeon& dungeon);

} // namespace diorama::dungeon
