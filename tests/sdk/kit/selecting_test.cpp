#include <diorama/kit/selecting.hpp>

#include <gtest/gtest.h>

namespace diorama {
namespace {

using Numbers = std::vector<int>;

TEST(Selecting, ShiftAddsAndCtrlToggles) {
    const Numbers selected{3, 1};
    const Numbers boxed{1, 2, 2};
    EXPECT_EQ(after_choosing(selected, boxed, Choosing::replace), (Numbers{1, 2}));
    EXPECT_EQ(after_choosing(selected, boxed, Choosing::add), (Numbers{3, 1, 2}));
    EXPECT_EQ(after_choosing(selected, boxed, Choosing::toggle), (Numbers{3, 2}));
}

TEST(Selecting, TheRevisionFollowsTheKeys) {
    Selection<Numbers> paths;
    paths.set({{1}, {2}});
    const std::uint64_t first = paths.revision();
    paths.set({{1}, {2}});
    EXPECT_EQ(paths.revision(), first);
    paths.clear();
    EXPECT_GT(paths.revision(), first);
}

TEST(Selecting, ARightClickOnARowKeepsASelectionThatHoldsIt) {
    const auto right_click = [](std::size_t row) {
        return row_selection({DIORAMA_RIGHT_CLICKED}, Numbers{0, 1}, row, 3,
                             [](std::size_t index) { return static_cast<int>(index); });
    };
    EXPECT_EQ(right_click(1), std::nullopt);
    EXPECT_EQ(right_click(2), Numbers{2});
}

TEST(Selecting, AMouseAtRestChangesNothing) {
    using Selector = MouseSelector<Numbers>;
    const auto outcome = Selector().update(
        Viewport(), false, {{1}}, [] { return Selector::Hit{{2}}; },
        [](const Box&) { return std::vector<Numbers>{{2}}; });
    EXPECT_FALSE(outcome.selection || outcome.grabs);
}

} // namespace
} // namespace diorama
