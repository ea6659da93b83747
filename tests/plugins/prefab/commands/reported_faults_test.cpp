// Ways in which users of other editors have lost work, each in both forms.
#include "tower_project.hpp"

namespace diorama::prefab::test {

class ReportedFault : public TowerProject, public testing::WithParamInterface<bool> {
protected:
    static JsonArray records() { return GetParam() ? compact_tower() : expanded_tower(); }
    void hang_plume() { run(scene, "prefab.add-entity", {{"name", "Plume"}, {"parent", helmet}}); }

    std::string scene = folder.write("level.scene", scene_text(records()));
    std::string helmet = GetParam() ? "t/helmet" : "t-helmet";
};

INSTANTIATE_TEST_SUITE_P(Prefabs, ReportedFault, testing::Bool(),
                         [](const auto& test) { return test.param ? "Compact" : "Expanded"; });

TEST_P(ReportedFault, RenamingANodeKeepsItsOverrides) {
    run(tower, "prefab.rename", {{"entity", "helmet"}, {"name", "Hat"}});
    save(tower);
    reopen(scene);
    EXPECT_EQ(z(scene, "Hat"), 17);
    EXPECT_EQ(read_file(scene), scene_text(records()));
}

TEST_P(ReportedFault, RenamingAPrefabsFileKeepsItsInstances) {
    EXPECT_EQ(z(scene, "Helmet"), 17);
    const Json closed = run(tower, "file.rename", {{"name", "turret"}});
    const std::string turret(text_at(closed, "path"));
    EXPECT_EQ(run(scene, "prefab.check").at("problems"), JsonArray());
    run(turret, "prefab.rename", {{"entity", "helmet"}, {"name", "Hat"}});
    save(turret);
    const std::string keep(text_at(run(turret, "file.rename", {{"name", "keep"}}), "path"));
    run(keep, "prefab.rename", {{"entity", "helmet"}, {"name", "Cap"}});
    EXPECT_EQ(z(scene, "Cap"), 17);
    EXPECT_EQ(run(keep, "prefab.check").at("problems"), JsonArray());
}

TEST_P(ReportedFault, ReparentingANodeTakesItsOverridesAndLooseChildren) {
    hang_plume();
    run(tower, "prefab.reparent", {{"entity", "helmet"}, {"parent", "flag"}});
    save(tower);
    reopen(scene);
    EXPECT_EQ(tree(scene), ">Guard Tower, Guard Tower>Guard, Guard>Spear, Guard Tower>Flag, Flag>Helmet, Helmet>Plume");
    EXPECT_EQ(z(scene, "Helmet"), 17);
}

TEST_P(ReportedFault, AnOrphanOutlivesSavesUntilItsNodeReturns) {
    hang_plume();
    run(tower, "prefab.delete", {{"entity", "helmet"}});
    save(tower);
    reopen(scene);
    EXPECT_EQ(named(scene, helmet).at(0).at("broken"), true);
    set_z(scene, "t", 1);
    reopen(scene);
    undo(tower);
    EXPECT_EQ(z(scene, "Helmet"), 17);
    EXPECT_THAT(tree(scene), HasSubstr("Guard>Helmet, Helmet>Plume"));
}

TEST_P(ReportedFault, AnOverrideSurvivesTheDefaultMeetingIt) {
    set_z(tower, "helmet", 17);
    set_z(scene, "t", 1);
    script.run("file.save-all");
    reopen(scene);
    set_z(tower, "helmet", 12);
    EXPECT_EQ(z(scene, "Helmet"), 17);
}

TEST_P(ReportedFault, ANewDefaultLeavesNoPhantomOverride) {
    run(scene, "file.open");
    set_z(tower, "spear", 13);
    EXPECT_EQ(z(scene, "Spear"), 13);
    EXPECT_EQ(overrides(scene).size(), 1);
    EXPECT_EQ(run(scene, "edit.history").at("modified"), false);
}

TEST_P(ReportedFault, AnEditReachesInstancesOfAVariant) {
    const std::string variant(text_at(run(tower, "prefab.new-variant", {{"name", "Gold"}}), "file"));
    set_z(variant, id_of(variant, "Flag"), 40);
    place(scene, "gold");
    set_z(tower, "spear", 13);
    run(tower, "prefab.add-entity", {{"name", "Moat"}});
    EXPECT_EQ(z(scene, "Spear", 1), 13);
    EXPECT_EQ(z(scene, "Flag", 1), 40);
    script.run("file.save-all");
    EXPECT_EQ(run_diorama({"prefab", "resolve", scene}).json().at("entities"), resolve(scene));
}

TEST_P(ReportedFault, ARenamedFieldIsKeptReportedAndRetargetedEverywhere) {
    const auto set_health = [&](const std::string& path, std::string_view id, const char* key, const Json& value) {
        run(path, "prefab.set", {{"entity", id}, {"component", "Health"}, {"field", key}, {"value", value}});
    };
    run(tower, "prefab.add-component",
        {{"entity", "helmet"}, {"component", "game.Health"}, {"properties", JsonObject{{"hp", 1}}}});
    save(tower);
    set_health(scene, helmet, "hp", 7);
    save(scene);
    const std::string before = read_file(scene);
    folder.write("closed.scene", before);
    set_health(tower, "helmet", "hp", nullptr);
    set_health(tower, "helmet", "health", 1);
    EXPECT_THAT(to_json(run(scene, "prefab.check")), HasSubstr("Health.hp"));
    EXPECT_EQ(run(tower, "prefab.impact").at("lost").as_array().size(), 2);

    EXPECT_EQ(
        run(tower, "prefab.retarget", {{"node", "helmet"}, {"field", "hp"}, {"to-field", "health"}}).at("overrides"),
        2);
    save(tower);
    EXPECT_EQ(field(scene, "Helmet", "Health", "health"), 7);
    EXPECT_THAT(read_file(folder / "closed.scene"), HasSubstr(R"("health": 7)"));
    undo(tower);
    save(tower);
    EXPECT_EQ(read_file(scene), before);
    EXPECT_EQ(read_file(folder / "closed.scene"), before);
}

TEST_P(ReportedFault, ACycleIsRefusedByEveryRoadAndNamed) {
    const std::string keep =
        folder.write("prefabs/keep.prefab.json", prefab_text("keep", records_of({plain_record("k", "Keep")})));
    place(keep);
    EXPECT_THAT(refusal(tower, "prefab.place", {{"prefab", "keep"}}), HasSubstr("tower > keep > tower"));
    EXPECT_THAT(refusal(tower, "prefab.place", {{"prefab", "tower"}}), HasSubstr("tower > tower"));
    EXPECT_THAT(refusal(keep, "file.save-as", {{"out", tower}}), HasSubstr("tower > tower"));
    const std::string outer = place(scene, "keep");
    EXPECT_THAT(
        refusal(scene, "prefab.save-as-prefab", {{"entity", outer}, {"file", tower}, {"nest", true}, {"yes", true}}),
        HasSubstr("tower > keep > tower"));
    EXPECT_THAT(refusal(tower, "prefab.paste", {{"text", run(scene, "prefab.copy", {{"entity", outer}}).at("text")}}),
                HasSubstr("tower > keep > tower"));

    script.run("file.save-all");
    JsonArray nodes = tower_nodes();
    nodes.push_back(instance_record("loop", "keep", "root"));
    folder.write("prefabs/tower.prefab.json", prefab_text("tower", nodes));
    for (const std::string& path : {tower, scene}) {
        const auto checked = run_diorama({"prefab", "check", path});
        EXPECT_EQ(checked.status, 1);
        EXPECT_THAT(checked.out, HasSubstr("tower > keep > tower"));
        EXPECT_EQ(run_diorama({"prefab", "resolve", path}).status, 0);
    }
}

TEST_P(ReportedFault, StructuralEditsKeepTheChildrensOverrides) {
    const JsonArray before = values(scene);
    const std::string group = id_from(scene, "prefab.add-entity", {{"name", "Group"}});
    run(scene, "prefab.reparent", {{"entity", "t"}, {"parent", group}});
    run(scene, "prefab.duplicate", {{"entity", "t"}});
    run(scene, "prefab.delete", {{"entity", group}});
    undo(scene);
    reopen(scene);
    const JsonArray after = values(scene);
    ASSERT_EQ(after.size(), 11);
    EXPECT_EQ(JsonArray(after.begin() + 1, after.begin() + 6), before);
    EXPECT_EQ(JsonArray(after.begin() + 6, after.end()), before);
}

TEST_P(ReportedFault, SavingAGroupAsAPrefabKeepsInnerOverrides) {
    const std::string group = id_from(scene, "prefab.add-entity", {{"name", "Group"}, {"position", JsonArray{4, 2}}});
    run(scene, "prefab.reparent", {{"entity", "t"}, {"parent", group}});
    hang_plume();
    const JsonArray before = values(scene);
    for (const bool nest : {false, true}) {
        const Json saved =
            run(scene, "prefab.save-as-prefab",
                {{"entity", group}, {"name", nest ? "Nested" : "Baked"}, {"nest", nest}, {"replace", true}});
        EXPECT_EQ(values(scene), before);
        EXPECT_EQ(named(scene, group).at(0).at("prefabId"), saved.at("id"));
        EXPECT_EQ(read_file(text_at(saved, "file")).find("prefabId") != std::string::npos, nest);
        undo(scene);
    }
}

TEST_P(ReportedFault, BranchesMergeByFieldThroughGit) {
    const auto git = [&](diorama::test::Arguments words) {
        words.insert(
            words.begin(),
            {"git", "-C", folder.path().string(), "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
             fmt::format("merge.diorama.driver='{}' prefab merge %O %A %B", diorama::test::host_program().string())});
        return diorama::test::run_program(words, {},
                                          {"GIT_CONFIG_GLOBAL=/dev/null", "DIORAMA_HOME=" + folder / ".home"});
    };
    const auto commit = [&](const char* branch, const char* key, const Json& value) {
        git({"checkout", "-B", branch, "base"});
        run(scene, "file.open");
        place(scene);
        run(scene, "prefab.set",
            {{"entity", helmet}, {"component", "SpriteRenderer"}, {"field", key}, {"value", value}});
        save(scene);
        ASSERT_EQ(git({"commit", "-am", branch}).status, 0);
    };
    folder.write(".gitattributes", "*.scene merge=diorama\n");
    for (const auto& words :
         std::vector<diorama::test::Arguments>{{"init"}, {"add", "."}, {"commit", "-m", "base"}, {"tag", "base"}})
        git(words);
    commit("clash", "zIndex", 30);
    commit("sprite", "sprite", "hat.png#2");
    commit("depth", "zIndex", 20);
    ASSERT_EQ(git({"merge", "--no-edit", "sprite"}).status, 0);
    run(scene, "file.open");
    EXPECT_EQ(resolve(scene).size(), 15);
    EXPECT_EQ(z(scene, helmet), 20);
    EXPECT_EQ(field(scene, helmet, "SpriteRenderer", "sprite"), "hat.png#2");

    const auto clash = git({"merge", "--no-edit", "clash"});
    EXPECT_EQ(clash.status, 1);
    const JsonArray conflicts = parse_json(clash.out.substr(0, clash.out.find('\n'))).at("conflicts").as_array();
    ASSERT_EQ(conflicts.size(), 1);
    EXPECT_THAT(std::string(text_at(conflicts[0], "message")),
                HasSubstr("Helmet (" + helmet + "): SpriteRenderer.zIndex"));
    EXPECT_EQ(run_diorama({"prefab", "check", scene}).json().at("entities"), 20);
}

TEST_P(ReportedFault, OneNumberIsOneLine) {
    std::string text = scene_text(records());
    text.insert(1, "\n  \"odd\": [1.50, 1E2, 0.10000000149011612, \"\\u00e9\"],");
    folder.write("level.scene", text);
    ASSERT_EQ(run_diorama({"file", "save", scene, "--out", folder / "copy.scene"}).status, 0);
    EXPECT_EQ(read_file(folder / "copy.scene"), text);
    ASSERT_EQ(run_diorama({"prefab", "set", scene, "--entity", helmet, "--component", "SpriteRenderer", "--field",
                           "zIndex", "--value", "18"})
                  .status,
              0);
    EXPECT_EQ(read_file(scene), text.replace(text.find(": 17"), 4, ": 18"));
}

TEST_P(ReportedFault, ApplyingMovesOneOverrideAndUndoesAsOne) {
    place(scene);
    set_z(scene, id_of(scene, "Helmet", 1), 20);
    save(scene);
    const std::string before = read_file(scene);
    run(scene, "prefab.apply", {{"entity", helmet}, {"component", "SpriteRenderer"}, {"field", "zIndex"}});
    save(scene);
    EXPECT_THAT(read_file(tower), HasSubstr(R"("zIndex": 17)"));
    EXPECT_EQ(z(scene, "Helmet"), 17);
    ASSERT_EQ(overrides(scene).size(), 1);
    EXPECT_EQ(z(scene, "Helmet", 1), 20);
    undo(scene);
    save(scene);
    EXPECT_EQ(read_file(scene), before);
    EXPECT_EQ(read_file(tower), tower_text());
}

TEST_P(ReportedFault, ATowerIsDroppedMovedAndUndoneAsOneThing) {
    const std::string id = place(scene);
    run(scene, "prefab.transform", {{"entity", id}, {"move", JsonArray{4, 0}}});
    EXPECT_EQ(run(scene, "prefab.runtime").at("objects").at(7).at("position"), (JsonArray{4.0, 1.3}));
    run(scene, "edit.undo", {{"steps", 2}});
    EXPECT_EQ(tree(scene), tower_tree);
}

} // namespace diorama::prefab::test
