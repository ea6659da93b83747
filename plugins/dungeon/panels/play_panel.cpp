#include "panels/play_panel.hpp"

#include "commands/play.hpp"
#include "model/labels.hpp"
#include "panels/panels.hpp"

#include <diorama/kit/tag.hpp>

namespace diorama::dungeon {
namespace {

constexpr double game_frame_seconds = 1.0 / 60;
constexpr int most_frames_at_once = 4;
constexpr Vec2 game_screen{256, 224};

struct Control {
    Pad button;
    const char* key;
    const char* pad;
};

// A pad's buttons go by position, so its lower one is the console's B.
constexpr Control game_controls[] = {
    {pad_up, "Up", "PadUp"},
    {pad_down, "Down", "PadDown"},
    {pad_left, "Left", "PadLeft"},
    {pad_right, "Right", "PadRight"},
    {pad_b, "Z", "PadA"},
    {pad_a, "X", "PadB"},
    {pad_y, "A", "PadX"},
    {pad_x, "S", "PadY"},
    {pad_l, "Q", "PadL"},
    {pad_r, "W", "PadR"},
    {pad_start, "Enter", "PadStart"},
    {pad_select, "Space", "PadSelect"},
};

unsigned held_buttons() {
    unsigned held = 0;
    for (const Control& control : game_controls)
        if (ui::key_down(control.key) || ui::key_pressed(control.key) || ui::key_down(control.pad))
            held |= control.button;
    // A real pad cannot hold opposite directions, and games misbehave when it does.
    for (const unsigned pair : {pad_up | pad_down, pad_left | pad_right})
        if ((held & pair) == pair) held &= ~pair;
    return held;
}

// True if it changed.
bool edit_equipment(Equipment& equipment) {
    const Equipment before = equipment;
    if (int hearts = equipment.hearts; ui::integer("Hearts", hearts, 1, most_hearts)) equipment.hearts = hearts;
    if (int keys = equipment.keys; ui::integer("Small keys", keys, 0, most_keys)) equipment.keys = keys;
    ui::tooltip("With none, the playtest shows whether the dungeon's own keys are enough");
    ui::checkbox("Dark World", equipment.dark_world);
    ui::tooltip("The player starts in the Dark World");
    ui::separator();
    if (const auto items = ui::flow()) {
        if (ui::button("All")) equipment.gear = choose_gear({"all"});
        if (ui::button("None")) equipment.gear.clear();
    }
    if (const auto items = ui::flow()) {
        for (const Gear& gear : all_gear()) {
            const std::string id(gear.id);
            const bool has = equipment.gear.contains(id);
            if (!ui::button(gear.label, {}, has ? DIORAMA_BUTTON_SELECTED : DIORAMA_BUTTON_FLAT)) continue;
            if (has) equipment.gear.erase(id);
            else equipment.gear.insert(id);
        }
    }
    return equipment != before;
}

WantedSpot spot_in_front(DungeonEditor& editor) {
    if (const auto tile = chosen_tile(editor)) return {tile->room, WantedSpot::Tile{tile->x, tile->y}, tile->layer};
    return {editor.room()};
}

class PlayPanel {
public:
    explicit PlayPanel(std::shared_ptr<LiveGame> game) : game_(std::move(game)) {}

    // A card is not told when its tab is hidden, but it can see that a room's card was drawn in a frame without it.
    bool shows() const { return drawn_at_ >= room_drawn_at_; }

    bool is_paused() const { return is_paused_; }
    void pause_or_go_on() { is_paused_ = !is_paused_; }

    void draw_over_room(Document document, const View& view, const Json& subject) {
        room_drawn_at_ = ui::frame().time;
        Playtest* playtest = game_->is_for(document) ? game_->running() : nullptr;
        if (!playtest || playtest->status() != Playtest::Status::playing) return;
        const Spot player = playtest->player();
        const Json* room = subject.as_object().if_contains("room");
        if (!room || *room != player.room) return;
        const Vec2 centre = view.to_screen(Vec2{player.x + 1.0, player.y + 1.0} * tile_pixels);
        canvas::disc(centre, 11, rgba(0, 0, 0, 180));
        canvas::ring(centre, 11, canvas::theme(DIORAMA_COLOUR_ACCENT), 2);
        canvas::icon(centre, "gamepad", canvas::white);
        ui::mark("Player", Box::around(centre, {11, 11}));
    }

    void draw(Document document) {
        drawn_at_ = ui::frame().time;
        const bool is_on = game_->is_for(document);
        if (is_on) game_->follow_edits();
        draw_toolbar(document, is_on);
        if (!is_on) {
            screen_ = {};
            ui::placeholder("gamepad", "Nothing is playing", "Click a tile in a room and press F5 to play from there.");
        } else if (!game_->is_starting() && !game_->failure().empty()) {
            ui::placeholder("exclamation-triangle", "The game could not start", game_->failure());
        } else {
            draw_game(document.editor<DungeonEditor>().project());
        }
    }

private:
    void draw_toolbar(Document document, bool is_on) {
        const auto toolbar = ui::toolbar();
        if (ui::button("Equipment", "shield", DIORAMA_BUTTON_FLAT)) ui::open_popup("Equipment");
        ui::tooltip("What the player starts with. A change starts the game again");
        const bool was_equipping = std::exchange(is_equipping_, false);
        if (const auto popup = ui::popup("Equipment", 380)) {
            is_equipping_ = true;
            if (Equipment equipment = game_->equipment(); edit_equipment(equipment)) {
                game_->equip(equipment);
                if (is_on) post_command("dungeon.restart", document);
            }
        }
        Playtest* playtest = is_on ? game_->running() : nullptr;
        const bool is_in_room = playtest && playtest->status() == Playtest::Status::playing;
        if (const auto disabled = ui::disabled(!is_in_room)) {
            if (ui::icon_button("Edit the room that the player is in", "pencil") && is_in_room)
                if (const Spot player = playtest->player(); player.room < room_count)
                    post_command("dungeon.show", document, {{"room", player.room}, {"x", player.x}, {"y", player.y}});
        }
        ui::separator();
        ui::command_button("dungeon.restart");
        ui::command_button("dungeon.pause");
        ui::separator();
        const bool escapes = is_on && !was_equipping && ui::key_pressed("Escape");
        if (ui::button(is_on ? "Stop" : "Play", is_on ? "stop" : "play", DIORAMA_BUTTON_PRIMARY) || escapes)
            post_command(is_on ? "dungeon.stop" : "dungeon.play", document);
        ui::tooltip(is_on ? "Back to editing (F5)" : "Play the edited ROM from the tile last clicked (F5)");
    }

    void draw_game(const Project& project) {
        const ui::Pointer pointer = ui::area("Screen");
        Playtest* playtest = game_->running();
        const bool has_keys = pointer.hovered() || ui::frame().focused;
        // Also while the game stands still, or an arrow would nudge the selection out of sight.
        if (has_keys) ui::capture_keys();
        if (playtest) advance(*playtest);

        // Whole device pixels for each of the game's, where there is room for that.
        const Box bounds = pointer.bounds();
        const double device = ui::frame().scale;
        const double fit = device * std::min(bounds.size().x / game_screen.x, bounds.size().y / game_screen.y);
        const Vec2 size = game_screen * ((fit >= 2 ? std::floor(fit) : fit) / device);
        const Vec2 centred = (bounds.centre() - size / 2) * device;
        const Vec2 corner = Vec2{std::floor(centred.x), std::floor(centred.y)} / device;
        canvas::fill(bounds, rgb(0x0B0B10));
        canvas::image(screen_, {corner, corner + size});

        if (!playtest) draw_notice(bounds, "Starting the game…");
        else if (playtest->is_over()) draw_notice(bounds, playtest->report() + " Shift+F5 starts again.");
        else if (playtest->status() != Playtest::Status::playing) draw_notice(bounds, playtest->report());
        else if (is_paused_) draw_notice(bounds, "Paused. F6 goes on.");
        else draw_whereabouts(bounds, playtest->player(), project);
        if (has_keys)
            ui::status("Arrows: walk    Z: sword (B)    X: lift, open (A)    A: item (Y)    S: map (X)    Enter: Start "
                       "   F5 or Escape: stop");
    }

    // The game runs only while its card shows, by the window's clock.
    void advance(Playtest& playtest) {
        const double now = ui::frame().time;
        bool has_changed = shown_start_ != game_->starts();
        if (has_changed) {
            shown_start_ = game_->starts();
            is_paused_ = false;
            due_ = now;
        }
        if (!is_paused_ && !playtest.is_over()) {
            pressed_ |= held_buttons();
            // Half a frame of slack keeps one game frame to each of a 60 Hz display's.
            const int late = static_cast<int>(std::floor((now - due_) / game_frame_seconds + 1.5));
            const int frames = std::clamp(late, 0, most_frames_at_once);
            for (int frame = 1; frame <= frames; ++frame) playtest.run(pressed_, frame == frames);
            if (frames > 0) pressed_ = 0;
            due_ = (late > frames ? now - (frames - 1) * game_frame_seconds : due_) + frames * game_frame_seconds;
            has_changed = has_changed || frames > 0;
            redraw(std::max(due_ - now, 0.001));
        }
        if (has_changed || !screen_) screen_.set(playtest.core().picture(), DIORAMA_IMAGE_SHARP);
    }

    static void draw_whereabouts(const Box& bounds, const Spot& player, const Project& project) {
        std::string words = fmt::format("Room {} at {}, {}{}", room_number(player.room), player.x, player.y,
                                        player.layer == 1 ? ", lower layer" : "");
        if (const std::string_view name = project.name("rooms", player.room); !name.empty())
            words += fmt::format("  ·  {}", name);
        ui::mark(words, draw_tag({bounds.min.x + 6, bounds.max.y - 6}, words, faded(canvas::white, 0.75), {0, 1},
                                 bounds.size().x - 24));
    }

    static void draw_notice(const Box& bounds, const std::string& words) {
        const Box strip{{bounds.min.x, bounds.max.y - 52}, bounds.max};
        canvas::fill(strip, rgba(0, 0, 0, 200));
        const double width = std::min(canvas::measure(words).x + 2, strip.size().x - 24);
        canvas::text({strip.centre().x - width / 2, strip.min.y + 10}, words, canvas::white, 0, 0, width);
        ui::mark(words, strip);
    }

    std::shared_ptr<LiveGame> game_;
    diorama::Image screen_;
    double drawn_at_ = 0;
    double room_drawn_at_ = 0;
    int shown_start_ = 0;
    double due_ = 0;       // when the next frame of the game should run
    unsigned pressed_ = 0; // since its last frame, so that a tap between two is not lost
    bool is_paused_ = false;
    bool is_equipping_ = false;
};

} // namespace

void add_play_panel() {
    const auto game = std::make_shared<LiveGame>();
    const auto panel = std::make_shared<PlayPanel>(game);
    add_play_commands(game, {spot_in_front, [panel] { return panel->shows(); }});
    add_command({.id = "dungeon.pause",
                 .title = "Pause",
                 .help = "Holds the game, or lets it go on.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Dungeon:0",
                 .shortcut = "F6",
                 .icon = "pause",
                 .enabled = [game](Document document) { return game->is_for(document); },
                 .checked = [game, panel](Document document) { return game->is_for(document) && panel->is_paused(); },
                 .run =
                     [panel](Call&) {
                         panel->pause_or_go_on();
                         return Json();
                     }});
    add_overlay({.title = "Playtest player",
                 .kinds = document_kind,
                 .draw = [panel](Document document, const View& view, const Json& subject) {
                     panel->draw_over_room(document, view, subject);
                 }});
    add_panel({.id = play_panel_id,
               .title = "Game",
               .icon = "gamepad",
               .kinds = document_kind,
               .place = DIORAMA_PLACE_CENTRE,
               .flags = DIORAMA_PANEL_BARE | DIORAMA_PANEL_CLOSED,
               .draw = [panel](Document document) { panel->draw(document); }});
}

} // namespace diorama::dungeon
