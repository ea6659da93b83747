// The list of entrances and spawn points, and their page of the inspector.
#include "panels/form.hpp"
#include "panels/parts.hpp"
#include "panels/room_scene.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

struct EntranceSearch {
    std::string query;
};

const char* set_arrival_command(Thing thing) {
    return thing.kind == Kind::spawn ? "dungeon.set-spawn" : "dungeon.set-entrance";
}

// Its room, and unless the user has named it, its dungeon or what that room holds.
std::string whereabouts(Workspace& workspace, Thing thing) {
    constexpr int no_dungeon = 0xFF;
    const Entrance& entrance = arrival_of(workspace.dungeon().globals(), thing);
    const bool named = thing.kind == Kind::entrance && !workspace.project().name("entrances", thing.index).empty();
    if (named || entrance.room >= room_count) return room_number(entrance.room);
    std::string_view where = workspace.index()[entrance.room].name;
    if (entrance.dungeon != no_dungeon || where.starts_with("Entrance"))
        where = group_title(workspace.project(), entrance.dungeon);
    return fmt::format("{}  {}", where, room_number(entrance.room));
}

void inspect_bounds(Workspace& workspace, Thing thing, const Entrance& entrance) {
    for (const std::size_t first : {0, 4}) {
        std::array<double, 4> values{};
        std::copy_n(entrance.bounds.begin() + first, values.size(), values.begin());
        const auto outcome =
            ui::numbers(first == 0 ? "Row bounds" : "Column bounds", values, {0, 0xFF, 0.2, 2, {}, DIORAMA_FIELD_HEX});
        ui::tooltip("Where the camera stops, in screens: the start for one screen and for two, then the end for one "
                    "and for two");
        if (!outcome) continue;
        JsonArray bounds(entrance.bounds.begin(), entrance.bounds.end());
        for (std::size_t index = 0; index < values.size(); ++index)
            bounds[first + index] = static_cast<int>(values[index]);
        post_command(set_arrival_command(thing), workspace.editor().document(),
                     {{"id", thing.index}, {"bounds", bounds}});
    }
}

} // namespace

void inspect_entrance(Workspace& workspace, Thing thing) {
    using names::Table;
    const Dungeon& dungeon = workspace.dungeon();
    const Document document = workspace.editor().document();
    const Entrance& entrance = arrival_of(dungeon.globals(), thing);
    const bool is_spawn = thing.kind == Kind::spawn;
    ui::text(thing_title(workspace.project(), {}, thing), DIORAMA_TEXT_BOLD);
    const bool renaming = std::exchange(workspace.renaming, false);
    if (!is_spawn) edit_name(workspace, "Name", "entrances", thing.index, "Your name for it", renaming);

    const auto locked = unless_read_only(dungeon, is_spawn ? Data::spawns : Data::entrances);
    const Form<Entrance> form(workspace, {entrance}, [&](const Field<Entrance>& field, Entered entered) {
        if (entered.committed)
            post_command(set_arrival_command(thing), document, {{"id", thing.index}, {field.name, entered.value}});
        else (workspace.preview.arrivals[thing] = entrance).*field.member = entered.value;
    });
    const auto move = [&](int room, Pixel at, bool committed) {
        const Proposal proposal = propose_arrival(dungeon, {.id = room}, thing, at);
        if (!committed) {
            workspace.preview.arrivals = proposal.arrivals;
            return;
        }
        workspace.post(proposal.command, proposal.arguments, Place{Place::room, room});
        workspace.go({Place::room, room}, thing);
    };

    Pixel at = room_place(entrance);
    const int room = workspace.editor().room();
    if (const auto chosen = choose_room(workspace, "Room", entrance.room, 0, room_count)) move(chosen->value, at, true);
    for (const auto& [label, value] : {std::pair{"X", &at.x}, std::pair{"Y", &at.y}})
        if (const auto outcome = ui::integer(label, *value, 0, room_pixels - 1); outcome || outcome.editing())
            move(room, at, static_cast<bool>(outcome));
    form.flag("Lower layer", &Entrance::layer, "The player walks on the lower layer", 0x10);
    form.flag("Lower level", &Entrance::layer, "The player is drawn behind the upper layer", 0x01);

    if (const auto open = ui::section("Dungeon")) {
        form.named("Belongs to", &Entrance::dungeon, Table::dungeon);
        edit_name(workspace, "Called", "dungeons", entrance.dungeon, names::name(Table::dungeon, entrance.dungeon));
        form.number("Floor", &Entrance::floor);
        form.number("Main blockset", &Entrance::blockset);
        form.named("Music", &Entrance::music, Table::music);
        if (is_spawn) form.number("Counts as", &Entrance::entrance);
        else form.named("Doorway", &Entrance::doorway, Table::doorway);
        form.number("Outside door", &Entrance::exit_door);
    }
    if (const auto open = ui::section("Camera")) {
        form.flag("Wide room", &Entrance::extent, "The camera may cross the room's middle from side to side", 0x20);
        form.flag("Tall room", &Entrance::extent, "The camera may cross the room's middle from top to bottom", 0x02);
        if (ui::button("Derive from the position", "magic", DIORAMA_BUTTON_WIDE)) move(room, at, true);
        ui::tooltip("Works out the numbers below from the entrance's place and the room's layout");
        form.number("Scroll X", &Entrance::scroll_x);
        form.number("Scroll Y", &Entrance::scroll_y);
        form.number("Trigger X", &Entrance::trigger_x);
        form.number("Trigger Y", &Entrance::trigger_y);
        form.number("Quadrant", &Entrance::quadrant);
        inspect_bounds(workspace, thing, entrance);
    }
}

void draw_entrance_list(Workspace& workspace) {
    DungeonEditor& editor = workspace.editor();
    const Globals& globals = workspace.dungeon().globals();
    std::string& query = editor.state<EntranceSearch>().query;
    const bool takes_first = search_entered(query, "Number, room or dungeon");

    const auto room_of = [&](Thing thing) { return Place{Place::room, arrival_of(globals, thing).room}; };
    Things listed;
    for (const Kind kind : {Kind::entrance, Kind::spawn}) {
        for (int index = 0; index < std::ssize(kind == Kind::spawn ? globals.spawns : globals.entrances); ++index) {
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
    ui::list(listed.size(), [&](std::size_t index) {
        const Thing thing = listed[index];
        const Place place = room_of(thing);
        const auto row = ui::row({.label = thing_title(workspace.project(), {}, thing),
                                  .icon = kind_icon(thing.kind),
                                  .detail = whereabouts(workspace, thing),
                                  .key = index + 1,
                                  .selected = editor.selected().contains(thing)});
        if (row.clicked()) workspace.go(editor.place(), thing);
        if (row.hovered()) ui::status("Click: go there    Drag onto the room: move it there");
        const Brush brush{thing.kind, thing.index};
        if (ui::drag_source(brush_drag_type, {}, "Move here")) workspace.take_brush(brush);
        else if (place.number < room_count)
            if (const auto open = ui::rich_tooltip()) describe_room(workspace, place.number);
        if (const auto open = ui::context_menu())
            if (ui::menu_item("Place with a Click", "crosshairs")) workspace.take_brush(brush);
    });
}

} // namespace diorama::dungeon
