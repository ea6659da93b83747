// What the game can store and survive.
#pragma once

#include "model/things.hpp"

namespace diorama::dungeon {

struct Meter {
    std::string id;    // stable, as in "chests"
    std::string title; // "Chests and big-key locks"
    int used = 0;
    int limit = 0;
};

// doors, exits, layer-swaps, dungeon-swaps, chests, stairs, inner-stairs, liftables, stars, sprites, overlords, items.
// An edit that takes one past its limit, or further past it, is refused.
std::vector<Meter> room_meters(const Room& room);

// Why the game's format cannot hold it; empty if it can.
std::string why_unstorable(const Object& object);
std::string why_unstorable(const Sprite& sprite);

} // namespace diorama::dungeon
