// The window, as the command line sees it.
#pragma once

#include "core/plugins.hpp"
#include "window/window_options.hpp"

namespace diorama::host {

// Loads the plugins, and runs until the user quits or the script ends. Returns the exit status.
int run_window(const WindowOptions& options, PluginOptions plugins);

// Registered without a window only to be listed.
void add_window_commands();

} // namespace diorama::host
