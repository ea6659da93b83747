#include "commands/arguments.hpp"
#include "commands/check_commands.hpp"
#include "commands/door_places.hpp"
#include "engine/doors.hpp"
#include "model/edits.hpp"
#include "panels/form.hpp"
#include "panels/parts.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

using names::Table;

struct Inspected {
    Workspace& workspace;
    const Room& room;
    const Things& things; // all of one kind

    bool single() const { return things.size() == 1; }
    void set(std::string_view field, int value) const {
        workspace.post("dungeon.set", {{"things", things_json(things)}, {field, value}});
    }

    // `find(room, thing)` gives a thing's value.
    template <class Value, class Find>
    Form<Value> form(Find find) const {
        std::vector<Value> values;
        values.reserve(things.size());
        for (const Thing thing : things) values.push_back(find(room, thing));
        return {workspace, std::move(values), [this, find](const Field<Value>& field, Entered entered) {
                    if (entered.committed) return set(field.name, entered.value);
                    Room& tried = workspace.preview.room.emplace(room);
                    for (const Thing thing : things) find(tried, thing).*field.member = entered.value;
                }};
    }
    template <class Value>
    Form<Value> form_of(std::vector<Value> Room::*all) const {
        return form<Value>([all](auto& in, Thing thing) -> auto& { return (in.*all).at(thing.index); });
    }
    template <class Value>
    void place_rows(const Form<Value>& rows) const {
        if (single()) {
            rows.tiles("Column", &Value::x, move_step(things));
            rows.tiles("Row", &Value::y, move_step(things));
        }
        if constexpr (requires { &Value::layer; }) rows.choice("Layer", &Value::layer, {"Upper", "Lower"});
    }
};

void inspect_holdings(const Inspected& inspected) {
    Workspace& workspace = inspected.workspace;
    const Room& room = inspected.room;
    const auto object = [&](Thing thing) -> const Object& { return room.lists[thing.list][thing.index]; };
    const auto offer = [&](Table table, const std::function<int(Thing)>& item_of, std::string_view none) {
        const int item = item_of(inspected.things[0]);
        const bool mixed = std::ranges::any_of(inspected.things, [&](Thing thing) { return item_of(thing) != item; });
        const auto entered = choose_named(workspace, "Holds", table, item, mixed ? DIORAMA_FIELD_MIXED : 0, none,
                                          "What the player finds in it");
        if (entered && entered->committed) inspected.set("item", entered->value);
    };

    if (std::ranges::all_of(inspected.things, [&](Thing thing) { return is_chest(object(thing).id); })) {
        const auto locked = unless_read_only(workspace.dungeon(), Data::chests);
        const auto& chest = object(inspected.things[0]).chest;
        offer(
            Table::chest_item, [&](Thing thing) { return object(thing).chest ? object(thing).chest->item : -1; },
            chest ? "" : "No record: it will not open");
        if (bool big = chest && chest->big != 0; chest && ui::checkbox("Needs big key", big))
            inspected.set("big", big ? 1 : 0);
        if (chest) ui::tooltip("It opens only for a player who has the dungeon's big key");
    } else if (std::ranges::all_of(inspected.things,
                                   [&](Thing thing) { return !hiding_places(object(thing)).empty(); })) {
        const auto locked = unless_read_only(workspace.dungeon(), Data::items);
        offer(
            Table::pot_item,
            [&](Thing thing) {
                const auto items = items_under(room, thing);
                return items.empty() ? -1 : room.items[items[0]].item;
            },
            "Empty");
    }
}

// An area's size holds two numbers of two bits each.
void inspect_area(const Inspected& inspected, const Object& object) {
    for (const auto& [label, shift] : {std::pair{"Width", 2}, std::pair{"Height", 0}}) {
        int steps = (object.size >> shift & 3) + 1;
        const auto outcome = ui::integer(label, steps, 1, 4);
        ui::tooltip("1 to 4, in the object's own steps");
        const int size = (object.size & ~(3 << shift)) | (steps - 1) << shift;
        const Thing thing = inspected.things[0];
        if (outcome) inspected.set("size", size);
        else if (outcome.editing())
            inspected.workspace.preview.room.emplace(inspected.room).lists[thing.list][thing.index].size = size;
    }
}

void inspect_objects(const Inspected& inspected) {
    Workspace& workspace = inspected.workspace;
    const Place place = workspace.editor().place();
    constexpr std::array data_by_place{Data::objects, Data::layouts, Data::overlays};
    const auto locked = unless_read_only(workspace.dungeon(), data_by_place.at(place.type));
    const auto find = [](auto& in, Thing thing) -> auto& { return in.lists.at(thing.list).at(thing.index); };
    const auto form = inspected.form<Object>(find);
    const Thing first = inspected.things[0];
    form.named("Object", &Object::id, Table::object);
    inspected.place_rows(form);
    if (const Object& object = find(inspected.room, first);
        inspected.single() && names::resize_of(object.id) == names::Resize::area)
        inspect_area(inspected, object);
    else if (std::ranges::all_of(inspected.things,
                                 [&](Thing thing) { return has_size(find(inspected.room, thing).id); }))
        form.number("Size", &Object::size);
    if (const Object& object = find(inspected.room, first); names::zero_is_longest(object.id) && object.size == 0)
        ui::text("For this object, size 0 is the longest.", DIORAMA_TEXT_DIM);
    if (place.type != Place::room) return;

    const bool mixed = std::ranges::any_of(inspected.things, [&](Thing thing) { return thing.list != first.list; });
    if (const auto list = choose_listed("List", {list_titles.begin(), list_titles.end()}, first.list,
                                        mixed ? DIORAMA_FIELD_MIXED : 0);
        list && list->committed)
        workspace.post("dungeon.set-list", {{"list", list->value}});
    ui::tooltip("The layer that it is drawn on. List 2 is drawn after the other two");
    if (!mixed && first.list == lower_list && hides_lower_layer(inspected.room))
        ui::text("This room does not show its lower layer. Choose another list, or change the room's Layers.",
                 DIORAMA_TEXT_WARNING);
    if (const names::Entry* entry = names::find(Table::object, find(inspected.room, first).id);
        entry && entry->category == names::masks_category && hides_lower_layer(inspected.room))
        ui::text("It opens onto the lower layer, which this room does not show. Set the room's Layers to Lower behind.",
                 DIORAMA_TEXT_WARNING);
    inspect_holdings(inspected);
}

void inspect_sprites(const Inspected& inspected) {
    Workspace& workspace = inspected.workspace;
    const auto locked = unless_read_only(workspace.dungeon(), Data::sprites);
    const auto form = inspected.form_of(&Room::sprites);
    const Sprite& first = inspected.room.sprites[inspected.things[0].index];
    form.named(first.overlord != 0 ? "Overlord" : "Sprite", &Sprite::id, table_of(first));
    inspected.place_rows(form);
    if (first.overlord != 0) return;
    form.number("Subtype", &Sprite::subtype);
    form.choice("Drops", &Sprite::key, {"Nothing", "Small key", "Big key"});
    if (workspace.renderer.sprite_fit(workspace.dungeon(), inspected.room, first) == SpriteFit::lacks_graphics)
        ui::text("This room's sprite set lacks its graphics, so the game will show it garbled.", DIORAMA_TEXT_WARNING);
}

std::vector<std::string> door_places(Door door) {
    constexpr std::array across{"west", "middle", "east"}, down{"north", "middle", "south"};
    std::vector<std::string> places;
    for (door.position = 0; door.position < door_positions; ++door.position)
        places.push_back(fmt::format("{}  {}, {}{}", door.position, is_outer_door(door) ? "Outer" : "Inner",
                                     (door.direction < west ? across : down).at(door.position % 3),
                                     door.position / 3 % 2 == 1 ? ", low" : ""));
    return places;
}

void offer_both_faces(const Inspected& inspected, const Door& door) {
    const Door other = facing_door(door);
    if (!opens_one_face(inspected.room, door) || door_in_place_of(inspected.room, other)) return;
    ui::text("It opens only this face of the wall.", DIORAMA_TEXT_WARNING);
    if (ui::button("Open both faces", "exchange", DIORAMA_BUTTON_WIDE))
        inspected.workspace.post(
            "dungeon.set",
            {{"things", things_json(inspected.things)}, {"direction", other.direction}, {"position", other.position}});
    ui::tooltip("Makes it a north or west door, which opens both");
}

void inspect_alike(const Inspected& inspected) {
    const Dungeon& dungeon = inspected.workspace.dungeon();
    switch (inspected.things[0].kind) {
    case Kind::object: return inspect_objects(inspected);
    case Kind::sprite: return inspect_sprites(inspected);
    case Kind::door: {
        const auto locked = unless_read_only(dungeon, Data::objects);
        const auto form = inspected.form_of(&Room::doors);
        form.named("Door", &Door::type, Table::door);
        if (!inspected.single()) return;
        form.choice("Wall", &Door::direction, {"North", "South", "West", "East"});
        const Door& door = inspected.room.doors[inspected.things[0].index];
        form.choice("Position", &Door::position, door_places(door));
        return offer_both_faces(inspected, door);
    }
    case Kind::item: {
        const auto locked = unless_read_only(dungeon, Data::items);
        const auto form = inspected.form_of(&Room::items);
        form.named("Item", &PotItem::item, Table::pot_item);
        return inspected.place_rows(form);
    }
    case Kind::block: {
        const auto locked = unless_read_only(dungeon, Data::blocks);
        const auto form = inspected.form_of(&Room::blocks);
        inspected.place_rows(form);
        return form.flag("Sets off the tag", &Block::trigger, "Pushing it sets off a room tag that waits for a block");
    }
    case Kind::torch: {
        const auto locked = unless_read_only(dungeon, Data::torches);
        const auto form = inspected.form_of(&Room::torches);
        inspected.place_rows(form);
        return form.flag("Starts lit", &Torch::lit, "It is burning when the player comes in");
    }
    default: return;
    }
}

void draw_thing_actions() {
    const auto row = ui::flow();
    for (const char* verb : {"send-to-back", "send-backward", "bring-forward", "bring-to-front"})
        ui::command_button(std::string("dungeon.") + verb);
    ui::command_button("dungeon.duplicate");
    ui::command_button("dungeon.delete");
}

void offer_kinds(Workspace& workspace, const Things& things) {
    constexpr std::array nouns{"object", "door", "sprite", "pot item", "block", "torch"};
    ui::text("Keep one kind selected to edit its fields together.", DIORAMA_TEXT_DIM);
    std::map<Kind, Things> by_kind;
    for (const Thing thing : things)
        if (!is_arrival(thing)) by_kind[thing.kind].push_back(thing);
    for (const auto& [kind, alike] : by_kind) {
        const std::string label =
            counted(alike.size(), nouns.at(static_cast<std::size_t>(kind)), kind == Kind::torch ? "torches" : "");
        if (ui::button(label, kind_icon(kind), DIORAMA_BUTTON_WIDE)) workspace.editor().select(alike);
    }
}

void inspect_selection(Workspace& workspace) {
    const DungeonEditor& editor = workspace.editor();
    const Things things = editor.selected().keys();
    if (things.empty()) return inspect_room(workspace);
    if (things.size() == 1 && is_arrival(things[0])) return inspect_entrance(workspace, things[0]);

    const Room room = workspace.dungeon().room_at(editor.place());
    ui::text(things.size() == 1 ? thing_title(workspace.project(), room, things[0])
                                : counted(things.size(), "thing") + " selected",
             DIORAMA_TEXT_BOLD);
    draw_thing_actions();
    ui::separator();
    if (std::ranges::all_of(things, [&](Thing thing) { return thing.kind == things[0].kind; }))
        inspect_alike({workspace, room, things});
    else offer_kinds(workspace, things);

    if (things.size() == 1 && editor.place().type == Place::room) {
        inspect_link(workspace, room, things[0]);
        show_problems(workspace, things[0]);
    }
}

} // namespace

void show_problems(Workspace& workspace, Thing thing) {
    for (const std::string& problem : problems_of(workspace.editor(), thing))
        ui::text(problem + ".", DIORAMA_TEXT_WARNING);
}

void draw_inspector(Workspace& workspace) {
    workspace.previewing([&] { inspect_selection(workspace); });
    if (workspace.editor().selected().empty()) return;
    ui::gap();
    if (ui::button("Room properties", "sliders", DIORAMA_BUTTON_WIDE)) workspace.editor().select({});
    ui::tooltip("Deselects, to show the room's own fields (Escape)");
}

} // namespace diorama::dungeon
