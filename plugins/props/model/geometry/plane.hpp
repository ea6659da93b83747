// Loops and affine maps.
#pragma once

#include <diorama/kit/polygon.hpp>

#include <vector>

namespace diorama::props {

using Loops = std::vector<Loop>;

struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin;

    friend bool operator==(const Affine&, const Affine&) = default;

    // Scales, then turns, then moves.
    static Affine of(Vec2 position, double degrees = 0, Vec2 scale = {1, 1}) {
        const Vec2 along = degrees == 0 ? Vec2{1, 0} : rotated({1, 0}, degrees);
        return {along * scale.x, Vec2{-along.y, along.x} * scale.y, position};
    }
    static Affine scaling(Vec2 scale) { return of({}, 0, scale); }

    Vec2 linear(Vec2 p) const { return x * p.x + y * p.y; }
    Vec2 operator()(Vec2 p) const { return linear(p) + origin; }
    Loop operator()(Loop loop) const;
    // `inner` acts first.
    Affine operator*(const Affine& inner) const { return {linear(inner.x), linear(inner.y), (*this)(inner.origin)}; }
    Affine about(Vec2 pivot) const { return of(pivot) * *this * of(-pivot); }
    Affine inverse() const;

    double determinant() const { return cross(x, y); }
    double mean_scale() const { return std::sqrt(std::abs(determinant())); }
    double largest_scale() const { return std::max(length(x), length(y)); }
    bool skews() const { return std::abs(dot(x, y)) > 1e-6 * length(x) * length(y); }
    bool keeps_circles() const { return !skews() && std::abs(length(x) - length(y)) <= 1e-6 * length(x); }
};

// Above zero if anticlockwise.
double area_of(const Loop& loop);
double area_of(const Loops& loops);
Vec2 centroid_of(const Loop& loop);
using diorama::bounds_of;
Box bounds_of(const Loops& loops);
std::size_t point_count(const Loops& loops);
// By the non-zero rule.
inline bool encloses(const Loop& loop, Vec2 point) { return is_inside(point, {&loop, 1}); }
inline double distance_to_edge(const Loop& loop, Vec2 point) {
    return length(nearest_on_edge(point, {&loop, 1}) - point);
}
// Whether each passes strictly between the other's ends.
bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

// Where `unit_circle` takes a regular polygon.
Loop ellipse_loop(const Affine& unit_circle, int sides, double radius = 1);
// Leaves out the points of an open line that stray less than `tolerance` from the rest.
Loop thinned(const Loop& line, double tolerance);
// Leaves out each point within `least` of the one before.
Loop without_repeats(Loop line, bool closed, double least);

// To the nearest 1/`parts`, and never minus zero.
inline double rounded(double value, double parts = 1e5) { return std::round(value * parts) / parts + 0.0; }
inline Vec2 rounded(Vec2 p, double parts = 1e5) { return {rounded(p.x, parts), rounded(p.y, parts)}; }

} // namespace diorama::props
