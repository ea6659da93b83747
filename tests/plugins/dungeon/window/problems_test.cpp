#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

TEST_F(DungeonWindow, AProblemAppearsAfterAnEditLeadsToItsThingAndGoesWithUndo) {
    window.run("view.panel", {{"id", "diorama.problems"}});
    EXPECT_TRUE(window.shows("No problems"));

    window.run("dungeon.add-door", {{"room", empty_room}, {"type", 0}, {"direction", 0}, {"position", 0}});
    EXPECT_TRUE(window.shows("No entrance leads here"));
    window.click("Problems/Open doorway (00) at 14, 4 has no partner on the other side, in room 0x067");
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_EQ(selection(), R"(["door:0"])");

    window.press("Ctrl+Z");
    EXPECT_TRUE(window.shows("No problems"));
}

TEST_F(DungeonWindow, TheMenuChecksInTheBackgroundAndThenReports) {
    window.run("dungeon.add-door", {{"room", empty_room}, {"type", 0}, {"direction", 0}, {"position", 0}});
    window.menu("Dungeon/Check Dungeon");
    EXPECT_TRUE(window.shows("0 errors and 2 warnings"));
    EXPECT_TRUE(window.shows("No entrance leads here"));
}

} // namespace
} // namespace diorama::dungeon
