// Follows what a file comes to store of single parts of a large instance, or ceases to, and leaves the others as they
// are.
#include "file_change.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {
namespace {

constexpr std::size_t most_singles = 64;

// What `longer` has beside `shorter`. Nothing unless it has all of that, in the same order.
std::optional<std::vector<std::string_view>> keys_beside(const std::vector<std::string_view>& longer,
                                                         const std::vector<std::string_view>& shorter) {
    std::vector<std::string_view> more;
    auto next = shorter.begin();
    for (const std::string_view key : longer) {
        if (next != shorter.end() && *next == key) ++next;
        else more.push_back(key);
    }
    return next == shorter.end() && more.size() <= most_singles ? std::optional(more) : std::nullopt;
}

} // namespace

// It hangs nowhere yet.
Entity Scene::add_orphan(Record& head, std::string_view path) {
    PartIndex& index = index_of(head);
    const Entity orphan = index.orphans.emplace(path, allocate(1))->second;
    slots_[orphan] = {.head = &head, .use = slots_[head.links.entity].use, .role = Role::orphan};
    ++head.links.entity_count;
    return orphan;
}

void Scene::remove_orphans(const std::vector<Entity>& orphans) {
    for (const Entity orphan : orphans) {
        Record& head = *slots_[orphan].head;
        index_of(head).orphans.erase(std::string(node_id(orphan)));
        --head.links.entity_count;
        detach(orphan);
    }
    release(orphans);
}

// The instance that has nothing stored yet for a new record's node, or null. `others` are new too, by their ids.
Record* Scene::head_awaiting(const Record& child, const std::map<std::string_view, Record*>& others) const {
    const Record* above = find_record(child.parent_id);
    Record* head = above                              ? slots_[above->links.entity].head
                   : others.contains(child.parent_id) ? others.at(child.parent_id)
                                                      : nullptr;
    if (!head || !child.is_expanded_child() || child.id.empty() || others.contains(child.id) ||
        !has_single_parts(*head) || !head->node["childOverrides"].empty() ||
        (!head->prefab_id.empty() && head->prefab_id != child.prefab_id))
        return nullptr;
    const Entity entity = find_child(*head, child.node_id), namesake = find(child.id);
    const bool is_awaited = entity == no_entity || (!record(entity) && node_id(entity) == child.node_id);
    return is_awaited && (namesake == no_entity || namesake == entity) ? head : nullptr;
}

void Scene::take_record_in(Record& head, Record& child) {
    PartIndex& index = index_with_records(head);
    const auto place = index.records.insert(&child).first;
    index.by_parent_id[std::string(child.parent_id)].insert(&child);
    Record*& link = (place == index.records.begin() ? &head : *std::prev(place))->links.next_child;
    Entity entity = find_child(head, child.node_id);
    if (entity == no_entity) entity = add_orphan(head, child.node_id);
    child.links = {.root = &head, .next_child = std::exchange(link, &child), .entity = entity, .visited = true};
    register_id(child);
    slots_[entity].record = &child;
    slots_[entity].stored = child.node;
    if (role(entity) == Role::orphan) hang_orphan(entity);
    log_placed(entity);
}

// An orphan's entity is left to the caller.
void Scene::take_record_out(Record& child) {
    Record& head = *child.links.root;
    PartIndex& index = index_with_records(head);
    const auto place = index.records.find(&child);
    (place == index.records.begin() ? &head : *std::prev(place))->links.next_child = child.links.next_child;
    index.records.erase(place);
    index.by_parent_id[std::string(child.parent_id)].erase(&child);
    tables_->by_id.erase(&child);
    const Entity entity = std::exchange(child.links, {}).entity;
    if (!locked(entity)) return;
    slots_[entity].record = nullptr;
    slots_[entity].stored = {};
    log_placed(entity);
}

// Records of expanded children that come or go. False, with nothing done, for any other change.
bool Scene::follow_child_records(FileChange& change, const Affected& affected) {
    if (!affected.reshaped.empty() || !affected.moved.empty() || change.inserted.empty() == change.removed.empty() ||
        change.inserted.size() + change.removed.size() > most_singles ||
        std::ranges::any_of(affected.revalued, &Record::is_instance_root))
        return false;
    std::map<std::string_view, Record*> heads;
    std::set<std::pair<const Record*, std::string_view>> paths;
    for (const FileChange::Entry& entry : change.inserted) {
        Record* head = head_awaiting(*entry.record, heads);
        if (!head || !paths.emplace(head, entry.record->node_id).second) return false;
        heads[entry.record->id] = head;
    }
    const auto goes = [&](const Record* record) {
        return std::ranges::count(change.removed, record, &FileChange::Entry::record) > 0;
    };
    std::vector<Entity> orphans;
    for (const FileChange::Entry& entry : change.removed) {
        const Record::Links& links = entry.record->links;
        const auto is_own = [&](Entity below) { return slots_[below].head == links.root; };
        if (!links.root || !has_single_parts(*links.root) || !std::ranges::all_of(records_below(links.entity), goes) ||
            !std::ranges::all_of(children(links.entity), is_own))
            return false;
        if (!locked(links.entity)) orphans.push_back(links.entity);
    }

    structure_revision_ = revision_;
    tables_->steps_left = SIZE_MAX;
    for (const FileChange::Entry& entry : change.removed) take_record_out(*entry.record);
    remove_orphans(orphans);
    const std::vector<FileChange::Entry> inserted = change.inserted;
    change.flip();
    revalue(change, affected.revalued);
    for (const FileChange::Entry& entry : inserted) take_record_in(*heads.at(entry.record->id), *entry.record);
    return true;
}

// The same for the orphans in one instance's "childOverrides".
bool Scene::follow_orphan_entries(FileChange& change, const Affected& affected) {
    if (change.rewritten.size() != 1 || affected.reshaped.empty() || !change.inserted.empty() ||
        !change.removed.empty())
        return false;
    Record &head = *change.rewritten[0].record, &after = *change.rewritten[0].other;
    if (changes_identity(head, after) || head.parent_id != after.parent_id || head.order != after.order ||
        head.links.next_child || !has_single_parts(head))
        return false;
    const auto [old_keys, new_keys] = orphans_across(change, head, after);
    const auto gone = keys_beside(old_keys, new_keys), come = keys_beside(new_keys, old_keys);
    std::vector<Entity> orphans;
    for (const std::string_view key : gone.value_or(std::vector<std::string_view>()))
        orphans.push_back(find_child(head, key));
    const auto is_leaf = [&](Entity orphan) { return first_child(orphan) == no_entity; };
    const auto is_new = [&](std::string_view key) {
        return find_child(head, key) == no_entity && after.node["childOverrides"].all(key).size() == 1;
    };
    if (gone ? !std::ranges::all_of(orphans, is_leaf) : !come || !std::ranges::all_of(*come, is_new)) return false;

    structure_revision_ = revision_;
    tables_->steps_left = SIZE_MAX;
    remove_orphans(std::exchange(orphans, {}));
    for (const std::string_view key : come.value_or(std::vector<std::string_view>()))
        orphans.push_back(add_orphan(head, key));
    change.flip();
    revalue(change, affected.reshaped);
    for (const Entity orphan : orphans) {
        hang_orphan(orphan);
        log_placed(orphan);
    }
    return true;
}

} // namespace diorama::prefab
