// The commands that read, edit and share dungeon data. docs/dungeon-roms.md lists them.
#pragma once

namespace diorama::dungeon {

// Registers the document kind too.
void add_data_commands();

// Its parts.
void add_thing_commands();
void add_partner_command();
void add_room_commands();
void add_global_commands();
void add_sharing_commands();

} // namespace diorama::dungeon
