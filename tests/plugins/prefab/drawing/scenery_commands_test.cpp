#include "../model/studio.hpp"
#include "blocks.hpp"
#include "support/app.hpp"

#include <random>
#include <set>

namespace diorama::prefab::test {
namespace {

using diorama::test::run_diorama;

class Scenery : public testing::Test {
protected:
    Scenery() {
        write_blocks(folder);
        folder.write("tower.prefab.json", drawn_tower_text());
        script.run("file.open", {{"path", scene}});
    }

    Json cells(std::string_view list) { return script.run("prefab.tiles").at(list).at(0).at("cells"); }

    diorama::test::TempFolder folder;
    std::string scene = folder.write("a.scene", scene_text(expanded_tower()));
    diorama::test::Script script;
};

TEST_F(Scenery, TilesArePaintedFilledErasedAndUndone) {
    const std::string original = read_file(scene);
    script.run("prefab.add-layer", {{"name", "Ground"}});
    EXPECT_EQ(
        script.run("prefab.paint-tiles", {{"at", "-1,0"}, {"to", "1,0"}, {"sprite", "blocks.png#1"}}).at("changed"), 3);
    script.run("prefab.erase-tiles", {{"layer", "Ground"}, {"at", "0,0"}});
    script.run("prefab.fill-tiles", {{"at", "1,0"}, {"sprite", "x.Sprite:blocks.png#2"}});
    EXPECT_EQ(cells("layers"), parse_json(R"([[-1, 0, "blocks.png#1"], [1, 0, "blocks.png#2"]])"));
    // The camera sees 20 by 15 units about the origin.
    EXPECT_EQ(script.run("prefab.fill-tiles", {{"at", "0,0"}, {"sprite", "blocks.png#0"}}).at("changed"), 20 * 16 - 2);
    for (int step = 0; step < 5; ++step) script.run("edit.undo");
    script.run("file.save");
    EXPECT_EQ(read_file(scene), original);
}

TEST_F(Scenery, ALayerIsFoundByItsNameAsLayersComeAndGo) {
    const JsonObject stroke{{"layer", "Ground"}, {"at", "0,0"}};
    const Json first = script.run("prefab.add-layer", {{"name", "Ground"}}).at("id");
    script.run("prefab.erase-tiles", stroke);
    script.run("prefab.duplicate", {{"entity", first}});
    script.run("prefab.rename", {{"name", "Ground"}});
    EXPECT_THAT(script.refusal("prefab.erase-tiles", stroke), HasSubstr("2 tile layers"));
    script.run("prefab.delete");
    script.run("prefab.erase-tiles", stroke);
    script.run("prefab.remove-component", {{"entity", first}, {"component", "TilemapRenderer"}});
    EXPECT_THAT(script.refusal("prefab.erase-tiles", stroke), HasSubstr("No tile layer"));
    script.run("edit.undo");
    script.run("prefab.erase-tiles", stroke);
}

TEST_F(Scenery, StrokesOnLongTextsAreUndoneToTheSameBytes) {
    script.run("prefab.add-layer");
    script.run("prefab.paint-tiles", {{"at", "0,0"}, {"to", "399,399"}, {"sprite", "blocks.png#1"}});
    script.run("prefab.paint-collision", {{"at", "0,0"}, {"to", "399,399"}});
    std::vector<std::string> versions;
    for (const char* cell : {"0,0", "200,7", "399,399"}) {
        for (const char* command : {"prefab.erase-tiles", "prefab.erase-collision"}) {
            script.run("file.save");
            versions.push_back(read_file(scene));
            EXPECT_EQ(script.run(command, {{"at", cell}}).at("changed"), 1);
        }
    }
    for (; !versions.empty(); versions.pop_back()) {
        script.run("edit.undo");
        script.run("file.save");
        ASSERT_TRUE(read_file(scene) == versions.back()) << versions.size();
    }
}

TEST_F(Scenery, AStrokeFindsItsChunksWhateverCameBetween) {
    const Json layer = script.run("prefab.add-layer").at("id");
    script.run("prefab.paint-tiles", {{"at", "0,0"}, {"to", "79,79"}, {"sprite", "blocks.png#1"}});
    script.run("prefab.paint-collision", {{"at", "0,0"}, {"to", "79,79"}});
    std::mt19937 random(2);
    std::set<std::pair<int, int>> filled;
    for (int cell = 0; cell < 80 * 80; ++cell) filled.emplace(cell / 80, cell % 80);
    const auto stroke = [&](std::pair<int, int> cell, bool erases) {
        JsonObject arguments{{"at", JsonArray{cell.first, cell.second}}};
        ASSERT_EQ(script.run(erases ? "prefab.erase-collision" : "prefab.paint-collision", arguments).at("changed"), 1);
        arguments["layer"] = layer;
        if (!erases) arguments["sprite"] = fmt::format("blocks.png#{}", random() % 3);
        ASSERT_EQ(script.run(erases ? "prefab.erase-tiles" : "prefab.paint-tiles", arguments).at("changed"), 1);
    };
    for (int step = 0; step < 300; ++step) {
        const std::pair cell(static_cast<int>(random() % 6) * 33 - 40, static_cast<int>(random() % 4) * 33);
        stroke(cell, filled.contains(cell));
        const auto next = random() % 8;
        if (next == 0)
            for (int undone = 0; undone < 2; ++undone) script.run("edit.undo");
        else if (filled.erase(cell) == 0) filled.insert(cell);
        if (next == 1) script.run("prefab.rename", {{"entity", layer}, {"name", std::to_string(step)}});
    }
    for (const char* list : {"layers", "collision"}) {
        std::set<std::pair<int, int>> listed;
        const Json all = cells(list);
        for (const Json& cell : all.as_array()) listed.emplace(integer_of(cell.at(0)), integer_of(cell.at(1)));
        EXPECT_TRUE(listed == filled) << list;
    }
}

TEST_F(Scenery, BadStrokesAreRefused) {
    EXPECT_THAT(script.refusal("prefab.paint-tiles", {{"layer", "Sky"}, {"at", "0,0"}}), HasSubstr("Sky"));
    script.run("prefab.add-layer");
    EXPECT_THAT(script.refusal("prefab.paint-tiles", {{"at", "0,0"}, {"sprite", "blocks.png#4"}}),
                HasSubstr("4 cells"));
    EXPECT_THAT(script.refusal("prefab.paint-tiles", {{"at", "0"}, {"sprite", "blocks.png#0"}}),
                HasSubstr("2 numbers"));
    EXPECT_THAT(script.refusal("prefab.fill-tiles", {{"at", "500,0"}, {"sprite", "blocks.png#0"}}),
                HasSubstr("outside"));
    EXPECT_THAT(cells("layers").as_array(), IsEmpty());
}

TEST_F(Scenery, CollisionIsPaintedByLevel) {
    script.run("prefab.paint-collision", {{"at", "0,0"}, {"to", "0,2"}, {"level", 1}});
    script.run("prefab.erase-collision", {{"cells", parse_json("[[0, 1]]")}, {"level", 1}});
    script.run("prefab.fill-collision", {{"at", "0,2"}, {"type", "water"}, {"level", 1}});
    EXPECT_EQ(cells("collision"), parse_json(R"([[0, 0, "solid"], [0, 2, "water"]])"));
}

TEST_F(Scenery, DamagedTilesFailTheCheckAndAreNeverOverwritten) {
    const std::string text = R"({"version": 4, "collisionData": "AAAAAQ==", "gameObjects": []})";
    const std::string damaged = folder.write("damaged.scene", text);
    EXPECT_EQ(run_diorama({"prefab", "check", damaged}).status, 1);
    EXPECT_THAT(run_diorama({"prefab", "paint-collision", damaged, "--at", "0,0"}).errors, HasSubstr("damaged"));
    EXPECT_EQ(read_file(damaged), text);
}

TEST_F(Scenery, CheckingAFolderFindsWhatCheckingItsFilesDoes) {
    const std::string file = folder.write("b.scene", R"({"collisionData": "AAAAAQ==", "gameObjects": [
        {"id": "a", "components": [{"type": "SpriteRenderer", "properties": {"sprite": "gone.png"}}]},
        {"id": "b", "components": [{"type": "TilemapRenderer", "properties": "AAAA"}]},
        {"id": "c", "name": "C", "components": [{"type": "Transform", "properties": {"localScale": {"x": "2"}}}]}]})");
    const auto messages = [](const std::string& path) {
        std::vector<std::string> all;
        const Json result = run_diorama({"prefab", "check", path}).json();
        for (const Json& row : result.at("problems").as_array()) all.emplace_back(text_at(row, "message"));
        return all;
    };
    EXPECT_THAT(messages(file), ElementsAre(R"('C' (c), line 4 (Transform.localScale.x): expected a number, not "2")",
                                            HasSubstr("tile layer is damaged"), HasSubstr("gone.png cannot be drawn"),
                                            HasSubstr("collision data is damaged")));
    EXPECT_EQ(messages(folder.path()), messages(file));
}

TEST_F(Scenery, APivotOfTheWrongTypeIsNamedAndOneThatIsUnsetIsNot) {
    const std::string file = folder.write("b.scene", R"({"gameObjects": [
        {"id": "a", "components": [{"type": "SpriteRenderer", "properties": {"sprite": "blocks.png"}}]}]})");
    const auto problems_with = [&](std::string_view metadata) {
        folder.write(".metadata/blocks.png.meta", metadata);
        return to_json(script.run("prefab.check", {{"path", file}}).at("problems"));
    };
    EXPECT_EQ(problems_with(R"({"pivotX": null, "pivotY": null, "defaultPivot": null})"), "[]");
    EXPECT_THAT(problems_with(R"({"pivotX": null, "pivotY": 1})"),
                HasSubstr("blocks.png.meta: line 1, column 12 (pivotX): expected a number, not null"));
    EXPECT_THAT(problems_with(R"({"defaultPivot": {"x": 0, "y": null}})"),
                HasSubstr("(defaultPivot.y): expected a number"));
    EXPECT_THAT(problems_with(R"({"sprites": {"1": {"pivot": "foot"}}})"),
                HasSubstr("(sprites.1.pivot): expected an object"));
}

TEST_F(Scenery, MirroringTurnsTurnedChildrenTheOtherWay) {
    const std::string root = expanded_tower().at(0).at("id").as_string().c_str();
    const Json arm = script.run("prefab.add-entity", {{"parent", root}, {"position", "1,0"}}).at("id");
    const Json hand = script.run("prefab.add-entity", {{"parent", arm}, {"position", "2,0"}}).at("id");
    script.run("prefab.transform", {{"entity", JsonArray{root, arm}}, {"rotate", 30}});
    const auto place_of = [&](const Json& id) {
        const Json objects = script.run("prefab.runtime").at("objects");
        const Json* found = std::ranges::find(objects.as_array(), id, [](const Json& one) { return one.at("id"); });
        return Vec2{number_of(found->at("position").at(0)), number_of(found->at("position").at(1))};
    };
    const Vec2 before = place_of(hand) - place_of(Json(root));
    script.run("prefab.mirror", {{"entity", root}});
    const Vec2 after = place_of(hand) - place_of(Json(root));
    EXPECT_NEAR(after.x, -before.x, 1e-4);
    EXPECT_NEAR(after.y, before.y, 1e-4);
}

TEST_F(Scenery, SettingTheCameraChangesOnlyItsNumbers) {
    const std::string file =
        folder.write("b.scene", R"({"camera": {"position": [0.0, 1.50, 3.0], "odd": 1}, "gameObjects": []})");
    EXPECT_EQ(run_diorama({"prefab", "set-camera", file, "--position", "2,1.5"}).status, 0);
    EXPECT_EQ(read_file(file), R"({"camera": {"position": [2.0, 1.50, 3.0], "odd": 1}, "gameObjects": []})");
}

TEST_F(Scenery, RenderDrawsTheWorldOrTheCamerasView) {
    const std::string out = folder / "out.png";
    script.run("prefab.render", {{"out", out}, {"transparent", true}});
    const Bitmap whole = decode_png(read_file(out));
    EXPECT_EQ(std::pair(whole.width, whole.height), std::pair(16, 40));
    EXPECT_EQ(whole.at(0, 39), block_colours[0]);
    EXPECT_EQ(whole.at(0, 0), 0);
    script.run("prefab.set-camera", {{"position", "0,1.4"}});
    script.run("prefab.render", {{"out", out}, {"camera", true}});
    EXPECT_EQ(decode_png(read_file(out)).at(320, 240), block_colours[2]);
}

TEST_F(Scenery, ASheetIsBroughtInAndSliced) {
    const diorama::test::TempFolder elsewhere;
    const std::string image = elsewhere.write("Été 2.PNG", blocks_png());
    EXPECT_THAT(script.refusal("prefab.import-sheet", {{"image", image}, {"cell", 32}}), HasSubstr("fits"));
    EXPECT_FALSE(std::filesystem::exists(folder / "sprites"));
    EXPECT_EQ(script.run("prefab.import-sheet", {{"image", image}, {"cell", "4,8"}}).at("columns"), 4);
    script.run("prefab.add-layer");
    EXPECT_EQ(script.run("prefab.paint-tiles", {{"at", "0,0"}, {"sprite", "sprites/Été 2.PNG#7"}}).at("changed"), 1);

    elsewhere.write("Été 2.PNG", encode_png(Bitmap(8, 8)));
    EXPECT_THAT(script.refusal("prefab.import-sheet", {{"image", image}}), HasSubstr("another image"));
    EXPECT_THAT(script.refusal("prefab.slice", {{"image", image}, {"cell", 4}}), HasSubstr("is not in"));
}

TEST_F(Scenery, SlicingKeepsTheRestOfTheMetadata) {
    const auto metadata = [](int width) {
        return fmt::format(
            R"({{"mine": null, "spriteMode": "MULTIPLE", "grid": {{"spriteWidth": {}, "spriteHeight": 8, )"
            R"("spacingX": 0, "spacingY": 0, "offsetX": 0, "offsetY": 0}}}})",
            width);
    };
    const std::string file = folder.write(".metadata/blocks.png.meta", metadata(8));
    script.run("prefab.slice", {{"image", "blocks.png"}, {"cell", "4,8"}});
    EXPECT_EQ(read_file(file), metadata(4));
}

TEST(Village, IsSoundAndItsPictureIsWhatTheProductDraws) {
    const diorama::test::TempFolder folder;
    const Path examples = folder.copy(diorama::test::examples_of("prefab"));
    EXPECT_THAT(run_diorama({"prefab", "check", examples / "village"}).json().at("problems").as_array(), IsEmpty());
    const Json result = run_diorama({"prefab", "render", examples / "village/village.scene", "--out", folder / "a.png",
                                     "--camera", "--no-ui", "--width", "480", "--height", "300"})
                            .json();
    EXPECT_THAT(result.at("problems").as_array(), IsEmpty());
    EXPECT_TRUE(decode_png(read_file(folder / "a.png")) == decode_png(read_file(examples / "village.png")));
}

} // namespace
} // namespace diorama::prefab::test
