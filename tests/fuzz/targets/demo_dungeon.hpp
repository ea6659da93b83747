// The demo cartridges, and what the dungeon's targets do to them.
#pragma once

#include "target.hpp"

#include "engine/renderer.hpp"

namespace diorama::fuzz {

const dungeon::Dungeon& demo_dungeon(bool expanded = false);
const dungeon::Room& first_room();

// Each bit of `choices` grows or changes one kind of data.
dungeon::Change chosen_change(const dungeon::Dungeon& opened, int id, int choices);
void commit_and_undo(const dungeon::Dungeon& opened, dungeon::Change change);
void draw_room(dungeon::Renderer& renderer, const dungeon::Dungeon& opened, const dungeon::Room& room,
               bool with_sprites);

} // namespace diorama::fuzz
