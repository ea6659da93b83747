#include "panels/room_card.hpp"
#include "panels/room_marks.hpp"

namespace diorama::dungeon {
namespace {

void draw_visibility_menu(Visibility& shown) {
    const auto toggle = [](std::string_view label, bool& value, std::string_view help = {}) {
        ui::checkbox(label, value);
        if (!help.empty()) ui::tooltip(help);
    };
    if (const auto table = ui::columns("Columns", {{"", 0}, {"", 0}, {"", 0}})) {
        const auto column = [](std::string_view title) {
            ui::next_cell();
            ui::text(title, DIORAMA_TEXT_DIM);
        };
        column("Layers");
        toggle("Upper layer", shown.look.upper);
        toggle("Lower layer", shown.look.lower);
        toggle("Layout", shown.draw.layout, "The walls that the room shares with others");
        for (int list = 0; list < list_count; ++list) toggle(fmt::format("List {}", list), shown.draw.lists[list]);
        column("Things");
        toggle("Doors", shown.draw.doors);
        toggle("Sprites", shown.draw.sprites);
        toggle("Items", shown.items);
        toggle("Blocks", shown.draw.blocks);
        toggle("Torches", shown.draw.torches);
        toggle("Entrances", shown.entrances);
        column("Also");
        toggle("Markers", shown.markers, "Things that draw nothing, painted collision, and where stairs lead");
        toggle("Hidden chests", shown.draw.hidden_chests, "Chests that a tag has yet to reveal");
        toggle("Darkness", shown.look.dark, "A dark room as the player sees it");
        toggle("Dark World", shown.draw.dark_world, "Skulls in place of pots");
    }
    if (ui::button("Reset", "undo", DIORAMA_BUTTON_WIDE)) shown = {};
}

void choose_tile_type(Workspace& workspace) {
    constexpr auto table = names::Table::tile_type;
    int& type = workspace.tile_type;
    ui::next_width(140);
    const auto open = ui::dropdown("Tile type", type < 0 ? "Erase" : id_and_name(workspace.project(), table, type),
                                   DIORAMA_FIELD_BARE);
    if (!open) return ui::tooltip("The type of tile that the brush paints");
    if (int number = std::max(type, 0); ui::integer("Number", number, 0, 0xFF, DIORAMA_FIELD_HEX)) type = number;
    const auto offer = [&](std::string_view label, int value, std::string_view icon, Colour colour) {
        if (!ui::row({.label = label, .icon = icon, .icon_colour = colour, .selected = value == type}).clicked())
            return;
        type = value;
        ui::close_popup();
    };
    offer("Erase", -1, "eraser", 0);
    for (const names::Entry& entry : names::entries(table))
        offer(id_and_name(workspace.project(), table, entry.id), entry.id, entry.id == 0 ? "square-o" : "square",
              entry.id == 0 ? 0 : tile_type_colour(entry.id));
}

} // namespace

void draw_room_toolbar(Workspace& workspace, RoomCard& card) {
    const auto bar = ui::toolbar();
    const Place place = card.place();
    Visibility& shown = workspace.visibility(place);

    ui::command_button("dungeon.back");
    ui::separator();
    ui::command_button("dungeon.select-tool");
    if (place.type == Place::room) {
        ui::command_button("dungeon.collision-tool");
        ui::next_width(112);
        ui::choice("List", workspace.list, list_titles, DIORAMA_FIELD_BARE);
        ui::tooltip("The list or layer that new things go to, and whose collision shows");
        if (workspace.tool == Tool::paint) choose_tile_type(workspace);
    }
    ui::separator();

    Visibility usual;
    usual.draw.cleared = shown.draw.cleared;
    if (ui::icon_button("Show or hide", "eye", shown != usual)) ui::open_popup("Shown");
    if (const auto open = ui::popup("Shown", 400)) draw_visibility_menu(shown);
    ui::command_button("dungeon.grid");
    // The brush always shows collision, and its dropdown needs the space.
    if (workspace.tool != Tool::paint) {
        ui::command_button("dungeon.collision");
        ui::command_button("dungeon.animate");
    }
    if (ui::icon_button("Show it cleared, with chests and doors open", "unlock", shown.draw.cleared))
        shown.draw.cleared = !shown.draw.cleared;
    ui::separator();

    if (ui::icon_button("Zoom out", "search-minus")) card.viewport().zoom_by(-1);
    if (ui::icon_button("Zoom in", "search-plus")) card.viewport().zoom_by(1);
    ui::command_button("dungeon.frame");
    if (card.panel() == main_card_panel && ui::icon_button("Keep open in a card of its own", "thumb-tack"))
        workspace.post("dungeon.show", {{"card", true}}, place);
    if (place.type != Place::room) return;

    ui::separator();
    if (ui::button("Play", "play", DIORAMA_BUTTON_PRIMARY)) {
        const auto tile = place == workspace.editor().place() ? chosen_tile(workspace.editor()) : workspace.tile;
        workspace.post("dungeon.play",
                       tile && tile->room == place.number
                           ? JsonObject{{"x", tile->x}, {"y", tile->y}, {"layer", tile->layer}}
                           : JsonObject(),
                       place);
    }
    ui::tooltip("Play the edited ROM from the tile last clicked (F5)");
}

} // namespace diorama::dungeon
