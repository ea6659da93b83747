// How a Display lays out and draws the game's UI.
#include "display.hpp"

#include "model/component_places.hpp"
#include "model/pace.hpp"

namespace diorama::prefab {
namespace {

// Those that UI is made of, in order.
SharedComponents drawn_components(const Scene& scene, Entity entity) {
    std::vector<std::string_view> types{"UITransform", "UICanvas", "UIImage", "UIPanel", "UIButton", "UIText"};
    for (const auto& group : layout_groups) types.push_back(group.second);
    auto drawn = std::make_shared<Components>();
    for (const std::string& name : ComponentPlaces(scene, entity).names_of(types)) {
        if (auto component = scene.component(entity, name, FieldChoice::all())) drawn->push_back(std::move(*component));
    }
    return drawn;
}

} // namespace

SharedComponents Display::ui_components(const Scene& scene, Entity entity) const {
    const SharedComponents stored = scene.is_wide(entity) ? drawn_components(scene, entity) : scene.components(entity);
    return is_previewed(entity) ? preview_->changed(*stored) : stored;
}

Display::UiPart& Display::read_ui(const Scene& scene, Entity entity) {
    UiPart& part = ui_parts_.at(entity);
    if (part.components) return part;
    part.components = ui_components(scene, entity);
    const Component* found = find_component(*part.components, "UITransform");
    part.transform = found && found->properties.is_object() ? found->properties : JsonObject();
    if (const auto tweak = tweaks_.find(entity); tweak != tweaks_.end()) {
        const Pose& pose = tweak->second;
        JsonObject& transform = part.transform.get_object();
        transform["localPosition"] = vector_value(pose.position);
        transform["localRotation"] = vector_value({}, pose.angle);
        transform["localScale"] = vector_value(pose.scale);
    }
    const Component* canvas = find_component(*part.components, "UICanvas");
    part.sort_order = canvas ? number_at(canvas->properties, "sortOrder") : 0;
    return part;
}

void Display::give_slots(const Scene& scene, Entity parent) {
    UiPart& part = read_ui(scene, parent);
    part.is_group = false;
    for (Entity child = scene.first_child(parent); child != no_entity; child = scene.next_sibling(child))
        if (is_ui(child)) ui_parts_.at(child).slot.reset();
    for (const auto& [arrangement, type] : layout_groups) {
        const Component* group = find_component(*part.components, type);
        if (!group || !flag_at(group->properties, "enabled", true)) continue;
        part.is_group = true;
        std::vector<Entity> children = scene.children(parent);
        std::erase_if(children, [&](Entity child) { return !is_ui(child) || !scene.active(child); });
        std::vector<Json> transforms;
        transforms.reserve(children.size());
        Pace pace(children.size());
        for (const Entity child : children) {
            pace.step();
            transforms.push_back(read_ui(scene, child).transform);
        }
        const std::vector<Box> boxes = arrange_ui(arrangement, group->properties, part.box.size, transforms);
        for (std::size_t index = 0; index < boxes.size(); ++index) ui_parts_.at(children[index]).slot = boxes[index];
    }
}

// A change to one child of a layout group moves the others.
void Display::unsettle_group(Entity entity) {
    const auto part = ui_parts_.find(entity);
    if (part != ui_parts_.end() && std::exchange(part->second.is_group, false)) unsettled_ui_.push_back(entity);
}

void Display::lay_out_ui(const Scene& scene) {
    std::erase_if(unsettled_ui_, [&](Entity entity) { return !ui_parts_.contains(entity); });
    if (unsettled_ui_.empty()) return;
    ui_changed_ = true;
    Pace pace(ui_parts_.size());
    for (const Entity root : scene.outermost(unsettled_ui_)) {
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            if (!is_ui(entity)) continue;
            pace.step();
            UiPart& part = read_ui(scene, entity);
            const auto parent = ui_parts_.find(scene.parent(entity));
            const UiBox box =
                place_ui(part.transform, parent == ui_parts_.end() ? UiBox() : parent->second.box, part.slot);
            if (std::exchange(part.box, box) != box) part.is_drawn = false;
            give_slots(scene, entity);
        }
    }
    unsettled_ui_.clear();
}

void Display::draw_ui(const Scene& scene) {
    if (!ui_changed_) return;
    if (ui_order_changed_) {
        ui_roots_.clear();
        for (const auto& part : ui_parts_) ui_roots_.push_back(part.first);
        std::ranges::sort(ui_roots_);
        ui_roots_ = scene.outermost(ui_roots_);
        ui_order_changed_ = false;
    }
    std::vector<std::pair<double, Entity>> roots;
    roots.reserve(ui_roots_.size());
    for (const Entity root : ui_roots_) roots.emplace_back(read_ui(scene, root).sort_order, root);
    std::ranges::stable_sort(roots, {}, [](const auto& root) { return root.first; });

    ui_quads_.clear();
    std::size_t done = 0;
    for (const auto& [order, root] : roots) {
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            if (!is_ui(entity) || !is_shown(entity)) continue;
            checkpoint(done++, ui_parts_.size()); // one text can take long to set
            UiPart& part = ui_parts_.at(entity);
            if (!std::exchange(part.is_drawn, true)) draw_part(entity, part);
            for (const Quad& quad : part.quads) ui_quads_.push_back({quad, entity});
        }
    }
    ui_changed_ = false;
}

void Display::draw_part(Entity entity, UiPart& part) {
    // The old paragraphs live until the new are set, so that unchanged text is not set again.
    const auto old_paragraphs = std::exchange(part.paragraphs, {});
    part.quads.clear();
    for (const Component& component : *part.components) {
        const Json& properties = component.properties;
        const std::string_view type = short_type(component.type);
        if (!flag_at(properties, "enabled", true)) continue;
        if (type == "UIImage" || type == "UIPanel" || type == "UIButton") {
            const Sprite* sprite = art_->sprites.sprite_in(member_at(properties, "sprite"));
            if (sprite) placed_[entity].sprite = sprite;
            draw_ui_image(part.quads, part.box, properties, sprite);
        } else if (type == "UIText") {
            if (auto paragraph = art_->lettering.set(properties, part.box.size))
                draw_ui_text(part.quads, part.box, properties, *part.paragraphs.emplace_back(std::move(paragraph)));
        }
    }
}

DrawList Display::ui_quads() const {
    DrawList quads;
    quads.reserve(ui_quads_.size());
    for (const UiQuad& drawn : ui_quads_) quads.emplace_back(drawn.quad).patch = camera_.from_screen(drawn.quad.patch);
    return quads;
}

} // namespace diorama::prefab
