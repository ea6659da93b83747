// Choosing and moving some of a polygon's points.
#pragma once

#include "geometry/plane.hpp"

#include <compare>

namespace diorama::props {

// A point of a polygon. Loop zero is its outline, and the rest are its holes.
struct Vertex {
    std::size_t loop = 0;
    std::size_t index = 0;
    auto operator<=>(const Vertex&) const = default; // NOLINT(modernize-use-nullptr): a false alarm of clang-tidy 14
};

// In rising order, each once.
using Vertices = std::vector<Vertex>;

Vertices in_order(std::vector<Vertex> vertices);
std::vector<std::size_t> indices_in(const Vertices& vertices, std::size_t loop);

template <class Predicate>
Vertices vertices_where(const Loops& loops, Predicate&& is_taken) {
    Vertices taken;
    for (Vertex vertex; vertex.loop < loops.size(); ++vertex.loop)
        for (vertex.index = 0; vertex.index < loops[vertex.loop].size(); ++vertex.index)
            if (is_taken(vertex)) taken.push_back(vertex);
    return taken;
}

// `map` is in the prop's coordinates, to which `to_prop` leads from the polygon's own.
Affine in_own_coordinates(const Affine& to_prop, const Affine& map);
Loops with_moved(Loops loops, const Vertices& vertices, const Affine& to_prop, const Affine& map);

} // namespace diorama::props
