// Reading the tree, and finding entities by id.
#include "pace.hpp"
#include "scene_tables.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {

Form Scene::form() const {
    const auto [expanded_children, roots_with_overrides, roots_with_path] = file_.census();
    if (expanded_children == 0)
        return roots_with_overrides + roots_with_path > 0 || project_.is_game() ? Form::compact : Form::expanded;
    if (roots_with_overrides == 0) return Form::expanded;
    // Of both forms, the first counts.
    const auto shows_form = [](const Record* record) {
        return record->is_expanded_child() ||
               (record->is_instance_root() && record->has_child_overrides && !record->links.next_child);
    };
    return (*std::ranges::find_if(file_.records(), shows_form))->is_expanded_child() ? Form::expanded : Form::compact;
}

Entity Scene::next_in_tree(Entity entity, Entity within) const {
    if (first_child(entity) != no_entity) return first_child(entity);
    while (entity != within && next_sibling(entity) == no_entity) entity = parent(entity);
    return entity == within ? no_entity : next_sibling(entity);
}

std::vector<Entity> Scene::children(Entity entity) const {
    std::vector<Entity> found;
    for (Entity child = first_child(entity); child != no_entity; child = next_sibling(child)) found.push_back(child);
    return found;
}

std::vector<Entity> Scene::subtree(Entity entity) const {
    std::vector<Entity> found;
    if (entity == no_entity) found.reserve(size_);
    else found.push_back(entity);
    for (Entity next = first_child(entity); next != no_entity; next = next_in_tree(next, entity)) found.push_back(next);
    return found;
}

std::vector<Entity> Scene::outermost(std::span<const Entity> entities) const {
    if (entities.size() <= 1) return {entities.begin(), entities.end()};
    if (entities.size() > size_ / 64) {
        std::vector<bool> is_chosen(slots_.size());
        for (const Entity entity : entities) is_chosen[entity] = true;
        std::vector<Entity> found;
        Pace pace(size_);
        for (Entity entity = first_child(no_entity); entity != no_entity;) {
            pace.step();
            if (!is_chosen[entity]) {
                entity = next_in_tree(entity);
                continue;
            }
            found.push_back(entity);
            while (entity != no_entity && next_sibling(entity) == no_entity) entity = parent(entity);
            if (entity != no_entity) entity = next_sibling(entity);
        }
        return found;
    }
    // For a few, only the branches that lead to them are walked.
    const std::unordered_set<Entity> chosen(entities.begin(), entities.end());
    std::unordered_set<Entity> seen;
    std::unordered_map<Entity, std::vector<Entity>> branches;
    for (Entity entity : entities) {
        for (; entity != no_entity && seen.insert(entity).second; entity = parent(entity)) {
            branches[parent(entity)].push_back(entity);
        }
    }
    std::vector<Entity> found, pending{no_entity};
    while (!pending.empty()) {
        const Entity entity = pending.back();
        pending.pop_back();
        if (chosen.contains(entity)) {
            found.push_back(entity);
            continue;
        }
        std::vector<Entity>& below = branches[entity];
        std::ranges::sort(below, [this](Entity a, Entity b) { return sorts_before(b, a); });
        pending.insert(pending.end(), below.begin(), below.end());
    }
    return found;
}

Record* Scene::find_record(std::string_view id) const {
    const auto found = tables_->by_id.find(id);
    return found == tables_->by_id.end() ? nullptr : *found;
}

Record* Scene::find_instance_by_prefix(std::string_view id) const {
    for (std::size_t slash = id.rfind('/'); slash != std::string_view::npos; slash = id.rfind('/')) {
        id = id.substr(0, slash);
        Record* record = find_record(id);
        if (record && record->is_instance_root()) return record;
    }
    return nullptr;
}

std::string Scene::id(Entity entity) const {
    const Slot& slot = slots_[entity];
    if (!slot.record) {
        std::string composed = id(slot.head->links.entity).append("/").append(node_id(entity));
        // The instance "a/b" and its node "c" come before the instance "a" and its node "b/c".
        const bool is_nested = node_id(entity).find('/') != std::string_view::npos;
        const Record* nearest = is_nested ? find_instance_by_prefix(composed) : nullptr;
        if (nearest && nearest != slot.head ? find(composed) == entity : !find_record(composed)) return composed;
        return fmt::format("{}#{}/{}", slot.head->id, file_.position(*slot.head), node_id(entity));
    }
    if (!slot.record->id.empty() && (faults_.empty() || find_record(slot.record->id) == slot.record)) {
        return std::string(slot.record->id);
    }
    return fmt::format("{}#{}", slot.record->id, file_.position(*slot.record));
}

Entity Scene::find_child(const Record& root, std::string_view path) const {
    const Entity first = root.links.entity;
    if (!root.is_instance_root() || first == no_entity) return no_entity;
    const Prefab* used = prefab(first);
    if (const std::uint32_t number = child_number(used, path); number != no_node) return part(first, number);
    const PartIndex* index = index_if_orphans(root);
    return index ? index->last_orphan(path) : no_entity;
}

Entity Scene::find(std::string_view id) const {
    if (const Record* record = find_record(id)) return record->links.entity;
    for (const Record* root = find_instance_by_prefix(id); root; root = find_instance_by_prefix(root->id)) {
        if (const Entity child = find_child(*root, id.substr(root->id.size() + 1)); child != no_entity) return child;
    }
    // The record's id and the node's may each hold a "#" too.
    for (std::size_t hash = id.find('#'); hash != std::string_view::npos; hash = id.find('#', hash + 1)) {
        const std::size_t end = std::min(id.find('/', hash), id.size());
        const auto position = static_cast<std::size_t>(parse_integer(id.substr(hash + 1, end - hash - 1)).value_or(-1));
        if (position >= file_.records().size() || file_.records()[position]->id != id.substr(0, hash)) continue;
        const Record& record = *file_.records()[position];
        return end == id.size() ? record.links.entity : find_child(record, id.substr(end + 1));
    }
    return no_entity;
}

Entity Scene::at(std::string_view id) const {
    const Entity entity = find(id);
    if (entity == no_entity) fail("{} has no entity with the id '{}'", path_.filename().string(), id);
    return entity;
}

Entity Scene::prefab_root() const {
    for (const Record* record : file_.records()) {
        if (record->parent_id.empty()) return record->links.entity;
    }
    return no_entity;
}

std::string_view Scene::name(Entity entity) const {
    const PrefabNode* from = node(entity);
    const std::string_view fallback = from                           ? from->name
                                      : role(entity) == Role::orphan ? node_id(entity)
                                                                     : prefab_id(entity);
    return stored(entity)["name"].text_or(fallback);
}

bool Scene::active(Entity entity) const {
    const PrefabNode* from = node(entity);
    return stored(entity)["active"].boolean_or(!from || from->active);
}

bool Scene::broken(Entity entity) const {
    const PrefabNode* from = node(entity);
    return from ? from->broken : role(entity) != Role::plain;
}

Entity Scene::instance_root(Entity entity) const {
    const Record* head = slots_[entity].head;
    return head->is_instance_root() ? head->links.entity : no_entity;
}

const Prefab* Scene::prefab(Entity entity) const {
    const Use* use = slots_[entity].use;
    return use ? use->found.prefab.get() : nullptr;
}

const PrefabNode* Scene::node(Entity entity) const {
    const Slot& slot = slots_[entity];
    return slot.node == UINT32_MAX ? nullptr : &slot.use->found.prefab->nodes[slot.node];
}

std::string_view Scene::prefab_id(Entity entity) const {
    const Prefab* used = prefab(entity);
    return used ? used->id : slots_[entity].head->prefab_id;
}

std::string_view Scene::node_id(Entity entity) const {
    const Slot& slot = slots_[entity];
    if (slot.role == Role::child) return node(entity)->path;
    if (slot.role != Role::orphan) return {};
    return slot.record ? slot.record->node_id : slot.stored.key();
}

std::string_view Scene::prefab_fault(Entity entity) const {
    const Use* use = slots_[entity].use;
    return use ? std::string_view(use->found.fault) : "";
}

} // namespace diorama::prefab
