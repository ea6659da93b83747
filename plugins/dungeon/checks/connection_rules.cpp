#include "checks/rules.hpp"

#include "engine/connections.hpp"
#include "engine/doors.hpp"
#include "model/names.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {
namespace {

struct KeyTally {
    int keys = 0;
    int locks = 0;
    int room = 0; // of the last lock
    Thing lock;
};

int small_keys_in(const Room& room) {
    constexpr int chest_key = 0x24, pot_key = 0x08, loose_key = 0xE4, key_to_knock_down = 0x3B;
    auto keys = std::ranges::count(room.items, pot_key, &PotItem::item);
    for (const ObjectList& list : room.lists)
        keys += std::ranges::count_if(
            list, [](const Object& object) { return object.chest && object.chest->item == chest_key; });
    for (const Sprite& sprite : room.sprites)
        keys += !sprite.overlord && (sprite.key == 1 || sprite.id == loose_key || sprite.id == key_to_knock_down);
    return static_cast<int>(keys);
}

// One key opens a door from both sides, so such a pair counts in the room with the lower number.
bool is_counted_next_door(const Dungeon& dungeon, const Room& room, const std::vector<Link>& links, Thing door) {
    const auto link = std::ranges::find(links, door, &Link::thing);
    return link != links.end() && link->answered && link->to < room.id &&
           needs_small_key(partner_door(dungeon.room(link->to), room.doors[door.index])->type);
}

void tally_keys(KeyTally& tally, const Dungeon& dungeon, const Room& room, const std::vector<Link>& links) {
    tally.keys += small_keys_in(room);
    for (int index = 0; index < std::ssize(room.doors); ++index) {
        const Thing door{Kind::door, index};
        if (needs_small_key(room.doors[index].type) && !is_counted_next_door(dungeon, room, links, door))
            tally = {tally.keys, tally.locks + 1, room.id, door};
    }
}

Problem dead_end(const Room& room, const Link& link) {
    const bool is_stairs = link.way == Link::stairs;
    const std::string predicate = link.to == no_room ? "leads to no room"
                                  : is_stairs
                                      ? fmt::format("leads to room 0x{:03X}, which has no stairs to arrive on", link.to)
                                      : fmt::format("has no partner on the other side, in room 0x{:03X}", link.to);
    return thing_problem(Problem::warning, is_stairs ? "stairs-to-nowhere" : "door-without-partner", room, *link.thing,
                         predicate);
}

} // namespace

bool is_blank(const Room& room) { return room.doors.empty() && std::ranges::all_of(room.lists, &ObjectList::empty); }

Problems check_connections(const Dungeon& dungeon, const NearestEntrances& entrances) {
    constexpr int sewers = 0x00, castle = 0x02, no_dungeon = 0xFF;
    Problems problems;
    std::map<int, KeyTally> tallies;
    for (int id = 0; id < room_count; ++id) {
        const Room& room = dungeon.room(id);
        const std::vector<Link> links = links_from(dungeon, room);
        for (const Link& link : links) {
            if (!link.answered) problems.push_back(dead_end(room, link));
            else if (link.way == Link::stairs && link.to == id)
                problems.push_back(thing_problem(Problem::warning, "stairs-to-nowhere", room, *link.thing,
                                                 "leads back to its own room"));
        }
        if (entrances[id] >= 0) {
            // The sewers and the castle share their keys.
            const int owner = dungeon.globals().entrances[entrances[id]].dungeon;
            tally_keys(tallies[owner == sewers ? castle : owner], dungeon, room, links);
        } else if (!is_blank(room)) {
            problems.push_back(
                {Problem::warning, "unreachable", "No entrance leads here by doors, stairs or pits", id});
        }
    }
    for (const auto& [owner, tally] : tallies) {
        // There the game sets the count of keys to 255, and only hides it.
        if (owner == no_dungeon && tally.locks > 0) {
            const Thing entrance{Kind::entrance, entrances[tally.room]};
            const int first_room = dungeon.globals().entrances[entrance.index].room;
            problems.push_back(thing_problem(
                Problem::warning, "lock-outside-dungeon",
                dungeon.room(first_room < room_count ? first_room : tally.room), entrance,
                fmt::format(
                    "belongs to no dungeon, so the lock in room 0x{:03X} opens without a key. Choose a dungeon for it",
                    tally.room)));
            continue;
        }
        if (tally.locks <= tally.keys) continue;
        const std::string name = names::label(names::Table::dungeon, owner);
        problems.push_back({Problem::warning, "too-few-keys",
                            fmt::format("{} has {} but {}", name, counted(tally.locks, "locked door"),
                                        counted(tally.keys, "small key")),
                            tally.room, tally.lock, name, tally.locks - tally.keys});
    }
    return problems;
}

} // namespace diorama::dungeon
