// What the game can store and survive.
#pragma once

#include "model/globals.hpp"
#include "model/project.hpp"
#include "model/things.hpp"

namespace diorama::dungeon {

struct Meter {
    std::string id;    // stable, as in "chests"
    std::string title; // "Chests and big-key locks"
    int used = 0;
    int limit = 0;
    bool enforced = true; // false if the game survives more
};

// doors, door-slots, exits, layer-swaps, dungeon-swaps, chests, stairs, inner-stairs, liftables, stars, sprites,
// overlords, items. An edit that takes one past its limit, or further past it, is refused.
std::vector<Meter> room_meters(const Room& room);

// Why the game's format cannot hold it; empty if it can.
std::string why_unstorable(const Object& object);
std::string why_unstorable(const Sprite& sprite);

// Throw an Error for a fault that `after` has and `before` lacks. An id that the project names counts as a hack's own.
void check_room(Place place, const Room& before, const Room& after, const Project& project);
void check_entrance(const std::string& name, const Entrance& before, const Entrance& after);
void check_palette_set(int id, const PaletteSet& before, const PaletteSet& after);

} // namespace diorama::dungeon
