// For a library's call that takes long and cannot be interrupted: it runs apart, so that Cancel need not wait for it.
#pragma once

#include <diorama/kit/progress.hpp>

#include <atomic>
#include <future>

namespace diorama {

// Lets go of it on another thread.
void discard(std::shared_ptr<void> thing);
// Must come before the plugin unloads.
void wait_for_discarded();

// Set from another thread. It outlives the work that watches it, and is null if nobody will stop that.
using StopFlag = const std::atomic<bool>*;

// What work on another thread shares with the one that waits for it.
struct Course {
    std::atomic<bool> stopped = false;
    std::atomic<int> steps_taken = 0;

    // From now on this thread's checkpoints count as so many steps, and throw once it is stopped.
    void follow_checkpoints();
    static constexpr int checkpoint_steps = 1000;
};

// Shows the progress of so many steps. Cancel throws at once.
template <class Result>
void wait_for_steps(const std::future<Result>& result, const Course& course, int steps) {
    while (result.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready)
        checkpoint(std::min<int>(course.steps_taken, steps), std::max(steps, 1));
}

// Returns `work(course)`. After Cancel the work is left to end by itself, so it must own all that it uses.
template <class Work>
auto run_apart(int steps, Work work) {
    const auto course = std::make_shared<Course>();
    auto result = std::async(std::launch::async, [course, own = std::move(work)] { return own(*course); });
    try {
        wait_for_steps(result, *course, steps);
    } catch (const Cancelled&) {
        course->stopped = true;
        discard(std::make_shared<decltype(result)>(std::move(result)));
        throw;
    }
    return result.get();
}

// The same for `work()`, whose own checkpoints give its progress.
template <class Work>
auto run_apart(Work work) {
    return run_apart(Course::checkpoint_steps, [own = std::move(work)](Course& course) {
        course.follow_checkpoints();
        return own();
    });
}

} // namespace diorama
