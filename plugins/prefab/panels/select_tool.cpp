// Picking, box selection and the gizmo.
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/selecting.hpp>

namespace diorama::prefab {
namespace {

constexpr double marker_reach = 6;
constexpr std::size_t marker_limit = 400;
constexpr std::size_t outline_limit = 2000;

using EntitySelector = MouseSelector<Entity>;

// A drag of the selection. A large one, or one that copies, moves only its likeness.
struct SelectionDrag {
    SceneView::Stamp stamp;
    bool copies = false;
    std::vector<DragStart> starts;
    std::optional<Likeness> likeness;
    std::optional<DragStart> inspected;
};

struct SelectToolState {
    EntitySelector mouse;
    std::optional<SelectionDrag> drag;
    Remembered<SceneView::Stamp, std::optional<GizmoTarget>> target;
    Remembered<SceneView::Stamp, Box> bounds;
};

// Whether these entities and all below them are few enough to be moved, or outlined, one by one in each frame.
bool are_few(const Scene& scene, std::span<const Entity> roots) {
    std::size_t count = 0;
    for (const Entity root : roots)
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root))
            if (++count > outline_limit) return false;
    return true;
}

std::vector<Entity> entities_under_mouse(SceneView& view) {
    const Vec2 mouse = view.viewport.mouse();
    const Box near = Box{mouse, mouse}.grown(marker_reach / view.viewport.zoom());
    std::vector<Entity> found = view.display().markers_in(view.scene(), near, SIZE_MAX);
    std::ranges::reverse(found);
    std::ranges::copy(view.display().entities_at(mouse, view.shows_ui), std::back_inserter(found));
    return found;
}

bool moves_with_selection(SceneView& view, Entity entity) {
    while (entity != no_entity && !view.is_selected(entity)) entity = view.scene().parent(entity);
    return entity != no_entity;
}

// With Alt, what lies behind the selection.
Entity pick_entity(SceneView& view) {
    const std::vector<Entity> hits = entities_under_mouse(view);
    if (hits.empty()) return no_entity;
    const auto selected = std::ranges::find_if(hits, [&](Entity hit) { return view.is_selected(hit); });
    return ui::alt() && selected != hits.end() && selected + 1 != hits.end() ? selected[1] : hits.front();
}

// The instance that a part belongs to. The parts of a variant stand for themselves in its own tab.
Entity whole_of(const Scene& scene, Entity entity) {
    const Entity root = scene.locked(entity) ? scene.instance_root(entity) : entity;
    return scene.is_prefab() && root == scene.prefab_root() ? entity : root;
}

std::vector<Entity> wholes_in(SceneView& view, const Box& box) {
    const Scene& scene = view.scene();
    std::vector<Entity> wholes;
    for (const Entity entity : view.display().entities_in(box, view.shows_ui)) {
        // A box that lies wholly on a floor is meant for what stands there.
        if (const auto patch = view.display().outline(entity);
            patch && std::ranges::all_of(Patch::upright(box).corners(),
                                         [&](Vec2 corner) { return unit_box.contains(patch->fraction_at(corner)); }))
            continue;
        const Entity whole = whole_of(scene, entity);
        if (wholes.empty() || wholes.back() != whole) wholes.push_back(whole);
    }
    return wholes;
}

// A selected window behind its wall can be dragged out, but a selected floor does not take the drags of what is on it.
// With Alt it does, since a click then takes what is behind.
bool hides_selection(SceneView& view, Entity front) {
    const auto area = [&](Entity entity) {
        const std::optional<Patch> patch = view.display().outline(entity);
        return patch ? std::abs(cross(patch->across, patch->down)) : 0;
    };
    return std::ranges::any_of(entities_under_mouse(view), [&](Entity behind) {
        if (ui::alt()) return moves_with_selection(view, behind);
        return view.is_selected(behind) && area(behind) > 0 && area(behind) < area(front);
    });
}

void pick_and_box(SceneView& view, EntitySelector& mouse) {
    const ui::Pointer& pointer = view.viewport.pointer();
    Entity hit = pointer.pressed() || pointer.clicked(ui::Mouse::right) ? pick_entity(view) : no_entity;
    // The menu is for the selection if any of it is under the mouse, even behind something.
    if (pointer.clicked(ui::Mouse::right) &&
        std::ranges::any_of(entities_under_mouse(view), [&](Entity each) { return moves_with_selection(view, each); }))
        hit = no_entity;
    // A part alone could not be cut, duplicated or deleted.
    if (pointer.clicked(ui::Mouse::right) && hit != no_entity) hit = whole_of(view.scene(), hit);
    const bool on_handle = view.gizmo.has_mouse();
    const bool drags_selection =
        hit != no_entity && (on_handle || moves_with_selection(view, hit) ||
                             (choosing_now() == Choosing::replace && hides_selection(view, hit)));
    // A drag from a part takes its whole instance along. Only a plain click selects the part, or one that adds to
    // parts.
    if (pointer.pressed() && hit != no_entity && !drags_selection) {
        const bool has_parts = !view.selection().empty() && view.scene().locked(view.selection().back());
        if (choosing_now() == Choosing::replace) view.select(whole_of(view.scene(), hit));
        else if (!has_parts) hit = whole_of(view.scene(), hit);
    }
    const auto pick = [&]() -> std::optional<EntitySelector::Hit> {
        if (hit == no_entity) return {};
        return EntitySelector::Hit{hit, drags_selection || moves_with_selection(view, hit)
                                            ? EntitySelector::Drag::selection
                                            : EntitySelector::Drag::thing};
    };
    const auto outcome = mouse.update(view.viewport, on_handle && hit == no_entity, view.selection(), pick,
                                      [&](const Box& box) { return wholes_in(view, box); });
    if (outcome.selection) view.select(*outcome.selection);
    if (!outcome.grabs || on_handle) return;
    if (const auto target = gizmo_target(view, view.selected_roots()))
        view.gizmo.begin_move(view.viewport, target->pivot);
}

SelectionDrag begin_drag(SceneView& view, bool copies) {
    const std::vector<Entity>& roots = view.selected_roots();
    view.display().update(view.scene());
    SelectionDrag drag{view.stamp(), copies};
    if (!copies && are_few(view.scene(), roots)) drag.starts = drag_starts(view, roots);
    else drag.likeness.emplace(view.viewport.view(), view.display(), view.scene(), roots);
    if (!roots.empty() && std::ranges::count(roots, view.selection().front()) != 0)
        for (const DragStart& start : drag_starts(view, std::span(view.selection()).first(1))) drag.inspected = start;
    return drag;
}

void post_drag(SceneView& view, const Motion& delta, bool copies) {
    const auto pair = [](Vec2 value) { return JsonArray{value.x, value.y}; };
    view.post("prefab.transform-world", {{"move", pair(delta.offset)},
                                         {"rotate", delta.angle},
                                         {"scale", pair(delta.scale)},
                                         {"pivot", pair(delta.pivot)},
                                         {"axes", delta.axes},
                                         {"copy", copies}});
}

void draw_marker(Vec2 at, double size, Colour colour) {
    const auto diamond = [&](double half, Colour fill) {
        canvas::fill_convex(std::array{at + Vec2{half, 0}, at + Vec2{0, half}, at - Vec2{half, 0}, at - Vec2{0, half}},
                            fill);
    };
    diamond(size + 1.5, shadow_colour);
    diamond(size, colour);
}

void outline_entity(SceneView& view, Entity entity) {
    const Display& display = view.display();
    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    const View& seen = view.viewport.view();
    const std::optional<Patch> patch = display.outline(entity);
    const bool is_selected = view.is_selected(entity);
    if (patch && is_selected) draw_highlight(seen, *patch);
    else if (patch && display.is_shown(entity)) draw_outline(seen, *patch, faded(colour, 0.45));
    else if (!patch && is_selected && view.scene().first_child(entity) == no_entity)
        draw_marker(seen.to_screen(display.pose(entity).position), 5, colour);
}

// A group has nothing of its own to outline.
void outline_group(SceneView& view, Entity group) {
    if (view.display().outline(group) || view.scene().first_child(group) == no_entity) return;
    const Box bounds = view.display().bounds(view.scene(), {&group, 1});
    draw_highlight(view.viewport.view(), Patch::upright(bounds.grown(2 / view.viewport.zoom())));
}

void outline_selection(SceneView& view, SelectToolState& state) {
    const Scene& scene = view.scene();
    const std::vector<Entity>& roots = view.selected_roots();
    if (are_few(scene, roots)) {
        for (const Entity root : roots) {
            for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root))
                outline_entity(view, entity);
            outline_group(view, root);
        }
        return;
    }
    const Box& bounds = state.bounds.get(view.stamp(), [&] { return view.display().bounds(scene, roots); });
    draw_highlight(view.viewport.view(), Patch::upright(bounds));
    const std::vector<Entity> seen = view.display().entities_in(view.viewport.visible(), view.shows_ui, outline_limit);
    const std::vector<Entity>& outlined = seen.size() <= outline_limit ? seen : view.selection();
    if (outlined.size() > outline_limit) return;
    for (const Entity entity : outlined)
        if (moves_with_selection(view, entity)) outline_entity(view, entity);
}

void describe_hovered(SceneView& view) {
    const Scene& scene = view.scene();
    const Entity hit = pick_entity(view);
    std::string actions = "Drag: select in a box    F: frame";
    if (hit != no_entity) {
        if (const auto patch = view.display().outline(hit))
            draw_outline(view.viewport.view(), *patch, faded(canvas::white, 0.6));
        const std::string_view moved = moves_with_selection(view, hit) || hides_selection(view, hit)
                                           ? "the selection"
                                           : scene.name(whole_of(scene, hit));
        actions =
            fmt::format("Click: select {}    Drag: move {}    Alt: what is behind, or a copy", scene.name(hit), moved);
    }
    const auto shown = [](double value) { return std::round(value * 100) / 100 + 0.0; }; // never "-0.00"
    ui::status(fmt::format("{:.2f}, {:.2f}    {}    Wheel: zoom    Right drag: pan", shown(view.viewport.mouse().x),
                           shown(view.viewport.mouse().y), actions));
}

} // namespace

Tweaks use_select_tool(SceneView& view) {
    auto& state = view.state<SelectToolState>();
    const bool is_chosen = view.gizmo.tool != GizmoTool::other;
    const auto& target = state.target.get(view.stamp(), [&] { return gizmo_target(view, view.selected_roots()); });
    view.gizmo.update(view.viewport, is_chosen ? target : std::nullopt);
    if (is_chosen) pick_and_box(view, state.mouse);
    view.handled_pose.reset();
    if (!view.gizmo.dragging()) {
        state.drag.reset();
        return {};
    }
    const bool copies = ui::alt() && view.gizmo.delta().offset != Vec2();
    if (!state.drag || state.drag->stamp != view.stamp() || state.drag->copies != copies)
        state.drag = begin_drag(view, copies);
    Tweaks tweaks;
    for (const DragStart& start : state.drag->starts)
        tweaks[start.entity] = dragged_pose(view, start, view.gizmo.delta());
    if (state.drag->inspected) view.handled_pose = dragged_pose(view, *state.drag->inspected, view.gizmo.delta());
    if (view.gizmo.committed() && target) post_drag(view, view.gizmo.delta(), copies);
    return tweaks;
}

void draw_select_tool(SceneView& view) {
    auto& state = view.state<SelectToolState>();
    const Display& display = view.display();
    const Viewport& viewport = view.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    if (!view.painter.is_far()) {
        for (const Entity entity : display.markers_in(view.scene(), viewport.visible(), marker_limit))
            draw_marker(viewport.view().to_screen(display.pose(entity).position), 3.5, faded(canvas::white, 0.8));
    }
    if (pointer.hovered() && pointer.state.down == 0 && !view.gizmo.has_mouse() && !view.placing)
        describe_hovered(view);
    if (state.drag && state.drag->likeness) state.drag->likeness->draw(viewport.view(), view.gizmo.delta());
    else outline_selection(view, state);
    state.mouse.draw(viewport);
    view.gizmo.draw(viewport);
}

} // namespace diorama::prefab
