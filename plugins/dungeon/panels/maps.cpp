// Many rooms at once: the 16-wide matrix, and one dungeon's rooms laid out by their doors.
#include "engine/connections.hpp"
#include "panels/form.hpp"
#include "panels/parts.hpp"
#include "panels/room_marks.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

constexpr double map_pitch = room_pixels + 16;
constexpr Colour stairs_colour = rgb(0x8CC8FF);
constexpr Colour pit_colour = rgb(0xF0A860);

// Rooms on a grid that can be zoomed until they are full size.
struct RoomMap {
    Viewport viewport{{.y_up = false, .min_zoom = 0.02, .max_zoom = 2}};
    std::map<int, Box> boxes;
    Box whole;
    int menu_room = no_room;
    int framings_seen = 0;

    void arrange(const std::vector<MapRoom>& rooms) {
        const Box before = std::exchange(whole, {});
        boxes.clear();
        for (const MapRoom& placed : rooms) {
            const Vec2 corner{placed.column * map_pitch, placed.row * map_pitch};
            whole.add(boxes[placed.room] = {corner, corner + whole_room.max});
        }
        if (whole != before) viewport.fit(whole);
    }
    void draw_zoom_buttons() {
        if (ui::icon_button("Zoom out", "search-minus")) viewport.zoom_by(-2);
        if (ui::icon_button("Zoom in", "search-plus")) viewport.zoom_by(2);
        if (ui::icon_button("Frame all (F)", "crosshairs")) viewport.fit(whole);
    }
};

struct MatrixState {
    RoomMap map;
    std::string query;
};

struct DungeonMapState {
    RoomMap map;
    std::optional<std::uint64_t> revision;
    std::map<int, std::vector<Link>> links; // those that doors side by side do not show
};

// Returns the room under the mouse. `draw_under_names` goes over the rooms' pictures.
std::optional<int> draw_map_rooms(Workspace& workspace, const RoomMap& map, std::string_view view_name,
                                  std::string_view query, const std::function<void()>& draw_under_names = {}) {
    const View& view = map.viewport.view();
    const RoomIndex& index = workspace.index();
    const bool marks = ui::wants_marks();
    const auto is_dim = [&](int room) {
        return query.empty() ? index[room].group == RoomSummary::unused : !matches_name(index[room].keywords, query);
    };
    std::optional<int> hovered;
    JsonArray subject;
    std::vector<std::pair<int, Box>> visible;
    for (const auto& [room, box] : map.boxes) {
        if (marks) map.viewport.mark(room_number(room), box);
        const Box screen = view.to_screen(box);
        if (!screen.overlaps(view.bounds)) continue;
        if (map.viewport.pointer().hovered() && box.contains(map.viewport.mouse())) hovered = room;
        if (const Picture picture = workspace.room_picture(room, screen.size().x))
            canvas::image(picture.image, screen, faded(canvas::white, is_dim(room) ? 0.2 : 1));
        else canvas::fill(screen, canvas::theme(DIORAMA_COLOUR_PANEL));
        visible.emplace_back(room, screen);
        subject.push_back(JsonArray{room, box.min.x, box.min.y});
    }
    if (draw_under_names) draw_under_names();
    for (const auto& [room, screen] : visible) {
        const double side = screen.size().x;
        const Colour ink = side >= 44 && is_dim(room) ? canvas::theme(DIORAMA_COLOUR_DIM) : canvas::white;
        if (side >= 44) draw_tag(screen.min + Vec2{2, 2}, room_number(room), ink);
        // At the foot, where it hides no stairs: those stand in the north wall.
        if (side >= 90 && index[room].group != RoomSummary::unused)
            draw_tag({screen.min.x + 2, screen.max.y - 2}, index[room].name, ink, {0, 1}, side - 14);
        if (workspace.dungeon().is_edited(room))
            canvas::disc({screen.max.x - 5, screen.min.y + 5}, 3, canvas::theme(DIORAMA_COLOUR_ACCENT));
        if (room == workspace.editor().room()) canvas::outline(screen, canvas::theme(DIORAMA_COLOUR_SELECTION), 2);
        else if (room == hovered) canvas::outline(screen, canvas::white);
    }
    draw_overlays(workspace.editor().document(), view, {{"view", view_name}, {"rooms", std::move(subject)}});
    return hovered;
}

void use_map_room(Workspace& workspace, RoomMap& map, std::optional<int> hovered) {
    const ui::Pointer& pointer = map.viewport.pointer();
    if (std::exchange(map.framings_seen, workspace.framings) != workspace.framings && pointer.hovered()) {
        map.viewport.fit(map.whole);
        redraw();
    }
    if (pointer.pressed(ui::Mouse::right)) map.menu_room = hovered.value_or(no_room);
    if (hovered) {
        ui::status("Click: inspect    Double-click: edit    Wheel: zoom    Right drag: pan");
        if (pointer.double_clicked()) workspace.go(*hovered);
        else if (pointer.clicked()) workspace.visit({Place::room, *hovered});
        if (map.viewport.zoom() < 0.25)
            if (const auto open = ui::rich_tooltip()) describe_room(workspace, *hovered);
    }
    if (map.menu_room == no_room) return;
    if (const auto open = ui::context_menu()) {
        if (ui::menu_item("Edit " + room_number(map.menu_room), "pencil")) workspace.go(map.menu_room);
        if (ui::menu_item("Open in a Card", "thumb-tack"))
            workspace.post("dungeon.show", {{"card", true}}, Place{Place::room, map.menu_room});
    }
}

// Where a link starts, in its room's pixels.
Vec2 link_start(const Room& room, const Link& link) {
    if (!link.thing || link.thing->kind != Kind::object) return whole_room.centre();
    const Object& object = room.lists[link.thing->list][link.thing->index];
    return pixels_of({object.x, object.y, 4, 4}).centre();
}

void update_dungeon_map(Workspace& workspace, DungeonMapState& state) {
    const Dungeon& dungeon = workspace.dungeon();
    const int front = workspace.editor().room();
    if (state.revision == dungeon.revisions().any && state.map.boxes.contains(front)) return;
    state.revision = dungeon.revisions().any;
    const auto rooms = connected_rooms(dungeon, front);
    state.map.arrange(arrange_rooms(dungeon, rooms));
    state.links.clear();
    for (const int room : rooms) {
        std::set<std::pair<Link::Way, int>> seen;
        for (const Link& link : links_from(dungeon, dungeon.room(room)))
            if (link.way != Link::door && state.map.boxes.contains(link.to) && seen.emplace(link.way, link.to).second)
                state.links[room].push_back(link);
    }
}

// At the stairs that lead back, if there are some.
Vec2 link_end(const Dungeon& dungeon, const DungeonMapState& state, int from, const Link& link) {
    if (const auto there = state.links.find(link.to); there != state.links.end() && link.way == Link::stairs)
        for (const Link& back : there->second)
            if (back.way == Link::stairs && back.to == from) return link_start(dungeon.room(link.to), back);
    return whole_room.centre();
}

// True if the mouse is on one.
bool draw_map_links(Workspace& workspace, DungeonMapState& state) {
    Viewport& viewport = state.map.viewport;
    bool pointed_at = false;
    for (const auto& [room, links] : state.links) {
        for (const Link& link : links) {
            const bool is_pit = link.way == Link::pit;
            const Colour colour = is_pit ? pit_colour : stairs_colour;
            const Vec2 from = viewport.view().to_screen(state.map.boxes.at(room).min +
                                                        link_start(workspace.dungeon().room(room), link));
            const Box target = state.map.boxes.at(link.to);
            const Box knob = Box::around(from, {8, 8});
            const bool hovered =
                !pointed_at && viewport.pointer().hovered() && knob.contains(viewport.pointer().position());
            const bool stressed = hovered || room == workspace.editor().room();
            canvas::line(from, viewport.view().to_screen(target.min + link_end(workspace.dungeon(), state, room, link)),
                         faded(colour, stressed ? 0.95 : 0.45), stressed ? 2 : 1);
            canvas::disc(from, 8, colour);
            canvas::icon(from, is_pit ? "arrow-down" : "arrows-v", rgb(0x101418), 10);
            const std::string_view way = is_pit ? "Pit" : (link.way == Link::stairs ? "Stairs" : "Warp door");
            ui::mark(fmt::format("{} from {} to {}", way, room_number(room), room_number(link.to)), knob);
            if (!hovered) continue;
            pointed_at = true;
            ui::set_cursor(DIORAMA_CURSOR_HAND);
            ui::status(fmt::format("{} to {}    Click: follow", way, workspace.title_of({Place::room, link.to})));
            canvas::outline(viewport.view().to_screen(target), colour, 2);
            if (!viewport.pointer().clicked()) continue;
            workspace.visit({Place::room, link.to});
            if (!viewport.visible().contains(target.centre())) viewport.look_at(target.centre());
            redraw();
        }
    }
    return pointed_at;
}

} // namespace

void draw_matrix(Workspace& workspace) {
    auto& state = workspace.editor().state<MatrixState>();
    if (state.map.boxes.empty()) {
        std::vector<MapRoom> rooms(room_count);
        for (int room = 0; room < room_count; ++room) rooms[room] = {room, room % rooms_across, room / rooms_across};
        state.map.arrange(rooms);
    }
    if (const auto bar = ui::toolbar()) {
        state.map.draw_zoom_buttons();
        ui::next_width(260);
        ui::search(state.query, "Light up a dungeon, enemy or item");
        if (!state.query.empty()) {
            std::size_t lit = 0;
            for (int room = 0; room < room_count; ++room)
                lit += matches_name(workspace.index()[room].keywords, state.query) ? 1 : 0;
            ui::text(lit == 0 ? "No room matches" : counted(lit, "room"), DIORAMA_TEXT_DIM);
        }
    }
    const auto clipped = state.map.viewport.begin();
    // The two digits of a room's number are its row and column.
    const View& view = state.map.viewport.view();
    const auto rule = [&](int room, Vec2 anchor, int number) {
        const Box screen = view.to_screen(state.map.boxes.at(room));
        const std::string digits = fmt::format("{:X}", number);
        canvas::text(screen.min + (screen.size() - canvas::measure(digits, DIORAMA_TEXT_SMALL)) / 2 -
                         anchor * (screen.size() / 2 + Vec2{10, 8}),
                     digits, canvas::theme(DIORAMA_COLOUR_DIM), DIORAMA_TEXT_SMALL);
    };
    for (int column = 0; column < rooms_across; ++column) rule(column, {0, 1}, column);
    for (int room = 0; room < room_count; room += rooms_across) rule(room, {1, 0}, room / rooms_across);
    use_map_room(workspace, state.map, draw_map_rooms(workspace, state.map, "matrix", state.query));
}

void draw_dungeon_map(Workspace& workspace) {
    auto& state = workspace.editor().state<DungeonMapState>();
    update_dungeon_map(workspace, state);
    if (const auto bar = ui::toolbar()) {
        state.map.draw_zoom_buttons();
        ui::text(group_title(workspace.project(), workspace.index()[workspace.editor().room()].group),
                 DIORAMA_TEXT_BOLD);
        ui::text(counted(state.map.boxes.size(), "connected room"), DIORAMA_TEXT_DIM);
    }
    const auto clipped = state.map.viewport.begin();
    bool is_on_link = false;
    const auto hovered =
        draw_map_rooms(workspace, state.map, "dungeon", {}, [&] { is_on_link = draw_map_links(workspace, state); });
    if (!is_on_link) use_map_room(workspace, state.map, hovered);
}

} // namespace diorama::dungeon
