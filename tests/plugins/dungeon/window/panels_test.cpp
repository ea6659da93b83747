#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

using testing::Pair;
using DungeonPanels = DungeonWindow;

TEST_F(DungeonPanels, TheListFindsRoomsByContentsAndTakesTheUsersNames) {
    window.enter("Rooms/Search", "big key");
    EXPECT_FALSE(window.has("Rooms/031  Chest: 1 rupee"));
    window.click("Rooms/000  Chest: Big key");
    EXPECT_EQ(front_room(), 0);

    window.press("F2");
    window.type("Crème brûlée");
    window.press("Enter");
    window.enter("Rooms/Search", "brûlée");
    EXPECT_TRUE(window.has("Rooms/000  Crème brûlée"));
    window.run("file.save");
    EXPECT_THAT(read_file(folder / "demo.diorama.json"), testing::HasSubstr("brûlée"));

    window.click("Room/Go south");
    EXPECT_EQ(front_room(), 0x10);
    window.click("Room/Back to the Last Room");
    EXPECT_EQ(front_room(), 0);
}

TEST_F(DungeonPanels, MapsLeadToRoomsAndRoomsOpenAsCards) {
    window.click("Tabs/Dungeon");
    EXPECT_FALSE(window.has("Dungeon/100")) << "the lodge is not joined to the keep";
    window.click("Dungeon/Pit from 010 to 014");
    EXPECT_TRUE(window.shows("Room 014"));

    window.click("Tabs/Matrix");
    window.double_click("Matrix/077");
    EXPECT_EQ(front_room(), empty_room);
    window.click("Room/Back to the Last Room");
    EXPECT_EQ(front_room(), 0x14);
    show(empty_room);
    EXPECT_EQ(front_room(), empty_room);
    window.click("Room/Keep open in a card of its own");
    show(gate_hall);
    window.click("Tabs/Room 077");
    take("Objects", "FAF", "FAF  Pot");
    window.click("Room 077/Tiles", {{"at", tile(10, 12)}});
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_THAT(place_of("list0", 0), Pair(10, 12));
    window.click("Tabs/Room");
    EXPECT_TRUE(window.shows("031  Chest"));
}

TEST_F(DungeonPanels, TheInspectorEditsEveryKindOfThing) {
    start_empty();
    choose("Inspector/Tag 1", "0A  Clear the room: doors open", "room doors");
    window.click("Inspector/Dark");
    window.enter("Inspector/Message", "1A2");
    window.click("Inspector/Stairs and pits");
    choose("Inspector/Stairs 1", "000  Chest: Big key", "big key");
    EXPECT_EQ(header("tag1"), 0x0A);
    EXPECT_EQ(header("dark"), 1);
    EXPECT_EQ(header("message"), 0x1A2);
    EXPECT_EQ(header("stairs1"), 0);

    add_object(0xF99, 10, 10);
    choose("Inspector/Holds", "12  Lamp", "lamp");
    window.enter("Inspector/Column", "14");
    EXPECT_EQ(number_in(all("list0").at(0).at("chest"), "item"), 0x12);
    EXPECT_THAT(place_of("list0", 0), Pair(14, 10));

    add_object(0xFAF, 20, 10);
    choose("Inspector/Holds", "14  Fairy", "fairy");
    EXPECT_EQ(field("potItems", 0, "item"), 0x14);

    window.run("dungeon.add-sprite", {{"id", 0x6F}, {"x", 5}, {"y", 8}});
    choose("Inspector/Drops", "Small key");
    EXPECT_EQ(field("sprites", 0, "key"), 1);

    window.run("dungeon.add-block", {{"x", 20}, {"y", 20}});
    window.click("Inspector/Sets off the tag");
    EXPECT_EQ(field("blocks", 0, "trigger"), 1);

    for (const int x : {10, 14}) window.run("dungeon.add-torch", {{"x", x}, {"y", 22}});
    click_tile(10.5, 22.5, {{"keys", "Shift"}});
    window.click("Inspector/Starts lit");
    EXPECT_EQ(field("torches", 0, "lit") + field("torches", 1, "lit"), 2);

    window.click("Tabs/Limits");
    EXPECT_TRUE(window.shows(": 4 / 16")) << "a pot, a block and two torches share the game's slots";
    window.click("Tabs/Contents");
    window.click("Contents/F99  Chest: Lamp");
    EXPECT_EQ(selection(), R"(["object:0:0"])");
}

TEST_F(DungeonPanels, StairsAreLinkedFromTheirOwnPageAndFollowedByADoubleClick) {
    start_empty();
    add_object(0x12D, 10, 10);
    add_object(0x12E, 20, 10);
    choose("Inspector/Stairs 2", "000  Chest: Big key", "big key");
    choose("Inspector/Stairs 2/Arrive on", "02  Lower");
    EXPECT_EQ(header("stairs2-layer"), 2);
    click_tile(21, 11, {{"count", 2}});
    EXPECT_EQ(front_room(), 0);
}

TEST_F(DungeonPanels, ThePickerFiltersByCategoryAndDropsOntoTheRoom) {
    choose("Add/Category", "Used in this dungeon");
    window.enter("Add/Search", "chest");
    EXPECT_TRUE(window.has("Add/FB1  Big chest"));
    EXPECT_FALSE(window.has("Add/0C1  Raised chest platform"));
    const std::size_t count = all("list0").size();
    window.drag_to("Add/F99  Chest", "Room/Tiles", {{"to-at", tile(20, 20)}});
    EXPECT_THAT(place_of("list0", count), Pair(20, 20));
    click_tile(22, 44);
    EXPECT_EQ(all("list0").size(), count + 1) << "a drop leaves no brush in hand";
}

TEST(DungeonPanelsOnTheGame, NameRoomsByTheirDataAndMarkSpritesThatDoNotFit) {
    const auto game = test::path_from_environment("DIORAMA_TEST_ROM");
    if (!game) GTEST_SKIP() << "DIORAMA_TEST_ROM is not set";
    const test::TempFolder folder;
    test::Window window({"--plugins", "dungeon", folder.copy(*game)});
    window.enter("Rooms/Search", "armos knight");
    window.click("Rooms/0C8  Armos Knight ×6");
    EXPECT_TRUE(window.shows("Take the heart: prize falls"));
    window.run("dungeon.add-sprite", {{"id", 0x99}, {"x", 8}, {"y", 8}});
    EXPECT_TRUE(window.shows("lacks its graphics")) << "a Pengator needs the Ice Palace's sheet";
}

TEST_F(DungeonPanels, AnEntranceJumpsToItsRoomAndItsCameraFollowsIt) {
    window.click("Tabs/Entrances");
    window.click("Entrances/Entrance 01");
    EXPECT_EQ(front_room(), 0x15);
    const auto scroll = [&] { return window.widget("Inspector/Scroll Y").at("value"); };
    window.enter("Inspector/Y", "400");
    const Json low = scroll();
    window.enter("Inspector/Y", "40");
    EXPECT_NE(scroll(), low);
    window.press("Ctrl+Z");
    EXPECT_EQ(scroll(), low);
}

TEST_F(DungeonPanels, AColourShowsWhileItIsDraggedAndNamesWhoSharesIt) {
    window.click("Tabs/Palette");
    EXPECT_TRUE(window.shows("Shared by"));
    const auto before = pixels({0, 0}, {63, 63});
    window.click("Palette/Colour 2");
    window.drag("Palette/Red", {60, 0}, {{"hold", true}});
    const auto tried = pixels({0, 0}, {63, 63});
    EXPECT_TRUE(tried != before);
    window.release();
    EXPECT_TRUE(pixels({0, 0}, {63, 63}) == tried);
    window.press("Ctrl+Z");
    EXPECT_TRUE(pixels({0, 0}, {63, 63}) == before);
}

TEST_F(DungeonPanels, LayoutsAndOverlaysAreEditedLikeRooms) {
    for (const char* title : {"Layout 7  One large room", "Hole overlay 0"}) {
        window.enter("Rooms/Search", title);
        window.click(std::string("Rooms/") + title);
        const std::size_t count = all("list0").size();
        take("Objects", "0A4", "0A4  Square pit");
        click_tile(36, 20);
        window.press("Escape");
        drag_tiles({37, 21}, {39, 21});
        EXPECT_THAT(place_of("list0", count), Pair(38, 20)) << title;
    }
    EXPECT_THAT(window.refusal("dungeon.show", {{"room", empty_room}, {"thing", "door:3"}}),
                testing::HasSubstr("has no door:3"));
}

} // namespace
} // namespace diorama::dungeon
