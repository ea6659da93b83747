#include "stage_format.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

namespace diorama::sandbox {
namespace {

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
std::string& append_thing(const Fields& node, SlotList<Thing>& things) {
    const auto read = std::get<Thing (*)(const Fields&)>(
        std::tuple(&read_terrain, &read_object, &read_joint, &read_zone, &read_rule));
    return things.push_back(read(node)).id = node["id"].text_or();
}

template <class Thing>
void read_list(const Fields& given, Kind kind, Places& places, SlotList<Thing>& things) {
    const JsonNode list = given.node();
    if (!is_given(list)) return;
    const std::size_t count = list.array().size();
    if (count > limit_of(kind)) list.fail("a stage holds at most " + limit_words(kind));
    things.reserve(count);
    places.reserve(places.size() + count);
    for (const JsonNode element : list) {
        checkpoint(things.size(), count);
        const std::string& id = append_thing(given.within(element.object()), things);
        if (!id.empty() && !places.add(id, {kind, things.size() - 1}))
            element["id"].fail(fmt::format("the id \"{}\" is already in use", id));
    }
}

template <class Thing>
void give_ids(Kind kind, Places& places, SlotList<Thing>& things, ImpliedIds& implied) {
    for (Place place{kind, 0}; place.index < things.size(); ++place.index) {
        std::string& id = things[place.index].id;
        if (!id.empty()) continue;
        implied.places.insert(implied.places.end(), place);
        for (id = implied_id(place); !places.add(id, place); id += '+') implied.contested.insert({id, id + '+'});
    }
}

} // namespace

std::string implied_id(Place place) { return fmt::format("{}-{}", name_of(kind_names, place.kind), place.index + 1); }

std::string& read_thing(Kind kind, const Fields& node, Stage& stage) {
    std::string* id = nullptr;
    for_lists([&](Kind listed, auto list) {
        if (listed == kind) id = &append_thing(node, stage.*list);
    });
    return *id;
}

Stage read_stage(JsonNode file, Fields::Notes& notes, ImpliedIds& implied) {
    const Fields root(file, notes);
    check_version(root.at("version"), 1);
    root.at("objects");
    Stage stage;
    stage.gravity = read_pair_or(root["gravity"], stage.gravity, 1000);
    stage.sky = read_opaque_colour(root["sky"], stage.sky);
    stage.horizon = read_opaque_colour(root["horizon"], stage.horizon);
    check_terrain_size(root["terrain"]);
    for_lists([&](Kind kind, auto list) {
        read_list(root.within(root[name_of(list_names, kind)]), kind, stage.places, stage.*list);
    });
    for_lists([&](Kind kind, auto list) { give_ids(kind, stage.places, stage.*list, implied); });
    return stage;
}

Stage read_stage(const JsonText& text) {
    Fields::Notes notes;
    ImpliedIds implied;
    return read_stage(text.root(), notes, implied);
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
