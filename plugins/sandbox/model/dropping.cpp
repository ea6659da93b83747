#include "dropping.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

void add_ledges(std::vector<Ledge>& ledges, const std::vector<Loop>& loops) {
    for (const Loop& loop : loops) {
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Vec2 from = loop[index];
            const Vec2 to = point_after(loop, index);
            if (from.x != to.x) ledges.push_back(from.x < to.x ? Ledge{from, to} : Ledge{to, from});
        }
    }
}

std::vector<Loop> resting_outline(const Figure& figure) {
    return figure.limbs.empty() ? figure.outline() : std::vector<Loop>{corners_of(figure.bounds())};
}

// What is above `middle` is a ceiling or a neighbour, and carries nothing.
void narrow_gap(double& gap, const Ledge& falling, double middle, const Ledges& below) {
    constexpr double least_overlap = 1e-4;
    const double lowest = std::min(falling.left.y, falling.right.y);
    const auto may_carry = [&](const LedgeBounds& bounds) {
        const Box& box = bounds.box;
        return box.min.x < falling.right.x && box.max.x > falling.left.x && box.min.y < middle &&
               lowest - box.max.y < gap;
    };
    const auto measure = [&](const Ledge& ledge) {
        const double from = std::max(falling.left.x, ledge.left.x);
        const double to = std::min(falling.right.x, ledge.right.x);
        if (to - from < least_overlap) return;
        for (const double x : {from, to})
            if (ledge.height_at(x) < middle) gap = std::min(gap, falling.height_at(x) - ledge.height_at(x));
    };
    below.search(may_carry, measure, [](const LedgeBounds& bounds) { return -bounds.box.max.y; });
}

} // namespace

LedgeBounds LedgeBounds::of(std::span<const Ledge> ledges) {
    LedgeBounds bounds;
    for (const Ledge& ledge : ledges) bounds.box.add(Box::between(ledge.left, ledge.right));
    return bounds;
}

Ledges ledges_of(const Region& ground) {
    std::vector<Ledge> ledges;
    add_ledges(ledges, ground.loops);
    return Ledges(std::move(ledges));
}

std::optional<double> drop_of(const Ledges& ground, const Scene& scene, const Frame& authored, const Ids& ids) {
    std::vector<bool> falls(authored.figures.size());
    Box shadow;
    for (const std::string& id : ids) {
        const auto index = scene.stage.index_of(id, Kind::object);
        if (!index) continue;
        falls[*index] = true;
        shadow.add(authored.figures[*index].bounds());
    }
    if (shadow.empty()) return std::nullopt;
    shadow.min.y = -std::numeric_limits<double>::infinity();

    std::vector<Ledge> ledges;
    for (const Figure& figure : authored.figures) {
        checkpoint(figure.actor, 2 * falls.size());
        if (!falls[figure.actor] && figure.bounds().overlaps(shadow)) add_ledges(ledges, resting_outline(figure));
    }
    const Ledges below(std::move(ledges));

    double gap = std::numeric_limits<double>::infinity();
    for (const Figure& figure : authored.figures) {
        checkpoint(falls.size() + figure.actor, 2 * falls.size());
        if (!falls[figure.actor]) continue;
        std::vector<Ledge> own;
        add_ledges(own, resting_outline(figure));
        for (const Ledge& ledge : own)
            for (const Ledges* carriers : {&below, &ground}) narrow_gap(gap, ledge, figure.centre().y, *carriers);
    }
    return std::isfinite(gap) ? std::optional(gap) : std::nullopt;
}

} // namespace diorama::sandbox
