// Keeps the tree in step with its own text.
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

SharedParts parts_of_root(const FileChange::InPlace* change) {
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

} // namespace

Scene::Scene(Project& project, Path path, JsonText text)
    : project_(project), path_(std::move(path)), is_prefab_(is_prefab_path(path_)), file_(std::move(text)),
      tables_(std::make_unique<Tables>()), text_revision_(project.workspace().next_stamp()) {}

Scene::~Scene() {
    constexpr std::size_t slow_to_free = 100'000;
    if (slots_.size() < slow_to_free) return;
    project_.workspace().disposal().take(
        std::make_shared<std::pair<SceneFile, std::vector<Slot>>>(std::move(file_), std::move(slots_)));
}

// Whether it must grow again. A head that only moves keeps its parts.
bool Scene::is_reshaped(const FileChange& change, Record& before, const Record& after) const {
    if (before.id != after.id || (moves(before, after) && before.is_expanded_child()) ||
        before.prefab_id != after.prefab_id || before.node_id != after.node_id ||
        before.prefab_path() != after.prefab_path())
        return true;
    if (!before.is_instance_root() || before.links.is_indexed) return false;
    // Parts are bound all at once if they are few, or if a long text has to be read anyway.
    if (!change.in_place(&before) && (!is_divisible(before) || before.text.size() >= long_text_size)) {
        const Prefab* used = prefab(before.links.entity);
        if (orphan_keys(before, used) == orphan_keys(after, used)) return false;
        if (!is_divisible(before)) return true;
    }
    // The paths of its orphans must be read while their text is there.
    index_of(before);
    return false;
}

void Scene::apply(std::string_view bytes) {
    if (has_tree() && lags_behind()) catch_up(false);
    FileChange change(file_, bytes);
    Affected affected;
    Pace pace(change.rewritten.size());
    for (const auto& [record, other] : has_tree() ? std::span(change.rewritten) : std::span<FileChange::Rewrite>()) {
        pace.step();
        if (is_reshaped(change, *record, *other)) {
            affected.reshaped.push_back(record);
            continue;
        }
        affected.revalued.push_back({record, other});
        if (moves(*record, *other)) affected.moved.push_back(record);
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
        follow(change, affected);
    } catch (...) {
        if (change.is_made()) change.flip();
        prefabs_seen_ = 0;
        tell_workspace();
        throw;
    }
}

void Scene::follow(FileChange& change, const Affected& affected) {
    const std::size_t moving =
        affected.reshaped.size() + affected.moved.size() + change.removed.size() + change.inserted.size();
    if (moving > 0 && (is_too_large() || has_many_free_slots() || moving > file_.records().size() / 4 + 100)) {
        change.flip();
        return rebuild(true);
    }
    begin_revision(false);
    reshape(change, affected, {});
}

void Scene::revalue(const FileChange& change, const Affected& affected, Regrowth& regrowth) {
    Pace pace(affected.revalued.size());
    for (const auto& [record, before] : affected.revalued) {
        pace.step();
        const Entity entity = record->links.entity;
        if (entity == no_entity) continue;
        slots_[entity].stored = record->node;
        if (slots_[entity].head == record) slots_[entity].order = record->order;
        if (role(entity) == Role::instance) revalue_instance(change, *record, *before, regrowth);
        else log(entity, parts_of_root(change.in_place(record)));
    }
}

void Scene::revalue_instance(const FileChange& change, Record& head, const Record& before, Regrowth& regrowth) {
    if (head.links.is_indexed) follow_entries(change, head, before, regrowth);
    else bind_entries(head);
    const FileChange::InPlace* in_place = change.in_place(&head);
    if (in_place && in_place->is_among_children) return;
    log(head.links.entity, parts_of_root(in_place));
    const JsonNode old = in_place ? in_place->before.text().root() : before.node;
    if (old["name"].source() != head.node["name"].source()) log_orphans(head);
}

} // namespace diorama::prefab
