// What someone who builds a stage by hand relies on.
#include "stage_window.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::string_view two_crates =
    R"({"id": "left", "prop": "crate", "position": [0, 3]}, {"id": "right", "prop": "crate", "position": [1.05, 3]},
       {"id": "ball", "prop": "ball", "position": [5, 0.5], "velocity": [0, 2]})";

TEST_F(StageWindow, JointsTakeWhatTheyArePointedAtAndCanBeMovedToOthers) {
    open(stage_with(two_crates));
    const auto end_of = [&](std::string_view joint, std::string_view end) {
        return std::string(text_at(saved("joints", joint).at(end), "object"));
    };
    window.press("J");
    window.hover("Stage/left", at(0.98, 0.5));
    EXPECT_TRUE(window.shows("weld between left and right"));
    window.click("Stage/left", at(0.98, 0.5));
    EXPECT_EQ(end_of("weld", "b"), "right");
    window.click("Inspector/To");
    window.click("the world");
    EXPECT_FALSE(saved("joints", "weld").as_object().contains("b"));

    window.press("H");
    window.drag_to("Stage/right", "Stage/ball");
    EXPECT_EQ(end_of("hinge", "b"), "ball");
    const Box pin = bounds("Stage/hinge");
    window.click("Inspector/Point at Joins");
    window.click("Stage/left", at(0.2, 0.2));
    EXPECT_EQ(end_of("hinge", "a"), "left");
    EXPECT_LT(length(bounds("Stage/hinge").centre() - pin.centre()), 0.1);

    window.press("L");
    window.drag("Stage/left", {0, -90});
    window.press("Q");
    window.drag_to("Stage/Second End", "Stage/ball");
    EXPECT_EQ(end_of("rope", "b"), "ball");
}

TEST_F(StageWindow, SeveralThingsAreBoxedAlignedStackedAndPasted) {
    open(stage_with(two_crates));
    const auto selected = [&] {
        std::vector<std::string> ids;
        const Json result = run("edit.selection");
        for (const Json& thing : result.at("selection").as_array()) ids.emplace_back(text_at(thing, "id"));
        return ids;
    };
    window.drag("Stage/ball", {40, 80}, {{"offset", JsonArray{-45, -25}}});
    EXPECT_THAT(selected(), testing::ElementsAre("ball", "ground"));
    window.click("Outline/ground", {{"keys", "Ctrl"}});
    window.click("Stage/left", {{"keys", "Shift"}});
    window.click("Stage/left", {{"keys", "Shift"}});
    EXPECT_THAT(selected(), testing::ElementsAre("ball", "left"));
    window.enter("Inspector/Position Y", "0.5");
    window.enter("Inspector/Velocity X", "3");
    EXPECT_EQ(pair_at(saved("objects", "left"), "position"), (Vec2{0, 0.5}));
    EXPECT_EQ(pair_at(saved("objects", "left"), "velocity"), (Vec2{3, 0}));
    EXPECT_EQ(pair_at(saved("objects", "ball"), "velocity"), (Vec2{3, 2}));
    window.click("Outline/ball", {{"keys", "Ctrl"}});
    window.press("Home");
    EXPECT_EQ(text_at(parse_json(saved_text()).at("objects").at(2), "id"), "left");

    window.press("Ctrl+C");
    window.click("Stage/Canvas", {{"button", "right"}, {"at", JsonArray{0.2, 0.2}}});
    window.click("Paste");
    const Box canvas = bounds("Stage/Canvas");
    EXPECT_LT(length(bounds("Stage/left-2").centre() - (canvas.min + canvas.size() * 0.2)), 2);

    // A number shows on the stage while it is dragged, and Backspace belongs to the terrain tool.
    const Box before = bounds("Stage/left-2");
    window.drag("Inspector/Position/X", {60, 0}, {{"hold", true}});
    EXPECT_GT(bounds("Stage/left-2").min.x, before.min.x + 5);
    window.release();
    window.press("T");
    window.press("Backspace");
    EXPECT_TRUE(window.has("Stage/left-2"));
    window.click("Outline/Objects");
    EXPECT_FALSE(window.has("Outline/ball"));
    window.enter("Outline/Search", "no such thing");
    EXPECT_TRUE(window.shows("Nothing matches"));

    window.click("Stage/Snap");
    for (const char* button : {"Stage/Frame Selection", "Stage/Grid", "Stage/Grid Step"})
        EXPECT_EQ(bounds(button).min.y, bounds("Stage/Play").min.y) << button << " is not on the toolbar's one row";
}

TEST_F(StageWindow, RulesFollowEachOtherAndAGifRepeatsTheLatestPlay) {
    open(stage_with(two_crates));
    window.press("A");
    window.click("Stage/left");
    window.click("Then/Key");
    window.click("Then/Remove");
    window.drag("Stage/ball", {-60, -200});
    window.click("Then/kid");
    EXPECT_EQ(saved("rules", "rule").at("when"), parse_json(R"({"type": "key", "key": "Space"})"));
    EXPECT_EQ(text_at(saved("rules", "rule-2").at("then"), "stickman"), "kid");
    EXPECT_EQ(pair_at(saved("objects", "ball"), "position"), (Vec2{5, 0.5}));

    step(2);
    window.press("Space");
    step(4);
    window.click("Stage/right");
    EXPECT_TRUE(window.has("Inspector/Velocity"));
    window.click("Stage/Animated GIF…");
    window.enter("Export a GIF/Width", "96");
    window.click("Export a GIF/Shows");
    window.click("Every object");
    const std::string size(text_at(window.widget("Export a GIF/Size"), "value"));
    window.click("Export a GIF/Export…");
    window.click("Animated GIF/Save");
    const int height = std::stoi(size.substr(size.find("× ") + std::string_view("× ").size()));
    const auto recorded = [&](const char* keys) {
        run("sandbox.record",
            {{"steps", 6}, {"keys", keys}, {"width", 96}, {"height", height}, {"out", folder / "by-hand.gif"}});
        return read_file(folder / "by-hand.gif");
    };
    EXPECT_EQ(read_file(folder / "test-1.gif"), recorded("Space@2"));
    EXPECT_NE(read_file(folder / "test-1.gif"), recorded("Space@60"));
}

TEST_F(StageWindow, ABuiltInStickmanBecomesOnesOwnAndChangesOnTheStage) {
    open(stage_with(R"({"id": "ann", "stickman": "kid", "pose": {"frontArm": 120}})"));
    const double height = bounds("Stage/ann").size().y;
    window.click("Outline/ann");
    window.click("Inspector/Edit Stickman");
    EXPECT_EQ(window.widget("Copy of Kid/Name").at("value"), "Copy of Kid.stickman");
    window.enter("Copy of Kid/Name", "mine.stickman");
    window.enter("Inspector/Height", "2.3");
    window.drag("Stickman/backArm", {-70, -90});
    window.click("Inspector/Hat");
    window.press("Ctrl+S");
    const Json file = parse_json(read_file(folder / "mine.stickman"));
    EXPECT_EQ(number_of(file.at("pose").at("frontArm")), 120);
    EXPECT_LT(number_of(file.at("pose").at("backArm")), -60);
    EXPECT_FALSE(file.as_object().contains("hat"));

    window.click("Documents/test-1.stage");
    EXPECT_NEAR(bounds("Stage/ann").size().y / height, 2, 0.2);
    EXPECT_EQ(saved("objects", "ann"), parse_json(R"({"id": "ann", "stickman": "mine.stickman"})"));
}

TEST_F(StageWindow, NamesShowAsTyped) {
    const std::string name = R"(100%s ##"a" {b})";
    open(stage_with(
        R"({"id": "box", "prop": "crate", "position": [0, 0.6]})",
        R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}}])"));
    window.click("Stage/box");
    window.press("F2");
    window.type(name);
    window.press("Enter");
    EXPECT_EQ(text_at(saved("rules", "r").at("then"), "target"), name);
    EXPECT_EQ(window.widget("Outline/" + name).at("selected"), true);
    window.hover("Stage/" + name);
    EXPECT_THAT(std::string(text_at(window.widget("Status/Hint"), "value")), testing::StartsWith(name));
    window.press("F4");
    window.click("Toolbox/freeze " + name);
    EXPECT_EQ(text_at(window.widget("Inspector/Target"), "value"), name);
    step(2);
    EXPECT_TRUE(window.has("Toolbox/Events/freeze " + name));
}

TEST_F(StageWindow, ArrowsMoveThroughTheOutlineAndNudgeOnTheStage) {
    open(stage_with(
        R"({"id": "a", "prop": "crate", "position": [0, 1]}, {"id": "b", "prop": "ball", "position": [3, 1]})"));
    const std::string before = saved_text();
    window.click("Outline/a");
    for (const char* key : {"Up", "Up"}) window.press(key);
    EXPECT_EQ(window.widget("Outline/ground").at("selected"), true);
    for (const char* key : {"Down", "Down", "Down"}) window.press(key);
    window.press("Left");
    EXPECT_FALSE(window.has("Outline/b"));
    window.press("Right");
    EXPECT_EQ(window.widget("Outline/b").at("selected"), true);
    EXPECT_EQ(saved_text(), before);

    window.click("Stage/a");
    window.press("Up");
    window.press("]");
    EXPECT_EQ(parse_json(saved_text()).at("objects").at(1),
              parse_json(R"({"id": "a", "prop": "crate", "position": [0, 1.05]})"));
}

TEST_F(StageWindow, CutAndPasteLeaveOneOfEachRule) {
    open(stage_with(R"({"id": "box", "prop": "crate", "position": [0, 1]})",
                    R"("rules": [{"id": "own", "when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}},
                    {"id": "shared", "when": {"type": "collide", "a": "ground"}, "then": {"type": "freeze", "target": "box"}}])"));
    window.click("Stage/box");
    window.press("Ctrl+X");
    window.press("Ctrl+V");
    EXPECT_EQ(parse_json(saved_text()).at("rules").as_array().size(), 2U);
    EXPECT_EQ(run("sandbox.check").at("problems"), JsonArray());
}

TEST_F(StageWindow, ADrawingDraggedOnToTheStageBecomesAProp) {
    folder.write("flag.svg", "<svg><rect width='2' height='1'/></svg>");
    open(stage_with(""));
    window.click("Tabs/Assets");
    window.drag_to("Assets/flag.svg", "Stage/Canvas");
    for (int tries = 0; tries < 400 && !window.has("Documents/flag.prop"); ++tries)
        window.run("ui.wait", {{"seconds", 0.025}});
    EXPECT_TRUE(window.has("Documents/flag.prop"));
}

TEST_F(StageWindow, ANewRampIsMovedByItsMiddle) {
    open(stage_with(two_crates));
    window.press("T");
    window.drag("Stage/Canvas", {200, 60}, at(0.1, 0.1));
    const Box before = bounds("Stage/terrain");
    window.drag("Stage/terrain", {0, 40});
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 4);
    EXPECT_NEAR(bounds("Stage/terrain").min.y, before.min.y + 40, 2);
    window.press("F");
    EXPECT_TRUE(window.has("Stage/Edge 1")) << "there is room for it closer up";
}

TEST_F(StageWindow, AMotorTurnsTheLooseThingWhicheverIsInFront) {
    open(stage_with(R"({"id": "sail", "prop": "plank", "position": [0, 3]},
                       {"id": "hub", "prop": "ball", "position": [0, 3], "fixed": true})"));
    window.press("O");
    window.click("Stage/hub");
    EXPECT_TRUE(window.has("Stage/Turns anticlockwise"));
    EXPECT_GT(number_of(thing_in(simulate(30).at("objects"), "sail").at("rotation")), 30);
}

TEST_F(StageWindow, TheBadgesOfSteepLinksKeepOffTheirSpawner) {
    const std::string_view rule = R"("when": {"type": "enter", "zone": "goal"},
        "then": {"type": "spawn", "prop": "ball", "position": [-4, 4]})";
    open(stage_with(two_crates, fmt::format(R"("zones": [{{"id": "goal", "position": [-4, 1]}}],
        "rules": [{{"id": "one", {0}}}, {{"id": "two", {0}}}])",
                                            rule)));
    window.press("A");
    for (const char* badge : {"Stage/one", "Stage/two"})
        EXPECT_FALSE(bounds(badge).overlaps(bounds("Stage/Spawner one"))) << badge;
    window.click("Stage/left");
    EXPECT_TRUE(window.shows("choose what happens"));
}

TEST_F(StageWindow, AnExportSaysThatItLeavesTheRulesOut) {
    open(stage_with(two_crates,
                    R"("rules": [{"when": {"type": "start"}, "then": {"type": "remove", "target": "ball"}}])"));
    EXPECT_EQ(text_at(run("sandbox.export", {{"out", folder / "out.json"}}), "message"),
              "Wrote out.json, without the stage's 1 rule");
}

} // namespace
} // namespace diorama::sandbox
