#include "samples.hpp"

#include "model/geometry/nesting.hpp"
#include "model/geometry/partition.hpp"
#include "model/geometry/regions.hpp"
#include "model/geometry/sweep.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

#include <set>

namespace diorama::props::samples {
namespace {

using testing::HasSubstr;

// Checked as a physics engine would get them: floats, relative to the centre of mass.
testing::AssertionResult keeps_guarantees(const Body& body) {
    for (Loop piece : body.polygons) {
        for (Vec2& point : piece)
            point = {static_cast<float>(point.x - body.centre.x), static_cast<float>(point.y - body.centre.y)};
        const auto fault = [&](const char* what) {
            return testing::AssertionFailure() << what << " in " << to_json(json_of(piece));
        };
        if (piece.size() < 3 || piece.size() > 8) return fault("a wrong count of points");
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Vec2 before = point_before(piece, i);
            const Vec2 chord = point_after(piece, i) - before;
            if (!(cross(piece[i] - before, chord) >= 0.001 * length(chord))) return fault("a flat corner");
            for (std::size_t j = 0; j < piece.size(); ++j) {
                if (j != i && !(length(piece[i] - piece[j]) >= 0.01)) return fault("close points");
                if (cross(piece[i] - before, piece[j] - before) < 0) return fault("a dent");
            }
        }
    }
    return testing::AssertionSuccess();
}

bool covers(const Body& body, Vec2 point) {
    return std::ranges::any_of(body.polygons, [&](const Loop& piece) { return encloses(piece, point); });
}

Body expect_flattens(const Prop& prop, double area, std::size_t most_pieces, Vec2 scale = {1, 1}) {
    Body body = flatten(prop, scale);
    EXPECT_TRUE(keeps_guarantees(body));
    EXPECT_NEAR(body.area, area, 0.005 * area);
    EXPECT_LE(body.piece_count(), most_pieces);
    EXPECT_TRUE(body.omissions.empty()) << body.omissions.front().message;
    return body;
}

const Loop letter_l{{0, 0}, {1.2, 0}, {1.2, 0.4}, {0.4, 0.4}, {0.4, 1}, {0, 1}};
const Loop chair{{0, 0},   {0.1, 0},   {0.1, 0.4}, {0.5, 0.4}, {0.5, 0},
                 {0.6, 0}, {0.6, 0.5}, {0.1, 0.5}, {0.1, 1.1}, {0, 1.1}};

TEST(Flatten, UsesTheFewestPiecesAtAnyAngleAndMirror) {
    const Loop cup{{0, 0}, {2, 0}, {2, 1}, {1.7, 1}, {1.7, 0.3}, {0.3, 0.3}, {0.3, 1}, {0, 1}};
    const std::vector<std::pair<Loop, std::size_t>> shapes{
        {letter_l, 2},        {chair, 3},          {cup, 3}, {star(5, 0.6, 0.6 * 0.381966), 4}, {star(5, 0.5, 0.2), 4},
        {star(5, 1, 0.5), 4}, {star(5, 1, 0.3), 5}}; // no two tips of so thin a star can share a piece
    for (const auto& [loop, pieces] : shapes) {
        for (int degrees = 0; degrees < 360; degrees += 13) {
            SCOPED_TRACE(testing::Message() << loop.size() << " points at " << degrees);
            const Loop placed = Affine::of({3, -2}, degrees, {degrees % 2 == 0 ? 1.0 : -1.0, 1})(loop);
            expect_flattens(prop_of({placed}), area_of(loop), pieces);
        }
    }
}

TEST(Flatten, SlicesAConvexPolygonByEights) {
    for (int sides = 3; sides <= 200; ++sides) {
        for (const double radius : {0.3, 1.0, 20.0}) {
            SCOPED_TRACE(testing::Message() << sides << " sides, radius " << radius);
            const Loop loop = ellipse_loop({}, sides, radius);
            expect_flattens(prop_of({loop}), area_of(loop), (sides + 3) / 6);
        }
    }
}

TEST(Flatten, DropsAlignedAndRepeatedPoints) {
    for (int degrees = 1; degrees < 90; ++degrees) {
        Loop plank =
            Affine::of({0.3, 0.1}, degrees)({{0, 0}, {0.7, 0}, {1.4, 0}, {1.4, 0}, {1.4, 0.4}, {0, 0.4}, {0, 0}});
        for (Vec2& point : plank) point = {static_cast<float>(point.x), static_cast<float>(point.y)};
        EXPECT_EQ(expect_flattens(prop_of({plank}), 0.56, 1).polygons.at(0).size(), 4U);
    }
}

TEST(Flatten, CountsOverlapsOnce) {
    const Body body = expect_flattens(prop_of(R"({"type": "rectangle", "size": [2, 1]},
        {"type": "rectangle", "size": [2, 1], "position": [1, 0]}, {"type": "circle", "radius": 0.3})"),
                                      3, 1);
    EXPECT_NEAR(body.centre.x, 0.5, 1e-6);
    EXPECT_NEAR(body.thickness, 1, 1e-6);
}

TEST(Flatten, JoinsShapesThatOnlyAbut) {
    Prop prop = prop_of(R"({"type": "group", "shapes": [{"type": "rectangle", "size": [1, 1]},
        {"type": "rectangle", "size": [0.3, 0.7], "position": [0.65, 0.15]},
        {"type": "rectangle", "size": [0.3, 0.3], "position": [0.65, -0.35]}]})");
    for (int degrees = 0; degrees < 360; degrees += 7) {
        prop.shapes[0].rotation = degrees;
        EXPECT_EQ(expect_flattens(prop, 1.3, 1).polygons.at(0).size(), 4U);
    }
}

TEST(Flatten, HonoursHolesWoundEitherWay) {
    for (const double mirror : {1.0, -1.0}) {
        const Loop hole = Affine::of({1, 1}, 0, {mirror, 1})(corners_of(Box::around({}, {0.5, 0.5})));
        EXPECT_FALSE(covers(expect_flattens(prop_of({box(2, 2), hole}), 3, 4), {1, 1}));
    }
    expect_flattens(prop_of({box(2, 2), {{1, 0}, {1.5, 1}, {0.5, 1}}}), 3.5, 4); // it touches the edge
}

TEST(Flatten, FillsCrossingsByTheNonZeroRule) {
    expect_flattens(prop_of({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}), 2, 2);
    Loop pentagram;
    for (int i = 0; i < 5; ++i) pentagram.push_back(rotated({0, 1}, 144 * i));
    EXPECT_TRUE(covers(expect_flattens(prop_of({pentagram}), area_of(star(5, 1, 0.381966)), 4), {0.01, 0.02}));
}

TEST(Flatten, AppliesGroupsAndMirrors) {
    const Prop prop = prop_of(R"({"type": "group", "position": [0, 2], "scale": [-2, 1], "shapes": [
        {"type": "rectangle", "position": [1, 0], "size": [1, 0.5], "rotation": 90}]})");
    EXPECT_EQ(bounds_of(expect_flattens(prop, 1, 1).polygons), (Box{{-2.5, 1.5}, {-1.5, 2.5}}));
    expect_flattens(prop_of({letter_l}), 0.72, 2, {-2, 0.5});
}

TEST(Flatten, KeepsCirclesRoundWhenItCan) {
    const Prop wheel = prop_of(R"({"type": "circle", "radius": 1}, {"type": "circle", "radius": 1},
        {"type": "rectangle", "size": [1, 1]}, {"type": "circle", "radius": 0.5, "position": [1.5, 0]})");
    EXPECT_EQ(expect_flattens(wheel, 5 * std::numbers::pi, 2, {-2, 2}).discs.size(), 2U);
    EXPECT_TRUE(
        expect_flattens(prop_of(R"({"type": "circle", "radius": 1})"), 2 * std::numbers::pi, 5, {2, 1}).discs.empty());
    const Prop dome =
        prop_of(R"({"type": "circle", "radius": 1}, {"type": "rectangle", "size": [2, 1], "position": [0, -0.5]})");
    expect_flattens(dome, 2 + std::numbers::pi / 2, 4);
}

TEST(Flatten, LeavesDecorationOut) {
    expect_flattens(prop_of(R"({"type": "rectangle", "size": [1, 1]},
        {"type": "group", "solid": false, "shapes": [{"type": "circle", "radius": 3}]})"),
                    1, 1);
}

TEST(Flatten, NamesWhatIsTooThin) {
    const Prop prop = prop_of(R"({"type": "rectangle", "size": [1, 1]},
        {"type": "rectangle", "name": "Aerial", "size": [0.005, 1], "position": [0, 0.9]})");
    EXPECT_TRUE(flatten(prop).omissions.empty());
    const Body small = flatten(prop, {0.1, 0.1});
    EXPECT_TRUE(keeps_guarantees(small));
    ASSERT_EQ(small.omissions.size(), 1U);
    EXPECT_THAT(small.omissions[0].message, HasSubstr("Aerial (shape 1) is too thin"));

    for (const char* nothing :
         {R"({"points": [[0, 0], [1, 0]]})", R"({"points": []})", R"({"type": "circle", "radius": 0})",
          R"({"type": "circle", "radius": 0.002})", R"({"type": "rectangle", "size": [1, 1], "scale": [0, 1]})"}) {
        const Body body = flatten(prop_of(nothing));
        EXPECT_EQ(body.piece_count(), 0U) << nothing;
        EXPECT_EQ(body.omissions.size(), 1U) << nothing;
    }
}

TEST(Flatten, NamesAThinRopeWhoseEndsLieOnPieces) {
    // Short of both beams, joined to one, and joined to both.
    for (const char* rope :
         {R"("size": [0.0005, 0.99])", R"("size": [0.0005, 1], "position": [0, 0.005])", R"("size": [0.0005, 1.1])"}) {
        const Body body = flatten(prop_of(R"({"type": "rectangle", "size": [2, 1], "position": [0, 1]},
            {"type": "rectangle", "size": [2, 1], "position": [0, -1]}, {"type": "rectangle", "name": "Rope", )" +
                                          std::string(rope) + "}"));
        ASSERT_EQ(body.omissions.size(), 1U) << rope;
        EXPECT_THAT(body.omissions[0].message, HasSubstr("Rope (shape 2) is too thin"));
    }
}

TEST(Flatten, CentresAChipFarFromTheOrigin) {
    const Body body = flatten(prop_of({{{-12, 40}, {-11.96, 40.01}, {-11.99, 40.09}}}));
    EXPECT_TRUE(keeps_guarantees(body));
    ASSERT_EQ(body.piece_count(), 1U);
    EXPECT_LT(body.reach, 0.07);
}

TEST(Flatten, RefusesWhatIsPastItsLimits) {
    EXPECT_THROW(flatten(prop_of({box(2, 2)}), {60, 1}), Error);
    std::mt19937 random(1);
    EXPECT_THROW(flatten(prop_of({scribble(random, 20'000, 1)})), Error);
}

TEST(Flatten, CustomMassSetsTheDensity) {
    Prop prop = prop_of({box(2, 2)});
    prop.mass = 10;
    EXPECT_NEAR(material_of(prop).density, 2.5, 1e-9);
}

Loops random_outline(std::mt19937& random, int kind) {
    const int points = 3 + static_cast<int>(random() % (random() % 8 == 0 ? 198 : 30));
    const double size = between(random, 1, 4);
    if (kind == 0) return {burst(random, points + 2, size / 3, size)};
    if (kind == 1) return {blob(random, 20 + points, size / 2)};
    if (kind == 2) return {scribble(random, 6 + points % 16, size)};
    if (kind == 3) return {scribble(random, 8 + points % 16, 2, 1), scribble(random, 3, 2, 1)};
    return {burst(random, points + 5, size / 2, size), scribble(random, 4, size / 2), blob(random, 12, size / 6)};
}

TEST(Flatten, RandomOutlinesGiveValidPiecesOfTheRightArea) {
    for (unsigned seed = 0; seed < 1500; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Prop prop = prop_of(random_outline(random, static_cast<int>(seed % 5)));
        const Loops region = silhouette_of(figures_of(prop));
        const double area = area_of(region);
        const Body body = flatten(prop);
        ASSERT_TRUE(keeps_guarantees(body));
        ASSERT_NEAR(body.area, area, 0.005 * area);
        // Pieces in the wrong place, or on top of each other, could still add up.
        ASSERT_NEAR(area_of(combined(Operation::intersect, body.polygons, region)), area, 0.005 * area);

        const Loop triangles = triangulated(region);
        double covered = 0;
        for (std::size_t i = 0; i < triangles.size(); i += 3)
            covered += std::abs(area_of(Loop{triangles[i], triangles[i + 1], triangles[i + 2]}));
        ASSERT_NEAR(covered, area, 0.001 * area);
    }
}

TEST(Flatten, AtAnyScaleThePiecesAreValidAndWholeOrTheUserIsTold) {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Prop prop = prop_of(random_outline(random, static_cast<int>(seed % 5)));
        const Vec2 scale{-std::pow(10, between(random, -3, 1)), std::pow(10, between(random, -3, 1))};
        const double area = area_of(silhouette_of(figures_of(prop, Affine::scaling(scale))));
        const Body body = flatten(prop, scale);
        ASSERT_TRUE(keeps_guarantees(body));
        ASSERT_TRUE(std::abs(body.area - area) <= 0.0051 * area || !body.omissions.empty());
    }
}

TEST(Sweep, AgreesWithClipperOrDeclines) {
    std::mt19937 random(3);
    int agreed = 0;
    for (int round = 0; round < 3000; ++round) {
        // On a coarse grid, edges stand upright, touch and overlap.
        std::array<Loops, 2> operands;
        for (int count = 1 + round % 5; count > 0; --count) {
            const double size = std::pow(3, count);
            Loop loop = round % 2 == 0 ? burst(random, 8, size * 0.6, size) : scribble(random, 3 + round % 3, 3, 1);
            for (Vec2& point : loop) point = (rounded(point, 1) + Vec2{round % 7 == 0 ? 5.0 * count : 0, 0}) / 4;
            if (random() % 2 == 0) std::ranges::reverse(loop);
            operands.at(random() % 3 / 2).push_back(loop);
        }
        const auto islands = untangled_islands(operands[0], operands[1], [](int a, int b) { return a != 0 && b == 0; });
        if (!islands) continue;
        const auto expected = nested(combined(Operation::subtract, operands[0], operands[1]));
        const auto areas = [](const std::vector<Loops>& all) {
            std::multiset<double> each;
            for (const Loops& island : all) each.insert(rounded(area_of(island)));
            return each;
        };
        ASSERT_EQ(areas(*islands), areas(expected)) << round;
        ++agreed;
    }
    EXPECT_GT(agreed, 1000);
}

TEST(Regions, CutAndTriangulateKilometresOfHills) {
    Loop hills{{1500, -5}, {0, -5}};
    for (int x = 0; x <= 1500; ++x) hills.push_back({static_cast<double>(x), x % 2 == 0 ? 0.0 : 2.0});
    const Loops whole = resolved({hills});
    EXPECT_NEAR(area_of(whole), 9000, 1e-6);
    const Loops cut = combined(Operation::subtract, whole, {corners_of({{100, -9}, {200, 9}})});
    EXPECT_NEAR(area_of(cut), 8400, 1e-6);
    EXPECT_EQ(bounds_of(cut), bounds_of(hills));
    const Loop triangles = triangulated(cut);
    double covered = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3)
        covered += std::abs(area_of(Loop{triangles[i], triangles[i + 1], triangles[i + 2]}));
    EXPECT_NEAR(covered, 8400, 0.1);
}

TEST(Flatten, KeepsTheAreaOfLongOutlinesAndCanBeCancelled) {
    std::mt19937 random(4);
    Loop comb{{30, -1}, {0, -1}};
    for (int tooth = 0; tooth < 300; ++tooth)
        for (const Vec2 corner : Loop{{0, 0}, {0, 2}, {0.05, 2}, {0.05, 0}})
            comb.push_back(corner + Vec2{0.1 * tooth, 0});
    for (const Loop& loop : {comb, burst(random, 1500, 10, 15)}) {
        const double area = std::abs(area_of(loop));
        EXPECT_NEAR(flatten(prop_of(Loops{loop})).area, area, 0.005 * area);
        EXPECT_TRUE(can_be_cancelled_half_way([&] { flatten(prop_of(Loops{loop})); }));
        EXPECT_TRUE(can_be_cancelled_half_way([&] { triangulated({loop}); }));
    }
}

} // namespace
} // namespace diorama::props::samples
