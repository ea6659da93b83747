// The commands that every editor has, with one title, menu place, key and icon.
//
//     add_command(usual(Usual::copy, {.id = "tally.copy", .help = "Copies rows.", .kinds = "tally", .run = copy}));
#pragma once

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/geometry.hpp>

namespace diorama {

// An editor's own items take groups from 4 in "Edit" and "Context", and join group 5 in "View".
enum class Usual {
    cut,
    copy,
    paste,
    duplicate,
    remove,
    rename,
    select_all,
    deselect,
    mirror,
    to_front,
    forward,
    backward,
    to_back,
    frame,
    grid,
    collision,
};

Command usual(Usual which, Command command);

struct Nudge {
    Command command; // lacks `kinds`, `enabled` and `run`
    Vec2 direction;  // y is up
    bool far;        // with Shift

    Vec2 offset(double step) const { return direction * (far ? 10 * step : step); }
};

// GROUP.nudge-left, GROUP.nudge-left-far and the rest, on the arrow keys.
std::vector<Nudge> usual_nudges(std::string_view group, const std::string& help);

} // namespace diorama
