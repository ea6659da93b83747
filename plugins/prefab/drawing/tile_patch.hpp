// Changes to the stored text of a tile layer or of collision, at the cost of the chunks that they touch.
#pragma once

#include "tilemap.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::prefab {

struct PaintedCell {
    Cell cell;
    std::int32_t value = TileGrid::nothing;
};

struct TilePatch {
    std::size_t changed = 0;     // cells
    std::vector<Splice> splices; // with shifts: see model/patches.hpp
};

// Values are indices into `sprites`. Both throw an Error if the text is damaged, or past a grid's limits.
TilePatch patch_tiles(std::string_view text, std::vector<PaintedCell> cells, std::span<const std::string> sprites);
TilePatch patch_collision(std::string_view text, std::int32_t elevation, std::span<const PaintedCell> cells);

// A layer with no cells.
Tilemap settings_of_layer(std::string_view text);
// Takes the tile size and the z index.
std::vector<Splice> patch_settings(std::string_view text, const Tilemap& settings);

// Makes what `before` decodes to into what `after` does. Returns the cells that may differ, which are `everywhere`
// unless the settings are the same and the palette has at most grown. Throws an Error if `after` is damaged.
Box update_tilemap(Tilemap& map, std::string_view before, std::string_view after);

} // namespace diorama::prefab
