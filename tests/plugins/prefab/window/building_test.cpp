// Building a scene from sprites and prefabs: placing, arranging, lists, and text as typed.
#include "desk.hpp"

namespace diorama::prefab::test {
namespace {

class Building : public Desk {
protected:
    void click_at(double x, double y) {
        window.click("Scene/Origin", {{"offset", JsonArray{(x - 0.5) * zoom(), (0.5 - y) * zoom()}}, {"keys", "Ctrl"}});
    }
    void place_sprite(int cell, double x, double y) {
        window.click("Tabs/Sprites");
        window.click("Sprites/Sprite " + std::to_string(cell));
        click_at(x, y);
        window.press("Escape");
    }
    void save_as_prefab(const std::string& name) {
        window.press("Ctrl+P");
        window.type(name);
        window.press("Enter");
    }
    void open_with_properties(const Json& properties) {
        JsonArray records = records_of({plain_record("a", "Apple")});
        records[0].at("components").as_array().push_back(JsonObject{{"type", "Data"}, {"properties", properties}});
        open_scene(records);
        select("Apple");
    }
};

TEST_F(Building, AStreetIsMadeOfNestedPrefabsThatFollowTheInnermost) {
    open_scene({});
    place_sprite(1, 0, 1);
    save_as_prefab("Door");
    place_sprite(2, 2, 1);
    window.press("Ctrl+A");
    window.press("Ctrl+G");
    EXPECT_EQ(tree(), "Group(Door Blocks 2)");
    EXPECT_EQ(position("Group"), (Vec2{1, 1}));
    EXPECT_EQ(position("Door"), (Vec2{-1, 0}));
    save_as_prefab("House");
    window.click("Prefabs/House");
    click_at(-4, 3);
    click_at(4, 3);
    window.press("Escape");
    EXPECT_EQ(shown("Inspector/Position/X"), 4.0);

    window.click("Prefabs/Door", {{"count", 2}});
    select("Door");
    window.enter(z_field, "7");
    window.click("Documents/main.scene");
    int doors = 0;
    for (const Json& each : resolved_entities())
        doors += text_at(each, "name") == "Door" && z_index(text_at(each, "id")) == 7 ? 1 : 0;
    EXPECT_EQ(doors, 3);
    click_at(0, -4);
    EXPECT_EQ(resolved_entities().size(), 9);
}

TEST_F(Building, SeveralEntitiesAreSavedAsOnePrefabAndAVariantGetsItsOwnName) {
    open_scene({});
    place_sprite(1, 0, 1);
    place_sprite(2, 2, 1);
    window.press("Ctrl+A");
    save_as_prefab("House");
    EXPECT_EQ(tree(), "House(Blocks 1 Blocks 2)");
    save_as_prefab("House");
    EXPECT_TRUE(window.shows("A variant needs a name of its own"));
    window.click("Save As Prefab/Cancel");
    window.drag_to("Hierarchy/House", "Prefabs/Guard Tower");
    window.click("Save As Prefab/Save");
    EXPECT_TRUE(window.has("Prefabs/House Variant"));
}

TEST_F(Building, WhatASpriteWouldHideIsPlacedInFrontOfIt) {
    JsonArray records = records_of({plain_record("wall", "Wall", "", 0, xyz(0, 0), 0)});
    properties_in(records[0], 0)["localScale"] = xyz(12, 12);
    properties_in(records[0], 1)["sprite"] = "blocks.png#0";
    open_scene(records);
    place_sprite(1, 0, 1.5);
    place_sprite(2, 0, -1.5);
    EXPECT_EQ(z_index("Blocks 1"), 1);
    EXPECT_EQ(z_index("Blocks 2"), 0);

    window.press("Escape");
    window.drag_to("Scene/Wall", "Scene/Wall",
                   {{"at", JsonArray{0.1, 0.1}}, {"to-at", JsonArray{0.9, 0.45}}, {"keys", "Shift"}});
    EXPECT_EQ(shown("Inspector/Name"), "Blocks 1");
    undo();
    undo();
    EXPECT_EQ(tree(), "Wall");
}

TEST_F(Building, PasteGoesToTheMouseAndUngroupKeepsPlaces) {
    open_scene({});
    place_sprite(1, 0, 1);
    window.press("Ctrl+C");
    click_at(4.25, -3);
    window.press("Ctrl+V");
    EXPECT_NEAR(number_of(shown("Inspector/Position/X")), 4.25, 0.1) << "the Ctrl of Ctrl+V does not snap it";
    EXPECT_NEAR(number_of(shown("Inspector/Position/Y")), -3, 0.1);
    window.press("Ctrl+A");
    window.press("Ctrl+G");
    window.press("Ctrl+Shift+G");
    EXPECT_EQ(tree(), "Blocks 1 Blocks 1");
    EXPECT_NEAR(length(position("Blocks 1") - Vec2{0, 1}), 0, 1e-4);
    undo();
    EXPECT_EQ(tree(), "Group(Blocks 1 Blocks 1)");
    undo();
    undo();
    EXPECT_EQ(tree(), "Blocks 1");
}

TEST_F(Building, AFieldIsAppliedToTheChosenOneOfNestedPrefabs) {
    open_scene({});
    place_sprite(1, 0, 1);
    save_as_prefab("Door");
    window.press("Ctrl+G");
    save_as_prefab("House");
    select("Door");
    const Box row = bounds_of(z_field);
    window.enter(z_field, "7");
    EXPECT_EQ(bounds_of(z_field).min.y, row.min.y);
    window.right_click(z_field);
    EXPECT_TRUE(window.has("Apply to House"));
    window.click("Apply to Door");
    window.run("file.save-all");
    EXPECT_EQ(saved_z_index(folder / "prefabs/door.prefab.json", 0), 7);
    window.press("Ctrl+Up");
    EXPECT_EQ(shown("Inspector/Name"), "House");
}

TEST_F(Building, AComponentIsMadeFromTheKeyboardAndItsFieldRemoved) {
    open_scene(records_of({plain_record("a", "Apple")}));
    select("Apple");
    window.click("Tabs/Sprites");
    window.drag_to("Sprites/Sprite 3", "Inspector/Sprite Renderer/Sprite");
    EXPECT_EQ(field("Apple", 1, "sprite"), "blocks.png#3");
    window.click("Inspector/Add Component");
    window.type("Loot");
    window.press("Enter");
    window.click("Inspector/Add Field");
    window.type("coins");
    window.click("Add as Number");
    EXPECT_EQ(number_of(field("Apple", 2, "coins")), 0);
    window.right_click("Inspector/Coins");
    window.click("Remove Field");
    EXPECT_TRUE(window.has("Inspector/Add Field"));
}

TEST_F(Building, KeysGoFromTheSearchToItsMatchesAndExtendTheSelection) {
    open_scene(records_of(
        {plain_record("a", "Apple"), plain_record("b", "Berry", "", 1), plain_record("c", "Cherry", "", 2)}));
    window.click("Hierarchy/Search");
    window.type("rry");
    window.press("Down");
    EXPECT_EQ(shown("Inspector/Name"), "Berry");
    window.press("Shift+Down");
    EXPECT_TRUE(window.shows("2 entities"));
    window.press("Shift+Up");
    EXPECT_EQ(shown("Inspector/Name"), "Berry");
}

TEST_F(Building, AVariantIsNamedAndOpensAlone) {
    open_scene({});
    window.right_click("Prefabs/Guard Tower");
    window.click("New Variant…");
    window.type("Keep");
    window.press("Enter");
    EXPECT_TRUE(window.shows("Editing prefab Keep"));
    EXPECT_FALSE(window.has("Documents/tower.prefab.json"));
}

TEST_F(Building, ASpriteIsDraggedIntoTheViewportOrOnToAParent) {
    open_scene({});
    window.click("Tabs/Sprites");
    window.drag_to("Sprites/Sprite 2", "Scene/Origin");
    window.drag_to("Sprites/Sprite 3", "Hierarchy/Blocks 2");
    EXPECT_EQ(tree(), "Blocks 2(Blocks 3)");
    EXPECT_EQ(field("Blocks 3", 1, "sprite"), "blocks.png#3");
    window.click("Scene/Canvas", {{"button", "right"}, {"at", JsonArray{0.1, 0.5}}});
    window.click("Add Here");
    window.click("Add Here/Entity");
    EXPECT_LT(position("Entity").x, -3);
}

TEST_F(Building, ADragOfAPartMovesItsInstanceUnlessThePartIsSelected) {
    open_scene(expanded_tower());
    window.press("Q");
    const Vec2 helmet = position("Helmet");
    window.drag("Scene/Helmet", {zoom() / 2, 0}, {{"keys", "Ctrl"}});
    EXPECT_EQ(position("Guard Tower"), (Vec2{0.5, 0}));
    EXPECT_EQ(position("Helmet"), helmet);
    window.click("Scene/Helmet");
    window.drag("Scene/Helmet", {-zoom() / 2, 0});
    EXPECT_EQ(position("Guard Tower"), (Vec2{0.5, 0}));
    EXPECT_LT(position("Helmet").x, helmet.x);

    window.click("Inspector/Select Whole");
    window.click("Inspector/Reset All");
    EXPECT_EQ(position("Helmet"), helmet);
    EXPECT_EQ(position("Guard Tower"), (Vec2{0.5, 0}));
}

TEST_F(Building, KeysMirrorAndChangeWhatIsInFront) {
    JsonArray records = records_of(
        {plain_record("a", "Apple", "", 0, xyz(0, 0), 0), plain_record("b", "Berry", "", 1, xyz(0.25, 0), 5)});
    for (Json& record : records) properties_in(record, 1)["sprite"] = "blocks.png#1";
    open_scene(records);
    select("Apple");
    window.press("Home");
    EXPECT_EQ(z_index("Apple"), 6);
    window.press("PageDown");
    EXPECT_EQ(z_index("Apple"), 5);
    window.press("End");
    EXPECT_EQ(z_index("Apple"), 4);
    window.press("Ctrl+A");
    window.press("M");
    EXPECT_EQ(position("Apple"), (Vec2{0.25, 0}));
    EXPECT_EQ(number_of(field("Berry", 0, "localScale").at("x")), -1);
}

TEST_F(Building, ADroppedImageIsSlicedAndBroughtIn) {
    const diorama::test::TempFolder elsewhere;
    open_scene({});
    window.run("ui.drop", {{"path", elsewhere.write("Stones.PNG", encode_png(Bitmap(32, 16, rgb(0x808080))))}});
    window.click("Slice Sprite Sheet/Slice");
    place_sprite(1, 0, 0);
    EXPECT_EQ(field("Stones 1", 1, "sprite"), "sprites/Stones.PNG#1");
}

TEST_F(Building, ANewSheetShowsInSpritesAndLeavesTheBrushItsTile) {
    const diorama::test::TempFolder elsewhere;
    open_scene({});
    window.press("B");
    window.click("Tiles/Cells", {{"at", JsonArray{0.75, 0.25}}});
    window.click("Scene/Origin");
    window.run("ui.drop", {{"path", elsewhere.write("stones.png", encode_png(Bitmap(32, 16, rgb(0x808080))))}});
    window.click("Slice Sprite Sheet/Slice");
    EXPECT_EQ(shown("Sprites/Sheet"), "stones.png");
    click_at(1.5, 0.5);
    EXPECT_EQ(window.run("prefab.tiles").at("layers").at(0).at("cells"),
              parse_json(R"([[0, 0, "blocks.png#1"], [1, 0, "blocks.png#1"]])"));
}

TEST_F(Building, TheSpritePickerOpensReadyToSearch) {
    folder.write("stones.png", encode_png(Bitmap(16, 16, rgb(0x808080))));
    open_scene(records_of({plain_record("a", "Apple")}));
    select("Apple");
    window.click("Inspector/Sprite Renderer/Sprite");
    window.type("sto");
    window.press("Enter");
    EXPECT_EQ(field("Apple", 1, "sprite"), "stones.png");
}

TEST_F(Building, SavingAPrefabIsOneStepWithItsRenaming) {
    open_scene({});
    place_sprite(1, 0, 1);
    save_as_prefab("Front Door");
    window.click("Prefabs/Front Door");
    window.hover("Scene/Origin");
    EXPECT_TRUE(window.shows("Click: place Front Door"));
    undo();
    EXPECT_EQ(tree(), "Blocks 1");
}

TEST_F(Building, ASearchStartsAtItsFirstMatchAndEndsAtTheSelection) {
    JsonArray records;
    for (int index = 0; index < 200; ++index)
        records.push_back(
            plain_record(std::to_string(index), (index % 2 == 0 ? "Oak " : "Elm ") + std::to_string(index), "", index));
    open_scene(records);
    window.run("prefab.select", {{"entity", JsonArray{"199"}}});
    window.click("Hierarchy/Search");
    window.type("Oak");
    EXPECT_TRUE(window.has("Hierarchy/Oak 0"));
    window.press("Escape");
    EXPECT_TRUE(window.has("Hierarchy/Elm 199"));
}

TEST_F(Building, SavingAPrefabPutsItsSpriteDown) {
    open_scene({});
    window.click("Tabs/Sprites");
    window.click("Sprites/Sprite 1");
    click_at(0, 1);
    save_as_prefab("Door");
    click_at(4, 4);
    EXPECT_EQ(tree(), "Door");
}

TEST_F(Building, RowsAreRenamedOneAfterAnotherFromTheKeyboard) {
    open_scene(records_of({plain_record("a", "Apple"), plain_record("b", "Berry", "", 1)}));
    select("Apple");
    for (const char* name : {"Oak", "Elm"}) {
        window.press("F2");
        window.type(name);
        window.press("Enter");
        window.press("Down");
    }
    EXPECT_EQ(tree(), "Oak Elm");
    EXPECT_EQ(position("Oak"), Vec2());
}

TEST_F(Building, NewInstancesStartFoldedOnceTheListIsLong) {
    JsonArray records = expanded_tower();
    records.push_back(plain_record("a", "Apple", "", 1));
    open_scene(records);
    select("Guard Tower");
    window.press("Ctrl+D");
    EXPECT_EQ(window.widgets("Hierarchy/Guard Tower").size(), 2);
    EXPECT_EQ(window.widgets("Hierarchy/Flag").size(), 1);
}

TEST_F(Building, TheMenuOverAPartIsForItsInstanceAndRefusedKeysSayWhy) {
    open_scene(expanded_tower());
    window.click("Scene/Helmet");
    window.press("Ctrl+D");
    EXPECT_TRUE(window.shows("Select Whole for all of Guard Tower"));
    window.press("Escape");
    window.right_click("Scene/Helmet");
    window.click("Scene/Delete");
    window.press("Enter");
    EXPECT_EQ(tree(), "");
}

TEST_F(Building, ARowDroppedOnAFoldedOneStaysInSight) {
    JsonArray records = expanded_tower();
    records.push_back(plain_record("a", "Apple", "", 1));
    open_scene(records);
    window.click("Hierarchy/Guard Tower/Toggle");
    select("Apple");
    window.drag_to("Hierarchy/Apple", "Hierarchy/Guard Tower");
    EXPECT_TRUE(window.has("Hierarchy/Flag"));
    EXPECT_TRUE(window.has("Hierarchy/Apple"));
}

TEST_F(Building, AVariantsDialogStaysOpenOnATakenName) {
    open_scene({});
    window.right_click("Prefabs/Guard Tower");
    window.click("New Variant…");
    window.type("Tower");
    window.press("Enter");
    EXPECT_TRUE(window.shows("tower.prefab.json has this name already"));
    EXPECT_EQ(window.widget("New Variant/Create").at("enabled"), false);
}

TEST_F(Building, ASmallImageIsOfferedWhole) {
    const diorama::test::TempFolder elsewhere;
    open_scene({});
    window.run("ui.drop", {{"path", elsewhere.write("sign.png", encode_png(Bitmap(24, 24, rgb(0x808080))))}});
    EXPECT_TRUE(window.has("Slice Sprite Sheet/Keep Whole"));
}

TEST_F(Building, UiIsAddedWhereTheMenuWasOpened) {
    open_scene({});
    window.click("Scene/Origin", {{"button", "right"}});
    window.click("Add Here");
    window.click("Add Here/UI Text");
    EXPECT_NEAR(length(position("UI Text") - Vec2{336, 224}), 0, 2);
}

TEST_F(Building, ThePicturesFormSpellsUiInCapitals) {
    open_scene({});
    window.menu("File/Export/Picture (PNG)…");
    EXPECT_THAT(std::string(text_at(window.widget("No UI"), "address")), testing::EndsWith("No UI"));
}

TEST_F(Building, TheInspectorSaysWhyASpriteIsNotDrawn) {
    JsonArray records = records_of({plain_record("a", "Apple")});
    properties_in(records[0], 1)["sprite"] = "gone.png";
    open_scene(records);
    select("Apple");
    EXPECT_THAT(to_json(Json(window.widgets())),
                HasSubstr("Inspector/Sprite Renderer/The sprite gone.png cannot be drawn"));
}

TEST_F(Building, SpritesStartOnAnImportedSheet) {
    folder.write("sprites/stones.png", encode_png(Bitmap(16, 16, rgb(0x808080))));
    open_scene({});
    window.click("Tabs/Sprites");
    EXPECT_EQ(shown("Sprites/Sheet"), "stones.png");
}

TEST_F(Building, TheCamerasBoundsAreShown) {
    open_scene({});
    EXPECT_FALSE(window.has("Scene/Camera Bounds"));
    window.run("prefab.set-camera", {{"use-bounds", true}, {"bounds", "-3,-2,5,2"}});
    EXPECT_NEAR(bounds_of("Scene/Camera Bounds").size().x, 8 * zoom(), 1);
}

TEST_F(Building, TheFirstFillAddsItsLayer) {
    open_scene({});
    window.press("K");
    window.click("Scene/Origin");
    EXPECT_GE(window.run("prefab.tiles").at("layers").at(0).at("cells").as_array().size(), 20 * 14);
}

TEST_F(Building, ABlockOfTilesRepeatsAcrossARectangle) {
    open_scene({});
    window.press("U");
    window.drag_to("Tiles/Cells", "Tiles/Cells", {{"at", JsonArray{0.25, 0.25}}, {"to-at", JsonArray{0.75, 0.25}}});
    window.drag("Scene/Origin", {2 * zoom(), 0});
    EXPECT_EQ(window.run("prefab.tiles").at("layers").at(0).at("cells"),
              parse_json(R"([[0, 0, "blocks.png#0"], [1, 0, "blocks.png#1"], [2, 0, "blocks.png#0"]])"));
}

TEST_F(Building, ASelectionTooLargeToPreviewIsDraggedAndComparedWhole) {
    constexpr int count = 2100;
    JsonArray records;
    for (int index = 0; index < count; ++index) {
        const std::string id = std::to_string(index);
        records.push_back(plain_record(id, "Stone", "", index, xyz(0, index == count - 1 ? 2 : 0)));
        properties_in(records.back(), 1)["sprite"] = "blocks.png#2";
    }
    open_scene(records);
    window.press("Ctrl+A");
    for (int attempt = 0; attempt < 100 && !shown("Inspector/Position").is_null(); ++attempt) window.frames(2);
    EXPECT_TRUE(shown("Inspector/Position").is_null());
    window.drag("Scene/Move X", {zoom() / 2, 0}, {{"keys", "Ctrl"}});
    EXPECT_EQ(position("2099"), (Vec2{0.5, 2}));
    window.enter("Inspector/Position/X", "3");
    EXPECT_EQ(position("2099"), (Vec2{3, 2}));
}

TEST_F(Building, ListsAndRecordsAreEditedMemberByMember) {
    open_with_properties(parse_json(R"({"sides": ["UP", "DOWN"], "loot": [{"item": "key", "count": 1}]})"));
    window.click("Inspector/Sides");
    window.click("Add Item");
    window.enter("Item 3", "LEFT");
    window.click("Item 3/Move Up");
    window.click("Item 1/Remove");
    EXPECT_EQ(field("Apple", 2, "sides"), parse_json(R"(["LEFT", "DOWN"])"));
    window.press("Escape");
    window.click("Inspector/Loot");
    window.click("Item 1");
    window.enter("Count", "4");
    EXPECT_EQ(field("Apple", 2, "loot"), parse_json(R"([{"item": "key", "count": 4}])"));
}

TEST_F(Building, TextShowsAsTyped) {
    const std::string odd = R"(100%s ## "a" {})";
    open_with_properties(JsonObject{{odd, odd}});
    EXPECT_EQ(shown("Inspector/Data/" + odd), Json(odd));
    window.enter("Inspector/Name", odd);
    EXPECT_TRUE(window.has("Hierarchy/" + odd));
    save_as_prefab(odd);
    EXPECT_TRUE(window.has("Prefabs/" + odd));
    EXPECT_TRUE(window.shows("Instance of " + odd));
    window.enter("Prefabs/Search", "##");
    EXPECT_TRUE(window.has("Prefabs/" + odd));
    EXPECT_FALSE(window.has("Prefabs/Guard Tower"));
    window.press("F5");
    EXPECT_EQ(shown("Inspector/Name"), Json(odd));
}

} // namespace
} // namespace diorama::prefab::test
