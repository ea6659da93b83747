// Checkpoints for loops of small steps.
#pragma once

#include <diorama/kit/progress.hpp>

namespace diorama::prefab {

// A short loop never reports, so it leaves the bar to the loop round it.
class Pace {
public:
    explicit Pace(std::size_t total) : total_(total) {}

    // Throws Cancelled.
    void step() {
        if (++done_ % 256 == 0) checkpoint(done_, total_);
    }

private:
    std::size_t done_ = 0;
    std::size_t total_;
};

} // namespace diorama::prefab
