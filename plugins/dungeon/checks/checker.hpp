// Finds a dungeon's problems, and tells those that it was opened with from those that edits caused.
#pragma once

#include "checks/problem.hpp"
#include "engine/renderer.hpp"

namespace diorama::dungeon {

// For one opened ROM. It remembers each room's answer, so that after an edit only that room's code is run again.
class Checker {
public:
    // The user's own first, errors before warnings, and then by room. Uses every core, and can be cancelled.
    Problems check(const Dungeon& dungeon);

private:
    struct CheckedRoom {
        Room room;
        ObjectList layout;
        std::map<Thing, Entrance> arrivals;
        Problems problems;
        bool is_borrowed = false; // from an empty room like it
    };
    using Key = std::tuple<std::string, int, std::string>;

    Problems find_all(const Dungeon& dungeon);

    std::array<std::optional<CheckedRoom>, room_count> rooms_;
    std::vector<Renderer> renderers_;
    std::optional<std::map<Key, int>> opened_degrees_;
};

} // namespace diorama::dungeon
