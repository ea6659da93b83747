// The demo cartridge in an emulator.
#pragma once

#include "playtest/playtest.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace diorama::dungeon {

inline std::string demo_cartridge(const Path& name = "demo.sfc") {
    return read_file(test::examples_of("dungeon") / name);
}

inline WantedSpot tile_in(int room, int x, int y, int layer = 0) { return {room, WantedSpot::Tile{x, y}, layer}; }

inline std::ostream& operator<<(std::ostream& out, const Spot& spot) {
    return out << fmt::format("room {:03X} at {}, {} on layer {}", spot.room, spot.x, spot.y, spot.layer);
}

// A test program shares one booted core, since booting takes longer than most tests.
class Playing : public testing::Test {
protected:
    static void SetUpTestSuite() {
        opened = std::make_unique<Dungeon>(demo_cartridge());
        game = std::make_unique<Playtest>(playtest_core());
    }
    static void TearDownTestSuite() { game.reset(); }

    void play(const WantedSpot& spot, const Equipment& equipment = {}) { game->start(dungeon, {}, spot, equipment); }

    static void hold(unsigned pad, int frames) {
        for (int frame = 1; frame <= frames; ++frame) game->run(pad, frame == frames);
    }

    // Lets go once the player has arrived in another room.
    static void walk_out(unsigned pad) {
        const int from = game->player().room;
        for (int frame = 0; frame < 200 && game->player().room == from; ++frame) game->run(pad, false);
        wait_for_frames(2);
    }

    // Frames of the game, which stand still while it loads.
    static void wait_for_frames(int count) {
        const int first = word_at(0x1A);
        for (int frame = 0; frame < 300 && ((word_at(0x1A) - first) & 0xFF) < count; ++frame) game->run(0);
    }

    static int word_at(int address) { return read_number(game->core().work_ram(), address, 2); }

    void edit_room(int id, const std::function<void(Room&)>& edit) {
        Room room = dungeon.room(id);
        edit(room);
        dungeon.apply({.rooms = {room}});
    }

    static inline std::unique_ptr<Dungeon> opened;
    static inline std::unique_ptr<Playtest> game;
    Dungeon dungeon = *opened;
};

} // namespace diorama::dungeon
