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

TEST_F(DungeonDoors, PAddsThePartner) {
    window.press("P");
    EXPECT_EQ(front_room(), 0x67);
    EXPECT_EQ(all("doors").size(), 1);
}

TEST_F(DungeonDoors, ADoorThatGetsALockOffersOneToItsPartner) {
    window.press("P");
    click_tile(15, 60);
    EXPECT_FALSE(window.has("Inspector/Make its partner the same"));
    choose("Inspector/Door", "1C  Locked door", "locked");
    window.click("Inspector/Make its partner the same");
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_EQ(field("doors", 0, "type"), 0x1C);
}

TEST_F(DungeonDoors, SeveralShareATypeButNoPlace) {
    window.press("Ctrl+D");
    window.press("Ctrl+A");
    EXPECT_TRUE(window.has("Inspector/Door"));
    EXPECT_FALSE(window.has("Inspector/Position"));
}

TEST_F(DungeonDoors, ALayoutIsOfferedNone) {
    window.run("dungeon.show", {{"layout", 7}});
    window.click("Add/Doors");
    EXPECT_FALSE(window.has("Add/00  Open doorway"));
    EXPECT_TRUE(window.shows("hold only objects"));
}

TEST_F(DungeonDoors, AWayOutSaysSo) {
    EXPECT_FALSE(window.shows("Outside."));
    window.run("dungeon.add-door", {{"type", 0x0A}, {"direction", 1}, {"position", 6}});
    EXPECT_TRUE(window.shows("Outside."));
}

TEST_F(DungeonDoors, ADoorTakesItsMarkerAlongButNotTheOtherWayRound) {
    window.run("dungeon.add-door", {{"type", 0x12}, {"direction", 0}, {"position", 0}});
    window.press("Escape");
    drag_tiles({15, 5}, {31, 5});
    EXPECT_EQ(positions(), (std::vector{1, 1}));
    window.run("dungeon.show", {{"thing", "door:1"}});
    window.press("Right");
    EXPECT_EQ(positions(), (std::vector{1, 2}));
}

TEST_F(DungeonDoors, ADoorInAnInnerWallGoesThroughItUnlessItIsAWayOut) {
    constexpr int north = 0, south = 1;
    take("Doors", "open", "00  Open doorway");
    click_tile(15, 28);
    window.press("Escape");
    EXPECT_EQ(field("doors", 1, "direction"), north);
    drag_tiles({15, 28}, {47, 28});
    EXPECT_EQ(field("doors", 1, "direction"), north);
    EXPECT_EQ(field("doors", 1, "position"), 8);
    take("Doors", "grand", "0A  Grand way out");
    click_tile(15, 28);
    EXPECT_EQ(field("doors", 2, "direction"), south);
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
