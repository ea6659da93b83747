// Standing things on what is under them.
#pragma once

#include "motion.hpp"
#include "split_tree.hpp"

namespace diorama::sandbox {

// An edge that is not upright, from left to right.
struct Ledge {
    Vec2 left, right;

    std::array<double, 4> ends() const { return {left.x, left.y, right.x, right.y}; }
    double height_at(double x) const { return std::lerp(left.y, right.y, (x - left.x) / (right.x - left.x)); }
};

struct LedgeBounds {
    Box box;

    static LedgeBounds of(std::span<const Ledge> ledges);
};

using Ledges = SplitTree<Ledge, LedgeBounds>;
Ledges ledges_of(const Region& ground);

// How far the objects among `ids` fall, as one piece, before they touch the ground or another object of the scene. It
// is negative if they are sunk in, and empty if nothing is under them.
std::optional<double> drop_of(const Ledges& ground, const Scene& scene, const Frame& authored, const Ids& ids);

} // namespace diorama::sandbox
