// One run of a stage. The same scene and the same input at the same steps give the same bits.
#pragma once

#include "ragdoll.hpp"
#include "zone_watch.hpp"

#include <deque>
#include <map>

namespace diorama::sandbox {

enum class EventType { collision, enter, leave, rule, spawn, remove, sever, limp };
inline constexpr std::array<std::string_view, 8> event_names{"collision", "enter",  "leave", "rule",
                                                             "spawn",     "remove", "break", "limp"};

// Things are actors, from zero up, or terrain, from -1 down.
struct Event {
    EventType type;
    int step = 0;
    int a = 0; // a thing; or the zone, rule or joint
    int b = 0; // the other thing
    Vec2 point;
    double speed = 0;
};

struct Grab {
    int actor = 0;
    int limb = torso;
    Vec2 local; // as Figure::to_local gives it
    Vec2 point;
};

class Simulation {
public:
    // Throws an Error for a stage so crowded that its first step would not end. See Physics for `stop`.
    explicit Simulation(std::shared_ptr<const Scene> scene, StopFlag stop = {});

    // These take effect at the next step.
    void press(std::string key) { keys_.push_back(std::move(key)); }
    void hold(const std::optional<Grab>& grab);

    // The events last until the next step.
    const std::vector<Event>& step();

    int steps() const { return step_; }
    const Scene& scene() const { return *scene_; }
    const Physics& physics() const { return physics_; }
    // `blend` runs from 0, before the last step, to 1.
    Frame frame(double blend = 1, bool with_contacts = false) const;
    std::string id_of(int thing) const;
    // The link that stands for a joint, or -1.
    LinkId link_of(std::size_t joint) const { return links_[joint]; }

    // As JSON text, since a run may have a million events.
    void write(std::string& out, const Event& event) const;
    void write_objects(std::string& out) const;
    std::string words_for(const Event& event) const;

private:
    struct Actor {
        const Object* object;
        const Model* model;
        BodyId first = 0;
        int body_count = 0;
        std::size_t rule = 0; // that spawned it
        int serial = 0;       // among those that its rule spawned

        bool removed = false;
        std::unique_ptr<Ragdoll> ragdoll;
    };
    // The rules that wait for one kind of event, in order.
    struct Watch {
        std::vector<std::size_t> rules;
        std::vector<std::size_t> on_culprit; // those that may act again in a step, since each time it is on another
        int last_step = -1;
    };
    // The cause, its subject, and the other thing unless any will do.
    using Awaited = std::tuple<Cause, int, std::optional<int>>;

    void add_actor(const Object& object, const Model& model);
    LinkId add_link(const Tie& tie);
    void add_rule(std::size_t index);
    double mass_of(BodyId body) const;
    Figure figure(int actor, double blend) const;

    int thing_called(const std::string& id) const;
    int terrain_of(int edge);
    void note_touches(const std::vector<Touch>& touches);
    void note_zones();

    void fire_timed_rules();
    void fire_watching_rules();
    void notify(Cause cause, int subject, int culprit);
    void fire(std::size_t rule, std::optional<int> culprit);
    void act_on(const Rule& rule, int actor);
    void spawn(std::size_t rule);
    void remove(int actor);
    void fell(int actor);

    std::shared_ptr<const Scene> scene_;
    Physics physics_;
    EdgeTree ground_;
    ZoneWatch zones_;
    int step_ = 0;
    std::vector<Actor> actors_;
    std::vector<int> owners_;                             // for each body
    std::vector<int> stickmen_;                           // actors
    std::deque<int> spawns_;                              // the actors spawned and not yet removed, oldest first
    std::vector<LinkId> links_;                           // for each joint
    std::unordered_map<std::uint64_t, int> touch_counts_; // for each pair of things
    int first_new_actor_ = 0;                             // the zones have not seen those from here on

    struct GroundEdge {
        Vec2 middle;
        int terrain = 0; // zero until it is first touched
    };
    std::vector<GroundEdge> edges_;
    std::optional<EdgeTree> terrain_edges_; // made at the first touch

    std::vector<std::size_t> timed_rules_;
    std::map<Awaited, Watch> watches_;
    std::size_t spawned_bodies_ = 0; // that are still there
    std::vector<int> spawn_counts_;
    std::vector<int> last_fired_;
    std::vector<std::string> keys_;
    std::vector<Event> events_;
    LinkId grab_link_ = -1;
};

} // namespace diorama::sandbox
