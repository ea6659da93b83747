// The tools that add things with the mouse.
#include "canvas_painter.hpp"
#include "panels.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::sandbox {
namespace {

constexpr double closing_points = 9;
constexpr double freehand_spacing = 16; // points
constexpr double centring_points = 7;

Vec2 snapped_mouse(const StageEditor& editor) { return editor.gizmo.snapped(editor.viewport, editor.viewport.mouse()); }

void light_up(StageEditor& editor, const std::string& id) {
    if (const Place* place = editor.stage().find(id))
        draw_highlight(editor.still(), editor.viewport.view(), *place, canvas::theme(DIORAMA_COLOUR_ACCENT));
}

void draw_terrain_tool(StageEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    Loop& points = editor.gesture.points;
    const Vec2 mouse = snapped_mouse(editor);
    const auto points_from = [&](Vec2 other) { return length(mouse - other) * viewport.zoom(); };
    const bool at_start = points.size() >= 3 && points_from(points.front()) <= closing_points;

    bool finished = ui::key_pressed("Enter") || (pointer.pressed() && at_start);
    if (pointer.pressed() && !finished) {
        // Only a line drawn in one stroke ends when the button is let go.
        editor.gesture.active = points.empty();
        if (points.empty() || points_from(points.back()) > 3) points.push_back(mouse);
        else finished = true;
    }
    if (pointer.dragged() && !points.empty() && points_from(points.back()) >= freehand_spacing) points.push_back(mouse);
    if (pointer.dragged() && pointer.released() && editor.gesture.active) finished = true;
    if (ui::key_pressed("Backspace") && !points.empty()) points.pop_back();

    Loop shown = points;
    if (pointer.hovered()) shown.push_back(at_start ? points.front() : mouse);
    const Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION);
    const std::vector<Vec2> screen = on_screen(viewport.view(), shown);
    if (screen.size() > 1) canvas::polyline(screen, colour, 2);
    if (screen.size() > 2) canvas::line(screen.back(), screen.front(), faded(colour, 0.4));
    for (const Vec2 point : screen) canvas::disc(point, 3, colour);
    ui::status(points.empty() ? "Click corners, or drag an outline    Escape: cancel"
                              : "Click the first corner, double-click or Enter: finish    Backspace: take one back");
    if (!finished || points.size() < 3) return;
    post_command("sandbox.add-terrain", editor.document(), {{"points", json_of(points)}});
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

void draw_joint_tool(StageEditor& editor, const Joint& joint) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    const View& view = editor.viewport.view();
    Gesture& gesture = editor.gesture;
    const std::string_view type = name_of(joint_names, joint.type);
    const std::string under = pointer.hovered() ? thing_under_mouse(editor, {Kind::object}) : "";
    const Vec2 place = joint_place(editor, under);
    light_up(editor, under);
    if (pointer.hovered()) canvas::ring(view.to_screen(place), 6, canvas::white, 2);

    if (joint.is_pin()) {
        ui::status(fmt::format("Click where two objects overlap to {0} them together, or on one to {0} it to the world",
                               joint.type == JointType::weld ? "weld" : "pin"));
        if (pointer.clicked() && !under.empty())
            post_command("sandbox.connect", editor.document(), {{"type", type}, {"at", json_of(place)}, {"a", under}});
        return;
    }
    ui::status(fmt::format("Drag a {} from one object to another, or to a point in the world", type));
    if (pointer.pressed()) gesture = {.active = true, .from = place, .first = under};
    if (!gesture.active) return;
    light_up(editor, gesture.first);
    canvas::line(view.to_screen(gesture.from), view.to_screen(place), canvas::white, 2);
    if (!pointer.released()) return;
    if (pointer.dragged())
        post_command("sandbox.connect", editor.document(),
                     {{"type", type},
                      {"at", json_of(gesture.from)},
                      {"to", json_of(place)},
                      {"a", gesture.first},
                      {"b", under}});
    gesture = {};
}

void draw_throw_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    Gesture& gesture = editor.gesture;
    const std::string under = pointer.hovered() ? thing_under_mouse(editor, {Kind::object}) : "";
    ui::status("Drag from an object to give it a starting velocity    Click: take it away");
    if (pointer.pressed() && !under.empty()) {
        gesture = {.active = true, .first = under};
        editor.select({under});
    }
    const auto index = editor.stage().index_of(gesture.first, Kind::object);
    if (!gesture.active || !index) return light_up(editor, under);
    const Vec2 velocity = velocity_of_arrow(snapped_mouse(editor) - editor.still().frame.figures[*index].centre());
    const FieldChange change{{gesture.first}, "velocity", pointer.dragged() ? json_of(velocity) : Json()};
    editor.suggest(change);
    if (pointer.dragged())
        draw_tag(pointer.position() + Vec2{36, 22}, fmt::format("{:.1f} m/s", length(velocity)), canvas::white);
    if (!pointer.released()) return;
    post_change(editor, change);
    gesture = {};
}

void draw_zone_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    ui::status("Drag a box that notices what enters and leaves it");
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

// Fills in a field of the selected rule with whatever is clicked.
void draw_pick_tool(StageEditor& editor) {
    const auto rule = editor.stage().index_of(editor.picking.ids.at(0), Kind::rule);
    if (!rule) return editor.set_tool(Tool::none);
    const std::string& field = editor.picking.field;
    std::string under;
    if (field == "when.zone") under = thing_under_mouse(editor, {Kind::zone});
    else if (field == "when.a" || field == "when.b") under = thing_under_mouse(editor, {Kind::object, Kind::terrain});
    else
        under = thing_under_mouse(
            editor,
            {field == "then.target" && editor.stage().rules[*rule].targets_joint() ? Kind::joint : Kind::object});
    light_up(editor, under);
    ui::status("Click the thing that the rule should use    Escape: cancel");
    if (!editor.viewport.pointer().clicked() || under.empty()) return;
    post_change(editor, {editor.picking.ids, field, Json(under)});
    editor.set_tool(Tool::none);
}

} // namespace

void draw_ghost(StageEditor& editor, const std::string& source, bool stickman, bool drop) {
    const Object ghost{.pose = {snapped_mouse(editor)}};
    const Model model = editor.library().model(source, stickman);
    CanvasPainter painter(editor);
    const Figure figure = figure_of(ghost, model);
    paint_figure(painter, figure, 0.6);
    editor.viewport.mark("Ghost", figure.bounds());
    if (drop)
        post_command("sandbox.add", editor.document(),
                     {{stickman ? "stickman" : "prop", source}, {"position", json_of(ghost.pose.position)}});
}

void use_tool(StageEditor& editor) {
    const ui::Pointer& pointer = editor.viewport.pointer();
    if (pointer.hovered()) ui::set_cursor(DIORAMA_CURSOR_CROSS);
    switch (editor.tool()) {
    case Tool::place:
        ui::status("Click: place    Escape: done    F5: play");
        if (pointer.hovered())
            draw_ghost(editor, editor.placing.source, editor.placing.is_stickman, pointer.released());
        break;
    case Tool::terrain: draw_terrain_tool(editor); break;
    case Tool::fling: draw_throw_tool(editor); break;
    case Tool::zone: draw_zone_tool(editor); break;
    case Tool::rule: use_rule_tool(editor); break;
    case Tool::pick: draw_pick_tool(editor); break;
    default: draw_joint_tool(editor, {.type = static_cast<JointType>(editor.tool())});
    }
}

} // namespace diorama::sandbox
