#include "impact.hpp"

#include "entity_fields.hpp"
#include "mounts.hpp"
#include "pace.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

struct NodeChange {
    std::uint32_t node = no_entity; // in the prefab as it is now
    std::string component, field;   // an override of these hides the change
    std::string text;
    bool removes = false;
    std::string_view removed_path = {}; // of a node that is gone
};

void compare_components(const PrefabNode& before, const PrefabNode& now, std::uint32_t number,
                        std::vector<NodeChange>& changes) {
    for (const Component& component : *before.components()) {
        if (now.component(component.type, {})) continue;
        changes.push_back({number, "", "", fmt::format("{}: {} removed", now.name, short_type(component.type)), true});
    }
    std::map<std::string_view, int> seen;
    for (const Component& component : *now.components()) {
        const std::string_view type = short_type(component.type);
        const Component* old = before.component(fmt::format("{}#{}", type, ++seen[type]), FieldChoice::all());
        if (!old || !old->properties.is_object() || !component.properties.is_object()) {
            if (old && old->properties == component.properties) continue;
            changes.push_back({number, "", "", fmt::format("{}: {} {}", now.name, type, old ? "changed" : "added")});
            continue;
        }
        const auto add = [&](std::string_view field, bool removes) {
            changes.push_back(
                {number, component.type, std::string(field), fmt::format("{}: {}.{}", now.name, type, field), removes});
        };
        for (const auto& field : component.properties.get_object()) {
            const Json* value = find_member(old->properties, field.key());
            if (!value || !same_value(*value, field.value())) add(field.key(), false);
        }
        for (const auto& field : old->properties.get_object()) {
            if (!find_member(component.properties, field.key())) add(field.key(), true);
        }
    }
}

// The root answers to any id, since instances do not name it.
const PrefabNode* counterpart(const Prefab& from, const PrefabNode& node, const Prefab& in) {
    return &node == from.nodes.data() ? in.nodes.data() : in.find_node(node.path);
}

std::vector<NodeChange> compare_prefabs(const Prefab* before, const Prefab& now) {
    if (!before) return {{no_entity, "", "", "The prefab is found"}};
    std::vector<NodeChange> changes;
    for (const PrefabNode& node : before->in_order()) {
        if (!counterpart(*before, node, now))
            changes.push_back({no_entity, "", "", node.name + " removed", true, node.path});
    }
    Pace pace(now.size());
    for (const PrefabNode& node : now.in_order()) {
        pace.step();
        const std::uint32_t number = now.number_of(node);
        const PrefabNode* old = counterpart(now, node, *before);
        if (!old) {
            changes.push_back({number, "", "", node.name + " added"});
            continue;
        }
        if (old->name != node.name)
            changes.push_back({number, "", "name", fmt::format("{} renamed {}", old->name, node.name)});
        if (old->active != node.active) changes.push_back({number, "", "active", node.name + ": active"});
        if (number > 0 && (counterpart(now, now.nodes[node.parent], *before) != &before->nodes[old->parent] ||
                           old->order != node.order)) {
            changes.push_back({number, "", "", node.name + " moved"});
        }
        compare_components(*old, node, number, changes);
    }
    return changes;
}

bool is_hidden(const Scene& scene, Entity root, const NodeChange& change) {
    if (change.field.empty()) return false;
    const Entity entity = scene.part(root, change.node);
    if (change.component.empty()) return bool(scene.stored(entity)[change.field]);
    return is_overridden(scene, entity, change.component, change.field);
}

class ImpactFinder {
public:
    explicit ImpactFinder(const Scene& prefab)
        : saved_(saved_workspace_.project_at(prefab.project().root())), mounts_(prefab.project(), prefab.path()) {}

    void add(const Scene& scene, Impact& impact) {
        Pace pace(scene.size());
        for (const Record* record : scene.file().records()) {
            const Entity root = record->links.entity;
            if (!record->is_instance_root() || mounts_.in(scene.prefab(root)).empty()) continue;
            const Prefab& now = *scene.prefab(root);
            impact.instance_count += mounts_.in(&now).size();
            const auto [found, is_new] = compared_.try_emplace(&now);
            Compared& compared = found->second;
            if (is_new) {
                compared.before = saved_.prefab(now.file).prefab;
                compared.changes = compare_prefabs(compared.before.get(), now);
            }
            ChangedInstance instance{scene.path(), scene.id(root), std::string(scene.name(root))};
            std::set<std::string_view> changed_mounts;
            for (const NodeChange& change : compared.changes) {
                if (is_hidden(scene, root, change)) continue;
                instance.changes.push_back(change.text);
                const std::string_view path =
                    change.node == no_entity ? change.removed_path : now.nodes[change.node].path;
                if (const auto mount = Mounts::mount_of(mounts_.in(&now), path)) changed_mounts.insert(*mount);
            }
            if (!instance.changes.empty()) {
                instance.count =
                    compared.before ? std::max<std::size_t>(changed_mounts.size(), 1) : mounts_.in(&now).size();
                impact.changed_count += instance.count;
                impact.changed.push_back(std::move(instance));
            }
            for (const Entity entity : scene.parts(root)) {
                pace.step();
                if (scene.stored(entity)) add_lost(scene, entity, compared.before.get(), impact);
            }
        }
        for (const TreeFault& fault : scene.tree_faults()) add_fallen(scene, fault, impact);
    }

private:
    struct Compared {
        std::shared_ptr<const Prefab> before;
        std::vector<NodeChange> changes;
    };

    void add_lost(const Scene& scene, Entity entity, const Prefab* before, Impact& impact) {
        const PrefabNode* now = scene.node(entity);
        const PrefabNode* old = !before                                ? nullptr
                                : scene.role(entity) == Role::instance ? before->nodes.data()
                                                                       : before->find_node(scene.node_id(entity));
        const auto add = [&](const Override& override, const char* missing, bool already) {
            const auto node = mounts_.node_of(scene, entity);
            if (!node) return;
            const std::string name(old && !now ? old->name : scene.name(entity));
            impact.lost.push_back({scene.path(), scene.id(entity), name, node->first, override, missing, already});
        };
        for (const Override& override : scene.overrides(entity)) {
            const FieldChoice field = FieldChoice::only(override.field);
            const Component* component = now ? now->component(override.component, field) : nullptr;
            const Component* had = old ? old->component(override.component, field) : nullptr;
            const bool had_field = had && find_member(had->properties, override.field);
            // The catalogue may still name a field that the prefab has just renamed.
            const bool renamed = component && had_field && !find_member(component->properties, override.field);
            if (!now) add(override, "node", !old);
            else if (override.lost && !component) add(override, "component", !had);
            else if (override.lost || renamed) add(override, "field", !had_field);
        }
        for (const Entity child : now ? std::vector<Entity>() : scene.children(entity)) {
            if (scene.instance_root(child) != scene.instance_root(entity))
                add({.value = Json(scene.name(child))}, "node", !old);
        }
    }

    // An entity that hung on a compact child with no overrides has no orphan to hold it.
    void add_fallen(const Scene& scene, const TreeFault& fault, Impact& impact) {
        const Entity entity = fault.record->links.entity, root = scene.parent(entity);
        if (fault.kind != TreeFault::Kind::missing_parent || root == no_entity ||
            !compared_.contains(scene.prefab(root)))
            return;
        const std::string node(fault.record->parent_id.substr(scene.record(root)->id.size() + 1));
        const Prefab* before = compared_.at(scene.prefab(root)).before.get();
        const PrefabNode* old = before ? before->find_node(node) : nullptr;
        impact.lost.push_back({scene.path(),
                               scene.id(entity),
                               old ? old->name : node,
                               node,
                               {.value = Json(scene.name(entity))},
                               "node",
                               !old});
    }

    Workspace saved_workspace_;
    Project& saved_;
    Mounts mounts_;
    std::map<const Prefab*, Compared> compared_;
};

} // namespace

Impact impact_of(const Scene& prefab) {
    Impact impact;
    ImpactFinder finder(prefab);
    Project& project = prefab.project();
    std::size_t done = 0;
    for (const Path& file : project.files()) {
        checkpoint(done++, project.files().size());
        try {
            project.visit(file, [&](const Scene& scene) { finder.add(scene, impact); });
        } catch (const Error& error) {
            impact.unreadable.push_back(fmt::format("{}: {}", project.relative(file), error.what()));
        }
    }
    return impact;
}

bool removes_targets(const Scene& prefab) {
    Workspace workspace;
    const auto before = workspace.project_at(prefab.project().root()).prefab(prefab.path()).prefab;
    const auto now = prefab.project().prefab(prefab.path()).prefab;
    return before && now && std::ranges::any_of(compare_prefabs(before.get(), *now), &NodeChange::removes);
}

} // namespace diorama::prefab
