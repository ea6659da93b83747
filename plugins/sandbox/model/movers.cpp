#include "movers.hpp"

namespace diorama::sandbox {
namespace {

constexpr float sweeping_travel = 2 * b2_maxTranslation;

float travel_from(const Spot& from, const Spot& to, float swing) {
    return b2Distance(from.position, to.position) + std::abs(to.angle - from.angle) * swing;
}

} // namespace

bool may_collide(const b2Body& a, const b2Body& b) {
    if (&a == &b || (a.GetType() == b2_staticBody && b.GetType() == b2_staticBody)) return false;
    const int group = a.GetFixtureList()->GetFilterData().groupIndex;
    if (group < 0 && group == b.GetFixtureList()->GetFilterData().groupIndex) return false;
    for (const b2JointEdge* edge = a.GetJointList(); edge; edge = edge->next)
        if (edge->other == &b && !edge->joint->GetCollideConnected()) return false;
    return true;
}

Spot Mover::at(float time) const {
    const auto next = std::ranges::upper_bound(bounces, time, {}, &Spot::time);
    const Spot& from = next == bounces.begin() ? before : *(next - 1);
    const Spot& to = next == bounces.end() ? now : *next;
    if (time >= to.time) return to;
    const float share = (time - from.time) / (to.time - from.time);
    return {from.position + share * (to.position - from.position), from.angle + share * (to.angle - from.angle), time};
}

b2AABB Mover::swept_box() const {
    b2AABB box{b2Min(before.position, now.position), b2Max(before.position, now.position)};
    for (const Spot& bounce : bounces) box.Combine({bounce.position, bounce.position});
    const b2Vec2 margin(reach, reach);
    return {box.lowerBound - margin, box.upperBound + margin};
}

// Box2D keeps the time to itself, but the body has had one velocity since its last bounce.
void Mover::note_bounce() {
    const Spot& last = bounces.empty() ? before : bounces.back();
    if (travel_from(last, spot_of(*body, 0), swing) < b2_linearSlop) return;
    const b2Vec2 move = time_step * body->GetLinearVelocity();
    const float turn = time_step * body->GetAngularVelocity() * swing;
    const float gone =
        b2Dot(body->GetPosition() - last.position, move) + (body->GetAngle() - last.angle) * swing * turn;
    const float share = gone / std::max(move.LengthSquared() + turn * turn, b2_epsilon);
    const float left = 1 - last.time;
    bounces.push_back(spot_of(*body, last.time + std::clamp(share, 0.01F * left, 0.99F * left)));
}

void Mover::measure() {
    travel = 0;
    sway = std::abs(now.angle - before.angle) * swing;
    const Spot* from = &before;
    for (const Spot& bounce : bounces) {
        travel += travel_from(*std::exchange(from, &bounce), bounce, swing);
        const Spot straight{before.position + bounce.time * (now.position - before.position), now.angle};
        sway = std::max(sway, travel_from(straight, bounce, swing));
    }
    travel += travel_from(*from, now, swing);
}

void Movers::add(b2Body* body, const Solid& solid) {
    const bool round = solid.pieces.size() == 1 && solid.pieces[0].points.empty();
    const auto reach = static_cast<float>(solid.reach);
    alive_.push_back(count());
    all_.push_back({.body = body,
                    .solid = &solid,
                    .before = spot_of(*body, 0),
                    .now = spot_of(*body, 1),
                    .reach = reach,
                    .swing = round ? 0 : reach,
                    .thickness = static_cast<float>(solid.thickness),
                    .width = static_cast<float>(solid.width)});
}

void Movers::remove(BodyId id) {
    (*this)[id].body = nullptr;
    alive_.erase(std::ranges::lower_bound(alive_, id));
}

void Movers::begin_step() {
    for (const BodyId id : alive_) {
        Mover& mover = (*this)[id];
        mover.before = {mover.now.position, mover.now.angle, 0};
        mover.bounces.clear();
    }
}

void Movers::end_step() {
    sweepers_.clear();
    longest_travel_ = 0;
    for (const BodyId id : alive_) {
        Mover& mover = (*this)[id];
        mover.now = spot_of(*mover.body, 1);
        note_travel(id);
    }
}

void Movers::commit(BodyId id) {
    const Mover& mover = (*this)[id];
    mover.body->SetTransform(mover.now.position, mover.now.angle);
    mover.body->SetAwake(true);
    note_travel(id);
}

void Movers::note_travel(BodyId id) {
    Mover& mover = (*this)[id];
    mover.measure();
    if (mover.travel <= sweeping_travel) {
        longest_travel_ = std::max(longest_travel_, mover.travel);
        return;
    }
    const auto place = std::ranges::lower_bound(sweepers_, id);
    if (place == sweepers_.end() || *place != id) sweepers_.insert(place, id);
}

} // namespace diorama::sandbox
