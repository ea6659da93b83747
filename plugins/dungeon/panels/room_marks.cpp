#include "panels/room_marks.hpp"

#include "checks/walls.hpp"

#include <bitset>

namespace diorama::dungeon {
namespace {

constexpr Colour shadow = rgba(0, 0, 0, 200);
constexpr Colour marker_colour = rgb(0xE08CF0);
constexpr Colour treasure_colour = rgb(0xFFD76A);
constexpr Colour arrival_colour = rgb(0x6FE3A0);
constexpr Colour link_colour = rgb(0x8CC8FF);
constexpr std::size_t most_traced = 12; // larger selections get plain boxes
constexpr double zoom_for_words = 2;

struct DoorPlaces {
    std::optional<std::pair<int, std::uint64_t>> key; // room and revision
    std::vector<Box> boxes;
};

// The edges of the tiles that a thing wrote, covered or not, so that a diagonal wall is not shown as a box.
void trace_cells(const View& view, const std::vector<int>& cells, Colour colour) {
    std::bitset<layer_cells> inside;
    for (const int cell : cells) inside.set(cell % layer_cells);
    const auto has = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < room_tiles && y < room_tiles && inside[cell_at(0, x, y)];
    };
    std::vector<diorama_quad> edges;
    for (const int cell : cells) {
        const int x = cell % room_tiles;
        const int y = cell % layer_cells / room_tiles;
        const auto edge = [&](bool open, const TileBox& along) {
            if (open) edges.push_back({abi::rect(view.to_screen(pixels_of(along)).grown(1)), {}, colour});
        };
        edge(!has(x, y - 1), {x, y, 1, 0});
        edge(!has(x, y + 1), {x, y + 1, 1, 0});
        edge(!has(x - 1, y), {x, y, 0, 1});
        edge(!has(x + 1, y), {x + 1, y, 0, 1});
    }
    canvas::quads(edges);
}

void mark_holding(const CardFrame& frame, const Box& holder, const Brush& held, std::string_view name, Colour colour) {
    if (holder.empty()) return;
    const double zoom = frame.viewport.zoom();
    const Box screen = frame.viewport.view().to_screen(holder);
    const double half = std::clamp(7 * zoom, 4.0, 10.0);
    const Box badge = Box::around({screen.max.x - 1, screen.min.y + 1}, {half, half});
    canvas::fill(badge, shadow, 3);
    canvas::outline(badge, colour, 1, 3);
    if (const Picture picture = frame.workspace.brush_picture(held)) draw_picture(picture, badge.grown(-1));
    else canvas::icon(badge.centre(), "star", colour, half * 1.3);
    if (zoom > zoom_for_words) draw_tag({screen.centre().x, screen.max.y}, name, colour, {0.5, 0});
}

void mark_painted_cells(const CardFrame& frame, Colour colour) {
    std::vector<int> painted;
    for (const auto& cell : frame.scene.room().collision)
        if (cell.first / layer_cells == frame.workspace.layer()) painted.push_back(cell.first);
    trace_cells(frame.viewport.view(), painted, colour);
}

void mark_with_icon(const Box& screen, std::string_view icon, Colour colour) {
    canvas::fill(screen, faded(shadow, 0.7), 3);
    canvas::outline(screen, colour, 1, 3);
    canvas::icon(screen.centre(), icon, colour,
                 std::clamp(std::min(screen.size().x, screen.size().y) * 0.7, 6.0, largest_icon));
}

void mark_camera(const View& view, const Entrance& entrance) {
    constexpr Vec2 screen_size{256, 224};
    const Pixel origin = room_origin(entrance.room);
    const Vec2 corner{static_cast<double>(entrance.scroll_x - origin.x),
                      static_cast<double>(entrance.scroll_y - origin.y)};
    const Box screen = view.to_screen(Box{corner, corner + screen_size});
    canvas::outline(screen, arrival_colour, 1.5F);
    draw_tag(screen.min + Vec2{3, 3}, "Camera on arrival", arrival_colour);
}

} // namespace

Colour tile_type_colour(int type) {
    if (type >= 0x01 && type <= 0x04) return rgb(0xF0483C);                                     // walls
    if (type >= 0x08 && type <= 0x0A) return rgb(0x3C8CF0);                                     // water
    if (type == 0x20 || (type >= 0xB0 && type <= 0xBD)) return rgb(0xA050F0);                   // pits
    if (type == 0x0D || type == 0x44) return rgb(0xF050B4);                                     // spikes
    if ((type >= 0x10 && type <= 0x1B) || (type >= 0x28 && type <= 0x2F)) return rgb(0xF0963C); // slopes and ledges
    if ((type >= 0x1D && type <= 0x22) || (type >= 0x30 && type <= 0x3F) || type == 0x5E || type == 0x5F)
        return rgb(0x3CDCDC);                                                 // stairs
    if ((type >= 0x80 && type <= 0xAF) || type >= 0xF0) return rgb(0x50DC64); // doors
    return rgb(0xF0DC50);
}

void mark_grid(const CardFrame& frame) {
    const Box screen = frame.viewport.view().to_screen(whole_room);
    const auto clipped = canvas::clip(screen);
    frame.viewport.draw_grid(frame.viewport.zoom() < 2 ? 2 * tile_pixels : tile_pixels, 2, false);
    // Where one screen ends.
    const Vec2 middle = screen.centre();
    canvas::fill({{middle.x, screen.min.y}, {middle.x + 1, screen.max.y}}, faded(canvas::white, 0.45));
    canvas::fill({{screen.min.x, middle.y}, {screen.max.x, middle.y + 1}}, faded(canvas::white, 0.45));
}

void mark_collision(const CardFrame& frame) {
    const auto& types = frame.scene.drawing().collision;
    if (types.empty()) return;
    const View& view = frame.viewport.view();
    const int layer = frame.workspace.layer();
    std::vector<diorama_quad> runs;
    for (int y = 0; y < room_tiles; ++y) {
        for (int x = 0, end = 0; x < room_tiles; x = end) {
            const int type = types[cell_at(layer, x, y)];
            while (end < room_tiles && types[cell_at(layer, end, y)] == type) ++end;
            if (type != 0)
                runs.push_back({abi::rect(view.to_screen(pixels_of({x, y, end - x, 1}))),
                                {},
                                faded(tile_type_colour(type), 0.42)});
        }
    }
    canvas::quads(runs);

    mark_painted_cells(frame, faded(canvas::white, 0.8));

    if (frame.viewport.zoom() <= zoom_for_words) return;
    for (int cell = 0; cell < layer_cells; ++cell) {
        const Box screen = view.to_screen(pixels_of({cell % room_tiles, cell / room_tiles, 1, 1}));
        const int type = types[layer * layer_cells + cell];
        if (type != 0 && screen.overlaps(view.bounds))
            canvas::text(screen.centre() - Vec2{7, 7}, names::id_text(names::Table::tile_type, type), canvas::white,
                         DIORAMA_TEXT_SMALL);
    }
}

void mark_hidden_things(const CardFrame& frame) {
    const RoomScene& scene = frame.scene;
    const View& view = frame.viewport.view();
    for (const Footprint& footprint : scene.drawing().footprints) {
        if (!footprint.blank && !footprint.wraps && !footprint.corrupts) continue;
        const Box bounds = scene.bounds(footprint.thing);
        if (bounds.empty()) continue;
        const Box screen = view.to_screen(bounds);
        if (!footprint.blank) {
            if (scene.visibility().markers) canvas::outline(screen, canvas::theme(DIORAMA_COLOUR_ERROR));
        } else if (footprint.thing.kind == Kind::door) { // it shares its place with a door, which must stay visible
            canvas::outline(screen, marker_colour);
            mark_with_icon(Box::around(screen.min, {7, 7}), "tag", marker_colour);
        } else {
            mark_with_icon(screen, "eye-slash", marker_colour);
        }
    }
    const Things selected = frame.selected();
    for (const auto& [thing, entrance] : scene.arrivals()) {
        const Box bounds = scene.bounds(thing);
        // Spare entrances stand in one place, where the number to show is the selected one's.
        const auto stands_here = [&](Thing other) {
            return is_arrival(other) && scene.bounds(other).min == bounds.min;
        };
        if (std::ranges::count(selected, thing) == 0 && std::ranges::any_of(selected, stands_here)) continue;
        const Box screen = view.to_screen(bounds);
        mark_with_icon(screen, kind_icon(thing.kind), arrival_colour);
        if (thing.kind != Kind::entrance) continue;
        const std::string number = fmt::format("{:02X}", thing.index);
        ui::mark(number, draw_tag({screen.max.x + 1, screen.centre().y}, number, arrival_colour, {0, 0.5}));
    }
    if (!scene.visibility().markers || frame.place.type != Place::room) return;
    // Otherwise a painted wall would stop the player with nothing to show for it.
    if (scene.drawing().collision.empty()) mark_painted_cells(frame, faded(marker_colour, 0.6));
    for (const Link& link : links_from(frame.workspace.dungeon(), scene.room())) {
        if (link.way != Link::stairs || !link.thing || link.to == no_room) continue;
        if (const Box bounds = scene.bounds(*link.thing); !bounds.empty())
            draw_tag(view.to_screen(Vec2{bounds.centre().x, bounds.max.y}), "to " + room_number(link.to), link_colour,
                     {0.5, 0});
    }
}

void mark_things(const CardFrame& frame, const Things& things, Colour colour) {
    const View& view = frame.viewport.view();
    for (const Thing thing : things) {
        const Box bounds = frame.scene.bounds(thing);
        if (bounds.empty()) continue;
        const auto cells = things.size() <= most_traced && thing.kind == Kind::object
                               ? frame.scene.drawing().cells_of(thing)
                               : std::vector<int>();
        if (cells.empty()) canvas::outline(view.to_screen(bounds).grown(1), colour, 2);
        else trace_cells(view, cells, colour);
        if (is_arrival(thing)) mark_camera(view, frame.scene.arrivals().at(thing));
    }
}

void mark_holdings(const CardFrame& frame) {
    if (!frame.scene.visibility().items) return;
    const Room& room = frame.scene.room();
    const auto in_chest = [&](Thing thing, int item) {
        mark_holding(frame, frame.scene.bounds(thing), {.chest_item = item},
                     name_in(frame.workspace.project(), names::Table::chest_item, item), treasure_colour);
    };
    constexpr int small_key_item = 0x24;
    constexpr int big_key_item = 0x32;
    for (const Thing thing : all_things(room)) {
        if (thing.kind == Kind::object) {
            if (const auto& chest = room.lists[thing.list][thing.index].chest) in_chest(thing, chest->item);
        } else if (thing.kind == Kind::sprite) {
            if (const int key = room.sprites[thing.index].key)
                in_chest(thing, key == 1 ? small_key_item : big_key_item);
        } else if (thing.kind == Kind::item) {
            const PotItem& item = room.items[thing.index];
            mark_holding(frame, frame.scene.bounds(thing), {Kind::item, item.item},
                         name_in(frame.workspace.project(), names::Table::pot_item, item.item),
                         object_over(room, item) ? treasure_colour : canvas::theme(DIORAMA_COLOUR_ERROR));
        }
    }
}

void mark_door_places(const CardFrame& frame) {
    auto& known = frame.workspace.editor().state<DoorPlaces>();
    const Dungeon& dungeon = frame.workspace.dungeon();
    if (const std::pair key(frame.room.id, dungeon.revisions().any); std::exchange(known.key, key) != key) {
        known.boxes.clear();
        const Drawing walls = frame.workspace.renderer.draw(dungeon, frame.room, {.collision = true, .doors = false});
        for (int slot = 0; slot < direction_count * door_positions && !walls.collision.empty(); ++slot) {
            const Door door{0, slot / door_positions, slot % door_positions};
            if (Walls(frame.room, walls).suit(door))
                known.boxes.push_back(pixels_of(door_box(door.direction, door.position)));
        }
    }
    for (const Box& box : known.boxes) canvas::outline(frame.viewport.view().to_screen(box), faded(canvas::white, 0.7));
}

void mark_handle(const CardFrame& frame, const Things& selected) {
    const auto handle = resize_handle(frame, selected);
    if (!handle) return;
    const Box knob = Box::around(frame.viewport.view().to_screen(*handle), {4, 4});
    canvas::fill(knob.grown(1), shadow, 2);
    canvas::fill(knob, canvas::white, 2);
    ui::mark("Resize handle", knob);
}

} // namespace diorama::dungeon
