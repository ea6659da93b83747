// A field that holds an entity's id goes on naming that entity when an edit changes the id.
#include "tower_project.hpp"

namespace diorama::prefab::test {
namespace {

class FollowingIds : public TowerProject {
protected:
    static JsonObject linked(std::string_view id, std::string_view parent, const JsonObject& fields) {
        JsonObject record = plain_record(id, fmt::format("The {}", id), parent, 5);
        record["components"].as_array().push_back(JsonObject{{"type", "game.Link"}, {"properties", fields}});
        return record;
    }
    static JsonArray joined(JsonArray first, std::initializer_list<JsonObject> more) {
        first.insert(first.end(), more.begin(), more.end());
        return first;
    }
    // The name of the entity whose id the field holds.
    std::string target(const std::string& path, std::string_view holder, std::string_view key = "to") {
        const JsonArray found = named(path, text_of(field(path, holder, "Link", key)));
        return found.size() == 1 ? std::string(text_at(found.front(), "name")) : "nothing";
    }
};

TEST_F(FollowingIds, ApplyingAnAddedBranchKeepsEveryReferenceToItAndFromIt) {
    for (const bool is_compact : {true, false}) {
        const std::string helmet = is_compact ? "t/helmet" : "t-helmet";
        const std::string scene = folder.write(
            is_compact ? "a.scene" : "b.scene",
            scene_text(
                joined(is_compact ? compact_tower() : expanded_tower(),
                       {linked("plume", helmet, {{"to", "tip"}, {"base", helmet}, {"far", "door"}}),
                        linked("tip", "plume", {{"to", "plume"}}),
                        linked("door", "",
                               {{"to", "tip"}, {"text", "tip"}, {"all", parse_json(R"([{"a": "plume"}, 1])")}})})));
        const JsonArray before = resolve(scene);
        run(scene, "prefab.apply", {{"entity", "plume"}});
        for (const std::string& path : {scene, tower}) {
            EXPECT_EQ(target(path, "The plume"), "The tip") << path;
            EXPECT_EQ(target(path, "The tip"), "The plume") << path;
            EXPECT_EQ(target(path, "The plume", "base"), "Helmet") << path;
        }
        EXPECT_EQ(target(scene, "The plume", "far"), "The door");
        EXPECT_EQ(target(scene, "The door"), "The tip");
        EXPECT_EQ(text_at(field(scene, "The door", "Link", "all").at(0), "a"), id_of(scene, "The plume"));
        EXPECT_EQ(field(scene, "The door", "Link", "text"), "tip");
        undo(scene);
        EXPECT_EQ(resolve(scene), before);
        EXPECT_EQ(tree(tower), tower_tree);
    }
}

TEST_F(FollowingIds, ManyApplicationsInTurnKeepReferencesThatWereSetMeanwhile) {
    JsonArray records = joined(compact_tower(), {linked("key", "", {{"componentKey", "p15"}})});
    for (int number = 0; number < 16; ++number) {
        records.push_back(linked(fmt::format("p{}", number), "t", {}));
        records.push_back(linked(fmt::format("d{}", number), "", {{"to", fmt::format("p{}", number)}}));
    }
    const std::string scene = folder.write("a.scene", scene_text(records));
    for (int number = 0; number < 15; ++number) {
        const std::string plume = fmt::format("p{}", number);
        run(scene, "prefab.set", {{"entity", "key"}, {"component", "Link"}, {"field", "to"}, {"value", plume}});
        run(scene, "prefab.apply", {{"entity", plume}});
        EXPECT_EQ(target(scene, fmt::format("The d{}", number)), "The " + plume);
        EXPECT_EQ(target(scene, "The key"), "The " + plume);
    }
    run(scene, "prefab.apply", {{"entity", "p15"}});
    EXPECT_EQ(field(scene, "The d15", "Link", "to"), "p15");
}

TEST_F(FollowingIds, AComponentKeyThatIsSpelledLikeAnIdStays) {
    const std::string scene =
        folder.write("a.scene", scene_text(joined(compact_tower(), {linked("plume", "t", {{"componentKey", "plume"}}),
                                                                    linked("door", "", {{"to", "plume"}})})));
    run(scene, "prefab.apply", {{"entity", "plume"}});
    EXPECT_EQ(field(scene, "The plume", "Link", "componentKey"), "plume");
    EXPECT_EQ(field(scene, "The door", "Link", "to"), "plume");
}

TEST_F(FollowingIds, ApplyingInsideAPrefabTakesOtherFilesAlong) {
    const std::string keep =
        folder.write("prefabs/keep.prefab",
                     prefab_text("keep", records_of({plain_record("k", "Keep"), instance_record("east", "tower", "k"),
                                                     linked("plume", "east", {})})));
    JsonObject root = instance_record("c", "keep");
    root["childOverrides"] = JsonObject{{"plume", JsonObject{{"componentOverrides", z_override(41)}}}};
    const std::string compact =
        folder.write("a.scene", scene_text(records_of({root, linked("bird", "c/plume", {{"to", "c/plume"}})})));
    const std::string expanded = folder.write(
        "b.scene",
        scene_text(records_of({instance_record("e", "keep"), instance_record("p", "keep", "e", "plume", z_override(41)),
                               linked("bird", "p", {{"to", "p"}})})));
    const std::string before = read_file(compact);
    run(keep, "prefab.apply", {{"entity", "plume"}});
    for (const std::string& scene : {compact, expanded}) {
        EXPECT_EQ(z(scene, "The plume"), 41) << scene;
        EXPECT_EQ(target(scene, "The bird"), "The plume") << scene;
        EXPECT_THAT(tree(scene), HasSubstr("The plume>The bird"));
        EXPECT_EQ(run(scene, "prefab.check").at("problems"), JsonArray());
    }
    undo(keep);
    save(compact);
    EXPECT_EQ(read_file(compact), before);
}

TEST_F(FollowingIds, ConvertingAndUnpackingKeepReferences) {
    const JsonArray records = joined(expanded_tower(), {linked("door", "", {{"to", "t-spear"}})});
    const std::string scene = folder.write("a.scene", scene_text(records));
    run(scene, "prefab.convert", {{"form", "compact"}});
    EXPECT_EQ(field(scene, "The door", "Link", "to"), "t/spear");

    JsonArray nodes = joined(records_of({plain_record("k", "Keep")}), {linked("door", "k", {{"to", "t-spear"}})});
    for (const Json& record : expanded_tower()) nodes.emplace_back(record).as_object().emplace("parentId", "k");
    const std::string keep = folder.write("prefabs/keep.prefab", prefab_text("keep", nodes));
    run(keep, "prefab.unpack", {{"entity", "t"}});
    EXPECT_EQ(target(keep, "The door"), "Spear");
}

TEST_F(FollowingIds, ABranchThatIsReplacedByAnInstanceKeepsItsReferences) {
    const std::string scene =
        folder.write("a.scene", scene_text(joined(compact_tower(), {linked("lever", "t", {{"to", "t/flag"}}),
                                                                    linked("door", "", {{"to", "lever"}})})));
    const std::string made(
        text_at(run(scene, "prefab.save-as-prefab", {{"entity", "t"}, {"name", "Gate"}, {"replace", true}}), "file"));
    EXPECT_EQ(target(made, "The lever"), "Flag");
    EXPECT_EQ(target(scene, "The lever"), "Flag");
    EXPECT_EQ(target(scene, "The door"), "The lever");
}

} // namespace
} // namespace diorama::prefab::test
