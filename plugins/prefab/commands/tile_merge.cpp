#include "tile_merge.hpp"

#include "drawing/tilemap.hpp"
#include "model/pace.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

// Makes their changes in our grid. `describe` gives a cell's value in terms that the three grids share.
void merge_grids(TileMerger& merger, const Place& place, const TileGrid& base, TileGrid& ours, const TileGrid& theirs,
                 const std::function<Json(std::int32_t)>& describe) {
    std::size_t clashes = 0;
    Pace pace((theirs.chunks().size() + base.chunks().size()) * TileGrid::side * TileGrid::side);
    const auto merge_cell = [&](Cell cell, std::int32_t was, std::int32_t other) {
        if (other == was) return;
        const std::int32_t mine = ours.at(cell);
        if (other == mine) return;
        if (mine != was && clashes++ == 0) {
            merger.conflicts.push_back({place, fmt::format("both painted the cell {}, {}", cell.x, cell.y),
                                        describe(was), describe(mine), describe(other)});
        }
        if (mine == was || merger.prefer_theirs) ours.set(cell, other);
    };
    TileGrid::Reader in_base(base), in_theirs(theirs);
    theirs.each_in(everywhere, [&](Cell cell, std::int32_t other) {
        pace.step();
        merge_cell(cell, in_base.at(cell), other);
    });
    base.each_in(everywhere, [&](Cell cell, std::int32_t was) {
        pace.step();
        if (in_theirs.at(cell) == TileGrid::nothing) merge_cell(cell, was, TileGrid::nothing);
    });
    if (clashes > 1) merger.conflicts.back().reason += fmt::format(" (and {} more)", clashes - 1);
}

// A layer's grid as indices into another palette, which gains the tiles that it lacks.
TileGrid grid_in_palette(const Tilemap& layer, std::vector<Tile>& palette) {
    std::map<std::tuple<std::string, std::string, int, int>, std::int32_t> known;
    const auto index_of = [&](const Tile& tile, std::size_t next) {
        return known.try_emplace({tile.name, tile.sprite, tile.solid, tile.ledge}, static_cast<std::int32_t>(next))
            .first->second;
    };
    for (std::size_t index = 0; index < palette.size(); ++index) index_of(palette[index], index);
    std::vector<std::int32_t> indices;
    for (const Tile& tile : layer.palette) {
        indices.push_back(index_of(tile, palette.size()));
        if (static_cast<std::size_t>(indices.back()) == palette.size()) palette.push_back(tile);
    }
    TileGrid grid;
    Pace pace(layer.grid.chunks().size());
    for (const TileGrid::Chunk& chunk : layer.grid.chunks()) {
        pace.step();
        std::ranges::transform(chunk.values, grid.values_of_chunk(chunk.corner).begin(),
                               [&](std::int32_t index) { return index == TileGrid::nothing ? index : indices[index]; });
    }
    return grid;
}

std::optional<Json> merge_layer(TileMerger& merger, const Place& place, const Tilemap& base, Tilemap ours,
                                const Tilemap& theirs) {
    const auto settle = [](auto was, auto& mine, auto other) {
        if (mine == was) mine = other;
        return other == was || other == mine;
    };
    if (!settle(base.tile_size, ours.tile_size, theirs.tile_size) ||
        !settle(base.z_index, ours.z_index, theirs.z_index))
        return {};
    std::vector<Tile> palette = ours.palette;
    ours.grid = grid_in_palette(ours, palette);
    const TileGrid old_grid = grid_in_palette(base, palette), their_grid = grid_in_palette(theirs, palette);
    merge_grids(merger, place, old_grid, ours.grid, their_grid, [&](std::int32_t index) {
        return index == TileGrid::nothing ? Json() : Json(palette.at(index).sprite);
    });
    ours.palette = std::move(palette);
    return Json(encode_tilemap(ours));
}

Json merge_collision(TileMerger& merger, const Place& place, CollisionMap base, CollisionMap ours,
                     CollisionMap theirs) {
    for (const auto& level : base.levels) theirs.level(level.first);
    for (const auto& [elevation, grid] : theirs.levels) {
        merge_grids(merger, place, base.level(elevation), ours.level(elevation), grid,
                    [](std::int32_t type) { return type == TileGrid::nothing ? Json() : Json(type); });
    }
    return Json(encode_collision(ours));
}

} // namespace

std::optional<Json> TileMerger::operator()(const Place& place, const Json& base, const Json& ours, const Json& theirs) {
    try {
        if (place.component == "TilemapRenderer" && place.field == "properties") {
            return merge_layer(*this, place, decode_tilemap(base), decode_tilemap(ours), decode_tilemap(theirs));
        }
        if (place.entity.empty() && place.field == "collisionData") {
            const auto decode = [](const Json& text) { return decode_collision(text.is_null() ? "" : text_of(text)); };
            return merge_collision(*this, place, decode(base), decode(ours), decode(theirs));
        }
    } catch (const Error&) {
        // What cannot be decoded conflicts as one value.
    }
    return {};
}

} // namespace diorama::prefab
