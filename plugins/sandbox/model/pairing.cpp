#include "pairing.hpp"

#include "movers.hpp"

namespace diorama::sandbox {
namespace {

std::pair<b2Fixture*, b2Fixture*> in_order(b2Fixture* a, b2Fixture* b) { return std::minmax(a, b, std::less()); }

bool is_crowded(const b2Body& body) {
    int count = 0;
    for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next)
        if (++count > Pairing::most_contacts_read) return true;
    return false;
}

} // namespace

Pairing::Pairing(b2World& world, StopFlag stop)
    : contacts_(const_cast<b2ContactManager&>(world.GetContactManager())), stop_(stop) {
    world.SetContactFilter(this);
}

void Pairing::catch_up() {
    drop_lists();
    contacts_.FindNewContacts();
    drop_lists();
}

void Pairing::drop_lists() {
    if (listed_.empty()) return;
    listed_.clear();
    paired_.clear();
}

void Pairing::forget(b2Body* body) {
    const auto found = stand_ins_.find(body);
    if (found == stand_ins_.end()) return;
    wings_.DestroyBody(found->second);
    stand_ins_.erase(found);
}

// It is b's contacts that Box2D reads.
bool Pairing::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    end_if_stopped(stop_);
    b2Fixture* real_a = real_piece(a);
    b2Fixture* real_b = real_piece(b);
    if (real_b == b) stand_in_if_crowded(b->GetBody());
    if (real_a == a && real_b == b) return b2ContactFilter::ShouldCollide(a, b);
    list_contacts((real_b != b ? real_b : real_a)->GetBody());
    if (paired_.insert(in_order(real_a, real_b)).second) add_contact(real_a, real_b);
    return false;
}

void Pairing::stand_in_if_crowded(b2Body* body) {
    if (!is_crowded(*body) || stand_ins_.contains(body)) return;
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.enabled = false;
    b2Body* stand_in = stand_ins_[body] = wings_.CreateBody(&def);
    const b2CircleShape nothing;
    for (b2Fixture* piece = body->GetFixtureList(); piece; piece = piece->GetNext()) {
        b2Fixture* copy = stand_in->CreateFixture(&nothing, 0);
        copy->GetUserData().pointer = std::bit_cast<std::uintptr_t>(piece);
        query(contacts_.m_broadPhase, piece->GetAABB(0), [&](void* leaf) {
            b2Fixture*& held = static_cast<b2FixtureProxy*>(leaf)->fixture;
            if (held == piece) held = copy;
            return held != copy;
        });
    }
}

void Pairing::list_contacts(b2Body* body) {
    if (!listed_.insert(body).second) return;
    for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next)
        paired_.insert(in_order(edge->contact->GetFixtureA(), edge->contact->GetFixtureB()));
}

// The contact is known to be new, so b's list is cut short while Box2D looks for it there.
void Pairing::add_contact(b2Fixture* a, b2Fixture* b) {
    b2FixtureProxy leaf_a{.fixture = a};
    b2FixtureProxy leaf_b{.fixture = b};
    b2ContactEdge* first = b->GetBody()->GetContactList();
    b2ContactEdge* rest = first ? std::exchange(first->next, nullptr) : nullptr;
    contacts_.AddPair(&leaf_a, &leaf_b);
    if (first) first->next = rest;
}

} // namespace diorama::sandbox
