// Edits of a room as a whole.
#include "commands/arguments.hpp"
#include "commands/commands.hpp"
#include "model/camera.hpp"
#include "model/edits.hpp"
#include "model/labels.hpp"
#include "sharing/folder.hpp"
#include "sharing/json.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {

namespace {

bool commit_room(DungeonEditor& editor, int id, Room room, bool force = false) {
    Change change = change_at({Place::room, id}, std::move(room));
    follow_layouts(editor.dungeon(), change);
    return editor.commit(std::move(change), force);
}

template <class Edit>
Json edit_room(Call& call, Edit&& edit) {
    auto& editor = call.editor<DungeonEditor>();
    const int id = room_argument(call);
    Room room = editor.dungeon().room(id);
    edit(room);
    return JsonObject{{"room", id}, {"changed", commit_room(editor, id, std::move(room))}};
}

Json set_header(Call& call) {
    return edit_room(call, [&](Room& room) {
        const std::set<std::string> given = read_fields(call, room.header);
        if (given.empty()) fail_usage("Give at least one field to set, such as --stairs1");
        name_step(fmt::format("Change {} of room {}",
                              given.size() == 1 ? lower_case(field_title(*given.begin())) : "properties",
                              room_number(room.id)));
    });
}

std::set<int> painted_cells(const Call& call) {
    constexpr int layer_size = room_tiles * room_tiles;
    std::set<int> cells;
    if (call.has("cells")) {
        for (const Json& cell : call.list("cells")) cells.insert(integer_from(cell, 0, collision_cells - 1));
        return cells;
    }
    const int x = call.integer("x", 0, room_tiles - 1);
    const int y = call.integer("y", 0, room_tiles - 1);
    const int width = call.integer("width", 1, room_tiles - x);
    const int height = call.integer("height", 1, room_tiles - y);
    const int first = call.integer("layer", 0, 1) * layer_size + y * room_tiles + x;
    for (int i = 0; i < width * height; ++i) cells.insert(cells.end(), first + i / width * room_tiles + i % width);
    return cells;
}

Json paint_collision(Call& call) {
    const int type = call.integer("type", -1, 0xFF);
    const std::set<int> cells = painted_cells(call);
    if (type >= 0) confirm_collision_hook(call);
    return edit_room(call, [&](Room& room) { paint_cells(room, cells, type); });
}

// What the ROM already holds is taken as it is, even past the plain game's limits.
Json replace_room(Call& call, const Room& from, bool is_from_this_rom = true) {
    auto& editor = call.editor<DungeonEditor>();
    const Room& old = editor.dungeon().room(room_argument(call));
    Room room = from;
    // Links cannot cross between the two hundreds.
    if ((old.id ^ from.id) & 0x100)
        for (const auto link : {&Header::pit, &Header::stairs1, &Header::stairs2, &Header::stairs3, &Header::stairs4})
            room.header.*link = old.header.*link;
    return JsonObject{{"changed", commit_room(editor, old.id, std::move(room), is_from_this_rom)}};
}

Json copy_room(Call& call) {
    return replace_room(call, call.editor<DungeonEditor>().dungeon().room(call.integer("from", 0, room_count - 1)));
}

Json revert_room(Call& call) {
    return replace_room(call, call.editor<DungeonEditor>().dungeon().opened_room(room_argument(call)));
}

Json write_room_file(Call& call) {
    const auto& editor = call.editor<DungeonEditor>();
    const Dungeon& dungeon = editor.dungeon();
    const int id = room_argument(call);
    if (!dungeon.is_edited(id) && !dungeon.damage(id).empty())
        fail("{} could not be read in full. {}", place_text({Place::room, id}), dungeon.damage(id).front());
    const Path out = out_argument(call, {project_path(call.document().path())});
    write_file(out, readable_json(room_json(dungeon.room(id), editor.project().name("rooms", id))));
    return JsonObject{{"path", out.string()},
                      {"message", fmt::format("Wrote room {} to {}", room_number(id), out.filename().string())}};
}

Json read_room_file(Call& call) {
    const RoomFile file = import_room(call.path("from"));
    if (!file.room.collision.empty()) confirm_collision_hook(call);
    const int id = room_argument(call);
    name_step("Import room " + room_number(id));
    Json result = replace_room(call, file.room, false);
    if (!file.name.empty() && call.editor<DungeonEditor>().rename("rooms", id, file.name)) result.at("changed") = true;
    return result;
}

Json describe_place(Call& call) {
    const Dungeon& dungeon = call.editor<DungeonEditor>().dungeon();
    const Place place = place_argument(call);
    const Room room = dungeon.room_at(place);
    JsonObject json = room_json(room);
    if (place.type != Place::room) return JsonObject{{"list0", json["list0"]}};
    json.erase("version");
    json["damage"] = JsonArray(dungeon.damage(room.id).begin(), dungeon.damage(room.id).end());
    return json;
}

} // namespace

void add_room_commands() {
    add_command({.id = "dungeon.room",
                 .title = "Describe Room",
                 .help = "Lists all that a room holds. The second entry of list0 is the thing object:0:1, and so on.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = with_place({}),
                 .run = describe_place});

    std::vector<Parameter> fields = {room_parameter()};
    add_field_parameters<Header>(fields);
    add_edit({.id = "dungeon.set-header",
              .title = "Change Room Properties",
              .help = "Sets fields of a room's header, its floors and its layout.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = fields,
              .run = set_header});
    add_edit({.id = "dungeon.paint-collision",
              .title = "Paint Collision",
              .help = "Gives tiles a collision type of their own.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = {room_parameter(),
                             id_parameter("type", "Collision type, or -1 to erase", required),
                             {"x", Type::integer, "First column"},
                             {"y", Type::integer, "First row"},
                             {"width", Type::integer, "Columns", 0, "1"},
                             {"height", Type::integer, "Rows", 0, "1"},
                             {"layer", Type::integer, "0 upper, 1 lower", 0, "0"},
                             {"cells", Type::list, "In place of a rectangle: layer * 4096 + y * 64 + x for each tile"}},
              .run = paint_collision});
    add_edit({.id = "dungeon.clear-room",
              .title = "Clear Room",
              .help = "Deletes everything in a room, and keeps its properties.",
              .parameters = {room_parameter()},
              .menus = "Dungeon:7",
              .icon = "eraser",
              .run = [](Call& call) { return edit_room(call, [](Room& room) { room = {.header = room.header}; }); }});
    add_edit({.id = "dungeon.copy-room",
              .title = "Replace with Another Room",
              .help = "Makes a room a copy of another.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = {room_parameter(), id_parameter("from", "The room to copy", required)},
              .run = copy_room});
    add_command(
        {.id = "dungeon.export-room",
         .title = "Room as JSON…",
         .help = "Writes one room as a file, which can be put in any room of any ROM.",
         .kinds = document_kind,
         .parameters = {{"out", Type::output_path, "The JSON file to write", required, "", ".json"}, room_parameter()},
         .menus = "File/Export",
         .icon = "file-text-o",
         .run = write_room_file});
    add_edit(
        {.id = "dungeon.import-room",
         .title = "Room from JSON…",
         .help = "Replaces a room with an exported one, whichever number that had.",
         .parameters = {{"from", Type::path, "The room's file", required | positional, "", ".json"}, room_parameter()},
         .menus = "File/Import",
         .icon = "file-text-o",
         .run = read_room_file});
    add_edit({.id = "dungeon.clear-spare-chests",
              .title = "Remove Spare Chest Items",
              .help = "Removes the chest records that a room has beyond its last chest.",
              .flags = DIORAMA_COMMAND_HIDDEN,
              .parameters = {room_parameter()},
              .run = [](Call& call) { return edit_room(call, [](Room& room) { room.spare_chests.clear(); }); }});
    add_edit({.id = "dungeon.revert-room",
              .title = "Revert Room",
              .help = "Puts a room back as it was when the ROM was opened.",
              .parameters = {room_parameter()},
              .menus = "Dungeon:7",
              .icon = "history",
              .enabled =
                  [](Document document) {
                      const auto& editor = document.editor<DungeonEditor>();
                      return editor.dungeon().is_edited(editor.room());
                  },
              .run = revert_room});
}

} // namespace diorama::dungeon
