#include "engine/connections.hpp"
#include "panels/form.hpp"
#include "panels/parts.hpp"

namespace diorama::dungeon {
namespace {

void inspect_shared_place(Workspace& workspace, Place place) {
    ui::text(workspace.title_of(place), DIORAMA_TEXT_BOLD);
    if (place.type == Place::layout) {
        ui::text("A layout draws a room's outer walls, before its own objects.", DIORAMA_TEXT_DIM);
        list_sharers(workspace, "layout", [&](const Header& header) { return header.layout == place.number; });
    } else {
        ui::text("The game draws an overlay over a room when one of its tags says so.", DIORAMA_TEXT_DIM);
    }
    if (const auto open = ui::section("Shown in the graphics of")) room_link(workspace, workspace.editor().room());
}

Form<Header> header_form(Workspace& workspace, const Room& room) {
    return {workspace, {room.header}, [&](const Field<Header>& field, Entered entered) {
                if (entered.committed) workspace.post("dungeon.set-header", {{field.name, entered.value}});
                else workspace.preview.room.emplace(room).header.*field.member = entered.value;
            }};
}

struct Destination {
    const char* label;
    int Header::*room;
    int Header::*layer;
};

constexpr std::array<Destination, 5> header_destinations{{{"Pits", &Header::pit, &Header::pit_layer},
                                                          {"Stairs 1", &Header::stairs1, &Header::stairs1_layer},
                                                          {"Stairs 2", &Header::stairs2, &Header::stairs2_layer},
                                                          {"Stairs 3", &Header::stairs3, &Header::stairs3_layer},
                                                          {"Stairs 4", &Header::stairs4, &Header::stairs4_layer}}};

void edit_destination(Workspace& workspace, const Room& room, const Destination& destination) {
    const auto form = header_form(workspace, room);
    // The game stores only a destination's low byte.
    const int first = room.id & ~0xFF;
    form.room(destination.label, destination.room, first, first + 0x100);
    const auto scope = ui::named(destination.label);
    form.named("Arrive on", destination.layer, names::Table::arrival_layer);
}

void list_links(Workspace& workspace, const Room& room) {
    constexpr std::array ways{"door", "warp door", "stairs", "pit"};
    std::set<std::pair<Link::Way, int>> listed;
    for (const Link& link : links_from(workspace.dungeon(), room))
        if (link.to != no_room && listed.emplace(link.way, link.to).second)
            room_link(workspace, link.to, ways.at(link.way));
    if (listed.empty()) ui::text("No door, stairs or pit leads out of this room.", DIORAMA_TEXT_DIM);
}

} // namespace

void inspect_link(Workspace& workspace, const Room& room, Thing thing) {
    // Stairs take the header's destinations in drawing order.
    std::size_t stairs = 0;
    for (const Link& link : links_from(workspace.dungeon(), room)) {
        if (link.way == Link::stairs) ++stairs;
        if (link.thing != thing) continue;
        const auto open = ui::section("Leads to");
        if (!open) return;
        if (link.way == Link::pit) edit_destination(workspace, room, header_destinations[0]);
        if (link.way == Link::stairs && stairs < header_destinations.size())
            edit_destination(workspace, room, header_destinations[stairs]);
        if (link.to != no_room) room_link(workspace, link.to);
        if (link.answered) continue;
        ui::text("Nothing there leads back.", DIORAMA_TEXT_WARNING);
        if (thing.kind == Kind::door && link.to != no_room &&
            ui::button("Add its partner", "plus", DIORAMA_BUTTON_WIDE))
            workspace.post("dungeon.add-partner", {{"things", JsonArray{Json(thing_text(thing))}}});
    }
}

void inspect_room(Workspace& workspace) {
    using names::Table;
    const Place place = workspace.editor().place();
    if (place.type != Place::room) return inspect_shared_place(workspace, place);
    const Dungeon& dungeon = workspace.dungeon();
    const Room& room = dungeon.room(place.number);
    const RoomSummary& summary = workspace.index()[room.id];

    ui::text(fmt::format("Room {}  ·  {}", room_number(room.id), group_title(workspace.project(), summary.group)),
             DIORAMA_TEXT_BOLD);
    std::string name(workspace.project().name("rooms", room.id));
    if (ui::text_field("Name", name, summary.name, std::exchange(workspace.renaming, false) ? DIORAMA_FIELD_FOCUS : 0))
        post_command("dungeon.set-name", workspace.editor().document(),
                     {{"group", "rooms"}, {"id", room.id}, {"name", name}});

    const auto form = header_form(workspace, room);
    if (const auto open = ui::section("Walls and floors")) {
        const auto locked = unless_read_only(dungeon, Data::objects);
        form.named("Layout", &Header::layout, Table::layout);
        form.number("Upper floor", &Header::floor_upper);
        form.number("Lower floor", &Header::floor_lower);
    }
    if (const auto open = ui::section("Look")) {
        const auto locked = unless_read_only(dungeon, Data::headers);
        form.number("Blockset", &Header::blockset);
        form.number("Sprite set", &Header::spriteset);
        form.number("Palette set", &Header::palette);
        form.named("Layers", &Header::layer_mode, Table::layer_mode);
        form.flag("Dark", &Header::dark);
    }
    if (const auto open = ui::section("Behaviour")) {
        const auto locked = unless_read_only(dungeon, Data::headers);
        form.named("Tag 1", &Header::tag1, Table::tag);
        form.named("Tag 2", &Header::tag2, Table::tag);
        form.named("Effect", &Header::effect, Table::effect);
        form.named("Collision", &Header::collision_mode, Table::collision_mode);
        form.number("Message", &Header::message);
    }
    if (const auto open = ui::section("Leads to")) list_links(workspace, room);
    if (const auto open = ui::section("Stairs and pits", {}, false)) {
        if (const auto locked = unless_read_only(dungeon, Data::headers))
            for (const Destination& destination : header_destinations) edit_destination(workspace, room, destination);
        const auto locked = unless_read_only(dungeon, Data::pits);
        form.flag("Pits hurt", &Header::damaging_pits);
    }
    if (const auto open = ui::section("More", {}, false)) {
        form.flag("Layered sprites", &Header::sprite_sort);
        form.number("Layout flags", &Header::layout_flags);
        if (room.header.layout < layout_count && ui::button("Edit its layout", "pencil", DIORAMA_BUTTON_WIDE))
            workspace.go({Place::layout, room.header.layout});
    }
}

} // namespace diorama::dungeon
