// What draws each panel.
#pragma once

#include "panels/workspace.hpp"

namespace diorama::dungeon {

void draw_room_list(Workspace& workspace);
void draw_entrance_list(Workspace& workspace);
void draw_contents(Workspace& workspace);
void draw_picker(Workspace& workspace);
void draw_matrix(Workspace& workspace);
void draw_dungeon_map(Workspace& workspace);
void draw_inspector(Workspace& workspace);
void draw_palette(Workspace& workspace);
void draw_limits(Workspace& workspace);

// The inspector's pages.
void inspect_room(Workspace& workspace);
// Where a door, stairs or a pit leads; nothing for other things.
void inspect_link(Workspace& workspace, const Room& room, Thing thing);
void show_problems(Workspace& workspace, Thing thing);
void inspect_entrance(Workspace& workspace, Thing thing);

// Opens when the workspace asks for it.
void draw_replace_dialog(Workspace& workspace);

void add_view_commands();
void add_changes_panel();

} // namespace diorama::dungeon
