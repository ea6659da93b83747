// The card in which the game runs.
#pragma once

namespace diorama::dungeon {

// Registers its commands too.
void add_play_panel();

} // namespace diorama::dungeon
