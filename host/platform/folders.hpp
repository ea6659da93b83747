// Where things are on this system.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <string_view>
#include <vector>

namespace diorama::platform {

inline constexpr std::string_view library_extension = ".so";

enum class UserFolder { config, data, cache, state };

// DIORAMA_HOME puts all four in one place. They may not exist yet.
Path user_folder(UserFolder which);
Path home_folder();
// The folder above the one that holds the program.
Path install_prefix();
std::vector<Path> paths_from_environment(const char* variable);
// A font bundled with the program or installed on the system; empty if there is neither.
Path find_font(std::string_view relative);

bool output_is_terminal();
int process_id();
double thread_cpu_seconds();

} // namespace diorama::platform
