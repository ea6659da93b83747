#include "stages.hpp"

#include <gmock/gmock.h>

namespace diorama::sandbox {
namespace {

class Rules : public testing::Test, public OpenStage<test::Script> {
protected:
    void add_rule(std::string_view when, std::string_view then, bool once = false) {
        run("sandbox.add-rule", {{"when", parse_json(when)}, {"then", parse_json(then)}, {"once", once}});
    }
    static std::int64_t first_step(const Json& result, std::string_view type) {
        return integer_of(events_in(result, type).at(0).at("step"));
    }
};

TEST_F(Rules, TheStartAClockAndAKeyPushReleaseAndFreeze) {
    open(stage_with(R"({"id": "pushed", "prop": "crate", "position": [-5, 50]},
                       {"id": "held", "prop": "crate", "position": [5, 50], "fixed": true})"));
    add_rule(R"({"type": "start"})", R"({"type": "impulse", "target": "pushed", "velocity": [3, 0]})");
    add_rule(R"({"type": "time", "seconds": 1})", R"({"type": "release", "target": "held"})");
    add_rule(R"({"type": "key", "key": "Space"})", R"({"type": "freeze", "target": "pushed"})");
    EXPECT_EQ(position_in(simulate(60), "held"), (Vec2{5, 50}));
    const Json result = run("sandbox.simulate", {{"steps", 120}, {"keys", "space@60"}});
    EXPECT_NEAR(position_in(result, "held").y, 45, 0.1);
    EXPECT_NEAR(position_in(result, "pushed").x, -2, 0.01);
}

TEST_F(Rules, ZonesAndCollisionsDriveJointsAndStickmen) {
    open(stage_with(
        R"({"id": "faller", "prop": "crate", "position": [0, 6]}, {"id": "hung", "prop": "crate", "position": [3, 6]},
                       {"id": "wheel", "prop": "ball", "position": [6, 6]}, {"id": "man", "stickman": "kid", "position": [-3, 0]})",
        R"("zones": [{"id": "gate", "position": [0, 3], "size": [2, 1]}],
                       "joints": [{"id": "nail", "type": "weld", "a": {"object": "hung"}}, {"id": "axle", "type": "hinge", "a": {"object": "wheel"}}])"));
    add_rule(R"({"type": "enter", "zone": "gate"})", R"({"type": "break", "target": "nail"})");
    add_rule(R"({"type": "leave", "zone": "gate", "object": "faller"})",
             R"({"type": "motor", "target": "axle", "speed": -90})");
    add_rule(R"({"type": "collide", "a": "ground", "b": "faller"})",
             R"({"type": "walk", "target": "man", "direction": "left"})");
    add_rule(R"({"type": "collide", "a": "ground", "b": "hung"})", R"({"type": "remove"})");
    add_rule(R"({"type": "time", "seconds": 3})", R"({"type": "limp", "target": "man"})");
    const Json result = simulate(200);
    EXPECT_EQ(first_step(result, "break"), first_step(result, "enter"));
    EXPECT_NEAR(number_of(thing_in(result.at("objects"), "wheel").at("rotation")),
                -1.5 * (200 - first_step(result, "leave")), 1);
    EXPECT_LT(position_in(result, "man").x, -4.5);
    EXPECT_TRUE(thing_in(result.at("objects"), "hung").is_null());
    EXPECT_EQ(first_step(result, "limp"), 180);
}

TEST_F(Rules, SpawnOnceOrAgainAndAgain) {
    open(stage_with(""));
    add_rule(R"({"type": "time", "seconds": 0.5, "repeat": true})",
             R"({"type": "spawn", "prop": "crate", "position": [0, 30]})");
    add_rule(R"({"type": "key", "key": "A"})", R"({"type": "spawn", "stickman": "kid", "position": [5, 0]})", true);
    const Json result = run("sandbox.simulate", {{"steps", 100}, {"keys", "A@5,A@50"}});
    EXPECT_EQ(result.at("objects").as_array().size(), 4);
    EXPECT_LT(position_in(result, "rule#1").y, position_in(result, "rule#3").y);
}

TEST_F(Rules, ThatFeedEachOtherStayBounded) {
    open(stage_with("", R"("zones": [{"id": "all", "size": [500, 500]}])"));
    add_rule(R"({"type": "start"})", R"({"type": "spawn", "prop": "ball", "position": [0, 5]})");
    for (int copy = 0; copy < 8; ++copy)
        add_rule(R"({"type": "enter", "zone": "all"})",
                 fmt::format(R"({{"type": "spawn", "prop": "ball", "position": [{}, 5], "velocity": [0, 70]}})",
                             2 * copy + 2));
    const Json result = simulate(100);
    EXPECT_EQ(result.at("objects").as_array().size(), 500);
}

TEST_F(Rules, SpawnNoStickmanInsideAnotherAndFiftyAtMost) {
    open(stage_with("", R"("gravity": [0, 0])"));
    const auto spawn_at = [&](int x) {
        add_rule(R"({"type": "time", "seconds": 0.01, "repeat": true})",
                 fmt::format(R"({{"type": "spawn", "stickman": "runner", "position": [{}, 5]}})", x));
    };
    spawn_at(0);
    EXPECT_EQ(events_in(simulate(20), "spawn").size(), 1);
    for (int place = 1; place < 60; ++place) spawn_at(3 * place);
    EXPECT_EQ(simulate(5).at("objects").as_array().size(), 50);
}

TEST_F(Rules, WhoseTargetIsGoneAreFlaggedAndSkipped) {
    open(stage_with(R"({"id": "a", "prop": "crate"})"));
    add_rule(R"({"type": "start"})", R"({"type": "remove", "target": "a"})");
    run("sandbox.delete", {{"ids", "a"}});
    saved_text();
    const test::Finished check = test::run_diorama({"sandbox", "check", path});
    EXPECT_EQ(check.status, 1);
    EXPECT_EQ(text_at(check.json().at("problems").at(0), "message"), "rule: \"a\" is gone");
    EXPECT_TRUE(events_in(simulate(5), "rule").empty());
    run("edit.undo");
    EXPECT_EQ(events_in(simulate(5), "remove").size(), 1);
}

TEST_F(Rules, CollisionsAndTriggersReachOtherPlugins) {
    test::Script script(
        {"--plugins", "listener", "--plugin-path", (test::build_folder() / "tests/plugins/sandbox").string()});
    path = folder.write("a.stage", stage_with(R"({"id": "a", "prop": "crate", "position": [0, 4]})",
                                              R"("zones": [{"id": "gate", "position": [0, 2], "size": [2, 0.1]}])"));
    script.run("sandbox.step", {{"path", path}, {"steps", 90}});
    const Json heard = script.run("listener.heard").at("events");
    std::vector<std::string> topics;
    for (const Json& event : heard.as_array()) topics.emplace_back(text_at(event, "topic"));
    ASSERT_THAT(topics, testing::ElementsAre("sandbox.mode", "sandbox.enter", "sandbox.leave", "sandbox.collision"));
    const Json& collision = heard.at(3).at("payload");
    EXPECT_EQ(text_at(collision, "b"), "ground");
    EXPECT_NEAR(number_of(collision.at("speed")), std::sqrt(2 * 10 * 3.5), 0.2);
    EXPECT_EQ(collision.at("document"), heard.at(0).at("payload").at("document"));
}

} // namespace
} // namespace diorama::sandbox
