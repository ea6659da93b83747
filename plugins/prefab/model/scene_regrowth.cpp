// Takes what a change touches out of the tree and grows it again, so that the tree and its faults come out as on
// loading. A record is uprooted if it loses its entity, and a head is loose if it only loses its place.
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {
namespace {

using FaultKind = TreeFault::Kind;

void sort_by_rank(std::vector<Record*>& records) {
    Pace pace = Pace::of_sorting(records.size());
    std::ranges::sort(records, [&](const Record* a, const Record* b) { return pace.step(), a->rank < b->rank; });
}

} // namespace

void Scene::reshape(FileChange& change, const Affected& affected, Regrowth regrowth) {
    Pace pace(affected.moved.size() + 2 * affected.reshaped.size() + change.removed.size() + change.inserted.size());
    static const SharedParts no_parts = std::make_shared<Parts>();
    for (Record* head : affected.moved) pace.step(), loosen(*head, regrowth, no_parts);
    for (Record* record : affected.reshaped) pace.step(), leave(*record, regrowth);
    for (const FileChange::Entry& entry : change.removed) {
        pace.step();
        leave(*entry.record, regrowth);
        entry.record->links.is_removed = true;
    }
    std::vector<Record*>& waiting = regrowth.waiting;
    std::erase_if(waiting, [](const Record* record) { return record->links.is_removed; });
    std::vector<Record*> arriving = affected.reshaped;
    for (const FileChange::Entry& entry : change.inserted) waiting.push_back(arriving.emplace_back(entry.record));

    change.flip();
    revalue(change, affected, regrowth);
    for (const std::string& id : regrowth.freed_ids) {
        const auto heir = faults_.lower_bound(TreeFault::Key(FaultKind::duplicate_id, id, 0));
        if (heir == faults_.end() || heir->kind != FaultKind::duplicate_id || heir->id() != id) continue;
        uproot(*arriving.emplace_back(faults_.extract(heir).value().record), regrowth);
    }
    for (Record* record : arriving) pace.step(), arrive(*record, regrowth);
    spread_uprooting(regrowth);

    sort_by_rank(waiting);
    const auto is_single = [](const Record* record) { return record->links.root && !is_uprooted(record->links.root); };
    std::vector<Record*> singles;
    std::ranges::copy_if(waiting, std::back_inserter(singles), is_single);
    std::erase_if(waiting, is_single);
    take_in(singles);
    link(waiting);
    std::ranges::remove_copy_if(regrowth.loose, std::back_inserter(waiting), is_uprooted);
    grow(waiting);
    // Which instances are left out depends on all before them.
    if (is_too_large() && structure_revision_ == revision_) rebuild(true);
}

void Scene::leave(Record& record, Regrowth& regrowth) {
    uproot(record, regrowth);
    if (faults_.erase({FaultKind::duplicate_id, &record}) != 0 || record.id.empty()) return;
    tables_->by_id.erase(&record);
    if (!faults_.empty()) regrowth.freed_ids.emplace_back(record.id);
}

// Of those that share an id, the first in the file has it.
void Scene::arrive(Record& record, Regrowth& regrowth) {
    Record* holder = find_record(record.id);
    if (record.id.empty() || (holder && holder->rank < record.rank)) return register_id(record);
    if (holder) {
        uproot(*holder, regrowth);
        tables_->by_id.erase(holder);
        faults_.insert({FaultKind::duplicate_id, holder});
    }
    disturb_id(record.id, regrowth);
    disturb_ids_below(record, regrowth);
    register_id(record);
}

// A stray child that is loose may now have an instance, and a small instance that gains a child must grow again.
void Scene::spread_uprooting(Regrowth& regrowth) {
    Pace pace(regrowth.waiting.size() + regrowth.loose.size());
    for (std::size_t loose_done = 0, waiting_done = 0;; pace.step()) {
        if (loose_done < regrowth.loose.size()) {
            if (Record& head = *regrowth.loose[loose_done++]; head.is_expanded_child()) uproot(head, regrowth);
        } else if (!regrowth.vacant.empty()) {
            const auto [head, node] = regrowth.vacant.back();
            regrowth.vacant.pop_back();
            refill(*head, node, regrowth);
        } else if (waiting_done < regrowth.waiting.size()) {
            Record& record = *regrowth.waiting[waiting_done++];
            if (record.is_expanded_child()) find_root(record);
            if (Record* root = record.links.root; root && is_divisible(*root)) make_way(record, regrowth);
            else if (root) uproot(*root, regrowth);
        } else {
            return;
        }
    }
}

// With it go the records of its instance, or of a large one only those below it.
void Scene::uproot(Record& record, Regrowth& regrowth) {
    if (is_uprooted(&record)) return;
    Record* head = slots_[record.links.entity].head;
    if (head != &record && is_divisible(*head)) return take_out(record, regrowth);
    const Entity first = head->links.entity;
    if (slots_[first].use) slots_[first].use->heads.erase(head);
    forget_place(*head, regrowth);
    faults_.erase({FaultKind::stray_child, head});
    std::vector<Entity> parts = slots_of(*head);
    for (const Entity part : parts) loosen_children(part, regrowth);
    tables_->indexes.erase(head);
    release(std::move(parts));
    for (Record* part = head; part != nullptr; part = std::exchange(part->links, {}).next_child)
        regrowth.waiting.push_back(part);
    disturb_ids_below(*head, regrowth);
}

void Scene::loosen(Record& head, Regrowth& regrowth, SharedParts parts) {
    if (std::exchange(head.links.is_loose, true)) return;
    regrowth.loose.push_back(&head);
    log_placed(head.links.entity, std::move(parts));
    forget_place(head, regrowth);
}

// Those that are not parts of the same instance.
void Scene::loosen_children(Entity entity, Regrowth& regrowth) {
    Pace pace(size_);
    for (Entity child = first_child(entity), next = 0; child != no_entity; child = next) {
        pace.step();
        next = next_sibling(child);
        if (slots_[child].head != slots_[entity].head) loosen(*slots_[child].head, regrowth);
    }
}

// Those that do not hang on the parent that they name.
void Scene::loosen_faulty(std::string_view parent_id, bool is_prefix, Regrowth& regrowth) {
    for (const FaultKind kind : {FaultKind::missing_parent, FaultKind::parent_cycle}) {
        for (Pace pace(faults_.size());; pace.step()) {
            const auto fault = faults_.lower_bound(TreeFault::Key(kind, parent_id, 0));
            if (fault == faults_.end() || fault->kind != kind) break;
            if (is_prefix ? !fault->id().starts_with(parent_id) : fault->id() != parent_id) break;
            loosen(*fault->record, regrowth);
        }
    }
}

// The head at which a cycle was cut stands at the top level. Once the cycle is no longer whole, it is hung again.
void Scene::forget_place(Record& head, Regrowth& regrowth) {
    detach(head.links.entity);
    faults_.erase({FaultKind::missing_parent, &head});
    faults_.erase({FaultKind::parent_cycle, &head});
    Record* cut = nullptr;
    for (Record* member = &head; tables_->next_in_cycle.contains(member);) {
        member = tables_->next_in_cycle.extract(member).mapped();
        if (faults_.contains({FaultKind::parent_cycle, member})) cut = member;
    }
    if (cut) loosen(*cut, regrowth);
}

// Before an id comes to name something else.
void Scene::disturb_id(std::string_view id, Regrowth& regrowth) {
    loosen_faulty(id, false, regrowth);
    Record* root = find_instance_by_prefix(id);
    if (!root || is_uprooted(root) || find_record(id)) return;
    if (const Entity part = find(id); part != no_entity) loosen_children(part, regrowth);
    const Record* child = is_divisible(*root) ? nullptr : root->links.next_child;
    while (child && child->parent_id != id) child = child->links.next_child;
    if (!child && !is_divisible(*root)) return;
    const auto& by_parent_id = index_with_records(*root).by_parent_id;
    for (const auto below = by_parent_id.find(id); below != by_parent_id.end() && !below->second.empty();)
        take_out(**below->second.begin(), regrowth);
}

// The same for all that an instance's parts may answer to. Those of "a/b" may be taken from the instance "a".
void Scene::disturb_ids_below(const Record& root, Regrowth& regrowth) {
    if (!root.is_instance_root()) return;
    if (!faults_.empty()) loosen_faulty(composed_id(root, ""), true, regrowth);
    if (Record* outer = find_instance_by_prefix(root.id)) uproot(*outer, regrowth);
}

} // namespace diorama::prefab
