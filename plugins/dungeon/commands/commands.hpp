// The commands that read, edit and share dungeon data. docs/dungeon-roms.md lists them.
#pragma once

namespace diorama::dungeon {

// Registers the document kind too.
void add_data_commands();

} // namespace diorama::dungeon
