#include "dungeon_window.hpp"

namespace diorama::dungeon {
namespace {

TEST_F(DungeonWindow, FiveRoomsWithAKeyAndALockedDoorAreBuiltCheckedSavedAndPlayed) {
    const auto dig = [&](std::string_view door, int x, int y) {
        take("Doors", door.substr(4), door);
        click_tile(x, y);
        window.click("Inspector/Add its partner");
        window.press("Escape");
        EXPECT_EQ(header("layout"), 7);
    };
    start_empty();
    choose("Inspector/Layout", "07  One large room");
    window.click("Tabs/Entrances");
    window.drag_to("Entrances/Entrance 03", "Room/Tiles", {{"to-at", tile(31, 40)}});
    dig("00  Open doorway", 58, 32);
    EXPECT_EQ(front_room(), 0x78);
    window.click("Room/Go west");
    dig("1C  Locked door", 31, 7);
    dig("00  Open doorway", 31, 7);
    EXPECT_EQ(front_room(), 0x57);
    show(empty_room);
    dig("00  Open doorway", 5, 32);
    EXPECT_EQ(text_at(window.run("dungeon.check").at("problems").at(0), "rule"), "too-few-keys");
    take("Items", "small key", "24  Small key");
    click_tile(40, 32);
    EXPECT_EQ(window.run("dungeon.check").at("problems"), JsonArray());
    window.press("Ctrl+S");

    const auto room_after = [&](const char* input) {
        return number_in(test::run_diorama({"dungeon", "playtest", rom, "--room", "0x77", "--x", "31", "--y", "32",
                                            "--keys", "0", "--input", input})
                             .json()
                             .at("player"),
                         "room");
    };
    EXPECT_EQ(room_after("up:240"), empty_room);
    EXPECT_EQ(room_after("left:330,a:10,right:274,up:260"), 0x67);
}

} // namespace
} // namespace diorama::dungeon
