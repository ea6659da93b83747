// How a Display follows its scene.
#include "display.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {

Camera Camera::of(const Scene& scene, const RenderSettings& settings) {
    const Json stored = scene.top()["camera"].value();
    const double size = number_at(stored, "orthographicSize");
    return {vector_at(stored, "position"), size > 0 ? size : settings.camera_size};
}

Display::Extent::Extent(const Box& box) {
    const auto single = [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); };
    if (box.empty()) return;
    left = single(box.min.x);
    bottom = single(box.min.y);
    right = single(box.max.x);
    top = single(box.max.y);
}

void Display::update(const Scene& scene, Tweaks tweaks) {
    if (scene.revision() == revision_ && tweaks.empty() && tweaks_.empty()) return;
    std::optional<std::vector<Entity>> touched = revision_ == 0 ? std::nullopt : scene.touched_since(revision_);
    ui_changed_ = !touched || scene.structure_revision() > revision_;
    revision_ = scene.revision();
    camera_ = Camera::of(scene, art_->sprites.settings());
    std::swap(tweaks, tweaks_);

    for (auto entity = static_cast<Entity>(scene.slot_count()); entity < placed_.size(); ++entity) vacate(entity);
    placed_.resize(scene.slot_count());
    extents_.resize(scene.slot_count());
    std::vector<Entity> roots;
    if (touched) {
        for (const Tweaks* both : {&tweaks, &tweaks_})
            for (const auto& tweaked : *both) touched->push_back(tweaked.first);
        std::erase_if(*touched, [&](Entity entity) { return entity >= placed_.size(); });
        for (const Entity entity : *touched) {
            if (scene.role(entity) == Role::unused) vacate(entity);
            else roots.push_back(entity);
        }
        roots = scene.outermost(roots);
    } else {
        for (Entity entity = 0; entity < placed_.size(); ++entity)
            if (scene.role(entity) == Role::unused) vacate(entity);
        roots = scene.children(no_entity);
    }
    for (const Entity root : roots)
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) place(scene, entity);
    if (ui_changed_) lay_out_ui(scene);
}

SharedComponents Display::components(const Scene& scene, Entity entity) const {
    const auto tweak = tweaks_.find(entity);
    return tweak != tweaks_.end() && tweak->second.components ? tweak->second.components : scene.components(entity);
}

void Display::vacate(Entity entity) {
    changed_area_.add(std::exchange(extents_[entity], {}).box());
    const Kind kind = std::exchange(placed_[entity], {}).kind;
    if (kind == Kind::layer) layers_.erase(entity);
    if (kind != Kind::ui) return;
    ui_boxes_.erase(entity);
    ui_changed_ = true;
}

void Display::place(const Scene& scene, Entity entity) {
    Look look = scene.look(entity);
    std::optional<JsonText> tweaked_text; // which `look` then points into
    if (const auto tweak = tweaks_.find(entity); tweak != tweaks_.end()) {
        if (tweak->second.components) {
            tweaked_text = JsonText::owning(to_json(stored_components(*tweak->second.components)));
            look = {};
            look.add_components(tweaked_text->root());
        }
        look.pose = tweak->second.pose.value_or(look.pose);
    }

    Placed placed;
    const Entity parent = scene.parent(entity);
    placed.world = parent == no_entity ? look.pose : world_pose(placed_[parent].world, look.pose);
    placed.shown = (parent == no_entity || placed_[parent].shown) && scene.active(entity);
    if (look.has_sprite && look.sprite_enabled && !look.is_ui) {
        placed.sprite = art_->sprites.sprite(look.sprite);
        // The oldest files write a sprite as an object, which only the full components hold.
        if (!placed.sprite && scene.role(entity) == Role::plain &&
            scene.stored(entity).source().find("texturePath") != std::string_view::npos) {
            const SharedComponents all = components(scene, entity);
            if (const Json* value = find_field(*all, "SpriteRenderer", "sprite"))
                placed.sprite = art_->sprites.sprite_in(*value);
        }
        placed.tint = colour_from({look.tint[0], look.tint[1], look.tint[2], look.tint[3]});
        placed.z = look.z;
    }
    placed.kind = look.has_tilemap ? Kind::layer : look.is_ui ? Kind::ui : placed.sprite ? Kind::sprite : Kind::marker;
    if (placed.kind != placed_[entity].kind) vacate(entity);
    placed_[entity] = placed;

    Box box;
    if (placed.kind == Kind::layer) {
        place_layer(scene, entity);
        box = layers_[entity].bounds;
    } else if (placed.kind == Kind::ui) {
        ui_boxes_.try_emplace(entity);
        ui_changed_ = true;
    } else if (placed.sprite) {
        box = sprite_quad(entity).patch.bounds();
    } else {
        box.add(placed.world.position);
    }
    changed_area_.add(std::exchange(extents_[entity], placed.shown ? Extent(box) : Extent()).box());
    changed_area_.add(box);
}

void Display::place_layer(const Scene& scene, Entity entity) {
    const SharedComponents all = scene.components(entity);
    const Component* component = find_component(*all, tilemap_type);
    TileLayer& layer = layers_[entity];
    if (!component || layer.source == component->properties) return;
    layer = {component->properties};
    try {
        layer.map = decode_tilemap(layer.source);
    } catch (const Error& error) {
        layer.problem = error.what();
    }
    for (const Tile& tile : layer.map.palette) layer.sprites.push_back(art_->sprites.sprite(tile.sprite));
    const Box cells = layer.map.grid.extent();
    layer.bounds = {cells.min * layer.map.tile_size, cells.max * layer.map.tile_size};
}

void Display::sketch(Entity layer, std::span<const TileStroke> strokes) {
    TileLayer& sketched = layers_.at(layer);
    sketched_ = layer;
    sketched.source = nullptr;
    Tilemap& map = sketched.map;
    for (const auto& [cell, sprite] : strokes) {
        if (!map.grid.set(cell, sprite.empty() ? TileGrid::nothing : map.palette_index(sprite))) continue;
        if (sketched.sprites.size() < map.palette.size()) sketched.sprites.push_back(art_->sprites.sprite(sprite));
        const Box box = TileGrid::box_of(cell, map.tile_size);
        sketched.bounds.add(box);
        changed_area_.add(box);
    }
    if (is_shown(layer)) extents_[layer] = Extent(sketched.bounds);
}

void Display::forget_sketch(const Scene& scene) {
    const Entity layer = std::exchange(sketched_, no_entity);
    if (layers_.contains(layer)) place(scene, layer);
}

void Display::lay_out_ui(const Scene& scene) {
    // The old paragraphs live until the new are set, so that unchanged text is not set again.
    const auto old_paragraphs = std::exchange(paragraphs_, {});
    ui_quads_.clear();
    std::vector<Entity> roots;
    for (const auto& boxed : ui_boxes_) roots.push_back(boxed.first);
    roots = scene.outermost(roots);
    std::ranges::stable_sort(roots, {}, [&](Entity root) {
        const SharedComponents all = scene.components(root);
        const Component* canvas = find_component(*all, "UICanvas");
        return canvas ? number_at(canvas->properties, "sortOrder") : 0;
    });

    const auto transform_of = [&](Entity entity) {
        const SharedComponents all = components(scene, entity);
        const Component* found = find_component(*all, "UITransform");
        Json transform = found && found->properties.is_object() ? found->properties : JsonObject();
        const auto tweak = tweaks_.find(entity);
        if (const auto pose = tweak == tweaks_.end() ? std::nullopt : tweak->second.pose) {
            transform.get_object()["localPosition"] = vector_value(pose->position);
            transform.get_object()["localRotation"] = vector_value({}, pose->angle);
            transform.get_object()["localScale"] = vector_value(pose->scale);
        }
        return transform;
    };
    std::map<Entity, Box> slots;
    const auto arrange = [&](Entity parent, Arrangement arrangement, const Component* group) {
        if (!group || !flag_at(group->properties, "enabled", true)) return;
        std::vector<Entity> children = scene.children(parent);
        std::erase_if(children, [&](Entity child) { return !is_ui(child) || !scene.active(child); });
        std::vector<Json> transforms;
        std::ranges::transform(children, std::back_inserter(transforms), transform_of);
        const std::vector<Box> boxes = arrange_ui(arrangement, group->properties, ui_boxes_[parent].size, transforms);
        for (std::size_t index = 0; index < boxes.size(); ++index) slots[children[index]] = boxes[index];
    };
    for (const Entity root : roots) {
        for (const Entity entity : scene.subtree(root)) {
            if (!is_ui(entity)) continue;
            const auto parent = ui_boxes_.find(scene.parent(entity));
            const auto slot = slots.find(entity);
            ui_boxes_[entity] = place_ui(transform_of(entity), parent == ui_boxes_.end() ? UiBox() : parent->second,
                                         slot == slots.end() ? std::nullopt : std::optional(slot->second));
            const SharedComponents all = components(scene, entity);
            arrange(entity, Arrangement::row, find_component(*all, "UIHorizontalLayoutGroup"));
            arrange(entity, Arrangement::column, find_component(*all, "UIVerticalLayoutGroup"));
            arrange(entity, Arrangement::grid, find_component(*all, "UIGridLayoutGroup"));
            if (is_shown(entity)) draw_ui(entity, *all);
        }
    }
}

void Display::draw_ui(Entity entity, const Components& components) {
    const UiBox& box = ui_boxes_[entity];
    DrawList quads;
    for (const Component& component : components) {
        const Json& properties = component.properties;
        const std::string_view type = short_type(component.type);
        if (!flag_at(properties, "enabled", true)) continue;
        if (type == "UIImage" || type == "UIPanel" || type == "UIButton") {
            const Sprite* sprite = art_->sprites.sprite_in(member_at(properties, "sprite"));
            if (sprite) placed_[entity].sprite = sprite;
            draw_ui_image(quads, box, properties, sprite);
        } else if (type == "UIText") {
            if (auto paragraph = art_->lettering.set(properties, box.size))
                draw_ui_text(quads, box, properties, *paragraphs_.emplace_back(std::move(paragraph)));
        }
    }
    for (const Quad& quad : quads) ui_quads_.push_back({quad, entity});
}

} // namespace diorama::prefab
