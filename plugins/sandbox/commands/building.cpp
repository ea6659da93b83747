// Commands that add things to a stage.
#include "commands.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr double joint_tolerance = 0.03;

Json add_thing(const Call& call, StageEditor& editor, Kind kind, std::string_view stem, const JsonObject& fields) {
    const std::string given = call.has("id") ? call.text("id") : "";
    if (editor.stage().find(given)) fail("Something is already called \"{}\"", given);
    StageEdit edit = editor.begin_edit();
    const std::string id = edit.add(kind, given.empty() ? stem : given, fields);
    editor.commit(edit);
    editor.select({id});
    name_step("Add " + id);
    return JsonObject{{"id", id}};
}

Json add_object(Call& call, StageEditor& editor) {
    const bool stickman = call.has("stickman");
    if (stickman == call.has("prop")) fail_usage("Give either --prop or --stickman");
    const char* key = stickman ? "stickman" : "prop";
    const std::string source = checked_source(editor, call.text(key), stickman);
    JsonObject fields{{key, source}, {"position", json_of(pair_argument(call, "position", {}))}};
    if (call.has("rotation")) fields["rotation"] = call.number("rotation");
    for (const char* pair : {"scale", "velocity"})
        if (call.has(pair)) fields[pair] = json_of(pair_argument(call, pair, {}));
    if (call.flag("fixed")) fields["fixed"] = true;
    return add_thing(call, editor, Kind::object, lower_case(Path(source).stem().string()), fields);
}

Json connect(Call& call, StageEditor& editor) {
    const std::string type = call.text("type");
    const bool pin = Joint{.type = named<JointType>(joint_names, type)}.is_pin();
    if (!pin && !call.has("to")) fail_usage("A {} needs --to, the place of its other end", type);
    const Vec2 at = pair_argument(call, "at", {});
    const Vec2 to = pin ? at : pair_argument(call, "to", {});
    Ids named_ends;
    for (const char* end : {"a", "b"})
        if (call.has(end)) named_ends.push_back(call.text(end));
    const Vec2 slack{joint_tolerance, joint_tolerance};
    const auto shown = named_ends.size() == 2
                           ? editor.stills().with(named_ends)
                           : editor.stills().around({Box::around(at, slack), Box::around(to, slack)}, named_ends);
    const Still& still = *shown;

    const auto find = [&](const char* name, Vec2 point, const Figure* taken) -> const Figure* {
        if (call.has(name)) {
            if (call.text(name).empty()) return nullptr;
            const auto index = still.scene->stage.index_of(call.text(name), Kind::object);
            if (!index) fail("The stage has no object called \"{}\"", call.text(name));
            return &still.frame.figures[*index];
        }
        for (const Hit& hit : figures_at(still.frame, point, joint_tolerance))
            if (hit.figure != taken) return hit.figure;
        return nullptr;
    };
    const Figure* a = find("a", at, nullptr);
    const Figure* b = find("b", to, a);
    if (!a && !b) fail("A {} needs an object at one end", type);
    if (a == b) fail("A {} needs two different things", type);
    JsonObject fields{{"type", type}, {"a", joint_end(a, at)}};
    if (b || !pin) fields["b"] = joint_end(b, to);
    if (pin && b) fields["b"].as_object().erase("at");
    return add_thing(call, editor, Kind::joint, type, fields);
}

Json add_terrain(Call& call, StageEditor& editor) {
    const Json& points = call.json("points");
    if (!points.is_array() || points.get_array().size() < 3) fail_usage("Terrain needs at least three points");
    JsonObject fields{{"points", points}};
    if (!editor.stage().terrain.empty()) {
        const Terrain& like = editor.stage().terrain.back();
        if (like.fill != Terrain().fill) fields["fill"] = colour_text(like.fill);
        if (like.top != Terrain().top) fields["top"] = colour_text(like.top);
    }
    return add_thing(call, editor, Kind::terrain, "terrain", fields);
}

Json add_rule(Call& call, StageEditor& editor) {
    JsonObject fields{{"when", call.json("when")}, {"then", call.json("then")}};
    if (call.flag("once")) fields["once"] = true;
    Json result = add_thing(call, editor, Kind::rule, "rule", fields);
    const std::string fault = fault_of(editor.stage(), editor.stage().rules.back());
    if (!fault.empty()) fail("The rule cannot work: {}", fault);
    return result;
}

} // namespace

void add_building_commands() {
    const Parameter id{"id", Type::text, "Its name; by default, one that is free."};
    const Parameter position{"position", Type::list, "x,y in metres."};
    add_stage_edit({.id = "sandbox.add",
                    .title = "Add Object",
                    .help = "Places a prop or a stickman.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {{"prop", Type::text, "crate, ball, plank, triangle, or a path from the stage."},
                                   {"stickman", Type::text, "stickman, kid, runner, giant, or a path from the stage."},
                                   position,
                                   {"rotation", Type::number, "Degrees, anticlockwise."},
                                   {"scale", Type::list, "x,y; negative mirrors."},
                                   {"velocity", Type::list, "x,y in metres a second."},
                                   {"fixed", Type::boolean, "It does not move until a rule releases it."},
                                   id}},
                   add_object);
    add_stage_edit({.id = "sandbox.add-terrain",
                    .title = "Add Terrain",
                    .help = "Adds a solid polygon.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {{"points", Type::json, "[[x, y], ...]", required}, id}},
                   add_terrain);
    add_stage_edit({.id = "sandbox.add-zone",
                    .title = "Add Zone",
                    .help = "Adds a box that notices what enters and leaves it.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {position, {"size", Type::list, "Width,height."}, id}},
                   [](Call& call, StageEditor& editor) {
                       return add_thing(call, editor, Kind::zone, "zone",
                                        {{"position", json_of(pair_argument(call, "position", {}))},
                                         {"size", json_of(pair_argument(call, "size", Zone().size))}});
                   });
    add_stage_edit(
        {.id = "sandbox.connect",
         .title = "Connect",
         .help = "Joins two objects, or one and the world.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"type", Type::text, "The kind of joint.", required, "", "hinge,motor,weld,spring,rope"},
                        {"at", Type::list, "x,y of the joint, or of its first end.", required},
                        {"to", Type::list, "x,y of a spring's or rope's other end."},
                        {"a", Type::text, "The first object; by default, the topmost there."},
                        {"b", Type::text, "The second; by default, the next there, or else the world."},
                        id}},
        connect);
    add_stage_edit({.id = "sandbox.add-rule",
                    .title = "Add Rule",
                    .help = "Adds a rule: when something happens, then do something.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {{"when", Type::json, R"(Such as {"type": "time", "seconds": 2}.)", required},
                                   {"then", Type::json, R"(Such as {"type": "release", "target": "crate"}.)", required},
                                   {"once", Type::boolean, "It fires only the first time."},
                                   id}},
                   add_rule);
}

} // namespace diorama::sandbox
