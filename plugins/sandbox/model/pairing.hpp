// For each two pieces whose boxes meet, Box2D reads all of one body's contacts to see whether it has that one already.
// So a body with a thousand contacts would cost a million readings. In Box2D's tree, the pieces of such a body are
// therefore replaced by stand-ins, which have no contacts to read. Box2D then asks its filter whether to pair them,
// and this filter pairs the real pieces instead. The contacts, and their order, are those that Box2D would have made.
#pragma once

#include <diorama/kit/apart.hpp>
#include <diorama/kit/progress.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <box2d/box2d.h>

#include <bit>

namespace diorama::sandbox {

// Box2D can be unwound from its filter and from PreSolve. From PostSolve it would abort.
inline void end_if_stopped(StopFlag stop) {
    if (stop && *stop) throw Cancelled();
}

// Only stand-ins are disabled.
inline b2Fixture* real_piece(b2Fixture* piece) {
    return piece->GetBody()->IsEnabled() ? piece : std::bit_cast<b2Fixture*>(piece->GetUserData().pointer);
}

// For a world whose every fixture is one piece: a chain's edges could not be told apart. Box2D's own ray casts and
// queries would find the stand-ins, so ask Movers::for_parts_in.
class Pairing : b2ContactFilter {
public:
    // The longest list that is left for Box2D to read.
    static constexpr int most_contacts_read = 48;

    explicit Pairing(b2World& world, StopFlag stop = {});

    // Pairs what was added or moved since the last step. Must come just before each step.
    void catch_up();
    // Before the body is destroyed.
    void forget(b2Body* body);

private:
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void stand_in_if_crowded(b2Body* body);
    void list_contacts(b2Body* body);
    void add_contact(b2Fixture* a, b2Fixture* b);
    void drop_lists();

    b2ContactManager& contacts_;
    StopFlag stop_;
    b2World wings_{{0, 0}}; // holds the stand-ins, as the real world takes no new body during a step
    boost::unordered_flat_map<b2Body*, b2Body*> stand_ins_;
    // The contacts of these bodies. Box2D destroys contacts unannounced, so they are listed anew for each step.
    boost::unordered_flat_set<b2Body*> listed_;
    boost::unordered_flat_set<std::pair<b2Fixture*, b2Fixture*>> paired_;
};

} // namespace diorama::sandbox
