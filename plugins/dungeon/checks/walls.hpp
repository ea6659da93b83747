// Where a room's walls are, and whether its doors and entrances agree with them.
#pragma once

#include "engine/doors.hpp"

namespace diorama::dungeon {

// Judges by collision, which the drawing must have.
class Walls {
public:
    Walls(const Room& room, const Drawing& drawing) : room_(room), drawing_(drawing) {}

    // These three say yes only where no room could mean it.
    bool can_be_walked_round(const Door& door) const;
    bool block(const Door& door) const;
    bool enclose(const Entrance& entrance) const;

    // The place is worth offering for a door.
    bool suit(const Door& door) const;

private:
    bool is_solid(int cell) const;
    bool is_fixed_wall(int cell) const;
    bool has_on_both_sides(const Door& door, bool (*is_wanted)(int type)) const;

    const Room& room_;
    const Drawing& drawing_;
};

} // namespace diorama::dungeon
