// The problems of a file, for the Problems panel and for `prefab check`.
#include "scenery.hpp"

namespace diorama::prefab {
namespace {

JsonObject problem_row(const Scene& scene, const Problem& problem) {
    JsonObject row{
        {"severity", problem.is_error ? "error" : "warning"}, {"message", problem.message}, {"code", problem.code}};
    if (problem.entity == no_entity) return row;
    row["entity"] = scene.id(problem.entity);
    row["where"] = scene.name(problem.entity);
    return row;
}

// A click on the row selects its entity.
JsonObject linked(JsonObject row) {
    if (!row.contains("entity")) return row;
    Json go =
        JsonObject{{"command", "prefab.select"}, {"args", JsonObject{{"entity", JsonArray(1, row.at("entity"))}}}};
    row["go"] = std::move(go);
    return row;
}

JsonArray problems_in_drawing(const Scene& scene, std::shared_ptr<Art> art) {
    Display display(std::move(art));
    display.update(scene);
    FollowedCollision collision;
    collision.follow(scene.top()["collisionData"], scene.file().mark_of(nullptr));
    return scenery_problems(scene, display, collision);
}

JsonArray problem_rows(Document document, bool thorough) {
    constexpr std::size_t shown_limit = 500;
    auto& editor = document.editor<SceneEditor>();
    JsonArray rows;
    ProblemFinder& finder = editor.problem_finder();
    // With unsaved edits, a line number would lead nowhere in the file on disk.
    const std::vector<Problem> problems =
        finder.find(editor.scene(), thorough ? SIZE_MAX : shown_limit, thorough || !document.modified());
    Pace pace(problems.size());
    for (const Problem& problem : problems) {
        pace.step();
        rows.push_back(linked(problem_row(editor.scene(), problem)));
    }
    // The Problems panel has these from the view, which has read the sprites anyway.
    if (thorough) {
        for (Json& row : problems_in_drawing(editor.scene(), std::make_shared<Art>(editor.scene().project())))
            rows.push_back(std::move(row));
    }
    if (finder.left_out() > 0) {
        rows.push_back(JsonObject{
            {"severity", "warning"},
            {"message", fmt::format("And {} more: diorama prefab check lists them all", finder.left_out())}});
    }
    return rows;
}

JsonObject check_folder(Workspace& workspace, const Path& folder) {
    const std::vector<Path> files = workspace.project_at(folder).files();
    std::size_t entities = 0, done = 0;
    JsonArray problems;
    std::map<const Project*, std::shared_ptr<Art>> arts;
    const auto check_file = [&](const Path& file) {
        checkpoint(done++, files.size());
        const auto add = [&](JsonObject row) {
            row.stable_erase("go");
            row["file"] = file.lexically_relative(folder).generic_string();
            problems.push_back(std::move(row));
        };
        try {
            workspace.project_of(file).visit(file, [&](const Scene& scene) {
                entities += scene.size();
                for (const Problem& problem : find_problems(scene)) add(problem_row(scene, problem));
                std::shared_ptr<Art>& art = arts[&scene.project()];
                if (!art) art = std::make_shared<Art>(scene.project());
                for (Json& row : problems_in_drawing(scene, art)) add(std::move(row.get_object()));
            });
        } catch (const Error& error) {
            add({{"severity", "error"}, {"message", error.what()}, {"code", "unreadable"}});
        }
    };
    workspace.open_many([&] { std::ranges::for_each(files, check_file); });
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

} // namespace

JsonArray drawing_problems(const Scene& scene, const Display& display) {
    JsonArray rows;
    for (const auto& [entity, message, is_error] : display.problems())
        rows.push_back(linked(problem_row(scene, {is_error, is_error ? "damaged-tiles" : "sprite", message, entity})));
    if (const std::string& fault = display.art().sprites.settings().problem; !fault.empty())
        rows.push_back(problem_row(scene, {false, "render-settings", fault}));
    return rows;
}

JsonArray scenery_problems(const Scene& scene, const Display& display, const FollowedCollision& collision) {
    JsonArray rows = drawing_problems(scene, display);
    if (!collision.problem().empty())
        rows.emplace_back(problem_row(scene, {true, "damaged-tiles", collision.problem()})).get_object()["where"] =
            "Collision";
    return rows;
}

void add_check_commands(const std::shared_ptr<Workspace>& workspace) {
    add_check({"Entities and prefabs", scene_kinds, problem_rows});
    add_command(
        {.id = "prefab.check",
         .title = "Check Scenes and Prefabs",
         .help = "Loads and resolves a scene, a prefab or all in a folder, and lists their problems. Errors exit 1.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"path", Type::path, "A scene, a prefab or a folder", positional}},
         .run = [workspace](Call& call) { return check_path(*workspace, call); }});
}

} // namespace diorama::prefab
