#include <diorama/kit/apart.hpp>
#include <diorama/kit/error.hpp>

#include <gtest/gtest.h>

namespace diorama {
namespace {

TEST(Apart, CancelReturnsWhileTheWorkStillRunsAndThenStopsIt) {
    std::promise<void> release;
    std::atomic<bool> was_stopped = false;
    const auto work = [released = release.get_future().share(), &was_stopped](Course& course) {
        released.wait();
        was_stopped = course.stopped.load();
        return 1;
    };
    progress_listener = [](float) { return false; };
    EXPECT_THROW(run_apart(1, work), Cancelled);
    progress_listener = nullptr;
    release.set_value();
    wait_for_discarded();
    EXPECT_TRUE(was_stopped);
}

TEST(Apart, GivesTheResultOrTheFailure) {
    EXPECT_EQ(run_apart(1, [](Course&) { return 7; }), 7);
    EXPECT_THROW(run_apart(1, [](Course&) -> int { fail("no"); }), Error);
}

TEST(Apart, CheckpointsFillTheWaitersBarAndHearItsCancel) {
    progress_listener = [](float fraction) { return fraction < 0.5F; };
    const auto endless = []() -> int {
        for (;;) checkpoint(3, 4);
    };
    EXPECT_THROW(run_apart(endless), Cancelled);
    progress_listener = nullptr;
    wait_for_discarded();
}

} // namespace
} // namespace diorama
