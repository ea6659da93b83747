#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/dialog_buttons.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view save_as_title = "Save As Prefab";

struct CapturedRow {
    Entity entity;
    std::uint32_t depth;
};

struct Captured {
    std::size_t count = 0;
    bool has_instances = false;
};

struct SaveAsState {
    bool opening = false;
    std::string entity;
    std::string name;
    std::string category;
    bool nest = false;
    bool replace = true;
    bool wants_keyboard = true;
    std::set<std::string> folded;
    Remembered<std::uint64_t, Captured> captured;
    Remembered<std::pair<std::uint64_t, std::size_t>, std::vector<CapturedRow>> rows;
};

Captured captured_below(const Scene& scene, Entity root) {
    const std::vector<Entity> all = scene.subtree(root);
    return {all.size(), std::ranges::any_of(all, [&](Entity each) { return scene.role(each) == Role::instance; })};
}

std::vector<CapturedRow> captured_rows(const Scene& scene, Entity root, const std::set<std::string>& folded) {
    std::vector<CapturedRow> rows;
    for (std::vector<CapturedRow> waiting{{root, 0}}; !waiting.empty();) {
        const CapturedRow row = rows.emplace_back(waiting.back());
        waiting.pop_back();
        if (!folded.empty() && folded.contains(scene.id(row.entity))) continue;
        for (Entity child = scene.last_child(row.entity); child != no_entity; child = scene.previous_sibling(child))
            waiting.push_back({child, row.depth + 1});
    }
    return rows;
}

void draw_captured_tree(SceneView& view, SaveAsState& state, Entity root) {
    const Scene& scene = view.scene();
    const auto& rows = state.rows.get({scene.structure_revision(), state.folded.size()},
                                      [&] { return captured_rows(scene, root, state.folded); });
    const auto tree = ui::child("Tree", {0, 200});
    ui::list(rows.size(), [&](std::size_t index) {
        const auto [entity, depth] = rows[index];
        const std::string id = scene.id(entity);
        std::string types;
        const SharedComponents components = scene.components(entity);
        for (const Component& component : *components)
            types += (types.empty() ? "" : ", ") + field_title(short_type(component.type));
        const EntityIcon icon =
            state.nest || scene.role(entity) == Role::plain ? icon_of(view, entity) : EntityIcon{"dot-circle-o"};
        const std::uint32_t fold = state.folded.contains(id) ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED;
        const ui::RowEvents events =
            ui::row({.label = scene.name(entity),
                     .icon = icon.name,
                     .detail = brief_value(Json(types)),
                     .key = entity + 1U,
                     .depth = std::min(depth, 10U),
                     .flags = DIORAMA_ROW_IN_TREE | (scene.first_child(entity) == no_entity ? 0 : fold),
                     .icon_colour = icon.colour});
        if (events.toggled() && state.folded.erase(id) == 0) state.folded.insert(id);
    });
}

} // namespace

void open_save_as_prefab(SceneView& view) {
    const Entity entity = view.selection().at(0);
    view.state<SaveAsState>() = {.opening = true,
                                 .entity = view.scene().id(entity),
                                 .name = std::string(view.scene().name(entity)),
                                 .nest = !view.scene().project().is_game()}; // whose game cannot play nested prefabs
    show_panel("prefab.scene");
}

void draw_save_as_prefab(SceneView& view) {
    auto& state = view.state<SaveAsState>();
    if (std::exchange(state.opening, false)) ui::open_popup(save_as_title);
    const auto dialog = ui::dialog(save_as_title, 560);
    if (!dialog) return;
    const Scene& scene = view.scene();
    const Entity entity = scene.find(state.entity);
    if (entity == no_entity) return ui::close_popup();

    const Captured& captured =
        state.captured.get(scene.structure_revision(), [&] { return captured_below(scene, entity); });
    ui::text_field("Name", state.name, {}, std::exchange(state.wants_keyboard, false) ? DIORAMA_FIELD_FOCUS : 0);
    ui::text_field("Category", state.category, "Optional");
    if (captured.has_instances) {
        int nesting = state.nest ? 0 : 1;
        if (ui::choice("Inner Instances", nesting,
                       std::array{"Nest, still linked to their prefabs", "Bake into plain entities"}))
            state.nest = nesting == 0;
    }
    const bool can_replace = !SceneEdit(scene).movable({&entity, 1}).empty();
    if (can_replace) {
        ui::checkbox("Replace Original", state.replace);
        ui::tooltip("Turns this entity into an instance of the new prefab");
    }
    ui::gap();
    const bool is_variant = state.nest && scene.role(entity) == Role::instance;
    ui::text(counted(captured.count, "entity", "entities") + (is_variant ? ", as a variant" : ""), DIORAMA_TEXT_DIM);
    draw_captured_tree(view, state, entity);

    const int chosen = ui::dialog_buttons({"Save", "Cancel"}, !trimmed(state.name).empty());
    if (chosen == 0) {
        JsonObject arguments{
            {"name", trimmed(state.name)}, {"nest", state.nest}, {"replace", state.replace && can_replace}};
        if (!state.category.empty()) arguments["category"] = state.category;
        // Instances take the name of the prefab's root.
        if (state.replace && can_replace) view.post_for({&entity, 1}, "prefab.rename", {{"name", trimmed(state.name)}});
        view.post_for({&entity, 1}, "prefab.save-as-prefab", arguments);
        show_panel("prefab.prefabs");
    }
    if (chosen >= 0) ui::close_popup();
}

} // namespace diorama::prefab
