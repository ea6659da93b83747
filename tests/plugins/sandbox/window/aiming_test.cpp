// What helps to put one piece of a machine in the way of another.
#include "stage_window.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::string_view high_ball = R"({"id": "ball", "prop": "ball", "position": [0, 5], "velocity": [2, 0]})";
constexpr std::string_view cannon = R"("zones": [{"id": "gate", "position": [4, 2]}], "rules": [{"id": "cannon",
    "when": {"type": "start"}, "then": {"type": "spawn", "prop": "crate", "position": [-4, 3], "velocity": [0, 6]}}])";

TEST_F(StageWindow, ATrailShowsWhereTheSelectionWent) {
    open(stage_with(high_ball, cannon));
    window.click("Stage/ball");
    const Vec2 start = bounds("Stage/ball").centre();
    EXPECT_FALSE(window.has("Stage/Trail of ball"));
    step(30);
    const Vec2 end = bounds("Stage/ball").centre();
    window.press("F5");
    EXPECT_LT(length(bounds("Stage/Trail of ball").min - start), 1);
    EXPECT_LT(length(bounds("Stage/Trail of ball").max - end), 1);
    window.drag("Stage/ball", {-80, 0});
    EXPECT_FALSE(window.has("Stage/Trail of ball"));
    window.click("Outline/cannon");
    EXPECT_TRUE(window.has("Stage/Trail of cannon"));
    window.press("Shift+T");
    EXPECT_FALSE(window.has("Stage/Trail of cannon"));
}

TEST_F(StageWindow, ALongTrailStaysWhileAnotherPieceIsPlaced) {
    open(stage_with(std::string(high_ball) + R"(, {"id": "box", "prop": "crate", "position": [-4, 1]})"));
    step(50);
    window.press("F5");
    run("sandbox.add", {{"prop", "plank"}, {"position", JsonArray{1, 2}}});
    EXPECT_TRUE(window.has("Stage/Trail of ball"));
    EXPECT_FALSE(window.has("Stage/Trail of box"));
}

TEST_F(StageWindow, ACannonKeepsItsAimWhenItIsLoadedWithAStickman) {
    open(stage_with(high_ball, cannon));
    window.click("Outline/cannon");
    window.click("Inspector/What");
    window.click("kid");
    EXPECT_EQ(saved("rules", "cannon").at("then"),
              parse_json(R"({"type": "spawn", "stickman": "kid", "position": [-4, 3], "velocity": [0, 6]})"));
    step(1);
    window.click("Stage/Trails");
    EXPECT_NE(window.widget("Stage/Trails").at("selected"), true);
}

TEST_F(StageWindow, FramingAThrownThingShowsTheEndOfItsArrow) {
    open(stage_with(R"({"id": "ball", "prop": "ball", "position": [0, 5], "velocity": [30, 0]})"));
    window.double_click("Outline/ball");
    EXPECT_TRUE(bounds("Stage/Canvas").contains(bounds("Stage/Velocity").max));
}

TEST_F(StageWindow, FramingInPlayFindsAnObjectWhereItIsNow) {
    open(stage_with(high_ball));
    step(50);
    window.double_click("Outline/ball");
    EXPECT_TRUE(window.has("Stage/Stop"));
    EXPECT_LT(length(bounds("Stage/ball").centre() - bounds("Stage/Canvas").centre()), 2);
    window.click("Stage/Canvas", at(0.1, 0.1));
    EXPECT_NE(window.widget("Outline/ball").at("selected"), true) << "so that F can show the whole stage again";
}

TEST_F(StageWindow, ASpawnedThingCanBeWatched) {
    open(stage_with(high_ball, cannon));
    step(10);
    window.click("Toolbox/Events/crate #1 appears");
    EXPECT_EQ(window.widget("Inspector/Name").at("value"), "A spawned crate");
    EXPECT_THAT(std::string(text_at(window.widget("Inspector/Position"), "value")), testing::StartsWith("-4.00"));
    window.click("Stage/ball");
    EXPECT_EQ(window.widget("Inspector/Name").at("value"), "ball");
}

TEST_F(StageWindow, RulesTakeTheirOwnKeysAndLeaveTheOtherShortcuts) {
    open(stage_with(
        high_ball,
        R"("rules": [{"when": {"type": "key", "key": "G"}, "then": {"type": "remove", "target": "ball"}}])"));
    step(1);
    window.press("Shift+C");
    EXPECT_EQ(window.widget("Stage/Contacts").at("selected"), true);
    window.press("G");
    EXPECT_TRUE(thing_in(step(2).at("objects"), "ball").is_null());
    window.press("Escape");
    EXPECT_NE(window.widget("Stage/Grid").at("selected"), true);
}

TEST_F(StageWindow, ADoubleClickReachesWhatBelongsToTheOtherMode) {
    open(stage_with(high_ball, cannon));
    window.hover("Stage/gate");
    EXPECT_TRUE(window.shows("change it in Direct"));
    window.double_click("Stage/Spawner cannon");
    EXPECT_EQ(window.widget("Stage/Direct").at("selected"), true);
    window.drag("Stage/Velocity", {40, 0});
    EXPECT_GT(pair_at(saved("rules", "cannon").at("then"), "velocity").x, 1);
    window.double_click("Stage/ground");
    EXPECT_EQ(window.widget("Stage/Edit").at("selected"), true);
    EXPECT_EQ(window.widget("Outline/ground").at("selected"), true);
}

TEST_F(StageWindow, AnAxleThroughWeldedPartsHoldsThemToTheWorld) {
    open(stage_with(R"({"id": "a", "prop": "plank", "position": [0, 3]},
                       {"id": "b", "prop": "plank", "position": [0, 3], "rotation": 90})"));
    for (const char* tool : {"J", "O"}) {
        window.press(tool);
        window.click("Stage/b");
    }
    EXPECT_EQ(text_at(saved("joints", "weld").at("b"), "object"), "a");
    EXPECT_FALSE(saved("joints", "motor").as_object().contains("b"));
}

TEST_F(StageWindow, ANewRuleNamesItsTargetAndWalksAStickmanTheWayItFaces) {
    open(stage_with(R"({"id": "ann", "stickman": "kid", "scale": [-1, 1]})", cannon));
    window.press("A");
    window.drag_to("Stage/gate", "Stage/ann");
    EXPECT_TRUE(window.shows("Acts on ann"));
    window.click("Then/Walk");
    EXPECT_EQ(text_at(saved("rules", "rule").at("then"), "direction"), "left");

    window.click("Stage/gate", at(0.8, 0.8));
    window.click("Then/Freeze");
    EXPECT_GT(bounds("Stage/rule-2").min.y, bounds("Stage/gate").max.y) << "clear of the zone's name";
}

TEST_F(StageWindow, ASpawnerOfAMissingPropIsFlaggedInTheOutline) {
    open(stage_with(
        high_ball,
        R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "spawn", "prop": "gone.prop"}}])"));
    window.hover("Outline/r");
    window.frames(60);
    EXPECT_TRUE(window.shows("gone.prop"));
}

TEST_F(StageWindow, ATackDoesNotCoverASmallPeg) {
    open(stage_with(R"({"id": "peg", "prop": "ball", "position": [0, 2], "scale": [0.2, 0.2], "fixed": true},
                       {"id": "shelf", "prop": "plank", "position": [4, 2], "fixed": true})"));
    EXPECT_TRUE(window.has("Stage/Badge of shelf"));
    EXPECT_FALSE(window.has("Stage/Badge of peg"));
}

TEST_F(StageWindow, BadgesAndReadoutsStayInsideTheView) {
    open(stage_with(high_ball));
    const Box view = bounds("Stage/Canvas");
    window.drag_to("Stage/ball", "Stage/Canvas", {{"to-at", JsonArray{0.99, 0.99}}, {"hold", true}});
    EXPECT_TRUE(view.contains(bounds("Stage/Readout").max));
    window.release();
    window.press("A");
    window.click("Stage/Canvas", at(0.01, 0.02));
    window.click("Then/crate");
    EXPECT_TRUE(view.contains(bounds("Stage/rule").min));
}

TEST_F(StageWindow, WhatAToolDragsOutShowsOnAWhiteSky) {
    open(stage_with(R"({"id": "ball", "prop": "ball", "position": [0, 5]})",
                    R"("sky": "#ffffff", "horizon": "#ffffff")"));
    for (const char* tool : {"L", "A"}) {
        window.press(tool);
        window.drag("Stage/ball", {40, 0}, {{"hold", true}});
        const int before = pixels_of(rgb(0xFFFFFF), "Stage/Canvas");
        window.press("Escape");
        window.release();
        window.drag("Stage/ball", {240, 0}, {{"hold", true}});
        EXPECT_LT(pixels_of(rgb(0xFFFFFF), "Stage/Canvas"), before - 300) << tool;
        window.press("Escape");
        window.release();
    }
}

} // namespace
} // namespace diorama::sandbox
