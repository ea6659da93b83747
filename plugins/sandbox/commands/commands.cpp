#include "commands.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::sandbox {

void add_stage_command(Command command, const std::function<Json(Call&, StageEditor&)>& run) {
    command.kinds = stage_kind;
    command.run = [run](Call& call) { return run(call, call.editor<StageEditor>()); };
    add_command(command);
}

void add_stage_edit(Command command, const std::function<Json(Call&, StageEditor&)>& run) {
    command.flags |= DIORAMA_COMMAND_EDITS;
    command.enabled = [enabled = command.enabled](Document document) {
        return document.editor<StageEditor>().mode() != Mode::play && (!enabled || enabled(document));
    };
    add_stage_command(std::move(command), run);
}

std::function<bool(Document)> when(const std::function<bool(const StageEditor&)>& test) {
    return [test](Document document) { return test(document.editor<StageEditor>()); };
}

bool has_selection(Document document) { return !document.editor<StageEditor>().selected().empty(); }

Command on_selection(Command command) {
    command.parameters.insert(command.parameters.begin(), ids_parameter());
    if (!command.enabled) command.enabled = has_selection;
    return command;
}

std::string described(const Ids& ids) { return ids.size() == 1 ? ids[0] : counted(ids.size(), "thing"); }

Parameter output_parameter(const char* name, const char* extension) {
    return {name, Type::output_path, "The file to write.", required, "", extension};
}

Json report_written(const Path& out) {
    return JsonObject{{"out", out.string()}, {"message", "Wrote " + out.filename().string()}};
}

Parameter ids_parameter() { return {"ids", Type::list, "The things to act on; by default, the selection."}; }

Ids ids_of(const Call& call, const StageEditor& editor, bool may_be_empty) {
    Selection<std::string> named_once;
    if (call.has("ids"))
        for (const Json& id : call.list("ids")) named_once.add(item_text(id));
    Ids ids = (call.has("ids") ? named_once : editor.selected()).keys();
    if (ids.empty() && !may_be_empty) fail_usage("Select something, or name it with --ids");
    for (const std::string& id : ids)
        if (!editor.stage().find(id)) fail("The stage has nothing called \"{}\"", id);
    return ids;
}

std::string checked_source(const StageEditor& editor, const std::string& given, bool stickman) {
    const std::string absolute = absolute_source(given, stickman, editor.folder());
    const Model model = editor.library().model(absolute, stickman);
    if (model.missing()) throw Error(model.problem);
    return relative_source(absolute, stickman, editor.folder());
}

JsonObject joint_end(const Figure* figure, Vec2 point) {
    if (!figure) return {{"at", json_of(tidy(point))}};
    const int limb = figure->limb_at(point, stage_reach).value_or(torso);
    JsonObject end{{"object", figure->object->id}};
    if (!figure->limbs.empty()) end["limb"] = limb_names[limb];
    end["at"] = json_of(tidy(figure->to_local(point, limb)));
    return end;
}

} // namespace diorama::sandbox
