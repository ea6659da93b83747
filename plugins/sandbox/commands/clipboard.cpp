// Commands that copy and remove what is on a stage.
#include "commands.hpp"

namespace diorama::sandbox {
namespace {

constexpr Vec2 duplicate_offset{0.5, 0.5};

Json remove_things(StageEditor& editor, const Ids& ids, const std::string& step) {
    StageEdit edit = editor.begin_edit();
    edit.remove(ids);
    editor.commit(edit);
    name_step(step);
    return {};
}

Json delete_corner_or_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    const auto terrain = editor.stage().index_of(ids[0], Kind::terrain);
    if (!terrain || !editor.corner || call.has("ids")) return remove_things(editor, ids, "Delete " + described(ids));
    Loop points = editor.stage().terrain[*terrain].points;
    if (points.size() <= 3) fail("Terrain needs at least three corners");
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(*editor.corner));
    StageEdit edit = editor.begin_edit();
    edit.set(ids[0], "points", json_of(points));
    editor.commit(edit);
    name_step("Delete a corner of " + ids[0]);
    return {};
}

// The rules that were copied go too, or pasting would leave two of each.
Json cut_things(Call& call, StageEditor& editor) {
    Ids ids = ids_of(call, editor);
    const std::string step = "Cut " + described(ids);
    const JsonObject copied = editor.copy(ids);
    set_clipboard(to_json(copied));
    for (const Json& rule : copied.at("rules").as_array()) ids.emplace_back(text_at(rule, "id"));
    return remove_things(editor, ids, step);
}

Json paste_text(StageEditor& editor, const JsonText& text, Vec2 offset) {
    StageEdit edit = editor.begin_edit();
    const Ids ids = edit.paste(text, offset, editor.folder());
    editor.commit(edit);
    editor.select(ids);
    return JsonObject{{"ids", json_of(ids)}};
}

// To the mouse if that is on the stage, and otherwise in place.
Vec2 paste_offset(const StageEditor& editor, const Stage& copied) {
    Box places;
    for (const Object& object : copied.objects) places.add(object.pose.position);
    for (const Zone& zone : copied.zones) places.add(zone.pose.position);
    for (const Terrain& terrain : copied.terrain) places.add(bounds_of(terrain.points));
    for (const Rule& rule : copied.rules)
        if (rule.action == Action::spawn) places.add(rule.spawned.pose.position);
    if (!editor.paste_at || places.empty()) return {};
    const Vec2 shift = *editor.paste_at - places.centre();
    const double step = editor.gizmo.snap ? editor.gizmo.grid_step : 0.01;
    return Vec2{std::round(shift.x / step), std::round(shift.y / step)} * step;
}

Json paste_clipboard(Call& call, StageEditor& editor) {
    JsonText text;
    Vec2 offset;
    try {
        text = JsonText::owning(clipboard());
        offset = paste_offset(editor, read_stage(text));
    } catch (const Error&) {
        fail("The clipboard holds nothing from a stage");
    }
    Json result = paste_text(editor, text, pair_argument(call, "offset", offset));
    name_step("Paste " + described(editor.selected().keys()));
    return result;
}

// A paste moves only the joints whose objects come with them. This moves the others.
void move_joints_on_originals(StageEditor& editor, const Ids& ids, Vec2 offset, JsonArray& joints) {
    if (joints.empty()) return;
    const std::unordered_set<std::string_view> chosen(ids.begin(), ids.end());
    const auto stays = [&](const JointEnd& end) { return !end.object.empty() && !chosen.contains(end.object); };
    const auto shown = editor.stills().with(ids);
    const Stage& stage = shown->scene->stage;
    std::optional<Stage> after;
    for (Json& copy : joints) {
        const std::string id(text_at(copy, "id"));
        if (!chosen.contains(id)) continue;
        const std::size_t index = stage.places.at(id).index;
        const Joint& joint = stage.joints[index];
        if (!stays(joint.a) && !stays(joint.b)) continue;
        if (!after) after = moved(*shown->scene, ids, {.offset = offset});
        const auto put = [&](const char* key, const JointEnd& before, const JointEnd& now) {
            if (now.at == before.at) return;
            Json& end = copy.as_object()[key];
            (end.is_object() ? end.get_object() : end.emplace_object())["at"] = json_of(now.at);
        };
        put("a", joint.a, after->joints[index].a);
        put("b", joint.b, after->joints[index].b);
    }
}

// With the joints and rules that came along.
Ids with_followers(Ids ids, const JsonObject& copied) {
    for (const char* list : {"joints", "rules"})
        for (const Json& thing : copied.at(list).as_array()) ids.emplace_back(text_at(thing, "id"));
    return ids;
}

// A copy of the latest copies goes as far again as those now are from their originals, which makes a row.
Json duplicate_things(Call& call, StageEditor& editor) {
    const Ids ids = ids_of(call, editor);
    JsonObject copied = editor.copy(ids);
    const Box bounds = editor.bounds_of(with_followers(ids, copied));
    const bool repeats = ids == editor.duplicated.copies && !bounds.empty();
    const Vec2 offset =
        pair_argument(call, "offset", repeats ? tidy(bounds.centre() - editor.duplicated.original) : duplicate_offset);
    move_joints_on_originals(editor, ids, offset, copied.at("joints").as_array());
    Json result = paste_text(editor, JsonText::owning(to_json(copied)), offset);
    editor.duplicated = {editor.selected().keys(), bounds.centre()};
    name_step("Duplicate " + described(ids));
    return result;
}

} // namespace

void add_clipboard_commands() {
    add_stage_edit(on_selection(usual(
                       Usual::cut, {.id = "sandbox.cut", .help = "Copies things, then deletes all that was copied."})),
                   cut_things);
    add_stage_command(on_selection(usual(Usual::copy, {.id = "sandbox.copy",
                                                       .help = "Copies things with the joints and rules among them."})),
                      [](Call& call, StageEditor& editor) {
                          set_clipboard(to_json(editor.copy(ids_of(call, editor))));
                          return Json();
                      });
    const Parameter offset{"offset", Type::list, "x,y from the original."};
    add_stage_edit(
        usual(Usual::paste,
              {.id = "sandbox.paste", .help = "Adds what was copied from any stage.", .parameters = {offset}}),
        paste_clipboard);
    add_stage_edit(
        on_selection(
            usual(Usual::duplicate, {.id = "sandbox.duplicate",
                                     .help = "Adds a copy of things. Move the copy and duplicate again to make a row.",
                                     .parameters = {offset}})),
        duplicate_things);
    // While terrain is drawn, Backspace takes back a corner.
    const auto may_delete =
        when([](const StageEditor& editor) { return !editor.selected().empty() && editor.tool() != Tool::terrain; });
    add_stage_edit(
        on_selection(usual(Usual::remove, {.id = "sandbox.delete",
                                           .help = "Removes things and their joints. Rules about them are flagged.",
                                           .enabled = may_delete})),
        delete_corner_or_things);
}

} // namespace diorama::sandbox
