#include "id_holders.hpp"

#include "pace.hpp"

namespace diorama::prefab {
namespace {

// The same for a record's id, and for all the ids that are made from it.
std::size_t key_of_text(std::string_view text) {
    return std::hash<std::string_view>()(text.substr(0, text.find_first_of("/#")));
}

} // namespace

void IdHolders::add(const Scene& scene, std::span<const Entity> entities) {
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        if (scene.role(entity) == Role::unused) continue;
        for (const SharedComponents all = scene.components(entity); const Component& component : *all) {
            for_each_text(component.properties, [&](const Json& text) {
                std::vector<Entity>& holders = by_key_[key_of_text(text_of(text))];
                if (holders.empty() || holders.back() != entity) holders.push_back(entity);
            });
        }
    }
    added_ += entities.size();
}

std::vector<Entity> IdHolders::of(const Scene& scene, std::span<const Entity> named) {
    constexpr std::size_t most_unindexed = 8;
    // It stays zero if this is cancelled, so the next call starts afresh.
    const std::optional<std::vector<Entity>> touched = scene.touched_since(std::exchange(revision_, 0));
    if (touched && added_ + touched->size() <= 4 * scene.size()) {
        add(scene, *touched);
    } else if (++unindexed_answers_ > most_unindexed) {
        *this = {};
        add(scene, scene.subtree());
    } else {
        return scene.subtree();
    }
    revision_ = scene.revision();

    std::set<std::size_t> keys;
    for (const Entity entity : named) {
        for (const Entity owner : {entity, scene.instance_root(entity)})
            if (owner != no_entity && scene.record(owner)) keys.insert(key_of_text(scene.record(owner)->id));
    }
    std::set<Entity> holders;
    for (const std::size_t key : keys) {
        for (const Entity holder : by_key_[key])
            if (scene.role(holder) != Role::unused) holders.insert(holder);
    }
    return {holders.begin(), holders.end()};
}

} // namespace diorama::prefab
