#include "drawing/extents.hpp"

#include <gtest/gtest.h>

#include <random>

namespace diorama::prefab {
namespace {

TEST(Extents, TheGridFindsWhatLookingAtAllFinds) {
    std::mt19937 random(2);
    const auto any_box = [&] {
        const auto coordinate = [&] { return random() % 800 / 4.0 - 100; };
        const auto side = [&] { return std::array{0.0, 0.25, 1.0, 2.0, 3.9, 40.0}[random() % 6]; };
        const Vec2 corner = Vec2{coordinate(), coordinate()} * (random() % 50 == 0 ? 1e40 : 1);
        return random() % 50 == 0 ? Box() : Box{corner, corner + Vec2{side(), side()}};
    };
    Extents extents;
    std::size_t found_in_all = 0;
    for (int step = 0; step < 1500; ++step) {
        if (step % 100 == 0) extents.resize(19000 + random() % 1000);
        for (int count = step % 500 == 0 ? 3000 : 2; count > 0; --count)
            extents.set(random() % extents.size(), Extent(any_box()));
        extents.expect_small_areas();
        const Box area = any_box();
        std::vector<Entity> found, expected;
        extents.each_touching(area, [&](Entity entity) { return found.push_back(entity), true; });
        for (Entity entity = 0; entity < extents.size(); ++entity)
            if (extents[entity].touches(Extent(area))) expected.push_back(entity);
        ASSERT_EQ(found, expected) << step;
        found_in_all += found.size();
    }
    EXPECT_GT(found_in_all, 10000U);
}

} // namespace
} // namespace diorama::prefab
