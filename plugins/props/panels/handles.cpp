#include "handles.hpp"

namespace diorama::props {
namespace {

// Shorter edges have no room for a handle in the middle.
constexpr double shortest_split_edge = 28;
constexpr double closest_handles = 10;
// A polygon with more points shows only the handles within reach of the mouse.
constexpr std::size_t most_handles = 400;
constexpr double handle_reach = 40;

class Handles {
public:
    explicit Handles(PropEditor& editor)
        : editor_(editor), path_(editor.selected().keys().front()), shape_(*editor.only_selected()),
          to_prop_(transform_of(editor.prop(), path_)), crowded_(point_count(shape_.loops) > most_handles) {
        const ui::Pointer& pointer = editor.viewport.pointer();
        mouse_ = pointer.down() || pointer.released() ? editor.viewport.pressed_at() : editor.viewport.mouse();
    }

    std::optional<Shape> run() {
        if (to_prop_.determinant() == 0) return {};
        if (shape_.type == ShapeType::circle) rim();
        if (shape_.type == ShapeType::rectangle) corners();
        for (std::size_t loop = 0; loop < shape_.loops.size(); ++loop) vertices(loop);
        for (std::size_t loop = 0; loop < shape_.loops.size(); ++loop) edge_middles(loop);
        return std::move(changed_);
    }

private:
    double distance_to_mouse(Vec2 local) const { return length(to_prop_(local) - mouse_) * editor_.viewport.zoom(); }
    bool is_hidden(Vec2 local) const { return crowded_ && distance_to_mouse(local) > handle_reach; }

    // Its position comes back in the shape's coordinates.
    Gizmo::Point handle(std::string_view label, Vec2 local, bool selected = false) {
        Gizmo::Point point = editor_.gizmo.point(editor_.viewport, label, to_prop_(local), selected);
        point.position = to_prop_.inverse()(point.position);
        return point;
    }

    void post(std::string_view command, JsonObject arguments) const {
        arguments["shapes"] = json_of_paths({path_});
        post_command(command, editor_.document(), arguments);
    }
    void post(std::string_view command, Vertex vertex, Vec2 to) const {
        post(command, {{"loop", vertex.loop}, {"index", vertex.index}, {"to", json_of(to)}});
    }

    static std::string address(std::string_view noun, Vertex vertex) {
        return vertex.loop == 0 ? fmt::format("{} {}", noun, vertex.index + 1)
                                : fmt::format("Hole {} {} {}", vertex.loop, noun, vertex.index + 1);
    }

    void rim() {
        const Gizmo::Point point = handle("Radius", {shape_.radius, 0});
        if (point.hovered && !point.dragging) ui::status("Drag: change the radius");
        if (!point.dragging) return;
        Shape& circle = changed_.emplace(shape_);
        circle.radius = std::max(0.005, rounded(length(point.position), 1000));
        if (point.committed) post("props.set-shape", {{"radius", circle.radius}});
    }

    void corners() {
        const Loop all = corners_of(Box::around({}, shape_.size / 2));
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Gizmo::Point point = handle(address("Corner", {0, index}), all[index]);
            if (point.hovered && !point.dragging) ui::status("Drag: resize the rectangle");
            if (!point.dragging) continue;
            const Box box = Box::between(point.position, -all[index]);
            Shape& rectangle = changed_.emplace(shape_);
            rectangle.size = {std::max(box.size().x, 0.001), std::max(box.size().y, 0.001)};
            rectangle.position = shape_.transform()(box.centre());
            if (point.committed)
                post("props.set-shape", {{"size", json_of(rectangle.size)}, {"position", json_of(rectangle.position)}});
        }
    }

    void vertices(std::size_t loop) {
        std::optional<Vec2> last_shown;
        for (Vertex vertex{loop, 0}; vertex.index < shape_.loops[loop].size(); ++vertex.index) {
            if (is_hidden(shape_.loops[loop][vertex.index]) && editor_.vertex != vertex) continue;
            // Handles that would cover each other appear as the user zooms in.
            const Vec2 at = editor_.viewport.view().to_screen(to_prop_(shape_.loops[loop][vertex.index]));
            if (last_shown && length(at - *last_shown) < closest_handles && editor_.vertex != vertex) continue;
            last_shown = at;
            const Gizmo::Point point =
                handle(address("Vertex", vertex), shape_.loops[loop][vertex.index], editor_.vertex == vertex);
            if (point.hovered && !point.dragging)
                ui::status("Drag: move the vertex    Double-click, or click and Delete: remove it");
            if (point.hovered && editor_.viewport.pointer().double_clicked() && editor_.vertex == vertex)
                post("props.delete-vertex", {{"loop", vertex.loop}, {"index", vertex.index}});
            if (point.pressed && std::exchange(editor_.vertex, vertex) != vertex)
                editor_.document().announce_selection();
            if (point.dragging) changed_.emplace(shape_).loops[loop][vertex.index] = point.position;
            if (point.committed) post("props.move-vertex", vertex, point.position);
        }
    }

    // Small dots, which become a handle under the mouse.
    void edge_middles(std::size_t loop) {
        const Viewport& viewport = editor_.viewport;
        const ui::Pointer& pointer = viewport.pointer();

        const Loop& points = shape_.loops[loop];
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 middle = (points[index] + point_after(points, index)) / 2;
            if (is_hidden(middle) ||
                2 * length(to_prop_.linear(middle - points[index])) * viewport.zoom() < shortest_split_edge)
                continue;
            const std::string label = address("Edge", {loop, index});
            if (distance_to_mouse(middle) > 8) {
                const Vec2 at = viewport.view().to_screen(to_prop_(middle));
                if (!changed_) canvas::disc(at, 2.5, faded(canvas::white, 0.75));
                ui::mark(label, Box::around(at, {4, 4}));
                continue;
            }
            const Gizmo::Point point = handle(label, middle);
            const Vertex added{loop, index + 1};
            if (point.hovered && !point.dragging) ui::status("Click or drag: add a vertex");
            if (point.dragging) {
                Loop& grown = changed_.emplace(shape_).loops[loop];
                grown.insert(grown.begin() + static_cast<std::ptrdiff_t>(added.index), point.position);
            }
            if (point.committed || (point.hovered && pointer.clicked())) {
                post("props.add-vertex", added, point.position);
                editor_.vertex.reset();
            }
        }
    }

    PropEditor& editor_;
    ShapePath path_;
    const Shape& shape_;
    Affine to_prop_;
    bool crowded_;
    Vec2 mouse_; // where it was pressed, during a drag
    std::optional<Shape> changed_;
};

} // namespace

std::optional<Shape> run_handles(PropEditor& editor) {
    if (editor.gizmo.tool != GizmoTool::select) editor.vertex.reset();
    if (editor.gizmo.tool != GizmoTool::select || !editor.only_selected() || editor.gizmo.dragging()) return {};
    return Handles(editor).run();
}

} // namespace diorama::props
