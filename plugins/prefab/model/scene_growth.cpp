// Grows the tree from the records.
// A head is a record that is not an instance's expanded child. Each head grows one run of consecutive entities.
#include "pace.hpp"
#include "scene_tables.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

std::uint32_t node_number(const Prefab* prefab, std::string_view path) {
    const PrefabNode* node = prefab ? prefab->find_node(path) : nullptr;
    return node ? prefab->number_of(*node) : no_node;
}

// A pass over a large file mostly waits for memory, so it asks early for the records that it is coming to.
[[gnu::always_inline]] inline void fetch_ahead(const std::vector<Record*>& records, std::size_t position,
                                               std::ptrdiff_t direction = 1) {
    const std::size_t nearer = position + 12 * direction, further = position + 24 * direction;
    if (further >= records.size()) return;
    for (const void* address :
         std::initializer_list<const void*>{records[further], &records[further]->rank, &records[further]->links.entity,
                                            records[nearer]->id.data(), records[nearer]->node_id.data()}) {
        __builtin_prefetch(address);
    }
}

} // namespace

std::uint32_t child_number(const Prefab* prefab, std::string_view path) {
    const std::uint32_t number = node_number(prefab, path);
    return number == 0 ? no_node : number;
}

int last_order(const Prefab* prefab) {
    if (!prefab || !prefab->has_children()) return 0;
    const PrefabNode* last = &prefab->at(prefab->size() - 1);
    while (last->parent != 0) last = &prefab->nodes[last->parent];
    return last->order;
}

const Scene::Use& Scene::use_of(const Record& record) {
    const auto found = tables_->uses.find({record.prefab_id, record.prefab_path()});
    if (found != tables_->uses.end()) return *found->second;
    auto use = std::make_unique<Use>(Use{std::string(record.prefab_id), std::string(record.prefab_path()), {}});
    use->found = find_prefab(*use);
    use->followed = use->found.change_count();
    auto& kept = tables_->uses[{use->id, use->path}];
    kept = std::move(use);
    return *kept;
}

void Scene::rebuild(bool relink) {
    begin_revision(true);
    structure_revision_ = revision_;
    slots_.clear();
    slots_.reserve(file_.records().size() * 3 / 2);
    top_ = {};
    size_ = 0;
    is_too_large_ = false;
    tables_->free_runs.clear();
    tables_->unsorted.clear();
    tables_->chain.clear();
    tables_->next_in_cycle.clear();
    tables_->indexes.clear();
    for (const auto& use : tables_->uses) use.second->heads.clear();
    std::erase_if(faults_, [&](const TreeFault& fault) {
        return relink || (fault.kind != TreeFault::Kind::duplicate_id && fault.kind != TreeFault::Kind::stray_child);
    });
    if (relink) {
        tables_->by_id.clear();
        tables_->by_id.reserve(file_.records().size() + std::min<std::size_t>(file_.records().size(), 1000));
        std::size_t position = 0;
        Pace pace(file_.records().size());
        for (Record* record : file_.records()) {
            pace.step();
            fetch_ahead(file_.records(), position++);
            record->links = {};
            register_id(*record);
        }
        link(file_.records());
    }
    grow(file_.records());
}

void Scene::register_id(Record& record) {
    if (!record.id.empty() && !tables_->by_id.insert(&record).second)
        faults_.insert({TreeFault::Kind::duplicate_id, &record});
}

void Scene::link(const std::vector<Record*>& records) {
    Pace pace(records.size());
    for (std::size_t left = records.size(); left > 0; --left) {
        pace.step();
        fetch_ahead(records, left - 1, -1);
        Record& record = *records[left - 1];
        if (!record.is_expanded_child()) continue;
        find_root(record);
        if (Record* root = record.links.root) record.links.next_child = std::exchange(root->links.next_child, &record);
        else faults_.insert({TreeFault::Kind::stray_child, &record});
    }
}

// An expanded child belongs to the instance that its stored parents lead up to.
void Scene::find_root(Record& child) {
    std::vector<Record*>& chain = tables_->chain;
    Record* above = &child;
    while (above && above->is_expanded_child() && !above->links.visited) {
        above->links.visited = true;
        chain.push_back(above);
        const std::string_view parent_id = above->parent_id;
        above = find_record(parent_id);
        if (!above) above = find_instance_by_prefix(parent_id);
    }
    Record* root = above && !above->is_instance_root() ? above->links.root : above;
    for (; !chain.empty(); chain.pop_back()) {
        if (root && !root->prefab_id.empty() && root->prefab_id != chain.back()->prefab_id) root = nullptr;
        chain.back()->links.root = root;
    }
}

// Loose heads are only hung again.
void Scene::grow(const std::vector<Record*>& records) {
    std::vector<Record*> heads;
    std::size_t position = 0, next_report = size_ + 1024;
    for (Record* record : records) {
        // One record may grow many entities.
        if (size_ >= next_report) {
            checkpoint(position, records.size());
            next_report = size_ + 1024;
        }
        fetch_ahead(records, position++);
        if (record->links.root) continue;
        heads.push_back(record);
        if (!std::exchange(record->links.is_loose, false)) grow_one(*record);
    }
    Pace pace(heads.size());
    for (Record* head : heads) {
        pace.step();
        hang(*head);
    }
    break_cycles(heads);
    sort_unsorted();
}

Entity Scene::allocate(std::uint32_t count) {
    size_ += count;
    const auto free = tables_->free_runs.find(count);
    if (free == tables_->free_runs.end() || free->second.empty()) {
        slots_.resize(slots_.size() + count);
        return static_cast<Entity>(slots_.size() - count);
    }
    const Entity first = free->second.back();
    free->second.pop_back();
    return first;
}

void Scene::release(std::vector<Entity> entities) {
    std::ranges::sort(entities);
    size_ -= entities.size();
    for (std::size_t first = 0, end = 1; first < entities.size(); ++end) {
        slots_[entities[end - 1]] = {};
        log_placed(entities[end - 1]);
        if (end < entities.size() && entities[end] == entities[end - 1] + 1) continue;
        tables_->free_runs[static_cast<std::uint32_t>(end - first)].push_back(entities[first]);
        first = end;
    }
}

void Scene::grow_one(Record& head) {
    const Use* use = head.uses_prefab() ? &use_of(head) : nullptr;
    if (use) use->heads.insert(&head);
    const std::size_t limit = is_prefab_ ? prefab_node_limit : entity_limit;
    if (use && use->found.prefab && size_ + use->found.prefab->size() > limit) {
        tables_->too_large.found.fault = fmt::format("The file resolves to more than {} entities", limit);
        is_too_large_ = true;
        use = &tables_->too_large;
    }
    const Prefab* used = use ? use->found.prefab.get() : nullptr;
    const bool is_root = head.is_instance_root();
    const auto node_count = static_cast<std::uint32_t>(is_root && used ? used->size() : 1);

    // Each stored child takes its node's place in the run. Those with none, or one already taken, go after.
    std::vector<Record*>& stored = tables_->chain;
    stored.assign(node_count, nullptr);
    stored[0] = &head;
    ChildNumbers numbers{used};
    for (Record* child = head.links.next_child; child; child = child->links.next_child) {
        const std::uint32_t number = numbers.of(child->node_id);
        if (number != no_node && !stored[used->position_of(number)]) stored[used->position_of(number)] = child;
        else stored.push_back(child);
    }
    const std::vector<JsonNode> entries = orphan_entries(head, used);
    const auto count = static_cast<std::uint32_t>(stored.size() + entries.size());
    const Entity first = allocate(count);
    head.links.entity_count = count;
    head.links.is_indexed = false;
    for (std::uint32_t position = 0; position < count; ++position) {
        Slot& slot = slots_[first + position];
        slot.head = &head;
        slot.use = use;
        slot.role = position < node_count ? Role::child : Role::orphan;
        slot.record = position < stored.size() ? stored[position] : nullptr;
        if (slot.record) {
            slot.record->links.entity = first + position;
            slot.stored = slot.record->node;
            slot.order = slot.record->order;
        } else if (position >= stored.size()) {
            slot.stored = entries[position - stored.size()];
        }
        if (position > 0 && position < node_count) {
            const PrefabNode& node = used->at(position);
            slot.node = used->number_of(node);
            slot.order = node.order;
            attach(first + position, first + used->position_of(node.parent));
        }
        log_placed(first + position);
    }
    stored.clear();
    slots_[first].role = is_root ? Role::instance : use ? Role::orphan : Role::plain;
    if (used) slots_[first].node = is_root ? 0 : node_number(used, head.node_id);
    if (is_root && used && !used->order.empty()) index_of(head);
    for (Entity orphan = first + node_count; orphan < first + count; ++orphan) hang_orphan(orphan);
    if (head.has_child_overrides && is_root) bind_entries(head);
}

void Scene::hang_orphan(Entity orphan) {
    Slot& slot = slots_[orphan];
    const Entity root = slot.head->links.entity;
    Entity above = root;
    slot.order = slot.record ? slot.record->order : last_order(prefab(root));
    if (!slot.record) return attach(orphan, root);
    if (const Record* parent = find_record(slot.record->parent_id)) {
        above = parent->links.entity;
    } else if (const auto number = child_number(prefab(root), slot.record->parent_id.substr(slot.head->id.size() + 1));
               number != no_node) {
        above = part(root, number);
    }
    attach(orphan, above);
}

void Scene::hang(Record& head) {
    // A stored parent is never "ID#POSITION", which would change its meaning as records come and go.
    const Record* parent = head.parent_id.empty() ? nullptr : find_record(head.parent_id);
    Entity above = parent                                    ? parent->links.entity
                   : find_instance_by_prefix(head.parent_id) ? find(head.parent_id)
                                                             : no_entity;
    if (above == no_entity && !head.parent_id.empty()) {
        faults_.insert({TreeFault::Kind::missing_parent, &head});
        if (const Record* root = find_instance_by_prefix(head.parent_id)) above = root->links.entity;
    }
    if (above != no_entity && slots_[above].head == &head) {
        faults_.insert({TreeFault::Kind::parent_cycle, &head});
        above = no_entity;
    }
    attach(head.links.entity, above);
}

void Scene::break_cycles(const std::vector<Record*>& heads) {
    enum : std::uint8_t { unseen, climbing, rooted };
    std::vector<Entity> seen;
    Pace pace(heads.size());
    for (Record* start : heads) {
        pace.step();
        const std::size_t from = seen.size();
        Entity entity = start->links.entity;
        if (parent(entity) == no_entity) continue;
        while (entity != no_entity && slots_[entity].mark == unseen) {
            pace.step();
            slots_[entity].mark = climbing;
            seen.push_back(entity);
            const Entity above = parent(entity);
            entity = above == no_entity ? no_entity : slots_[above].head->links.entity;
        }
        if (entity != no_entity && slots_[entity].mark == climbing) {
            // It is cut at its first record, so that the cut does not depend on what else hangs on it.
            Record* previous = slots_[seen.back()].head;
            for (const Entity member : std::span(
                     std::find(seen.begin() + static_cast<std::ptrdiff_t>(from), seen.end(), entity), seen.end())) {
                previous = tables_->next_in_cycle[previous] = slots_[member].head;
                if (slots_[member].head->rank < slots_[entity].head->rank) entity = member;
            }
            faults_.insert({TreeFault::Kind::parent_cycle, slots_[entity].head});
            detach(entity);
            attach(entity, no_entity);
            log_placed(entity);
        }
        for (const Entity passed : std::span(seen).subspan(from)) slots_[passed].mark = rooted;
    }
    for (const Entity passed : seen) slots_[passed].mark = unseen;
}

} // namespace diorama::prefab
