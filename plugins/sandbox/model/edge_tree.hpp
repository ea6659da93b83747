// The edges of long outlines, kept so that a question about one point does not visit them all.
#pragma once

#include "shapes.hpp"

#include <memory>

namespace diorama::sandbox {

class EdgeTree {
public:
    struct Edge {
        Segment segment;
        int owner = 0;
    };

    // Takes each region's place in the list as its edges' owner.
    explicit EdgeTree(std::span<const std::shared_ptr<const Region>> regions);

    bool is_inside(Vec2 point) const;
    // Infinitely far if there is no edge.
    Vec2 nearest_to(Vec2 point) const;
    // The last of those with an edge within a millimetre of being the nearest.
    int owner_near(Vec2 point) const;

private:
    void build(std::size_t node, std::span<Edge> edges);
    // Visits the edges in every box that is wanted when its turn comes, those nearer to `point` first.
    template <class Wanted, class Visit>
    void search(Vec2 point, std::size_t node, std::span<const Edge> edges, Wanted wanted, Visit visit) const;

    std::vector<Edge> edges_;
    std::vector<Box> boxes_; // node n holds half of its edges in node 2n, and the rest in 2n + 1; the root is 1
};

} // namespace diorama::sandbox
