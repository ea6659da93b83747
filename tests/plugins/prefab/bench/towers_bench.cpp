// 20,000 guard towers: 100,000 entities in the expanded form.
#include "model/problems.hpp"
#include "model/scene_edit.hpp"
#include "towers.hpp"

#include <benchmark/benchmark.h>

namespace diorama::prefab::test {
namespace {

struct OpenTowers {
    Towers files;
    Workspace workspace;
    Project& project = workspace.project_of(files.scene);
    Scene tower{project, files.prefab, JsonText::owning(read_file(files.prefab))};
    Scene scene{project, files.scene, JsonText::owning(read_file(files.scene))};

    OpenTowers() {
        workspace.add_open(tower);
        tower.refresh();
        scene.refresh();
    }
};

// What drawing reads of every entity.
void read_every_look(const Scene& scene) {
    for (Entity entity = 0; entity < scene.slot_count(); ++entity) benchmark::DoNotOptimize(scene.look(entity));
}

void open_and_resolve(benchmark::State& state) {
    const Towers files;
    for ([[maybe_unused]] auto _ : state) {
        Workspace workspace;
        Scene scene(workspace.project_of(files.scene), files.scene, JsonText::owning(read_file(files.scene)));
        scene.refresh();
        read_every_look(scene);
        if (scene.size() != 5 * tower_count || !find_problems(scene).empty())
            state.SkipWithError("The scene did not resolve");
    }
    state.SetLabel("target 109 ms");
}
BENCHMARK(open_and_resolve)->Unit(benchmark::kMillisecond);

void write_text(benchmark::State& state) {
    const OpenTowers open;
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(open.scene.file().write());
    state.SetLabel("part of a save, whose target is 70 ms");
}
BENCHMARK(write_text)->Unit(benchmark::kMillisecond);

using Work = void (*)(SceneEdit& edit, Entity root);

void edit_and_undo(benchmark::State& state, Work work) {
    OpenTowers open;
    std::size_t turn = 0;
    ProblemFinder problems;
    problems.find(open.scene);
    for ([[maybe_unused]] auto _ : state) {
        SceneEdit edit(open.scene);
        work(edit, open.scene.at(tower_id((turn += 7919) % tower_count, 0)));
        const TextChange change = edit.change();
        open.scene.apply(change.forward);
        open.scene.apply(change.inverse);
        benchmark::DoNotOptimize(problems.find(open.scene));
    }
    state.SetLabel("target 1 ms each for the edit and its undo");
}

// The Helmet is two numbers after its tower's root.
void set_field(SceneEdit& edit, Entity root) { edit.set_field(root + 2, "SpriteRenderer", "zIndex", 99); }
void place(SceneEdit& edit, Entity) { edit.place(edit.scene().project().locate("tower"), no_entity, Vec2{1, 2}); }
void remove(SceneEdit& edit, Entity root) { edit.remove({&root, 1}); }
void duplicate(SceneEdit& edit, Entity root) { edit.duplicate({&root, 1}); }
void reorder(SceneEdit& edit, Entity root) { edit.move({&root, 1}, no_entity, edit.scene().at(tower_id(10'000, 0))); }
BENCHMARK_CAPTURE(edit_and_undo, set_field, set_field)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(edit_and_undo, place, place)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(edit_and_undo, delete, remove)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(edit_and_undo, duplicate, duplicate)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(edit_and_undo, reorder, reorder)->Unit(benchmark::kMillisecond);

// Each turn makes the edit or undoes it, and then reads all 100,000 entities.
void prefab_edit(benchmark::State& state, Work work) {
    OpenTowers open;
    SceneEdit edit(open.tower);
    work(edit, open.tower.at("helmet"));
    TextChange change = edit.change();
    for ([[maybe_unused]] auto _ : state) {
        open.tower.apply(change.forward);
        open.scene.refresh();
        read_every_look(open.scene);
        std::swap(change.forward, change.inverse);
    }
    state.SetLabel("target 16 ms");
}

void set_default(SceneEdit& edit, Entity helmet) { edit.set_field(helmet, "SpriteRenderer", "zIndex", 13); }
void add_node(SceneEdit& edit, Entity helmet) { edit.add_entity("Plume", helmet, {}); }
BENCHMARK_CAPTURE(prefab_edit, set_default, set_default)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prefab_edit, add_node, add_node)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::prefab::test
