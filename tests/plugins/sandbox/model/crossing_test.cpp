// Small things cross neither thin bodies nor zones, however they come by their speed.
#include "ordeals.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

namespace diorama::sandbox {
namespace {

constexpr Material wood{.density = 0.6};
constexpr Material metal{.density = 7.8};
const std::vector<Piece> pellet{Piece{.radius = 0.05}};

std::vector<Event> events_of(Simulation& simulation, int steps, EventType type) {
    std::vector<Event> found;
    while (steps-- > 0)
        std::ranges::copy_if(simulation.step(), std::back_inserter(found),
                             [&](const Event& event) { return event.type == type; });
    return found;
}

TEST(Crossing, NoDriveForcesAnythingThroughAnyBarrier) {
    int runs = 0;
    int met = 0;
    for (std::size_t barrier = 0; barrier < barrier_names.size(); ++barrier) {
        for (std::size_t drive = 0; drive < drive_names.size(); ++drive) {
            for (unsigned seed = 0; seed < 4; ++seed, ++runs) {
                SCOPED_TRACE(testing::Message()
                             << barrier_names[barrier] << ", " << drive_names[drive] << ", " << seed);
                const Verdict verdict = run_ordeal(static_cast<Barrier>(barrier), static_cast<Drive>(drive), seed);
                EXPECT_FALSE(verdict.crossed);
                EXPECT_FALSE(verdict.zone_missed);
                met += verdict.met ? 1 : 0;
            }
        }
    }
    EXPECT_GT(met, runs * 0.8);
}

TEST(Crossing, APelletStruckThroughARowHitsThePlankAndMomentumIsKept) {
    for (const double speed : {30, 60, 90}) {
        for (const int row : {1, 2, 3}) {
            for (const double gap : {0.1, 0.2, 0.3, 0.45}) {
                MadeScene made;
                made.scene->stage.gravity = {};
                made.add({box_piece({0.25, 0.25})}, metal, {.pose = {{-2.2, 0}}, .velocity = {speed, 0}});
                for (int place = 0; place < row; ++place)
                    made.add({box_piece({0.25, 0.25})}, metal, {.pose = {{0.515 * place, 0}}});
                const double start = 0.515 * (row - 1) + 0.305;
                const int ball = made.add(pellet, wood, {.pose = {{start, 0}}});
                const int plank = made.add({box_piece({0.025, 2})}, wood, {.pose = {{start + gap, 0}}});
                Simulation simulation(made.scene);
                const auto hits = events_of(simulation, 12, EventType::collision);
                const Physics& physics = simulation.physics();
                EXPECT_LT(physics.pose(plank).to_local(physics.pose(ball).position).x, 0);
                EXPECT_TRUE(
                    std::ranges::any_of(hits, [&](const Event& hit) { return hit.a == ball && hit.b == plank; }));
                double momentum = 0;
                for (BodyId body = 0; body <= plank; ++body)
                    momentum += physics.velocity(body).x * physics.body_spec(body).mass();
                EXPECT_NEAR(momentum / physics.body_spec(0).mass(), speed, 0.02 * speed);
            }
        }
    }
}

TEST(Crossing, ACrushRepeatsBitForBit) {
    MadeScene made;
    made.set_ground({corners_of({{-20, -0.05}, {20, 0}})});
    for (int index = 0; index < 30; ++index)
        made.add(pellet, wood, {.pose = {{0.01 * (index % 7), 0.1 + 0.11 * index}}});
    made.add({box_piece({1, 0.5})}, metal, {.pose = {{0, 5}, 5}, .velocity = {0, -90}});
    std::array<std::string, 2> reports;
    for (std::string& report : reports) {
        Simulation simulation(made.scene);
        for (int step = 0; step < 30; ++step)
            for (const Event& event : simulation.step()) simulation.write(report, event);
        simulation.write_objects(report);
        for (BodyId body = 0; body < 30; ++body) EXPECT_GT(simulation.physics().pose(body).position.y, 0);
    }
    EXPECT_EQ(reports[0], reports[1]);
}

TEST(Crossing, AWeightRestsOnWhatItCrushesAndCanBeDraggedOff) {
    MadeScene made;
    made.set_ground({corners_of({{-20, -0.05}, {20, 0}})});
    for (const double x : {-0.6, 0.6}) made.add({box_piece({0.2, 0.2})}, {.density = 0.01}, {.pose = {{x, 0.22}}});
    const int weight = made.add({box_piece({1, 0.5})}, {.density = 1000}, {.pose = {{0, 2}}});
    Simulation simulation(made.scene);
    EXPECT_LT(events_of(simulation, 120, EventType::collision).size(), 12);
    simulation.hold(Grab{.actor = weight, .point = {6, 0.6}});
    events_of(simulation, 120, EventType::collision);
    EXPECT_NEAR(simulation.physics().pose(weight).position.x, 6, 0.1);
    for (const BodyId box : {0, 1}) EXPECT_GT(simulation.physics().pose(box).position.y, 0);
}

TEST(Crossing, AZoneSeesAPelletThatWasAtRestWhenTheStepBegan) {
    MadeScene made;
    made.scene->stage.gravity = {};
    const int ball = made.add(pellet, wood, {});
    made.add(Joint{.id = "spring",
                   .type = JointType::spring,
                   .a = {"object-0"},
                   .b = {.at = {9, 0}},
                   .length = 1,
                   .frequency = 30});
    made.add(Zone{"line", {{0.7, 0}}, {0.01, 1}});
    Simulation simulation(made.scene);
    EXPECT_EQ(events_of(simulation, 1, EventType::enter).size(), 1);
    EXPECT_GT(simulation.physics().pose(ball).position.x, 1.5);
}

TEST(Crossing, ASmallZoneSeesEveryPassOfALongBlade) {
    for (int bearing = 20; bearing < 170; bearing += 7) {
        MadeScene made;
        made.scene->stage.gravity = {};
        made.add({box_piece({10, 0.02})}, wood, {.spin = 4800});
        made.add(Zone{"spot", {rotated({9.8, 0}, bearing)}, {0.01, 0.01}});
        Simulation simulation(made.scene);
        EXPECT_EQ(events_of(simulation, 9, EventType::enter).size(), 4) << bearing;
    }
}

TEST(Crossing, AZoneSeesAPelletBetweenTwoBouncesOfOneStep) {
    MadeScene made;
    made.scene->stage.gravity = {};
    for (const double x : {-0.4, 0.4}) made.add({box_piece({0.02, 2})}, wood, {.pose = {{x, 0}}, .fixed = true});
    made.add(pellet, {.bounce = 1}, {.velocity = {80, 0}});
    made.add(Zone{"line", {{0.3, 0}}, {0.01, 1}});
    Simulation simulation(made.scene);
    EXPECT_EQ(events_of(simulation, 1, EventType::enter).size(), 1);
}

} // namespace
} // namespace diorama::sandbox
