// The commands that run the ROM's code or deal in pictures. docs/dungeon-checks.md describes them.
#pragma once

namespace diorama::dungeon {

void add_render_commands();
void add_sheet_commands();

} // namespace diorama::dungeon
