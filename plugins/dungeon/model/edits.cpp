#include "model/edits.hpp"

#include "model/limits.hpp"
#include "model/names.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>
#include <numeric>

namespace diorama::dungeon {

namespace {

constexpr int green_rupee = 0x34;

using Chosen = std::set<Thing>;

template <class Value>
constexpr int tiles_per_step = std::is_same_v<Value, Sprite> ? 2 : 1;

Chosen chosen_in(const Room& room, const Things& things) {
    Chosen chosen;
    for (const Thing thing : things) {
        if (is_arrival(thing)) continue;
        if (!holds(room, thing)) fail("There is no {} here", thing_text(thing));
        chosen.insert(thing);
    }
    return chosen;
}

// With the pot items that go wherever their pots go.
Chosen with_drops(const Room& room, const Things& things) {
    Chosen chosen = chosen_in(room, things);
    for (const Thing thing : things)
        for (const int index : items_under(room, thing)) chosen.insert({Kind::item, index});
    return chosen;
}

// Calls `visit` with each chosen value that has a position.
template <class RoomType, class Visit>
void visit_placed(RoomType& room, const Chosen& chosen, Visit&& visit) {
    for (const Thing thing : chosen)
        visit_peers(room, thing, [&](auto& peers) {
            if constexpr (requires { peers[0].x; }) visit(peers[thing.index]);
        });
}

template <class Value>
void shift(Value& value, Offset by) {
    value.x += by.x / tiles_per_step<Value>;
    value.y += by.y / tiles_per_step<Value>;
}

void erase_chosen(Room& room, const Chosen& chosen) {
    std::for_each(chosen.rbegin(), chosen.rend(), [&](Thing thing) {
        visit_peers(room, thing, [&](auto& peers) { peers.erase(peers.begin() + thing.index); });
    });
}

template <class Value>
Thing push_thing(std::vector<Value>& peers, const Value& value, Kind kind, int list = 0) {
    peers.push_back(value);
    return {kind, static_cast<int>(peers.size()) - 1, list};
}

Chest new_chest(Room& room, int id) {
    Chest chest{green_rupee};
    if (!room.spare_chests.empty()) {
        chest = room.spare_chests.front();
        room.spare_chests.erase(room.spare_chests.begin());
    }
    chest.big = id == big_chest_id ? 1 : 0;
    return chest;
}

// The game deals records to chests in order, so only the last chests can go without.
void fill_chests(Room& room) {
    bool record_follows = !room.spare_chests.empty();
    for (int list = list_count - 1; list >= 0; --list)
        std::for_each(room.lists[list].rbegin(), room.lists[list].rend(), [&](Object& object) {
            if (object.chest) record_follows = true;
            else if (is_chest(object.id) && record_follows) object.chest = new_chest(room, object.id);
        });
}

ObjectList stairs_objects(const Room& room) {
    ObjectList objects;
    for (const Thing thing : stairs_in(room)) objects.push_back(room.lists[thing.list][thing.index]);
    objects.resize(std::min(objects.size(), stairs_destinations.size()));
    return objects;
}

// After stairs have changed their order, gives each the destination that it had among `before`.
void keep_destinations(Room& room, ObjectList before) {
    const Header old = room.header;
    const ObjectList now = stairs_objects(room);
    for (std::size_t slot = 0; slot < now.size(); ++slot) {
        const auto same = std::ranges::find(before, now[slot]);
        if (same == before.end()) continue;
        const Destination from = stairs_destinations.at(same - before.begin()), to = stairs_destinations[slot];
        room.header.*to.room = old.*from.room;
        room.header.*to.layer = old.*from.layer;
        *same = {};
    }
}

Thing append_object(Room& room, int list, Object object) {
    if (is_chest(object.id) && !object.chest) object.chest = new_chest(room, object.id);
    return push_thing(room.lists.at(list), object, Kind::object, list);
}

bool can_shift(const Room& room, const Chosen& chosen, Offset by) {
    bool storable = true;
    visit_placed(room, chosen, [&](auto value) {
        if constexpr (requires { why_unstorable(value); }) {
            const bool was_storable = why_unstorable(value).empty();
            shift(value, by);
            if (was_storable && !why_unstorable(value).empty()) storable = false;
        }
    });
    return storable;
}

} // namespace

Thing add_thing(Room& room, int list, Object object) {
    const ObjectList stairs = stairs_objects(room);
    const Thing added = append_object(room, list, object);
    fill_chests(room);
    keep_destinations(room, stairs);
    return added;
}
Thing add_thing(Room& room, const Door& door) { return push_thing(room.doors, door, Kind::door); }
Thing add_thing(Room& room, const Sprite& sprite) { return push_thing(room.sprites, sprite, Kind::sprite); }
Thing add_thing(Room& room, const PotItem& item) { return push_thing(room.items, item, Kind::item); }
Thing add_thing(Room& room, const Block& block) { return push_thing(room.blocks, block, Kind::block); }
Thing add_thing(Room& room, const Torch& torch) { return push_thing(room.torches, torch, Kind::torch); }

void move_things(Room& room, const Things& things, Offset by) {
    visit_placed(room, with_drops(room, things), [&](auto& value) { shift(value, by); });
}

Offset clamp_move(const Room& room, const Things& things, Offset by) {
    const Chosen chosen = with_drops(room, things);
    visit_placed(room, chosen, [&]<class Value>(const Value& value) {
        constexpr int step = tiles_per_step<Value>;
        by.x = std::clamp(by.x, -value.x * step, room_tiles - step - value.x * step);
        by.y = std::clamp(by.y, -value.y * step, room_tiles - step - value.y * step);
    });
    // The places that cannot be stored lie in the last columns and rows: back off from them.
    const int step = move_step(things);
    const auto toward_zero = [](int value, int steps) { return value - std::clamp(value, -steps, steps); };
    for (int distance = 0; distance <= 4; ++distance)
        for (int across = distance; across >= 0; --across) {
            const Offset nearer{toward_zero(by.x, across * step), toward_zero(by.y, (distance - across) * step)};
            if (can_shift(room, chosen, nearer)) return nearer;
        }
    return {};
}

int move_step(const Things& things) { return std::ranges::count(things, Kind::sprite, &Thing::kind) != 0 ? 2 : 1; }

void delete_things(Room& room, const Things& things) {
    const ObjectList stairs = stairs_objects(room);
    erase_chosen(room, with_drops(room, things));
    keep_destinations(room, stairs);
}

int stepped_size(int id, int size, int steps, Sides sides) {
    if (names::resize_of(id) == names::Resize::area)
        return std::clamp(size / 4 + (sides == Sides::height ? 0 : steps), 0, 3) * 4 +
               std::clamp(size % 4 + (sides == Sides::width ? 0 : steps), 0, 3);
    if (!names::zero_is_longest(id)) return std::clamp(size + steps, 0, 15);
    return std::clamp((size == 0 ? 16 : size) + steps, 1, 16) % 16;
}

void resize_things(Room& room, const Things& things, int by) {
    for (const Thing thing : chosen_in(room, things)) {
        if (thing.kind != Kind::object) continue;
        Object object = room.lists[thing.list][thing.index];
        if (!has_size(object.id)) continue;
        object.size = stepped_size(object.id, object.size, by, Sides::both);
        replace_object(room, thing, object);
    }
}

void replace_object(Room& room, Thing thing, Object object) {
    if (thing.kind != Kind::object || !holds(room, thing)) fail("There is no object {} here", thing_text(thing));
    Object& old = room.lists[thing.list][thing.index];
    const std::vector<Offset> from = hiding_places(old);
    const std::vector<Offset> to = hiding_places(object);
    Chosen uncovered;
    for (const int index : items_under(room, thing)) {
        PotItem& item = room.items[index];
        const auto turn = std::ranges::find(from, Offset{item.x, item.y}) - from.begin();
        if (turn < std::ssize(to)) std::tie(item.x, item.y) = std::pair(to[turn].x, to[turn].y);
        else uncovered.insert({Kind::item, index});
    }
    erase_chosen(room, uncovered);

    if (!is_chest(object.id)) object.chest.reset();
    else if (object.id != old.id && object.chest) object.chest->big = object.id == big_chest_id ? 1 : 0;
    else if (object.id != old.id) object.chest = new_chest(room, object.id);
    old = object;
    if (is_chest(object.id)) fill_chests(room);
}

void set_drop(Room& room, Thing object, std::optional<int> item) {
    const bool is_object = object.kind == Kind::object && holds(room, object);
    const auto places = is_object ? hiding_places(room.lists[object.list][object.index]) : std::vector<Offset>();
    if (places.empty()) fail("{} is neither a chest nor something to lift, so it holds no item", thing_text(object));
    const std::vector<int> under = items_under(room, object);
    if (!item)
        std::for_each(under.rbegin(), under.rend(), [&](int index) { room.items.erase(room.items.begin() + index); });
    else if (!under.empty()) room.items[under.front()].item = *item;
    else room.items.push_back({*item, places[0].x, places[0].y, object.list == lower_list ? 1 : 0});
}

void paint_cells(Room& room, const std::set<int>& cells, int type) {
    Collision painted;
    const auto append = [&](Collision::value_type entry) {
        if (entry.second >= 0) painted.insert(painted.end(), entry);
    };
    auto old = room.collision.begin();
    for (const int cell : cells) {
        for (; old != room.collision.end() && old->first <= cell; ++old)
            if (old->first != cell) append(*old);
        append({cell, type});
    }
    std::for_each(old, room.collision.end(), append);
    room.collision = std::move(painted);
}

Things reorder_things(Room& room, const Things& things, Order order) {
    const Chosen chosen = chosen_in(room, things);
    const ObjectList stairs = stairs_objects(room);
    Things moved;
    for (const Thing group : thing_groups)
        visit_peers(room, group, [&](auto& peers) {
            const auto is_chosen = [&](int index) { return chosen.contains({group.kind, index, group.list}); };
            std::vector<int> indices(peers.size());
            std::iota(indices.begin(), indices.end(), 0);
            const bool forwards = order == Order::forward || order == Order::front;
            if (forwards) std::ranges::reverse(indices);
            if (order == Order::back || order == Order::front)
                std::stable_partition(indices.begin(), indices.end(), is_chosen);
            else
                for (std::size_t i = 1; i < indices.size(); ++i)
                    if (is_chosen(indices[i]) && !is_chosen(indices[i - 1])) std::swap(indices[i], indices[i - 1]);
            if (forwards) std::ranges::reverse(indices);

            const auto before = peers;
            for (int i = 0; i < std::ssize(indices); ++i) {
                peers[i] = before[indices[i]];
                if (is_chosen(indices[i])) moved.push_back({group.kind, i, group.list});
            }
        });
    fill_chests(room);
    keep_destinations(room, stairs);
    return moved;
}

Things change_list(Room& room, const Things& things, int list) {
    const Chosen chosen = chosen_in(room, things);
    const ObjectList stairs = stairs_objects(room);
    visit_placed(room, with_drops(room, things), [&](auto& value) {
        if constexpr (requires { value.layer; }) value.layer = list == lower_list ? 1 : 0;
    });
    Things moved;
    Chosen leaving;
    for (const Thing thing : chosen) {
        if (thing.kind != Kind::object || thing.list == list) {
            moved.push_back(thing);
            continue;
        }
        leaving.insert(thing);
        moved.push_back(push_thing(room.lists.at(list), room.lists[thing.list][thing.index], Kind::object, list));
    }
    erase_chosen(room, leaving);
    fill_chests(room);
    keep_destinations(room, stairs);
    return moved;
}

Room copy_things(const Room& room, const Things& things) {
    Room clipping{.id = room.id};
    for (const Thing thing : with_drops(room, things))
        visit_peers(clipping, thing, [&]<class Peers>(Peers& copies) {
            visit_peers(room, thing, [&]<class Own>(const Own& peers) {
                if constexpr (std::is_same_v<Peers, Own>) copies.push_back(peers[thing.index]);
            });
        });
    return clipping;
}

Offset top_left(const Room& clipping) {
    Offset least{room_tiles, room_tiles};
    visit_placed(clipping, chosen_in(clipping, all_things(clipping)), [&]<class Value>(const Value& value) {
        least = {std::min(least.x, value.x * tiles_per_step<Value>),
                 std::min(least.y, value.y * tiles_per_step<Value>)};
    });
    return least.x == room_tiles ? Offset{} : least;
}

Things paste_things(Room& room, const Room& clipping, Offset by) {
    const Things things = all_things(clipping);
    Room moved = clipping;
    move_things(moved, things, clamp_move(clipping, things, by));
    const ObjectList stairs = stairs_objects(room);
    Things pasted;
    for (const Thing thing : things)
        visit_peers(moved, thing, [&]<class Value>(const std::vector<Value>& peers) {
            const Value& value = peers[thing.index];
            if constexpr (std::is_same_v<Value, Object>) pasted.push_back(append_object(room, thing.list, value));
            else pasted.push_back(add_thing(room, value));
            if constexpr (std::is_same_v<Value, PotItem>) {
                if (object_over(moved, value)) pasted.pop_back(); // its pot stands for it
            }
        });
    fill_chests(room);
    keep_destinations(room, stairs);
    return pasted;
}

} // namespace diorama::dungeon
