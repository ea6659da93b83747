#include "playtest/start.hpp"

#include "engine/connections.hpp"
#include "engine/doors.hpp"
#include "model/camera.hpp"
#include "playtest/equipment.hpp"
#include "storage/save.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

constexpr int last_spot = room_tiles - 2;

bool is_open_floor(int type) {
    constexpr std::array floors{0x00, 0x05, 0x06, 0x07, 0x09, 0x0E, 0x0F, 0x22, 0x40, 0x48};
    return std::ranges::find(floors, type) != floors.end();
}

bool shows_lower_floor(int type) { return type == 0x1C || type == 0x0C; }

bool is_all_under_feet(const Drawing& drawing, int layer, int x, int y, bool (*test)(int)) {
    return std::ranges::all_of(std::array{0, 1, room_tiles, room_tiles + 1},
                               [&](int step) { return test(drawing.collision.at(cell_at(layer, x, y) + step)); });
}

WantedSpot::Tile usual_tile(const Dungeon& dungeon, int room) {
    const Pixel origin = room_origin(room);
    for (const Entrance& entrance : dungeon.globals().entrances)
        if (entrance.room == room)
            return {(entrance.x - origin.x) / tile_pixels, (entrance.y - origin.y) / tile_pixels + 1};
    if (const auto& doors = dungeon.room(room).doors; !doors.empty()) {
        const TileBox frame = door_box(doors.front().direction, doors.front().position);
        return {frame.x + 1, frame.y + 1};
    }
    return {last_spot / 2, last_spot / 2};
}

} // namespace

Spot standing_spot(const Dungeon& dungeon, const Drawing& drawing, const WantedSpot& wanted) {
    const WantedSpot::Tile tile = wanted.tile ? *wanted.tile : usual_tile(dungeon, wanted.room);
    Spot best{wanted.room, std::clamp(tile.x, 0, last_spot), std::clamp(tile.y, 1, last_spot), wanted.layer};
    if (drawing.collision.empty()) return best;
    int nearest = std::numeric_limits<int>::max();
    for (int y = 1; y <= last_spot; ++y) {
        for (int x = 0; x <= last_spot; ++x) {
            const int distance = (x - tile.x) * (x - tile.x) + (y - tile.y) * (y - tile.y);
            if (distance >= nearest) continue;
            const int layer = is_all_under_feet(drawing, 0, x, y, shows_lower_floor) ? 1 : wanted.layer;
            if (!is_all_under_feet(drawing, layer, x, y, is_open_floor)) continue;
            nearest = distance;
            best = {wanted.room, x, y, layer};
        }
    }
    return best;
}

Entrance spawn_at(const Dungeon& dungeon, const Spot& spot) {
    const Header& header = dungeon.room(spot.room).header;
    const int nearest = nearest_entrances(dungeon).at(spot.room);
    Entrance spawn = dungeon.globals().entrances.at(std::max(nearest, 0));
    if (nearest < 0) spawn.blockset = header.blockset;
    spawn.entrance = std::max(nearest, 0);
    spawn.doorway = 0;
    spawn.exit_door = 0;
    spawn.layer = spot.layer * 0x11;
    const Pixel at{spot.x * tile_pixels, (spot.y - 1) * tile_pixels};
    spawn.extent = camera_extent(dungeon, spot.room, at);
    place_entrance(spawn, spot.room, at);
    return spawn;
}

Bytes playtest_image(const Dungeon& dungeon, const Project& project, const Entrance& spawn) {
    Dungeon played = dungeon;
    if (dungeon.read_only(Data::spawns).empty()) played.apply({.spawns = {{playtest_spawn, spawn}}});
    Bytes rom = build_image(played, project).rom;

    // The title accepts Start from the step that this comparison names.
    constexpr int title_wait = 0x64120;
    constexpr std::array<std::uint8_t, 4> usual_wait{0xA5, 0x11, 0xC9, 0x08};
    if (std::ranges::equal(ByteView(rom).subspan(title_wait, usual_wait.size()), usual_wait)) rom[title_wait + 3] = 2;
    return rom;
}

} // namespace diorama::dungeon
