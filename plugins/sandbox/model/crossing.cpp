#include "crossing.hpp"

#include <box2d/b2_distance.h>

namespace diorama::sandbox {
namespace {

// A turn bends the path, so it is followed in straight legs of this many radians.
constexpr float turn_in_a_leg = 0.15F;
constexpr float most_legs = 24;

// Thin pieces of loose bodies tangle in a heap, and must be free to ease through each other.
const Piece* held_piece(const Movers& movers, Part intruder, Part wall) {
    const Solid* solid = movers[intruder.body()].solid;
    if (!solid) return nullptr;
    const Piece& piece = solid->pieces[intruder.index()];
    return piece.thin && movers[wall.body()].is_loose() ? nullptr : &piece;
}

// A ball's turning changes nothing.
b2Transform frame_of(const Mover& mover, const Spot& spot) {
    return mover.swing > 0 ? spot.transform() : b2Transform(spot.position, b2Rot(0));
}

struct Entry {
    float share; // of the leg
    b2Vec2 normal;
    float start; // how far in front of the surface the leg began
};

std::optional<Entry> polygon_entry(const b2PolygonShape& polygon, b2Vec2 from, b2Vec2 to) {
    Entry entry{-1, {}, -b2_maxFloat};
    float exit = 1;
    float end = 0;
    for (int side = 0; side < polygon.m_count; ++side) {
        const b2Vec2 normal = polygon.m_normals[side];
        const float first = b2Dot(from - polygon.m_vertices[side], normal);
        const float last = b2Dot(to - polygon.m_vertices[side], normal);
        if (first > crossing_skin && last > crossing_skin) return std::nullopt;
        if (last > crossing_skin) exit = std::min(exit, (first - crossing_skin) / (first - last));
        const float share = first > crossing_skin ? (first - crossing_skin) / (first - last) : 0;
        if (share < entry.share || (share == entry.share && first < entry.start)) continue;
        entry = {share, normal, first};
        end = last;
    }
    return entry.share <= exit && end < crossing_skin / 2 ? std::optional(entry) : std::nullopt;
}

std::optional<Entry> circle_entry(const b2CircleShape& circle, b2Vec2 from, b2Vec2 to) {
    const b2Vec2 start = from - circle.m_p;
    const b2Vec2 move = to - from;
    const float radius = circle.m_radius + crossing_skin;
    const float outside = start.LengthSquared() - radius * radius;
    const float closing = -b2Dot(start, move);
    const float root = closing * closing - move.LengthSquared() * outside;
    if (closing <= 0 || root < 0) return std::nullopt;
    const float share = std::max(outside, 0.0F) / (closing + std::sqrt(root));
    b2Vec2 normal = start + share * move;
    if (share > 1 || normal.Normalize() == 0) return std::nullopt;
    if (b2Dot(start + move, normal) - circle.m_radius >= crossing_skin / 2) return std::nullopt;
    return Entry{share, normal, b2Dot(start, normal) - circle.m_radius};
}

// The ground's edges face right.
std::optional<Entry> edge_entry(const b2EdgeShape& edge, b2Vec2 from, b2Vec2 to) {
    b2Vec2 along = edge.m_vertex2 - edge.m_vertex1;
    const float length = along.Normalize();
    const b2Vec2 normal = b2Cross(along, 1.0F);
    const float first = b2Dot(from - edge.m_vertex1, normal);
    const float last = b2Dot(to - edge.m_vertex1, normal);
    if (first < 0 || last >= std::min(first, crossing_skin / 2)) return std::nullopt;
    const auto share_at = [&](float height) { return std::clamp((first - height) / (first - last), 0.0F, 1.0F); };
    const auto place_at = [&](float height) {
        return b2Dot(from + share_at(height) * (to - from) - edge.m_vertex1, along);
    };
    const float high = place_at(crossing_skin);
    const float low = place_at(0);
    if (std::max(high, low) < -crossing_skin || std::min(high, low) > length + crossing_skin) return std::nullopt;
    return Entry{share_at(crossing_skin), normal, first};
}

std::optional<Entry> entry_into(Part wall, b2Vec2 from, b2Vec2 to) {
    const b2Shape& shape = *wall.fixture->GetShape();
    switch (shape.GetType()) {
    case b2Shape::e_polygon: return polygon_entry(static_cast<const b2PolygonShape&>(shape), from, to);
    case b2Shape::e_circle: return circle_entry(static_cast<const b2CircleShape&>(shape), from, to);
    default: return edge_entry(static_cast<const b2EdgeShape&>(shape), from, to);
    }
}

bool piece_holds(Part part, b2Vec2 local) { return part.fixture->GetShape()->TestPoint({{0, 0}, b2Rot(0)}, local); }

bool body_holds(const Movers& movers, const b2Body& body, b2Vec2 local) {
    const b2Vec2 point = body.GetWorldPoint(local);
    bool found = false;
    movers.for_parts_in({point, point}, [&](Part part) {
        found = part.fixture->GetBody() == &body && piece_holds(part, local);
        return !found;
    });
    return found;
}

bool are_tangled(const Movers& movers, Part intruder, Part wall) {
    const Mover& mover = movers[intruder.body()];
    const Mover& other = movers[wall.body()];
    if (is_barrier(other, mover)) return false;
    b2DistanceInput input{.transformA = mover.before.transform(), .transformB = other.before.transform()};
    input.proxyA.Set(intruder.fixture->GetShape(), 0);
    input.proxyB.Set(wall.fixture->GetShape(), 0);
    b2SimplexCache cache{};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return output.distance < input.proxyA.m_radius + input.proxyB.m_radius - 2 * b2_polygonRadius + crossing_skin;
}

float next_bounce(const Mover& mover, float time) {
    const auto next = std::ranges::upper_bound(mover.bounces, time, {}, &Spot::time);
    return next == mover.bounces.end() ? 1 : next->time;
}

bool is_centred(const Piece& piece) { return dot(piece.centre, piece.centre) < 1e-10; }

// The piece's middle in the other body's frame.
b2Vec2 seen_from(const Mover& other, const Spot& theirs, const Piece& piece, const Spot& own) {
    return b2MulT(frame_of(other, theirs),
                  is_centred(piece) ? own.position : b2Mul(own.transform(), to_b2(piece.centre)));
}

} // namespace

std::optional<Crossing> find_crossing(const Movers& movers, Part intruder, Part wall) {
    const Piece* piece = held_piece(movers, intruder, wall);
    const Mover& mover = movers[intruder.body()];
    const Mover& other = movers[wall.body()];
    if (!piece || ((mover.embedded || other.embedded) && other.is_loose())) return std::nullopt;

    Spot own = mover.before;
    Spot theirs = other.before;
    const b2Vec2 start = seen_from(other, theirs, *piece, own);
    b2Vec2 from = start;
    float time = 0;
    while (time < 1) {
        const float ends = std::min(next_bounce(mover, time), next_bounce(other, time));
        const float own_turn = std::abs(own.angle - mover.at(ends).angle);
        const float their_turn = std::abs(theirs.angle - other.at(ends).angle);
        const float bend = (is_centred(*piece) ? 0 : own_turn) + (other.swing > 0 ? their_turn : 0);
        for (auto legs = 1 + static_cast<int>(std::min(most_legs, bend / turn_in_a_leg)); legs > 0; --legs) {
            const float until = legs == 1 ? ends : time + (ends - time) / legs;
            own = mover.at(until);
            theirs = other.at(until);
            const b2Vec2 to = seen_from(other, theirs, *piece, own);
            if (const auto entry = entry_into(wall, from, to)) {
                if (other.body && (are_tangled(movers, intruder, wall) || body_holds(movers, *other.body, start)))
                    return std::nullopt;
                const float sunk = std::max(crossing_skin - entry->start, 0.0F);
                const b2Vec2 point = from + entry->share * (to - from) + sunk * entry->normal;
                // No farther out than it began, or whatever is crushed would tremble.
                const float clearance =
                    std::clamp(b2Dot(start - point, entry->normal), 0.0F, static_cast<float>(piece->core));
                return Crossing{intruder, wall, time + entry->share * (until - time), point, entry->normal, clearance};
            }
            from = to;
            time = until;
        }
    }
    return std::nullopt;
}

bool began_inside(const Movers& movers, Part intruder, Part wall) {
    const Piece* piece = held_piece(movers, intruder, wall);
    const Mover& mover = movers[intruder.body()];
    const Mover& other = movers[wall.body()];
    return piece && other.body && piece_holds(wall, seen_from(other, other.before, *piece, mover.before));
}

float gap_to_crossing(const Movers& movers, Part intruder, Part wall) {
    const Piece* piece = held_piece(movers, intruder, wall);
    if (!piece) return b2_maxFloat;
    const b2Vec2 middle = b2MulT(wall.fixture->GetBody()->GetTransform(),
                                 intruder.fixture->GetBody()->GetWorldPoint(to_b2(piece->centre)));
    const b2Shape& shape = *wall.fixture->GetShape();
    float gap = -b2_maxFloat;
    if (shape.GetType() == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(shape);
        for (int side = 0; side < polygon.m_count; ++side)
            gap = std::max(gap, b2Dot(middle - polygon.m_vertices[side], polygon.m_normals[side]));
    } else if (shape.GetType() == b2Shape::e_circle) {
        gap = b2Distance(middle, static_cast<const b2CircleShape&>(shape).m_p) - shape.m_radius;
    } else {
        const auto& edge = static_cast<const b2EdgeShape&>(shape);
        const Segment segment{from_b2(edge.m_vertex1), from_b2(edge.m_vertex2)};
        gap = b2Distance(middle, to_b2(segment.nearest_to(from_b2(middle))));
    }
    return gap - crossing_skin;
}

b2Vec2 world_normal(const Movers& movers, const Crossing& crossing) {
    const Mover& other = movers[crossing.wall.body()];
    return b2Mul(frame_of(other, other.now).q, crossing.normal);
}

b2Vec2 world_middle(const Movers& movers, Part part) {
    const Mover& mover = movers[part.body()];
    return b2Mul(mover.now.transform(), to_b2(mover.solid->pieces[part.index()].centre));
}

// Straight out of the surface, so that it goes on sliding; unless its path has bent round to the front already.
b2Vec2 way_back(const Movers& movers, const Crossing& crossing) {
    const Mover& other = movers[crossing.wall.body()];
    const b2Vec2 home = b2Mul(frame_of(other, other.now), crossing.point + crossing.clearance * crossing.normal);
    const b2Vec2 way = home - world_middle(movers, crossing.intruder);
    const b2Vec2 normal = world_normal(movers, crossing);
    return b2Dot(way, normal) > 0 ? b2Dot(way, normal) * normal : way;
}

} // namespace diorama::sandbox
