// Ways to name a thing in a room, and the place that edits apply to.
#pragma once

#include "model/room.hpp"

#include <compare>
#include <span>
#include <string>
#include <string_view>

namespace diorama::dungeon {

enum class Kind { object, door, sprite, item, block, torch, entrance, spawn };

// `index` counts from 0 among the room's things of that kind, or is the number of an entrance or spawn point.
struct Thing {
    Kind kind = Kind::object;
    int index = 0;
    int list = 0; // objects only
    auto operator<=>(const Thing&) const = default;
};
using Things = std::vector<Thing>;

// "object:LIST:INDEX", "door:INDEX" and so on, as commands take them.
std::string thing_text(Thing thing);
Thing parse_thing(std::string_view text);

// False for entrances and spawn points, which a room does not hold.
bool holds(const Room& room, Thing thing);
Things all_things(const Room& room);

// The pot items under an object, as indices into room.items. A row of pots may have several.
std::vector<int> items_under(const Room& room, Thing object);
// The object that hides a pot item, if any does.
std::optional<Thing> object_over(const Room& room, const PotItem& item);

// Layouts and overlays are edited as rooms that hold nothing but list 0.
struct Place {
    enum Type { room, layout, overlay };
    Type type = room;
    int number = 0;
    bool operator==(const Place&) const = default;
};

// "Room 0x012", "Layout 3".
std::string place_text(Place place);

} // namespace diorama::dungeon
