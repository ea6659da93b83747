// The hierarchy, the viewport, the inspector and the brushes on plain entities.
#include "desk.hpp"

namespace diorama::prefab::test {
namespace {

class SceneEditing : public Desk {
protected:
    void open_two_blocks() {
        JsonArray records = records_of(
            {plain_record("a", "Apple", "", 0, xyz(-2, 1), 1), plain_record("b", "Berry", "", 1, xyz(2, -1), 2)});
        for (Json& record : records) properties_in(record, 1)["sprite"] = "blocks.png#1";
        open_scene(records);
    }
    Json cells(std::string_view list) { return window.run("prefab.tiles").at(list).at(0).at("cells"); }
};

TEST_F(SceneEditing, ADragIsPreviewedUndoneRedoneAndSaved) {
    open_two_blocks();
    const std::string original = read_file(scene);
    EXPECT_EQ(colour_on("Scene/Apple"), block_colours[1]);
    window.drag("Scene/Apple", {zoom(), 0}, {{"hold", true}});
    EXPECT_EQ(position("Apple"), (Vec2{-2, 1}));
    EXPECT_EQ(colour_on("Scene/Apple", {0.2, 0.8}), block_colours[1]);
    window.release();
    EXPECT_EQ(position("Apple"), (Vec2{-1, 1}));
    undo();
    EXPECT_EQ(position("Apple"), (Vec2{-2, 1}));
    window.menu("Edit/Redo");
    save();
    EXPECT_NE(read_file(scene), original);
    window.run("file.close");
    open(scene);
    EXPECT_EQ(position("Apple"), (Vec2{-1, 1}));
}

TEST_F(SceneEditing, GizmosMoveRotateAndScaleWithSnapping) {
    open_two_blocks();
    window.click("Scene/Berry");
    window.drag("Scene/Move Y", {30, -zoom() * 0.6}, {{"keys", "Ctrl"}});
    EXPECT_EQ(position("Berry"), (Vec2{2, -0.5}));
    window.press("Left");
    EXPECT_EQ(position("Berry"), (Vec2{1.9375, -0.5}));
    window.press("E");
    window.drag("Scene/Rotate", {-58, -58}, {{"keys", "Ctrl"}});
    EXPECT_EQ(number_of(field("Berry", 0, "localRotation").at("z")), 90);
    window.press("R");
    window.drag("Scene/Scale X", {0, -68}, {{"keys", "Ctrl"}});
    EXPECT_EQ(number_of(field("Berry", 0, "localScale").at("x")), 2);
    window.drag("Scene/Scale Y", {-30, 0}, {{"hold", true}});
    window.press("Escape");
    window.release();
    EXPECT_EQ(number_of(field("Berry", 0, "localScale").at("y")), 1);
}

TEST_F(SceneEditing, TheInspectorFollowsTheHandlesUntilADragIsCancelled) {
    open_two_blocks();
    const auto while_dragged = [&](const std::string& handle, Vec2 by, const std::string& widget) {
        window.drag(handle, by, {{"hold", true}, {"keys", "Ctrl"}});
        const double during = number_of(shown(widget));
        window.press("Escape");
        window.release();
        return std::pair{during, number_of(shown(widget))};
    };
    window.click("Scene/Berry");
    EXPECT_EQ(while_dragged("Scene/Move X", {zoom(), 0}, "Inspector/Position/X"), std::pair(3.0, 2.0));
    window.press("E");
    EXPECT_EQ(while_dragged("Scene/Rotate", {-58, -58}, "Inspector/Rotation"), std::pair(90.0, 0.0));
    window.press("R");
    EXPECT_EQ(while_dragged("Scene/Scale X", {68, 0}, "Inspector/Scale/X"), std::pair(2.0, 1.0));
}

TEST_F(SceneEditing, TheCamerasFieldsAndFrameFollowEachOthersDrags) {
    open_scene({});
    window.wheel("Scene/Canvas", -1);
    window.drag("Scene/Camera", {2 * zoom(), 0}, {{"hold", true}, {"keys", "Ctrl"}});
    EXPECT_EQ(number_of(shown("Inspector/Camera/Position/X")), 2);
    window.release();
    const double left = bounds_of("Scene/Camera").min.x;
    window.drag("Inspector/Camera/Position/X", {40, 0}, {{"hold", true}});
    EXPECT_GT(bounds_of("Scene/Camera").min.x, left + 5);
    window.release();
}

TEST_F(SceneEditing, ABoxSelectsSeveralWhichAreEditedTogether) {
    open_two_blocks();
    window.wheel("Scene/Canvas", -2);
    window.drag_to("Scene/Canvas", "Scene/Canvas", {{"at", JsonArray{0.02, 0.02}}, {"to-at", JsonArray{0.98, 0.98}}});
    EXPECT_TRUE(window.shows("2 entities"));
    window.enter("Inspector/Position/X", "7");
    EXPECT_EQ(position("Apple"), (Vec2{7, 1}));
    EXPECT_EQ(position("Berry"), (Vec2{7, -1}));
    window.enter("Tint Color/Hex", "FF0000FF");
    EXPECT_EQ(number_of(field("Berry", 1, "tintColor").at("y")), 0);
    window.click("Sprite Renderer/Component Options");
    window.click("Remove Component");
    EXPECT_EQ(entity("Apple").at("components").as_array().size(), 1);
    undo();
    EXPECT_EQ(z_index("Berry"), 2);
}

TEST_F(SceneEditing, TheHierarchySearchesRenamesReparentsAndPastes) {
    open_two_blocks();
    window.drag_to("Hierarchy/Berry", "Hierarchy/Apple");
    EXPECT_EQ(tree(), "Apple(Berry)");
    EXPECT_EQ(position("Berry"), (Vec2{4, -2}));
    window.press("F2");
    window.type("Mûre");
    window.press("Enter");
    window.drag_to("Hierarchy/Mûre", "Hierarchy/Apple", {{"to-at", JsonArray{0.5, 0.1}}});
    EXPECT_EQ(tree(), "Mûre Apple");
    window.press("Down");
    window.press("Ctrl+C");
    window.press("Ctrl+V");
    EXPECT_THAT(tree(), testing::StartsWith("Mûre Apple Apple"));
    window.enter("Hierarchy/Search", "mû");
    EXPECT_TRUE(window.has("Hierarchy/Mûre"));
    EXPECT_FALSE(window.has("Hierarchy/Apple"));
}

TEST_F(SceneEditing, ANewProjectTakesASheetAStrokeAndASpriteWithNoOtherStep) {
    window.menu("File/New/Scene Project…");
    window.enter("Scene Project/Path", folder / "village");
    window.click("Tabs/Tiles");
    window.click("Tiles/Import Sprite Sheet…");
    window.enter("Import Sprite Sheet/Name", folder / "blocks.png");
    window.click("Slice Sprite Sheet/Slice");
    window.press("W");
    window.press("B");
    window.drag("Scene/Origin", {2 * zoom(), 0});
    EXPECT_EQ(cells("layers").as_array().size(), 3);
    window.click("Hierarchy/Add");
    window.click("Add/Sprite");
    EXPECT_TRUE(window.has("Scene/Move X"));
    EXPECT_EQ(tree(), "Layer 1 Sprite");
}

TEST_F(SceneEditing, TilesAndCollisionArePaintedWithTheMouse) {
    open_scene({});
    window.click("Tabs/Tiles");
    window.click("Tiles/Add Tile Layer");
    window.click("Tiles/Cells", {{"at", JsonArray{0.25, 0.75}}});
    window.drag("Scene/Origin", {2 * zoom(), 0});
    EXPECT_EQ(cells("layers"),
              parse_json(R"([[0, 0, "blocks.png#2"], [1, 0, "blocks.png#2"], [2, 0, "blocks.png#2"]])"));
    window.press("X");
    window.click("Scene/Origin", {{"offset", JsonArray{zoom(), 0}}});
    window.press("K");
    window.click("Tiles/Cells", {{"at", JsonArray{0.25, 0.25}}});
    window.click("Scene/Origin");
    EXPECT_EQ(cells("layers"), parse_json(R"([[0, 0, "blocks.png#0"], [2, 0, "blocks.png#2"]])"));
    for (int step = 0; step < 3; ++step) undo();
    EXPECT_EQ(cells("layers"), JsonArray());

    window.press("U");
    window.click("Tiles/Layer");
    window.click("Layer/Collision");
    window.click("Tiles/Ledge up");
    window.drag("Scene/Origin", {zoom(), -zoom()});
    EXPECT_EQ(cells("collision").as_array().size(), 4);
    EXPECT_EQ(cells("collision").at(3), parse_json(R"([1, 1, "ledge-up"])"));
}

TEST_F(SceneEditing, TheCameraIsSetByHandleAndField) {
    open_scene({});
    window.wheel("Scene/Canvas", -1);
    window.drag("Scene/Camera", {2 * zoom(), 0}, {{"keys", "Ctrl"}});
    window.enter("Inspector/Camera/Size", "4");
    save();
    const Json camera = parse_json(read_file(scene)).at("camera");
    EXPECT_EQ(number_of(camera.at("position").at(0)), 2);
    EXPECT_EQ(number_of(camera.at("orthographicSize")), 4);
}

TEST_F(SceneEditing, ASheetIsSlicedInItsDialog) {
    open_scene({});
    window.click("Tabs/Tiles");
    window.click("Tiles/Slice Sheet…");
    window.enter("Cell Size/X", "4");
    EXPECT_TRUE(window.shows("8 sprites"));
    window.click("Slice Sprite Sheet/Slice");
    window.click("Tiles/Add Tile Layer");
    window.click("Tiles/Cells", {{"at", JsonArray{0.9, 0.9}}});
    window.click("Scene/Origin");
    EXPECT_EQ(cells("layers").at(0).at(2), "blocks.png#7");
}

TEST_F(SceneEditing, ATreeTenThousandDeepIsShownSelectedAndMoved) {
    JsonArray records;
    for (int depth = 0; depth < 10'000; ++depth) {
        const std::string id = std::to_string(depth);
        records.push_back(JsonObject{{"id", id}, {"name", "Link " + id}});
        if (depth > 0) records.back().as_object()["parentId"] = std::to_string(depth - 1);
    }
    records.push_back(plain_record("end", "End", "9999"));
    open_scene(records);
    window.run("prefab.select", {{"entity", "end"}});
    EXPECT_TRUE(window.has("Hierarchy/Link 9999"));
    window.drag("Scene/Move X", {68, 0});
    EXPECT_GT(number_of(shown("Inspector/Position/X")), 0);
}

TEST_F(SceneEditing, ACrowdedViewIsDrawnFromPicturesThatFollowEdits) {
    open_scene({});
    window.run("prefab.add-layer");
    window.run("prefab.paint-tiles", {{"at", "0,0"}, {"to", "99,99"}, {"sprite", "blocks.png#0"}});
    window.press("F");
    window.frames(30);
    EXPECT_EQ(colour_on("Scene/Canvas", {0.4, 0.4}), block_colours[0]);
    window.run("prefab.fill-tiles", {{"at", "5,5"}, {"sprite", "blocks.png#2"}});
    window.frames(30);
    EXPECT_EQ(colour_on("Scene/Canvas", {0.4, 0.4}), block_colours[2]);
}

TEST_F(SceneEditing, AnImageThatAnotherProgramChangesIsReadAgain) {
    open_two_blocks();
    constexpr Colour orange = rgb(0xFF8000);
    folder.write("blocks.png", encode_png(Bitmap(16, 16, orange)));
    for (int attempt = 0; attempt < 100 && colour_on("Scene/Apple") != orange; ++attempt)
        window.run("ui.wait", {{"seconds", 0.1}});
    EXPECT_EQ(colour_on("Scene/Apple"), orange);
}

TEST_F(SceneEditing, UiIsDraggedInScreenPixels) {
    open(folder.copy(diorama::test::examples_of("prefab")) + "/village/village.scene");
    window.click("Scene/Coin Count");
    EXPECT_EQ(shown("Inspector/Name"), "Coin Count");
    window.press("W");
    window.drag("Scene/Move Y", {0, zoom()});
    EXPECT_EQ(position("Coin Count"), (Vec2{42, 32}));
}

TEST_F(SceneEditing, ARealSceneShowsItsTilesAndMovesAnEntity) {
    const auto corpus = diorama::test::path_from_environment("DIORAMA_TEST_CORPUS");
    if (!corpus) GTEST_SKIP() << "DIORAMA_TEST_CORPUS is not set";
    std::string file;
    for (const auto& found : std::filesystem::recursive_directory_iterator(folder.copy(*corpus)))
        if (found.path().filename() == "DemoScene.scene") file = found.path().string();
    const std::string original = read_file(file);
    open(file);
    const Colour grass = colour_on("Scene/Origin");
    EXPECT_GT(grass >> 8 & 255, 200U);
    const Vec2 before = position("Chest");
    select("Chest");
    window.press("F");
    window.press("W");
    window.drag("Scene/Move X", {zoom(), 0});
    EXPECT_EQ(position("Chest"), before + (Vec2{1, 0}));
    save();
    EXPECT_NE(read_file(file), original);
    undo();
    save();
    EXPECT_EQ(read_file(file), original);
}

TEST_F(SceneEditing, OfManyComponentsOnlyThoseInSightAreDrawnAndScrollingKeepsWhatWasTyped) {
    JsonObject record = plain_record("e", "Many");
    for (int number = 0; number < 300; ++number)
        record["components"].as_array().push_back(
            JsonObject{{"type", "C" + std::to_string(number)}, {"properties", JsonObject{{"speed", 1}}}});
    open_scene(records_of({record}));
    select("Many");
    EXPECT_FALSE(window.has("Inspector/C299/Speed"));
    window.click("Inspector/C0/Speed");
    window.press("Ctrl+A");
    window.type("77");
    window.run("ui.frames", {{"count", 5}, {"wheel", -200}});
    EXPECT_FALSE(window.has("Inspector/C0/Speed"));
    window.enter("Inspector/C299/Speed", "88");
    const JsonArray components = entity("e").at("components").as_array();
    EXPECT_EQ(components.at(components.size() - 300).at("properties").at("speed"), 77);
    EXPECT_EQ(components.back().at("properties").at("speed"), 88);
}

TEST_F(SceneEditing, AComponentWithAHashInItsTypeIsShownAndEdited) {
    JsonObject record = plain_record("e", "Odd");
    record["components"].as_array().push_back(JsonObject{{"type", "C#Door"}, {"properties", JsonObject{{"speed", 1}}}});
    open_scene(records_of({record}));
    select("Odd");
    window.enter("Inspector/Speed", "5");
    EXPECT_EQ(entity("e").at("components").as_array().back().at("properties").at("speed"), 5);
}

} // namespace
} // namespace diorama::prefab::test
