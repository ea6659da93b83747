// Finding things under Add, putting them down, and the words for what was done.
#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

using DungeonPlacing = DungeonWindow;

TEST_F(DungeonPlacing, ASecondClickInOnePlaceLeavesNoHiddenTwin) {
    start_empty();
    window.enter("Add/Search", "pot");
    click_tile(10, 12);
    click_tile(10, 12);
    EXPECT_EQ(all("list0").size(), 1U);
    click_tile(12, 12);
    EXPECT_EQ(all("list0").size(), 2U);
    take("Sprites", "rat", "6D  Rat");
    click_tile(20, 20);
    click_tile(21, 21);
    EXPECT_EQ(all("sprites").size(), 1U);
}

TEST_F(DungeonPlacing, ASearchPrefersWhatSuitsTheChosenLayer) {
    start_empty();
    window.click("Add/Doors");
    window.enter("Add/Search", "exit");
    click_tile(15, 60);
    EXPECT_EQ(field("doors", 0, "type"), 0x0A) << "04 comes first, and is for the lower level";
}

TEST_F(DungeonPlacing, APluralIsAsGoodAMatchAsTheWordItself) {
    start_empty();
    window.enter("Add/Search", "lamp");
    click_tile(10, 12);
    EXPECT_EQ(field("list0", 0, "id"), 0x03D) << "tall lamps, not the unseen lamp light cones";
}

TEST_F(DungeonPlacing, EverydayWordsFindThings) {
    window.enter("Add/Search", "banner");
    EXPECT_TRUE(window.has("Add/03A  Wall ornaments, north"));
    window.enter("Add/Search", "shelf");
    EXPECT_TRUE(window.has("Add/04D  Shelves A"));
    window.click("Add/Sprites");
    window.enter("Add/Search", "guard");
    EXPECT_TRUE(window.has("Add/41  Sword soldier, blue"));
}

TEST_F(DungeonPlacing, AnEverydayWordTakesWhatItMeans) {
    start_empty();
    int placed = 0;
    for (const auto& [word, id] : {std::pair{"hole", 0x0A4}, {"pool", 0x0C8}, {"pillar", 0x039}, {"stool", 0x127}}) {
        window.enter("Add/Search", word);
        click_tile(10, 10 + placed * 10);
        EXPECT_EQ(field("list0", placed++, "id"), id) << word;
    }
    window.click("Add/Doors");
    window.enter("Add/Search", "bomb");
    click_tile(15, 5);
    EXPECT_EQ(field("doors", 0, "type"), 0x2E) << "a wall, not a way out";
}

TEST_F(DungeonPlacing, EverydayWordsFindRoomsAndTheirContents) {
    window.run("dungeon.add-sprite", {{"room", empty_room}, {"id", 0x41}, {"x", 8}, {"y", 8}});
    window.enter("Rooms/Search", "77 guard");
    EXPECT_EQ(front_room(), empty_room);
    window.click("Tabs/Contents");
    window.enter("Contents/Search", "guard");
    EXPECT_TRUE(window.has("Contents/41  Sword soldier, blue"));
    add_object(0x021, 20, 20);
    window.press("Ctrl+A");
    EXPECT_EQ(selection(), R"(["sprite:0"])");
}

TEST_F(DungeonPlacing, TheMatrixCountsItsMatchesWithKeysThatEnemiesDrop) {
    window.click("Tabs/Matrix");
    window.enter("Matrix/Search", "077 big key");
    EXPECT_TRUE(window.has("Matrix/No room matches"));
    window.run("dungeon.add-sprite", {{"room", empty_room}, {"id", 0x6D}, {"x", 8}, {"y", 8}, {"key", 2}});
    EXPECT_TRUE(window.has("Matrix/1 room"));
}

TEST_F(DungeonPlacing, AnObjectThatDrawsNothingSaysSo) {
    start_empty();
    add_object(0xFE2, 10, 12);
    EXPECT_TRUE(window.shows("draws nothing"));
    add_object(0x0C6, 20, 12);
    EXPECT_FALSE(window.shows("draws nothing")) << "a mask has no picture under Add, but opens the floor";
}

TEST_F(DungeonPlacing, AKeyPutsATooltipAway) {
    window.hover("Rooms/032  Quiet room");
    EXPECT_TRUE(window.has("Tooltip/032  Quiet room"));
    window.press("G");
    window.frames(120);
    EXPECT_FALSE(window.has("Tooltip/032  Quiet room"));
}

TEST_F(DungeonPlacing, ChangesGiveValuesAsTheInspectorDoes) {
    start_empty();
    window.run("dungeon.set-header", {{"layout", 4}, {"dark", 1}, {"palette", 2}});
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 7}});
    window.menu("Dungeon/Show Changes");
    EXPECT_TRUE(window.shows("Layout: Four small rooms (00) to Two wide rooms (04)"));
    EXPECT_TRUE(window.shows("Dark: off to on"));
    EXPECT_TRUE(window.shows("Palette set: 00 to 02"));
    EXPECT_TRUE(window.shows("Open doorway, inner north"));
}

TEST_F(DungeonPlacing, ChangesSayWhatDiffersInAThingThatKeptItsNameAndPlace) {
    const int size = field("list0", 0, "size");
    window.run("dungeon.set", {{"things", JsonArray{"object:0:0"}}, {"size", size == 1 ? 2 : 1}});
    window.run("dungeon.set", {{"things", JsonArray{"sprite:0"}}, {"subtype", 1}});
    window.menu("Dungeon/Show Changes");
    EXPECT_TRUE(window.shows(": changed size"));
    EXPECT_TRUE(window.shows(": changed subtype"));
    window.click("Changes/Since");
    EXPECT_EQ(window.widget("Since/Since it was opened").at("selected"), true);
}

TEST_F(DungeonPlacing, EverydayWordsWorkInTheInspectorsListsToo) {
    start_empty();
    choose("Inspector/Tag 1", "0A  Clear the room: doors open", "kill room");
    EXPECT_EQ(header("tag1"), 0x0A);
}

TEST_F(DungeonPlacing, AfterARenameDownStepsThroughTheListAgain) {
    window.click("Tabs/Entrances");
    window.click("Entrances/Entrance 03");
    window.press("F2");
    window.type("Porch");
    window.press("Enter");
    window.press("Down");
    EXPECT_TRUE(window.shows("Entrance 03  Porch"));
    EXPECT_EQ(selection(), R"(["entrance:4"])");
}

TEST_F(DungeonPlacing, OfEntrancesInOnePlaceTheSelectedOneShowsItsNumber) {
    window.click("Tabs/Entrances");
    window.click("Entrances/Entrance 03");
    EXPECT_TRUE(window.has("Room/03"));
    EXPECT_FALSE(window.has("Room/84"));
}

TEST_F(DungeonPlacing, GoingThroughADoorChoosesNoTileBeyondIt) {
    click_tile(31, 6, {{"count", 2}});
    EXPECT_EQ(front_room(), 0x21);
    EXPECT_FALSE(window.has("Room/Chosen tile"));
    start_empty();
    click_tile(10, 12);
    EXPECT_TRUE(window.has("Room/Chosen tile"));
}

TEST_F(DungeonPlacing, ATooltipGivesAClippedNameOnce) {
    window.run("dungeon.set-header", {{"tag1", 0x01}});
    window.hover("Inspector/Tag 1");
    EXPECT_EQ(window.widgets("Tooltip/01  Clear the north-west quarter: doors open").size(), 1U);
    EXPECT_TRUE(window.has("Tooltip/First scripted rule, such as what opens the doors"));
}

TEST_F(DungeonPlacing, ADoorThatEndsInAnInnerWallOffersToGoThrough) {
    start_empty();
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 3}, {"position", 2}});
    window.click("Inspector/Open both faces");
    EXPECT_EQ(field("doors", 0, "direction"), 2);
    EXPECT_EQ(field("doors", 0, "position"), 8);
    EXPECT_FALSE(window.has("Inspector/Open both faces"));
}

TEST_F(DungeonPlacing, ASizeOfZeroThatIsTheLongestSaysSo) {
    start_empty();
    add_object(0x001, 10, 12);
    EXPECT_TRUE(window.shows("size 0 is the longest"));
    window.press("-");
    EXPECT_FALSE(window.shows("size 0 is the longest"));
}

TEST_F(DungeonPlacing, TheCanvasSaysWhatTheEyeHidesOrDarkens) {
    start_empty();
    window.run("dungeon.set-header", {{"dark", 1}});
    take("Sprites", "rat", "6D  Rat");
    click_tile(20, 20);
    EXPECT_FALSE(window.shows("by the eye"));
    window.click("Room/Show or hide");
    window.click("Shown/Sprites");
    EXPECT_TRUE(window.shows("The selection is hidden by the eye"));
    window.click("Shown/Darkness");
    EXPECT_TRUE(window.shows("Shown dark by the eye"));
}

TEST_F(DungeonPlacing, TheGridDarkensAsWellAsLightens) {
    start_empty();
    const auto plain = pixels({10, 12}, {14, 16});
    window.press("G");
    const auto ruled = pixels({10, 12}, {14, 16});
    const auto green = [](Colour colour) { return colour >> 8 & 0xFF; };
    int darker = 0, lighter = 0;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        darker += green(ruled.at(index)) < green(plain[index]) ? 1 : 0;
        lighter += green(ruled.at(index)) > green(plain[index]) ? 1 : 0;
    }
    EXPECT_GT(darker, 0);
    EXPECT_GT(lighter, 0);
}

TEST_F(DungeonPlacing, RoomsAreFoundByTheirLocks) {
    window.run("dungeon.add-door", {{"room", empty_room}, {"type", 0x1C}, {"direction", 0}, {"position", 0}});
    window.enter("Rooms/Search", "77 locked");
    EXPECT_EQ(front_room(), empty_room);
}

TEST_F(DungeonPlacing, ASpriteWithoutAPictureSaysSo) {
    window.click("Add/Sprites");
    window.enter("Add/Search", "village elder");
    window.hover("Add/16  Village elder");
    // Its picture is tried on a worker thread, which takes real time.
    for (int turn = 0; turn < 600 && !window.shows("has no picture here"); ++turn) window.frames(1);
    EXPECT_TRUE(window.shows("has no picture here"));
}

TEST_F(DungeonPlacing, GrowNeverMakesAThingSmaller) {
    start_empty();
    add_object(0x001, 6, 12);
    window.press("=");
    EXPECT_EQ(field("list0", 0, "size"), 0) << "this wall is longest at 0";
    add_object(0x0C8, 10, 20, 3);
    window.press("=");
    EXPECT_EQ(field("list0", 1, "size"), 7) << "one step wider, and still as high as it can be";
    window.press("-");
    EXPECT_EQ(field("list0", 1, "size"), 2);
}

TEST_F(DungeonPlacing, ARoomsFirstThingShowsTheGroupThatItMovesTo) {
    start_empty();
    window.frames(2);
    add_object(0xF99, 10, 12);
    window.frames(2);
    const auto top_of = [&](std::string_view address) { return number_of(window.widget(address).at("bounds").at(1)); };
    EXPECT_GT(top_of("Rooms/No entrance leads here"), top_of("Rooms/Search") + 20);
}

TEST_F(DungeonPlacing, AMaskOverAHiddenLowerLayerSaysWhyItIsBlack) {
    start_empty();
    add_object(0x0C6, 10, 12);
    EXPECT_TRUE(window.shows("It opens onto the lower layer"));
    window.run("dungeon.set-header", {{"layer-mode", 6}});
    EXPECT_TRUE(window.shows("0C6  Layer mask"));
    EXPECT_FALSE(window.shows("It opens onto the lower layer"));
}

TEST_F(DungeonPlacing, HistoryAndChangesCallFieldsWhatTheInspectorDoes) {
    start_empty();
    window.run("dungeon.set-header", {{"floor-upper", 2}});
    window.run("dungeon.set-header", {{"stairs1", gate_hall}});
    window.menu("Dungeon/Show Changes");
    EXPECT_TRUE(window.shows("Upper floor: 0 to 2"));
    window.click("Tabs/History");
    EXPECT_TRUE(window.shows("Change stairs 1 of room 077"));
}

} // namespace
} // namespace diorama::dungeon
