// Changes to the stored text of a tile layer or of collision, at the cost of the chunks that they touch.
#pragma once

#include "chunk_directory.hpp"

namespace diorama::prefab {

struct PaintedCell {
    Cell cell;
    std::int32_t value = TileGrid::nothing;
};

struct TilePatch {
    std::size_t changed = 0;     // cells
    std::vector<Splice> splices; // with shifts: see model/patches.hpp
};

// Values are indices into `sprites`. Both throw an Error if the text is damaged, or past a grid's limits. A directory
// that has followed the text spares them looking through it.
TilePatch patch_tiles(std::string_view text, std::vector<PaintedCell> cells, std::span<const std::string> sprites,
                      ChunkDirectory* followed = nullptr);
TilePatch patch_collision(std::string_view text, std::int32_t elevation, std::span<const PaintedCell> cells,
                          ChunkDirectory* followed = nullptr);
// The cells that join one and hold what it holds. Nothing unless they all lie near it.
std::optional<std::vector<Cell>> small_region(std::string_view text, const ChunkDirectory& followed,
                                              std::int32_t elevation, Cell start);

// Takes the tile size and the z index.
std::vector<Splice> patch_settings(std::string_view text, const Tilemap& settings);

} // namespace diorama::prefab
