// A stage as authored. docs/sandbox.md describes the file.
#pragma once

#include "places.hpp"
#include "stickman.hpp"

#include <diorama/kit/slot_list.hpp>

namespace diorama::sandbox {

inline constexpr double stage_reach = 1000;
inline constexpr double top_speed = 120;
inline constexpr double top_spin = 5000;
inline constexpr double step_seconds = 1.0 / 60;
inline constexpr std::array<std::string_view, 4> built_in_props{"crate", "ball", "plank", "triangle"};

inline constexpr std::array<std::string_view, 5> kind_names{"terrain", "object", "joint", "zone", "rule"};
inline constexpr std::array<std::string_view, 5> list_names{"terrain", "objects", "joints", "zones", "rules"};

// The most that a stage may hold, and that as "5,000 rules".
std::size_t limit_of(Kind kind);
std::string limit_words(Kind kind);

struct Terrain {
    std::string id;
    Loop points;
    Colour fill = rgb(0x4B4039);
    Colour top = rgb(0x7FB95A);
};

struct Object {
    std::string id;
    std::string source; // a built-in key, or a path from the stage's folder
    bool is_stickman = false;
    Pose pose;
    Vec2 scale{1, 1};
    Vec2 velocity;
    double spin = 0;
    bool fixed = false;
    bool walking = false;
    bool limp = false;
    PostureChanges posture;

    std::string_view source_key() const { return is_stickman ? "stickman" : "prop"; }
};

enum class JointType { hinge, motor, weld, spring, rope, unknown };
inline constexpr std::array<std::string_view, 5> joint_names{"hinge", "motor", "weld", "spring", "rope"};

struct JointEnd {
    std::string object; // empty for the world
    int limb = torso;
    Vec2 at; // in the prop's or limb's own coordinates, before scaling; or in the world
};

struct Joint {
    std::string id;
    JointType type = JointType::hinge;
    JointEnd a, b;
    std::optional<Vec2> limits;
    double speed = 90;
    double torque = 100;
    std::optional<double> length; // else the distance between its ends
    double frequency = 2;
    double damping = 0.2;

    // A pin has one place, that of `a`.
    bool is_pin() const { return type != JointType::spring && type != JointType::rope; }
};

struct Zone {
    std::string id;
    Pose pose;
    Vec2 size{2, 2};

    Loop corners() const;
};

enum class Cause { start, time, collide, enter, leave, key, unknown };
inline constexpr std::array<std::string_view, 6> cause_names{"start", "time", "collide", "enter", "leave", "key"};
enum class Action { impulse, spawn, remove, freeze, release, motor, sever, walk, limp, unknown };
inline constexpr std::array<std::string_view, 9> action_names{"impulse", "spawn", "remove", "freeze", "release",
                                                              "motor",   "break", "walk",   "limp"};
inline constexpr std::array<std::string_view, 3> direction_names{"left", "stop", "right"};

struct Rule {
    std::string id;
    bool once = false;

    Cause cause = Cause::start;
    std::string subject; // the zone, or the first of two that collide
    std::string other;   // what enters, leaves or hits it; empty for anything
    double seconds = 1;
    bool repeat = false;
    std::string key = "Space";

    Action action = Action::impulse;
    std::string target; // empty for whatever set the rule off
    Vec2 velocity;
    double speed = 90;
    int direction = 1;
    Object spawned;

    bool has_subject() const { return cause == Cause::collide || cause == Cause::enter || cause == Cause::leave; }
    std::string_view subject_key() const { return cause == Cause::collide ? "a" : "zone"; }
    std::string_view other_key() const { return cause == Cause::collide ? "b" : "object"; }
    bool targets_joint() const { return action == Action::motor || action == Action::sever; }
    bool targets_stickman() const { return action == Action::walk || action == Action::limp; }
};

struct Stage {
    Vec2 gravity{0, -10};
    Colour sky = rgb(0x2B4A7A);
    Colour horizon = rgb(0x8FB4CC);
    SlotList<Terrain> terrain;
    SlotList<Object> objects;
    SlotList<Joint> joints;
    SlotList<Zone> zones;
    SlotList<Rule> rules;
    Places places; // an id is unique across all kinds

    std::optional<Place> find(const std::string& id) const { return places.find(id); }
    std::optional<std::size_t> index_of(const std::string& id, Kind kind) const;
    std::size_t count(Kind kind) const;
    const std::string& id_at(Place place) const;
};

// Gives `visit` each kind, and the member that lists it.
template <class Visit>
void for_lists(Visit visit) {
    visit(Kind::terrain, &Stage::terrain);
    visit(Kind::object, &Stage::objects);
    visit(Kind::joint, &Stage::joints);
    visit(Kind::zone, &Stage::zones);
    visit(Kind::rule, &Stage::rules);
}

// Throws an Error with the line, column and cause. Things with no id are given one by their position.
Stage read_stage(const JsonText& text);
// Only these things, and the objects that their joints hold. Unknown ids are passed over.
Stage part_of(const Stage& stage, const std::vector<std::string>& ids);
std::string blank_stage();

// The keys that a rule may wait for.
std::vector<std::string> key_names();
// Its usual spelling, or empty if there is no such key.
std::string key_called(std::string_view name);
// "When ball enters gate" and "release weight".
std::string cause_words(const Rule& rule);
std::string action_words(const Rule& rule);
// Why it cannot work; empty if it can.
std::string fault_of(const Stage& stage, const Rule& rule);
std::string fault_of(const Stage& stage, const Joint& joint);

} // namespace diorama::sandbox
