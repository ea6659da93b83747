#pragma once

#include <diorama/kit/read_file.hpp>

#include <functional>
#include <vector>

namespace diorama::host {

struct WindowOptions {
    std::vector<Path> paths;
    Path screenshot;
    int width = 0; // zero for the remembered size
    int height = 0;
    float scale = 0; // zero for the user's or the display's
    // Drives the window in place of a person, and returns the exit status. It calls `settle` after each command.
    std::function<int(const std::function<void()>& settle)> script;
};

} // namespace diorama::host
