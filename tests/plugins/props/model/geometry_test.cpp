#include "samples.hpp"

#include "model/geometry/region_index.hpp"
#include "model/geometry/regions.hpp"
#include "model/geometry/sweep.hpp"

#include <diorama/kit/error.hpp>

#include <gtest/gtest.h>
#include <polyclipping/clipper.hpp>

#include <set>

namespace diorama::props::samples {
namespace {

// The area of the first less the second, by one call of Clipper.
double area_by_clipper(const std::array<Loops, 2>& operands) {
    ClipperLib::Clipper clipper;
    for (const auto role : {ClipperLib::ptSubject, ClipperLib::ptClip}) {
        for (const Loop& loop : operands.at(role)) {
            ClipperLib::Path path;
            for (const Vec2 point : loop) path.emplace_back(std::llround(point.x * 1e7), std::llround(point.y * 1e7));
            clipper.AddPath(path, role, true);
        }
    }
    ClipperLib::Paths paths;
    clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    double area = 0;
    for (const ClipperLib::Path& path : paths) area += ClipperLib::Area(path) / 1e14;
    return area;
}

TEST(Regions, LargeJobsAgreeWithOneCallOfClipper) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        // On a grid, points repeat and edges overlap. Turned or flattened, they all but do.
        const double step = seed % 4 == 0 ? 0 : 1;
        const Affine map = Affine::of({}, seed % 4 < 2 ? 0 : 31, {1, seed % 4 == 3 ? 0.01 : 1});
        std::array<Loops, 2> operands;
        for (int i = 0; i < 300; ++i) {
            const Affine placed = map * Affine::of(scribble(random, 1, 12, 1).front());
            operands.at(i % 3 / 2).push_back(placed(scribble(random, 3 + i % 5, 1.4, step)));
        }
        const Loops region = combined(Operation::subtract, operands[0], operands[1]);
        // Clipper alone may wind loops backwards where edges overlap.
        if (step == 0) {
            EXPECT_NEAR(area_of(region), area_by_clipper(operands), 1e-4);
        }
        const std::vector<Loops> islands = islands_of(region);
        double area = 0;
        for (const Loops& island : islands) area += area_of(island);
        EXPECT_NEAR(area, area_of(region), 1e-3);
        for (const Vec2 point : map(scribble(random, 1000, 13))) {
            const bool solid = is_inside(point, operands[0]) && !is_inside(point, operands[1]);
            ASSERT_EQ(is_inside(point, region), solid);
            ASSERT_EQ(std::ranges::count_if(islands, [&](const Loops& island) { return is_inside(point, island); }),
                      solid ? 1 : 0);
        }
    }
}

TEST(Regions, SeamsLeaveNoCorners) {
    Loops bars;
    for (int i = 0; i < 400; ++i) bars.push_back(Affine::of({0.1 * i, 0})(box(0.05, 30)));
    bars.push_back(Affine::of({-1, 10})(box(42, 1)));
    for (Loop& bar : bars) bar = Affine::of({}, 25)(bar);
    const Loops united = resolved(bars);
    ASSERT_EQ(united.size(), 1U);
    EXPECT_EQ(united[0].size(), 400U * 8 + 4);
    EXPECT_NEAR(area_of(united), 400 * 0.05 * 29 + 42, 1e-4);
}

TEST(Regions, CountCrossingsOnceAcrossCellsAndCanBeCancelled) {
    Loops lattice;
    for (int i = 0; i < 250; ++i) lattice.push_back(Affine::of({0.2 * i, -1})(box(0.1, 22)));
    for (int i = 0; i < 20; ++i) lattice.push_back(Affine::of({-1, 1.0 * i})(box(52, 0.5)));
    EXPECT_EQ(resolved(lattice).size(), 1U + 249 * 19);
    EXPECT_NO_THROW(refuse_scribbles(lattice));
    EXPECT_TRUE(can_be_cancelled_half_way([&] { resolved(lattice); }));
    lattice.push_back({{60, 0}, {61, 1}, {61, 0}, {60, 1}});
    EXPECT_THROW(resolved(lattice), Error);
    EXPECT_THROW(refuse_scribbles(lattice), Error);
}

TEST(Regions, IslandsThatTouchKeepTheirOwnHoles) {
    for (const int side : {4, 30}) {
        Loops squares;
        Loops holes;
        for (int y = 0; y < side; ++y) {
            for (int x = y % 2; x < side; x += 2) {
                squares.push_back(Affine::of({1.0 * x, 1.0 * y})(box(1, 1)));
                holes.push_back(Affine::of({x + 0.25, y + 0.25})(box(0.5, 0.5)));
            }
        }
        const std::vector<Loops> islands = islands_of(combined(Operation::subtract, squares, holes));
        ASSERT_EQ(islands.size(), squares.size());
        for (const Loops& island : islands) {
            ASSERT_EQ(island.size(), 2U);
            EXPECT_TRUE(encloses(island[0], island[1][0]));
        }
    }
}

TEST(Regions, ADeepPileIsUnitedBeforeItIsSwept) {
    std::vector<Loops> frames(200, combined(Operation::subtract, {box(3, 3)}, {Affine::of({1, 1})(box(1, 1))}));
    frames.push_back({Affine::of({2.5, 0})(box(1, 1))});
    frames.emplace_back();
    const Loops loops = gathered(frames);
    EXPECT_LT(loops.size(), 20U);
    EXPECT_NEAR(area_of(resolved(loops)), 8.5, 1e-4);
}

TEST(Sweep, DeclinesALoopThatCrossesItselfOnlyAfterAHole) {
    const Loop twisted{{10, 0}, {0, 0}, {0, 1}, {8, 1}, {12, 10}, {1, 10}, {1, 5}, {12, 5}};
    const Loop hole{{2, 6}, {2, 7}, {3, 7}};
    EXPECT_FALSE(untangled_islands({twisted, hole}, {}, [](int winding, int) { return winding > 0; }));
}

TEST(SegmentTree, FindsAllThatALineMeetsWhileItGrows) {
    std::mt19937 random(1);
    SegmentTree tree;
    const Loop spikes = burst(random, 3000, 20, 50);
    std::size_t visits = 0;
    for (std::size_t count = 0; count < spikes.size();) {
        tree.add({spikes[count], point_after(spikes, count)});
        if (++count % 10 != 0) continue;
        const Vec2 from = spikes[random() % count] * 0.9;
        const Vec2 way = scribble(random, 1, 0.5).front();
        std::set<int> found;
        tree.along(from, way, 1, 0, [&](int number) {
            found.insert(number);
            ++visits;
            return 1.0;
        });
        for (int i = 0; i < static_cast<int>(count); ++i)
            ASSERT_TRUE(found.contains(i) || !segments_cross(from, from + way, tree[i].from, tree[i].to));
    }
    EXPECT_LT(visits, 300U * 60);
}

TEST(RegionIndex, AgreesWithGoingRoundTheRegion) {
    std::mt19937 random(2);
    for (const double step : {0.0, 1.0}) {
        const Loops region = resolved({burst(random, 600, 6, 10), scribble(random, 30, 9, step)}, FillRule::even_odd);
        RegionIndex index(region);
        for (Vec2 point : scribble(random, 2000, 11)) {
            if (step > 0) point.y = std::round(point.y); // level with corners and edges
            const double distance = length(nearest_on_edge(point, region) - point);
            ASSERT_EQ(index.has_edge_within(point, 0.1), distance < 0.1);
            ASSERT_TRUE(distance < 1e-6 || index.holds(point) == is_inside(point, region));
        }
    }
}

TEST(Plane, ThinningALongLineKeepsItsCornersAndEnds) {
    Loop line;
    for (int i = 0; i <= 2000; ++i) line.push_back({1.0 * i, std::abs(i % 200 - 100.0)});
    const Loop kept = thinned(line, 0.1);
    for (int i = 0; i <= 2000; i += 100) EXPECT_EQ(std::ranges::count(kept, line[i]), 1);
    EXPECT_LE(kept.size(), 24U);
}

} // namespace
} // namespace diorama::props::samples
