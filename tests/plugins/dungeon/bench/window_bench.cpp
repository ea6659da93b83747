// The window's own CPU time for each frame, on the demo or on DIORAMA_TEST_ROM. Drawing by the GPU is not counted.
#include "support/app.hpp"

#include <benchmark/benchmark.h>

namespace diorama::dungeon {
namespace {

std::string private_rom(const test::TempFolder& folder) {
    return folder.copy(
        test::path_from_environment("DIORAMA_TEST_ROM").value_or(test::examples_of("dungeon") / "demo.sfc"));
}

void report_frames(benchmark::State& state, const Json& frames) {
    state.SetIterationTime(number_of(frames.at("median")) / 1000);
    state.counters["worst_ms"] = number_of(frames.at("worst"));
}

// The mouse crosses a tile in every frame, so the game's code redraws the room in every frame.
void drag_in_a_room_of_250_objects(benchmark::State& state) {
    const test::TempFolder folder;
    test::Window window({"--plugins", "dungeon", private_rom(folder)});
    window.run("dungeon.show", {{"room", 0x77}});
    window.run("dungeon.clear-room");
    constexpr std::array ids{0x001, 0x022, 0x039, 0x061, 0x069, 0x070, 0x0C5, 0x121, 0x123, 0x134};
    JsonArray objects;
    for (int index = 0; index < 249; ++index) {
        const int id = ids[index % ids.size()];
        objects.push_back(JsonObject{{"id", id},
                                     {"x", 6 + index * 7 % 40},
                                     {"y", 8 + index * 11 % 40},
                                     {"size", id < 0x100 ? 1 + index % 3 : 0}});
    }
    for (const Json& object : objects) window.run("dungeon.add-object", object.as_object());
    window.run("dungeon.add-object", {{"id", 0x0C5}, {"x", 4}, {"y", 4}, {"size", 5}});
    for ([[maybe_unused]] auto turn : state) {
        report_frames(state, window.run("ui.drag", {{"widget", "Room/Tiles"},
                                                    {"at", JsonArray{0.1, 0.1}},
                                                    {"to", "Room/Tiles"},
                                                    {"to-at", JsonArray{0.85, 0.85}},
                                                    {"frames", 48},
                                                    {"hold", true}}));
        window.release();
        if (window.run("dungeon.room").at("list0").at(249).at("x") == 4) state.SkipWithError("nothing was dragged");
        window.run("edit.undo");
    }
    state.SetLabel("target: 2 ms a frame");
}

// Each frame scrolls or zooms to pictures that have yet to be drawn.
void fill_while_moving(benchmark::State& state, const char* tab, const char* widget, double wheel) {
    const test::TempFolder folder;
    for ([[maybe_unused]] auto turn : state) {
        test::Window window({"--plugins", "dungeon", private_rom(folder)});
        window.click(tab);
        window.hover(widget);
        report_frames(state, window.run("ui.frames", {{"count", 60}, {"wheel", wheel}}));
    }
    state.SetLabel("target: no frame over 16 ms");
}

BENCHMARK(drag_in_a_room_of_250_objects)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fill_while_moving, picker, "Tabs/Add", "Add/001  North wall", -2)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fill_while_moving, matrix, "Tabs/Matrix", "Matrix/077", 0.25)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::dungeon
