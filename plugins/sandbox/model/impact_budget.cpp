#include "impact_budget.hpp"

#include "pairing.hpp"

#include <algorithm>

namespace diorama::sandbox {
namespace {

// A reading takes some nanoseconds, so this is under a millisecond, and then a fraction of a step.
constexpr std::int64_t free_readings = 100000;
constexpr std::int64_t readings_a_contact = 8;
constexpr std::int64_t readings_in_a_sweep = 100;

} // namespace

void ImpactBudget::note_post_solve(b2Contact& contact) {
    if (solving_) {
        solving_ = disabled_ = false;
        moved_.clear();
        if (solves_++ > 0) readings_ += world_.GetContactCount();
    }
    if (solves_ < 2 || disabled_) return;
    charge_for(*contact.GetFixtureA()->GetBody());
    charge_for(*contact.GetFixtureB()->GetBody());
    if (readings_ <= free_readings + readings_a_contact * world_.GetContactCount()) return;
    spent_ = disabled_ = true;
    enable_contacts(false);
}

// For each neighbour that it finds again, Box2D looks through the body's contacts.
void ImpactBudget::charge_for(const b2Body& body) {
    if (body.GetType() != b2_dynamicBody || std::ranges::count(moved_, &body) != 0) return;
    moved_.push_back(&body);
    std::int64_t contacts = 0;
    for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) ++contacts;
    readings_ += contacts * (readings_in_a_sweep + std::min<std::int64_t>(contacts, Pairing::most_contacts_read) / 2);
}

void ImpactBudget::end_step() {
    if (spent_) enable_contacts(true);
    spent_ = solving_ = false;
    readings_ = solves_ = 0;
}

void ImpactBudget::enable_contacts(bool enabled) {
    for (b2Contact* contact = world_.GetContactList(); contact; contact = contact->GetNext())
        contact->SetEnabled(enabled);
}

} // namespace diorama::sandbox
