// The points by which the one selected thing is reshaped, posed or aimed.
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::sandbox {
namespace {

constexpr double shortest_split_edge = 36; // points
constexpr double least_posing_size = 70;   // points

// Previews a field while its handle is dragged, and sets it on release.
void drive(StageEditor& editor, const Gizmo::Point& handle, std::string field, const Json& value) {
    const FieldChange change{editor.selected().keys(), std::move(field), value};
    editor.suggest(change);
    if (handle.committed) post_change(editor, change);
}

void drag_terrain(StageEditor& editor, const Loop& points) {
    const Viewport& viewport = editor.viewport;
    const Box near = viewport.visible().grown(20 / viewport.zoom());
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (!near.contains(points[index])) continue;
        const auto corner =
            editor.gizmo.point(viewport, fmt::format("Corner {}", index + 1), points[index], editor.corner == index);
        if (corner.pressed) editor.corner = index;
        if (!corner.hovered) continue;
        ui::status("Drag: move this corner    Double-click, or click and Delete: remove it");
        Loop changed = points;
        changed[index] = corner.position;
        if (corner.dragging) drive(editor, corner, "points", json_of(changed));
        if (!viewport.pointer().double_clicked() || points.size() <= 3) continue;
        changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(index));
        post_change(editor, {editor.selected().keys(), "points", json_of(changed)});
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 next = points[(index + 1) % points.size()];
        const Vec2 middle = (points[index] + next) / 2;
        if (!near.contains(middle) || length(next - points[index]) * viewport.zoom() < shortest_split_edge) continue;
        const auto added = editor.gizmo.point(viewport, fmt::format("Edge {}", index + 1), middle);
        canvas::disc(viewport.view().to_screen(added.position), 2.8, canvas::theme(DIORAMA_COLOUR_BACKDROP));
        if (added.hovered) ui::status("Click or drag: add a corner");
        const bool clicked = added.hovered && viewport.pointer().clicked();
        if (!added.dragging && !clicked) continue;
        Loop changed = points;
        changed.insert(changed.begin() + static_cast<std::ptrdiff_t>(index) + 1, added.position);
        if (clicked) post_change(editor, {editor.selected().keys(), "points", json_of(changed)});
        else drive(editor, added, "points", json_of(changed));
    }
}

void drag_limbs(StageEditor& editor, const Figure& figure) {
    const Stickman& stickman = *figure.model->stickman;
    const Skeleton skeleton = skeleton_of(*figure.object, stickman);
    if (stickman.height * skeleton.scale() * editor.viewport.zoom() < least_posing_size) return;
    const Posture posture = with_changes(stickman.posture, figure.object->posture);
    for (int limb = 0; limb < limb_count; ++limb) {
        const Pose& pose = figure.limbs[limb];
        const Vec2 root = pose.to_world(skeleton.root(limb));
        const Vec2 tip = pose.to_world(skeleton.tip(limb));
        const auto handle = editor.gizmo.point(editor.viewport, limb_names[limb], tip);
        if (handle.hovered) ui::status("Drag: pose this limb");
        if (!handle.dragging) continue;
        const Vec2 wanted = handle.position - root;
        const double turn = to_degrees(std::atan2(cross(tip - root, wanted), dot(tip - root, wanted)));
        const LimbRule& rule = rule_of(limb);
        const double middle = (rule.lower + rule.upper) / 2;
        const double angle = middle + std::remainder(posture[limb] + turn * figure.facing - middle, 360);
        drive(editor, handle, fmt::format("pose.{}", limb_names[limb]),
              tidy(std::clamp(std::round(angle), rule.lower, rule.upper)));
    }
}

void drag_velocity(StageEditor& editor, const char* field, Vec2 from, Vec2 velocity) {
    const auto tip = editor.gizmo.point(editor.viewport, "Velocity", from + velocity * arrow_seconds);
    if (tip.hovered) ui::status("Drag: aim");
    if (tip.dragging) drive(editor, tip, field, json_of(velocity_of_arrow(tip.position - from)));
}

void drag_ends(StageEditor& editor, const Joint& joint, const Tie& tie) {
    const auto drag_end = [&](const char* label, const char* field, const JointEnd& end, Vec2 place) {
        const auto handle = editor.gizmo.point(editor.viewport, label, place);
        if (!handle.dragging) return;
        const auto object = editor.stage().index_of(end.object, Kind::object);
        const Vec2 at =
            object ? editor.still().frame.figures[*object].to_local(handle.position, end.limb) : handle.position;
        drive(editor, handle, field, json_of(tidy(at)));
    };
    drag_end("First End", "a.at", joint.a, tie.a);
    drag_end("Second End", "b.at", joint.b, tie.b);
}

void drag_rule(StageEditor& editor, const Rule& rule, const Rule& shown) {
    if (rule.action == Action::spawn) {
        const auto handle = editor.gizmo.point(editor.viewport, "Spawn Point", rule.spawned.pose.position);
        if (handle.dragging) drive(editor, handle, "then.position", json_of(handle.position));
    }
    const Box target = editor.bounds_of({rule.target.empty() ? rule.subject : rule.target});
    if (rule.action != Action::impulse || target.empty()) return;
    const View& view = editor.viewport.view();
    draw_arrow(view.to_screen(target.centre()), view.to_screen(target.centre() + shown.velocity * arrow_seconds),
               canvas::theme(DIORAMA_COLOUR_SELECTION));
    drag_velocity(editor, "then.velocity", target.centre(), rule.velocity);
}

} // namespace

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

void drag_handles(StageEditor& editor, const Still& shown) {
    if (editor.selected().size() != 1 || editor.gizmo.tool != GizmoTool::select) return;
    const Stage& stage = editor.stage();
    const Frame& frame = editor.still().frame;
    const Place place = stage.places.at(editor.selected().keys()[0]);
    if (place.kind == Kind::terrain) drag_terrain(editor, stage.terrain[place.index].points);
    if (place.kind == Kind::rule && editor.mode() == Mode::direct)
        drag_rule(editor, stage.rules[place.index], shown.scene->stage.rules[place.index]);
    if (place.kind == Kind::joint && !stage.joints[place.index].is_pin()) {
        const auto tie = std::ranges::find(frame.ties, place.index, &Tie::joint);
        if (tie != frame.ties.end()) drag_ends(editor, stage.joints[place.index], *tie);
    }
    if (place.kind != Kind::object) return;
    const Figure& figure = frame.figures[place.index];
    if (figure.velocity != Vec2{}) drag_velocity(editor, "velocity", figure.centre(), figure.velocity);
    if (figure.model->stickman) drag_limbs(editor, figure);
}

} // namespace diorama::sandbox
