// Pixels in memory, and PNG.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

// Red in the lowest byte, then green, blue and alpha. Not premultiplied.
using Colour = std::uint32_t;

constexpr Colour rgba(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return red | green << 8 | blue << 16 | alpha << 24;
}
constexpr Colour rgb(std::uint32_t hex) { return rgba(hex >> 16 & 255, hex >> 8 & 255, hex & 255); }
constexpr Colour faded(Colour colour, double opacity) {
    return (colour & 0xFFFFFF) | static_cast<Colour>((colour >> 24) * opacity) << 24;
}

struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels; // rows, top first

    Bitmap() = default;
    // Making a very large one can be Cancelled.
    Bitmap(int width, int height, Colour fill = 0);

    Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    Colour at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    friend bool operator==(const Bitmap&, const Bitmap&) = default;
};

inline constexpr int bitmap_side_limit = 16384;

// Throws an Error for bytes that are not a whole PNG, or whose sides pass the limit.
Bitmap decode_png(std::string_view bytes);
std::string encode_png(const Bitmap& bitmap);

} // namespace diorama
