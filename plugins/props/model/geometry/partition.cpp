// Every reflex corner needs a cut, and each cut adds at most one part. So cuts that serve two corners at once are made
// first, and then one cut from each corner that is left. A cut relinks the boundary in the same way whether it splits
// a loop or joins a hole to it, so nothing needs to know which hole lies in which loop.
#include "partition.hpp"

#include "regions.hpp"

#include <optional>
#include <random>

namespace diorama::props {
namespace {

constexpr double grazing_distance = 2e-5;
constexpr std::size_t partners_tried = 8;

// A corner that bends inwards by less than a piece can show counts as flat.
bool turns_left(Vec2 a, Vec2 b, Vec2 c) {
    const double turn = cross(b - a, c - b);
    if (turn >= 0) return true;
    const double limit = std::min(6e-5 * dot(b - a, b - a) * dot(c - b, c - b), 4e-7 * dot(c - a, c - a));
    return turn * turn <= limit && dot(b - a, c - b) > 0;
}

// Finds the things near a line or a point.
class Buckets {
public:
    Buckets(const Box& bounds, std::size_t count) : origin_(bounds.min) {
        const Vec2 size = bounds.size();
        const double longest = std::max({size.x, size.y, 1e-3});
        columns_ = rows_ = count < 24 ? 1 : static_cast<int>(std::sqrt(count));
        cell_ = longest / rows_;
        if (count >= 1000) {
            // A long, low outline would crowd into a few rows of a square.
            cell_ = std::sqrt(std::max(size.x * size.y, longest * longest / static_cast<double>(count)) /
                              static_cast<double>(count));
            columns_ = static_cast<int>(size.x / cell_) + 1;
            rows_ = static_cast<int>(size.y / cell_) + 1;
        }
        items_.resize(static_cast<std::size_t>(columns_) * rows_);
    }

    double cell_size() const { return cell_; }
    void add(Vec2 from, Vec2 to, int item) {
        cells_along(from, to, [&](int cell) {
            items_[cell].push_back(item);
            return false;
        });
    }
    // An item may be visited more than once.
    template <class Test>
    bool any_along(Vec2 from, Vec2 to, Test&& test) const {
        return cells_along(from, to, [&](int cell) { return std::ranges::any_of(items_[cell], test); });
    }
    template <class Visit>
    void around(Vec2 point, Visit&& visit) const {
        const Box near = Box::around(point - origin_, Vec2{cell_, cell_} * 8);
        for (int x = column(near.min.x); x <= column(near.max.x); ++x)
            for (int y = row(near.min.y); y <= row(near.max.y); ++y)
                for (const int item : items_[x * rows_ + y]) visit(item);
    }

private:
    int column(double x) const { return static_cast<int>(std::clamp(x / cell_, 0.0, columns_ - 1.0)); }
    int row(double y) const { return static_cast<int>(std::clamp(y / cell_, 0.0, rows_ - 1.0)); }

    template <class Stop>
    bool cells_along(Vec2 from, Vec2 to, Stop&& stop) const {
        if (items_.size() == 1) return stop(0);
        if (from.x > to.x) std::swap(from, to);
        from -= origin_;
        to -= origin_;
        const double margin = 2 * grazing_distance;
        const auto height_at = [&](double x, double if_upright) {
            if (to.x - from.x < margin) return if_upright;
            return from.y + (to.y - from.y) * std::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0);
        };
        for (int x = column(from.x - margin), last = column(to.x + margin); x <= last; ++x) {
            const double entry = height_at(x * cell_ - margin, from.y);
            const double exit = height_at((x + 1) * cell_ + margin, to.y);
            for (int y = row(std::min(entry, exit) - margin), top = row(std::max(entry, exit) + margin); y <= top; ++y)
                if (stop(x * rows_ + y)) return true;
        }
        return false;
    }

    Vec2 origin_;
    int columns_;
    int rows_;
    double cell_;
    std::vector<std::vector<int>> items_;
};

class Cutter {
public:
    Cutter(const Loops& region, std::size_t point_count, unsigned attempt, Pace pace)
        : bounds_(bounds_of(region)), edges_(bounds_, point_count), corners_(edges_), random_(attempt + 1),
          varied_(attempt != 0), pace_(pace) {
        nodes_.reserve(point_count * 3);
        for (const Loop& loop : region) {
            const int first = count();
            for (const Vec2 point : loop) add_node(point);
            for (int node = first; node < count(); ++node) link(node, node + 1 < count() ? node + 1 : first);
        }
    }

    Loops parts() {
        cut_between_reflex_corners();
        const int last = count();
        for (int node = 0; node < last; ++node) {
            pace_(last + node, 2 * static_cast<std::size_t>(last));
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
    // A corner, and the edge that leaves it with the solid on its left.
    struct Node {
        Vec2 at;
        int previous = 0;
        int next = 0;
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
    double varied(double cost) { return varied_ ? cost * (1 + static_cast<double>(random_() % 1024) / 128) : cost; }

    int add_node(Vec2 point) {
        nodes_.push_back({point});
        corners_.add(point, point, count() - 1);
        return count() - 1;
    }
    void link(int from, int to) {
        nodes_[from].next = to;
        nodes_[to].previous = from;
        edges_.add(at(from), at(to), from);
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

    bool is_clear(Vec2 from, Vec2 to) const {
        const Vec2 line = to - from;
        const double near = grazing_distance * length(line);
        return !edges_.any_along(from, to, [&](int node) {
            const Vec2 point = at(node);
            if (point == from || point == to) return false;
            const double side = cross(line, point - from);
            if (std::abs(side) < near && dot(point - from, line) > 0 && dot(point - to, line) < 0) return true;
            return segments_cross(from, to, point, after(node));
        });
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
        corners_.around(at(node), [&](int other) {
            if (accept(other) && relieves(node, at(other)) && faces(other, at(node)))
                cuts.push_back({length(at(other) - at(node)), node, other});
        });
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
            pace_(node, 2 * nodes_.size());
            const auto served_too = [&](int other) { return waiting[other] && relieves(other, at(node)); };
            std::ranges::copy(diagonals_from(node, served_too), std::back_inserter(cuts));
        }
        std::ranges::sort(cuts, std::less());
        for (const Cut& cut : cuts) {
            if (!waiting[cut.source] || !waiting[cut.target] || !is_clear(at(cut.source), at(cut.target))) continue;
            waiting[cut.source] = waiting[cut.target] = false;
            make(cut);
        }
    }

    // To the first edge that a ray meets. It may give up past `reach`.
    std::optional<Cut> ray_from(int node, Vec2 direction, double reach) {
        direction = direction / length(direction);
        const Vec2 from = at(node);
        std::optional<Cut> hit;
        for (double range = 2 * edges_.cell_size(); !hit && range < 4 * length(bounds_.size()) + 1; range *= 2) {
            edges_.any_along(from, from + direction * range, [&](int edge) {
                const double start = cross(direction, at(edge) - from);
                const double end = cross(direction, after(edge) - from);
                if (start > 0 || end < 0 || start == end || at(edge) == from || after(edge) == from) return false;
                const Vec2 point = at(edge) + (after(edge) - at(edge)) * (start / (start - end));
                const double distance = dot(point - from, direction);
                if (distance > 0 && distance <= (hit ? hit->cost : range)) hit = Cut{distance, node, edge, point};
                return false;
            });
            if (range >= reach) break;
        }
        if (!hit) return hit;
        const Vec2 point = *hit->on_edge;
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
        std::vector<Cut> cuts = diagonals_from(node, [](int) { return true; });
        const Vec2 along_in = (at(node) - before(node)) / length(at(node) - before(node));
        const Vec2 along_out = (at(node) - after(node)) / length(at(node) - after(node));
        const Vec2 chord = along_in - along_out;
        const Vec2 bisector = dot(along_in, along_out) > 0 ? along_in + along_out : Vec2{-chord.y, chord.x};
        // Carrying an edge straight on saves its piece a corner, so the bisector has to be clearly shorter.
        const auto add_ray = [&](Vec2 direction, double weight, double reach) {
            auto cut = ray_from(node, direction, reach);
            if (cut) cuts.emplace_back(*cut).cost *= weight;
        };
        // No cut costs less than its length, so a ray along a plain need not go to its end.
        double reach = std::numeric_limits<double>::infinity();
        if (const auto across = varied_ ? std::nullopt : ray_from(node, bisector, reach); across && across->on_edge)
            reach = 1.5 * across->cost;
        add_ray(along_in, 1, reach);
        add_ray(along_out, 1, reach);
        add_ray(bisector, 1.5, reach);
        std::ranges::stable_sort(cuts, std::less());
        const auto best = std::ranges::find_if(
            cuts, [&](const Cut& cut) { return cut.on_edge || is_clear(at(node), at(cut.target)); });
        if (best != cuts.end()) make(*best);
    }

    void make(const Cut& cut) {
        int target = cut.target;
        if (cut.on_edge) {
            target = add_node(*cut.on_edge);
            link(target, nodes_[cut.target].next);
            link(cut.target, target);
        }
        const int source_copy = add_node(at(cut.source));
        const int target_copy = add_node(at(target));
        link(source_copy, nodes_[cut.source].next);
        link(target_copy, nodes_[target].next);
        link(cut.source, target_copy);
        link(target, source_copy);
    }

    std::vector<Node> nodes_;
    Box bounds_;
    Buckets edges_;
    Buckets corners_;
    std::minstd_rand random_;
    bool varied_;
    Pace pace_;
};

} // namespace

Loops convex_parts(const Loops& region, unsigned attempt, Pace pace) {
    const std::size_t points = point_count(region);
    return points == 0 ? Loops() : Cutter(region, points, attempt, pace).parts();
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
