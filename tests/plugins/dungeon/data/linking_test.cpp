// Edits that must keep other data in step, and the files beside a ROM.
#include "roms.hpp"

#include "support/app.hpp"

namespace diorama::dungeon::tests {
namespace {

class DemoScript : public testing::Test {
protected:
    Json run(const std::string& verb, std::string_view arguments = "{}") {
        return script.run("dungeon." + verb, parse_json(arguments).as_object());
    }
    Json stairs(int slot) { return run("room").at("header").at(fmt::format("stairs{}", slot)); }

    test::TempFolder home, folder;
    std::string rom = folder.copy(test::examples_of("dungeon") / "demo.sfc");
    test::Script script{{"--plugins", "dungeon", rom}, &home};
};

TEST_F(DemoScript, StairsKeepTheirDestinationsAndPartnersKeepTheGamesOrder) {
    run("select", R"({"room": "0x77"})");
    run("add-object", R"({"id": "0x139", "x": 10, "y": 5})");
    run("add-object", R"({"id": "0x12E", "x": 20, "y": 20})");
    run("set-header", R"({"stairs1": "0x51", "stairs2": "0x52"})");
    run("send-to-back");
    EXPECT_EQ(stairs(1), "0x052");
    EXPECT_EQ(stairs(2), "0x051");
    run("delete");
    EXPECT_EQ(stairs(1), "0x051");

    run("select", R"({"room": "0x79"})");
    run("add-object", R"({"id": "0x139", "x": 40, "y": 5})");
    run("set-header", R"({"stairs1": "0x77"})");
    run("add-partner");
    EXPECT_THAT(script.refusal("dungeon.add-partner"), HasSubstr("None of these"));
    run("select", R"({"room": "0x77"})");
    EXPECT_EQ(run("room").at("list0").at(0), parse_json(R"({"id": "0x138", "x": 40, "y": 5})"));
    EXPECT_EQ(stairs(1), "0x079");
    EXPECT_EQ(stairs(2), "0x051");
}

TEST_F(DemoScript, SpiralStairsAreAnsweredWhereThePlayerComesOut) {
    struct Case {
        int list, id, y, arrival;
        const char* partner_list;
        int partner_id, partner_y, way_back;
    };
    for (const Case& stairs :
         {Case{1, 0x13B, 8, 2, "list1", 0x13A, 8, 2}, Case{1, 0x13A, 8, 0, "list0", 0x139, 5, 2},
          Case{0, 0x139, 5, 2, "list1", 0x13A, 8, 0}, Case{1, 0x13B, 8, 1, "list0", 0x138, 8, 2}}) {
        for (const int room : {0x79, 0x77}) script.run("dungeon.clear-room", {{"room", room}});
        run("select", R"({"room": "0x77"})");
        script.run("dungeon.add-object", {{"list", stairs.list}, {"id", stairs.id}, {"x", 14}, {"y", stairs.y}});
        script.run("dungeon.set-header", {{"stairs1", 0x79}, {"stairs1-layer", stairs.arrival}});
        run("add-partner");
        const Json next = run("room", R"({"room": "0x79"})");
        EXPECT_EQ(next.at(stairs.partner_list).at(0),
                  Json({{"id", fmt::format("0x{:X}", stairs.partner_id)}, {"x", 14}, {"y", stairs.partner_y}}));
        const Json* way_back = next.at("header").as_object().if_contains("stairs1-layer");
        EXPECT_EQ(way_back ? integer_of(*way_back) : 0, stairs.way_back);
    }
}

TEST_F(DemoScript, CamerasFollowALayoutThereAndBackUnlessSetByHand) {
    const Json opened = run("entrances");
    run("set-header", R"({"room": "0x31", "layout": 0})");
    EXPECT_NE(run("entrances").at_pointer("/entrances/0x00"), opened.at_pointer("/entrances/0x00"));
    run("revert-room", R"({"room": "0x31"})");
    EXPECT_EQ(run("entrances"), opened);

    run("set-entrance", R"({"id": 0, "extent": 2})");
    const Json by_hand = run("entrances").at("entrances");
    run("set-header", R"({"room": "0x31", "layout": 0})");
    EXPECT_EQ(run("entrances").at("entrances"), by_hand);
}

TEST_F(DemoScript, ANameIsNotWrittenThroughALinkOutOfTheFolder) {
    home.write("other.json", "{}");
    std::filesystem::create_symlink(home / "other.json", project_path(rom));
    run("set-name", R"({"group": "rooms", "id": 1, "name": "Hall"})");
    EXPECT_THAT(script.refusal("file.save"), HasSubstr("leads out of the ROM's folder"));
    EXPECT_EQ(read_file(home / "other.json"), "{}");
}

TEST_F(DemoScript, NamesSurviveACrash) {
    run("set-name", R"({"group": "rooms", "id": "0x77", "name": "100% \"mine\""})");
    script.kill();
    EXPECT_FALSE(exists(project_path(rom)));
    const test::Finished restored = test::run_diorama({"--plugins", "dungeon", "recovery", "restore"}, {}, &home);
    EXPECT_EQ(restored.status, 0) << restored.errors;
    EXPECT_EQ(read_project(rom).name("rooms", 0x77), "100% \"mine\"");
}

TEST_F(DemoScript, ANameChangesOnlyItsOwnBytesOfTheProjectFile) {
    const auto file = [](std::string_view name) {
        return fmt::format("\xEF\xBB\xBF{{\r\n\t\"names\":{{\"rooms\":{{\"18\":\"{}\"}}}},\r\n\t\"version\":1.0\r\n}}",
                           name);
    };
    folder.write("demo.DIORAMA.JSON", file("Old"));
    run("set-name", R"({"group": "rooms", "id": "0x12", "name": "New"})");
    script.run("file.save");
    EXPECT_EQ(read_file(folder / "demo.DIORAMA.JSON"), file("New"));

    folder.write("demo.DIORAMA.JSON", "{\"names\":\n{\"rooms\": {\"0x12\": null}}}");
    EXPECT_THAT(script.refusal("dungeon.clear-room"), testing::AllOf(HasSubstr("line 2"), HasSubstr("names.rooms")));
}

TEST_F(DemoScript, NoLinkLeadsAWriteOutOfItsFolder) {
    folder.write("precious.txt", "mine");
    std::filesystem::create_directories(folder / "out/rooms");
    for (const char* link : {".diorama-names.tmp", "out/rooms/031.json", "out/room-000.png", "out/sheet-00.png"})
        std::filesystem::create_symlink(folder / "precious.txt", folder / link);
    for (const char* command : {"dungeon.export", "dungeon.render", "dungeon.export-sheets"})
        EXPECT_THAT(script.refusal(command, {{"out", folder / "out"}}), HasSubstr("leads out of"));
    run("set-name", R"({"group": "rooms", "id": 1, "name": "New"})");
    script.run("file.save");
    EXPECT_EQ(read_file(folder / "precious.txt"), "mine");
}

TEST_F(DemoScript, BeforeTheFirstSaveAPatchIsMadeAgainstTheRomAsOpened) {
    const std::string patch = folder / "hack.bps", patched = folder / "patched.sfc";
    EXPECT_THAT(script.refusal("dungeon.patch", {{"out", patch}}), HasSubstr("--base is required"));
    run("clear-room");
    script.run("dungeon.patch", {{"out", patch}});
    EXPECT_EQ(test::run_diorama({"dungeon", "apply-patch", rom, "--patch", patch, "--out", patched}).status, 0);
    script.run("file.save");
    EXPECT_TRUE(read_file(patched) == read_file(rom));
}

TEST_F(DemoScript, TheCommandLineWarnsOfOtherEditorsOnce) {
    const test::Finished finished =
        test::run_diorama({"dungeon", "set-header", rom, "--room", "0x77", "--dark", "1", "--dry-run"});
    EXPECT_THAT(finished.out, HasSubstr("Hyrule Magic"));
    EXPECT_EQ(finished.errors, "");
}

} // namespace
} // namespace diorama::dungeon::tests
