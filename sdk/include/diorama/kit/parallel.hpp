#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <memory>

namespace diorama {

// The cores that this process may use.
std::size_t core_count();

// Calls `work` for each index on every core, and rethrows the first failure. `worker` is below core_count().
void parallel_for(std::size_t count, const std::function<void(std::size_t index, std::size_t worker)>& work);

// Destroys what is slow to free on another thread, and waits for that when it is destroyed itself.
class Disposal {
public:
    void take(std::shared_ptr<void> rubbish);

private:
    std::future<void> disposing_;
};

} // namespace diorama
