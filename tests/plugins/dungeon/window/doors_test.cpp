// Doors keep to their walls, and out of each other's places.
#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

class DungeonDoors : public DungeonWindow {
protected:
    void SetUp() override {
        start_empty();
        window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 0}});
    }
    std::vector<int> positions() {
        std::vector<int> found;
        for (const Json& door : all("doors")) found.push_back(number_in(door, "position"));
        return found;
    }
};

TEST_F(DungeonDoors, ADoorPlacedOnAnotherChangesItsType) {
    take("Doors", "key", "1C  Locked door");
    click_tile(15, 5);
    ASSERT_EQ(positions(), std::vector{0});
    EXPECT_EQ(field("doors", 0, "type"), 0x1C);
}

TEST_F(DungeonDoors, CopiesGoAlongTheWallUntilItIsFull) {
    window.run("dungeon.copy");
    EXPECT_THAT(window.refusal("dungeon.paste"), testing::HasSubstr("here already"));
    drag_tiles({15, 5}, {47, 5}, {{"keys", "Alt"}});
    window.press("Ctrl+D");
    EXPECT_THAT(positions(), testing::UnorderedElementsAre(0, 1, 2));
    EXPECT_THAT(window.refusal("dungeon.duplicate"), testing::HasSubstr("no free place"));
}

TEST_F(DungeonDoors, ArrowsAndDragsPassOverATakenPlace) {
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 1}});
    drag_tiles({15, 5}, {31, 5});
    EXPECT_EQ(positions(), (std::vector{0, 1}));
    window.press("Right");
    EXPECT_EQ(positions(), (std::vector{2, 1}));
}

} // namespace
} // namespace diorama::dungeon
