// A Display as quads and as pictures.
#include "display.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::prefab {
namespace {

// A picture is made in bands, so that a large world is never all in memory as quads.
constexpr int band_height = 256;
// Tiles of fewer pixels than this are looked up for each pixel, so that a picture's cost does not grow with its layers.
constexpr double finest_painted_tile = 4;

Box in_cells(const TileLayer& tiles, const Box& area) {
    return {area.min / tiles.map.tile_size, area.max / tiles.map.tile_size};
}

Texture flattened(const TileLayer& tiles, const Box& area, int width, int height) {
    Texture flat{Bitmap(width, height)};
    const Box cells = in_cells(tiles, area);
    const Vec2 step = cells.size() / Vec2{width + 0.0, height + 0.0};
    TileGrid::Reader reader(tiles.map.grid);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Vec2 at{cells.min.x + (x + pixel_centre) * step.x, cells.max.y - (y + pixel_centre) * step.y};
            const Cell cell = TileGrid::cell_at(at);
            const std::int32_t index = reader.at(cell);
            if (index != TileGrid::nothing && tiles.sprites[index])
                flat.bitmap.at(x, y) = tiles.sprites[index]->on({}).colour_at({at.x - cell.x, cell.y + 1 - at.y});
        }
    }
    return flat;
}

} // namespace

DrawList Display::sorted_quads(std::span<const Entity> entities, const Box& area, Easel* easel) const {
    DrawList quads;
    std::vector<Depth> depths;
    quads.reserve(entities.size());
    depths.reserve(entities.size());
    const auto add = [&](const Quad& quad, int z, double y) {
        depths.push_back(Depth::at(z, y, quads.size()));
        quads.push_back(quad);
    };
    // Tiles are found first, so that they lie behind sprites that they tie with.
    for (const Entity entity : entities) {
        if (placed_[entity].kind != Kind::layer) continue;
        const TileLayer& tiles = *layer(entity);
        if (easel && tiles.map.tile_size * easel->bitmap.width < finest_painted_tile * area.size().x) {
            add(easel->keep(flattened(tiles, area, easel->bitmap.width, easel->bitmap.height)), tiles.map.z_index,
                INFINITY);
            continue;
        }
        tiles.map.grid.each_in(in_cells(tiles, area), [&](Cell cell, std::int32_t index) {
            const Box box = TileGrid::box_of(cell, tiles.map.tile_size);
            if (const Sprite* tile = tiles.sprites[index])
                add(tile->on(Patch::upright(box)), tiles.map.z_index, box.centre().y);
        });
    }
    for (const Entity entity : entities) {
        const Placed& placed = placed_[entity];
        if (placed.kind == Kind::sprite) add(sprite_quad(entity), placed.z, placed.world.position.y);
    }
    std::sort(depths.begin(), depths.end());
    DrawList sorted;
    sorted.reserve(quads.size());
    for (const Depth& depth : depths) sorted.push_back(quads[depth.index]);
    return sorted;
}

std::optional<DrawList> Display::world_quads(const Box& area, std::size_t limit) const {
    std::vector<Entity> found;
    extents_.each_touching(area, [&](Entity entity) {
        if (placed_[entity].kind != Kind::marker) found.push_back(entity);
        return found.size() <= limit;
    });
    std::size_t count = found.size();
    for (const auto& [entity, tiles] : layers_)
        if (is_shown(entity) && count <= limit) count += tiles.map.grid.count_in(in_cells(tiles, area), limit);
    if (count > limit) return {};
    return sorted_quads(found, area, nullptr);
}

Easel Display::easel(const Box& area, Bitmap ground, const std::vector<bool>* only) const {
    Easel easel{area, std::move(ground)};
    const Vec2 pixel = area.size() / Vec2{easel.bitmap.width + 0.0, easel.bitmap.height + 0.0};
    std::vector<Entity> found;
    // A sprite smaller than a pixel could fall between two and vanish, so it is a dot of its colour instead.
    Texture dots;
    extents_.each_touching(area, [&](Entity entity) {
        const Placed& placed = placed_[entity];
        if (placed.kind == Kind::marker || (only && !(*only)[entity])) return true;
        const Box box = extents_[entity].box();
        if (placed.kind == Kind::layer || box.size().x >= pixel.x || box.size().y >= pixel.y) {
            found.push_back(entity);
            return true;
        }
        const Cell at = TileGrid::cell_at(Vec2{box.centre().x - area.min.x, area.max.y - box.centre().y} / pixel);
        if (at.x < 0 || at.y < 0 || at.x >= easel.bitmap.width || at.y >= easel.bitmap.height) return true;
        if (dots.bitmap.pixels.empty()) dots.bitmap = Bitmap(easel.bitmap.width, easel.bitmap.height);
        dots.bitmap.at(at.x, at.y) = tinted(placed.sprite->mean_colour, placed.tint);
        return true;
    });
    easel.quads = sorted_quads(found, area, &easel);
    if (!dots.bitmap.pixels.empty()) easel.quads.push_back(easel.keep(std::move(dots)));
    return easel;
}

Bitmap Display::render(const Box& area, int width, int height, Colour background, bool with_ui) const {
    Bitmap picture(width, height);
    const DrawList overlay = with_ui ? ui_quads() : DrawList();
    const auto y_of = [&](int row) { return area.max.y - area.size().y * row / height; };
    for (int top = 0; top < height; top += band_height) {
        const int rows = std::min(band_height, height - top);
        Easel band = easel({{area.min.x, y_of(top + rows)}, {area.max.x, y_of(top)}}, Bitmap(width, rows, background));
        std::ranges::copy(overlay, std::back_inserter(band.quads));
        while (!band.is_finished()) {
            checkpoint(top + rows * band.painted / band.quads.size(), height);
            band.paint_until(deadline_in(20));
        }
        std::ranges::copy(band.bitmap.pixels, &picture.at(0, top));
    }
    return picture;
}

} // namespace diorama::prefab
