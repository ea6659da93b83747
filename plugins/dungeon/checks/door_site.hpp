// Whether a door has a wall to stand in and floor to open onto.
#pragma once

#include "engine/doors.hpp"

namespace diorama::dungeon {

// Judges by the collision around the frame, which the drawing must have.
class DoorSite {
public:
    DoorSite(const Drawing& drawing, const Door& door) : drawing_(drawing), door_(door) {}

    bool stands_free() const { return is_floor(-1, 1) && is_floor(4, 1); }
    // A door of the lower level is let off, since the upper level's walls may pass over it.
    bool is_walled_up() const { return !is_low() && is_wall(1, 4) && is_wall(2, 4) && is_wall(1, 5) && is_wall(2, 5); }

    // Worth offering. A low place also needs a lower level in sight.
    bool is_good() const { return !stands_free() && !is_walled_up() && !(is_low() && is_wall(1, 5)); }

private:
    // Floor, deep or shallow water, or a pit.
    static bool is_open(int type) { return type == 0x00 || type == 0x08 || type == 0x09 || type == 0x20; }
    bool is_low() const { return door_.position / 3 % 2 == 1; }
    // `along` the wall from the frame's first tile, and `inward` from its outer side.
    int type_at(int layer, int along, int inward) const {
        const TileBox frame = door_box(door_.direction, door_.position);
        const int depth = door_.direction % 2 == 0 ? inward : 2 - inward;
        return drawing_.collision.at(door_.direction < west ? cell_at(layer, frame.x + along, frame.y + depth)
                                                            : cell_at(layer, frame.x + depth, frame.y + along));
    }
    bool is_floor(int along, int inward) const {
        constexpr int shows_lower_layer = 0x1C;
        const int upper = type_at(0, along, inward);
        if (is_open(upper) && !is_low()) return true;
        return (is_open(upper) || upper == shows_lower_layer) && is_open(type_at(1, along, inward));
    }
    bool is_wall(int along, int inward) const {
        const int type = type_at(0, along, inward);
        return type >= 0x01 && type <= 0x04;
    }

    const Drawing& drawing_;
    Door door_;
};

} // namespace diorama::dungeon
