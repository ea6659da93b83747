#include "panels/workspace.hpp"

#include "engine/doors.hpp"
#include "model/edits.hpp"
#include "panels/room_card.hpp"

#include <diorama/kit/text.hpp>
#include <fmt/format.h>

namespace diorama::dungeon {
namespace {

// The room last edited in each ROM, by the ROM's path.
constexpr const char* last_rooms_setting = "last-rooms";

JsonObject last_rooms() {
    const Json rooms = setting(last_rooms_setting);
    return rooms.is_object() ? rooms.get_object() : JsonObject();
}

std::optional<int> last_room_of(const Path& rom) {
    const Json room = last_rooms()[rom.string()];
    if (!room.is_int64() || room.get_int64() < 0 || room.get_int64() >= room_count) return std::nullopt;
    return static_cast<int>(room.get_int64());
}

void remember_room(const Path& rom, int room) {
    if (last_room_of(rom) == room) return;
    JsonObject rooms;
    std::error_code absent;
    for (const auto& entry : last_rooms())
        if (std::filesystem::exists(std::string(entry.key()), absent)) rooms.insert(entry);
    rooms[rom.string()] = room;
    set_setting(last_rooms_setting, rooms);
}

} // namespace

void keep_room_over_save_as() {
    subscribe("document.saving", [](std::string_view, const Json& payload) {
        const Document document = Document::of_event(payload);
        const Path path = text_at(payload, "path");
        if (const auto* editor = document.find_editor<DungeonEditor>(); editor && path != document.path())
            remember_room(path, editor->room());
    });
}

std::string_view kind_icon(Kind kind) {
    constexpr std::array icons{"cube", "columns", "bug", "diamond", "square", "fire", "sign-in", "flag"};
    return icons.at(static_cast<std::size_t>(kind));
}

std::string place_in_room(const Room& room, Thing thing) {
    std::string words;
    const int step = move_step({thing});
    visit_peers(room, thing, [&](const auto& peers) {
        const auto& value = peers.at(thing.index);
        if constexpr (requires { value.x; }) words = fmt::format("{}, {}", value.x * step, value.y * step);
        else
            words = (is_outer_door(value) ? "" : "inner ") +
                    lower_case(names::name(names::Table::direction, value.direction));
    });
    return words;
}

bool Visibility::shows(const Room& room, Thing thing) const {
    const auto on = [&](int layer) { return layer == 0 ? look.upper : look.lower; };
    switch (thing.kind) {
    case Kind::object: return draw.lists.at(thing.list) && on(thing.list == lower_list ? 1 : 0);
    case Kind::door: return draw.doors;
    case Kind::sprite: return draw.sprites && on(room.sprites.at(thing.index).layer);
    case Kind::item: return items && on(room.items.at(thing.index).layer);
    case Kind::block: return draw.blocks && on(room.blocks.at(thing.index).layer);
    case Kind::torch: return draw.torches && on(room.torches.at(thing.index).layer);
    default: return entrances;
    }
}

Workspace& Workspace::of(Document document) {
    auto& editor = document.editor<DungeonEditor>();
    auto& workspace = editor.state<Workspace>();
    if (!workspace.editor_) {
        workspace.editor_ = &editor;
        workspace.followed_ = editor.dungeon().revisions();
        workspace.grid = setting("grid") == true;
    }
    return workspace;
}

const RoomIndex& Workspace::index() {
    index_.update(dungeon(), project());
    return index_;
}

std::string Workspace::title_of(Place place) {
    if (place.type == Place::layout)
        return fmt::format("Layout {}  {}", place.number, names::name(names::Table::layout, place.number));
    if (place.type == Place::overlay)
        return place.number == water_overlay ? "Water overlay" : fmt::format("Hole overlay {}", place.number);
    if (place.number >= room_count) return room_number(place.number) + "  No such room";
    return room_number(place.number) + "  " + index()[place.number].name;
}

Picture Workspace::room_picture(int room, double pixels) {
    return thumbnails_.room(dungeon(), room, pixels * ui::frame().scale);
}

Picture Workspace::brush_picture(const Brush& shown) {
    const int room = editor_->room();
    return thumbnails_.brush(dungeon(), dungeon().room(room), index()[room].main_blockset, shown);
}

void Workspace::post(std::string_view command, JsonObject arguments, std::optional<Place> place) const {
    const Place target = place.value_or(editor_->place());
    arguments[place_option(target)] = target.number;
    post_command(command, editor_->document(), arguments);
}

void Workspace::go(Place place, std::optional<Thing> thing) const {
    post("dungeon.show", thing ? JsonObject{{"thing", thing_text(*thing)}} : JsonObject(), place);
}

std::shared_ptr<RoomCard> Workspace::own_card_of(Place place) {
    std::erase_if(own_cards_, [](const auto& card) { return card.expired(); });
    for (const auto& weak : own_cards_)
        if (auto card = weak.lock(); card->place() == place) return card;
    return nullptr;
}

RoomCard& Workspace::main_card() {
    const Place front = editor_->place();
    if (!main_card_) main_card_ = std::make_shared<RoomCard>(front, main_card_panel);
    // It follows the place in front, unless that has a card of its own.
    if (main_card_->place() != front && !own_card_of(front)) main_card_->turn_to(front);
    return *main_card_;
}

RoomCard& Workspace::front_card() {
    const auto own = own_card_of(editor_->place());
    return own ? *own : main_card();
}

void Workspace::visit(Place place) {
    has_opened_ = true;
    if (place == editor_->place()) return;
    trail_.push_back(editor_->place());
    editor_->show(place);
}

void Workspace::show(Place place, bool own_card) {
    visit(place);
    if (own_card && !own_card_of(place)) {
        const Document document = editor_->document();
        const auto card = std::make_shared<RoomCard>(
            place, fmt::format("dungeon.card-{}-{}-{}", document.handle(), place_option(place), place.number));
        add_panel({.id = card->panel(),
                   .title = place.type == Place::room ? "Room " + room_number(place.number) : place_text(place),
                   .icon = "thumb-tack",
                   .kinds = document_kind,
                   .document = document,
                   .place = DIORAMA_PLACE_CENTRE,
                   .flags = DIORAMA_PANEL_BARE,
                   .draw = [card](Document shown) { card->draw(Workspace::of(shown)); }});
        own_cards_.push_back(card);
    }
    show_panel(front_card().panel());
}

void Workspace::go_back() {
    if (trail_.empty()) return;
    editor_->show(trail_.back());
    trail_.pop_back();
    show_panel(front_card().panel());
}

void Workspace::follow_edits() {
    if (!std::exchange(has_opened_, true) && editor_->selected().empty())
        if (const auto room = last_room_of(editor_->document().path())) editor_->show_room(*room);
    const Revisions& now = dungeon().revisions();
    if (now.any == followed_.any) return;
    if (const auto warnings = editor_->take_warnings(); !warnings.empty())
        notify(Level::warning, fmt::format("On saving: {}", fmt::join(warnings, " ")));
    std::vector<int> changed;
    for (int room = 0; room < room_count; ++room)
        if (now.rooms[room] != followed_.rooms[room]) changed.push_back(room);
    followed_ = now;
    if (changed.size() != 1) return;
    remember_room(editor_->document().path(), changed[0]);
    if (editor_->place() == Place{Place::room, changed[0]}) return;
    visit({Place::room, changed[0]});
    redraw();
}

void Workspace::take_brush(const Brush& taken) {
    if (taken != brush) brush_size = names::zero_is_longest(taken.id) ? 1 : 0;
    brush = taken;
    tool = Tool::place;
}

void Workspace::previewing(const std::function<void()>& draw) {
    const FieldPreview before = std::exchange(preview, {});
    draw();
    if (preview != before) redraw();
}

} // namespace diorama::dungeon
