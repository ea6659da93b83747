#include "commands/arguments.hpp"
#include "engine/doors.hpp"
#include "model/edits.hpp"
#include "panels/labels.hpp"
#include "panels/parts.hpp"
#include "panels/room_card.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

using Action = std::function<void(Workspace&)>;

void add_view_command(Command command, Action action) {
    command.kinds = document_kind;
    if ((command.flags & DIORAMA_COMMAND_EDITS) == 0) command.flags |= DIORAMA_COMMAND_WINDOW;
    command.run = [action = std::move(action)](Call& call) {
        action(Workspace::of(call.document()));
        return Json();
    };
    add_command(command);
}

void add_view_toggle(Command command, bool Workspace::*flag, const char* remembered_as = nullptr) {
    command.menus = "View:5";
    command.checked = [flag](Document document) { return Workspace::of(document).*flag; };
    add_view_command(std::move(command), [=](Workspace& workspace) {
        workspace.*flag = !(workspace.*flag);
        if (remembered_as) set_setting(remembered_as, workspace.*flag);
    });
}

Json show_place(Call& call) {
    Workspace& workspace = Workspace::of(call.document());
    DungeonEditor& editor = workspace.editor();
    const Globals& globals = workspace.dungeon().globals();
    std::optional<Thing> thing;
    if (call.has("thing")) thing = parse_thing(call.text("thing"));
    if (call.has("entrance")) thing = Thing{Kind::entrance, call.integer("entrance")};
    if (call.has("spawn")) thing = Thing{Kind::spawn, call.integer("spawn")};

    Place place = place_argument(call);
    if (thing && is_arrival(*thing)) {
        if (thing->index < 0 ||
            thing->index >= std::ssize(thing->kind == Kind::spawn ? globals.spawns : globals.entrances))
            fail("The ROM has no {}", thing_text(*thing));
        // One that leads past the last room is still selected, so that it can be put right.
        if (const int room = arrival_of(globals, *thing).room; room < room_count) place = {Place::room, room};
    } else if (thing && !holds(workspace.dungeon().room_at(place), *thing)) {
        fail("{} has no {}", place_text(place), thing_text(*thing));
    }
    const bool has_tile = call.has("x") || call.has("y");
    if (has_tile)
        workspace.tile = ChosenTile{place.type == Place::room ? place.number : editor.room(),
                                    call.integer("x", 0, room_tiles - 1), call.integer("y", 0, room_tiles - 1)};

    workspace.show(place, call.flag("card"));
    if (thing || has_tile) {
        editor.select(thing ? Things{*thing} : Things());
        workspace.tool = Tool::select;
        workspace.front_card().reveal_selection();
    }
    return JsonObject{{"room", editor.room()}};
}

void add_navigation() {
    add_command({.id = "dungeon.show",
                 .title = "Show a Place",
                 .help = "Brings a room, layout or overlay to the front, and selects a thing or marks a tile in it",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW | DIORAMA_COMMAND_HIDDEN,
                 .parameters = with_place({{"thing", Type::text, "What to select, such as object:0:3 or door:1"},
                                           {"entrance", Type::integer, "An entrance to select, in its room"},
                                           {"spawn", Type::integer, "A spawn point to select, in its room"},
                                           {"x", Type::integer, "Column of a tile to mark"},
                                           {"y", Type::integer, "Row of that tile"},
                                           {"card", Type::boolean, "Open it in a card of its own"}}),
                 .run = show_place});
    add_view_command({.id = "dungeon.find-room",
                      .title = "Find a Room",
                      .help = "Puts the cursor in the room list's search",
                      .menus = "Dungeon:1",
                      .shortcut = "Ctrl+F",
                      .icon = "search"},
                     [](Workspace& workspace) { workspace.finding = show_panel(rooms_panel); });
    add_view_command({.id = "dungeon.back",
                      .title = "Back to the Last Room",
                      .help = "Returns to the room shown before this one",
                      .menus = "Dungeon:1",
                      .shortcut = "Alt+Backspace",
                      .icon = "arrow-left",
                      .enabled = [](Document document) { return Workspace::of(document).can_go_back(); }},
                     &Workspace::go_back);
    add_view_command({.id = "dungeon.rename-room",
                      .title = "Rename Room",
                      .help = "Puts the cursor in the inspector's name field",
                      .menus = "Dungeon:1",
                      .shortcut = "F2",
                      .icon = "i-cursor"},
                     [](Workspace& workspace) {
                         workspace.show({Place::room, workspace.editor().room()});
                         workspace.editor().select({});
                         workspace.renaming = show_panel(inspector_panel);
                     });
}

void add_arrow_commands() {
    constexpr std::array keys{"Up", "Down", "Left", "Right"};
    constexpr std::array<Offset, direction_count> ways{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    for (int direction = 0; direction < direction_count; ++direction) {
        const std::string compass = lower_case(names::name(names::Table::direction, direction));
        const std::string key = keys[direction];
        add_view_command({.id = "dungeon.go-" + compass,
                          .title = fmt::format("Go {}", names::name(names::Table::direction, direction)),
                          .help = "Shows the next room on the grid",
                          .flags = DIORAMA_COMMAND_REPEATS,
                          .shortcut = "Alt+" + key},
                         [direction](Workspace& workspace) {
                             if (const int room = room_beside(workspace.editor().room(), direction); room != no_room)
                                 workspace.show({Place::room, room});
                         });
        for (const bool far : {false, true}) {
            add_view_command(
                {.id = "dungeon.nudge-" + lower_case(key) + (far ? "-far" : ""),
                 .title = "Nudge " + key + (far ? " Four Tiles" : ""),
                 .help = "Moves the selection",
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_REPEATS | DIORAMA_COMMAND_HIDDEN,
                 .shortcut = far ? "Shift+" + key : key,
                 .enabled = [](Document document) { return !document.editor<DungeonEditor>().selected().empty(); }},
                [way = ways[direction], far](Workspace& workspace) {
                    const DungeonEditor& editor = workspace.editor();
                    const int step = far ? 4 : move_step(editor.selected().keys());
                    run_command("dungeon.move", editor.document(),
                                {{"dx", way.x * step}, {"dy", way.y * step}, {"clamp", true}});
                    name_step("Nudge",
                              "nudge " + to_json(things_json(editor.selected().keys())) + place_text(editor.place()));
                });
        }
    }
}

void add_tools() {
    add_view_command({.id = "dungeon.select-all",
                      .title = "Select All",
                      .help = "Selects everything in the room that is not hidden",
                      .menus = "Edit:4",
                      .shortcut = "Ctrl+A"},
                     [](Workspace& workspace) {
                         const Place place = workspace.editor().place();
                         const Room room = workspace.dungeon().room_at(place);
                         Things things = all_things(room);
                         std::erase_if(things,
                                       [&](Thing thing) { return !workspace.visibility(place).shows(room, thing); });
                         workspace.editor().select(things);
                     });
    add_view_command({.id = "dungeon.deselect",
                      .title = "Cancel or Deselect",
                      .help = "Puts the tool away, or else deselects",
                      .menus = "Edit:4",
                      .shortcut = "Escape"},
                     [](Workspace& workspace) {
                         if (workspace.tool != Tool::select) workspace.tool = Tool::select;
                         else workspace.editor().select({});
                     });
    add_view_command({.id = "dungeon.select-tool",
                      .title = "Select and Move",
                      .help = "The tool that picks, drags and resizes things",
                      .menus = "Dungeon:2",
                      .shortcut = "Q W",
                      .icon = "mouse-pointer",
                      .checked = [](Document document) { return Workspace::of(document).tool == Tool::select; }},
                     [](Workspace& workspace) { workspace.tool = Tool::select; });
    add_view_command(
        {.id = "dungeon.collision-tool",
         .title = "Collision Brush",
         .help = "The tool that overrides what the player can walk on",
         .menus = "Dungeon:2",
         .shortcut = "B",
         .icon = "paint-brush",
         .checked = [](Document document) { return Workspace::of(document).tool == Tool::paint; }},
        [](Workspace& workspace) { workspace.tool = workspace.tool == Tool::paint ? Tool::select : Tool::paint; });
    add_view_command({.id = "dungeon.frame",
                      .title = "Frame Selection",
                      .help = "Fits the selection, or else the room, to the canvas",
                      .menus = "View:5",
                      .shortcut = "F",
                      .icon = "crosshairs"},
                     [](Workspace& workspace) { workspace.front_card().frame_selection(); });
    add_view_toggle(
        {.id = "dungeon.grid", .title = "Grid", .help = "Shows the tile grid", .shortcut = "G", .icon = "th"},
        &Workspace::grid, "grid");
    add_view_toggle({.id = "dungeon.collision",
                     .title = "Collision",
                     .help = "Colours each tile by what it does to the player",
                     .shortcut = "C",
                     .icon = "shield"},
                    &Workspace::collision);
    add_view_toggle({.id = "dungeon.animate",
                     .title = "Animate Tiles",
                     .help = "Runs water, torches and conveyors",
                     .shortcut = "A",
                     .icon = "film"},
                    &Workspace::animate);
}

Json list_names(Call& call) {
    using names::Table;
    const Project& project = call.editor<DungeonEditor>().project();
    JsonArray rows;
    for (const Table table : {Table::object, Table::sprite, Table::overlord, Table::door, Table::chest_item,
                              Table::pot_item, Table::tag, Table::dungeon}) {
        if (name_group(table) != call.text("group")) continue;
        for (const int id : named_ids(project, table)) {
            const names::Entry* entry = names::find(table, id);
            rows.push_back(JsonObject{{"id", "0x" + names::id_text(table, id)},
                                      {"name", name_in(project, table, id)},
                                      {"category", entry ? entry->category : ""}});
        }
    }
    return JsonObject{{"names", std::move(rows)}};
}

} // namespace

void add_view_commands() {
    add_command({.id = "dungeon.names",
                 .title = "List Names",
                 .help = "Lists ids with the names that the editor shows for them",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"group", Type::text, "Whose names", required, "",
                                 "objects,sprites,overlords,doors,items,potItems,tags,dungeons"}},
                 .run = list_names});
    add_navigation();
    add_arrow_commands();
    add_tools();
}

} // namespace diorama::dungeon
