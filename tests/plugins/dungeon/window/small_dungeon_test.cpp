#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

// 077 has the entrance, 076 the key, 067 lies behind the lock, 078 beside, and stairs in 067 lead to 059.
TEST_F(DungeonWindow, FiveRoomsWithAKeyAndALockedDoorAreBuiltCheckedSavedAndPlayed) {
    const auto add_partner = [&] {
        window.click("Inspector/Add its partner");
        window.press("Escape");
        EXPECT_EQ(header("layout"), 7);
    };
    const auto dig = [&](std::string_view door, int x, int y) {
        take("Doors", door.substr(4), door);
        click_tile(x, y);
        add_partner();
    };
    start_empty();
    window.click("Tabs/Entrances");
    window.drag_to("Entrances/Entrance 03", "Room/Tiles", {{"to-at", tile(31, 32)}});
    EXPECT_EQ(selection(), R"(["entrance:3"])");
    window.click("Inspector/Room properties");
    choose("Inspector/Layout", "07  One large room");
    EXPECT_EQ(number_in(window.run("dungeon.entrances").at_pointer("/entrances/0x03"), "extent"), 0x22);
    dig("00  Open doorway", 58, 32);
    EXPECT_EQ(front_room(), 0x78);
    window.click("Room/Go west");
    dig("1C  Locked door", 31, 7);
    window.click("Add/Objects");
    window.enter("Add/Search", "spiral down");
    click_tile(30, 5);
    choose("Inspector/Stairs 1", "059  Empty room", "059");
    add_partner();
    EXPECT_EQ(front_room(), 0x59);
    EXPECT_EQ(header("stairs1"), 0x67);
    show(empty_room);
    dig("00  Open doorway", 5, 32);
    const int key_room = front_room();
    window.run("dungeon.check");
    window.click("Problems/Entrance 03 belongs to no dungeon, so the lock in room 0x067 opens without a key. Choose a "
                 "dungeon for it");
    choose("Inspector/Belongs to", "04  Eastern Palace");
    show(key_room);
    EXPECT_EQ(text_at(window.run("dungeon.check").at("problems").at(0), "rule"), "too-few-keys");
    take("Items", "small key", "24  Small key");
    click_tile(40, 32);
    EXPECT_EQ(window.run("dungeon.check").at("problems"), JsonArray());
    EXPECT_TRUE(window.shows("On saving: "));
    EXPECT_THAT(to_json(window.run("file.save").at("notes")), testing::Not(testing::HasSubstr("Hyrule Magic")))
        << "the window has said so already";

    const auto room_after = [&](const char* input) {
        return number_in(
            test::run_diorama({"dungeon", "playtest", rom, "--room", "0x77", "--keys", "0", "--input", input})
                .json()
                .at("player"),
            "room");
    };
    EXPECT_EQ(room_after("up:240"), empty_room);
    EXPECT_EQ(room_after("left:330,a:10,right:274,up:600"), 0x59);
}

} // namespace
} // namespace diorama::dungeon
