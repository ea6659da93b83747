#include "model/things.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr std::array<std::string_view, 8> kind_words = {"object", "door",  "sprite",   "item",
                                                        "block",  "torch", "entrance", "spawn"};

Things objects_hiding(const Room& room, const PotItem& item) {
    Things found;
    for (int list = 0; list < list_count; ++list) {
        if ((list == lower_list) != (item.layer == 1)) continue;
        for (int index = 0; index < std::ssize(room.lists[list]); ++index)
            for (const Offset place : hiding_places(room.lists[list][index]))
                if (place == Offset{item.x, item.y}) found.push_back({Kind::object, index, list});
    }
    return found;
}

} // namespace

std::string thing_text(Thing thing) {
    const std::string_view word = kind_words.at(static_cast<std::size_t>(thing.kind));
    if (thing.kind == Kind::object) return fmt::format("{}:{}:{}", word, thing.list, thing.index);
    return fmt::format("{}:{}", word, thing.index);
}

Thing parse_thing(std::string_view text) {
    const std::vector<std::string> parts = split(lower_case(text), ':');
    const auto word = parts.empty() ? kind_words.end() : std::ranges::find(kind_words, parts[0]);
    const auto kind = static_cast<Kind>(word - kind_words.begin());
    if (word != kind_words.end() && parts.size() == (kind == Kind::object ? 3 : 2)) {
        const std::int64_t index = parse_integer(parts.back()).value_or(-1);
        const std::int64_t list = kind == Kind::object ? parse_integer(parts[1]).value_or(-1) : 0;
        if (index >= 0 && index <= 0xFFFF && list >= 0 && list < list_count)
            return {kind, static_cast<int>(index), static_cast<int>(list)};
    }
    fail_usage("\"{}\" names no thing: write object:LIST:INDEX, or door, sprite, item, block, torch, entrance or spawn "
               "and then :INDEX",
               text);
}

bool holds(const Room& room, Thing thing) {
    bool held = false;
    visit_peers(room, thing, [&](const auto& peers) { held = thing.index >= 0 && thing.index < std::ssize(peers); });
    return held;
}

Things all_things(const Room& room) {
    Things things;
    for (Thing thing : thing_groups)
        for (; holds(room, thing); ++thing.index) things.push_back(thing);
    return things;
}

std::vector<Offset> hiding_places(const Object& object) {
    constexpr int pot_column = 0x095;
    constexpr int pot_row = 0x0BC;
    std::vector<Offset> places;
    switch (object.id) {
    case pot_column:
        for (int i = 0; i <= object.size; ++i) places.push_back({object.x, object.y + 2 * i});
        break;
    case pot_row:
        for (int i = 0; i <= object.size; ++i) places.push_back({object.x + 2 * i, object.y});
        break;
    case 0xFAB:
    case 0xFAC:
    case pot_id:
    case 0xFB0:
    case 0xFC7: places.push_back({object.x, object.y}); break;
    default: break;
    }
    return places;
}

std::vector<int> items_under(const Room& room, Thing object) {
    std::vector<int> indices;
    if (object.kind != Kind::object || !holds(room, object)) return indices;
    const std::vector<Offset> places = hiding_places(room.lists[object.list][object.index]);
    for (int index = 0; index < std::ssize(room.items); ++index) {
        const PotItem& item = room.items[index];
        if (std::ranges::count(places, Offset{item.x, item.y}) != 0 && object_over(room, item) == object)
            indices.push_back(index);
    }
    return indices;
}

// Pots stacked on one tile, as after a paste, take that tile's items in turn.
std::optional<Thing> object_over(const Room& room, const PotItem& item) {
    const Things objects = objects_hiding(room, item);
    if (objects.empty()) return std::nullopt;
    std::size_t turn = 0;
    for (const PotItem& other : room.items) {
        if (&other == &item) return objects[std::min(turn, objects.size() - 1)];
        if (other.x == item.x && other.y == item.y && other.layer == item.layer) ++turn;
    }
    return objects.front();
}

Things stairs_in(const Room& room) {
    constexpr std::array ids{0x12D, 0x12E, 0x12F, 0x138, 0x139, 0x13A, 0x13B, 0xF9E,
                             0xF9F, 0xFA0, 0xFA1, 0xFA6, 0xFA7, 0xFA8, 0xFA9};
    Things stairs;
    for (int list = 0; list < list_count; ++list)
        for (int index = 0; index < std::ssize(room.lists[list]); ++index)
            if (const int id = room.lists[list][index].id; !has_size(id) && std::ranges::binary_search(ids, id))
                stairs.push_back({Kind::object, index, list});
    return stairs;
}

std::string place_text(Place place) {
    if (place.type == Place::room) return fmt::format("Room 0x{:03X}", place.number);
    return fmt::format("{} {}", place.type == Place::layout ? "Layout" : "Overlay", place.number);
}

} // namespace diorama::dungeon
