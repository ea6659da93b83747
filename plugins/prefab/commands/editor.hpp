// What the plugin keeps for an open scene or prefab, and what its commands share.
#pragma once

#include "drawing/chunk_directory.hpp"
#include "model/id_holders.hpp"
#include "model/new_files.hpp"
#include "model/pace.hpp"
#include "model/problems.hpp"
#include "model/scene_edit.hpp"
#include "model/snapshot.hpp"

#include <diorama/diorama.hpp>
#include <diorama/kit/selection.hpp>

#include <set>

namespace diorama::prefab {

inline constexpr const char* scene_kinds = "scene,prefab";

class SceneEditor : public Editor {
public:
    SceneEditor(std::shared_ptr<Workspace> workspace, Document document, const Path& path, std::string_view bytes);
    ~SceneEditor() override;

    void apply(std::string_view change) override;
    std::string write(const Path& path, JsonObject& report) override;
    void write_pieces(const Path& path, JsonObject& report, const std::function<void(std::string_view)>& out) override;
    Json selection() const override;

    // Up to date with every prefab, saved or not.
    const Scene& scene();
    ProblemFinder& problem_finder() { return problems_; }
    const std::set<Entity>& tile_layers();
    // Of a plain entity's layer that is stored as text, or with no_entity of the collision. Throws if that is damaged.
    ChunkDirectory& chunks_of(Entity layer);
    // At least those whose fields hold an id that the edit changes.
    std::vector<Entity> holders_of_old_ids(const SceneEdit& edit);
    // Those of `selected` that exist.
    std::vector<Entity> selected_entities();
    // Sets and announces the selection.
    void select(const std::vector<std::string>& ids);

    Selection<std::string> selected; // ids
    std::shared_ptr<void> view;      // the panels' state
    // The latest copies, and where the original of the first stands in its parent.
    struct {
        std::vector<std::string> copies;
        Vec2 original;
    } duplicated;

private:
    void warn_of_problems();

    std::shared_ptr<Workspace> workspace_;
    Document document_;
    Scene scene_;
    ProblemFinder problems_;
    IdHolders id_holders_;
    std::set<Entity> layers_;
    std::uint64_t layers_revision_ = 0;
    std::map<Entity, ChunkDirectory> directories_;
    Owned watch_;
};

inline const Scene& scene_of(const Call& call) { return call.editor<SceneEditor>().scene(); }
// The same after looking at the disk again, which nothing watches when there is no window.
const Scene& freshest_scene_of(const Call& call);
// The document with its project's unsaved prefabs, and its unsaved scenes too if the document is a prefab.
std::shared_ptr<const Snapshot> snapshot_of(Document subject);
// `return read_in_background(...)` from a slow command that changes no document.
Json read_in_background(const Call& call, std::string_view verb, std::function<Json(const Scene&)> read);
// The list parameter "entity", for commands that fall back on the selection.
Parameter entities_parameter();
Parameter parent_parameter();
// Says why the first of the call's entities cannot leave its place in the tree.
[[noreturn]] void fail_locked(const Call& call);
// Those that "entity" names, or else the selection. Throws if there are none.
std::vector<Entity> entities_of(const Call& call);
// The same, but when the call names nothing at all, a selected root stands for its whole instance.
std::vector<Entity> overriding_entities_of(const Call& call);
// The entity that a text parameter names, or no_entity if it is absent or empty.
Entity optional_entity(const Call& call, std::string_view parameter);
// Empty if the parameter is absent.
std::string optional_text(const Call& call, std::string_view parameter);
// For enabling a command. A huge selection is not searched to its end, and passes.
bool any_selected(Document document, const std::function<bool(const Scene&, Entity)>& suits);
bool has_selection(Document document);
bool has_selected_instance(Document document);
// In an instance or its parts, other than its place.
bool has_selected_overrides(Document document);
// Returns the file. Throws if a link or ".." leads it out of the project.
const Path& inside_project(const Project& project, const Path& file);
// Makes the edit and uses it up, asking first if the project's game could not play it. False if it changes nothing.
// If it gives entities new ids, what referred to them follows in the same step.
bool commit(const Call& call, SceneEdit& edit);
bool commit(const Call& call, Document document, SceneEdit& edit);
// The same for an edit of several entities, which `each` adds to one by one.
Json edit_each(const Call& call, const std::function<void(SceneEdit&, Entity)>& each);
struct ProjectEdit {
    std::size_t count = 0;
    JsonArray files;
};
// Edits every file of the project. `each` returns how much it changed, and only the files that change are opened.
ProjectEdit edit_project(const Call& call, const std::function<std::size_t(SceneEdit&)>& each);

void add_document_kinds(const std::shared_ptr<Workspace>& workspace);
void add_field_commands();
void add_tree_commands();
void add_instance_commands();
void add_capture_commands();
void add_impact_commands();
void add_report_commands();
void add_check_commands(const std::shared_ptr<Workspace>& workspace);
void add_project_commands(const std::shared_ptr<Workspace>& workspace);
void add_merge_commands(const std::shared_ptr<Workspace>& workspace);

} // namespace diorama::prefab
