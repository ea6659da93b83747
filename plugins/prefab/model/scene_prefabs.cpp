// Keeps the tree in step with its prefabs, at the cost of their instances where those are few.
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {

FoundPrefab Scene::find_prefab(Use& use) const {
    const std::uint64_t now = project_.workspace().nesting_revision();
    if (use.located_at == now) return project_.prefab(*use.entry);
    const Path& file = project_.locate(use.id, use.path);
    if (file.empty()) return {nullptr, fmt::format("Prefab '{}' is missing", use.id.empty() ? use.path : use.id)};
    const std::string chain = is_prefab_ ? project_.cycle(path_, file) : "";
    if (!chain.empty()) return {nullptr, fmt::format("A prefab contains itself: {}", chain)};
    use.entry = &project_.entry(file);
    use.located_at = now;
    return project_.prefab(*use.entry);
}

void Scene::for_each_prefab(const std::function<void(const FoundPrefab&)>& take) const {
    for (const auto& [name, use] : tables_->uses)
        if (!use->heads.empty()) take(use->found);
}

std::vector<std::pair<std::string_view, std::string_view>> Scene::prefab_names() const {
    std::vector<std::pair<std::string_view, std::string_view>> names;
    if (has_tree() && !tables_->growing) {
        for (const auto& [name, use] : tables_->uses)
            if (!use->heads.empty()) names.push_back(name);
        return names;
    }
    for (const Record* record : file_.records())
        if (record->uses_prefab()) names.emplace_back(record->prefab_id, record->prefab_path());
    return names;
}

bool Scene::lags_behind() const {
    const auto lags = [](const auto& use) { return use.second->followed < use.second->found.change_count(); };
    return prefabs_seen_ != project_.workspace().revision() && std::ranges::any_of(tables_->uses, lags);
}

void Scene::refresh() {
    const std::uint64_t now = project_.workspace().revision();
    if (prefabs_seen_ == now) return;
    catch_up(true);
    prefabs_seen_ = now;
}

void Scene::catch_up(bool with_new_prefabs) {
    const Growing growing(tables_->growing);
    // It stays zero if this throws, so the next call starts afresh.
    const std::uint64_t seen = std::exchange(prefabs_seen_, 0);
    if (seen == 0) {
        tables_->uses.clear();
        rebuild(true);
    } else {
        follow_prefabs(with_new_prefabs);
    }
    prefabs_seen_ = seen;
}

void Scene::follow_prefabs(bool with_new_prefabs) {
    struct Revalued {
        const Use* use;
        std::span<const ChangedNode> changes; // or with none, any of its nodes may have changed
    };
    std::vector<Revalued> revalued;
    std::vector<const Use*> reshaped;
    std::size_t touched = 0; // entities
    bool changes_trees = false;
    const auto node_count = [](const FoundPrefab& found) { return found.prefab ? found.prefab->size() : 1; };
    std::erase_if(tables_->uses, [](const auto& use) { return use.second->heads.empty(); });
    Pace pace(tables_->uses.size());
    for (const auto& [name, use] : tables_->uses) {
        pace.step();
        FoundPrefab found = with_new_prefabs ? find_prefab(*use) : use->found;
        const std::size_t followed = std::exchange(use->followed, found.change_count());
        if (found.prefab != use->found.prefab || found.fault != use->found.fault) {
            touched += use->heads.size() * std::max(node_count(found), node_count(use->found));
            if (same_shape(found.prefab.get(), use->found.prefab.get())) revalued.push_back({use.get(), {}});
            else reshaped.push_back(use.get());
            use->found = std::move(found);
            prefabs_revision_ = project_.workspace().next_stamp();
        } else if (followed < use->followed) {
            touched += use->heads.size() * (use->followed - followed);
            revalued.push_back({use.get(), std::span(found.prefab->changes).subspan(followed)});
            changes_trees = changes_trees || std::ranges::any_of(revalued.back().changes, &ChangedNode::is_new_or_gone);
        }
    }
    if (touched == 0) return;

    constexpr std::size_t few = 64;
    const bool are_many = is_too_large_ || touched > size_ / 8 + (reshaped.empty() ? few : 0);
    changes_trees = changes_trees || !reshaped.empty();
    if (changes_trees && (are_many || has_many_free_slots())) return rebuild(false);
    begin_revision(are_many);
    if (are_many) {
        for (Slot& slot : slots_) slot.has_no_overrides = false;
        return;
    }
    Regrowth regrowth;
    const auto heads_of = [](const Use* use) { return std::vector(use->heads.begin(), use->heads.end()); };
    for (const Use* use : reshaped)
        for (Record* head : heads_of(use)) uproot(*head, regrowth);
    for (const auto& [use, changes] : revalued) {
        const bool changes_tree = std::ranges::any_of(changes, &ChangedNode::is_new_or_gone);
        for (Record* head : heads_of(use)) {
            if (changes_tree && !is_divisible(*head)) uproot(*head, regrowth);
            if (is_uprooted(head)) continue;
            if (changes_tree) follow_nodes(*head, changes, regrowth);
            log_instance(*head, changes);
        }
    }
    if (!changes_trees) return;
    FileChange none(file_, {});
    reshape(none, {}, std::move(regrowth));
    if (size_ > (is_prefab_ ? prefab_node_limit : entity_limit)) rebuild(true);
}

void Scene::log_instance(const Record& head, std::span<const ChangedNode> changes) {
    if (changes.empty() || !head.is_instance_root()) {
        for (const Entity entity : slots_of(head)) log(entity);
        return;
    }
    for (const ChangedNode& change : changes) {
        if (const Entity entity = part(head.links.entity, change.node); entity != no_entity) log(entity, change.parts);
        if (change.node == 0) log_orphans(head);
    }
}

} // namespace diorama::prefab
