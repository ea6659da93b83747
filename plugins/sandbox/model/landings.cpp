#include "landings.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>

namespace diorama::sandbox {
namespace {

// Box2D eases this much out by itself, and what only skims a bump must not lose its step.
constexpr float harmless_depth = 0.03F;

// The share of the way from `from` at which the piece meets the wall, if that is before `latest` and it would go deep.
std::optional<float> landing_share(const Mover& mover, const Spot& from, Part piece, Part wall, float latest) {
    const Spot place = spot_of(*wall.fixture->GetBody(), 0);
    b2TOIInput input{.sweepA = sweep_between(place, place), .sweepB = sweep_between(from, mover.now), .tMax = latest};
    input.proxyA.Set(wall.fixture->GetShape(), 0);
    input.proxyB.Set(piece.fixture->GetShape(), 0);
    b2TOIOutput impact;
    b2TimeOfImpact(&impact, &input);
    if (impact.state != b2TOIOutput::e_touching || impact.t <= 0) return std::nullopt;

    b2DistanceInput meeting{input.proxyA, input.proxyB, place.transform(), {}, false};
    input.sweepB.GetTransform(&meeting.transformB, impact.t);
    b2SimplexCache cache{};
    b2DistanceOutput nearest;
    b2Distance(&nearest, &cache, &meeting);
    b2Vec2 inwards = nearest.pointA - nearest.pointB;
    inwards.Normalize();
    // The ground's edges face right, and stop nothing that comes from behind.
    const b2Vec2* ends = input.proxyA.m_vertices;
    if (wall.body() == world_body && b2Cross(ends[1] - ends[0], inwards) < 0) return std::nullopt;
    const b2Vec2 end = b2Mul(mover.now.transform(), b2MulT(meeting.transformB, nearest.pointB));
    return b2Dot(end - nearest.pointA, inwards) > harmless_depth ? std::optional(impact.t) : std::nullopt;
}

} // namespace

void stop_untimed_landings(Movers& movers, std::span<const BodyId> bodies) {
    for (const BodyId id : bodies) {
        Mover& mover = movers[id];
        // A ball has no corner.
        if (mover.swing == 0 || mover.travel <= harmless_depth) continue;
        const Spot from = mover.bounces.empty() ? mover.before : mover.bounces.back();
        float share = 1;
        for (b2ContactEdge* edge = mover.body->GetContactList(); edge; edge = edge->next) {
            if (edge->other->GetType() != b2_staticBody) continue;
            auto [own, wall] = parts_of(*edge->contact);
            if (own.body() != id) std::swap(own, wall);
            if (b2TestOverlap(own.box(), wall.box()))
                share = landing_share(mover, from, own, wall, share).value_or(share);
        }
        if (share == 1) continue;
        const Spot stop = mover.at(from.time + share * (1 - from.time));
        if (stop.time > from.time && stop.time < 1) mover.bounces.push_back(stop);
        mover.now = {stop.position, stop.angle, 1};
        movers.commit(id);
    }
}

} // namespace diorama::sandbox
