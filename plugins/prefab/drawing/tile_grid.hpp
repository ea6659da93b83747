// A sparse grid of numbers in chunks of 32 by 32, which tile layers and collision share.
#pragma once

#include <diorama/kit/geometry.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace diorama::prefab {

struct Cell {
    int x = 0;
    int y = 0;
    friend bool operator==(Cell, Cell) = default;
    friend bool operator<(Cell a, Cell b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

class TileGrid {
public:
    static constexpr int side = 32;
    static constexpr std::int32_t nothing = -1;
    static constexpr int reach = 1 << 24;             // of a cell's coordinates, either way
    static constexpr std::size_t chunk_limit = 16384; // 64 MiB
    static constexpr std::size_t stroke_limit = 1 << 20;

    struct Chunk {
        Cell corner;                      // its bottom left cell
        std::vector<std::int32_t> values; // by columns

        template <class Visit>
        void each_in(Cell low, Cell high, Visit&& visit) const {
            if (corner.y > high.y || corner.y + side <= low.y) return;
            for (int x = std::max(0, low.x - corner.x); x < side && corner.x + x <= high.x; ++x) {
                for (int y = std::max(0, low.y - corner.y); y < side && corner.y + y <= high.y; ++y)
                    if (values[x * side + y] != nothing) visit(Cell{corner.x + x, corner.y + y}, values[x * side + y]);
            }
        }
    };

    // Reads cells that lie near each other faster than `at` does. The grid must not change meanwhile.
    class Reader {
    public:
        explicit Reader(const TileGrid& grid) : grid_(grid) {}
        std::int32_t at(Cell cell);

    private:
        const TileGrid& grid_;
        Cell corner_{1, 1}; // no chunk's
        const Chunk* chunk_ = nullptr;
    };

    std::int32_t at(Cell cell) const { return Reader(*this).at(cell); }
    // Whether the cell changed. Throws an Error past the limits.
    bool set(Cell cell, std::int32_t value);
    // By columns. Adds the chunk if there is none.
    std::span<std::int32_t> values_of_chunk(Cell corner);
    static void check_chunk_count(std::size_t count);
    // In the order in which they were first set.
    const std::vector<Chunk>& chunks() const { return chunks_; }
    // In cells, round all that are set.
    Box extent() const;
    // The cells that join `start` and hold what it holds, without leaving `within`.
    std::vector<Cell> region(Cell start, const Box& within) const;

    // Counts no further than just past `limit`.
    std::size_t count_in(const Box& area, std::size_t limit) const;

    // Calls `visit(cell, value)` for each cell that is set and touches `area`.
    template <class Visit>
    void each_in(const Box& area, Visit&& visit) const {
        const Cell low = cell_at(area.min);
        const Cell high = cell_at(area.max);
        for (const Chunk& chunk : chunks_) chunk.each_in(low, high, visit);
    }

    static Cell cell_at(Vec2 point);
    static Box box_of(Cell cell, double size = 1) {
        return {{cell.x * size, cell.y * size}, {(cell.x + 1) * size, (cell.y + 1) * size}};
    }

private:
    std::vector<Chunk> chunks_;
    std::map<Cell, std::size_t> index_;
};

inline constexpr Box everywhere = Box::around({}, {1e30, 1e30});

// Both include their ends, and throw an Error past the stroke limit.
std::vector<Cell> cells_between(Cell from, Cell to);
std::vector<Cell> cells_along(Cell from, Cell to);

} // namespace diorama::prefab
