// Runs a dungeon's unsaved edits in an emulator, from any spot. Nothing here touches the ROM file.
#pragma once

#include "emulator/core.hpp"
#include "engine/renderer.hpp"
#include "playtest/equipment.hpp"
#include "playtest/start.hpp"

namespace diorama::dungeon {

// The core to use. Throws an Error that says how to get one if there is none.
Path playtest_core();

// Only one may exist at a time. Use it from one thread at a time.
class Playtest {
public:
    enum class Status {
        playing,
        from_title, // this ROM could not be started at the spot, so it was only switched on
        hung,
        left_dungeon,
    };

    explicit Playtest(const Path& core) : core_(core) {}

    // Runs to the first frame in which the player can move. The first time with a ROM includes booting it.
    void start(const Dungeon& dungeon, const Project& project, const WantedSpot& wanted, const Equipment& equipment);
    // One frame with these Pad bits held, unless it is over.
    void run(unsigned pad, bool keep_picture = true);

    Status status() const { return status_; }
    bool is_over() const { return status_ == Status::hung || status_ == Status::left_dungeon; }
    // A sentence for any status but `playing`.
    std::string report() const;
    const Spot& started_at() const { return started_at_; }
    // Where the player is now, to the nearest tile.
    Spot player();
    SnesCore& core() { return core_; }

private:
    // The console on the file screen, which suits any image with the same code and graphics.
    struct Booted {
        Dungeon dungeon;
        Bytes state;
    };

    bool boot(const Dungeon& dungeon);
    bool enter_room(const Entrance& spawn, const Equipment& equipment);
    void step(unsigned pad, bool keep_picture = false);
    bool has_stalled() const;
    int peek(int address, int size = 1);

    SnesCore core_;
    Renderer renderer_;
    std::optional<Booted> booted_;
    Status status_ = Status::from_title;
    Spot started_at_;
    std::string drawing_fault_;
    int last_room_ = 0;
    int stalled_frames_ = 0;
};

} // namespace diorama::dungeon
