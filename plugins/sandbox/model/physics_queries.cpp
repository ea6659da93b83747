// Asking what is where.
#include "physics_world.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>

namespace diorama::sandbox {
namespace {

// Box2D's search misses what a turn sweeps over and leaves again, so a turn is followed in short legs.
constexpr float turn_in_a_sweep = 0.1F;

b2PolygonShape shape_of(const Area& area) {
    b2PolygonShape shape;
    shape.SetAsBox(static_cast<float>(area.half_size.x), static_cast<float>(area.half_size.y));
    shape.m_radius = 0;
    return shape;
}

Spot place_of(const Area& area) { return {to_b2(area.pose.position), b2_angle(area.pose.rotation)}; }

template <class Test>
bool any_piece(const Mover& mover, Test test) {
    for (const b2Fixture* fixture = mover.body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        if (test(fixture->GetShape())) return true;
    return false;
}

// By nothing but the spot, so that the start of a step agrees with the end of the one before.
bool lies_in(const Area& area, const Mover& mover, const Spot& spot) {
    const double gap = area.gap_to(from_b2(spot.position));
    if (gap > mover.reach + b2_polygonRadius) return false;
    // A lone piece holds its centre of mass.
    if (gap < (mover.solid->pieces.size() == 1 ? 0 : -mover.reach)) return true;
    const b2PolygonShape box = shape_of(area);
    const b2Transform placed = place_of(area).transform();
    const b2Transform own = spot.transform();
    return any_piece(mover, [&](const b2Shape* piece) { return b2TestOverlap(&box, 0, piece, 0, placed, own); });
}

bool meets_between(const b2PolygonShape& box, const Spot& place, const b2Shape* piece, const Spot& from,
                   const Spot& to) {
    b2TOIInput input{.sweepA = sweep_between(place, place), .sweepB = sweep_between(from, to), .tMax = 1};
    input.proxyA.Set(&box, 0);
    input.proxyB.Set(piece, 0);
    b2TOIOutput output;
    b2TimeOfImpact(&output, &input);
    return output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped;
}

bool meets_on_its_way(const b2PolygonShape& box, const Spot& place, const b2Shape* piece, const Mover& mover) {
    Spot from = mover.before;
    const auto meets_before = [&](const Spot end) {
        const float turn = mover.swing > 0 ? std::min(std::abs(end.angle - from.angle), b2_pi) : 0;
        for (auto legs = 1 + static_cast<int>(turn / turn_in_a_sweep); legs > 0; --legs) {
            const Spot to = legs == 1 ? end : mover.at(from.time + (end.time - from.time) / legs);
            if (meets_between(box, place, piece, std::exchange(from, to), to)) return true;
        }
        return false;
    };
    return std::ranges::any_of(mover.bounces, meets_before) || meets_before(mover.now);
}

} // namespace

std::optional<RayHit> Physics::cast(Vec2 from, Vec2 direction, double reach, int ignored_owner) const {
    b2RayCastInput ray{to_b2(from), to_b2(from + direction * reach), 1};
    std::optional<RayHit> nearest;
    if (b2DistanceSquared(ray.p1, ray.p2) == 0) return nearest;
    world_->movers.for_parts_in({b2Min(ray.p1, ray.p2), b2Max(ray.p1, ray.p2)}, [&](Part part) {
        b2RayCastOutput hit;
        const bool ignored = part.body() != world_body && body_spec(part.body()).owner == ignored_owner;
        if (ignored || !part.fixture->RayCast(&hit, ray, 0)) return true;
        ray.maxFraction = hit.fraction;
        nearest = RayHit{part.body(), from + direction * reach * hit.fraction, reach * hit.fraction};
        return true;
    });
    return nearest;
}

const std::vector<BodyId>& Physics::moved_bodies() const { return world_->movers.moving(); }

double Physics::range_of(BodyId id) const {
    const Mover& mover = world_->movers[id];
    return mover.reach + mover.travel + 2 * b2_polygonRadius;
}

bool Physics::was_in(BodyId id, const Area& area) const {
    return lies_in(area, world_->movers[id], world_->movers[id].before);
}

bool Physics::is_in(BodyId id, const Area& area) const {
    return lies_in(area, world_->movers[id], world_->movers[id].now);
}

bool Physics::passed_through(BodyId id, const Area& area) const {
    const Mover& mover = world_->movers[id];
    if (mover.travel <= 2 * b2_linearSlop || area.gap_to(from_b2(mover.now.position)) > range_of(id)) return false;
    const b2PolygonShape box = shape_of(area);
    return any_piece(mover, [&](const b2Shape* piece) { return meets_on_its_way(box, place_of(area), piece, mover); });
}

std::optional<BodyId> Physics::any_body_in(const Area& area) const {
    b2AABB bounds;
    shape_of(area).ComputeAABB(&bounds, place_of(area).transform(), 0);
    std::optional<BodyId> found;
    world_->movers.for_parts_in(bounds, [&](Part part) {
        if (part.body() != world_body && is_in(part.body(), area)) found = part.body();
        return !found;
    });
    return found;
}

int Physics::pair_count() const { return world_->world.GetContactCount(); }

std::vector<Vec2> Physics::contact_points() const {
    std::vector<Vec2> points;
    for (const b2Contact* contact = world_->world.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        for (int index = 0; index < contact->GetManifold()->pointCount; ++index)
            points.push_back(from_b2(manifold.points[index]));
    }
    return points;
}

} // namespace diorama::sandbox
