#include "pieces.hpp"

#include "pace.hpp"
#include "regions.hpp"

#include <queue>

namespace diorama::props {
namespace {

// Room for rounding to 0.01 mm, and then to a float at 100 m.
constexpr double safe_spacing = least_spacing + 5e-5;
constexpr double safe_bulge = least_bulge + 5e-5;

// What a loop loses with the corner `b`.
double corner_area(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b) / 2; }
double bulge_at(Vec2 a, Vec2 b, Vec2 c) { return a == c ? 0 : 2 * corner_area(a, b, c) / length(c - a); }

bool is_too_fine(Vec2 a, Vec2 b, Vec2 c) {
    const double area = std::abs(corner_area(a, b, c));
    const auto [shortest, longest] = std::minmax({length(b - a), length(c - b), length(c - a)});
    return 2 * area <= 1.1 * safe_bulge * longest || (shortest < safe_spacing && area < 2e-5);
}

// The middle counts too, since both ends of a lost rope may lie on pieces.
void doubt_edge(Vec2 from, Vec2 to, Loop& doubtful) {
    doubtful.push_back(from);
    if (length(to - from) > 2 * tolerated_shortfall) doubtful.push_back((from + to) / 2);
}

void doubt_loop(const Loop& loop, Loop& doubtful) {
    for (std::size_t i = 0; i < loop.size(); ++i) doubt_edge(loop[i], point_after(loop, i), doubtful);
}

// Drops the corners that no piece could hold, smallest first, then moves the rest a little to keep the area.
Loop without_fine_detail(const Loop& loop, Loop& doubtful) {
    struct Corner {
        std::size_t previous, next;
        double area = 0;
        double lost_after = 0; // by the edge that leaves it
        bool gone = false;
    };
    const std::size_t size = loop.size();
    std::vector<Corner> corners(size);
    using Candidate = std::pair<double, std::size_t>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> smallest;
    const auto weigh = [&](std::size_t i) {
        Corner& corner = corners[i];
        corner.area = corner_area(loop[corner.previous], loop[i], loop[corner.next]);
        smallest.emplace(std::abs(corner.area), i);
    };
    for (std::size_t i = 0; i < size; ++i) {
        corners[i] = {(i + size - 1) % size, (i + 1) % size};
        weigh(i);
    }
    for (std::size_t left = size; !smallest.empty();) {
        const auto [area, i] = smallest.top();
        smallest.pop();
        Corner& corner = corners[i];
        const Vec2 before = loop[corner.previous];
        const Vec2 after = loop[corner.next];
        if (corner.gone || area != std::abs(corner.area) || !is_too_fine(before, loop[i], after)) continue;
        if (--left < 3) {
            if (area_of(loop) > 0) doubt_loop({before, loop[i], after}, doubtful);
            return {};
        }
        const Vec2 root = Segment{before, after}.nearest_to(loop[i]);
        if (length(root - loop[i]) > least_spacing) doubt_edge(loop[i], root, doubtful);
        corner.gone = true;
        corners[corner.previous].next = corner.next;
        corners[corner.previous].lost_after += corner.area + corner.lost_after;
        corners[corner.next].previous = corner.previous;
        weigh(corner.previous);
        weigh(corner.next);
    }

    Loop kept;
    for (std::size_t i = 0; i < size; ++i) {
        const Corner& corner = corners[i];
        if (corner.gone) continue;
        const Vec2 chord = loop[corner.next] - loop[corner.previous];
        const double shift = (corners[corner.previous].lost_after + corner.lost_after) / length(chord);
        kept.push_back(loop[i]);
        if (std::abs(shift) > 1e-5)
            kept.back() += Vec2{chord.y, -chord.x} * (std::clamp(shift, -least_bulge, least_bulge) / length(chord));
    }
    return kept;
}

// Gives up the least area that mends one fault of a convex loop. False if there was none.
bool mend_one_fault(Loop& loop) {
    double least_loss = std::numeric_limits<double>::infinity();
    std::size_t chosen = loop.size();
    std::optional<Vec2> moved_to;
    const auto offer = [&](std::size_t index, double loss, std::optional<Vec2> place) {
        if (loss >= least_loss) return;
        least_loss = loss;
        chosen = index;
        moved_to = place;
    };
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 a = point_before(loop, i);
        const Vec2 b = loop[i];
        const Vec2 c = point_after(loop, i);
        const double area = corner_area(a, b, c);
        if (bulge_at(a, b, c) < safe_bulge) offer(i, area, {});
        for (const auto& [near, far] : {std::pair{a, c}, {c, a}}) {
            if (length(b - near) >= safe_spacing) continue;
            offer(i, area, {});
            // Sliding along the long edge keeps a narrow end, where dropping the corner would lose half of it.
            const Vec2 way = (far - b) / length(far - b);
            const double aside = cross(way, near - b);
            const double slide = dot(way, near - b) + std::sqrt(1.01 * safe_spacing * safe_spacing - aside * aside);
            if (length(far - b) - slide >= safe_spacing) offer(i, area * slide / length(far - b), b + way * slide);
        }
    }
    // Across a thin piece, points that are not neighbours can be close too.
    for (std::size_t i = 0; chosen == loop.size() && loop.size() <= piece_point_limit && i < loop.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (length(loop[i] - loop[j]) >= safe_spacing) continue;
            for (const std::size_t k : {i, j})
                offer(k, corner_area(point_before(loop, k), loop[k], point_after(loop, k)), {});
        }
    }
    if (chosen == loop.size()) return false;
    if (moved_to) loop[chosen] = *moved_to;
    else loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(chosen));
    return true;
}

// False if nothing is left.
bool mend(Loop& loop) {
    for (std::size_t tries = 4 * loop.size(); loop.size() >= 3 && tries > 0; --tries)
        if (!mend_one_fault(loop)) return true;
    return false;
}

// Left turns alone would also allow a loop that winds twice.
bool winds_once(const Loop& loop) {
    for (std::size_t i = 2; i < loop.size(); ++i)
        if (cross(loop[i - 1] - loop[0], loop[i] - loop[0]) <= 0) return false;
    return true;
}

// Mending weighs every point for each that it drops, and a gear's hub has thousands that are too flat. This drops them
// flattest first too, but many at a time: never two neighbours at once, so that those left are evenly spread.
Loop without_flat_runs(Loop part) {
    for (double flat = 2e-5; part.size() >= 200;) {
        Loop kept{part.front()};
        for (std::size_t i = 1; i < part.size(); ++i)
            if (kept.back() != part[i - 1] || bulge_at(part[i - 1], part[i], point_after(part, i)) >= flat)
                kept.push_back(part[i]);
        if (kept.size() < part.size()) part = std::move(kept);
        else if (flat < safe_bulge) flat = std::min(2 * flat, safe_bulge);
        else break;
    }
    return part;
}

void add_pieces_of_part(const Loop& part, Pieces& pieces) {
    Loop rest = without_flat_runs(part);
    if (!mend(rest)) rest.clear();
    bool whole = area_of(rest) > 0.9 * area_of(part);
    // Each slice takes eight points and leaves its two ends, which is the fewest slices possible.
    for (std::size_t first = 0; first + 2 < rest.size(); first += piece_point_limit - 1) {
        const bool last = rest.size() - first <= piece_point_limit;
        const auto begin = rest.begin() + static_cast<std::ptrdiff_t>(first);
        Loop slice(begin, last ? rest.end() : begin + piece_point_limit);
        if (!last) rest.push_back(slice.front());
        if (mend(slice) && winds_once(slice)) pieces.polygons.push_back(std::move(slice));
        else whole = false;
    }
    if (!whole) doubt_loop(part, pieces.doubtful);
}

} // namespace

Pieces pieces_of(const Loops& region) {
    Loop doubtful;
    Loops coarse;
    std::size_t points = 0;
    for (const Loop& loop : region) points += coarse.emplace_back(without_fine_detail(loop, doubtful)).size();
    Loops apart = separated(coarse, 0);

    const double area = area_of(region);
    const auto rank = [&](const Pieces& pieces) {
        return std::pair(std::max(std::abs(pieces.area_missed), 0.002 * area), pieces.polygons.size());
    };
    Pieces best;
    const std::size_t attempts = std::clamp<std::size_t>(200 / (points + 1), 1, 12);
    for (unsigned attempt = 0; attempt < attempts + 3; ++attempt) {
        const bool close_enough = std::abs(best.area_missed) <= 0.004 * area;
        if (attempt >= attempts && (close_enough || points > 1000)) break;
        Pieces pieces;
        if (!close_enough) apart = separated(coarse, attempt);
        const Loops parts = convex_parts(apart, attempt);
        for (const Loop& part : parts) {
            pace(points, points);
            add_pieces_of_part(part, pieces);
        }
        for (Loop& polygon : pieces.polygons)
            for (Vec2& point : polygon) point = rounded(point);
        pieces.area_missed = area - area_of(pieces.polygons);
        if (attempt == 0 || rank(pieces) < rank(best)) best = std::move(pieces);
        if (parts.size() <= apart.size() && std::abs(best.area_missed) <= 0.004 * area) break;
    }

    best.doubtful.insert(best.doubtful.begin(), doubtful.begin(), doubtful.end());
    return best;
}

double least_width(const Loop& convex) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < convex.size(); ++i) {
        const Vec2 edge = point_after(convex, i) - convex[i];
        double width = 0;
        for (const Vec2 point : convex) width = std::max(width, cross(edge, point - convex[i]));
        least = std::min(least, width / length(edge));
    }
    return least;
}

} // namespace diorama::props
