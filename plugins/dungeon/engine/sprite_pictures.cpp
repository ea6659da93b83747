#include "engine/sprite_pictures.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

// Hexadecimal digits of 3 by 5 pixels: an octal digit for each row, top first.
constexpr std::array<unsigned, 16> icon_digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111,
                                               075757, 075717, 025755, 065656, 034443, 065556, 074747, 074744};

SpritePicture sprite_icon(const Sprite& sprite) {
    constexpr int side = 16;
    const Colour ink = rgb(0xFFFFFF);
    Bitmap icon(side, side, sprite.overlord ? rgb(0x6A3FA0) : rgb(0xA83246));
    for (int i = 0; i < side; ++i) icon.at(i, 0) = icon.at(i, side - 1) = icon.at(0, i) = icon.at(side - 1, i) = ink;
    for (int place = 0; place < 2; ++place) {
        const unsigned digit = icon_digits[sprite.id >> 4 * (1 - place) & 15];
        for (int y = 0; y < 10; ++y)
            for (int x = 0; x < 3; ++x)
                if (digit >> (14 - y / 2 * 3 - x) & 1) icon.at(4 + 5 * place + x, 3 + y) = ink;
    }
    return {std::move(icon), {}, true};
}

int part_side(const SpritePart& part) { return part.large ? 16 : 8; }

} // namespace

SpritePicture picture_sprite(const Sprite& sprite, const SpritePose& pose, const SpriteTiles& tiles,
                             std::span<const std::uint16_t, 256> palette) {
    if (pose.empty()) return sprite_icon(sprite);
    Pixel first = pose[0].at, last = first;
    for (const SpritePart& part : pose) {
        first = {std::min(first.x, part.at.x), std::min(first.y, part.at.y)};
        last = {std::max(last.x, part.at.x + part_side(part)), std::max(last.y, part.at.y + part_side(part))};
    }
    Bitmap bitmap(last.x - first.x, last.y - first.y);
    bool shows = false;
    for (const SpritePart& part : pose) {
        const int side = part_side(part);
        const int colours = 128 + 16 * (part.attributes >> 1 & 7);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const int u = part.attributes & 0x40 ? side - 1 - x : x, v = part.attributes & 0x80 ? side - 1 - y : y;
                // A large part is four tiles of a page that is 16 wide and wraps both ways.
                const int tile = (part.tile & 0x100) | ((part.tile + v / 8 * 16) & 0xF0) | ((part.tile + u / 8) & 0x0F);
                const int index = tiles[tile][v % 8 * tile_pixels + u % 8];
                Colour& pixel = bitmap.at(part.at.x - first.x + x, part.at.y - first.y + y);
                if (index == 0 || pixel != 0) continue;
                pixel = screen_colour(palette[colours + index]);
                shows = true;
            }
        }
    }
    return shows ? SpritePicture{std::move(bitmap), first} : sprite_icon(sprite);
}

} // namespace diorama::dungeon
