// Seeded stages that try to force small things through thin ones. They are judged by where things end up after each
// step, with no use of the paths or contacts that the simulation works from.
#pragma once

#include <array>
#include <string_view>

namespace diorama::sandbox {

// The first four are closed cells; a drum is a cell with a partition, turned by a motor.
enum class Barrier { terrain, fixed_cell, loose_cell, drum, plank, spinning_plank, paddle };
inline constexpr std::array<std::string_view, 7> barrier_names{"terrain", "fixed cell",     "loose cell", "drum",
                                                               "plank",   "spinning plank", "paddle"};

enum class Drive { thrown, struck, head_on, resting, impulse, spawned, dragged, spring, rope, stickman, swarm };
inline constexpr std::array<std::string_view, 11> drive_names{
    "thrown", "struck", "head on", "resting", "impulse", "spawned", "dragged", "spring", "rope", "stickman", "swarm"};

struct Verdict {
    bool crossed = false;     // something got to the other side of the barrier
    bool zone_missed = false; // something got to the other side of a thin zone, and no event said so
    bool met = false;         // something hit the barrier, so the stage tested something
};

Verdict run_ordeal(Barrier barrier, Drive drive, unsigned seed);

} // namespace diorama::sandbox
