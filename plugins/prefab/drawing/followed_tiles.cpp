#include "followed_tiles.hpp"

#include <diorama/kit/error.hpp>

#include <set>

namespace diorama::prefab {
namespace {

Box box_of_chunk(Cell corner) {
    return TileGrid::box_of({corner.x / TileGrid::side, corner.y / TileGrid::side}, TileGrid::side);
}

Box read_again(TileGrid& grid, const ChunkDirectory& directory, std::size_t position, std::string_view text,
               const std::vector<Cell>& corners) {
    TileReader reader(text);
    Box changed;
    for (const Cell corner : std::set<Cell>(corners.begin(), corners.end())) {
        const std::span<std::int32_t> values = grid.values_of_chunk(corner);
        const std::vector<std::int32_t> before(values.begin(), values.end());
        std::ranges::fill(values, TileGrid::nothing);
        if (const StoredGrid::Chunk* chunk = directory.grids()[position].find(corner))
            directory.read(reader, *chunk, grid);
        if (!std::ranges::equal(values, before)) changed.add(box_of_chunk(corner));
    }
    return changed;
}

} // namespace

Box follow_tilemap(Tilemap& map, ChunkDirectory& directory, std::string_view text, const TextMark& mark) {
    // If this fails or is cancelled, the next call starts afresh.
    ChunkDirectory followed = std::exchange(directory, ChunkDirectory(ChunkDirectory::Of::layer));
    const auto changes = followed.follow(text, mark);
    const Box changed = changes ? read_again(map.grid, followed, 0, text, changes->front())
                                : replace_tilemap(map, decode_layer_text(text));
    directory = std::move(followed);
    return changed;
}

Box replace_tilemap(Tilemap& map, Tilemap fresh) {
    const Tilemap old = std::exchange(map, std::move(fresh));
    if (old.tile_size != map.tile_size || old.z_index != map.z_index ||
        std::ranges::mismatch(old.palette, map.palette).in1 != old.palette.end())
        return everywhere;
    std::map<Cell, const std::vector<std::int32_t>*> gone;
    for (const TileGrid::Chunk& chunk : old.grid.chunks()) gone.emplace(chunk.corner, &chunk.values);
    Box changed;
    for (const TileGrid::Chunk& chunk : map.grid.chunks())
        if (const auto was = gone.extract(chunk.corner); !was || *was.mapped() != chunk.values)
            changed.add(box_of_chunk(chunk.corner));
    for (const auto& chunk : gone) changed.add(box_of_chunk(chunk.first));
    return changed;
}

void FollowedCollision::follow(JsonNode stored, const TextMark& mark) {
    if (mark == mark_) return;
    mark_ = {};
    ChunkDirectory followed = std::exchange(directory_, ChunkDirectory(ChunkDirectory::Of::collision));
    try {
        const std::string_view text = stored.text_or();
        const auto changes = followed.follow(text, mark);
        if (!changes) map_ = decode_collision(text);
        for (std::size_t level = 0; changes && level < changes->size(); ++level)
            read_again(map_.levels[level].second, followed, level, text, (*changes)[level]);
        directory_ = std::move(followed);
        problem_.clear();
    } catch (const Error& error) {
        map_ = {};
        problem_ = error.what();
    }
    mark_ = mark;
}

} // namespace diorama::prefab
