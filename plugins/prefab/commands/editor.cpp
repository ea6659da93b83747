#include "editor.hpp"

#include "model/impact.hpp"
#include "model/unplayable.hpp"
#include "sheet_step.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t logged_limit = 20;

void note_lost_overrides(const Scene& prefab, JsonObject& report) {
    if (!removes_targets(prefab)) return;
    std::size_t count = 0;
    std::set<std::string> files;
    for (const LostOverride& lost : impact_of(prefab).lost) {
        if (lost.already) continue;
        ++count;
        files.insert(prefab.project().relative(lost.file));
    }
    if (count == 0) return;
    report["lostOverrides"] = count;
    array_in(report, "notes")
        .emplace_back(
            fmt::format("{} in {} no longer {} a target. Nothing is deleted: retarget or drop in the prefab's impact.",
                        counted(count, "override"), files.size() == 1 ? *files.begin() : counted(files.size(), "file"),
                        count == 1 ? "has" : "have"));
}

void recheck_all() {
    for (const Document document : Document::all()) {
        if (document.find_editor<SceneEditor>()) recheck(document);
    }
}

bool concerns_prefabs(const Workspace& workspace, const Path& path) {
    // An open file is read from its editor, so saving it changes nothing for the others.
    if (std::error_code ignored; workspace.find_open(path) && std::filesystem::exists(path, ignored)) return false;
    return is_prefab_path(path) || is_scene_path(path) || path.filename() == catalogue_file_name ||
           !path.has_extension();
}

} // namespace

SceneEditor::SceneEditor(std::shared_ptr<Workspace> workspace, Document document, const Path& path,
                         std::string_view bytes)
    : workspace_(std::move(workspace)), document_(document),
      scene_(workspace_->project_of(path), path, JsonText(bytes)), watch_(watch_folder(scene_.project().root())) {
    workspace_->add_open(scene_);
    try {
        warn_of_problems();
    } catch (...) {
        workspace_->remove_open(scene_);
        throw;
    }
}

SceneEditor::~SceneEditor() { workspace_->remove_open(scene_); }

void SceneEditor::warn_of_problems() {
    const std::string file = scene_.path().filename().string();
    for (const Problem& problem : problems_.find(scene(), logged_limit))
        log_message(Level::warning, fmt::format("{}: {}", file, problem.message));
    if (problems_.left_out() > 0)
        log_message(Level::warning, fmt::format("{}: and {} more", file, problems_.left_out()));

    std::size_t logged = 0;
    for (Entity entity = 0; entity < scene_.slot_count() && logged < logged_limit; ++entity) {
        if (!scene_.locked(entity) || scene_.stored(entity)) continue;
        const Record& root = *scene_.record(scene_.instance_root(entity));
        if (!root.links.next_child) continue;
        ++logged;
        log_message(Level::info,
                    fmt::format("Added missing prefab child '{}' to instance '{}'.", scene_.node_id(entity), root.id));
    }
}

void SceneEditor::apply(std::string_view change) {
    if (is_sheet_step(change)) apply_sheet_step(scene_.project(), change);
    else scene_.apply(change);
}

std::string SceneEditor::write(const Path& path, JsonObject& report) {
    std::string text;
    write_pieces(path, report, [&](std::string_view piece) { text.append(piece); });
    return text;
}

void SceneEditor::write_pieces(const Path& path, JsonObject& report, const std::function<void(std::string_view)>& out) {
    if (path == scene_.path() && scene_.is_prefab()) note_lost_overrides(scene(), report);
    if (path != scene_.path() && is_prefab_path(path)) refuse_cycles(scene(), path);
    scene_.file().write(out);
}

Json SceneEditor::selection() const {
    JsonArray ids;
    for (const std::string& id : selected.keys()) {
        if (!scene_.has_tree() || scene_.find(id) != no_entity) ids.emplace_back(id);
    }
    return ids;
}

const Scene& SceneEditor::scene() {
    scene_.refresh();
    return scene_;
}

std::vector<Entity> SceneEditor::selected_entities() {
    std::vector<Entity> entities;
    for (const std::string& id : selected.keys()) {
        if (const Entity entity = scene().find(id); entity != no_entity) entities.push_back(entity);
    }
    return entities;
}

void SceneEditor::select(const std::vector<std::string>& ids) {
    selected.set(ids);
    document_.announce_selection();
}

const Scene& freshest_scene_of(const Call& call) {
    scene_of(call).project().workspace().disk_changed();
    return scene_of(call);
}

std::shared_ptr<const Snapshot> snapshot_of(Document subject) {
    const Scene& scene = subject.editor<SceneEditor>().scene();
    std::vector<const Scene*> others;
    for (const Document document : Document::all()) {
        auto* editor = document.find_editor<SceneEditor>();
        if (!editor || document == subject || !document.modified()) continue;
        const Scene& other = editor->scene();
        if (other.is_prefab() || (scene.is_prefab() && &other.project() == &scene.project())) others.push_back(&other);
    }
    return std::make_shared<Snapshot>(scene, others);
}

Json read_in_background(const Call& call, std::string_view verb, std::function<Json(const Scene&)> read) {
    const auto work = [snapshot = snapshot_of(call.document()), read = std::move(read)](Progress) {
        Json result;
        snapshot->read([&](const Scene& scene) { result = read(scene); });
        return result;
    };
    return finish_in_background(fmt::format("{} {}", verb, scene_of(call).path().filename().string()), work);
}

Parameter entities_parameter() { return {"entity", Type::list, "Entity ids; by default the selection"}; }

std::vector<Entity> entities_of(const Call& call) {
    auto& editor = call.editor<SceneEditor>();
    std::vector<Entity> entities;
    if (call.has("entity")) {
        const Scene& scene = editor.scene();
        std::vector<bool> is_listed(scene.slot_count());
        Pace pace(call.list("entity").size());
        for (const Json& id : call.list("entity")) {
            pace.step();
            const Entity entity = scene.at(item_text(id));
            if (!is_listed[entity]) entities.push_back(entity);
            is_listed[entity] = true;
        }
    } else {
        entities = editor.selected_entities();
    }
    if (entities.empty()) fail_usage("Select an entity, or name one with --entity");
    return entities;
}

std::vector<Entity> overriding_entities_of(const Call& call) {
    std::vector<Entity> entities = entities_of(call);
    if (call.has("entity") || call.has("component") || call.has("field")) return entities;
    const Scene& scene = scene_of(call);
    std::vector<Entity> parts;
    for (const Entity root : entities) {
        for (Entity part = root; part < root + (scene.role(root) == Role::instance ? scene.instance_size(root) : 1);
             ++part) {
            if (scene.node(part) || (part == root && scene.role(part) != Role::plain)) parts.push_back(part);
        }
    }
    std::ranges::sort(parts);
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    return parts;
}

std::string optional_text(const Call& call, std::string_view parameter) {
    return call.has(parameter) ? call.text(parameter) : "";
}

Entity optional_entity(const Call& call, std::string_view parameter) {
    const std::string id = optional_text(call, parameter);
    return id.empty() ? no_entity : scene_of(call).at(id);
}

bool any_selected(Document document, const std::function<bool(const Scene&, Entity)>& suits) {
    constexpr std::size_t search_limit = 1000;
    auto* editor = document.find_editor<SceneEditor>();
    if (!editor) return false;
    const Scene& scene = editor->scene();
    std::size_t searched = 0;
    return std::ranges::any_of(editor->selected.keys(), [&](const std::string& id) {
        const Entity entity = scene.find(id);
        return ++searched > search_limit || (entity != no_entity && suits(scene, entity));
    });
}

bool has_selection(Document document) {
    return any_selected(document, [](const Scene&, Entity) { return true; });
}

bool has_selected_instance(Document document) { return any_selected(document, &Scene::node); }

const Path& inside_project(const Project& project, const Path& file) {
    if (!is_in_folder(file, project.root()))
        fail("{} leads outside the project, so it is not written", project.relative(file));
    return file;
}

bool commit(const Call& call, Document document, const SceneEdit& edit) {
    const TextChange change = edit.change();
    if (!change) return false;
    std::string reasons;
    for (const std::string& reason : unplayable_additions(edit.scene(), change.forward))
        reasons.append(reasons.empty() ? "" : ", or ").append(reason);
    if (!reasons.empty())
        call.confirm(fmt::format("This project's game cannot play {}. Make the edit anyway?", reasons));
    document.edit(change.forward, change.inverse);
    return true;
}

bool commit(const Call& call, const SceneEdit& edit) { return commit(call, call.document(), edit); }

Json edit_each(const Call& call, const std::function<void(SceneEdit&, Entity)>& each) {
    SceneEdit edit(scene_of(call));
    const std::vector<Entity> entities = entities_of(call);
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        each(edit, entity);
    }
    return JsonObject{{"changed", commit(call, edit)}};
}

void add_document_kinds(const std::shared_ptr<Workspace>& workspace) {
    const auto open = [workspace](Document document, const Path& path, std::string_view bytes) {
        return std::make_unique<SceneEditor>(workspace, document, path, bytes);
    };
    add_document_kind({.id = "scene",
                       .title = "Scene",
                       .icon = "map",
                       .extensions = ".scene,.scene.json",
                       .open = open,
                       .blank = blank_scene});
    add_document_kind({.id = "prefab",
                       .title = "Prefab",
                       .icon = "cubes",
                       .extensions = ".prefab.json,.prefab",
                       .open = open,
                       .blank = blank_prefab});

    subscribe("assets.changed", [workspace](std::string_view, const Json& payload) {
        const auto matters = [&](const Json& path) { return concerns_prefabs(*workspace, text_of(path)); };
        if (std::ranges::none_of(payload.at("paths").as_array(), matters)) return;
        workspace->disk_changed();
        recheck_all();
    });
    // One step may change thousands of prefabs.
    const auto is_due = std::make_shared<bool>(false);
    for (const char* topic : {"document.changed", "document.closed"}) {
        subscribe(topic, [is_due](std::string_view, const Json& payload) {
            if (text_at(payload, "kind") != "prefab" || std::exchange(*is_due, true)) return;
            later([is_due] {
                *is_due = false;
                recheck_all();
            });
        });
    }
}

} // namespace diorama::prefab
