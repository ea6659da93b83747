// Keeps the tree in step with its prefabs, at the cost of their instances where those are few.
#include "file_change.hpp"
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

void Scene::refresh() {
    const std::uint64_t now = project_.workspace().revision();
    if (prefabs_seen_ == now) return;
    const Growing growing(tables_->growing);
    // It stays zero if this throws, so the next call starts afresh.
    if (std::exchange(prefabs_seen_, 0) == 0) {
        tables_->uses.clear();
        rebuild(true);
    } else {
        follow_prefabs();
    }
    prefabs_seen_ = now;
}

void Scene::follow_prefabs() {
    struct Revalued {
        const Use* use;
        std::span<const ChangedNode> changes; // or with none, any of its nodes may have changed
    };
    std::vector<Revalued> revalued;
    std::vector<const Use*> reshaped;
    std::size_t touched = 0; // entities
    const auto node_count = [](const FoundPrefab& found) { return found.prefab ? found.prefab->nodes.size() : 1; };
    std::erase_if(tables_->uses, [](const auto& use) { return use.second->heads.empty(); });
    Pace pace(tables_->uses.size());
    for (const auto& [name, use] : tables_->uses) {
        pace.step();
        FoundPrefab found = find_prefab(*use);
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
        }
    }
    if (touched == 0) return;

    constexpr std::size_t few = 64;
    const bool has_many_free_slots = slots_.size() > 2 * size_ + few;
    if (!reshaped.empty() && (is_too_large_ || touched > size_ / 8 || has_many_free_slots)) return rebuild(false);
    begin_revision(is_too_large_ || touched > size_ / 8 + few);
    if (!tables_->logging) return;
    for (const auto& [use, changes] : revalued)
        for (const Record* head : use->heads) log_instance(*head, changes);
    if (reshaped.empty()) return;
    std::vector<Record*> heads;
    for (const Use* use : reshaped) heads.insert(heads.end(), use->heads.begin(), use->heads.end());
    FileChange none(file_, {});
    reshape(none, {.reshaped = std::move(heads)});
}

void Scene::log_instance(const Record& head, std::span<const ChangedNode> changes) {
    const Entity first = head.links.entity;
    if (changes.empty() || !head.is_instance_root()) {
        for (Entity entity = first; entity < first + head.links.entity_count; ++entity) log(entity);
        return;
    }
    for (const auto& [node, parts] : changes) {
        if (node == 0) log_root(head, parts);
        else log(first + node, parts);
    }
}

} // namespace diorama::prefab
