// What has changed lately, for those who follow the scene.
#include "scene_tables.hpp"

namespace diorama::prefab {
namespace {

constexpr std::size_t log_limit = 1 << 16;
constexpr std::size_t detailed_limit = 1 << 10; // of the log's last entries, which keep their parts

} // namespace

void Scene::begin_revision(bool forget_log) {
    tables_->logging = !forget_log;
    tables_->steps_left = 2 * std::max(file_.records().size(), size_) + 1000;
    const std::uint64_t last = std::exchange(revision_, project_.workspace().next_stamp());
    if (!forget_log && log_.size() <= log_limit) return;
    log_.clear();
    logged_parts_.clear();
    log_start_ = forget_log ? revision_ : last;
}

void Scene::log(Entity entity, SharedParts parts) {
    if (!tables_->logging) return;
    slots_[entity].has_no_overrides = false;
    if (parts) logged_parts_.emplace_hint(logged_parts_.end(), log_.size(), std::move(parts));
    log_.push_back({revision_, entity, false});
    if (!logged_parts_.empty() && logged_parts_.begin()->first + detailed_limit < log_.size())
        logged_parts_.erase(logged_parts_.begin());
}

void Scene::log_placed(Entity entity, SharedParts parts) {
    structure_revision_ = revision_;
    if (!tables_->logging) return;
    log(entity, std::move(parts));
    log_.back().is_placed = true;
}

// What is said of them gives the name of their instance.
void Scene::log_orphans(const Record& head) {
    if (const PartIndex* index = index_if_orphans(head))
        for (const auto& orphan : index->orphans) log(orphan.second);
}

std::span<const Scene::Logged> Scene::logged_since(std::uint64_t revision) const {
    return {std::ranges::upper_bound(log_, revision, {}, &Logged::revision), log_.end()};
}

std::optional<std::vector<Entity>> Scene::touched_since(std::uint64_t revision) const {
    if (revision < log_start_) return {};
    std::vector<Entity> entities;
    for (const Logged& entry : logged_since(revision)) entities.push_back(entry.entity);
    return entities;
}

std::optional<std::vector<Entity>> Scene::placed_since(std::uint64_t revision) const {
    if (revision < log_start_) return {};
    std::vector<Entity> entities;
    for (const Logged& entry : logged_since(revision))
        if (entry.is_placed) entities.push_back(entry.entity);
    return entities;
}

std::optional<Parts> Scene::parts_since(std::uint64_t revision, const std::function<bool(Entity)>& concerns) const {
    const std::size_t count = logged_since(revision).size();
    if (revision < log_start_ || count > detailed_limit) return {};
    Parts parts;
    for (std::size_t entry = log_.size() - count; entry < log_.size(); ++entry) {
        if (!concerns(log_[entry].entity)) continue;
        const auto changed = logged_parts_.find(entry);
        if (changed == logged_parts_.end()) return {};
        parts.insert(changed->second->begin(), changed->second->end());
    }
    return parts;
}

} // namespace diorama::prefab
