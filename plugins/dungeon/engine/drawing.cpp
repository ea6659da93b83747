#include "engine/drawing.hpp"

#include <algorithm>

namespace diorama::dungeon {

void TileBox::add(int column, int row) {
    if (empty()) *this = {column, row, 1, 1};
    const int right = std::max(x + width, column + 1), bottom = std::max(y + height, row + 1);
    x = std::min(x, column);
    y = std::min(y, row);
    width = right - x;
    height = bottom - y;
}

const Footprint* Drawing::footprint(Thing thing) const {
    const auto order = [](Thing of) { return std::tuple(of.kind, of.list, of.index); };
    const auto found = std::ranges::lower_bound(footprints, order(thing), {},
                                                [&](const Footprint& footprint) { return order(footprint.thing); });
    return found != footprints.end() && found->thing == thing ? &*found : nullptr;
}

std::vector<int> Drawing::cells_of(Thing thing) const {
    std::vector<int> cells;
    if (const Footprint* found = footprint(thing)) {
        for (const TileWrite& write : writes)
            if (write.footprint == found - footprints.data()) cells.push_back(write.cell);
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

Things Drawing::things_at(Pixel pixel, const Look& look) const {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= room_pixels || pixel.y >= room_pixels) return {};
    const auto is_shown = [&](int layer) { return layer == 0 ? look.upper : look.lower; };
    const int x = pixel.x / tile_pixels, y = pixel.y / tile_pixels;
    Things hits, misses;

    for (int index = static_cast<int>(sprites.size()) - 1; index >= 0; --index) {
        const PlacedSprite& sprite = sprites[index];
        const Bitmap& bitmap = sprite.picture->bitmap;
        const int u = pixel.x - sprite.at.x, v = pixel.y - sprite.at.y;
        if (is_shown(sprite.layer) && u >= 0 && v >= 0 && u < bitmap.width && v < bitmap.height)
            (bitmap.at(u, v) != 0 ? hits : misses).push_back({Kind::sprite, index});
    }
    for (std::size_t index = footprints.size(); index-- > 0;) {
        const Footprint& marker = footprints[index];
        if (marker.blank && marker.bounds.contains(x, y) && is_shown(marker.thing.list == lower_list))
            hits.push_back(marker.thing);
    }

    // The top writes of both layers are what the eye can see; what they cover comes after both.
    std::array<std::int32_t, 2> tops{look.upper ? last_writes[cell_at(0, x, y)] : -1,
                                     look.lower ? last_writes[cell_at(1, x, y)] : -1};
    const auto has_priority = [&](int layer) { return (tiles[cell_at(layer, x, y)] & priority_bit) != 0; };
    const auto is_opaque = [&](unsigned tile) {
        return tile_pixel(*tileset, tile, pixel.x % tile_pixels, pixel.y % tile_pixels, look.frame) != 0;
    };
    if (layer_mode == 3 && (has_priority(1) || !has_priority(0))) std::swap(tops[0], tops[1]);
    const auto take = [&](std::int32_t index) {
        const TileWrite& write = writes[index];
        if (write.footprint >= 0) (is_opaque(write.tile) ? hits : misses).push_back(footprints[write.footprint].thing);
    };
    for (const std::int32_t top : tops)
        if (top >= 0) take(top);
    for (const std::int32_t top : tops)
        for (std::int32_t index = top < 0 ? -1 : writes[top].previous; index >= 0; index = writes[index].previous)
            take(index);

    Things things;
    for (const Things* found : {&hits, &misses})
        for (const Thing thing : *found)
            if (std::ranges::find(things, thing) == things.end()) things.push_back(thing);
    return things;
}

} // namespace diorama::dungeon
