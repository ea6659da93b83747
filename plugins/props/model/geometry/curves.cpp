#include "curves.hpp"

namespace diorama::props {

void add_arc(Loop& line, Vec2 centre, Vec2 spoke, double degrees, double tolerance) {
    const double widest_step = to_degrees(std::sqrt(8 * tolerance / length(spoke)));
    // Unlike clamp, fmax drops the NaN that a spoke of no length gives.
    const int steps = static_cast<int>(std::fmin(std::fmax(std::ceil(std::abs(degrees) / widest_step), 1.0), 64.0));
    for (int step = 0; step <= steps; ++step) line.push_back(centre + rotated(spoke, degrees * step / steps));
}

Loop with_round_corners(const Loop& loop, double radius, std::span<const std::size_t> only) {
    const auto is_chosen = [&](std::size_t i) {
        return only.empty() || std::ranges::binary_search(only, i % loop.size());
    };
    // An edge is shared only with a corner that is rounded too.
    const auto room_on = [&](Vec2 edge, std::size_t other_end) {
        return length(edge) / (is_chosen(other_end) ? 2 : 1);
    };
    Loop round;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 in = loop[i] - point_before(loop, i);
        const Vec2 out = point_after(loop, i) - loop[i];
        const double turn = std::atan2(cross(in, out), dot(in, out));
        const double slope = std::tan(std::abs(turn) / 2);
        const double cut = std::min({radius * slope, room_on(in, i + loop.size() - 1), room_on(out, i + 1)});
        // By the radius that the corner has room for, which may be far less than was asked.
        const double tolerance = std::max((cut > 0 ? cut / slope : 0) / 250, 0.0005);
        if (!is_chosen(i) || cut * std::sin(std::abs(turn) / 2) <= 2 * tolerance) {
            round.push_back(loop[i]);
            continue;
        }
        const Vec2 along = in / length(in);
        const Vec2 spoke = Vec2{along.y, -along.x} * std::copysign(cut / slope, turn);
        add_arc(round, loop[i] - along * cut - spoke, spoke, to_degrees(turn), tolerance);
    }
    return without_repeats(std::move(round), true, 1e-5);
}

Loop bend_of(const Loop& loop, std::size_t index, Vec2 through) {
    const Vec2 from = loop[index];
    const Vec2 chord = point_after(loop, index) - from;
    const Vec2 in = through - from;
    const double half_turn = std::atan2(cross(in, chord - in), dot(in, chord - in));
    Loop arc{through};
    if (std::abs(std::sin(half_turn)) > 0.01) {
        const Vec2 spoke = Vec2{chord.y, -chord.x} / (2 * std::tan(half_turn)) - chord / 2;
        Loop whole;
        add_arc(whole, from - spoke, spoke, to_degrees(2 * half_turn), std::max(length(chord) / 2000, 0.0005));
        if (whole.size() > 2) arc.assign(whole.begin() + 1, whole.end() - 1);
    }
    return arc;
}

Loop with_bent_edge(Loop loop, std::size_t index, Vec2 through) {
    const Loop arc = bend_of(loop, index, through);
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(index + 1), arc.begin(), arc.end());
    return loop;
}

} // namespace diorama::props
