#include "model/globals.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>

namespace diorama::dungeon {

void place_entrance(Entrance& entrance, int room, Pixel at) {
    if (at.x < 0 || at.x > 511 || at.y < 0 || at.y > 511)
        fail("An entrance at pixel {}, {} is outside its room, which runs from 0 to 511", at.x, at.y);
    const Pixel origin = room_origin(room);
    const int right = at.x >> 8;
    const int bottom = at.y >> 8;
    const bool wide = (entrance.extent & 0x20) != 0;
    const bool tall = (entrance.extent & 0x02) != 0;
    const int scroll_x = wide ? std::clamp(at.x - 120, 0, 256) : 256 * right;
    const int scroll_y =
        tall ? std::clamp(at.y - 108, 0, 272) : std::clamp(at.y - 108, 256 * bottom, 256 * bottom + 16);
    const int column = origin.x >> 8;
    const int row = origin.y >> 8;

    entrance.room = room;
    entrance.x = origin.x + at.x;
    entrance.y = origin.y + at.y;
    entrance.scroll_x = origin.x + scroll_x;
    entrance.scroll_y = origin.y + scroll_y;
    entrance.trigger_x = scroll_x + 127;
    entrance.trigger_y = scroll_y + 119;
    entrance.quadrant = 16 * right + 2 * bottom;
    entrance.bounds = {row + bottom, row, row + bottom, row + 1, column + right, column, column + right, column + 1};
}

} // namespace diorama::dungeon
