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

// A repeated id, a missing parent and a cycle.
void add_faults(Scene& scene) {
    FileEdit edit(scene.file());
    for (const JsonObject& record : {plain_record(tower_id(7, 0), "Twin"), plain_record("lost", "Lost", "nobody"),
                                     plain_record("hen", "Hen", "egg"), plain_record("egg", "Egg", "hen")}) {
        edit.insert(record);
    }
    scene.apply(edit.change().forward);
}

void edit_and_undo(benchmark::State& state, Work work, bool with_faults = false) {
    OpenTowers open;
    if (with_faults) add_faults(open.scene);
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
BENCHMARK_CAPTURE(edit_and_undo, delete_in_a_faulty_tree, remove, true)->Unit(benchmark::kMillisecond);

// One instance overrides a field of each of its nodes, and an edit changes them all.
void edit_overrides_and_undo(benchmark::State& state) {
    JsonArray nodes = records_of({plain_record("root", "Root")});
    JsonObject instance = instance_record("i", "many");
    for (int number = 0; number < state.range(); ++number) {
        nodes.push_back(plain_record(std::to_string(number), "Node", "root", number));
        object_in(instance, "childOverrides")[std::to_string(number)] =
            JsonObject{{"componentOverrides", z_override(1)}};
    }
    const diorama::test::TempFolder folder;
    folder.write("many.prefab", prefab_text("many", nodes));
    Workspace workspace;
    Scene scene(workspace.project_at(folder.path()), folder.path() / "a.scene",
                JsonText::owning(scene_text(records_of({instance}))));
    scene.refresh();
    for ([[maybe_unused]] auto _ : state) {
        SceneEdit edit(scene);
        for (const Entity entity : scene.subtree()) edit.set_field(entity, "SpriteRenderer", "zIndex", 2);
        const TextChange change = edit.take_change();
        scene.apply(change.forward);
        scene.apply(change.inverse);
    }
    state.SetLabel("target about ten times for ten times as many");
}
BENCHMARK(edit_overrides_and_undo)->Arg(9'000)->Arg(90'000)->Unit(benchmark::kMillisecond);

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

// The tower is inside `count` prefabs: each inside the next, or side by side. A scene uses the outermost.
void nested_prefab_edit(benchmark::State& state, Work work, int count, bool is_chain) {
    const diorama::test::TempFolder folder;
    const Path tower_file = folder.write("tower.prefab.json", tower_text());
    JsonArray instances;
    for (int number = 0; number < count; ++number) {
        const std::string id = fmt::format("{:08x}", number);
        const std::string inner = is_chain && number > 0 ? fmt::format("{:08x}", number - 1) : "tower";
        folder.write(id + ".prefab",
                     prefab_text(id, records_of({plain_record("root", id), instance_record(id, inner, "root")})));
        if (!is_chain || number == count - 1) instances.push_back(instance_record(id, id));
    }
    Workspace workspace;
    Project& project = workspace.project_at(folder.path());
    Scene tower(project, tower_file, JsonText::owning(tower_text()));
    Scene scene(project, folder.path() / "a.scene", JsonText::owning(scene_text(instances)));
    workspace.add_open(tower);
    tower.refresh();
    scene.refresh();
    SceneEdit edit(tower);
    work(edit, tower.at("helmet"));
    TextChange change = edit.change();
    for ([[maybe_unused]] auto _ : state) {
        tower.apply(change.forward);
        scene.refresh();
        read_every_look(scene);
        std::swap(change.forward, change.inverse);
    }
    state.SetLabel("target 16 ms");
}
BENCHMARK_CAPTURE(nested_prefab_edit, set_default_250_deep, set_default, 250, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nested_prefab_edit, add_node_250_deep, add_node, 250, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nested_prefab_edit, set_default_5000_wide, set_default, 5000, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nested_prefab_edit, add_node_5000_wide, add_node, 5000, false)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::prefab::test
