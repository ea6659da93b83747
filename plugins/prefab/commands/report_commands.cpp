// Commands that read a scene: resolve, check, overrides, runtime and bake.
#include "editor.hpp"
#include "model/runtime.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

void append_text_member(std::string& out, std::string_view key, std::string_view text) {
    out.append(",\"").append(key).append("\":");
    if (text.empty()) out += "null";
    else append_json_string(out, text);
}

void append_components(std::string& out, const Components& components) {
    out += '[';
    for (const Component& component : components) {
        out += &component == components.data() ? "{\"type\":" : ",{\"type\":";
        append_json_string(out, component.type);
        out += ",\"properties\":";
        append_json(out, component.properties);
        out += '}';
    }
    out += ']';
}

// As text, since a large scene's result is far larger than its file.
Json resolve_scene(Call& call) {
    const Scene& scene = freshest_scene_of(call);
    const auto shown_id = [&](Entity entity) {
        const Record* record = scene.record(entity);
        return record && !record->id.empty() ? std::string(record->id) : scene.id(entity);
    };
    std::unordered_map<const Components*, std::string> shared_texts;
    std::string out = "{\"entities\":[";
    out.reserve(scene.size() * 640);
    for (const Entity entity : scene.subtree()) {
        out += out.back() == '[' ? "{\"id\":" : ",{\"id\":";
        append_json_string(out, shown_id(entity));
        out += ",\"name\":";
        append_json_string(out, scene.name(entity));
        append_text_member(out, "parentId", scene.parent(entity) == no_entity ? "" : shown_id(scene.parent(entity)));
        append_text_member(out, "prefabId", scene.prefab_id(entity));
        append_text_member(out, "prefabNodeId", scene.node_id(entity));
        out += scene.active(entity) ? ",\"active\":true" : ",\"active\":false";
        out += scene.broken(entity) ? ",\"broken\":true,\"components\":" : ",\"broken\":false,\"components\":";
        const SharedComponents components = scene.components(entity);
        if (scene.node(entity) && scene.node(entity)->components == components) {
            std::string& text = shared_texts[components.get()];
            if (text.empty()) append_components(text, *components);
            out += text;
        } else {
            append_components(out, *components);
        }
        out += '}';
    }
    out += "]}";
    call.set_result_text(std::move(out));
    return {};
}

JsonObject problem_row(const Scene& scene, const Problem& problem) {
    JsonObject row{
        {"severity", problem.is_error ? "error" : "warning"}, {"message", problem.message}, {"code", problem.code}};
    if (problem.entity == no_entity) return row;
    row["entity"] = scene.id(problem.entity);
    row["where"] = scene.name(problem.entity);
    return row;
}

JsonArray problem_rows(Document document, bool thorough) {
    constexpr std::size_t shown_limit = 500;
    auto& editor = document.editor<SceneEditor>();
    JsonArray rows;
    const std::vector<Problem> problems = editor.problems();
    for (const Problem& problem : problems) {
        if (!thorough && rows.size() == shown_limit) {
            rows.push_back(JsonObject{{"severity", "warning"},
                                      {"message", fmt::format("And {} more: diorama prefab check lists them all",
                                                              problems.size() - shown_limit)}});
            break;
        }
        JsonObject row = problem_row(editor.scene(), problem);
        if (problem.entity != no_entity) {
            Json go = JsonObject{{"command", "prefab.select"},
                                 {"args", JsonObject{{"entity", JsonArray(1, row.at("entity"))}}}};
            row["go"] = std::move(go);
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

JsonObject check_folder(Workspace& workspace, const Path& folder) {
    const std::vector<Path> files = workspace.project_at(folder).files();
    std::map<std::pair<Path, bool>, Project*> projects; // finding one lists folders
    std::size_t entities = 0;
    JsonArray problems;
    for (const Path& file : files) {
        const auto add = [&](JsonObject row) {
            row["file"] = file.lexically_relative(folder).generic_string();
            problems.push_back(std::move(row));
        };
        try {
            Project*& project = projects[{file.parent_path(), is_prefab_path(file)}];
            if (!project) project = &workspace.project_of(file);
            project->visit(file, [&](const Scene& scene) {
                entities += scene.size();
                for (const Problem& problem : find_problems(scene)) add(problem_row(scene, problem));
            });
        } catch (const Error& error) {
            add({{"severity", "error"}, {"message", error.what()}, {"code", "unreadable"}});
        }
    }
    return {{"entities", entities}, {"files", files.size()}, {"problems", std::move(problems)}};
}

Json check_path(Workspace& workspace, Call& call) {
    workspace.disk_changed();
    JsonObject result;
    if (call.has("path") && std::filesystem::is_directory(call.path("path"))) {
        result = check_folder(workspace, std::filesystem::canonical(call.path("path")));
    } else {
        const Document document = call.has("path") ? Document::open(call.path("path")) : Document::active();
        if (!document) fail_usage("Name a scene, a prefab or a folder");
        result["entities"] = document.editor<SceneEditor>().scene().size();
        result["problems"] = run_checks(document);
    }
    const auto is_error = [](const Json& problem) { return text_at(problem, "severity") == "error"; };
    if (std::ranges::any_of(result["problems"].as_array(), is_error)) call.found_errors();
    return result;
}

Json list_overrides(const Call& call) {
    constexpr std::array kinds{"field", "name", "active", "added", "removed"};
    const Scene& scene = scene_of(call);
    JsonArray rows;
    for (const Entity entity : call.has("entity") ? entities_of(call) : scene.subtree()) {
        for (const Override& override : scene.overrides(entity)) {
            rows.push_back(JsonObject{{"entity", scene.id(entity)},
                                      {"name", scene.name(entity)},
                                      {"kind", kinds.at(static_cast<std::size_t>(override.kind))},
                                      {"component", override.component},
                                      {"field", override.field},
                                      {"value", override.value},
                                      {"default", override.default_value},
                                      {"lost", override.lost}});
        }
    }
    return JsonObject{{"overrides", std::move(rows)}};
}

Json list_runtime(const Call& call) {
    const RuntimeScene runtime = load_runtime(freshest_scene_of(call));
    JsonArray objects;
    for (const RuntimeObject& object : runtime.objects) {
        JsonArray references;
        for (const RuntimeReference& reference : object.references) {
            JsonArray targets;
            for (const RuntimeReference::Target& target : reference.targets) {
                const RuntimeObject& found = runtime.objects[target.object];
                targets.push_back(
                    JsonObject{{"id", found.id}, {"component", (*found.components)[target.component].type}});
            }
            references.push_back(JsonObject{{"component", (*object.components)[reference.component].type},
                                            {"field", reference.field},
                                            {"targets", std::move(targets)}});
        }
        objects.push_back(
            JsonObject{{"id", object.id},
                       {"name", object.name},
                       {"parentId", object.parent == no_entity ? Json() : Json(runtime.objects[object.parent].id)},
                       {"active", object.active_in_hierarchy},
                       {"position", JsonArray{as_float(object.world.position.x), as_float(object.world.position.y)}},
                       {"components", stored_components(*object.components)},
                       {"references", std::move(references)}});
    }
    return JsonObject{{"objects", std::move(objects)},
                      {"warnings", JsonArray(runtime.warnings.begin(), runtime.warnings.end())}};
}

Json bake_scene(const Call& call) {
    std::error_code ignored;
    if (std::filesystem::equivalent(call.path("out"), scene_of(call).path(), ignored)) {
        fail("Baking over the file itself would lose its instances: choose another --out, or unpack them");
    }
    return read_in_background(call, "Baking", [out = call.path("out")](const Scene& scene, const OnProgress& progress) {
        std::size_t count = 0;
        for (const Entity entity : scene.subtree()) count += scene.broken(entity) ? 0 : 1;
        const std::string text = bake(scene, progress);
        progress(1);
        write_file(out, text);
        return JsonObject{{"out", out.string()},
                          {"entities", count},
                          {"orphansLeftOut", scene.size() - count},
                          {"message", fmt::format("Baked {}", counted(count, "entity", "entities"))}};
    });
}

} // namespace

void add_report_commands(const std::shared_ptr<Workspace>& workspace) {
    add_check({"Entities and prefabs", scene_kinds, problem_rows});
    add_command({.id = "prefab.resolve",
                 .title = "Resolve",
                 .help = "Lists every entity, parents first, with its prefab's values and its overrides combined.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = resolve_scene});
    add_command(
        {.id = "prefab.check",
         .title = "Check Scenes and Prefabs",
         .help = "Loads and resolves a scene, a prefab or all in a folder, and lists their problems. Errors exit 1.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"path", Type::path, "A scene, a prefab or a folder", positional}},
         .run = [workspace](Call& call) { return check_path(*workspace, call); }});
    add_command({.id = "prefab.overrides",
                 .title = "List Overrides",
                 .help = "Lists overrides side by side with their defaults.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"entity", Type::list, "Entity ids; by default all"}},
                 .run = list_overrides});
    add_command({.id = "prefab.runtime",
                 .title = "List Runtime Objects",
                 .help = "Lists the objects that a game gets, with world positions and component references resolved.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_runtime});
    add_command({.id = "prefab.bake",
                 .title = "Baked Scene",
                 .help = "Writes the scene with no prefabs: every entity has all its components, for any engine.",
                 .kinds = scene_kinds,
                 .parameters = {{"out", Type::output_path, "The file to write", required, "", ".scene,.scene.json"}},
                 .menus = "File/Export",
                 .icon = "fire",
                 .run = bake_scene});
}

} // namespace diorama::prefab
