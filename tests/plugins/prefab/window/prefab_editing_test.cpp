// A prefab in its own tab, and what its edits do to scenes.
#include "desk.hpp"

namespace diorama::prefab::test {
namespace {

class PrefabEditing : public Desk {
protected:
    PrefabEditing() { open(prefab); }

    void delete_selected(bool confirm = false) {
        window.press("Delete");
        if (confirm) window.press("Enter");
    }
    // The impact is worked out beside the window.
    bool comes_to_show(std::string_view words) {
        return window.eventually([&] { return window.shows(words); });
    }
};

TEST_F(PrefabEditing, TheInspectorShowsAnyNodeAndTheFilesDetailsOnlyOnTheRoot) {
    EXPECT_EQ(tree(), whole_tower);
    select("Helmet");
    EXPECT_EQ(shown(z_field), 12.0);
    select("Guard");
    EXPECT_EQ(shown(z_field), 10.0);
    EXPECT_FALSE(window.has("Inspector/Display Name"));
    select("Guard Tower");
    window.enter("Inspector/Category", "Forts");
    window.click("Scene/Save Prefab");
    EXPECT_EQ(parse_json(read_file(prefab)).at("category"), "Forts");
}

TEST_F(PrefabEditing, NewComponentsAndChildrenAreSavedAndReachInstances) {
    select("Helmet");
    window.click("Add Component");
    window.type("Shiny");
    window.click("New type Shiny");
    window.click("Inspector/Shiny/Component Options");
    window.enter("New Field", "gloss");
    window.click("Add as Number");
    window.enter("Inspector/Gloss", "0.25");
    window.right_click("Hierarchy/Guard");
    window.click("Add Child");
    window.click("Add Child/Entity");
    save();
    const std::string saved = read_file(prefab);
    const JsonArray records = records_in(prefab);
    EXPECT_EQ(records[2].at("components").at(2), parse_json(R"({"type": "Shiny", "properties": {"gloss": 0.25}})"));
    const auto added = std::ranges::find(records, "Entity", [](const Json& record) { return text_at(record, "name"); });
    ASSERT_NE(added, records.end());
    EXPECT_EQ(added->at("parentId"), "guard");
    EXPECT_EQ(text_at(*added, "id").size(), 8);
    save();
    EXPECT_EQ(read_file(prefab), saved);
    open(scene);
    EXPECT_EQ(tree(), "Guard Tower(Guard(Helmet Spear Entity) Flag)");
}

TEST_F(PrefabEditing, DeletingANodeTakesItsChildrenUntilUndone) {
    const std::string original = read_file(prefab);
    select("Guard");
    delete_selected(true);
    save();
    EXPECT_EQ(records_in(prefab).size(), 2);
    undo();
    EXPECT_EQ(tree(), whole_tower);
    window.menu("Edit/Redo");
    EXPECT_EQ(tree(), "Guard Tower(Flag)");
    undo();
    save();
    EXPECT_EQ(read_file(prefab), original);
}

TEST_F(PrefabEditing, ReorderingIsSavedRevertedOrDiscarded) {
    window.drag_to("Hierarchy/Spear", "Hierarchy/Helmet", {{"to-at", JsonArray{0.5, 0.1}}});
    EXPECT_EQ(tree(), "Guard Tower(Guard(Spear Helmet) Flag)");
    window.click("Scene/Revert");
    window.press("Enter");
    EXPECT_EQ(tree(), whole_tower);

    window.drag_to("Hierarchy/Helmet", "Hierarchy/Spear", {{"to-at", JsonArray{0.5, 0.9}}});
    save();
    std::map<std::string, Json> orders;
    for (const Json& record : records_in(prefab)) orders[std::string(text_at(record, "id"))] = record.at("order");
    EXPECT_LT(number_of(orders["spear"]), number_of(orders["helmet"]));

    const std::string saved = read_file(prefab);
    select("Flag");
    delete_selected();
    window.press("Ctrl+W");
    window.click("Don't Save");
    EXPECT_EQ(read_file(prefab), saved);
}

TEST_F(PrefabEditing, TheRootSaysWhyItStays) {
    select("Guard Tower");
    window.press("Delete");
    EXPECT_TRUE(window.shows("is the prefab's one root"));
    EXPECT_EQ(tree(), whole_tower);
}

TEST_F(PrefabEditing, APrefabOfOneNodeIsEditedAlike) {
    const std::string rock =
        folder.write("rock.prefab.json", prefab_text("rock", records_of({plain_record("r", "Rock")})));
    open(rock);
    select("Rock");
    window.enter(z_field, "4");
    save();
    EXPECT_EQ(saved_z_index(rock, 0), 4);
}

TEST_F(PrefabEditing, AnEntityAddedBelowAnInstanceIsAppliedFromTheInspectorOrTheOverrides) {
    JsonArray records = compact_tower();
    records.push_back(plain_record("plume", "Plume", "t/helmet"));
    open_scene(records);
    select("Plume");
    window.click("Inspector/Apply to Guard Tower");
    EXPECT_EQ(entity("Plume").at("prefabId"), "tower");
    undo();
    EXPECT_EQ(entity("Plume").at("id"), "plume");
    select("Guard Tower");
    window.click("Inspector/1 override");
    window.click("Overrides/Plume/Apply to Prefab");
    open(prefab);
    EXPECT_EQ(tree(), "Guard Tower(Guard(Helmet(Plume) Spear) Flag)");
}

TEST_F(PrefabEditing, ArrowsStepThroughAddComponent) {
    select("Helmet");
    window.click("Add Component");
    window.type("Spri");
    for (const char* key : {"Down", "Enter"}) window.press(key); // from the first match, which is lit
    EXPECT_EQ(entity("Helmet").at("components").at(2).at("type"), "Spri");
    window.click("Add Component");
    for (const char* key : {"Down", "Enter"}) window.press(key);
    EXPECT_EQ(entity("Helmet").at("components").as_array().size(), 4);
}

TEST_F(PrefabEditing, ThePickerGoesByName) {
    folder.write("a.prefab", prefab_text("a", tower_nodes(), "Well"));
    open(folder.write("z.prefab", prefab_text("z", tower_nodes(), "barn")));
    window.frames(10);
    EXPECT_LT(bounds_of("Prefabs/barn").min.x, bounds_of("Prefabs/Guard Tower").min.x);
    EXPECT_LT(bounds_of("Prefabs/Guard Tower").min.x, bounds_of("Prefabs/Well").min.x);
}

TEST_F(PrefabEditing, TheImpactNamesInstancesInClosedScenes) {
    select("Flag");
    window.enter(z_field, "1");
    ASSERT_TRUE(comes_to_show("1 instance changes"));
    window.click("Scene/1 instance changes");
    window.click("Impact/Guard Tower in main.scene");
    EXPECT_EQ(z_index("t-flag"), 1);
}

TEST_F(PrefabEditing, LostOverridesAreRetargetedOrDroppedInOneStep) {
    const std::string other = folder.write("other.scene", scene_text(compact_tower()));
    window.run("file.close");
    open(prefab);
    select("Helmet");
    delete_selected();
    ASSERT_TRUE(comes_to_show("2 overrides lose their target"));
    window.click("Scene/2 overrides lose their target");
    window.click("Impact/Helmet/Drop");
    ASSERT_TRUE(comes_to_show("2 instances change"));
    undo();
    ASSERT_TRUE(comes_to_show("2 overrides lose their target"));
    window.click("Impact/Helmet/Retarget");
    window.click("Retarget/Spear");
    save();
    for (const std::string& file : {scene, other}) {
        EXPECT_THAT(read_file(file), testing::Not(HasSubstr("helmet")));
        open(file);
        EXPECT_EQ(z_index("Spear"), 17);
    }
}

TEST_F(PrefabEditing, MissingPartsThatHoldNothingAreClearedAtOnce) {
    window.run("prefab.delete", {{"entity", "guard,flag"}, {"yes", true}});
    save();
    open(scene);
    window.run("prefab.select", {{"entity", "t-flag"}});
    window.click("Inspector/Clear 2 Missing Parts");
    std::vector<std::string> left;
    for (const Json& each : resolved_entities()) left.emplace_back(text_at(each, "id"));
    EXPECT_THAT(left, testing::UnorderedElementsAre("t", "t-guard", "t-helmet"));
}

TEST_F(PrefabEditing, ARemovedNodeLeavesAFlaggedOrphan) {
    select("Helmet");
    delete_selected();
    save();
    open(scene);
    EXPECT_EQ(entity("t-helmet").at("broken"), true);
    window.run("prefab.select", {{"entity", "t-helmet"}});
    EXPECT_TRUE(window.shows("Its overrides are kept"));
}

} // namespace
} // namespace diorama::prefab::test
