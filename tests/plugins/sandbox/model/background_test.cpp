#include "model/background.hpp"
#include "model/simulation.hpp"
#include "scenes.hpp"

#include <diorama/kit/error.hpp>

#include <gtest/gtest.h>

namespace diorama::sandbox {
namespace {

TEST(Background, CancelReturnsWhileTheWorkStillRunsAndThenStopsIt) {
    std::promise<void> release;
    std::atomic<bool> was_stopped = false;
    const auto work = [released = release.get_future().share(), &was_stopped](Course& course) {
        released.wait();
        was_stopped = course.stop.stop_requested();
        return 1;
    };
    progress_listener = [](float) { return false; };
    EXPECT_THROW(run_apart(1, work), Cancelled);
    progress_listener = nullptr;
    release.set_value();
    wait_for_discarded();
    EXPECT_TRUE(was_stopped);
}

TEST(Background, GivesTheResultOrTheFailure) {
    EXPECT_EQ(run_apart(1, [](Course&) { return 7; }), 7);
    EXPECT_THROW(run_apart(1, [](Course&) -> int { fail("no"); }), Error);
}

TEST(Background, AStoppedSimulationTakesNoMoreSteps) {
    MadeScene made;
    made.add({Piece{.radius = 1}}, {}, {});
    const std::stop_source stop;
    Simulation simulation(made.scene, stop.get_token());
    simulation.step();
    stop.request_stop();
    EXPECT_THROW(simulation.step(), Cancelled);
}

} // namespace
} // namespace diorama::sandbox
