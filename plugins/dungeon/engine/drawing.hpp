// What the ROM's code drew for a room, and which thing drew what. A Drawing is a plain value: it outlives its renderer.
#pragma once

#include "model/globals.hpp"
#include "model/things.hpp"

#include <diorama/kit/bitmap.hpp>

#include <algorithm>
#include <memory>

namespace diorama::dungeon {

inline constexpr int tile_pixels = 8;
inline constexpr int room_pixels = room_tiles * tile_pixels;
inline constexpr int layer_cells = room_tiles * room_tiles;
inline constexpr int room_cells = 2 * layer_cells;
inline constexpr int priority_bit = 0x2000; // of a tile word
inline constexpr int animation_frames = 3;
inline constexpr double animation_step_seconds = 9.0 / 60;

// Layer 0 is the upper.
constexpr int cell_at(int layer, int x, int y) { return layer * layer_cells + y * room_tiles + x; }

struct TileBox {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const TileBox&) const = default;
    bool empty() const { return width == 0; }
    bool contains(int column, int row) const {
        return column >= x && column < x + width && row >= y && row < y + height;
    }
    void add(int column, int row);
};

// A colour index from 0 (transparent) to 15 for each pixel.
using TilePixels = std::array<std::uint8_t, tile_pixels * tile_pixels>;

struct Tileset {
    static constexpr int first_animated = 0x1B0, animated_count = 32;
    static constexpr unsigned count = 512;
    std::array<TilePixels, count + 1> still; // the last is blank, and stands for all higher numbers
    std::array<std::array<TilePixels, animated_count>, animation_frames> animated;

    static bool is_animated(unsigned number) { return number - first_animated < animated_count; }
    const TilePixels& tile(unsigned number, int frame) const {
        return is_animated(number) ? animated[frame][number - first_animated] : still[std::min(number, count)];
    }
};

struct SpritePicture {
    Bitmap bitmap;
    Pixel offset;         // of its top left corner from the sprite's place
    bool is_icon = false; // the sprite's code showed nothing, so this is a label with its id
};

struct PlacedSprite {
    Pixel at; // the picture's top left corner in the room
    int layer = 0;
    std::shared_ptr<const SpritePicture> picture;
};

struct TileWrite {
    std::uint16_t cell;
    std::uint16_t tile;
    std::int32_t footprint; // an index into Drawing::footprints, or -1 for the layout
    std::int32_t previous;  // the write to this cell that it covers, or -1 for the floor
};

// Where an object, door, block or torch drew.
struct Footprint {
    Thing thing;
    TileBox bounds;        // for one that draws nothing, a marker's box at its place
    bool blank = true;     // it drew nothing
    bool wraps = false;    // it ran off an edge and came back elsewhere
    bool corrupts = false; // it wrote over memory beyond both tilemaps
};

struct Fault {
    std::string message; // "Chest (F99) at 12, 20 hangs the game's drawing code"
    std::optional<Thing> thing;
};

// How a drawing is turned into pixels.
struct Look {
    bool upper = true;
    bool lower = true;
    bool dark = false;     // dark rooms as the game shows them, instead of lit
    bool by_spawn = false; // a dimmed lower layer is at full brightness for a player who starts in the room
    int frame = 0;         // of the animated tiles
    bool operator==(const Look&) const = default;
};

struct Drawing {
    std::vector<std::uint16_t> tiles;    // tile words, by cell
    std::vector<std::uint8_t> collision; // tile types by cell, if they were asked for
    std::shared_ptr<const Tileset> tileset;
    std::array<std::uint16_t, 256> palette{};
    int layer_mode = 0;                // as the objects left it
    int darkness = -1;                 // the grey that a dark room subtracts; -1 in a lit one
    std::vector<PlacedSprite> sprites; // one for each of the room's, if they were asked for

    std::vector<Footprint> footprints;     // in drawing order
    std::vector<TileWrite> writes;         // likewise
    std::vector<std::int32_t> last_writes; // by cell: an index into `writes`, or -1
    std::optional<Fault> fault;            // with one, the rest is what was drawn until then

    // Null for sprites, items, entrances, and things that were not shown.
    const Footprint* footprint(Thing thing) const;
    // Every cell that a thing wrote, covered or not, in order.
    std::vector<int> cells_of(Thing thing) const;
    // Sprites, objects, doors, blocks and torches at a room pixel, for picking and clicking through: first those with
    // an opaque pixel there and markers, front to back, and then those that only wrote the tile.
    Things things_at(Pixel pixel, const Look& look = {}) const;
};

// The colour index, from 0 to 15, of a pixel of a tile word.
inline int tile_pixel(const Tileset& tileset, unsigned word, int x, int y, int frame) {
    return tileset.tile(word & 0x3FF, frame)[(word & 0x8000 ? 7 - y : y) * tile_pixels + (word & 0x4000 ? 7 - x : x)];
}

// From the game's 0bbbbbgggggrrrrr.
constexpr Colour screen_colour(unsigned word) {
    const auto widen = [](unsigned five) { return (five & 31) << 3 | (five & 31) >> 2; };
    return rgba(widen(word), widen(word >> 5), widen(word >> 10));
}

} // namespace diorama::dungeon
