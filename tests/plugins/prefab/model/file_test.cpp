#include "studio.hpp"

namespace diorama::prefab::test {
namespace {

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace

TEST(SceneFile, EditsFollowTheFilesLayout) {
    Studio studio;
    const auto dressed = [](const std::string& text) {
        return "\xEF\xBB\xBF" + with_replaced(with_replaced(text, "  ", "\t"), "\n", "\r\n");
    };
    Scene& clean = studio.open("a.scene", scene_text(compact_tower()));
    Scene& odd = studio.open("b.SCENE", dressed(scene_text(compact_tower())));
    for (Scene* scene : {&clean, &odd}) {
        studio.edit(*scene, [&](SceneEdit& edit) { edit.set_pose(scene->at("t/flag"), {{0.1, 2}, 30, {1, 1}}); });
        studio.edit(*scene, [&](SceneEdit& edit) { edit.convert(Form::expanded); });
    }
    EXPECT_EQ(clean.file().write(), to_pretty_json(parse_json(clean.file().write())));
    EXPECT_EQ(odd.file().write(), dressed(clean.file().write()));
}

TEST(SceneFile, TheFirstEntityOfABareListIsIndentedOnce) {
    Studio studio;
    Scene& scene = studio.open("a.scene", "[\n]\n");
    studio.edit(scene, [&](SceneEdit& edit) { edit.add_entity("First", no_entity, {}); });
    EXPECT_EQ(scene.file().write(), to_pretty_json(parse_json(scene.file().write())));
}

TEST(SceneFile, KeepsVectorAndNumberSpelling) {
    Studio studio;
    const std::string text = R"({"gameObjects":[{"prefabId":"tower","x-note":[1E2],"id":"t","componentOverrides":)"
                             R"({"old.Transform":{"localPosition":[5.0,3,-0.0]},"SpriteRenderer":{"zIndex":7.0}}}]})";
    Scene& scene = studio.open("a.scene", text);
    EXPECT_EQ(field_of(scene, "t", "Transform", "localPosition"), xyz(5, 3));
    studio.edit(scene, [&](SceneEdit& edit) {
        edit.set_field(scene.at("t"), "Transform", "localPosition", xyz(6, 3));
        edit.set_field(scene.at("t"), "SpriteRenderer", "zIndex", 8);
    });
    EXPECT_EQ(scene.file().write(), with_replaced(with_replaced(text, "5.0", "6.0"), "7.0", "8.0"));
    EXPECT_THAT([&] { SceneEdit(scene).set_field(scene.at("t"), "SpriteRenderer", "zIndex", "high"); },
                fails_with("takes a number"));
}

TEST(SceneFile, ReadsAndEditsOlderShapes) {
    Studio studio;
    const std::string text =
        R"({"version": 3, "entities": [{"prefabId": "tower", "name": "Old", "position": [4.0, 2.0, 0.0]}],
        "gameObjects": [{"name": "Layer", "components": ["AAAA", {"type": "a.Transform", "fields": {"localScale": [2, 2, 1]}}]}]})";
    Scene& scene = studio.open("old.scene.json", text);
    EXPECT_EQ(outline(scene), "Layer Old(Guard(Helmet Spear) Flag)");
    EXPECT_EQ(scene.look(scene.at("#1")).pose.position, (Vec2{4, 2}));
    EXPECT_EQ(scene.look(scene.at("#0")).pose.scale, (Vec2{2, 2}));
    const TextChange change =
        studio.edit(scene, [&](SceneEdit& edit) { edit.move(entities(scene, {"#1"}), scene.at("#0"), no_entity); });
    EXPECT_EQ(outline(scene), "Layer(Old(Guard(Helmet Spear) Flag))");
    studio.apply(scene, change.inverse);
    EXPECT_EQ(scene.file().write(), text);
}

TEST(SceneFile, AFaultyTreeOpensWholeAndSavesUnchanged) {
    Studio studio;
    const JsonArray records =
        records_of({plain_record("a", "A", "b"), plain_record("b", "B", "a"), plain_record("c", "C", "gone"),
                    plain_record("c", "Twin"), plain_record("s", "Self", "s"), instance_record("i", "nowhere")});
    Scene& scene = studio.scene(records);
    EXPECT_EQ(outline(scene), "A(B) C Twin Self nowhere!");
    EXPECT_THAT(problem_codes(scene),
                ElementsAre("duplicate-id", "missing-parent", "parent-cycle", "parent-cycle", "missing-prefab"));
    EXPECT_EQ(scene.name(scene.at("c#3")), "Twin");
    EXPECT_EQ(scene.file().write(), scene_text(records));
    studio.edit(scene, [&](SceneEdit& edit) { edit.move(entities(scene, {"a", "c", "s"}), no_entity, no_entity); });
    EXPECT_THAT(problem_codes(scene), ElementsAre("duplicate-id", "missing-prefab"));
}

TEST(SceneFile, WarnsOfAValueThatItCannotDraw) {
    Studio studio;
    EXPECT_THAT(problem_codes(studio.scene(records_of({plain_record("a", "A", "", 0, {{"x", "n/a"}})}))),
                ElementsAre("bad-value"));
}

TEST(SceneFile, RefusesWhatItCannotRead) {
    const auto reading = [](std::string_view text) { return [text] { SceneFile file{JsonText(text)}; }; };
    EXPECT_THAT(reading(R"({"version": 5, "gameObjects": []})"), fails_with("newer"));
    EXPECT_THAT(reading(R"({"shapes": []})"), fails_with("not a scene"));
    EXPECT_THAT(reading("{\"gameObjects\": [\n{\"id\": 7}]}"),
                fails_with("line 2, column 8 (gameObjects[0].id): expected text"));
}

TEST(SceneFile, AChangeThatDoesNotFitChangesNothing) {
    Studio studio;
    Scene& large = studio.scene(expanded_tower());
    Scene& small = studio.scene(compact_tower());
    const TextChange change = studio.edit(large, [&](SceneEdit& edit) { edit.remove(entities(large, {"t"})); });
    EXPECT_THROW(small.apply(change.forward), Error);
    EXPECT_EQ(small.file().write(), scene_text(compact_tower()));
}

TEST(SceneFile, AHierarchyTenThousandDeepNeedsNoStack) {
    Studio studio;
    JsonArray records;
    for (int level = 9999; level >= 0; --level) {
        records.push_back(
            JsonObject{{"id", std::to_string(level)}, {"parentId", level ? std::to_string(level - 1) : ""}});
    }
    Scene& scene = studio.scene(records);
    EXPECT_EQ(scene.world_pose(scene.at("9999")), Pose());
    EXPECT_THAT([&] { SceneEdit(scene).move(entities(scene, {"0"}), scene.at("9999"), no_entity); },
                fails_with("inside itself"));
    studio.edit(scene, [&](SceneEdit& edit) { edit.duplicate(entities(scene, {"0", "9999"})); });
    studio.edit(scene, [&](SceneEdit& edit) { EXPECT_EQ(edit.remove(entities(scene, {"0"})), 10000); });
    EXPECT_EQ(scene.subtree().size(), 10000);
}

TEST(SceneFile, AMoveInALongListTouchesOneEntity) {
    Studio studio;
    JsonArray records;
    for (int number = 0; number < 500; ++number)
        records.push_back(JsonObject{{"id", std::to_string(number)}, {"order", number}});
    Scene& scene = studio.scene(records);
    const TextChange change =
        studio.edit(scene, [&](SceneEdit& edit) { edit.move(entities(scene, {"400"}), no_entity, scene.at("3")); });
    EXPECT_EQ(scene.id(scene.children(no_entity)[3]), "400");
    EXPECT_EQ(decode_splices(change.forward).size(), 2);
}

TEST(Changes, OfManyRecordsArePackedAndRefusedIfDamaged) {
    Studio studio;
    JsonArray records;
    for (int number = 0; number < 2000; ++number) records.push_back(plain_record(std::to_string(number), "Stone"));
    Scene& scene = studio.scene(records);
    const std::string text = scene.file().write();
    const TextChange change = studio.edit(scene, [&](SceneEdit& edit) { edit.remove(scene.children(no_entity)); });
    EXPECT_LT(change.inverse.size(), text.size() / 3);
    std::string damaged = change.inverse;
    damaged.replace(100, 40, 40, '\xFF');
    EXPECT_THROW(scene.apply(damaged), Error);
    EXPECT_EQ(scene.size(), 0);
    scene.apply(change.inverse);
    EXPECT_TRUE(scene.file().holds(text));
}

TEST(Catalogue, IsSeededFromScenesAndKeepsWhatItHad) {
    Studio studio;
    studio.folder.write("components.json",
                        R"({"components": [{"type": "game.Door", "fields": {"speed": 9.0}, "note": "mine"}]})");
    Scene& scene = studio.scene(records_of({plain_record("a", "A")}));
    studio.edit(scene, [&](SceneEdit& edit) {
        for (const char* side : {"LEFT", "RIGHT", "LEFT"})
            edit.add_component(scene.at("a"), {"game.Door", JsonObject{{"speed", 1.0}, {"side", side}}});
    });
    const std::string seeded = seeded_catalogue(scene.project());
    EXPECT_THAT(seeded, HasSubstr(R"("note": "mine")"));
    Catalogue catalogue;
    catalogue.read(seeded);
    EXPECT_EQ(catalogue.make("Door").properties, (JsonObject{{"speed", 9.0}, {"side", "LEFT"}}));
    EXPECT_EQ(catalogue.find("Door")->choices.at("side"), (JsonArray{"LEFT", "RIGHT"}));
    EXPECT_EQ(*catalogue.default_of("SpriteRenderer", "zIndex"), 0);
}

TEST(Corpus, EveryFileSurvivesAndOneNumberIsOneLine) {
    const std::optional<Path> corpus = diorama::test::path_from_environment("DIORAMA_TEST_CORPUS");
    if (!corpus) GTEST_SKIP() << "DIORAMA_TEST_CORPUS is not set";
    Workspace workspace;
    Project& project = workspace.project_at(*corpus);
    ASSERT_THAT(project.files(), testing::Not(IsEmpty()));
    for (const Path& file : project.files()) {
        const std::string bytes = read_file(file);
        Scene scene(project, file, JsonText(bytes));
        scene.refresh();
        ASSERT_EQ(scene.file().write(), bytes) << file;
        EXPECT_THAT(problem_codes(scene), testing::Each("unplayable")) << scene.path();
        for (const Entity entity : scene.subtree()) {
            if (!scene.record(entity) || !scene.look(entity).has_transform) continue;
            Pose pose = scene.look(entity).pose;
            pose.position.x += 0.25;
            SceneEdit edit(scene);
            edit.set_pose(entity, pose);
            const TextChange change = edit.change();
            scene.apply(change.forward);
            const std::vector<Splice> splices =
                decode_splices(encode_splices(bytes, {{0, bytes.size(), scene.file().write()}}).forward);
            EXPECT_LT(splices.at(0).removed + splices.at(0).inserted.size(), 24) << scene.id(entity);
            scene.apply(change.inverse);
        }
        EXPECT_EQ(scene.file().write(), bytes) << file;
    }
}

} // namespace diorama::prefab::test
