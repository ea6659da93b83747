// What a Display answers: poses, bounds and picks.
#include "display.hpp"

#include <set>

namespace diorama::prefab {

const TileLayer* Display::layer(Entity entity) const {
    const auto found = layers_.find(entity);
    return found == layers_.end() ? nullptr : &found->second;
}

Quad Display::sprite_quad(Entity entity) const {
    const Placed& placed = placed_[entity];
    return placed.sprite->on(placed.sprite->standing_at(placed.world), placed.tint);
}

Pose Display::pose(Entity entity) const {
    if (!is_ui(entity)) return placed_[entity].world;
    const UiBox& box = ui_parts_.at(entity).box;
    return {camera_.from_screen(box.patch()).at(box.pivot), box.angle, box.scale};
}

std::optional<Patch> Display::outline(Entity entity) const {
    if (is_ui(entity)) return camera_.from_screen(ui_parts_.at(entity).box.patch());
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

std::vector<Entity> Display::entities_in(const Box& area, bool with_ui, std::size_t limit) const {
    std::vector<Entity> found;
    extents_.each_touching(area, [&](Entity entity) {
        if (placed_[entity].kind != Kind::layer) found.push_back(entity);
        return found.size() <= limit;
    });
    for (const UiQuad& drawn : ui_quads_) {
        if (with_ui && camera_.from_screen(drawn.quad.patch).bounds().overlaps(area) &&
            (found.empty() || found.back() != drawn.entity))
            found.push_back(drawn.entity);
    }
    return found;
}

std::vector<Entity> Display::markers_in(const Scene& scene, const Box& area, std::size_t limit) const {
    std::vector<Entity> found;
    extents_.each_touching(area, [&](Entity entity) {
        if (extents_[entity].left == extents_[entity].right && placed_[entity].kind == Kind::marker &&
            scene.first_child(entity) == no_entity)
            found.push_back(entity);
        return found.size() <= limit;
    });
    return found.size() <= limit ? found : std::vector<Entity>();
}

std::vector<Entity> Display::entities_at(Vec2 point, bool with_ui) const {
    std::vector<Depth> depths;
    extents_.each_touching({point, point}, [&](Entity entity) {
        const Placed& placed = placed_[entity];
        if (placed.kind == Kind::sprite && sprite_quad(entity).covers(point))
            depths.push_back(Depth::at(placed.z, placed.world.position.y, entity));
        return true;
    });
    std::sort(depths.begin(), depths.end());
    std::vector<Entity> found;
    std::ranges::transform(depths, std::back_inserter(found), &Depth::index);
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
