#include "model/player.hpp"
#include "scenes.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <gtest/gtest.h>

#include <random>

namespace diorama::sandbox {
namespace {

TEST(EdgeTree, AgreesWithVisitingEveryEdge) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> share(0, 1);
    Region ring{std::vector<Loop>(2)};
    for (int corner = 0; corner < 360; ++corner) {
        ring.loops[0].push_back(rotated({6 + 3 * share(random), 0}, corner));
        ring.loops[1].push_back(rotated({2 + 3 * share(random), 0}, -corner));
    }
    const std::shared_ptr<const Region> region = std::make_shared<Region>(ring);
    const EdgeTree tree({&region, 1});
    for (int trial = 0; trial < 500; ++trial) {
        const Vec2 point{20 * share(random) - 10, 20 * share(random) - 10};
        EXPECT_EQ(tree.is_inside(point), is_inside(point, ring.loops));
        EXPECT_LT(length(tree.nearest_to(point) - nearest_on_edge(point, ring.loops)), 1e-9);
    }
}

TEST(EdgeTree, SeesPastACornerStraightAbove) {
    const EdgeTree tree(std::vector<Loop>{{{0, 5}, {3, 4}, {3, 6}},
                                          {{-9, -1}, {9, -1}, {9, 9}, {-9, 9}, {-9, 8}, {8, 8}, {8, 0}, {-9, 0}}});
    EXPECT_FALSE(tree.is_inside({0, 2}));
    EXPECT_TRUE(tree.is_inside({0, -0.5}));
    EXPECT_TRUE(tree.is_inside({1, 5}));
    const EdgeTree cave(std::vector<Loop>{corners_of({{-9, -9}, {9, 9}}), {{0, 5}, {3, 6}, {3, 4}}});
    EXPECT_TRUE(cave.is_inside({0, 2}));
    EXPECT_FALSE(cave.is_inside({1, 5}));
}

TEST(Simulation, MoreImpactsThanAStepCanTimeAllLandAndAreReported) {
    constexpr int count = 1500;
    MadeScene made;
    made.set_ground({corners_of({{-1, -0.02}, {0.5 * count, 0}})});
    for (int index = 0; index < count; ++index)
        made.add({Piece{.radius = 0.05}}, {}, {.pose = {{0.5 * index, 0.5}}, .velocity = {0, -60}});
    Simulation simulation(made.scene);
    std::size_t collisions = 0;
    for (int step = 0; step < 10; ++step) collisions += simulation.step().size();
    EXPECT_EQ(collisions, count);
    for (BodyId body = 0; body < count; ++body) ASSERT_NEAR(simulation.physics().pose(body).position.y, 0.055, 0.01);
}

TEST(Simulation, ThinLegsThatLandUntimedStickNeitherInTheGroundNorInAShelf) {
    constexpr int count = 400;
    const std::vector table{box_piece({0.5, 0.1}, {0, 0.1}), box_piece({0.03, 0.2}, {-0.45, -0.2}),
                            box_piece({0.03, 0.2}, {0.45, -0.2})};
    for (const bool shelf : {false, true}) {
        MadeScene made;
        for (int index = 0; index < count; ++index)
            made.add(table, {}, {.pose = {{1.5 * index - 300, 1}}, .velocity = {0, -10.0 - index % 30}});
        if (shelf) made.add({box_piece({310, 0.025})}, {}, {.pose = {{0, -0.025}}, .fixed = true});
        else made.set_ground({corners_of({{-310, -3}, {310, 0}})});
        Simulation simulation(made.scene);
        for (int step = 0; step < 30; ++step) simulation.step();
        for (BodyId body = 0; body < count; ++body)
            for (const Piece& piece : simulation.physics().body_spec(body).solid->pieces)
                for (const Vec2 corner : piece.points)
                    ASSERT_GT(simulation.physics().pose(body).to_world(corner).y, -0.05) << body << shelf;
    }
}

TEST(Simulation, CornersThatLandUntimedDoNotCatchInFineGround) {
    constexpr int count = 150;
    MadeScene made;
    Loop ground{{-20, -5}, {245, -5}};
    for (int corner = 2450; corner >= -200; --corner) ground.push_back({0.1 * corner, 0.01 * std::sin(0.7 * corner)});
    made.set_ground({ground});
    const Piece crate = box_piece({0.45, 0.45});
    for (int index = 0; index < count; ++index)
        made.add({crate}, {}, {.pose = {{1.5 * index, 1.1}, 37.0 * index}, .velocity = {0, -20.0 - index % 20}});
    Simulation simulation(made.scene);
    for (int step = 0; step < 30; ++step) simulation.step();
    for (BodyId body = 0; body < count; ++body)
        for (const Vec2 corner : crate.points)
            ASSERT_GT(simulation.physics().pose(body).to_world(corner).y, -0.06) << body;
}

TEST(Simulation, ARaftCatchesMorePelletsThanAStepCanTimeAndMomentumIsKept) {
    constexpr int count = 400;
    MadeScene made;
    made.scene->stage.gravity = {};
    for (int index = 0; index < count; ++index)
        made.add({Piece{.radius = 0.05}}, {}, {.pose = {{0.12 * (index - 199.5), 0.6}}, .velocity = {0, -50}});
    const int raft = made.add({box_piece({25, 0.02})}, {}, {});
    Simulation simulation(made.scene);
    for (int step = 0; step < 10; ++step) simulation.step();
    const Physics& physics = simulation.physics();
    double momentum = physics.velocity(raft).y * physics.body_spec(raft).mass();
    for (BodyId body = 0; body < count; ++body) {
        ASSERT_GT(physics.pose(raft).to_local(physics.pose(body).position).y, 0);
        momentum += physics.velocity(body).y * physics.body_spec(body).mass();
    }
    EXPECT_NEAR(momentum / (count * physics.body_spec(0).mass()), -50, 1);
}

TEST(Simulation, ProblemsListTheCrowdThatItRefusesEvenIfTheGroundMakesIt) {
    MadeScene made;
    for (int index = 0; index < 400; ++index)
        made.add({box_piece({0.5, 0.5})}, {}, {.pose = {{0, -1.0 - 1.1 * index}}});
    EXPECT_EQ(problems_of(*made.scene), JsonArray());
    made.set_ground({corners_of({{-900, -999}, {900, 0}})});
    const JsonArray problems = problems_of(*made.scene);
    ASSERT_EQ(problems.size(), 1);
    try {
        const Simulation refused(made.scene);
        ADD_FAILURE();
    } catch (const Error& refusal) {
        EXPECT_EQ(text_at(problems[0], "message"), refusal.what());
    }
}

TEST(Simulation, LargeThingsAreNotSpawnedInsideEachOtherWithoutEnd) {
    MadeScene made;
    const Model block{std::make_shared<Prop>(Prop{.bounds = Box::around({}, {40, 40})}),
                      std::make_shared<Solid>(Solid::of({box_piece({40, 40})}))};
    for (int index = 0; index < 10; ++index)
        made.add(Rule{.id = std::to_string(index), .action = Action::spawn, .spawned = {.pose = {{1.0 * index, 0}}}},
                 block);
    Simulation simulation(made.scene);
    EXPECT_EQ(std::ranges::count(simulation.step(), EventType::spawn, &Event::type), 4);
}

TEST(Simulation, ThingsPutInsideEachOtherComeApart) {
    MadeScene made;
    made.set_ground({corners_of({{-20, -1}, {20, 0}})});
    for (int index = 0; index < 24; ++index)
        made.add({index % 2 == 0 ? box_piece({0.45, 0.45}) : Piece{.radius = 0.05}}, {},
                 {.pose = {{0.013 * index, 1 + 0.03 * (index % 7)}, 17.0 * index}});
    Simulation simulation(made.scene);
    for (int step = 0; step < 180; ++step) simulation.step();
    const Physics& physics = simulation.physics();
    for (BodyId box = 0; box < 24; box += 2)
        for (BodyId other = 0; other < box; other += 2)
            EXPECT_GT(length(physics.pose(box).position - physics.pose(other).position), 0.8);
}

TEST(Player, GoesOnAfterItsStepsAreCancelled) {
    MadeScene made;
    made.add({Piece{.radius = 1}}, {}, {});
    Player player(made.scene);
    constexpr int endless = std::numeric_limits<int>::max();
    player.request_steps(endless);
    progress_listener = [](float) { return false; };
    EXPECT_THROW(player.finish(), Cancelled);
    progress_listener = nullptr;
    const int reached = player.finish().steps();
    EXPECT_LT(reached, endless);
    player.request_steps(2);
    EXPECT_EQ(player.finish().steps(), reached + 2);
}

TEST(Simulation, OnceStoppedItTakesNoMoreSteps) {
    MadeScene made;
    made.add({Piece{.radius = 1}}, {}, {});
    std::atomic<bool> stopped = false;
    Simulation simulation(made.scene, &stopped);
    simulation.step();
    stopped = true;
    EXPECT_THROW(simulation.step(), Cancelled);
}

} // namespace
} // namespace diorama::sandbox
