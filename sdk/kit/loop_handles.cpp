#include <diorama/kit/loop_handles.hpp>

#include <diorama/kit/text.hpp>

namespace diorama {
namespace {

// In points. Shorter edges have no room for a handle in the middle.
constexpr double shortest_split_edge = 28;
constexpr double thinnest_split_slab = 16;
constexpr double closest_handles = 10;
constexpr double crowded_reach = 40;

bool is_sharp(std::span<const Vec2> points, std::size_t index) {
    const Vec2 in = points[index] - points[(index + points.size() - 1) % points.size()];
    const Vec2 out = points[(index + 1) % points.size()] - points[index];
    return dot(in, out) < std::abs(cross(in, out)); // it turns by over 45 degrees
}

class LoopDragger {
public:
    LoopDragger(Gizmo& gizmo, const Viewport& viewport, const LoopHandles& handles)
        : gizmo_(gizmo), viewport_(viewport), pointer_(viewport.pointer()), handles_(handles),
          mouse_(pointer_.down() || pointer_.released() ? viewport.pressed_at() : viewport.mouse()) {}

    void drag_points(std::span<const Vec2> points) {
        const Vec2* last_shown = nullptr;
        const Vec2* last_selected = nullptr;
        std::size_t next_sharp = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const bool selected = is_selected(index);
            // Handles that would cover each other appear as the user zooms in.
            while (next_sharp < points.size() && (next_sharp <= index || !is_sharp(points, next_sharp))) ++next_sharp;
            const Vec2* rival = selected ? last_selected : last_shown;
            const bool covers = (rival && apart(points[index], *rival) < closest_handles) ||
                                gives_way(points, index, next_sharp % points.size());
            if (handles_.selected != index && (covers || (!selected && is_hidden(points[index])))) continue;
            last_shown = &points[index];
            if (selected) last_selected = last_shown;
            const Gizmo::Point point = gizmo_.point(viewport_, address(handles_.noun, index), points[index], selected);
            if (point.hovered && !point.dragging)
                ui::status(fmt::format("Drag: move this {}    Double-click, or click and Delete: remove it    {}",
                                       lower_case(handles_.noun), handles_.point_hint));
            if (point.hovered && pointer_.clicked()) edit.clicked = index;
            if (point.pressed) edit.pressed = index;
            if (point.dragging) note(LoopEdit::Kind::move, index, point.position, point.committed);
            if (point.hovered && selected && pointer_.double_clicked()) note(LoopEdit::Kind::remove, index, {}, true);
        }
    }

    // Small dots, which become a handle under the mouse.
    void split_edges(std::span<const Vec2> points) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 next = points[(index + 1) % points.size()];
            const Vec2 middle = (points[index] + next) / 2;
            if (is_hidden(middle) || apart(points[index], next) < shortest_split_edge) continue;
            if (is_thin_slab(points, index)) continue;
            if (apart(middle, mouse_) > 8) {
                const Vec2 at = viewport_.view().to_screen(middle);
                if (edit.kind == LoopEdit::Kind::none) canvas::disc(at, 2.5, faded(canvas::white, 0.75));
                ui::mark(address("Edge", index), Box::around(at, {4, 4}));
                continue;
            }
            const Gizmo::Point point = gizmo_.point(viewport_, address("Edge", index), middle);
            if (point.hovered && !point.dragging)
                ui::status(fmt::format("Click or drag: add a {}    {}", lower_case(handles_.noun), handles_.edge_hint));
            const bool clicked = point.hovered && pointer_.clicked();
            if (point.dragging || clicked)
                note(LoopEdit::Kind::add, index + 1, point.position, point.committed || clicked);
        }
    }

    LoopEdit edit;

private:
    double apart(Vec2 a, Vec2 b) const { return length(a - b) * viewport_.zoom(); }
    bool is_selected(std::size_t index) const {
        return handles_.selected == index ||
               std::binary_search(handles_.also_selected.begin(), handles_.also_selected.end(), index);
    }
    // A point of a curve, to the corner that ends it.
    bool gives_way(std::span<const Vec2> points, std::size_t index, std::size_t corner) const {
        return index > 0 && !is_sharp(points, index) && (!is_selected(index) || is_selected(corner)) &&
               apart(points[index], points[corner]) < closest_handles;
    }
    // The dots of its long sides would cover its middle, by which it is moved.
    bool is_thin_slab(std::span<const Vec2> points, std::size_t edge) const {
        const auto middle = [&](std::size_t index) { return (points[index % 4] + points[(index + 1) % 4]) / 2; };
        return points.size() == 4 && apart(middle(edge), middle(edge + 2)) < thinnest_split_slab;
    }
    bool is_hidden(Vec2 point) const { return handles_.crowded && apart(point, mouse_) > crowded_reach; }
    std::string address(std::string_view noun, std::size_t index) const {
        return fmt::format("{}{}{} {}", handles_.prefix, handles_.prefix.empty() ? "" : " ", noun, index + 1);
    }
    void note(LoopEdit::Kind kind, std::size_t index, Vec2 position, bool committed) {
        edit = {kind, index, position, committed, edit.pressed, edit.clicked};
    }

    Gizmo& gizmo_;
    const Viewport& viewport_;
    const ui::Pointer& pointer_;
    const LoopHandles& handles_;
    Vec2 mouse_; // where it was pressed, during a drag
};

} // namespace

void LoopEdit::apply_to(std::vector<Vec2>& points) const {
    const auto place = points.begin() + static_cast<std::ptrdiff_t>(index);
    if (kind == Kind::move) *place = position;
    if (kind == Kind::add) points.insert(place, position);
    if (kind == Kind::remove) points.erase(place);
}

LoopEdit drag_loop(Gizmo& gizmo, const Viewport& viewport, std::span<const Vec2> points, const LoopHandles& handles) {
    LoopDragger dragger(gizmo, viewport, handles);
    dragger.drag_points(points);
    dragger.split_edges(points);
    return dragger.edit;
}

} // namespace diorama
