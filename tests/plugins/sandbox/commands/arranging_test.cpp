// Rows, drops, the order of things, and pulls given as arguments.
#include "stages.hpp"

#include <gmock/gmock.h>

#include <random>

namespace diorama::sandbox {
namespace {

class Arranging : public testing::Test, public OpenStage<test::Script> {
protected:
    Vec2 place_of(std::string_view id) { return pair_at(saved("objects", id), "position"); }
};

TEST_F(Arranging, DuplicatingAMovedCopyMakesARow) {
    open(stage_with(R"({"id": "tile", "prop": "crate", "position": [0, 0.5]})"));
    run("sandbox.duplicate", {{"ids", "tile"}});
    run("sandbox.transform", {{"move", "0.7,-0.5"}});
    for (int copy = 0; copy < 2; ++copy) run("sandbox.duplicate");
    EXPECT_EQ(place_of("tile-4"), (Vec2{3.6, 0.5}));
    run("sandbox.duplicate", {{"ids", "tile"}});
    EXPECT_EQ(place_of("tile-5"), (Vec2{0.5, 1}));
}

TEST_F(Arranging, ARowOfHangingThingsStaysLevel) {
    open(stage_with(R"({"id": "bob", "prop": "ball", "position": [0, 2]})",
                    R"("joints": [{"type": "rope", "a": {"object": "bob"}, "b": {"at": [0, 6]}}])"));
    run("sandbox.duplicate", {{"ids", "bob"}, {"offset", "1,0"}});
    run("sandbox.duplicate");
    EXPECT_EQ(place_of("bob-3"), (Vec2{2, 2}));
}

TEST_F(Arranging, ASpawnerMovesMirrorsAndIsCopiedLikeAnObject) {
    open(stage_with("", R"("rules": [{"id": "gun", "when": {"type": "start"},
        "then": {"type": "spawn", "prop": "ball", "position": [1, 2], "velocity": [5, 0]}}])"));
    run("sandbox.transform", {{"ids", "gun"}, {"move", "2,1"}});
    run("sandbox.duplicate", {{"ids", "gun"}, {"offset", "4,0"}});
    run("sandbox.mirror");
    EXPECT_EQ(pair_at(saved("rules", "gun").at("then"), "position"), (Vec2{3, 3}));
    EXPECT_LT(length(pair_at(saved("rules", "gun-2").at("then"), "position") - Vec2{7, 3}), 0.01);
    EXPECT_EQ(pair_at(saved("rules", "gun-2").at("then"), "velocity"), (Vec2{-5, 0}));
}

TEST_F(Arranging, AJointDuplicatedWithoutItsObjectMovesAlongIt) {
    open(stage_with(R"({"id": "shelf", "prop": "plank", "position": [0, 3], "scale": [2, 1]})",
                    R"("joints": [{"id": "cord", "type": "rope", "a": {"object": "shelf", "at": [-1, 0]},
                                   "b": {"at": [-2, 6]}}])"));
    run("sandbox.duplicate", {{"ids", "cord"}, {"offset", "4,0"}});
    EXPECT_EQ(pair_at(saved("joints", "cord-2").at("a"), "at"), (Vec2{1, 0}));
    EXPECT_EQ(pair_at(saved("joints", "cord-2").at("b"), "at"), (Vec2{2, 6}));
    EXPECT_EQ(pair_at(saved("joints", "cord").at("b"), "at"), (Vec2{-2, 6}));
}

TEST_F(Arranging, ThingsDropOnToWhatIsUnderThem) {
    open(stage_with(R"({"id": "sunk", "prop": "crate", "position": [0, 0.2]},
        {"id": "board", "prop": "plank", "position": [0.9, 6]}, {"id": "roof", "prop": "plank", "position": [0, 9]},
        {"id": "ann", "stickman": "kid", "position": [5, 3]}, {"id": "astray", "prop": "ball", "position": [40, 3]})"));
    for (const char* id : {"sunk", "board", "ann"}) run("sandbox.drop", {{"ids", id}});
    EXPECT_NEAR(place_of("sunk").y, 0.5, 0.02);
    EXPECT_NEAR(place_of("board").y, 1.125, 0.04);
    EXPECT_NEAR(place_of("ann").y, 0, 0.06);
    const std::string settled = saved_text();
    run("sandbox.drop", {{"ids", "sunk,board"}});
    EXPECT_THAT(program.refusal("sandbox.drop", {{"ids", "astray"}}), testing::HasSubstr("nothing under astray"));
    EXPECT_EQ(saved_text(), settled);
}

// A check looks at the whole stage, and the next command then does too.
TEST_F(Arranging, LookingOnlyNearbyGivesWhatLookingAtAllGives) {
    const auto built = [&](bool checks) {
        open(stage_with(""));
        std::mt19937 random(3);
        const auto any_point = [&] { return json_of(Vec2{random() % 64 / 4.0 - 8, random() % 64 / 4.0}); };
        const auto any_id = [&] { return std::to_string(random() % 60); };
        for (int id = 0; id < 60; ++id)
            run("sandbox.add", {{"id", std::to_string(id)},
                                {id % 9 ? "prop" : "stickman",
                                 id % 9 ? std::array{"crate", "ball", "plank", "triangle"}[id % 4] : "kid"},
                                {"position", any_point()}});
        for (int step = 0; step < 150; ++step) {
            if (checks) program.run("sandbox.check");
            const std::string id = any_id();
            if (step % 3 == 0) run("sandbox.set", {{"ids", id}, {"field", "position"}, {"value", any_point()}});
            else if (step % 3 == 1) run("sandbox.drop", {{"ids", id}});
            else run("sandbox.connect", {{"type", "rope"}, {"a", id}, {"at", any_point()}, {"to", any_point()}});
            if (step == 70) run("sandbox.transform", {{"ids", "ground"}, {"move", "0,-3"}});
        }
        return saved_text();
    };
    const std::string nearby = built(false);
    EXPECT_EQ(nearby, built(true));
    EXPECT_THAT(nearby, testing::ContainsRegex(R"("b": \{\s*"object")"));
}

TEST_F(Arranging, EverySetOfThingsGoesToEveryGapInOneStep) {
    const std::string names = "abcd";
    const std::string original = stage_with(R"({"id": "a", "prop": "ball"}, {"id": "b", "prop": "ball"},
                                               {"id": "c", "prop": "ball"}, {"id": "d", "prop": "ball"})");
    open(original);
    for (unsigned chosen = 1; chosen < 16; ++chosen) {
        for (std::size_t gap = 0; gap <= names.size(); ++gap) {
            JsonArray ids;
            std::array<std::string, 3> parts;
            for (std::size_t index = 0; index < names.size(); ++index) {
                const bool moves = (chosen >> index & 1) != 0;
                if (moves) ids.emplace_back(names.substr(index, 1));
                parts[moves ? 1 : index < gap ? 0 : 2] += names[index];
            }
            run("sandbox.reorder",
                {{"ids", ids}, {gap == 0 ? "before" : "after", names.substr(gap == 0 ? 0 : gap - 1, 1)}});
            std::string order;
            const Json file = parse_json(saved_text());
            for (const Json& object : file.at("objects").as_array()) order += text_at(object, "id");
            ASSERT_EQ(order, parts[0] + parts[1] + parts[2]) << chosen << " to " << gap;
            if (order != names) run("edit.undo");
            ASSERT_EQ(saved_text(), original);
        }
    }
}

TEST_F(Arranging, ARefusedValueIsNamedByItsField) {
    open(stage_with(R"({"id": "box", "prop": "crate"})"));
    EXPECT_THAT(program.refusal("sandbox.set", {{"ids", "box"}, {"field", "scale.x"}, {"value", 0}}),
                testing::AllOf(testing::HasSubstr("Cannot set scale"), testing::Not(testing::HasSubstr("line "))));
    run("sandbox.set", {{"ids", "box"}, {"field", "spin"}, {"value", 5}});
    EXPECT_THAT(program.refusal("sandbox.set", {{"ids", "box"}, {"field", "spin.x"}, {"value", 1}}),
                testing::HasSubstr("spin has no part"));
}

TEST_F(Arranging, OneCoordinateOfAZoneIsSetAlone) {
    open(stage_with("", R"("zones": [{"id": "goal", "position": [1, 2]}])"));
    run("sandbox.set", {{"ids", "goal"}, {"field", "position.x"}, {"value", 5}});
    run("sandbox.set", {{"ids", "goal"}, {"field", "size.y"}, {"value", 7}});
    EXPECT_EQ(pair_at(saved("zones", "goal"), "position"), (Vec2{5, 2}));
    EXPECT_EQ(pair_at(saved("zones", "goal"), "size"), (Vec2{2, 7}));
}

TEST_F(Arranging, DragsPullAndLetGo) {
    open(stage_with(R"({"id": "box", "prop": "crate", "position": [0, 0.5]})"));
    const Json drags = parse_json(R"([{"step": 60}, {"step": 0, "object": "gone", "to": [0, 0]},
        {"step": 1, "object": "box", "limb": "head", "to": [0, 0]}, {"step": 2, "object": "box", "to": [3, 4]}])");
    const auto place_after = [&](int steps) {
        return position_in(run("sandbox.simulate", {{"steps", steps}, {"drags", drags}}), "box");
    };
    EXPECT_LT(length(place_after(60) - Vec2{3, 4}), 0.1);
    EXPECT_NEAR(place_after(180).y, 0.5, 0.05);
    for (const char* wrong : {"7", "[7]", R"([{"step": -1}])", R"([{"step": 0, "object": "box"}])",
                              R"([{"step": 0, "object": "box", "limb": "tail", "to": [0, 0]}])"})
        EXPECT_THAT(program.refusal("sandbox.simulate", {{"drags", parse_json(wrong)}}), testing::HasSubstr("--drags"));
}

} // namespace
} // namespace diorama::sandbox
