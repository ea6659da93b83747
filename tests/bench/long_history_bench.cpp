// Thousands of small edits in one document, as a script makes them, and then all of them at once.
#include "one_core.hpp"
#include "support/app.hpp"

#include <diorama/kit/text.hpp>

#include <benchmark/benchmark.h>

#include <chrono>

namespace diorama::test {
namespace {

struct Editing {
    const char* file;
    std::string plugin;
    const char* adds;
    JsonObject added;
    const char* chosen; // the parameter that names a thing, as the result of adding it does
    const char* result;
    bool has_ids = true; // or else things are named by their positions
};

void long_history(benchmark::State& state, const Editing& editing) {
    if (!keep_to_one_core()) state.SkipWithError("cannot keep to one core");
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
                names.push_back(script.run(editing.plugin + editing.adds, editing.added).at(editing.result));
        });
        time("move_ms", [&] {
            for (int done = 0; done < count; ++done)
                script.run(editing.plugin + ".transform",
                           {{editing.chosen, names[done * 7919 % count]}, {"move", "1,0"}});
        });
        time("undo_ms", [&] { script.run("edit.undo", {{"steps", 2 * count}}); });
        time("redo_ms", [&] { script.run("edit.redo", {{"steps", 2 * count}}); });
        script.kill();
        Script next({}, &home);
        next.run("file.list");
        time("recover_ms", [&] { next.run("recovery.restore"); });
        time("delete_ms", [&] {
            for (std::size_t left = names.size(); left > 0; --left) {
                Json& name = names[std::size_t{7919} * 7919 % left];
                next.run(editing.plugin + ".delete", {{editing.chosen, name}});
                if (editing.has_ids) name = names[left - 1];
            }
        });
    }
}

template <int smaller>
void sizes(benchmark::internal::Benchmark* run) {
    run->Arg(smaller)->Arg(10 * smaller)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(long_history, scene, {"a.scene", "prefab", ".add-entity", {}, "entity", "id"})->Apply(sizes<2000>);
BENCHMARK_CAPTURE(long_history, prop, {"a.prop", "props", ".add-circle", {{"radius", 1}}, "shapes", "shapes", false})
    ->Apply(sizes<500>);
BENCHMARK_CAPTURE(long_history, stage, {"a.stage", "sandbox", ".add", {{"prop", "crate"}}, "ids", "id"})
    ->Apply(sizes<2000>);

} // namespace
} // namespace diorama::test
