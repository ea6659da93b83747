// The bytes that tile layers and collision share, and their base64 text.
#pragma once

#include "tilemap.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::prefab {

inline constexpr std::string_view damaged_layer = "The tile layer is damaged";
inline constexpr std::string_view damaged_collision = "The collision data is damaged";

bool is_within_reach(Vec2 cell);
void check_tile_size(const Tilemap& tilemap);

// Where a grid lies among the bytes.
struct StoredGrid {
    struct Chunk {
        Cell corner;
        std::size_t offset = 0;
        std::size_t size = 0;
    };
    std::size_t offset = 0; // of its count of chunks
    std::size_t end = 0;
    std::vector<Chunk> chunks;
};

// Decodes only the bytes that it reads. All throw an Error at damage.
class TileReader {
public:
    explicit TileReader(std::string_view text);

    std::int32_t integer();
    std::int32_t count();
    // A layer's settings and palette, which come before its grid.
    Tilemap layer_head();
    TileGrid grid(std::size_t value_limit);
    // It takes `known` chunks, in order, on trust. `changed` gets the corners of the others, and of any that it misses.
    StoredGrid skip_grid(std::span<const StoredGrid::Chunk> known = {}, std::vector<Cell>* changed = nullptr);
    // Steps over these bytes if they come next.
    bool skip(std::string_view bytes);
    std::string bytes_passed() { return std::string(bytes_at(0, at_)); }
    // What follows could not be kept through an edit.
    void finish() const;

    void read_chunk(const StoredGrid::Chunk& chunk, std::size_t value_limit, TileGrid& into);
    bool holds_before(std::size_t end, std::string_view bytes) {
        return bytes.size() <= end && bytes_at(end - bytes.size(), bytes.size()) == bytes;
    }
    // Turns splices of the bytes into splices of the text, some of which may be shifts (model/patches.hpp).
    std::vector<Splice> text_splices(const std::vector<Splice>& splices);

private:
    std::string_view text_of_bytes(std::size_t offset, std::size_t size) const;
    // Valid until the next call.
    std::string_view bytes_at(std::size_t offset, std::size_t size);
    const unsigned char* take(std::size_t size);
    void skip(std::size_t size);
    std::string text();

    std::string_view text_; // without its padding
    std::size_t padded_size_;
    std::size_t size_;
    std::size_t at_ = 0;
    std::string decoded_;
};

struct TileWriter {
    using Renumbering = std::span<const std::int32_t>; // empty for none

    void integer(std::int64_t value);
    void settings(const Tilemap& tilemap);
    void tile(const Tile& tile);
    // False, with nothing written, if it is empty.
    bool chunk(const TileGrid::Chunk& chunk, Renumbering stored = {});
    void grid(const TileGrid& grid, Renumbering stored = {});
    std::string text() const;

    std::string bytes;
};

} // namespace diorama::prefab
