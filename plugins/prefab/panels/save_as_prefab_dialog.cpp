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
    std::uint64_t structure = 0; // the revision that `roots` hold for
    std::vector<Entity> roots;
    std::string name;
    std::string category;
    bool nest = false;
    bool replace = true;
    bool wants_keyboard = true;
    std::set<std::string> folded;
    Captured captured;
    Remembered<std::size_t, std::vector<CapturedRow>> rows;
    Remembered<std::string, Path> namesake;
};

Captured captured_below(const Scene& scene, std::span<const Entity> roots) {
    Captured captured{.count = roots.size() > 1 ? 1U : 0U}; // with the group that will hold several
    for (const Entity root : roots) {
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
            ++captured.count;
            captured.has_instances = captured.has_instances || scene.role(entity) == Role::instance;
        }
    }
    return captured;
}

// The prefab that a lone instance would be a variant of.
const Prefab* base_of(const Scene& scene, std::span<const Entity> roots) {
    return roots.size() == 1 && scene.role(roots.front()) == Role::instance ? scene.prefab(roots.front()) : nullptr;
}

std::vector<CapturedRow> captured_rows(const Scene& scene, std::span<const Entity> roots,
                                       const std::set<std::string>& folded) {
    std::vector<CapturedRow> rows, waiting;
    for (auto root = roots.rbegin(); root != roots.rend(); ++root) waiting.push_back({*root, 0});
    while (!waiting.empty()) {
        const CapturedRow row = rows.emplace_back(waiting.back());
        waiting.pop_back();
        if (!folded.empty() && folded.contains(scene.id(row.entity))) continue;
        for (Entity child = scene.last_child(row.entity); child != no_entity; child = scene.previous_sibling(child))
            waiting.push_back({child, row.depth + 1});
    }
    return rows;
}

void draw_captured_tree(SceneView& view, SaveAsState& state) {
    const Scene& scene = view.scene();
    const auto& rows =
        state.rows.get(state.folded.size(), [&] { return captured_rows(scene, state.roots, state.folded); });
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
    const Scene& scene = view.scene();
    const std::vector<Entity>& roots = view.selected_roots();
    std::string name(roots.size() == 1 ? scene.name(roots.front()) : "Group");
    if (const Prefab* base = base_of(scene, roots); base && scene.project().locate(prefab_id_from(name)) == base->file)
        name += " Variant";
    view.state<SaveAsState>() = {.opening = true,
                                 .structure = scene.structure_revision(),
                                 .roots = roots,
                                 .name = name,
                                 .nest = !scene.project().is_game(), // whose game cannot play nested prefabs
                                 .captured = captured_below(scene, roots)};
    // Or the next click would add a plain sprite that looks just like the new prefab.
    if (view.placing) view.put_tool_down();
    show_panel("prefab.scene");
}

void draw_save_as_prefab(SceneView& view) {
    auto& state = view.state<SaveAsState>();
    if (std::exchange(state.opening, false)) ui::open_popup(save_as_title);
    const auto dialog = ui::dialog(save_as_title, 560);
    if (!dialog) return;
    const Scene& scene = view.scene();
    if (state.roots.empty() || state.structure != scene.structure_revision()) return ui::close_popup();

    const Captured& captured = state.captured;
    const bool is_one = state.roots.size() == 1;
    ui::text_field("Name", state.name, {}, std::exchange(state.wants_keyboard, false) ? DIORAMA_FIELD_FOCUS : 0);
    ui::text_field("Category", state.category, "Optional");
    if (captured.has_instances) {
        int nesting = state.nest ? 0 : 1;
        if (ui::choice("Inner Instances", nesting,
                       std::array{"Nest, still linked to their prefabs", "Bake into plain entities"}))
            state.nest = nesting == 0;
    }
    const bool can_replace = !is_one || !SceneEdit(scene).movable(state.roots).empty();
    if (can_replace) {
        ui::checkbox("Replace Original", state.replace);
        ui::tooltip("Puts an instance of the new prefab in its place");
    }
    ui::gap();
    const Prefab* base = state.nest ? base_of(scene, state.roots) : nullptr;
    const Path& namesake =
        state.namesake.get(state.name, [&] { return scene.project().locate(prefab_id_from(trimmed(state.name))); });
    const bool is_own_base = base && namesake == base->file;
    if (is_own_base)
        ui::text("A variant needs a name of its own. To change the prefab, use Apply All.", DIORAMA_TEXT_WARNING);
    else if (!namesake.empty()) ui::text("This replaces " + scene.project().relative(namesake), DIORAMA_TEXT_WARNING);
    else
        ui::text(counted(captured.count, "entity", "entities") + (base     ? ", as a variant of " + base->display_name
                                                                  : is_one ? ""
                                                                           : ", with a new root to hold these"),
                 DIORAMA_TEXT_DIM);
    draw_captured_tree(view, state);

    const int chosen = ui::dialog_buttons({"Save", "Cancel"}, !trimmed(state.name).empty() && !is_own_base);
    if (chosen == 0) {
        JsonObject arguments{
            {"name", trimmed(state.name)}, {"nest", state.nest}, {"replace", state.replace && can_replace}};
        if (!state.category.empty()) arguments["category"] = state.category;
        arguments["rename"] = state.replace && can_replace;
        view.post_for(state.roots, "prefab.save-as-prefab", arguments);
        show_panel("prefab.prefabs");
    }
    if (chosen >= 0) ui::close_popup();
}

} // namespace diorama::prefab
