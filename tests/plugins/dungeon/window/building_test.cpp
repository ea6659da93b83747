// What a first dungeon needs from the panels.
#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

using testing::HasSubstr;
using DungeonBuilding = DungeonWindow;

TEST_F(DungeonBuilding, EnterInASearchTakesTheBestMatch) {
    window.enter("Rooms/Search", "77");
    EXPECT_EQ(front_room(), empty_room);
    window.enter("Add/Search", "pot");
    click_tile(20, 20);
    EXPECT_EQ(field("list0", 0, "id"), 0xFAF);
    window.click("Inspector/Holds");
    window.type("fairy");
    window.press("Enter");
    EXPECT_EQ(field("potItems", 0, "item"), 0x14);
    window.click("Inspector/Holds");
    window.type("rupee");
    for (const char* key : {"Down", "Down", "Enter"}) window.press(key);
    EXPECT_EQ(field("potItems", 0, "item"), 0x07) << "the second match";

    window.click("Rooms/Search");
    window.type("31");
    window.click("Tabs/Limits");
    EXPECT_EQ(front_room(), empty_room) << "leaving the field chooses nothing";
}

TEST_F(DungeonBuilding, APotItemBringsItsPotAndTheInspectorSaysWhatIsWrong) {
    start_empty();
    take("Items", "small key", "08  Small key");
    click_tile(20, 20);
    EXPECT_EQ(field("list0", 0, "id"), 0xFAF);
    EXPECT_EQ(place_of("potItems", 0), place_of("list0", 0));

    take("Doors", "key", "1C  Locked door");
    click_tile(31, 5);
    window.frames(60); // the check waits for edits to pause
    EXPECT_TRUE(window.shows("opens into a wall"));
    choose("Inspector/Position", "0  Outer, west");
    EXPECT_EQ(field("doors", 0, "position"), 0);
    window.frames(60);
    EXPECT_TRUE(window.shows("has no partner"));
    EXPECT_FALSE(window.shows("opens into a wall"));
}

TEST_F(DungeonBuilding, ArrowsStepThroughRoomsUntilTheCanvasIsClicked) {
    window.click("Rooms/022  Slime ×3");
    for (const char* key : {"Up", "Down", "Down", "Down"}) window.press(key);
    EXPECT_EQ(front_room(), gate_hall);
    start_empty();
    add_object(0xFAF, 10, 10);
    click_tile(10, 10);
    window.press("Down");
    EXPECT_EQ(place_of("list0", 0), std::pair(10, 11));
}

TEST_F(DungeonBuilding, ArrowsStepThroughContentsAndEntrancesAndRowsDragIntoOrder) {
    start_empty();
    for (const int id : {0xFAF, 0xF99, 0x022}) add_object(id, 10, 10);
    window.click("Tabs/Contents");
    window.click("Contents/FAF  Pot");
    window.press("Down");
    EXPECT_EQ(selection(), R"(["object:0:1"])");
    EXPECT_EQ(place_of("list0", 0), std::pair(10, 10));
    window.drag_to("Contents/FAF  Pot", "Contents/F99  Chest: 1 rupee", {{"to-at", JsonArray{0.5, 0.9}}});
    EXPECT_EQ(field("list0", 1, "id"), 0xFAF);
    EXPECT_EQ(selection(), R"(["object:0:1"])");
    window.run("dungeon.set-list", {{"list", 1}});
    window.run("dungeon.reorder", {{"before", "object:0:0"}});
    EXPECT_EQ(field("list0", 0, "id"), 0xFAF);
    EXPECT_EQ(field("list0", 2, "id"), 0x022);
    EXPECT_THAT(window.refusal("dungeon.reorder", {{"before", "object:0:9"}}), HasSubstr("no object:0:9"));

    window.click("Tabs/Entrances");
    window.click("Entrances/Entrance 00");
    window.press("Down");
    EXPECT_EQ(selection(), R"(["entrance:1"])");
}

TEST_F(DungeonBuilding, ASearchLeadsToTheOtherPagesAndAnItemFillsEitherHolder) {
    start_empty();
    add_object(0xF99, 10, 10);
    add_object(0xFAF, 20, 10);
    window.enter("Add/Search", "small key");
    window.click("Add/2 under Items");
    window.drag_to("Add/08  Small key", "Room/Tiles", {{"to-at", tile(11, 11)}});
    window.drag_to("Add/24  Small key", "Room/Tiles", {{"to-at", tile(21, 11)}});
    EXPECT_EQ(all("list0").size(), 2);
    EXPECT_EQ(number_in(all("list0").at(0).at("chest"), "item"), 0x24);
    EXPECT_EQ(field("potItems", 0, "item"), 0x08);
}

TEST_F(DungeonBuilding, ARoomTravelsAsOneFileAndTheRomReopensWhereItWasEdited) {
    const JsonArray hall = all("list0");
    window.run("dungeon.export-room", {{"out", folder / "hall.json"}});
    start_empty();
    window.run("dungeon.import-room", {{"from", folder / "hall.json"}});
    EXPECT_EQ(all("list0"), hall);
    window.run("dungeon.move", {{"things", JsonArray{Json("sprite:0")}}, {"move", JsonArray{2, 0}}});
    const auto moved = place_of("sprites", 0);
    window.press("Ctrl+Z");
    EXPECT_EQ(moved.first, field("sprites", 0, "x") + 1);
    window.run("file.save");
    window.run("file.close");
    window.run("file.open", {{"path", rom}});
    window.frames(2);
    EXPECT_EQ(front_room(), empty_room);

    EXPECT_THAT(window.refusal("dungeon.export", {{"out", folder / "data"}, {"rooms", "077"}}),
                testing::HasSubstr("write 0x077, or 0x4D"));
    window.run("dungeon.export", {{"out", folder / "data"}, {"rooms", "0x077"}});
    EXPECT_TRUE(std::filesystem::exists(folder / "data/rooms/077.json"));
}

TEST_F(DungeonBuilding, ARoomOfTheSecondHundredIsNotTakenForDecimal) {
    EXPECT_THAT(window.refusal("dungeon.export", {{"out", folder / "data"}, {"rooms", "104"}}),
                HasSubstr("write 0x104, or 0x68"));
    EXPECT_THAT(window.refusal("dungeon.clear-room", {{"room", "104"}}), HasSubstr("write 0x104"));
    window.run("dungeon.export", {{"out", folder / "data"}, {"rooms", "0x104,0x31"}});
    EXPECT_TRUE(std::filesystem::exists(folder / "data/rooms/104.json"));
    EXPECT_TRUE(std::filesystem::exists(folder / "data/rooms/031.json"));
}

TEST_F(DungeonBuilding, AnExportedRoomKeepsItsName) {
    window.enter("Inspector/Name", "Große Halle");
    window.run("dungeon.export-room", {{"out", folder / "hall.json"}});
    window.run("dungeon.export", {{"out", folder / "data"}, {"rooms", "0x31"}});
    window.press("Ctrl+Z");
    window.run("dungeon.import-room", {{"from", folder / "hall.json"}, {"room", empty_room}});
    EXPECT_TRUE(window.shows("077  Große Halle"));
    window.press("Ctrl+Z");
    EXPECT_FALSE(window.shows("Große Halle")) << "the name is part of the import's step";
    EXPECT_EQ(window.run("dungeon.import", {{"from", folder / "data"}}).at("changed"), true);
    show(gate_hall);
    EXPECT_TRUE(window.shows("031  Große Halle"));
}

TEST_F(DungeonBuilding, ASpritesPlaceIsGivenInTiles) {
    start_empty();
    window.run("dungeon.add-sprite", {{"id", 8}, {"x", 9}, {"y", 10}});
    EXPECT_EQ(number_of(window.widget("Inspector/Column").at("value")), 18);
    window.enter("Inspector/Row", "30");
    EXPECT_EQ(place_of("sprites", 0), std::pair(9, 15));
}

TEST_F(DungeonBuilding, ANewPitAsksWhereItLeads) {
    start_empty();
    add_object(0x0A4, 20, 20);
    EXPECT_TRUE(window.shows("Choose the room that all pits here fall into"));
    choose("Inspector/Pits", "059  Empty room", "059");
    EXPECT_EQ(header("pit"), 0x59);
}

TEST_F(DungeonBuilding, DeletingAnEntranceSaysWhatToDoInstead) {
    window.run("dungeon.show", {{"entrance", 0}});
    EXPECT_THAT(window.refusal("dungeon.delete"), HasSubstr("fixed number of entrances"));
}

TEST_F(DungeonBuilding, ADoorsMenuAddsItsPartnerAndOffersNoList) {
    start_empty();
    window.run("dungeon.set-header", {{"palette", 3}});
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 0}});
    click_tile(15, 5, {{"button", "right"}});
    EXPECT_FALSE(window.shows("To List 1"));
    window.click("Add Partner");
    EXPECT_EQ(front_room(), 0x67);
    EXPECT_EQ(all("doors").size(), 1);
    EXPECT_EQ(header("palette"), 3);
}

TEST_F(DungeonBuilding, AMovedDoorFetchesThePartnerThatItLeft) {
    start_empty();
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 0}});
    EXPECT_FALSE(window.has("Inspector/Move its partner here"));
    window.click("Inspector/Add its partner");
    window.run("dungeon.set", {{"room", empty_room}, {"things", JsonArray{Json("door:0")}}, {"position", 2}});
    click_tile(47, 5);
    window.click("Inspector/Move its partner here");
    EXPECT_EQ(front_room(), 0x67);
    EXPECT_EQ(all("doors").size(), 1);
    EXPECT_FALSE(window.has("Inspector/Add its partner"));
}

TEST_F(DungeonBuilding, MovedStairsFetchThePartnerThatTheyLeft) {
    start_empty();
    window.run("dungeon.set-header", {{"stairs1", 0x59}});
    add_object(0x138, 14, 5);
    window.click("Inspector/Add its partner");
    click_tile(15, 6);
    EXPECT_FALSE(window.has("Inspector/Move its partner here"));
    window.enter("Inspector/Column", "44");
    window.click("Inspector/Move its partner here");
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_EQ(place_of("list0", 0), std::pair(44, 5));
}

TEST_F(DungeonBuilding, AFolderExportProposesAName) {
    window.menu("File/Export/Graphics Sheets as PNG…");
    EXPECT_TRUE(text_of(window.widget("Save to").at("value")).ends_with("-sheets"));
}

TEST_F(DungeonBuilding, AMixedSelectionNarrowsToOneKind) {
    start_empty();
    add_object(0xFAF, 10, 10);
    add_object(0xFAF, 14, 10);
    window.run("dungeon.add-door", {{"type", 0}, {"direction", 0}, {"position", 0}});
    window.run("dungeon.select-all");
    window.click("Inspector/2 objects");
    EXPECT_EQ(selection(), R"(["object:0:0","object:0:1"])");
}

TEST_F(DungeonBuilding, FFramesTheMapUnderTheMouse) {
    window.click("Tabs/Matrix");
    window.frames(30);
    const Json fitted = window.widget("Matrix/031").at("bounds");
    window.click("Matrix/Zoom out");
    window.frames(30);
    EXPECT_NE(window.widget("Matrix/031").at("bounds"), fitted);
    window.click("Matrix/031");
    window.press("F");
    window.frames(30);
    EXPECT_EQ(window.widget("Matrix/031").at("bounds"), fitted);
}

TEST_F(DungeonBuilding, GraphicsAreChosenByTheirUseAndARoomToCopyByItsName) {
    const auto before = pixels({0, 0}, {63, 63});
    window.click("Inspector/Upper floor");
    window.type("03");
    window.press("Enter");
    EXPECT_EQ(header("floor-upper"), 3);
    EXPECT_TRUE(pixels({0, 0}, {63, 63}) != before);

    const JsonArray hall = all("list0");
    start_empty();
    window.menu("Dungeon/Replace with Another Room…");
    window.click("Replace with Another Room/Copy of");
    window.type("031");
    window.press("Enter");
    window.click("Replace with Another Room/Replace");
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_EQ(all("list0"), hall);
}

TEST_F(DungeonBuilding, ChangesAreListedLeadToTheirThingsAndFollowUndo) {
    const std::string clean = folder / "clean.sfc";
    std::filesystem::copy_file(rom, clean);
    window.menu("Dungeon/Show Changes");
    EXPECT_TRUE(window.shows("The dungeons are the same"));
    window.run("dungeon.add-object", {{"room", empty_room}, {"id", 0xF99}, {"x", 10}, {"y", 12}, {"item", 0x12}});
    window.run("dungeon.set-entrance", {{"id", 3}, {"floor", 2}});
    show(gate_hall);
    window.click("Changes/Chest: Lamp at 10, 12");
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_EQ(selection(), R"(["object:0:0"])");
    window.click("Changes/Floor: 0 to 2");
    EXPECT_EQ(selection(), R"(["entrance:3"])");

    window.press("Ctrl+Z");
    window.run("dungeon.compare", {{"base", clean}});
    EXPECT_TRUE(window.shows("1 change"));
    EXPECT_TRUE(window.shows("From clean.sfc"));
    EXPECT_THAT(window.refusal("dungeon.compare", {{"base", folder / "absent.sfc"}}), HasSubstr("absent.sfc"));
}

TEST_F(DungeonBuilding, ChangesSumUpCollisionColoursAndAnEntrancesMove) {
    window.menu("Dungeon/Show Changes");
    start_empty();
    window.run("dungeon.paint-collision",
               {{"type", 1}, {"x", 9}, {"y", 9}, {"width", 3}, {"height", 4}, {"yes", true}});
    window.run("dungeon.set-colour", {{"palette", 2}, {"index", 17}, {"colour", 0x1234}});
    window.run("dungeon.move-entrance", {{"id", 3}, {"room", empty_room}, {"x", 104}, {"y", 96}});
    window.click("Changes/Painted collision: 12 tiles");
    EXPECT_TRUE(window.has("Changes/1 colour"));
    EXPECT_TRUE(window.shows("In 077 at 104, 96 px, was in 100"));
    EXPECT_TRUE(window.shows("4 changes")) << "the fourth is the camera";
}

TEST_F(DungeonBuilding, PaintedCollisionIsOutlinedWithoutItsTool) {
    start_empty();
    add_object(0xFAF, 20, 20);
    const auto before = pixels({8, 8}, {12, 12});
    window.run("dungeon.paint-collision", {{"type", 1}, {"x", 10}, {"y", 10}, {"yes", true}});
    EXPECT_TRUE(pixels({8, 8}, {12, 12}) != before);
}

TEST_F(DungeonBuilding, ASearchPrefersWhatTheWordNames) {
    start_empty();
    window.enter("Add/Search", "pit");
    click_tile(20, 20);
    EXPECT_EQ(field("list0", 0, "id"), 0x0A4);
    window.enter("Add/Search", "pillar");
    EXPECT_TRUE(window.has("Add/039  Columns, across"));
    window.click("Add/Sprites");
    window.enter("Add/Search", "soldier");
    click_tile(40, 40);
    EXPECT_EQ(field("sprites", 0, "id"), 0x41) << "one that the room can show, before the javelin soldier";
}

TEST_F(DungeonBuilding, AnEntrancesDungeonsSayWhichAreTaken) {
    window.run("dungeon.show", {{"entrance", 3}});
    window.click("Inspector/Belongs to");
    EXPECT_EQ(window.widget("04  Eastern Palace").at("value"), "unused");
    EXPECT_EQ(window.widgets("FF  Caves and houses").back().at("value"), "1 room");
}

TEST_F(DungeonBuilding, ContentsListTheRoomsEntrances) {
    window.run("dungeon.move-entrance", {{"id", 3}, {"room", empty_room}, {"x", 104}, {"y", 96}});
    start_empty();
    window.press("Escape");
    window.click("Tabs/Contents");
    window.click("Contents/Entrance 03");
    EXPECT_EQ(selection(), R"(["entrance:3"])");
}

TEST_F(DungeonBuilding, AnEntrancesRowStartsWithItsRoomAndOffersRename) {
    window.click("Tabs/Entrances");
    EXPECT_TRUE(text_of(window.widget("Entrances/Entrance 03").at("value")).starts_with("100  "));
    window.right_click("Entrances/Entrance 03");
    window.click("Rename");
    window.type("Back door");
    window.press("Enter");
    EXPECT_TRUE(window.has("Entrances/Entrance 03  Back door"));
}

TEST_F(DungeonBuilding, AListOfLongNamesIsWider) {
    const auto width_of = [&](std::string_view dropdown, std::string_view row) {
        window.click(dropdown);
        const JsonArray bounds = window.widgets(row).back().at("bounds").as_array();
        window.press("Escape");
        return number_of(bounds[2]) - number_of(bounds[0]);
    };
    EXPECT_GT(width_of("Inspector/Tag 1", "00  Nothing"), width_of("Inspector/Blockset", "09  Unused") + 40);
}

TEST_F(DungeonBuilding, AnObjectOnALayerThatIsNotShownSaysSo) {
    start_empty();
    add_object(0x123, 10, 10);
    window.press("2");
    EXPECT_TRUE(window.shows("does not show its lower layer"));
    window.run("dungeon.set-header", {{"layer-mode", 6}});
    EXPECT_FALSE(window.shows("does not show its lower layer"));
}

TEST_F(DungeonBuilding, SaveAsTakesTheProjectFileAlongAndStaysInTheRoom) {
    folder.write("demo.diorama.json", R"({"notes": "Mine", "names": {"rooms": {"0x077": "Porch"}}})");
    folder.write("other.diorama.json", R"({"notes": "Theirs"})");
    start_empty();
    window.run("file.save-as", {{"out", folder / "moss.sfc"}});
    window.frames(2);
    EXPECT_EQ(front_room(), empty_room);
    EXPECT_TRUE(window.shows("077  Porch"));
    EXPECT_EQ(read_file(folder / "moss.diorama.json"), read_file(folder / "demo.diorama.json"));

    window.run("file.save-as", {{"out", folder / "other.sfc"}});
    const Json merged = parse_json(read_file(folder / "other.diorama.json"));
    EXPECT_EQ(merged.at("notes"), "Theirs");
    EXPECT_EQ(merged.at_pointer("/names/rooms/0x077"), "Porch");
}

TEST_F(DungeonBuilding, ANameLeftOutIsRemoved) {
    window.enter("Inspector/Name", "Porch");
    EXPECT_TRUE(window.shows("031  Porch"));
    window.run("dungeon.set-name", {{"group", "rooms"}, {"id", gate_hall}});
    EXPECT_FALSE(window.shows("031  Porch"));
}

TEST_F(DungeonBuilding, ALimitsTooltipSaysHowManyAreLeft) {
    start_empty();
    add_object(0xF99, 10, 10);
    window.click("Tabs/Limits");
    window.hover("Limits/Chests and big-key locks: 1 / 6");
    window.frames(60);
    EXPECT_TRUE(window.shows("Chests and big-key locks: 5 left"));
}

TEST_F(DungeonBuilding, AMaskHasNoEmptyPictureInThePicker) {
    window.enter("Add/Search", "layer mask");
    window.hover("Add/0C6  Layer mask");
    // Its picture is made on a worker thread, which takes real time.
    for (int turn = 0; turn < 600 && !window.shows("draws nothing for it"); ++turn) window.frames(1);
    EXPECT_TRUE(window.shows("draws nothing for it"));
}

TEST_F(DungeonBuilding, TheThingInHandIsNamedAndASearchThatFailsPutsItAway) {
    start_empty();
    window.enter("Add/Search", "pot");
    window.click("Add/Doors");
    window.hover("Room/Tiles", {{"at", tile(20, 20)}});
    EXPECT_TRUE(window.shows("FAF  Pot    Click: place"));
    window.enter("Add/Search", "no such thing");
    click_tile(20, 20);
    EXPECT_EQ(all("list0"), JsonArray());
    window.enter("Add/Search", "bombable");
    EXPECT_TRUE(window.has("Add/2E  Wall to bomb open"));
}

TEST_F(DungeonBuilding, SpareChestItemsShowAndCanBeRemoved) {
    start_empty();
    EXPECT_FALSE(window.shows("Spare chest items"));
    window.run("dungeon.export", {{"out", folder / "data"}, {"rooms", JsonArray{Json(empty_room)}}});
    Json file = parse_json(read_file(folder / "data/rooms/077.json"));
    file.as_object()["spareChests"] = parse_json(R"([{"item": "0x12"}])");
    folder.write("data/rooms/077.json", to_json(file));
    window.run("dungeon.import", {{"from", folder / "data"}});
    EXPECT_TRUE(window.shows("12  Lamp"));
    window.click("Inspector/Remove them");
    EXPECT_EQ(all("spareChests"), JsonArray());
}

TEST_F(DungeonBuilding, NamesShowAsTyped) {
    const std::string name = R"(100%s ##a "b" {})";
    window.press("F2");
    window.type(name);
    window.press("Enter");
    const auto shown_in = [&](std::string_view panel) {
        return std::ranges::any_of(window.widgets(), [&](const Json& widget) {
            const std::string address(text_at(widget, "address"));
            return address.starts_with(panel) &&
                   (address + std::string(text_at(widget, "value"))).find(name) != std::string::npos;
        });
    };
    EXPECT_TRUE(shown_in("Rooms/"));
    EXPECT_TRUE(shown_in("Inspector/"));
    show(0x21);
    EXPECT_TRUE(shown_in("Inspector/Leads to/"));
    window.click("Tabs/History");
    EXPECT_TRUE(shown_in("History/"));
    window.run("file.save");
    EXPECT_EQ(parse_json(read_file(folder / "demo.diorama.json")).at_pointer("/names/rooms/0x031"), name.c_str());
}

} // namespace
} // namespace diorama::dungeon
