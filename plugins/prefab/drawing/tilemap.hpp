// Tile layers and collision, which scenes store as base64 text.
#pragma once

#include "tile_grid.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/json.hpp>

#include <span>

namespace diorama::prefab {

struct Tile {
    std::string name;
    std::string sprite; // "path#n"
    std::uint8_t solid = 0;
    std::uint8_t ledge = 0;

    friend bool operator==(const Tile&, const Tile&) = default;
};

struct Tilemap {
    float tile_size = 1;
    std::int32_t z_index = 0;
    std::vector<Tile> palette;
    TileGrid grid; // of indices into the palette

    // Adds a tile for the sprite if there is none.
    std::int32_t palette_index(std::string_view sprite);
};

// From a TilemapRenderer's properties, as text or in the older object form. Throws an Error if they are damaged.
Tilemap decode_tilemap(const Json& properties);
Tilemap decode_layer_text(std::string_view text);
// Leaves out tiles and chunks that nothing uses.
std::string encode_tilemap(const Tilemap& tilemap);

struct CollisionMap {
    std::vector<std::pair<std::int32_t, TileGrid>> levels;

    // Adds the level if there is none.
    TileGrid& level(std::int32_t elevation);
};

// Empty text has no levels.
CollisionMap decode_collision(std::string_view text);
std::string encode_collision(const CollisionMap& map);

struct CollisionType {
    std::int32_t id;
    std::string_view key; // on the command line
    std::string_view title;
    std::string_view icon;
    Colour colour;
};

std::span<const CollisionType> collision_types();
// Null for a number that is not among them.
const CollisionType* find_collision_type(std::int32_t id);

} // namespace diorama::prefab
