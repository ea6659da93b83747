#include "engine/doors.hpp"

#include <limits>

namespace diorama::dungeon {

TileBox door_box(int direction, int position) {
    // Each wall has places for the upper level and, further in, for the lower.
    constexpr int depths[direction_count][4] = {{4, 7, 36, 39}, {27, 24, 59, 56}, {2, 5, 34, 37}, {27, 24, 59, 56}};
    const int depth = depths[direction & 3][position / 3 & 3], along = 16 * (position % 3);
    return direction < west ? TileBox{14 + along, depth, 4, 3} : TileBox{depth, 15 + along, 3, 4};
}

Door snap_door(Door door, Pixel pixel) {
    double least = std::numeric_limits<double>::infinity();
    for (int direction = 0; direction < direction_count; ++direction) {
        for (int position = 0; position < door_positions; ++position) {
            TileBox box = door_box(direction, position);
            // A lower place overlaps the upper wall, and must not win a click on that wall.
            if (position / 3 % 2 == 1) (direction < west ? box.y : box.x) += direction % 2 == 0 ? 2 : -2;
            const double dx = (box.x + box.width / 2.0) * tile_pixels - pixel.x;
            const double dy = (box.y + box.height / 2.0) * tile_pixels - pixel.y;
            if (dx * dx + dy * dy >= least) continue;
            least = dx * dx + dy * dy;
            door.direction = direction;
            door.position = position;
        }
    }
    return door;
}

} // namespace diorama::dungeon
