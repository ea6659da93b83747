#include <diorama/kit/polygon.hpp>

#include <gtest/gtest.h>

namespace diorama {
namespace {

TEST(Polygon, ABoxTouchesTheShapeAndNotItsBoundsOrHoles) {
    const std::vector<Loop> loops{{{0, 0}, {10, 0}, {0, 10}}, {{1, 1}, {1, 3}, {3, 3}, {3, 1}}};
    const auto touched = [&](Vec2 centre, double half) { return touches(Box::around(centre, {half, half}), loops); };
    EXPECT_TRUE(touched({5, 2}, 0.5));
    EXPECT_TRUE(touched({6, 6}, 1.1));
    EXPECT_TRUE(touched({5, 5}, 20));
    EXPECT_FALSE(touched({6, 6}, 0.9));
    EXPECT_FALSE(touched({2, 2}, 0.5));
    EXPECT_EQ(nearest_on_edge({6, 6}, loops), (Vec2{5, 5}));
    EXPECT_EQ(bounds_of(corners_of({{1, 2}, {3, 4}})), (Box{{1, 2}, {3, 4}}));
}

} // namespace
} // namespace diorama
