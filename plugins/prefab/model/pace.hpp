// Checkpoints for loops of small steps.
#pragma once

#include <diorama/kit/progress.hpp>

#include <bit>
#include <string>

namespace diorama::prefab {

// A short loop never reports, so it leaves the bar to the loop round it.
class Pace {
public:
    explicit Pace(std::size_t total) : total_(total) {}
    // With a step for each comparison.
    static Pace of_sorting(std::size_t count) { return Pace(count * std::bit_width(count)); }

    // Throws Cancelled.
    void step() {
        if (++done_ % 256 == 0) checkpoint(done_, total_);
    }

private:
    std::size_t done_ = 0;
    std::size_t total_;
};

// Filling fresh memory is slow enough that one long copy would hold up Cancel.
inline void append_paced(std::string& out, std::string_view text) {
    constexpr std::size_t piece = 4 << 20;
    if (text.size() > piece) out.reserve(out.size() + text.size());
    for (std::size_t done = 0; done < text.size(); done += piece) {
        if (done > 0) checkpoint(done, text.size());
        out += text.substr(done, piece);
    }
}

} // namespace diorama::prefab
