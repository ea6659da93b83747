#include "support/app.hpp"

#include <diorama/kit/bitmap.hpp>

#include <gmock/gmock.h>

namespace diorama::dungeon {
namespace {

using testing::HasSubstr;

class PlayCard : public testing::Test {
protected:
    // The game starts on a worker thread, which takes real time.
    static testing::AssertionResult comes_to_show(test::Window& window, std::string_view words) {
        for (int turn = 0; turn < 600; ++turn) {
            if (window.shows(words)) return testing::AssertionSuccess();
            window.frames(1);
        }
        return testing::AssertionFailure() << "the window never showed " << words;
    }

    test::TempFolder folder;
    std::string rom = folder.copy(test::examples_of("dungeon") / "demo.sfc");
};

TEST_F(PlayCard, PlaysFromTheChosenTileFollowsEditsAndStops) {
    const std::string before = read_file(rom);
    test::Window window({rom});
    window.run("dungeon.show", {{"room", 0x77}, {"x", 10}, {"y", 12}});
    window.press("F5");
    ASSERT_TRUE(comes_to_show(window, "Room 077 at 10, 12"));
    window.hover("Game/Screen");
    window.press("Left", 30);
    EXPECT_TRUE(window.shows("Room 077 at 6, 12")) << "stopped by the wall";

    window.run("dungeon.add-object", {{"room", 0x77}, {"list", 0}, {"id", 0x134}, {"x", 6}, {"y", 12}});
    ASSERT_TRUE(comes_to_show(window, "Room 077 at 10, 12"));
    window.press("Left", 30);
    EXPECT_TRUE(window.shows("Room 077 at 8, 12")) << "stopped by the new block";

    window.press("F5");
    EXPECT_FALSE(window.has("Game/Screen"));
    EXPECT_EQ(read_file(rom), before);
}

TEST_F(PlayCard, F6PausesAndArrowsThenMoveNothing) {
    test::Window window({rom});
    window.run("dungeon.add-object", {{"room", 0x77}, {"list", 0}, {"id", 0x134}, {"x", 20}, {"y", 20}});
    window.run("dungeon.show", {{"room", 0x77}, {"thing", "object:0:0"}, {"x", 10}, {"y", 12}});
    const Json before = window.run("dungeon.room");
    window.press("F5");
    ASSERT_TRUE(comes_to_show(window, "Room 077 at 10, 12"));
    window.hover("Game/Screen");
    window.press("F6");
    EXPECT_TRUE(window.shows("Paused"));
    window.press("Left", 30);
    window.press("F6");
    EXPECT_TRUE(window.shows("Room 077 at 10, 12"));
    EXPECT_EQ(window.run("dungeon.room"), before);
}

TEST_F(PlayCard, AnEndedPlaytestSaysHowToStartAgain) {
    test::Window window({rom});
    window.run("dungeon.play", {{"room", 0x31}, {"x", 31}, {"y", 54}});
    ASSERT_TRUE(comes_to_show(window, "Room 031 at 31, 54"));
    window.run("dungeon.set-name", {{"group", "rooms"}, {"id", 0x31}, {"name", "Porch"}});
    EXPECT_TRUE(comes_to_show(window, "Room 031 at 31, 54  ·  Porch"));
    window.hover("Game/Screen");
    window.press("Down", 90);
    EXPECT_TRUE(comes_to_show(window, "left the dungeon. Shift+F5 starts again"));
}

TEST_F(PlayCard, EquipmentChosenInTheCardOpensTheBigDoor) {
    test::Window window({rom});
    window.run("dungeon.play", {{"room", 0x21}, {"x", 31}, {"y", 10}});
    ASSERT_TRUE(comes_to_show(window, "Room 021 at 31, 10"));
    window.hover("Game/Screen");
    window.press("Up", 25);
    EXPECT_TRUE(window.shows("Room 021 at 31, 8"));

    window.click("Game/Equipment");
    window.click("Big key");
    window.press("Escape");
    ASSERT_TRUE(comes_to_show(window, "Room 021 at 31, 10"));
    window.hover("Game/Screen");
    window.press("Up", 45);
    EXPECT_FALSE(window.shows("Room 021 at 31, 8"));
    EXPECT_FALSE(window.shows("Room 021 at 31, 10"));
    EXPECT_TRUE(window.has("Game/Stop")) << "that Escape only closed the popup";
    window.press("Escape");
    EXPECT_FALSE(window.has("Game/Screen"));
}

TEST_F(PlayCard, AScriptedPlaytestSaysWhereThePlayerEnded) {
    const test::Finished run = test::run_diorama({"dungeon", "playtest", rom, "--room", "0x31", "--x", "31", "--y", "9",
                                                  "--input", "up:160", "--picture", folder / "end.png"});
    ASSERT_EQ(run.status, 0) << run.errors;
    EXPECT_EQ(run.json().at("status"), "playing");
    EXPECT_EQ(run.json().at("player").at("room"), 0x21);
    EXPECT_EQ(decode_png(read_file(folder / "end.png")).height, 224);

    for (const char* input : {"jump:3", "up", "up:0"})
        EXPECT_EQ(test::run_diorama({"dungeon", "playtest", rom, "--input", input}).status, 2) << input;
}

TEST_F(PlayCard, WithoutACoreItSaysHowToGetOne) {
    const test::Finished run =
        test::run_program({test::host_program().string(), "dungeon", "playtest", rom}, {},
                          {"DIORAMA_SNES_CORE=" + folder / "absent.so", "DIORAMA_HOME=" + folder / "home"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.errors, HasSubstr("absent.so"));
    EXPECT_THAT(run.errors, HasSubstr("apt install libretro-bsnes-mercury-performance"));
}

} // namespace
} // namespace diorama::dungeon
