#include "ground.hpp"

namespace diorama::sandbox {
namespace {

// Box2D keeps a resting corner farther out than this, and one at the moment of an impact nearer.
constexpr float pressing_gap = 2 * b2_linearSlop;

// Edges face right.
b2Vec2 outwards_from(const b2EdgeShape& edge) { return b2Cross(edge.m_vertex2 - edge.m_vertex1, 1.0F); }

double gap_to_edge(b2Vec2 point, b2Vec2 from, b2Vec2 to) {
    return length(Segment{from_b2(from), from_b2(to)}.nearest_to(from_b2(point)) - from_b2(point));
}

// Whether the corner is at or behind the edge, and no nearer to a neighbour.
bool presses_on(const b2EdgeShape& edge, b2Vec2 corner) {
    const b2Vec2 outwards = outwards_from(edge);
    const float height = b2Dot(corner - edge.m_vertex1, outwards);
    if (height > 0 && height * height > pressing_gap * pressing_gap * outwards.LengthSquared()) return false;
    const double gap = gap_to_edge(corner, edge.m_vertex1, edge.m_vertex2);
    if (gap < pressing_gap) return true;
    return height <= 0 && gap < b2_linearSlop + std::min(gap_to_edge(corner, edge.m_vertex0, edge.m_vertex1),
                                                         gap_to_edge(corner, edge.m_vertex2, edge.m_vertex3));
}

bool holds_out(const b2EdgeShape& edge, const b2PolygonShape& piece, const b2Transform& place) {
    b2Manifold touch;
    b2CollideEdgeAndPolygon(&touch, &edge, {{0, 0}, b2Rot(0)}, &piece, place);
    return touch.pointCount > 0 &&
           (touch.type == b2Manifold::e_faceB || b2Dot(touch.localNormal, outwards_from(edge)) > 0);
}

// It reaches past its ends, and seems to lie in a hollow, where an edge leaves nothing to its neighbours.
b2EdgeShape firm(const b2EdgeShape& edge) {
    b2Vec2 along = edge.m_vertex2 - edge.m_vertex1;
    along.Normalize();
    const b2Vec2 from = edge.m_vertex1 - 2 * pressing_gap * along;
    const b2Vec2 to = edge.m_vertex2 + 2 * pressing_gap * along;
    b2EdgeShape longer;
    longer.SetOneSided(from + b2Cross(along, 1.0F), from, to, to + b2Cross(along, 1.0F));
    return longer;
}

} // namespace

Ground::Ground(b2World& world, std::span<const Loop> loops) : body_(add_fixed_body(world)) {
    b2EdgeShape edge;
    b2FixtureDef fixture;
    fixture.shape = &edge;
    fixture.friction = ground_friction;
    for (const Loop& loop : loops) {
        for (std::size_t index = 0; index < loop.size(); ++index, ++fixture.userData.pointer) {
            const auto corner = [&](std::size_t ahead) { return to_b2(loop[(index + ahead) % loop.size()]); };
            edge.SetOneSided(corner(loop.size() - 1), corner(0), corner(1), corner(2));
            body_->CreateFixture(&fixture);
        }
    }
}

// The ground is always a contact's first fixture.
void Ground::begin_step() {
    for (b2ContactEdge* near = body_->GetContactList(); near; near = near->next) {
        const b2Shape* shape = near->contact->GetFixtureB()->GetShape();
        if (!near->other->IsAwake() || shape->GetType() != b2Shape::e_polygon) continue;
        const auto& piece = static_cast<const b2PolygonShape&>(*shape);
        auto& edge = static_cast<b2EdgeShape&>(*near->contact->GetFixtureA()->GetShape());
        const b2Transform& place = near->other->GetTransform();
        const auto presses = [&](b2Vec2 corner) { return presses_on(edge, b2Mul(place, corner)); };
        if (std::any_of(piece.m_vertices, piece.m_vertices + piece.m_count, presses) &&
            !holds_out(edge, piece, place) && holds_out(firm(edge), piece, place))
            firmed_.emplace_back(&edge, edge);
    }
    for (const auto& [edge, original] : firmed_) *edge = firm(original);
}

// Box2D disables a contact whose impact it has timed, if it then finds no touch.
std::vector<BodyId> Ground::end_step() {
    for (const auto& [edge, original] : firmed_) *edge = original;
    firmed_.clear();
    std::vector<BodyId> missed;
    for (b2ContactEdge* near = body_->GetContactList(); near; near = near->next)
        if (!near->contact->IsEnabled()) missed.push_back(id_of(near->other));
    std::ranges::sort(missed);
    missed.erase(std::unique(missed.begin(), missed.end()), missed.end());
    return missed;
}

} // namespace diorama::sandbox
