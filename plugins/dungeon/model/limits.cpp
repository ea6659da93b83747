#include "model/limits.hpp"

#include "model/fields.hpp"

#include <diorama/kit/error.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr int key_marker_id = 0xE4;

// How many objects of each id a room has. A row or a column of pots or pegs counts for each of them.
class Tally {
public:
    explicit Tally(const Room& room) {
        for (const ObjectList& list : room.lists)
            for (const Object& object : list)
                if (is_object_id(object.id)) counts_[object.id] += object.size + 1;
    }

    int of(std::initializer_list<int> ids) const {
        int count = 0;
        for (const int id : ids) count += counts_[id];
        return count;
    }

private:
    std::array<int, 0x1000> counts_{};
};

template <class Values, class Predicate>
int count_where(const Values& values, Predicate predicate) {
    return static_cast<int>(std::ranges::count_if(values, predicate));
}

// A value is let through if one of `before` has it too: the ROM came that way.
template <class Value>
std::string why_out_of_range(const Value& value, std::span<const Value> before) {
    for (const Field<Value>& field : fields_of<Value>()) {
        const int number = value.*field.member;
        if (number >= field.min && number <= field.max) continue;
        if (std::ranges::find(before, number, field.member) != before.end()) continue;
        return fmt::format("{} must be from {} to {}, not {}", field.name, number_text(field.min, field.digits),
                           number_text(field.max, field.digits), number_text(number, field.digits));
    }
    return {};
}

std::string why_refused(const Object& object, const ObjectList&, const Project&) {
    if (object.chest)
        if (std::string why = why_out_of_range<Chest>(*object.chest, {}); !why.empty()) return why;
    return why_unstorable(object);
}

std::string why_refused(const Door& door, const std::vector<Door>& before, const Project&) {
    const bool known = std::ranges::count(before, door.type, &Door::type) != 0;
    return door.type % 2 == 0 || known ? "" : fmt::format("type must be even, not 0x{:02X}", door.type);
}

std::string why_refused(const Sprite& sprite, const std::vector<Sprite>& before, const Project& project) {
    const bool known = !project.name(sprite.overlord ? "overlords" : "sprites", sprite.id).empty() ||
                       std::ranges::any_of(before, [&](const Sprite& other) {
                           return other.id == sprite.id && other.overlord == sprite.overlord;
                       });
    const bool crashes = sprite.overlord ? sprite.id > 0x1A : sprite.id == 0x03 || sprite.id > 0xF2;
    if (crashes && !known)
        return fmt::format(
            "the game has no {} 0x{:02X} and would crash. If your hack adds it, name it in the project file",
            sprite.overlord ? "overlord" : "sprite", sprite.id);
    return why_unstorable(sprite);
}

template <class Value>
void check_things(const std::string& where, Thing thing, const std::vector<Value>& before,
                  const std::vector<Value>& after, const Project& project) {
    const auto first = std::ranges::mismatch(after, before).in1;
    const auto last = std::mismatch(after.rbegin(), std::reverse_iterator(first), before.rbegin(), before.rend()).first;
    thing.index = static_cast<int>(first - after.begin());
    for (const Value& value : std::span(first, last.base())) {
        std::string why = why_out_of_range<Value>(value, before);
        if constexpr (requires { why_refused(value, before, project); }) {
            if (why.empty()) why = why_refused(value, before, project);
        }
        if (!why.empty() && std::ranges::count(before, value) == 0) fail("{}, {}: {}", where, thing_text(thing), why);
        ++thing.index;
    }
}

void check_header(const std::string& where, const Room& before, const Room& after, const Project& project) {
    std::vector<Header> known = {before.header};
    for (const auto tag : {&Header::tag1, &Header::tag2})
        if (!project.name("tags", after.header.*tag).empty()) known.emplace_back().*tag = after.header.*tag;
    if (const std::string why = why_out_of_range<Header>(after.header, known); !why.empty()) fail("{}: {}", where, why);

    for (const Field<Header>& field : fields_of<Header>()) {
        const int target = after.header.*field.member;
        const bool is_link = field.max == 0x1FF;
        if (!is_link || target == before.header.*field.member) continue;
        const int first = after.id & 0x100;
        const int last = std::min(first + 0xFF, room_count - 1);
        if (target < first || target > last)
            fail("{}: {} cannot lead to room 0x{:03X}. From here the game reaches only rooms 0x{:03X} to 0x{:03X}",
                 where, field.name, target, first, last);
    }
}

} // namespace

std::vector<Meter> room_meters(const Room& room) {
    constexpr int exit_marker = 0x12;
    constexpr int dungeon_marker = 0x14;
    constexpr int layer_marker = 0x16;
    const auto doors_of = [&](int type) { return static_cast<int>(std::ranges::count(room.doors, type, &Door::type)); };
    const auto takes_slot = [](const Door& door) { return door.type < exit_marker || door.type > layer_marker; };
    // A north or west door inside the room brings a twin, eight slots on.
    const bool twins = std::ranges::any_of(room.doors, [&](const Door& door) {
        return takes_slot(door) && door.direction % 2 == 0 && door.position >= 6;
    });
    const Tally tally(room);
    const int liftables = tally.of({0x095, 0x096, 0x0BC, 0x0BD, 0xF96, 0xFAB, pot_id, 0xFB0}) +
                          4 * tally.of({0xFAC, 0xFC7}) + static_cast<int>(room.blocks.size() + room.torches.size());
    const int stairs = static_cast<int>(stairs_in(room).size());
    const int overlords = count_where(room.sprites, [](const Sprite& sprite) { return sprite.overlord != 0; });
    return {
        {"doors", "Doors and door markers", static_cast<int>(room.doors.size()), 16},
        {"door-slots", twins ? "Doors, with one inside the room" : "Doors", count_where(room.doors, takes_slot),
         twins ? 8 : 16},
        {"exits", "Exit markers", doors_of(exit_marker), 4},
        {"layer-swaps", "Layer-swap markers", doors_of(layer_marker), 8},
        {"dungeon-swaps", "Dungeon-swap markers", doors_of(dungeon_marker), 8},
        {"chests", "Chests and big-key locks", tally.of({small_chest_id, big_chest_id, big_key_lock_id}), 6},
        {"stairs", "Stairs to other rooms", stairs, 4},
        {"inner-stairs", "Stairs within the room", tally.of({0x130, 0x131, 0x132, 0x133, 0x135, 0x136, 0xF9B}), 4},
        {"liftables", "Pots, pegs, blocks and torches", liftables, 16},
        {"stars", "Star tiles", tally.of({0x11F}), 8},
        {"sprites", "Sprites", static_cast<int>(room.sprites.size()) - overlords, 16},
        {"overlords", "Overlords", overlords, 8},
        {"items", "Pot items", static_cast<int>(room.items.size()), 16, false},
    };
}

std::string why_unstorable(const Object& object) {
    if (!is_object_id(object.id))
        return fmt::format("there is no object {}: ids are 0x000-0x0F7, 0x100-0x13F and 0xF80-0xFFF",
                           number_text(object.id, 3));
    if (!has_size(object.id) && object.size != 0) return fmt::format("object 0x{:03X} has no size", object.id);
    if (object.chest && !is_chest(object.id)) return fmt::format("object 0x{:03X} is not a chest", object.id);
    if (object.id >= 0x100 && object.id < 0xF80) {
        if (object.x == 63 && object.y >= 60)
            return fmt::format("the game would read object 0x{:03X} at 63, {} as the end of the list", object.id,
                               object.y);
        return {};
    }
    if (object.x == 63)
        return fmt::format("the game cannot store object 0x{:03X} in column 63; 62 is the last", object.id);
    const bool reads_as_marker = has_size(object.id) ? object.size == 3 : (object.id & 0xF) == 0xC;
    if (object.x == 60 && object.y == 63 && reads_as_marker)
        return fmt::format("the game would read object 0x{:03X} at 60, 63 as the start of the doors", object.id);
    return {};
}

std::string why_unstorable(const Sprite& sprite) {
    if (sprite.overlord && (sprite.key != 0 || sprite.subtype % 8 != 0)) return "an overlord has no subtype or key";
    if (sprite.overlord && sprite.id == key_marker_id) return "the game would read overlord 0xE4 as a sprite";
    if (!sprite.overlord && sprite.id != key_marker_id && sprite.subtype % 8 == 7)
        return fmt::format("the game would read a sprite of subtype {} as an overlord", sprite.subtype);
    if (sprite.layer == 1 && sprite.subtype >= 24) {
        if (sprite.y == 31) return "in row 31 of the lower layer, a subtype from 24 up would end the list of sprites";
        if (sprite.id == key_marker_id && sprite.y >= 29)
            return "the game would read this key as another sprite's drop";
    }
    return {};
}

void check_room(Place place, const Room& before, const Room& after, const Project& project) {
    const std::string where = place_text(place);
    if (after.header != before.header) check_header(where, before, after, project);
    for (int list = 0; list < list_count; ++list)
        check_things(where, {Kind::object, 0, list}, before.lists[list], after.lists[list], project);
    check_things(where, {Kind::door}, before.doors, after.doors, project);
    check_things(where, {Kind::sprite}, before.sprites, after.sprites, project);
    check_things(where, {Kind::item}, before.items, after.items, project);
    check_things(where, {Kind::block}, before.blocks, after.blocks, project);
    check_things(where, {Kind::torch}, before.torches, after.torches, project);

    const auto excess = [](const Meter& meter) { return meter.used - meter.limit; };
    const std::vector<Meter> now = room_meters(after);
    for (std::size_t i = 0; i < now.size(); ++i)
        if (now[i].enforced && excess(now[i]) > 0 && excess(now[i]) > excess(room_meters(before)[i]))
            fail("{}: {} would number {}, and the game's limit is {}", where, now[i].title, now[i].used, now[i].limit);
}

void check_entrance(const std::string& name, const Entrance& before, const Entrance& after) {
    if (const std::string why = why_out_of_range<Entrance>(after, {&before, 1}); !why.empty())
        fail("{}: {}", name, why);
    if (after.dungeon != before.dungeon && after.dungeon != 0xFF && (after.dungeon % 2 != 0 || after.dungeon > 0x1A))
        fail("{}: dungeon must be even and at most 0x1A, or 0xFF for none, not 0x{:02X}", name, after.dungeon);
}

void check_palette_set(int id, const PaletteSet& before, const PaletteSet& after) {
    std::string why = why_out_of_range<PaletteSet>(after, {&before, 1});
    if (why.empty() && after.background != before.background && after.background % 2 != 0)
        why = "background must be even";
    if (!why.empty()) fail("Palette set 0x{:02X}: {}", id, why);
}

} // namespace diorama::dungeon
