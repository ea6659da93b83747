// A line sweeps from left to right and keeps the edges that it cuts in order. The first two edges to meet are
// neighbours in that order before they do, so only neighbours are compared.
#include "sweep.hpp"

#include "pace.hpp"

#include <array>
#include <cstdint>
#include <set>

namespace diorama::props {
namespace {

constexpr double farthest_on_grid = 1e15;

__extension__ using Wide = __int128;
using GridPoint = std::pair<std::int64_t, std::int64_t>;

// 1 if `c` is to the left of the line from `a` to `b`, and -1 if to the right.
int side_of(GridPoint a, GridPoint b, GridPoint c) {
    const Wide turn = Wide{b.first - a.first} * (c.second - a.second) - Wide{b.second - a.second} * (c.first - a.first);
    return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
}

struct SweptEdge {
    GridPoint start; // along its loop
    GridPoint left, right;
    std::size_t loop = 0;
    SweptEdge* previous = nullptr;
    std::array<int, 2> winding_above{};

    bool runs_right() const { return start == left; }
    bool meets(const SweptEdge& other) const {
        if (previous == &other || other.previous == this || right < other.left || other.right < left) return false;
        return side_of(left, right, other.left) * side_of(left, right, other.right) <= 0 &&
               side_of(other.left, other.right, left) * side_of(other.left, other.right, right) <= 0;
    }
};

struct LiesBelow {
    bool operator()(const SweptEdge* a, const SweptEdge* b) const {
        if (a->left == b->left) return side_of(a->left, a->right, b->right) > 0;
        return a->left < b->left ? side_of(a->left, a->right, b->left) > 0 : side_of(b->left, b->right, a->left) < 0;
    }
};

class LoopSweep {
public:
    explicit LoopSweep(const IsSolid& is_solid) : is_solid_(is_solid) {}

    bool add(const Loop& loop, std::size_t operand) {
        std::vector<GridPoint> points;
        for (const Vec2 point : loop) {
            const Vec2 units = point * units_per_metre;
            if (!(std::abs(units.x) <= farthest_on_grid && std::abs(units.y) <= farthest_on_grid)) return false;
            const GridPoint snapped{std::llround(units.x), std::llround(units.y)};
            if (points.empty() || snapped != points.back()) points.push_back(snapped);
        }
        if (points.size() > 1 && points.back() == points.front()) points.pop_back();
        if (points.size() < 3) return true;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const GridPoint next = points[(i + 1) % points.size()];
            edges_.push_back({points[i], std::min(points[i], next), std::max(points[i], next), rings_.size()});
        }
        rings_.push_back({edges_.size() - points.size(), points.size(), operand});
        return true;
    }

    std::optional<std::vector<Loops>> run() {
        std::vector<SweptEdge*> order;
        order.reserve(edges_.size());
        for (const Ring& ring : rings_) {
            for (std::size_t i = 0; i < ring.size; ++i)
                order.emplace_back(&edges_[ring.first + i])->previous =
                    &edges_[ring.first + (i + ring.size - 1) % ring.size];
        }
        std::ranges::sort(order, {}, &SweptEdge::start);
        if (std::ranges::adjacent_find(order, {}, &SweptEdge::start) != order.end()) return std::nullopt;
        places_.resize(edges_.size());
        for (SweptEdge* const& leaving : order) {
            pace(&leaving - order.data(), order.size());
            std::array pair{leaving, leaving->previous};
            for (const SweptEdge* edge : pair)
                if (edge->right == leaving->start && !remove(*edge)) return std::nullopt;
            if (LiesBelow()(pair[1], pair[0])) std::swap(pair[0], pair[1]);
            for (SweptEdge* edge : pair)
                if (edge->left == leaving->start && !insert(*edge)) return std::nullopt;
        }
        // Until now a loop might have crossed itself, and then its nesting means nothing.
        std::vector<Loops> islands(island_count_);
        for (const Ring* ring : borders_) islands[ring->island_within].push_back(loop_of(*ring));
        return islands;
    }

private:
    using Order = std::set<SweptEdge*, LiesBelow>;
    struct Ring {
        std::size_t first, size, operand;
        bool seen = false;
        std::size_t island_within = 0, island_around = 0; // where those sides are solid
        bool anticlockwise = false, solid_within = false;
    };

    bool remove(const SweptEdge& edge) {
        const auto above = cut_.erase(places_[&edge - edges_.data()]);
        return above == cut_.begin() || above == cut_.end() || !(*above)->meets(**std::prev(above));
    }

    bool insert(SweptEdge& edge) {
        const auto [place, is_apart] = cut_.insert(&edge);
        if (!is_apart) return false;
        places_[&edge - edges_.data()] = place;
        const SweptEdge* below = place == cut_.begin() ? nullptr : *std::prev(place);
        if (below) edge.winding_above = below->winding_above;
        const bool solid_below = is_solid_(edge.winding_above[0], edge.winding_above[1]);
        Ring& ring = rings_[edge.loop];
        edge.winding_above.at(ring.operand) += edge.runs_right() ? 1 : -1;
        if (!ring.seen) begin_ring(ring, edge, below, solid_below);
        return !(below && edge.meets(*below)) && (std::next(place) == cut_.end() || !edge.meets(**std::next(place)));
    }

    // At a loop's leftmost point, what is above its lower edge is within it.
    void begin_ring(Ring& ring, const SweptEdge& lower, const SweptEdge* below, bool solid_around) {
        ring.seen = true;
        ring.anticlockwise = lower.runs_right();
        if (below) {
            const Ring& other = rings_[below->loop];
            ring.island_around = below->runs_right() == other.anticlockwise ? other.island_within : other.island_around;
        }
        ring.island_within = ring.island_around;
        ring.solid_within = is_solid_(lower.winding_above[0], lower.winding_above[1]);
        if (ring.solid_within == solid_around) return;
        if (ring.solid_within) ring.island_within = island_count_++;
        borders_.push_back(&ring);
    }

    Loop loop_of(const Ring& ring) const {
        Loop loop;
        for (const SweptEdge& edge : std::span(edges_).subspan(ring.first, ring.size))
            loop.push_back(Vec2{static_cast<double>(edge.start.first), static_cast<double>(edge.start.second)} /
                           units_per_metre);
        if (ring.anticlockwise != ring.solid_within) std::ranges::reverse(loop);
        return loop;
    }

    const IsSolid& is_solid_;
    std::vector<SweptEdge> edges_;
    std::vector<Ring> rings_;
    Order cut_;
    std::vector<Order::iterator> places_;
    std::vector<const Ring*> borders_; // between solid and empty, from left to right
    std::size_t island_count_ = 0;
};

} // namespace

std::optional<std::vector<Loops>> untangled_islands(const Loops& first, const Loops& second, const IsSolid& is_solid) {
    LoopSweep sweep(is_solid);
    for (const Loop& loop : first)
        if (!sweep.add(loop, 0)) return std::nullopt;
    for (const Loop& loop : second)
        if (!sweep.add(loop, 1)) return std::nullopt;
    return sweep.run();
}

} // namespace diorama::props
