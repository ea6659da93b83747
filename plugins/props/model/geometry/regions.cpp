#include "regions.hpp"

#include <diorama/kit/error.hpp>

#include <polyclipping/clipper.hpp>

namespace diorama::props {
namespace {

namespace clipper = ClipperLib;

// The finest grid on which 100 m stays within Clipper's fast range.
constexpr double units_per_metre = 1e7;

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

// A scribble of n points can cross itself n² times, and Clipper would visit each crossing.
void refuse_scribbles(const Loops& first, const Loops& second) {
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

} // namespace

Loops combined(Operation operation, const Loops& first, const Loops& second, FillRule rule) {
    constexpr std::array operations{clipper::ctUnion, clipper::ctDifference, clipper::ctIntersection};
    constexpr std::array rules{clipper::pftNonZero, clipper::pftEvenOdd, clipper::pftPositive};
    clipper::Clipper sweep;
    sweep.AddPaths(to_paths(first), clipper::ptSubject, true);
    sweep.AddPaths(to_paths(second), clipper::ptClip, true);
    refuse_scribbles(first, second);
    clipper::Paths result;
    sweep.Execute(operations.at(static_cast<std::size_t>(operation)), result, rules.at(static_cast<std::size_t>(rule)));
    return to_loops(result);
}

std::vector<Loops> islands_of(const Loops& region) {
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

Loops stroked(const Loop& line, bool closed, double width, double tolerance) {
    clipper::ClipperOffset pen(2, tolerance * units_per_metre);
    pen.AddPaths(to_paths({line}), clipper::jtRound, closed ? clipper::etClosedLine : clipper::etOpenRound);
    refuse_scribbles({line}, {});
    clipper::Paths result;
    pen.Execute(result, std::min(width, region_reach_limit) / 2 * units_per_metre);
    return to_loops(result);
}

Loops separated(Loops region) {
    constexpr double shift = 2e-6;
    for (Loop& loop : region) {
        const Loop before = loop;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 in = before[i] - point_before(before, i);
            const Vec2 out = point_after(before, i) - before[i];
            const Vec2 along = in / length(in) + out / length(out);
            if (length(along) > 1e-9) loop[i] += Vec2{-along.y, along.x} * (shift / length(along));
        }
    }
    return resolved(region, FillRule::positive);
}

} // namespace diorama::props
