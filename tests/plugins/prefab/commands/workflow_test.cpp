#include "tower_project.hpp"

namespace diorama::prefab::test {

TEST_F(TowerProject, PlacesOverridesResetsSavesAndPlays) {
    EXPECT_EQ(tree(tower), tower_tree);
    const std::string root = place(empty);
    EXPECT_EQ(tree(empty), tower_tree);
    const std::string guard = id_of(empty, "Guard"), helmet = id_of(empty, "Helmet");
    const auto override_all = [&] {
        run(empty, "prefab.set",
            {{"entity", root}, {"component", "Transform"}, {"field", "localPosition"}, {"value", JsonArray{5, 3, 0}}});
        set_z(empty, guard, 15);
        set_z(empty, helmet, 17);
        run(empty, "prefab.set",
            {{"entity", helmet}, {"component", "SpriteRenderer"}, {"field", "sprite"}, {"value", "gear.png#3"}});
    };
    override_all();
    JsonArray defaults;
    for (const Json& override : overrides(empty)) {
        defaults.push_back(override.at("default"));
        run(empty, "prefab.reset",
            {{"entity", override.at("entity")},
             {"component", override.at("component")},
             {"field", override.at("field")}});
    }
    EXPECT_EQ(defaults, (JsonArray{xyz(0, 0), 10, 12, ""}));
    EXPECT_EQ(values(empty), values(tower));

    override_all();
    run(empty, "prefab.reset", {{"entity", helmet}});
    EXPECT_EQ(overrides(empty).size(), 2);
    undo(empty);
    const JsonArray before = resolve(empty);
    reopen(empty);
    EXPECT_EQ(resolve(empty), before);
    const Json stored = parse_json(read_file(empty)).at("gameObjects").at(2);
    EXPECT_EQ(stored.at("prefabNodeId"), "helmet");
    EXPECT_EQ(text_at(stored, "parentId"), guard);
    EXPECT_EQ(stored.at("componentOverrides").at(sprite_type).at("zIndex"), 17);

    const Json played = run(empty, "prefab.runtime").at("objects").at(2);
    EXPECT_EQ(text_at(played, "parentId"), guard);
    EXPECT_EQ(played.at("position"), (JsonArray{5.0, 4.3}));
}

TEST_F(TowerProject, InstancesAreIndependentAndFollowTheirPrefab) {
    place(empty);
    place(empty);
    set_z(empty, id_of(empty, "Helmet", 0), 17);
    set_z(empty, id_of(empty, "Helmet", 1), 20);
    save(empty);
    run(empty, "file.close");

    const std::string shield = id_from(tower, "prefab.add-entity", {{"name", "Shield"}, {"parent", "guard"}});
    EXPECT_THAT(shield, testing::MatchesRegex("[0-9a-f]{8}"));
    run(tower, "prefab.delete", {{"entity", "guard"}});
    EXPECT_EQ(tree(tower), ">Guard Tower, Guard Tower>Flag");
    undo(tower);
    save(tower);
    EXPECT_EQ(run(tower, "file.save").at("written"), false);
    EXPECT_EQ(named(empty, "Shield").size(), 2);
    EXPECT_EQ(z(empty, "Helmet", 0), 17);
    EXPECT_EQ(z(empty, "Helmet", 1), 20);

    run(tower, "prefab.delete", {{"entity", "helmet"}});
    EXPECT_THAT(to_json(run(tower, "file.save").at("notes")), HasSubstr("2 overrides in empty.scene"));
    const auto checked = run_diorama({"prefab", "check", empty});
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.json().at("problems").as_array().size(), 2);
    EXPECT_THAT(checked.errors, HasSubstr("Prefab node 'helmet' not found in 'tower'"));
}

TEST_F(TowerProject, DiscardedPrefabEditsLeaveItsInstances) {
    place(empty);
    set_z(tower, "flag", 1);
    EXPECT_EQ(z(empty, "Flag"), 1);
    run(tower, "file.close", {{"yes", true}});
    EXPECT_EQ(z(empty, "Flag"), 15);
}

TEST_F(TowerProject, DeletingASelectionAsksAndPassesOverLockedChildren) {
    const std::string root = place(empty), helmet = id_of(empty, "Helmet");
    const std::string other = id_from(empty, "prefab.add-entity", {});
    EXPECT_THAT(refusal(empty, "prefab.delete", {{"entity", helmet}}), HasSubstr("locked"));
    EXPECT_THAT(refusal(tower, "prefab.delete", {{"entity", "root"}}), HasSubstr("root"));
    run(empty, "prefab.select", {{"entity", JsonArray{root, helmet, other}}});
    EXPECT_THAT(refusal(empty, "prefab.delete"), HasSubstr("4 descendants"));
    EXPECT_EQ(run(empty, "prefab.delete", {{"yes", true}}).at("deleted"), 6);
}

TEST_F(TowerProject, PastesBetweenFormsWithFreshIds) {
    const std::string compact = folder.write("compact.scene", scene_text(compact_tower()));
    run(compact, "prefab.add-entity", {{"name", "Plume"}, {"parent", "t/helmet"}});
    run(compact, "prefab.copy", {{"entity", "t"}});
    run(empty, "prefab.paste");
    run(empty, "prefab.paste");
    save(empty);
    EXPECT_EQ(tree(empty), tree(compact) + ", " + tree(compact));
    EXPECT_EQ(z(empty, "Helmet", 1), 17);
    EXPECT_EQ(parse_json(read_file(empty)).at("gameObjects").as_array().size(), 12);
    EXPECT_EQ(run(empty, "prefab.check").at("problems"), JsonArray());
    EXPECT_THAT(refusal(empty, "prefab.paste", {{"text", "hello"}}), HasSubstr("no entities"));
}

TEST_F(TowerProject, ImpactSeesClosedAndNestedUsesAndRepairsThem) {
    const std::string level = folder.write("level.scene", scene_text(expanded_tower()));
    folder.write("prefabs/keep.prefab",
                 prefab_text("keep", records_of({plain_record("k", "Keep"), instance_record("east", "tower", "k")})));
    JsonObject keep = instance_record("a", "keep");
    keep["childOverrides"] = JsonObject{{"east/helmet", JsonObject{{"componentOverrides", z_override(3)}}}};
    const std::string nested =
        folder.write("nested.scene", scene_text(records_of({keep, plain_record("p", "Plume", "a/east/helmet")})));

    set_z(tower, "helmet", 13);
    Json impact = run(tower, "prefab.impact");
    EXPECT_EQ(impact.at("instanceCount"), 3);
    ASSERT_EQ(impact.at("instances").as_array().size(), 1);
    EXPECT_EQ(impact.at("instances").at(0).at("changes").at(0), "Helmet: SpriteRenderer.zIndex");

    run(tower, "prefab.delete", {{"entity", "helmet"}});
    impact = run(tower, "prefab.impact");
    ASSERT_EQ(impact.at("lost").as_array().size(), 3);
    EXPECT_EQ(impact.at("lost").at(1).at("node"), "helmet");
    run(tower, "prefab.retarget", {{"node", "helmet"}, {"to-node", "spear"}});
    EXPECT_EQ(z(level, "Spear"), 17);
    EXPECT_EQ(z(nested, "Spear"), 3);
    EXPECT_THAT(tree(nested), HasSubstr("Spear>Plume"));
    EXPECT_EQ(run(tower, "prefab.impact").at("lost"), JsonArray());

    undo(tower);
    run(tower, "prefab.drop");
    save(tower);
    EXPECT_EQ(run_diorama({"prefab", "check", folder.path().string()}).json().at("problems"), JsonArray());
    EXPECT_EQ(named(nested, "Plume").size(), 1);
}

TEST_F(TowerProject, DiffsByEntityAndFieldAndKeepsWhatOneSideDeleted) {
    const std::string base = folder.write("base.scene", scene_text(expanded_tower()));
    const std::string ours = folder.write("ours.scene", to_json(parse_json(read_file(base))));
    const std::string theirs = folder.write("theirs.scene", scene_text({}));
    EXPECT_EQ(run_diorama({"prefab", "diff", base, ours}).json().at("changes"), JsonArray());
    set_z(ours, "t-helmet", 18);
    save(ours);
    EXPECT_EQ(
        to_json(run_diorama({"prefab", "diff", base, ours}).json().at("changes")),
        R"([{"entity":"t-helmet","name":"Helmet","component":"SpriteRenderer","field":"zIndex","change":"changed","before":17,"after":18}])");
    const auto merged = run_diorama({"prefab", "merge", base, theirs, ours, "--out", folder / "merged.scene"});
    EXPECT_EQ(merged.status, 1);
    EXPECT_EQ(merged.json().at("conflicts").as_array().size(), 1);
    EXPECT_EQ(values(folder / "merged.scene"), values(ours));
}

TEST_F(TowerProject, TwoPeoplePaintOneLayerAndMergeByCell) {
    folder.copy(diorama::test::examples_of("prefab") / "village/sprites/terrain.png");
    run(empty, "prefab.slice", {{"image", "terrain.png"}, {"cell", "16"}});
    run(empty, "prefab.add-layer", {{"name", "Ground"}});
    const auto paint = [&](const std::string& path, const char* cell, const char* sprite) {
        run(path, "prefab.paint-tiles", {{"layer", "Ground"}, {"at", cell}, {"sprite", sprite}});
        run(path, "prefab.paint-collision", {{"at", cell}});
        save(path);
    };
    paint(empty, "0,0", "terrain.png#0");
    const std::string ours = folder.write("ours.scene", read_file(empty)),
                      theirs = folder.write("theirs.scene", read_file(empty));
    const std::string merged = folder / "merged.scene";
    paint(ours, "1,0", "terrain.png#1");
    run(theirs, "prefab.erase-tiles", {{"layer", "Ground"}, {"at", "0,0"}});
    paint(theirs, "2,0", "terrain.png#2");
    ASSERT_EQ(run_diorama({"prefab", "merge", empty, ours, theirs, "--out", merged}).status, 0);
    EXPECT_EQ(to_json(run(merged, "prefab.tiles").at("layers").at(0).at("cells")),
              R"([[1,0,"terrain.png#1"],[2,0,"terrain.png#2"]])");
    EXPECT_EQ(run(merged, "prefab.tiles").at("collision").at(0).at("cells").as_array().size(), 3);

    paint(theirs, "1,0", "terrain.png#3");
    const auto clash = run_diorama({"prefab", "merge", empty, ours, theirs, "--out", merged});
    EXPECT_EQ(clash.status, 1);
    EXPECT_THAT(clash.errors, HasSubstr("both painted the cell 1, 0"));
    EXPECT_EQ(run_diorama({"prefab", "merge", empty, ours, theirs, "--prefer", "theirs"}).status, 0);
    run(ours, "file.open");
    EXPECT_THAT(to_json(run(ours, "prefab.tiles")), HasSubstr(R"([1,0,"terrain.png#3"])"));
}

TEST_F(TowerProject, CheckExitsOneOnFaultsInAFolder) {
    folder.write("bad.scene", "{\"gameObjects\": [");
    folder.write("lost.scene", scene_text(records_of({instance_record("a", "nowhere")})));
    const auto checked = run_diorama({"prefab", "check", folder.path().string()});
    EXPECT_EQ(checked.status, 1);
    EXPECT_EQ(checked.json().at("problems").at(0).at("file"), "bad.scene");
    EXPECT_EQ(checked.json().at("problems").at(1).at("code"), "missing-prefab");
    EXPECT_THAT(refusal(folder / "lost.scene", "prefab.bake", {{"out", folder / "out.scene"}}),
                HasSubstr("'nowhere' is missing"));
}

TEST_F(TowerProject, AGameProjectIsMadeFromNothingAndAsksBeforeWhatItCannotPlay) {
    const std::string scene(text_at(run(folder / "game", "prefab.new-project", {{"game", true}}), "file"));
    const std::string barrel = folder / "game/gameData/assets/prefabs/barrel.prefab.json";
    run(barrel, "prefab.new-prefab", {{"name", "Barrel"}});
    const std::string id = place(scene, "barrel");
    EXPECT_EQ(tree(scene), ">Barrel");
    run(scene, "prefab.transform", {{"entity", id}, {"position", JsonArray{0.1, 2}}});
    JsonObject adding{{"entity", id}, {"component", "SpriteRenderer"}};
    EXPECT_THAT(refusal(scene, "prefab.add-component", adding), HasSubstr("cannot play"));
    adding["yes"] = true;
    run(scene, "prefab.add-component", adding);
    EXPECT_EQ(run(scene, "prefab.check").at("problems").at(0).at("code"), "unplayable");

    run(scene, "prefab.apply", {{"entity", id}});
    EXPECT_EQ(z(barrel, "Barrel"), 0);
    EXPECT_EQ(field(barrel, "Barrel", "Transform", "localPosition"), xyz(0, 0));
    EXPECT_EQ(run(scene, "prefab.check").at("problems"), JsonArray());
    save(scene);
    EXPECT_THAT(read_file(scene), HasSubstr(R"("prefab": "gameData/assets/prefabs/barrel.prefab.json")"));
    EXPECT_THAT(read_file(text_at(run(scene, "prefab.seed-catalogue"), "file")), HasSubstr("tintColor"));

    std::filesystem::rename(barrel, folder / "game/gameData/assets/keg.prefab.json");
    EXPECT_THAT(to_json(run(scene, "prefab.check")), HasSubstr("is now gameData/assets/keg.prefab.json"));
    run(scene, "prefab.convert", {{"form", "compact"}});
    EXPECT_EQ(run(scene, "prefab.check").at("problems"), JsonArray());
}

TEST_F(TowerProject, AGamesPrefabWithUiIsAskedAboutAndListed) {
    const std::string scene(text_at(run(folder / "game", "prefab.new-project", {{"game", true}}), "file"));
    const std::string id = id_from(scene, "prefab.add-entity", {{"name", "Menu"}});
    run(scene, "prefab.add-component", {{"entity", id}, {"component", "UITransform"}});
    EXPECT_EQ(run(scene, "prefab.check").at("problems"), JsonArray());
    EXPECT_THAT(refusal(scene, "prefab.save-as-prefab", {{"entity", id}}), HasSubstr("UITransform"));
    const std::string menu(text_at(run(scene, "prefab.save-as-prefab", {{"entity", id}, {"yes", true}}), "file"));
    EXPECT_THAT(refusal(scene, "prefab.place", {{"prefab", "menu"}}), HasSubstr("UITransform"));
    run(scene, "prefab.place", {{"prefab", "menu"}, {"yes", true}});
    for (const std::string& file : {scene, menu})
        EXPECT_EQ(run(file, "prefab.check").at("problems").at(0).at("code"), "unplayable");
}

TEST_F(TowerProject, SeveralInstancesApplyOneValueButNeverTwo) {
    place(empty);
    place(empty);
    const JsonArray helmets{Json(id_of(empty, "Helmet", 0)), Json(id_of(empty, "Helmet", 1))};
    set_z(empty, text_of(helmets[0]), 20);
    set_z(empty, text_of(helmets[1]), 30);
    EXPECT_THAT(refusal(empty, "prefab.apply", {{"entity", helmets}}), HasSubstr("different values"));
    set_z(empty, text_of(helmets[1]), 20);
    run(empty, "prefab.add-component", {{"entity", helmets}, {"component", "Shiny"}});
    run(empty, "prefab.apply", {{"entity", helmets}});
    EXPECT_EQ(z(tower, "Helmet"), 20);
    EXPECT_EQ(named(tower, "Helmet").at(0).at("components").as_array().size(), 3);
    EXPECT_EQ(overrides(empty), JsonArray());
}

TEST_F(TowerProject, InstancesThatHangOnEachOtherAreUnpackedTogether) {
    const std::string lower = place(empty), other = place(empty);
    const std::string upper = id_from(empty, "prefab.place", {{"prefab", "tower"}, {"parent", id_of(empty, "Flag")}});
    run(empty, "prefab.convert", {{"form", "compact"}});
    const std::string before = tree(empty);
    run(empty, "prefab.unpack", {{"entity", JsonArray{upper, lower, other}}});
    EXPECT_EQ(tree(empty), before);
    for (const Json& entity : resolve(empty)) EXPECT_EQ(entity.at("prefabId"), nullptr);
}

TEST_F(TowerProject, BakingTakesUnsavedEditsOfSceneAndPrefab) {
    place(empty);
    set_z(empty, id_of(empty, "Flag"), 41);
    set_z(tower, "helmet", 42);
    run(empty, "prefab.bake", {{"out", folder / "baked.scene"}});
    EXPECT_EQ(z(folder / "baked.scene", "Flag"), 41);
    EXPECT_EQ(z(folder / "baked.scene", "Helmet"), 42);
}

TEST_F(TowerProject, EachNewVariantGetsANameOfItsOwn) {
    EXPECT_EQ(id_from(tower, "prefab.new-variant", {}), "guard_tower_variant");
    EXPECT_EQ(id_from(tower, "prefab.new-variant", {}), "guard_tower_variant_2");
}

TEST(CorpusCommands, SaveEveryFileByteForByte) {
    const std::optional<Path> corpus = diorama::test::path_from_environment("DIORAMA_TEST_CORPUS");
    if (!corpus) GTEST_SKIP() << "DIORAMA_TEST_CORPUS is not set";
    const diorama::test::TempFolder folder;
    diorama::test::Script script({"--plugins", "prefab"});
    const JsonArray assets = script.run("assets.list", {{"path", corpus->string()}}).at("assets").as_array();
    ASSERT_FALSE(assets.empty());
    for (const Json& asset : assets) {
        if (asset.at("kind") != "scene" && asset.at("kind") != "prefab") continue;
        script.run("file.save", {{"path", asset.at("path")}, {"out", folder / "copy"}});
        EXPECT_EQ(read_file(folder / "copy"), read_file(text_at(asset, "path"))) << asset;
    }
    EXPECT_EQ(run_diorama({"prefab", "check", corpus->string()}).status, 0);
}

} // namespace diorama::prefab::test
