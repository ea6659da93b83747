// Changes to single parts of a large instance, which leave the others as they are.
#include "file_change.hpp"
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
        if (record(orphan)) slots_[orphan].order = record(orphan)->order;
        hang_orphan(orphan);
        log_placed(orphan);
    }
    return true;
}

// The child that a new record would be the first to store, or no_entity. `others` are new too, by their ids.
Entity Scene::part_awaiting(const Record& child, const std::map<std::string_view, Entity>& others) const {
    const Record* stored_parent = find_record(child.parent_id);
    const Entity above = stored_parent                      ? stored_parent->links.entity
                         : others.contains(child.parent_id) ? others.at(child.parent_id)
                                                            : no_entity;
    if (above == no_entity || !child.is_expanded_child() || child.id.empty() || others.contains(child.id))
        return no_entity;
    Record& head = *slots_[above].head;
    if (!has_single_parts(head) || !head.node["childOverrides"].empty() ||
        (!head.prefab_id.empty() && head.prefab_id != child.prefab_id))
        return no_entity;
    const Entity entity = find_child(head, child.node_id), namesake = find(child.id);
    const bool is_awaited =
        entity != no_entity && locked(entity) && !record(entity) && node_id(entity) == child.node_id;
    return is_awaited && (namesake == no_entity || namesake == entity) ? entity : no_entity;
}

// A child that the prefab has gained gets its record when it is first edited, and an undo takes that away. False, with
// nothing done, for any other change.
bool Scene::follow_child_records(FileChange& change, const Affected& affected) {
    constexpr std::size_t most = 64;
    if (!affected.reshaped.empty() || !affected.moved.empty() || change.inserted.empty() == change.removed.empty() ||
        change.inserted.size() + change.removed.size() > most ||
        std::ranges::any_of(affected.revalued, &Record::is_instance_root))
        return false;
    std::map<std::string_view, Entity> arriving;
    std::set<Entity> taken;
    for (const FileChange::Entry& entry : change.inserted) {
        const Entity entity = part_awaiting(*entry.record, arriving);
        if (entity == no_entity || !taken.insert(entity).second) return false;
        arriving.emplace(entry.record->id, entity);
    }
    for (const FileChange::Entry& entry : change.removed) {
        const Record& child = *entry.record;
        if (!locked(child.links.entity) || !has_single_parts(*child.links.root)) return false;
        const auto names_it = [&](const FileChange::Entry& other) { return other.record->parent_id == child.id; };
        const auto is_foreign = [&](Entity below) { return slots_[below].head != child.links.root; };
        if (std::cmp_not_equal(std::ranges::count_if(change.removed, names_it),
                               index_of(*child.links.root).stored_below[&child]) ||
            std::ranges::any_of(children(child.links.entity), is_foreign))
            return false;
    }

    structure_revision_ = revision_;
    for (const FileChange::Entry& entry : change.removed) bind_record(entry.record->links.entity, nullptr);
    for (const FileChange::Entry& entry : change.removed) tables_->by_id.erase(entry.record);
    const std::vector<FileChange::Entry> inserted = change.inserted;
    change.flip();
    revalue(change, affected.revalued);
    for (const FileChange::Entry& entry : inserted) register_id(*entry.record);
    for (const FileChange::Entry& entry : inserted) bind_record(arriving.at(entry.record->id), entry.record);
    return true;
}

// Null takes its record away.
void Scene::bind_record(Entity child, Record* record) {
    Slot& slot = slots_[child];
    PartIndex& index = index_of(*slot.head);
    const auto place = index.records.insert(record ? record : slot.record).first;
    Record& own = **place;
    Record*& link = (place == index.records.begin() ? slot.head : *std::prev(place))->links.next_child;
    std::size_t& siblings = index.stored_below[find_record(own.parent_id)];
    if (record) {
        own.links = {.root = slot.head, .next_child = std::exchange(link, record), .entity = child, .visited = true};
        ++siblings;
    } else {
        link = std::exchange(own.links, {}).next_child;
        index.records.erase(place);
        --siblings;
    }
    slot.record = record;
    slot.stored = record ? record->node : JsonNode();
    log_placed(child);
}

} // namespace diorama::prefab
