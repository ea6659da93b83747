// Rules. They run only between steps, and what they cause is noticed a step later, so no loop of rules can hang.
#include "simulation.hpp"

namespace diorama::sandbox {
namespace {

constexpr std::size_t living_spawn_limit = 500; // bodies, of which a stickman has ten
constexpr std::size_t total_spawn_limit = 100000;
constexpr std::size_t spawn_crowd = 4;

} // namespace

void Simulation::add_rule(std::size_t index) {
    const Stage& stage = scene_->stage;
    const Rule& rule = stage.rules[index];
    if (!fault_of(stage, rule).empty() || !scene_->spawned[index].problem.empty()) return;
    if (!rule.has_subject()) {
        timed_rules_.push_back(index);
        return;
    }
    const Watch watch{index, rule.other.empty() ? std::nullopt : std::optional(thing_called(rule.other))};
    const int subject = thing_called(rule.subject);
    if (rule.cause == Cause::collide) hit_watches_[subject + stage.terrain.size()].push_back(watch);
    else zone_watches_[subject].push_back(watch);
}

void Simulation::fire_timed_rules() {
    for (const std::size_t index : timed_rules_) {
        const Rule& rule = scene_->stage.rules[index];
        bool due = step_ == 0;
        if (rule.cause == Cause::key) due = !keys_.empty() && std::ranges::count(keys_, key_called(rule.key)) != 0;
        if (rule.cause == Cause::time) {
            const auto steps = static_cast<int>(std::lround(rule.seconds / step_seconds));
            due = rule.repeat ? step_ > 0 && step_ % std::max(steps, 1) == 0 : step_ == steps;
        }
        if (due) fire(index, std::nullopt);
    }
    keys_.clear();
}

void Simulation::fire_watching_rules() {
    const Stage& stage = scene_->stage;
    const auto notify = [&](const std::vector<Watch>& watches, Cause cause, int culprit) {
        for (const Watch& watch : watches)
            if (stage.rules[watch.rule].cause == cause && watch.other.value_or(culprit) == culprit)
                fire(watch.rule, culprit);
    };
    const auto notify_hit = [&](int subject, int culprit) {
        const std::size_t slot = subject + stage.terrain.size();
        if (slot < hit_watches_.size()) notify(hit_watches_[slot], Cause::collide, culprit);
    };
    const std::size_t count = events_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Event event = events_[index];
        if (event.type == EventType::enter) notify(zone_watches_[event.a], Cause::enter, event.b);
        if (event.type == EventType::leave) notify(zone_watches_[event.a], Cause::leave, event.b);
        if (event.type != EventType::collision) continue;
        notify_hit(event.a, event.b);
        notify_hit(event.b, event.a);
    }
}

void Simulation::fire(std::size_t index, std::optional<int> culprit) {
    const Rule& rule = scene_->stage.rules[index];
    const bool on_culprit = rule.target.empty() && rule.action != Action::spawn;
    if (on_culprit && culprit.value_or(-1) < 0) return;
    if (rule.once && last_fired_[index] >= 0) return;
    // Many things may set a rule off in one step. It acts on each of them, but on a named target only once.
    if (culprit && !on_culprit && last_fired_[index] == step_) return;
    last_fired_[index] = step_;
    events_.push_back({EventType::rule, step_, static_cast<int>(index)});

    if (rule.action == Action::spawn) return spawn(index);
    const int target = on_culprit ? culprit.value_or(0) : thing_called(rule.target);
    if (!rule.targets_joint()) return act_on(rule, target);
    const LinkId link = links_[target];
    if (!physics_.holds(link)) return;
    if (rule.action == Action::motor) return physics_.set_motor(link, rule.speed, scene_->stage.joints[target].torque);
    physics_.remove_link(link);
    events_.push_back({EventType::sever, step_, target});
}

void Simulation::act_on(const Rule& rule, int index) {
    const Actor& actor = actors_[index];
    if (actor.removed) return;
    if (rule.action == Action::remove) remove(index);
    if (rule.action == Action::limp) fell(index);
    if (rule.action == Action::walk && actor.ragdoll) actor.ragdoll->walk(physics_, rule.direction);
    for (BodyId body = actor.first; body < actor.first + actor.body_count; ++body) {
        if (rule.action == Action::impulse) physics_.add_velocity(body, rule.velocity);
        if (rule.action == Action::freeze || rule.action == Action::release)
            physics_.set_fixed(body, rule.action == Action::freeze);
    }
}

void Simulation::spawn(std::size_t rule) {
    const Object& object = scene_->stage.rules[rule].spawned;
    if (actors_.size() >= scene_->stage.objects.size() + total_spawn_limit) return;
    const Figure arrival = figure_of(object, scene_->spawned[rule]);
    const Vec2 spot = arrival.centre();
    const Box room = arrival.bounds();
    const auto is_there = [&](int actor) { return length(physics_.pose(actors_[actor].first).position - spot) < 0.25; };
    if (static_cast<std::size_t>(std::ranges::count_if(spawns_, is_there)) >= spawn_crowd) return;
    // Stickmen inside each other tangle, and their limbs then cost hundreds of times as much to simulate.
    const auto is_in_the_way = [&](int actor) {
        return actors_[actor].ragdoll && room.overlaps(figure(actor, 1).bounds());
    };
    if (object.is_stickman && std::ranges::any_of(spawns_, is_in_the_way)) return;
    std::size_t bodies = object.is_stickman ? limb_count : 1;
    for (const int actor : spawns_) bodies += actors_[actor].body_count;
    while (bodies > living_spawn_limit) {
        bodies -= actors_[spawns_.front()].body_count;
        remove(spawns_.front());
    }

    const auto actor = static_cast<int>(actors_.size());
    add_actor(object, scene_->spawned[rule]);
    actors_.back().rule = rule;
    actors_.back().serial = ++spawn_counts_[rule];
    spawns_.push_back(actor);
    events_.push_back({EventType::spawn, step_, actor});
}

void Simulation::remove(int index) {
    Actor& actor = actors_[index];
    actor.removed = true;
    for (BodyId body = actor.first; body < actor.first + actor.body_count; ++body) physics_.remove_body(body);
    std::erase(spawns_, index);
    std::erase(stickmen_, index);
    actor.ragdoll.reset();
    events_.push_back({EventType::remove, step_, index});
}

void Simulation::fell(int index) {
    Ragdoll* ragdoll = actors_[index].ragdoll.get();
    if (!ragdoll || ragdoll->limp()) return;
    ragdoll->go_limp(physics_);
    events_.push_back({EventType::limp, step_, index});
}

} // namespace diorama::sandbox
