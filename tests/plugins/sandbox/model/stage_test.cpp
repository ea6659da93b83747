#include "model/edits.hpp"
#include "stages.hpp"

#include <gmock/gmock.h>

namespace diorama::sandbox {
namespace {

std::string refusal_of(std::string_view text) {
    try {
        read_stage(JsonText(text));
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

std::string edited(const std::string& before, const std::function<void(StageEdit&)>& change) {
    const JsonText text(before);
    const StageText stage(text);
    StageEdit edit(stage);
    change(edit);
    const TextChange made = edit.finish();
    const JsonText after = text.changed(made.forward);
    EXPECT_EQ(after.changed(made.inverse).bytes(), before);
    return std::string(after.bytes());
}

// Puts null, and a value of another type, in place of each value under `node`.
void expect_each_is_noticed(const JsonText& text, JsonNode node, const std::function<Doubts(std::string_view)>& read) {
    for (const JsonNode value : node) {
        for (const std::string_view wrong : {"null", value.is_boolean() ? "7" : "true"}) {
            const std::string spoilt = std::string(text.bytes()).replace(value.offset(), value.source().size(), wrong);
            std::string said;
            try {
                for (const std::string& doubt : read(spoilt)) said += doubt;
            } catch (const Error& refusal) {
                said = refusal.what();
            }
            EXPECT_THAT(said, testing::AllOf(testing::HasSubstr("line "), testing::HasSubstr(value.path()))) << wrong;
        }
        expect_each_is_noticed(text, value, read);
    }
}

TEST(StageFile, NoNullOrWrongTypePassesInSilence) {
    const JsonText stage(R"({"version": 1, "gravity": [0, -9], "sky": "#000000", "horizon": "#000000",
        "terrain": [{"id": "t", "points": [[0, 0], [1, 0], [0, 1]], "fill": "#000000", "top": "#000000"}],
        "objects": [{"id": "o", "prop": "ball", "position": [0, 0], "rotation": 0, "scale": [1, 1], "velocity": [0, 0],
                     "spin": 0, "fixed": true},
                    {"stickman": "kid", "walking": true, "limp": false, "pose": {"head": 1}}],
        "joints": [{"id": "j", "type": "motor", "a": {"object": "o", "at": [0, 0], "limb": "head"}, "b": {"at": [0, 0]},
                    "limits": [0, 1], "speed": 1, "torque": 1, "length": 1, "frequency": 1, "damping": 1}],
        "zones": [{"id": "z", "position": [0, 0], "rotation": 0, "size": [1, 1]}],
        "rules": [{"id": "r", "once": true, "when": {"type": "enter", "zone": "z", "object": "o"},
                   "then": {"type": "walk", "target": "o", "velocity": [0, 0], "speed": 1, "direction": "left"}},
                  {"when": {"type": "collide", "a": "o", "b": "t", "seconds": 1, "repeat": true, "key": "A"},
                   "then": {"type": "spawn", "prop": "ball", "position": [0, 0]}}]})");
    EXPECT_EQ(StageText(stage).doubts(), Doubts());
    expect_each_is_noticed(stage, stage.root(),
                           [](std::string_view text) { return StageText(JsonText(text)).doubts(); });

    const JsonText stickman = JsonText::owning(to_json(json_of(*built_in_stickman("kid"))));
    EXPECT_EQ(read_stickman(stickman.bytes(), "").doubts, Doubts());
    expect_each_is_noticed(stickman, stickman.root(),
                           [](std::string_view text) { return read_stickman(text, "").doubts; });
}

TEST(StageFile, RefusesBadValuesWithTheirPlace) {
    using testing::HasSubstr;
    EXPECT_THAT(refusal_of(R"({"version": 2, "objects": []})"), HasSubstr("newer"));
    EXPECT_THAT(refusal_of(R"({"version": 1})"), HasSubstr("objects"));
    EXPECT_THAT(refusal_of(stage_with(R"({"prop": "ball", "position": [0, 5000]})")),
                testing::AllOf(HasSubstr("line 3"), HasSubstr("objects[0].position[1]"), HasSubstr("1000")));
    EXPECT_THAT(refusal_of(stage_with(R"({"prop": "ball", "scale": [0, 1]})")), HasSubstr("zero"));
    EXPECT_THAT(refusal_of(stage_with(R"({"id": "ground", "prop": "ball"})")), HasSubstr("already in use"));
    EXPECT_THAT(refusal_of(stage_with(R"({"stickman": "kid", "pose": {"backShin": 40}})")), HasSubstr("backShin"));
    EXPECT_THAT(refusal_of(stage_with("", R"("joints": [{"type": "hinge", "a": {}, "limits": [9, 1]}])")),
                HasSubstr("lower limit"));
}

TEST(StageFile, KeepsAndFlagsRulesThatItDoesNotUnderstand) {
    const Stage stage = read_stage(JsonText(stage_with("", R"("rules": [{"when": {"type": "dawn"}, "then": {}}])")));
    EXPECT_THAT(fault_of(stage, stage.rules.at(0)), testing::HasSubstr("not understood"));
}

TEST(StageEdits, ChangeOnlyTheirOwnBytes) {
    const std::string before = stage_with(R"({"id":"a", "note": 1.50, "prop": "ball", "position": [1.0e0, 3]})");
    std::string expected = before;
    expected.replace(expected.find(", 3]"), 4, ", 4.5]");
    EXPECT_EQ(edited(before, [](StageEdit& edit) { edit.set("a", "position", JsonArray{1, 4.5}); }), expected);
}

TEST(StageEdits, KeepImpliedIdsWhenAnEarlierThingGoes) {
    const std::string after = edited(stage_with(R"({"prop": "ball"}, {"prop": "crate"})"),
                                     [](StageEdit& edit) { edit.remove({"object-1"}); });
    EXPECT_EQ(read_stage(JsonText(after)).objects.at(0).id, "object-2");
}

TEST(StageEdits, RestackAndKeepEveryId) {
    const std::string before =
        stage_with(R"({"prop": "ball"}, {"id": "b", "prop": "ball"}, {"prop": "ball"}, {"id": "d", "prop": "ball"})");
    const auto order = [&](const Ids& ids, Stacking stacking) {
        std::string all;
        const std::string after = edited(before, [&](StageEdit& edit) { edit.restack(ids, stacking); });
        for (const Object& object : read_stage(JsonText(after)).objects) all += object.id + ' ';
        return all;
    };
    EXPECT_EQ(order({"b", "d", "object-1"}, Stacking::front), "object-3 object-1 b d ");
    EXPECT_EQ(order({"d", "object-3", "object-1"}, Stacking::back), "object-1 object-3 d b ");
    EXPECT_EQ(order({"object-1"}, Stacking::forward), "b object-1 object-3 d ");
    EXPECT_EQ(order({"object-1", "b"}, Stacking::forward), "object-3 object-1 b d ");
    EXPECT_EQ(order({"b", "d"}, Stacking::forward), "object-1 object-3 b d ");
    EXPECT_EQ(order({"d"}, Stacking::backward), "object-1 b d object-3 ");
    EXPECT_EQ(order({"object-1"}, Stacking::backward), "object-1 b object-3 d ");
}

TEST(StageEdits, CarryJointsAndRulesThroughRenameCopyAndDelete) {
    const std::string before = stage_with(R"({"id": "a", "prop": "props/x.prop"})", R"(
        "joints": [{"id": "j", "type": "rope", "a": {"object": "a"}, "b": {"at": [0, 5]}}],
        "rules": [{"id": "r", "when": {"type": "collide", "a": "a"}, "then": {"type": "break", "target": "j"}}])");
    const Stage renamed = read_stage(JsonText(edited(before, [](StageEdit& edit) { edit.rename("a", "b"); })));
    EXPECT_EQ(renamed.joints.at(0).a.object, "b");
    EXPECT_EQ(renamed.rules.at(0).subject, "b");

    const Stage doubled = read_stage(JsonText(edited(before, [](StageEdit& edit) {
        edit.paste(JsonText::owning(to_json(edit.copy({"a"}, "/game/one"))), {2, 0}, "/game/two");
    })));
    EXPECT_EQ(doubled.objects.at(1).source, "../one/props/x.prop");
    EXPECT_EQ(doubled.joints.at(1).a.object, "a-2");
    EXPECT_EQ(doubled.joints.at(1).b.at, (Vec2{2, 5}));
    EXPECT_EQ(doubled.rules.at(1).target, "j-2");

    const Stage emptied = read_stage(JsonText(edited(before, [](StageEdit& edit) { edit.remove({"a"}); })));
    EXPECT_TRUE(emptied.joints.empty());
    EXPECT_EQ(fault_of(emptied, emptied.rules.at(0)), "\"a\" is gone");
}

TEST(StageEdits, MirrorEveryPointOfATurnedObject) {
    Scene scene{read_stage(
        JsonText(stage_with(R"({"id": "a", "prop": "x", "position": [3, 1], "rotation": 30, "scale": [2, 1]})")))};
    scene.models.resize(1);
    const Stage after = moved(scene, {"a"}, {.scale = {-1, 1}, .pivot = {1, 0}});
    const Vec2 was = figure_of(scene.stage.objects[0], scene.models[0]).to_world({0.3, 0.7});
    const Vec2 now = figure_of(after.objects[0], scene.models[0]).to_world({0.3, 0.7});
    EXPECT_NEAR(now.x, 2 - was.x, 1e-6);
    EXPECT_NEAR(now.y, was.y, 1e-6);
}

} // namespace
} // namespace diorama::sandbox
