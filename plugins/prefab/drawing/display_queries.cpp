// What a Display answers: quads, pictures, bounds and picks.
#include "display.hpp"

#include <set>

namespace diorama::prefab {
namespace {

// Low z first, then what stands higher in the world, then the order of finding.
struct Depth {
    int z;
    float lowness;
    std::uint32_t index;
    friend bool operator<(const Depth& a, const Depth& b) {
        return a.z != b.z ? a.z < b.z : a.lowness != b.lowness ? a.lowness < b.lowness : a.index < b.index;
    }

    static Depth at(int z, double y, std::size_t index) {
        return {z, static_cast<float>(std::fmin(std::fmax(-y, -1e30), 1e30)), static_cast<std::uint32_t>(index)};
    }
};

// A picture is made in bands, so that a large world is never all in memory as quads.
constexpr int band_height = 256;

} // namespace

const TileLayer* Display::layer(Entity entity) const {
    const auto found = layers_.find(entity);
    return found == layers_.end() ? nullptr : &found->second;
}

Quad Display::sprite_quad(Entity entity) const {
    const Placed& placed = placed_[entity];
    const Vec2 size = placed.sprite->size * placed.world.scale;
    const Vec2 right = placed.world.angle == 0 ? Vec2{1, 0} : rotated({1, 0}, placed.world.angle);
    Patch patch{placed.world.position, right * size.x, Vec2{right.y, -right.x} * size.y};
    patch.corner = patch.at({-placed.sprite->pivot.x, placed.sprite->pivot.y - 1});
    return placed.sprite->on(patch, placed.tint);
}

Pose Display::pose(Entity entity) const {
    if (!is_ui(entity)) return placed_[entity].world;
    const UiBox& box = ui_boxes_.at(entity);
    return {camera_.from_screen(box.patch()).at(box.pivot), box.angle, box.scale};
}

std::optional<Patch> Display::outline(Entity entity) const {
    if (is_ui(entity)) return camera_.from_screen(ui_boxes_.at(entity).patch());
    if (const TileLayer* tiles = layer(entity))
        return tiles->bounds.empty() ? std::nullopt : std::optional(Patch::upright(tiles->bounds));
    return sprite(entity) ? std::optional(sprite_quad(entity).patch) : std::nullopt;
}

Box Display::bounds(const Scene& scene, std::span<const Entity> entities) const {
    Box drawn;
    Box points;
    for (const Entity root : entities) {
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            if (!is_shown(entity) && entity != root) continue;
            if (const std::optional<Patch> patch = outline(entity)) drawn.add(patch->bounds());
            else points.add(pose(entity).position);
        }
    }
    return drawn.empty() ? points : drawn;
}

Box Display::bounds() const {
    Box drawn;
    Box points;
    for (Entity entity = 0; entity < extents_.size(); ++entity)
        (placed_[entity].kind == Kind::marker ? points : drawn).add(extents_[entity].box());
    return drawn.empty() ? points : drawn;
}

std::optional<DrawList> Display::world_quads(const Box& area, std::size_t limit) const {
    std::vector<Entity> found;
    each_touching(area, [&](Entity entity) {
        if (placed_[entity].kind != Kind::marker) found.push_back(entity);
        return found.size() <= limit;
    });
    std::size_t count = found.size();
    const auto in_cells = [&](const TileLayer& tiles) {
        return Box{area.min / tiles.map.tile_size, area.max / tiles.map.tile_size};
    };
    for (const auto& [entity, tiles] : layers_)
        if (is_shown(entity) && count <= limit) count += tiles.map.grid.count_in(in_cells(tiles), limit);
    if (count > limit) return {};

    DrawList quads;
    std::vector<Depth> depths;
    quads.reserve(count);
    depths.reserve(count);
    // Tiles are found first, so that they lie behind sprites that they tie with.
    for (const Entity entity : found) {
        if (placed_[entity].kind != Kind::layer) continue;
        const TileLayer& tiles = *layer(entity);
        tiles.map.grid.each_in(in_cells(tiles), [&](Cell cell, std::int32_t index) {
            if (!tiles.sprites[index]) return;
            const Box box = TileGrid::box_of(cell, tiles.map.tile_size);
            depths.push_back(Depth::at(tiles.map.z_index, box.centre().y, quads.size()));
            quads.push_back(tiles.sprites[index]->on(Patch::upright(box)));
        });
    }
    for (const Entity entity : found) {
        if (placed_[entity].kind != Kind::sprite) continue;
        depths.push_back(Depth::at(placed_[entity].z, placed_[entity].world.position.y, quads.size()));
        quads.push_back(sprite_quad(entity));
    }
    std::sort(depths.begin(), depths.end());
    DrawList sorted;
    sorted.reserve(quads.size());
    for (const Depth& depth : depths) sorted.push_back(quads[depth.index]);
    return sorted;
}

DrawList Display::ui_quads() const {
    DrawList quads;
    for (const UiQuad& drawn : ui_quads_) quads.emplace_back(drawn.quad).patch = camera_.from_screen(drawn.quad.patch);
    return quads;
}

Bitmap Display::render(const Box& area, int width, int height, Colour background, bool with_ui) const {
    Bitmap picture(width, height);
    const DrawList overlay = with_ui ? ui_quads() : DrawList();
    const auto y_of = [&](int row) { return area.max.y - area.size().y * row / height; };
    for (int top = 0; top < height; top += band_height) {
        Bitmap band(width, std::min(band_height, height - top), background);
        const Box part{{area.min.x, y_of(top + band.height)}, {area.max.x, y_of(top)}};
        paint(band, part, world_quads(part).value_or(DrawList()));
        paint(band, part, overlay);
        std::ranges::copy(band.pixels, &picture.at(0, top));
    }
    return picture;
}

std::vector<Entity> Display::entities_in(const Box& area, bool with_ui) const {
    std::vector<Entity> found;
    each_touching(area, [&](Entity entity) {
        if (placed_[entity].kind != Kind::layer) found.push_back(entity);
        return true;
    });
    for (const UiQuad& drawn : ui_quads_) {
        if (with_ui && camera_.from_screen(drawn.quad.patch).bounds().overlaps(area) &&
            (found.empty() || found.back() != drawn.entity))
            found.push_back(drawn.entity);
    }
    return found;
}

std::vector<Entity> Display::markers_in(const Box& area, std::size_t limit) const {
    std::vector<Entity> found;
    each_touching(area, [&](Entity entity) {
        if (extents_[entity].left == extents_[entity].right && placed_[entity].kind == Kind::marker)
            found.push_back(entity);
        return found.size() <= limit;
    });
    return found.size() <= limit ? found : std::vector<Entity>();
}

std::vector<Entity> Display::entities_at(Vec2 point, double reach, bool with_ui) const {
    std::vector<Depth> depths;
    each_touching({point, point}, [&](Entity entity) {
        const Placed& placed = placed_[entity];
        if (placed.kind == Kind::sprite && sprite_quad(entity).covers(point))
            depths.push_back(Depth::at(placed.z, placed.world.position.y, entity));
        return true;
    });
    std::sort(depths.begin(), depths.end());
    std::vector<Entity> found;
    std::ranges::transform(depths, std::back_inserter(found), &Depth::index);
    std::ranges::copy(markers_in(Box::around(point, {reach, reach}), SIZE_MAX), std::back_inserter(found));
    for (const UiQuad& drawn : ui_quads_) {
        // Text is hit between its letters too.
        const Quad block{camera_.from_screen(drawn.quad.patch), nullptr, {}, drawn.quad.tint};
        if (with_ui && block.covers(point)) found.push_back(drawn.entity);
    }
    std::ranges::reverse(found);
    return found;
}

std::vector<Display::Problem> Display::problems() const {
    std::vector<Problem> found;
    std::set<const Sprite*> reported;
    const auto check = [&](Entity entity, const Sprite* shown) {
        if (shown && !shown->problem.empty() && reported.insert(shown).second)
            found.push_back({entity, shown->problem});
    };
    for (const auto& [entity, tiles] : layers_) {
        if (!tiles.problem.empty()) found.push_back({entity, tiles.problem, true});
        for (const Sprite* shown : tiles.sprites) check(entity, shown);
    }
    if (!art_->sprites.has_problems()) return found;
    for (Entity entity = 0; entity < placed_.size(); ++entity) check(entity, sprite(entity));
    return found;
}

} // namespace diorama::prefab
