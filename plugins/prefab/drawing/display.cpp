// How a Display follows its scene.
#include "display.hpp"

#include "model/pace.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

std::uint64_t node_version(const Scene& scene, Entity entity) {
    const PrefabNode* node = scene.node(entity);
    return node ? node->resolved_at : 0;
}

} // namespace

Camera Camera::of(const Scene& scene, const RenderSettings& settings) {
    const Json stored = scene.top()["camera"].value();
    const double size = number_at(stored, "orthographicSize");
    return {vector_at(stored, "position"), size > 0 ? size : settings.camera_size};
}

void Display::follow(const Scene& scene, Tweaks tweaks) {
    if (scene.revision() != revision_) end_preview();
    else if (tweaks.empty() && tweaks_.empty() && to_restore_.empty()) return;
    const std::vector<Entity> restored = std::exchange(to_restore_, {});
    std::optional<std::vector<Entity>> touched = revision_ == 0 ? std::nullopt : scene.touched_since(revision_);
    if (!touched || scene.structure_revision() > revision_) ui_changed_ = ui_order_changed_ = true;
    if (scene.revision() != revision_) forget_sketch();
    const bool only_prefabs_changed = !touched && revision_ != 0 && tweaks.empty() && tweaks_.empty() &&
                                      restored.empty() &&
                                      std::max(scene.text_revision(), scene.structure_revision()) <= revision_;
    revision_ = 0; // so that an update that is cancelled is followed by a whole one
    camera_ = Camera::of(scene, art_->sprites.settings());
    std::swap(tweaks, tweaks_);

    for (auto entity = static_cast<Entity>(scene.slot_count()); entity < placed_.size(); ++entity) vacate(entity);
    resize(scene.slot_count());
    std::vector<Entity> roots;
    if (touched) {
        for (const Tweaks* both : {&tweaks, &tweaks_})
            for (const auto& tweaked : *both) touched->push_back(tweaked.first);
        touched->insert(touched->end(), restored.begin(), restored.end());
        std::erase_if(*touched, [&](Entity entity) { return entity >= placed_.size(); });
        for (const Entity entity : *touched) {
            if (scene.role(entity) == Role::unused) vacate(entity);
            else roots.push_back(entity);
        }
        if (restored.empty()) place_singly(scene, roots);
        roots = scene.outermost(roots);
    } else {
        for (Entity entity = 0; entity < placed_.size(); ++entity)
            if (scene.role(entity) == Role::unused) vacate(entity);
        roots = scene.children(no_entity);
    }
    place_trees(scene, roots, only_prefabs_changed);
    if (!touched)
        for (const auto& part : ui_parts_) unsettled_ui_.push_back(part.first);
    lay_out_ui(scene);
    revision_ = scene.revision();
}

// By stages, since fetching the memory for a million entities takes long.
void Display::resize(std::size_t slots) {
    constexpr std::size_t stage = 1 << 16;
    if (slots > placed_.size() + stage) {
        placed_.reserve(slots);
        extents_.reserve(slots);
    }
    while (placed_.size() != slots) {
        if (slots > placed_.size() + stage) checkpoint(placed_.size(), slots);
        placed_.resize(std::min(slots, placed_.size() + stage));
        extents_.resize(placed_.size());
    }
}

// Of a few, leaves only those that move what is below them.
void Display::place_singly(const Scene& scene, std::vector<Entity>& entities) {
    constexpr std::size_t few = 64;
    if (entities.size() > few) return;
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    std::erase_if(entities, [&](Entity entity) {
        if (scene.first_child(entity) == no_entity) return false;
        const Kind kind = placed_[entity].kind;
        read(scene, entity);
        // One above it may yet move, and then this is placed again.
        return !place(scene, entity) && placed_[entity].kind == kind;
    });
}

void Display::place_trees(const Scene& scene, const std::vector<Entity>& roots, bool only_changed_nodes) {
    std::vector<bool> moved(only_changed_nodes ? placed_.size() : 0);
    Pace pace(scene.size());
    for (const Entity root : roots) {
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            pace.step();
            if (!only_changed_nodes || placed_[entity].node_version != node_version(scene, entity)) read(scene, entity);
            else if (entity == root || !moved[scene.parent(entity)]) continue;
            if (place(scene, entity) && only_changed_nodes) moved[entity] = true;
        }
    }
}

void Display::vacate(Entity entity) {
    changed_area_.add(extents_.set(entity, {}).box());
    const Kind kind = std::exchange(placed_[entity], {}).kind;
    if (kind == Kind::layer) {
        chunk_count_ -= layers_[entity].chunk_count;
        layers_.erase(entity);
    }
    if (kind != Kind::ui) return;
    if (const auto part = ui_parts_.extract(entity)) unsettle_group(part.mapped().parent);
    ui_changed_ = ui_order_changed_ = true;
}

void Display::read(const Scene& scene, Entity entity) {
    Look look = scene.look(entity);
    if (is_previewed(entity)) preview_->change(look);
    if (const auto tweak = tweaks_.find(entity); tweak != tweaks_.end()) look.pose = tweak->second;

    const bool has_sprite = look.has_sprite && look.sprite_enabled && !look.is_ui;
    const Sprite* sprite = has_sprite ? art_->sprites.sprite(look.sprite) : nullptr;
    // The oldest files write a sprite as an object, which only the component holds.
    if (has_sprite && !sprite && scene.role(entity) == Role::plain &&
        (scene.is_wide(entity) || scene.stored(entity).source().find("texturePath") != std::string_view::npos)) {
        if (const auto renderer = scene.component(entity, "SpriteRenderer", FieldChoice::only("sprite")))
            sprite = art_->sprites.sprite_in(member_at(renderer->properties, "sprite"));
    }
    const Kind kind = look.has_tilemap ? Kind::layer : look.is_ui ? Kind::ui : sprite ? Kind::sprite : Kind::marker;
    if (kind != placed_[entity].kind) vacate(entity);

    Placed& placed = placed_[entity];
    placed.local = look.pose;
    placed.node_version = node_version(scene, entity);
    placed.sprite = sprite;
    placed.tint = has_sprite ? colour_from({look.tint[0], look.tint[1], look.tint[2], look.tint[3]}) : untinted;
    placed.z = has_sprite ? look.z : 0;
    placed.kind = kind;
    placed.active = scene.active(entity);
}

bool Display::place(const Scene& scene, Entity entity) {
    Placed& placed = placed_[entity];
    const Entity parent = scene.parent(entity);
    const Pose world = parent == no_entity ? placed.local : world_pose(placed_[parent].world, placed.local);
    const bool was_shown = std::exchange(placed.shown, (parent == no_entity || placed_[parent].shown) && placed.active);
    const bool moved = std::exchange(placed.world, world) != world || placed.shown != was_shown;

    Box box;
    if (placed.kind == Kind::layer) {
        place_layer(scene, entity);
        box = layers_[entity].bounds;
        extents_.set(entity, placed.shown ? Extent(box) : Extent());
        if (placed.shown != was_shown) changed_area_.add(box);
        return moved;
    }
    if (placed.kind == Kind::ui) {
        const auto [part, is_new] = ui_parts_.try_emplace(entity);
        part->second.components.reset();
        part->second.is_drawn = false;
        part->second.slot.reset();
        unsettle_group(std::exchange(part->second.parent, parent));
        unsettle_group(parent);
        unsettled_ui_.push_back(entity);
        ui_changed_ = true;
        ui_order_changed_ = ui_order_changed_ || is_new;
    } else if (placed.sprite) {
        box = sprite_quad(entity).patch.bounds();
    } else {
        box.add(placed.world.position);
    }
    changed_area_.add(extents_.set(entity, placed.shown ? Extent(box) : Extent()).box());
    changed_area_.add(box);
    return moved;
}

void Display::place_layer(const Scene& scene, Entity entity) {
    const TextMark mark = scene.role(entity) == Role::plain ? scene.file().mark_of(scene.record(entity)) : TextMark();
    TileLayer& layer = layers_[entity];
    const auto component = mark.log ? std::nullopt : scene.component(entity, tilemap_type, FieldChoice::all());
    if (mark.log ? mark == layer.mark : !component || layer.source == component->properties) return;
    // With neither meanwhile, a reading that is cancelled starts afresh.
    layer.mark = {};
    layer.source = nullptr;
    const Box old_bounds = layer.bounds;
    Box changed = everywhere;
    chunk_count_ -= std::exchange(layer.chunk_count, 0);
    try {
        if (!mark.log) layer.directory = ChunkDirectory(ChunkDirectory::Of::layer);
        changed = mark.log
                      ? follow_tilemap(layer.map, layer.directory, layer_text_in(scene.stored(entity)).text(), mark)
                      : replace_tilemap(layer.map, decode_tilemap(component->properties));
        if (chunk_count_ + layer.map.grid.chunks().size() > chunk_limit)
            fail("The layer is not shown: a scene's layers may hold {} chunks of 32 by 32 cells in all", chunk_limit);
        layer.problem.clear();
    } catch (const Error& error) {
        layer = {.problem = error.what()};
        changed = everywhere;
    }
    layer.mark = mark;
    if (component) layer.source = component->properties;
    layer.chunk_count = layer.map.grid.chunks().size();
    chunk_count_ += layer.chunk_count;
    layer.sprites.clear();
    for (const Tile& tile : layer.map.palette) layer.sprites.push_back(art_->sprites.sprite(tile.sprite));
    const auto in_world = [&](const Box& cells) {
        return Box{cells.min * layer.map.tile_size, cells.max * layer.map.tile_size};
    };
    const Box around = in_world(changed.grown(1));
    const bool keeps_bounds =
        changed.empty() ? !old_bounds.empty() : old_bounds.contains(around.min) && old_bounds.contains(around.max);
    if (!keeps_bounds) layer.bounds = in_world(layer.map.grid.extent());
    if (changed != everywhere) return changed_area_.add(in_world(changed));
    changed_area_.add(old_bounds);
    changed_area_.add(layer.bounds);
}

void Display::sketch(Entity layer, std::span<const TileStroke> strokes) {
    TileLayer& tiles = layers_.at(layer);
    Tilemap& map = tiles.map;
    if (sketch_.layer != layer) {
        forget_sketch();
        sketch_ = {layer, tiles.bounds, map.palette.size()};
    }
    for (const auto& [cell, sprite] : strokes) {
        const std::int32_t index = sprite.empty() ? TileGrid::nothing : map.palette_index(sprite);
        if (tiles.sprites.size() < map.palette.size()) tiles.sprites.push_back(art_->sprites.sprite(sprite));
        const std::int32_t before = map.grid.at(cell);
        if (!map.grid.set(cell, index)) continue;
        sketch_.covered.emplace_back(cell, before);
        tiles.bounds.add(TileGrid::box_of(cell, map.tile_size));
        changed_area_.add(TileGrid::box_of(cell, map.tile_size));
    }
    if (is_shown(layer)) extents_.set(layer, Extent(tiles.bounds));
}

void Display::forget_sketch() {
    const Sketch sketch = std::exchange(sketch_, {});
    if (!layers_.contains(sketch.layer)) return;
    TileLayer& tiles = layers_[sketch.layer];
    for (std::size_t step = sketch.covered.size(); step-- > 0;) {
        const auto [cell, before] = sketch.covered[step];
        tiles.map.grid.set(cell, before);
        changed_area_.add(TileGrid::box_of(cell, tiles.map.tile_size));
    }
    tiles.map.palette.resize(sketch.palette_size);
    tiles.sprites.resize(sketch.palette_size);
    tiles.bounds = sketch.bounds;
    if (is_shown(sketch.layer)) extents_.set(sketch.layer, Extent(tiles.bounds));
}

} // namespace diorama::prefab
