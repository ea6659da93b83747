#pragma once

#include <cstddef>
#include <functional>

namespace diorama {

// The cores that this process may use.
std::size_t core_count();

// Calls `work` for each index on every core, and rethrows the first failure. `worker` is below core_count().
void parallel_for(std::size_t count, const std::function<void(std::size_t index, std::size_t worker)>& work);

} // namespace diorama
