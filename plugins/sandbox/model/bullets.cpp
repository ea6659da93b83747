#include "bullets.hpp"

namespace diorama::sandbox {
namespace {

float swing_speed(const Mover& mover) { return std::abs(mover.body->GetAngularVelocity()) * mover.swing; }

} // namespace

void Bullets::note_added(const Mover& mover) {
    least_thickness_ = std::min(least_thickness_, mover.thickness);
    least_width_ = std::min(least_width_, mover.width);
}

// Less than this in a step, it passes through nothing.
float Bullets::safe_travel(const Mover& mover) const {
    return std::min(mover.width + least_thickness_, mover.thickness + least_width_) / 2;
}

// One body can pass through another only if, in one step, it gains half its own width and half the thickness of the
// other's thinnest piece.
bool Bullets::could_tunnel(const Mover& mover, float range) const {
    bool found = false;
    const b2Vec2 half(mover.reach + range, mover.reach + range);
    movers_.for_parts_in({mover.now.position - half, mover.now.position + half}, [&](Part part) {
        const b2Body* near = part.fixture->GetBody();
        if (near->GetType() != b2_dynamicBody || !may_collide(*mover.body, *near)) return true;
        const Mover& other = movers_[part.body()];
        const float speed = (mover.body->GetLinearVelocity() - near->GetLinearVelocity()).Length();
        const float margin = std::min(mover.width + other.thickness, mover.thickness + other.width) / 2;
        found = (speed + swing_speed(mover) + swing_speed(other)) * time_step > margin;
        return !found;
    });
    return found;
}

void Bullets::choose() {
    for (const BodyId id : fast_)
        if (b2Body* was_fast = movers_[id].body) was_fast->SetBullet(false);
    fast_.clear();
    float longest = 0;
    for (const BodyId id : movers_.alive()) {
        const Mover& mover = movers_[id];
        if (!mover.body->IsAwake()) continue;
        const float travel = (mover.body->GetLinearVelocity().Length() + swing_speed(mover)) * time_step;
        longest = std::max(longest, std::min(travel, b2_maxTranslation));
        // Of two that close fast enough, one has at least half the speed.
        if (2 * travel > safe_travel(mover)) fast_.push_back(id);
    }
    for (const BodyId id : fast_) movers_[id].body->SetBullet(could_tunnel(movers_[id], 2 * longest));
}

void Bullets::note_kick(BodyId id, float speed) {
    const Mover& mover = movers_[id];
    if (speed * time_step <= safe_travel(mover)) return;
    mover.body->SetBullet(true);
    fast_.push_back(id);
}

} // namespace diorama::sandbox
