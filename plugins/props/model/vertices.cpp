#include "vertices.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>

namespace diorama::props {

Vertices in_order(std::vector<Vertex> vertices) {
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    return vertices;
}

std::vector<std::size_t> indices_in(const Vertices& vertices, std::size_t loop) {
    std::vector<std::size_t> indices;
    for (auto vertex = std::ranges::lower_bound(vertices, Vertex{loop, 0});
         vertex != vertices.end() && vertex->loop == loop; ++vertex)
        indices.push_back(vertex->index);
    return indices;
}

Affine in_own_coordinates(const Affine& to_prop, const Affine& map) {
    if (to_prop.determinant() == 0) fail("The shape has a scale of zero. Set its scale first");
    return to_prop.inverse() * map * to_prop;
}

Loops with_moved(Loops loops, const Vertices& vertices, const Affine& to_prop, const Affine& map) {
    const Affine local = in_own_coordinates(to_prop, map);
    for (const Vertex vertex : vertices) {
        Vec2& point = loops[vertex.loop][vertex.index];
        point = local(point);
    }
    return loops;
}

} // namespace diorama::props
