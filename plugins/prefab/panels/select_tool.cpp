// Picking, box selection and the gizmo.
#include "panels.hpp"

namespace diorama::prefab {
namespace {

constexpr double marker_reach = 6;
constexpr std::size_t marker_limit = 400;
constexpr std::size_t outline_limit = 400;

struct SelectToolState {
    Entity pressed = no_entity;
    bool boxing = false;
    std::vector<DragStart> starts;
    Remembered<SceneView::Stamp, std::optional<GizmoTarget>> target;
};

std::optional<GizmoTarget> gizmo_target(SceneView& view) {
    const Display& display = view.display();
    Box pivots;
    double angle = 0;
    for (const Entity entity : view.selected_roots()) {
        // The game draws every layer at the origin, whatever its transform.
        if (display.layer(entity)) continue;
        pivots.add(display.pose(entity).position);
        angle = display.pose(entity).angle;
    }
    if (pivots.empty()) return {};
    return GizmoTarget{pivots.centre(), view.selected_roots().size() == 1 ? angle : 0};
}

std::vector<DragStart> drag_starts(SceneView& view) {
    std::vector<DragStart> starts;
    for (const Entity entity : view.selected_roots()) {
        if (!view.display().layer(entity))
            starts.push_back({entity, view.scene().look(entity).pose, view.display().pose(entity)});
    }
    return starts;
}

Pose dragged_pose(SceneView& view, const DragStart& start, const GizmoDelta& delta) {
    const Display& display = view.display();
    const Entity parent = view.scene().parent(start.entity);
    const Pose above = parent == no_entity ? Pose() : display.pose(parent);
    Vec2 moved = rotated(delta.apply(start.seen.position) - start.seen.position, -above.angle);
    if (display.is_ui(start.entity)) moved = moved * Vec2{1, -1} / display.camera().units_per_pixel();
    else moved = {above.scale.x == 0 ? 0 : moved.x / above.scale.x, above.scale.y == 0 ? 0 : moved.y / above.scale.y};

    // A part that the drag does not change keeps its exact value, and so its text.
    const auto shifted = [](double from, double by) {
        return std::abs(by) < 1e-9 ? from : std::round((from + by) * 1e4) / 1e4;
    };
    const Pose& local = start.local;
    return {{shifted(local.position.x, moved.x), shifted(local.position.y, moved.y)},
            shifted(local.angle, delta.angle),
            local.scale * delta.scale};
}

JsonObject transform_arguments(SceneView& view, std::span<const DragStart> starts, const GizmoDelta& delta) {
    JsonObject poses;
    for (const DragStart& start : starts) {
        const Pose pose = dragged_pose(view, start, delta);
        JsonObject parts{{"position", JsonArray{pose.position.x, pose.position.y}}};
        if (delta.angle != 0) parts["rotation"] = pose.angle;
        if (delta.scale != Vec2{1, 1}) parts["scale"] = JsonArray{pose.scale.x, pose.scale.y};
        poses[view.scene().id(start.entity)] = std::move(parts);
    }
    return {{"poses", std::move(poses)}};
}

std::vector<Entity> under_mouse(SceneView& view) {
    return view.display().entities_at(view.viewport.mouse(), marker_reach / view.viewport.zoom(), view.shows_ui);
}

bool moves_with_selection(SceneView& view, Entity entity) {
    while (entity != no_entity && !view.is_selected(entity)) entity = view.scene().parent(entity);
    return entity != no_entity;
}

// With Alt, what lies behind the selection.
Entity pick_entity(SceneView& view) {
    const std::vector<Entity> hits = under_mouse(view);
    if (hits.empty()) return no_entity;
    const auto selected = std::ranges::find_if(hits, [&](Entity hit) { return view.is_selected(hit); });
    return ui::alt() && selected != hits.end() && selected + 1 != hits.end() ? selected[1] : hits.front();
}

void select_in_box(SceneView& view, bool extend) {
    std::vector<Entity> chosen = extend ? view.selection() : std::vector<Entity>();
    const Box box = Box::between(view.viewport.pressed_at(), view.viewport.mouse());
    for (const Entity entity : view.display().entities_in(box, view.shows_ui)) {
        const Entity whole = view.scene().locked(entity) ? view.scene().instance_root(entity) : entity;
        if (chosen.empty() || chosen.back() != whole) chosen.push_back(whole);
    }
    view.select(chosen);
}

void pick_and_box(SceneView& view, SelectToolState& state) {
    const ui::Pointer& pointer = view.viewport.pointer();
    const bool extend = ui::ctrl() || ui::shift();
    if (pointer.clicked(ui::Mouse::right)) {
        if (const Entity hit = pick_entity(view); hit != no_entity) view.press(hit, false);
    }
    if (pointer.pressed()) {
        state.pressed = pick_entity(view);
        state.boxing = !view.gizmo.has_mouse() && state.pressed == no_entity;
        // A click that drags no handle selects what is under it.
        if (state.pressed == no_entity || view.gizmo.has_mouse()) return;
        // A press on part of the selection may begin a drag of it all; only a click selects that part.
        if (!moves_with_selection(view, state.pressed)) {
            view.press(std::exchange(state.pressed, no_entity), extend);
        }
        if (const auto target = gizmo_target(view)) view.gizmo.begin_move(view.viewport, target->pivot);
    }
    if (state.boxing && pointer.down()) {
        ui::capture_keys();
        state.boxing = !ui::key_pressed("Escape");
    }
    if (!pointer.released()) return;
    if (std::exchange(state.boxing, false) && !view.gizmo.has_mouse()) {
        if (pointer.dragged()) select_in_box(view, extend);
        else if (!extend) view.select(std::vector<Entity>());
    }
    const Entity pressed = std::exchange(state.pressed, no_entity);
    if (!pointer.clicked() || pressed >= view.scene().slot_count() || view.scene().role(pressed) == Role::unused)
        return;
    if (extend) view.press(pressed, true);
    else view.select(pressed);
}

void draw_marker(Vec2 at, double size, Colour colour) {
    const auto diamond = [&](double half, Colour fill) {
        canvas::fill_convex(std::array{at + Vec2{half, 0}, at + Vec2{0, half}, at - Vec2{half, 0}, at - Vec2{0, half}},
                            fill);
    };
    diamond(size + 1.5, rgba(10, 12, 18, 170));
    diamond(size, colour);
}

void outline_selection(SceneView& view) {
    const Display& display = view.display();
    const View& seen = view.viewport.view();
    const Box visible = view.viewport.visible();
    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    std::size_t drawn = 0;
    for (const Entity root : view.selected_roots()) {
        const bool with_parts = view.selected_roots().size() <= outline_limit;
        Entity entity = root;
        for (std::size_t parts = 0; entity != no_entity && parts < (with_parts ? outline_limit : 1); ++parts) {
            const std::optional<Patch> patch = display.outline(entity);
            const bool is_selected = view.is_selected(entity);
            if (patch && (is_selected || display.is_shown(entity)) && patch->bounds().overlaps(visible)) {
                draw_outline(seen, *patch, faded(colour, is_selected ? 1 : 0.45), is_selected ? 2 : 1);
                ++drawn;
            } else if (!patch && is_selected && visible.contains(display.pose(entity).position)) {
                draw_marker(seen.to_screen(display.pose(entity).position), 5, colour);
                ++drawn;
            }
            entity = view.scene().next_in_tree(entity, root);
        }
        if (drawn >= 4 * outline_limit) break;
    }
}

} // namespace

JsonObject nudge_arguments(SceneView& view, Vec2 offset) {
    return transform_arguments(view, drag_starts(view), {.offset = offset});
}

Tweaks use_select_tool(SceneView& view) {
    auto& state = view.state<SelectToolState>();
    const auto& target = state.target.get(view.stamp(), [&] { return gizmo_target(view); });
    view.gizmo.update(view.viewport, view.is_painting() ? std::nullopt : target);
    if (!view.is_painting()) pick_and_box(view, state);
    // A camera handle takes the press only after picking has seen it.
    if (view.gizmo.has_mouse()) state.boxing = false;
    if (!view.gizmo.dragging()) {
        state.starts.clear();
        return {};
    }
    const auto is_gone = [&](const DragStart& start) {
        return start.entity >= view.scene().slot_count() || !view.is_selected(start.entity);
    };
    if (state.starts.empty()) state.starts = drag_starts(view);
    std::erase_if(state.starts, is_gone);
    Tweaks tweaks;
    for (const DragStart& start : state.starts)
        tweaks[start.entity].pose = dragged_pose(view, start, view.gizmo.delta());
    if (view.gizmo.committed() && !state.starts.empty())
        view.post("prefab.transform", transform_arguments(view, state.starts, view.gizmo.delta()));
    return tweaks;
}

void draw_select_tool(SceneView& view) {
    const Display& display = view.display();
    const Viewport& viewport = view.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    if (!view.painter.is_far()) {
        for (const Entity entity : display.markers_in(viewport.visible(), marker_limit))
            draw_marker(viewport.view().to_screen(display.pose(entity).position), 3.5, faded(canvas::white, 0.8));
    }
    if (pointer.hovered() && pointer.state.down == 0 && !view.gizmo.has_mouse()) {
        const Entity hit = pick_entity(view);
        if (const auto patch = hit == no_entity ? std::nullopt : display.outline(hit))
            draw_outline(viewport.view(), *patch, faded(canvas::white, 0.6));
        ui::status(fmt::format("{:.2f}, {:.2f}    {}    Wheel: zoom    Right drag: pan", viewport.mouse().x,
                               viewport.mouse().y,
                               hit == no_entity ? "Drag: select in a box"
                                                : fmt::format("Click: select {}    Drag: move    Alt: what is behind",
                                                              view.scene().name(hit))));
    }
    outline_selection(view);
    if (view.state<SelectToolState>().boxing && pointer.dragged())
        draw_selection_box(Box::between(viewport.view().to_screen(viewport.pressed_at()), pointer.position()));
    view.gizmo.draw(viewport);
}

} // namespace diorama::prefab
