#include "handles.hpp"

#include "overlays.hpp"

#include "model/geometry/curves.hpp"

#include <diorama/kit/loop_handles.hpp>
#include <diorama/kit/selecting.hpp>

namespace diorama::props {
namespace {

// In points. The handles of a smaller shape would leave nothing to drag it by.
constexpr double least_size_with_handles = 24;
constexpr double least_thickness_with_sides = 32;

bool has_handles(const PropEditor& editor) {
    if (!editor.only_selected() || editor.gizmo.dragging()) return false;
    // They would stay behind while a field of the Inspector is dragged.
    if ((editor.preview || editor.previewed_motion.changes()) && !editor.viewport.pointer().hovered()) return false;
    const Vec2 size = editor.bounds_of(editor.targets()).size() * editor.viewport.zoom();
    return !editor.vertices().empty() || std::max(size.x, size.y) >= least_size_with_handles;
}

class Handles {
public:
    Handles(PropEditor& editor, const HandleDrag& before)
        : editor_(editor), path_(editor.selected().keys().front()), shape_(*editor.only_selected()),
          to_prop_(transform_of(editor.prop(), path_)), shown_(before.shape ? *before.shape : shape_),
          offset_before_(before.offset), drag_{.held = before.held} {}

    HandleDrag run() {
        if (to_prop_.determinant() == 0) return {};
        if (shape_.type == ShapeType::circle) rim();
        if (shape_.type == ShapeType::rectangle) corners_and_sides();
        const bool crowded = point_count(shape_.loops) > most_loop_handles;
        for (std::size_t loop = 0; loop < shape_.loops.size(); ++loop) vertices(loop, crowded);
        return std::move(drag_);
    }

private:
    // Its position comes back in the shape's coordinates.
    Gizmo::Point handle(std::string_view label, Vec2 local) {
        Gizmo::Point point = editor_.gizmo.point(editor_.viewport, label, to_prop_(local));
        point.position = to_prop_.inverse()(point.position);
        return point;
    }

    void post(std::string_view command, JsonObject arguments) const {
        arguments["shapes"] = json_of_paths({path_});
        post_command(command, editor_.document(), arguments);
    }

    void rim() {
        const Gizmo::Point point = handle("Radius", {shape_.radius, 0});
        if (point.hovered && !point.dragging) ui::status("Drag: change the radius");
        if (!point.dragging) return;
        Shape& circle = drag_.shape.emplace(shape_);
        circle.radius = std::max(0.005, rounded(length(point.position), 1000));
        const Vec2 size = Vec2{std::abs(circle.scale.x), std::abs(circle.scale.y)} * 2 * circle.radius;
        draw_readout(editor_.viewport, size.x == size.y ? radius_text(circle.radius) : size_text(size));
        if (point.committed) post("props.set-shape", {{"radius", circle.radius}});
    }

    // `side` is -1, 0 or 1 along each axis: a corner, or the middle of a side. The opposite one stays.
    void resize(std::string_view label, Vec2 side) {
        const Vec2 half = shape_.size / 2;
        const Vec2 from{side.x * half.x, side.y * half.y};
        const Vec2 shown = shown_.transform()(Vec2{side.x * shown_.size.x, side.y * shown_.size.y} / 2);
        const Gizmo::Point point = handle(label, shape_.transform().inverse()(shown));
        const bool is_corner = side.x * side.y != 0;
        if (point.hovered)
            ui::status(fmt::format(
                "{}    Ctrl: {}    Escape: cancel",
                is_corner
                    ? "Drag: resize the rectangle    Shift: only its width or height    Ctrl+Shift+C: make it a polygon"
                    : "Drag: move this side",
                snap_hint(editor_.gizmo)));
        if (!point.dragging) return;
        const Vec2 offset = point.position - from;
        if (is_corner && ui::shift()) (std::abs(offset.x) >= std::abs(offset.y) ? side.y : side.x) = 0;
        const Box box = Box::between({side.x != 0 ? point.position.x : half.x, side.y != 0 ? point.position.y : half.y},
                                     {side.x < 0 ? half.x : -half.x, side.y < 0 ? half.y : -half.y});
        Shape& rectangle = drag_.shape.emplace(shape_);
        rectangle.size = {std::max(box.size().x, 0.001), std::max(box.size().y, 0.001)};
        rectangle.position = shape_.transform()(box.centre());
        draw_readout(editor_.viewport, size_text(rectangle.size));
        if (point.committed)
            post("props.set-shape", {{"size", json_of(rectangle.size)}, {"position", json_of(rectangle.position)}});
    }

    // A thin rectangle has only its corners, to leave room to drag it by.
    void corners_and_sides() {
        const Loop corners = corners_of(Box::around({}, {1, 1}));
        const double thickness = std::min(length(to_prop_.x) * shape_.size.x, length(to_prop_.y) * shape_.size.y);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            resize(fmt::format("Corner {}", index + 1), corners[index]);
            if (thickness * editor_.viewport.zoom() >= least_thickness_with_sides)
                resize(fmt::format("Side {}", index + 1), (corners[index] + point_after(corners, index)) / 2);
        }
    }

    // A press keeps the others selected, to drag them all. Shift and Ctrl also steer a drag, so they wait for a click.
    void choose(std::size_t loop, const LoopEdit& edit) {
        if (edit.pressed) drag_.held = Vertex{loop, *edit.pressed};
        if (!drag_.held) return;
        const bool plain = choosing_now() == Choosing::replace;
        const bool grabs = (edit.pressed && plain) || edit.kind == LoopEdit::Kind::move;
        if (grabs && !std::ranges::binary_search(editor_.vertices(), *drag_.held))
            editor_.select_vertices({*drag_.held});
        if (edit.clicked)
            editor_.select_vertices(after_choosing(editor_.vertices(), {Vertex{loop, *edit.clicked}},
                                                   plain ? Choosing::replace : Choosing::toggle));
    }

    void move_selected(Vertex held, const LoopEdit& edit) {
        Vec2& offset = drag_.offset = edit.position - to_prop_(shape_.loops[held.loop][held.index]);
        if (ui::shift()) (std::abs(offset.x) >= std::abs(offset.y) ? offset.y : offset.x) = 0;
        ui::status(fmt::format("{:+.3f}, {:+.3f}    Shift: along one axis    Ctrl: {}    Escape: cancel", offset.x,
                               offset.y, snap_hint(editor_.gizmo)));
        const Loops& loops = drag_.shape.emplace(shape_).loops =
            with_moved(shape_.loops, editor_.vertices(), to_prop_, Affine::of(offset));
        if (!edit.committed) return;
        if (editor_.has_several_vertices()) post_motion(editor_, {.offset = offset});
        else
            post("props.move-vertex",
                 {{"loop", held.loop}, {"index", held.index}, {"to", json_of(loops[held.loop][held.index])}});
        offset = {};
    }

    void vertices(std::size_t loop, bool crowded) {
        Loop points = to_prop_(shape_.loops[loop]);
        LoopHandles handles{.noun = "Vertex",
                            .prefix = loop == 0 ? "" : fmt::format("Hole {}", loop),
                            .also_selected = indices_in(editor_.vertices(), loop),
                            .crowded = crowded,
                            .point_hint = "Shift+click: select more",
                            .edge_hint = "Shift+drag: bend the edge"};
        for (const std::size_t index : handles.also_selected) {
            points[index] += offset_before_;
            if (drag_.held == Vertex{loop, index}) handles.selected = index;
        }
        LoopEdit edit = drag_loop(editor_.gizmo, editor_.viewport, points, handles);
        choose(loop, edit);
        if (edit.kind == LoopEdit::Kind::move) return move_selected({loop, edit.index}, edit);
        if (edit.kind == LoopEdit::Kind::none) return;
        // Two quick clicks that add a vertex and take it out again do not remove it.
        if (edit.kind == LoopEdit::Kind::remove && choosing_now() != Choosing::replace) return;
        // Nor does a click that was meant to select more add one.
        if (edit.kind == LoopEdit::Kind::add && ui::shift() && !editor_.viewport.pointer().dragged()) return;
        JsonObject arguments{{"loop", loop}, {"index", edit.index}};
        if (edit.kind == LoopEdit::Kind::remove) return post("props.delete-vertex", std::move(arguments));
        edit.position = to_prop_.inverse()(edit.position);
        if (ui::shift()) return bend({loop, edit.index - 1}, edit);
        edit.apply_to(drag_.shape.emplace(shape_).loops[loop]);
        if (!edit.committed) return;
        arguments["to"] = json_of(edit.position);
        post("props.add-vertex", std::move(arguments));
    }

    void bend(Vertex start, const LoopEdit& edit) {
        drag_.shape.emplace(shape_).loops[start.loop] =
            with_bent_edge(shape_.loops[start.loop], start.index, edit.position);
        if (!edit.committed) return;
        post("props.bend-edge", {{"loop", start.loop}, {"index", start.index}, {"through", json_of(edit.position)}});
    }

    PropEditor& editor_;
    ShapePath path_;
    const Shape& shape_;
    Affine to_prop_;
    const Shape& shown_; // as the drag had it in the frame before
    Vec2 offset_before_;
    HandleDrag drag_;
};

} // namespace

// The other gizmo tools have handles of their own, so there the selected vertices are only marked.
HandleDrag run_handles(PropEditor& editor, const HandleDrag& before) {
    const Gizmo& gizmo = editor.gizmo;
    if (gizmo.tool == GizmoTool::select) return has_handles(editor) ? Handles(editor, before).run() : HandleDrag();
    if (gizmo.tool == GizmoTool::other || !editor.has_several_vertices()) {
        editor.select_vertices({});
        return {};
    }
    const Loop places = editor.places_of(editor.targets().front(), editor.vertices());
    const std::size_t stride = 1 + places.size() / most_loop_handles;
    for (std::size_t i = 0; i < places.size(); i += stride)
        canvas::disc(editor.viewport.view().to_screen(gizmo.delta().apply(places[i])), 4,
                     canvas::theme(DIORAMA_COLOUR_SELECTION));
    return {};
}

Vertices vertices_boxed(const PropEditor& editor, const Box& box) {
    const Shape* shape = editor.only_selected();
    if (editor.gizmo.tool != GizmoTool::select || !has_handles(editor) || shape->loops.empty()) return {};
    const Loops& loops = editor.figures_in(editor.targets().front()).front().loops;
    const Vertices boxed = vertices_where(loops, [&](Vertex at) { return box.contains(loops[at.loop][at.index]); });
    return boxed.size() < point_count(loops) ? boxed : Vertices();
}

} // namespace diorama::props
