#include "renamed_nodes.hpp"

#include "id_fields.hpp"
#include "mounts.hpp"
#include "pace.hpp"

namespace diorama::prefab {
namespace {

// Each gives nothing for what stays the same.
class NodeRenamer {
public:
    NodeRenamer(const Scene& scene, const Path& prefab, const NewIds& paths)
        : scene_(scene), mounts_(scene.project(), prefab), paths_(paths) {}

    std::string path_in(Entity root, std::string_view path) {
        const std::optional<std::string_view> mount = Mounts::mount_of(mounts_.in(scene_.prefab(root)), path);
        if (!mount) return {};
        const auto found = paths_.find(std::string(Mounts::below(*mount, path)));
        return found == paths_.end() ? "" : Mounts::joined(*mount, found->second);
    }

    std::string id(std::string_view old) {
        const Record* root = scene_.find_instance_by_prefix(old);
        if (!root || scene_.find_record(old)) return {};
        const std::string path = path_in(root->links.entity, old.substr(root->id.size() + 1));
        return path.empty() ? "" : Mounts::joined(root->id, path);
    }

private:
    const Scene& scene_;
    Mounts mounts_;
    const NewIds& paths_;
};

} // namespace

std::size_t rename_stored_nodes(SceneEdit& edit, const Path& prefab, const NewIds& paths) {
    const Scene& scene = edit.scene();
    NodeRenamer renamer(scene, prefab, paths);
    std::size_t count = 0;
    Pace pace(scene.size());
    for (const Record* record : scene.file().records()) {
        pace.step();
        edit.settle_drafts();
        const auto set = [&](std::string_view key, const std::string& text) {
            if (text.empty()) return;
            edit.partial_draft(*record).member(key).value() = text;
            ++count;
        };
        set("parentId", renamer.id(record->parent_id));
        if (const Record* root = record->links.root)
            set("prefabNodeId", renamer.path_in(root->links.entity, record->node_id));
        for (const JsonNode child : record->has_child_overrides ? record->node["childOverrides"] : JsonNode()) {
            pace.step();
            const std::string path = renamer.path_in(record->links.entity, child.key());
            if (path.empty()) continue;
            const Draft children = edit.partial_draft(*record).object("childOverrides");
            children.erase(child.key());
            children.member(path).value() = child.value();
            ++count;
        }
    }
    return count;
}

std::size_t rename_nodes_in_fields(SceneEdit& edit, const Path& prefab, const NewIds& paths) {
    NodeRenamer renamer(edit.scene(), prefab, paths);
    const std::vector<IdField> fields = redirected_fields(edit.scene(), edit.scene().subtree(),
                                                          [&](Entity, std::string_view id) { return renamer.id(id); });
    set_fields(edit, fields);
    return fields.size();
}

} // namespace diorama::prefab
