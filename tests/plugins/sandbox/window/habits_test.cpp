// What a new user tries first, and what the other editors taught them to expect.
#include "stage_window.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::string_view crate_and_ball =
    R"({"id": "box", "prop": "crate", "position": [0, 0.515]}, {"id": "ball", "prop": "ball", "position": [4, 3]})";

TEST_F(StageWindow, APictureRepeatsTheDragsOfTheLatestPlay) {
    // The zone holds the framing still.
    constexpr std::string_view frame = R"("zones": [{"position": [0, 4], "size": [24, 12]}])";
    open(stage_with(R"({"id": "box", "prop": "crate", "position": [0, 0.515]})", frame));
    step(2);
    window.drag("Stage/box", {-60, -80}, {{"hold", true}});
    step(20);
    window.release();
    Json flying = thing_in(step(10).at("objects"), "box");
    EXPECT_GT(pair_at(flying, "position").y, 1);
    window.menu("File/Export/Picture (PNG)…");
    window.click("Export a Picture/Shows");
    window.click("Every object");
    window.click("Export a Picture/Export…");
    window.click("Picture/Save");
    const Bitmap picture = decode_png(read_file(folder / "test-1.png"));

    flying.as_object()["prop"] = "crate";
    open(stage_with(to_json(flying), frame));
    run("sandbox.picture", {{"width", picture.width}, {"height", picture.height}, {"out", folder / "posed.png"}});
    EXPECT_TRUE(picture.pixels == decode_png(read_file(folder / "posed.png")).pixels);
}

TEST_F(StageWindow, RuleKeysWorkWhicheverPanelWasClickedLast) {
    open(stage_with(
        crate_and_ball,
        R"("rules": [{"when": {"type": "key", "key": "K"}, "then": {"type": "remove", "target": "ball"}}])"));
    EXPECT_GT(bounds("Stage/Play").min.x, bounds("Stage/Snap").max.x);
    window.click("Outline/box");
    step(1);
    EXPECT_EQ(text_at(window.widget("Inspector/K"), "value"), "remove ball");
    window.press("K");
    EXPECT_TRUE(thing_in(step(2).at("objects"), "ball").is_null());
}

TEST_F(StageWindow, RuleKeysWorkAfterAClickInTheListOfEvents) {
    open(stage_with(
        crate_and_ball,
        R"("rules": [{"when": {"type": "key", "key": "K"}, "then": {"type": "remove", "target": "ball"}}])"));
    step(1);
    window.click("Toolbox/Collisions");
    window.press("K");
    EXPECT_TRUE(thing_in(step(2).at("objects"), "ball").is_null());
}

TEST_F(StageWindow, TheOutlineFindsARuleByItsWordsAndEnterSelectsIt) {
    open(stage_with(
        crate_and_ball,
        R"("rules": [{"id": "r", "when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}}])"));
    window.enter("Outline/Search", "freeze box");
    EXPECT_EQ(window.widget("Outline/r").at("selected"), true);
}

TEST_F(StageWindow, SelectAllAfterASearchTakesOnlyWhatItFound) {
    open(stage_with(crate_and_ball));
    window.enter("Outline/Search", "ball");
    window.press("Ctrl+A");
    window.enter("Outline/Search", "");
    EXPECT_EQ(window.widget("Outline/ball").at("selected"), true);
    EXPECT_EQ(window.widget("Outline/ground").at("selected"), false);
}

TEST_F(StageWindow, ShiftAndArrowsInTheOutlineSelectAndMoveNothing) {
    const std::string original = stage_with(crate_and_ball);
    open(original);
    window.click("Outline/ground");
    for (const char* key : {"Shift+Down", "Shift+Down", "Shift+Up"}) window.press(key);
    EXPECT_EQ(window.widget("Outline/ground").at("selected"), true);
    EXPECT_EQ(window.widget("Outline/box").at("selected"), true);
    EXPECT_NE(window.widget("Outline/ball").at("selected"), true);
    EXPECT_EQ(saved_text(), original);
}

TEST_F(StageWindow, TheListOfRulesFollowsTheSelectionAndItsGrowingEnd) {
    std::string rules = R"({"id": "first", "when": {"type": "start"}, "then": {"type": "remove", "target": "ball"}})";
    for (int index = 2; index < 40; ++index)
        rules += R"(, {"when": {"type": "start"}, "then": {"type": "freeze", "target": "box"}})";
    rules += R"(, {"id": "last", "when": {"type": "start"}, "then": {"type": "remove", "target": "box"}})";
    open(stage_with(crate_and_ball, fmt::format(R"("rules": [{}])", rules)));
    window.press("F4");
    EXPECT_FALSE(window.has("Toolbox/remove box"));
    run("sandbox.select", {{"ids", "last"}});
    window.click("Outline/last");
    EXPECT_TRUE(window.has("Toolbox/remove box"));
    for (int row = 1; row < 40; ++row) window.press("Shift+Up");
    EXPECT_TRUE(window.has("Outline/first"));
    window.click("Outline/first");
    for (int row = 1; row < 40; ++row) window.press("Shift+Down");
    EXPECT_TRUE(window.has("Outline/last"));
}

TEST_F(StageWindow, TheOutlineFollowsAThingToTheFront) {
    std::string crates = R"({"id": "first", "prop": "crate"})";
    for (int index = 1; index < 60; ++index)
        crates += fmt::format(R"(, {{"prop": "crate", "position": [{}, 1]}})", index);
    open(stage_with(crates));
    window.click("Outline/first");
    window.press("Shift+]");
    EXPECT_TRUE(window.has("Outline/first"));
    EXPECT_FALSE(window.has("Outline/ground"));
}

TEST_F(StageWindow, TheOutlineKeepsItsOrderAndIsReorderedByDragging) {
    open(stage_with(crate_and_ball, R"("zones": [{"id": "gate", "position": [-4, 3], "size": [4, 4]}])"));
    const Box row = bounds("Outline/box");
    EXPECT_LT(bounds("Outline/ground").min.y, row.min.y);
    window.press("F4");
    EXPECT_EQ(bounds("Outline/box"), row);
    window.drag_to("Outline/ball", "Outline/box", {{"to-at", JsonArray{0.5, 0.1}}});
    EXPECT_EQ(bounds("Outline/ball"), row);

    JsonObject from_inside = at(0.3, 0.3);
    from_inside["keys"] = "Shift";
    window.drag("Stage/gate", {20, 20}, from_inside);
    EXPECT_NE(window.widget("Outline/gate").at("selected"), true) << "its inside holds the whole box";
    window.drag("Stage/gate", {-90, 20}, from_inside);
    EXPECT_EQ(window.widget("Outline/gate").at("selected"), true);
}

TEST_F(StageWindow, ACornerResizesATurnedZoneAboutTheOppositeOneInOneStep) {
    const std::string original =
        stage_with("", R"("zones": [{"id": "gate", "position": [0, 3], "size": [4, 2], "rotation": 90}])");
    open(original);
    window.press("F4");
    window.click("Stage/gate");
    const Box before = bounds("Stage/gate");
    window.drag("Stage/Corner 2", {40, -30});
    const Box after = bounds("Stage/gate");
    EXPECT_LT(length(after.max - before.max - Vec2{40, 0}), 1.5);
    EXPECT_LT(length(after.min - before.min - Vec2{0, -30}), 1.5);
    EXPECT_EQ(saved("zones", "gate").at("rotation"), 90);
    run("edit.undo");
    EXPECT_EQ(saved_text(), original);
    for (const char* wrong : {"3", "[1, 2]", "[[0, 0], [1, null]]", "[[0, 0], [1e9, 1]]"})
        program.refusal("sandbox.set", {{"ids", "gate"}, {"field", "corners"}, {"value", parse_json(wrong)}});
    EXPECT_EQ(saved_text(), original);
}

TEST_F(StageWindow, TheRulerStandsOutAgainstAWhiteSky) {
    open(R"({"version": 1, "sky": "#ffffff", "horizon": "#ffffff", "objects": []})");
    const char* ruler = window.has("Stage/Ruler 1 m") ? "Stage/Ruler 1 m" : "Stage/Ruler 10 m";
    const Vec2 size = bounds(ruler).size();
    const int white = pixels_of(rgb(0xFFFFFF), ruler);
    EXPECT_GT(white, 40) << "the bar";
    EXPECT_LT(white, size.x * size.y / 4) << "the plate behind it";
}

TEST_F(StageWindow, AStrokeIsARampAndRulesAreReachedFromWhatTheyUse) {
    open(stage_with(crate_and_ball, R"("rules": [
        {"id": "free", "when": {"type": "start"}, "then": {"type": "release", "target": "ball"}},
        {"id": "rain", "when": {"type": "start"}, "then": {"type": "spawn", "prop": "crate", "position": [-4, 2]}}])"));
    window.press("T");
    window.drag("Stage/Canvas", {200, 60}, at(0.1, 0.1));
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 4);
    EXPECT_EQ(run("sandbox.check").at("problems"), JsonArray());

    window.click("Stage/ball");
    window.click("Inspector/release ball");
    window.click("Inspector/Fix It in Place");
    EXPECT_EQ(saved("objects", "ball").at("fixed"), true);
    EXPECT_FALSE(window.has("Inspector/Fix It in Place"));
    window.click("Stage/rain", {{"offset", JsonArray{18, 50}}});
    EXPECT_TRUE(window.has("Stage/Spawn Point"));
}

TEST_F(StageWindow, FramingShowsFarTerrainAndASelectingClickAddsNoCorner) {
    open(stage_with(crate_and_ball));
    run("sandbox.add-terrain", {{"points", parse_json("[[30, 2], [40, 2], [40, 8], [30, 8]]")}});
    window.press("Escape");
    window.press("F");
    const Box terrain = bounds("Stage/terrain");
    EXPECT_TRUE(bounds("Stage/Canvas").contains(terrain.max));
    EXPECT_NEAR(terrain.size().x / terrain.size().y, 10.0 / 6, 0.1);

    window.click("Stage/terrain", at(0.5, 0.03));
    EXPECT_EQ(window.widget("Outline/terrain").at("selected"), true);
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 4);
    window.click("Stage/terrain", at(0.5, 0.97));
    EXPECT_EQ(saved("terrain", "terrain").at("points").as_array().size(), 5);
}

TEST_F(StageWindow, ACopiedStickmanIsTitledFollowsItsHeightAndWalks) {
    open(stage_with(""));
    window.click("Toolbox/Stickmen");
    window.click("Toolbox/Stickman", {{"button", "right"}});
    window.click("Edit a Copy…");
    EXPECT_EQ(window.widget("Copy of Stickman/Name").at("value"), "Copy of Stickman.stickman");
    window.enter("Copy of Stickman/Name", "tall-tim.stickman");
    EXPECT_EQ(parse_json(read_file(folder / "tall-tim.stickman")),
              parse_json(R"({"version": 1, "name": "Tall Tim", "height": 1.8, "pose": {}})"));
    window.click("Stickman/Play");
    const double start = bounds("Stickman/Walker").centre().x;
    for (int tries = 0; tries < 100 && bounds("Stickman/Walker").centre().x < start + 20; ++tries) window.frames(3);
    EXPECT_GE(bounds("Stickman/Walker").centre().x, start + 20);
    window.press("F5");
    EXPECT_TRUE(window.has("Stickman/frontArm"));
}

TEST_F(StageWindow, RowsOfTheOutlineAreRenamedOneAfterAnother) {
    open(stage_with(crate_and_ball));
    const Vec2 place = pair_at(saved("objects", "box"), "position");
    window.click("Outline/box");
    window.press("F2");
    window.type("gift");
    window.press("Enter");
    window.press("Down");
    EXPECT_EQ(window.widget("Outline/ball").at("selected"), true);
    window.press("F2");
    window.press("Escape");
    window.press("Up");
    EXPECT_EQ(window.widget("Outline/gift").at("selected"), true);
    EXPECT_EQ(pair_at(saved("objects", "gift"), "position"), place);
}

TEST_F(StageWindow, AWholeMachineIsMirroredWithItsZonesAndRules) {
    open(stage_with(R"({"id": "wheel", "prop": "ball", "position": [4, 3]}, {"id": "ann", "stickman": "kid"})",
                    R"("joints": [{"id": "axle", "type": "hinge", "a": {"object": "wheel"}}],
        "zones": [{"id": "gate", "position": [-4, 3]}], "rules": [
        {"id": "drive", "when": {"type": "start"}, "then": {"type": "motor", "target": "axle", "speed": 60}},
        {"id": "go", "when": {"type": "start"}, "then": {"type": "walk", "target": "ann", "direction": "left"}},
        {"id": "kick", "when": {"type": "start"}, "then": {"type": "impulse", "target": "ann", "velocity": [2, 3]}}])"));
    const std::string before = saved_text();
    window.hover("Stage/Canvas");
    window.press("Ctrl+A");
    window.press("M");
    EXPECT_EQ(pair_at(saved("zones", "gate"), "position"), (Vec2{4, 3}));
    EXPECT_EQ(number_of(saved("rules", "drive").at("then").at("speed")), -60);
    EXPECT_EQ(text_at(saved("rules", "go").at("then"), "direction"), "right");
    EXPECT_EQ(pair_at(saved("rules", "kick").at("then"), "velocity"), (Vec2{-2, 3}));
    window.press("Ctrl+Z");
    EXPECT_EQ(saved_text(), before);
    window.press("F4");
    window.press("Ctrl+A");
    EXPECT_TRUE(window.shows("a rule alone"));
}

TEST_F(StageWindow, EscapeCancelsTheDragOfEveryTool) {
    open(stage_with(crate_and_ball));
    const std::string before = saved_text();
    for (const char* tool : {"V", "L", "H", "Z", "A"}) {
        window.press(tool);
        window.drag("Stage/box", {-80, -80}, {{"hold", true}});
        window.press("Escape");
        window.release();
        EXPECT_EQ(saved_text(), before) << tool;
        EXPECT_FALSE(window.shows("choose what happens")) << tool;
    }
}

TEST_F(StageWindow, AltTakesWhatIsBehindOrDragsACopy) {
    open(stage_with(
        R"({"id": "box", "prop": "crate", "position": [0, 3]}, {"id": "ball", "prop": "ball", "position": [0, 3]})",
        R"("joints": [{"id": "pin", "type": "weld", "a": {"object": "ball"}}])"));
    for (const char* row : {"Outline/pin", "Outline/ball", "Outline/box"}) {
        window.click("Stage/box", {{"keys", "Alt"}});
        EXPECT_EQ(window.widget(row).at("selected"), true) << row;
    }
    window.drag("Stage/box", {80, 0}, {{"keys", "Alt"}});
    window.press("Ctrl+D");
    EXPECT_EQ(pair_at(saved("objects", "box"), "position"), (Vec2{0, 3}));
    EXPECT_NEAR(bounds("Stage/box-3").min.x, bounds("Stage/box").min.x + 160, 2);
}

TEST_F(StageWindow, AltDragsACopyFromUnderAHandle) {
    open(stage_with("", R"("rules": [
        {"id": "rain", "when": {"type": "start"}, "then": {"type": "spawn", "prop": "ball", "position": [-4, 2]}}])"));
    window.press("F4");
    window.click("Stage/Spawner rain");
    ASSERT_TRUE(window.has("Stage/Spawn Point"));
    window.drag("Stage/Spawner rain", {80, 0}, {{"keys", "Alt"}});
    EXPECT_EQ(pair_at(saved("rules", "rain").at("then"), "position"), (Vec2{-4, 2}));
    EXPECT_NEAR(bounds("Stage/Spawner rain-2").min.x, bounds("Stage/Spawner rain").min.x + 80, 2);
}

TEST_F(StageWindow, ASpawnerIsAimedFromWhereItsObjectWouldBe) {
    open(stage_with(R"({"id": "ann", "stickman": "giant", "position": [2, 2], "velocity": [8, 0]})", R"("rules": [
        {"id": "gun", "when": {"type": "start"},
         "then": {"type": "spawn", "stickman": "giant", "position": [2, 2], "velocity": [8, 0]}}])"));
    window.press("F4");
    window.click("Stage/ann");
    const Box tip = bounds("Stage/Velocity");
    window.click("Toolbox/spawn giant");
    EXPECT_EQ(bounds("Stage/Velocity"), tip);
}

TEST_F(StageWindow, FramingATinyStickmanShowsItsDots) {
    open(stage_with(R"({"id": "ann", "stickman": "kid", "scale": [0.3, 0.3]})"));
    window.click("Outline/ann");
    window.press("F");
    EXPECT_TRUE(window.has("Stage/frontArm"));
}

TEST_F(StageWindow, TheTagsOfMissingPropsDoNotCoverEachOther) {
    open(stage_with(R"({"id": "a", "prop": "lost.prop", "position": [0, 1]},
        {"id": "b", "prop": "lost.prop", "position": [1, 1]}, {"id": "c", "prop": "lost.prop", "position": [8, 1]})"));
    EXPECT_TRUE(window.has("Stage/Fault of a"));
    EXPECT_FALSE(window.has("Stage/Fault of b"));
    EXPECT_TRUE(window.has("Stage/Fault of c"));
}

TEST_F(StageWindow, RulesStayWithTheOriginalWhileACopyIsDragged) {
    open(stage_with(crate_and_ball, R"("zones": [{"id": "gate", "position": [-4, 3], "size": [2, 2]}], "rules": [
        {"id": "hold", "when": {"type": "enter", "zone": "gate"}, "then": {"type": "freeze", "target": "ball"}}])"));
    window.press("F4");
    const Box badge = bounds("Stage/hold");
    window.drag("Stage/gate", {0, -80}, {{"keys", "Alt"}, {"hold", true}});
    EXPECT_EQ(bounds("Stage/hold"), badge);
    window.release();
}

} // namespace
} // namespace diorama::sandbox
