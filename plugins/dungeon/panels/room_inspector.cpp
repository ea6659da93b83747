#include "commands/arguments.hpp"
#include "commands/partners.hpp"
#include "engine/doors.hpp"
#include "panels/form.hpp"
#include "panels/parts.hpp"

namespace diorama::dungeon {
namespace {

void offer_stray_partner(Workspace& workspace, const Room& room, const Link& link) {
    const auto arguments = stray_partner(workspace.dungeon(), room, link);
    if (!arguments) return;
    if (link.way == Link::stairs)
        ui::text("The player comes out at this place, and the stairs back stand elsewhere.", DIORAMA_TEXT_WARNING);
    if (ui::button("Move its partner here", "arrows", DIORAMA_BUTTON_WIDE))
        workspace.post("dungeon.set", *arguments, Place{Place::room, link.to});
    ui::tooltip(fmt::format("Moves the other end, in room {}, to meet this one", room_number(link.to)));
}

// The two ends may differ on purpose, as a shutter on one side does, so this only offers.
void offer_matching_partner(Workspace& workspace, const Door& door, int next_room) {
    const Room& next = workspace.dungeon().room(next_room);
    const Door* partner = partner_door(next, door);
    if (!partner || partner->type == door.type) return;
    const Thing thing{Kind::door, static_cast<int>(partner - next.doors.data())};
    ui::fact("Other end", thing_title(workspace.project(), next, thing));
    if (ui::button("Make its partner the same", "clone", DIORAMA_BUTTON_WIDE))
        workspace.post("dungeon.set", {{"things", things_json({thing})}, {"type", door.type}},
                       Place{Place::room, next_room});
    ui::tooltip(fmt::format("Gives the door in room {} this one's type", room_number(next_room)));
}

void inspect_shared_place(Workspace& workspace, Place place) {
    ui::text(workspace.title_of(place), DIORAMA_TEXT_BOLD);
    if (place.type == Place::layout) {
        ui::text("A layout draws a room's outer walls, before its own objects.", DIORAMA_TEXT_DIM);
        list_sharers(workspace, "layout", [&](const Header& header) { return header.layout == place.number; });
    } else {
        ui::text("The game draws an overlay over a room when one of its tags says so.", DIORAMA_TEXT_DIM);
    }
    if (const auto open = ui::section("Shown in the graphics of", "picture-o"))
        room_link(workspace, workspace.editor().room());
}

Form<Header> header_form(Workspace& workspace, const Room& room) {
    return {workspace, {room.header}, [&](const Field<Header>& field, Entered entered) {
                if (entered.committed) workspace.post("dungeon.set-header", {{field.name, entered.value}});
                else workspace.preview.room.emplace(room).header.*field.member = entered.value;
            }};
}

void edit_destination(Workspace& workspace, const Room& room, std::string_view label, Destination destination) {
    const auto form = header_form(workspace, room);
    // The game stores only a destination's low byte.
    const int first = room.id & ~0xFF;
    form.room(label, destination.room, first, first + 0x100);
    const auto scope = ui::named(label);
    form.named("Arrive on", destination.layer, names::Table::arrival_layer);
}

void edit_pits(Workspace& workspace, const Room& room) {
    edit_destination(workspace, room, "Pits", {&Header::pit, &Header::pit_layer});
}

void edit_pit_damage(Workspace& workspace, const Room& room) {
    const auto locked = unless_read_only(workspace.dungeon(), Data::pits);
    header_form(workspace, room)
        .flag("Pits hurt", &Header::damaging_pits, "A fall costs health, instead of leading to another room");
}

// Whether it takes the pits' destination, even while the room has none.
bool is_way_down(const Dungeon& dungeon, const Room& room, Thing thing) {
    if (thing.kind != Kind::object) return false;
    Room alone;
    alone.header.pit = 1;
    alone.lists[0] = {room.lists[thing.list][thing.index]};
    return std::ranges::count(links_from(dungeon, alone), Link::pit, &Link::way) != 0;
}

void inspect_pit(Workspace& workspace, const Room& room) {
    const auto open = ui::section("Leads to", "map-signs");
    if (!open) return;
    if (const auto locked = unless_read_only(workspace.dungeon(), Data::headers)) edit_pits(workspace, room);
    edit_pit_damage(workspace, room);
    const std::vector<Link> links = links_from(workspace.dungeon(), room);
    if (const auto fall = std::ranges::find(links, Link::pit, &Link::way); fall != links.end()) {
        room_link(workspace, fall->to);
        ui::text("A room's pits and warp tiles all lead to one room, and come out at the same place in it.",
                 DIORAMA_TEXT_DIM);
    } else if (room.header.damaging_pits == 0) {
        ui::text("Choose the room that all pits here fall into, or make them hurt.", DIORAMA_TEXT_DIM);
    }
}

void edit_stairs(Workspace& workspace, const Room& room, std::size_t slot) {
    if (slot < stairs_destinations.size())
        edit_destination(workspace, room, fmt::format("Stairs {}", slot + 1), stairs_destinations[slot]);
}

void list_spare_chests(Workspace& workspace, const Room& room) {
    ui::text("The ROM lists these for this room, and no chest holds them. Each new chest takes the first.",
             DIORAMA_TEXT_DIM);
    for (std::size_t index = 0; index < room.spare_chests.size(); ++index)
        ui::fact(fmt::format("Item {}", index + 1),
                 id_and_name(workspace.project(), names::Table::chest_item, room.spare_chests[index].item));
    if (ui::button("Remove them", "trash-o", DIORAMA_BUTTON_WIDE)) workspace.post("dungeon.clear-spare-chests");
}

void list_links(Workspace& workspace, const Room& room) {
    constexpr std::array ways{"door", "warp door", "stairs", "pit"};
    std::set<std::pair<Link::Way, int>> listed;
    for (const Link& link : links_from(workspace.dungeon(), room))
        if (link.to != no_room && listed.emplace(link.way, link.to).second)
            room_link(workspace, link.to, ways.at(link.way));
    if (listed.empty()) ui::text("Nowhere yet. Add a door, stairs or a pit.", DIORAMA_TEXT_DIM);
}

} // namespace

void inspect_link(Workspace& workspace, const Room& room, Thing thing) {
    if (is_way_down(workspace.dungeon(), room, thing)) return inspect_pit(workspace, room);
    if (thing.kind == Kind::door && leads_outdoors(room, room.doors[thing.index])) {
        if (const auto open = ui::section("Leads to", "map-signs"))
            ui::text("Outside. Where on the overworld is set with another tool.", DIORAMA_TEXT_DIM);
        return;
    }
    // Stairs take the header's destinations in drawing order.
    std::size_t stairs = 0;
    for (const Link& link : links_from(workspace.dungeon(), room)) {
        if (link.way == Link::stairs) ++stairs;
        if (link.thing != thing) continue;
        const auto open = ui::section("Leads to", "map-signs");
        if (!open) return;
        if (link.way == Link::stairs) edit_stairs(workspace, room, stairs - 1);
        if (link.to != no_room) room_link(workspace, link.to);
        if (link.way == Link::door && link.answered)
            offer_matching_partner(workspace, room.doors[thing.index], link.to);
        offer_stray_partner(workspace, room, link);
        if (!lacks_partner(workspace.dungeon(), room, link)) continue;
        if (link.way == Link::stairs && link.to % 0x100 == 0)
            ui::text(fmt::format("New stairs lead to room {}. Choose theirs above first.", room_number(link.to)),
                     DIORAMA_TEXT_DIM);
        if (ui::button("Add its partner", "plus", DIORAMA_BUTTON_WIDE))
            workspace.post("dungeon.add-partner", {{"things", things_json({thing})}});
        ui::tooltip(
            fmt::format("Nothing in room {} leads back. This adds the other end there (P)", room_number(link.to)));
    }
}

void inspect_room(Workspace& workspace) {
    using names::Table;
    const Place place = workspace.editor().place();
    if (place.type != Place::room) return inspect_shared_place(workspace, place);
    const Dungeon& dungeon = workspace.dungeon();
    const Room& room = dungeon.room(place.number);
    const RoomSummary& summary = workspace.index()[room.id];

    ui::text(fmt::format("Room {}  ·  {}", room_number(room.id), dungeon_of(workspace, room.id)), DIORAMA_TEXT_BOLD);
    edit_name(workspace, "Name", "rooms", room.id, summary.name, std::exchange(workspace.renaming, false));
    if (summary.group == RoomSummary::unreached) {
        ui::text("Drag an entrance onto it, or join it to rooms that have one.", DIORAMA_TEXT_DIM);
        if (ui::button("Show the entrances", "sign-in", DIORAMA_BUTTON_WIDE)) show_panel(entrances_panel);
    }
    if (!room.spare_chests.empty())
        if (const auto open = ui::section("Spare chest items", "archive")) list_spare_chests(workspace, room);

    const auto form = header_form(workspace, room);
    if (const auto open = ui::section("Walls and floors", "square-o")) {
        const auto locked = unless_read_only(dungeon, Data::objects);
        form.named("Layout", &Header::layout, Table::layout);
        form.by_use("Upper floor", &Header::floor_upper);
        form.by_use("Lower floor", &Header::floor_lower);
    }
    if (const auto open = ui::section("Look", "picture-o")) {
        const auto locked = unless_read_only(dungeon, Data::headers);
        form.by_use("Blockset", &Header::blockset);
        form.by_use("Sprite set", &Header::spriteset);
        form.by_use("Palette set", &Header::palette);
        form.named("Layers", &Header::layer_mode, Table::layer_mode);
        form.flag("Dark", &Header::dark,
                  "The player needs the lamp or a lit torch. To see it so: the eye, then Darkness");
    }
    if (const auto open = ui::section("Behaviour", "bolt")) {
        const auto locked = unless_read_only(dungeon, Data::headers);
        form.named("Tag 1", &Header::tag1, Table::tag);
        form.named("Tag 2", &Header::tag2, Table::tag);
        form.named("Effect", &Header::effect, Table::effect);
        form.named("Collision", &Header::collision_mode, Table::collision_mode);
        form.number("Message", &Header::message);
    }
    if (const auto open = ui::section("Leads to", "map-signs")) list_links(workspace, room);
    if (const auto open = ui::section("Stairs and pits", "level-down", false)) {
        if (const auto locked = unless_read_only(dungeon, Data::headers)) {
            for (std::size_t slot = 0; slot < stairs_destinations.size(); ++slot) edit_stairs(workspace, room, slot);
            edit_pits(workspace, room);
        }
        edit_pit_damage(workspace, room);
    }
    if (const auto open = ui::section("More", "ellipsis-h", false)) {
        form.flag("Layered sprites", &Header::sprite_sort,
                  "Sprites of the lower layer are drawn behind those of the upper");
        form.number("Layout flags", &Header::layout_flags);
        if (room.header.layout < layout_count && ui::button("Edit its layout", "pencil", DIORAMA_BUTTON_WIDE))
            workspace.go({Place::layout, room.header.layout});
        if (room.header.layout < layout_count) ui::tooltip("Changes the walls of every room that has this layout");
    }
}

} // namespace diorama::dungeon
