// Going over a village again: its UI, its groups, and what the menus and Assets offer meanwhile.
#include "desk.hpp"

namespace diorama::prefab::test {
namespace {

class Reworking : public Desk {
protected:
    void open_with_ui_image() {
        open_scene({});
        window.click("Hierarchy/Add");
        window.click("UI Image");
    }
    void save_two_towers_as_prefab() {
        open_scene(expanded_tower());
        select("Guard Tower");
        window.press("Ctrl+D");
        window.press("Ctrl+A");
        window.press("Ctrl+P");
        window.press("Enter");
    }
    // Folders and instances are found in the background.
    bool comes_to_have(const std::string& widget) {
        return window.eventually([&] { return window.has(widget); });
    }
    bool scene_menu_offers(const std::string& item) {
        window.click("Menu/Scene");
        const bool enabled = window.widget("Scene/" + item).at("enabled") == true;
        window.press("Escape");
        return enabled;
    }
};

TEST_F(Reworking, ApplyAndResetAreOfferedOnlyWithOverrides) {
    open_scene(expanded_tower());
    select("Guard Tower");
    EXPECT_TRUE(scene_menu_offers("Apply to Prefab"));
    window.menu("Scene/Reset Overrides");
    window.enter("Inspector/Position/X", "5");
    EXPECT_FALSE(scene_menu_offers("Apply to Prefab"));
    EXPECT_FALSE(scene_menu_offers("Reset Overrides"));
    EXPECT_TRUE(scene_menu_offers("Unpack Prefab"));
}

TEST_F(Reworking, UiMovesByWholePixels) {
    open_with_ui_image();
    window.wheel("Scene/UI Image", 3);
    const Vec2 before = position("UI Image");
    window.drag("Scene/UI Image", {23, 17});
    const Vec2 dragged = position("UI Image");
    EXPECT_GT(dragged.x, before.x);
    EXPECT_EQ(dragged, (Vec2{std::round(dragged.x), std::round(dragged.y)}));
    window.press("Right");
    EXPECT_EQ(position("UI Image"), (dragged + Vec2{1, 0}));
}

TEST_F(Reworking, ASpriteDroppedOnUiIsAnImageThatSaysWhyItIsNotSliced) {
    open_with_ui_image();
    window.click("Tabs/Sprites");
    window.drag_to("Sprites/Sprite 1", "Hierarchy/UI Image");
    EXPECT_EQ(tree(), "UI Image(Blocks 1)");
    EXPECT_EQ(shown("Inspector/UI Transform/Width"), 16.0);
    EXPECT_FALSE(window.shows("no nine-slice borders"));
    window.click("Inspector/Image Type");
    window.click("Sliced");
    EXPECT_TRUE(window.shows("no nine-slice borders"));
}

TEST_F(Reworking, AChildOfALayoutGroupSaysWhatPlacesIt) {
    open_with_ui_image();
    window.click("Tabs/Sprites");
    window.drag_to("Sprites/Sprite 1", "Hierarchy/UI Image");
    EXPECT_FALSE(window.shows("layout group places it"));
    select("UI Image");
    window.run("prefab.add-component", {{"component", "UIHorizontalLayoutGroup"}});
    select("Blocks 1");
    EXPECT_TRUE(window.shows("layout group places it"));
}

TEST_F(Reworking, UiKeepsItsPlaceOnTheScreenUnderAnotherParent) {
    open_with_ui_image();
    window.run("prefab.select", {{"entity", JsonArray()}});
    window.click("Hierarchy/Add");
    window.click("UI Text");
    window.enter("Inspector/Position/X", "330");
    window.drag_to("Hierarchy/UI Text", "Hierarchy/UI Image");
    EXPECT_EQ(number_of(shown("Inspector/Position/X")), 10);
    EXPECT_EQ(number_of(shown("Inspector/Position/Y")), 0);
    window.run("prefab.unparent");
    EXPECT_EQ(number_of(shown("Inspector/Position/X")), 330);
    undo();
    EXPECT_EQ(number_of(shown("Inspector/Position/X")), 10);
}

TEST_F(Reworking, UiThatIsAddedToAPrefabComesIntoView) {
    window.run("file.new", {{"path", folder / "bar.prefab.json"}});
    window.click("Hierarchy/Add");
    window.click("UI Image");
    EXPECT_TRUE(window.has("Scene/UI Image"));
}

TEST_F(Reworking, AUiPrefabIsPlacedAtTheMouse) {
    open_with_ui_image();
    window.press("Ctrl+P");
    window.press("Enter");
    window.press("Delete");
    window.click("Prefabs/UI Image");
    window.click("Scene/Origin", {{"offset", JsonArray{1.5 * zoom(), 1.5 * zoom()}}, {"keys", "Ctrl"}});
    EXPECT_EQ(position("UI Image"), (Vec2{320 + 2 * 32, 240 + 32}));
}

TEST_F(Reworking, ANewSceneStartsBesideTheOpenOneAndNotAmongItsPrefabs) {
    const std::string below = folder.write("parts/keep.prefab.json", drawn_tower_text());
    open(scene);
    open(below);
    window.menu("File/New/Scene…");
    EXPECT_TRUE(comes_to_have("New Scene/main.scene"));
}

TEST_F(Reworking, ASpriteOnTheSeamOfTwoIsPutInFrontAndCanBeDraggedFromBehindThem) {
    JsonArray records =
        records_of({plain_record("a", "West", "", 0, xyz(-2, 0)), plain_record("b", "East", "", 1, xyz(2, 0))});
    for (Json& record : records) {
        properties_in(record, 0)["localScale"] = xyz(8, 8);
        properties_in(record, 1)["sprite"] = "blocks.png#0";
    }
    open_scene(records);
    window.run("prefab.put", {{"sprite", "blocks.png#1"}, {"at", JsonArray{0, 1}}});
    EXPECT_EQ(z_index("Blocks 1"), 1);
    window.enter(z_field, "-1");
    window.press("Q");
    window.drag("Scene/Blocks 1", {zoom(), 0});
    EXPECT_NEAR(position("Blocks 1").x, 1, 0.05);
    EXPECT_EQ(position("East"), (Vec2{2, 0}));
}

TEST_F(Reworking, TheMiddleOfAGroupTakesNoClickFromTheSpriteThere) {
    JsonArray records =
        records_of({plain_record("g", "Cargo", "", 0, xyz(0, 0)), plain_record("a", "Barrel", "g", 0, xyz(0, 0)),
                    plain_record("s", "Spawn", "", 1, xyz(0.3, 0.3))});
    properties_in(records[1], 1)["sprite"] = "blocks.png#0";
    open_scene(records);
    window.click("Scene/Barrel");
    EXPECT_EQ(shown("Inspector/Name"), "Barrel");
    window.press("Q");
    window.click("Scene/Spawn");
    EXPECT_EQ(shown("Inspector/Name"), "Spawn");
}

TEST_F(Reworking, AltDragsACopyAndDuplicateGoesAsFarAgain) {
    open_scene(expanded_tower());
    select("Guard Tower");
    const Vec2 start = position("Guard Tower");
    window.press("Q");
    window.drag("Scene/Flag", {2 * zoom(), 0}, {{"keys", "Alt"}});
    EXPECT_EQ(position("Guard Tower"), start);
    EXPECT_NEAR(number_of(shown("Inspector/Position/X")), start.x + 2, 0.05);
    window.press("Ctrl+D");
    EXPECT_NEAR(number_of(shown("Inspector/Position/X")), start.x + 4, 0.1);
    EXPECT_EQ(window.run("edit.history").at("undo").as_array().size(), 2U);
}

TEST_F(Reworking, AnInstanceWithoutItsPrefabNamesItWhenItCannotBeMoved) {
    open_scene(parse_json(R"([{"id": "k", "name": "Keep", "prefabId": "royal_keep"}])").as_array());
    EXPECT_THAT(window.refusal("prefab.transform-world", {{"entity", "k"}, {"move", "1,0"}}),
                testing::AllOf(testing::HasSubstr("'Keep' needs its prefab"), testing::HasSubstr("royal_keep")));
}

TEST_F(Reworking, ABoxSurvivesPassingOverAHandle) {
    open_scene(records_of({plain_record("a", "Apple", "", 0, xyz(0, 0)), plain_record("b", "Pear", "", 1, xyz(6, 3))}));
    select("Apple");
    window.drag_to("Scene/Pear", "Scene/Move X", {{"at", JsonArray{1.5, -0.5}}});
    EXPECT_EQ(shown("Inspector/Name"), "Pear");
}

TEST_F(Reworking, ANewGameProjectIsListedWhole) {
    window.run("prefab.new-project", {{"path", folder / "port"}, {"game", true}});
    window.click("Tabs/Assets");
    EXPECT_TRUE(comes_to_have("Assets/gameData"));
}

TEST_F(Reworking, AGroupStandsOnTheGridWhileSnapping) {
    open_scene(
        records_of({plain_record("a", "Apple", "", 0, xyz(0, 0)), plain_record("b", "Pear", "", 1, xyz(2, 0.6))}));
    window.press("Shift+G");
    window.press("Ctrl+A");
    window.press("Ctrl+G");
    EXPECT_EQ(position("Group"), (Vec2{1, 0.5}));
    EXPECT_EQ(position("Apple"), (Vec2{-1, -0.5}));
}

TEST_F(Reworking, SeveralAreRenamedAtOnceFromTheKeyboard) {
    open_scene(records_of({plain_record("a", "Apple"), plain_record("b", "Pear", "", 1)}));
    window.press("Ctrl+A");
    window.press("F2");
    window.type("Fruit");
    window.press("Enter");
    EXPECT_EQ(tree(), "Fruit Fruit");
}

TEST_F(Reworking, DownAndEnterAfterANewFieldsNameAddIt) {
    open_scene(records_of({plain_record("a", "Apple")}));
    select("Apple");
    window.click("Inspector/Sprite Renderer/Component Options");
    window.type("weight");
    window.press("Down");
    window.press("Enter");
    EXPECT_EQ(field("Apple", 1, "weight"), 0.0);
}

TEST_F(Reworking, ALargeNewPrefabStartsFolded) {
    save_two_towers_as_prefab();
    EXPECT_TRUE(window.has("Hierarchy/Group"));
    EXPECT_FALSE(window.has("Hierarchy/Guard Tower"));
    window.double_click("Prefabs/Group");
    EXPECT_EQ(window.widgets("Hierarchy/Guard Tower").size(), 2);
    EXPECT_FALSE(window.has("Hierarchy/Flag"));
}

TEST_F(Reworking, WhatASearchFoundStaysInSightOnceItEnds) {
    save_two_towers_as_prefab();
    window.enter("Hierarchy/Search", "helmet");
    select("Helmet");
    window.click("Hierarchy/Search");
    window.press("Escape");
    EXPECT_EQ(window.widget("Hierarchy/Helmet").at("selected"), true);
}

TEST_F(Reworking, SelectAllAfterASearchTakesOnlyWhatItFound) {
    save_two_towers_as_prefab();
    window.enter("Hierarchy/Search", "helmet");
    window.press("Ctrl+A");
    EXPECT_EQ(window.widget("Hierarchy/Helmet").at("selected"), true);
    EXPECT_EQ(window.widget("Hierarchy/Guard").at("selected"), false);
}

TEST_F(Reworking, TheLastOfThousandsOfFieldsCanBeEdited) {
    JsonObject prices;
    for (int item = 0; item < 1200; ++item) prices["p" + std::to_string(item)] = item;
    const JsonArray components{JsonObject{{"type", "game.Prices"}, {"properties", prices}}};
    open_scene({JsonObject{{"id", "shop"}, {"name", "Shop"}, {"components", components}}});
    select("Shop");
    window.enter("Inspector/Prices/P1199", "7");
    EXPECT_EQ(field("Shop", 0, "p1199"), 7);
}

TEST_F(Reworking, AWideInstanceShowsEachEditOfItAndOfItsPrefab) {
    JsonObject prices, dearer;
    for (int item = 0; item < 1200; ++item) prices["p" + std::to_string(item)] = 1;
    for (int item = 2; item < 1200; ++item) dearer["p" + std::to_string(item)] = 2;
    JsonObject root = plain_record("r", "Shop");
    root["components"] = JsonArray(1, JsonObject{{"type", "Prices"}, {"properties", prices}});
    const std::string shop = folder.write("shop.prefab", prefab_text("shop", records_of({root})));
    open(shop);
    open_scene(records_of({instance_record("s", "shop", "", "", JsonObject{{"Prices", dearer}})}));
    window.run("prefab.select", {{"entity", "s"}});
    EXPECT_TRUE(window.shows("Over 1000 overrides"));
    const auto set_in_prefab = [&](const char* name, const Json& value) {
        window.run("prefab.set",
                   {{"path", shop}, {"entity", "r"}, {"component", "Prices"}, {"field", name}, {"value", value}});
        open(scene);
    };
    for (int value = 5; value < 8; ++value) {
        window.enter("Inspector/Prices/P0", std::to_string(value));
        set_in_prefab("p1", -value);
        EXPECT_EQ(number_of(shown("Inspector/Prices/P0")), value);
        EXPECT_TRUE(is_bold("Inspector/Prices/P0"));
        EXPECT_EQ(number_of(shown("Inspector/Prices/P1")), -value);
    }
    window.run("prefab.reset", {{"component", "Prices"}, {"field", "p0"}});
    EXPECT_EQ(number_of(shown("Inspector/Prices/P0")), 1);
    EXPECT_FALSE(is_bold("Inspector/Prices/P0"));
    set_in_prefab("p1", nullptr);
    EXPECT_FALSE(window.has("Inspector/Prices/P1"));
    // Its override is kept, after the prefab's own fields.
    set_in_prefab("p2", nullptr);
    EXPECT_EQ(number_of(shown("Inspector/Prices/P2")), 2);
    window.run("prefab.remove-component", {{"component", "Prices"}});
    EXPECT_FALSE(window.has("Inspector/Prices/P0"));
}

TEST_F(Reworking, NestedInstancesAreSelectedToo) {
    save_two_towers_as_prefab();
    window.right_click("Prefabs/Guard Tower");
    window.click("Select Instances");
    EXPECT_TRUE(window.shows("2 entities"));
    EXPECT_EQ(shown("Inspector/Name"), "Guard Tower");
}

TEST_F(Reworking, AVariantSpeaksOfItselfAsOne) {
    open(folder.write("keep.prefab.json", R"({"id": "keep", "gameObjects": [{"id": "k", "prefabId": "tower"},
        {"id": "moat", "name": "Moat", "parentId": "k"}]})"));
    select("Moat");
    EXPECT_TRUE(window.shows("Added to This Variant"));
    select("Flag");
    window.press("Delete");
    EXPECT_TRUE(window.shows("Flag comes from Guard Tower"));
}

TEST_F(Reworking, TheImpactTellsARepeatedChangeOnce) {
    save_two_towers_as_prefab();
    open(prefab);
    select("Flag");
    window.enter(z_field, "31");
    ASSERT_TRUE(comes_to_have("Impact/Group in main.scene (holds 2)"));
    EXPECT_FALSE(window.shows(", and "));
    undo();
    window.run("prefab.add-component", {{"component", "WindVane"}});
    EXPECT_TRUE(window.eventually([&] { return window.shows("Flag: Wind Vane added"); }));
}

TEST_F(Reworking, ADeletedPartIsNotCalledByItsMadeUpId) {
    folder.write("hut.prefab.json", R"({"id": "hut", "gameObjects": [{"id": "root", "name": "Hut"}]})");
    open_scene(parse_json(R"([{"id": "h", "prefabId": "hut"},
        {"id": "c", "parentId": "h", "prefabId": "hut", "prefabNodeId": "a137873b"}])")
                   .as_array());
    window.click("Hierarchy/Deleted part");
    EXPECT_TRUE(window.has("Inspector/Reset All"));
    EXPECT_FALSE(window.has("Inspector/Apply All"));
}

TEST_F(Reworking, AssetsKeepsTheScenesFolderWhileItsPrefabIsEdited) {
    const std::string below = folder.write("parts/keep.prefab.json", drawn_tower_text());
    open(scene);
    window.click("Tabs/Assets");
    ASSERT_TRUE(comes_to_have("Assets/main.scene"));
    open(below);
    window.click("Tabs/Assets");
    EXPECT_TRUE(window.has("Assets/main.scene"));
    open(folder / "parts");
    EXPECT_TRUE(comes_to_have("Assets/keep.prefab.json"));
    EXPECT_FALSE(window.has("Assets/main.scene"));
}

TEST_F(Reworking, AnImportStartsWhereTheLastOneEnded) {
    const std::string image = folder.write("drafts/stones.png", encode_png(Bitmap(32, 16, rgb(0x808080))));
    open_scene({});
    window.menu("File/Import/Sprite Sheet…");
    window.enter("Import Sprite Sheet/Name", image);
    window.click("Slice Sprite Sheet/Cancel");
    window.menu("File/Import/Sprite Sheet…");
    EXPECT_TRUE(comes_to_have("Import Sprite Sheet/stones.png"));
}

} // namespace
} // namespace diorama::prefab::test
