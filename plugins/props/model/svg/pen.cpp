#include "pen.hpp"

#include "../geometry/curves.hpp"
#include "../prop.hpp"

#include <diorama/kit/error.hpp>

#include <numeric>

namespace diorama::props::svg {
namespace {

Vec2 direction_of(Vec2 edge) { return edge / length(edge); }

Loops dashes_of(Loop line, bool closed, const Pen& pen) {
    if (closed) line.push_back(line.front());
    const double period = std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0);
    std::size_t index = 0;
    double left = pen.dashes[0] - std::fmod(std::fmod(pen.dash_offset, period) + period, period);
    while (left < 0) left += pen.dashes[++index % pen.dashes.size()];
    Loops runs{{line.front()}};
    const std::size_t first = index;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double whole = length(line[i] - line[i - 1]);
        for (; left < whole; left += pen.dashes[++index % pen.dashes.size()]) {
            const Vec2 cut = line[i - 1] + (line[i] - line[i - 1]) * (left / whole);
            runs.back().push_back(cut);
            runs.push_back({cut});
            if (runs.size() > 2 * shape_limit) fail("a line has more than {} dashes", shape_limit);
        }
        left -= whole;
        runs.back().push_back(line[i]);
    }
    Loops drawn;
    for (std::size_t run = first % 2; run < runs.size(); run += 2) drawn.push_back(std::move(runs[run]));
    return drawn;
}

// Goes along the right of a line, and then along the right of the same line backwards.
struct Tracer {
    const Pen& pen;
    double tolerance;

    Vec2 right_of(Vec2 direction) const { return Vec2{direction.y, -direction.x} * (pen.width / 2); }

    void add_join(Loop& edge, Vec2 before, Vec2 at, Vec2 after) const {
        const Vec2 in = direction_of(at - before);
        const Vec2 out = direction_of(after - at);
        const double turn = cross(in, out);
        const double bluntness = std::max(1 + dot(in, out), 1e-12);
        const Vec2 mitre = at + (right_of(in) + right_of(out)) / bluntness;
        const double ratio = std::sqrt(2 / bluntness);
        if (turn < 0 && ratio < 1e3) {
            // On the inside, passing through the corner keeps what short edges cover.
            if (-turn * pen.width / bluntness <= std::min(length(at - before), length(after - at)))
                edge.push_back(mitre);
            else edge.insert(edge.end(), {at + right_of(in), at, at + right_of(out)});
        } else if ((ratio - 1) * pen.width / 2 <= tolerance || (pen.join == Join::mitre && ratio <= pen.mitre_limit)) {
            edge.push_back(mitre);
        } else if (pen.join == Join::round) {
            add_arc(edge, at, right_of(in), to_degrees(std::atan2(std::abs(turn), dot(in, out))), tolerance);
        } else {
            edge.insert(edge.end(), {at + right_of(in), at + right_of(out)});
        }
    }

    void add_cap(Loop& edge, Vec2 at, Vec2 direction) const {
        if (pen.cap == Cap::round) return add_arc(edge, at, right_of(direction), 180, tolerance);
        if (pen.cap == Cap::square) at += direction * (pen.width / 2);
        edge.insert(edge.end(), {at + right_of(direction), at - right_of(direction)});
    }

    void trace(Loop line, bool closed, Loops& loops) const {
        line = without_repeats(std::move(line), closed, tolerance / 100);
        const std::size_t size = line.size();
        const std::size_t ends = closed && size > 1 ? 0 : 1;
        for (const double way : {1, -1}) {
            if (way > 0 || ends == 0) loops.emplace_back();
            for (std::size_t i = ends; i + ends < size; ++i)
                add_join(loops.back(), point_before(line, i), line[i], point_after(line, i));
            if (ends != 0)
                add_cap(loops.back(), line.back(),
                        size > 1 ? direction_of(line.back() - line[size - 2]) : Vec2{way, 0});
            std::ranges::reverse(line);
        }
    }
};

} // namespace

Loops Pen::ink(const Loop& line, bool closed, double tolerance) const {
    const Tracer tracer{*this, std::min(tolerance / space.largest_scale(), width / 20)};
    Loops loops;
    const Loop own = space.inverse()(line);
    if (dashes.empty()) tracer.trace(own, closed, loops);
    else
        for (const Loop& dash : dashes_of(own, closed, *this)) tracer.trace(dash, false, loops);
    for (Loop& loop : loops) loop = space(std::move(loop));
    return loops;
}

bool Pen::passes_for_round(const Loop& loop, double tolerance) const {
    const double half = width / 2 * space.mean_scale();
    const double unevenness =
        std::abs(length(space.x) - length(space.y)) + std::abs(dot(space.x, space.y)) / space.largest_scale();
    if (!dashes.empty() || unevenness * width / 2 > tolerance) return false;
    for (std::size_t i = 0; join != Join::round && i < loop.size(); ++i) {
        const double cosine =
            dot(direction_of(loop[i] - point_before(loop, i)), direction_of(point_after(loop, i) - loop[i]));
        const double bevel = std::sqrt(std::max(1 + cosine, 1e-12) / 2);
        const bool pointed = join == Join::mitre && 1 / bevel <= mitre_limit;
        if (half * (pointed ? 1 / bevel - 1 : 1 - bevel) > tolerance) return false;
    }
    return true;
}

} // namespace diorama::props::svg
