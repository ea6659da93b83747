// Keeps the tree in step with its own text, growing again only what a change touches.
#include "file_change.hpp"
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {
namespace {

bool changes_nesting(const FileChange& change) {
    const auto names_another = [](const FileChange::Rewrite& rewrite) {
        return rewrite.record->prefab_id != rewrite.other->prefab_id ||
               rewrite.record->prefab_path() != rewrite.other->prefab_path();
    };
    return std::ranges::any_of(change.rewritten, names_another) ||
           std::ranges::any_of(change.inserted, &Record::uses_prefab, &FileChange::Entry::record) ||
           std::ranges::any_of(change.removed, &Record::uses_prefab, &FileChange::Entry::record);
}

void sort_by_rank(std::vector<Record*>& records) {
    Pace pace = Pace::of_sorting(records.size());
    std::ranges::sort(records, [&](const Record* a, const Record* b) { return pace.step(), a->rank < b->rank; });
}

SharedPartChange parts_of_root(const FileChange::InPlace* change) {
    if (!change) return nullptr;
    return change_between(change->before, change->before.text().root(), change->after, change->after.text().root());
}

bool moves(const Record& before, const Record& after) {
    return before.parent_id != after.parent_id || before.order != after.order;
}

std::vector<std::string_view> orphan_keys(const Record& record, const Prefab* prefab) {
    std::vector<std::string_view> keys;
    for (const JsonNode entry : orphan_entries(record, prefab)) keys.push_back(entry.key());
    return keys;
}

bool is_uprooted(const Record* record) { return record->links.entity == no_entity; }

} // namespace

struct Scene::Regrowth {
    std::vector<Record*> waiting; // uprooted
    std::vector<Record*> loose;   // heads that keep their runs, but must be hung again
    bool has_opened_a_cycle = false;
};

Scene::Scene(Project& project, Path path, JsonText text)
    : project_(project), path_(std::move(path)), is_prefab_(is_prefab_path(path_)), file_(std::move(text)),
      tables_(std::make_unique<Tables>()), text_revision_(project.workspace().next_stamp()) {}

Scene::~Scene() {
    constexpr std::size_t slow_to_free = 100'000;
    if (slots_.size() < slow_to_free) return;
    project_.workspace().disposal().take(
        std::make_shared<std::pair<SceneFile, std::vector<Slot>>>(std::move(file_), std::move(slots_)));
}

bool Scene::changes_identity(const Record& before, const Record& after) const {
    // In a sound tree, a head that only moves keeps its parts.
    return before.id != after.id || (moves(before, after) && (before.is_expanded_child() || !faults_.empty())) ||
           before.prefab_id != after.prefab_id || before.node_id != after.node_id ||
           before.prefab_path() != after.prefab_path();
}

std::array<std::vector<std::string_view>, 2> Scene::orphans_across(const FileChange& change, const Record& before,
                                                                   const Record& after) const {
    const Prefab* used = prefab(before.links.entity);
    const FileChange::InPlace* in_place = change.in_place(&before);
    if (!in_place) return {orphan_keys(before, used), orphan_keys(after, used)};
    // The paths of all its orphans must be read while their text is there.
    index_if_orphans(before);
    Record excerpt;
    read_record(excerpt, in_place->before.text().root());
    return {orphan_keys(excerpt, used), orphan_keys(after, used)};
}

void Scene::apply(std::string_view bytes) {
    if (has_tree() && lags_behind()) catch_up(false);
    FileChange change(file_, bytes);
    Affected affected;
    Pace pace(change.rewritten.size());
    for (const auto& [record, other] : has_tree() ? std::span(change.rewritten) : std::span<FileChange::Rewrite>()) {
        pace.step();
        const auto orphans = orphans_across(change, *record, *other);
        const bool is_reshaped = changes_identity(*record, *other) || orphans[0] != orphans[1];
        (is_reshaped ? affected.reshaped : affected.revalued).push_back(record);
        if (!is_reshaped && moves(*record, *other)) affected.moved.push_back(record);
    }
    const bool nests_anew = is_prefab_ && changes_nesting(change);
    const bool has_new_id = is_prefab_ && change.shell && change.shell->root()["id"].source() != top()["id"].source();
    const auto tell_workspace = [&] {
        Workspace& workspace = project_.workspace();
        text_revision_ = workspace.next_stamp();
        if (is_prefab_) workspace.prefab_changed();
        if (nests_anew) workspace.nesting_changed();
        if (has_new_id) workspace.prefab_id_changed();
    };
    tell_workspace();
    if (!has_tree()) return change.flip();
    const Growing growing(tables_->growing);
    try {
        follow(change, std::move(affected));
    } catch (...) {
        if (change.is_made()) change.flip();
        prefabs_seen_ = 0;
        tell_workspace();
        throw;
    }
}

void Scene::follow(FileChange& change, Affected affected) {
    const std::size_t moving =
        affected.reshaped.size() + affected.moved.size() + change.removed.size() + change.inserted.size();
    if (moving > 0 && (is_too_large() || has_many_free_slots() || moving > file_.records().size() / 4 + 100)) {
        change.flip();
        return rebuild(true);
    }
    begin_revision(false);
    if (moving > 0 && (follow_child_records(change, affected) || follow_orphan_entries(change, affected))) return;
    if (moving > 0) return reshape(change, std::move(affected));
    change.flip();
    revalue(change, affected.revalued);
}

void Scene::revalue(const FileChange& change, const std::vector<Record*>& records) {
    Pace pace(records.size());
    for (Record* record : records) {
        pace.step();
        const Entity entity = record->links.entity;
        if (entity == no_entity) continue;
        slots_[entity].stored = record->node;
        if (slots_[entity].head == record) slots_[entity].order = record->order;
        if (role(entity) == Role::instance) revalue_instance(change, *record);
        else log(entity, parts_of_root(change.in_place(record)));
    }
}

void Scene::revalue_instance(const FileChange& change, Record& head) {
    const FileChange::InPlace* in_place = change.in_place(&head);
    const bool is_followed = in_place && !head.links.has_repeated_child &&
                             follow_child_overrides(head, in_place->before, in_place->after, in_place->rewrite);
    if (!is_followed) bind_child_overrides(head);
    else if (in_place->is_among_children) return;
    log(head.links.entity, parts_of_root(in_place));
    if (!in_place || in_place->before.text().root()["name"].source() != head.node["name"].source()) log_orphans(head);
}

// A change may make or mend the faults of records that it does not touch. Those that share an id join `reshaped`.
void Scene::disturb_faults(const FileChange& change, std::vector<Record*>& reshaped, Regrowth& regrowth) {
    boost::unordered_flat_set<std::size_t> keys;
    Pace pace(change.inserted.size() + change.rewritten.size() + change.removed.size() + faults_.size());
    const auto disturb = [&](const Record& record) {
        pace.step();
        if (!faults_.empty()) keys.insert(key_of_id(record.id));
    };
    const auto arrive = [&](const Record& record) {
        disturb(record);
        if (Record* namesake = find_record(record.id)) reshaped.push_back(namesake);
    };
    for (const FileChange::Entry& entry : change.inserted) arrive(*entry.record);
    for (const auto& [record, other] : change.rewritten) {
        if (record->id != other->id) arrive(*other);
    }
    for (const Record* record : reshaped) disturb(*record);
    for (const FileChange::Entry& entry : change.removed) disturb(*entry.record);
    std::erase_if(faults_, [&](const TreeFault& fault) {
        if (!keys.contains(fault.key)) return false;
        pace.step();
        uproot(*fault.record, regrowth);
        if (fault.kind != TreeFault::Kind::duplicate_id) return true;
        reshaped.insert(reshaped.end(),
                        {file_.records()[file_.position(*fault.record)], find_record(fault.record->id)});
        return true;
    });
}

// Uproots what the change touches and grows it again, so that the tree and its faults come out as on loading.
void Scene::reshape(FileChange& change, Affected affected) {
    structure_revision_ = revision_;
    std::vector<Record*>& reshaped = affected.reshaped;
    Regrowth regrowth{.loose = std::move(affected.moved)};
    static const SharedPartChange no_parts = std::make_shared<PartChange>();
    for (const Record* head : regrowth.loose) {
        detach(head->links.entity);
        log_placed(head->links.entity, no_parts);
    }
    disturb_faults(change, reshaped, regrowth);
    Pace pace(2 * reshaped.size() + change.removed.size() + change.inserted.size());
    const auto leave = [&](Record* record) {
        pace.step();
        uproot(*record, regrowth);
        if (find_record(record->id) == record) tables_->by_id.erase(record);
    };
    std::ranges::for_each(reshaped, leave);
    for (const FileChange::Entry& entry : change.removed) leave(entry.record);

    for (const FileChange::Entry& entry : change.removed) entry.record->links.waiting = false;
    const auto is_removed = [](const Record* record) { return !record->links.waiting; };
    std::erase_if(regrowth.waiting, is_removed);
    std::erase_if(reshaped, is_removed);
    std::erase_if(regrowth.loose, is_uprooted);

    std::vector<Record*> arriving(change.inserted.size());
    std::ranges::transform(change.inserted, arriving.begin(), &FileChange::Entry::record);
    change.flip();
    revalue(change, affected.revalued);
    regrowth.waiting.insert(regrowth.waiting.end(), arriving.begin(), arriving.end());
    arriving.insert(arriving.end(), reshaped.begin(), reshaped.end());
    sort_by_rank(arriving);
    arriving.erase(std::unique(arriving.begin(), arriving.end()), arriving.end());
    for (Record* record : arriving) {
        pace.step();
        register_id(*record);
    }
    spread_uprooting(regrowth);

    std::vector<Record*>& waiting = regrowth.waiting;
    std::erase_if(regrowth.loose, is_uprooted);
    for (Record* record : waiting) record->links.waiting = false;
    for (Record* record : regrowth.loose) record->links.waiting = true;
    std::erase_if(faults_, [](const TreeFault& fault) {
        return fault.kind != TreeFault::Kind::duplicate_id &&
               (is_uprooted(fault.record) || fault.record->links.waiting);
    });
    sort_by_rank(waiting);
    link(waiting);
    waiting.insert(waiting.end(), regrowth.loose.begin(), regrowth.loose.end());
    grow(waiting);
    // Which instances are left out depends on all before them.
    if (is_too_large()) rebuild(true);
}

// A stray child that is loose may now have an instance, and an instance that gains a child must grow again.
void Scene::spread_uprooting(Regrowth& regrowth) {
    std::size_t loose_done = 0, waiting_done = 0;
    Pace pace(regrowth.waiting.size() + regrowth.loose.size());
    for (loosen_opened_cycles(regrowth); loose_done < regrowth.loose.size() || waiting_done < regrowth.waiting.size();
         loosen_opened_cycles(regrowth)) {
        const bool has_loose = loose_done < regrowth.loose.size();
        while (loose_done < regrowth.loose.size()) {
            pace.step();
            const Record& head = *regrowth.loose[loose_done++];
            if (head.is_expanded_child()) uproot(head, regrowth);
        }
        while (!has_loose && waiting_done < regrowth.waiting.size()) {
            pace.step();
            Record& record = *regrowth.waiting[waiting_done++];
            if (!record.is_expanded_child()) continue;
            find_root(record);
            if (record.links.root) uproot(*record.links.root, regrowth);
        }
    }
}

// The record at which a cycle was cut stands at the top level. Once the cycle is no longer whole, it is hung again.
void Scene::loosen_opened_cycles(Regrowth& regrowth) {
    if (!std::exchange(regrowth.has_opened_a_cycle, false)) return;
    std::erase_if(faults_, [&](const TreeFault& fault) {
        if (fault.kind != TreeFault::Kind::parent_cycle) return false;
        const Entity cut = fault.record->links.entity;
        if (cut == no_entity) return true;
        Entity above = find(fault.record->parent_id);
        while (above != no_entity && above != cut) above = parent(above);
        if (above == cut) return false;
        detach(cut);
        log_placed(cut);
        regrowth.loose.push_back(slots_[cut].head);
        return true;
    });
}

// Those that are not parts of the same instance join `loose`.
void Scene::loosen_children(Entity entity, std::vector<Record*>& loose) {
    Pace pace(size_);
    for (Entity child = first_child(entity), next = 0; child != no_entity; child = next) {
        pace.step();
        next = next_sibling(child);
        if (slots_[child].head == slots_[entity].head) continue;
        detach(child);
        log_placed(child);
        loose.push_back(slots_[child].head);
    }
}

// Frees the parts that hold a record. Their records join `waiting`, and other heads that hung on them join `loose`.
void Scene::uproot(const Record& record, Regrowth& regrowth) {
    if (record.links.entity == no_entity) return;
    Record* head = slots_[record.links.entity].head;
    const Entity first = head->links.entity;
    if (slots_[first].use) slots_[first].use->heads.erase(head);
    if (tables_->in_cycles.erase(head) != 0) regrowth.has_opened_a_cycle = true;
    detach(first);
    std::vector<Entity> parts = slots_of(*head);
    for (const Entity part : parts) loosen_children(part, regrowth.loose);
    tables_->indexes.erase(head);
    release(std::move(parts));
    for (Record* part = head; part != nullptr;) {
        regrowth.waiting.push_back(part);
        part = std::exchange(part->links, {.waiting = true}).next_child;
    }
}

} // namespace diorama::prefab
