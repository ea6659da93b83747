// Commands that change what is on a stage.
#include "commands.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

Json apply_motion(StageEditor& editor, const Ids& ids, const Motion& motion, std::string_view verb,
                  std::string_view merge_key = {}) {
    StageEdit edit = editor.begin_edit();
    edit.move(*editor.stills().with(ids)->scene, ids, motion);
    editor.commit(edit);
    name_step(fmt::format("{} {}", verb, described(ids)), merge_key);
    return {};
}

Vec2 middle_of(StageEditor& editor, const Ids& ids) {
    const Box bounds = editor.bounds_of(ids);
    return bounds.empty() ? Vec2{} : bounds.centre();
}

Json transform_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    const auto lone = ids.size() == 1 ? editor.stage().index_of(ids[0], Kind::object) : std::nullopt;
    const Pose own = lone ? editor.stage().objects[*lone].pose : Pose{middle_of(editor, ids)};
    const Motion motion{pair_argument(call, "move", {}), call.number("rotate"), pair_argument(call, "scale", {1, 1}),
                        pair_argument(call, "pivot", own.position),
                        call.has("axes") ? call.number("axes") : own.rotation};
    return apply_motion(editor, ids, motion,
                        motion.angle != 0            ? "Rotate"
                        : motion.scale != Vec2{1, 1} ? "Scale"
                                                     : "Move");
}

// Which way it pushes, drives or sends a stickman, turned round.
std::optional<FieldChange> reversal_of(const Rule& rule) {
    if (rule.action == Action::impulse)
        return FieldChange{{rule.id}, "then.velocity", json_of(tidy(rule.velocity * Vec2{-1, 1}))};
    if (rule.action == Action::motor) return FieldChange{{rule.id}, "then.speed", Json(tidy(-rule.speed))};
    if (rule.action == Action::walk)
        return FieldChange{{rule.id}, "then.direction", Json(name_of(direction_names, 1 - rule.direction))};
    return std::nullopt;
}

Json mirror_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    const Stage& stage = editor.stage();
    StageEdit edit = editor.begin_edit();
    edit.move(*editor.stills().with(ids)->scene, ids, {.scale = {-1, 1}, .pivot = middle_of(editor, ids)});
    for (const std::string& id : ids)
        if (const auto rule = stage.index_of(id, Kind::rule))
            if (const auto change = reversal_of(stage.rules[*rule])) set_field(edit, stage, *change);
    editor.commit(edit);
    name_step("Mirror " + described(ids));
    return {};
}

Json drop_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    const auto drop = editor.stills().drop(ids);
    if (!drop) fail("There is nothing under {} to stand on", described(ids));
    return apply_motion(editor, ids, {.offset = {0, -std::round(*drop * 1000) / 1000}}, "Drop");
}

Json reorder_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    const bool after = call.has("after");
    if (after == call.has("before")) fail_usage("Give either --before or --after");
    const std::string other = call.text(after ? "after" : "before");
    const auto neighbour = editor.stage().find(other);
    if (!neighbour) fail("The stage has nothing called \"{}\"", other);
    const std::size_t gap = neighbour->index + (after ? 1 : 0);
    Ids rising, sinking;
    for (const std::string& id : ids)
        if (const auto index = editor.stage().index_of(id, neighbour->kind))
            (*index < gap ? rising : sinking).push_back(id);
    if (rising.empty() && sinking.empty()) fail("Things are ordered only among their own kind");
    for (const auto& [moving, stacking] : {std::pair(&rising, Stacking::front), {&sinking, Stacking::back}}) {
        StageEdit edit = editor.begin_edit();
        edit.restack(*moving, stacking, gap);
        editor.commit(edit);
    }
    name_step("Reorder " + described(ids));
    return {};
}

// For the history.
std::string words_for(const FieldChange& change) {
    if (change.ids.empty()) return "Set " + change.field;
    if (change.field.starts_with("pose")) return "Pose " + described(change.ids);
    if (change.field == "points") return "Reshape " + described(change.ids);
    if (change.field == "corners") return "Resize " + described(change.ids);
    if (change.field == "a.at") return "Move " + described(change.ids);
    if (change.field == "a" || change.field == "b") return "Attach " + described(change.ids);
    if (change.field.starts_with("when")) return "Change the cause of " + described(change.ids);
    if (change.field.starts_with("then")) return "Change the action of " + described(change.ids);
    return fmt::format("Set {} of {}", change.field.substr(0, change.field.find('.')), described(change.ids));
}

Json set_things(Call& call, StageEditor& editor) {
    const FieldChange change{ids_of(call, editor, true), call.text("field"),
                             call.has("value") ? call.json("value") : Json()};
    StageEdit edit = editor.begin_edit();
    set_field(edit, editor.stage(), change);
    editor.commit(edit);
    name_step(words_for(change));
    return {};
}

Json toggle_fixed(Call& call, StageEditor& editor) {
    Ids ids = ids_of(call, editor);
    const Stage& stage = editor.stage();
    std::erase_if(ids, [&](const std::string& id) { return !stage.index_of(id, Kind::object); });
    if (ids.empty()) fail("Only objects can be fixed in place");
    const bool fix =
        std::ranges::any_of(ids, [&](const std::string& id) { return !stage.objects[stage.find(id)->index].fixed; });
    StageEdit edit = editor.begin_edit();
    set_field(edit, stage, {ids, "fixed", fix ? Json(true) : Json()});
    editor.commit(edit);
    name_step((fix ? "Fix " : "Free ") + described(ids));
    return JsonObject{{"fixed", fix}};
}

Json rename_thing(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    if (ids.size() != 1) fail_usage("Rename one thing at a time");
    const std::string name(trimmed(call.text("name")));
    StageEdit edit = editor.begin_edit();
    edit.rename(ids[0], name);
    editor.commit(edit);
    editor.select({name});
    name_step(fmt::format("Rename {} to {}", ids[0], name));
    return {};
}

void add_nudges() {
    for (const Nudge& nudge : usual_nudges("sandbox", "Moves by 5 cm, or by the grid step while snapping.")) {
        add_stage_edit(on_selection(nudge.command), [nudge](Call& call, StageEditor& editor) {
            const double step = editor.gizmo.snap ? editor.gizmo.grid_step : 0.05;
            const Ids ids = ids_of(call, editor);
            return apply_motion(editor, ids, {.offset = nudge.offset(step)}, "Nudge", "nudge " + described(ids));
        });
    }
}

void add_restacking(Usual habit, const char* id, const char* help, Stacking stacking) {
    add_stage_edit(on_selection(usual(habit, {.id = id, .help = help})), [stacking](Call& call, StageEditor& editor) {
        StageEdit edit = editor.begin_edit();
        edit.restack(ids_of(call, editor), stacking);
        editor.commit(edit);
        editor.outline_follows = true;
        return Json();
    });
}

bool has_a_place(const StageEditor& editor) {
    return std::ranges::any_of(editor.selected_places(), [&](Place place) {
        return place.kind != Kind::rule || editor.stage().rules[place.index].action == Action::spawn;
    });
}

bool has_object(Document document) {
    return std::ranges::count(document.editor<StageEditor>().selected_places(), Kind::object, &Place::kind) > 0;
}

bool objects_are_fixed(const StageEditor& editor) {
    return has_object(editor.document()) && std::ranges::none_of(editor.selected_places(), [&](Place place) {
               return place.kind == Kind::object && !editor.stage().objects[place.index].fixed;
           });
}

} // namespace

void add_changing_commands() {
    add_nudges();
    add_stage_edit(on_selection(usual(Usual::mirror, {.id = "sandbox.mirror",
                                                      .help = "Flips things from left to right.",
                                                      .enabled = when(has_a_place)})),
                   mirror_things);
    add_stage_edit(on_selection({.id = "sandbox.drop",
                                 .title = "Drop to Ground",
                                 .help = "Stands objects, as one piece, on whatever is under them.",
                                 .menus = "Edit:5,Context:5",
                                 .shortcut = "D",
                                 .icon = "download",
                                 .enabled = has_object}),
                   drop_things);
    add_stage_edit(on_selection({.id = "sandbox.fix",
                                 .title = "Fix in Place",
                                 .help = "Fixes objects, or frees them if all are fixed.",
                                 .menus = "Edit:5,Context:5",
                                 .shortcut = "P",
                                 .icon = "thumb-tack",
                                 .enabled = has_object,
                                 .checked = when(objects_are_fixed)}),
                   toggle_fixed);
    add_restacking(Usual::to_front, "sandbox.to-front", "Draws things over the others of their kind.", Stacking::front);
    add_restacking(Usual::forward, "sandbox.raise", "Draws things over the next of their kind.", Stacking::forward);
    add_restacking(Usual::backward, "sandbox.lower", "Draws things behind the previous of their kind.",
                   Stacking::backward);
    add_restacking(Usual::to_back, "sandbox.to-back", "Draws things behind the others of their kind.", Stacking::back);
    add_stage_edit({.id = "sandbox.reorder",
                    .title = "Reorder",
                    .help = "Puts things next to another of their kind in the list, whose end is drawn in front.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {ids_parameter(),
                                   {"before", Type::text, "The thing that they go just behind."},
                                   {"after", Type::text, "The thing that they go just in front of."}}},
                   reorder_things);
    add_stage_edit(
        {.id = "sandbox.transform",
         .title = "Transform",
         .help = "Scales and turns things about a pivot, then moves them.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {ids_parameter(),
                        {"move", Type::list, "x,y in metres."},
                        {"rotate", Type::number, "Degrees, anticlockwise.", 0, "0"},
                        {"scale", Type::list, "x,y; negative mirrors."},
                        {"pivot", Type::list, "x,y; by default an object's origin, or the middle of several."},
                        {"axes", Type::number, "The angle of the axes to scale along; by default an object's own."}}},
        transform_things);
    add_stage_edit({.id = "sandbox.set",
                    .title = "Set Field",
                    .help = "Sets a field of things or, with none, of the stage.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {ids_parameter(),
                                   {"field", Type::text,
                                    "As in the file: velocity, position.x, pose.head, when.seconds.", required},
                                   {"value", Type::json, "Leave it out to return to the default."}}},
                   set_things);
    add_stage_edit({.id = "sandbox.rename",
                    .title = "Rename",
                    .help = "Changes a thing's id, and every joint and rule that names it.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {ids_parameter(), {"name", Type::text, "The new id.", required}}},
                   rename_thing);
}

} // namespace diorama::sandbox
