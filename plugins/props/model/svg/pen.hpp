// What a stroke covers.
#pragma once

#include "../geometry/plane.hpp"

namespace diorama::props::svg {

enum class Cap { butt, round, square };
enum class Join { mitre, round, bevel };

struct Pen {
    Affine space; // from the coordinates in which the pen is round and has these sizes
    double width = 0;
    Cap cap = Cap::butt;
    Join join = Join::mitre;
    double mitre_limit = 4;
    std::vector<double> dashes; // an even number
    double dash_offset = 0;

    // Loops to be filled by the non-zero rule. Curves stray by up to `tolerance`.
    Loops ink(const Loop& line, bool closed, double tolerance) const;
    // Whether an even, unbroken line with round corners would be within `tolerance` of it on this loop.
    bool passes_for_round(const Loop& loop, double tolerance) const;
};

} // namespace diorama::props::svg
