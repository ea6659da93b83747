// The list of entrances and spawn points.
#include "panels/form.hpp"
#include "panels/parts.hpp"
#include "panels/room_card.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

struct EntranceSearch {
    std::string query;
};

// Its room, and unless the user has named it, its dungeon or what that room holds.
std::string whereabouts(Workspace& workspace, Thing thing) {
    constexpr int no_dungeon = 0xFF;
    const Entrance& entrance = arrival_of(workspace.dungeon().globals(), thing);
    const bool named = thing.kind == Kind::entrance && !workspace.project().name("entrances", thing.index).empty();
    if (named || entrance.room >= room_count) return room_number(entrance.room);
    std::string_view where = workspace.index()[entrance.room].name;
    if (entrance.dungeon != no_dungeon || where.starts_with("Entrance"))
        where = group_title(workspace.project(), entrance.dungeon);
    return fmt::format("{}  {}", room_number(entrance.room), where);
}

// Raising a card gives it the keyboard, which the list takes back for Up and Down.
void browse_to_arrival(Workspace& workspace, Thing thing) {
    if (const int room = arrival_of(workspace.dungeon().globals(), thing).room; room < room_count)
        workspace.show({Place::room, room});
    workspace.editor().select({thing});
    workspace.tool = Tool::select;
    workspace.front_card().reveal_selection();
    show_panel(entrances_panel);
}

} // namespace

void draw_entrance_list(Workspace& workspace) {
    DungeonEditor& editor = workspace.editor();
    const Globals& globals = workspace.dungeon().globals();
    std::string& query = editor.state<EntranceSearch>().query;
    const bool takes_first = ui::search_entered(query, "Number, room or dungeon");

    const auto room_of = [&](Thing thing) { return Place{Place::room, arrival_of(globals, thing).room}; };
    Things listed;
    for (const Kind kind : {Kind::entrance, Kind::spawn}) {
        for (int index = 0; index < std::ssize(arrivals_of(globals, kind)); ++index) {
            const Thing thing{kind, index};
            if (query.empty() ||
                matches_search(fmt::format("{} {} {}", thing_title(workspace.project(), {}, thing),
                                           workspace.title_of(room_of(thing)),
                                           group_title(workspace.project(), arrival_of(globals, thing).dungeon)),
                               query))
                listed.push_back(thing);
        }
    }
    if (listed.empty())
        return ui::placeholder("search", "No entrance matches", "Try a number, or a room's or dungeon's name.");

    if (takes_first) workspace.go(editor.place(), listed[0]);
    const auto region = ui::child("List");
    if (!region) return;
    const auto is_selected = [&](Thing thing) { return editor.selected().contains(thing); };
    if (const auto next = row_by_arrows(std::ranges::find_if(listed, is_selected) - listed.begin(), listed.size(),
                                        [](std::size_t) { return true; })) {
        browse_to_arrival(workspace, listed[*next]);
        ui::scroll_to_row(*next);
    }
    ui::list(listed.size(), [&](std::size_t index) {
        const Thing thing = listed[index];
        const Place place = room_of(thing);
        const auto row = ui::row({.label = thing_title(workspace.project(), {}, thing),
                                  .icon = kind_icon(thing.kind),
                                  .detail = whereabouts(workspace, thing),
                                  .key = index + 1,
                                  .selected = editor.selected().contains(thing)});
        if (row.clicked()) browse_to_arrival(workspace, thing);
        if (row.hovered()) ui::status("Click: go there    Drag onto the room: move it there");
        const Brush brush{thing.kind, thing.index};
        if (ui::drag_source(brush_drag_type, {}, "Move here")) workspace.take_brush(brush);
        else if (place.number < room_count)
            if (const auto open = ui::rich_tooltip()) describe_room(workspace, place.number);
        if (const auto open = ui::context_menu()) {
            if (ui::menu_item("Place with a Click", "crosshairs")) workspace.take_brush(brush);
            if (thing.kind == Kind::entrance && ui::menu_item("Rename", "i-cursor")) {
                browse_to_arrival(workspace, thing);
                workspace.renaming = show_panel(inspector_panel);
            }
        }
    });
}

} // namespace diorama::dungeon
