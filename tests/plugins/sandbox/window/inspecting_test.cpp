// The Inspector's fields and lists.
#include "stage_window.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::string_view pair_of_things =
    R"({"id": "box", "prop": "crate", "position": [0, 3], "rotation": 90, "scale": [-2, 2]},
       {"id": "ball", "prop": "ball", "position": [4, 3]})";

TEST_F(StageWindow, ASizeInMetresSetsTheScaleAndKeepsAMirror) {
    open(stage_with(pair_of_things));
    window.click("Outline/box");
    window.enter("Inspector/Size/X", "3");
    EXPECT_EQ(pair_at(saved("objects", "box"), "scale"), (Vec2{-3, 2}));
}

TEST_F(StageWindow, ASpawnerTakesASizeToo) {
    open(stage_with(
        "", R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "spawn", "prop": "crate"}}])"));
    window.click("Outline/r");
    window.enter("Inspector/Size/Y", "0.25");
    EXPECT_EQ(pair_at(saved("rules", "r").at("then"), "scale"), (Vec2{1, 0.25}));
}

TEST_F(StageWindow, APinIsPlacedInTheStagesCoordinates) {
    open(stage_with(pair_of_things,
                    R"("joints": [{"id": "pin", "type": "hinge", "a": {"object": "box", "at": [0, 0]}}])"));
    window.click("Outline/pin");
    window.enter("Inspector/Position/X", "4");
    EXPECT_LT(length(bounds("Stage/pin").centre() - bounds("Stage/ball").centre()), 1);
    EXPECT_EQ(pair_at(saved("joints", "pin").at("a"), "at"), (Vec2{0, -2}));
    EXPECT_LT(length(bounds("Stage/Badge of pin").centre() - bounds("Stage/pin").centre()), 0.1);
}

TEST_F(StageWindow, SeveralThingsShareTheFieldsOfTheirKind) {
    open(stage_with(pair_of_things, R"("joints": [{"id": "m", "type": "motor", "a": {"object": "box"}, "speed": 5},
        {"id": "n", "type": "motor", "a": {"object": "ball"}}, {"id": "h", "type": "hinge", "a": {"object": "ball"}}])"));
    window.hover("Stage/Canvas");
    window.press("Ctrl+A");
    window.enter("Inspector/Speed", "45");
    window.enter("Inspector/Scale Y", "3");
    window.click("Inspector/Prop");
    window.click("plank");
    EXPECT_EQ(saved("joints", "m").at("speed"), 45);
    EXPECT_EQ(saved("joints", "n").at("speed"), 45);
    EXPECT_FALSE(saved("joints", "h").as_object().contains("speed"));
    EXPECT_EQ(pair_at(saved("objects", "box"), "scale"), (Vec2{-2, 3}));
    EXPECT_EQ(text_at(saved("objects", "box"), "prop"), "plank");
    EXPECT_EQ(text_at(saved("objects", "ball"), "prop"), "plank");
}

TEST_F(StageWindow, RopesAreGivenOneLengthAndSpringsAnother) {
    open(stage_with(pair_of_things, R"("joints": [
        {"id": "a", "type": "rope", "a": {"object": "box"}, "b": {"at": [0, 6]}},
        {"id": "b", "type": "rope", "a": {"object": "ball"}, "b": {"at": [4, 7]}},
        {"id": "c", "type": "spring", "a": {"object": "box"}, "b": {"object": "ball"}}])"));
    run("sandbox.select", {{"ids", "a,b,c"}});
    window.enter("Inspector/Ropes/Length", "5");
    window.enter("Inspector/Springs/Length", "2");
    EXPECT_EQ(saved("joints", "a").at("length"), 5);
    EXPECT_EQ(saved("joints", "b").at("length"), 5);
    EXPECT_EQ(saved("joints", "c").at("length"), 2);
}

TEST_F(StageWindow, AListOffersTheProjectsFilesAndEnterTakesTheClosestMatch) {
    for (const char* name : {"a tall tim", "tim", "ann", "bob", "eve"})
        folder.write(fmt::format("{}.stickman", name), R"({"version": 1})");
    open(stage_with(""));
    window.press("A");
    window.click("Stage/Canvas", at(0.3, 0.1));
    window.type("tim");
    window.press("Enter");
    EXPECT_EQ(text_at(saved("rules", "rule").at("then"), "stickman"), "tim.stickman");
}

TEST_F(StageWindow, AnActionOnJointsAsksForATargetAndTheFieldsStayPut) {
    open(stage_with(
        pair_of_things,
        R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}}])"));
    window.click("Outline/r");
    const Box field = bounds("Inspector/Action");
    window.click("Inspector/Action");
    window.click("Break the joint");
    EXPECT_EQ(window.widget("Inspector/Target").at("value"), "Choose…");
    EXPECT_TRUE(window.shows("it needs a joint"));
    EXPECT_EQ(bounds("Inspector/Action"), field);
}

TEST_F(StageWindow, TooltipsSayWhereMassComesFromAndWhatIconsDo) {
    open(stage_with(pair_of_things));
    window.click("Outline/box");
    window.click("Toolbox/Stickmen");
    for (const auto& [widget, words] : {std::pair("Inspector/Mass", "its prop's material"),
                                        {"Toolbox/Browse…", "from outside the project"},
                                        {"Toolbox/Refresh", "every stickman"}}) {
        window.hover(widget);
        window.frames(60);
        EXPECT_TRUE(window.shows(words)) << widget;
    }
}

TEST_F(StageWindow, TheRowUnderTheMouseLightsUpItsThing) {
    open(stage_with(
        pair_of_things,
        R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}}])"));
    window.hover("Outline/ball");
    EXPECT_TRUE(window.has("Stage/Lit ball"));
    window.click("Outline/r");
    EXPECT_FALSE(window.has("Stage/Lit ball"));
    window.click("Inspector/Target");
    window.hover("Inspector/Target/ball");
    EXPECT_TRUE(window.has("Stage/Lit ball"));
}

TEST_F(StageWindow, OnlyOnceStaysInSightWhileItKeepsAClockFromRepeating) {
    open(stage_with(pair_of_things, R"("rules": [{"id": "rain", "once": true,
        "when": {"type": "time", "seconds": 0.5, "repeat": true}, "then": {"type": "spawn", "prop": "ball", "position": [-6, 9]}}])"));
    window.click("Outline/rain");
    window.click("Inspector/Only once");
    EXPECT_EQ(events_in(simulate(70), "spawn").size(), 2);
}

} // namespace
} // namespace diorama::sandbox
