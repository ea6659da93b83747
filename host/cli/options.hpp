// Reading the command line.
#pragma once

#include "core/commands.hpp"
#include "core/plugins.hpp"
#include "window/window_options.hpp"

namespace diorama::host {

struct Options {
    PluginOptions plugins;
    WindowOptions window;
    bool json = false;
    bool verbose = false;
    bool version = false;
    bool help = false;
    bool script_in_window = false;
    bool keep_going = false;
    std::vector<std::string> words; // all the rest, in order
};

// These throw a UsageError.
Options parse_options(std::vector<std::string> arguments);
JsonObject parse_command_arguments(const CommandEntry& command, std::vector<std::string> words);

std::string general_help();
std::string help_for(const CommandEntry& command);
// Empty if there is no such group.
std::string help_for_group(std::string_view group);

} // namespace diorama::host
