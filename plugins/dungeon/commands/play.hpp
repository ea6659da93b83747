// Playing a room: in a card (dungeon.play), or without a window (dungeon.playtest).
#pragma once

#include "commands/editor.hpp"
#include "playtest/playtest.hpp"

namespace diorama::dungeon {

inline constexpr const char* play_panel_id = "dungeon.game";

// The plugin's one game, which starts on a worker thread and then runs on the main one.
class LiveGame {
public:
    void play(Document document, const WantedSpot& spot);
    void restart() { play(document_, spot_); }
    void stop();
    // Stops, and unloads the core so that another Playtest can be made.
    void release_emulator();
    // Restarts if the document has changed since the game started.
    void follow_edits();

    bool is_for(Document document) const { return document_ && document_ == document; }
    bool is_starting() const { return is_starting_; }
    // Null while it starts, and if it could not.
    Playtest* running() { return document_ && !is_starting_ && failure_.empty() ? emulator_->get() : nullptr; }
    const std::string& failure() const { return failure_; }
    // Grows each time that it has started.
    int starts() const { return starts_; }

    // Remembered in the settings.
    const Equipment& equipment();
    void equip(const Equipment& equipment);

    WantedSpot chosen_at_start; // what was chosen in the window when the user asked to play

private:
    void start_in_background();

    // Shared with the job, which makes it at first use. It outlasts a stop, so that the next start is quick.
    std::shared_ptr<std::unique_ptr<Playtest>> emulator_ = std::make_shared<std::unique_ptr<Playtest>>();
    std::optional<Equipment> equipment_;
    Document document_;
    WantedSpot spot_;
    std::uint64_t revision_ = 0;
    std::string failure_;
    bool is_starting_ = false;
    bool is_outdated_ = false; // asked for again while it was starting
    int starts_ = 0;
};

// What F5 needs to know of the window.
struct PlayView {
    std::function<WantedSpot(DungeonEditor&)> chosen_spot;
    std::function<bool()> shows_game;
};

void add_play_commands(const std::shared_ptr<LiveGame>& game, const PlayView& view);

} // namespace diorama::dungeon
