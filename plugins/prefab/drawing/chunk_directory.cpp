#include "chunk_directory.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

// Beyond this many, looking through the text is quicker.
constexpr std::size_t followed_splice_limit = 256;

std::uint64_t key_of(Cell corner) {
    return std::uint64_t{static_cast<std::uint32_t>(corner.x)} << 32 | static_cast<std::uint32_t>(corner.y);
}

// Moves the chunks after a splice of the text, and takes out those that it touches.
void follow_splice(std::vector<StoredGrid::Chunk>& chunks, const LoggedSplice& splice, std::vector<Cell>& changed) {
    const std::ptrdiff_t letters =
        static_cast<std::ptrdiff_t>(splice.inserted) - static_cast<std::ptrdiff_t>(splice.removed);
    const std::size_t from = splice.offset / 4 * 3;
    const std::size_t to = letters % 4 == 0 ? (splice.offset + splice.removed + 3) / 4 * 3 : SIZE_MAX;
    const auto first =
        std::ranges::partition_point(chunks, [&](const auto& one) { return one.offset + one.size <= from; });
    auto chunk = first;
    for (; chunk != chunks.end() && chunk->offset < to; ++chunk) changed.push_back(chunk->corner);
    for (chunk = chunks.erase(first, chunk); letters != 0 && chunk != chunks.end(); ++chunk)
        chunk->offset += letters / 4 * 3;
}

} // namespace

ChunkDirectory::Grid::Grid(StoredGrid stored, std::int32_t level) : StoredGrid(std::move(stored)), elevation(level) {
    by_corner_.reserve(chunks.size());
    for (std::uint32_t position = 0; position < chunks.size(); ++position)
        by_corner_.emplace(key_of(chunks[position].corner), position);
}

const StoredGrid::Chunk* ChunkDirectory::Grid::find(Cell corner) const {
    const auto found = by_corner_.find(key_of(corner));
    return found == by_corner_.end() ? nullptr : &chunks[found->second];
}

const ChunkDirectory::Grid* ChunkDirectory::sound_grid(std::int32_t elevation) const {
    const auto grid = std::ranges::find(grids_, elevation, &Grid::elevation);
    return grid == grids_.end() || grid->has_repeats() ? nullptr : &*grid;
}

void ChunkDirectory::read(TileReader& reader, const StoredGrid::Chunk& chunk, TileGrid& into) const {
    const std::size_t value_limit = what_ == Of::layer ? head_.palette.size() : SIZE_MAX;
    naming_errors(damage(), [&] { reader.read_chunk(chunk, value_limit, into); });
}

// False unless only chunks differ from the old.
bool ChunkDirectory::read_grids(TileReader& reader, const std::vector<Grid>& old, Changes& changes) {
    bool is_alike = what_ == Of::collision || (!head_bytes_.empty() && reader.skip(head_bytes_));
    if (!is_alike) {
        head_bytes_.clear();
        head_ = reader.layer_head();
        check_tile_size(head_);
        head_bytes_ = reader.bytes_passed();
    }
    for (std::int32_t left = what_ == Of::layer ? 1 : reader.count(); left > 0; --left) {
        const std::int32_t elevation = what_ == Of::layer ? 0 : reader.integer();
        const std::size_t position = grids_.size();
        const bool is_known = position < old.size() && old[position].elevation == elevation;
        is_alike = is_alike && is_known;
        grids_.emplace_back(is_known ? reader.skip_grid(old[position].chunks, &changes[position]) : reader.skip_grid(),
                            elevation);
    }
    reader.finish();
    return is_alike && grids_.size() == old.size();
}

std::optional<ChunkDirectory::Changes> ChunkDirectory::follow(std::string_view text, const TextMark& mark) {
    if (mark.log && mark == mark_) return Changes(grids_.size());
    // With no mark meanwhile, a reading that fails starts afresh.
    const TextMark before = std::exchange(mark_, {});
    std::vector<Grid> old = std::exchange(grids_, {});
    const bool is_logged = mark.log && mark.log == before.log && mark.count - before.count <= followed_splice_limit &&
                           std::ranges::none_of(old, &Grid::has_repeats);
    if (!is_logged) old.clear();
    Changes changes(old.size());
    for (std::size_t grid = 0; grid < old.size(); ++grid)
        for (std::size_t next = before.count; next < mark.count; ++next)
            follow_splice(old[grid].chunks, (*mark.log)[next], changes[grid]);
    TileReader reader(text);
    const bool is_blank = what_ == Of::collision && text.empty();
    const bool is_alike = !is_blank && naming_errors(damage(), [&] { return read_grids(reader, old, changes); });
    mark_ = mark;
    if (!is_logged || !is_alike || std::ranges::any_of(grids_, &Grid::has_repeats)) return {};
    return changes;
}

} // namespace diorama::prefab
