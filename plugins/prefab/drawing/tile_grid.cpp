#include "tile_grid.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::prefab {
namespace {

constexpr int within_chunk = TileGrid::side - 1;

Cell corner_of(Cell cell) { return {cell.x & ~within_chunk, cell.y & ~within_chunk}; }
int slot_of(Cell cell) { return (cell.x & within_chunk) * TileGrid::side + (cell.y & within_chunk); }

void check_stroke(double count) {
    if (count > TileGrid::stroke_limit) fail("One edit may cover at most {} cells", TileGrid::stroke_limit);
}

} // namespace

std::int32_t TileGrid::Reader::at(Cell cell) {
    if (corner_ != corner_of(cell)) {
        corner_ = corner_of(cell);
        const auto found = grid_.index_.find(corner_);
        chunk_ = found == grid_.index_.end() ? nullptr : &grid_.chunks_[found->second];
    }
    return chunk_ ? chunk_->values[slot_of(cell)] : nothing;
}

bool TileGrid::set(Cell cell, std::int32_t value) {
    if (value == nothing && at(cell) == nothing) return false;
    return std::exchange(values_of_chunk(corner_of(cell))[slot_of(cell)], value) != value;
}

std::span<std::int32_t> TileGrid::values_of_chunk(Cell corner) {
    if (!chunks_.empty() && chunks_.back().corner == corner) return chunks_.back().values;
    if (const auto found = index_.find(corner); found != index_.end()) return chunks_[found->second].values;
    if (std::min(corner.x, corner.y) < -reach || std::max(corner.x, corner.y) >= reach)
        fail("The cell {}, {} is more than {} from the origin", corner.x, corner.y, reach);
    check_chunk_count(chunks_.size() + 1);
    index_.emplace(corner, chunks_.size());
    chunks_.push_back({corner, std::vector<std::int32_t>(side * side, nothing)});
    return chunks_.back().values;
}

void TileGrid::check_chunk_count(std::size_t count) {
    if (count > chunk_limit) fail("A layer may hold at most {} chunks of 32 by 32 cells", chunk_limit);
}

Box TileGrid::extent() const {
    Box extent;
    for (const Chunk& chunk : chunks_) {
        const Cell last{chunk.corner.x + within_chunk, chunk.corner.y + within_chunk};
        if (extent.contains(box_of(chunk.corner).min) && extent.contains(box_of(last).max)) continue;
        chunk.each_in(chunk.corner, last, [&](Cell cell, std::int32_t) { extent.add(box_of(cell)); });
    }
    return extent;
}

std::size_t TileGrid::count_in(const Box& area, std::size_t limit) const {
    const Cell low = cell_at(area.min);
    const Cell high = cell_at(area.max);
    std::size_t count = 0;
    for (auto chunk = chunks_.begin(); chunk != chunks_.end() && count <= limit; ++chunk)
        chunk->each_in(low, high, [&](Cell, std::int32_t) { ++count; });
    return count;
}

std::vector<Cell> TileGrid::region(Cell start, const Box& within) const {
    const std::int32_t value = at(start);
    TileGrid seen;
    Reader reader(*this);
    std::vector<Cell> found;
    const auto reach_out = [&](Cell cell) {
        if (within.contains(box_of(cell).centre()) && reader.at(cell) == value && seen.set(cell, 0))
            found.push_back(cell);
    };
    reach_out(start);
    for (std::size_t next = 0; next < found.size(); ++next) {
        check_stroke(static_cast<double>(found.size()));
        if (next % 4096 == 0) checkpoint(next, stroke_limit);
        const auto [x, y] = found[next];
        for (const Cell beside : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) reach_out(beside);
    }
    return found;
}

Cell TileGrid::cell_at(Vec2 point) {
    const auto whole = [](double along) {
        return along > -reach ? static_cast<int>(std::floor(std::min<double>(along, reach))) : -reach;
    };
    return {whole(point.x), whole(point.y)};
}

std::vector<Cell> cells_between(Cell from, Cell to) {
    const auto [left, right] = std::minmax(from.x, to.x);
    const auto [bottom, top] = std::minmax(from.y, to.y);
    check_stroke((1.0 + right - left) * (1.0 + top - bottom));
    std::vector<Cell> cells;
    for (int x = left; x <= right; ++x)
        for (int y = bottom; y <= top; ++y) cells.push_back({x, y});
    return cells;
}

std::vector<Cell> cells_along(Cell from, Cell to) {
    const Vec2 start = TileGrid::box_of(from).centre();
    const Vec2 way = TileGrid::box_of(to).centre() - start;
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    check_stroke(steps);
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) cells.push_back(TileGrid::cell_at(start + way * step / steps));
    return cells;
}

} // namespace diorama::prefab
