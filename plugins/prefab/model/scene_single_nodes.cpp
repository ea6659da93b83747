// Follows the nodes that a large prefab gains and loses, and leaves the other parts of an instance as they are.
#include "scene_tables.hpp"

namespace diorama::prefab {

void Scene::follow_nodes(Record& head, std::span<const ChangedNode> changes, Regrowth& regrowth) {
    const Entity root = head.links.entity;
    const Prefab& used = *prefab(root);
    PartIndex& index = index_of(head);
    index.by_node.resize(used.nodes.size(), no_entity);
    std::vector<std::uint32_t> gone, come;
    std::vector<std::string_view> names;
    for (const ChangedNode& change : changes) {
        const bool is_there = used.position_of(change.node) != no_node;
        if (!change.is_new_or_gone || is_there == (index.by_node[change.node] != no_entity)) continue;
        (is_there ? come : gone).push_back(change.node);
        std::ranges::copy(used.names_of(change.node), std::back_inserter(names));
    }
    for (const std::string_view name : names) {
        disturb_id(composed_id(head, name), regrowth);
        for (auto orphan = index.orphans.lower_bound(PartIndex::Orphan::Key(name, 0));
             orphan != index.orphans.end() && orphan->first.path == name; ++orphan) {
            loosen_children(orphan->second, regrowth);
            log(orphan->second);
        }
    }
    drop_nodes(head, gone, regrowth);
    for (const std::uint32_t number : come) {
        const PrefabNode& node = used.nodes[number];
        const Entity entity = index.by_node[number] = allocate(1);
        slots_[entity] = {
            .head = &head, .use = slots_[root].use, .node = number, .order = node.order, .role = Role::child};
        ++head.links.entity_count;
        attach(entity, index.by_node[node.parent]);
        log_placed(entity);
        regrowth.vacant.emplace_back(&head, number);
    }
    if (!child_overrides(head).empty()) follow_names(head, names, regrowth);
}

void Scene::drop_nodes(Record& head, const std::vector<std::uint32_t>& nodes, Regrowth& regrowth) {
    std::vector<Entity> freed;
    for (const std::uint32_t node : nodes) {
        const Entity entity = freed.emplace_back(std::exchange(index_of(head).by_node[node], no_entity));
        if (record(entity)) take_out(*slots_[entity].record, regrowth);
        loosen_children(entity, regrowth);
        detach(entity);
        --head.links.entity_count;
    }
    release(std::move(freed));
}

// Entries with these keys may have gained a node, or lost theirs.
void Scene::follow_names(Record& head, const std::vector<std::string_view>& names, Regrowth& regrowth) {
    const Prefab* used = prefab(head.links.entity);
    PartIndex& index = index_of(head);
    std::vector<Entity> orphans;
    for (const std::string_view name : names) {
        const JsonNode entry = child_number(used, name) == no_node ? child_overrides(head)[name] : JsonNode();
        const bool is_orphan = index.orphans.contains(PartIndex::Orphan::key(name, nullptr));
        if (entry && !is_orphan) orphans.push_back(add_orphan(head, name, nullptr, entry));
        if (!entry && is_orphan) remove_orphan(head, name, nullptr, regrowth);
    }
    // They follow the last child.
    if (std::exchange(index.last_order, last_order(used)) != last_order(used)) {
        orphans.clear();
        for (const auto& [key, orphan] : index.orphans)
            if (!key.record) detach(orphans.emplace_back(orphan));
        std::ranges::sort(orphans, {}, [&](Entity orphan) { return stored(orphan).offset(); });
    }
    for (const Entity orphan : orphans) {
        hang_orphan(orphan);
        log_placed(orphan);
    }
}

} // namespace diorama::prefab
