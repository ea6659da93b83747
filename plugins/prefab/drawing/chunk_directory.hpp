// Where the chunks of a tile layer or of collision lie among its bytes. It follows the text as that changes.
#pragma once

#include "model/text_mark.hpp"
#include "tile_bytes.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace diorama::prefab {

class ChunkDirectory {
public:
    enum class Of : std::uint8_t { layer, collision };

    class Grid : public StoredGrid {
    public:
        Grid(StoredGrid stored, std::int32_t level);
        // Null if there is none.
        const Chunk* find(Cell corner) const;
        // Only decoding the whole can settle a chunk that is stored twice.
        bool has_repeats() const { return by_corner_.size() != chunks.size(); }

        std::int32_t elevation;

    private:
        boost::unordered_flat_map<std::uint64_t, std::uint32_t> by_corner_;
    };
    // For each grid, the corners of the chunks that may have come, gone or changed.
    using Changes = std::vector<std::vector<Cell>>;

    explicit ChunkDirectory(Of what) : what_(what) {}

    // Returns nothing if it cannot tell what has changed, or if more than chunks have. Throws an Error at damage.
    std::optional<Changes> follow(std::string_view text, const TextMark& mark = {});

    const Tilemap& head() const { return head_; }             // of a layer
    const std::vector<Grid>& grids() const { return grids_; } // a layer has one
    // Null if there is none, or if it has repeats.
    const Grid* sound_grid(std::int32_t elevation) const;
    std::string_view damage() const { return what_ == Of::layer ? damaged_layer : damaged_collision; }
    void read(TileReader& reader, const StoredGrid::Chunk& chunk, TileGrid& into) const;

    std::map<std::int32_t, std::size_t> last_seen; // the chunk in which a search last found each tile

private:
    bool read_grids(TileReader& reader, const std::vector<Grid>& old, Changes& changes);

    Of what_;
    TextMark mark_;
    Tilemap head_;
    std::string head_bytes_;
    std::vector<Grid> grids_;
};

} // namespace diorama::prefab
