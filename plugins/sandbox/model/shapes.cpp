#include "shapes.hpp"

namespace diorama::sandbox {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

double extent_along(Vec2 direction, std::span<const Piece> pieces) {
    Box span;
    for (const Piece& piece : pieces) {
        for (const Vec2 point : piece.points) span.add(Vec2{dot(point, direction), 0});
        if (piece.points.empty()) span.add(Box::around({dot(piece.centre, direction), 0}, {piece.radius, 0}));
    }
    return span.size().x;
}

double narrowest(const Piece& piece) {
    double width = piece.points.empty() ? 2 * piece.radius : endless;
    for (std::size_t index = 0; index < piece.points.size(); ++index) {
        const Vec2 edge = piece.points[(index + 1) % piece.points.size()] - piece.points[index];
        width = std::min(width, extent_along(Vec2{-edge.y, edge.x} / length(edge), {&piece, 1}));
    }
    return width;
}

} // namespace

Solid Solid::of(std::vector<Piece> pieces, Vec2 centre) {
    Solid solid{.pieces = std::move(pieces), .centre = centre, .thickness = endless, .width = endless};
    for (Piece& piece : solid.pieces) {
        const Loop& points = piece.points;
        if (!points.empty()) piece.centre = {};
        for (std::size_t index = 0; index < points.size(); ++index) {
            piece.centre += points[index] / static_cast<double>(points.size());
            solid.area += cross(points[index], points[(index + 1) % points.size()]) / 2;
            solid.reach = std::max(solid.reach, length(points[index]));
        }
        solid.area += std::numbers::pi * piece.radius * piece.radius;
        solid.reach = std::max(solid.reach, length(piece.centre) + piece.radius);
        solid.thickness = std::min(solid.thickness, narrowest(piece));
    }
    for (int degrees = 0; degrees < 180; degrees += 5)
        solid.width = std::min(solid.width, extent_along(rotated({1, 0}, degrees), solid.pieces));
    if (solid.pieces.size() == 1) solid.width = solid.thickness;
    return solid;
}

Loop corners_of(const Box& box) { return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}; }

Box bounds_of(std::span<const Vec2> points) {
    Box bounds;
    for (const Vec2 point : points) bounds.add(point);
    return bounds;
}

Vec2 nearest_on_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 edge = to - from;
    return from == to ? from : from + edge * std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
}

Vec2 nearest_on_edge(Vec2 point, std::span<const Loop> loops) {
    Vec2 best{endless, endless};
    for (const Loop& loop : loops) {
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Vec2 near = nearest_on_segment(point, loop[index], loop[(index + 1) % loop.size()]);
            if (dot(near - point, near - point) < dot(best - point, best - point)) best = near;
        }
    }
    return best;
}

bool is_inside(Vec2 point, std::span<const Loop> loops) {
    int winding = 0;
    for (const Loop& loop : loops) {
        Vec2 from = loop.empty() ? Vec2{} : loop.back();
        for (const Vec2 to : loop) {
            const bool rises = to.y > point.y;
            if (rises != (from.y > point.y) && rises == (cross(to - from, point - from) > 0)) winding += rises ? 1 : -1;
            from = to;
        }
    }
    return winding != 0;
}

void split_edges(std::vector<Loop>& loops, std::vector<Vec2> points) {
    constexpr double tolerance = 1e-3;
    constexpr double shortest = 0.02;
    std::ranges::stable_sort(points, {}, &Vec2::x);
    for (Loop& loop : loops) {
        Loop split;
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Vec2 from = loop[index];
            const Vec2 to = loop[(index + 1) % loop.size()];
            const Box span = Box::between(from, to).grown(tolerance);
            Loop cuts;
            for (auto point = std::ranges::lower_bound(points, span.min.x, {}, &Vec2::x);
                 point != points.end() && point->x <= span.max.x; ++point) {
                const Vec2 cut = nearest_on_segment(*point, from, to);
                if (length(cut - *point) <= tolerance) cuts.push_back(cut);
            }
            std::ranges::sort(cuts, {}, [&](Vec2 cut) { return length(cut - from); });
            split.push_back(from);
            for (const Vec2 cut : cuts)
                if (length(cut - split.back()) >= shortest && length(to - cut) >= shortest) split.push_back(cut);
        }
        loop = std::move(split);
    }
}

Json json_of(std::span<const Vec2> points) {
    JsonArray all;
    for (const Vec2 point : points) all.push_back(json_of(point));
    return all;
}

} // namespace diorama::sandbox
