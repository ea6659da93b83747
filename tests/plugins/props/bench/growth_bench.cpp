// The hardest regions that we know for the geometry, each at two sizes.
#include "samples.hpp"

#include "model/geometry/curves.hpp"
#include "model/geometry/partition.hpp"
#include "model/geometry/regions.hpp"

#include <benchmark/benchmark.h>

namespace diorama::props::samples {
namespace {

// With as many points to a turn, ten times the points make ten times the turns.
Loops tight_spiral(int points) { return {spiral(points, points / 200.0)}; }

// Of 20 points each, scattered so that each overlaps about one other.
Loops scattered_circles(int points) {
    std::mt19937 random(1);
    const double reach = 0.5 * std::sqrt(points / 20.0);
    Loops circles;
    for (int made = 0; made < points; made += 20)
        circles.push_back(
            ellipse_loop(Affine::of({between(random, -reach, reach), between(random, -reach, reach)}), 20, 0.3));
    return circles;
}

std::size_t cut_in_two(const Loops& region) {
    const Box all = bounds_of(region);
    return point_count(
        combined(Operation::subtract, region, {corners_of({all.min - Vec2{1, 1}, {0.1, all.max.y + 1}})}));
}

std::size_t triangulate(const Loops& region) { return triangulated(resolved(region)).size() / 3; }

void props_growth(benchmark::State& state, Loops (*make)(int), std::size_t (*work)(const Loops&)) {
    const Loops region = make(static_cast<int>(state.range()));
    for ([[maybe_unused]] const auto round : state) state.counters["made"] = static_cast<double>(work(region));
    state.SetLabel("target: ten times the points cost about ten times as much");
}

void at_two_sizes(benchmark::internal::Benchmark* runs) { runs->Arg(2000)->Arg(20'000)->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(props_growth, cut_spiral, tight_spiral, cut_in_two)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(props_growth, triangulate_spiral, tight_spiral, triangulate)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(props_growth, cut_circles, scattered_circles, cut_in_two)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(props_growth, triangulate_circles, scattered_circles, triangulate)->Apply(at_two_sizes);

} // namespace
} // namespace diorama::props::samples
