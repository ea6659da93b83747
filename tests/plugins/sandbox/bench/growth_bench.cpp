// Ten steps of hard stages, each at two sizes, beside bare Box2D. Their job is counted too, as it may itself grow
// faster than the stage.
#include "model/export.hpp"
#include "model/scenes.hpp"
#include "standalone/load_stage.hpp"
#include "timing.hpp"

#include <benchmark/benchmark.h>

#include <random>

namespace diorama::sandbox {
namespace {

constexpr int growth_steps = 10;

// Bare Box2D has no zones and no muscles, and lets small things through loose ones.
void sandbox_growth(benchmark::State& state, void (*make)(MadeScene&, int)) {
    MadeScene made;
    make(made, static_cast<int>(state.range()));
    auto& counters = state.counters;
    for ([[maybe_unused]] auto iteration : state) {
        std::optional<Simulation> simulation;
        counters["enter_ms"] = cpu_milliseconds([&] { simulation.emplace(made.scene); });
        const Physics& physics = simulation->physics();
        counters["bodies"] = physics.body_count();
        for (int step = 0; step < growth_steps; ++step) {
            const double taken = cpu_milliseconds([&] { simulation->step(); });
            counters["ours_ms"] += taken;
            counters["worst_step_ms"] = std::max<double>(counters["worst_step_ms"], taken);
            counters["pairs"] += physics.pair_count() / double{growth_steps};
            counters["points"] += static_cast<double>(physics.contact_points().size()) / growth_steps;
        }
    }
    b2World world({0, 0});
    exported_stage::load(world, export_stage(made.scene));
    for (int step = 0; step < growth_steps; ++step) {
        counters["box2d_ms"] += cpu_milliseconds([&] { world.Step(1.0F / 60, 8, 3); });
        counters["box2d_pairs"] += world.GetContactCount() / double{growth_steps};
    }
    state.SetLabel("target: ten times the bodies and pairs cost about ten times as much");
}

// In rows, as many as columns.
Vec2 place_in_square(int index, int count, double pitch) {
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const int row = index / columns;
    return {pitch * (index % columns), pitch * row};
}

// Balls land all at once on hills that have ten corners for each.
void landing(MadeScene& made, int count) {
    Loop hills{{0, -5}, {0.5 * count, -5}};
    for (int corner = 10 * count; corner >= 0; --corner) hills.push_back({0.05 * corner, 0.1 * std::sin(0.1 * corner)});
    made.set_ground({hills});
    for (int ball = 0; ball < count; ++ball)
        made.add({Piece{.radius = 0.2}}, {}, {.pose = {{0.5 * ball + 0.25, 0.6}}, .velocity = {0, -30}});
}

// Pellets land all at once on one loose raft.
void raft(MadeScene& made, int count) {
    for (int pellet = 0; pellet < count; ++pellet)
        made.add({Piece{.radius = 0.05}}, {}, {.pose = {{0.12 * (pellet - count / 2.0), 0.7}}, .velocity = {0, -30}});
    made.add({box_piece({0.06 * count + 1, 0.1})}, {}, {});
}

// Every zone holds every ball, and there are five balls to a zone.
void zones(MadeScene& made, int count) {
    for (int ball = 0; ball < 5 * count; ++ball)
        made.add({Piece{.radius = 0.2}}, {}, {.pose = {{ball % 100 * 1.0, std::floor(ball / 100.0)}}});
    for (int zone = 0; zone < count; ++zone) made.add(Zone{fmt::format("zone-{}", zone), {{}, 1.0 * zone}, {400, 300}});
}

void stack_combs(MadeScene& made, int teeth, double pitch) {
    made.set_ground({corners_of({{-9, -1}, {99, 0}})});
    std::vector<Piece> comb;
    comb.reserve(teeth);
    for (int tooth = 0; tooth < teeth; ++tooth)
        comb.push_back(box_piece({pitch / 2, tooth % 2 == 0 ? 0.25 : 0.15}, {pitch * tooth, 0}));
    for (int level = 0; level < 6; ++level)
        made.add(comb, {}, {.pose = {{0.013 * level, 0.3 + 0.55 * level}}, .velocity = {0, -2.0 - level}});
}

// Six combs land on each other. With more teeth they are longer; or as long, so that each tooth is near more others.
void long_combs(MadeScene& made, int teeth) { stack_combs(made, teeth, 0.2); }
void fine_combs(MadeScene& made, int teeth) { stack_combs(made, teeth, 4.0 / teeth); }

void scatter(MadeScene& made, int count, double radius, double pitch, double speed) {
    made.scene->stage.gravity = {};
    std::mt19937 random(1);
    for (int ball = 0; ball < count; ++ball)
        made.add({Piece{.radius = radius}}, {},
                 {.pose = {place_in_square(ball, count, pitch)},
                  .velocity = rotated({speed, 0}, static_cast<double>(random() % 360))});
}

// Both fly every way.
void swarm(MadeScene& made, int count) { scatter(made, count, 0.2, 0.5, 5); }
void bullets(MadeScene& made, int count) { scatter(made, count, 0.05, 2, 60); }

void falling(MadeScene& made, int count) {
    for (int crate = 0; crate < count; ++crate)
        made.add({box_piece({0.25, 0.25})}, {}, {.pose = {place_in_square(crate, count, 1)}, .velocity = {0, -10}});
}

// They walk on shelves, fifty to each.
void stickmen(MadeScene& made, int count) {
    std::vector<Loop> shelves;
    for (int index = 0; index < count; ++index) {
        const Vec2 feet{1.5 * (index % 50), 3 * std::floor(index / 50.0)};
        if (index % 50 == 0) shelves.push_back(corners_of({feet - Vec2{2, 0.5}, feet + Vec2{80, 0}}));
        made.add_stickman({.pose = {feet}, .walking = true});
    }
    made.set_ground(shelves);
}

template <int size>
void and_ten_times(benchmark::internal::Benchmark* runs) {
    runs->Arg(size)->Arg(std::int64_t{10} * size)->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(sandbox_growth, landing, landing)->Apply(and_ten_times<200>);
BENCHMARK_CAPTURE(sandbox_growth, raft, raft)->Apply(and_ten_times<200>);
BENCHMARK_CAPTURE(sandbox_growth, zones, zones)->Apply(and_ten_times<100>);
BENCHMARK_CAPTURE(sandbox_growth, long_combs, long_combs)->Apply(and_ten_times<20>);
BENCHMARK_CAPTURE(sandbox_growth, fine_combs, fine_combs)->Apply(and_ten_times<20>);
BENCHMARK_CAPTURE(sandbox_growth, swarm, swarm)->Apply(and_ten_times<2000>);
BENCHMARK_CAPTURE(sandbox_growth, bullets, bullets)->Apply(and_ten_times<200>);
BENCHMARK_CAPTURE(sandbox_growth, falling, falling)->Apply(and_ten_times<2000>);
BENCHMARK_CAPTURE(sandbox_growth, stickmen, stickmen)->Apply(and_ten_times<300>);

} // namespace
} // namespace diorama::sandbox
