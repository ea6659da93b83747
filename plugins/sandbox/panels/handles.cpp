// The points by which the one selected thing is reshaped, posed or aimed.
#include "panels.hpp"

#include <diorama/kit/loop_handles.hpp>

namespace diorama::sandbox {
namespace {

constexpr double least_posing_size = 120; // points tall, or its dots would leave nothing to move it by
constexpr double least_resized_zone = 28; // points from corner to corner, or its handles would cover it

// Previews a field while its handle is dragged, and sets it on release.
void drive(StageEditor& editor, const Gizmo::Point& handle, std::string field, const Json& value) {
    const FieldChange change{editor.selected().keys(), std::move(field), value};
    editor.suggest(change);
    if (handle.committed) post_change(editor, change);
}

void drag_terrain(StageEditor& editor, Loop points) {
    const LoopEdit edit = drag_loop(editor.gizmo, editor.viewport, points,
                                    {.selected = editor.corner, .crowded = points.size() > most_loop_handles});
    if (edit.pressed) editor.corner = edit.pressed;
    edit.apply_to(points);
    if (edit.kind != LoopEdit::Kind::none && points.size() >= 3)
        drive(editor, {.committed = edit.committed}, "points", json_of(points));
}

// The opposite corner stays where it is.
void drag_zone(StageEditor& editor, const Zone& zone, const Zone& shown) {
    if (length(zone.size) * editor.viewport.zoom() < least_resized_zone) return;
    const Loop corners = zone.corners();
    const Loop shown_corners = shown.corners();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto handle =
            editor.gizmo.point(editor.viewport, fmt::format("Corner {}", index + 1), shown_corners[index]);
        if (handle.hovered && !handle.dragging) ui::status("Drag: resize the zone");
        if (handle.dragging)
            drive(editor, handle, "corners", json_of(Loop{handle.position, corners[(index + 2) % corners.size()]}));
    }
}

void drag_velocity(StageEditor& editor, const char* field, Vec2 from, Vec2 velocity) {
    const auto tip = editor.gizmo.point(editor.viewport, "Velocity", from + velocity * arrow_seconds);
    if (tip.hovered) ui::status("Drag: aim");
    if (!tip.dragging) return;
    const Vec2 aimed = velocity_of_arrow(tip.position - from);
    drive(editor, tip, field, json_of(aimed));
    draw_speed(editor.viewport, aimed);
}

// An end goes on to what it is dropped on.
void drag_ends(StageEditor& editor, const Joint& joint, const Tie& tie) {
    const auto drag_end = [&](const char* label, const char* field, const JointEnd& end, const JointEnd& other,
                              Vec2 place) {
        const auto handle = editor.gizmo.point(editor.viewport, label, place);
        if (handle.hovered) ui::status("Drag: move this end, on to another object or the world");
        if (!handle.dragging) return;
        const Frame& frame = editor.still().frame;
        const Figure* holder = nullptr;
        for (const Hit& hit : figures_at(frame, handle.position, 4 / editor.viewport.zoom()))
            if (hit.figure->object->id != other.object && (!holder || hit.figure->object->id == end.object))
                holder = hit.figure;
        if (!holder && other.object.empty()) holder = &frame.figures[editor.stage().places.at(end.object).index];
        if (holder) light_up(editor, holder->object->id);
        drive(editor, handle, field, joint_end(holder, handle.position));
    };
    drag_end("First End", "a", joint.a, joint.b, tie.a);
    drag_end("Second End", "b", joint.b, joint.a, tie.b);
}

void drag_rule(StageEditor& editor, std::size_t index, const Rule& shown) {
    const Rule& rule = editor.stage().rules[index];
    if (rule.action == Action::spawn) {
        const auto handle = editor.gizmo.point(editor.viewport, "Spawn Point", rule.spawned.pose.position);
        if (handle.hovered) ui::status("Drag: move the place where it appears");
        if (handle.dragging) drive(editor, handle, "then.position", json_of(handle.position));
        const Figure ghost = figure_of(rule.spawned, editor.scene().spawned[index]);
        if (rule.velocity != Vec2{}) drag_velocity(editor, "then.velocity", ghost.centre(), rule.velocity);
    }
    const Box target = editor.still().bounds(rule.target.empty() ? rule.subject : rule.target);
    if (rule.action != Action::impulse || target.empty()) return;
    const View& view = editor.viewport.view();
    draw_arrow(view.to_screen(target.centre()), view.to_screen(target.centre() + shown.velocity * arrow_seconds),
               canvas::theme(DIORAMA_COLOUR_SELECTION));
    drag_velocity(editor, "then.velocity", target.centre(), rule.velocity);
}

} // namespace

std::optional<LimbDrag> drag_limbs(Gizmo& gizmo, const Viewport& viewport, const Figure& figure) {
    const Stickman& stickman = *figure.model->stickman;
    const Skeleton skeleton = skeleton_of(*figure.object, stickman);
    if (stickman.height * skeleton.scale() * viewport.zoom() < least_posing_size) return std::nullopt;
    const Posture posture = with_changes(stickman.posture, figure.object->posture);
    std::optional<LimbDrag> drag;
    for (int limb = 0; limb < limb_count; ++limb) {
        const Pose& pose = figure.limbs[limb];
        const Vec2 root = pose.to_world(skeleton.root(limb));
        const Vec2 tip = pose.to_world(skeleton.tip(limb));
        // In the selection's colour, since white would be lost on a white stickman.
        const auto handle = gizmo.point(viewport, limb_names[limb], tip, true);
        if (handle.hovered) ui::status("Drag: pose this limb");
        if (!handle.dragging) continue;
        const Vec2 wanted = handle.position - root;
        const double turn = to_degrees(std::atan2(cross(tip - root, wanted), dot(tip - root, wanted)));
        const LimbRule& rule = rule_of(limb);
        const double middle = (rule.lower + rule.upper) / 2;
        const double angle = middle + std::remainder(posture[limb] + turn * figure.facing - middle, 360);
        drag = {fmt::format("pose.{}", limb_names[limb]), tidy(std::clamp(std::round(angle), rule.lower, rule.upper)),
                handle.committed};
    }
    return drag;
}

void post_change(const StageEditor& editor, const FieldChange& change) {
    JsonObject arguments{{"ids", json_of(change.ids)}, {"field", change.field}};
    if (!change.value.is_null()) arguments["value"] = change.value;
    post_command("sandbox.set", editor.document(), arguments);
}

Vec2 velocity_of_arrow(Vec2 arrow) {
    const auto speed = [](double distance) {
        return tidy(std::clamp(std::round(distance / arrow_seconds * 10) / 10, -top_speed, top_speed));
    };
    return {speed(arrow.x), speed(arrow.y)};
}

void draw_speed(const Viewport& viewport, Vec2 velocity) {
    draw_tag_within(viewport.view(), viewport.pointer().position() + Vec2{36, 22},
                    fmt::format("{:.1f} m/s", length(velocity)), canvas::white);
}

void drag_handles(StageEditor& editor, const Stage& shown) {
    // Alt reaches through the handles, to copy the thing or take what is behind it.
    if (editor.selected().size() != 1 || (ui::alt() && !editor.gizmo.has_mouse())) return;
    const Stage& stage = editor.stage();
    const Frame& frame = editor.still().frame;
    const Place place = editor.selected_places()[0];
    const bool selecting = editor.gizmo.tool == GizmoTool::select;
    if (!selecting && editor.tool() != Tool::rule) return;
    if (place.kind == Kind::rule && editor.mode() == Mode::direct)
        drag_rule(editor, place.index, shown.rules[place.index]);
    if (place.kind == Kind::zone) drag_zone(editor, stage.zones[place.index], shown.zones[place.index]);
    if (!selecting) return;
    if (place.kind == Kind::terrain) drag_terrain(editor, stage.terrain[place.index].points);
    if (place.kind == Kind::joint && !stage.joints[place.index].is_pin()) {
        const auto tie = std::ranges::find(frame.ties, place.index, &Tie::joint);
        if (tie != frame.ties.end()) drag_ends(editor, stage.joints[place.index], *tie);
    }
    if (place.kind != Kind::object) return;
    const Figure& figure = frame.figures[place.index];
    if (figure.velocity != Vec2{}) drag_velocity(editor, "velocity", figure.centre(), figure.velocity);
    if (!figure.model->stickman) return;
    if (const auto drag = drag_limbs(editor.gizmo, editor.viewport, figure))
        drive(editor, {.committed = drag->committed}, drag->field, drag->angle);
}

} // namespace diorama::sandbox
