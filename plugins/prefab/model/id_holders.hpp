// Which entities of one scene may hold an entity's id in a field.
#pragma once

#include "scene.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace diorama::prefab {

// The first few answers are every entity. After that it keeps an index, so that a script's many are cheap.
class IdHolders {
public:
    // In no order.
    std::vector<Entity> of(const Scene& scene, std::span<const Entity> named);

private:
    void add(const Scene& scene, std::span<const Entity> entities);

    std::size_t unindexed_answers_ = 0;
    std::uint64_t revision_ = 0;
    std::size_t added_ = 0; // entities; one that changes is added again
    boost::unordered_flat_map<std::size_t, std::vector<Entity>> by_key_;
};

} // namespace diorama::prefab
