// The tools that add things with the mouse.
#include "canvas_painter.hpp"
#include "panels.hpp"

#include <diorama/kit/tag.hpp>

namespace diorama::sandbox {
namespace {

constexpr double centring_points = 7;
// How near a second object must be to be pinned too.
constexpr double pinning_points = 5;
constexpr double pinning_metres = 0.15;
constexpr double straight_stroke_points = 6; // how far a ramp's stroke may wander
constexpr double ramp_points = 8;

Vec2 snapped_mouse(const StageEditor& editor) { return editor.gizmo.snapped(editor.viewport, editor.viewport.mouse()); }

// A straight stroke encloses nothing, so it becomes the top of a slab.
Loop with_ramp(Loop stroke, double zoom) {
    Segment line{stroke.front(), stroke.back()};
    if (line.from.x > line.to.x) std::swap(line.from, line.to);
    const auto strays = [&](Vec2 point) {
        return length(line.nearest_to(point) - point) * zoom > straight_stroke_points;
    };
    if (line.from == line.to || std::ranges::any_of(stroke, strays)) return stroke;
    const Vec2 along = line.to - line.from;
    const Vec2 depth = Vec2{along.y, -along.x} * (ramp_points / zoom / length(along));
    return {line.from, line.to, line.to + depth, line.from + depth};
}

void draw_terrain_tool(StageEditor& editor) {
    OutlineTool& outline = editor.gesture.outline;
    if (!outline.busy())
        stage_status(editor, "Click: a corner    Drag: an outline, or a straight line for a ramp    Escape: cancel");
    const auto points =
        outline.run(editor.viewport, snapped_mouse(editor), canvas::theme(DIORAMA_COLOUR_SELECTION), true);
    if (!points) return;
    Loop corners = with_ramp(*points, editor.viewport.zoom());
    for (Vec2& corner : corners) corner = tidy(corner);
    post_command("sandbox.add-terrain", editor.document(), {{"points", json_of(corners)}});
    editor.set_tool(Tool::none);
}

// Near the middle of an object, the middle itself: a wheel's axle is hard to hit by hand.
Vec2 joint_place(StageEditor& editor, const std::string& object) {
    const auto index = editor.stage().index_of(object, Kind::object);
    if (!index) return snapped_mouse(editor);
    const Vec2 centre = editor.still().frame.figures[*index].centre();
    return length(centre - editor.viewport.mouse()) * editor.viewport.zoom() <= centring_points ? centre
                                                                                                : snapped_mouse(editor);
}

// The topmost object at a place that can move apart from `first`. So an axle through welded parts goes on to what is
// behind.
std::string second_object_at(StageEditor& editor, Vec2 place, const std::string& first) {
    const auto is_welded = [&](const std::string& id) {
        return std::ranges::any_of(editor.stage().joints, [&](const Joint& joint) {
            return joint.type == JointType::weld &&
                   std::minmax(joint.a.object, joint.b.object) == std::minmax(first, id);
        });
    };
    const double reach = std::min(pinning_points / editor.viewport.zoom(), pinning_metres);
    for (const Hit& hit : figures_at(editor.still().frame, place, reach))
        if (const std::string& id = hit.figure->object->id; id != first && !is_welded(id)) return id;
    return {};
}

// So is the world, which has no id.
bool is_fixed(const StageEditor& editor, const std::string& id) {
    const auto index = editor.stage().index_of(id, Kind::object);
    return !index || editor.stage().objects[*index].fixed;
}

// A pin joins what lies under a click, or both ends of a drag. A spring or a rope is always dragged.
void draw_joint_tool(StageEditor& editor, const Joint& joint) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    const View& view = editor.viewport.view();
    Gesture& gesture = editor.gesture;
    const std::string_view type = name_of(joint_names, joint.type);
    const std::string under = thing_under_mouse(editor, {Kind::object});
    const Vec2 place = joint_place(editor, under);
    if (pointer.pressed()) gesture = {.active = true, .from = place, .first = under};
    const bool dragged = gesture.active && pointer.dragged();
    const Vec2 at = gesture.active ? gesture.from : place;
    const std::string first = gesture.active ? gesture.first : under;
    std::string second = dragged && under != first ? under : "";
    if (joint.is_pin() && !dragged && !first.empty()) second = second_object_at(editor, at, first);

    light_up(editor, first);
    light_up(editor, second);
    for (const auto& [colour, thickness] : {std::pair(faded(tag_ground, 0.5), 4.0F), {canvas::white, 2.0F}}) {
        if (pointer.hovered() || dragged) canvas::ring(view.to_screen(at), 6, colour, thickness);
        if (dragged) canvas::line(view.to_screen(at), view.to_screen(place), colour, thickness);
    }
    const bool joins = (!first.empty() || !second.empty()) && (dragged || joint.is_pin());
    const auto name = [](const std::string& id) { return id.empty() ? "the world" : id; };
    if (joins)
        stage_status(editor, fmt::format("{}: {} between {} and {}    {}Escape: {}", dragged ? "Let go" : "Click", type,
                                         name(first), name(second), dragged ? "" : "Drag: to another object    ",
                                         dragged ? "cancel" : "done"));
    else if (joint.is_pin())
        stage_status(editor, fmt::format("Click an object, or where two meet: add a {}    Escape: done", type));
    else
        stage_status(editor,
                     fmt::format("Drag between two objects, or one and the sky: add a {}    Escape: done", type));

    if (!gesture.active || !pointer.released()) return;
    // Speed and limits are those of a pin's first object, so that is the one which can turn.
    const bool swaps = joint.is_pin() && is_fixed(editor, first) && !is_fixed(editor, second);
    if (joins)
        post_command("sandbox.connect", editor.document(),
                     {{"type", type},
                      {"at", json_of(at)},
                      {"to", json_of(place)},
                      {"a", swaps ? second : first},
                      {"b", swaps ? first : second}});
    gesture = {};
}

void draw_throw_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    Gesture& gesture = editor.gesture;
    const std::string under = thing_under_mouse(editor, {Kind::object});
    stage_status(editor, "Drag from an object: give it a starting velocity    Click: take it away    Escape: done");
    if (pointer.pressed() && !under.empty()) {
        gesture = {.active = true, .first = under};
        editor.select({under});
    }
    const auto index = editor.stage().index_of(gesture.first, Kind::object);
    if (!gesture.active || !index) return light_up(editor, under);
    const Vec2 velocity = velocity_of_arrow(snapped_mouse(editor) - editor.still().frame.figures[*index].centre());
    const FieldChange change{{gesture.first}, "velocity", pointer.dragged() ? json_of(velocity) : Json()};
    editor.suggest(change);
    if (pointer.dragged()) draw_speed(editor.viewport, velocity);
    if (!pointer.released()) return;
    post_change(editor, change);
    gesture = {};
}

void draw_zone_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    stage_status(editor, "Drag: draw a zone, which notices what enters and leaves it    Escape: cancel");
    if (pointer.pressed()) editor.gesture = {.active = true, .from = snapped_mouse(editor)};
    if (!editor.gesture.active) return;
    const Box box = Box::between(editor.gesture.from, snapped_mouse(editor));
    draw_selection_box(editor.viewport.view().to_screen(box));
    if (!pointer.released()) return;
    editor.gesture = {};
    if (!pointer.dragged()) return;
    const Vec2 size{std::max(box.size().x, 0.05), std::max(box.size().y, 0.05)};
    post_command("sandbox.add-zone", editor.document(),
                 {{"position", json_of(tidy(box.centre()))}, {"size", json_of(tidy(size))}});
    editor.set_tool(Tool::rule);
}

} // namespace

void draw_ghost(StageEditor& editor, const std::string& source, bool stickman, bool drop) {
    const Object ghost{.pose = {snapped_mouse(editor)}};
    const Model model = editor.library().model(source, stickman);
    CanvasPainter painter(editor.library(), editor.viewport);
    const Figure figure = figure_of(ghost, model);
    paint_figure(painter, figure, 0.6);
    editor.viewport.mark("Ghost", figure.bounds());
    if (drop)
        post_command("sandbox.add", editor.document(),
                     {{stickman ? "stickman" : "prop", source}, {"position", json_of(ghost.pose.position)}});
}

void use_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    if (pointer.hovered() && !editor.gizmo.has_mouse()) ui::set_cursor(DIORAMA_CURSOR_CROSS);
    // Shortcuts wait while a button is held, so a drag looks for its own.
    if (editor.gesture.active && ui::key_pressed("Escape")) editor.gesture = {};
    switch (editor.tool()) {
    case Tool::place:
        stage_status(editor, "Click: place    D: drop it to the ground    Escape: done    F5: play");
        if (pointer.hovered())
            draw_ghost(editor, editor.placing.source, editor.placing.is_stickman, pointer.released());
        break;
    case Tool::terrain: draw_terrain_tool(editor); break;
    case Tool::fling: draw_throw_tool(editor); break;
    case Tool::zone: draw_zone_tool(editor); break;
    case Tool::rule: use_rule_tool(editor); break;
    case Tool::pick: use_pick_tool(editor); break;
    default: draw_joint_tool(editor, {.type = static_cast<JointType>(editor.tool())});
    }
}

} // namespace diorama::sandbox
