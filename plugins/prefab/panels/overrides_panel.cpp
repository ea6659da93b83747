// An instance's overrides beside its prefab's values.
#include "model/origins.hpp"
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t override_row_limit = 200;

struct OverrideRow {
    Entity entity;
    std::optional<Override> override; // or else the entity is added below the instance
};

struct OverridesState {
    SceneView::Stamp stamp;
    std::uint64_t catalogue_revision = 0;
    std::vector<OverrideRow> rows;
};

// Of the whole of each instance that has a selected part. `read` gives each override.
std::vector<OverrideRow> override_rows(SceneView& view,
                                       const std::function<Override(Entity, const StoredOverride&)>& read) {
    const Scene& scene = view.scene();
    std::vector<OverrideRow> rows;
    const auto has_room = [&] { return rows.size() <= override_row_limit; };
    std::vector<bool> seen(scene.slot_count());
    for (const Entity selected : view.selection()) {
        const Entity root = scene.instance_root(selected);
        if (root == no_entity || seen[root]) continue;
        seen[root] = true;
        const auto add_rows = [&](Entity entity) {
            const auto add = [&](const StoredOverride& stored) {
                if (!scene.is_placement(entity, stored.field)) rows.push_back({entity, read(entity, stored)});
                return has_room();
            };
            if (scene.count_overrides(entity, 1) > 0) scene.for_each_override(entity, {}, {}, add);
            for (Entity child = scene.first_child(entity); child != no_entity && has_room();
                 child = scene.next_sibling(child))
                if (is_added_to_instance(scene, child)) rows.push_back({child, {}});
            return has_room();
        };
        if (!scene.for_each_part(root, add_rows)) break;
    }
    return rows;
}

// A field's override is read again only if it has changed, since a value may be long.
const std::vector<OverrideRow>& current_override_rows(SceneView& view) {
    auto& state = view.state<OverridesState>();
    const Scene& scene = view.scene();
    const std::uint64_t catalogue = scene.project().catalogue_revision();
    if (state.stamp == view.stamp() && state.catalogue_revision == catalogue) return state.rows;
    std::set<Entity> listed;
    std::map<std::tuple<Entity, std::string, std::string>, Override> known;
    for (auto& [entity, override] : std::exchange(state.rows, {})) {
        listed.insert(entity);
        if (override && override->kind == Override::Kind::field && state.catalogue_revision == catalogue)
            known.try_emplace({entity, override->component, override->field}, std::move(*override));
    }
    const auto parts =
        scene.parts_since(std::exchange(state.stamp, {}).first, [&](Entity entity) { return listed.contains(entity); });
    state.rows = override_rows(view, [&](Entity entity, const StoredOverride& stored) {
        const bool may_keep =
            parts && stored.kind == Override::Kind::field && !parts->touch(stored.component, stored.field);
        auto kept = known.extract({entity, std::string(stored.component), std::string(stored.field)});
        return may_keep && kept ? std::move(kept.mapped()) : scene.read_override(entity, stored);
    });
    state.stamp = view.stamp();
    state.catalogue_revision = catalogue;
    return state.rows;
}

// A narrow panel has no columns for the values, and shows them below the field.
void draw_values(std::string_view prefabs, std::string_view own, bool narrow, bool lost = false) {
    if (narrow) {
        const std::string detail = lost ? std::string(prefabs) : fmt::format("prefab: {}", prefabs);
        ui::row({.label = own, .detail = detail, .style = lost ? DIORAMA_TEXT_WARNING : DIORAMA_TEXT_BOLD});
        return;
    }
    ui::next_cell();
    ui::row({.label = prefabs, .style = lost ? DIORAMA_TEXT_WARNING : DIORAMA_TEXT_DIM});
    ui::next_cell();
    ui::row({.label = own, .style = DIORAMA_TEXT_BOLD});
}

void draw_added_row(SceneView& view, Entity entity, bool narrow) {
    const Scene& scene = view.scene();
    const auto scope = ui::named(scene.name(entity));
    const std::string detail = fmt::format("below {}", scene.name(scene.parent(entity)));
    ui::next_cell();
    if (ui::row({.label = scene.name(entity), .detail = detail, .key = entity + 1U}).clicked()) view.select(entity);
    draw_values("none", "added", narrow);
    ui::next_cell();
    if (ui::icon_button("Delete", "trash")) view.post_for({&entity, 1}, "prefab.delete", {});
    ui::same_line();
    if (ui::icon_button("Apply to Prefab", "upload")) view.post_for({&entity, 1}, "prefab.apply", {{"added", true}});
}

// Their whole paths would be cut off before they differ.
bool are_sprites_of_one_folder(const Json& a, const Json& b) {
    if (!a.is_string() || !b.is_string()) return false;
    const Path first(SpriteReference(text_of(a)).path), second(SpriteReference(text_of(b)).path);
    return has_extension(first, ".png") && has_extension(second, ".png") && first.parent_path() == second.parent_path();
}

void draw_override_row(SceneView& view, Entity entity, const Override& override, bool narrow) {
    const std::string_view name = view.scene().name(entity);
    const bool is_whole = override.field.empty();
    const std::string target = override_target(name, is_whole ? override.component : "", override.field);
    const std::string component = is_whole || narrow ? "" : field_title(short_type(override.component));
    const auto scope = ui::named(target);
    const bool added = override.kind == Override::Kind::added_component;
    const bool removed = override.kind == Override::Kind::removed_component;
    const auto brief = [&](const Json& value) {
        return are_sprites_of_one_folder(override.value, override.default_value)
                   ? SpriteReference(text_of(value)).name()
                   : brief_field(override.component, override.field, value);
    };
    ui::next_cell();
    if (ui::row({.label = target, .detail = component, .selected = view.is_selected(entity)}).clicked())
        view.select(entity);
    const std::string prefabs = added ? "none" : removed ? "present" : brief(override.default_value);
    const std::string own = added ? "added" : removed ? "removed" : brief(override.value);
    draw_values(override.lost ? "no longer in the prefab" : prefabs, own, narrow, override.lost);
    ui::next_cell();
    JsonObject arguments;
    if (!override.component.empty()) arguments["component"] = override.component;
    if (!override.field.empty()) arguments["field"] = override.field;
    if (ui::icon_button("Reset", "undo")) view.post_for({&entity, 1}, "prefab.reset", arguments);
    ui::same_line();
    const std::string chooser = fmt::format("Apply {} {}", entity, override.label());
    const auto lost = ui::disabled(override.lost);
    if (ui::icon_button("Apply to Prefab", "upload")) {
        if (override.kind == Override::Kind::field && sources_of(view.scene(), entity).size() > 1)
            ui::open_popup(chooser);
        else view.post_for({&entity, 1}, "prefab.apply", arguments);
    }
    if (const auto menu = ui::popup(chooser)) offer_applying(view, entity, arguments);
}

} // namespace

void draw_overrides_panel(SceneView& view) {
    const auto& rows = current_override_rows(view);
    if (rows.empty()) {
        const bool is_instance = !view.selection().empty() && view.scene().prefab(view.selection().front());
        return ui::placeholder("columns", "No overrides",
                               is_instance
                                   ? "Change a field in the Inspector to make this instance differ from its prefab."
                                   : "Select an instance to see where it differs from its prefab.");
    }
    const double width = ui::space().size().x;
    const bool narrow = width < 480;
    const auto field_width = static_cast<float>(std::min(320.0, 0.45 * width));
    if (const auto table =
            narrow
                ? ui::columns("Overrides", {{"Field and value", 0}, {"", 64}})
                : ui::columns("Overrides", {{"Field", field_width}, {"Prefab", 0}, {"This instance", 0}, {"", 64}})) {
        for (const auto& [entity, override] : std::span(rows).first(std::min(rows.size(), override_row_limit))) {
            if (override) draw_override_row(view, entity, *override, narrow);
            else draw_added_row(view, entity, narrow);
        }
    }
    if (rows.size() > override_row_limit)
        ui::text("There are more. Select fewer instances, or list them all with prefab overrides.", DIORAMA_TEXT_DIM);
}

} // namespace diorama::prefab
