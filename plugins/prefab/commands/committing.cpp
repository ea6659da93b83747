// The making of an edit, with all that must follow from it in the same step.
#include "editor.hpp"
#include "model/id_fields.hpp"
#include "model/renamed_nodes.hpp"
#include "model/unplayable.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

bool make_change(const Call& call, Document document, SceneEdit& edit) {
    const TextChange change = edit.take_change();
    if (!change) return false;
    std::string reasons;
    for (const std::string& reason : unplayable_additions(edit.scene(), change.forward))
        reasons.append(reasons.empty() ? "" : ", or ").append(reason);
    if (!reasons.empty())
        call.confirm(fmt::format("This project's game cannot play {}. Make the edit anyway?", reasons));
    document.edit(change.forward, change.inverse);
    return true;
}

// The names by which other files know the nodes whose ids an edit of a prefab changes, each with the new id.
NewIds new_ids_of_nodes(const SceneEdit& edit) {
    const Scene& scene = edit.scene();
    const auto prefab = scene.is_prefab() ? scene.project().prefab(scene.path()).prefab : nullptr;
    NewIds ids;
    if (!prefab) return ids;
    for (const PrefabNode& node : prefab->in_order()) {
        if (const std::string_view id = edit.new_id(scene.find(node.entity_id)); !id.empty())
            ids.emplace(node.path, id);
    }
    return ids;
}

void follow_nodes_in_project(const Call& call, const Scene& scene, const NewIds& new_ids) {
    const auto prefab = new_ids.empty() ? nullptr : scene.project().prefab(scene.path()).prefab;
    if (!prefab) return;
    NewIds paths;
    for (const auto& [old_path, id] : new_ids) {
        if (const PrefabNode* node = prefab->find_node(id); node && node->path != old_path)
            paths.emplace(old_path, node->path);
    }
    if (paths.empty()) return;
    for (const auto rename : {rename_stored_nodes, rename_nodes_in_fields})
        edit_project(call, [&](SceneEdit& edit) { return rename(edit, scene.path(), paths); });
}

} // namespace

const Path& inside_project(const Project& project, const Path& file) {
    if (!is_in_folder(file, project.root()))
        fail("{} leads outside the project, so it is not written", project.relative(file));
    return file;
}

bool commit(const Call& call, Document document, SceneEdit& edit) {
    if (edit.with_new_ids().empty()) return make_change(call, document, edit);
    const Scene& scene = edit.scene();
    const auto new_id = [&](Entity, std::string_view id) { return std::string(edit.new_id(scene.find(id))); };
    auto& editor = document.editor<SceneEditor>();
    const std::vector<Entity> holders = editor.holders_of_old_ids(edit);
    std::vector<IdField> fields = redirected_fields(scene, holders, new_id, true);
    std::ranges::stable_sort(fields, {}, &IdField::entity);
    const NewIds node_ids = new_ids_of_nodes(edit);
    if (!make_change(call, document, edit)) return false;
    SceneEdit following(editor.scene());
    set_fields(following, fields);
    make_change(call, document, following);
    follow_nodes_in_project(call, scene, node_ids);
    return true;
}

bool commit(const Call& call, SceneEdit& edit) { return commit(call, call.document(), edit); }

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

ProjectEdit edit_project(const Call& call, const std::function<std::size_t(SceneEdit&)>& each) {
    Project& project = freshest_scene_of(call).project();
    ProjectEdit made;
    const auto edit_scene = [&](const Scene& scene) {
        SceneEdit edit(scene);
        const std::size_t changes = each(edit);
        if (changes == 0) return;
        // A change fits any model of the same text.
        const Document document = Document::open(inside_project(project, scene.path()));
        const Scene& opened = document.editor<SceneEditor>().scene();
        if (&opened != &scene && !opened.file().holds(scene.file().write())) {
            SceneEdit again(opened);
            made.count += each(again);
            commit(call, document, again);
        } else {
            made.count += changes;
            commit(call, document, edit);
        }
        made.files.emplace_back(scene.path().string());
    };
    const std::vector<Path> all = project.files();
    project.workspace().open_many([&] {
        std::size_t done = 0;
        for (const Path& file : all) {
            checkpoint(done++, all.size());
            bool was_read = false;
            try {
                project.visit(file, [&](const Scene& scene) {
                    was_read = true;
                    edit_scene(scene);
                });
            } catch (const Error&) {
                // The impact names the files that cannot be read.
                if (was_read) throw;
            }
        }
    });
    return made;
}

} // namespace diorama::prefab
