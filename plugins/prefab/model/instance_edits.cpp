// Edits that change how an instance is stored: its form, unpacking and baking.
#include "records.hpp"
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {

void SceneEdit::insert_in_form(JsonObject record, std::size_t position, NewIds* fresh_child_ids) {
    JsonObject& inserted = insert(std::move(record), position);
    const std::string_view id = text_in(inserted, "prefabId"), path = text_in(inserted, "prefab");
    if (id.empty() && path.empty()) return;
    if (scene_.is_prefab()) scene_.project().refuse_cycle(scene_.path(), scene_.project().locate(id, path));
    if (text_in(inserted, "prefabNodeId").empty()) give_form(inserted, form(), position, fresh_child_ids);
}

// `root` is compact on entry. Its children's records go to `position`.
void SceneEdit::give_form(JsonObject& root, Form form, std::size_t position, NewIds* fresh_child_ids) {
    Project& project = scene_.project();
    const Path file = project.locate(text_in(root, "prefabId"), text_in(root, "prefab"));
    const std::shared_ptr<const Prefab> prefab = file.empty() ? nullptr : project.prefab(file).prefab;
    if (prefab) {
        root["prefabId"] = prefab->id;
        if (form == Form::compact || project.is_game() || project.locate(prefab->id) != file)
            root["prefab"] = prefab->path_in_project;
        else root.stable_erase("prefab");
    }
    if (form == Form::compact || text_in(root, "prefabId").empty()) return;

    const JsonObject entries = std::move(object_in(root, "childOverrides"));
    root.stable_erase("childOverrides");
    std::map<const PrefabNode*, const Json*> layers;
    std::vector<const boost::json::key_value_pair*> orphans;
    for (const auto& entry : entries) {
        const PrefabNode* node = prefab ? prefab->find_node(entry.key()) : nullptr;
        if (node && node != prefab->nodes.data()) layers[node] = &entry.value();
        else orphans.push_back(&entry);
    }
    std::vector<std::string> ids{std::string(text_in(root, "id"))};
    const auto add_child = [&](std::string_view path, std::uint32_t parent, const Json* layer) {
        std::string id = fmt::format("{}/{}", ids.front(), path);
        if (fresh_child_ids && path.find('/') == std::string_view::npos)
            id = fresh_child_ids->emplace(id, fresh_id()).first->second;
        JsonObject& child = insert(layer && layer->is_object() ? layer->get_object() : JsonObject(), position);
        child["id"] = id;
        child["parentId"] = ids[parent];
        child["prefabId"] = text_in(root, "prefabId");
        child["prefabNodeId"] = path;
        object_in(child, "componentOverrides");
        ids.push_back(std::move(id));
    };
    for (std::size_t number = 1; prefab && number < prefab->nodes.size(); ++number) {
        const PrefabNode& node = prefab->nodes[number];
        add_child(node.path, node.parent, layers[&node]);
    }
    for (const auto* orphan : orphans) add_child(orphan->key(), 0, &orphan->value());
}

std::size_t SceneEdit::convert(Form form) {
    std::size_t count = 0;
    for (const Record* record : scene_.file().records()) {
        if (!record->is_instance_root()) continue;
        const Entity root = record->links.entity;
        const bool has_children = record->links.next_child != nullptr;
        const bool is_done =
            form == Form::compact
                ? !has_children &&
                      (!scene_.prefab(root) || record->prefab_path() == scene_.prefab(root)->path_in_project)
                : !record->has_child_overrides &&
                      (has_children ||
                       (scene_.instance_size(root) == 1 && (!record->has_prefab_path || scene_.project().is_game())));
        if (is_done) continue;
        ++count;
        // The draft may already have a new parent, whose own instance was converted earlier.
        if (has_children) add_child_overrides(draft(*record), scene_, root);
        const std::string id = id_as_parent(root);
        for (const Record* child = record->links.next_child; child; child = child->links.next_child) {
            remove(*child);
            rehang_loose_children(child->links.entity, fmt::format("{}/{}", id, scene_.node_id(child->links.entity)));
        }
        give_form(draft(*record), form, scene_.file().position(*record) + 1, nullptr);
        if (form == Form::compact) pin_position(root);
    }
    return count;
}

void SceneEdit::unpack(Entity root, bool completely) {
    if (scene_.role(root) != Role::instance) fail("'{}' is not the root of an instance", scene_.name(root));
    if (!scene_.prefab(root)) fail("'{}' is broken: {}", scene_.name(root), scene_.prefab_fault(root));
    const Scene& source = scene_.project().prefab_scene(scene_.prefab(root)->file);
    const std::uint32_t count = scene_.instance_size(root);
    std::string root_id = id_as_parent(root);

    // Inside a prefab, ids become the paths by which outer files know the nodes.
    const auto kept_id = [&](Entity entity) {
        if (entity == root) return root_id;
        if (scene_.is_prefab() && root == scene_.prefab_root() && scene_.find(scene_.node_id(entity)) == no_entity) {
            return std::string(scene_.node_id(entity));
        }
        if (!scene_.is_prefab() && scene_.record(entity)) return scene_.id(entity);
        return fmt::format("{}/{}", root_id, scene_.node_id(entity));
    };
    std::vector<std::string> ids(count);
    std::vector<JsonObject> records(count);
    std::map<Entity, std::uint32_t> inner_roots; // from the source's entities to our numbers
    for (std::uint32_t number = 0; number < count; ++number) {
        const Entity entity = root + number;
        const Entity origin =
            scene_.node(entity) && !completely ? source.find(scene_.node(entity)->entity_id) : no_entity;
        ids[number] = kept_id(entity);
        const auto keep_as_child = [&](std::uint32_t inner, std::string_view path, const PrefabNode* base) {
            ids[number] = fmt::format("{}/{}", ids[inner], path);
            const JsonObject layer = layer_of(scene_, entity);
            if (!layer.empty() || !base)
                merge_layers(object_in(object_in(records[inner], "childOverrides"), path), base, layer);
        };
        if (origin != no_entity && source.locked(origin)) {
            keep_as_child(inner_roots.at(source.instance_root(origin)), source.node_id(origin), source.node(origin));
        } else if (scene_.role(entity) == Role::orphan && inner_roots.contains(source.prefab_root())) {
            keep_as_child(0, scene_.node_id(entity), nullptr);
        } else if (origin != no_entity && source.role(origin) == Role::instance) {
            inner_roots[origin] = number;
            records[number] = compact_record(source, origin);
            merge_layers(records[number], source.node(origin), layer_of(scene_, entity));
            records[number]["name"] = scene_.name(entity);
            records[number]["order"] = scene_.order(entity);
        } else {
            records[number] = baked_record(scene_, entity);
        }
    }
    const std::size_t position = scene_.file().position(*scene_.record(root));
    for (std::uint32_t number = 0; number < count; ++number) {
        const Entity entity = root + number;
        if (const Record* record = scene_.record(entity)) remove(*record);
        rehang_loose_children(entity, ids[number]);
        if (records[number].empty()) continue;
        records[number]["id"] = ids[number];
        set_parent_id(records[number],
                      number == 0 ? scene_.record(root)->parent_id : ids[scene_.parent(entity) - root]);
        insert_in_form(std::move(records[number]), position, nullptr);
    }
}

std::string bake(const Scene& scene, const OnProgress& progress) {
    FileEdit edit(scene.file());
    std::vector<std::string> ids(scene.slot_count());
    std::map<const PrefabNode*, std::string> unchanged_texts;
    std::size_t done = 0;
    for (const Entity entity : scene.subtree()) {
        if (progress && ++done % 4096 == 0) progress(static_cast<double>(done) / static_cast<double>(scene.size()));
        const Record* record = scene.record(entity);
        const Entity parent = scene.parent(entity);
        const std::string parent_id = parent == no_entity ? "" : ids[parent];
        const bool is_lost = scene.role(entity) == Role::orphan && scene.broken(entity);
        ids[entity] = is_lost ? parent_id : scene.id(entity);
        if (scene.role(entity) == Role::plain) {
            if (record->parent_id != parent_id) set_parent_id(edit.draft(*record), parent_id);
            continue;
        }
        if (record) edit.remove(*record);
        if (is_lost) continue;
        const Record* head =
            scene.instance_root(entity) == no_entity ? record : scene.record(scene.instance_root(entity));
        JsonObject baked = baked_head(scene, entity);
        baked["id"] = ids[entity];
        set_parent_id(baked, parent_id);
        const SharedComponents components = scene.components(entity);
        const PrefabNode* node = scene.node(entity);
        std::string own_text;
        std::string& text = node && node->components == components ? unchanged_texts[node] : own_text;
        if (text.empty()) text = edit.components_text(stored_components(*components));
        edit.insert_finished(baked, scene.file().position(*head), text);
    }
    return edit.result();
}

} // namespace diorama::prefab
