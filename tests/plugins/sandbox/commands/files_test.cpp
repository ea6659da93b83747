// Stages as files: paths, placeholders, the examples, and what is written from them.
#include "stages.hpp"

#include <gif_lib.h>
#include <gmock/gmock.h>

#include <sstream>

namespace diorama::sandbox {
namespace {

class StageFiles : public testing::Test, public OpenStage<test::Script> {
protected:
    void open_example(std::string_view name) { path = (test::examples_of("sandbox") / name).string(); }
    const std::string slab = polygon_prop(corners_of(Box::around({}, {1, 0.2})));
};

TEST_F(StageFiles, EveryEditUndoesToTheSameBytes) {
    const std::string original = "\xEF\xBB\xBF{\r\n\t\"objects\": [{\"prop\": \"crate\", \"id\": \"caf\xC3\xA9\", "
                                 "\"mine\": 1.50}],\r\n\t\"version\": 1.0\r\n}";
    open(original);
    EXPECT_EQ(saved_text(), original);
    const std::vector<std::pair<const char*, const char*>> edits{
        {"sandbox.add", R"({"prop": "ball", "position": "0,0.4"})"},
        {"sandbox.connect", R"({"type": "motor", "at": [0, 0.2]})"},
        {"sandbox.add-terrain", R"({"points": [[0, -1], [5, -1], [5, -3]]})"},
        {"sandbox.add-zone", "{}"},
        {"sandbox.transform", R"({"ids": ["café", "ball", "zone", "terrain"], "rotate": 30, "scale": [2, 2]})"},
        {"sandbox.duplicate", R"({"ids": ["café", "ball"]})"},
        {"sandbox.mirror", "{}"},
        {"sandbox.fix", "{}"},
        {"sandbox.rename", R"({"ids": "ball", "name": "wheel"})"},
        {"sandbox.cut", R"({"ids": "wheel"})"},
        {"sandbox.paste", "{}"},
        {"sandbox.set", R"({"ids": [], "field": "gravity", "value": [0, -3]})"}};
    std::vector states{original};
    for (const auto& [command, arguments] : edits) {
        run(command, parse_json(arguments).as_object());
        states.push_back(saved_text());
        EXPECT_NE(states.back(), states[states.size() - 2]) << command;
    }
    EXPECT_THAT(states.back(), testing::HasSubstr("\"mine\": 1.50"));
    for (states.pop_back(); !states.empty(); states.pop_back()) {
        run("edit.undo");
        EXPECT_EQ(saved_text(), states.back());
    }
}

TEST_F(StageFiles, ABadValueOrAnEditInPlayChangesNothing) {
    const std::string original = stage_with(R"({"id": "a", "prop": "crate"})");
    open(original);
    EXPECT_THAT(program.refusal("sandbox.set", {{"ids", "a"}, {"field", "velocity"}, {"value", JsonArray{1e9, 0}}}),
                testing::HasSubstr("120"));
    EXPECT_THAT(program.refusal("sandbox.add", {{"prop", "nowhere.prop"}}), testing::HasSubstr("nowhere.prop"));
    EXPECT_THAT(program.refusal("sandbox.export", {{"out", path}}), testing::HasSubstr("would replace"));
    run("sandbox.play");
    EXPECT_FALSE(program.refusal("sandbox.delete", {{"ids", "a"}}).empty());
    EXPECT_EQ(saved_text(), original);
}

TEST_F(StageFiles, PathsAreRelativeAndSurviveAMoveOrASaveElsewhere) {
    const std::string prop = folder.write("one/props/my slab.prop", slab);
    path = folder.write("one/stages/a.stage", stage_with(""));
    run("sandbox.add", {{"prop", prop}, {"position", JsonArray{0, 2}}, {"id", "slab"}});
    EXPECT_EQ(text_at(saved("objects", "slab"), "prop"), "../props/my slab.prop");
    std::filesystem::rename(folder / "one", folder / "two");
    ASSERT_EQ(test::run_diorama({"file", "save", folder / "two/stages/a.stage", "--out", folder / "b.stage"}).status,
              0);
    for (const char* stage : {"two/stages/a.stage", "b.stage"})
        EXPECT_NEAR(
            position_in(test::run_diorama({"sandbox", "simulate", folder / stage, "--steps", "90"}).json(), "slab").y,
            0.2, 0.03);
}

TEST_F(StageFiles, AMissingPropIsKeptAndCanBeRelinked) {
    open(stage_with(
        R"({"id": "lost", "prop": "old/slab.prop", "position": [0, 2], "mine": true}, {"id": "b", "prop": "ball"})"));
    run("sandbox.delete", {{"ids", "b"}});
    EXPECT_EQ(saved("objects", "lost"),
              parse_json(R"({"id": "lost", "prop": "old/slab.prop", "position": [0, 2], "mine": true})"));
    EXPECT_THAT(to_json(simulate(60).at("problems")), testing::HasSubstr("slab.prop"));
    folder.write("slab.prop", slab);
    run("sandbox.relink", {{"from", "old/slab.prop"}, {"to", "slab.prop"}});
    EXPECT_THAT(to_json(run("edit.history").at("undo")), testing::HasSubstr("Relink old/slab.prop"));
    EXPECT_NEAR(position_in(simulate(90), "lost").y, 0.2, 0.03);
}

TEST_F(StageFiles, APosedStickmanCanBeSavedAndPlacedAgain) {
    open(stage_with(R"({"id": "a", "stickman": "kid", "pose": {"frontArm": 160}})"));
    run("sandbox.save-stickman", {{"ids", "a"}, {"out", folder / "waver.stickman"}});
    EXPECT_EQ(number_of(parse_json(read_file(folder / "waver.stickman")).at("pose").at("frontArm")), 160);
    run("sandbox.add", {{"stickman", "waver.stickman"}, {"position", JsonArray{4, 0.5}}});
    EXPECT_NEAR(position_in(simulate(90), "waver").y, 0, 0.1);
}

TEST_F(StageFiles, TheExamplesAreSoundAndTheChainReactionRunsThrough) {
    const Json examples = parse_json(read_file(test::examples_of("sandbox") / "examples.json"));
    EXPECT_EQ(examples.as_array().size(), 3);
    for (const Json& example : examples.as_array()) {
        open_example(text_at(example, "path"));
        EXPECT_EQ(run("sandbox.check").at("problems"), JsonArray());
    }
    open_example("chain-reaction.stage");
    std::set<std::string> fired;
    for (const Json& event : events_in(simulate(900), "rule")) fired.emplace(text_at(event, "rule"));
    EXPECT_EQ(fired.size(), parse_json(read_file(path)).at("rules").as_array().size());
}

TEST_F(StageFiles, AnExportPlaysTheSameInBareBox2d) {
    folder.write("ell.prop", polygon_prop({{0, 0}, {1, 0}, {1, 0.3}, {0.3, 0.3}, {0.3, 1}, {0, 1}}));
    open(stage_with(R"({"id": "ell", "prop": "ell.prop", "position": [-6, 2], "rotation": 20, "scale": [-1, 2]},
                       {"id": "wheel", "prop": "ball", "position": [0, 3]}, {"id": "arm", "prop": "plank", "position": [1.4, 3]},
                       {"id": "bob", "prop": "crate", "position": [7, 4], "velocity": [2, 0]},
                       {"id": "doll", "stickman": "kid", "position": [-9, 5], "fixed": true})"));
    run("sandbox.connect", {{"type", "motor"}, {"at", JsonArray{0, 3}}});
    run("sandbox.connect", {{"type", "weld"}, {"at", JsonArray{0.3, 3}}});
    run("sandbox.connect", {{"type", "spring"}, {"at", JsonArray{7, 4}}, {"to", JsonArray{6, 6}}});
    run("sandbox.connect", {{"type", "rope"}, {"at", JsonArray{7.2, 4}}, {"to", JsonArray{9, 6}}});
    run("sandbox.export", {{"out", folder / "out.json"}});
    const Json ours = simulate(150);
    const test::Finished bare =
        test::run_program({(test::build_folder() / "tests/bin/run_stage").string(), folder / "out.json", "150"});
    std::istringstream lines(bare.out);
    int bodies = 0;
    Vec2 place;
    for (std::string id; lines >> place.x >> place.y >> id; ++bodies)
        EXPECT_TRUE(id == "doll" || length(place - position_in(ours, id)) < 1e-3) << id;
    EXPECT_EQ(bodies, 14);
}

TEST_F(StageFiles, ARecordingIsAGifInWhichThingsMove) {
    open(stage_with(R"({"prop": "crate", "position": [0, 5]})"));
    run("sandbox.record", {{"out", folder / "fall.gif"}, {"steps", 30}, {"width", 120}, {"height", 80}});
    GifFileType* gif = DGifOpenFileName((folder / "fall.gif").c_str(), nullptr);
    ASSERT_NE(gif, nullptr);
    ASSERT_EQ(DGifSlurp(gif), GIF_OK);
    EXPECT_EQ(gif->SWidth, 120);
    ASSERT_EQ(gif->ImageCount, 16);
    // A frame holds only what changed, so it follows the crate down.
    EXPECT_GT(gif->SavedImages[15].ImageDesc.Top, gif->SavedImages[3].ImageDesc.Top + 5);
    DGifCloseFile(gif, nullptr);
}

} // namespace
} // namespace diorama::sandbox
