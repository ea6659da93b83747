#include "regions.hpp"

#include "sweep.hpp"

#include <diorama/kit/error.hpp>

#include <polyclipping/clipper.hpp>

#include <random>

namespace diorama::props {
namespace {

namespace clipper = ClipperLib;

// Clipper is as quick with fewer.
constexpr std::size_t least_points_untangled = 1000;

std::optional<std::vector<Loops>> quick_islands(Operation operation, const Loops& first, const Loops& second,
                                                FillRule rule) {
    if (point_count(first) + point_count(second) < least_points_untangled) return std::nullopt;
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

clipper::Paths to_paths(const Loops& loops) {
    clipper::Paths paths;
    for (const Loop& loop : loops) {
        clipper::Path& path = paths.emplace_back();
        path.reserve(loop.size());
        for (const Vec2 point : loop) {
            if (!(std::abs(point.x) <= region_reach_limit && std::abs(point.y) <= region_reach_limit))
                fail("A point lies more than {} m from the origin", region_reach_limit);
            path.emplace_back(std::llround(point.x * units_per_metre), std::llround(point.y * units_per_metre));
        }
    }
    return paths;
}

Loop to_loop(const clipper::Path& path) {
    Loop loop;
    loop.reserve(path.size());
    for (const auto& point : path)
        loop.push_back(Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} / units_per_metre);
    return loop;
}

Loops to_loops(const clipper::Paths& paths) {
    Loops loops(paths.size());
    std::ranges::transform(paths, loops.begin(), to_loop);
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

void limit_crossings(const Loops& first, const Loops& second) {
    std::vector<std::pair<Vec2, Vec2>> edges;
    for (const Loops* loops : {&first, &second}) {
        for (const Loop& loop : *loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                auto& [left, right] = edges.emplace_back(loop[i], point_after(loop, i));
                if (left.x > right.x) std::swap(left, right);
            }
        }
    }
    if (edges.size() * edges.size() / 2 <= crossing_limit) return;
    std::ranges::sort(edges, {}, [](const auto& edge) { return edge.first.x; });
    std::size_t crossings = 0;
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        for (auto other = edge + 1; other != edges.end() && other->first.x < edge->second.x; ++other)
            crossings += segments_cross(edge->first, edge->second, other->first, other->second) ? 1 : 0;
        if (crossings > crossing_limit) fail("The outlines cross more than {} times", crossing_limit);
    }
}

// Clipper's cost is that of the edges which a level line cuts, and hills are cut far less often by an upright one.
bool is_better_turned(const Loops& first, const Loops& second) {
    if (point_count(first) + point_count(second) < least_points_untangled) return false;
    Vec2 travel;
    Box box;
    for (const Loops* loops : {&first, &second}) {
        box.add(bounds_of(*loops));
        for (const Loop& loop : *loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 edge = point_after(loop, i) - loop[i];
                travel += {std::abs(edge.x), std::abs(edge.y)};
            }
        }
    }
    return travel.y * box.size().x > 2 * travel.x * box.size().y;
}

// A quarter turn, which is exact.
void turn(clipper::Paths& paths, clipper::cInt way) {
    for (clipper::Path& path : paths)
        for (clipper::IntPoint& point : path) point = {-way * point.Y, way * point.X};
}

// Loops that are not new have been through here before, and were only nudged since.
Loops swept(Operation operation, const Loops& first, const Loops& second, FillRule rule, bool is_new) {
    if (auto islands = quick_islands(operation, first, second, rule)) return all_loops(std::move(*islands));
    constexpr std::array operations{clipper::ctUnion, clipper::ctDifference, clipper::ctIntersection};
    constexpr std::array rules{clipper::pftNonZero, clipper::pftEvenOdd, clipper::pftPositive};
    clipper::Clipper sweep;
    const bool turned = is_better_turned(first, second);
    for (const clipper::PolyType role : {clipper::ptSubject, clipper::ptClip}) {
        clipper::Paths paths = to_paths(role == clipper::ptSubject ? first : second);
        if (turned) turn(paths, 1);
        sweep.AddPaths(paths, role, true);
    }
    if (is_new) limit_crossings(first, second);
    clipper::Paths result;
    sweep.Execute(operations.at(static_cast<std::size_t>(operation)), result, rules.at(static_cast<std::size_t>(rule)));
    auto islands = is_new ? quick_islands(Operation::unite, to_loops(result), {}, FillRule::even_odd) : std::nullopt;
    if (islands) result = to_paths(all_loops(std::move(*islands)));
    else if (is_new) result = rightly_wound(std::move(result));
    if (turned) turn(result, -1);
    return to_loops(result);
}

} // namespace

void refuse_scribbles(const Loops& loops) {
    if (!quick_islands(Operation::unite, loops, {}, FillRule::non_zero)) limit_crossings(loops, {});
}

Loops combined(Operation operation, const Loops& first, const Loops& second, FillRule rule) {
    return swept(operation, first, second, rule, true);
}

std::vector<Loops> islands_of(const Loops& region) {
    if (auto islands = quick_islands(Operation::unite, region, {}, FillRule::non_zero)) return std::move(*islands);
    clipper::Clipper sweep(clipper::ioStrictlySimple);
    sweep.AddPaths(to_paths(region), clipper::ptSubject, true);
    clipper::PolyTree tree;
    sweep.Execute(clipper::ctUnion, tree, clipper::pftNonZero);
    std::vector<Loops> islands;
    for (const clipper::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (node->IsHole()) continue;
        Loops& island = islands.emplace_back(1, to_loop(node->Contour));
        for (const clipper::PolyNode* hole : node->Childs) island.push_back(to_loop(hole->Contour));
    }
    return islands;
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
