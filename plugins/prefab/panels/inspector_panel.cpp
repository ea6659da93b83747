#include "inspected.hpp"
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

// Of a larger selection, only so many of those in view are previewed. An edit still reaches all.
constexpr std::size_t previewed_limit = 200;

struct InspectorState {
    Json previewed; // [component, field, value], while a field is dragged
    std::string type_query;
    std::string new_field;
    Remembered<std::uint64_t, Form> form;
};

std::vector<Entity> previewed_entities(SceneView& view) {
    const bool takes_all = view.selection().size() <= previewed_limit;
    const Box visible = view.viewport.visible();
    std::vector<Entity> entities;
    for (const Entity entity : view.selection()) {
        if (entities.size() == previewed_limit) break;
        if (takes_all || visible.contains(view.display().pose(entity).position)) entities.push_back(entity);
    }
    return can_preview(view.scene(), entities) ? entities : std::vector<Entity>();
}

std::uint32_t field_flags(bool overridden, bool mixed) {
    return (overridden ? DIORAMA_FIELD_BOLD | DIORAMA_FIELD_RESETTABLE : 0) | (mixed ? DIORAMA_FIELD_MIXED : 0);
}

void post_for_selection(SceneView& view, std::string_view command, const JsonObject& arguments = {}) {
    view.post_for(view.selection(), command, arguments);
}

Tweaks tweaks_for(SceneView& view, const std::string& type, const std::string& field, const FieldEdit& edit) {
    Tweaks tweaks;
    for (const Entity entity : previewed_entities(view)) {
        auto components = std::make_shared<Components>(*view.scene().components(entity));
        const Component* found = find_component(*components, type);
        JsonObject* properties = found ? (*components)[found - components->data()].properties.if_object() : nullptr;
        if (!properties) continue;
        Json& value = (*properties)[field];
        value = edit.axis && !value.is_null() ? with_channel(value, *edit.axis, channels_of(edit.value)[*edit.axis])
                                              : edit.value;
        tweaks[entity].components = components;
    }
    return tweaks;
}

// Returns what is being previewed, or null.
Json draw_shared_field(SceneView& view, const std::string& type, const SharedField& shared) {
    const Field& field = shared.field;
    const FieldEdit edit =
        edit_field(view, type, field, field_title(field.name), field_flags(field.overridden, shared.mixed));
    if (field.overridden && view.selection().size() == 1)
        ui::tooltip("The prefab has " + brief_field(type, field.name, field.default_value));
    JsonObject target{{"component", type}, {"field", field.name}};
    if (edit.outcome.reset()) {
        post_for_selection(view, "prefab.reset", target);
    } else if (edit.outcome && edit.axis && view.selection().size() > 1) {
        target["axis"] = std::string_view("xyzw").substr(*edit.axis, 1);
        target["value"] = channels_of(edit.value)[*edit.axis];
        post_for_selection(view, "prefab.set-axis", target);
    } else if (edit.outcome) {
        target["value"] = edit.value;
        post_for_selection(view, "prefab.set", target);
    } else if (edit.outcome.editing() && !same_value(edit.value, field.value)) {
        Json previewed = JsonArray{type, field.name, edit.value};
        if (previewed != view.state<InspectorState>().previewed)
            view.field_tweaks = tweaks_for(view, type, field.name, edit);
        return previewed;
    }
    return {};
}

void draw_layer_fields(SceneView& view, Entity entity) {
    const TileLayer* layer = view.display().layer(entity);
    if (!layer) return;
    if (!layer->problem.empty()) return ui::text(layer->problem, DIORAMA_TEXT_ERROR);
    const std::string id = view.scene().id(entity);
    int z = layer->map.z_index;
    if (ui::integer("Z Index", z, -1'000'000, 1'000'000)) view.post("prefab.set-layer", {{"layer", id}, {"z", z}});
    ui::tooltip("Low is drawn first. Sprites have 0 unless it is set");
    double size = layer->map.tile_size;
    if (ui::number("Tile Size", size, {0.001, 10000}))
        view.post("prefab.set-layer", {{"layer", id}, {"tile-size", size}});
    if (ui::button("Paint", "paint-brush")) view.post("prefab.tool-paint");
    ui::text("A layer lies at the origin, whatever its Transform.", DIORAMA_TEXT_DIM);
}

void draw_component_menu(SceneView& view, const SharedComponent& component, bool has_overrides) {
    const auto menu = ui::popup(component.title + " Menu", 220);
    if (!menu) return;
    const JsonObject target{{"component", component.type}};
    if (has_overrides && ui::menu_item("Reset to Prefab", "undo")) post_for_selection(view, "prefab.reset", target);
    if (has_overrides && ui::menu_item("Apply to Prefab", "upload")) post_for_selection(view, "prefab.apply", target);
    if (ui::menu_item("Remove Component", "trash")) post_for_selection(view, "prefab.remove-component", target);
    if (component.is_tilemap) return;
    ui::separator();
    std::string& name = view.state<InspectorState>().new_field;
    ui::text_field("New Field", name, "A new field's name", DIORAMA_FIELD_BARE);
    const auto unnamed =
        ui::disabled(name.empty() || std::ranges::count(component.fields, name, [](const SharedField& shared) {
                                         return shared.field.name;
                                     }) != 0);
    const std::array<std::pair<const char*, Json>, 5> kinds{{{"Add as Number", Json(0.0)},
                                                             {"Add as Text", Json("")},
                                                             {"Add as Switch", Json(false)},
                                                             {"Add as Vector", vector_value({})},
                                                             {"Add as List", JsonArray()}}};
    for (const auto& [label, value] : kinds) {
        if (ui::menu_item(label, "plus"))
            post_for_selection(view, "prefab.set",
                               {{"component", component.type}, {"field", std::exchange(name, {})}, {"value", value}});
    }
}

Json draw_component(SceneView& view, const SharedComponent& component) {
    Json previewed;
    bool wants_menu = false;
    if (const auto open = ui::section(component.title, component.added ? "plus-circle" : "")) {
        const Box heading = ui::last_bounds();
        const Vec2 below = ui::space().min;
        ui::move_to({heading.max.x - heading.size().y, heading.min.y + 1});
        wants_menu = ui::icon_button("Component Options", "ellipsis-h");
        ui::move_to(below);
        if (component.is_tilemap) draw_layer_fields(view, view.selection().front());
        for (const SharedField& field : component.fields)
            if (Json dragged = draw_shared_field(view, component.type, field); !dragged.is_null())
                previewed = std::move(dragged);
    }
    if (wants_menu) ui::open_popup(component.title + " Menu");
    draw_component_menu(view, component,
                        component.added || std::ranges::any_of(component.fields, [](const SharedField& shared) {
                            return shared.field.overridden;
                        }));
    return previewed;
}

void draw_add_component(SceneView& view, const Inspected& inspected) {
    std::string& query = view.state<InspectorState>().type_query;
    ui::gap();
    const bool opening = ui::button("Add Component", "plus", DIORAMA_BUTTON_WIDE);
    if (opening) {
        query.clear();
        ui::open_popup("Components");
    }
    const auto open = ui::popup("Components", 260);
    if (!open) return;
    ui::search(query, "Search, or name a new type", opening ? DIORAMA_FIELD_FOCUS : 0);
    const auto rows = ui::child("Types", {0, 240});
    const auto offer = [&](std::string_view label, std::string_view icon, std::string_view type) {
        if (!ui::row({.label = label, .icon = icon}).clicked()) return;
        post_for_selection(view, "prefab.add-component", {{"component", type}});
        ui::close_popup();
    };
    const Catalogue& catalogue = view.scene().project().catalogue();
    for (const ComponentType& type : catalogue.types()) {
        const std::string_view name = short_type(type.type);
        if (name.ends_with("Transform") && std::ranges::count(inspected.components, name, &SharedComponent::type) != 0)
            continue;
        const std::string title = field_title(name);
        if (matches_search(title + ' ' + type.type, query)) offer(title, {}, type.type);
    }
    const std::string_view typed = trimmed(query);
    if (!typed.empty() && !catalogue.find(typed)) offer(fmt::format("New type {}", typed), "plus", typed);
}

void draw_instance_summary(SceneView& view, const Inspected& inspected) {
    const Scene& scene = view.scene();
    const Entity entity = view.selection().front();
    const auto open = ui::section("Prefab", "cube");
    if (!open) return;
    if (view.selection().size() == 1) {
        const Prefab* prefab = scene.prefab(entity);
        const PrefabNode* node = scene.node(entity);
        if (!prefab) ui::text(scene.prefab_fault(entity), DIORAMA_TEXT_WARNING);
        else if (!node)
            ui::text(fmt::format("{} has no node {} any more. Its overrides are kept.", prefab->display_name,
                                 scene.node_id(entity)),
                     DIORAMA_TEXT_WARNING);
        else if (scene.locked(entity)) ui::text(fmt::format("{} in {}", node->name, prefab->display_name));
        else
            ui::text(fmt::format("{} of {}",
                                 scene.is_prefab() && scene.parent(entity) == no_entity ? "Variant" : "Instance",
                                 prefab->display_name));
    }
    const auto buttons = ui::flow();
    ui::command_button("prefab.edit-prefab", 0);
    if (view.selection().size() == 1 && scene.locked(entity)) {
        if (ui::button("Select Whole", "level-up"))
            view.post("prefab.select", {{"entity", JsonArray{scene.id(scene.instance_root(entity))}}});
        ui::tooltip("Selects the instance that this is part of");
    } else {
        if (ui::button("Unpack", "chain-broken")) post_for_selection(view, "prefab.unpack");
        ui::tooltip("Makes it plain entities, which no longer follow the prefab");
    }
    const std::size_t count = inspected.override_count;
    if (const auto none = ui::disabled(count == 0)) {
        if (ui::button("Apply All", "upload")) view.post("prefab.apply");
        ui::tooltip("Moves its overrides into the prefab, for every instance");
        if (ui::button("Reset All", "undo")) view.post("prefab.reset");
        ui::tooltip("Takes the prefab's values again. An instance stays where it stands");
    }
    if (count == 0) return;
    if (ui::button(counted(count, "override"), "columns", DIORAMA_BUTTON_FLAT)) show_panel("prefab.overrides");
    ui::tooltip("Shows them beside the prefab's values, to reset or apply one by one");
}

void draw_info_field(SceneView& view, std::string_view label, std::string_view key, std::string_view parameter) {
    const JsonNode stored = view.scene().top()[key];
    std::string text(stored.is_text() ? stored.text() : "");
    if (ui::text_field(label, text)) view.post("prefab.set-info", {{parameter, text}});
}

void draw_prefab_info(SceneView& view) {
    if (const auto open = ui::section("Prefab File", "file-o")) {
        draw_info_field(view, "Display Name", "displayName", "display-name");
        draw_info_field(view, "Category", "category", "category");
    }
}

void draw_scene_settings(SceneView& view) {
    if (const auto open = ui::section("Scene", "map-o")) {
        draw_info_field(view, "Name", "name", "name");
        ui::fact("Entities", std::to_string(view.scene().size()));
        const Form form =
            view.state<InspectorState>().form.get(view.scene().revision(), [&] { return view.scene().form(); });
        ui::fact("Stored As", form == Form::compact ? "Compact" : "Expanded");
        ui::tooltip("The file has a record for each part of an instance if expanded, and one in all if compact");
    }
    const auto open = ui::section("Camera", "video-camera");
    if (!open) return;
    const auto set = [&](std::string_view parameter, const Json& value) {
        view.post("prefab.set-camera", {{parameter, value}});
    };
    Camera camera = view.display().camera();
    if (ui::vector("Position", camera.centre)) set("position", JsonArray{camera.centre.x, camera.centre.y});
    if (ui::number("Size", camera.half_height, {0.01, 100000})) set("size", camera.half_height);
    ui::tooltip("Half the height that the camera sees, in units");
    const Json stored = view.scene().top()["camera"].value();
    bool bounded = flag_at(stored, "useBounds");
    if (ui::checkbox("Use Bounds", bounded)) set("use-bounds", bounded);
    ui::tooltip("Keeps the game's camera inside a box");
    Vector bounds = read_vector(member_at(stored, "bounds")).value_or(Vector{});
    const bool low_changed = bounded && ui::numbers("Bounds From", std::span(bounds).first(2));
    const bool high_changed = bounded && ui::numbers("Bounds To", std::span(bounds).last(2));
    if (low_changed || high_changed) set("bounds", JsonArray(bounds.begin(), bounds.end()));
    ui::command_button("prefab.camera-from-view", DIORAMA_BUTTON_WIDE);
}

void draw_identity(SceneView& view, const Inspected& inspected) {
    const Entity first = view.selection().front();
    if (view.selection().size() > 1)
        ui::text(counted(view.selection().size(), "entity", "entities"), DIORAMA_TEXT_BOLD);
    std::string name(view.scene().name(first));
    const ui::Outcome renamed =
        ui::text_field("Name", name, {}, field_flags(inspected.name_overridden, inspected.mixed_names));
    if (renamed) post_for_selection(view, "prefab.rename", {{"name", name}});
    if (renamed.reset()) post_for_selection(view, "prefab.reset", {{"field", "name"}});
    bool active = view.scene().active(first);
    const ui::Outcome switched =
        ui::checkbox("Active", active, field_flags(inspected.active_overridden, inspected.mixed_active));
    ui::tooltip("What is not active is hidden, with all below it");
    if (switched) post_for_selection(view, "prefab.set-active", {{"active", active}});
    if (switched.reset()) post_for_selection(view, "prefab.reset", {{"field", "active"}});
}

Json draw_selection(SceneView& view) {
    const Inspected& inspected = inspect_selection(view);
    const Entity first = view.selection().front();
    draw_identity(view, inspected);
    if (view.scene().is_prefab() && view.selection().size() == 1 && view.scene().parent(first) == no_entity)
        draw_prefab_info(view);
    if (inspected.has_instances) draw_instance_summary(view, inspected);
    Json previewed;
    for (const SharedComponent& component : inspected.components)
        if (Json dragged = draw_component(view, component); !dragged.is_null()) previewed = std::move(dragged);
    if (!view.scene().broken(first)) draw_add_component(view, inspected);
    return previewed;
}

} // namespace

void draw_inspector(SceneView& view) {
    Json previewed;
    if (!view.selection().empty()) {
        previewed = draw_selection(view);
    } else {
        if (view.scene().is_prefab()) draw_prefab_info(view);
        else draw_scene_settings(view);
        ui::gap();
        ui::text("Select an entity to edit its components.", DIORAMA_TEXT_DIM);
    }
    if (previewed.is_null()) view.field_tweaks.clear();
    if (std::exchange(view.state<InspectorState>().previewed, previewed) != previewed) redraw();
}

} // namespace diorama::prefab
