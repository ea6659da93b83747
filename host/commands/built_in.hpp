// The host's own commands that work with or without a window.
#pragma once

#include <diorama/kit/json.hpp>
#include <diorama/kit/read_file.hpp>

namespace diorama::host {

void add_file_commands();
void add_history_commands();
void add_plugin_commands();
void add_recovery_commands();

// Opens a file in a tab, or a folder as the project.
JsonObject open_path(const Path& path);
std::vector<std::string> recent_paths();

} // namespace diorama::host
