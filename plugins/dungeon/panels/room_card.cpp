#include "panels/room_card.hpp"

#include "engine/doors.hpp"
#include "panels/parts.hpp"
#include "panels/room_marks.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

std::optional<Offset> tile_under_mouse(const Viewport& viewport) {
    const Pixel tile = pixel_at(viewport.mouse() / tile_pixels);
    if (!TileBox{0, 0, room_tiles, room_tiles}.contains(tile.x, tile.y)) return std::nullopt;
    return Offset{tile.x, tile.y};
}

JsonObject overlay_subject(const CardFrame& frame) {
    JsonObject subject{{"view", "room"}, {"room", frame.workspace.editor().room()}};
    subject[place_option(frame.place)] = frame.place.number;
    return subject;
}

bool is_blank_object(const Drawing& drawing, const Things& things) {
    if (things.size() != 1 || things[0].kind != Kind::object) return false;
    const auto found = std::ranges::find(drawing.footprints, things[0], &Footprint::thing);
    return found != drawing.footprints.end() && found->blank;
}

// Whether the eye's menu hides something that is in hand or selected.
bool hides_things_in_use(const CardFrame& frame, const std::optional<Proposal>& proposal) {
    const Room& room = proposal ? proposal->room : frame.room;
    const Visibility& shown = frame.workspace.visibility(frame.place);
    return std::ranges::any_of(proposal ? proposal->things : frame.selected(), [&](Thing thing) {
        return (is_arrival(thing) || holds(room, thing)) && !shown.shows(room, thing);
    });
}

// The name at the top left, what went wrong under it, and the tile under the mouse at the bottom left.
void draw_captions(const CardFrame& frame, const std::optional<Proposal>& proposal) {
    const Box& screen = frame.viewport.view().bounds;
    const Drawing& drawing = frame.scene.drawing();
    Vec2 next = screen.min + Vec2{6, 6};
    const auto line = [&](std::string_view words, std::uint32_t colour, double share = 1) {
        const Box tag = draw_tag(next, words, canvas::theme(colour), {}, screen.size().x * share - 36);
        ui::mark(words, tag);
        next.y = tag.max.y + 3;
    };
    // The arrow to the north stands in the middle.
    line(frame.workspace.title_of(frame.place), frame.in_front() ? DIORAMA_COLOUR_TEXT : DIORAMA_COLOUR_DIM, 0.5);
    if (drawing.fault) line(drawing.fault->message, DIORAMA_COLOUR_ERROR);
    if (frame.place.type == Place::room)
        for (const std::string& damage : frame.workspace.dungeon().damage(frame.place.number))
            line(damage, DIORAMA_COLOUR_WARNING);
    if (frame.place.type == Place::room && frame.workspace.list == lower_list && hides_lower_layer(frame.room))
        line("New things go to the lower layer, which this room does not show", DIORAMA_COLOUR_WARNING);
    if (hides_things_in_use(frame, proposal))
        line(proposal ? "What you hold is hidden by the eye" : "The selection is hidden by the eye",
             DIORAMA_COLOUR_WARNING, 0.5);
    else if (is_blank_object(drawing, proposal ? proposal->things : frame.selected()))
        line("This object draws nothing here", DIORAMA_COLOUR_DIM, 0.5);
    if (frame.room.header.dark != 0 && frame.workspace.visibility(frame.place).look.dark)
        line("Shown dark by the eye in the toolbar", DIORAMA_COLOUR_DIM, 0.5);

    if (frame.place.type == Place::room && is_vacant(frame.room) && frame.workspace.tool == Tool::select)
        draw_tag(screen.centre(), "Empty: fill it from Add, or change its layout in the Inspector",
                 canvas::theme(DIORAMA_COLOUR_TEXT), {0.5, 0.5});

    std::string where = fmt::format("{:.0f}%", frame.viewport.zoom() * 100);
    if (const auto tile = tile_under_mouse(frame.viewport); tile && frame.viewport.pointer().hovered()) {
        where += fmt::format("   {}, {}", tile->x, tile->y);
        if (!drawing.collision.empty())
            where += "   " + names::label(names::Table::tile_type,
                                          drawing.collision[cell_at(frame.workspace.layer(), tile->x, tile->y)]);
    }
    draw_tag({screen.min.x + 6, screen.max.y - 6}, where, faded(canvas::theme(DIORAMA_COLOUR_TEXT), 0.75), {0, 1});
}

// Arrows outside the walls that lead next door, bright where a door does.
void draw_neighbours(const CardFrame& frame) {
    constexpr std::array<Vec2, direction_count> ways{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    constexpr std::array icons{"chevron-up", "chevron-down", "chevron-left", "chevron-right"};
    const Box screen = frame.viewport.view().to_screen(whole_room);
    const ui::Pointer& pointer = frame.viewport.pointer();
    for (int direction = 0; direction < direction_count; ++direction) {
        const int beside = room_beside(frame.place.number, direction);
        if (beside == no_room) continue;
        const Vec2 way = ways[direction];
        const Box arrow = Box::around(screen.centre() + way * (screen.size() / 2 + Vec2{10, 10}),
                                      way.x == 0 ? Vec2{24, 8} : Vec2{8, 24});
        const bool hovered = pointer.hovered() && arrow.contains(pointer.position());
        const bool has_door = std::ranges::any_of(frame.room.doors, [&](const Door& door) {
            return door.direction == direction && is_outer_door(door) && !leads_outdoors(frame.room, door);
        });
        if (hovered) {
            canvas::fill(arrow, canvas::theme(DIORAMA_COLOUR_HOVER), 4);
            ui::set_cursor(DIORAMA_CURSOR_HAND);
            ui::status("Go to " + frame.workspace.title_of({Place::room, beside}));
        }
        canvas::icon(arrow.centre(), icons[direction],
                     faded(canvas::theme(DIORAMA_COLOUR_TEXT), has_door || hovered ? 0.9 : 0.25), 11);
        ui::mark(fmt::format("Go {}", lower_case(names::name(names::Table::direction, direction))), arrow);
        if (hovered && pointer.clicked()) frame.workspace.go(beside);
    }
}

} // namespace

RoomCard::RoomCard(Place place, std::string panel) : place_(place), panel_(std::move(panel)) {
    viewport_.fit(whole_room);
}

void RoomCard::turn_to(Place place) {
    place_ = place;
    gestures_.cancel();
    under_menu_.clear();
}

void RoomCard::draw(Workspace& workspace) {
    draw_room_toolbar(workspace, *this);
    const Room room = workspace.dungeon().room_at(place_);
    const CardFrame frame{workspace, place_, room, viewport_, scene_};
    const auto clipped = viewport_.begin("Canvas", !ui::ctrl() && !ui::shift());
    const auto drop = ui::drop_target(brush_drag_type);
    const bool offers_menu = workspace.tool != Tool::place;

    const FieldPreview& preview = workspace.preview;
    const auto show_unproposed = [&] {
        scene_.show(workspace, place_, frame.in_front() && preview.room ? *preview.room : room, preview.arrivals);
    };
    if (!gestures_.busy() && workspace.tool == Tool::select) show_unproposed();
    const auto proposal = gestures_.update(frame, drop);
    if (proposal) scene_.show(workspace, place_, proposal->room, proposal->arrivals);
    else show_unproposed();

    if (viewport_.pointer().pressed()) pressed_in_ = place_;
    if (offers_menu) choose_tile(frame);
    move_camera(frame);
    canvas::image(scene_.image(viewport_.zoom() * ui::frame().scale >= 1), viewport_.view().to_screen(whole_room));
    draw_marks(frame, proposal);
    draw_overlays(workspace.editor().document(), viewport_.view(), overlay_subject(frame));
    if (place_.type == Place::room) draw_neighbours(frame);
    draw_captions(frame, proposal);
    std::optional<Offset> pointed_at = viewport_.pointer().hovered() ? tile_under_mouse(viewport_) : std::nullopt;
    if (offers_menu) {
        if (const auto open = ui::context_menu()) {
            pointed_at = menu_tile_;
            draw_context_menu(frame);
        }
    }
    if (!frame.in_front()) return;
    workspace.editor().paste_at = pointed_at;
    draw_replace_dialog(workspace);
}

void RoomCard::choose_tile(const CardFrame& frame) {
    const ui::Pointer& pointer = viewport_.pointer();
    const bool for_menu = pointer.clicked(ui::Mouse::right);
    // A double click on a door ends in the next room, where it chooses nothing.
    if (!for_menu && (!pointer.clicked() || pressed_in_ != place_)) return;
    Workspace& workspace = frame.workspace;
    const auto tile = tile_under_mouse(viewport_);
    if (tile) workspace.tile = ChosenTile{workspace.editor().room(), tile->x, tile->y, workspace.layer()};
    if (!for_menu) return;
    menu_tile_ = tile;
    under_menu_ = scene_.at(viewport_.mouse());
    if (!under_menu_.empty() && std::ranges::find_first_of(under_menu_, frame.selected()) == under_menu_.end())
        workspace.editor().select({under_menu_.front()});
}

void RoomCard::move_camera(const CardFrame& frame) {
    const NextLook look = std::exchange(next_look_, NextLook::stay);
    if (look == NextLook::stay) return;
    Box subject;
    for (const Thing thing : frame.selected()) subject.add(scene_.bounds(thing));
    if (look == NextLook::frame) {
        viewport_.fit(subject.empty() ? whole_room : subject.grown(6 * tile_pixels));
    } else {
        if (const auto tile = chosen_tile(frame.workspace.editor()); tile && subject.empty())
            subject = pixels_of({tile->x, tile->y, 1, 1});
        if (!subject.empty() && !viewport_.visible().contains(subject.centre())) viewport_.look_at(subject.centre());
    }
    redraw();
}

void RoomCard::draw_marks(const CardFrame& frame, const std::optional<Proposal>& proposal) const {
    Workspace& workspace = frame.workspace;
    const View& view = viewport_.view();
    canvas::outline(view.to_screen(whole_room).grown(1), canvas::theme(DIORAMA_COLOUR_BORDER));
    viewport_.mark("Tiles", whole_room);
    mark_collision(frame);
    if (workspace.grid) mark_grid(frame);
    mark_hidden_things(frame);

    const Things outlined = proposal ? proposal->things : frame.selected();
    if (proposal && outlined.size() == 1 && outlined[0].kind == Kind::door) mark_door_places(frame);
    if (const auto hovered = gestures_.hovered()) mark_things(frame, {*hovered}, faded(canvas::white, 0.35));
    mark_things(frame, outlined, canvas::theme(DIORAMA_COLOUR_SELECTION));
    mark_holdings(frame);
    if (workspace.tool == Tool::select) mark_handle(frame, outlined);
    if (gestures_.boxing()) draw_selection_box(view.to_screen(Box::between(viewport_.pressed_at(), viewport_.mouse())));
    if (const auto tile = chosen_tile(workspace.editor()); tile && frame.in_front() && outlined.empty()) {
        const Box screen = view.to_screen(pixels_of({tile->x, tile->y, 1, 1}));
        canvas::outline(screen.grown(1), canvas::theme(DIORAMA_COLOUR_ACCENT), 1.5F);
        ui::mark("Chosen tile", screen);
    }
}

void RoomCard::draw_context_menu(const CardFrame& frame) const {
    Workspace& workspace = frame.workspace;
    const bool in_room = place_.type == Place::room;
    if (in_room && menu_tile_ && ui::menu_item("Play From Here", "play"))
        workspace.post("dungeon.play", {{"x", menu_tile_->x}, {"y", menu_tile_->y}, {"layer", workspace.layer()}});
    Things under = under_menu_;
    std::erase_if(under, [&](Thing thing) { return scene_.bounds(thing).empty(); });
    if (in_room && !under.empty())
        if (const auto room = destination_of(workspace.dungeon(), frame.room, under.front()))
            if (ui::menu_item("Go to " + workspace.title_of({Place::room, *room}), "arrow-right")) workspace.go(*room);
    if (under.size() > 1)
        if (const auto open = ui::submenu("Select", "mouse-pointer"))
            for (const Thing thing : under)
                if (ui::menu_item(thing_title(workspace.project(), scene_.room(), thing), kind_icon(thing.kind),
                                  workspace.editor().selected().contains(thing)))
                    workspace.editor().select({thing});
    ui::separator();
    ui::menu_commands();
}

} // namespace diorama::dungeon
