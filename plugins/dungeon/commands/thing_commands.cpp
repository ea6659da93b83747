// Adding, changing, moving and copying the things in a room.
#include "commands/arguments.hpp"
#include "commands/commands.hpp"
#include "commands/door_places.hpp"
#include "model/camera.hpp"
#include "model/edits.hpp"
#include "model/labels.hpp"
#include "sharing/json.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>
#include <diorama/kit/usual_commands.hpp>

namespace diorama::dungeon {

namespace {

constexpr std::string_view clipping_key = "dioramaDungeonClipping";

// Runs `edit` on a copy of the place and commits that. What `edit` returns becomes the selection, if that place is
// in front.
template <class Edit>
Json edit_place(Call& call, Edit&& edit, Change more = {}) {
    auto& editor = call.editor<DungeonEditor>();
    const Place place = place_argument(call);
    Room room = editor.dungeon().room_at(place);
    const Things things = edit(room);
    Change change = change_at(place, std::move(room));
    change.entrances = std::move(more.entrances);
    change.spawns = std::move(more.spawns);
    const bool changed = editor.commit(std::move(change));
    if (place == editor.place()) editor.select(things);
    return JsonObject{{"changed", changed}, {"things", things_json(things)}};
}

bool has_selection(Document document) { return !document.editor<DungeonEditor>().selected().empty(); }

bool selection_has_layer(Document document) {
    return std::ranges::any_of(document.editor<DungeonEditor>().selected().keys(),
                               [](Thing thing) { return thing.kind != Kind::door && !is_arrival(thing); });
}

std::string target_text(const Call& call, const Things& things) {
    return place_text(place_argument(call)) + to_json(things_json(things));
}

// "Move Chest: Lamp", "Move 3 things".
void name_step_after(const Call& call, std::string_view verb, const Room& room, const Things& things) {
    const bool is_one = things.size() == 1 && (is_arrival(things[0]) || holds(room, things[0]));
    name_step(fmt::format("{} {}", verb,
                          is_one ? thing_name(call.editor<DungeonEditor>().project(), room, things[0])
                                 : counted(things.size(), "thing")));
}

template <class Value>
void add_adding_command(const char* id, const char* title, const char* help,
                        std::initializer_list<std::string_view> needed) {
    std::vector<Parameter> parameters = {room_parameter()};
    add_field_parameters<Value>(parameters, needed);
    add_edit({.id = id, .title = title, .help = help, .parameters = parameters, .run = [](Call& call) {
                  Value value;
                  read_fields(call, value);
                  return edit_place(call, [&](Room& room) {
                      Things added{add_thing(room, value)};
                      name_step_after(call, "Add", room, added);
                      return added;
                  });
              }});
}

// Sets an object's own fields, and what it holds.
std::set<std::string> set_object(const Call& call, Room& room, Thing thing) {
    Object object = room.lists[thing.list][thing.index];
    std::set<std::string> given = read_fields(call, object);
    if (!has_size(object.id) && !call.has("size")) object.size = 0;
    replace_object(room, thing, object);
    object = room.lists[thing.list][thing.index];
    if (is_chest(object.id) && (call.has("item") || call.has("big"))) {
        if (!object.chest) object.chest = Chest{.big = object.id == big_chest_id};
        given.merge(read_fields(call, *object.chest));
        replace_object(room, thing, object);
    } else if (call.has("item") && !hiding_places(object).empty()) {
        const int item = call.integer(*given.emplace("item").first, -1, 0xFF);
        set_drop(room, thing, item < 0 ? std::nullopt : std::optional(item));
    }
    return given;
}

Json add_object(Call& call) {
    return edit_place(call, [&](Room& room) {
        Object object;
        read_fields(call, object);
        if (call.has("item") && is_chest(object.id))
            object.chest = Chest{call.integer("item"), object.id == big_chest_id};
        const Thing added = add_thing(room, call.integer("list", 0, list_count - 1), object);
        if (call.has("item") && !is_chest(object.id)) set_drop(room, added, call.integer("item"));
        name_step_after(call, "Add", room, {added});
        return Things{added};
    });
}

std::vector<Parameter> settable_parameters() {
    std::vector<Parameter> parameters = {id_parameter("id", "Object, sprite or overlord"),
                                         {"x", Type::integer, "Column: tiles, or 16-pixel steps for a sprite"},
                                         {"y", Type::integer, "Row, likewise"},
                                         id_parameter("item", "What a chest, pot or pot item holds; -1 empties a pot")};
    add_field_parameters<Object>(parameters);
    add_field_parameters<Chest>(parameters);
    add_field_parameters<Door>(parameters);
    add_field_parameters<Sprite>(parameters);
    add_field_parameters<Block>(parameters);
    add_field_parameters<Torch>(parameters);
    return parameters;
}

Json set_things(Call& call) {
    const Things things = things_argument(call);
    return edit_place(call, [&](Room& room) {
        name_step_after(call, call.has("size") && !call.has("id") ? "Resize" : "Change", room, things);
        std::set<std::string> used;
        const std::vector<Door> doors_before = room.doors;
        // Objects go last, since they may remove pot items and so renumber them.
        Things in_order = things;
        std::ranges::sort(in_order, std::greater());
        for (const Thing thing : in_order) {
            if (!holds(room, thing)) fail("There is no {} here", thing_text(thing));
            if (thing.kind == Kind::object) used.merge(set_object(call, room, thing));
            else visit_peers(room, thing, [&](auto& peers) { used.merge(read_fields(call, peers[thing.index])); });
        }
        bring_markers_along(room, doors_before);
        for (const Parameter& parameter : settable_parameters())
            if (call.has(parameter.name) && !used.contains(parameter.name))
                fail_usage("--{} applies to none of these things", parameter.name);
        Things left = things;
        std::erase_if(left, [&](Thing thing) { return !holds(room, thing); });
        return left;
    });
}

Parameter move_parameter() { return {"move", Type::list, "Tiles to the right and down, as x,y; instead of dx and dy"}; }

Offset offset_argument(const Call& call) {
    if (!call.has("move"))
        return {call.integer("dx", -room_tiles, room_tiles), call.integer("dy", -room_tiles, room_tiles)};
    const Vec2 by = pair_argument(call, "move");
    for (const double tiles : {by.x, by.y})
        if (tiles != std::round(tiles) || std::abs(tiles) > room_tiles)
            fail_usage("--move takes whole tiles, from -{0} to {0}", room_tiles);
    return {static_cast<int>(by.x), static_cast<int>(by.y)};
}

Json move_by(Call& call) {
    const Things things = things_argument(call);
    const Dungeon& dungeon = call.editor<DungeonEditor>().dungeon();
    Offset by = offset_argument(call);
    if (call.flag("clamp")) by = clamp_move(dungeon.room_at(place_argument(call)), things, by);

    Change arrivals;
    for (const Thing thing : things) {
        if (!is_arrival(thing)) continue;
        Entrance moved = arrival_of(dungeon.globals(), thing);
        Pixel at{room_place(moved).x + by.x * 8, room_place(moved).y + by.y * 8};
        if (call.flag("clamp")) at = {std::clamp(at.x, 0, 511), std::clamp(at.y, 0, 511)};
        if (by != Offset{}) move_entrance(dungeon, moved, moved.room, at);
        (thing.kind == Kind::spawn ? arrivals.spawns : arrivals.entrances)[thing.index] = moved;
    }
    const auto move = [&](Room& room) {
        name_step_after(call, "Move", room, things);
        move_things(room, things, by);
        return Things(things);
    };
    return edit_place(call, move, arrivals);
}

Json resize_by(Call& call, int by) {
    const Things things = things_argument(call);
    name_step("Resize", "Resize " + target_text(call, things));
    return edit_place(call, [&](Room& room) {
        resize_things(room, things, by);
        Things left = things;
        std::erase_if(left, [&](Thing thing) { return thing.kind == Kind::item && !holds(room, thing); });
        return left;
    });
}

Json reorder_to(Call& call, Order order) {
    return edit_place(call, [&](Room& room) { return reorder_things(room, things_argument(call), order); });
}

// Those of its kind go just before a thing, which may be one past the last.
Json reorder_before(Call& call) {
    const Thing anchor = parse_thing(call.text("before"));
    Things things = things_argument(call);
    std::erase_if(things, [&](Thing thing) { return thing.kind != anchor.kind || is_arrival(thing); });
    if (things.empty()) fail_usage("None of these things is of the kind of {}", thing_text(anchor));
    return edit_place(call, [&](Room& room) {
        if (anchor.index > 0 && !holds(room, {anchor.kind, anchor.index - 1, anchor.list}))
            fail("There is no {} here", thing_text(anchor));
        if (anchor.kind == Kind::object) things = change_list(room, things, anchor.list);
        const auto passed = std::ranges::count_if(things, [&](Thing thing) { return thing.index < anchor.index; });
        const int first = anchor.index - static_cast<int>(passed);
        // They go to the end, and then so does all that belongs after them.
        things = reorder_things(room, things, Order::front);
        Things later;
        for (int index = first; index < things.front().index; ++index)
            later.push_back({anchor.kind, index, anchor.list});
        reorder_things(room, later, Order::front);
        for (Thing& thing : things) thing.index -= static_cast<int>(later.size());
        return things;
    });
}

Json move_to_list(Call& call, int list) {
    return edit_place(call, [&](Room& room) { return change_list(room, things_argument(call), list); });
}

void refuse_only_arrivals(const Things& things) {
    if (!things.empty() && std::ranges::all_of(things, is_arrival))
        fail("The game has a fixed number of entrances and spawn points. Move this one to another room, or bring "
             "another here from Entrances");
}

Json delete_chosen(Call& call) {
    return edit_place(call, [&](Room& room) {
        const Things things = things_argument(call);
        refuse_only_arrivals(things);
        name_step_after(call, "Delete", room, things);
        delete_things(room, things);
        return Things();
    });
}

Room chosen_clipping(const Call& call) {
    const Things things = things_argument(call);
    refuse_only_arrivals(things);
    return copy_things(call.editor<DungeonEditor>().dungeon().room_at(place_argument(call)), things);
}

Json duplicate_chosen(Call& call) {
    const Offset by = offset_argument(call);
    return edit_place(call, [&](Room& room) {
        Room clipping = chosen_clipping(call);
        const std::vector<Door> doors = std::exchange(clipping.doors, {});
        Things copies = paste_things(room, clipping, by);
        for (const Door& door : doors) {
            auto beside = free_place_along_wall(room, door, 1);
            if (!beside) beside = free_place_along_wall(room, door, -1);
            if (beside) copies.push_back(add_thing(room, *beside));
        }
        if (copies.empty() && !doors.empty()) fail("That wall has no free place for another door");
        return copies;
    });
}

Json copy_chosen(Call& call) {
    const JsonObject clipping{{clipping_key, room_json(chosen_clipping(call))}};
    set_clipboard(to_json(clipping));
    return JsonObject{{"clipping", clipping}};
}

Room clipping_argument(const Call& call) {
    const std::string text = call.has("clipping") ? to_json(call.json("clipping")) : clipboard();
    if (text.find(clipping_key) == std::string::npos) fail("The clipboard holds nothing copied from a room");
    const JsonText json(text);
    const JsonNode room = json.root()[clipping_key];
    if (!room) fail("This is not a clipping made by dungeon copy");
    return room_from(room);
}

Json paste_clipping(Call& call) {
    Room clipping = clipping_argument(call);
    if (place_argument(call).type != Place::room) change_list(clipping, all_things(clipping), 0);
    const Offset corner = top_left(clipping);
    Offset by{call.has("x") ? call.integer("x", -room_tiles, 2 * room_tiles) - corner.x : 0,
              call.has("y") ? call.integer("y", -room_tiles, 2 * room_tiles) - corner.y : 0};
    const auto& editor = call.editor<DungeonEditor>();
    if (editor.paste_at && !call.has("x") && !call.has("y") && place_argument(call) == editor.place())
        by = {editor.paste_at->x - corner.x, editor.paste_at->y - corner.y};
    const int step = move_step(all_things(clipping));
    by = {by.x / step * step, by.y / step * step};
    return edit_place(call, [&](Room& room) {
        const auto is_there = [&](const Door& door) { return std::ranges::count(room.doors, door) != 0; };
        if (std::erase_if(clipping.doors, is_there) > 0 && all_things(clipping).empty())
            fail("That door is here already. Duplicate adds one further along the wall");
        return paste_things(room, clipping, by);
    });
}

// A command on chosen things. Those in a menu wait for a selection.
void add_selection_edit(Command command) {
    command.parameters.insert(command.parameters.begin(), things_parameter());
    command.parameters = with_place(std::move(command.parameters));
    if (command.menus.empty()) command.flags |= DIORAMA_COMMAND_HIDDEN;
    else if (!command.enabled) command.enabled = has_selection;
    add_edit(std::move(command));
}

void add_adding_commands() {
    std::vector<Parameter> parameters = {
        {"list", Type::integer, "0 and 2 draw on the upper layer, 1 on the lower", 0, "0"}};
    add_field_parameters<Object>(parameters, {"id", "x", "y"});
    parameters.push_back(id_parameter("item", "What a chest or pot holds"));
    add_edit({.id = "dungeon.add-object",
              .title = "Add Object",
              .help = "Appends an object to one of a room's lists.",
              .parameters = with_place(parameters),
              .run = add_object});
    add_adding_command<Door>("dungeon.add-door", "Add Door", "Adds a door.", {"type", "direction", "position"});
    add_adding_command<Sprite>("dungeon.add-sprite", "Add Sprite", "Adds a sprite or an overlord.", {"id", "x", "y"});
    add_adding_command<PotItem>("dungeon.add-item", "Add Pot Item", "Hides an item under what stands on a tile.",
                                {"item", "x", "y"});
    add_adding_command<Block>("dungeon.add-block", "Add Pushable Block", "Adds a block that can be pushed.",
                              {"x", "y"});
    add_adding_command<Torch>("dungeon.add-torch", "Add Torch", "Adds a torch that can be lit.", {"x", "y"});
}

void add_arranging_commands() {
    add_selection_edit({.id = "dungeon.set",
                        .title = "Change Things",
                        .help = "Sets fields of objects, doors, sprites and the rest.",
                        .parameters = settable_parameters(),
                        .run = set_things});
    add_selection_edit(
        {.id = "dungeon.move",
         .title = "Move",
         .help = "Moves things, with what they hold.",
         .parameters = {move_parameter(),
                        {"dx", Type::integer, "Tiles to the right; a sprite moves in steps of two", 0, "0"},
                        {"dy", Type::integer, "Tiles down", 0, "0"},
                        {"clamp", Type::boolean, "Stop at the edge of the room instead of refusing"}},
         .run = move_by});
    add_selection_edit({.id = "dungeon.resize",
                        .title = "Resize",
                        .help = "Makes objects larger or smaller, as far as they go. An area changes both ways.",
                        .parameters = {{"by", Type::integer, "Steps, which may be negative", required}},
                        .run = [](Call& call) { return resize_by(call, call.integer("by", -15, 15)); }});
    add_edit({.id = "dungeon.turn-size",
              .title = "Resize by the Wheel",
              .help = "Sets a size as the wheel does: quick repeats make one undo step.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = with_place({things_parameter(), {"size", Type::integer, "0 to 15", required}}),
              .run = [](Call& call) {
                  const std::string target = target_text(call, things_argument(call));
                  Json result = set_things(call);
                  name_step("Resize", "Resize " + target);
                  return result;
              }});
    add_selection_edit({.id = "dungeon.grow",
                        .title = "Grow",
                        .help = "Makes objects one step larger.",
                        .flags = DIORAMA_COMMAND_REPEATS,
                        .menus = "Edit:5",
                        .shortcut = "=",
                        .icon = "expand",
                        .run = [](Call& call) { return resize_by(call, 1); }});
    add_selection_edit({.id = "dungeon.shrink",
                        .title = "Shrink",
                        .help = "Makes objects one step smaller.",
                        .flags = DIORAMA_COMMAND_REPEATS,
                        .menus = "Edit:5",
                        .shortcut = "-",
                        .icon = "compress",
                        .run = [](Call& call) { return resize_by(call, -1); }});

    struct Reordering {
        const char *word, *id;
        Usual usual;
        Order order;
    };
    static constexpr Reordering reorderings[] = {
        {"front", "dungeon.bring-to-front", Usual::to_front, Order::front},
        {"forward", "dungeon.bring-forward", Usual::forward, Order::forward},
        {"backward", "dungeon.send-backward", Usual::backward, Order::backward},
        {"back", "dungeon.send-to-back", Usual::to_back, Order::back}};
    const std::string about_order = "Changes the order within a list: later things are drawn in front.";
    add_selection_edit({.id = "dungeon.reorder",
                        .title = "Reorder",
                        .help = about_order,
                        .parameters = {{"to", Type::text, "Where", 0, "", "front,forward,backward,back"},
                                       {"before", Type::text, "Instead, just before this thing, such as object:0:3"}},
                        .run = [](Call& call) {
                            if (call.has("before")) return reorder_before(call);
                            const std::string word = call.text("to");
                            return reorder_to(call, std::ranges::find(reorderings, word, &Reordering::word)->order);
                        }});
    for (const Reordering& way : reorderings)
        add_selection_edit(usual(way.usual, {.id = way.id, .help = about_order, .run = [order = way.order](Call& call) {
                                                 return reorder_to(call, order);
                                             }}));

    const std::string about_list = "Moves objects to the end of a list, and other things to its layer.";
    add_selection_edit(
        {.id = "dungeon.set-list",
         .title = "Change List",
         .help = about_list,
         .parameters = {{"list", Type::integer, "0 and 2 draw on the upper layer, 1 on the lower", required}},
         .run = [](Call& call) { return move_to_list(call, call.integer("list", 0, list_count - 1)); }});
    constexpr std::array<std::string_view, list_count> layers = {"Upper", "Lower", "Upper, Last"};
    for (int list = 0; list < list_count; ++list)
        add_selection_edit({.id = fmt::format("dungeon.to-list-{}", list),
                            .title = fmt::format("To List {} ({})", list, layers[list]),
                            .help = about_list,
                            .menus = "Edit:7,Context:7",
                            .shortcut = std::to_string(list + 1),
                            .enabled = selection_has_layer,
                            .run = [list](Call& call) { return move_to_list(call, list); }});
}

void add_copying_commands() {
    add_selection_edit(
        usual(Usual::cut, {.id = "dungeon.cut", .help = "Copies things and deletes them.", .run = [](Call& call) {
                               Json copied = copy_chosen(call);
                               delete_chosen(call);
                               name_step("Cut");
                               return copied;
                           }}));
    add_command(usual(Usual::copy, {.id = "dungeon.copy",
                                    .help = "Copies things, to paste into any room of any ROM.",
                                    .kinds = document_kind,
                                    .parameters = with_place({things_parameter()}),
                                    .enabled = has_selection,
                                    .run = copy_chosen}));
    add_edit(usual(Usual::paste,
                   {.id = "dungeon.paste",
                    .help = "Adds copied things, at the pointer if that is over the room.",
                    .parameters = with_place(
                        {{"x", Type::integer, "Column for the leftmost; where it was copied from if absent"},
                         {"y", Type::integer, "Row for the topmost"},
                         {"clipping", Type::json, "From the result of dungeon copy; the clipboard if absent"}}),
                    .run = paste_clipping}));
    add_selection_edit(
        usual(Usual::duplicate, {.id = "dungeon.duplicate",
                                 .help = "Adds a copy of things beside them; of a door, further along its wall.",
                                 .parameters = {move_parameter(),
                                                {"dx", Type::integer, "Tiles to the right", 0, "2"},
                                                {"dy", Type::integer, "Tiles down", 0, "2"}},
                                 .run = duplicate_chosen}));
    add_selection_edit(usual(
        Usual::remove, {.id = "dungeon.delete", .help = "Deletes things, with what they hold.", .run = delete_chosen}));
}

} // namespace

void add_thing_commands() {
    add_adding_commands();
    add_copying_commands();
    add_arranging_commands();
    add_command({.id = "dungeon.select",
                 .title = "Select",
                 .help = "Goes to a room and selects things in it.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = with_place({{"things", Type::list, "Such as object:0:12,door:1", 0, "[]"}}),
                 .run = [](Call& call) {
                     auto& editor = call.editor<DungeonEditor>();
                     const Place place = place_argument(call);
                     const Things things = things_argument(call);
                     copy_things(editor.dungeon().room_at(place), things); // refuses what is not there
                     editor.show(place);
                     editor.select(things);
                     return editor.selection();
                 }});
}

} // namespace diorama::dungeon
