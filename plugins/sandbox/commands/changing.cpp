// Commands that change, copy and remove what is on a stage.
#include "commands.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::sandbox {
namespace {

constexpr Vec2 duplicate_offset{0.5, 0.5};

std::string described(const Ids& ids) { return ids.size() == 1 ? ids[0] : counted(ids.size(), "thing"); }

Json apply_motion(StageEditor& editor, const Ids& ids, const Motion& motion, std::string_view verb,
                  std::string_view merge_key = {}) {
    StageEdit edit = editor.begin_edit();
    edit.follow(moved(editor.scene(), ids, motion), ids);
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
    const Motion motion{pair_of(call, "offset"), call.number("angle"), pair_of(call, "scale", {1, 1}),
                        pair_of(call, "pivot", own.position), call.has("axes") ? call.number("axes") : own.rotation};
    return apply_motion(editor, ids, motion,
                        motion.angle != 0            ? "Rotate"
                        : motion.scale != Vec2{1, 1} ? "Scale"
                                                     : "Move");
}

Json set_field(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor, true);
    const std::string field = call.text("field");
    if (field == "id") fail_usage("Use sandbox rename to change an id");
    if (ids.empty() && field != "gravity" && field != "sky" && field != "horizon")
        fail_usage("The stage itself has gravity, sky and horizon; name anything else with --ids");
    StageEdit edit = editor.begin_edit();
    for (const std::string& id : ids.empty() ? Ids{""} : ids)
        edit.set(id, field, call.has("value") ? call.json("value") : Json());
    editor.commit(edit);
    name_step(ids.empty() ? "Set " + field : fmt::format("Set {} of {}", field, described(ids)));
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
    for (const std::string& id : ids) edit.set(id, "fixed", fix ? Json(true) : Json());
    editor.commit(edit);
    name_step((fix ? "Fix " : "Free ") + described(ids));
    return JsonObject{{"fixed", fix}};
}

Json remove_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    StageEdit edit = editor.begin_edit();
    const auto terrain = editor.stage().index_of(ids[0], Kind::terrain);
    if (terrain && editor.corner && !call.has("ids")) {
        Loop points = editor.stage().terrain[*terrain].points;
        if (points.size() <= 3) fail("Terrain needs at least three corners");
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(*editor.corner));
        edit.set(ids[0], "points", json_of(points));
        name_step("Delete Corner");
    } else {
        edit.remove(ids);
        name_step("Delete " + described(ids));
    }
    editor.commit(edit);
    return {};
}

std::string copied_text(const Call& call, const StageEditor& editor) {
    return to_json(editor.begin_edit().copy(ids_of(call, editor), editor.folder()));
}

Json paste_text(StageEditor& editor, const std::string& text, Vec2 offset) {
    StageEdit edit = editor.begin_edit();
    const Ids ids = edit.paste(JsonText(text), offset, editor.folder());
    editor.commit(edit);
    editor.select(ids);
    return JsonObject{{"ids", json_of(ids)}};
}

Json paste_clipboard(Call& call, StageEditor& editor) {
    const std::string text = clipboard();
    Stage copied;
    try {
        copied = read_stage(JsonText(text));
    } catch (const Error&) {
        fail("The clipboard holds nothing from a stage");
    }
    // Under the mouse if that is on the stage, and otherwise beside the original.
    Vec2 offset = duplicate_offset;
    Box places;
    for (const Object& object : copied.objects) places.add(object.pose.position);
    if (editor.viewport.pointer().hovered() && !places.empty()) {
        const Vec2 shift = editor.viewport.mouse() - places.centre();
        const double step = editor.gizmo.snap ? editor.gizmo.grid_step : 0.01;
        offset = Vec2{std::round(shift.x / step), std::round(shift.y / step)} * step;
    }
    return paste_text(editor, text, pair_of(call, "offset", offset));
}

Json rename_thing(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    if (ids.size() != 1) fail_usage("Rename one thing at a time");
    const std::string name(trimmed(call.text("name")));
    StageEdit edit = editor.begin_edit();
    edit.rename(ids[0], name);
    editor.commit(edit);
    editor.select({name});
    return {};
}

Json relink(Call& call, StageEditor& editor) {
    const std::string from = call.text("from");
    StageEdit edit = editor.begin_edit();
    const int count = edit.change_sources([&](std::string_view source, bool stickman) {
        return source == from ? checked_source(editor, call.text("to"), stickman) : std::string(source);
    });
    if (count == 0) fail("Nothing on the stage uses \"{}\", or it is linked there already", from);
    editor.commit(edit);
    return JsonObject{{"relinked", count}, {"message", "Relinked " + counted(count, "object")}};
}

void add_nudges() {
    constexpr std::array<std::pair<const char*, Vec2>, 4> directions{
        {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, 1}}, {"Down", {0, -1}}}};
    for (const auto& direction : directions) {
        add_stage_edit({.id = "sandbox.nudge-" + lower_case(direction.first),
                        .title = fmt::format("Nudge {}", direction.first),
                        .help = "Moves by 5 cm, or by the grid step while snapping.",
                        .flags = DIORAMA_COMMAND_HIDDEN | DIORAMA_COMMAND_REPEATS,
                        .parameters = {ids_parameter()},
                        .shortcut = direction.first,
                        .enabled = has_selection},
                       [direction](Call& call, StageEditor& editor) {
                           const double step = editor.gizmo.snap ? editor.gizmo.grid_step : 0.05;
                           const Ids ids = ids_of(call, editor);
                           return apply_motion(editor, ids, {.offset = direction.second * step}, "Nudge",
                                               "nudge " + described(ids));
                       });
    }
}

// One that acts on the selection from the Edit and right-click menus.
Command selection_command(const char* id, const char* title, const char* help, int group, const char* shortcut,
                          const char* icon) {
    return {.id = id,
            .title = title,
            .help = help,
            .parameters = {ids_parameter()},
            .menus = fmt::format("Edit:{0},Context:{0}", group),
            .shortcut = shortcut,
            .icon = icon,
            .enabled = has_selection};
}

void add_clipboard_commands() {
    add_stage_edit(
        selection_command("sandbox.cut", "Cut", "Copies things, then deletes them.", 2, "Ctrl+X", "scissors"),
        [](Call& call, StageEditor& editor) {
            set_clipboard(copied_text(call, editor));
            return remove_things(call, editor);
        });
    add_stage_command(selection_command("sandbox.copy", "Copy", "Copies things with the joints and rules among them.",
                                        2, "Ctrl+C", "files-o"),
                      [](Call& call, StageEditor& editor) {
                          set_clipboard(copied_text(call, editor));
                          return Json();
                      });
    const Parameter offset{"offset", Type::list, "x,y from the original."};
    Command paste =
        selection_command("sandbox.paste", "Paste", "Adds what was copied from any stage.", 2, "Ctrl+V", "clipboard");
    paste.parameters = {offset};
    paste.enabled = nullptr;
    add_stage_edit(paste, paste_clipboard);
    Command duplicate =
        selection_command("sandbox.duplicate", "Duplicate", "Adds a copy of things.", 2, "Ctrl+D", "clone");
    duplicate.parameters.push_back(offset);
    add_stage_edit(duplicate, [](Call& call, StageEditor& editor) {
        return paste_text(editor, copied_text(call, editor), pair_of(call, "offset", duplicate_offset));
    });
    add_stage_edit(selection_command("sandbox.delete", "Delete",
                                     "Removes things and their joints. Rules about them are flagged.", 2, "Delete",
                                     "trash-o"),
                   remove_things);
}

} // namespace

void add_changing_commands() {
    add_clipboard_commands();
    add_nudges();
    add_stage_edit(
        selection_command("sandbox.mirror", "Mirror", "Flips things from left to right.", 4, "M", "arrows-h"),
        [](Call& call, StageEditor& editor) {
            const Ids ids = ids_of(call, editor);
            return apply_motion(editor, ids, {.scale = {-1, 1}, .pivot = middle_of(editor, ids)}, "Mirror");
        });
    add_stage_edit(selection_command("sandbox.fix", "Fix in Place", "Fixes objects, or frees them if all are fixed.", 4,
                                     "P", "thumb-tack"),
                   toggle_fixed);
    add_stage_edit(
        {.id = "sandbox.transform",
         .title = "Transform",
         .help = "Scales and turns things about a pivot, then moves them.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {ids_parameter(),
                        {"offset", Type::list, "x,y in metres."},
                        {"angle", Type::number, "Degrees, anticlockwise.", 0, "0"},
                        {"scale", Type::list, "x,y; negative mirrors."},
                        {"pivot", Type::list, "x,y; by default an object's origin, or the middle of several."},
                        {"axes", Type::number, "The angle of the axes to scale along; by default an object's own."}}},
        transform_things);
    add_stage_edit(
        {.id = "sandbox.set",
         .title = "Set Field",
         .help = "Sets a field of things or, with none, of the stage.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {ids_parameter(),
                        {"field", Type::text, "As in the file: velocity, pose.head, when.seconds.", required},
                        {"value", Type::json, "Leave it out to return to the default."}}},
        set_field);
    add_stage_edit({.id = "sandbox.rename",
                    .title = "Rename",
                    .help = "Changes a thing's id, and every joint and rule that names it.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {ids_parameter(), {"name", Type::text, "The new id.", required}}},
                   rename_thing);
    add_stage_edit({.id = "sandbox.relink",
                    .title = "Relink",
                    .help = "Points everything that uses one prop or stickman at another.",
                    .flags = DIORAMA_COMMAND_HIDDEN,
                    .parameters = {{"from", Type::text, "The source as the stage has it.", required},
                                   {"to", Type::text, "A built-in key, or a path from the stage.", required}}},
                   relink);
}

} // namespace diorama::sandbox
