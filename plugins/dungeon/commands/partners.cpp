#include "commands/partners.hpp"

#include "checks/rules.hpp"
#include "commands/arguments.hpp"
#include "commands/commands.hpp"
#include "engine/doors.hpp"
#include "model/camera.hpp"
#include "model/edits.hpp"

namespace diorama::dungeon {
namespace {

// Wide and spiral stairs come out at the place where they went in. The straight ones in walls do not.
std::optional<int> opposite_stairs(int id) {
    switch (id) {
    case 0x12D: return 0x12E;
    case 0x12E:
    case 0x12F: return 0x12D;
    case 0x138:
    case 0x139:
    case 0x13A:
    case 0x13B: return id ^ 1;
    default: return std::nullopt;
    }
}

const Object& object_of(const Room& room, Thing thing) { return room.lists[thing.list][thing.index]; }

Destination destination_slot(const Room& room, Thing stairs) {
    const Things all = stairs_in(room);
    return stairs_destinations.at(std::ranges::find(all, stairs) - all.begin());
}

constexpr int upper_arrival = 0, lower_arrival = 2;

// The stairs that belong where these come out, and their list.
std::pair<Object, int> stairs_back(const Room& room, Thing stairs) {
    constexpr int upper_spiral = 0x138, lower_spiral = 0x13A, rows_between_levels = 3;
    Object object = object_of(room, stairs);
    object.id = opposite_stairs(object.id).value_or(object.id);
    const int arrival = room.header.*destination_slot(room, stairs).layer;
    const bool from_lower = stairs.list == lower_list, to_lower = arrival == lower_arrival;
    int list = stairs.list;
    // Spiral stairs come out on the level that the header names, and the lower level's wall stands further in.
    if (object.id >= upper_spiral) {
        object.id = (to_lower ? lower_spiral : upper_spiral) + object.id % 2;
        if (to_lower != from_lower) list = to_lower ? lower_list : 0;
        if (to_lower && !from_lower) object.y += rows_between_levels;
        if (from_lower && arrival == upper_arrival) object.y -= rows_between_levels;
    }
    return {object, list};
}

// The wide and spiral stairs of a room that lead to another.
Things stairs_between(const Dungeon& dungeon, const Room& room, int to) {
    Things found;
    for (const Link& link : links_from(dungeon, room))
        if (link.way == Link::stairs && link.to == to && link.thing && opposite_stairs(object_of(room, *link.thing).id))
            found.push_back(*link.thing);
    return found;
}

void add_stairs_back(Room& next, const Room& room, Thing stairs) {
    const std::pair<Object, int> partner = stairs_back(room, stairs);
    const Object& object = partner.first;
    Thing added = add_thing(next, partner.second, object);
    if (stairs_in(next).size() > stairs_destinations.size())
        fail("{} already has four stairs, which is the game's limit", place_text({Place::room, next.id}));

    // The game needs its kinds of stairs in one order, so those that belong later go after it.
    Things later = stairs_in(next);
    std::erase_if(later, [&](Thing other) {
        return other.list != added.list || stairs_rank(object_of(next, other).id) <= stairs_rank(object.id);
    });
    reorder_things(next, later, Order::front);
    added.index -= static_cast<int>(later.size());

    const Destination back = destination_slot(next, added);
    next.header.*back.room = room.id;
    const int arrival = room.header.*destination_slot(room, stairs).layer;
    next.header.*back.layer =
        stairs.list == lower_list ? lower_arrival : (arrival == lower_arrival ? upper_arrival : arrival);
}

// A room that nobody has touched is given walls like its neighbour's, so that the partner has one to stand in.
void take_look(const Dungeon& dungeon, Header& header, const Header& from) {
    for (const auto field : {&Header::layout, &Header::floor_upper, &Header::floor_lower}) header.*field = from.*field;
    if (!dungeon.read_only(Data::headers).empty()) return;
    for (const auto field : {&Header::blockset, &Header::spriteset, &Header::palette}) header.*field = from.*field;
}

std::vector<Link> links_lacking_partners(const Dungeon& dungeon, const Room& room, const Things& things) {
    std::vector<Link> links = links_from(dungeon, room);
    std::erase_if(links, [&](const Link& link) {
        return !lacks_partner(dungeon, room, link) || std::ranges::count(things, *link.thing) == 0;
    });
    return links;
}

bool selection_lacks_partners(Document document) {
    const auto& editor = document.editor<DungeonEditor>();
    const Dungeon& dungeon = editor.dungeon();
    return editor.place().type == Place::room &&
           !links_lacking_partners(dungeon, dungeon.room(editor.room()), editor.selected().keys()).empty();
}

Json add_partners(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    const Dungeon& dungeon = editor.dungeon();
    const Room& room = dungeon.room(room_argument(call));
    std::map<int, Room> neighbours;
    for (const Link& link : links_lacking_partners(dungeon, room, things_argument(call))) {
        const auto [entry, is_new] = neighbours.try_emplace(link.to, dungeon.room(link.to));
        Room& next = entry->second;
        if (is_new && !dungeon.is_edited(next.id) && is_blank(next)) take_look(dungeon, next.header, room.header);
        if (link.way == Link::stairs) add_stairs_back(next, room, *link.thing);
        else add_thing(next, facing_door(room.doors[link.thing->index]));
    }
    if (neighbours.empty()) fail("None of these is a door, or wide or spiral stairs, with its other end missing");
    Change change;
    JsonArray rooms;
    for (auto& [id, next] : neighbours) {
        rooms.emplace_back(id);
        change.rooms.push_back(std::move(next));
    }
    follow_layouts(dungeon, change);
    return JsonObject{{"changed", editor.commit(std::move(change))}, {"rooms", std::move(rooms)}};
}

} // namespace

bool lacks_partner(const Dungeon& dungeon, const Room& room, const Link& link) {
    if (!link.thing || link.to == no_room) return false;
    if (link.way != Link::stairs) return !link.answered;
    if (link.to == room.id || !opposite_stairs(object_of(room, *link.thing).id)) return false;
    return std::ranges::none_of(links_from(dungeon, dungeon.room(link.to)),
                                [&](const Link& back) { return back.way == Link::stairs && back.to == room.id; });
}

std::optional<JsonObject> stray_partner(const Dungeon& dungeon, const Room& room, const Link& link) {
    if (!link.thing || link.to == no_room || link.to == room.id) return std::nullopt;
    const Room& next = dungeon.room(link.to);
    if (link.thing->kind == Kind::door) {
        if (link.answered) return std::nullopt;
        const Door wanted = facing_door(room.doors[link.thing->index]);
        for (const Link& back : links_from(dungeon, next))
            if (!back.answered && back.to == room.id && back.thing && back.thing->kind == Kind::door)
                return JsonObject{{"things", things_json({*back.thing})},
                                  {"direction", wanted.direction},
                                  {"position", wanted.position}};
        return std::nullopt;
    }
    const Things here = stairs_between(dungeon, room, link.to), there = stairs_between(dungeon, next, room.id);
    const auto meet = [&](Thing stairs, Thing back) {
        const Object wanted = stairs_back(room, stairs).first;
        return wanted.x == object_of(next, back).x && wanted.y == object_of(next, back).y;
    };
    if (std::ranges::count(here, *link.thing) == 0 ||
        std::ranges::any_of(there, [&](Thing back) { return meet(*link.thing, back); }))
        return std::nullopt;
    const Object wanted = stairs_back(room, *link.thing).first;
    for (const Thing back : there)
        if (std::ranges::none_of(here, [&](Thing stairs) { return meet(stairs, back); }))
            return JsonObject{{"things", things_json({back})}, {"x", wanted.x}, {"y", wanted.y}};
    return std::nullopt;
}

void add_partner_command() {
    add_edit({.id = "dungeon.add-partner",
              .title = "Add Partner",
              .help = "Adds the other end of a door or of stairs in the room that it leads to. A blank room takes "
                      "this one's layout, floors, graphics and colours.",
              .parameters = {room_parameter(), things_parameter()},
              .menus = "Dungeon:7,Context",
              .shortcut = "P",
              .icon = "plus",
              .enabled = selection_lacks_partners,
              .run = add_partners});
}

} // namespace diorama::dungeon
