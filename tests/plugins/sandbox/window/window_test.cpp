// The sandbox in the real window, by clicks and drags.
#include "stage_window.hpp"

#include <future>

namespace diorama::sandbox {
namespace {

TEST_F(StageWindow, ACustomPropGoesFromItsFolderThroughPlayAndBack) {
    folder.write("props/bench.prop", R"({"version": 1, "shapes": [
        {"type": "rectangle", "size": [1.6, 0.4], "fill": "#ff00ff"},
        {"type": "polygon", "points": [[-0.8, 0], [-0.8, -0.8], [0.8, -0.8], [0.8, 0], [0, -0.4]], "fill": "#00ff00"}]})");
    folder.write("props/broken.prop", "{");
    open(stage_with(""));

    // The folder is scanned, its props stand beside the built-ins, and a thumbnail shows every shape.
    for (const char* name : {"Crate", "Ball", "Plank", "Triangle"})
        EXPECT_TRUE(window.has(fmt::format("Toolbox/{}", name))) << name;
    window.enter("Toolbox/Search", "be");
    EXPECT_FALSE(window.has("Toolbox/Broken"));
    for (int tries = 0; tries < 50 && pixels_of(rgb(0xFF00FF), "Toolbox/Bench") == 0; ++tries) window.frames(2);
    EXPECT_GT(pixels_of(rgb(0xFF00FF), "Toolbox/Bench"), 50);
    EXPECT_GT(pixels_of(rgb(0x00FF00), "Toolbox/Bench"), 50);

    window.click("Toolbox/Bench");
    window.hover("Stage/Canvas", at(0.5, 0.3));
    EXPECT_TRUE(window.has("Stage/Ghost"));
    window.click("Stage/Canvas", at(0.5, 0.3));
    window.press("Escape");
    const Json placed = saved("objects", "bench");
    EXPECT_EQ(text_at(placed, "prop"), "props/bench.prop");
    const Box authored = bounds("Stage/bench");

    // It falls and collides in Play, and is put back by Stop.
    window.click("Stage/Play");
    const Json played = step(150);
    EXPECT_NEAR(position_in(played, "bench").y, 0.8, 0.03);
    EXPECT_TRUE(window.shows("bench hits ground"));
    EXPECT_GT(bounds("Stage/bench").min.y, authored.max.y);
    window.click("Stage/Stop");
    EXPECT_EQ(bounds("Stage/bench"), authored);
    EXPECT_EQ(run("file.open").at("modified"), false);
    window.press("Ctrl+Z");
    EXPECT_FALSE(window.has("Stage/bench")) << "Play must add no step to the history";
}

TEST_F(StageWindow, GizmosEditUndoRedoAndSave) {
    const std::string original = stage_with(R"({"id": "box", "prop": "crate", "position": [0, 3]})");
    open(original);
    window.drag("Stage/box", {80, 0});
    const Vec2 moved = pair_at(saved("objects", "box"), "position");
    EXPECT_GT(moved.x, 1);
    EXPECT_EQ(moved.y, 3);
    window.press("Ctrl+Z");
    EXPECT_EQ(saved_text(), original);
    window.menu("Edit/Redo");
    window.press("Ctrl+S");
    EXPECT_EQ(position_in(parse_json(read_file(path)), "box"), moved);

    window.press("W");
    window.drag("Stage/Move Y", {50, -60}, {{"keys", "Ctrl"}});
    const Vec2 raised = pair_at(saved("objects", "box"), "position");
    EXPECT_EQ(raised.x, moved.x);
    EXPECT_GT(raised.y, 3);
    EXPECT_EQ(std::fmod(raised.y, 0.25), 0);
    window.drag("Stage/Move", {50, 50}, {{"hold", true}});
    window.press("Escape");
    window.release();
    EXPECT_EQ(pair_at(saved("objects", "box"), "position"), raised);

    window.press("R");
    window.drag("Stage/Scale X", {68, 0}, {{"keys", "Ctrl"}});
    window.press("E");
    window.drag("Stage/Rotate", {-55, -58}, {{"keys", "Ctrl"}});
    EXPECT_EQ(pair_at(saved("objects", "box"), "scale"), (Vec2{2, 1}));
    EXPECT_EQ(number_of(saved("objects", "box").at("rotation")), 90);

    window.press("Ctrl+D");
    window.press("M");
    window.click("Inspector/Fixed");
    EXPECT_EQ(pair_at(saved("objects", "box-2"), "scale"), (Vec2{-2, 1}));
    EXPECT_EQ(saved("objects", "box-2").at("fixed"), true);
    window.press("Q");
    window.drag("Stage/Canvas", {600, 330}, at(0.05, 0.02));
    window.press("Delete");
    EXPECT_EQ(parse_json(saved_text()).at("objects"), JsonArray());
}

TEST_F(StageWindow, ToolsDrawTerrainJoinThrowAndPose) {
    open(stage_with(
        R"({"id": "box", "prop": "crate", "position": [0, 3]}, {"id": "ball", "prop": "ball", "position": [3, 3]})"));
    window.click("Stage/Terrain Tool");
    for (const Vec2 corner : {Vec2{0.1, 0.1}, {0.3, 0.1}, {0.2, 0.25}, {0.1, 0.1}})
        window.click("Stage/Canvas", at(corner.x, corner.y));
    window.drag("Stage/Edge 1", {0, -25});
    window.drag("Stage/Corner 1", {-20, 0});
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 4);
    window.double_click("Stage/Corner 2");
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 3);

    window.click("Stage/Edge 2");
    window.click("Stage/Corner 1");
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 4);
    window.press("Delete");
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 3);

    choose_joint_tool("Rope Tool");
    window.drag_to("Stage/box", "Stage/ball");
    EXPECT_EQ(text_at(saved("joints", "rope").at("b"), "object"), "ball");
    choose_joint_tool("Motor Tool");
    window.click("Stage/ball");
    EXPECT_EQ(pair_at(saved("joints", "motor").at("a"), "at"), Vec2{});
    window.click("Stage/Throw Tool");
    window.drag("Stage/box", {0, -60});
    EXPECT_GT(pair_at(saved("objects", "box"), "velocity").y, 2);

    window.click("Toolbox/Stickmen");
    window.drag_to("Toolbox/Giant", "Stage/Canvas", {{"to-at", JsonArray{0.25, 0.65}}});
    window.press("Q");
    EXPECT_FALSE(window.has("Stage/frontArm")) << "dots would cover so small a figure";
    window.press("F");
    window.drag("Stage/frontArm", {60, -120});
    EXPECT_GT(number_of(saved("objects", "giant").at("pose").at("frontArm")), 80);
}

TEST_F(StageWindow, DirectHidesThePaletteAndMakesRulesByPointing) {
    open(stage_with(
        R"({"id": "box", "prop": "crate", "position": [0, 6]}, {"id": "held", "prop": "ball", "position": [4, 5], "fixed": true})"));
    window.click("Stage/Direct");
    EXPECT_FALSE(window.has("Toolbox/Crate"));
    window.click("Stage/Zone Tool");
    window.drag("Stage/box", {90, 40}, {{"offset", JsonArray{-45, 70}}});
    window.drag_to("Stage/zone", "Stage/held");
    window.click("Release");
    EXPECT_EQ(
        saved("rules", "rule"),
        parse_json(
            R"({"id": "rule", "when": {"type": "enter", "zone": "zone"}, "then": {"type": "release", "target": "held"}})"));
    window.click("Inspector/Point at Object");
    window.click("Stage/box");
    EXPECT_EQ(text_at(saved("rules", "rule").at("when"), "object"), "box");
    EXPECT_LT(position_in(step(100), "held").y, 4);

    window.press("F5");
    window.click("Stage/held");
    window.press("Delete");
    window.click("Stage/rule");
    EXPECT_TRUE(window.shows("\"held\" is gone"));
}

TEST_F(StageWindow, PlayRunsPausesStepsSlowsAndTakesKeysAndTheMouse) {
    open(stage_with(
        R"({"id": "box", "prop": "crate", "position": [0, 0.515]}, {"id": "ball", "prop": "ball", "position": [4, 6], "fixed": true})",
        R"("rules": [{"when": {"type": "key", "key": "W"}, "then": {"type": "remove", "target": "ball"}}])"));
    const auto steps_in_frames = [&] {
        const std::int64_t before = integer_of(step(0).at("steps"));
        // In short runs, each of which waits for the worker, so that a busy machine drops few steps.
        for (int run = 0; run < 10; ++run) {
            window.press("F6");
            window.frames(1);
            step(0);
        }
        return integer_of(step(0).at("steps")) - before;
    };
    const std::int64_t usual = steps_in_frames();
    EXPECT_GT(usual, 5);
    window.click("Stage/Slow Motion");
    EXPECT_LT(steps_in_frames(), usual);
    window.click("Stage/Slow Motion");
    const std::int64_t paused_at = integer_of(step(0).at("steps"));
    window.click("Stage/Step");
    window.frames(5);
    EXPECT_EQ(integer_of(step(0).at("steps")), paused_at + 1);

    EXPECT_EQ(pixels_of(rgb(0xFF4D6D), "Stage/Canvas"), 0);
    window.click("Stage/Contacts");
    EXPECT_GT(pixels_of(rgb(0xFF4D6D), "Stage/Canvas"), 0);

    window.drag("Stage/box", {0, -120}, {{"hold", true}});
    window.press("W");
    const Json lifted = step(60);
    window.release();
    EXPECT_GT(position_in(lifted, "box").y, 2);
    EXPECT_TRUE(thing_in(lifted.at("objects"), "ball").is_null());
}

TEST_F(StageWindow, ALongStepIsCancelledWithARealKey) {
    open(stage_with("", R"("rules": [{"when": {"type": "time", "seconds": 0.1, "repeat": true},
                                      "then": {"type": "spawn", "prop": "ball", "position": [0, 6], "velocity": [1, 0]}}])"));
    auto message = std::async(std::launch::async, [&] { return window.refusal("sandbox.step", {{"steps", 100000}}); });
    while (message.wait_for(std::chrono::milliseconds(150)) != std::future_status::ready)
        test::run_program({"xdotool", "mousemove", "600", "10", "key", "Escape"}, {},
                          {"DISPLAY=" + test::private_display()});
    EXPECT_EQ(message.get(), "Step was cancelled");
    EXPECT_LT(integer_of(step(1).at("steps")), 100000);
}

TEST_F(StageWindow, AMissingPropIsMarkedUntilItsFileArrives) {
    open(stage_with(R"({"id": "lost", "prop": "slab.prop", "position": [0, 3]})"));
    window.click("Stage/lost");
    EXPECT_TRUE(window.has("Inspector/Relink…"));
    folder.write("slab.prop", polygon_prop(corners_of(Box::around({}, {2, 0.2}))));
    window.click("Toolbox/Refresh");
    EXPECT_FALSE(window.has("Inspector/Relink…"));
    EXPECT_NEAR(bounds("Stage/lost").size().x / bounds("Stage/lost").size().y, 10, 0.5);
}

TEST_F(StageWindow, APropSavedInItsEditorChangesInEveryOpenStage) {
    folder.write("slab.prop", R"({"version": 1, "shapes": [{"type": "rectangle", "size": [1, 1]}]})");
    const std::string text = stage_with(R"({"id": "slab", "prop": "slab.prop", "position": [0, 3]})");
    for (int stage = 0; stage < 2; ++stage) open(text);
    window.click("Stage/slab");
    window.click("Inspector/Edit Prop");
    window.click("Shapes/Rectangle 1");
    window.enter("Inspector/Size/Y", "4");
    window.press("Ctrl+S");
    for (const char* tab : {"Documents/test-1.stage", "Documents/test-2.stage"}) {
        window.click(tab);
        EXPECT_NEAR(bounds("Stage/slab").size().y / bounds("Stage/slab").size().x, 4, 0.2) << tab;
    }
    EXPECT_NEAR(position_in(step(90), "slab").y, 2, 0.03);
    EXPECT_EQ(run("file.open").at("modified"), false);
}

TEST_F(StageWindow, DialogsRelinkAPropAndChooseASpawn) {
    folder.write("slab.prop", polygon_prop(corners_of(Box::around({}, {2, 0.2}))));
    open(stage_with(R"({"id": "lost", "prop": "gone.prop", "position": [0, 3]})"));
    window.click("Stage/lost");
    window.click("Inspector/Relink…");
    window.double_click("Relink gone.prop/slab.prop");
    EXPECT_EQ(text_at(saved("objects", "lost"), "prop"), "slab.prop");

    run("sandbox.add-rule", {{"when", parse_json(R"({"type": "start"})")},
                             {"then", parse_json(R"({"type": "spawn", "stickman": "kid", "position": [3, 3]})")}});
    window.click("Outline/rule");
    window.click("Inspector/Browse…");
    window.double_click("Choose What to Spawn/slab.prop");
    EXPECT_EQ(text_at(saved("rules", "rule").at("then"), "prop"), "slab.prop");
}

TEST_F(StageWindow, TheStickmanLibraryFollowsTheDiskAndSkipsCorruptFiles) {
    open(stage_with(""));
    window.click("Toolbox/Stickmen");
    folder.write("broken.stickman", R"({"version": 1, "height": -1})");
    folder.write("tall.stickman", R"({"version": 1, "name": "Lofty", "height": 2.4})");
    ASSERT_TRUE(window.eventually([&] { return window.has("Toolbox/Lofty"); }));
    EXPECT_FALSE(window.has("Toolbox/broken"));
    window.click("Toolbox/Lofty");
    window.click("Stage/Canvas");
    EXPECT_EQ(text_at(saved("objects", "tall"), "stickman"), "tall.stickman");
}

} // namespace
} // namespace diorama::sandbox
