// Building the world, stepping it, and noticing what happens in it.
#include "simulation.hpp"

#include "placing.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

std::uint64_t pair_key(int a, int b) {
    return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
}

void set_spring(LinkSpec& link, double mass, double frequency, double damping_ratio) {
    const double rate = 2 * std::numbers::pi * frequency;
    link.stiffness = mass * rate * rate;
    link.damping = 2 * mass * damping_ratio * rate;
}

} // namespace

Simulation::Simulation(std::shared_ptr<const Scene> scene, StopFlag stop)
    : scene_(std::move(scene)), physics_(scene_->stage.gravity, scene_->ground->loops, stop),
      ground_(scene_->ground->loops), zones_(physics_, scene_->stage.zones) {
    const Stage& stage = scene_->stage;
    if (const Object* crowded = crowded_object(*scene_, ground_)) fail("{}", crowd_words(*crowded));
    for (const Loop& loop : scene_->ground->loops)
        for (std::size_t index = 0; index < loop.size(); ++index)
            edges_.push_back({(loop[index] + point_after(loop, index)) / 2});
    for (std::size_t index = 0; index < stage.objects.size(); ++index) {
        checkpoint(index, stage.objects.size());
        add_actor(stage.objects[index], scene_->models[index]);
    }
    first_new_actor_ = static_cast<int>(actors_.size());
    zones_.start();

    links_.assign(stage.joints.size(), -1);
    if (!stage.joints.empty())
        for (const Tie& tie : authored_frame(*scene_).ties) links_[tie.joint] = add_link(tie);

    spawn_counts_.resize(stage.rules.size());
    last_fired_.assign(stage.rules.size(), -1);
    for (std::size_t index = 0; index < stage.rules.size(); ++index) add_rule(index);
}

void Simulation::add_actor(const Object& object, const Model& model) {
    const auto index = static_cast<int>(actors_.size());
    Actor& actor = actors_.emplace_back(Actor{&object, &model, physics_.body_count()});
    if (model.stickman) {
        actor.ragdoll = std::make_unique<Ragdoll>(physics_, figure_of(object, model, index), scene_->stage.gravity);
        stickmen_.push_back(index);
    } else if (model.solid) {
        const Pose centre = starting_pose(object, *model.solid, ground_);
        physics_.add(
            BodySpec{model.solid, model.prop->material, centre, object.velocity, object.spin, object.fixed, index});
    }
    actor.body_count = physics_.body_count() - actor.first;
    owners_.resize(physics_.body_count(), index);
}

double Simulation::mass_of(BodyId body) const {
    if (body == world_body) return 0;
    const Actor& actor = actors_[owners_[body]];
    return actor.ragdoll ? actor.ragdoll->mass() : physics_.body_spec(body).mass();
}

LinkId Simulation::add_link(const Tie& tie) {
    const Joint& joint = scene_->stage.joints[tie.joint];
    const auto body_of = [&](const JointEnd& end) -> std::optional<BodyId> {
        if (end.object.empty()) return world_body;
        const Actor& actor = actors_[thing_called(end.object)];
        if (actor.body_count == 0) return std::nullopt;
        return actor.first + (actor.ragdoll ? end.limb : 0);
    };
    const auto start_of = [&](BodyId body) { return body == world_body ? Pose() : physics_.body_spec(body).pose; };
    // Swapped, so that a motor's speed and a hinge's limits are those of `a` against `b`.
    const auto first = body_of(joint.b);
    const auto second = body_of(joint.a);
    if (!first || !second) return -1;
    LinkSpec link{.a = *first,
                  .b = *second,
                  .anchor_a = start_of(*first).to_local(tie.b),
                  .anchor_b = start_of(*second).to_local(tie.a),
                  .reference = start_of(*second).rotation - start_of(*first).rotation,
                  .limits = joint.limits,
                  .length = std::max(tie.length, 0.01)};
    if (joint.type == JointType::motor) {
        link.speed = joint.speed;
        link.torque = joint.torque;
    }
    if (joint.type == JointType::weld) link.type = LinkType::weld;
    if (joint.type == JointType::rope) link.type = LinkType::rope;
    if (joint.type == JointType::spring) {
        link.type = LinkType::spring;
        // Tuned to what moves; if nothing does yet, to what a rule may release.
        const auto lightness = [&](BodyId body) { return physics_.is_fixed(body) ? 0 : 1 / mass_of(body); };
        const double total = lightness(link.a) + lightness(link.b);
        const double mass = total > 0 ? 1 / total : std::max(mass_of(link.a), mass_of(link.b));
        set_spring(link, mass, joint.frequency, joint.damping);
    }
    return physics_.add(link);
}

void Simulation::hold(const std::optional<Grab>& grab) {
    if (!grab) {
        physics_.remove_link(std::exchange(grab_link_, -1));
        return;
    }
    const Actor& actor = actors_.at(grab->actor);
    if (actor.removed || actor.body_count == 0) return;
    const BodyId body = actor.first + grab->limb;
    if (!physics_.holds(grab_link_) || physics_.link_spec(grab_link_).b != body) {
        physics_.remove_link(grab_link_);
        const Vec2 at = figure(grab->actor, 1).to_world(grab->local, grab->limb);
        LinkSpec link{.type = LinkType::grab,
                      .b = body,
                      .anchor_b = physics_.pose(body).to_local(at),
                      .force = 1000 * mass_of(body)};
        set_spring(link, mass_of(body), 5, 0.7);
        grab_link_ = physics_.add(link);
    }
    physics_.set_grab_point(grab_link_, grab->point);
}

const std::vector<Event>& Simulation::step() {
    events_.clear();
    fire_timed_rules();
    std::erase_if(stickmen_, [&](int actor) { return actors_[actor].removed; });
    for (const int actor : stickmen_) actors_[actor].ragdoll->flex(physics_);
    ++step_;
    note_touches(physics_.step());
    note_zones();
    fire_watching_rules();
    return events_;
}

int Simulation::thing_called(const std::string& id) const {
    const Place place = scene_->stage.places.at(id);
    const auto index = static_cast<int>(place.index);
    return place.kind == Kind::terrain ? -1 - index : index;
}

int Simulation::terrain_of(int edge) {
    auto& [middle, terrain] = edges_[edge];
    if (terrain != 0) return terrain;
    if (!terrain_edges_) terrain_edges_.emplace(scene_->terrain);
    // Of those that share an edge, the last is drawn on top.
    terrain = -1 - terrain_edges_->owner_near(middle);
    return terrain;
}

// Two things collide when their first pieces meet. Beginnings count first, so rolling on to the next piece does not.
void Simulation::note_touches(const std::vector<Touch>& touches) {
    for (const bool began : {true, false}) {
        for (const Touch& touch : touches) {
            if (touch.began != began) continue;
            const int a = touch.a == world_body ? terrain_of(touch.edge) : owners_[touch.a];
            const int b = owners_[touch.b];
            const std::uint64_t pair = pair_key(std::min(a, b), std::max(a, b));
            if (!began) {
                const auto count = touch_counts_.find(pair);
                if (--count->second == 0) touch_counts_.erase(count);
                continue;
            }
            const bool in_order = a >= 0 && a < b;
            if (++touch_counts_[pair] == 1)
                events_.push_back(
                    {EventType::collision, step_, in_order ? a : b, in_order ? b : a, touch.point, touch.speed});
            if (stickmen_.empty()) continue;
            for (const auto& [limb, hitter] : {std::pair(touch.a, touch.b), std::pair(touch.b, touch.a)}) {
                const Ragdoll* ragdoll = limb == world_body ? nullptr : actors_[owners_[limb]].ragdoll.get();
                if (ragdoll && ragdoll->is_felled_by(physics_, touch, limb, mass_of(hitter))) fell(owners_[limb]);
            }
        }
    }
}

void Simulation::note_zones() {
    if (zones_.empty()) return;
    std::vector<int> changed;
    for (const BodyId body : physics_.moved_bodies()) changed.push_back(owners_[body]);
    for (int actor = first_new_actor_; actor < std::ssize(actors_); ++actor)
        if (!actors_[actor].removed) changed.push_back(actor);
    if (!std::ranges::is_sorted(changed)) std::ranges::stable_sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const int index : changed) {
        const Actor& actor = actors_[index];
        zones_.note({index, actor.first, actor.body_count, index >= first_new_actor_,
                     actor.ragdoll ? actor.ragdoll->swing() : 0});
    }
    first_new_actor_ = static_cast<int>(actors_.size());
    zones_.finish_step([&](int zone, const ZoneWatch::Traffic& traffic) {
        for (const int actor : traffic.entered) events_.push_back({EventType::enter, step_, zone, actor});
        for (const int actor : traffic.left) events_.push_back({EventType::leave, step_, zone, actor});
    });
}

Figure Simulation::figure(int index, double blend) const {
    const Actor& actor = actors_[index];
    if (actor.body_count == 0 || !physics_.has_moved(actor.first)) {
        // Exactly as authored, which single precision would not give back.
        if (!actor.ragdoll || step_ == 0 || physics_.is_fixed(actor.first)) {
            Figure unmoved = figure_of(*actor.object, *actor.model, index);
            unmoved.velocity = actor.body_count == 0 ? Vec2{} : physics_.velocity(actor.first);
            return unmoved;
        }
    }
    Figure figure{actor.object, actor.model, index, physics_.pose(actor.first, blend), physics_.velocity(actor.first)};
    if (actor.ragdoll) {
        for (int limb = 0; limb < limb_count; ++limb) figure.limbs.push_back(physics_.pose(actor.first + limb, blend));
        figure.pose = actor.ragdoll->origin(figure.pose);
        figure.facing = actor.ragdoll->facing();
        figure.limp = actor.ragdoll->limp();
    } else {
        if (actor.model->solid->centre != Vec2{})
            figure.pose.position = figure.pose.to_world(-actor.model->solid->centre);
        figure.pose.rotation += actor.object->pose.rotation - physics_.body_spec(actor.first).pose.rotation;
    }
    return figure;
}

Frame Simulation::frame(double blend, bool with_contacts) const {
    Frame frame{.step = step_};
    const auto authored = static_cast<int>(scene_->stage.objects.size());
    frame.figures.reserve(authored + spawns_.size());
    for (int actor = 0; actor < authored; ++actor)
        if (!actors_[actor].removed) frame.figures.push_back(figure(actor, blend));
    for (const int actor : spawns_) frame.figures.push_back(figure(actor, blend));
    for (std::size_t joint = 0; joint < links_.size(); ++joint) {
        if (!physics_.holds(links_[joint])) continue;
        const LinkSpec& link = physics_.link_spec(links_[joint]);
        frame.ties.push_back({joint, physics_.pose(link.b, blend).to_world(link.anchor_b),
                              physics_.pose(link.a, blend).to_world(link.anchor_a), link.length});
    }
    frame.occupied = zones_.occupied();
    if (with_contacts) frame.contacts = physics_.contact_points();
    return frame;
}

} // namespace diorama::sandbox
