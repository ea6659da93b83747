#include "tile_patch.hpp"

#include "tile_bytes.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/progress.hpp>

#include <set>

namespace diorama::prefab {
namespace {

using ChunksByCorner = std::map<Cell, const StoredGrid::Chunk*>;

// Nothing if a chunk is stored twice, which only decoding the whole can settle.
std::optional<ChunksByCorner> by_corner(const StoredGrid& stored) {
    ChunksByCorner chunks;
    for (const StoredGrid::Chunk& chunk : stored.chunks) chunks.emplace_hint(chunks.end(), chunk.corner, &chunk);
    return chunks.size() == stored.chunks.size() ? std::optional(std::move(chunks)) : std::nullopt;
}

std::size_t paint_cells(TileGrid& grid, std::span<const PaintedCell> cells) {
    std::size_t changed = 0;
    for (const PaintedCell& painted : cells) changed += grid.set(painted.cell, painted.value) ? 1 : 0;
    return changed;
}

// Paints the chunks that a stroke touches, and no others.
class ChunkPainter {
public:
    ChunkPainter(TileReader& reader, const StoredGrid& stored, ChunksByCorner chunks, std::size_t value_limit,
                 std::string_view damage)
        : reader_(reader), stored_(stored), chunks_(std::move(chunks)), value_limit_(value_limit), damage_(damage) {}

    std::size_t paint(std::span<const PaintedCell> cells) {
        std::size_t changed = 0;
        for (auto next = cells.begin(); next != cells.end();) {
            checkpoint(static_cast<std::size_t>(next - cells.begin()), cells.size());
            const Cell corner = corner_of_chunk(next->cell);
            const auto end = std::find_if(
                next, cells.end(), [&](const PaintedCell& painted) { return corner_of_chunk(painted.cell) != corner; });
            if (read_.insert(corner).second && chunks_.contains(corner)) read(*chunks_[corner], touched_);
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
        for (auto chunk = stored_.chunks.begin(); chunk != stored_.chunks.end() && !overwritten_.empty(); ++chunk) {
            checkpoint(chunk->offset, stored_.end);
            TileGrid one;
            if (!read_.contains(chunk->corner)) read(*chunk, one);
            find_in(one);
        }
        return overwritten_;
    }

    // Adds splices of the bytes, and gives them all as splices of the text.
    std::vector<Splice> finish(std::vector<Splice> splices, std::size_t chunks_elsewhere = 0) {
        std::size_t count = stored_.chunks.size();
        TileWriter appended;
        for (const TileGrid::Chunk& chunk : touched_.chunks()) {
            if (!changed_.contains(chunk.corner)) continue;
            const auto stored = chunks_.find(chunk.corner);
            if (stored == chunks_.end()) {
                count += appended.chunk(chunk) ? 1 : 0;
                continue;
            }
            TileWriter rewritten;
            if (!rewritten.chunk(chunk)) --count;
            splices.push_back({stored->second->offset, stored->second->size, std::move(rewritten.bytes)});
        }
        TileGrid::check_chunk_count(count + chunks_elsewhere);
        TileWriter counted;
        counted.integer(static_cast<std::int64_t>(count));
        splices.push_back({stored_.offset, counted.bytes.size(), counted.bytes});
        if (!appended.bytes.empty()) splices.push_back({stored_.end, 0, std::move(appended.bytes)});
        std::ranges::stable_sort(splices, {}, &Splice::offset);
        return naming_errors(damage_, [&] { return reader_.text_splices(splices); });
    }

private:
    static Cell corner_of_chunk(Cell cell) { return {cell.x & -TileGrid::side, cell.y & -TileGrid::side}; }
    void read(const StoredGrid::Chunk& chunk, TileGrid& into) {
        naming_errors(damage_, [&] { reader_.read_chunk(chunk, value_limit_, into); });
    }

    TileReader& reader_;
    const StoredGrid& stored_;
    ChunksByCorner chunks_;
    std::size_t value_limit_;
    std::string_view damage_;
    TileGrid touched_;
    std::set<Cell> read_, changed_;
    std::set<std::int32_t> overwritten_;
};

std::string bytes_of(std::span<const Tile> tiles) {
    TileWriter writer;
    for (const Tile& tile : tiles) writer.tile(tile);
    return std::move(writer.bytes);
}

struct StoredLayer {
    TileReader reader;
    Tilemap head;
    StoredGrid grid;

    explicit StoredLayer(std::string_view text) : reader(text) {
        naming_errors(damaged_layer, [this] {
            head = reader.layer_head();
            check_tile_size(head);
            grid = reader.skip_grid();
            reader.finish();
        });
    }
};

} // namespace

TilePatch patch_tiles(std::string_view text, std::vector<PaintedCell> cells, std::span<const std::string> sprites) {
    StoredLayer layer(text);
    std::vector<Tile>& palette = layer.head.palette;
    const std::size_t old_size = palette.size();
    std::vector<std::int32_t> indices(sprites.size(), TileGrid::nothing);
    for (PaintedCell& painted : cells) {
        if (painted.value == TileGrid::nothing) continue;
        std::int32_t& index = indices.at(painted.value);
        if (index == TileGrid::nothing) index = layer.head.palette_index(sprites[painted.value]);
        painted.value = index;
    }

    if (std::optional<ChunksByCorner> chunks = by_corner(layer.grid)) {
        ChunkPainter painter(layer.reader, layer.grid, std::move(*chunks), old_size, damaged_layer);
        const std::size_t changed = painter.paint(cells);
        if (changed == 0) return {};
        const std::set<std::int32_t>& lost = painter.lost_values();
        const std::string going = bytes_of(std::span(palette).last(lost.size()));
        if (lost.empty() || (static_cast<std::size_t>(*lost.begin()) + lost.size() == palette.size() &&
                             layer.reader.holds_before(layer.grid.offset, going))) {
            constexpr std::size_t palette_size_at = 8;
            TileWriter size;
            size.integer(std::ssize(palette) - std::ssize(lost));
            return {changed, painter.finish({{palette_size_at, size.bytes.size(), size.bytes},
                                             {layer.grid.offset - going.size(), going.size(),
                                              bytes_of(std::span(palette).subspan(old_size))}})};
        }
    }
    // A tile that leaves the middle of the palette changes the numbers of those after it.
    Tilemap map = decode_tilemap(Json(text));
    map.palette = std::move(palette);
    const std::size_t changed = paint_cells(map.grid, cells);
    return changed == 0 ? TilePatch() : TilePatch{changed, {{0, text.size(), encode_tilemap(map)}}};
}

TilePatch patch_collision(std::string_view text, std::int32_t elevation, std::span<const PaintedCell> cells) {
    TileReader reader(text);
    std::optional<StoredGrid> level;
    std::size_t chunks_elsewhere = 0;
    naming_errors(damaged_collision, [&] {
        for (std::int32_t levels = text.empty() ? 0 : reader.count(); levels > 0; --levels) {
            const bool is_wanted = reader.integer() == elevation && !level;
            StoredGrid grid = reader.skip_grid();
            if (is_wanted) level = std::move(grid);
            else chunks_elsewhere += grid.chunks.size();
        }
        reader.finish();
    });
    if (std::optional<ChunksByCorner> chunks = level ? by_corner(*level) : std::nullopt) {
        ChunkPainter painter(reader, *level, std::move(*chunks), SIZE_MAX, damaged_collision);
        const std::size_t changed = painter.paint(cells);
        return changed == 0 ? TilePatch() : TilePatch{changed, painter.finish({}, chunks_elsewhere)};
    }
    CollisionMap map = decode_collision(text);
    const std::size_t changed = paint_cells(map.level(elevation), cells);
    return changed == 0 ? TilePatch() : TilePatch{changed, {{0, text.size(), encode_collision(map)}}};
}

Tilemap settings_of_layer(std::string_view text) { return StoredLayer(text).head; }

std::vector<Splice> patch_settings(std::string_view text, const Tilemap& settings) {
    TileWriter writer;
    writer.settings(settings);
    return TileReader(text).text_splices({{0, writer.bytes.size(), writer.bytes}});
}

Box update_tilemap(Tilemap& map, std::string_view before, std::string_view after) {
    StoredLayer old(before), now(after);
    std::optional<ChunksByCorner> gone = by_corner(old.grid);
    const std::vector<Tile>& palette = now.head.palette;
    if (!gone || !by_corner(now.grid) || old.head.tile_size != now.head.tile_size ||
        old.head.z_index != now.head.z_index ||
        std::ranges::mismatch(old.head.palette, palette).in1 != old.head.palette.end()) {
        map = decode_tilemap(Json(after));
        return everywhere;
    }
    map.palette = palette;
    Box changed;
    const auto clear = [&](Cell corner) {
        std::ranges::fill(map.grid.values_of_chunk(corner), TileGrid::nothing);
        changed.add(TileGrid::box_of({corner.x / TileGrid::side, corner.y / TileGrid::side}, TileGrid::side));
    };
    for (const StoredGrid::Chunk& chunk : now.grid.chunks) {
        const auto was = gone->extract(chunk.corner);
        const auto is_same = [&] { return now.reader.holds_same(chunk, old.reader, *was.mapped()); };
        if (was && naming_errors(damaged_layer, is_same)) continue;
        clear(chunk.corner);
        naming_errors(damaged_layer, [&] { now.reader.read_chunk(chunk, palette.size(), map.grid); });
    }
    for (const auto& chunk : *gone) clear(chunk.first);
    return changed;
}

} // namespace diorama::prefab
