#include "commands/arguments.hpp"
#include "storage/source.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>

namespace diorama::dungeon {

Parameter id_parameter(std::string_view name, std::string_view help, std::uint32_t flags) {
    return {std::string(name), Type::integer, std::string(help), flags, "", "hex"};
}

Parameter room_parameter() { return id_parameter("room", "The room in front, or one such as 0x031"); }

int room_argument(const Call& call) {
    return call.has("room") ? call.integer("room", 0, room_count - 1) : call.editor<DungeonEditor>().room();
}

JsonArray things_json(const Things& things) {
    JsonArray json;
    for (const Thing thing : things) json.emplace_back(thing_text(thing));
    return json;
}

std::vector<Parameter> with_place(std::vector<Parameter> parameters) {
    parameters.insert(parameters.begin(), room_parameter());
    parameters.push_back({"layout", Type::integer, "Edit this layout, 0 to 7, instead of a room"});
    parameters.push_back(
        {"overlay", Type::integer, "Edit this overlay instead of a room: 0 to 18 are holes, 19 is water"});
    return parameters;
}

Place place_argument(const Call& call) {
    if (call.has("room") + call.has("layout") + call.has("overlay") > 1)
        fail_usage("Give only one of --room, --layout and --overlay");
    if (call.has("layout")) return {Place::layout, call.integer("layout", 0, layout_count - 1)};
    if (call.has("overlay")) return {Place::overlay, call.integer("overlay", 0, overlay_count - 1)};
    return call.has("room") ? Place{Place::room, room_argument(call)} : call.editor<DungeonEditor>().place();
}

Parameter things_parameter() {
    return {"things", Type::list, "Such as object:0:12,door:1,sprite:0 (see dungeon room); the selection if absent"};
}

Things things_argument(const Call& call) {
    const auto& editor = call.editor<DungeonEditor>();
    if (!call.has("things")) {
        if (place_argument(call) != editor.place() || editor.selected().empty())
            fail_usage("Nothing is selected there: give --things");
        return editor.selected().keys();
    }
    Selection<Thing> things;
    for (const Json& entry : call.list("things")) things.add(parse_thing(item_text(entry)));
    return things.keys();
}

void write_into(const Path& folder, const Path& name, std::string_view bytes) {
    const Path path = folder / name;
    if (!is_in_folder(path, folder)) fail("{} is a link that leads out of {}", path.string(), folder.string());
    write_file(path, bytes, DIORAMA_WRITE_QUICK);
}

Path original_of(Document document) { return document.path().string() + ".original"; }

Dungeon base_rom(const Dungeon& dungeon, const Path& path) {
    if (path.empty()) return Dungeon(chars_of(dungeon.rom()));
    return parse_file(
        path, [](const std::string& file) { return Dungeon(file); }, rom_file_limit);
}

void confirm_collision_hook(const Call& call) {
    const Dungeon& dungeon = call.editor<DungeonEditor>().dungeon();
    if (dungeon.tables().collision_hook || !dungeon.read_only(Data::collision).empty()) return;
    for (int id = 0; id < room_count; ++id)
        if (dungeon.is_edited(id) && !dungeon.room(id).collision.empty()) return;
    call.confirm("Custom collision needs a small hook in the game's code, of the kind that ZScream uses, and a ROM of "
                 "2 MiB. Install it on saving?");
}

void add_edit(Command command) {
    command.kinds = document_kind;
    command.flags |= DIORAMA_COMMAND_EDITS;
    add_command(command);
}

} // namespace diorama::dungeon
