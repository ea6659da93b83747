// Plain names for the game's ids. A name says what the id is in the original game; a hack may reuse an id for anything.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace diorama::dungeon::names {

struct Entry {
    int id;
    std::string_view name;
    std::string_view category = {};
};

// Objects are numbered 000-0F7, 100-13F and F80-FFF; dungeons, doors and music by the byte that the ROM stores.
enum class Table {
    object,
    door,
    direction,
    sprite,
    overlord,
    chest_item,
    pot_item,
    tag,
    effect,
    layer_mode,
    collision_mode,
    dungeon,
    music,
    tile_type,
    object_list,
    layout,
    arrival_layer,
    doorway,
};

inline constexpr std::string_view walls_category = "Walls";
inline constexpr std::string_view corners_category = "Corners";
inline constexpr std::string_view bosses_category = "Bosses";
inline constexpr std::string_view people_category = "People";
inline constexpr std::string_view exits_category = "Exits";
inline constexpr std::string_view masks_category = "Layer masks";

/// The table's named ids, ascending. Ids that do nothing or crash the game are left out.
std::span<const Entry> entries(Table table);
// The entry for an id, or null.
const Entry* find(Table table, int id);
// "Chest"; an id without an entry gets a stand-in such as "Unknown sprite".
std::string_view name(Table table, int id);
// The id as modders write it: "F99", "8B".
std::string id_text(Table table, int id);
// "Chest (F99)", for messages.
std::string label(Table table, int id);

// What an object's size (0-15) does.
enum class Resize {
    none,
    right,      // longer to the right
    down,       // longer downwards
    up_right,   // a diagonal that climbs
    down_right, // a diagonal that falls, or a square that grows both ways
    area,       // size / 4 is the width and size % 4 the height
};
Resize resize_of(int object_id);
// True for the ids whose size 0 is the longest instead of the shortest.
bool zero_is_longest(int object_id);

} // namespace diorama::dungeon::names
