#include "background.hpp"

#include <mutex>
#include <vector>

namespace diorama::sandbox {
namespace {

std::mutex discarding_lock;
std::vector<std::future<void>> discarding;

} // namespace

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

} // namespace diorama::sandbox
