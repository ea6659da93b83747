#include "mending.hpp"

#include <map>

namespace diorama::sandbox {
namespace {

constexpr int sliding_rounds = 4;
constexpr int passes_in_a_round = 8;
constexpr int locking_passes = 32;

// Bodies that are moved as one, so that mending one crossing cannot undo the last.
struct Clump {
    std::vector<BodyId> members; // the loose ones
    float mass = 0;
    bool anchored = false;
    bool locked = false; // its members have not moved against each other

    float lightness() const { return anchored ? 0 : 1 / mass; }
};

// First the two are pushed apart, and may go on sliding. What is still wedged after some rounds of that is locked
// together as it was before it crossed, which cannot fail.
class Mending {
public:
    explicit Mending(Movers& movers) : movers_(movers) {}

    Mended run(std::vector<BodyId> suspects) {
        for (int round = 0; round <= sliding_rounds && !suspects.empty(); ++round) {
            const bool locking = round == sliding_rounds;
            clumps_.clear();
            clump_numbers_.clear();
            std::vector<BodyId> wedged;
            for (int pass = 0; pass < (locking ? locking_passes : passes_in_a_round) && !suspects.empty(); ++pass) {
                for (const Crossing& stale : first_crossings(suspects, round + pass > 0)) {
                    const auto crossing = find_crossing(movers_, stale.intruder, stale.wall);
                    if (!crossing) continue;
                    if (locking) lock(*crossing);
                    else if (!slide(*crossing)) wedged.push_back(crossing->intruder.body());
                }
                suspects = without_repeats(std::exchange(unchecked_, {}));
                for (const BodyId id : suspects) movers_.commit(id);
                done_.moved.insert(done_.moved.end(), suspects.begin(), suspects.end());
            }
            suspects.insert(suspects.end(), wedged.begin(), wedged.end());
            suspects = without_repeats(std::move(suspects));
        }
        return std::move(done_);
    }

private:
    static std::vector<BodyId> without_repeats(std::vector<BodyId> ids) {
        std::ranges::sort(ids);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        return ids;
    }

    // The first for each pair of bodies, earliest first.
    std::vector<Crossing> first_crossings(const std::vector<BodyId>& suspects, bool barriers_only) const {
        std::map<std::pair<BodyId, BodyId>, Crossing> firsts;
        const auto look = [&](Part intruder, Part wall, float travel) {
            if (barriers_only && !is_barrier(movers_[wall.body()], movers_[intruder.body()])) return;
            if (gap_to_crossing(movers_, intruder, wall) > travel) return;
            const auto crossing = find_crossing(movers_, intruder, wall);
            if (!crossing) return;
            Crossing& first = firsts.try_emplace(std::minmax({intruder.body(), wall.body()}), *crossing).first->second;
            if (crossing->time < first.time) first = *crossing;
        };
        for (const BodyId id : suspects) {
            const Mover& mover = movers_[id];
            const b2AABB box = mover.swept_box();
            movers_.for_parts_that_passed(box, [&](Part near) {
                const Mover& other = movers_[near.body()];
                if (other.body && !b2TestOverlap(box, other.swept_box())) return;
                if (!may_collide(*mover.body, *near.fixture->GetBody())) return;
                if (near.body() < id && std::ranges::binary_search(suspects, near.body())) return;
                const float travel = travel_between(mover, other);
                for (b2Fixture* fixture = mover.body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
                    look({fixture}, near, travel);
                    look(near, {fixture}, travel);
                }
            });
        }
        std::vector<Crossing> crossings;
        crossings.reserve(firsts.size());
        for (const auto& pair : firsts) crossings.push_back(pair.second);
        std::ranges::stable_sort(crossings, {}, &Crossing::time);
        return crossings;
    }

    // All that is fixed is one clump.
    std::size_t clump_of(BodyId id) {
        const float mass = id == world_body ? 0 : movers_[id].body->GetMass();
        const auto [place, is_new] = clump_numbers_.try_emplace(mass > 0 ? id : world_body, clumps_.size());
        if (is_new) clumps_.push_back(mass > 0 ? Clump{{id}, mass} : Clump{.anchored = true});
        return place->second;
    }

    Clump& join(std::size_t first, std::size_t second) {
        if (first == second) return clumps_[first];
        if (clumps_[second].anchored) std::swap(first, second);
        Clump& whole = clumps_[first];
        for (const BodyId id : std::exchange(clumps_[second].members, {})) {
            whole.members.push_back(id);
            clump_numbers_[id] = first;
        }
        whole.mass += clumps_[second].mass;
        whole.locked = false;
        return whole;
    }

    // It keeps its path until `time`, and goes straight from there.
    void redirect(BodyId id, float time, Spot end) {
        Mover& mover = movers_[id];
        const Spot turn = mover.at(time);
        std::erase_if(mover.bounces, [&](const Spot& bounce) { return bounce.time >= time; });
        if (time > 0 && time < 1) mover.bounces.push_back(turn);
        mover.now = end;
        unchecked_.push_back(id);
    }

    bool slide(const Crossing& crossing) {
        const std::size_t first = clump_of(crossing.intruder.body());
        const std::size_t second = clump_of(crossing.wall.body());
        if (first == second) return false;
        const b2Vec2 way = way_back(movers_, crossing);
        const float lightness = clumps_[first].lightness() + clumps_[second].lightness();
        for (const auto& [clump, sign] : {std::pair(&clumps_[first], 1.0F), std::pair(&clumps_[second], -1.0F)}) {
            if (clump->anchored) continue;
            for (const BodyId id : clump->members) {
                Spot end = movers_[id].now;
                end.position += (sign * clump->lightness() / lightness) * way;
                redirect(id, crossing.time, end);
            }
        }
        collide(crossing, clumps_[first], clumps_[second]);
        join(first, second);
        return true;
    }

    // A clump of several takes the blow without turning, and does not bounce.
    void collide(const Crossing& crossing, const Clump& intruders, const Clump& walls) {
        const b2Vec2 point = world_middle(movers_, crossing.intruder);
        const b2Vec2 normal = world_normal(movers_, crossing);
        struct Side {
            const Clump& clump;
            b2Body* body;
            float sign, lever = 0, turning = 0;
        };
        std::array<Side, 2> sides{
            {{intruders, crossing.intruder.fixture->GetBody(), 1}, {walls, crossing.wall.fixture->GetBody(), -1}}};
        float closing = 0;
        float give = 0;
        for (Side& side : sides) {
            side.lever = b2Cross(point - movers_[id_of(side.body)].now.position, normal);
            if (!side.clump.anchored && side.clump.members.size() == 1)
                side.turning = side.lever / side.body->GetInertia();
            closing -= side.sign *
                       (b2Dot(side.body->GetLinearVelocity(), normal) + side.body->GetAngularVelocity() * side.lever);
            give += side.clump.lightness() + side.turning * side.lever;
        }
        closing = std::max(closing, 0.0F);
        const bool bounces = closing > crossing.wall.fixture->GetRestitutionThreshold() &&
                             std::max(intruders.members.size(), walls.members.size()) == 1;
        const float bounce =
            b2MixRestitution(crossing.intruder.fixture->GetRestitution(), crossing.wall.fixture->GetRestitution());
        const float impulse = (bounces ? 1 + bounce : 1) * closing / give;
        for (const Side& side : sides) {
            for (const BodyId id : side.clump.members) {
                b2Body& body = *movers_[id].body;
                body.SetLinearVelocity(body.GetLinearVelocity() +
                                       side.sign * impulse * side.clump.lightness() * normal);
                body.SetAngularVelocity(body.GetAngularVelocity() + side.sign * impulse * side.turning);
            }
        }
        done_.touches.push_back({crossing.wall.body(), crossing.intruder.body(), crossing.wall.index(), true,
                                 from_b2(point), from_b2(normal), closing});
    }

    // All ride with the heaviest from the time of the crossing; or, if that has been tried, from the start.
    void lock(const Crossing& crossing) {
        const std::size_t first = clump_of(crossing.intruder.body());
        const std::size_t second = clump_of(crossing.wall.body());
        const float time = first == second ? 0 : crossing.time;
        Clump& clump = join(first, second);
        if (std::exchange(clump.locked, time == 0)) return;
        const auto mass_of = [&](BodyId id) { return movers_[id].body->GetMass(); };
        const Mover& leader = movers_[clump.anchored ? world_body : std::ranges::max(clump.members, {}, mass_of)];
        const Spot from = leader.at(time);
        const Spot to = leader.now;
        for (const BodyId id : clump.members) {
            const Spot spot = movers_[id].at(time);
            const b2Vec2 position = b2Mul(to.transform(), b2MulT(from.transform(), spot.position));
            redirect(id, time, {position, spot.angle + (to.angle - from.angle), 1});
        }
        share_momentum(clump);
    }

    void share_momentum(const Clump& clump) {
        b2Vec2 centre(0, 0);
        b2Vec2 velocity(0, 0);
        for (const BodyId id : clump.members) {
            const float share = movers_[id].body->GetMass() / clump.mass;
            centre += share * movers_[id].now.position;
            velocity += share * movers_[id].body->GetLinearVelocity();
        }
        float momentum = 0;
        float inertia = 0;
        for (const BodyId id : clump.members) {
            const b2Body& body = *movers_[id].body;
            const b2Vec2 arm = movers_[id].now.position - centre;
            momentum += body.GetInertia() * body.GetAngularVelocity() +
                        body.GetMass() * b2Cross(arm, body.GetLinearVelocity() - velocity);
            inertia += body.GetInertia() + body.GetMass() * arm.LengthSquared();
        }
        const float spin = clump.anchored ? 0 : momentum / inertia;
        if (clump.anchored) velocity.SetZero();
        for (const BodyId id : clump.members) {
            movers_[id].body->SetLinearVelocity(velocity + b2Cross(spin, movers_[id].now.position - centre));
            movers_[id].body->SetAngularVelocity(spin);
        }
    }

    Movers& movers_;
    std::vector<Clump> clumps_;
    std::unordered_map<BodyId, std::size_t> clump_numbers_;
    std::vector<BodyId> unchecked_;
    Mended done_;
};

} // namespace

Mended mend_crossings(Movers& movers, std::vector<BodyId> suspects) { return Mending(movers).run(std::move(suspects)); }

} // namespace diorama::sandbox
