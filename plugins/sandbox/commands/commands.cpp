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

Parameter ids_parameter() { return {"ids", Type::list, "The things to act on; by default, the selection."}; }

Ids ids_of(const Call& call, const StageEditor& editor, bool may_be_empty) {
    Ids ids = editor.selected().keys();
    if (call.has("ids")) {
        Selection<std::string> named_once;
        for (const Json& id : call.list("ids")) named_once.add(id.is_string() ? std::string(text_of(id)) : to_json(id));
        ids = named_once.keys();
    }
    if (ids.empty() && !may_be_empty) fail_usage("Select something, or name it with --ids");
    for (const std::string& id : ids)
        if (!editor.stage().find(id)) fail("The stage has nothing called \"{}\"", id);
    return ids;
}

std::vector<double> numbers_of(const Call& call, std::string_view name, std::size_t count) {
    std::vector<double> numbers;
    for (const Json& value : call.list(name)) {
        const auto number = parse_number(value.is_string() ? std::string(text_of(value)) : to_json(value));
        if (!number) fail_usage("--{} takes numbers, not {}", name, to_json(value));
        numbers.push_back(*number);
    }
    if (numbers.size() != count) fail_usage("--{} takes {} numbers, separated by commas", name, count);
    return numbers;
}

Vec2 pair_of(const Call& call, std::string_view name, Vec2 fallback) {
    if (!call.has(name)) return fallback;
    const std::vector<double> numbers = numbers_of(call, name, 2);
    return {numbers[0], numbers[1]};
}

std::string checked_source(const StageEditor& editor, const std::string& given, bool stickman) {
    const std::string absolute = absolute_source(given, stickman, editor.folder());
    const Model model = editor.library().model(absolute, stickman);
    if (model.missing()) throw Error(model.problem);
    return relative_source(absolute, stickman, editor.folder());
}

} // namespace diorama::sandbox
