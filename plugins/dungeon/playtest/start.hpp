// Where a playtest starts, and the private ROM image that starts there.
#pragma once

#include "engine/drawing.hpp"
#include "model/dungeon.hpp"
#include "model/project.hpp"

namespace diorama::dungeon {

// The player stands on the 2 by 2 tiles whose top left this is.
struct Spot {
    int room = 0;
    int x = 0;
    int y = 0;
    int layer = 0; // 1 is the lower
    bool operator==(const Spot&) const = default;
};

struct WantedSpot {
    struct Tile {
        int x = 0;
        int y = 0;
        bool operator==(const Tile&) const = default;
    };

    int room = 0;
    std::optional<Tile> tile; // otherwise at an entrance, by a door, or in the middle
    int layer = 0;            // the lower floor is also used where it shows through the upper
    bool operator==(const WantedSpot&) const = default;
};

// The nearest spot with open floor, or the wanted one if the room has none. `drawing` is the room's, with collision.
Spot standing_spot(const Dungeon& dungeon, const Drawing& drawing, const WantedSpot& wanted);

// A spawn point at the spot, with the graphics, floor and music of the nearest entrance.
Entrance spawn_at(const Dungeon& dungeon, const Spot& spot);

// The ROM with all its edits, a short title, and `spawn` as the playtest's spawn point if the ROM allows that.
Bytes playtest_image(const Dungeon& dungeon, const Project& project, const Entrance& spawn);

} // namespace diorama::dungeon
