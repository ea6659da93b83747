#include "panels/gestures.hpp"

#include "commands/arguments.hpp"
#include "commands/door_places.hpp"
#include "engine/doors.hpp"
#include "model/camera.hpp"
#include "model/edits.hpp"

#include <diorama/kit/selecting.hpp>

namespace diorama::dungeon {
namespace {

constexpr double handle_reach = 7; // points
constexpr int largest_size = 15;

Vec2 handle_on(const Box& bounds, int object_id) {
    switch (names::resize_of(object_id)) {
    case names::Resize::right: return {bounds.max.x, bounds.centre().y};
    case names::Resize::down: return {bounds.centre().x, bounds.max.y};
    case names::Resize::up_right: return {bounds.max.x, bounds.min.y};
    default: return bounds.max;
    }
}

bool over_handle(const CardFrame& frame) {
    const auto handle = resize_handle(frame, frame.selected());
    return handle && length(*handle - frame.viewport.mouse()) * frame.viewport.zoom() <= handle_reach;
}

void resize_by_wheel(const CardFrame& frame) {
    const double wheel = frame.viewport.pointer().wheel().y;
    if (wheel == 0 || !(ui::ctrl() || ui::shift())) return;
    const int steps = static_cast<int>(std::copysign(std::ceil(std::abs(wheel)), wheel));
    Workspace& workspace = frame.workspace;
    const Things things = frame.selected();
    const Sides sides = ui::shift() ? Sides::height : Sides::width;
    if (workspace.tool == Tool::place) {
        workspace.brush_size = stepped_size(workspace.brush.id, workspace.brush_size, steps, sides);
    } else if (resize_handle(frame, things)) {
        const Object& object = frame.room.lists[things[0].list][things[0].index];
        workspace.post("dungeon.turn-size", {{"size", stepped_size(object.id, object.size, steps, sides)}});
    } else if (!things.empty()) {
        workspace.post("dungeon.resize", {{"by", steps}});
    }
}

Proposal propose_moving(const CardFrame& frame, const Things& things) {
    Proposal proposal{frame.room, things};
    if (things.size() == 1 && things[0].kind == Kind::door) {
        const Door door =
            snap_through_wall(frame.room, frame.room.doors.at(things[0].index), pixel_at(frame.viewport.mouse()));
        if (door_in_place_of(frame.room, door)) return proposal;
        if (ui::alt()) {
            proposal.things = {add_thing(proposal.room, door)};
            proposal.command = "dungeon.add-door";
            proposal.arguments = {{"type", door.type}, {"direction", door.direction}, {"position", door.position}};
            return proposal;
        }
        proposal.room.doors[things[0].index] = door;
        bring_markers_along(proposal.room, frame.room.doors);
        proposal.command = "dungeon.set";
        proposal.arguments = {
            {"things", things_json(things)}, {"direction", door.direction}, {"position", door.position}};
        return proposal;
    }

    const int step = ui::ctrl() ? 2 : move_step(things);
    Vec2 steps = (frame.viewport.mouse() - frame.viewport.pressed_at()) / (tile_pixels * step);
    if (ui::shift()) (std::abs(steps.x) < std::abs(steps.y) ? steps.x : steps.y) = 0;
    Offset by =
        clamp_move(frame.room, things,
                   {static_cast<int>(std::lround(steps.x)) * step, static_cast<int>(std::lround(steps.y)) * step});
    const Globals& globals = frame.workspace.dungeon().globals();
    Things arrivals;
    std::ranges::copy_if(things, std::back_inserter(arrivals), is_arrival);
    for (const Thing thing : arrivals) {
        const Pixel at = room_place(arrival_of(globals, thing));
        by.x = std::clamp(by.x, -at.x / tile_pixels, (room_pixels - 1 - at.x) / tile_pixels);
        by.y = std::clamp(by.y, -at.y / tile_pixels, (room_pixels - 1 - at.y) / tile_pixels);
    }
    if (by == Offset()) return proposal;

    proposal.arguments = {{"things", things_json(things)}, {"dx", by.x}, {"dy", by.y}};
    if (ui::alt() && arrivals.empty()) {
        proposal.command = "dungeon.duplicate";
        // Doors keep to their walls, so a drag takes no copy of them along.
        Things loose = things;
        std::erase_if(loose, [](Thing thing) { return thing.kind == Kind::door; });
        proposal.arguments["things"] = things_json(loose);
        proposal.things = paste_things(proposal.room, copy_things(frame.room, loose), by);
        return proposal;
    }
    proposal.command = "dungeon.move";
    move_things(proposal.room, things, by);
    for (const Thing thing : arrivals) {
        Entrance& moved = proposal.arrivals[thing] = arrival_of(globals, thing);
        const Pixel at = room_place(moved);
        move_entrance(frame.workspace.dungeon(), moved, moved.room,
                      {at.x + by.x * tile_pixels, at.y + by.y * tile_pixels});
    }
    return proposal;
}

void carry_out(const CardFrame& frame, const Proposal& proposal) {
    if (!proposal.command.empty()) frame.workspace.post(proposal.command, proposal.arguments, frame.place);
}

} // namespace

std::optional<Vec2> resize_handle(const CardFrame& frame, const Things& selected) {
    if (selected.size() != 1 || selected[0].kind != Kind::object) return std::nullopt;
    const Box bounds = frame.scene.bounds(selected[0]);
    if (bounds.empty()) return std::nullopt;
    const int id = frame.scene.room().lists[selected[0].list][selected[0].index].id;
    return has_size(id) ? std::optional(handle_on(bounds, id)) : std::nullopt;
}

std::optional<int> destination_of(const Dungeon& dungeon, const Room& room, Thing thing) {
    for (const Link& link : links_from(dungeon, room))
        if (link.thing == thing && link.to != no_room) return link.to;
    return std::nullopt;
}

std::optional<Proposal> Gestures::update(const CardFrame& frame, const std::optional<ui::Drop>& drop) {
    Workspace& workspace = frame.workspace;
    const ui::Pointer& pointer = frame.viewport.pointer();
    const std::uint64_t revision = workspace.dungeon().revisions().any;
    if (mode_ == Mode::box && revision == revision_ && frame.in_front() && ui::key_pressed("Escape"))
        workspace.editor().select(selected_before_);
    if (busy() && (revision != revision_ || ui::key_pressed("Escape") || !frame.in_front() ||
                   !(pointer.down() || pointer.released()))) {
        cancel();
        redraw();
    }
    revision_ = revision;
    hovered_.reset();
    if ((pointer.pressed() || pointer.pressed(ui::Mouse::right)) && !frame.in_front())
        workspace.editor().show(frame.place);
    if (!busy()) resize_by_wheel(frame);

    std::optional<Proposal> proposal;
    if (workspace.tool == Tool::place) proposal = place_brush(frame, drop);
    else if (workspace.tool == Tool::paint) proposal = paint_collision(frame);
    else proposal = select(frame);
    if (pointer.released() && busy()) {
        if (proposal) carry_out(frame, *proposal);
        cancel();
        redraw();
    }
    return proposal;
}

std::optional<Proposal> Gestures::place_brush(const CardFrame& frame, const std::optional<ui::Drop>& drop) {
    Workspace& workspace = frame.workspace;
    const ui::Pointer& pointer = frame.viewport.pointer();
    const Vec2 mouse = frame.viewport.view().to_world(abi::vec(ui::frame().mouse));
    const auto propose = [&](Vec2 at, int size) {
        return propose_placing(workspace.dungeon(), frame.room, workspace.brush,
                               frame.place.type == Place::room ? workspace.list : 0, size, pixel_at(at));
    };
    if (pointer.clicked(ui::Mouse::right)) workspace.tool = Tool::select;
    if (mode_ == Mode::stretch) return propose(frame.viewport.pressed_at(), size_at_mouse(frame, workspace.brush_size));
    if (!(pointer.hovered() || drop) || !whole_room.contains(mouse)) return std::nullopt;
    if (frame.place.type != Place::room && workspace.brush.kind != Kind::object) {
        ui::status("Layouts and overlays hold only objects");
        return std::nullopt;
    }
    const bool sized = workspace.brush.kind == Kind::object && has_size(workspace.brush.id);
    Proposal proposal = propose(mouse, workspace.brush_size);
    // The picker may have moved on to other things than the one in hand.
    const std::string held =
        proposal.things.empty() ? "" : thing_title(workspace.project(), proposal.room, proposal.things.front());
    ui::status(fmt::format("{}    Click: place{}    Escape or right click: put it away", held,
                           sized ? "    Drag or Ctrl+wheel: size" : ""));
    const bool dropped = drop && drop->released;
    if (pointer.pressed() && sized) {
        measure_sizes(frame, proposal.room, proposal.things.front());
        mode_ = Mode::stretch;
    } else if (pointer.pressed() || dropped) {
        workspace.editor().show(frame.place);
        carry_out(frame, proposal);
        if (dropped || !proposal.arrivals.empty()) workspace.tool = Tool::select;
    }
    return proposal;
}

std::optional<Proposal> Gestures::select(const CardFrame& frame) {
    const ui::Pointer& pointer = frame.viewport.pointer();
    if (pointer.pressed()) press(frame);
    // With Shift, a press takes hold of nothing new, so a box can start over a carpet.
    if (mode_ == Mode::pressed && pointer.dragged())
        mode_ = std::ranges::find_first_of(under_press_, held_) == under_press_.end() ? Mode::box : Mode::move;

    switch (mode_) {
    case Mode::pressed:
        if (pointer.released()) click(frame);
        break;
    case Mode::box: {
        const Box box = Box::between(frame.viewport.pressed_at(), frame.viewport.mouse());
        frame.workspace.editor().select(after_choosing(selected_before_, frame.scene.within(box)));
        ui::status("Shift: add    Ctrl: toggle    Escape: cancel");
        break;
    }
    case Mode::move:
        ui::set_cursor(DIORAMA_CURSOR_MOVE);
        ui::status("Shift: one axis    Ctrl: steps of 16 pixels    Alt: leave a copy    Escape: cancel");
        return propose_moving(frame, held_);
    case Mode::resize: return resize(frame);
    default:
        if (pointer.hovered()) hover(frame);
    }
    return std::nullopt;
}

void Gestures::hover(const CardFrame& frame) {
    if (over_handle(frame)) {
        ui::set_cursor(DIORAMA_CURSOR_CROSS);
        ui::status("Drag or Ctrl+wheel: resize    Shift+wheel: an area's height");
        return;
    }
    const Things under = frame.scene.at(frame.viewport.mouse());
    if (under.empty()) {
        ui::status("Click: choose a tile    Drag: select a box    Wheel: zoom    Right drag: pan    F5: play");
        return;
    }
    hovered_ = under.front();
    std::string words = thing_title(frame.workspace.project(), frame.room, under.front()) + "    Drag: move";
    if (!frame.workspace.editor().selected().contains(under.front())) words += "    Shift+drag: select a box";
    if (under.size() > 1) words += "    Click again: what it covers";
    if (frame.place.type == Place::room)
        if (const auto room = destination_of(frame.workspace.dungeon(), frame.room, under.front()))
            words += "    Double-click: go to " + room_number(*room);
    ui::status(words);
}

void Gestures::press(const CardFrame& frame) {
    selected_before_ = held_ = frame.selected();
    if (over_handle(frame)) {
        measure_sizes(frame, frame.room, held_.front());
        mode_ = Mode::resize;
        return;
    }
    mode_ = Mode::pressed;
    under_press_ = frame.scene.at(frame.viewport.mouse());
    if (under_press_.empty()) return;
    if (frame.viewport.pointer().double_clicked() && frame.place.type == Place::room) {
        if (const auto room = destination_of(frame.workspace.dungeon(), frame.room, under_press_.front())) {
            frame.workspace.go(*room);
            cancel();
            return;
        }
    }
    // What was reached by clicking through can be dragged from under its cover.
    if (ui::shift() || std::ranges::find_first_of(under_press_, held_) != under_press_.end()) return;
    if (!ui::ctrl()) held_.clear();
    held_.push_back(under_press_.front());
    frame.workspace.editor().select(held_);
}

void Gestures::click(const CardFrame& frame) {
    DungeonEditor& editor = frame.workspace.editor();
    if (ui::ctrl() || ui::shift()) {
        editor.select(after_choosing(selected_before_, under_press_.empty() ? Things() : Things{under_press_.front()}));
    } else if (under_press_.empty()) {
        editor.select({});
    } else {
        auto next =
            selected_before_.size() == 1 ? std::ranges::find(under_press_, selected_before_[0]) : under_press_.end();
        if (next == under_press_.end() || ++next == under_press_.end()) next = under_press_.begin();
        editor.select({*next});
    }
}

// Only the ROM's code knows how large each size is, so each is drawn once.
void Gestures::measure_sizes(const CardFrame& frame, const Room& room, Thing thing) {
    const Object& original = room.lists[thing.list][thing.index];
    const int backdrop = frame.workspace.editor().room();
    Room alone{.id = frame.room.id, .header = frame.room.header};
    Object& object = alone.lists[thing.list].emplace_back(original);
    handle_by_size_.clear();
    for (object.size = 0; object.size <= largest_size; ++object.size) {
        const Drawing drawing = frame.workspace.renderer.draw(frame.workspace.dungeon(), frame.place, alone, backdrop,
                                                              {.layout = frame.place.type != Place::room});
        const Footprint* drawn = drawing.footprint({Kind::object, 0, thing.list});
        if (drawn && (object.size == original.size || !(drawn->wraps || drawn->corrupts)))
            handle_by_size_[object.size] = handle_on(pixels_of(drawn->bounds), object.id);
    }
}

int Gestures::size_at_mouse(const CardFrame& frame, int size) const {
    const auto distance = [&](int candidate) {
        const auto handle = handle_by_size_.find(candidate);
        return handle == handle_by_size_.end() ? HUGE_VAL : length(handle->second - frame.viewport.mouse());
    };
    for (const auto& handle : handle_by_size_)
        if (frame.viewport.pointer().dragged() && distance(handle.first) < distance(size)) size = handle.first;
    ui::status(fmt::format("Size {}    Escape: cancel", size));
    return size;
}

Proposal Gestures::resize(const CardFrame& frame) const {
    Proposal proposal{frame.room, held_};
    const Thing thing = held_.front();
    Object object = frame.room.lists[thing.list][thing.index];
    object.size = size_at_mouse(frame, object.size);
    replace_object(proposal.room, thing, object);
    proposal.command = "dungeon.set";
    proposal.arguments = {{"things", things_json(held_)}, {"size", object.size}};
    return proposal;
}

std::optional<Proposal> Gestures::paint_collision(const CardFrame& frame) {
    if (frame.place.type != Place::room) return std::nullopt;
    Workspace& workspace = frame.workspace;
    const ui::Pointer& pointer = frame.viewport.pointer();
    const Vec2 mouse = frame.viewport.mouse();
    const auto cell_under = [&](Vec2 point) -> std::optional<int> {
        const Pixel tile = pixel_at(point / tile_pixels);
        if (!TileBox{0, 0, room_tiles, room_tiles}.contains(tile.x, tile.y)) return std::nullopt;
        return cell_at(workspace.layer(), tile.x, tile.y);
    };
    if (pointer.hovered()) {
        ui::set_cursor(DIORAMA_CURSOR_CROSS);
        ui::status("Drag: paint collision    Shift: fill a box    Ctrl: erase    Alt+click: take a tile's type");
    }
    if (pointer.pressed() && ui::alt()) {
        const auto& types = frame.scene.drawing().collision;
        if (const auto cell = cell_under(mouse); cell && !types.empty()) workspace.tile_type = types[*cell];
    } else if (pointer.pressed()) {
        mode_ = Mode::paint;
        stroke_.clear();
        stroke_end_ = mouse;
    }
    if (mode_ != Mode::paint) return std::nullopt;

    if (ui::shift()) {
        const Box box = Box::between(frame.viewport.pressed_at(), mouse);
        stroke_.clear();
        for (int y = 0; y < room_tiles; ++y)
            for (int x = 0; x < room_tiles; ++x)
                if (const Box tile = pixels_of({x, y, 1, 1}); tile.grown(-0.01).overlaps(box))
                    stroke_.insert(*cell_under(tile.centre()));
    } else {
        const int steps = static_cast<int>(length(mouse - stroke_end_)) + 1;
        for (int step = 0; step <= steps; ++step)
            if (const auto cell = cell_under(stroke_end_ + (mouse - stroke_end_) * step / steps)) stroke_.insert(*cell);
    }
    stroke_end_ = mouse;
    if (stroke_.empty()) return std::nullopt;

    const int type = ui::ctrl() ? -1 : workspace.tile_type;
    Proposal proposal{frame.room,
                      {},
                      "dungeon.paint-collision",
                      {{"cells", JsonArray(stroke_.begin(), stroke_.end())}, {"type", type}}};
    paint_cells(proposal.room, stroke_, type);
    return proposal;
}

} // namespace diorama::dungeon
