// Thousands of small edits in one document, as a script makes them, and then all of them at once.
#include "support/app.hpp"

#include <diorama/kit/text.hpp>

#include <benchmark/benchmark.h>

#include <chrono>

namespace diorama::test {
namespace {

struct Editing {
    const char* file;
    const char* adds;
    JsonObject added;
    const char* moves;
    const char* chosen; // the parameter that names what moves, as the result of adding it does
    const char* result;
};

void long_history(benchmark::State& state, const Editing& editing) {
    const auto count = static_cast<int>(state.range());
    const auto time = [&](const char* name, const std::function<void()>& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        state.counters[name] =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    for (auto _ : state) {
        const TempFolder home, folder;
        Script script({}, &home);
        script.run("file.new", {{"path", folder / editing.file}});
        JsonArray names;
        time("add_ms", [&] {
            for (int done = 0; done < count; ++done)
                names.push_back(script.run(editing.adds, editing.added).at(editing.result));
        });
        time("move_ms", [&] {
            for (int done = 0; done < count; ++done)
                script.run(editing.moves, {{editing.chosen, names[done * 7919 % count]}, {"move", "1,0"}});
        });
        time("undo_ms", [&] { script.run("edit.undo", {{"steps", 2 * count}}); });
        time("redo_ms", [&] { script.run("edit.redo", {{"steps", 2 * count}}); });
        script.kill();
        Script next({}, &home);
        next.run("file.list");
        time("recover_ms", [&] { next.run("recovery.restore"); });
    }
}

void sizes(benchmark::internal::Benchmark* run) {
    run->Arg(500)->Arg(5000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(long_history, scene, {"a.scene", "prefab.add-entity", {}, "prefab.transform", "entity", "id"})
    ->Apply(sizes);
BENCHMARK_CAPTURE(long_history, prop,
                  {"a.prop", "props.add-circle", {{"radius", 1}}, "props.transform", "shapes", "shapes"})
    ->Apply(sizes);
BENCHMARK_CAPTURE(long_history, stage,
                  {"a.stage", "sandbox.add", {{"prop", "crate"}}, "sandbox.transform", "ids", "id"})
    ->Apply(sizes);

} // namespace
} // namespace diorama::test
