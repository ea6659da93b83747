// Edits to the points of a shape.
#include "editing.hpp"

#include "geometry/curves.hpp"

#include <diorama/kit/error.hpp>

#include <set>

namespace diorama::props {
namespace {

// The vertices of each loop in turn.
template <class Visit>
void for_each_loop(const Vertices& vertices, Visit visit) {
    for (auto next = vertices.begin(); next != vertices.end();) {
        const std::vector<std::size_t> indices = indices_in(vertices, next->loop);
        visit(next->loop, indices);
        next += std::ssize(indices);
    }
}

} // namespace

Loops own_loops(const Shape& shape) {
    if (shape.type == ShapeType::rectangle) return {corners_of(Box::around({}, shape.size / 2))};
    if (shape.type == ShapeType::circle)
        return Figure{.ellipse = Affine::scaling({shape.radius, shape.radius})}.edges();
    return shape.loops;
}

void PropEdit::move_vertex(const ShapePath& polygon, Vertex vertex, Vec2 to) {
    if (to == shape(polygon).loops[vertex.loop][vertex.index]) return;
    const auto [edit, node] = edit_.open(vertex_path(polygon, vertex));
    edit.set(node, json_of(to));
}

void PropEdit::move_vertices(const ShapePath& polygon, const Vertices& vertices, const Affine& map) {
    const Affine local = in_own_coordinates(transform_of(prop_, polygon), map);
    for (const Vertex vertex : vertices)
        move_vertex(polygon, vertex, local(shape(polygon).loops[vertex.loop][vertex.index]));
}

void PropEdit::insert_vertices(const ShapePath& polygon, Vertex before, const Loop& points) {
    for (const Vec2 point : points) edit_.insert(vertex_path(polygon, before), json_of(point));
}

void PropEdit::remove_vertices(const ShapePath& polygon, const Vertices& vertices) {
    for_each_loop(vertices, [&](std::size_t loop, const std::vector<std::size_t>& indices) {
        if (shape(polygon).loops[loop].size() >= indices.size() + 3)
            for (const std::size_t index : indices) edit_.remove(vertex_path(polygon, {loop, index}));
        else if (loop != 0) edit_.remove(hole_path(polygon, loop));
        else fail("A polygon needs three points. Delete the whole shape instead");
    });
}

void PropEdit::reshape(const ShapePath& path, const Loops& loops) {
    // Points that did not move keep all their digits.
    std::set<std::pair<double, double>> unmoved;
    for (const Loop& loop : shape(path).loops)
        for (const Vec2 point : loop) unmoved.emplace(point.x, point.y);
    JsonArray written;
    for (const Loop& loop : loops) {
        JsonArray& points = written.emplace_back(JsonArray()).as_array();
        for (const Vec2 point : loop)
            points.push_back(unmoved.contains({point.x, point.y}) ? JsonArray{point.x, point.y} : json_of(point));
    }
    const auto [edit, node] = open(path);
    if (shape(path).type != ShapeType::polygon)
        set(path, {{"type", "polygon"}, {"size", nullptr}, {"radius", nullptr}});
    edit.set(node, "points", written.front());
    written.erase(written.begin());
    if (!written.empty() || shape(path).loops.size() > 1) edit.set(node, "holes", written);
}

void PropEdit::make_polygon(const ShapePath& path) {
    if (shape(path).type != ShapeType::group && shape(path).type != ShapeType::polygon)
        reshape(path, own_loops(shape(path)));
}

// Neighbouring corners, which go on round the end of the loop. The corner at either side of them stays.
void PropEdit::round_run(const ShapePath& polygon, double radius, Vertex first, std::size_t count) {
    const Loop& loop = shape(polygon).loops[first.loop];
    Loop line{point_before(loop, first.index)};
    std::vector<std::size_t> corners;
    for (; corners.size() <= count; corners.push_back(corners.size() + 1))
        line.push_back(loop[(first.index + corners.size()) % loop.size()]);
    corners.pop_back();
    const Loop placed = transform_of(prop_, polygon)(std::move(line));
    const Loop round = with_round_corners(placed, radius, corners);
    if (round == placed || round.size() < 3) return;
    for (std::size_t i = 0; i < count; ++i)
        edit_.remove(vertex_path(polygon, {first.loop, (first.index + i) % loop.size()}));
    insert_vertices(polygon, first, into(polygon)(Loop(round.begin() + 1, round.end() - 1)));
}

void PropEdit::round_corners(const ShapePath& path, double radius, const Vertices& only) {
    const Shape& rounded = shape(path);
    for (std::size_t i = 0; i < rounded.shapes.size(); ++i) round_corners(child_of(path, i), radius);
    if (rounded.type == ShapeType::group || rounded.type == ShapeType::circle) return;
    const Affine to_shape = into(path);
    bool has_runs = !only.empty();
    for_each_loop(only, [&](std::size_t loop, const std::vector<std::size_t>& corners) {
        has_runs = has_runs && corners.size() + 2 <= rounded.loops[loop].size();
    });
    if (has_runs)
        return for_each_loop(only, [&](std::size_t loop, const std::vector<std::size_t>& corners) {
            const std::size_t size = rounded.loops[loop].size();
            const auto is_chosen = [&](std::size_t index) { return std::ranges::binary_search(corners, index % size); };
            for (const std::size_t first : corners) {
                if (is_chosen(first + size - 1)) continue;
                std::size_t count = 1;
                while (is_chosen(first + count)) ++count;
                round_run(path, radius, {loop, first}, count);
            }
        });
    Loops loops = own_loops(rounded);
    for (std::size_t i = 0; i < loops.size(); ++i) {
        const std::vector<std::size_t> corners = indices_in(only, i);
        if (!only.empty() && corners.empty()) continue;
        loops[i] = to_shape(with_round_corners(transform_of(prop_, path)(loops[i]), radius, corners));
    }
    reshape(path, loops);
}

void PropEdit::add_hole(const ShapePath& path, const Loop& hole) {
    const Shape& holder = shape(path);
    if (holder.type == ShapeType::group) fail("A hole goes in one shape, and shape {} is a group", to_text(path));
    const bool has_holes = holder.type == ShapeType::polygon && text_.has_list(holes_list, part_path(path));
    Loops loops = has_holes ? Loops{holder.loops.front()} : own_loops(holder);
    loops.push_back(into(path)(hole));
    if (combined(Operation::intersect, {loops.front()}, {loops.back()}).empty())
        fail("The hole does not touch {}", label_of(holder, path.back()));
    if (has_holes) edit_.insert(hole_path(path, holder.loops.size()), json_of(loops.back()));
    else reshape(path, loops);
}

} // namespace diorama::props
