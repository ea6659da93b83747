// Follows the nodes that a large prefab gains and loses, and leaves the other parts of an instance as they are.
#include "scene_tables.hpp"

namespace diorama::prefab {

// What is stored for them is kept, as orphans that hang nowhere yet.
std::vector<Entity> Scene::take_gone_nodes(Record& head, std::span<const ChangedNode> changes,
                                           std::vector<Record*>& loose) {
    PartIndex& index = index_of(head);
    const Prefab& used = *prefab(head.links.entity);
    std::vector<Entity> freed, orphans;
    for (const ChangedNode& change : changes) {
        const Entity entity = part(head.links.entity, change.node);
        if (entity == no_entity || used.position_of(change.node) != no_node) continue;
        index.by_node[change.node] = no_entity;
        loosen_children(entity, loose);
        detach(entity);
        (stored(entity) ? orphans : freed).push_back(entity);
    }
    for (const Entity orphan : orphans) {
        slots_[orphan].role = Role::orphan;
        slots_[orphan].node = no_node;
        index.orphans.emplace(node_id(orphan), orphan);
    }
    head.links.entity_count -= static_cast<std::uint32_t>(freed.size());
    release(std::move(freed));
    return orphans;
}

// False if it must grow again whole. Other heads that need hanging again join `loose`.
bool Scene::follow_nodes(Record& head, std::span<const ChangedNode> changes, std::vector<Record*>& loose) {
    if (!has_single_parts(head)) return false;
    const Entity root = head.links.entity;
    const Prefab& used = *prefab(root);
    PartIndex& index = index_of(head);
    std::vector<Entity> orphans = take_gone_nodes(head, changes, loose);
    tables_->steps_left = 2 * size_;
    index.by_node.resize(used.nodes.size(), no_entity);
    for (const ChangedNode& change : changes) {
        if (used.position_of(change.node) == no_node || index.by_node[change.node] != no_entity) continue;
        const auto is_stored = [&](std::string_view alias) { return index.orphans.contains(alias); };
        if (std::ranges::any_of(used.aliases_of(change.node), is_stored)) return false;
        const PrefabNode& node = used.nodes[change.node];
        const auto orphan = index.orphans.find(node.path);
        const Entity entity = index.by_node[change.node] = orphan == index.orphans.end() ? allocate(1) : orphan->second;
        if (orphan == index.orphans.end()) ++head.links.entity_count;
        else index.orphans.erase(orphan);
        detach(entity);
        Slot& slot = slots_[entity];
        slot.head = &head;
        slot.use = slots_[root].use;
        slot.role = Role::child;
        slot.node = change.node;
        slot.order = node.order;
        attach(entity, index.by_node[node.parent]);
        log_placed(entity);
    }
    std::erase_if(orphans, [&](Entity entity) { return role(entity) != Role::orphan; });
    // Those of a compact instance follow the last child.
    if (!head.links.next_child && std::exchange(index.last_order, last_order(&used)) != last_order(&used)) {
        orphans.clear();
        for (const auto& orphan : index.orphans) detach(orphans.emplace_back(orphan.second));
    }
    for (const Entity orphan : orphans) {
        hang_orphan(orphan);
        log_placed(orphan);
    }
    return true;
}

} // namespace diorama::prefab
