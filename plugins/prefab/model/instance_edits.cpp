// Edits that change how an instance is stored: its form, unpacking and baking.
#include "pace.hpp"
#include "records.hpp"
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {

void SceneEdit::insert_in_form(JsonObject record, std::size_t position, NewIds* fresh_child_ids) {
    const std::string_view id = text_in(record, "prefabId"), path = text_in(record, "prefab");
    std::optional<Expansion> expansion;
    if (!id.empty() || !path.empty()) {
        if (scene_.is_prefab()) scene_.project().refuse_cycle(scene_.path(), scene_.project().locate(id, path));
        if (text_in(record, "prefabNodeId").empty()) expansion = give_form(record, form());
    }
    insert_finished(record, position);
    if (expansion) insert_children(record, std::move(*expansion), position, fresh_child_ids);
}

// `root` is compact on entry.
std::optional<SceneEdit::Expansion> SceneEdit::give_form(JsonObject& root, Form form) {
    Project& project = scene_.project();
    const Path& file = project.locate(text_in(root, "prefabId"), text_in(root, "prefab"));
    const std::shared_ptr<const Prefab> prefab = file.empty() ? nullptr : project.prefab(file).prefab;
    if (prefab) {
        root["prefabId"] = prefab->id;
        if (form == Form::compact || project.is_game() || project.locate(prefab->id).native() != file.native())
            root["prefab"] = prefab->path_in_project;
        else root.stable_erase("prefab");
    }
    if (form == Form::compact || text_in(root, "prefabId").empty()) return {};
    Expansion expansion{prefab, std::move(object_in(root, "childOverrides"))};
    root.stable_erase("childOverrides");
    return expansion;
}

void SceneEdit::insert_children(const JsonObject& root, Expansion expansion, std::size_t position,
                                NewIds* fresh_child_ids) {
    const Prefab* prefab = expansion.prefab.get();
    std::vector<Json*> layers(prefab ? prefab->size() : 0);
    std::vector<boost::json::key_value_pair*> orphans;
    for (auto& entry : expansion.child_overrides) {
        const PrefabNode* node = prefab ? prefab->find_node(entry.key()) : nullptr;
        if (node && node != prefab->nodes.data())
            layers[prefab->position_of(prefab->number_of(*node))] = &entry.value();
        else orphans.push_back(&entry);
    }
    std::vector<std::string> ids{std::string(text_in(root, "id"))};
    Pace pace(layers.size() + orphans.size());
    JsonObject unchanged; // serves every child that has no overrides
    const auto add_child = [&](std::string_view path, std::uint32_t parent, Json* layer) {
        pace.step();
        std::string id = std::string(ids.front()).append(1, '/').append(path);
        if (fresh_child_ids && path.find('/') == std::string_view::npos)
            id = fresh_child_ids->emplace(std::move(id), fresh_id()).first->second;
        JsonObject& child = layer && layer->is_object() ? layer->get_object() : unchanged;
        child["id"] = id;
        child["parentId"] = ids[parent];
        child["prefabId"] = text_in(root, "prefabId");
        child["prefabNodeId"] = path;
        object_in(child, "componentOverrides");
        insert_finished(child, position);
        ids.push_back(std::move(id));
    };
    for (std::size_t next = 1; next < layers.size(); ++next)
        add_child(prefab->at(next).path, prefab->position_of(prefab->at(next).parent), layers[next]);
    for (auto* orphan : orphans) add_child(orphan->key(), 0, &orphan->value());
}

std::size_t SceneEdit::convert(Form form) {
    std::size_t count = 0;
    Pace pace(scene_.file().records().size());
    for (const Record* record : scene_.file().records()) {
        pace.step();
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
        settle_drafts();
        // The draft may already have a new parent, whose own instance was converted earlier.
        if (has_children) add_child_overrides(draft(*record), scene_, root);
        const std::string id = id_as_parent(root);
        for (const Record* child = record->links.next_child; child; child = child->links.next_child) {
            remove(*child);
            const std::string child_id = std::string(id).append(1, '/').append(scene_.node_id(child->links.entity));
            rehang_loose_children(child->links.entity, child_id);
            if (child_id != child->id) note_new_id(child->links.entity, child_id);
        }
        if (std::optional<Expansion> expansion = give_form(draft(*record), form))
            insert_children(draft(*record), std::move(*expansion), scene_.file().position(*record) + 1, nullptr);
        if (form == Form::compact) pin_position(root);
    }
    return count;
}

void SceneEdit::insert_baked(Entity entity, std::string_view id, std::string_view parent_id, std::size_t position) {
    JsonObject baked = baked_head(scene_, entity);
    baked["id"] = id;
    set_parent_id(baked, parent_id);
    const SharedComponents components = scene_.components(entity);
    const PrefabNode* node = scene_.node(entity);
    std::string own_text;
    std::string& text = node && !scene_.changes_components(entity) ? baked_components_[node] : own_text;
    if (text.empty()) text = components_text(stored_components(*components));
    insert_finished(baked, position, text);
}

void SceneEdit::unpack(Entity root, bool completely) {
    if (scene_.role(root) != Role::instance) fail("'{}' is not the root of an instance", scene_.title(root));
    if (!scene_.prefab(root)) fail("'{}' is broken: {}", scene_.title(root), scene_.prefab_fault(root));
    const Scene& source = scene_.project().prefab_scene(scene_.prefab(root)->file);
    const std::vector<Entity> parts = scene_.parts(root);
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
    std::vector<JsonObject> records(count); // of those that stay instances
    std::vector<bool> is_baked(count);
    Pace pace(std::size_t{2} * count);
    std::map<Entity, std::uint32_t> inner_roots; // from the source's entities to our numbers
    for (std::uint32_t number = 0; number < count; ++number) {
        pace.step();
        const Entity entity = parts[number];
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
            is_baked[number] = true;
        }
    }
    const std::size_t position = scene_.file().position(*scene_.record(root));
    // Unpacking the instance that it hangs on may have given its parent another id.
    const Record& head = *scene_.record(root);
    const std::string above(has_draft(head) ? text_in(draft(head), "parentId") : head.parent_id);
    std::vector<std::uint32_t> way; // from the root to the last part
    for (std::uint32_t number = 0; number < count; ++number) {
        pace.step();
        const Entity entity = parts[number];
        if (const Record* record = scene_.record(entity)) remove(*record);
        rehang_loose_children(entity, ids[number]);
        if ((scene_.is_prefab() || !is_baked[number]) && ids[number] != scene_.id(entity))
            note_new_id(entity, ids[number]);
        while (!way.empty() && parts[way.back()] != scene_.parent(entity)) way.pop_back();
        const std::string& parent_id = way.empty() ? above : ids[way.back()];
        way.push_back(number);
        if (is_baked[number]) insert_baked(entity, ids[number], parent_id, position);
        if (records[number].empty()) continue;
        records[number]["id"] = ids[number];
        set_parent_id(records[number], parent_id);
        insert_in_form(std::move(records[number]), position, nullptr);
    }
}

void SceneEdit::bake_all() {
    std::vector<std::string> ids(scene_.slot_count());
    Pace pace(scene_.size());
    for (const Entity entity : scene_.subtree()) {
        pace.step();
        const Record* record = scene_.record(entity);
        const Entity parent = scene_.parent(entity), root = scene_.instance_root(entity);
        const std::string parent_id = parent == no_entity ? "" : ids[parent];
        const bool is_lost = scene_.role(entity) == Role::orphan && scene_.broken(entity);
        ids[entity] = is_lost ? parent_id : scene_.id(entity);
        if (scene_.role(entity) == Role::plain) {
            if (record->parent_id != parent_id) set_parent_id(draft(*record), parent_id);
            continue;
        }
        if (record) remove(*record);
        if (!is_lost)
            insert_baked(entity, ids[entity], parent_id,
                         scene_.file().position(root == no_entity ? *record : *scene_.record(root)));
    }
}

std::string bake(const Scene& scene) {
    SceneEdit edit(scene);
    edit.bake_all();
    return edit.result();
}

} // namespace diorama::prefab
