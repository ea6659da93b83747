// The keys bound to commands: a command's own, unless the user has rebound it.
#pragma once

#include "core/commands.hpp"
#include "window/system/keys.hpp"

namespace diorama::host {

// Chords separated by spaces.
std::string shortcuts_of(const CommandEntry& command);
std::string first_shortcut_of(const CommandEntry& command);
bool is_rebound(const CommandEntry& command);
// Also takes the chords from commands that could be offered at the same time, and returns their titles.
// With nothing, the command gets its own back.
std::vector<std::string> rebind(const CommandEntry& command, const std::optional<std::string>& chords);
// The enabled command that a chord runs now, or null.
std::shared_ptr<CommandEntry> command_for(Chord chord);

} // namespace diorama::host
