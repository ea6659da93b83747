// Takes the records of a large instance's children out of it and into it, and leaves its other parts as they are.
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {

// It hangs nowhere yet.
Entity Scene::add_orphan(Record& head, std::string_view path, Record* record, JsonNode stored) {
    PartIndex& index = index_of(head);
    const Entity orphan = index.orphans[{std::string(path), record}] = allocate(1);
    slots_[orphan] = {record, &head, stored, slots_[head.links.entity].use};
    slots_[orphan].role = Role::orphan;
    ++head.links.entity_count;
    log_placed(orphan);
    return orphan;
}

// No other part hangs on it.
void Scene::remove_orphan(Record& head, std::string_view path, const Record* record, Regrowth& regrowth) {
    auto& orphans = index_of(head).orphans;
    const Entity orphan = orphans.extract(orphans.find(PartIndex::Orphan::key(path, record))).mapped();
    loosen_faulty(composed_id(head, path), false, regrowth);
    loosen_children(orphan, regrowth);
    detach(orphan);
    --head.links.entity_count;
    release({orphan});
}

// With the records below it, which belong to the instance only by way of it.
void Scene::take_out(Record& top, Regrowth& regrowth) {
    Record& head = *top.links.root;
    PartIndex& index = index_with_records(head);
    std::vector<Record*> leaving{&top};
    Pace pace(head.links.entity_count);
    for (std::size_t done = 0; done < leaving.size(); ++done, pace.step()) {
        const auto below = index.by_parent_id.find(leaving[done]->id);
        if (below != index.by_parent_id.end() && find_record(below->first) == leaving[done])
            leaving.insert(leaving.end(), below->second.begin(), below->second.end());
    }
    for (; !leaving.empty(); leaving.pop_back(), pace.step()) {
        Record& child = *regrowth.waiting.emplace_back(leaving.back());
        index.link_to(child) = child.links.next_child;
        index.records.erase(&child);
        index.by_parent_id.find(child.parent_id)->second.erase(&child);
        loosen_faulty(child.id, false, regrowth);
        const Entity entity = std::exchange(child.links, {}).entity;
        if (!locked(entity)) {
            remove_orphan(head, child.node_id, &child, regrowth);
            continue;
        }
        loosen_children(entity, regrowth);
        slots_[entity].record = nullptr;
        slots_[entity].stored = {};
        log_placed(entity);
        regrowth.vacant.emplace_back(&head, slots_[entity].node);
    }
}

// For a record that is to be taken in. Of those for one node the first in the file has it, and the rest are orphans.
void Scene::make_way(const Record& child, Regrowth& regrowth) {
    const Record& head = *child.links.root;
    const std::uint32_t node = child_number(prefab(head.links.entity), child.node_id);
    if (node == no_node) return disturb_id(composed_id(head, child.node_id), regrowth);
    Record* holder = slots_[part(head.links.entity, node)].record;
    if (holder && holder->rank > child.rank) take_out(*holder, regrowth);
}

// The first orphan that is stored for the node waits to be taken in again. If none comes, an entry has it.
void Scene::refill(Record& head, std::uint32_t node, Regrowth& regrowth) {
    const Entity entity = is_uprooted(&head) ? no_entity : part(head.links.entity, node);
    if (entity == no_entity) return;
    const auto& orphans = index_of(head).orphans;
    for (const std::string_view name : prefab(entity)->names_of(node)) {
        const auto first = orphans.lower_bound(PartIndex::Orphan::Key(name, 0));
        if (first != orphans.end() && first->first.path == name && first->first.record)
            take_out(*slots_[first->second].record, regrowth);
    }
    bind_last_entry(entity, {});
}

// They are in the order of the file, and know their instances.
void Scene::take_in(const std::vector<Record*>& children) {
    Pace pace(2 * children.size());
    for (Record* child : children) {
        pace.step();
        Record& head = *child->links.root;
        PartIndex& index = index_with_records(head);
        index.records.insert(child);
        index.by_parent_id[std::string(child->parent_id)].insert(child);
        child->links.next_child = std::exchange(index.link_to(*child), child);
        Entity& entity = child->links.entity;
        entity = find_child(head, child->node_id);
        if (entity == no_entity || !locked(entity) || record(entity)) {
            entity = add_orphan(head, child->node_id, child, child->node);
            continue;
        }
        slots_[entity].record = child;
        slots_[entity].stored = child->node;
        log_placed(entity);
    }
    for (const Record* child : children)
        if (pace.step(); !locked(child->links.entity)) hang_orphan(child->links.entity);
}

} // namespace diorama::prefab
