// Reads a stage from its text: all of it, or what a change touches.
#include "stage.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

constexpr std::size_t terrain_point_limit = 20000;
constexpr double rotation_limit = 1e6;

Pose read_pose(const Fields& node) {
    return {read_pair_or(node["position"], {}, stage_reach),
            read_number_or(node["rotation"], 0, -rotation_limit, rotation_limit)};
}

void check_terrain_size(JsonNode list) {
    std::size_t points = 0;
    for (const JsonNode terrain : list) points += terrain["points"].size();
    if (points > terrain_point_limit)
        list.fail(fmt::format("terrain has at most {} points in all", terrain_point_limit));
}

Terrain read_terrain(const Fields& node) {
    Terrain terrain;
    for (const JsonNode point : node.at("points").array())
        terrain.points.push_back(read_pair_or(point.array(), {}, stage_reach));
    terrain.fill = read_opaque_colour(node["fill"], terrain.fill);
    terrain.top = read_opaque_colour(node["top"], terrain.top);
    return terrain;
}

Object read_object(const Fields& node) {
    Object object;
    object.is_stickman = !is_given(node["prop"]) && node["stickman"];
    object.source = node.at(object.source_key()).text();
    object.pose = read_pose(node);
    object.scale = read_pair_or(node["scale"], object.scale, 1e4);
    if (std::min(std::abs(object.scale.x), std::abs(object.scale.y)) < 1e-6) node["scale"].fail("cannot be zero");
    object.velocity = read_pair_or(node["velocity"], {}, top_speed);
    object.spin = read_number_or(node["spin"], 0, -top_spin, top_spin);
    object.fixed = node["fixed"].boolean_or(false);
    if (!object.is_stickman) return object;
    object.walking = node["walking"].boolean_or(false);
    object.limp = node["limp"].boolean_or(false);
    object.posture = read_posture(node.within(node["pose"]));
    return object;
}

JointEnd read_joint_end(const Fields& joint, JsonNode end) {
    if (!is_given(end)) return {};
    const Fields node = joint.within(end.object());
    const int limb = named<int>(limb_names, node["limb"].text_or("torso"));
    if (limb == limb_count) node["limb"].fail("a stickman has no such limb");
    return {std::string(node["object"].text_or()), limb, read_pair_or(node["at"], {}, 1e6)};
}

Joint read_joint(const Fields& node) {
    Joint joint;
    joint.type = named<JointType>(joint_names, node.at("type").text());
    if (joint.type == JointType::unknown) return joint;
    joint.a = read_joint_end(node, node.at("a"));
    joint.b = read_joint_end(node, node["b"]);
    if (is_given(node["limits"])) {
        const Vec2 limits = read_pair_or(node["limits"], {}, 360);
        if (limits.x > limits.y) node["limits"].fail("the lower limit must come first");
        joint.limits = limits;
    }
    joint.speed = read_number_or(node["speed"], joint.speed, -top_spin, top_spin);
    joint.torque = read_number_or(node["torque"], joint.torque, 0, 1e7);
    if (is_given(node["length"])) joint.length = read_number_or(node["length"], 0, 0.01, stage_reach);
    joint.frequency = read_number_or(node["frequency"], joint.frequency, 0.05, 30);
    joint.damping = read_number_or(node["damping"], joint.damping, 0, 10);
    return joint;
}

Zone read_zone(const Fields& node) {
    Zone zone{.pose = read_pose(node)};
    zone.size = read_pair_or(node["size"], zone.size, 2 * stage_reach);
    if (std::min(zone.size.x, zone.size.y) < 0.01) node["size"].fail("a zone must be at least 0.01 m each way");
    return zone;
}

Fields rule_part(const Fields& rule, std::string_view key) {
    const JsonNode part = rule[key];
    if (is_given(part) && !part.is_object()) rule.doubt(part, "expected an object, so this rule is skipped");
    return rule.within(part);
}

Rule read_rule(const Fields& node) {
    Rule rule;
    rule.once = node["once"].boolean_or(false);
    const Fields when = rule_part(node, "when");
    rule.cause = named<Cause>(cause_names, when["type"].text_or());
    if (rule.has_subject()) {
        rule.subject = when[rule.subject_key()].text_or();
        rule.other = when[rule.other_key()].text_or();
    }
    rule.seconds = read_number_or(when["seconds"], rule.seconds, 0, 1e6);
    rule.repeat = when["repeat"].boolean_or(false);
    rule.key = when["key"].text_or(rule.key);

    const Fields then = rule_part(node, "then");
    rule.action = named<Action>(action_names, then["type"].text_or());
    if (rule.action == Action::spawn) rule.spawned = read_object(then);
    else rule.target = then["target"].text_or();
    rule.velocity = read_pair_or(then["velocity"], {}, top_speed);
    rule.speed = read_number_or(then["speed"], rule.speed, -top_spin, top_spin);
    rule.direction = named<int>(direction_names, then["direction"].text_or("right")) - 1;
    if (rule.direction > 1) then["direction"].fail("expected left, right or stop");
    return rule;
}

template <class Thing>
void read_list(const Fields& given, Kind kind, Stage& stage, std::vector<Thing>& things) {
    const auto read = std::get<Thing (*)(const Fields&)>(
        std::tuple(&read_terrain, &read_object, &read_joint, &read_zone, &read_rule));
    const JsonNode list = given.node();
    if (!is_given(list)) return;
    const std::size_t count = list.array().size();
    if (count > limit_of(kind)) list.fail("a stage holds at most " + limit_words(kind));
    things.reserve(count);
    stage.places.reserve(stage.places.size() + count);
    for (const JsonNode element : list) {
        checkpoint(things.size(), count);
        const Fields node = given.within(element.object());
        Thing& thing = things.emplace_back(read(node));
        thing.id = node["id"].text_or();
        if (!thing.id.empty() && !stage.places.emplace(thing.id, Place{kind, things.size() - 1}).second)
            node["id"].fail(fmt::format("the id \"{}\" is already in use", thing.id));
    }
}

// In the file, `first` others come before these.
template <class Thing>
void give_ids(Kind kind, Stage& stage, std::vector<Thing>& things, std::size_t first = 0) {
    for (std::size_t index = 0; index < things.size(); ++index) {
        std::string& id = things[index].id;
        if (!id.empty()) continue;
        id = fmt::format("{}-{}", name_of(kind_names, kind), first + index + 1);
        for (; !stage.places.emplace(id, Place{kind, index}).second; id += '+') stage.ids_clash = true;
        stage.named_from[static_cast<std::size_t>(kind)] = first + index + 1;
    }
}

std::size_t point_count(std::span<const Terrain> terrain) {
    std::size_t points = 0;
    for (const Terrain& piece : terrain) points += piece.points.size();
    return points;
}

// Reads only the things that a change touches.
class Follower {
public:
    explicit Follower(Stage& stage) : stage_(stage) {}

    // False if the rest of the stage would have to be read too.
    bool read(const ListChanges& changes) {
        for (const ListChange& change : changes) {
            const Kind kind = named<Kind>(list_names, change.key);
            if (std::ranges::count(all_kinds, kind) == 0) return false;
            const std::size_t end = stage_.count(kind) - change.following;
            run(kind) = {&change, end - change.removed, end};
        }
        Fields::Notes notes;
        for_lists([&](Kind kind, auto list) {
            if (run(kind).change) read_list({run(kind).change->added(), notes}, kind, added_, added_.*list);
        });
        for_lists([&](Kind kind, auto list) { give_ids(kind, added_, added_.*list, run(kind).first); });
        return !added_.ids_clash && notes.doubts().empty() && ids_are_free() && terrain_fits() &&
               std::ranges::all_of(all_kinds, [&](Kind kind) { return list_fits(kind); });
    }

    void apply() {
        for (const Kind kind : all_kinds) make_way(kind);
        for (auto& [id, place] : added_.places) place.index += run(place.kind).first;
        stage_.places.merge(added_.places);
        for_lists([&](Kind kind, auto list) {
            if (run(kind).change) run(kind).change->apply_to(stage_.*list, std::move(added_.*list));
        });
    }

private:
    struct Run {
        const ListChange* change = nullptr;
        std::size_t first = 0, end = 0; // of the things that give way
    };

    Run& run(Kind kind) { return runs_[static_cast<std::size_t>(kind)]; }
    // It wraps round for a list that shrinks.
    std::size_t growth(Kind kind) { return added_.count(kind) - (run(kind).end - run(kind).first); }

    bool ids_are_free() {
        return std::ranges::all_of(added_.places, [&](const auto& entry) {
            const Place* holder = stage_.find(entry.first);
            return !holder || (holder->index >= run(holder->kind).first && holder->index < run(holder->kind).end);
        });
    }

    bool terrain_fits() {
        const Run& terrain = run(Kind::terrain);
        const auto leaving = std::span(stage_.terrain).subspan(terrain.first, terrain.end - terrain.first);
        return point_count(stage_.terrain) - point_count(leaving) + point_count(added_.terrain) <= terrain_point_limit;
    }

    bool list_fits(Kind kind) {
        const bool renames_others =
            growth(kind) != 0 && stage_.named_from[static_cast<std::size_t>(kind)] > run(kind).end;
        return !renames_others && stage_.count(kind) + growth(kind) <= limit_of(kind);
    }

    void make_way(Kind kind) {
        const auto [change, first, end] = run(kind);
        if (!change) return;
        for (std::size_t index = first; index < end; ++index) stage_.places.erase(stage_.id_at({kind, index}));
        if (const std::size_t grown = growth(kind); grown != 0 && change->following != 0)
            for (auto& [id, place] : stage_.places) place.index += place.kind == kind && place.index >= end ? grown : 0;
        const auto number = static_cast<std::size_t>(kind);
        std::size_t& named_from = stage_.named_from[number];
        if (named_from <= end) named_from = std::max(std::min(named_from, first), added_.named_from[number]);
    }

    Stage& stage_;
    Stage added_;
    std::array<Run, all_kinds.size()> runs_;
};

} // namespace

Stage read_stage(const JsonText& text) {
    Fields::Notes notes;
    const Fields root(text.root(), notes);
    check_version(root.at("version"), 1);
    root.at("objects");
    Stage stage;
    stage.gravity = read_pair_or(root["gravity"], stage.gravity, 1000);
    stage.sky = read_opaque_colour(root["sky"], stage.sky);
    stage.horizon = read_opaque_colour(root["horizon"], stage.horizon);
    check_terrain_size(root["terrain"]);
    for_lists([&](Kind kind, auto list) {
        read_list(root.within(root[name_of(list_names, kind)]), kind, stage, stage.*list);
    });
    for_lists([&](Kind kind, auto list) { give_ids(kind, stage, stage.*list); });
    stage.doubts = notes.doubts();
    return stage;
}

bool follow_change(Stage& stage, const ListChanges& changes) {
    // Doubts give lines, which may move.
    if (changes.empty() || stage.ids_clash || !stage.doubts.empty()) return false;
    Follower follower(stage);
    try {
        if (!follower.read(changes)) return false;
    } catch (const Error&) {
        return false;
    }
    follower.apply();
    return true;
}

std::string blank_stage() {
    return R"({
  "version": 1,
  "gravity": [0, -10],
  "terrain": [
    {"id": "ground", "points": [[-10, 0], [10, 0], [9, -2], [-9, -2]]}
  ],
  "objects": [],
  "rules": []
}
)";
}

} // namespace diorama::sandbox
