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
    int list = 0;                                   // objects only
    auto operator<=>(const Thing&) const = default; // NOLINT(modernize-use-nullptr): a false alarm of clang-tidy 14
};
using Things = std::vector<Thing>;

constexpr bool is_arrival(Thing thing) { return thing.kind == Kind::entrance || thing.kind == Kind::spawn; }

// "object:LIST:INDEX", "door:INDEX" and so on, as commands take them.
std::string thing_text(Thing thing);
Thing parse_thing(std::string_view text);

// Calls `visit` with the room's vector of the things of this one's kind and list, unless it is an entrance or spawn.
template <class RoomType, class Visit>
void visit_peers(RoomType& room, Thing thing, Visit&& visit) {
    switch (thing.kind) {
    case Kind::object: return visit(room.lists.at(thing.list));
    case Kind::door: return visit(room.doors);
    case Kind::sprite: return visit(room.sprites);
    case Kind::item: return visit(room.items);
    case Kind::block: return visit(room.blocks);
    case Kind::torch: return visit(room.torches);
    default: return;
    }
}

// The first thing of each such vector, whether or not a room has it.
inline constexpr std::array<Thing, 8> thing_groups = {
    Thing{Kind::object, 0, 0}, Thing{Kind::object, 0, 1}, Thing{Kind::object, 0, 2}, Thing{Kind::door},
    Thing{Kind::sprite},       Thing{Kind::item},         Thing{Kind::block},        Thing{Kind::torch}};

// False for entrances and spawn points, which a room does not hold.
bool holds(const Room& room, Thing thing);
Things all_things(const Room& room);

struct Offset {
    int x = 0;
    int y = 0;
    bool operator==(const Offset&) const = default;
};

// The tiles at which an object can hide a pot item; none if it cannot be lifted.
std::vector<Offset> hiding_places(const Object& object);
// The pot items under an object, as indices into room.items. A row of pots may have several.
std::vector<int> items_under(const Room& room, Thing object);
// The object that hides a pot item, if any does.
std::optional<Thing> object_over(const Room& room, const PotItem& item);

// The stairs to other rooms, in drawing order, which is how they take the header's destinations.
Things stairs_in(const Room& room);

struct Destination {
    int Header::*room;
    int Header::*layer;
};
inline constexpr std::array<Destination, 4> stairs_destinations{{{&Header::stairs1, &Header::stairs1_layer},
                                                                 {&Header::stairs2, &Header::stairs2_layer},
                                                                 {&Header::stairs3, &Header::stairs3_layer},
                                                                 {&Header::stairs4, &Header::stairs4_layer}}};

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
