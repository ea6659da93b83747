// Frames of the real window on 20,000 guard towers, each of whose 100,000 entities has a sprite.
#include "../drawing/blocks.hpp"
#include "support/app.hpp"
#include "towers.hpp"

#include <benchmark/benchmark.h>

namespace diorama::prefab::test {
namespace {

struct TowersInWindow {
    Towers files;
    diorama::test::Window window{{"--plugins", "prefab"}};

    TowersInWindow() {
        write_blocks(files.folder);
        files.folder.write("tower.prefab.json", drawn_tower_text());
        window.run("file.open", {{"path", files.scene.string()}});
    }

    // Reports the median frame of 120, in each of which `input` happens.
    void measure(benchmark::State& state, JsonObject input) {
        input["count"] = 120;
        for ([[maybe_unused]] auto _ : state) {
            const Json frames = window.run("ui.frames", input);
            state.SetIterationTime(number_of(frames.at("median")) / 1000);
            state.counters["worst_ms"] = number_of(frames.at("worst"));
        }
        state.SetLabel("target 4 ms");
    }
};

void frame_while_scrolling_tree(benchmark::State& state) {
    TowersInWindow towers;
    // Every name but Helmet has an a, so this unfolds 80,000 rows.
    towers.window.enter("Hierarchy/Search", "a");
    towers.window.hover("Hierarchy/Tree");
    towers.measure(state, {{"wheel", -5}});
}
BENCHMARK(frame_while_scrolling_tree)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(1);

// The argument is the steps of the wheel from a view of the whole scene.
void frame_while_panning(benchmark::State& state) {
    TowersInWindow towers;
    towers.window.press("F");
    towers.window.wheel("Scene/Canvas", static_cast<double>(state.range(0)));
    towers.window.drag("Scene/Canvas", {5, 0}, {{"button", "middle"}, {"hold", true}});
    towers.measure(state, {{"move", JsonArray{2, 1}}});
}
BENCHMARK(frame_while_panning)
    ->Arg(0)
    ->Arg(4)
    ->Arg(6)
    ->Arg(12)
    ->Unit(benchmark::kMillisecond)
    ->UseManualTime()
    ->Iterations(1);

} // namespace
} // namespace diorama::prefab::test
