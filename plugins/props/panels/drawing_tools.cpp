#include "drawing_tools.hpp"

#include "overlays.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

constexpr double closing_distance = 8;
constexpr double hand_tremor = 1.5;

void post_new_shape(PropEditor& editor, std::string_view command, JsonObject arguments) {
    arguments.insert(editor.pen.begin(), editor.pen.end());
    post_command(command, editor.document(), arguments);
}

// The selected shape if the hole touches it; otherwise the top one that it does, solid shapes first.
const Figure* shape_under_hole(const PropEditor& editor, const Loop& hole) {
    const Figure* best = nullptr;
    int best_rank = 0;
    for (const Figure& figure : editor.figures()) {
        if (std::ranges::none_of(hole, [&](Vec2 point) { return figure.touches(point, 0); })) continue;
        const int rank = (editor.selected().contains(figure.path) ? 2 : 0) + (figure.solid ? 1 : 0);
        if (rank < best_rank) continue;
        best = &figure;
        best_rank = rank;
    }
    return best;
}

} // namespace

void DrawingTools::run(PropEditor& editor) {
    const bool chosen = editor.gizmo.tool == GizmoTool::other;
    if (!chosen || std::exchange(tool_, editor.drawing_tool) != tool_) points_.clear();
    if (!chosen) return;
    if (busy()) {
        ui::capture_keys();
        if (ui::key_pressed("Escape")) points_.clear();
    }
    if (editor.viewport.pointer().hovered()) ui::set_cursor(DIORAMA_CURSOR_CROSS);
    if (tool_ == DrawingTool::polygon || tool_ == DrawingTool::hole) place_corners(editor);
    else if (tool_ == DrawingTool::freehand) follow_hand(editor);
    else drag_out(editor);
}

void DrawingTools::finish_outline(PropEditor& editor) {
    const Loop points = std::exchange(points_, {});
    redraw();
    if (points.size() < 3) return;
    if (tool_ != DrawingTool::hole) {
        post_new_shape(editor, "props.add-polygon", {{"points", json_of(points)}});
    } else if (const Figure* target = shape_under_hole(editor, points)) {
        post_command("props.add-hole", editor.document(),
                     {{"shapes", json_of_paths({target->path})}, {"points", json_of(points)}});
    } else {
        return notify(Level::warning, "Draw the hole over a shape");
    }
    if (tool_ != DrawingTool::freehand) editor.gizmo.tool = GizmoTool::select;
}

void DrawingTools::place_corners(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    const auto is_near = [&](Vec2 point) {
        return length(viewport.view().to_screen(point) - pointer.position()) <= closing_distance;
    };
    const bool can_close = points_.size() >= 3;
    const bool closes = can_close && is_near(points_.front());
    const Vec2 next = closes ? points_.front() : editor.gizmo.snapped(viewport, viewport.mouse());
    ui::status(busy() ? "Click: add a corner    First corner, Enter or double-click: finish    Backspace: take back    "
                        "Escape: cancel"
                      : (tool_ == DrawingTool::hole ? "Click over a shape: begin a hole" : "Click: begin a polygon"));

    if (pointer.pressed() && !closes &&
        (!busy() || (next != points_.back() && !(pointer.double_clicked() && is_near(points_.back()))))) {
        points_.push_back(next);
    } else if (can_close && (pointer.pressed() || ui::key_pressed("Enter"))) {
        return finish_outline(editor);
    } else if (busy() && ui::key_pressed("Backspace")) {
        points_.pop_back();
    }

    Loop shown = points_;
    if (pointer.hovered()) shown.push_back(next);
    const Colour colour = canvas::theme(tool_ == DrawingTool::hole ? DIORAMA_COLOUR_ERROR : DIORAMA_COLOUR_ACCENT);
    if (shown.size() >= 3) draw_loop(viewport.view(), {shown.back(), shown.front()}, faded(colour, 0.4), 1, false);
    draw_loop(viewport.view(), shown, colour, 2, false);
    for (const Vec2 point : shown) canvas::disc(viewport.view().to_screen(point), 3.5, canvas::white);
    if (can_close) canvas::ring(viewport.view().to_screen(points_.front()), closes ? 9 : 7, colour, 2);
}

void DrawingTools::drag_out(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    const bool circle = tool_ == DrawingTool::circle;
    ui::status(circle ? "Drag from the centre: draw a circle" : "Drag: draw a rectangle    Shift: a square");
    const Vec2 mouse = editor.gizmo.snapped(viewport, viewport.mouse());
    if (pointer.pressed()) points_ = {mouse};
    if (!busy()) return;

    const Vec2 start = points_.front();
    Vec2 span = mouse - start;
    if (const double side = std::max(std::abs(span.x), std::abs(span.y)); ui::shift() && !circle)
        span = {std::copysign(side, span.x), std::copysign(side, span.y)};
    const Box box = Box::between(start, start + span);
    const double radius = rounded(length(span), 1000);
    draw_loop(viewport.view(), circle ? ellipse_loop(Affine::of(start), 64, radius) : corners_of(box),
              canvas::theme(DIORAMA_COLOUR_ACCENT), 2);
    draw_tag(pointer.position() + Vec2{14, 14},
             circle ? fmt::format("r {:.3g} m", radius) : fmt::format("{:.3g} × {:.3g} m", box.size().x, box.size().y));
    if (pointer.down()) return;

    points_.clear();
    redraw();
    if (!pointer.dragged() || (circle ? radius : std::min(box.size().x, box.size().y)) < 0.001) return;
    if (circle) post_new_shape(editor, "props.add-circle", {{"position", json_of(start)}, {"radius", radius}});
    else
        post_new_shape(editor, "props.add-rectangle",
                       {{"position", json_of(box.centre())}, {"size", json_of(box.size())}});
    editor.gizmo.tool = GizmoTool::select;
}

void DrawingTools::follow_hand(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    ui::status("Drag: draw an outline, which closes when you let go");
    const Vec2 mouse = rounded(viewport.mouse(), 1e4);
    if (pointer.pressed()) points_ = {mouse};
    if (!busy()) return;
    if (mouse != points_.back()) points_.push_back(mouse);
    draw_loop(viewport.view(), points_, canvas::theme(DIORAMA_COLOUR_ACCENT), 2, false);
    if (pointer.down()) return;
    points_ = thinned(points_, hand_tremor / viewport.zoom());
    if (length(points_.back() - points_.front()) * viewport.zoom() < closing_distance) points_.pop_back();
    finish_outline(editor);
}

} // namespace diorama::props
