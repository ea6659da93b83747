#include "curves.hpp"

namespace diorama::props {

void add_arc(Loop& line, Vec2 centre, Vec2 spoke, double degrees, double tolerance) {
    const double widest_step = to_degrees(std::sqrt(8 * tolerance / length(spoke)));
    // Unlike clamp, fmax drops the NaN that a spoke of no length gives.
    const int steps = static_cast<int>(std::fmin(std::fmax(std::ceil(std::abs(degrees) / widest_step), 1.0), 64.0));
    for (int step = 0; step <= steps; ++step) line.push_back(centre + rotated(spoke, degrees * step / steps));
}

Loop with_round_corners(const Loop& loop, double radius, double tolerance) {
    Loop round;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 in = loop[i] - point_before(loop, i);
        const Vec2 out = point_after(loop, i) - loop[i];
        const double turn = std::atan2(cross(in, out), dot(in, out));
        const double slope = std::tan(std::abs(turn) / 2);
        const double cut = std::min(radius * slope, std::min(length(in), length(out)) / 2);
        if (cut * std::sin(std::abs(turn) / 2) <= 2 * tolerance) {
            round.push_back(loop[i]);
            continue;
        }
        const Vec2 along = in / length(in);
        const Vec2 spoke = Vec2{along.y, -along.x} * std::copysign(cut / slope, turn);
        add_arc(round, loop[i] - along * cut - spoke, spoke, to_degrees(turn), tolerance);
    }
    return without_repeats(std::move(round), true, 1e-5);
}

} // namespace diorama::props
