#include "figures.hpp"

#include "geometry/pace.hpp"
#include "geometry/regions.hpp"

namespace diorama::props {
namespace {

struct FigureCollector {
    Colour default_fill;
    Figures figures;
    ShapePath path;

    void add(const Shapes& shapes, const Affine& parent, bool solid) {
        for (path.push_back(0); path.back() < shapes.size(); ++path.back()) add(shapes[path.back()], parent, solid);
        path.pop_back();
    }

    void add(const Shape& shape, const Affine& parent, bool solid) {
        if (shape.type == ShapeType::group) return add(shape.shapes, parent * shape.transform(), solid && shape.solid);
        Figure figure{
            path,          label_of(shape, path.back()), shape.loops,         {}, shape.fill.value_or(default_fill),
            shape.outline, shape.outline_width,          solid && shape.solid};
        if (shape.type == ShapeType::circle) figure.ellipse = Affine::scaling({shape.radius, shape.radius});
        if (shape.type == ShapeType::rectangle) figure.loops = {corners_of(Box::around({}, shape.size / 2))};
        figure.transform(parent * shape.transform());
        figures.push_back(std::move(figure));
    }
};

} // namespace

void Figure::transform(const Affine& map) {
    for (Loop& loop : loops) loop = map(std::move(loop));
    if (ellipse) ellipse = map * *ellipse;
    outline_width = std::min(outline_width * map.mean_scale(), reach_limit);
}

Box Figure::bounds() const {
    if (!ellipse) return bounds_of(loops.front());
    return Box::around(ellipse->origin, {length({ellipse->x.x, ellipse->y.x}), length({ellipse->x.y, ellipse->y.y})});
}

bool Figure::has_area() const {
    if (ellipse) return ellipse->determinant() != 0;
    const Loop& points = loops.front();
    for (std::size_t i = 2; i < points.size(); ++i)
        if (cross(points[i - 1] - points[0], points[i] - points[0]) != 0) return true;
    return false;
}

Loops Figure::edges() const {
    if (!ellipse) return loops;
    const int quarter = std::clamp(static_cast<int>(24 * std::sqrt(ellipse->largest_scale())), 12, 24);
    return {ellipse_loop(*ellipse, 4 * quarter)};
}

Loops Figure::region() const {
    if (loops.size() < 2) return resolved(edges());
    // Resolved one by one, so that holes which wind opposite ways do not cancel where they overlap.
    Loops holes;
    for (std::size_t i = 1; i < loops.size(); ++i) std::ranges::move(resolved({loops[i]}), std::back_inserter(holes));
    return combined(Operation::subtract, {loops.front()}, holes);
}

bool Figure::touches(Vec2 point, double slack) const {
    if (!bounds().grown(slack).contains(point)) return false;
    const Loops all = edges();
    if (std::ranges::any_of(all, [&](const Loop& loop) { return distance_to_edge(loop, point) <= slack; })) return true;
    return fill >> 24 != 0 && encloses(all.front(), point) &&
           std::none_of(all.begin() + 1, all.end(), [&](const Loop& hole) { return encloses(hole, point); });
}

bool Figure::edge_touches(const Box& box) const { return bounds().overlaps(box) && touches_edge(box, edges()); }

std::span<const Figure> figures_in(const Figures& figures, const ShapePath& path) {
    const auto first = std::ranges::lower_bound(figures, path, {}, &Figure::path);
    return {first, std::find_if(first, figures.end(), [&](const Figure& next) { return !is_within(next.path, path); })};
}

Figures figures_in(const Prop& prop, const ShapePath& path, const Affine& map) {
    FigureCollector collector{prop.material->colour, {}, path};
    if (const Shape* shape = find_shape(prop, path))
        collector.add(*shape, transform_of(prop, parent_of(path), map), !is_in_decoration(prop, path));
    return std::move(collector.figures);
}

std::size_t point_count(const Figure& figure) { return figure.ellipse ? 32 : point_count(figure.loops); }

FigurePace::FigurePace(const Figures& figures) {
    for (const Figure& figure : figures) points_ += point_count(figure);
}

void FigurePace::reach(const Figure& figure) {
    pace(done_, points_);
    done_ += point_count(figure);
}

Figures figures_of(const Prop& prop, const Affine& map) {
    FigureCollector collector{prop.material->colour};
    collector.add(prop.shapes, map, true);
    return std::move(collector.figures);
}

Box bounds_of(const Figures& figures, const ShapePaths& paths) {
    Box box;
    for (const ShapePath& path : paths)
        for (const Figure& figure : figures_in(figures, path)) box.add(figure.bounds());
    return box;
}

Box bounds_of(const Prop& prop, const ShapePaths& paths, const Affine& map) {
    Box box;
    for (const ShapePath& path : paths) box.add(bounds_of(figures_in(prop, path, map), {path}));
    return box;
}

Box painted_bounds(const Figures& figures) {
    Box box;
    for (const Figure& figure : figures)
        box.add(figure.bounds().grown(figure.has_outline() ? figure.outline_width / 2 : 0));
    return box;
}

} // namespace diorama::props
