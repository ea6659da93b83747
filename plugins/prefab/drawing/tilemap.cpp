#include "tilemap.hpp"

#include "fields.hpp"
#include "model/pace.hpp"
#include "tile_bytes.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

Vec2 pair_in_key(std::string_view key) {
    const auto parts = split(key, ',');
    const auto x = parts.size() == 2 ? parse_number(parts[0]) : std::nullopt;
    const auto y = x ? parse_number(parts[1]) : std::nullopt;
    if (!x || !y) fail("\"{}\" is not two numbers", key);
    return {*x, *y};
}

Tilemap decode_object_form(const Json& properties) {
    Tilemap tilemap{static_cast<float>(number_at(properties, "tileSize", 1)), whole_at(properties, "zIndex")};
    const JsonObject* chunks = member_at(properties, "chunks").if_object();
    if (!chunks) return tilemap;
    std::map<std::string, std::int32_t> known;
    for (const auto& [chunk_key, tiles] : *chunks) {
        if (!tiles.is_object()) fail("the chunk \"{}\" is not an object", std::string_view(chunk_key));
        const Vec2 corner = pair_in_key(chunk_key) * TileGrid::side;
        for (const auto& [tile_key, tile] : tiles.get_object()) {
            const auto [entry, is_new] = known.emplace(to_json(tile), tilemap.palette.size());
            if (is_new) {
                constexpr std::array<std::string_view, 5> ledges{"NONE", "DOWN", "UP", "LEFT", "RIGHT"};
                const auto ledge = std::ranges::find(ledges, text_at(tile, "ledgeDirection")) - ledges.begin();
                tilemap.palette.push_back({std::string(text_at(tile, "name")), std::string(text_at(tile, "sprite")),
                                           flag_at(tile, "solid"), static_cast<std::uint8_t>(ledge % ledges.size())});
            }
            const Vec2 cell = corner + pair_in_key(tile_key);
            if (!is_within_reach(cell)) fail("a tile of the chunk \"{}\" is too far out", std::string_view(chunk_key));
            tilemap.grid.set(TileGrid::cell_at(cell), entry->second);
        }
    }
    return tilemap;
}

Tilemap decode_text_form(std::string_view text) {
    TileReader reader(text);
    Tilemap tilemap = reader.layer_head();
    tilemap.grid = reader.grid(tilemap.palette.size());
    reader.finish();
    return tilemap;
}

template <class Decode>
Tilemap checked_layer(Decode decode) try {
    Tilemap tilemap = decode();
    check_tile_size(tilemap);
    return tilemap;
} catch (const Error& error) {
    fail("{}: {}", damaged_layer, error.what());
}

constexpr std::array known_collision_types{
    CollisionType{1, "solid", "Solid", "ban", rgb(0xE5484D)},
    CollisionType{2, "ledge-down", "Ledge down", "arrow-down", rgb(0xF59E2B)},
    CollisionType{3, "ledge-up", "Ledge up", "arrow-up", rgb(0xF59E2B)},
    CollisionType{4, "ledge-left", "Ledge left", "arrow-left", rgb(0xF59E2B)},
    CollisionType{5, "ledge-right", "Ledge right", "arrow-right", rgb(0xF59E2B)},
    CollisionType{6, "water", "Water", "tint", rgb(0x3E8EF7)},
    CollisionType{7, "tall-grass", "Tall grass", "leaf", rgb(0x46C46A)},
    CollisionType{8, "ice", "Ice", "snowflake-o", rgb(0xA8E4F5)},
    CollisionType{9, "sand", "Sand", "hourglass-half", rgb(0xE3CF8F)},
    CollisionType{13, "stairs", "Stairs", "signal", rgb(0x8FA6C9)},
    CollisionType{20, "floor-down", "Ledge down, to a lower floor", "angle-double-down", rgb(0xAB6BE8)},
    CollisionType{21, "floor-up", "Ledge up, to a higher floor", "angle-double-up", rgb(0xAB6BE8)},
    CollisionType{22, "floor-left", "Ledge left, to a lower floor", "angle-double-left", rgb(0xAB6BE8)},
    CollisionType{23, "floor-right", "Ledge right, to a higher floor", "angle-double-right", rgb(0xAB6BE8)},
};

} // namespace

std::int32_t Tilemap::palette_index(std::string_view sprite) {
    const auto found = std::ranges::find(palette, sprite, &Tile::sprite);
    if (found != palette.end()) return static_cast<std::int32_t>(found - palette.begin());
    const std::size_t mark = sprite.rfind('#');
    const std::string frame(mark == std::string_view::npos ? "0" : sprite.substr(mark + 1));
    palette.push_back({"Frame_" + frame, std::string(sprite)});
    return static_cast<std::int32_t>(palette.size() - 1);
}

Tilemap decode_layer_text(std::string_view text) {
    return checked_layer([&] { return decode_text_form(text); });
}

Tilemap decode_tilemap(const Json& properties) {
    if (properties.is_string()) return decode_layer_text(text_of(properties));
    return checked_layer([&] { return decode_object_form(properties); });
}

std::string encode_tilemap(const Tilemap& tilemap) {
    std::vector<std::int32_t> renumbered(tilemap.palette.size(), TileGrid::nothing);
    Pace pace(tilemap.grid.chunks().size());
    for (const TileGrid::Chunk& chunk : tilemap.grid.chunks()) {
        pace.step();
        for (const std::int32_t value : chunk.values) {
            if (value != TileGrid::nothing) renumbered[value] = 0;
        }
    }
    TileWriter writer;
    writer.settings(tilemap);
    writer.integer(std::ranges::count(renumbered, 0));
    std::int32_t used = 0;
    for (std::size_t index = 0; index < renumbered.size(); ++index) {
        if (renumbered[index] == TileGrid::nothing) continue;
        renumbered[index] = used++;
        writer.tile(tilemap.palette[index]);
    }
    writer.grid(tilemap.grid, renumbered);
    return writer.text();
}

TileGrid& CollisionMap::level(std::int32_t elevation) {
    for (auto& [height, grid] : levels)
        if (height == elevation) return grid;
    return levels.emplace_back(elevation, TileGrid()).second;
}

CollisionMap decode_collision(std::string_view text) try {
    CollisionMap map;
    if (text.empty()) return map;
    TileReader reader(text);
    std::size_t chunks = 0;
    for (std::int32_t levels = reader.count(); levels > 0; --levels) {
        const std::int32_t elevation = reader.integer();
        map.levels.emplace_back(elevation, reader.grid(std::numeric_limits<std::size_t>::max()));
        TileGrid::check_chunk_count(chunks += map.levels.back().second.chunks().size());
    }
    reader.finish();
    return map;
} catch (const Error& error) {
    fail("{}: {}", damaged_collision, error.what());
}

std::string encode_collision(const CollisionMap& map) {
    TileWriter writer;
    writer.integer(std::ssize(map.levels));
    std::size_t chunks = 0;
    for (const auto& [elevation, grid] : map.levels) {
        TileGrid::check_chunk_count(chunks += grid.chunks().size());
        writer.integer(elevation);
        writer.grid(grid);
    }
    return writer.text();
}

std::span<const CollisionType> collision_types() { return known_collision_types; }

const CollisionType* find_collision_type(std::int32_t id) {
    const auto found = std::ranges::find(known_collision_types, id, &CollisionType::id);
    return found == known_collision_types.end() ? nullptr : &*found;
}

} // namespace diorama::prefab
