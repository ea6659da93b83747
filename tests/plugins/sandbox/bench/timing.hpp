#pragma once

#include <ctime>

namespace diorama::sandbox {

template <class Work>
double cpu_milliseconds(Work&& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace diorama::sandbox
