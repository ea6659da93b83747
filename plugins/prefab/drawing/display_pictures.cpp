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

// Whether a span, in pixels, may hold the centre of one.
bool spans_a_centre(double from, double to) { return std::floor(to - 0.45) >= from - 0.55; }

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
            const Texture& flat =
                easel->flat_layers.emplace_back(flattened(tiles, area, easel->bitmap.width, easel->bitmap.height));
            add({Patch::upright(area), &flat, {{0, 0}, flat.size()}}, tiles.map.z_index, INFINITY);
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
    each_touching(area, [&](Entity entity) {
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
    const Vec2 scale = Vec2{easel.bitmap.width + 0.0, easel.bitmap.height + 0.0} / area.size();
    std::vector<Entity> found;
    each_touching(area, [&](Entity entity) {
        const Box box = extents_[entity].box();
        const Vec2 low = (box.min - area.min) * scale;
        const Vec2 high = (box.max - area.min) * scale;
        if (spans_a_centre(low.x, high.x) && spans_a_centre(low.y, high.y) && (!only || (*only)[entity]))
            found.push_back(entity);
        return true;
    });
    easel.quads = sorted_quads(found, area, &easel);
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
