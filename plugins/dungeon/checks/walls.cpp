#include "checks/walls.hpp"

#include "model/names.hpp"

namespace diorama::dungeon {
namespace {

bool is_walkable(int type) { return type == 0x00 || type == 0x09; }
// Deep water and pits too.
bool is_level_ground(int type) { return is_walkable(type) || type == 0x08 || type == 0x20; }

// By its place or its type. The upper level's walls and floors may pass over such a door.
bool is_low_door(const Door& door) {
    constexpr std::array low_types{0x02, 0x04, 0x0C, 0x10};
    return door.position / 3 % 2 == 1 || door.type >= 0x40 || std::ranges::count(low_types, door.type) > 0;
}

// `along` the wall from the frame's first tile, and `inward` from its outer side.
int cell_by_door(const Door& door, int along, int inward, int layer = 0) {
    const TileBox frame = door_box(door.direction, door.position);
    const int depth = door.direction % 2 == 0 ? inward : 2 - inward;
    return door.direction < west ? cell_at(layer, frame.x + along, frame.y + depth)
                                 : cell_at(layer, frame.x + depth, frame.y + along);
}

std::array<int, 4> doorstep_of(const Door& door) {
    return {cell_by_door(door, 1, 4), cell_by_door(door, 2, 4), cell_by_door(door, 1, 5), cell_by_door(door, 2, 5)};
}

} // namespace

bool Walls::is_solid(int cell) const {
    const int type = drawing_.collision.at(cell);
    return type >= 0x01 && type <= 0x04;
}

// Other solid things may hide a door on purpose, or hold the player as a bed does.
bool Walls::is_fixed_wall(int cell) const {
    constexpr int sliding_west = 0x0CD, sliding_east = 0x0CE;
    const int write = drawing_.last_writes.at(cell);
    if (!is_solid(cell) || write < 0) return false;
    const int footprint = drawing_.writes[write].footprint;
    if (footprint < 0) return true;
    const Thing thing = drawing_.footprints[footprint].thing;
    if (thing.kind != Kind::object) return false;
    const int id = room_.lists[thing.list][thing.index].id;
    const names::Entry* entry = names::find(names::Table::object, id);
    return entry && (entry->category == names::walls_category || entry->category == names::corners_category) &&
           id != sliding_west && id != sliding_east;
}

bool Walls::has_on_both_sides(const Door& door, bool (*is_wanted)(int type)) const {
    constexpr int shows_lower_layer = 0x1C;
    // Other collision modes test both layers, so the wall may be on either.
    const bool upper_decides = !is_low_door(door) && room_.header.collision_mode == 0;
    return std::ranges::all_of(std::array{-1, 4}, [&](int along) {
        const int upper = drawing_.collision.at(cell_by_door(door, along, 1));
        if (is_wanted(upper) && upper_decides) return true;
        return (is_wanted(upper) || upper == shows_lower_layer) &&
               is_wanted(drawing_.collision.at(cell_by_door(door, along, 1, 1)));
    });
}

bool Walls::can_be_walked_round(const Door& door) const { return has_on_both_sides(door, is_walkable); }

bool Walls::block(const Door& door) const {
    return !is_low_door(door) &&
           std::ranges::all_of(doorstep_of(door), [this](int cell) { return is_fixed_wall(cell); });
}

bool Walls::enclose(const Entrance& entrance) const {
    const int layer = (entrance.layer & 0x10) != 0 ? 1 : 0;
    // The player's feet take two tiles by two, starting one below the position.
    const auto first_tile = [](int pixel) { return std::min((pixel + tile_pixels / 2) / tile_pixels, room_tiles - 2); };
    const int x = first_tile(entrance.x % room_pixels), y = first_tile(entrance.y % room_pixels + tile_pixels);
    return std::ranges::all_of(std::array{0, 1, room_tiles, room_tiles + 1},
                               [&](int step) { return is_fixed_wall(cell_at(layer, x, y) + step); });
}

bool Walls::suit(const Door& door) const {
    // A low place needs a lower level in sight.
    const bool is_shut = is_low_door(door)
                             ? is_solid(cell_by_door(door, 1, 5))
                             : std::ranges::all_of(doorstep_of(door), [this](int cell) { return is_solid(cell); });
    return !is_shut && !has_on_both_sides(door, is_level_ground);
}

} // namespace diorama::dungeon
