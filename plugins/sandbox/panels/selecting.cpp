// Pointing at things, and selecting them by click or by box.
#include "panels.hpp"

namespace diorama::sandbox {
namespace {

constexpr double pick_points = 4;
constexpr double joint_points = 7;
constexpr double badge_points = 12;

std::optional<std::size_t> topmost(StageEditor& editor, Kind kind) {
    const Still& still = editor.still();
    const Stage& stage = editor.stage();
    const Vec2 mouse = editor.viewport.mouse();
    const double point = 1 / editor.viewport.zoom();
    std::optional<std::size_t> found;
    if (kind == Kind::object) {
        for (const double tolerance : {0.0, pick_points * point})
            if (const auto hits = figures_at(still.frame, mouse, tolerance); !hits.empty())
                return hits[0].figure->actor;
    } else if (kind == Kind::joint) {
        for (const Tie& tie : still.frame.ties)
            if (length(nearest_on_segment(mouse, tie.a, tie.b) - mouse) <= joint_points * point) found = tie.joint;
    } else if (kind == Kind::rule) {
        const std::vector<RuleLink> links = rule_links(still, editor.viewport.view());
        for (std::size_t index = 0; index < links.size(); ++index)
            if (length(links[index].badge - editor.viewport.pointer().position()) <= badge_points) found = index;
    } else {
        for (std::size_t index = 0; index < stage.count(kind); ++index) {
            const Loop loop = kind == Kind::zone ? stage.zones[index].corners() : stage.terrain[index].points;
            if (is_inside(mouse, {&loop, 1}) ||
                length(nearest_on_edge(mouse, {&loop, 1}) - mouse) <= pick_points * point)
                found = index;
        }
    }
    return found;
}

std::string selectable_under_mouse(StageEditor& editor) {
    if (editor.mode() == Mode::edit) return thing_under_mouse(editor, {Kind::joint, Kind::object, Kind::terrain});
    return thing_under_mouse(editor, {Kind::rule, Kind::joint, Kind::object, Kind::zone});
}

void select_in_box(StageEditor& editor, const Box& box, bool extend) {
    Ids ids = extend ? editor.selected().keys() : Ids();
    for (const Kind kind : {Kind::object, Kind::joint, editor.mode() == Mode::edit ? Kind::terrain : Kind::zone}) {
        for (std::size_t index = 0; index < editor.stage().count(kind); ++index) {
            const Box bounds = bounds_of(editor.scene(), editor.still().frame, {kind, index});
            // Touching is enough for an object; the rest must lie inside, or every box would take the ground.
            if (kind == Kind::object ? box.overlaps(bounds) : box.contains(bounds.min) && box.contains(bounds.max))
                ids.push_back(editor.stage().id_at({kind, index}));
        }
    }
    editor.select(ids);
}

void press_on(StageEditor& editor, const std::string& id, bool extend) {
    Selection<std::string> selection = editor.selected();
    selection.press(id, extend);
    editor.select(selection.keys());
}

} // namespace

std::string thing_under_mouse(StageEditor& editor, std::initializer_list<Kind> kinds) {
    for (const Kind kind : kinds)
        if (const auto index = topmost(editor, kind)) return editor.stage().id_at({kind, *index});
    return {};
}

std::optional<GizmoTarget> gizmo_target(StageEditor& editor) {
    const Ids& ids = editor.selected().keys();
    const Box bounds = editor.bounds_of(ids);
    if (bounds.empty()) return std::nullopt;
    GizmoTarget target = GizmoTarget::around(bounds);
    const Place place = editor.stage().places.at(ids[0]);
    target.uniform = ids.size() > 1;
    if (ids.size() > 1) return target;
    if (place.kind == Kind::zone) {
        const Zone& zone = editor.stage().zones[place.index];
        return GizmoTarget{zone.pose.position, zone.pose.rotation, Box::around({}, zone.size / 2)};
    }
    if (place.kind != Kind::object) return target;
    const Figure& figure = editor.still().frame.figures[place.index];
    return GizmoTarget{figure.centre(), figure.pose.rotation, {}, figure.object->is_stickman};
}

void select_with_mouse(StageEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    Gesture& gesture = editor.gesture;
    if (editor.gizmo.has_mouse()) return;
    const bool extend = ui::ctrl() || ui::shift();
    const std::string under = pointer.hovered() && !pointer.dragged() ? selectable_under_mouse(editor) : "";
    const bool on_terrain = editor.stage().index_of(under, Kind::terrain).has_value();

    if (pointer.pressed(ui::Mouse::right)) gesture.first = under;
    if (pointer.clicked(ui::Mouse::right) && !gesture.first.empty()) press_on(editor, gesture.first, false);
    if (pointer.pressed()) {
        editor.corner.reset();
        // Ground moves only once it is selected, so that a box can start on it.
        const bool was_selected = editor.selected().contains(under);
        gesture = {.boxing = under.empty() || (on_terrain && !was_selected), .first = under};
        // Ctrl also inverts snapping, so a selected thing is toggled only if the press turns out to be a click.
        if (was_selected) gesture.second = under;
        else if (!gesture.boxing) press_on(editor, under, extend);
        const auto target = gesture.boxing ? std::nullopt : gizmo_target(editor);
        if (target) editor.gizmo.begin_move(viewport, target->pivot);
    }
    if (gesture.boxing && pointer.dragged()) {
        const Box box = Box::between(viewport.pressed_at(), viewport.mouse());
        draw_selection_box(viewport.view().to_screen(box));
        if (pointer.released()) select_in_box(editor, box, extend);
    } else if (pointer.clicked() && (gesture.boxing || !gesture.second.empty())) {
        if (extend) press_on(editor, gesture.first, true);
        else editor.select({gesture.first});
    }
    if (pointer.released()) gesture = {};

    if (!pointer.hovered() || pointer.down()) return;
    if (!under.empty() && !on_terrain && !editor.selected().contains(under))
        draw_highlight(editor.still(), viewport.view(), editor.stage().places.at(under), faded(canvas::white, 0.6));
    ui::status(
        under.empty() || on_terrain
            ? "Click or drag a box to select    Wheel: zoom    Right drag: pan    F: frame    G: grid    F5: play"
            : under + "    Click: select    Drag: move    Shift+click: add");
}

} // namespace diorama::sandbox
