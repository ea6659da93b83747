#include "commands/play.hpp"

#include "commands/arguments.hpp"

#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {
namespace {

constexpr const char* equipment_setting = "playtest.equipment";
constexpr int most_frames = 36'000;

std::vector<std::string> texts_in(const JsonArray& list) {
    std::vector<std::string> texts;
    texts.reserve(list.size());
    for (const Json& entry : list) texts.push_back(lower_case(text_of(entry)));
    return texts;
}

std::vector<Parameter> start_parameters() {
    return {room_parameter(),
            {"x", Type::integer, "The tile to stand on, 0-63; a blocked one gives way to the nearest open floor"},
            {"y", Type::integer, "Its row"},
            {"layer", Type::integer, "1 for the lower floor, even where the upper hides it"},
            {"items", Type::list, "What the player has: all, none, or names such as sword,lamp,boots,big-key"},
            {"hearts", Type::integer, "1-20"},
            {"keys", Type::integer, "Small keys, 0-9"},
            {"dark-world", Type::boolean, "Start in the dark world"}};
}

WantedSpot spot_argument(const Call& call) {
    WantedSpot spot{room_argument(call)};
    if (call.has("x") || call.has("y"))
        spot.tile = WantedSpot::Tile{call.integer("x", 0, room_tiles - 1), call.integer("y", 0, room_tiles - 1)};
    if (call.has("layer")) spot.layer = call.integer("layer", 0, 1);
    return spot;
}

Equipment equipment_argument(const Call& call, Equipment equipment) {
    if (call.has("items")) equipment.gear = choose_gear(texts_in(call.list("items")));
    if (call.has("hearts")) equipment.hearts = call.integer("hearts", 1, most_hearts);
    if (call.has("keys")) equipment.keys = call.integer("keys", 0, most_keys);
    if (call.has("dark-world")) equipment.dark_world = call.flag("dark-world");
    return equipment;
}

struct Hold {
    unsigned pad = 0;
    int frames = 0;
};

// "up+a:30".
Hold parse_hold(const std::string& text) {
    // In the order of the Pad bits.
    constexpr std::array<std::string_view, 12> buttons{"b",    "y",     "select", "start", "up", "down",
                                                       "left", "right", "a",      "x",     "l",  "r"};
    const std::vector<std::string> parts = split(text, ':');
    const std::int64_t frames = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
    if (frames < 1 || frames > most_frames)
        fail_usage("\"{}\" is not buttons and a number of frames up to {}, such as up+a:30", text, most_frames);
    Hold hold{.frames = static_cast<int>(frames)};
    for (const std::string& name : split(parts[0], '+')) {
        const auto* found = std::ranges::find(buttons, name);
        if (found != buttons.end()) hold.pad |= 1U << (found - buttons.begin());
        else if (name != "wait")
            fail_usage("There is no button \"{}\"; use up, down, left, right, a, b, x, y, l, r, start, select or wait",
                       name);
    }
    return hold;
}

JsonObject spot_json(const Spot& spot) {
    return {{"room", spot.room}, {"x", spot.x}, {"y", spot.y}, {"layer", spot.layer}};
}

Json run_playtest(Call& call, LiveGame& game) {
    std::vector<Hold> holds;
    for (const std::string& text : texts_in(call.list("input"))) holds.push_back(parse_hold(text));
    const auto& editor = call.editor<DungeonEditor>();
    const WantedSpot spot = spot_argument(call);
    const Equipment equipment = equipment_argument(call, {});

    game.release_emulator();
    Playtest playtest(playtest_core());
    playtest.start(editor.dungeon(), editor.project(), spot, equipment);
    std::size_t played = 0, total = 0;
    for (const Hold& hold : holds) total += hold.frames;
    for (const Hold& hold : holds) {
        for (int frame = 1; frame <= hold.frames; ++frame) {
            checkpoint(played++, total);
            playtest.run(hold.pad, frame == hold.frames);
        }
    }
    if (call.has("picture")) write_file(call.path("picture"), encode_png(playtest.core().picture()));

    constexpr std::array statuses{"playing", "from-title", "hung", "left-dungeon"};
    JsonObject result{{"status", statuses.at(static_cast<std::size_t>(playtest.status()))},
                      {"start", spot_json(playtest.started_at())}};
    if (playtest.status() == Playtest::Status::playing) result["player"] = spot_json(playtest.player());
    else result["message"] = playtest.report();
    if (playtest.status() == Playtest::Status::hung) call.found_errors();
    return result;
}

Json play_or_stop(Call& call, LiveGame& game, const PlayView& view) {
    const bool is_placed = call.has("room") || call.has("x") || call.has("y") || call.has("layer");
    const WantedSpot spot = is_placed ? spot_argument(call) : view.chosen_spot(call.editor<DungeonEditor>());
    // Beside a room's card, choosing another tile and pressing the key plays from there.
    if (!is_placed && game.is_for(call.document()) && view.shows_game() && spot == game.chosen_at_start)
        return run_command("dungeon.stop", call.document());

    game.chosen_at_start = view.chosen_spot(call.editor<DungeonEditor>());
    game.equip(equipment_argument(call, game.equipment()));
    game.play(call.document(), spot);
    show_panel(play_panel_id);
    return {};
}

} // namespace

void LiveGame::play(Document document, const WantedSpot& spot) {
    document_ = document;
    spot_ = spot;
    revision_ = document.revision();
    if (is_starting_) is_outdated_ = true;
    else start_in_background();
}

void LiveGame::stop() { document_ = {}; }

void LiveGame::release_emulator() {
    if (is_starting_) fail("A game is starting; try again in a moment");
    stop();
    emulator_->reset();
}

void LiveGame::follow_edits() {
    if (document_ && document_.revision() != revision_) restart();
}

void LiveGame::start_in_background() {
    const auto& editor = document_.editor<DungeonEditor>();
    const auto failure = std::make_shared<std::string>();
    const auto work = [emulator = emulator_, dungeon = editor.dungeon(), project = editor.project(), spot = spot_,
                       chosen = equipment(), failure](Progress) {
        try {
            if (!*emulator) *emulator = std::make_unique<Playtest>(playtest_core());
            (*emulator)->start(dungeon, project, spot, chosen);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            *failure = error.what(); // shown in the card, where it stays long enough to follow
        }
        return Json();
    };
    const auto done = [this, failure] {
        is_starting_ = false;
        failure_ = *failure;
        ++starts_;
        if (std::exchange(is_outdated_, false) && document_) start_in_background();
        redraw();
    };
    is_starting_ = true;
    start_job({.title = "Starting the game", .flags = DIORAMA_JOB_QUIET, .work = work, .done = done});
}

const Equipment& LiveGame::equipment() {
    if (equipment_) return *equipment_;
    equipment_.emplace();
    try {
        const Json saved = setting(equipment_setting, JsonObject());
        equipment_ = equipment_argument(Call({}, saved.as_object()), {});
    } catch (const std::exception& error) {
        log_message(Level::warning, fmt::format("The saved playtest equipment was ignored: {}", error.what()));
    }
    return *equipment_;
}

void LiveGame::equip(const Equipment& chosen) {
    if (chosen == equipment()) return;
    equipment_ = chosen;
    JsonArray items;
    for (const std::string& id : chosen.gear) items.emplace_back(id);
    set_setting(equipment_setting, JsonObject{{"items", items},
                                              {"hearts", chosen.hearts},
                                              {"keys", chosen.keys},
                                              {"dark-world", chosen.dark_world}});
}

void add_play_commands(const std::shared_ptr<LiveGame>& game, const PlayView& view) {
    const auto is_playing = [game](Document document) { return game->is_for(document); };
    add_command({.id = "dungeon.play",
                 .title = "Play From Here",
                 .help = "Runs the ROM with its unsaved edits, from the tile last clicked; pressed again, stops it.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .parameters = start_parameters(),
                 .menus = "Dungeon:0",
                 .shortcut = "F5",
                 .icon = "play",
                 .run = [game, view](Call& call) { return play_or_stop(call, *game, view); }});
    add_command({.id = "dungeon.restart",
                 .title = "Restart Game",
                 .help = "Plays again from the same tile.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Dungeon:0",
                 .shortcut = "Shift+F5",
                 .icon = "refresh",
                 .enabled = is_playing,
                 .run = [game](Call&) {
                     game->restart();
                     show_panel(play_panel_id);
                     return Json();
                 }});
    add_command(
        {.id = "dungeon.stop",
         .title = "Stop Game",
         .help = "Ends the playtest and goes back to the room.",
         .kinds = document_kind,
         .flags = DIORAMA_COMMAND_WINDOW,
         .menus = "Dungeon:0",
         .icon = "stop",
         .enabled = is_playing,
         .run = [game](Call& call) {
             game->stop();
             return run_command("dungeon.show", call.document(), {{"room", call.editor<DungeonEditor>().room()}});
         }});

    std::vector<Parameter> parameters = start_parameters();
    parameters.push_back({"input", Type::list,
                          "Buttons to hold and for how many frames, in turn: up:60,left+a:10,wait:30", 0,
                          R"(["wait:200"])"});
    parameters.push_back({"picture", Type::output_path, "Where to write the last frame", 0, {}, "png"});
    add_command(
        {.id = "dungeon.playtest",
         .title = "Run a Scripted Playtest",
         .help = "Plays a room in an emulator without a window, and says where the player ended or that the game hung.",
         .kinds = document_kind,
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = parameters,
         .run = [game](Call& call) { return run_playtest(call, *game); }});
}

} // namespace diorama::dungeon
