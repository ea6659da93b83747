#include "zone_watch.hpp"

#include <diorama/kit/progress.hpp>

#include <numeric>

namespace diorama::sandbox {
namespace {

std::vector<Loop> borders_of(const SlotList<Zone>& zones) {
    std::vector<Loop> borders(zones.size());
    std::ranges::transform(zones, borders.begin(), &Zone::corners);
    return borders;
}

} // namespace

ZoneWatch::ZoneWatch(const Physics& physics, const SlotList<Zone>& zones)
    : physics_(physics), borders_(borders_of(zones)) {
    for (const Zone& zone : zones) zones_.push_back({Area(zone.pose, zone.size / 2)});
}

void ZoneWatch::start() {
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
        checkpoint(zone, zones_.size());
        find_witness(zones_[zone]);
    }
}

void ZoneWatch::find_witness(Watched& zone) {
    zone.witness = physics_.any_body_in(zone.area);
    zone.witness_left = false;
}

void ZoneWatch::note(const Visitor& visitor) {
    near_.clear();
    if (const auto kept = lingering_.extract(visitor.actor)) near_ = kept.mapped();
    const std::size_t lingered = near_.size();
    if (visitor.is_new) {
        near_.resize(zones_.size());
        std::iota(near_.begin(), near_.end(), 0);
    } else {
        for (BodyId body = visitor.first; body < visitor.first + visitor.body_count; ++body)
            borders_.add_owners_within(physics_.range_of(body), physics_.pose(body).position, near_);
    }
    ++visits_;
    for (std::size_t index = 0; index < near_.size(); ++index)
        if (std::exchange(zones_[near_[index]].last_visit, visits_) != visits_)
            visit(visitor, near_[index], index < lingered);
}

void ZoneWatch::visit(const Visitor& visitor, int number, bool lingered) {
    Watched& zone = zones_[number];
    const BodyId end = visitor.first + visitor.body_count;
    const auto any_body = [&](bool (Physics::*test)(BodyId, const Area&) const) {
        for (BodyId body = visitor.first; body < end; ++body)
            if ((physics_.*test)(body, zone.area)) return true;
        return false;
    };
    const bool was_inside = lingered || (!visitor.is_new && any_body(&Physics::was_in));
    bool inside = any_body(&Physics::is_in);
    // Or each swing of an arm at the edge would leave and enter again.
    if (was_inside && !inside && visitor.stride > 0 &&
        zone.area.gap_to(physics_.pose(visitor.first).position) <= visitor.stride) {
        lingering_[visitor.actor].push_back(number);
        inside = true;
    }
    if (!was_inside && !inside && !any_body(&Physics::passed_through)) return;

    if (!was_inside) zone.traffic.entered.push_back(visitor.actor);
    if (!inside) zone.traffic.left.push_back(visitor.actor);
    if (inside && (!zone.witness || zone.witness_left)) {
        zone.witness = visitor.first;
        zone.witness_left = false;
    }
    if (!inside && zone.witness && *zone.witness >= visitor.first && *zone.witness < end) zone.witness_left = true;
}

std::vector<bool> ZoneWatch::occupied() const {
    std::vector<bool> occupied;
    for (const Watched& zone : zones_) occupied.push_back(zone.witness.has_value());
    return occupied;
}

} // namespace diorama::sandbox
