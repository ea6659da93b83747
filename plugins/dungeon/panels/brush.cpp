#include "panels/brush.hpp"

#include "commands/arguments.hpp"
#include "commands/door_places.hpp"
#include "engine/doors.hpp"
#include "model/edits.hpp"
#include "model/labels.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

// The last chest whose picture covers a tile.
std::optional<Thing> chest_at(const Room& room, int x, int y) {
    std::optional<Thing> found;
    for (const Thing thing : all_things(room)) {
        if (thing.kind != Kind::object) continue;
        const Object& object = room.lists[thing.list][thing.index];
        const TileBox box =
            object.id == big_chest_id ? TileBox{object.x, object.y, 4, 3} : TileBox{object.x, object.y, 2, 2};
        if (is_chest(object.id) && box.contains(x, y)) found = thing;
    }
    return found;
}

// Snaps to the pot whose picture covers the tile, on either layer.
PotItem into_nearest_pot(const Room& room, PotItem item) {
    for (const int layer : {item.layer, 1 - item.layer})
        for (const Offset by : {Offset{0, 0}, Offset{1, 0}, Offset{0, 1}, Offset{1, 1}})
            if (const PotItem moved{item.item, item.x - by.x, item.y - by.y, layer}; object_over(room, moved))
                return moved;
    return item;
}

Proposal propose_filling(const Room& room, Thing thing, int item) {
    return {room, {thing}, "dungeon.set", {{"things", things_json({thing})}, {"item", item}}};
}

// Chests and pots number their items differently.
std::optional<int> item_in_other_form(names::Table table, int item) {
    const auto other = table == names::Table::pot_item ? names::Table::chest_item : names::Table::pot_item;
    if (const auto look = sprite_like(table, item))
        for (const names::Entry& entry : names::entries(other))
            if (sprite_like(other, entry.id) == look) return entry.id;
    return std::nullopt;
}

// An earlier thing that is the same in every way, place included.
std::optional<Thing> twin_of(const Room& room, Thing thing) {
    Thing first = thing;
    visit_peers(room, thing, [&](const auto& peers) {
        first.index = static_cast<int>(std::ranges::find(peers, peers.at(thing.index)) - peers.begin());
    });
    return first == thing ? std::nullopt : std::optional(first);
}

} // namespace

Proposal propose_arrival(const Dungeon& dungeon, const Room& room, Thing thing, Pixel at) {
    at = {std::clamp(at.x, 0, room_pixels - 1), std::clamp(at.y, 0, room_pixels - 1)};
    Entrance moved = arrival_of(dungeon.globals(), thing);
    move_entrance(dungeon, moved, room.id, at);
    return {room,
            {thing},
            thing.kind == Kind::spawn ? "dungeon.move-spawn" : "dungeon.move-entrance",
            {{"id", thing.index}, {"x", at.x}, {"y", at.y}},
            {{thing, moved}}};
}

Proposal propose_placing(const Dungeon& dungeon, const Room& room, const Brush& brush, int list, int size, Pixel at) {
    // The format cannot hold most objects in the last column, and small things are two tiles across.
    const int x = std::clamp(at.x / tile_pixels, 0, room_tiles - 2);
    const int y = std::clamp(at.y / tile_pixels, 0, room_tiles - 2);
    const int layer = list == lower_list ? 1 : 0;
    const int variant = brush.variant ? 1 : 0;
    const auto adding = [&](const char* command, JsonObject arguments, const auto&... what) {
        Proposal proposal{room, {}, command, std::move(arguments)};
        proposal.things = {add_thing(proposal.room, what...)};
        // A double click would leave a second one that nobody can see.
        if (const auto twin = twin_of(proposal.room, proposal.things[0])) return Proposal{room, {*twin}};
        return proposal;
    };

    switch (brush.kind) {
    case Kind::object: {
        Object object{brush.id, x, y, has_size(brush.id) ? size : 0};
        JsonObject arguments{{"list", list}, {"id", object.id}, {"x", x}, {"y", y}, {"size", object.size}};
        if (brush.chest_item) {
            if (const auto chest = chest_at(room, x, y)) return propose_filling(room, *chest, *brush.chest_item);
            const auto pot = object_over(room, into_nearest_pot(room, {0, x, y, layer}));
            if (const auto item = item_in_other_form(names::Table::chest_item, *brush.chest_item); item && pot)
                return propose_filling(room, *pot, *item);
            object.chest = Chest{*brush.chest_item};
            arguments["item"] = *brush.chest_item;
        }
        return adding("dungeon.add-object", arguments, list, object);
    }
    case Kind::door: {
        const Door door = snap_through_wall(room, {.type = brush.id}, at);
        if (const auto there = door_in_place_of(room, door)) {
            Proposal changed{room, {*there}, "dungeon.set", {{"things", things_json({*there})}, {"type", door.type}}};
            changed.room.doors[there->index] = door;
            return changed;
        }
        return adding("dungeon.add-door",
                      {{"type", door.type}, {"direction", door.direction}, {"position", door.position}}, door);
    }
    case Kind::sprite:
        return adding("dungeon.add-sprite",
                      {{"id", brush.id}, {"x", x / 2}, {"y", y / 2}, {"layer", layer}, {"overlord", variant}},
                      Sprite{.id = brush.id, .x = x / 2, .y = y / 2, .layer = layer, .overlord = variant});
    case Kind::item: {
        const auto chest = chest_at(room, x, y);
        if (const auto same = item_in_other_form(names::Table::pot_item, brush.id); same && chest)
            return propose_filling(room, *chest, *same);
        const PotItem item = into_nearest_pot(room, {brush.id, x, y, layer});
        const auto held = std::ranges::find_if(room.items, [&](const PotItem& other) {
            return other.x == item.x && other.y == item.y && other.layer == item.layer;
        });
        if (held != room.items.end())
            return propose_filling(room, {Kind::item, static_cast<int>(held - room.items.begin())}, brush.id);
        if (!object_over(room, item)) {
            Proposal potted =
                adding("dungeon.add-object", {{"list", list}, {"id", pot_id}, {"x", x}, {"y", y}, {"item", item.item}},
                       list, Object{pot_id, x, y});
            set_drop(potted.room, potted.things[0], item.item);
            return potted;
        }
        return adding("dungeon.add-item", {{"item", item.item}, {"x", item.x}, {"y", item.y}, {"layer", item.layer}},
                      item);
    }
    case Kind::block:
        return adding("dungeon.add-block", {{"x", x}, {"y", y}, {"layer", layer}, {"trigger", variant}},
                      Block{x, y, layer, variant});
    case Kind::torch:
        return adding("dungeon.add-torch", {{"x", x}, {"y", y}, {"layer", layer}, {"lit", variant}},
                      Torch{x, y, layer, variant});
    default:
        // The stored place is the player's head, one tile above the feet.
        return propose_arrival(dungeon, room, {brush.kind, brush.id}, {x * tile_pixels, (y - 1) * tile_pixels});
    }
}

} // namespace diorama::dungeon
