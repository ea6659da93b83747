#include "regions.hpp"

#include "cells.hpp"
#include "nesting.hpp"
#include "pace.hpp"
#include "sweep.hpp"

#include <diorama/kit/error.hpp>

#include <polyclipping/clipper.hpp>

#include <random>
#include <utility>

namespace diorama::props {
namespace {

namespace clipper = ClipperLib;

// Fine enough that the points made on seams bend no edge by anything that the usual grid could show.
constexpr double units_per_metre_in_cells = 1e10;

constexpr std::size_t deepest_pile = 32;

// With fewer points, one call of Clipper is as quick as anything.
bool is_large(const Loops& first, const Loops& second) {
    return point_count(first) + point_count(second) >= many_points;
}

std::optional<std::vector<Loops>> quick_islands(Operation operation, const Loops& first, const Loops& second,
                                                FillRule rule) {
    if (!is_large(first, second)) return std::nullopt;
    const auto fills = [rule](int winding) {
        return rule == FillRule::even_odd ? winding % 2 != 0
                                          : (rule == FillRule::positive ? winding > 0 : winding != 0);
    };
    return untangled_islands(first, second, [&](int a, int b) {
        if (operation == Operation::unite) return fills(a) || fills(b);
        return fills(a) && fills(b) == (operation == Operation::intersect);
    });
}

Loops all_loops(std::vector<Loops> islands) {
    Loops loops;
    for (Loops& island : islands) std::ranges::move(island, std::back_inserter(loops));
    return loops;
}

clipper::Paths to_paths(const Loops& loops, double units = units_per_metre) {
    clipper::Paths paths;
    for (const Loop& loop : loops) {
        clipper::Path& path = paths.emplace_back();
        path.reserve(loop.size());
        for (const Vec2 point : loop) {
            if (!(std::abs(point.x) <= region_reach_limit && std::abs(point.y) <= region_reach_limit))
                fail("A point lies more than {} m from the origin", region_reach_limit);
            path.emplace_back(std::llround(point.x * units), std::llround(point.y * units));
        }
    }
    return paths;
}

Loops to_loops(const clipper::Paths& paths, double units = units_per_metre) {
    Loops loops;
    for (const clipper::Path& path : paths) {
        if (path.empty()) continue;
        Loop& loop = loops.emplace_back();
        loop.reserve(path.size());
        for (const auto& point : path)
            loop.push_back(Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} / units);
    }
    return loops;
}

// Where edges overlap, Clipper finds the right boundary but now and then runs part of it backwards. Shaken by a few
// units, nothing overlaps, and the even-odd rule tells what it should have been.
clipper::Paths rightly_wound(clipper::Paths paths) {
    if (paths.empty() || (paths.size() == 1 && paths[0].size() <= 4 && clipper::Orientation(paths[0]))) return paths;
    std::minstd_rand random(1);
    clipper::Paths shaken = paths;
    double perimeter = 0;
    for (clipper::Path& path : shaken) {
        clipper::IntPoint last = path.back();
        for (clipper::IntPoint& point : path) {
            perimeter += static_cast<double>(std::abs(point.X - last.X) + std::abs(point.Y - last.Y));
            last = point;
            point.X += static_cast<clipper::cInt>(random() % 33) - 16;
            point.Y += static_cast<clipper::cInt>(random() % 33) - 16;
        }
    }
    clipper::Clipper sweep;
    sweep.AddPaths(shaken, clipper::ptSubject, true);
    sweep.Execute(clipper::ctUnion, shaken, clipper::pftEvenOdd);
    double difference = 0;
    for (const clipper::Path& path : paths) difference += clipper::Area(path);
    for (const clipper::Path& path : shaken) difference -= clipper::Area(path);
    return std::abs(difference) <= 32 * perimeter ? paths : shaken;
}

// Moves each corner into the solid by once to twice `distance`: unevenly, so that corners which met do not meet again.
Loops nudged(Loops region, double distance, unsigned seed) {
    std::minstd_rand random(seed + 1);
    for (Loop& loop : region) {
        const Loop before = loop;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 in = before[i] - point_before(before, i);
            const Vec2 out = point_after(before, i) - before[i];
            const Vec2 along = in / length(in) + out / length(out);
            const double shift = distance * (1 + static_cast<double>(random() % 1000) / 1000);
            if (length(along) > 1e-9) loop[i] += Vec2{-along.y, along.x} * (shift / length(along));
        }
    }
    return region;
}

// Adds to `crossings`, and throws once they pass the limit.
void count_crossings(std::span<Segment> edges, std::size_t& crossings) {
    for (Segment& edge : edges)
        if (edge.from.x > edge.to.x) std::swap(edge.from, edge.to);
    std::ranges::sort(edges, {}, [](const Segment& edge) { return edge.from.x; });
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        for (auto other = edge + 1; other != edges.end() && other->from.x < edge->to.x; ++other)
            crossings += segments_cross(edge->from, edge->to, other->from, other->to) ? 1 : 0;
        if (crossings > crossing_limit) fail("The outlines cross more than {} times", crossing_limit);
    }
}

void limit_crossings(const Loops& first, const Loops& second) {
    const std::size_t points = point_count(first) + point_count(second);
    if (points * points / 2 <= crossing_limit) return;
    std::size_t crossings = 0;
    solved_in_cells({first, second}, {[&](std::span<Segment> edges) { count_crossings(edges, crossings); },
                                      [](const Operands&) { return Loops(); }});
}

clipper::Paths clipped(Operation operation, const Loops& first, const Loops& second, FillRule rule, double units) {
    constexpr std::array operations{clipper::ctUnion, clipper::ctDifference, clipper::ctIntersection};
    constexpr std::array rules{clipper::pftNonZero, clipper::pftEvenOdd, clipper::pftPositive};
    clipper::Clipper sweep;
    sweep.AddPaths(to_paths(first, units), clipper::ptSubject, true);
    sweep.AddPaths(to_paths(second, units), clipper::ptClip, true);
    clipper::Paths result;
    sweep.Execute(operations.at(static_cast<std::size_t>(operation)), result, rules.at(static_cast<std::size_t>(rule)));
    return result;
}

// Loops that are not new have been through here before, and were only nudged since.
Loops swept(Operation operation, const Loops& first, const Loops& second, FillRule rule, bool is_new) {
    if (auto islands = quick_islands(operation, first, second, rule)) return all_loops(std::move(*islands));
    if (!is_large(first, second)) {
        if (is_new) limit_crossings(first, second);
        clipper::Paths result = clipped(operation, first, second, rule, units_per_metre);
        return to_loops(is_new ? rightly_wound(std::move(result)) : result);
    }
    const std::size_t points = point_count(first) + point_count(second);
    std::size_t done = 0;
    std::size_t crossings = 0;
    const auto inspect = [&](std::span<Segment> edges) {
        pace(std::min(done += edges.size(), points), points);
        if (is_new) count_crossings(edges, crossings);
    };
    const auto solve = [&](const Operands& cell) {
        return to_loops(rightly_wound(clipped(operation, cell[0], cell[1], rule, units_per_metre_in_cells)),
                        units_per_metre_in_cells);
    };
    clipper::Paths result =
        to_paths(solved_in_cells({to_loops(to_paths(first)), to_loops(to_paths(second))}, {inspect, solve}));
    // Rounding can leave a corner repeated, straight or folded back.
    clipper::CleanPolygons(result, 0.01);
    return to_loops(result);
}

// Judged just inside a few of them.
bool are_piled(const std::vector<Loops>& regions) {
    constexpr std::size_t probes = 16;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const Loops& region = regions[probe * regions.size() / probes];
        if (region.empty()) continue;
        const Vec2 edge = region[0][1] - region[0][0];
        const Vec2 point = region[0][0] + edge / 2 + Vec2{-edge.y, edge.x} * (1e-5 / length(edge));
        const auto depth = std::ranges::count_if(regions, [&](const Loops& other) { return is_inside(point, other); });
        if (std::cmp_greater(depth, deepest_pile)) return true;
    }
    return false;
}

} // namespace

void refuse_scribbles(const Loops& loops) { limit_crossings(loops, {}); }

Loops combined(Operation operation, const Loops& first, const Loops& second, FillRule rule) {
    return swept(operation, first, second, rule, true);
}

Loops gathered(std::vector<Loops> regions) {
    while (regions.size() > deepest_pile && are_piled(regions)) {
        std::vector<Loops> batches((regions.size() + deepest_pile - 1) / deepest_pile);
        for (std::size_t i = 0; i < regions.size(); ++i)
            std::ranges::move(regions[i], std::back_inserter(batches[i / deepest_pile]));
        for (Loops& batch : batches) {
            checkpoint(&batch - batches.data(), batches.size());
            batch = resolved(batch);
        }
        regions = std::move(batches);
    }
    return all_loops(std::move(regions));
}

std::vector<Loops> islands_of(const Loops& region) {
    const auto is_solid = [](int winding, int) { return winding != 0; };
    if (auto islands = untangled_islands(region, {}, is_solid)) return std::move(*islands);
    // Clipper can leave a crack between loops that abut, which a second pass closes, and links loops that touch either
    // way. Its own nesting takes seconds for thousands of loops.
    const Loops apart = swept(Operation::unite, nudged(resolved(region), 2e-7, 0), {}, FillRule::positive, false);
    auto islands = untangled_islands(apart, {}, is_solid);
    return islands ? std::move(*islands) : nested(apart);
}

Loops separated(Loops region, unsigned attempt) {
    return swept(Operation::unite, nudged(std::move(region), 2e-6, attempt), {}, FillRule::positive, false);
}

Loops welded(const Loops& regions) {
    Loops united = resolved(regions);
    if (united.size() < 2) return united;
    return swept(Operation::unite, nudged(std::move(united), -5e-7, 0), {}, FillRule::positive, false);
}

} // namespace diorama::props
