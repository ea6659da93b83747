// Play repeats exactly, nothing tunnels, and nothing that a file can say stops the program.
#include "stages.hpp"

#include <gmock/gmock.h>

#include <random>

namespace diorama::sandbox {
namespace {

class Physical : public testing::Test, public OpenStage<test::Script> {
protected:
    Json play(int steps) {
        run("sandbox.play");
        Json result = run("sandbox.step", {{"steps", steps}});
        run("sandbox.edit");
        return result;
    }
    void open_stage(JsonObject stage) {
        stage["version"] = 1;
        open(to_json(stage));
    }
    // One shot in each lane, each starting a little farther back.
    static JsonArray pellets() {
        JsonArray objects;
        for (int lane = 0; lane < 100; ++lane)
            objects.push_back(JsonObject{{"id", fmt::format("shot-{}", lane)},
                                         {"prop", "pellet.prop"},
                                         {"position", JsonArray{-3 - 0.005 * lane, 6 * lane - 300}},
                                         {"velocity", JsonArray{30, 0}}});
        return objects;
    }
    void SetUp() override {
        folder.write("pellet.prop", R"({"version": 1, "shapes": [{"type": "circle", "radius": 0.05}]})");
    }
};

TEST_F(Physical, APileRepeatsAfterStopAndAfterReload) {
    folder.write("box.prop", polygon_prop(corners_of(Box::around({}, {0.25, 0.25}))));
    JsonArray objects;
    for (int index = 0; index < 100; ++index) {
        const int row = index / 10;
        const Vec2 place{(index % 10 - 4.5) * 0.78 + 0.013 * (index % 7), 1 + row * 0.78};
        objects.push_back(
            JsonObject{{"prop", "box.prop"}, {"position", json_of(place)}, {"rotation", to_degrees(0.3 * index)}});
    }
    open_stage({{"objects", objects},
                {"terrain", JsonArray{terrain_box({{-6, -2}, {6, 0}}), terrain_box({{-6, 0}, {-4.5, 12}}),
                                      terrain_box({{4.5, 0}, {6, 12}})}}});
    const Json first = play(600);
    EXPECT_LT(position_in(first, "object-100").y, 5);
    EXPECT_EQ(play(600), first);

    const Json authored = play(0);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        EXPECT_EQ(pair_at(authored.at("objects").at(index), "position"), pair_at(objects[index], "position"));
        EXPECT_EQ(number_of(authored.at("objects").at(index).at("rotation")), number_of(objects[index].at("rotation")));
    }
    saved_text();
    EXPECT_EQ(test::run_diorama({"sandbox", "simulate", path, "--steps", "600"}).json(), first);
}

TEST_F(Physical, AHingedChainAndAStickmanOnStairsRepeatTenTimes) {
    folder.write("link.prop", polygon_prop(corners_of(Box::around({}, {0.05, 0.25}))));
    JsonArray terrain;
    for (int stair = 0; stair < 8; ++stair)
        terrain.push_back(terrain_box({{0.5 * stair, -4}, {0.5 * stair + 0.5, -0.3 * stair}}));
    open_stage({{"terrain", terrain}, {"objects", JsonArray()}});
    const double tilt = to_degrees(-0.2);
    const auto along = [&](double distance) { return json_of(Vec2{0.45, 2} + rotated({0, distance}, tilt)); };
    for (int link = 0; link < 5; ++link) {
        run("sandbox.add", {{"prop", "link.prop"}, {"position", along(0.25 + 0.5 * link)}, {"rotation", tilt}});
        if (link > 0) run("sandbox.connect", {{"type", "hinge"}, {"at", along(0.5 * link)}});
    }
    run("sandbox.add", {{"stickman", "stickman"}, {"position", JsonArray{1, 6}}, {"rotation", 50}});
    run("sandbox.add-zone", {{"position", JsonArray{2, 0.5}}, {"size", JsonArray{4, 0.2}}});
    const Json first = play(300);
    EXPECT_GE(events_in(first, "enter").size(), 5);
    for (int round = 1; round < 10; ++round) EXPECT_EQ(play(300), first);
}

TEST_F(Physical, AMirroredAndScaledPropLandsAsItIs) {
    folder.write("ell.prop", polygon_prop({{0, 0}, {1, 0}, {1, 0.3}, {0.3, 0.3}, {0.3, 1}, {0, 1}}));
    open(stage_with(R"({"id": "ell", "prop": "ell.prop", "position": [0, 1], "scale": [-2, 0.5]},
                       {"id": "left", "prop": "pellet.prop", "position": [-1.5, 3]},
                       {"id": "right", "prop": "pellet.prop", "position": [1.5, 3]})"));
    const Json result = play(180);
    EXPECT_NEAR(position_in(result, "ell").y, 0, 0.03);
    EXPECT_NEAR(position_in(result, "left").y, 0.22, 0.04);
    EXPECT_NEAR(position_in(result, "right").y, 0.05, 0.02);
    EXPECT_EQ(pair_at(saved("objects", "ell"), "scale"), (Vec2{-2, 0.5}));
}

TEST_F(Physical, ABallRestsOnTheInnerFloorOfACup) {
    folder.write("cup.prop",
                 polygon_prop({{0, 0}, {1, 0}, {1, 1}, {0.8, 1}, {0.8, 0.2}, {0.2, 0.2}, {0.2, 1}, {0, 1}}));
    folder.write("bead.prop", R"({"version": 1, "shapes": [{"type": "circle", "radius": 0.1}]})");
    open(stage_with(R"({"prop": "cup.prop", "position": [0, 1], "fixed": true},
                       {"id": "bead", "prop": "bead.prop", "position": [0.5, 3]})"));
    const Vec2 rest = position_in(play(180), "bead");
    EXPECT_NEAR(rest.x, 0.5, 0.01);
    EXPECT_NEAR(rest.y, 1.3, 0.02);
}

TEST_F(Physical, AChipFarFromItsOriginStartsWhereItIsDrawnAndLands) {
    folder.write("chip.prop", polygon_prop({{-9.7212, 34.9674}, {-9.7043, 35.0287}, {-9.6983, 35.0746}}));
    open(stage_with(R"({"id": "chip", "prop": "chip.prop", "position": [9, -33]})"));
    const Json start = simulate(1);
    EXPECT_FALSE(start.as_object().contains("problems"));
    EXPECT_LT(length(position_in(start, "chip") - Vec2{9, -33}), 0.01);
    const Json end = thing_in(simulate(240).at("objects"), "chip");
    const Pose pose{pair_at(end, "position"), number_of(end.at("rotation"))};
    EXPECT_NEAR(pose.to_world({-9.708, 35.024}).y, 0, 0.07);
}

TEST_F(Physical, ARotatedPlankWithAPointOnItsEdgeLands) {
    folder.write("slat.prop", polygon_prop({{0.25, 0}, {0.9, 0.28}, {1.55, 0.56}, {1.382, 0.95}, {0.082, 0.39}}));
    open(stage_with(R"({"id": "slat", "prop": "slat.prop", "position": [0, 1]})"));
    const Json result = simulate(240);
    EXPECT_FALSE(events_in(result, "collision").empty());
    EXPECT_EQ(pair_at(thing_in(result.at("objects"), "slat"), "velocity"), Vec2{});
}

TEST_F(Physical, FastPelletsDoNotCrossThinPlanks) {
    folder.write("wall.prop", polygon_prop(corners_of(Box::around({}, {0.025, 2})), R"("mass": 200,)"));
    for (const bool fixed : {true, false}) {
        JsonArray objects = pellets();
        for (int lane = 0; lane < 100; ++lane)
            objects.push_back(JsonObject{{"id", fmt::format("wall-{}", lane)},
                                         {"prop", "wall.prop"},
                                         {"position", JsonArray{0, 6 * lane - 300}},
                                         {"fixed", fixed}});
        open_stage({{"gravity", JsonArray{0, 0}}, {"objects", objects}});
        const Json result = simulate(60);
        for (int lane = 0; lane < 100; ++lane)
            EXPECT_LT(position_in(result, fmt::format("shot-{}", lane)).x,
                      position_in(result, fmt::format("wall-{}", lane)).x);
    }
}

TEST_F(Physical, APelletStruckFromRestDoesNotCrossAPlank) {
    folder.write("wall.prop", polygon_prop(corners_of(Box::around({}, {0.025, 2})), R"("mass": 200,)"));
    open(stage_with(R"({"prop": "ball", "position": [-0.98, 5], "velocity": [20, 0]},
                       {"id": "shot", "prop": "pellet.prop", "position": [-0.435, 5]},
                       {"id": "wall", "prop": "wall.prop", "position": [0, 5]})"));
    EXPECT_LT(position_in(simulate(1), "shot").x, 0);
}

TEST_F(Physical, FastPelletsSetOffAThinZoneOnceEach) {
    const JsonObject zone{{"size", JsonArray{0.05, 700}}};
    open_stage({{"gravity", JsonArray{0, 0}}, {"objects", pellets()}, {"zones", JsonArray{zone}}});
    const Json result = simulate(60);
    for (const char* type : {"enter", "leave"}) {
        std::set<std::string> shots;
        for (const Json& event : events_in(result, type)) EXPECT_TRUE(shots.emplace(text_at(event, "object")).second);
        EXPECT_EQ(shots.size(), 100);
    }
}

TEST_F(Physical, TerrainIsSolidWhicheverWayItIsDrawnAndHasNoSeams) {
    folder.write("ice.prop", polygon_prop(corners_of(Box::around({}, {0.5, 0.5})), R"("friction": 0,)"));
    open(R"({"version": 1, "terrain": [{"id": "west", "points": [[-9, 0], [0, 0], [0, -3], [-9, -3], [-9, 0]]},
                                       {"id": "east", "points": [[0, -3], [9, -3], [9, 0], [0, 0]]}],
             "objects": [{"id": "ice", "prop": "ice.prop", "position": [-4, 0.52], "velocity": [4, 0]},
                         {"id": "sunk", "prop": "crate", "position": [-7, -0.6]}]})");
    const Json result = simulate(120);
    EXPECT_NEAR(position_in(result, "ice").x, 4, 0.05);
    EXPECT_NEAR(position_in(result, "sunk").y, 0.5, 0.03);
    EXPECT_EQ(text_at(events_in(result, "collision").back(), "b"), "east");
}

TEST_F(Physical, JointsHoldWhatTheyJoin) {
    open(stage_with(
        R"({"id": "hinged", "prop": "plank", "position": [-9, 8]}, {"id": "driven", "prop": "plank", "position": [-4, 8]},
                       {"id": "welded", "prop": "plank", "position": [0, 8]}, {"id": "sprung", "prop": "crate", "position": [4, 8]},
                       {"id": "roped", "prop": "crate", "position": [8, 8]})"));
    run("sandbox.connect", {{"type", "hinge"}, {"at", JsonArray{-10, 8}}});
    run("sandbox.set", {{"field", "limits"}, {"value", JsonArray{-30, 0}}});
    run("sandbox.connect", {{"type", "motor"}, {"at", JsonArray{-4, 8}}});
    run("sandbox.connect", {{"type", "weld"}, {"at", JsonArray{-1, 8}}});
    run("sandbox.connect", {{"type", "spring"}, {"at", JsonArray{4, 8}}, {"to", JsonArray{4, 10}}});
    run("sandbox.connect", {{"type", "rope"}, {"at", JsonArray{8, 8}}, {"to", JsonArray{8, 10}}});
    run("sandbox.set", {{"field", "length"}, {"value", 5}});
    const Json result = simulate(240);
    const auto rotation = [&](const char* id) { return number_of(thing_in(result.at("objects"), id).at("rotation")); };
    EXPECT_NEAR(rotation("hinged"), -30, 2.5);
    EXPECT_NEAR(rotation("driven"), 360, 1);
    EXPECT_NEAR(rotation("welded"), 0, 0.5);
    EXPECT_NEAR(position_in(result, "sprung").y, 8 - 10 / std::pow(4 * std::numbers::pi, 2), 0.01);
    EXPECT_NEAR(position_in(result, "roped").y, 5, 0.02);
}

TEST_F(Physical, StickmenStandWalkAndGoLimpOnlyWhenHitHard) {
    open(stage_with(R"({"id": "idle", "stickman": "stickman", "position": [-11, 0]},
                       {"id": "walker", "stickman": "stickman", "position": [0, 0], "scale": [-1, 1], "walking": true},
                       {"id": "tapped", "stickman": "giant", "position": [3, 0]}, {"prop": "pellet.prop", "position": [3.05, 5]},
                       {"id": "struck", "stickman": "stickman", "position": [7, 0]}, {"prop": "crate", "position": [7.2, 7]})"));
    const Json result = simulate(300);
    EXPECT_NEAR(length(position_in(result, "idle") - Vec2{-11, 0}), 0, 0.1);
    EXPECT_NEAR(number_of(thing_in(result.at("objects"), "idle").at("rotation")), 0, 3);
    EXPECT_NEAR(position_in(result, "walker").x, -7, 0.5);
    ASSERT_EQ(events_in(result, "limp").size(), 1);
    EXPECT_EQ(text_at(events_in(result, "limp")[0], "object"), "struck");
}

TEST_F(Physical, ACrowdOnOneSpotIsRefused) {
    open_stage({{"objects", JsonArray(400, JsonObject{{"prop", "crate"}})}});
    EXPECT_THAT(program.refusal("sandbox.play"), testing::HasSubstr("same spot"));
    const auto check = test::run_diorama({"sandbox", "check", path});
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, testing::HasSubstr("same spot"));
    JsonArray stickmen;
    for (int index = 0; index < 100; ++index)
        stickmen.push_back(JsonObject{{"stickman", "stickman"}, {"position", JsonArray{0.005 * index, 0}}});
    open_stage({{"objects", stickmen}});
    EXPECT_THAT(program.refusal("sandbox.play"), testing::HasSubstr("same spot"));
}

TEST_F(Physical, ATinyStickmanOnAKilometreLeverStaysFinite) {
    open(stage_with(R"({"id": "tiny", "stickman": "giant", "scale": [0.1, 0.1], "velocity": [120, 0], "walking": true},
                       {"id": "far", "stickman": "giant", "position": [999, 1], "fixed": true})",
                    R"("joints": [{"type": "hinge", "limits": [90, 360], "a": {"object": "far", "at": [0, 3]},
                                   "b": {"object": "tiny", "limb": "head"}}])"));
    EXPECT_LT(length(position_in(simulate(90), "tiny")), 3000);
}

TEST_F(Physical, RandomExtremeStagesRunToTheEnd) {
    std::mt19937 random(7);
    const auto one_of = [&]<class Value>(std::initializer_list<Value> values) {
        return values.begin()[random() % values.size()];
    };
    const auto place = [&] {
        return JsonArray{one_of({0.0, 0.001, 0.3, -1.0, 2.5, 999.0}), one_of({0.0, 0.004, 1.0, -0.5, 3.0, -1000.0})};
    };
    const auto size = [&] { return one_of({1.0, 1.0, -1.0, 1e-5, 0.012, 0.1, -30.0, 9000.0}); };
    const auto object = [&] { return fmt::format("object-{}", 1 + random() % 11); };
    const auto end = [&] {
        return JsonObject{{"object", random() % 4 == 0 ? "" : object()},
                          {"at", place()},
                          {"limb", one_of({"head", "torso", "backShin"})}};
    };

    for (int round = 0; round < 25; ++round) {
        JsonArray terrain, objects, joints, zones, rules;
        for (int index = 0; index < 10; ++index) {
            JsonArray points;
            for (auto count = random() % 7; count > 0; --count) points.push_back(place());
            if (index < 3) terrain.push_back(JsonObject{{"points", points}});
            if (index < 2)
                zones.push_back(JsonObject{{"position", place()},
                                           {"size", JsonArray{one_of({0.01, 2000.0}), one_of({0.01, 3.0})}}});
            JsonObject thing{{"position", place()},
                             {"scale", JsonArray{size(), size()}},
                             {"rotation", one_of({0.0, 45.0, 1e6})},
                             {"velocity", JsonArray{one_of({0, 120}), one_of({0, -120})}},
                             {"spin", one_of({0, 5000})},
                             {"fixed", random() % 5 == 0}};
            if (random() % 4 == 0) thing["stickman"] = one_of({"kid", "giant"});
            else thing["prop"] = one_of({"crate", "ball", "plank", "triangle", "gone.prop"});
            objects.push_back(thing);
            joints.push_back(JsonObject{{"type", one_of({"hinge", "motor", "weld", "spring", "rope"})},
                                        {"a", end()},
                                        {"b", end()},
                                        {"torque", one_of({0.0, 1e7})},
                                        {"frequency", one_of({0.05, 30.0})},
                                        {"length", one_of({0.01, 1000.0})}});
            thing["type"] =
                one_of({"impulse", "spawn", "remove", "freeze", "release", "motor", "break", "walk", "limp"});
            thing["target"] = random() % 3 == 0   ? ""
                              : random() % 3 == 0 ? fmt::format("joint-{}", 1 + random() % 10)
                                                  : object();
            const JsonObject when{{"type", one_of({"start", "time", "collide", "enter", "leave"})},
                                  {"a", object()},
                                  {"zone", "zone-1"},
                                  {"seconds", 0.1},
                                  {"repeat", true}};
            rules.push_back(JsonObject{{"when", when}, {"then", thing}});
        }
        open_stage({{"gravity", JsonArray{0, one_of({0, -10, -1000})}},
                    {"terrain", terrain},
                    {"objects", objects},
                    {"joints", joints},
                    {"zones", zones},
                    {"rules", rules}});
        Json result;
        ASSERT_NO_THROW(result = simulate(40)) << read_file(path);
        for (const Json& thing : result.at("objects").as_array())
            ASSERT_TRUE(thing.at("position").at(0).is_number()) << read_file(path);
    }
}

} // namespace
} // namespace diorama::sandbox
