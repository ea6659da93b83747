#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view save_as_title = "Save As Prefab";

struct SaveAsState {
    bool opening = false;
    std::string entity;
    std::string name;
    std::string category;
    bool nest = false;
    bool replace = false;
    std::set<std::string> folded;
};

struct CapturedRow {
    Entity entity;
    std::uint32_t depth;
};

void draw_captured_tree(SceneView& view, SaveAsState& state, Entity root) {
    const Scene& scene = view.scene();
    std::vector<CapturedRow> rows;
    for (std::vector<CapturedRow> waiting{{root, 0}}; !waiting.empty();) {
        const CapturedRow row = rows.emplace_back(waiting.back());
        waiting.pop_back();
        if (!state.folded.empty() && state.folded.contains(scene.id(row.entity))) continue;
        for (Entity child = scene.last_child(row.entity); child != no_entity; child = scene.previous_sibling(child))
            waiting.push_back({child, row.depth + 1});
    }
    const auto tree = ui::child("Tree", {0, 200});
    ui::list(rows.size(), [&](std::size_t index) {
        const auto [entity, depth] = rows[index];
        const std::string id = scene.id(entity);
        std::string types;
        const SharedComponents components = scene.components(entity);
        for (const Component& component : *components)
            types += (types.empty() ? "" : ", ") + std::string(short_type(component.type));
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
    view.state<SaveAsState>() = {true, view.scene().id(entity), std::string(view.scene().name(entity))};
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

    ui::text_field("Name", state.name);
    ui::text_field("Category", state.category, "Optional");
    const std::vector<Entity> all = scene.subtree(entity);
    if (std::ranges::any_of(all, [&](Entity each) { return scene.role(each) == Role::instance; })) {
        int nesting = state.nest ? 1 : 0;
        if (ui::choice("Inner Instances", nesting,
                       std::array{"Bake into plain entities", "Nest, still linked to their prefabs"}))
            state.nest = nesting == 1;
    }
    if (!scene.locked(entity)) {
        ui::checkbox("Replace Original", state.replace);
        ui::tooltip("Turns this entity into an instance of the new prefab");
    }
    ui::gap();
    ui::text(counted(all.size(), "entity", "entities"), DIORAMA_TEXT_DIM);
    draw_captured_tree(view, state, entity);

    const auto buttons = ui::flow();
    {
        const auto unnamed = ui::disabled(trimmed(state.name).empty());
        if (ui::button("Save", "floppy-o", DIORAMA_BUTTON_PRIMARY)) {
            JsonObject arguments{{"name", trimmed(state.name)}, {"nest", state.nest}, {"replace", state.replace}};
            if (!state.category.empty()) arguments["category"] = state.category;
            view.post_for({&entity, 1}, "prefab.save-as-prefab", arguments);
            ui::close_popup();
        }
    }
    if (ui::button("Cancel")) ui::close_popup();
}

} // namespace diorama::prefab
