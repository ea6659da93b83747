#include <diorama/kit/apart.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace diorama {
namespace {

std::mutex discarding_lock;
std::vector<std::future<void>> discarding;
thread_local Course* course_of_this_thread = nullptr;

} // namespace

void Course::follow_checkpoints() {
    course_of_this_thread = this;
    listener_of_this_thread = [](float fraction) {
        course_of_this_thread->steps_taken =
            fraction >= 0 ? static_cast<int>(std::min(fraction, 1.0F) * checkpoint_steps) : 0;
        return !course_of_this_thread->stopped;
    };
}

void discard(std::shared_ptr<void> thing) {
    const std::scoped_lock hold(discarding_lock);
    std::erase_if(discarding, [](const std::future<void>& task) {
        return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    discarding.push_back(std::async(std::launch::async, [own = std::move(thing)]() mutable { own.reset(); }));
}

void wait_for_discarded() {
    const std::scoped_lock hold(discarding_lock);
    discarding.clear();
}

} // namespace diorama
