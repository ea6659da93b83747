// The rows of the Hierarchy: the entities that are not folded away, or else those that a search leads to.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct TreeRow {
    Entity entity;
    std::uint32_t depth;
    bool open;
};

class TreeRows {
public:
    void set_open(const Scene& scene, Entity entity, bool open);
    // After a few changes to the tree, it lists only those branches again.
    const std::vector<TreeRow>& rows(const Scene& scene, const std::string& query);

    std::optional<bool> open_by_default;

private:
    bool is_open(const Scene& scene, Entity entity) const;
    std::vector<TreeRow> list_all(const Scene& scene) const;
    bool list_touched(const Scene& scene);
    // The position after a row and those below it.
    std::size_t end_of_branch(std::size_t row) const;

    std::set<std::string> flipped_; // the ids of those that are not as the default has it
    std::vector<Entity> refolded_;  // since the rows were listed
    std::string query_;
    std::uint64_t revision_ = 0;
    std::vector<TreeRow> rows_;
};

} // namespace diorama::prefab
