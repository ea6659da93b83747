#pragma once

#include <string>
#include <vector>

namespace diorama::host {

// Does what the arguments ask, and returns the exit status.
int run_command_line(const std::vector<std::string>& arguments);

} // namespace diorama::host
