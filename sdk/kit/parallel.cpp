#include <diorama/kit/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace diorama {

std::size_t core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::mutex failure_lock;
    const auto drain = [&](std::size_t worker) {
        try {
            for (std::size_t index = next++; index < count; index = next++) work(index, worker);
        } catch (...) {
            next = count;
            const std::scoped_lock hold(failure_lock);
            if (!failure) failure = std::current_exception();
        }
    };
    std::vector<std::thread> threads;
    for (std::size_t worker = 1; worker < std::min(count, core_count()); ++worker) threads.emplace_back(drain, worker);
    drain(0);
    for (std::thread& thread : threads) thread.join();
    if (failure) std::rethrow_exception(failure);
}

void Disposal::take(std::shared_ptr<void> rubbish) {
    disposing_ = std::async([rubbish = std::move(rubbish), earlier = std::move(disposing_)]() mutable {
        rubbish.reset();
        earlier = {};
    });
}

} // namespace diorama
