#include "inspected.hpp"
#include "model/origins.hpp"
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr int preview_budget = 1; // milliseconds of a frame

struct InspectorState {
    std::optional<FieldTweak> dragged; // in this frame
    std::optional<FieldTweak> previewed;
    bool is_preview_done = true;
    std::string type_query;
    bool is_stepping = false; // the arrow keys have taken a row of the types
    std::string new_field;
    Remembered<std::uint64_t, std::vector<Entity>> bare_orphans;
};

std::uint32_t field_flags(bool overridden, bool mixed) {
    return (overridden ? DIORAMA_FIELD_BOLD | DIORAMA_FIELD_RESETTABLE : 0) | (mixed ? DIORAMA_FIELD_MIXED : 0);
}

void post_for_selection(SceneView& view, std::string_view command, const JsonObject& arguments = {}) {
    view.post_for(view.selection(), command, arguments);
}

// On a right click.
void draw_field_menu(SceneView& view, const Field& field, JsonObject target) {
    const bool is_own = field.stored && field.default_value.is_null() && !field.overridden &&
                        view.scene().role(view.selection().front()) == Role::plain;
    if (!field.overridden && !is_own) return;
    const auto menu = ui::context_menu();
    if (!menu) return;
    if (is_own) {
        target["value"] = nullptr;
        if (ui::menu_item("Remove Field", "trash")) post_for_selection(view, "prefab.set", target);
        return;
    }
    if (ui::menu_item("Reset to Prefab", "undo")) post_for_selection(view, "prefab.reset", target);
    if (view.selection().size() == 1) offer_applying(view, view.selection().front(), target);
}

// For the built-in fields whose names do not say enough.
std::string_view field_help(std::string_view type, std::string_view field) {
    static constexpr std::array<std::array<std::string_view, 3>, 11> helps{{
        {"Transform", "localPosition", "From its parent, in units, with y up"},
        {"Transform", "localRotation", "Anticlockwise"},
        {"Transform", "localScale", "A negative scale mirrors it (M)"},
        {"SpriteRenderer", "tintColor", "Multiplies the sprite's colours, so white changes nothing"},
        {"SpriteRenderer", "zIndex", "Higher is in front; if equal, what stands lower. The keys [ and ] change it"},
        {"UITransform", "localPosition", "From its anchor, in the screen's pixels, with y down"},
        {"UITransform", "anchor", "The point of its parent that it hangs on: 0, 0 is top left and 1, 1 bottom right"},
        {"UITransform", "pivot", "Its own point that lies at the position: 0, 0 is top left and 1, 1 bottom right"},
        {"UITransform", "widthPercent", "Of its parent's width, if Width Mode is Percent"},
        {"UITransform", "heightPercent", "Of its parent's height, if Height Mode is Percent"},
        {"UIImage", "fillAmount", "From 0 to 1, if Image Type is Filled"},
    }};
    for (const auto& [of_type, of_field, help] : helps)
        if (of_type == type && of_field == field) return help;
    return {};
}

// As the drag in the viewport would leave it, if that changes it.
std::optional<Field> handled_field(SceneView& view, std::string_view type, const Field& field) {
    if (!view.handled_pose || type != (view.display().is_ui(view.selection().front()) ? "UITransform" : "Transform"))
        return {};
    const Pose& pose = *view.handled_pose;
    Field handled = field;
    if (field.name == "localPosition") handled.value = vector_value(pose.position);
    else if (field.name == "localRotation") handled.value = vector_value({}, pose.angle);
    else if (field.name == "localScale") handled.value = vector_value(pose.scale);
    else return {};
    return handled;
}

void draw_shared_field(SceneView& view, const std::string& type, const SharedField& shared) {
    const Field& field = shared.field;
    const std::uint32_t flags = field_flags(field.overridden, shared.mixed);
    if (const auto handled = handled_field(view, type, field)) {
        edit_field(view, type, *handled, field_title(field.name), flags);
        return;
    }
    const FieldEdit edit = edit_field(view, type, field, field_title(field.name), flags);
    if (field.overridden && view.scene().is_placement(view.selection().front(), field.name))
        ui::tooltip("Each instance has its own place, which does not count as an override");
    else if (field.overridden && view.selection().size() == 1)
        ui::tooltip(fmt::format("The prefab has {}. Right-click to apply this value to it",
                                brief_field(type, field.name, field.default_value)));
    else if (const std::string_view help = field_help(type, field.name); !help.empty()) ui::tooltip(help);
    JsonObject target{{"component", type}, {"field", field.name}};
    draw_field_menu(view, field, target);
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
        view.state<InspectorState>().dragged = {type, field.name, edit.value, edit.axis};
    }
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
    ui::tooltip("The side of a cell, in units");
    if (ui::button("Paint", "paint-brush")) view.post("prefab.tool-paint");
    ui::tooltip("Takes up the brush for this layer (B)");
    ui::text("A layer lies at the origin, whatever its Transform.", DIORAMA_TEXT_DIM);
}

void draw_new_field(SceneView& view, const SharedComponent& component, bool opening) {
    std::string& name = view.state<InspectorState>().new_field;
    ui::text_field("New Field", name, "A new field's name", DIORAMA_FIELD_BARE | (opening ? DIORAMA_FIELD_FOCUS : 0));
    const auto unnamed =
        ui::disabled(name.empty() || read_field(view.scene(), view.selection().front(), component.type, name));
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

void draw_component_menu(SceneView& view, const SharedComponent& component, bool opening) {
    const auto menu = ui::popup(component.title + " Menu", 220);
    if (!menu) return;
    // First, so that Down and Enter after a name add the field, and do not remove the component.
    if (!component.is_tilemap) {
        draw_new_field(view, component, opening);
        ui::separator();
    }
    const auto overrides_it = [&](const Scene& scene, Entity entity) {
        return !scene.for_each_override(entity, component.type, {},
                                        [](const StoredOverride& one) { return one.kind != Override::Kind::field; });
    };
    const bool has_overrides = component.added || any_selected(view.document, overrides_it);
    const JsonObject target{{"component", component.type}};
    if (has_overrides && ui::menu_item("Reset to Prefab", "undo")) post_for_selection(view, "prefab.reset", target);
    if (has_overrides && ui::menu_item("Apply to Prefab", "upload")) post_for_selection(view, "prefab.apply", target);
    if (ui::menu_item("Remove Component", "trash")) post_for_selection(view, "prefab.remove-component", target);
}

void draw_sprite_problem(SceneView& view, Inspected& inspected, SharedComponent& component) {
    const SharedField* shown = inspected.field(component, "sprite");
    const Sprite* sprite = shown && !shown->mixed ? view.sprites().sprite_in(shown->field.value) : nullptr;
    if (!sprite) return;
    if (!sprite->problem.empty()) return ui::text(sprite->problem, DIORAMA_TEXT_WARNING);
    const SharedField* kind = inspected.field(component, "imageType");
    if (kind && kind->field.value == "SLICED" && sprite->border_before + sprite->border_after == Vec2())
        ui::text("It is only stretched, since its .meta file has no nine-slice borders.", DIORAMA_TEXT_DIM);
}

// Or a drag would seem to be ignored.
void explain_layout_group(SceneView& view) {
    const Scene& scene = view.scene();
    const Entity parent = scene.parent(view.selection().front());
    const auto has_group = [&](const auto& group) { return scene.count_of(parent, group.second) > 0; };
    if (parent != no_entity && std::ranges::any_of(layout_groups, has_group))
        ui::text("Its parent's layout group places it, in the Hierarchy's order.", DIORAMA_TEXT_DIM);
}

void draw_component(SceneView& view, Inspected& inspected, SharedComponent& component, std::size_t fields_in_all) {
    bool wants_menu = false;
    if (const auto open = ui::section(component.title, component.added ? "plus-circle" : "")) {
        const Box heading = ui::last_bounds();
        const Vec2 below = ui::space().min;
        ui::move_to({heading.max.x - heading.size().y, heading.min.y + 1});
        wants_menu = ui::icon_button("Component Options", "ellipsis-h");
        ui::move_to(below);
        if (component.is_tilemap) draw_layer_fields(view, view.selection().front());
        else if (component.rows.size() == 0 && ui::button("Add Field", "plus", DIORAMA_BUTTON_FLAT)) wants_menu = true;
        if (component.type == "UITransform") explain_layout_group(view);
        draw_field_rows(component.rows.size(), std::max(fields_in_all, component.rows.size()), [&](std::size_t row) {
            const std::optional<std::string_view> name = component.rows.at(row);
            if (const SharedField* shared = name ? inspected.field(component, *name) : nullptr)
                draw_shared_field(view, component.type, *shared);
        });
        draw_sprite_problem(view, inspected, component);
    }
    if (wants_menu) ui::open_popup(component.title + " Menu");
    draw_component_menu(view, component, wants_menu);
}

void draw_components(SceneView& view, Inspected& inspected) {
    using Standing = SharedComponent::Standing;
    const std::size_t count = inspected.place_count();
    std::size_t field_count = 0;
    for (std::size_t place = 0; place < count && count <= most_drawn_sections; ++place)
        field_count += inspected.component(place).rows.size();
    draw_sections(view, count, [&](std::size_t place) {
        SharedComponent& component = inspected.component(place);
        if (component.standing == Standing::shown) return draw_component(view, inspected, component, field_count);
        // In a long list each place takes a line, so that few are in sight at once.
        if (count <= most_drawn_sections) return;
        ui::text(component.standing == Standing::unreadable ? "Not a component"
                 : component.standing == Standing::removed  ? component.title + " is removed"
                                                            : component.title + " is not on all of them",
                 DIORAMA_TEXT_DIM);
    });
}

void draw_add_component(SceneView& view) {
    auto& state = view.state<InspectorState>();
    std::string& query = state.type_query;
    ui::gap();
    const bool opening = ui::button("Add Component", "plus", DIORAMA_BUTTON_WIDE);
    if (opening) ui::open_popup("Components");
    const auto open = ui::popup("Components", 260);
    if (!open) return;
    const bool entered = popup_search(query, "Search, or name a new type", opening);
    const bool was_stepping = std::exchange(state.is_stepping, false);
    bool is_first = !query.empty() && !was_stepping;
    std::string_view chosen;
    const auto rows = ui::child("Types", {0, 240});
    const auto offer = [&](std::string_view label, std::string_view icon, std::string_view type) {
        const bool takes_enter = std::exchange(is_first, false);
        const auto events = ui::row({.label = label, .icon = icon, .selected = takes_enter});
        if (events.hovered() && !ui::last_bounds().contains(abi::vec(ui::frame().mouse))) state.is_stepping = true;
        if (events.clicked() || (takes_enter && entered)) chosen = type;
    };
    const Catalogue& catalogue = view.scene().project().catalogue();
    for (const ComponentType& type : catalogue.types()) {
        const std::string_view name = short_type(type.type);
        const auto has_it = [&](const Scene& scene, Entity entity) { return scene.count_of(entity, name) > 0; };
        if (name.ends_with("Transform") && any_selected(view.document, has_it)) continue;
        const std::string title = field_title(name);
        if (matches_search(title + ' ' + type.type, query)) offer(title, {}, type.type);
    }
    const std::string_view typed = trimmed(query);
    if (!typed.empty() && !catalogue.find(typed)) offer(fmt::format("New type {}", typed), "plus", typed);
    if (state.is_stepping != was_stepping) redraw();
    if (chosen.empty()) return;
    post_for_selection(view, "prefab.add-component", {{"component", chosen}});
    ui::close_popup();
}

void draw_inner_sources(std::span<const Source> sources) {
    const auto links = ui::flow();
    for (const Source& source : sources) {
        if (ui::button(source.name, "cube", DIORAMA_BUTTON_FLAT)) SceneView::open(source.file);
        ui::tooltip(fmt::format("It comes from {} in turn. Opens that prefab", source.name));
    }
}

// Those with no override, and with nothing but their like below them.
std::vector<Entity> bare_orphans(const Scene& scene) {
    std::vector<Entity> bare;
    std::vector<bool> holds_more(scene.slot_count());
    std::vector<Entity> children_first = scene.subtree();
    std::ranges::reverse(children_first);
    for (const Entity entity : children_first) {
        if (scene.role(entity) == Role::orphan && scene.prefab(entity) && !holds_more[entity] &&
            scene.count_overrides(entity, 1) == 0)
            bare.push_back(entity);
        else if (scene.parent(entity) != no_entity) holds_more[scene.parent(entity)] = true;
    }
    return bare;
}

void draw_orphan(SceneView& view, Entity orphan, const Prefab& prefab) {
    const Scene& scene = view.scene();
    ui::text(fmt::format("{} has no node {} any more.{}", prefab.display_name, scene.node_id(orphan),
                         scene.count_overrides(orphan, 1) == 0 ? "" : " Its overrides are kept."),
             DIORAMA_TEXT_WARNING);
    const auto& bare =
        view.state<InspectorState>().bare_orphans.get(scene.revision(), [&] { return bare_orphans(scene); });
    if (bare.empty()) return;
    if (ui::button("Clear " + counted(bare.size(), "Missing Part"), "trash", DIORAMA_BUTTON_WIDE))
        view.post_for(bare, "prefab.delete");
    ui::tooltip("Deletes every missing part in this file that has no overrides and no entities of yours below it");
}

void draw_instance_summary(SceneView& view, const SelectionSummary& inspected) {
    const Scene& scene = view.scene();
    const Entity entity = view.selection().front();
    const auto open = ui::section("Prefab", "cube");
    if (!open) return;
    if (view.selection().size() == 1) {
        const Prefab* prefab = scene.prefab(entity);
        const PrefabNode* node = scene.node(entity);
        if (!prefab)
            ui::text(fmt::format("{}. Its overrides are kept until the file is back.", scene.prefab_fault(entity)),
                     DIORAMA_TEXT_WARNING);
        else if (!node) draw_orphan(view, entity, *prefab);
        else if (scene.locked(entity)) ui::text(fmt::format("{} in {}", node->name, prefab->display_name));
        else
            ui::text(fmt::format("{} of {}",
                                 scene.is_prefab() && scene.parent(entity) == no_entity ? "Variant" : "Instance",
                                 prefab->display_name));
        if (inspected.sources.size() > 1) draw_inner_sources(std::span(inspected.sources).subspan(1));
    }
    const auto buttons = ui::flow();
    ui::command_button("prefab.edit-prefab", 0);
    if (view.selection().size() == 1 && scene.locked(entity)) {
        if (ui::button("Select Whole", "level-up"))
            view.post("prefab.select", {{"entity", JsonArray{scene.id(scene.instance_root(entity))}}});
        ui::tooltip("Selects the instance that this is part of. Ctrl+Up goes up one level");
    } else if (view.selection().size() == 1 && scene.role(entity) == Role::orphan) {
        ui::command_button("prefab.delete", 0);
    } else {
        if (ui::button("Unpack", "chain-broken")) post_for_selection(view, "prefab.unpack");
        ui::tooltip("Makes it plain entities, which no longer follow the prefab");
    }
    const std::size_t count = inspected.override_count;
    if (const auto none = ui::disabled(count == 0)) {
        if (view.selection().size() > 1 || scene.node(entity)) {
            if (ui::button("Apply All", "upload")) view.post("prefab.apply");
            ui::tooltip("Moves its overrides into the prefab, for every instance");
        }
        if (ui::button("Reset All", "undo")) view.post("prefab.reset");
        ui::tooltip("Takes the prefab's values again. An instance stays where it stands");
    }
    // Shown even at none, so that the first override does not push its own field away from the mouse.
    const std::string label = (inspected.has_more_overrides ? "Over " : "") + counted(count, "override");
    if (ui::button(label, "columns", DIORAMA_BUTTON_FLAT)) show_panel("prefab.overrides");
    ui::tooltip("Shows them and any added entities beside the prefab's values, to apply one by one");
}

void draw_addition(SceneView& view, Entity entity) {
    const bool is_variants = is_in_base(view.scene(), view.scene().parent(entity));
    const auto open = ui::section(is_variants ? "Added to This Variant" : "Added to This Instance", "plus-circle");
    if (!open) return;
    const auto buttons = ui::flow();
    for (const Source& source : sources_of(view.scene(), view.scene().parent(entity))) {
        if (ui::button("Apply to " + source.name, "upload"))
            post_for_selection(view, "prefab.apply", {{"added", true}, {"to", source.file.string()}});
        ui::tooltip(fmt::format("Moves it and all below it into {}, for every instance", source.name));
    }
}

void draw_identity(SceneView& view, const SelectionSummary& inspected) {
    const Entity first = view.selection().front();
    if (view.selection().size() > 1)
        ui::text(counted(view.selection().size(), "entity", "entities"), DIORAMA_TEXT_BOLD);
    std::string name(view.scene().name(first));
    const std::uint32_t focus = std::exchange(view.renaming, false) ? DIORAMA_FIELD_FOCUS : 0;
    const ui::Outcome renamed =
        ui::text_field("Name", name, {}, focus | field_flags(inspected.name_overridden, inspected.mixed_names));
    if (renamed) post_for_selection(view, "prefab.rename", {{"name", name}});
    if (renamed.left() && std::exchange(view.renames_row, false) && (ui::key_down("Enter") || ui::key_down("Escape")))
        view.tree_has_keys = show_panel("prefab.hierarchy");
    if (renamed.reset()) post_for_selection(view, "prefab.reset", {{"field", "name"}});
    bool active = view.scene().active(first);
    const ui::Outcome switched =
        ui::checkbox("Active", active, field_flags(inspected.active_overridden, inspected.mixed_active));
    ui::tooltip("What is not active is hidden, with all below it");
    if (switched) post_for_selection(view, "prefab.set-active", {{"active", active}});
    if (switched.reset()) post_for_selection(view, "prefab.reset", {{"field", "active"}});
}

void draw_selection(SceneView& view) {
    Inspected& inspected = Inspected::of(view);
    const Entity first = view.selection().front();
    draw_identity(view, inspected.summary());
    if (view.scene().is_prefab() && view.selection().size() == 1 && view.scene().parent(first) == no_entity)
        draw_prefab_info(view);
    if (view.selection().size() == 1 && is_added_to_instance(view.scene(), first)) draw_addition(view, first);
    if (inspected.summary().has_instances) draw_instance_summary(view, inspected.summary());
    draw_components(view, inspected);
    if (!view.scene().broken(first)) draw_add_component(view);
}

void preview_dragged_field(SceneView& view) {
    auto& state = view.state<InspectorState>();
    const bool has_changed = state.previewed != state.dragged;
    state.previewed = std::exchange(state.dragged, {});
    if (has_changed) redraw();
    if (!state.previewed) return view.display().end_preview();
    const bool is_done = view.display().preview(view.scene(), view.selection(), *state.previewed,
                                                view.viewport.visible(), deadline_in(preview_budget));
    // The viewport may have been drawn already, so one more frame follows the last of the work.
    if (!std::exchange(state.is_preview_done, is_done) || !is_done) redraw();
}

} // namespace

void draw_inspector(SceneView& view) {
    if (!view.selection().empty()) {
        draw_selection(view);
    } else {
        if (view.scene().is_prefab()) draw_prefab_info(view);
        else draw_scene_settings(view);
        ui::gap();
        ui::text("Select an entity to edit its components.", DIORAMA_TEXT_DIM);
    }
    preview_dragged_field(view);
}

} // namespace diorama::prefab
