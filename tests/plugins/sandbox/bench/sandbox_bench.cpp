// Three large stages: our step beside bare Box2D's, drawing, and entering and leaving Play.
#include "model/player.hpp"
#include "stages.hpp"
#include "standalone/load_stage.hpp"
#include "timing.hpp"

#include <benchmark/benchmark.h>

#include <random>

namespace diorama::sandbox {
namespace {

constexpr int measured_steps = 600;

struct Bins {
    int count, columns, rows;
    double pitch, width, height, wall;
    std::vector<const char*> props;
};

const std::array<Bins, 3>& heavy_stages() {
    static const std::array<Bins, 3> stages{{{1, 50, 40, 0.78, 40, 50, 2, {"square.prop", "circle.prop"}},
                                             {1, 40, 25, 1.5, 61, 50, 2, {"chair.prop", "star.prop", "ell.prop"}},
                                             {40, 5, 10, 0.78, 4, 12, 1, {"square.prop", "circle.prop"}}}};
    return stages;
}

void write_props(const test::TempFolder& folder) {
    Loop star;
    for (int point = 0; point < 10; ++point)
        star.push_back(rotated({0, point % 2 == 0 ? 0.55 : 0.55 * 0.381966}, 36 * point));
    Loop chair{{0, 0},   {0.12, 0},   {0.12, 0.4},  {0.58, 0.4}, {0.58, 0},
               {0.7, 0}, {0.7, 0.52}, {0.12, 0.52}, {0.12, 1},   {0, 1}};
    Loop ell{{0, 0}, {1, 0}, {1, 0.3}, {0.3, 0.3}, {0.3, 1}, {0, 1}};
    for (Loop* loop : {&chair, &ell})
        for (Vec2& point : *loop) point -= {0.45, 0.5};
    folder.write("square.prop", polygon_prop(corners_of(Box::around({}, {0.25, 0.25}))));
    folder.write("circle.prop", R"({"version": 1, "shapes": [{"type": "circle", "radius": 0.25}]})");
    folder.write("star.prop", polygon_prop(star));
    folder.write("chair.prop", polygon_prop(chair));
    folder.write("ell.prop", polygon_prop(ell));
}

// The rules watch a zone, the ground and a clock, and push by nothing, so both worlds get the same work.
std::string write_heavy_stage(const test::TempFolder& folder, const Bins& bins) {
    write_props(folder);
    std::mt19937 random(1);
    const auto share = [&] { return static_cast<double>(random() % 10000) / 10000; };
    JsonArray terrain{terrain_box({{-40, -4}, {8.0 * bins.count + 40, 0}})};
    JsonArray objects;
    for (int bin = 0; bin < bins.count; ++bin) {
        const double middle = 8.0 * bin;
        for (const double side : {-1, 1})
            terrain.push_back(terrain_box(Box::between({middle + side * bins.width / 2, 0},
                                                       {middle + side * (bins.width / 2 + bins.wall), bins.height})));
        for (int index = 0; index < bins.columns * bins.rows; ++index) {
            const int row = index / bins.columns;
            const Vec2 place{middle + (index % bins.columns - (bins.columns - 1) / 2.0) * bins.pitch + 0.04 * share() -
                                 0.02,
                             1 + row * bins.pitch};
            objects.push_back(JsonObject{{"prop", bins.props[index % bins.props.size()]},
                                         {"position", json_of(place)},
                                         {"rotation", 360 * share()}});
        }
    }
    Json stage = parse_json(R"({"version": 1, "zones": [{"id": "gate", "position": [0, 3], "size": [4, 2]}], "rules": [
        {"when": {"type": "enter", "zone": "gate"}, "then": {"type": "impulse"}},
        {"when": {"type": "collide", "a": "terrain-1"}, "then": {"type": "impulse"}},
        {"when": {"type": "time", "seconds": 1, "repeat": true}, "then": {"type": "impulse", "target": "object-1"}}]})");
    stage.as_object().insert({{"terrain", terrain}, {"objects", objects}});
    return folder.write("heavy.stage", to_pretty_json(stage));
}

Loop loop_of(const Json& points) {
    Loop loop;
    for (const Json& point : points.as_array()) loop.push_back({number_of(point.at(0)), number_of(point.at(1))});
    return loop;
}

// A heavy stage with the pieces that the product makes of it.
struct Loaded {
    Json exported;
    std::shared_ptr<Scene> scene = std::make_shared<Scene>();

    explicit Loaded(const benchmark::State& state) {
        const test::TempFolder folder;
        const std::string path = write_heavy_stage(folder, heavy_stages().at(state.range() - 1));
        test::run_diorama({"sandbox", "export", path, "--out", folder / "out.json"});
        exported = parse_json(read_file(folder / "out.json"));
        scene->stage = read_stage(JsonText::owning(read_file(path)));
        scene->spawned.resize(scene->stage.rules.size());
        Region ground;
        for (const Json& loop : exported.at("terrain").as_array()) ground.loops.push_back(loop_of(loop.at("points")));
        scene->ground = std::make_shared<Region>(ground);
        for (const Terrain& terrain : scene->stage.terrain)
            scene->terrain.push_back(std::make_shared<Region>(Region{{terrain.points}, {}, bounds_of(terrain.points)}));
        std::map<std::string, Model> models;
        for (const Json& body : exported.at("bodies").as_array()) {
            std::vector<Piece> pieces;
            for (const Json& piece : body.at("pieces").as_array())
                pieces.push_back(piece.as_object().contains("points")
                                     ? Piece{loop_of(piece.at("points"))}
                                     : Piece{{}, pair_at(piece, "center"), number_of(piece.at("radius"))});
            const Model model{std::make_shared<Prop>(),
                              std::make_shared<Solid>(Solid::of(pieces, -pair_at(body, "origin")))};
            scene->models.push_back(
                models.emplace(scene->stage.objects[scene->models.size()].source, model).first->second);
        }
    }
};

// The two take turns, so that a busy machine slows both alike. Ours also writes every event as JSON.
void sandbox_step(benchmark::State& state) {
    const Loaded loaded(state);
    double ours = 0;
    double bare = 0;
    for ([[maybe_unused]] auto iteration : state) {
        Simulation simulation(loaded.scene);
        b2World world({0, 0});
        exported_stage::load(world, loaded.exported);
        std::string events;
        for (int step = 0; step < measured_steps; ++step) {
            bare += cpu_milliseconds([&] { world.Step(1.0F / 60, 8, 3); });
            ours += cpu_milliseconds([&] {
                events.clear();
                for (const Event& event : simulation.step()) simulation.write(events, event);
            });
        }
    }
    state.counters["ours_ms"] = ours / measured_steps;
    state.counters["box2d_ms"] = bare / measured_steps;
    state.counters["ratio"] = ours / bare;
    state.SetLabel("target: ratio at most 1.15");
}
BENCHMARK(sandbox_step)->DenseRange(1, 3)->Iterations(1)->Unit(benchmark::kMillisecond);

void sandbox_enter_and_leave_play(benchmark::State& state) {
    const Loaded loaded(state);
    double entering = 0;
    double leaving = 0;
    for ([[maybe_unused]] auto iteration : state) {
        std::optional<Player> player;
        entering += cpu_milliseconds([&] { player.emplace(loaded.scene); });
        player->request_steps(150);
        player->finish();
        leaving += cpu_milliseconds([&] { player.reset(); });
    }
    state.counters["enter_ms"] = benchmark::Counter(entering, benchmark::Counter::kAvgIterations);
    state.counters["leave_ms"] = benchmark::Counter(leaving, benchmark::Counter::kAvgIterations);
    state.SetLabel("target: each under 16 ms");
}
BENCHMARK(sandbox_enter_and_leave_play)->DenseRange(1, 3)->Iterations(3)->Unit(benchmark::kMillisecond);

void sandbox_draw(benchmark::State& state) {
    OpenStage<test::Window> stage;
    stage.open(read_file(write_heavy_stage(stage.folder, heavy_stages().at(state.range() - 1))));
    stage.program.frames(10);
    for ([[maybe_unused]] auto iteration : state) {
        state.counters["edit_frame_ms"] = number_of(stage.program.frames(30).at("median"));
        stage.run("sandbox.step", {{"steps", 10}});
        state.counters["play_frame_ms"] = number_of(stage.program.frames(30).at("median"));
    }
    state.SetLabel("target: at most 2 ms; these are whole frames, all panels included");
}
BENCHMARK(sandbox_draw)->DenseRange(1, 3)->Iterations(1)->Unit(benchmark::kMillisecond);

// By the wall clock, since waiting for a step costs no CPU.
void sandbox_too_heavy(benchmark::State& state) {
    constexpr int frames = 120;
    OpenStage<test::Window> stage;
    stage.open(
        read_file(write_heavy_stage(stage.folder, {1, 50, 300, 0.72, 40, 250, 2, {"square.prop", "circle.prop"}})));
    const std::int64_t first_step = integer_of(stage.run("sandbox.step", {{"steps", 90}}).at("steps"));
    stage.run("sandbox.pause");
    std::chrono::duration<double, std::milli> worst{};
    for ([[maybe_unused]] auto iteration : state) {
        for (int frame = 0; frame < frames; ++frame) {
            const auto start = std::chrono::steady_clock::now();
            stage.program.frames(1);
            worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - start);
        }
    }
    state.counters["worst_frame_ms"] = worst.count();
    state.counters["steps_a_frame"] =
        (number_of(stage.run("sandbox.step", {{"steps", 0}}).at("steps")) - first_step) / frames;
    state.SetLabel("15,000 bodies; target: fewer steps than frames, and no frame over 100 ms");
}
BENCHMARK(sandbox_too_heavy)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::sandbox
