// Asking what is where.
#include "physics_world.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

// Box2D's search misses what a turn sweeps over and leaves again, so a turn is followed in short legs.
constexpr float turn_in_a_sweep = 0.1F;
// A piece may overlap so many others freely; beyond that, all share an allowance. 300 crates on one spot use it up.
constexpr int usual_overlaps = 60;
constexpr int spare_overlaps = 70000;

bool meets_between(const b2PolygonShape& box, const Spot& place, const b2Shape* piece, const Spot& from,
                   const Spot& to) {
    b2TOIInput input{.sweepA = {{0, 0}, place.position, place.position, place.angle, place.angle, 0},
                     .sweepB = {{0, 0}, from.position, to.position, from.angle, to.angle, 0},
                     .tMax = 1};
    input.proxyA.Set(&box, 0);
    input.proxyB.Set(piece, 0);
    b2TOIOutput output;
    b2TimeOfImpact(&output, &input);
    return output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped;
}

bool passed_through(const b2PolygonShape& box, const Spot& place, const b2Shape* piece, const Mover& mover) {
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
    struct Nearest : b2RayCastCallback {
        const World* world = nullptr;
        int ignored = 0;
        std::optional<RayHit> hit;
        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2&, float fraction) override {
            const BodyId id = id_of(fixture->GetBody());
            if (id != world_body && world->bodies[id].owner == ignored) return -1;
            hit = RayHit{id, from_b2(point), fraction};
            return fraction;
        }
    } nearest;
    nearest.world = world_.get();
    nearest.ignored = ignored_owner;
    const b2Vec2 start = to_b2(from);
    const b2Vec2 end = to_b2(from + direction * reach);
    if (b2DistanceSquared(start, end) > 0) world_->world.RayCast(&nearest, start, end);
    if (nearest.hit) nearest.hit->distance *= reach;
    return nearest.hit;
}

std::vector<Presence> Physics::bodies_in(const Pose& box, Vec2 half_size) const {
    b2PolygonShape shape;
    shape.SetAsBox(static_cast<float>(half_size.x), static_cast<float>(half_size.y));
    shape.m_radius = 0;
    const Spot place{to_b2(box.position), b2_angle(box.rotation)};
    const b2Transform placed = place.transform();
    b2AABB bounds;
    shape.ComputeAABB(&bounds, placed, 0);

    std::vector<Presence> present;
    world_->movers.for_parts_that_passed(bounds, [&](Part part) {
        const Mover& mover = world_->movers[part.body()];
        if (!mover.body) return;
        const b2Vec2 beyond = b2Abs(b2MulT(placed, mover.now.position)) - to_b2(half_size);
        const float gap = std::max(beyond.x, beyond.y);
        if (gap > mover.reach + mover.travel + b2_polygonRadius) return;
        const b2Shape* piece = part.fixture->GetShape();
        const bool inside =
            gap < -mover.reach || b2TestOverlap(&shape, 0, piece, 0, placed, mover.body->GetTransform());
        if (inside || (mover.travel > 2 * b2_linearSlop && passed_through(shape, place, piece, mover)))
            present.push_back({part.body(), inside});
    });
    // A body is inside if any of its pieces is.
    std::ranges::sort(present, {}, [](Presence one) { return std::pair(one.body, !one.inside); });
    const auto same_body = [](Presence a, Presence b) { return a.body == b.body; };
    present.erase(std::unique(present.begin(), present.end(), same_body), present.end());
    return present;
}

// Small things within a large one's box are no crowd, so each counts only those of half its size or more.
std::optional<BodyId> Physics::crowded_body() const {
    const Movers& movers = world_->movers;
    int spare = spare_overlaps;
    for (const BodyId id : movers.alive()) {
        checkpoint(id, movers.count());
        const Mover& mover = movers[id];
        for (const b2Fixture* own = mover.body->GetFixtureList(); own && mover.is_loose(); own = own->GetNext()) {
            int overlaps = 0;
            movers.for_parts_in(own->GetAABB(0), [&](Part near) {
                if (near.body() == id || 2 * movers[near.body()].reach < mover.reach) return true;
                if (b2TestOverlap(own->GetAABB(0), near.fixture->GetAABB(0)) && ++overlaps > usual_overlaps) --spare;
                return true;
            });
            if (spare < 0) return id;
        }
    }
    return std::nullopt;
}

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
