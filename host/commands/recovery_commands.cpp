#include "commands/built_in.hpp"
#include "core/host.hpp"
#include "core/recovery.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::host {
namespace {

std::vector<std::string> chosen_runs(const Call& call) {
    if (call.has("run")) return {call.text("run")};
    std::vector<std::string> ids;
    for (const LostRun& run : find_lost_runs()) ids.push_back(run.id);
    return ids;
}

Json list_lost_runs(Call&) {
    JsonArray runs;
    for (const LostRun& run : find_lost_runs()) {
        JsonArray documents;
        for (const LostDocument& document : run.documents)
            documents.push_back(JsonObject{{"path", document.path}, {"edits", document.edits}});
        JsonObject described{{"run", run.id}, {"documents", std::move(documents)}};
        if (!run.crashed_plugin.empty()) described["crashedPlugin"] = run.crashed_plugin;
        if (!run.trouble.empty()) described["error"] = run.trouble;
        runs.push_back(std::move(described));
    }
    return JsonObject{{"runs", std::move(runs)}};
}

Json restore_lost_runs(Call& call) {
    JsonObject all{{"restored", JsonArray()}, {"notes", JsonArray()}};
    for (const std::string& id : chosen_runs(call)) {
        try {
            for (const auto& [key, items] : restore_run(id, call.integer("leave-out", 0)))
                for (const Json& item : items.as_array()) all[key].as_array().push_back(item);
        } catch (const Error& failure) {
            // One unreadable journal must not stand in front of the others.
            all["notes"].as_array().emplace_back(fmt::format("The run {} was not restored: {}", id, failure.what()));
        }
    }
    if (!all["notes"].as_array().empty()) call.found_errors();
    return all;
}

} // namespace

void add_recovery_commands() {
    const Parameter run{"run", Type::text, "One run, as recovery.list names it; all if left out"};
    add_command({.id = "recovery.list",
                 .title = "List Lost Edits",
                 .help = "Lists unsaved edits left by runs that were killed or crashed.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_lost_runs});
    add_command(
        {.id = "recovery.restore",
         .title = "Restore Lost Edits",
         .help = "Opens those documents with their edits, which can be undone. The command line also saves them.",
         .flags = DIORAMA_COMMAND_HIDDEN | DIORAMA_COMMAND_EDITS,
         .parameters = {run, {"leave-out", Type::integer, "How many of the last edits to leave out", 0, "0"}},
         .run = restore_lost_runs});
    add_command({.id = "recovery.discard",
                 .title = "Discard Lost Edits",
                 .help = "Deletes those edits for good.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {run},
                 .run = [](Call& call) -> Json {
                     call.confirm("Delete the unsaved edits for good?");
                     for (const std::string& id : chosen_runs(call)) discard_run(id);
                     return {};
                 }});
}

} // namespace diorama::host
