// A room and the things in it, as plain values. Positions are in 8-pixel tiles unless a comment says otherwise.
#pragma once

#include <boost/container/flat_map.hpp>

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace diorama::dungeon {

inline constexpr int room_count = 296;
inline constexpr int rooms_across = 16;
inline constexpr int room_tiles = 64;
inline constexpr int list_count = 3;
inline constexpr int lower_list = 1; // lists 0 and 2 draw on the upper layer

inline constexpr int small_chest_id = 0xF99;
inline constexpr int big_chest_id = 0xFB1;
inline constexpr int big_key_lock_id = 0xF98;
inline constexpr int pot_id = 0xFAF;

struct Chest {
    int item = 0;
    int big = 0; // 1 if it needs the big key
    bool operator==(const Chest&) const = default;
};

struct Object {
    int id = 0; // 000-0F7 (the only ones with a size), 100-13F or F80-FFF
    int x = 0;
    int y = 0;
    int size = 0;
    std::optional<Chest> chest; // what a chest holds; one without does not open
    bool operator==(const Object&) const = default;
};
using ObjectList = std::vector<Object>;

constexpr bool is_object_id(int id) {
    return (id >= 0 && id <= 0xF7) || (id >= 0x100 && id <= 0x13F) || (id >= 0xF80 && id <= 0xFFF);
}
constexpr bool has_size(int id) { return id < 0x100; }
constexpr bool is_chest(int id) { return id == small_chest_id || id == big_chest_id; }

struct Door {
    int type = 0;      // even, 00-66
    int direction = 0; // north, south, west, east
    int position = 0;  // 0-11
    int unused = 0;
    bool operator==(const Door&) const = default;
};

struct Sprite {
    int id = 0;
    int x = 0; // in 16-pixel steps, 0-31
    int y = 0;
    int layer = 0; // 1 is the lower
    int subtype = 0;
    int overlord = 0; // 1 if `id` is an overlord's
    int key = 0;      // what it drops: nothing, a small key, the big key
    bool operator==(const Sprite&) const = default;
};

// It belongs to the liftable object at the same place, and edits of that object carry it along.
struct PotItem {
    int item = 0;
    int x = 0;
    int y = 0;
    int layer = 0;
    int unused = 0;
    bool operator==(const PotItem&) const = default;
};

struct Block {
    int x = 0;
    int y = 0;
    int layer = 0;
    int trigger = 0; // 1 if pushing it sets off the room's tag
    int unused = 0;
    bool operator==(const Block&) const = default;
};

struct Torch {
    int x = 0;
    int y = 0;
    int layer = 0;
    int lit = 0;
    int unused = 0;
    bool operator==(const Torch&) const = default;
};

// Every number that describes a room as a whole, wherever the ROM keeps it. fields.hpp gives the ranges.
struct Header {
    int floor_upper = 0;
    int floor_lower = 0;
    int layout = 0;
    int layout_flags = 0;
    int layer_mode = 0;
    int collision_mode = 0;
    int dark = 0;
    int palette = 0; // a palette set
    int blockset = 0;
    int spriteset = 0;
    int effect = 0;
    int tag1 = 0;
    int tag2 = 0;
    // Whole room numbers, in the same hundred (hexadecimal) as this room.
    int pit = 0;
    int stairs1 = 0;
    int stairs2 = 0;
    int stairs3 = 0;
    int stairs4 = 0;
    int pit_layer = 0;
    int stairs1_layer = 0;
    int stairs2_layer = 0;
    int stairs3_layer = 0;
    int stairs4_layer = 0;
    int sprite_sort = 0;
    int damaging_pits = 0;
    int message = 0;
    int unused = 0;
    bool operator==(const Header&) const = default;
};

// Collision types that replace what the objects give, by layer * 4096 + y * 64 + x.
using Collision = boost::container::flat_map<int, int>;
inline constexpr int collision_cells = 2 * room_tiles * room_tiles;

struct Room {
    int id = 0;
    Header header;
    std::array<ObjectList, list_count> lists;
    std::vector<Door> doors;
    std::vector<Sprite> sprites;
    std::vector<PotItem> items;
    std::vector<Block> blocks;
    std::vector<Torch> torches;
    std::vector<Chest> spare_chests; // records beyond the room's last chest object
    Collision collision;
    bool operator==(const Room&) const = default;
};

} // namespace diorama::dungeon
