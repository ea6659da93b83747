// `dungeon check`, and what the Problems panel shows.
#pragma once

#include "commands/editor.hpp"

namespace diorama::dungeon {

void add_checks();

// What is wrong with a thing of the room in front. Never waits: empty until the check has caught up with the edits.
std::vector<std::string> problems_of(DungeonEditor& editor, Thing thing);

} // namespace diorama::dungeon
