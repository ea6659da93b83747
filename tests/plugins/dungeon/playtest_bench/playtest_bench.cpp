#include "playtest/playtest.hpp"
#include "support/files.hpp"

#include <benchmark/benchmark.h>

namespace diorama::dungeon {
namespace {

constexpr int played_room = 0x031;

// The real game's code if DIORAMA_TEST_ROM names it, and otherwise the demo.
Dungeon played_dungeon() {
    const Path demo = test::examples_of("dungeon") / "demo.sfc";
    return Dungeon(read_file(test::path_from_environment("DIORAMA_TEST_ROM").value_or(demo)));
}

void playtest_after_an_edit(benchmark::State& state) {
    Dungeon dungeon = played_dungeon();
    Playtest game(playtest_core());
    game.start(dungeon, {}, {played_room}, {});
    int edits = 0;
    for ([[maybe_unused]] auto turn : state) {
        Room room = dungeon.opened_room(played_room);
        room.lists[0].push_back({.id = 0x11D, .x = 10 + ++edits % 8, .y = 12});
        dungeon.apply({.rooms = {room}});
        game.start(dungeon, {}, {played_room}, {});
        if (game.status() != Playtest::Status::playing) state.SkipWithError("the game did not start");
    }
    state.SetLabel("target 300 ms");
}
BENCHMARK(playtest_after_an_edit)->Unit(benchmark::kMillisecond)->Iterations(8);

void playtest_from_cold(benchmark::State& state) {
    const Dungeon dungeon = played_dungeon();
    for ([[maybe_unused]] auto turn : state) Playtest(playtest_core()).start(dungeon, {}, {played_room}, {});
}
BENCHMARK(playtest_from_cold)->Unit(benchmark::kMillisecond)->Iterations(3);

void playtest_frame(benchmark::State& state) {
    Playtest game(playtest_core());
    game.start(played_dungeon(), {}, {played_room}, {});
    for ([[maybe_unused]] auto turn : state) game.run(0);
    state.SetLabel("target 16.6 ms");
}
BENCHMARK(playtest_frame)->Unit(benchmark::kMillisecond)->Iterations(300);

} // namespace
} // namespace diorama::dungeon
