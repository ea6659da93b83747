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

Loops with_moved(Loops loops, const Vertices& vertices, const Affine& to_prop, const Affine& map) {
    if (to_prop.determinant() == 0) fail("The shape has a scale of zero. Set its scale first");
    const Affine local = to_prop.inverse() * map * to_prop;
    for (const Vertex vertex : vertices) {
        Vec2& point = loops[vertex.loop][vertex.index];
        point = local(point);
    }
    return loops;
}

Loops without_vertices(const Loops& loops, const Vertices& vertices) {
    Loops left;
    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        Loop points;
        for (std::size_t index = 0; index < loops[loop].size(); ++index)
            if (!std::ranges::binary_search(vertices, Vertex{loop, index})) points.push_back(loops[loop][index]);
        if (points.size() >= 3 || points.size() == loops[loop].size()) left.push_back(std::move(points));
        else if (loop == 0) fail("A polygon needs three points. Delete the whole shape instead");
    }
    return left;
}

} // namespace diorama::props
