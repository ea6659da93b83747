#include "additions.hpp"

#include "model/id_fields.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

// An entity on its way into a prefab. It keeps its local pose and its parent, and so its place in the world.
struct Addition {
    std::string entity, parent;    // in the scene
    std::string parent_node, node; // in the prefab
    JsonArray records;
    std::string part; // the id of what it has become in the scene
};

[[noreturn]] void refuse_as_not_added(const Scene& scene, Entity entity) {
    if (scene.locked(entity)) fail("'{}' is part of its prefab already", scene.title(entity));
    for (Entity above = entity; above != no_entity; above = scene.parent(above)) {
        if (is_added_to_instance(scene, above))
            fail("'{}' hangs on '{}', which is not in the prefab yet: apply that", scene.title(entity),
                 scene.title(above));
    }
    fail("'{}' has no prefab to join: put it below an instance, or save it as a prefab", scene.title(entity));
}

std::map<Path, std::vector<Addition>> additions_of(const Call& call) {
    const Path named = named_prefab(call);
    const Scene& scene = scene_of(call);
    std::map<Path, std::vector<Addition>> by_prefab;
    const std::vector<Entity> tops = scene.outermost(entities_of(call));
    Pace pace(tops.size());
    for (const Entity entity : tops) {
        pace.step();
        if (!is_added_to_instance(scene, entity)) refuse_as_not_added(scene, entity);
        const Entity parent = scene.parent(entity);
        const std::vector<Origin> way = way_to_prefab(scene, parent, named);
        if (way.empty()) fail("'{}' does not come from {}", scene.title(parent), scene.project().relative(named));
        by_prefab[way.back().prefab->file].push_back({.entity = scene.id(entity),
                                                      .parent = scene.id(parent),
                                                      .parent_node = std::string(way.back().node->entity_id),
                                                      .records = copy_entities(scene, {&entity, 1})});
    }
    return by_prefab;
}

// Throws if one is lacking, so that nothing is lost.
void find_parts(const Scene& scene, std::map<Path, std::vector<Addition>>& by_prefab) {
    std::map<Entity, std::map<std::string_view, Addition*>> awaited; // by their parents and their nodes
    for (auto& [file, additions] : by_prefab) {
        for (Addition& one : additions) awaited[scene.find(one.parent)][one.node] = &one;
    }
    for (auto& [parent, nodes] : awaited) {
        for (const Entity child : scene.children(parent)) {
            const std::string_view path = scene.locked(child) ? scene.node_id(child) : "";
            if (const auto found = nodes.extract(path.substr(path.rfind('/') + 1)))
                found.mapped()->part = scene.id(child);
        }
        if (!nodes.empty())
            fail("Nothing was applied: the prefab or the scene would pass its limit of size or nesting");
    }
}

// For an addition and all below it, the ids of the parts that they have become. `nodes` are their records' new ids.
void add_part_ids(const Scene& scene, const Addition& one, const NewIds& nodes, NewIds& ids) {
    const std::string prefix = one.part.substr(0, one.part.size() - one.node.size());
    const std::vector<Entity> branch = scene.subtree(scene.at(one.entity));
    Pace pace(branch.size());
    for (const Entity entity : branch) {
        pace.step();
        const Entity head = scene.instance_root(entity) == no_entity ? entity : scene.instance_root(entity);
        std::string id = prefix + nodes.at(scene.id(head));
        if (entity != head) id.append("/").append(scene.node_id(entity));
        if (scene.find(id) != no_entity) ids[scene.id(entity)] = std::move(id);
    }
}

// Where the root of the prefab that the call names stands in the scene, for one of its parts. Otherwise no_entity.
Entity root_of_named(const Scene& scene, Entity entity, const Path& named) {
    const bool is_part = entity != no_entity && scene.node(entity);
    const std::vector<Origin> way = is_part ? way_to_prefab(scene, entity, named) : std::vector<Origin>();
    if (way.empty()) return no_entity;
    const std::vector<PrefabNode>& nodes = way.back().prefab->nodes;
    for (const PrefabNode* node = way.back().node; node != nodes.data(); node = &nodes[node->parent])
        entity = scene.parent(entity);
    return entity;
}

// In the prefab, a field that named a part of the same instance names its node. The instance will override that with
// the part's id, so `ids` gains those parts.
std::map<Path, std::vector<IdField>> fields_for_prefabs(const Scene& scene, const Path& named, NewIds& ids) {
    NewIds restated;
    const auto id_in_prefab = [&](Entity holder, std::string_view id) {
        const auto found = ids.find(std::string(id));
        std::string now = found == ids.end() ? "" : found->second;
        const Entity target = scene.find(now.empty() ? id : now);
        if (target == no_entity || !scene.node(target)) return now;
        if (root_of_named(scene, target, named) != root_of_named(scene, scene.at(ids.at(scene.id(holder))), named))
            return now;
        if (now.empty()) restated.emplace(id, id);
        return std::string(way_to_prefab(scene, target, named).back().node->entity_id);
    };
    std::map<Path, std::vector<Entity>> holders;
    Pace pace(ids.size());
    for (const auto& [old, id] : ids) {
        pace.step();
        holders[way_to_prefab(scene, scene.at(id), named).back().prefab->file].push_back(scene.at(old));
    }
    std::map<Path, std::vector<IdField>> fields;
    for (const auto& [file, entities] : holders) fields[file] = redirected_fields(scene, entities, id_in_prefab);
    ids.merge(restated);
    return fields;
}

} // namespace

Path named_prefab(const Call& call) {
    return call.has("to") ? scene_of(call).project().locate_or_fail(call.text("to")) : Path();
}

std::vector<Origin> way_to_prefab(const Scene& scene, Entity entity, const Path& named) {
    if (named.empty()) return {{scene.prefab(entity), scene.node(entity)}};
    std::vector<Origin> way = origins_of(scene, entity);
    while (!way.empty() && way.back().prefab->file != named) way.pop_back();
    return way;
}

Json apply_additions(const Call& call) {
    std::map<Path, std::vector<Addition>> by_prefab = additions_of(call);
    Project& project = scene_of(call).project();
    const auto edit_prefabs = [&](const std::function<void(SceneEdit&, const Path&)>& work) {
        project.workspace().open_many([&] {
            std::size_t done = 0;
            for (const auto& group : by_prefab) {
                checkpoint(done++, by_prefab.size());
                const Document prefab = Document::open(inside_project(project, group.first));
                SceneEdit edit(prefab.editor<SceneEditor>().scene());
                work(edit, group.first);
                commit(call, prefab, edit);
            }
        });
    };
    NewIds nodes, ids;
    edit_prefabs([&](SceneEdit& edit, const Path& file) {
        for (Addition& one : by_prefab[file])
            one.node = edit.paste(std::move(one.records), edit.scene().at(one.parent_node), &nodes).at(0);
    });
    const Scene& scene = scene_of(call);
    find_parts(scene, by_prefab);
    std::vector<const Addition*> all;
    for (const auto& group : by_prefab) {
        for (const Addition& one : group.second) add_part_ids(scene, *all.emplace_back(&one), nodes, ids);
    }
    std::map<Path, std::vector<IdField>> fields = fields_for_prefabs(scene, named_prefab(call), ids);
    edit_prefabs([&](SceneEdit& edit, const Path& file) { set_fields(edit, fields[file]); });

    SceneEdit edit(scene_of(call));
    std::vector<Entity> originals;
    std::vector<std::string> parts;
    for (const Addition* one : all) {
        originals.push_back(scene.at(one->entity));
        parts.push_back(one->part);
    }
    const std::string what = parts.size() == 1 ? fmt::format("'{}'", scene.title(originals.front()))
                                               : counted(parts.size(), "entity", "entities");
    edit.remove(originals);
    for (const auto& [old, id] : ids) edit.note_new_id(scene.at(old), id);
    commit(call, edit);
    call.editor<SceneEditor>().select(parts);
    name_step("Apply to Prefab");
    const std::string where = by_prefab.size() == 1
                                  ? listing_of(project.prefab_scene(by_prefab.begin()->first)).display_name
                                  : counted(by_prefab.size(), "prefab");
    return JsonObject{{"applied", parts.size()},
                      {"ids", JsonArray(parts.begin(), parts.end())},
                      {"message", fmt::format("Added {} to {}", what, where)}};
}

bool means_additions(const Call& call) {
    const bool names_part = call.has("component") || call.has("field");
    if (call.flag("added") && names_part) fail_usage("--added takes whole entities, not a component or a field");
    const Scene& scene = scene_of(call);
    const auto is_plain = [&](Entity entity) { return scene.role(entity) == Role::plain; };
    return call.flag("added") || (!names_part && std::ranges::all_of(entities_of(call), is_plain));
}

} // namespace diorama::prefab
