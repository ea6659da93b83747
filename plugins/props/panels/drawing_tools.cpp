#include "drawing_tools.hpp"

#include "overlays.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

constexpr double closing_distance = 8;
constexpr double hand_tremor = 1.5;

// As they are drawn, and the median, so that one enlarged shape does not decide it.
std::optional<double> usual_outline_width(const Figures& figures) {
    std::vector<double> widths;
    for (const Figure& figure : figures)
        if (figure.has_outline()) widths.push_back(figure.outline_width);
    if (widths.empty()) return std::nullopt;
    std::ranges::sort(widths);
    return std::min(rounded(widths[(widths.size() - 1) / 2], 1e4), 10.0);
}

void post_new_shape(PropEditor& editor, std::string_view command, JsonObject arguments) {
    arguments.insert(editor.pen.begin(), editor.pen.end());
    if (const auto width = usual_outline_width(editor.figures())) arguments.emplace("outline-width", *width);
    post_command(command, editor.document(), arguments);
}

bool is_cut_by(const Figure& figure, const Loop& hole) {
    for (const Loop& loop : figure.edges())
        for (std::size_t i = 0; i < loop.size(); ++i)
            for (std::size_t j = 0; j < hole.size(); ++j)
                if (segments_cross(loop[i], point_after(loop, i), hole[j], point_after(hole, j))) return true;
    return figure.touches(hole.front(), 0);
}

// The selected shapes that the hole touches; otherwise the front-most that it does, solid shapes first.
ShapePaths shapes_under_hole(const PropEditor& editor, const Loop& hole) {
    const Box reach = bounds_of(hole);
    const auto is_cut = [&](const Figure& figure) {
        return figure.bounds().overlaps(reach) && is_cut_by(figure, hole);
    };
    ShapePaths paths;
    for (const ShapePath& path : editor.targets())
        for (const Figure& figure : editor.figures_in(path))
            if (is_cut(figure)) paths.push_back(figure.path);
    if (!paths.empty()) return paths;
    const Figure* best = nullptr;
    for (const Figure& figure : editor.figures())
        if ((!best || figure.solid || !best->solid) && is_cut(figure)) best = &figure;
    return best ? ShapePaths{best->path} : ShapePaths();
}

} // namespace

void DrawingTools::clear() {
    points_.clear();
    outline_ = {};
}

void DrawingTools::run(PropEditor& editor) {
    const bool chosen = editor.gizmo.tool == GizmoTool::other;
    if (!chosen || std::exchange(tool_, editor.drawing_tool) != tool_) clear();
    if (!chosen || tool_ == DrawingTool::place) return;
    if (busy() && ui::key_pressed("Escape")) clear();
    if (editor.viewport.pointer().hovered()) ui::set_cursor(DIORAMA_CURSOR_CROSS);
    if (tool_ == DrawingTool::polygon || tool_ == DrawingTool::hole) place_corners(editor);
    else if (tool_ == DrawingTool::freehand) follow_hand(editor);
    else drag_out(editor);
}

void DrawingTools::finish_outline(PropEditor& editor, Loop points) {
    clear();
    redraw();
    if (!Figure{.loops = {points}}.has_area()) {
        notify(Level::warning, "Draw around an area: a straight line has no inside");
    } else if (tool_ != DrawingTool::hole) {
        // About its own centre, so that the inspector turns and scales it in place.
        const Vec2 centre = rounded(bounds_of(points).centre());
        post_new_shape(editor, "props.add-polygon",
                       {{"position", json_of(centre)}, {"points", json_of(Affine::of(-centre)(std::move(points)))}});
    } else if (const ShapePaths targets = shapes_under_hole(editor, points); !targets.empty()) {
        post_command("props.add-hole", editor.document(),
                     {{"shapes", json_of_paths(targets)}, {"points", json_of(points)}});
    } else {
        notify(Level::warning, "Draw the hole over a shape");
    }
}

void DrawingTools::place_corners(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const Vec2 mouse = editor.gizmo.snapped(viewport, viewport.mouse());
    const bool is_hole = tool_ == DrawingTool::hole;
    if (viewport.pointer().hovered() && !busy())
        show_status(mouse, fmt::format("Click, or drag for a curve: begin a {}    Escape: stop drawing",
                                       is_hole ? "hole in a shape" : "polygon"));
    const Colour colour = canvas::theme(is_hole ? DIORAMA_COLOUR_ERROR : DIORAMA_COLOUR_ACCENT);
    if (const auto outline = outline_.run(viewport, mouse, colour)) finish_outline(editor, *outline);
}

void DrawingTools::drag_out(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    const bool circle = tool_ == DrawingTool::circle;
    const Vec2 mouse = editor.gizmo.snapped(viewport, viewport.mouse());
    if (pointer.hovered() || busy())
        show_status(mouse, circle ? "Drag from the centre: draw a circle    Shift: an ellipse    Escape: stop drawing"
                                  : "Drag: draw a rectangle    Shift: a square    Escape: stop drawing");
    if (pointer.pressed()) points_ = {mouse};
    if (!busy()) return;

    const Vec2 start = points_.front();
    Vec2 span = mouse - start;
    if (const double side = std::max(std::abs(span.x), std::abs(span.y)); ui::shift() && !circle)
        span = {std::copysign(side, span.x), std::copysign(side, span.y)};
    const Box box = Box::between(start, start + span);
    // An ellipse's scale keeps its area, and so the width of its outline.
    const bool ellipse = circle && ui::shift();
    const double radius = rounded(ellipse ? std::sqrt(box.size().x * box.size().y) : length(span), 1000);
    const Vec2 scale = ellipse && radius > 0 ? box.size() / radius : Vec2{1, 1};
    draw_edged_lines(viewport.view(),
                     {circle ? ellipse_loop(Affine::of(start, 0, scale), 64, radius) : corners_of(box)},
                     canvas::theme(DIORAMA_COLOUR_ACCENT), 2);
    draw_readout(viewport, circle && !ellipse ? radius_text(radius) : size_text(box.size() * (ellipse ? 2 : 1)));
    if (pointer.down()) return;

    points_.clear();
    redraw();
    if (!pointer.dragged() || (circle ? radius : std::min(box.size().x, box.size().y)) < 0.001)
        return notify(Level::info,
                      circle ? "Drag from the circle's centre to its rim" : "Drag from one corner to the opposite one");
    if (!circle)
        return post_new_shape(editor, "props.add-rectangle",
                              {{"position", json_of(box.centre())}, {"size", json_of(box.size())}});
    JsonObject arguments{{"position", json_of(start)}, {"radius", radius}};
    if (ellipse) arguments["scale"] = json_of(scale);
    post_new_shape(editor, "props.add-circle", std::move(arguments));
}

void DrawingTools::follow_hand(PropEditor& editor) {
    const Viewport& viewport = editor.viewport;
    const ui::Pointer& pointer = viewport.pointer();
    if (pointer.hovered() || busy())
        show_status(viewport.mouse(), "Drag: draw an outline, which closes when you let go    Escape: stop drawing");
    const Vec2 mouse = rounded(viewport.mouse(), 1e4);
    if (pointer.pressed()) points_ = {mouse};
    if (!busy()) return;
    if (mouse != points_.back()) points_.push_back(mouse);
    draw_edged_lines(viewport.view(), {points_}, canvas::theme(DIORAMA_COLOUR_ACCENT), 2, 1, false);
    if (pointer.down()) return;
    points_ = thinned(points_, hand_tremor / viewport.zoom());
    if (length(points_.back() - points_.front()) * viewport.zoom() < closing_distance) points_.pop_back();
    if (pointer.dragged()) finish_outline(editor, points_);
    else clear();
}

} // namespace diorama::props
