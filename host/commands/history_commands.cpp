#include "commands/built_in.hpp"
#include "core/host.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::host {
namespace {

Json travel_steps(Call& call, bool forward) {
    const std::string label = the().history.travel(call.document().handle(), forward, call.integer("steps", 1));
    return JsonObject{{"step", label}, {"modified", call.document().modified()}};
}

JsonArray labels_of(const std::vector<std::shared_ptr<Step>>& steps) {
    JsonArray labels;
    for (const auto& step : steps) labels.emplace_back(step->label);
    return labels;
}

} // namespace

void add_history_commands() {
    const std::vector<Parameter> steps{{"steps", Type::integer, "How many", 0, "1"}};
    add_command({.id = "edit.undo",
                 .title = "Undo",
                 .help = "Takes back the newest step.",
                 .kinds = "*",
                 .flags = DIORAMA_COMMAND_REPEATS,
                 .parameters = steps,
                 .menus = "Edit:-10",
                 .shortcut = "Ctrl+Z",
                 .icon = "undo",
                 .enabled = [](Document document) { return !the().documents.get(document.handle()).done.empty(); },
                 .run = [](Call& call) { return travel_steps(call, false); }});
    add_command({.id = "edit.redo",
                 .title = "Redo",
                 .help = "Does again the step last undone.",
                 .kinds = "*",
                 .flags = DIORAMA_COMMAND_REPEATS,
                 .parameters = steps,
                 .menus = "Edit:-10",
                 .shortcut = "Ctrl+Shift+Z Ctrl+Y",
                 .icon = "repeat",
                 .enabled = [](Document document) { return !the().documents.get(document.handle()).undone.empty(); },
                 .run = [](Call& call) { return travel_steps(call, true); }});
    add_command({.id = "edit.history",
                 .title = "List Steps",
                 .help = "Lists the steps that can be undone and redone, the next of each last.",
                 .kinds = "*",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = [](Call& call) -> Json {
                     const OpenDocument& document = the().documents.get(call.document().handle());
                     return JsonObject{{"undo", labels_of(document.done)},
                                       {"redo", labels_of(document.undone)},
                                       {"modified", document.modified()}};
                 }});
    add_command({.id = "edit.selection",
                 .title = "Get Selection",
                 .help = "Gives the selection, in its editor's own terms.",
                 .kinds = "*",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = [](Call& call) -> Json {
                     return JsonObject{{"selection", call.document().selection()}};
                 }});
}

} // namespace diorama::host
