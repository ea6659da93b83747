// Finds the parts of an instance. They grow as one run of numbers, but those of a large one then come and go singly.
#include "scene_tables.hpp"

#include <numeric>

namespace diorama::prefab {

bool Scene::for_each_part(Entity root, const std::function<bool(Entity)>& take) const {
    const Record* head = slots_[root].head;
    const auto own_from = [&](Entity sibling) {
        while (sibling != no_entity && slots_[sibling].head != head) sibling = next_sibling(sibling);
        return sibling;
    };
    Entity part = root;
    for (std::uint32_t left = role(root) == Role::instance ? head->links.entity_count : 1; take(part);) {
        if (--left == 0) return true;
        Entity next = own_from(first_child(part));
        for (; next == no_entity; part = parent(part)) next = own_from(next_sibling(part));
        part = next;
    }
    return false;
}

std::vector<Entity> Scene::parts(Entity root) const {
    std::vector<Entity> all;
    all.reserve(instance_size(root));
    for_each_part(root, [&](Entity part) { return all.push_back(part), true; });
    return all;
}

Entity Scene::part(Entity root, std::uint32_t node) const {
    const Record& head = *slots_[root].head;
    if (head.links.is_indexed) {
        const std::vector<Entity>& by_node = tables_->indexes.at(&head).by_node;
        return node < by_node.size() ? by_node[node] : no_entity;
    }
    return node < head.links.entity_count && slots_[root + node].node == node ? root + node : no_entity;
}

// In no order.
std::vector<Entity> Scene::slots_of(const Record& head) const {
    std::vector<Entity> all;
    if (!head.links.is_indexed) {
        all.resize(head.links.entity_count);
        std::iota(all.begin(), all.end(), head.links.entity);
        return all;
    }
    const PartIndex& index = tables_->indexes.at(&head);
    all = index.by_node;
    std::erase(all, no_entity);
    for (const auto& orphan : index.orphans) all.push_back(orphan.second);
    return all;
}

Scene::PartIndex& Scene::index_of(Record& head) const {
    if (head.links.is_indexed) return tables_->indexes.at(&head);
    PartIndex index{{head.links.entity}};
    for (Entity entity = head.links.entity + 1; entity < head.links.entity + head.links.entity_count; ++entity) {
        const std::uint32_t node = slots_[entity].node;
        if (node == no_node) {
            index.orphans.insert({{std::string(node_id(entity)), record(entity)}, entity});
            continue;
        }
        index.by_node.resize(std::max<std::size_t>(index.by_node.size(), node + 1), no_entity);
        index.by_node[node] = entity;
    }
    PartIndex& kept = tables_->indexes[&head] = std::move(index);
    head.links.is_indexed = true;
    return kept;
}

Scene::PartIndex& Scene::index_with_records(Record& head) const {
    PartIndex& index = index_of(head);
    for (Record* child = index.records.empty() ? head.links.next_child : nullptr; child;
         child = child->links.next_child) {
        index.records.insert(index.records.end(), child);
        index.by_parent_id[std::string(child->parent_id)].insert(child);
    }
    return index;
}

const Record& Scene::last_record(Entity root) const {
    const PartIndex& index = index_with_records(*slots_[root].head);
    return index.records.empty() ? *slots_[root].head : **index.records.rbegin();
}

std::vector<const Record*> Scene::records_below(Entity part) const {
    const auto& by_parent_id = index_with_records(*slots_[part].head).by_parent_id;
    const auto found = by_parent_id.find(record(part)->id);
    if (found == by_parent_id.end()) return {};
    return {found->second.begin(), found->second.end()};
}

// Null only if it has none.
const Scene::PartIndex* Scene::index_if_orphans(const Record& root) const {
    const Entity first = root.links.entity;
    const bool may_have = root.links.is_indexed || role(first + root.links.entity_count - 1) == Role::orphan;
    return may_have && root.is_instance_root() ? &index_of(*slots_[first].head) : nullptr;
}

// Whether its parts come and go singly. A small instance is quicker to grow again whole.
bool Scene::is_divisible(const Record& head) {
    return head.is_instance_root() && (head.links.is_indexed || head.links.entity_count >= large_prefab_size);
}

} // namespace diorama::prefab
