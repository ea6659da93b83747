// Every reflex corner needs a cut, and each cut adds at most one part. So cuts that serve two corners at once are made
// first, and then one cut from each corner that is left. A cut relinks the boundary in the same way whether it splits
// a loop or joins a hole to it, so nothing needs to know which hole lies in which loop.
#include "partition.hpp"

#include "pace.hpp"
#include "regions.hpp"
#include "segment_tree.hpp"

#include <map>
#include <optional>
#include <random>
#include <utility>

namespace diorama::props {
namespace {

constexpr double grazing_distance = 2e-5;
// Along a curve, the first search finds only more of the same curve.
constexpr std::array<std::size_t, 2> walls_searched{80, 300};
constexpr std::size_t partners_tried = 8;

// A corner that bends inwards by less than a piece can show counts as flat.
inline bool turns_left(Vec2 a, Vec2 b, Vec2 c) {
    const double turn = cross(b - a, c - b);
    if (turn >= 0) return true;
    if (dot(b - a, c - b) <= 0 || turn * turn > 4e-7 * dot(c - a, c - a)) return false;
    return turn * turn <= 6e-5 * dot(b - a, b - a) * dot(c - b, c - b);
}

class Cutter {
public:
    Cutter(const Loops& region, std::size_t point_count, unsigned attempt)
        : longest_ray_(length(bounds_of(region).size()) + 1), random_(attempt + 1), varied_(attempt != 0) {
        nodes_.reserve(point_count * 3);
        for (const Loop& loop : region) {
            const int first = count();
            for (const Vec2 point : loop) add_node(point);
            for (int node = first; node < count(); ++node) {
                link(node, node + 1 < count() ? node + 1 : first);
                add_wall(node, no_node);
            }
        }
    }

    Loops parts() {
        cut_between_reflex_corners();
        const int last = count();
        for (int node = 0; node < last; ++node) {
            pace(last + node, 2 * static_cast<std::size_t>(last));
            if (is_reflex(node)) cut_from(node);
        }
        // A cut that ends at a reflex corner may leave its copy reflex.
        for (int node = last; node < count() && count() < 8 * last; ++node)
            if (is_reflex(node)) cut_from(node);

        Loops loops;
        std::vector<bool> seen(nodes_.size());
        for (int first = 0; first < count(); ++first) {
            if (seen[first]) continue;
            Loop& loop = loops.emplace_back();
            for (int node = first; !seen[node]; node = nodes_[node].next) {
                seen[node] = true;
                loop.push_back(at(node));
            }
        }
        return loops;
    }

private:
    static constexpr int no_node = -1;

    // A corner, and the edge that leaves it with the solid on its left.
    struct Node {
        Vec2 at;
        int previous = 0;
        int next = 0;
        int side = 0;        // of the wall that the edge lies along
        int last_search = 0; // that came upon it
    };
    // To the corner `target`, or to a point on the edge that leaves it.
    struct Cut {
        double cost = 0;
        int source = 0;
        int target = 0;
        std::optional<Vec2> on_edge;

        bool operator<(const Cut& other) const {
            return std::tie(cost, source, target) < std::tie(other.cost, other.source, other.target);
        }
    };

    int count() const { return static_cast<int>(nodes_.size()); }
    Vec2 at(int node) const { return nodes_[node].at; }
    Vec2 before(int node) const { return at(nodes_[node].previous); }
    Vec2 after(int node) const { return at(nodes_[node].next); }
    bool is_reflex(int node) const { return !turns_left(before(node), at(node), after(node)); }
    bool is_gentle(int node) const {
        const Vec2 in = at(node) - before(node);
        const Vec2 out = after(node) - at(node);
        return dot(in, out) > 2 * std::abs(cross(in, out));
    }
    double varied(double cost) { return varied_ ? cost * (1 + static_cast<double>(random_() % 1024) / 128) : cost; }

    int add_node(Vec2 point) {
        nodes_.push_back({point});
        return count() - 1;
    }
    void link(int from, int to) {
        nodes_[from].next = to;
        nodes_[to].previous = from;
    }

    // A wall is an edge of the region, or a cut, which has a back too. It stays whole when cuts end on it.
    void add_wall(int front, int back) {
        walls_.add({at(front), after(front)});
        for (const int node : {front, back}) {
            if (node != no_node) nodes_[node].side = static_cast<int>(first_on_side_.size());
            first_on_side_.push_back(node);
        }
    }
    int wall_of(int node) const { return nodes_[node].side / 2; }
    std::pair<int, double> place_on(int side, Vec2 point) const {
        return {side, length(point - at(first_on_side_[side]))};
    }
    int edge_holding(int side, Vec2 point) const {
        auto split = splits_.upper_bound(place_on(side, point));
        return split != splits_.begin() && (--split)->first.first == side ? split->second : first_on_side_[side];
    }

    // Whether a cut to `target` leaves both halves of a reflex corner convex.
    bool relieves(int node, Vec2 target) const {
        return target != at(node) && turns_left(before(node), at(node), target) &&
               turns_left(target, at(node), after(node)) && faces(node, target);
    }

    // Whether a line to `target` starts into the solid at this corner.
    bool faces(int node, Vec2 target) const {
        const Vec2 in = at(node) - before(node);
        const Vec2 out = after(node) - at(node);
        const bool left_of_in = cross(in, target - at(node)) > 0;
        const bool left_of_out = cross(out, target - at(node)) > 0;
        return cross(in, out) >= 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
    }

    bool is_clear(const Cut& cut) {
        const Vec2 from = at(cut.source);
        const Vec2 to = at(cut.target);
        const Vec2 line = to - from;
        const double near = grazing_distance * length(line);
        const auto is_grazed = [&](Vec2 point) {
            return std::abs(cross(line, point - from)) < near && dot(point - from, line) > 0 &&
                   dot(point - to, line) < 0;
        };
        // Rounding can put a corner that splits a wall just behind it.
        const std::array own{wall_of(cut.target), wall_of(nodes_[cut.target].previous)};
        bool clear = true;
        walls_.along(from, line, 1, grazing_distance, [&](int wall) {
            const auto [start, end] = walls_[wall];
            clear = !is_grazed(start) && !is_grazed(end) &&
                    (wall == own[0] || wall == own[1] || !segments_cross(from, to, start, end));
            return clear ? 1.0 : -1.0;
        });
        return clear;
    }

    Vec2 bisector_of(int node) const {
        const Vec2 along_in = (at(node) - before(node)) / length(at(node) - before(node));
        const Vec2 along_out = (at(node) - after(node)) / length(at(node) - after(node));
        const Vec2 chord = along_in - along_out;
        return dot(along_in, along_out) > 0 ? along_in + along_out : Vec2{-chord.y, chord.x};
    }

    // Short cuts are best, unless they leave a sliver beside the edges at `node`.
    double sliver_penalty(int node, Vec2 target) const {
        const Vec2 line = target - at(node);
        double penalty = 1;
        for (const Vec2 edge : {before(node) - at(node), after(node) - at(node)}) {
            if (dot(edge, line) > 0)
                penalty = std::max(penalty, 0.5 * length(edge) * length(line) / (std::abs(cross(edge, line)) + 1e-12));
        }
        return penalty;
    }

    // The cheapest cuts to other corners that would relieve this one, whatever lies in their way.
    template <class Accept>
    std::vector<Cut> diagonals_from(int node, Accept&& accept) {
        std::vector<Cut> cuts;
        ++searches_;
        const auto consider = [&](int other) {
            if (std::exchange(nodes_[other].last_search, searches_) == searches_) return;
            if (accept(other) && relieves(node, at(other)) && faces(other, at(node)))
                cuts.push_back({length(at(other) - at(node)), node, other});
        };
        for (const std::size_t count : walls_searched) {
            for (const int wall : walls_.around(at(node), count)) {
                for (const int first : {first_on_side_[2 * wall], first_on_side_[2 * wall + 1]}) {
                    if (first == no_node) continue;
                    consider(first);
                    consider(nodes_[first].next);
                }
            }
            if (!cuts.empty() || !is_gentle(node)) break;
        }
        const auto kept = std::min(cuts.size(), partners_tried);
        std::ranges::partial_sort(cuts, cuts.begin() + static_cast<std::ptrdiff_t>(kept), std::less());
        cuts.resize(kept);
        for (Cut& cut : cuts)
            cut.cost = varied(cut.cost * sliver_penalty(node, at(cut.target)) * sliver_penalty(cut.target, at(node)));
        return cuts;
    }

    void cut_between_reflex_corners() {
        std::vector<bool> waiting(nodes_.size());
        for (int node = 0; node < count(); ++node) waiting[node] = is_reflex(node);
        std::vector<Cut> cuts;
        for (int node = 0; node < count(); ++node) {
            if (!waiting[node]) continue;
            pace(node, 2 * nodes_.size());
            const auto served_too = [&](int other) { return waiting[other] && relieves(other, at(node)); };
            std::ranges::copy(diagonals_from(node, served_too), std::back_inserter(cuts));
        }
        std::ranges::sort(cuts, std::less());
        for (const Cut& cut : cuts) {
            pace(waiting.size(), 2 * waiting.size());
            if (!waiting[cut.source] || !waiting[cut.target] || !is_clear(cut)) continue;
            waiting[cut.source] = waiting[cut.target] = false;
            make(cut);
        }
    }

    // To the first edge that a ray meets within `reach`.
    std::optional<Cut> ray_from(int node, Vec2 direction, double reach) {
        direction = direction / length(direction);
        const Vec2 from = at(node);
        std::optional<int> side_hit;
        Vec2 point;
        walls_.along(from, direction, reach, 0, [&](int wall) {
            const auto [start, end] = walls_[wall];
            const double a = cross(direction, start - from);
            const double b = cross(direction, end - from);
            if (a * b > 0 || a == b || start == from || end == from) return reach;
            const int side = 2 * wall + (a < b ? 0 : 1);
            const Vec2 met = start + (end - start) * (a / (a - b));
            const double distance = dot(met - from, direction);
            if (first_on_side_[side] == no_node || distance <= 0 || distance > reach) return reach;
            side_hit = side;
            point = met;
            return reach = distance;
        });
        if (!side_hit) return {};
        std::optional hit = Cut{reach, node, edge_holding(*side_hit, point), point};
        const Vec2 edge = after(hit->target) - at(hit->target);
        const double room = std::min(length(point - at(hit->target)), length(point - after(hit->target)));
        const double glancing = std::max(1.0, 0.5 * length(edge) / (std::abs(cross(edge, direction)) + 1e-12));
        hit->cost = varied(hit->cost * sliver_penalty(node, point) * glancing) * (room < 0.012 ? 100 : 1);
        // Splitting so close to a corner would make an edge too short to have a direction.
        if (room < 1e-9) {
            if (length(point - after(hit->target)) <= room) hit->target = nodes_[hit->target].next;
            hit->on_edge.reset();
            if (!faces(hit->target, from)) hit.reset();
        }
        return hit;
    }

    void cut_from(int node) {
        std::vector<Cut> diagonals = diagonals_from(node, [](int) { return true; });
        std::ranges::sort(diagonals, std::less());
        std::optional<Cut> best;
        if (const auto clear = std::ranges::find_if(diagonals, [&](const Cut& cut) { return is_clear(cut); });
            clear != diagonals.end())
            best = *clear;
        // Carrying an edge straight on saves its piece a corner, so the bisector has to be clearly shorter.
        for (const auto& [direction, weight] :
             {std::pair{bisector_of(node), 1.5}, {at(node) - before(node), 1}, {at(node) - after(node), 1}}) {
            // No cut costs less than its length, so a ray along a plain need not go to its end.
            auto cut = ray_from(node, direction, best ? std::min(best->cost / weight, longest_ray_) : longest_ray_);
            if (!cut) continue;
            cut->cost *= weight;
            if ((!best || *cut < *best) && (cut->on_edge || is_clear(*cut))) best = cut;
        }
        if (best) make(*best);
    }

    // Every node keeps its edge, and two new ones take the sides of the cut.
    void make(const Cut& cut) {
        int target = cut.target;
        if (cut.on_edge) {
            target = add_node(*cut.on_edge);
            link(target, nodes_[cut.target].next);
            link(cut.target, target);
            nodes_[target].side = nodes_[cut.target].side;
            splits_.emplace(place_on(nodes_[target].side, at(target)), target);
        }
        const int there = add_node(at(cut.source));
        const int back = add_node(at(target));
        link(nodes_[cut.source].previous, there);
        link(nodes_[target].previous, back);
        link(there, target);
        link(back, cut.source);
        add_wall(there, back);
    }

    std::vector<Node> nodes_;
    SegmentTree walls_;
    std::vector<int> first_on_side_;               // the front of each wall, then its back
    std::map<std::pair<int, double>, int> splits_; // the other nodes, by side and distance along it
    int searches_ = 0;
    double longest_ray_;
    std::minstd_rand random_;
    bool varied_;
};

} // namespace

Loops convex_parts(const Loops& region, unsigned attempt) {
    const std::size_t points = point_count(region);
    return points == 0 ? Loops() : Cutter(region, points, attempt).parts();
}

Loop triangulated(const Loops& region) {
    Loop triangles;
    // Rounding can tangle a cut where edges all but meet. That shows as triangles which face backwards.
    for (unsigned attempt = 0; attempt < 4; ++attempt) {
        triangles.clear();
        double backwards = 0;
        for (const Loop& part : convex_parts(separated(region, attempt), attempt)) {
            for (std::size_t i = 2; i < part.size(); ++i) {
                triangles.insert(triangles.end(), {part[0], part[i - 1], part[i]});
                backwards -= std::min(0.0, cross(part[i - 1] - part[0], part[i] - part[0]));
            }
        }
        if (backwards <= 5e-4 * area_of(region)) break;
    }
    return triangles;
}

} // namespace diorama::props
