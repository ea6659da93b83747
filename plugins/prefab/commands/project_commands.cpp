// New projects, scenes and prefabs, and a project's lists of prefabs and component types.
#include "editor.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

Json create_and_open(Workspace& workspace, const Path& file, std::string_view text) {
    write_file(file, text, DIORAMA_WRITE_NEW);
    workspace.disk_changed();
    post_command("file.open", {}, {{"path", file.string()}});
    return JsonObject{{"file", file.string()}, {"message", "Made " + file.filename().string()}};
}

std::string name_or_file_name(const Call& call) {
    return call.has("name") ? call.text("name") : bare_name(call.path("path"));
}

Json new_project(Workspace& workspace, const Call& call) {
    const Path folder = call.path("path");
    const bool game = call.flag("game");
    const Path data = game ? folder / "gameData" : folder;
    const Path scene = (game ? data / "scenes" : data) / "Main.scene";
    if (std::filesystem::exists(scene)) fail("{} already holds a project", folder.string());
    for (const char* part : {"prefabs", "sprites"})
        std::filesystem::create_directories((game ? data / "assets" : data) / part);
    if (!std::filesystem::exists(data / catalogue_file_name)) write_file(data / catalogue_file_name, blank_catalogue());
    // Or Assets would list only the folder of the scenes.
    if (game) post_command("file.open", {}, {{"path", folder.string()}});
    return create_and_open(workspace, scene, blank_scene("Main"));
}

// Of a file or a folder, or else of the active document.
Project& project_named_by(Workspace& workspace, const Call& call) {
    if (!call.has("path")) {
        if (auto* editor = Document::active().find_editor<SceneEditor>()) return editor->scene().project();
        fail_usage("Name a project's folder, or a file in it");
    }
    workspace.disk_changed();
    const Path path = std::filesystem::canonical(call.path("path"));
    return workspace.project_of(std::filesystem::is_directory(path) ? path / "any.scene" : path);
}

Json list_prefabs(Project& project) {
    JsonArray rows;
    const std::vector<PrefabListing> listings = project.prefabs();
    for (const PrefabListing& listing : listings) {
        checkpoint(rows.size(), listings.size());
        const FoundPrefab found = project.prefab(listing.file);
        JsonObject row{{"id", listing.id},
                       {"name", listing.display_name},
                       {"category", listing.category},
                       {"file", project.relative(listing.file)},
                       {"nodes", found.prefab ? found.prefab->size() : 0}};
        if (!found.prefab) row["error"] = found.fault;
        rows.push_back(std::move(row));
    }
    return JsonObject{{"project", project.root().string()}, {"prefabs", std::move(rows)}};
}

Json seed_catalogue(Project& project) {
    write_file(inside_project(project, project.catalogue_file()), seeded_catalogue(project));
    project.workspace().disk_changed();
    const std::size_t count = project.catalogue().types().size();
    return JsonObject{{"file", project.catalogue_file().string()},
                      {"types", count},
                      {"message", fmt::format("{} has {}", project.relative(project.catalogue_file()),
                                              counted(count, "component type"))}};
}

} // namespace

void add_project_commands(const std::shared_ptr<Workspace>& workspace) {
    const Parameter name{"name", Type::text, "By default the file's name"};
    const Parameter project{"path", Type::path, "The project's folder, or a file in it", positional};
    add_command(
        {.id = "prefab.new-project",
         .title = "Scene Project…",
         .help = "Makes a folder with an empty scene, a component catalogue, and folders for prefabs and sprites.",
         .parameters = {{"path", Type::output_path, "The folder", required | positional},
                        {"game", Type::boolean,
                         "Lay it out as a gameData project, whose game plays only compact instances"}},
         .menus = "File/New",
         .icon = "folder",
         .run = [workspace](Call& call) { return new_project(*workspace, call); }});
    add_command(
        {.id = "prefab.new-scene",
         .title = "New Scene File",
         .help = "Writes an empty scene.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"path", Type::output_path, "The file", required | positional, "", ".scene,.scene.json"}, name},
         .run = [workspace](Call& call) {
             if (!is_scene_path(call.path("path"))) fail_usage("A scene's file name ends in .scene or .scene.json");
             return create_and_open(*workspace, call.path("path"), blank_scene(name_or_file_name(call)));
         }});
    add_command(
        {.id = "prefab.new-prefab",
         .title = "New Prefab File",
         .help = "Writes a prefab with only a root.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"path", Type::output_path, "The file", required | positional, "", ".prefab.json,.prefab"},
                        name},
         .run = [workspace](Call& call) {
             if (!is_prefab_path(call.path("path"))) fail_usage("A prefab's file name ends in .prefab.json or .prefab");
             return create_and_open(*workspace, call.path("path"), blank_prefab(name_or_file_name(call)));
         }});
    add_command({.id = "prefab.list",
                 .title = "List Prefabs",
                 .help = "Lists a project's prefabs.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {project},
                 .run = [workspace](Call& call) { return list_prefabs(project_named_by(*workspace, call)); }});
    add_command(
        {.id = "prefab.seed-catalogue",
         .title = "Seed Component Catalogue",
         .help = "Adds the component types and fields of the project's scenes and prefabs to its components.json.",
         .parameters = {project},
         .menus = "Scene:8",
         .icon = "book",
         .run = [workspace](Call& call) { return seed_catalogue(project_named_by(*workspace, call)); }});
}

} // namespace diorama::prefab
