#include "commands/picture_commands.hpp"

#include "commands/arguments.hpp"
#include "engine/connections.hpp"
#include "engine/painter.hpp"
#include "engine/renderer.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

#include <fmt/format.h>

#include <numeric>

namespace diorama::dungeon {
namespace {

// All that a worker needs, since the document may change meanwhile.
struct RenderRequest {
    Dungeon dungeon;
    std::vector<int> rooms;
    DrawOptions options;
    Look look;
};

RenderRequest render_request(const Call& call, std::vector<int> rooms) {
    RenderRequest request{call.editor<DungeonEditor>().dungeon(), std::move(rooms)};
    request.options = {.cleared = call.flag("cleared"),
                       .dark_world = call.flag("dark-world"),
                       .collision = call.flag("collision"),
                       .sprites = call.flag("sprites")};
    if (call.has("main-blockset")) request.options.main_blockset = call.integer("main-blockset", 0, 255);
    request.look = {.dark = call.flag("unlit")};
    if (call.has("frame")) request.look.frame = call.integer("frame", 0, animation_frames - 1);
    return request;
}

std::vector<int> one_room_or_all(const Call& call) {
    if (call.has("room")) return {room_argument(call)};
    std::vector<int> all(room_count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

// Calls `use` on any thread with an index into the request's rooms, and returns the faults.
JsonArray draw_each(const RenderRequest& request, const std::function<void(std::size_t index, const Drawing&)>& use) {
    std::vector<Renderer> renderers(core_count());
    std::vector<std::optional<Fault>> faults(request.rooms.size());
    parallel_for(request.rooms.size(), [&](std::size_t index, std::size_t worker) {
        checkpoint(index, request.rooms.size());
        const Drawing drawing =
            renderers[worker].draw(request.dungeon, request.dungeon.room(request.rooms[index]), request.options);
        faults[index] = drawing.fault;
        use(index, drawing);
    });
    JsonArray rows;
    for (std::size_t index = 0; index < faults.size(); ++index)
        if (faults[index])
            rows.push_back(JsonObject{{"room", request.rooms[index]}, {"message", faults[index]->message}});
    return rows;
}

template <class Number>
std::string layers_json(const std::vector<Number>& cells, std::string_view suffix) {
    std::string text;
    for (const int layer : {0, 1}) {
        text += fmt::format(",\"{}{}\":[", layer == 0 ? "upper" : "lower", suffix);
        for (const Number value : std::span(cells).subspan(layer * layer_cells, layer_cells)) {
            const fmt::format_int digits(value);
            text.append(digits.data(), digits.size()) += ',';
        }
        text.back() = ']';
    }
    return text;
}

// Written as text: all rooms make 2.4 million numbers.
Json list_tilemaps(Call& call) {
    const RenderRequest request = render_request(call, one_room_or_all(call));
    std::vector<std::string> rooms(request.rooms.size());
    const JsonArray faults = draw_each(request, [&](std::size_t index, const Drawing& drawing) {
        rooms[index] = fmt::format("{{\"room\":{}{}{}}}", request.rooms[index], layers_json(drawing.tiles, ""),
                                   request.options.collision ? layers_json(drawing.collision, "Collision") : "");
    });
    call.set_result_text(fmt::format(R"({{"rooms":[{}],"faults":{}}})", fmt::join(rooms, ","), to_json(faults)));
    return {};
}

Json pictures_result(const RenderRequest& request, const Path& out, JsonArray faults) {
    std::string message = fmt::format("Wrote {} to {}", counted(request.rooms.size(), "room"), out.filename().string());
    if (!faults.empty()) message += fmt::format("; {} could be drawn only in part", faults.size());
    return JsonObject{
        {"out", out.string()}, {"rooms", request.rooms.size()}, {"faults", std::move(faults)}, {"message", message}};
}

Json write_room_pictures(const Call& call, std::vector<int> rooms) {
    return finish_in_background("Drawing rooms",
                                [request = render_request(call, std::move(rooms)), out = out_argument(call)](Progress) {
                                    const bool to_folder = request.rooms.size() > 1 || is_directory(out);
                                    const auto write = [&](std::size_t index, const Drawing& drawing) {
                                        const std::string png = encode_png(paint(drawing, request.look));
                                        if (to_folder)
                                            write_into(out, fmt::format("room-{:03X}.png", request.rooms[index]), png);
                                        else write_file(out, png);
                                    };
                                    return pictures_result(request, out, draw_each(request, write));
                                });
}

std::vector<int> rooms_of_map(const Call& call) {
    const Dungeon& dungeon = call.editor<DungeonEditor>().dungeon();
    if (!call.has("dungeon")) return connected_rooms(dungeon, room_argument(call));
    const int wanted = call.integer("dungeon", 0, 255);
    const NearestEntrances entrances = nearest_entrances(dungeon);
    std::vector<int> rooms;
    for (int room = 0; room < room_count; ++room)
        if (entrances[room] >= 0 && dungeon.globals().entrances[entrances[room]].dungeon == wanted)
            rooms.push_back(room);
    if (rooms.empty()) fail("No entrance belongs to dungeon 0x{:02X}", wanted);
    return rooms;
}

Json write_map_picture(Call& call) {
    const std::vector<MapRoom> map = arrange_rooms(call.editor<DungeonEditor>().dungeon(), rooms_of_map(call));
    std::vector<int> rooms;
    TileBox extent;
    for (const MapRoom& placed : map) {
        rooms.push_back(placed.room);
        extent.add(placed.column, placed.row);
    }
    const int factor = call.integer("shrink", 1, 16), side = room_pixels / factor;
    if (std::max(extent.width, extent.height) * side > bitmap_side_limit)
        fail("The map would be {} by {} pixels, and the limit is {}. Pass --shrink", extent.width * side,
             extent.height * side, bitmap_side_limit);
    const auto work = [=, request = render_request(call, rooms), out = out_argument(call)](Progress) {
        Bitmap picture(extent.width * side, extent.height * side);
        const auto place = [&](std::size_t index, const Drawing& drawing) {
            Bitmap room = paint(drawing, request.look);
            if (factor > 1) room = shrink(room, factor);
            for (int y = 0; y < side; ++y)
                std::copy_n(&room.at(0, y), side, &picture.at(map[index].column * side, map[index].row * side + y));
        };
        JsonArray faults = draw_each(request, place);
        write_file(out, encode_png(picture));
        return pictures_result(request, out, std::move(faults));
    };
    return finish_in_background("Drawing the dungeon", work);
}

std::vector<Parameter> with_game_state(std::vector<Parameter> parameters) {
    parameters.push_back({"dark-world", Type::boolean, "As in the dark world"});
    parameters.push_back({"cleared", Type::boolean, "With chests and doors open, instead of with an empty save"});
    return parameters;
}

std::vector<Parameter> with_look(std::vector<Parameter> parameters) {
    parameters.push_back({"sprites", Type::boolean, "Show the sprites"});
    parameters.push_back({"unlit", Type::boolean, "Show dark rooms dark"});
    parameters.push_back({"frame", Type::integer, "The frame of the animated tiles, 0 to 2"});
    parameters.push_back(id_parameter("main-blockset", "Instead of that of the nearest entrance"));
    return with_game_state(std::move(parameters));
}

} // namespace

void add_render_commands() {
    const Parameter any_room = id_parameter("room", "One room; all of them if this is left out");
    const Parameter png{"out", Type::output_path, "The PNG file to write", required, "", "png"};
    add_command(
        {.id = "dungeon.tilemap",
         .title = "List Tilemaps",
         .help = "Gives the tile words of both layers, as the game draws them.",
         .kinds = document_kind,
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = with_game_state({any_room, {"collision", Type::boolean, "Also give the collision maps"}}),
         .run = list_tilemaps});
    add_command({.id = "dungeon.render",
                 .title = "All Rooms as PNG…",
                 .help = "Writes one room as a 512 by 512 PNG file, or all of them into a folder.",
                 .kinds = document_kind,
                 .parameters = with_look(
                     {{"out", Type::output_path, "A PNG file for one room, or a folder", required}, any_room}),
                 .menus = "File/Export:2",
                 .icon = "picture-o",
                 .run = [](Call& call) { return write_room_pictures(call, one_room_or_all(call)); }});
    add_command({.id = "dungeon.render-room",
                 .title = "Room as PNG…",
                 .help = "Writes the room in front as a 512 by 512 PNG file.",
                 .kinds = document_kind,
                 .parameters = with_look({png, room_parameter()}),
                 .menus = "File/Export:2",
                 .icon = "picture-o",
                 .run = [](Call& call) { return write_room_pictures(call, {room_argument(call)}); }});
    add_command({.id = "dungeon.render-map",
                 .title = "Dungeon as PNG…",
                 .help = "Writes a room and all that connect to it as one picture, floor by floor.",
                 .kinds = document_kind,
                 .parameters = with_look({png,
                                          room_parameter(),
                                          id_parameter("dungeon", "Or all that this dungeon's entrances reach"),
                                          {"shrink", Type::integer, "Divide the size by this, 1 to 16", 0, "1"}}),
                 .menus = "File/Export:2",
                 .icon = "map-o",
                 .run = write_map_picture});
}

} // namespace diorama::dungeon
