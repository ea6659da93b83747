#include "roms.hpp"

#include "sharing/patches.hpp"

#include "support/app.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::dungeon::tests {

namespace {

constexpr int bare_room = 0xE9;

// Runs `diorama dungeon ...`, which must succeed.
Json run_dungeon(test::Arguments arguments) {
    arguments.insert(arguments.begin(), {"--plugins", "dungeon", "dungeon"});
    const test::Finished finished = test::run_diorama(arguments);
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return finished.json();
}

class OpenRom : public test::Script {
public:
    explicit OpenRom(const std::string& path) : Script({"--plugins", "dungeon"}) { run("file.open", {{"path", path}}); }

    Json edit(const std::string& verb, const std::string& arguments = "{}") {
        return run("dungeon." + verb, parse_json(arguments).as_object());
    }
};

// One edit of every kind.
void edit_everything(OpenRom& open) {
    open.edit("select", R"({"room": "0xE9"})");
    open.edit("clear-room");
    open.edit("add-object", R"({"id": "0xF99", "x": 10, "y": 10, "item": "0x24"})");
    open.edit("add-object", R"({"id": "0xFAF", "x": 20, "y": 10, "item": 8})");
    open.edit("move", R"({"dx": 2, "dy": 3})");
    open.edit("duplicate");
    open.edit("set", R"({"item": 11})");
    open.edit("to-list-1");
    open.edit("add-object", R"({"id": 1, "x": 5, "y": 6, "size": 2})");
    open.edit("grow");
    open.edit("send-to-back");
    open.edit("add-door", R"({"type": "0x1C", "direction": 1, "position": 7})");
    open.edit("add-sprite", R"({"id": 8, "x": 9, "y": 9, "key": 1})");
    open.edit("add-block", R"({"x": 30, "y": 30})");
    open.edit("add-torch", R"({"x": 34, "y": 30, "lit": 1})");
    open.edit("set-header", R"({"stairs1": "0x12", "dark": 1, "message": 7, "damaging-pits": 1, "layout": 3})");
    open.edit("paint-collision", R"({"x": 4, "y": 5, "width": 2, "type": 32, "yes": true})");
    open.edit("add-object", R"({"layout": 7, "id": 1, "x": 1, "y": 1})");
    open.edit("add-object", R"({"overlay": 0, "id": "0xA4", "x": 8, "y": 8})");
    open.edit("move-entrance", R"({"id": 3, "room": "0xE9", "x": 120, "y": 200})");
    open.edit("set-spawn", R"({"id": 1, "music": 9})");
    open.edit("set-colour", R"({"palette": 2, "index": 17, "colour": "0x1234"})");
    open.edit("set-palette-set", R"({"id": 4, "sprites2": 23})");
}

} // namespace

ON_EACH_ROM(Commands);

TEST(GameRom, HasTheKnownTotals) {
    const auto path = test::path_from_environment("DIORAMA_TEST_ROM");
    if (!path) GTEST_SKIP() << "DIORAMA_TEST_ROM is not set";
    const Json info = run_dungeon({"info", path->string()});
    EXPECT_EQ(info.at("counts"), parse_json(R"({"rooms": 296, "objects": 15251, "doors": 698, "sprites": 1397,
        "overlords": 78, "chests": 168, "potItems": 643, "blocks": 99, "torches": 86, "damagingPits": 57,
        "entrances": 133, "spawnPoints": 7})"));
    EXPECT_THAT(info.at("readOnly").as_array(), IsEmpty());

    const Dungeon dungeon(game_rom());
    std::map<std::string, int> totals;
    for (int id = 0; id < room_count; ++id) {
        const Room& room = dungeon.room(id);
        totals["layered"] += room.header.sprite_sort;
        for (const Sprite& sprite : room.sprites)
            totals["small keys"] += sprite.key == 1, totals["big keys"] += sprite.key == 2;
        for (const PotItem& item : room.items) totals["lower items"] += item.layer;
        for (const Torch& torch : room.torches) totals["lit"] += torch.lit;
    }
    EXPECT_EQ(totals, (std::map<std::string, int>{
                          {"layered", 18}, {"small keys", 13}, {"big keys", 1}, {"lower items", 30}, {"lit", 2}}));
    std::vector<std::size_t> layouts;
    std::ranges::transform(dungeon.globals().layouts, std::back_inserter(layouts), &ObjectList::size);
    EXPECT_THAT(layouts, ::testing::ElementsAre(34, 21, 30, 30, 22, 30, 30, 13));
}

TEST_P(Commands, EveryEditIsSavedAndUndone) {
    const test::TempFolder folder;
    const std::string path = folder.write("hack.sfc", rom);
    OpenRom open(path);
    edit_everything(open);
    EXPECT_THAT(to_json(open.run("file.save")), HasSubstr("Hyrule Magic can no longer"));
    open.edit("set-colour", R"({"palette": 3, "index": 0, "colour": 1})");
    EXPECT_THAT(to_json(open.run("file.save")), ::testing::Not(HasSubstr("Hyrule Magic")));

    const Dungeon saved(read_file(path));
    const Room& room = saved.room(bare_room);
    EXPECT_EQ(room.lists[0], (ObjectList{{1, 5, 6, 3}, {small_chest_id, 10, 10, 0, Chest{0x24}}, {pot_id, 22, 13}}));
    EXPECT_EQ(room.lists[1], (ObjectList{{pot_id, 24, 15}}));
    EXPECT_EQ(room.items, (std::vector<PotItem>{{8, 22, 13}, {11, 24, 15, 1}}));
    EXPECT_EQ(room.doors, (std::vector<Door>{{0x1C, 1, 7}}));
    EXPECT_EQ(room.sprites, (std::vector<Sprite>{{.id = 8, .x = 9, .y = 9, .key = 1}}));
    EXPECT_EQ(room.blocks, (std::vector<Block>{{30, 30}}));
    EXPECT_EQ(room.torches, (std::vector<Torch>{{34, 30, 0, 1}}));
    EXPECT_EQ(room.collision, (Collision{{324, 32}, {325, 32}}));
    const Header& header = room.header;
    EXPECT_EQ((std::array{header.stairs1, header.dark, header.message, header.damaging_pits, header.layout}),
              (std::array{0x12, 1, 7, 1, 3}));
    const Globals& globals = saved.globals();
    EXPECT_EQ(globals.layouts[7].back(), (Object{1, 1, 1}));
    EXPECT_EQ(globals.overlays[0].back(), (Object{0xA4, 8, 8}));
    EXPECT_EQ(globals.entrances[3].x, 9 * 512 + 120);
    EXPECT_EQ((std::array{globals.spawns[1].music, globals.palettes[2][17], globals.palette_sets[4].sprites2}),
              (std::array{9, 0x1234, 23}));
    EXPECT_TRUE(read_file(path + ".original") == rom);

    for (int step = 0; step < 30; ++step) refusal_of([&] { open.run("edit.undo"); });
    open.run("file.save");
    EXPECT_TRUE(read_file(path) == rom);
}

TEST_P(Commands, AnEntrancesCameraSuitsTheRoomThatItMovesTo) {
    const test::TempFolder folder;
    OpenRom open(folder.write("hack.sfc", rom));
    const auto extent_after = [&](const char* verb, const char* arguments) {
        open.edit(verb, arguments);
        const Json listed = open.edit("entrances").at_pointer("/entrances/0x03");
        const Json* extent = listed.as_object().if_contains("extent");
        return extent ? parse_integer(text_of(*extent)).value_or(-1) : 0;
    };
    open.edit("set-header", R"({"room": "0xE9", "layout": 7, "layout-flags": 0})");
    open.edit("set-header", R"({"room": "0xEA", "layout": 3, "layout-flags": 0})");
    EXPECT_EQ(extent_after("move-entrance", R"({"id": 3, "room": "0xE9", "x": 120, "y": 200})"), 0x22);
    EXPECT_EQ(extent_after("set-entrance", R"({"id": 3, "room": "0xEA"})"), 0x02);
    EXPECT_EQ(extent_after("move-entrance", R"({"id": 3, "x": 400, "y": 200})"), 0);
    EXPECT_EQ(extent_after("set-entrance", R"({"id": 3, "extent": "0x20"})"), 0x20);
    EXPECT_EQ(extent_after("move-entrance", R"({"id": 3, "x": 408, "y": 200})"), 0x20) << "set by hand";
}

TEST_P(Commands, TheCamerasTableIsFoundThroughTheGamesCode) {
    constexpr int reader = 0x135F7, moved = 0x17FE0;
    ASSERT_EQ(peek(rom, reader, 3), 0xB5ACBD);
    poke(rom, reader + 1, 2, 0xFFE0);
    rom.replace(moved, 32, 32, '\x03'); // every quarter is narrow and tall
    const test::TempFolder folder;
    OpenRom open(folder.write("hack.sfc", rom));
    open.edit("set-header", R"({"room": "0xE9", "layout": 7, "layout-flags": 0})");
    open.edit("move-entrance", R"({"id": 3, "room": "0xE9", "x": 120, "y": 200})");
    EXPECT_EQ(parse_integer(text_of(open.edit("entrances").at_pointer("/entrances/0x03/extent"))), 0x02);
}

TEST_P(Commands, ANameIsAnUndoStepThatASaveWrites) {
    const test::TempFolder folder;
    const std::string path = folder.write("a.sfc", rom);
    OpenRom open(path);
    open.edit("set-name", R"({"group": "rooms", "id": 18, "name": "Chapel"})");
    open.run("file.save", {{"dry-run", true}});
    open.run("edit.undo");
    open.run("file.save");
    EXPECT_FALSE(std::filesystem::exists(project_path(path)));

    open.run("edit.redo");
    folder.write("a.diorama.json", R"({"notes": "Mine", "names": {"rooms": {"1": "Hall"}}})");
    open.run("file.save");
    EXPECT_EQ(read_project(path).name("rooms", 18), "Chapel");
    open.run("edit.undo");
    open.run("file.save");
    EXPECT_EQ(read_project(path).name("rooms", 18), "");

    open.run("edit.redo");
    open.run("file.save-as", {{"out", folder / "b.sfc"}});
    EXPECT_EQ(read_project(folder / "b.sfc").name("rooms", 18), "Chapel");

    run_dungeon({"set-name", path, "--group", "rooms", "--id", "2", "--name", "Vault"});
    EXPECT_EQ(read_project(path).name("rooms", 2), "Vault");
    EXPECT_EQ(read_project(path).name("rooms", 1), "Hall");
    EXPECT_THAT(read_file(project_path(path)), HasSubstr("Mine"));
    EXPECT_TRUE(read_file(path) == rom);

    open.run("file.rename", {{"path", path}, {"name", "c"}});
    EXPECT_EQ(read_project(folder / "c.sfc").name("rooms", 2), "Vault");
    EXPECT_TRUE(read_file(folder / "c.sfc") == rom);
}

TEST_P(Commands, EntrancesAndNamesCanBeRead) {
    const test::TempFolder folder;
    OpenRom open(folder.write("hack.sfc", rom));
    open.edit("move-entrance", R"({"id": 3, "room": "0xE9", "x": 120, "y": 200})");
    const Json arrivals = open.edit("entrances");
    EXPECT_EQ(arrivals.at("spawnPoints").as_object().size(), spawn_count);
    EXPECT_EQ(arrivals.at_pointer("/entrances/0x03/room"), "0x0E9");
    EXPECT_EQ(integer_of(arrivals.at_pointer("/entrances/0x03/y")) % 512, 200);

    open.edit("set-name", R"({"group": "sprites", "id": "0xF3", "name": "Mimic"})");
    const std::string sprites = to_json(open.edit("names", R"({"group": "sprites"})"));
    EXPECT_THAT(sprites, HasSubstr(R"({"id":"0x09","name":"Moldorm","category":"Bosses"})"));
    EXPECT_THAT(sprites, HasSubstr(R"({"id":"0xF3","name":"Mimic")"));
}

TEST_P(Commands, ExportRebuildsAHackTheSameEachTime) {
    const test::TempFolder folder;
    const std::string hack = folder.write("hack.sfc", rom);
    OpenRom open(hack);
    edit_everything(open);
    open.run("file.save");
    const std::string hacked = read_file(hack);
    EXPECT_EQ(run_dungeon({"export", hack, "--out", folder / "data"}).at("files"), room_count + 5);
    EXPECT_EQ(run_dungeon({"export", hack, "--out", folder / "data"}).at("written"), 0);
    EXPECT_THAT(read_file(folder / "data/rooms/0E9.json"),
                HasSubstr("\n    {\"id\": \"0xF99\", \"x\": 10, \"y\": 10, \"chest\": {\"item\": \"0x24\"}},\n"));
    EXPECT_EQ(run_dungeon({"import", hack, "--from", folder / "data"}).at("changed"), false);
    EXPECT_TRUE(read_file(hack) == hacked);

    const std::string clean = folder.write("clean.smc", rom);
    for (const char* name : {"a.sfc", "b.sfc"})
        run_dungeon({"import", clean, folder / "data", "--out", folder / name, "--yes"});
    EXPECT_TRUE(read_file(folder / "a.sfc") == read_file(folder / "b.sfc"));
    EXPECT_THAT(run_dungeon({"diff", folder / "a.sfc", hack}).at("differences").as_array(), IsEmpty());

    run_dungeon({"import", clean, folder / "data", "--rooms", "0xE9", "--yes"});
    const Dungeon partly(read_file(clean));
    expect_same_data(partly, Dungeon(rom), bare_room);
    EXPECT_TRUE(partly.room(bare_room) == Dungeon(hacked).room(bare_room));
}

TEST_P(Commands, AHeaderEditMakesASmallPatch) {
    const test::TempFolder folder;
    const std::string hack = folder.write("hack.sfc", rom);
    const std::string headered = folder.write("clean.smc", std::string(512, 'h') + rom);
    const Json plan = run_dungeon({"set-header", hack, "--room", "0", "--stairs4", "0x77", "--dry-run"});
    EXPECT_THAT(to_json(plan.at("ranges")), HasSubstr("0x110000"));
    EXPECT_TRUE(read_file(hack) == rom);
    run_dungeon({"set-header", hack, "--room", "0", "--stairs4", "0x77"});

    const JsonArray differences = run_dungeon({"diff", hack}).at("differences").as_array();
    ASSERT_EQ(differences.size(), 1);
    EXPECT_EQ(differences[0].at("part"), "header.stairs4");
    EXPECT_EQ(differences[0].at("to"), "0x077");

    run_dungeon({"patch", hack, "--base", headered, "--out", folder / "hack.bps"});
    EXPECT_LT(read_file(folder / "hack.bps").size(), 6000);
    run_dungeon({"apply-patch", headered, folder / "hack.bps", "--out", folder / "patched.smc"});
    EXPECT_TRUE(read_file(folder / "patched.smc") == std::string(512, 'h') + read_file(hack));
    run_dungeon({"apply-patch", hack, folder / "hack.bps", "--out", folder / "again.sfc"});
    EXPECT_TRUE(read_file(folder / "again.sfc") == read_file(hack)) << "made from the original beside it";
    std::filesystem::remove(hack + ".original");
    OpenRom open(hack);
    EXPECT_THAT(open.refusal("dungeon.apply-patch", {{"patch", folder / "hack.bps"}, {"out", folder / "x.sfc"}}),
                HasSubstr("already"));
    EXPECT_THAT(open.refusal("dungeon.patch", {{"out", hack}, {"base", headered}}), HasSubstr("would replace"));
}

TEST(DataCommands, ThingsTravelBetweenRoms) {
    const test::TempFolder folder;
    OpenRom open(folder.write("a.sfc", demo_rom()));
    open.edit("add-object", R"({"room": 233, "id": "0xFAF", "x": 20, "y": 10, "item": 8})");
    open.edit("cut", R"({"room": 233, "things": ["object:0:0"]})");
    EXPECT_THAT(open.edit("room", R"({"room": 233})").at("potItems").as_array(), IsEmpty());
    open.run("file.open", {{"path", folder.write("b.sfc", demo_rom())}});
    open.edit("paste", R"({"room": 234, "x": 4, "y": 6})");
    EXPECT_EQ(open.edit("room", R"({"room": 234})").at("potItems"),
              parse_json(R"([{"item": "0x08", "x": 4, "y": 6}])"));
}

TEST(DataCommands, KeysAndMenusReachThemInTheWindow) {
    const test::TempFolder folder;
    test::Window window({"--plugins", "dungeon", folder.write("a.sfc", demo_rom())});
    const auto list = [&](const char* key) { return to_json(window.run("dungeon.room").at(key)); };
    window.run("dungeon.select", {{"room", bare_room}});
    window.run("dungeon.add-object", {{"id", 1}, {"x", 10}, {"y", 10}, {"size", 1}});
    for (const char* key : {"Ctrl+D", "=", "=", "-", "["}) window.press(key);
    EXPECT_EQ(list("list0"), R"([{"id":"0x001","x":12,"y":12,"size":2},{"id":"0x001","x":10,"y":10,"size":1}])");
    for (const char* key : {"Shift+]", "3"}) window.press(key);
    EXPECT_EQ(list("list2"), R"([{"id":"0x001","x":12,"y":12,"size":2}])");
    window.press("Ctrl+X");
    EXPECT_EQ(list("list2"), "[]");
    window.menu("Edit/Paste");
    EXPECT_THAT(list("list2"), HasSubstr("\"size\":2"));
    window.menu("Dungeon/Revert Room");
    EXPECT_EQ(list("list0") + list("list2"), "[][]");
}

TEST(DataCommands, BadInputIsExplainedAndChangesNothing) {
    const test::TempFolder folder;
    const std::string path = folder.write("a.sfc", demo_rom());
    OpenRom open(path);
    const auto refusal = [&](const std::string& verb, const std::string& arguments) {
        return open.refusal("dungeon." + verb, parse_json(arguments).as_object());
    };
    EXPECT_THAT(refusal("delete", "{}"), HasSubstr("Nothing is selected"));
    EXPECT_THAT(refusal("delete", R"({"things": ["door:99"]})"), HasSubstr("no door:99"));
    EXPECT_THAT(refusal("delete", R"({"things": ["wall"]})"), HasSubstr("names no thing"));
    EXPECT_THAT(refusal("set", R"({"things": ["door:0"], "lit": 1})"), HasSubstr("--lit applies to none"));
    EXPECT_THAT(refusal("set-header", R"({"room": 296, "dark": 1})"), HasSubstr("--room"));
    EXPECT_THAT(refusal("move-entrance", R"({"id": 0, "x": 600, "y": 0})"), HasSubstr("outside its room"));
    EXPECT_THAT(refusal("paint-collision", R"({"x": 1, "y": 1, "type": 1})"), HasSubstr("hook"));

    open.run("dungeon.export", {{"out", folder / "data"}, {"rooms", JsonArray{0x31}}});
    const std::string text = read_file(folder / "data/rooms/031.json");
    const auto import_with = [&](std::string_view old, std::string_view changed) {
        folder.write("data/rooms/031.json", std::string(text).replace(text.find(old), old.size(), changed));
        return open.refusal("dungeon.import", {{"from", folder / "data"}});
    };
    EXPECT_THAT(import_with("\"version\": 1", "\"version\": 2"),
                HasSubstr("031.json: line 2, column 14 (version): this is version 2"));
    EXPECT_THAT(import_with("\"doors\"", "\"dors\""), HasSubstr("unknown key \"dors\""));
    EXPECT_THAT(import_with("\"x\": ", "\"x\": -9"),
                testing::ContainsRegex(R"(line [0-9]+, column [0-9]+ \(list0\[0].x\))"));
    EXPECT_THAT(import_with("\"0x031\"", "\"0x032\""), HasSubstr("not the file's name"));
    EXPECT_THAT(import_with("\"doors\"", "<<<<<<<"), HasSubstr("line"));
    open.run("file.save");
    EXPECT_TRUE(read_file(path) == demo_rom());
}

TEST(DataCommands, TheProjectFileHoldsNamesAndLimits) {
    const test::TempFolder folder;
    const std::string path = folder.write("a.sfc", demo_rom());
    folder.write(
        "a.diorama.json",
        R"({"reserved": [{"from": "$2A:8000", "to": "0x15FFFF", "for": "mine"}], "compatibleWith": ["hyrule-magic"]})");
    OpenRom open(path);
    open.edit("set-name", R"({"group": "rooms", "id": 18, "name": "Café"})");
    open.run("file.save");
    const Project project = read_project(path);
    EXPECT_EQ(project.name("rooms", 18), "Café");
    EXPECT_EQ(project.reserved, (std::vector<Range>{{0x150000, 0x160000}}));
    EXPECT_THAT(open.refusal("dungeon.set-header", {{"room", 0}, {"stairs4", 0x77}}), HasSubstr("Hyrule Magic"));
    folder.write("a.diorama.json", R"({"reserve": []})");
    EXPECT_THAT(open.refusal("dungeon.set-header", {{"room", 0}, {"message", 0x77}}),
                HasSubstr("a.diorama.json: line 1, column 13 (reserve)"));
}

TEST(Patches, RandomChangesReadBackAndDamageIsRefused) {
    std::mt19937 random(9);
    Bytes source(3000);
    std::ranges::generate(source, random);
    for (int round = 0; round < 20; ++round) {
        Bytes target = source;
        std::rotate(target.begin(), target.begin() + static_cast<int>(random() % 3000), target.end());
        target.resize(random() % 6000, round);
        for (std::size_t at = 0; at < target.size(); at += 1 + random() % 400) target[at] = random();
        Bytes patch = make_bps(source, target);
        ASSERT_EQ(apply_patch(patch, source, {}, false), target);
        EXPECT_LT(patch.size(), 400);
        EXPECT_THROW(apply_patch(patch, Bytes(3000), {}, false), Error);
        patch[random() % patch.size()] ^= 1;
        EXPECT_THROW(apply_patch(patch, source, {}, false), Error);
    }
}

TEST(Patches, IpsWithRunsGrowthAndAHeader) {
    using namespace std::string_view_literals;
    const Bytes rom = {1, 2, 3, 4};
    EXPECT_EQ(apply_patch(bytes_of("PATCH\0\0\1\0\1\x09\0\0\5\0\0\0\2\7EOF"sv), rom, {}, false),
              (Bytes{1, 9, 3, 4, 0, 7, 7}));
    EXPECT_EQ(apply_patch(bytes_of("PATCH\0\2\1\0\1\x09"
                                   "EOF\0\2\3"sv),
                          rom, {}, true),
              (Bytes{1, 9, 3}));
    EXPECT_THROW(apply_patch(bytes_of("PATCH\0\0\1\0\5\x09"sv), rom, {}, false), Error);
}

} // namespace diorama::dungeon::tests
