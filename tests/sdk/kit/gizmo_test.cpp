#include <diorama/kit/gizmo.hpp>

#include <gtest/gtest.h>

namespace diorama {
namespace {

TEST(Motion, ScalesAlongItsAxesThenTurnsThenMoves) {
    const Motion delta{.offset = {10, 0}, .angle = 90, .scale = {2, 1}, .pivot = {1, 1}, .axes = 90};
    EXPECT_NEAR(length(delta.apply({1, 2}) - Vec2{9, 1}), 0, 1e-12);
    EXPECT_NEAR(length(delta.apply({2, 1}) - Vec2{11, 2}), 0, 1e-12);
}

} // namespace
} // namespace diorama
