#include "checks/rules.hpp"

#include "engine/doors.hpp"

#include <diorama/kit/text.hpp>

#include <algorithm>
#include <set>

namespace diorama::dungeon {
namespace {

constexpr int outside_dungeons = 0xFF;

// The rooms that share one stock of keys, with their links.
using KeyRooms = std::map<int, std::vector<Link>>;

struct Lock {
    int room;
    Thing thing;
};

// The sewers and the castle share their keys.
int key_owner(const Entrance& entrance) {
    constexpr int sewers = 0x00, castle = 0x02;
    return entrance.dungeon == sewers ? castle : entrance.dungeon;
}

int chests_holding(const Room& room, int item) {
    int count = 0;
    for (const ObjectList& list : room.lists)
        for (const Object& object : list) count += object.chest && object.chest->item == item ? 1 : 0;
    return count;
}

int small_keys_in(const Room& room) {
    constexpr int chest_key = 0x24, pot_key = 0x08, loose_key = 0xE4, key_to_knock_down = 0x3B;
    auto keys = std::ranges::count(room.items, pot_key, &PotItem::item) + chests_holding(room, chest_key);
    for (const Sprite& sprite : room.sprites)
        keys += !sprite.overlord && (sprite.key == 1 || sprite.id == loose_key || sprite.id == key_to_knock_down);
    return static_cast<int>(keys);
}

bool has_big_key(const Room& room) {
    constexpr int chest_key = 0x32, loose_key = 0xE5;
    return chests_holding(room, chest_key) > 0 || std::ranges::any_of(room.sprites, [](const Sprite& sprite) {
               return !sprite.overlord && (sprite.key == 2 || sprite.id == loose_key);
           });
}

// One key opens a door from both sides, so such a pair counts in the room with the lower number.
bool is_counted_next_door(const Dungeon& dungeon, const Room& room, const std::vector<Link>& links, Thing door) {
    const auto link = std::ranges::find(links, door, &Link::thing);
    return link != links.end() && link->answered && link->to < room.id &&
           needs_small_key(partner_door(dungeon.room(link->to), room.doors[door.index])->type);
}

std::vector<Lock> small_locks(const Dungeon& dungeon, const KeyRooms& rooms) {
    std::vector<Lock> locks;
    for (const auto& [id, links] : rooms) {
        const Room& room = dungeon.room(id);
        for (Thing door{Kind::door}; door.index < std::ssize(room.doors); ++door.index)
            if (needs_small_key(room.doors[door.index].type) && !is_counted_next_door(dungeon, room, links, door))
                locks.push_back({id, door});
    }
    return locks;
}

std::optional<Thing> first_big_lock(const Room& room) {
    for (Thing door{Kind::door}; door.index < std::ssize(room.doors); ++door.index)
        if (room.doors[door.index].type == big_key_door) return door;
    for (int list = 0; list < list_count; ++list) {
        const ObjectList& objects = room.lists[list];
        const auto lock = std::ranges::find_if(objects, [](const Object& object) {
            return object.id == big_key_lock_id || (object.chest && object.chest->big != 0);
        });
        if (lock != objects.end()) return Thing{Kind::object, static_cast<int>(lock - objects.begin()), list};
    }
    return std::nullopt;
}

// The locked doors that no player can get past, even one who spends every key on the way to that door.
std::vector<Lock> impassable_locks(const Dungeon& dungeon, const KeyRooms& rooms) {
    std::map<int, int> spent; // the fewest small keys that it takes to reach a room
    for (const auto* arrivals : {&dungeon.globals().entrances, &dungeon.globals().spawns})
        for (const Entrance& entrance : *arrivals)
            if (rooms.contains(entrance.room)) spent[entrance.room] = 0;
    std::vector<Lock> locks;
    for (std::map<int, int> before; before != spent;) {
        before = spent;
        locks.clear();
        int keys = 0;
        bool big_key = false;
        for (const auto& reached : before) {
            keys += small_keys_in(dungeon.room(reached.first));
            big_key = big_key || has_big_key(dungeon.room(reached.first));
        }
        for (const auto& [id, spent_here] : before) {
            for (const Link& link : rooms.at(id)) {
                if (!link.answered || !rooms.contains(link.to)) continue;
                const int type = link.way == Link::door ? dungeon.room(id).doors[link.thing->index].type : 0;
                const int cost = spent_here + (needs_small_key(type) ? 1 : 0);
                if (cost <= keys && (big_key || type != big_key_door)) {
                    int& least = spent.try_emplace(link.to, cost).first->second;
                    least = std::min(least, cost);
                } else if (!before.contains(link.to)) {
                    locks.push_back({id, *link.thing});
                }
            }
        }
    }
    return locks;
}

// A hole that only shows the lower layer may name any room, so pits into a dungeon are not followed.
KeyRooms rooms_outside_from(const Dungeon& dungeon, const NearestEntrances& entrances, int first_room) {
    const auto in_a_dungeon = [&](int room) {
        return entrances[room] >= 0 && dungeon.globals().entrances[entrances[room]].dungeon != outside_dungeons;
    };
    KeyRooms rooms;
    for (std::vector<int> open{first_room}; !open.empty();) {
        const int id = open.back();
        open.pop_back();
        if (rooms.contains(id)) continue;
        for (const Link& link : rooms[id] = links_from(dungeon, dungeon.room(id)))
            if (link.answered && !(link.way == Link::pit && in_a_dungeon(link.to))) open.push_back(link.to);
    }
    return rooms;
}

// There the game sets the count of keys to 255, and only hides it.
Problems locks_outside_dungeons(const Dungeon& dungeon, const NearestEntrances& entrances) {
    Problems problems;
    std::set<int> tried;
    for (Thing thing{Kind::entrance}; thing.index < std::ssize(dungeon.globals().entrances); ++thing.index) {
        const Entrance& entrance = dungeon.globals().entrances[thing.index];
        if (entrance.dungeon != outside_dungeons || entrance.room >= room_count || !tried.insert(entrance.room).second)
            continue;
        if (const auto locks = small_locks(dungeon, rooms_outside_from(dungeon, entrances, entrance.room));
            !locks.empty())
            problems.push_back(thing_problem(
                Problem::warning, "lock-outside-dungeon", dungeon.room(entrance.room), thing,
                fmt::format("belongs to no dungeon, so the lock in room 0x{:03X} opens without a key. Choose a dungeon "
                            "for it",
                            locks.back().room)));
    }
    return problems;
}

Problems missing_keys(const Dungeon& dungeon, const KeyRooms& rooms, int owner) {
    int keys = 0;
    bool big_key = false;
    std::optional<Lock> big_lock;
    for (const auto& entry : rooms) {
        const Room& room = dungeon.room(entry.first);
        keys += small_keys_in(room);
        big_key = big_key || has_big_key(room);
        if (const auto thing = first_big_lock(room)) big_lock = {room.id, *thing};
    }
    Problems problems;
    if (const auto locks = small_locks(dungeon, rooms); std::ssize(locks) > keys)
        problems.push_back({Problem::warning, "too-few-keys",
                            fmt::format("This room's dungeon has {} but {}", counted(locks.size(), "locked door"),
                                        counted(keys, "small key")),
                            locks.back().room, locks.back().thing, std::to_string(owner),
                            static_cast<int>(locks.size()) - keys});
    if (big_lock && !big_key) {
        problems.push_back(thing_problem(Problem::warning, "no-big-key", dungeon.room(big_lock->room), big_lock->thing,
                                         "needs the big key, and its dungeon has none"));
        problems.back().identity = std::to_string(owner);
    }
    return problems;
}

} // namespace

Problems check_keys(const Dungeon& dungeon, const NearestEntrances& entrances) {
    std::map<int, KeyRooms> by_owner;
    for (int id = 0; id < room_count; ++id)
        if (entrances[id] >= 0)
            by_owner[key_owner(dungeon.globals().entrances[entrances[id]])][id] = links_from(dungeon, dungeon.room(id));
    by_owner.erase(outside_dungeons);

    Problems problems = locks_outside_dungeons(dungeon, entrances);
    for (const auto& [owner, rooms] : by_owner) {
        if (Problems missing = missing_keys(dungeon, rooms, owner); !missing.empty()) {
            std::ranges::move(missing, std::back_inserter(problems));
        } else {
            for (const Lock& lock : impassable_locks(dungeon, rooms))
                problems.push_back(thing_problem(Problem::warning, "key-behind-lock", dungeon.room(lock.room),
                                                 lock.thing, "cannot be opened: its key lies behind a lock"));
        }
    }
    return problems;
}

} // namespace diorama::dungeon
