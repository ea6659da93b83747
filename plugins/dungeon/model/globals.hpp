// The dungeon data that belongs to no one room.
#pragma once

#include "model/room.hpp"

namespace diorama::dungeon {

inline constexpr int spawn_count = 7;
inline constexpr int layout_count = 8;
inline constexpr int overlay_count = 20; // 19 sets of holes, then the water
inline constexpr int water_overlay = 19;
inline constexpr int palette_count = 20;
inline constexpr int palette_set_count = 41;
inline constexpr int palette_rows = 6;     // loaded into rows 2-7
inline constexpr int palette_columns = 15; // colours 1-15

// An entrance or a spawn point. Positions are world pixels, as stored; see room_origin.
struct Entrance {
    int room = 0;
    int x = 0;
    int y = 0;
    int scroll_x = 0;
    int scroll_y = 0;
    int trigger_x = 0; // room pixels
    int trigger_y = 0;
    std::array<int, 8> bounds{};
    int blockset = 0;
    int floor = 0; // signed
    int dungeon = 0;
    int doorway = 0; // entrances only
    int layer = 0;
    int extent = 0; // 0x20 two screens wide, 0x02 two tall
    int quadrant = 0;
    int exit_door = 0;
    int music = 0;
    int entrance = 0; // spawn points only: the entrance that it counts as
    bool operator==(const Entrance&) const = default;
};

struct Pixel {
    int x = 0;
    int y = 0;
};
constexpr Pixel room_origin(int room) { return {room % rooms_across * 512, room / rooms_across * 512}; }

// Puts the player at a pixel of a room (0-511) and derives the camera. Throws outside the room.
void place_entrance(Entrance& entrance, int room, Pixel at);

using Palette = std::array<int, palette_rows * palette_columns>; // 0bbbbbgggggrrrrr

struct PaletteSet {
    int background = 0; // twice an index into the game's table of palettes; see Dungeon::palette_of
    int sprites1 = 0;
    int sprites2 = 0;
    int sprites3 = 0;
    bool operator==(const PaletteSet&) const = default;
};

struct Globals {
    std::vector<Entrance> entrances; // 133, or 255 in ZScream's arrangement
    std::vector<Entrance> spawns;
    std::vector<Palette> palettes;
    std::vector<PaletteSet> palette_sets;
    std::vector<ObjectList> layouts;
    std::vector<ObjectList> overlays;
    bool operator==(const Globals&) const = default;
};

} // namespace diorama::dungeon
