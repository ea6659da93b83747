#include "engine_fixture.hpp"

#include "support/app.hpp"

namespace diorama::dungeon {
namespace {

using testing::HasSubstr;

class PictureCommands : public OnTheDemo {
protected:
    test::Finished run(const std::string& verb, test::Arguments arguments = {}) {
        arguments.insert(arguments.begin(), {"dungeon", verb, rom});
        return test::run_diorama(arguments);
    }
    Bitmap picture(const Path& name) const { return decode_png(read_file(folder / name)); }

    test::TempFolder folder;
    std::string rom = folder.write("hack.sfc", demo_bytes());
};

TEST_F(PictureCommands, TilemapListsBothLayers) {
    const Json listed = run("tilemap", {"--room", "0x21", "--collision"}).json().at("rooms");
    ASSERT_EQ(listed.as_array().size(), 1U);
    room = dungeon.room(0x21);
    const Drawing drawing = draw({.collision = true});
    EXPECT_EQ(listed.at(0).at("room"), 0x21);
    EXPECT_EQ(listed.at(0).at("upper"), JsonArray(drawing.tiles.begin(), drawing.tiles.begin() + layer_cells));
    EXPECT_EQ(listed.at(0).at("lower"), JsonArray(drawing.tiles.begin() + layer_cells, drawing.tiles.end()));
    EXPECT_EQ(listed.at(0).at("upperCollision").at(0), drawing.collision[0]);
    EXPECT_EQ(run("tilemap", {"--room", "0x128"}).status, 2);
}

TEST_F(PictureCommands, RenderWritesOneRoomAllRoomsOrAMap) {
    ASSERT_EQ(run("render", {"--room", "0x31", "--out", folder / "gate.png"}).status, 0);
    room = dungeon.room(gate);
    EXPECT_TRUE(picture("gate.png") == paint(draw()));

    ASSERT_EQ(run("render", {"--out", folder / "rooms"}).status, 0);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "rooms")), room_count);
    EXPECT_TRUE(picture("rooms/room-031.png") == picture("gate.png"));

    const Json map = run("render-map", {"--room", "0x31", "--shrink", "8", "--out", folder / "map.png"}).json();
    EXPECT_GE(integer_of(map.at("rooms")), 12);
    EXPECT_GE(picture("map.png").width, 3 * 64);
}

TEST_F(PictureCommands, NoExportReplacesTheRom) {
    for (test::Arguments words : std::vector<test::Arguments>{{"render", "--out"},
                                                              {"render", "--room", "0", "--out"},
                                                              {"render-room", "--out"},
                                                              {"render-map", "--out"},
                                                              {"export", "--out"},
                                                              {"export-sheets", "--out"},
                                                              {"export-sheets", "--sheet", "0", "--out"},
                                                              {"playtest", "--picture"}}) {
        words.push_back(rom);
        EXPECT_NE(run(words.front(), {words.begin() + 1, words.end()}).status, 0) << words.front();
        ASSERT_TRUE(read_file(rom) == demo_bytes()) << words.front();
    }
}

TEST_F(PictureCommands, SheetsComeBackUnchangedOrAsPainted) {
    const std::string sheets = folder / "sheets";
    ASSERT_EQ(run("export-sheets", {"--out", sheets, "--palette", "0"}).status, 0);
    ASSERT_EQ(run("import-sheets", {"--from", sheets, "--palette", "0"}).status, 0);
    EXPECT_TRUE(read_file(rom) == demo_bytes());

    ASSERT_EQ(run("export-sheets", {"--sheet", "1", "--out", folder / "one.png"}).status, 0);
    Bitmap painted = picture("one.png");
    for (int x = 0; x < painted.width; ++x) painted.at(x, 3) = rgb(0xFFFFFF);
    ASSERT_EQ(run("import-sheets", {"--from", folder.write("SHEET-01.PNG", encode_png(painted))}).status, 0);
    ASSERT_EQ(run("export-sheets", {"--sheet", "1", "--out", folder / "one.png"}).status, 0);
    EXPECT_TRUE(picture("one.png") == painted);
}

TEST_F(PictureCommands, UnsuitablePicturesAreRefusedWithThePlace) {
    Bitmap sheet(128, 32);
    sheet.at(9, 4) = rgb(0xFF0000);
    const auto refusal = [&](std::string_view bytes) {
        return run("import-sheets", {"--from", folder.write("sheet-01.png", bytes)}).errors;
    };
    EXPECT_THAT(refusal(encode_png(sheet)), HasSubstr("sheet-01.png: the pixel at 9, 4"));
    EXPECT_THAT(refusal(encode_png(Bitmap(64, 64))), HasSubstr("is 128 by 32"));
    EXPECT_THAT(refusal("text"), HasSubstr("not a usable PNG"));
    EXPECT_THAT(run("import-sheets", {"--from", folder.write("walls.png", encode_png(sheet))}).errors,
                HasSubstr("--sheet is required, since walls.png"));
    EXPECT_TRUE(read_file(rom) == demo_bytes());
}

TEST_F(PictureCommands, CheckFailsOnlyForErrorsAndNamesThePlace) {
    EXPECT_EQ(run("check").json().at("problems"), JsonArray());
    ASSERT_EQ(run("add-item", {"--room", "0x31", "--item", "1", "--x", "3", "--y", "3"}).status, 0);
    const test::Finished warned = run("check");
    EXPECT_EQ(warned.status, 0);
    EXPECT_EQ(warned.json().at("problems").at(0).at("room"), gate);
    EXPECT_EQ(warned.json().at("problems").at(0).at("inherited"), true);

    test::Script script;
    script.run("file.open", {{"path", rom}});
    script.run("dungeon.add-object", {{"room", gate}, {"list", 0}, {"id", 0xC5}, {"x", 60}, {"y", 10}, {"size", 4}});
    const Json caused = script.run("dungeon.check", {{"new", true}}).at("problems");
    ASSERT_EQ(caused.as_array().size(), 1U);
    EXPECT_EQ(caused.at(0).at("rule"), "outside-room");
    EXPECT_THAT(text_at(caused.at(0), "thing"), testing::StartsWith("object:0:"));

    ASSERT_EQ(run("set-header", {"--room", "0x88", "--tag1", "0x27"}).status, 0);
    ASSERT_EQ(run("add-object", {"--room", "0x88", "--list", "0", "--id", "0xC5", "--x", "9", "--y", "9"}).status, 0);
    EXPECT_EQ(run("check").status, 1);
    EXPECT_EQ(run("check", {"--room", "0x31"}).status, 0);
}

} // namespace
} // namespace diorama::dungeon
