#include "tile_patch.hpp"

#include "tile_bytes.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/progress.hpp>

#include <set>

namespace diorama::prefab {
namespace {

Cell corner_of_chunk(Cell cell) { return {cell.x & -TileGrid::side, cell.y & -TileGrid::side}; }

std::size_t paint_cells(TileGrid& grid, std::span<const PaintedCell> cells) {
    std::size_t changed = 0;
    for (const PaintedCell& painted : cells) changed += grid.set(painted.cell, painted.value) ? 1 : 0;
    return changed;
}

// Paints the chunks that a stroke touches, and no others.
class ChunkPainter {
public:
    ChunkPainter(std::string_view text, ChunkDirectory& directory, const ChunkDirectory::Grid& stored)
        : reader_(text), directory_(directory), stored_(stored) {}

    std::size_t paint(std::span<const PaintedCell> cells) {
        std::size_t changed = 0;
        for (auto next = cells.begin(); next != cells.end();) {
            checkpoint(static_cast<std::size_t>(next - cells.begin()), cells.size());
            const Cell corner = corner_of_chunk(next->cell);
            const auto end = std::find_if(
                next, cells.end(), [&](const PaintedCell& painted) { return corner_of_chunk(painted.cell) != corner; });
            if (read_.insert(corner).second && stored_.find(corner))
                directory_.read(reader_, *stored_.find(corner), touched_);
            const std::size_t before = changed;
            for (; next != end; ++next) {
                const std::int32_t old = touched_.at(next->cell);
                if (!touched_.set(next->cell, next->value)) continue;
                ++changed;
                if (old != TileGrid::nothing) overwritten_.insert(old);
            }
            if (changed != before) changed_.insert(corner);
        }
        return changed;
    }

    // The values that were painted over and are now nowhere in the grid. It mostly needs to read few chunks.
    const std::set<std::int32_t>& lost_values() {
        const auto find_in = [&](const TileGrid& grid) {
            for (const TileGrid::Chunk& chunk : grid.chunks())
                std::erase_if(overwritten_, [&](std::int32_t value) {
                    return std::ranges::find(chunk.values, value) != chunk.values.end();
                });
        };
        find_in(touched_);
        if (overwritten_.empty()) return overwritten_;
        // It goes on from where the last search ended, or painting out a rare tile would search ever further.
        std::size_t& next = directory_.last_seen[*overwritten_.begin()];
        for (std::size_t done = 0; done < stored_.chunks.size(); ++done, ++next) {
            checkpoint(done, stored_.chunks.size());
            const StoredGrid::Chunk& chunk = stored_.chunks[next %= stored_.chunks.size()];
            TileGrid one;
            if (!read_.contains(chunk.corner)) directory_.read(reader_, chunk, one);
            find_in(one);
            if (overwritten_.empty()) break;
        }
        return overwritten_;
    }

    // Adds splices of the bytes, and gives them all as splices of the text.
    std::vector<Splice> finish(std::vector<Splice> splices) {
        std::size_t count = stored_.chunks.size();
        TileWriter appended;
        for (const TileGrid::Chunk& chunk : touched_.chunks()) {
            if (!changed_.contains(chunk.corner)) continue;
            const StoredGrid::Chunk* stored = stored_.find(chunk.corner);
            if (!stored) {
                count += appended.chunk(chunk) ? 1 : 0;
                continue;
            }
            TileWriter rewritten;
            if (!rewritten.chunk(chunk)) --count;
            splices.push_back({stored->offset, stored->size, std::move(rewritten.bytes)});
        }
        std::size_t all = count;
        for (const ChunkDirectory::Grid& grid : directory_.grids()) all += &grid == &stored_ ? 0 : grid.chunks.size();
        TileGrid::check_chunk_count(all);
        TileWriter counted;
        counted.integer(static_cast<std::int64_t>(count));
        splices.push_back({stored_.offset, counted.bytes.size(), counted.bytes});
        if (!appended.bytes.empty()) splices.push_back({stored_.end, 0, std::move(appended.bytes)});
        std::ranges::stable_sort(splices, {}, &Splice::offset);
        return naming_errors(directory_.damage(), [&] { return reader_.text_splices(splices); });
    }

private:
    TileReader reader_;
    ChunkDirectory& directory_;
    const ChunkDirectory::Grid& stored_;
    TileGrid touched_;
    std::set<Cell> read_, changed_;
    std::set<std::int32_t> overwritten_;
};

std::string bytes_of(std::span<const Tile> tiles) {
    TileWriter writer;
    for (const Tile& tile : tiles) writer.tile(tile);
    return std::move(writer.bytes);
}

} // namespace

TilePatch patch_tiles(std::string_view text, std::vector<PaintedCell> cells, std::span<const std::string> sprites,
                      ChunkDirectory* followed) {
    ChunkDirectory own(ChunkDirectory::Of::layer);
    if (!followed) (followed = &own)->follow(text);
    const std::vector<Tile>& palette = followed->head().palette;
    Tilemap joining;
    std::vector<std::int32_t> indices(sprites.size(), TileGrid::nothing);
    for (PaintedCell& painted : cells) {
        if (painted.value == TileGrid::nothing) continue;
        std::int32_t& index = indices.at(painted.value);
        if (index == TileGrid::nothing) {
            const auto known = std::ranges::find(palette, sprites[painted.value], &Tile::sprite);
            index = static_cast<std::int32_t>(known - palette.begin());
            if (known == palette.end()) index += joining.palette_index(sprites[painted.value]);
        }
        painted.value = index;
    }

    if (const ChunkDirectory::Grid* grid = followed->sound_grid(0)) {
        ChunkPainter painter(text, *followed, *grid);
        const std::size_t changed = painter.paint(cells);
        if (changed == 0) return {};
        const std::set<std::int32_t>& lost = painter.lost_values();
        const bool are_last = !lost.empty() && joining.palette.empty() && *lost.begin() + lost.size() == palette.size();
        const std::string going = are_last ? bytes_of(std::span(palette).last(lost.size())) : "";
        if (lost.empty() || (are_last && TileReader(text).holds_before(grid->offset, going))) {
            constexpr std::size_t palette_size_at = 8;
            TileWriter size;
            size.integer(std::ssize(palette) + std::ssize(joining.palette) - std::ssize(lost));
            return {changed, painter.finish({{palette_size_at, size.bytes.size(), size.bytes},
                                             {grid->offset - going.size(), going.size(), bytes_of(joining.palette)}})};
        }
    }
    // A tile that leaves the middle of the palette changes the numbers of those after it.
    Tilemap map = decode_layer_text(text);
    map.palette.insert(map.palette.end(), joining.palette.begin(), joining.palette.end());
    const std::size_t changed = paint_cells(map.grid, cells);
    return changed == 0 ? TilePatch() : TilePatch{changed, {{0, text.size(), encode_tilemap(map)}}};
}

TilePatch patch_collision(std::string_view text, std::int32_t elevation, std::span<const PaintedCell> cells,
                          ChunkDirectory* followed) {
    ChunkDirectory own(ChunkDirectory::Of::collision);
    if (!followed) (followed = &own)->follow(text);
    if (const ChunkDirectory::Grid* level = followed->sound_grid(elevation)) {
        ChunkPainter painter(text, *followed, *level);
        const std::size_t changed = painter.paint(cells);
        return changed == 0 ? TilePatch() : TilePatch{changed, painter.finish({})};
    }
    CollisionMap map = decode_collision(text);
    const std::size_t changed = paint_cells(map.level(elevation), cells);
    return changed == 0 ? TilePatch() : TilePatch{changed, {{0, text.size(), encode_collision(map)}}};
}

std::optional<std::vector<Cell>> small_region(std::string_view text, const ChunkDirectory& followed,
                                              std::int32_t elevation, Cell start) {
    const ChunkDirectory::Grid* stored = followed.sound_grid(elevation);
    TileReader reader(text);
    for (int reach = 4; stored && reach <= 256; reach *= 4) {
        const Cell low{start.x - reach, start.y - reach}, high{start.x + reach, start.y + reach};
        TileGrid near;
        for (Cell corner = corner_of_chunk(low); corner.x <= high.x; corner.x += TileGrid::side)
            for (corner.y = corner_of_chunk(low).y; corner.y <= high.y; corner.y += TileGrid::side)
                if (const StoredGrid::Chunk* chunk = stored->find(corner)) followed.read(reader, *chunk, near);
        std::vector<Cell> cells = near.region(start, {TileGrid::box_of(low).min, TileGrid::box_of(high).max});
        const auto is_at_edge = [&](Cell cell) {
            return cell.x == low.x || cell.x == high.x || cell.y == low.y || cell.y == high.y;
        };
        if (std::ranges::none_of(cells, is_at_edge)) return cells;
        if (near.chunks().size() == stored->chunks.size()) break;
    }
    return {};
}

std::vector<Splice> patch_settings(std::string_view text, const Tilemap& settings) {
    TileWriter writer;
    writer.settings(settings);
    return TileReader(text).text_splices({{0, writer.bytes.size(), writer.bytes}});
}

} // namespace diorama::prefab
