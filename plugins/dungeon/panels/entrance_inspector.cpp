// The inspector's page for an entrance or spawn point.
#include "panels/form.hpp"
#include "panels/parts.hpp"
#include "panels/room_scene.hpp"

namespace diorama::dungeon {
namespace {

const char* set_arrival_command(Thing thing) {
    return thing.kind == Kind::spawn ? "dungeon.set-spawn" : "dungeon.set-entrance";
}

void inspect_bounds(Workspace& workspace, Thing thing, const Entrance& entrance) {
    for (const std::size_t first : {0, 4}) {
        std::array<double, 4> values{};
        std::copy_n(entrance.bounds.begin() + first, values.size(), values.begin());
        const auto outcome =
            ui::numbers(first == 0 ? "Bounds Y" : "Bounds X", values, {0, 0xFF, 0.2, 2, {}, DIORAMA_FIELD_HEX});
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
    for (const auto& [label, value] : {std::pair{"X", &at.x}, std::pair{"Y", &at.y}}) {
        double pixels = *value;
        const auto outcome = ui::number(label, pixels, {0, room_pixels - 1, 0.2, 0, "px"});
        *value = static_cast<int>(pixels);
        if (outcome || outcome.editing()) move(room, at, static_cast<bool>(outcome));
        ui::tooltip("Where the player arrives, in pixels from the room's top left. The camera follows");
    }
    form.flag("Lower layer", &Entrance::layer, "The player walks on the lower layer", 0x10);
    form.flag("Lower level", &Entrance::layer, "The player is drawn behind the upper layer", 0x01);

    if (const auto open = ui::section("Dungeon", "fort-awesome")) {
        form.named("Belongs to", &Entrance::dungeon, Table::dungeon);
        edit_name(workspace, "Called", "dungeons", entrance.dungeon, names::name(Table::dungeon, entrance.dungeon));
        form.number("Floor", &Entrance::floor);
        form.number("Main blockset", &Entrance::blockset);
        form.named("Music", &Entrance::music, Table::music);
        if (is_spawn) form.number("Counts as", &Entrance::entrance);
        else form.named("Doorway", &Entrance::doorway, Table::doorway);
        form.number("Outside door", &Entrance::exit_door);
    }
    show_problems(workspace, thing);
    if (const auto open = ui::section("Camera", "video-camera")) {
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

} // namespace diorama::dungeon
