// Values of the wrong type are named with their place, and kept.
#include "studio.hpp"

namespace diorama::prefab::test {
namespace {

std::vector<std::string> bad_values_in(const Scene& scene) {
    std::vector<std::string> messages;
    for (const Problem& problem : find_problems(scene)) {
        if (problem.code == "bad-value") messages.push_back(problem.message);
    }
    return messages;
}

TEST(BadValues, EveryFieldOfEveryBuiltInTypeIsChecked) {
    Studio studio;
    const std::vector<ComponentType> types = studio.tower().project().catalogue().types();
    for (const ComponentType& type : types) {
        JsonObject right{{"enabled", true}, {"componentKey", "k"}}, wrong;
        for (const JsonObject* fields : {&type.fields, &type.optional}) right.insert(fields->begin(), fields->end());
        for (const auto& choices : type.choices) right[choices.key()] = choices.value().at(0);
        for (const auto& field : right) wrong[field.key()] = field.value().is_number() ? Json("1") : Json(1);
        const auto count_with = [&](const JsonObject& fields) {
            JsonObject record{{"id", "a"}, {"components", stored_components({{type.type, fields}})}};
            return bad_values_in(studio.scene(records_of({record}))).size();
        };
        EXPECT_EQ(count_with(right), 0) << type.type;
        EXPECT_EQ(count_with(wrong), wrong.size()) << type.type;
    }
}

TEST(BadValues, DeclaredFieldsOverridesAndSettingsAreNamedWithTheirLines) {
    Studio studio;
    studio.folder.write("components.json",
                        R"({"components": [{"type": "game.Door", "references": {"lock": {"source": "key"}},
        "fields": {"speed": 1, "lock": "", "keys": ["a"], "size": {"width": 1}, "any": null}}]})");
    studio.folder.write("bat.prefab",
                        R"({"gameObjects": [{"id": "b", "components": [{"type": "Bat", "properties": {"hp": 1}}]}]})");
    const std::string text = R"({"camera": {"useBounds": "no", "position": [0, 0, 0]}, "gameObjects": [
        {"id": "a", "name": "A", "components": [{"type": "Door", "properties": {"speed": "fast", "any": [], "other": 1,
            "keys": ["a", 2, 3], "size": {"width": true}, "lock": ["x"]}}, 7, {"type": "Transform", "properties": []}]},
        {"id": "b", "name": "B", "components": [{"type": "Door", "properties": {"speed": 0.5, "keys": null}},
            {"type": "SpriteRenderer", "properties": {"sprite": {"texturePath": "a.png"}, "tintColor": [1, 1, 1]}}]},
        {"id": "c", "name": "C", "prefabId": "bat", "componentOverrides": {"Bat": {"hp": "3"}}},
        {"id": "d", "prefabId": "tower", "childOverrides": {"flag": {"componentOverrides": {"Transform": {"localScale": [1, "2"]}}}}}]})";
    const Scene& scene = studio.open("a.scene", text);
    EXPECT_THAT(bad_values_in(scene),
                ElementsAre(R"(The file's settings, line 1 (camera.useBounds): expected true or false, not "no")",
                            R"('A' (a), line 2 (Door.speed): expected a number, not "fast")",
                            "'A' (a), line 3 (Door.keys[1]): expected text, not 2",
                            "'A' (a), line 3 (Door.size.width): expected a number, not true",
                            "'A' (a), line 3 (components[1]): expected an object, not 7",
                            "'A' (a), line 3 (Transform): expected an object, not []",
                            R"('C' (c), line 6 (Bat.hp): expected a number, not "3")",
                            R"('Flag' (d/flag), line 7 (Transform.localScale[1]): expected a number, not "2")"));
    EXPECT_EQ(ProblemFinder().find(scene, 3).back().message, bad_values_in(scene).at(2));
    EXPECT_EQ(scene.file().write(), text);
}

TEST(BadValues, SettingTheFieldRepairsIt) {
    Studio studio;
    Scene& scene = studio.open("a.scene", R"({"gameObjects": [
        {"id": "a", "components": [{"type": "SpriteRenderer", "properties": {"zIndex": "3"}}]},
        {"id": "b", "prefabId": "tower", "componentOverrides": {"SpriteRenderer": {"zIndex": true}}}]})");
    ASSERT_EQ(bad_values_in(scene).size(), 2);
    EXPECT_EQ(ProblemFinder().find(scene, 1, false).at(0).message,
              R"('Unnamed' (a), SpriteRenderer.zIndex: expected a number, not "3")");
    studio.edit(scene, [&](SceneEdit& edit) {
        for (const char* id : {"a", "b"}) edit.set_field(scene.at(id), "SpriteRenderer", "zIndex", 4);
    });
    EXPECT_THAT(bad_values_in(scene), IsEmpty());
    EXPECT_EQ(scene.look(scene.at("b")).z, 4);
}

} // namespace
} // namespace diorama::prefab::test
