#include "engine/painter.hpp"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <functional>
#include <utility>

namespace diorama::dungeon {
namespace {

// A 15-bit colour, and 0 with `opaque` unset for a transparent pixel.
struct LayerPixel {
    unsigned colour = 0;
    bool opaque = false;
};

template <class Operation>
unsigned per_channel(unsigned left, unsigned right, Operation operation) {
    unsigned mixed = 0;
    for (const int shift : {0, 5, 10}) {
        const int value = operation(static_cast<int>(left >> shift & 31), static_cast<int>(right >> shift & 31));
        mixed |= std::clamp(value, 0, 31) << shift;
    }
    return mixed;
}
unsigned mean_colour(unsigned left, unsigned right) {
    return per_channel(left, right, [](int a, int b) { return (a + b) / 2; });
}

// Mixes the layers as the game's screen settings do for each layer mode.
class Mixer {
public:
    Mixer(const Drawing& drawing, const Look& look)
        : drawing_(drawing), look_(look), mode_(look.upper ? drawing.layer_mode : 1),
          dark_(look.dark && drawing.darkness >= 0 && look.upper), shows_lower_(look.lower && mode_ != 0) {}

    // Cells with one key look the same.
    std::uint32_t key(int cell) const {
        return (look_.upper ? drawing_.tiles[cell] : 0U) << 16 |
               (shows_lower_ ? drawing_.tiles[layer_cells + cell] : 0U);
    }

    void paint(std::uint32_t key, Colour* out) const {
        const unsigned upper = key >> 16, lower = key & 0xFFFF;
        const bool lower_in_front = (lower & priority_bit) || !(upper & priority_bit);
        for (int y = 0; y < tile_pixels; ++y, out += room_pixels) {
            for (int x = 0; x < tile_pixels; ++x) {
                out[x] = screen_colour(mix(look_.upper ? pixel(upper, x, y) : LayerPixel(),
                                           shows_lower_ ? pixel(lower, x, y) : LayerPixel(), lower_in_front));
            }
        }
    }

    LayerPixel pixel(unsigned word, int x, int y) const {
        const int index = tile_pixel(*drawing_.tileset, word, x, y, look_.frame);
        return index == 0 ? LayerPixel() : LayerPixel{drawing_.palette[(word >> 6 & 0x70) + index], true};
    }

private:
    unsigned mix(LayerPixel upper, LayerPixel lower, bool lower_in_front) const {
        const unsigned front = lower.opaque && (lower_in_front || !upper.opaque) ? lower.colour : upper.colour;
        if (dark_) {
            const unsigned grey = drawing_.darkness * 0x421;
            const unsigned taken = mode_ == 2 ? front : mode_ != 3 && lower.opaque ? lower.colour : grey;
            return per_channel(mode_ == 3 ? front : upper.colour, taken, std::minus());
        }
        switch (mode_) {
        case 2: return upper.opaque ? upper.colour : look_.by_spawn ? lower.colour : mean_colour(lower.colour, 0);
        case 3: return front;
        case 4: return lower.opaque ? mean_colour(upper.colour, lower.colour) : upper.colour;
        case 7: return per_channel(upper.colour, lower.colour, std::plus());
        default: return upper.opaque ? upper.colour : lower.colour;
        }
    }

    const Drawing& drawing_;
    const Look& look_;
    int mode_;
    bool dark_, shows_lower_;
};

using Cells = std::bitset<layer_cells>;

// A room has only a few hundred different cells, so each is mixed once and then copied.
void paint_cells(Bitmap& bitmap, const Mixer& mixer, const Cells& cells) {
    struct Painted {
        std::uint32_t key = 0;
        const Colour* pixels = nullptr;
    };
    std::vector<Painted> seen(2048);
    for (int cell = 0; cell < layer_cells; ++cell) {
        if (!cells[cell]) continue;
        Colour* out = &bitmap.at(cell % room_tiles * tile_pixels, cell / room_tiles * tile_pixels);
        const std::uint32_t key = mixer.key(cell);
        Painted& twin = seen[key * 0x9E3779B1U >> 21];
        if (twin.pixels && twin.key == key) {
            for (int y = 0; y < tile_pixels; ++y)
                std::memcpy(out + y * room_pixels, twin.pixels + y * room_pixels, tile_pixels * sizeof(Colour));
        } else {
            mixer.paint(key, out);
        }
        twin = {key, out};
    }
}

void paint_sprites(Bitmap& bitmap, const Drawing& drawing, const Look& look) {
    for (const PlacedSprite& sprite : drawing.sprites)
        if (sprite.layer == 0 ? look.upper : look.lower) stamp(bitmap, sprite.picture->bitmap, sprite.at);
}

void mark_under_sprites(Cells& cells, const Drawing& drawing) {
    const auto tile_of = [](int pixel) { return std::clamp(pixel / tile_pixels, 0, room_tiles - 1); };
    for (const PlacedSprite& sprite : drawing.sprites) {
        const Bitmap& bitmap = sprite.picture->bitmap;
        for (int y = tile_of(sprite.at.y); y <= tile_of(sprite.at.y + bitmap.height); ++y)
            for (int x = tile_of(sprite.at.x); x <= tile_of(sprite.at.x + bitmap.width); ++x)
                cells.set(cell_at(0, x, y));
    }
}

bool look_alike(const PlacedSprite& a, const PlacedSprite& b) {
    return a.at.x == b.at.x && a.at.y == b.at.y && a.layer == b.layer && a.picture->bitmap == b.picture->bitmap;
}

} // namespace

bool Painter::paint(const Drawing& drawing, const Look& look) {
    const bool new_frame = std::exchange(look_.frame, look.frame) != look.frame;
    Cells stale;
    if (look != look_ || drawing.tileset != painted_.tileset || drawing.palette != painted_.palette ||
        drawing.layer_mode != painted_.layer_mode || drawing.darkness != painted_.darkness) {
        stale.set();
    } else {
        for (int cell = 0; cell < room_cells; ++cell) {
            const unsigned word = drawing.tiles[cell];
            if (word != painted_.tiles[cell] || (new_frame && Tileset::is_animated(word & 0x3FF)))
                stale[cell % layer_cells] = true;
        }
        if (!std::ranges::equal(drawing.sprites, painted_.sprites, look_alike)) {
            mark_under_sprites(stale, painted_);
            mark_under_sprites(stale, drawing);
        }
    }
    if (stale.none()) return false;
    if (bitmap_.pixels.empty()) bitmap_ = Bitmap(room_pixels, room_pixels);
    paint_cells(bitmap_, Mixer(drawing, look), stale);
    paint_sprites(bitmap_, drawing, look);
    look_ = look;
    painted_ = {.tiles = drawing.tiles,
                .tileset = drawing.tileset,
                .palette = drawing.palette,
                .layer_mode = drawing.layer_mode,
                .darkness = drawing.darkness,
                .sprites = drawing.sprites};
    return true;
}

Bitmap paint(const Drawing& drawing, const Look& look) {
    Bitmap bitmap(room_pixels, room_pixels);
    paint_cells(bitmap, Mixer(drawing, look), Cells().set());
    paint_sprites(bitmap, drawing, look);
    return bitmap;
}

Bitmap paint_things(const Drawing& drawing) {
    TileBox box;
    for (const TileWrite& write : drawing.writes)
        if (write.footprint >= 0) box.add(write.cell % room_tiles, write.cell / room_tiles % room_tiles);
    Bitmap bitmap(box.width * tile_pixels, box.height * tile_pixels);
    const Look look;
    const Mixer mixer(drawing, look);
    for (const int layer : {1, 0}) {
        for (int y = 0; y < bitmap.height; ++y) {
            for (int x = 0; x < bitmap.width; ++x) {
                const std::int32_t last =
                    drawing.last_writes[cell_at(layer, box.x + x / tile_pixels, box.y + y / tile_pixels)];
                if (last < 0 || drawing.writes[last].footprint < 0) continue;
                const LayerPixel pixel = mixer.pixel(drawing.writes[last].tile, x % tile_pixels, y % tile_pixels);
                if (pixel.opaque) bitmap.at(x, y) = screen_colour(pixel.colour);
            }
        }
    }
    return bitmap;
}

Bitmap shrink(const Bitmap& bitmap, int factor) {
    Bitmap small(bitmap.width / factor, bitmap.height / factor);
    const unsigned count = factor * factor;
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            // Two channels to a sum, each with 32 bits of its own.
            std::uint64_t red_blue = 0, green_alpha = 0;
            for (int v = 0; v < factor; ++v) {
                for (int u = 0; u < factor; ++u) {
                    const std::uint64_t colour = bitmap.at(x * factor + u, y * factor + v);
                    red_blue += (colour & 0xFF) | (colour >> 16 & 0xFF) << 32;
                    green_alpha += (colour >> 8 & 0xFF) | (colour >> 24) << 32;
                }
            }
            const auto mean = [count](std::uint64_t sum) { return static_cast<std::uint32_t>(sum) / count; };
            small.at(x, y) = rgba(mean(red_blue), mean(green_alpha), mean(red_blue >> 32), mean(green_alpha >> 32));
        }
    }
    return small;
}

void stamp(Bitmap& target, const Bitmap& source, Pixel at) {
    for (int y = std::max(0, -at.y); y < std::min(source.height, target.height - at.y); ++y)
        for (int x = std::max(0, -at.x); x < std::min(source.width, target.width - at.x); ++x)
            if (source.at(x, y) != 0) target.at(at.x + x, at.y + y) = source.at(x, y);
}

} // namespace diorama::dungeon
