#include "editor.hpp"

#include "model/impact.hpp"
#include "sheet_step.hpp"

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
    const bool is_current = scene_.has_tree() && !scene_.lags_behind();
    JsonArray ids;
    for (const std::string& id : selected.keys()) {
        if (!is_current || scene_.find(id) != no_entity) ids.emplace_back(id);
    }
    return ids;
}

const Scene& SceneEditor::scene() {
    scene_.refresh();
    return scene_;
}

const std::set<Entity>& SceneEditor::tile_layers() {
    const Scene& now = scene();
    auto touched = layers_revision_ == 0 ? std::nullopt : now.touched_since(layers_revision_);
    layers_revision_ = 0; // so that a search that is cancelled is followed by a whole one
    if (!touched) {
        layers_.clear();
        touched = now.subtree();
    }
    Pace pace(touched->size());
    for (const Entity entity : *touched) {
        pace.step();
        if (entity < now.slot_count() && now.role(entity) != Role::unused && now.look(entity).has_tilemap)
            layers_.insert(entity);
        else layers_.erase(entity);
    }
    layers_revision_ = now.revision();
    return layers_;
}

ChunkDirectory& SceneEditor::chunks_of(Entity layer) {
    const Record* record = layer == no_entity ? nullptr : scene().record(layer);
    const auto what = record ? ChunkDirectory::Of::layer : ChunkDirectory::Of::collision;
    ChunkDirectory& directory = directories_.try_emplace(layer, what).first->second;
    const JsonNode text = record ? layer_text_in(record->node) : scene_.top()["collisionData"];
    directory.follow(text.text_or(), scene_.file().mark_of(record));
    return directory;
}

std::vector<Entity> SceneEditor::holders_of_old_ids(const SceneEdit& edit) {
    // It may have been made on another model of the same text.
    return &edit.scene() == &scene_ ? id_holders_.of(scene_, edit.with_new_ids()) : edit.scene().subtree();
}

std::vector<Entity> SceneEditor::selected_entities() {
    std::vector<Entity> entities;
    Pace pace(selected.size());
    for (const std::string& id : selected.keys()) {
        pace.step();
        if (const Entity entity = scene().find(id); entity != no_entity) entities.push_back(entity);
    }
    return entities;
}

void SceneEditor::select(const std::vector<std::string>& ids) {
    selected.set(ids);
    document_.announce_selection();
}

void add_document_kinds(const std::shared_ptr<Workspace>& workspace) {
    const auto open = [workspace](Document document, const Path& path, std::string_view bytes) {
        return std::make_unique<SceneEditor>(workspace, document, path, bytes);
    };
    add_document_kind({.id = "scene",
                       .title = "Scene",
                       .icon = "map",
                       .extensions = ".scene,.scene.json",
                       .flags = DIORAMA_KIND_APPLY_CANCELLABLE,
                       .open = open,
                       .blank = blank_scene});
    add_document_kind({.id = "prefab",
                       .title = "Prefab",
                       .icon = "cubes",
                       .extensions = ".prefab.json,.prefab",
                       .flags = DIORAMA_KIND_APPLY_CANCELLABLE,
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
