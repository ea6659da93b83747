// The same 20,000 towers through the real program, and through Godot if godot3-server is installed.
#include "drawing/tilemap.hpp"
#include "support/app.hpp"
#include "towers.hpp"

#include <benchmark/benchmark.h>

#include <sys/resource.h>

#include <chrono>
#include <fstream>

namespace diorama::prefab::test {
namespace {

using diorama::test::Script;

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double peak_mib(const Script& script) {
    std::ifstream status(fmt::format("/proc/{}/status", script.process_id()));
    std::string word;
    double kib = 0;
    while (status >> word && word != "VmHWM:") {
    }
    status >> kib;
    return kib / 1024;
}

// Wall time says little on a busy machine.
double cpu_ms(const Script& script) {
    double nanoseconds = 0;
    std::ifstream(fmt::format("/proc/{}/schedstat", script.process_id())) >> nanoseconds;
    return nanoseconds / 1e6;
}

double children_cpu_ms() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

void count_cpu(benchmark::State& state, double total_ms) {
    state.counters["its_cpu_ms"] = {total_ms, benchmark::Counter::kAvgIterations};
}

JsonObject helmet_edit(int z) {
    return {{"entity", tower_id(10'000, 2)}, {"component", "SpriteRenderer"}, {"field", "zIndex"}, {"value", z}};
}

// From starting the process to its end.
void program_check(benchmark::State& state) {
    const Towers files;
    const double start = children_cpu_ms();
    for ([[maybe_unused]] auto _ : state) {
        state.SetIterationTime(seconds_of([&] {
            if (diorama::test::run_diorama({"prefab", "check", files.scene.string()}).status != 0)
                state.SkipWithError("The check failed");
        }));
    }
    count_cpu(state, children_cpu_ms() - start);
    state.counters["file_MB"] = static_cast<double>(std::filesystem::file_size(files.scene)) / 1e6;
    state.SetLabel("target 109 ms, a fifth of godot_open");
}
BENCHMARK(program_check)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);

void program_save(benchmark::State& state) {
    const Towers files;
    Script script;
    script.run("file.open", {{"path", files.scene.string()}});
    const double start = cpu_ms(script);
    int z = 20;
    for ([[maybe_unused]] auto _ : state) {
        script.run("prefab.set", helmet_edit(++z));
        state.SetIterationTime(seconds_of([&] { script.run("file.save"); }));
        // From the second on, the last save's bytes are held too.
        state.counters.try_emplace("first_peak_MiB", peak_mib(script));
    }
    count_cpu(state, cpu_ms(script) - start);
    state.counters["peak_MiB"] = peak_mib(script);
    state.SetLabel("target 70 ms, a tenth of godot_save, and 110 MiB, half of Godot's");
}
BENCHMARK(program_save)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);

void program_edit_or_undo(benchmark::State& state) {
    const Towers files;
    Script script;
    script.run("file.open", {{"path", files.scene.string()}});
    const double start = cpu_ms(script);
    for ([[maybe_unused]] auto _ : state) {
        state.SetIterationTime(seconds_of([&] {
                                   script.run("prefab.set", helmet_edit(99));
                                   script.run("edit.undo");
                               }) /
                               2);
    }
    count_cpu(state, (cpu_ms(script) - start) / 2);
    state.SetLabel("target 1 ms, here with the journal and a pipe");
}
BENCHMARK(program_edit_or_undo)->UseManualTime()->Iterations(2000)->Unit(benchmark::kMillisecond);

void program_edit_all(benchmark::State& state, const char* command, const JsonObject& arguments) {
    const Towers files;
    Script script;
    script.run("file.open", {{"path", files.scene.string()}});
    JsonArray roots;
    for (std::size_t tower = 0; tower < tower_count; ++tower) roots.emplace_back(tower_id(tower, 0));
    double edit_ms = 0, undo_ms = 0;
    for ([[maybe_unused]] auto _ : state) {
        script.run("prefab.select", {{"entity", roots}});
        const double start = cpu_ms(script);
        state.SetIterationTime(seconds_of([&] { script.run(command, arguments); }));
        const double edited = cpu_ms(script);
        script.run("edit.undo");
        edit_ms += edited - start;
        undo_ms += cpu_ms(script) - edited;
    }
    count_cpu(state, edit_ms);
    state.counters["undo_cpu_ms"] = {undo_ms, benchmark::Counter::kAvgIterations};
    state.SetLabel("all 20,000 instances; past 100 ms it must show progress and can be cancelled");
}
BENCHMARK_CAPTURE(program_edit_all, set, "prefab.set",
                  JsonObject({{"component", "SpriteRenderer"}, {"field", "zIndex"}, {"value", 3}}))
    ->UseManualTime()
    ->Iterations(2)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(program_edit_all, duplicate, "prefab.duplicate", JsonObject())
    ->UseManualTime()
    ->Iterations(2)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(program_edit_all, unpack, "prefab.unpack", JsonObject())
    ->UseManualTime()
    ->Iterations(2)
    ->Unit(benchmark::kMillisecond);

// One cell of a layer of a million tiles. Each new tile grows the palette by 25 bytes, which shifts all the base64.
void program_stroke(benchmark::State& state, bool with_new_tile) {
    Tilemap map;
    for (const Cell cell : cells_between({0, 0}, {999, 999})) map.grid.set(cell, map.palette_index("grass.png"));
    JsonObject layer = plain_record("ground", "Ground");
    layer["components"].as_array().push_back(
        JsonObject{{"type", "TilemapRenderer"}, {"properties", encode_tilemap(map)}});
    const diorama::test::TempFolder folder;
    for (int number = 10; number < 100; ++number)
        folder.write(fmt::format("tile{}_0.png", number), encode_png(Bitmap(1, 1)));
    Script script;
    script.run("file.open", {{"path", folder.write("map.scene", scene_text(records_of({layer})))}});
    const double start = cpu_ms(script);
    int x = 0;
    for ([[maybe_unused]] auto _ : state) {
        state.SetIterationTime(seconds_of([&] {
            JsonObject stroke{{"layer", "ground"}, {"at", JsonArray{++x, 500}}};
            if (with_new_tile) stroke["sprite"] = fmt::format("tile{}_0.png", 9 + x);
            script.run(with_new_tile ? "prefab.paint-tiles" : "prefab.erase-tiles", stroke);
        }));
    }
    count_cpu(state, cpu_ms(script) - start);
    state.SetLabel("target 16 ms");
}
BENCHMARK_CAPTURE(program_stroke, erase, false)->UseManualTime()->Iterations(50)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(program_stroke, new_tile, true)->UseManualTime()->Iterations(50)->Unit(benchmark::kMillisecond);

constexpr std::string_view godot_tower = R"([gd_scene format=2]
[node name="Tower" type="Sprite"]
z_index = 5
[node name="Guard" type="Sprite" parent="."]
position = Vector2( 0, 1 )
z_index = 10
[node name="Helmet" type="Sprite" parent="Guard"]
position = Vector2( 0, 0.3 )
z_index = 12
[node name="Spear" type="Sprite" parent="Guard"]
position = Vector2( 0.3, 0 )
z_index = 11
[node name="Flag" type="Sprite" parent="."]
position = Vector2( 0.5, 2 )
z_index = 15
)";

// It times itself, which leaves its start-up out.
constexpr std::string_view godot_script = R"(extends SceneTree
func _init():
	var start = OS.get_ticks_usec()
	var root = load("res://towers.tscn").instance()
	var opened = OS.get_ticks_usec()
	var packed = PackedScene.new()
	packed.pack(root)
	ResourceSaver.save("res://saved.tscn", packed)
	var saved = OS.get_ticks_usec()
	var status = File.new()
	status.open("/proc/self/status", File.READ)
	var line = ""
	while not line.begins_with("VmHWM") and not status.eof_reached():
		line = status.get_line()
	print(to_json({"open": opened - start, "save": saved - opened, "kib": int(line), "towers": root.get_child_count()}))
	root.free()
	quit()
)";

void godot(benchmark::State& state, const char* step) {
    if (diorama::test::run_program({"sh", "-c", "command -v godot3-server"}).status != 0) {
        state.SetLabel("not measured: godot3-server is not installed");
        for ([[maybe_unused]] auto _ : state) state.SetIterationTime(0);
        return;
    }
    const diorama::test::TempFolder folder;
    std::string scene =
        "[gd_scene load_steps=2 format=2]\n[ext_resource path=\"res://tower.tscn\" type=\"PackedScene\" id=1]\n"
        "[node name=\"Towers\" type=\"Node2D\"]\n";
    for (std::size_t tower = 0; tower < tower_count; ++tower) {
        scene +=
            fmt::format("[node name=\"T{0}\" parent=\".\" instance=ExtResource( 1 )]\nposition = Vector2( {1}, {2} )\n"
                        "[node name=\"Helmet\" parent=\"T{0}/Guard\" index=\"0\"]\nz_index = 17\n",
                        tower, tower % 200 * 3, tower / 200 * 4);
    }
    folder.write("project.godot", "config_version=4\n");
    folder.write("tower.tscn", godot_tower);
    folder.write("towers.tscn", scene);
    folder.write("measure.gd", godot_script);
    for ([[maybe_unused]] auto _ : state) {
        const std::string out =
            diorama::test::run_program({"godot3-server", "--path", folder.path().string(), "-s", "measure.gd"}, {},
                                       {"XDG_DATA_HOME=" + folder / "data", "XDG_CONFIG_HOME=" + folder / "config"})
                .out;
        const std::size_t start = out.find('{');
        const Json result = parse_json(out.substr(start, out.find('}') - start + 1));
        if (result.at("towers") != tower_count) state.SkipWithError("Godot did not load the scene");
        state.SetIterationTime(number_of(result.at(step)) / 1e6);
        state.counters["peak_MiB"] = number_of(result.at("kib")) / 1024;
    }
}
BENCHMARK_CAPTURE(godot, open, "open")
    ->Name("godot_open")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(godot, save, "save")
    ->Name("godot_save")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::prefab::test
