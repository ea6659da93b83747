#include "model/origins.hpp"
#include "model/tree_rows.hpp"
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t opened_size_limit = 30;     // a scene this small starts unfolded
constexpr std::size_t followed_growth_limit = 10; // a selection that gains more at once leaves the list where it is
constexpr std::size_t short_list_size = 10;       // fits the panel in a small window
constexpr std::size_t folded_at_once_limit = 1000;
constexpr std::uint32_t indent_limit = 10;

// What takes too long to find out in every frame.
struct PartFacts {
    bool is_overridden = false;
    bool is_inner_instance = false;
};

struct HierarchyState {
    std::string query;
    TreeRows tree;
    std::uint64_t revealed = 0; // a selection revision
    std::size_t selected_count = 0;
    std::size_t scene_size = 0;
    std::uint64_t facts_revision = 0;
    std::unordered_map<Entity, PartFacts> facts;
};

PartFacts facts_of(const Scene& scene, HierarchyState& state, Entity entity) {
    if (scene.role(entity) == Role::plain) return {};
    if (std::exchange(state.facts_revision, scene.revision()) != scene.revision()) state.facts.clear();
    const auto [found, is_new] = state.facts.try_emplace(entity);
    if (!is_new) return found->second;
    const std::vector<Origin> origins = origins_of(scene, entity);
    return found->second = {scene.count_overrides(entity, 1) > 0,
                            origins.size() > 1 && origins.back().node == origins.back().prefab->nodes.data()};
}

// All that is left of a deleted part is its id, and one that the editor made up says nothing.
std::string_view row_name(const Scene& scene, Entity entity) {
    const std::string_view name = scene.title(entity);
    if (scene.role(entity) == Role::orphan && name == scene.node_id(entity) && name.size() >= 8 &&
        name.find_first_not_of("0123456789abcdef/") == std::string_view::npos)
        return "Deleted part";
    return name;
}

class Hierarchy {
public:
    explicit Hierarchy(SceneView& view) : view_(view), scene_(view.scene()), state_(view.state<HierarchyState>()) {}

    void draw() {
        const bool is_first_sight = !state_.tree.open_by_default;
        if (is_first_sight) state_.tree.open_by_default = scene_.is_prefab() || scene_.size() <= opened_size_limit;
        if (is_first_sight && scene_.is_prefab()) fold_inner_instances();
        const std::string query_before = state_.query;
        draw_header();
        const bool search_ended = state_.query.empty() && !query_before.empty();
        const bool reveals =
            (search_ended || state_.revealed != view_.selection_revision()) && !view_.selection().empty();
        state_.revealed = view_.selection_revision();
        const std::size_t size_before = std::exchange(state_.scene_size, scene_.size());
        if (reveals && !is_first_sight && scene_.size() > size_before) fold_new_instances(scene_.size() - size_before);
        if (reveals) {
            for (Entity above = scene_.parent(view_.selection().back()); above != no_entity;
                 above = scene_.parent(above))
                state_.tree.set_open(scene_, above, true);
        }
        rows_ = state_.tree.rows(scene_, state_.query);
        view_.tree_has_keys = view_.tree_has_keys && ui::frame().focused;

        const auto tree = ui::child("Tree");
        const std::size_t count_before = std::exchange(state_.selected_count, view_.selection().size());
        if (reveals && state_.selected_count <= count_before + followed_growth_limit &&
            row_of(view_.selection().back()) < rows_.size())
            ui::scroll_to_row(row_of(view_.selection().back()));
        if (state_.query != query_before) scroll_to_match();
        if (rows_.empty() && !state_.query.empty())
            return ui::placeholder("search", "No match", "No entity's name has these words.");
        if (rows_.empty()) {
            const Vec2 top = ui::space().min;
            ui::placeholder("sitemap", "No entities yet", "Press +, or drag a prefab or a sprite here.");
            ui::move_to(top);
        }
        ui::list(rows_.size(), [&](std::size_t index) { draw_row(index); });
        draw_blank();
        explain_refused_keys(view_);
        if (view_.tree_has_keys) follow_keys();
        if (selects_all_matches(state_.query)) select_matches();
    }

private:
    std::size_t row_of(Entity entity) const {
        return std::ranges::find(rows_, entity, &TreeRow::entity) - rows_.begin();
    }

    // Their parts are edited in their own prefabs, and would hide this one's.
    void fold_inner_instances() {
        if (scene_.size() <= short_list_size || scene_.prefab_root() == no_entity) return;
        const std::vector<Entity> children = scene_.children(scene_.prefab_root());
        for (const Entity child : std::span(children).first(std::min(children.size(), folded_at_once_limit)))
            if (scene_.role(child) == Role::instance) state_.tree.set_open(scene_, child, false);
    }

    // What is placed, pasted, duplicated or saved as a prefab is selected. Unfolded, a street of houses would flood the
    // list.
    void fold_new_instances(std::size_t added) {
        if (state_.tree.open_by_default != true || scene_.size() <= short_list_size ||
            view_.selection().size() > folded_at_once_limit)
            return;
        for (const Entity entity : view_.selection()) {
            if (scene_.role(entity) != Role::instance) continue;
            const std::size_t size = scene_.instance_size(entity);
            if (size <= added || size > short_list_size) state_.tree.set_open(scene_, entity, false);
        }
    }

    // Or back to the selection, once the search is cleared.
    void scroll_to_match() {
        const std::size_t row =
            state_.query.empty() && !view_.selection().empty() ? row_of(view_.selection().back()) : 0;
        if (row < rows_.size()) ui::scroll_to_row(row);
    }

    void draw_header() {
        ui::next_width(-ui::frame().field_height - 8);
        if (ui::search(state_.query)) view_.tree_has_keys = true;
        ui::same_line();
        if (ui::icon_button("Add", "plus")) ui::open_popup("Add");
        if (const auto menu = ui::popup("Add"))
            draw_additions(view_, no_entity, scene_.is_prefab() ? std::nullopt : std::optional(view_.middle()));
    }

    void draw_row(std::size_t index) {
        const auto [entity, depth, open] = rows_[index];
        if (!first_depth_) first_depth_ = depth;
        const EntityIcon icon = icon_of(view_, entity);
        const PartFacts facts = facts_of(scene_, state_, entity);
        const bool folds = scene_.first_child(entity) != no_entity;
        const std::uint32_t fold = open ? DIORAMA_ROW_EXPANDED : DIORAMA_ROW_COLLAPSED;
        const std::string_view name = row_name(scene_, entity);
        // A deep tree slides left, so that the rows in view stay readable.
        const std::uint32_t slide = *first_depth_ > indent_limit ? *first_depth_ - indent_limit / 2 : 0;
        const ui::RowEvents events =
            ui::row({.label = name,
                     .icon = facts.is_inner_instance ? "cube" : icon.name,
                     .detail = scene_.broken(entity) ? "missing" : "",
                     .key = entity + 1U,
                     .depth = std::min(depth - std::min(depth, slide), indent_limit),
                     .flags = DIORAMA_ROW_IN_TREE | (folds ? fold : 0),
                     .style = (view_.display().is_shown(entity) ? 0 : std::uint32_t{DIORAMA_TEXT_DIM}) |
                              (facts.is_overridden ? std::uint32_t{DIORAMA_TEXT_BOLD} : 0),
                     .icon_colour = icon.colour,
                     .selected = view_.is_selected(entity)});
        respond(index, events);
        if (!scene_.locked(entity)) ui::drag_source(entity_drag, scene_.id(entity), name);
        if (events.hovered())
            ui::status(scene_.locked(entity)
                           ? "Part of a prefab, in bold if overridden    Ctrl+E: reorder or delete it in the prefab"
                           : "Drag: reorder or reparent    Double-click: frame it    F2: rename");
        accept_entities(entity, open && folds);
        if (accept_drop(view_, entity, std::nullopt)) mark_drop_target();
        if (const auto menu = ui::context_menu()) {
            if (const auto children = ui::submenu("Add Child", "plus")) draw_additions(view_, entity, std::nullopt);
            ui::menu_commands();
        }
    }

    void respond(std::size_t index, ui::RowEvents events) {
        const Entity entity = rows_[index].entity;
        if (events.toggled()) {
            for (const Entity each : ui::alt() ? scene_.subtree(entity) : std::vector{entity})
                state_.tree.set_open(scene_, each, !rows_[index].open);
            return redraw();
        }
        const auto entity_at = [&](std::size_t row) { return std::optional(rows_[row].entity); };
        if (const auto chosen = row_selection(events, view_.selection(), index, rows_.size(), entity_at))
            view_.select(*chosen);
        if (events.double_clicked()) view_.post("prefab.frame");
        if (!events.pressed()) return;
        view_.tree_has_keys = true;
        state_.revealed = view_.selection_revision();
    }

    void post_move(const ui::Drop& drop, Entity parent, Entity before) {
        const Entity dragged = scene_.find(drop.payload);
        if (!drop.released || dragged == no_entity) return;
        std::vector<Entity> moved = view_.is_selected(dragged) ? view_.selection() : std::vector{dragged};
        std::erase_if(moved, [&](Entity entity) { return scene_.locked(entity); });
        std::vector<bool> is_moved(scene_.slot_count());
        for (const Entity entity : moved) is_moved[entity] = true;
        if (parent != no_entity && is_moved[parent]) return;
        while (before != no_entity && is_moved[before]) before = scene_.next_sibling(before);
        JsonObject arguments{{"keep-world", true}};
        if (parent != no_entity) {
            arguments["parent"] = scene_.id(parent);
            state_.tree.set_open(scene_, parent, true);
        }
        if (before != no_entity) arguments["before"] = scene_.id(before);
        view_.post_for(moved, "prefab.reparent", arguments);
    }

    void accept_entities(Entity target, bool shows_children) {
        const std::optional<ui::Drop> drop = ui::drop_target(entity_drag);
        if (!drop) return;
        const RowDrop place = mark_row_drop(true);
        if (place == RowDrop::into) post_move(*drop, target, no_entity);
        else if (place == RowDrop::above) post_move(*drop, scene_.parent(target), target);
        else if (shows_children) post_move(*drop, target, scene_.first_child(target));
        else post_move(*drop, scene_.parent(target), scene_.next_sibling(target));
    }

    void draw_blank() {
        const ui::Pointer blank =
            ui::area("Blank", {0, std::max<double>(ui::space().size().y - 4, ui::frame().row_height)});
        if (blank.clicked() || blank.pressed(ui::Mouse::right)) view_.select(std::vector<Entity>());
        if (const auto drop = ui::drop_target(entity_drag)) post_move(*drop, no_entity, no_entity);
        accept_drop(view_, no_entity, std::nullopt);
        if (const auto menu = ui::context_menu()) {
            if (const auto additions = ui::submenu("Add", "plus")) draw_additions(view_, no_entity, std::nullopt);
            ui::menu_commands();
        }
    }

    // Shift with Up or Down adds the next row, or takes back the latest.
    void extend_selection(int step) {
        std::vector<Entity> selection = view_.selection();
        const std::size_t index = row_of(selection.back());
        const auto next = ListArrows{step}.row_after(index, rows_.size());
        if (!next || index == rows_.size()) return;
        const Entity entity = rows_[*next].entity;
        if (selection.size() > 1 && selection[selection.size() - 2] == entity) selection.pop_back();
        else std::erase(selection, entity);
        if (selection.back() != entity) selection.push_back(entity);
        view_.select(selection);
    }

    bool is_match(const TreeRow& row) const { return matches_search(scene_.name(row.entity), state_.query); }

    void select_matches() {
        std::vector<Entity> matches;
        for (const TreeRow& row : rows_)
            if (is_match(row)) matches.push_back(row.entity);
        view_.select(matches);
    }

    void follow_keys() {
        if (const auto further = ListArrows::extending(); further && !view_.selection().empty())
            return extend_selection(further.step);
        const auto arrows = ListArrows::pressed();
        if (!arrows) return;
        const Entity entity = view_.selection().empty() ? no_entity : view_.selection().back();
        const std::size_t index = row_of(entity);
        if (index == rows_.size()) {
            const auto match = std::ranges::find_if(rows_, [&](const TreeRow& row) { return is_match(row); });
            if (arrows.step != 0 && match != rows_.end()) view_.select(match->entity);
            return;
        }
        if (const auto next = arrows.row_after(index, rows_.size())) view_.select(rows_[*next].entity);
        const bool is_unfolded = rows_[index].open && scene_.first_child(entity) != no_entity;
        if (arrows.fold < 0 && !is_unfolded && scene_.parent(entity) != no_entity) view_.select(scene_.parent(entity));
        else if (arrows.fold != 0) state_.tree.set_open(scene_, entity, arrows.fold > 0);
        redraw();
    }

    SceneView& view_;
    const Scene& scene_;
    HierarchyState& state_;
    std::span<const TreeRow> rows_;
    std::optional<std::uint32_t> first_depth_;
};

} // namespace

void draw_hierarchy(SceneView& view) { Hierarchy(view).draw(); }

} // namespace diorama::prefab
