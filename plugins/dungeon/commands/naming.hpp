// Names that wait for the next save. They belong to the project file, not to the ROM.
#pragma once

#include "model/project.hpp"

namespace diorama::dungeon {

// By group and id. An empty name removes one.
using Renames = std::map<std::pair<std::string, int>, std::string>;

Project renamed(Project project, const Renames& renames);
// Throws if the names could not be written, so that the save fails while they are still unsaved edits.
void require_room_for_names(const Path& rom, const Renames& renames);
// Keeps all else that the file holds. Throws if it is faulty.
void write_names(const Path& rom, const Renames& renames);
// For Save As: a copy of the project file, or only its names where the new place has a file of its own.
void carry_project(const Path& from_rom, const Path& to_rom);

} // namespace diorama::dungeon
