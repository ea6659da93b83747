// For each impact that Box2D times within a step, it reads every contact in the world, so a thousand things that land
// at once would cost a thousand times a step. Past a budget the rest land untimed, and the crossing net holds them.
#pragma once

#include <box2d/box2d.h>

namespace diorama::sandbox {

class ImpactBudget {
public:
    explicit ImpactBudget(b2World& world) : world_(world) {}

    // Box2D reports contacts before it solves them, and then after: once for the whole step, then for each impact.
    void note_pre_solve() { solving_ = true; }
    void note_post_solve() {
        if (!solving_) return;
        solving_ = false;
        if (++impacts_ <= least_impacts + contact_readings / world_.GetContactCount()) return;
        spent_ = true;
        enable_contacts(false);
    }
    void end_step() {
        if (spent_) enable_contacts(true);
        spent_ = solving_ = false;
        impacts_ = 0;
    }

private:
    static constexpr int least_impacts = 32;
    static constexpr int contact_readings = 1000000;

    void enable_contacts(bool enabled) {
        for (b2Contact* contact = world_.GetContactList(); contact; contact = contact->GetNext())
            contact->SetEnabled(enabled);
    }

    b2World& world_;
    int impacts_ = 0;
    bool solving_ = false, spent_ = false;
};

} // namespace diorama::sandbox
