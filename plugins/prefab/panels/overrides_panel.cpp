// An instance's overrides beside its prefab's values.
#include "panels.hpp"
#include "widgets.hpp"

#include <set>

namespace diorama::prefab {
namespace {

constexpr std::size_t override_row_limit = 200;

struct OverrideRow {
    Entity entity;
    Override override;
};

struct OverridesState {
    Remembered<SceneView::Stamp, std::vector<OverrideRow>> rows;
};

// Of the whole of each instance that has a selected part.
std::vector<OverrideRow> override_rows(SceneView& view) {
    const Scene& scene = view.scene();
    std::vector<OverrideRow> rows;
    std::set<Entity> seen{no_entity};
    for (const Entity selected : view.selection()) {
        const Entity root = scene.instance_root(selected);
        if (!seen.insert(root).second) continue;
        for (Entity entity = root; entity < root + scene.instance_size(root); ++entity) {
            for (Override& override : scene.overrides(entity)) {
                if (override.kind == Override::Kind::name) override.field = "name";
                if (override.kind == Override::Kind::active) override.field = "active";
                rows.push_back({entity, std::move(override)});
            }
        }
        if (rows.size() > override_row_limit) break;
    }
    return rows;
}

void draw_override_row(SceneView& view, Entity entity, const Override& override) {
    const std::string target = override_target(view.scene().name(entity), override.component, override.field);
    const auto scope = ui::named(target);
    const bool added = override.kind == Override::Kind::added_component;
    const bool removed = override.kind == Override::Kind::removed_component;
    ui::next_cell();
    if (ui::row({.label = target}).clicked()) view.select(entity);
    ui::next_cell();
    if (override.lost) ui::row({.label = "no longer in the prefab", .style = DIORAMA_TEXT_WARNING});
    else
        ui::row({.label = added     ? "none"
                          : removed ? "present"
                                    : brief_value(override.default_value),
                 .style = DIORAMA_TEXT_DIM});
    ui::next_cell();
    ui::row({.label = added ? "added" : removed ? "removed" : brief_value(override.value), .style = DIORAMA_TEXT_BOLD});
    ui::next_cell();
    JsonObject arguments;
    if (!override.component.empty()) arguments["component"] = override.component;
    if (!override.field.empty()) arguments["field"] = override.field;
    if (ui::icon_button("Reset", "undo")) view.post_for({&entity, 1}, "prefab.reset", arguments);
    ui::same_line();
    const auto lost = ui::disabled(override.lost);
    if (ui::icon_button("Apply to Prefab", "upload")) view.post_for({&entity, 1}, "prefab.apply", arguments);
}

} // namespace

void draw_overrides_panel(SceneView& view) {
    const auto& rows = view.state<OverridesState>().rows.get(view.stamp(), [&] { return override_rows(view); });
    if (rows.empty())
        return ui::placeholder("columns", "No overrides",
                               "Select an instance to see where it differs from its prefab.");
    if (const auto table = ui::columns("Overrides", {{"Field", 240}, {"Prefab", 0}, {"This instance", 0}, {"", 64}})) {
        for (const auto& [entity, override] : std::span(rows).first(std::min(rows.size(), override_row_limit)))
            draw_override_row(view, entity, override);
    }
    if (rows.size() > override_row_limit)
        ui::text("There are more. prefab overrides lists them all.", DIORAMA_TEXT_DIM);
}

} // namespace diorama::prefab
