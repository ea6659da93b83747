// Diff and three-way merge. They read files of any name, as git hands them over.
#include "editor.hpp"
#include "result_text.hpp"
#include "tile_merge.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

// Git gives an empty file for a side that did not have one.
std::unique_ptr<Scene> read_version(Project& project, const Path& file, bool may_be_empty) {
    std::string bytes = file == "/dev/null" ? "" : read_file(file);
    if (bytes.empty() && may_be_empty) bytes = R"({"gameObjects": []})";
    return naming_errors(file.string(), [&] {
        auto scene = std::make_unique<Scene>(project, "version.scene", JsonText::owning(std::move(bytes)));
        scene->refresh();
        return scene;
    });
}

JsonObject place_row(const Place& place) {
    JsonObject row(8);
    for (const auto& [key, text] : {std::pair("entity", place.entity),
                                    {"name", place.name},
                                    {"component", place.component},
                                    {"field", place.field}}) {
        if (!text.empty()) row[key] = text;
    }
    return row;
}

std::string brief(const Json& value) {
    const std::string text = to_json(value);
    return value.is_null() ? "nothing" : text.size() <= 60 ? text : "a long value";
}

Json diff_files(Workspace& workspace, Call& call) {
    Project& project = workspace.project_of(call.path("after"));
    ResultText result;
    result.open_list("changes");
    std::vector<Difference> differences =
        diff(*read_version(project, call.path("before"), true), *read_version(project, call.path("after"), true));
    Pace pace(differences.size());
    for (Difference& difference : differences) {
        pace.step();
        JsonObject row = place_row(difference.place);
        row["change"] = difference.before.is_null() ? "added" : difference.after.is_null() ? "removed" : "changed";
        row["before"] = std::move(difference.before);
        row["after"] = std::move(difference.after);
        result.add({}, std::move(row));
    }
    result.close_list();
    call.set_result_text(result.finish());
    return {};
}

Json merge_files(Workspace& workspace, Call& call) {
    Project& project = workspace.project_of(call.path("ours"));
    TileMerger tiles{optional_text(call, "prefer") == "theirs"};
    Merged merged =
        merge(*read_version(project, call.path("base"), true), *read_version(project, call.path("ours"), false),
              *read_version(project, call.path("theirs"), false), {tiles.prefer_theirs, std::ref(tiles)});
    merged.conflicts.insert(merged.conflicts.end(), tiles.conflicts.begin(), tiles.conflicts.end());
    const Path out = call.path(call.has("out") ? "out" : "ours");
    JsonArray conflicts;
    Pace pace(merged.conflicts.size());
    for (const Conflict& conflict : merged.conflicts) {
        pace.step();
        const bool is_of_values = !conflict.ours.is_null() || !conflict.theirs.is_null();
        std::string message = fmt::format("{}: {}", conflict.place.label(), conflict.reason);
        if (is_of_values)
            message += fmt::format(", ours to {} and theirs to {}", brief(conflict.ours), brief(conflict.theirs));
        log_message(Level::warning, "Conflict in " + message);
        JsonObject row = place_row(conflict.place);
        row.insert(
            {{"message", message}, {"base", conflict.base}, {"ours", conflict.ours}, {"theirs", conflict.theirs}});
        conflicts.push_back(std::move(row));
        if (!is_of_values || !call.has("prefer")) call.found_errors();
    }
    write_file(out, merged.text);
    return JsonObject{{"out", out.string()}, {"conflicts", std::move(conflicts)}};
}

} // namespace

void add_merge_commands(const std::shared_ptr<Workspace>& workspace) {
    add_command(
        {.id = "prefab.diff",
         .title = "Compare Scenes",
         .help =
             "Lists what differs between two scenes or prefabs, by entity and field. Layout and spelling do not count.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"before", Type::path, "The older file", required | positional},
                        {"after", Type::path, "The newer file", required | positional}},
         .run = [workspace](Call& call) { return diff_files(*workspace, call); }});
    add_command(
        {.id = "prefab.merge",
         .title = "Merge Scenes",
         .help = "Merges two versions of a scene or prefab by entity and field. Conflicts keep our value and exit 1. "
                 "As a git merge driver: diorama prefab merge %O %A %B",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"base", Type::path, "The version that both started from", required | positional},
                        {"ours", Type::path, "Our version, which gets the result", required | positional},
                        {"theirs", Type::path, "Their version", required | positional},
                        {"out", Type::output_path, "Write the result here instead"},
                        {"prefer", Type::text, "Settle conflicting values for this side", 0, "", "ours,theirs"}},
         .run = [workspace](Call& call) { return merge_files(*workspace, call); }});
}

} // namespace diorama::prefab
