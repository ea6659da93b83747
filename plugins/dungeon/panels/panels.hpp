// The dungeon editor's panels, and the commands that change only what they show.
#pragma once

#include "commands/editor.hpp"

namespace diorama::dungeon {

void add_panels();

struct ChosenTile {
    int room = 0;
    int x = 0;
    int y = 0;
    int layer = 0;
};

// Where the one selected entrance is, or else the tile last clicked, if that is in the room in front.
std::optional<ChosenTile> chosen_tile(DungeonEditor& editor);

} // namespace diorama::dungeon
