// Placing, overriding, locking and playing instances.
#include "desk.hpp"

namespace diorama::prefab::test {
namespace {

using Instances = Desk;

TEST_F(Instances, ADroppedPrefabIsAWholeTreeAndOneStep) {
    folder.write("rock.prefab.json", prefab_text("rock", records_of({plain_record("r", "Rock")}), "Rock"));
    open_scene({});
    window.drag_to("Prefabs/Guard Tower", "Scene/Origin", {{"to-at", JsonArray{1, 0}}});
    EXPECT_EQ(tree(), whole_tower);
    EXPECT_NEAR(length(position("Guard Tower") - Vec2{1, 1}), 0, 0.1);
    for (const char* name : {"Guard", "Helmet", "Spear", "Flag"})
        EXPECT_TRUE(window.has(std::string("Hierarchy/") + name));
    undo();
    EXPECT_EQ(tree(), "");
    window.menu("Edit/Redo");
    EXPECT_EQ(tree(), whole_tower);

    window.drag_to("Prefabs/Rock", "Hierarchy/Flag");
    EXPECT_EQ(tree(), "Guard Tower(Guard(Helmet Spear) Flag(Rock))");
    for (int drop = 0; drop < 3; ++drop) window.drag_to("Prefabs/Guard Tower", "Scene/Canvas");
    save();
    std::set<std::string> ids;
    for (const Json& record : records_in(scene)) ids.emplace(text_at(record, "id"));
    EXPECT_EQ(ids.size(), 21);
}

TEST_F(Instances, ADuplicateHasItsOwnChildrenAndOverrides) {
    open_scene(expanded_tower());
    select("Guard Tower");
    window.press("Ctrl+D");
    const JsonArray all = resolved_entities();
    ASSERT_EQ(all.size(), 10);
    EXPECT_EQ(all[7].at("prefabNodeId"), "helmet");
    EXPECT_EQ(all[7].at("parentId"), all[6].at("id"));
    EXPECT_NE(all[6].at("id"), "t-guard");
    window.run("prefab.select", {{"entity", all[7].at("id")}});
    window.enter(z_field, "20");
    EXPECT_EQ(z_index("t-helmet"), 17);
    EXPECT_EQ(z_index(text_at(all[7], "id")), 20);
}

TEST_F(Instances, AMissingChildIsMadeAndAnOrphanIsFlagged) {
    JsonArray records = expanded_tower();
    records[2].as_object()["prefabNodeId"] = "plume";
    records[2].as_object()["name"] = "Plume";
    open_scene(records);
    EXPECT_EQ(entity("Helmet").at("parentId"), "t-guard");
    EXPECT_TRUE(window.has("Hierarchy/Helmet"));
    select("Plume");
    EXPECT_TRUE(window.shows("has no node plume"));
}

TEST_F(Instances, OverridesAreBoldAndResetToTheirOwnNodesDefault) {
    open_scene(expanded_tower());
    select("Guard Tower");
    window.enter("Inspector/Position/X", "5");
    window.enter("Inspector/Position/Y", "3");
    EXPECT_TRUE(is_bold("Inspector/Position/X"));
    EXPECT_EQ(position("t"), (Vec2{5, 3}));
    window.click("Inspector/Position/Reset");
    EXPECT_EQ(position("t"), (Vec2{0, 0}));

    select("Guard");
    EXPECT_FALSE(is_bold(z_field));
    window.enter(z_field, "15");
    EXPECT_TRUE(is_bold(z_field));
    window.click("Z Index/Reset");
    EXPECT_EQ(shown(z_field), 10.0);

    window.click("Scene/Helmet");
    EXPECT_TRUE(window.shows("Helmet in Guard Tower"));
    EXPECT_TRUE(window.has("Inspector/1 override"));
    EXPECT_TRUE(is_bold(z_field));
    window.click("Z Index/Reset");
    EXPECT_EQ(shown(z_field), 12.0);
    EXPECT_FALSE(is_bold(z_field));

    window.click("Inspector/Sprite Renderer/Sprite");
    window.click("Sprite 3");
    EXPECT_EQ(field("Helmet", 1, "sprite"), "blocks.png#3");
    EXPECT_TRUE(is_bold("Inspector/Sprite Renderer/Sprite"));
    window.click("Sprite/Reset");
    EXPECT_EQ(field("Helmet", 1, "sprite"), "blocks.png#2");
}

TEST_F(Instances, ResetAllTouchesOneEntityAndTheRestSurviveASave) {
    open_scene(compact_tower());
    select("Guard Tower");
    window.enter(z_field, "6");
    select("Guard");
    window.enter(z_field, "15");
    select("Helmet");
    window.click("Inspector/Reset All");
    save();
    window.run("file.close");
    open(scene);
    EXPECT_EQ((JsonArray{z_index("t"), z_index("Guard"), z_index("Helmet")}), (JsonArray{6, 15, 12}));
}

TEST_F(Instances, OverridesShowBesideDefaultsAndApplyToThePrefab) {
    open_scene(expanded_tower());
    select("Helmet");
    window.click("Inspector/1 override");
    EXPECT_TRUE(window.has("Overrides/Helmet: Z Index/12"));
    EXPECT_TRUE(window.has("Overrides/Helmet: Z Index/17"));
    window.click("Overrides/Apply to Prefab");
    EXPECT_TRUE(window.shows("No overrides"));
    save();
    EXPECT_EQ(saved_z_index(prefab, 2), 17);
}

TEST_F(Instances, OverriddenSpritesOfOneFolderShowTheirNames) {
    open_scene(expanded_tower());
    window.run("file.open", {{"path", prefab}});
    window.run("prefab.set",
               {{"entity", "helmet"}, {"component", "SpriteRenderer"}, {"field", "sprite"}, {"value", "art/a.png#0"}});
    window.run("file.open", {{"path", scene}});
    select("Helmet");
    window.click("Inspector/1 override");
    const auto show = [&](const char* sprite) {
        window.run("prefab.set", {{"component", "SpriteRenderer"}, {"field", "sprite"}, {"value", sprite}});
    };
    show("art/a.png#1");
    EXPECT_TRUE(window.has("Overrides/Helmet: Sprite/a.png#0"));
    EXPECT_TRUE(window.has("Overrides/Helmet: Sprite/a.png#1"));
    show("more/a.png#0");
    EXPECT_TRUE(window.shows("more/a.png#0"));
}

TEST_F(Instances, ANarrowOverridesPanelPutsTheValueBelowItsField) {
    open_scene(expanded_tower());
    select("Helmet");
    window.click("Inspector/1 override");
    window.run("view.scale", {{"scale", 1.5}});
    const auto top_of = [&](const char* widget) { return number_of(window.widget(widget).at("bounds").at(1)); };
    EXPECT_GT(top_of("Overrides/Helmet: Z Index/17"), top_of("Overrides/Helmet: Z Index/Reset") + 10);
    window.click("Overrides/Reset");
    EXPECT_TRUE(window.shows("No overrides"));
}

TEST_F(Instances, ChildrenAreLockedInPlace) {
    open_scene(expanded_tower());
    window.drag_to("Hierarchy/Helmet", "Hierarchy/Flag");
    window.press("Delete");
    EXPECT_EQ(tree(), whole_tower);
    EXPECT_TRUE(window.shows("Helmet is part of a prefab"));
    window.right_click("Hierarchy/Helmet");
    for (const char* item : {"Delete", "Unparent", "Duplicate"}) EXPECT_FALSE(window.has(item)) << item;
    window.click("Hierarchy/Edit Prefab");
    EXPECT_TRUE(window.shows("Editing prefab Guard Tower"));
    EXPECT_EQ(shown(z_field), 12.0);
}

TEST_F(Instances, ChildrenHaveAnIconOfTheirOwn) {
    JsonArray records = expanded_tower();
    records.push_back(plain_record("plume", "Plume", "t-guard", 2));
    open_scene(records);
    const Bitmap picture = screenshot();
    const auto blue_pixels = [&](const std::string& name) {
        const Box row = bounds_of("Hierarchy/" + name);
        int count = 0;
        for (auto y = static_cast<int>(row.min.y); y < row.max.y; ++y)
            for (auto x = static_cast<int>(row.min.x); x < row.max.x; ++x)
                count += (picture.at(x, y) >> 16 & 255) > (picture.at(x, y) & 255) + 60 ? 1 : 0;
        return count;
    };
    EXPECT_GT(blue_pixels("Guard"), 10);
    EXPECT_GT(blue_pixels("Helmet"), 10);
    EXPECT_NE(blue_pixels("Guard Tower"), blue_pixels("Helmet"));
    EXPECT_EQ(blue_pixels("Plume"), 0);
}

TEST_F(Instances, DeletingARootAsksAndTakesItsTree) {
    JsonArray records = expanded_tower();
    records.push_back(plain_record("well", "Well", "", 1));
    open_scene(records);
    select("Guard Tower");
    window.press("Delete");
    EXPECT_TRUE(window.shows("4 descendants"));
    window.press("Enter");
    EXPECT_EQ(tree(), "Well");
    undo();
    EXPECT_EQ(tree(), std::string(whole_tower) + " Well");

    select("Guard Tower");
    select("Helmet", {{"keys", "Ctrl"}});
    select("Well", {{"keys", "Ctrl"}});
    window.press("Delete");
    window.press("Enter");
    EXPECT_EQ(tree(), "");
}

TEST_F(Instances, SaveAsPrefabShowsItsTreeAndBakesOrNests) {
    JsonArray records = expanded_tower();
    records[0].as_object()["parentId"] = "camp";
    records.push_back(plain_record("camp", "Camp"));
    open_scene(records);
    for (const std::string name : {"Baked", "Nested"}) {
        select("Camp");
        window.menu("Scene/Save As Prefab…");
        EXPECT_TRUE(window.has("Save As Prefab/Helmet"));
        window.click("Save As Prefab/Guard/Toggle");
        EXPECT_FALSE(window.has("Save As Prefab/Helmet"));
        window.click("Replace Original");
        if (name == "Baked") {
            window.click("Inner Instances");
            window.click("Bake into plain entities");
        }
        window.enter("Save As Prefab/Name", name);
        EXPECT_TRUE(window.has("Prefabs/" + name));
    }
    JsonArray baked = records_in(folder / "prefabs/baked.prefab.json");
    ASSERT_EQ(baked.size(), 6);
    EXPECT_EQ(baked[3].at("parentId"), baked[2].at("id"));
    EXPECT_EQ(properties_in(baked[3], 1).at("zIndex"), 17);
    EXPECT_EQ(records_in(folder / "prefabs/nested.prefab.json").at(1).at("prefabId"), "tower");
}

TEST_F(Instances, PlayShowsWhatAGameGets) {
    JsonArray records = expanded_tower();
    records[0].as_object()["componentOverrides"] = JsonObject{{sprite_type, JsonObject{{"hat", "top"}}}};
    records[2].at("componentOverrides").at(sprite_type).as_object()["componentKey"] = "top";
    // Between the Helmet's default z and its override, and in the same place.
    records.push_back(plain_record("veil", "Veil", "", 1, xyz(0, 1.3), 14));
    properties_in(records.back(), 1)["sprite"] = "blocks.png#0";
    open_scene(records);
    window.run("prefab.set-camera", {{"position", "0,1.3"}});
    window.press("F5");
    EXPECT_TRUE(window.shows("6 objects"));
    EXPECT_EQ(colour_on("Scene/Game"), block_colours[2]);
    select("Helmet");
    EXPECT_EQ(shown("Inspector/Parent"), "Guard");
    EXPECT_EQ(shown(z_field), "17");
    select("Guard Tower");
    EXPECT_EQ(shown("Inspector/Hat"), "Helmet: Sprite Renderer");
    select("Veil");
    EXPECT_EQ(shown("Inspector/Parent"), "none");
    window.press("F5");
    EXPECT_TRUE(window.has("Scene/Canvas"));
}

} // namespace
} // namespace diorama::prefab::test
