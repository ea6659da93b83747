#include "edge_tree.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::size_t edges_in_a_leaf = 8;

double distance_to(const Box& box, Vec2 point) {
    return length(Vec2{std::max({box.min.x - point.x, 0.0, point.x - box.max.x}),
                       std::max({box.min.y - point.y, 0.0, point.y - box.max.y})});
}

} // namespace

EdgeTree::EdgeTree(std::span<const std::shared_ptr<const Region>> regions) {
    for (std::size_t owner = 0; owner < regions.size(); ++owner)
        for (const Loop& loop : regions[owner]->loops)
            for (std::size_t index = 0; index < loop.size(); ++index)
                edges_.push_back({{loop[index], point_after(loop, index)}, static_cast<int>(owner)});
    if (!edges_.empty()) build(1, edges_);
}

void EdgeTree::build(std::size_t node, std::span<Edge> edges) {
    Box box;
    Box starts;
    for (const Edge& edge : edges) {
        box.add(Box::between(edge.segment.from, edge.segment.to));
        starts.add(edge.segment.from);
    }
    boxes_.resize(std::max(boxes_.size(), node + 1));
    boxes_[node] = box;
    if (edges.size() <= edges_in_a_leaf) return;
    const auto axis = starts.size().x > starts.size().y ? &Vec2::x : &Vec2::y;
    const std::size_t half = edges.size() / 2;
    std::ranges::nth_element(edges, edges.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Edge& edge) { return edge.segment.from.*axis; });
    build(2 * node, edges.first(half));
    build(2 * node + 1, edges.subspan(half));
}

template <class Wanted, class Visit>
void EdgeTree::search(Vec2 point, std::size_t node, std::span<const Edge> edges, Wanted wanted, Visit visit) const {
    if (edges.empty() || !wanted(boxes_[node])) return;
    if (edges.size() <= edges_in_a_leaf) {
        std::ranges::for_each(edges, visit);
        return;
    }
    const std::array halves{edges.first(edges.size() / 2), edges.subspan(edges.size() / 2)};
    const std::size_t nearer = distance_to(boxes_[2 * node], point) <= distance_to(boxes_[2 * node + 1], point) ? 0 : 1;
    for (const std::size_t half : {nearer, 1 - nearer}) search(point, 2 * node + half, halves[half], wanted, visit);
}

// By a line straight up, since ground is mostly far wider than it is tall.
bool EdgeTree::is_inside(Vec2 point) const {
    int winding = 0;
    search(
        point, 1, edges_,
        [&](const Box& box) { return box.min.x <= point.x && point.x < box.max.x && point.y <= box.max.y; },
        [&](const Edge& edge) {
            const auto [from, to] = edge.segment;
            const bool leftwards = from.x > point.x;
            if (leftwards != (to.x > point.x) && leftwards == (cross(to - from, point - from) > 0))
                winding += leftwards ? 1 : -1;
        });
    return winding != 0;
}

Vec2 EdgeTree::nearest_to(Vec2 point) const {
    double least = std::numeric_limits<double>::infinity();
    Vec2 nearest{least, least};
    search(
        point, 1, edges_, [&](const Box& box) { return distance_to(box, point) <= least; },
        [&](const Edge& edge) {
            const Vec2 near = edge.segment.nearest_to(point);
            const double distance = length(near - point);
            if (distance > least || (distance == least && near.y <= nearest.y)) return;
            least = distance;
            nearest = near;
        });
    return nearest;
}

int EdgeTree::owner_near(Vec2 point) const {
    const double range = length(nearest_to(point) - point) + 1e-3;
    int owner = 0;
    search(
        point, 1, edges_, [&](const Box& box) { return distance_to(box, point) <= range; },
        [&](const Edge& edge) {
            if (length(edge.segment.nearest_to(point) - point) <= range) owner = std::max(owner, edge.owner);
        });
    return owner;
}

} // namespace diorama::sandbox
