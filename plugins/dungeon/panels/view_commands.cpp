#include "commands/arguments.hpp"
#include "commands/door_places.hpp"
#include "engine/doors.hpp"
#include "model/edits.hpp"
#include "model/labels.hpp"
#include "panels/parts.hpp"
#include "panels/room_card.hpp"

#include <diorama/kit/text.hpp>
#include <diorama/kit/usual_commands.hpp>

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
                 .help = "Brings a room, layout or overlay to the front, and selects a thing or marks a tile in it.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW | DIORAMA_COMMAND_HIDDEN,
                 .parameters = with_place({{"thing", Type::text, "What to select, such as object:0:3 or door:1"},
                                           id_parameter("entrance", "An entrance to select, in its room"),
                                           {"spawn", Type::integer, "A spawn point to select, in its room"},
                                           {"x", Type::integer, "Column of a tile to mark"},
                                           {"y", Type::integer, "Row of that tile"},
                                           {"card", Type::boolean, "Open it in a card of its own"}}),
                 .run = show_place});
    add_view_command({.id = "dungeon.find-room",
                      .title = "Find a Room",
                      .help = "Puts the cursor in the room list's search.",
                      .menus = "Dungeon:1",
                      .shortcut = "Ctrl+F",
                      .icon = "search"},
                     [](Workspace& workspace) { workspace.finding = show_panel(rooms_panel); });
    add_view_command({.id = "dungeon.back",
                      .title = "Back to the Last Room",
                      .help = "Returns to the room shown before this one.",
                      .menus = "Dungeon:1",
                      .shortcut = "Alt+Backspace",
                      .icon = "arrow-left",
                      .enabled = [](Document document) { return Workspace::of(document).can_go_back(); }},
                     &Workspace::go_back);
    Command rename =
        usual(Usual::rename, {.id = "dungeon.rename-room", .help = "Names the selected entrance, or else the room."});
    rename.menus = "Edit:4"; // on a thing's context menu it would seem to name the thing
    add_view_command(rename, [](Workspace& workspace) {
        const Things& things = workspace.editor().selected().keys();
        if (things.size() != 1 || things[0].kind != Kind::entrance) {
            workspace.show({Place::room, workspace.editor().room()});
            workspace.editor().select({});
        }
        workspace.renaming = show_panel(inspector_panel);
    });
}

// `way` has y up, as keys do.
void nudge_selection(const DungeonEditor& editor, Vec2 way, bool far) {
    const Things& things = editor.selected().keys();
    if (things.size() == 1 && things[0].kind == Kind::door) {
        const Room& room = editor.dungeon().room(editor.room());
        const Door& door = room.doors.at(things[0].index);
        const int along = static_cast<int>(door.direction < west ? way.x : -way.y);
        if (const auto moved = along != 0 ? free_place_along_wall(room, door, along) : std::nullopt)
            run_command("dungeon.set", editor.document(), {{"position", moved->position}});
        return;
    }
    const Vec2 by = way * (far ? 4 : move_step(things));
    run_command("dungeon.move", editor.document(),
                {{"dx", std::lround(by.x)}, {"dy", -std::lround(by.y)}, {"clamp", true}});
}

void add_arrow_commands() {
    constexpr std::array keys{"Up", "Down", "Left", "Right"};
    for (int direction = 0; direction < direction_count; ++direction) {
        const std::string_view compass = names::name(names::Table::direction, direction);
        add_view_command({.id = "dungeon.go-" + lower_case(compass),
                          .title = fmt::format("Go {}", compass),
                          .help = "Shows the next room on the grid.",
                          .flags = DIORAMA_COMMAND_REPEATS,
                          .shortcut = std::string("Alt+") + keys[direction]},
                         [direction](Workspace& workspace) {
                             if (const int room = room_beside(workspace.editor().room(), direction); room != no_room)
                                 workspace.show({Place::room, room});
                         });
    }
    for (Nudge nudge :
         usual_nudges("dungeon", "Moves the selection by a tile, or far by four; a door, along its wall.")) {
        nudge.command.enabled = [](Document document) { return !document.editor<DungeonEditor>().selected().empty(); };
        add_view_command(nudge.command, [way = nudge.direction, far = nudge.far](Workspace& workspace) {
            const DungeonEditor& editor = workspace.editor();
            nudge_selection(editor, way, far);
            name_step("Nudge", "nudge " + to_json(things_json(editor.selected().keys())) + place_text(editor.place()));
        });
    }
}

void add_tools() {
    add_view_command(usual(Usual::select_all,
                           {.id = "dungeon.select-all", .help = "Selects everything in the room that is not hidden."}),
                     [](Workspace& workspace) {
                         const Place place = workspace.editor().place();
                         const Room room = workspace.dungeon().room_at(place);
                         Things things = all_things(room);
                         std::erase_if(things,
                                       [&](Thing thing) { return !workspace.visibility(place).shows(room, thing); });
                         workspace.editor().select(things);
                     });
    add_view_command(
        usual(Usual::deselect, {.id = "dungeon.deselect", .help = "Puts the tool away, or else deselects."}),
        [](Workspace& workspace) {
            if (workspace.tool != Tool::select) workspace.tool = Tool::select;
            else workspace.editor().select({});
        });
    add_view_command({.id = "dungeon.select-tool",
                      .title = "Select Tool",
                      .help = "The tool that picks, drags and resizes things.",
                      .menus = "Dungeon:2",
                      .shortcut = "Q W",
                      .icon = "mouse-pointer",
                      .checked = [](Document document) { return Workspace::of(document).tool == Tool::select; }},
                     [](Workspace& workspace) { workspace.tool = Tool::select; });
    add_view_command(
        {.id = "dungeon.collision-tool",
         .title = "Collision Tool",
         .help = "The tool that overrides what the player can walk on.",
         .menus = "Dungeon:2",
         .shortcut = "B",
         .icon = "paint-brush",
         .checked = [](Document document) { return Workspace::of(document).tool == Tool::paint; }},
        [](Workspace& workspace) { workspace.tool = workspace.tool == Tool::paint ? Tool::select : Tool::paint; });
    add_view_command(
        usual(Usual::frame, {.id = "dungeon.frame", .help = "Fits the selection, or else the room, to the canvas."}),
        [](Workspace& workspace) {
            workspace.front_card().frame_selection();
            ++workspace.framings;
        });
    add_view_toggle(usual(Usual::grid, {.id = "dungeon.grid", .help = "Shows the tile grid."}), &Workspace::grid,
                    "grid");
    add_view_toggle(usual(Usual::collision,
                          {.id = "dungeon.collision", .help = "Colours each tile by what it does to the player."}),
                    &Workspace::collision);
    add_view_toggle({.id = "dungeon.animate",
                     .title = "Animate Tiles",
                     .help = "Runs water, torches and conveyors.",
                     .shortcut = "A",
                     .icon = "film"},
                    &Workspace::animate);
}

} // namespace

void add_view_commands() {
    add_view_command({.id = "dungeon.replace-room",
                      .title = "Replace with Another Room…",
                      .help = "Asks which room this one should be a copy of.",
                      .menus = "Dungeon:7",
                      .icon = "clone"},
                     [](Workspace& workspace) {
                         workspace.show({Place::room, workspace.editor().room()});
                         workspace.replacing = true;
                     });
    add_navigation();
    add_arrow_commands();
    add_tools();
}

} // namespace diorama::dungeon
