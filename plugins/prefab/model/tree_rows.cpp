#include "tree_rows.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

// Of `top` and what is below it, or with no_entity of all.
template <class IsListed, class IsOpen>
std::vector<TreeRow> list_branch(const Scene& scene, Entity top, std::uint32_t top_depth, const IsListed& is_listed,
                                 const IsOpen& is_open) {
    std::vector<TreeRow> rows;
    std::uint32_t depth = top_depth;
    for (Entity entity = top == no_entity ? scene.first_child(top) : top; entity != no_entity;) {
        const bool open = is_open(entity);
        if (is_listed(entity)) rows.push_back({entity, depth, open});
        if (open && scene.first_child(entity) != no_entity) {
            entity = scene.first_child(entity);
            ++depth;
            continue;
        }
        for (; scene.next_sibling(entity) == no_entity && depth > top_depth; --depth) entity = scene.parent(entity);
        entity = entity == top ? no_entity : scene.next_sibling(entity);
    }
    return rows;
}

} // namespace

void TreeRows::set_open(const Scene& scene, Entity entity, bool open) {
    if (open == open_by_default ? flipped_.erase(scene.id(entity)) != 0 : flipped_.insert(scene.id(entity)).second)
        refolded_.push_back(entity);
}

bool TreeRows::is_open(const Scene& scene, Entity entity) const {
    return (open_by_default == true) != (!flipped_.empty() && flipped_.contains(scene.id(entity)));
}

const std::vector<TreeRow>& TreeRows::rows(const Scene& scene, const std::string& query) {
    const bool is_same_query = std::exchange(query_, query) == query;
    const std::uint64_t changed_at = query.empty() ? scene.structure_revision() : scene.revision();
    if (!is_same_query || changed_at > revision_ || !refolded_.empty()) {
        if (!is_same_query || !query.empty() || !list_touched(scene)) rows_ = list_all(scene);
        refolded_.clear();
    }
    revision_ = scene.revision();
    return rows_;
}

std::vector<TreeRow> TreeRows::list_all(const Scene& scene) const {
    const bool searching = !trimmed(query_).empty();
    std::vector<bool> open(scene.slot_count(), !searching && open_by_default == true);
    std::vector<bool> listed(scene.slot_count(), !searching);
    if (searching) {
        for (const Entity match : scene.subtree()) {
            if (!matches_search(scene.name(match), query_)) continue;
            listed[match] = true;
            for (Entity above = scene.parent(match); above != no_entity && !open[above]; above = scene.parent(above))
                open[above] = listed[above] = true;
        }
    } else {
        for (const std::string& id : flipped_)
            if (const Entity entity = scene.find(id); entity != no_entity && scene.id(entity) == id)
                open[entity].flip();
    }
    return list_branch(
        scene, no_entity, 0, [&](Entity entity) { return bool(listed[entity]); },
        [&](Entity entity) { return bool(open[entity]); });
}

std::size_t TreeRows::end_of_branch(std::size_t row) const {
    const std::uint32_t depth = rows_[row].depth;
    while (++row < rows_.size() && rows_[row].depth > depth) {
    }
    return row;
}

// False, with nothing done, if they are many or not known.
bool TreeRows::list_touched(const Scene& scene) {
    constexpr std::size_t most_touched = 64;
    std::optional<std::vector<Entity>> touched = scene.placed_since(revision_);
    if (!touched || touched->size() + refolded_.size() > most_touched) return false;
    touched->insert(touched->end(), refolded_.begin(), refolded_.end());
    std::vector<bool> is_touched(scene.slot_count());
    std::erase_if(*touched, [&](Entity entity) { return entity >= is_touched.size(); });
    for (const Entity entity : *touched) is_touched[entity] = true;
    const auto row_at = [&](std::size_t row) { return rows_.begin() + static_cast<std::ptrdiff_t>(row); };
    for (std::size_t row = 0; row < rows_.size();) {
        if (is_touched[rows_[row].entity]) rows_.erase(row_at(row), row_at(end_of_branch(row)));
        else ++row;
    }

    std::erase_if(*touched, [&](Entity entity) { return scene.role(entity) == Role::unused; });
    const auto row_of = [&](Entity entity) {
        return static_cast<std::size_t>(std::ranges::find(rows_, entity, &TreeRow::entity) - rows_.begin());
    };
    // In the order of the tree, so the sibling before each has its rows already.
    for (const Entity top : scene.outermost(*touched)) {
        const Entity parent = scene.parent(top), previous = scene.previous_sibling(top);
        const std::size_t above = parent == no_entity ? 0 : row_of(parent);
        if (parent != no_entity && (above == rows_.size() || !rows_[above].open)) continue;
        const std::vector<TreeRow> branch = list_branch(
            scene, top, parent == no_entity ? 0 : rows_[above].depth + 1, [](Entity) { return true; },
            [&](Entity entity) { return is_open(scene, entity); });
        const std::size_t row = previous != no_entity ? end_of_branch(row_of(previous))
                                : parent == no_entity ? 0
                                                      : above + 1;
        rows_.insert(row_at(row), branch.begin(), branch.end());
    }
    return true;
}

} // namespace diorama::prefab
