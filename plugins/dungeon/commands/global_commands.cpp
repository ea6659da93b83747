// Entrances, spawn points, palettes and the user's names.
#include "commands/arguments.hpp"
#include "commands/commands.hpp"
#include "model/camera.hpp"
#include "model/labels.hpp"
#include "sharing/folder.hpp"
#include "sharing/json.hpp"

namespace diorama::dungeon {

namespace {

struct Arrivals {
    Kind kind;
    std::string_view word;
    std::string_view title;
    std::string_view lacks; // the field that only the other kind has
    std::vector<Entrance> Globals::*values;
    std::map<int, Entrance> Change::*changes;
};

constexpr Arrivals arrival_kinds[] = {
    {Kind::entrance, "entrance", "Entrance", "entrance", &Globals::entrances, &Change::entrances},
    {Kind::spawn, "spawn", "Spawn Point", "doorway", &Globals::spawns, &Change::spawns}};

template <class Edit>
Json edit_arrival(Call& call, const Arrivals& kind, Edit&& edit) {
    auto& editor = call.editor<DungeonEditor>();
    const std::vector<Entrance>& all = editor.dungeon().globals().*kind.values;
    const int id = call.integer("id", 0, static_cast<int>(all.size()) - 1);
    Change change;
    edit((change.*kind.changes)[id] = all[id]);
    const Entrance moved = (change.*kind.changes)[id];
    const bool changed = editor.commit(change);
    if (editor.place() == Place{Place::room, moved.room}) editor.select({{kind.kind, id}});
    return JsonObject{{"changed", changed}};
}

void set_arrival(const Call& call, Entrance& entrance) {
    const Entrance old = entrance;
    read_fields(call, entrance);
    // A new room or extent needs a new camera. What the call gives for the camera stands.
    if (entrance.room != old.room || entrance.extent != old.extent || entrance.x != old.x || entrance.y != old.y) {
        const Pixel origin = room_origin(entrance.room);
        const Pixel at{call.has("x") ? entrance.x - origin.x : room_place(old).x,
                       call.has("y") ? entrance.y - origin.y : room_place(old).y};
        if (call.has("extent")) place_entrance(entrance, entrance.room, at);
        else
            move_entrance(call.editor<DungeonEditor>().dungeon(), entrance = old,
                          call.has("room") ? call.integer("room") : old.room, at);
        read_fields(call, entrance);
    }
    if (!call.has("bounds")) return;
    const JsonArray& bounds = call.list("bounds");
    if (bounds.size() != entrance.bounds.size()) fail_usage("--bounds takes 8 numbers, not {}", bounds.size());
    for (std::size_t i = 0; i < bounds.size(); ++i) entrance.bounds[i] = integer_from(bounds[i], 0, 0xFF);
}

void add_arrival_commands(const Arrivals& kind) {
    const Parameter id = id_parameter("id", "Its number", required);
    std::vector<Parameter> fields = {id};
    add_field_parameters<Entrance>(fields);
    std::erase_if(fields, [&](const Parameter& parameter) { return parameter.name == kind.lacks; });
    fields.push_back({"bounds", Type::list, "The camera's eight limits, in screens"});
    add_edit({.id = fmt::format("dungeon.set-{}", kind.word),
              .title = fmt::format("Change {}", kind.title),
              .help = "Sets its fields. A new room, place or extent derives the camera fields that are not given.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = fields,
              .run = [&kind](Call& call) {
                  return edit_arrival(call, kind, [&](Entrance& entrance) { set_arrival(call, entrance); });
              }});
    add_edit({.id = fmt::format("dungeon.move-{}", kind.word),
              .title = fmt::format("Move {}", kind.title),
              .help = "Puts the player at a pixel of a room, and derives the camera.",
              .parameters = {id,
                             id_parameter("room", "Room; its present one if absent"),
                             {"x", Type::integer, "Pixels from the room's left, 0 to 511", required},
                             {"y", Type::integer, "Pixels from the room's top", required}},
              .run = [&kind](Call& call) {
                  return edit_arrival(call, kind, [&](Entrance& entrance) {
                      move_entrance(call.editor<DungeonEditor>().dungeon(), entrance,
                                    call.has("room") ? room_argument(call) : entrance.room,
                                    {call.integer("x"), call.integer("y")});
                  });
              }});
}

Json list_arrivals(Call& call) {
    const Change all = globals_as_change(call.editor<DungeonEditor>().dungeon().globals());
    JsonObject json = change_json({.entrances = all.entrances, .spawns = all.spawns});
    json.erase("version");
    return json;
}

Json set_colour(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    const int id = call.integer("palette", 0, palette_count - 1);
    const int index = call.integer("index", 0, palette_rows * palette_columns - 1);
    Palette palette = editor.dungeon().globals().palettes[id];
    palette[index] = call.integer("colour", 0, 0x7FFF);
    return JsonObject{{"changed", editor.commit({.palettes = {{id, palette}}})}};
}

Json set_palette_set(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    const int id = call.integer("id", 0, palette_set_count - 1);
    PaletteSet set = editor.dungeon().globals().palette_sets[id];
    read_fields(call, set);
    return JsonObject{{"changed", editor.commit({.palette_sets = {{id, set}}})}};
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

Json set_name(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    name_step(call.text("name").empty() ? "Remove a name" : "Rename to " + call.text("name"));
    const bool changed = editor.rename(call.text("group"), call.integer("id", 0, 0xFFFF), call.text("name"));
    return JsonObject{{"changed", changed}, {"project", project_path(call.document().path()).string()}};
}

} // namespace

void add_global_commands() {
    for (const Arrivals& kind : arrival_kinds) add_arrival_commands(kind);
    add_command({.id = "dungeon.entrances",
                 .title = "List Entrances",
                 .help = "Lists the entrances and spawn points, with the fields that set-entrance and set-spawn take.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_arrivals});
    add_edit({.id = "dungeon.set-colour",
              .title = "Change Colour",
              .help = "Sets one colour of a dungeon palette.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = {id_parameter("palette", "Dungeon palette, 0 to 0x13", required),
                             {"index", Type::integer, "0 to 89: six rows of fifteen", required},
                             {"colour", Type::integer, "blue * 1024 + green * 32 + red, each from 0 to 31", required}},
              .run = set_colour});
    std::vector<Parameter> fields = {id_parameter("id", "Palette set, 0 to 0x28", required)};
    add_field_parameters<PaletteSet>(fields);
    add_edit({.id = "dungeon.set-palette-set",
              .title = "Change Palette Set",
              .help = "Chooses the palettes of a set.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = fields,
              .run = set_palette_set});
    add_command({.id = "dungeon.names",
                 .title = "List Names",
                 .help = "Lists ids with the names that the editor shows for them.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"group", Type::text, "Whose names", required, "",
                                 "objects,sprites,overlords,doors,items,potItems,tags,dungeons"}},
                 .run = list_names});
    add_edit({.id = "dungeon.set-name",
              .title = "Name a Room or Id…",
              .help = "Gives something your name, which a save writes to the project file beside the ROM.",
              .parameters = {{"group", Type::text, "What to name", required, "",
                              "rooms,objects,sprites,overlords,doors,items,potItems,tags,entrances,dungeons"},
                             id_parameter("id", "Its number, such as 0x41", required),
                             {"name", Type::text, "The name; empty to remove it", 0, R"("")"}},
              .icon = "tag",
              .run = set_name});
}

} // namespace diorama::dungeon
