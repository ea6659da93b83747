// Keeps the children of each entity in order.
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {

// By order; then an instance's own children come before others, and those others follow the file.
bool Scene::sorts_before(Entity a, Entity b) const {
    const Slot &first = slots_[a], &second = slots_[b];
    if (first.order != second.order) return first.order < second.order;
    if (first.head == second.head) {
        const auto rank = [&](const Slot& part) -> std::pair<int, std::uint64_t> {
            if (part.role == Role::child) return {0, part.use->found.prefab->position_of(part.node)};
            return part.record ? std::pair(1, part.record->rank) : std::pair(2, part.stored.offset());
        };
        return first.head->links.is_indexed && rank(first) != rank(second) ? rank(first) < rank(second) : a < b;
    }
    const bool first_is_own = first.head->links.entity != a, second_is_own = second.head->links.entity != b;
    return first_is_own != second_is_own ? first_is_own : first.head->rank < second.head->rank;
}

// A sibling that sorts no earlier than the one that the entity should follow. In a long list that is in the order of
// the file, a neighbour there spares the walk from its end.
Entity Scene::likely_previous(Entity entity, Entity parent) const {
    const Entity last = last_child(parent);
    if (!tables_->logging || last == no_entity || !record(entity) || !sorts_before(entity, last)) return last;
    std::size_t after = file_.position(*record(entity)) + 1;
    for (const std::size_t end = std::min(after + 64, file_.records().size()); after < end; ++after) {
        const Entity near = file_.records()[after]->links.entity;
        if (near == no_entity || slots_[near].parent != parent || next_sibling(near) == no_entity) continue;
        if (sorts_before(entity, near)) return near;
    }
    return last;
}

void Scene::attach(Entity entity, Entity parent) {
    Slot& above = slot_or_top(parent);
    Entity previous = likely_previous(entity, parent);
    if (above.first_child != no_entity && sorts_before(entity, above.first_child)) previous = no_entity;
    while (previous != no_entity && sorts_before(entity, previous)) {
        // Many out of order are cheaper to sort once.
        if (tables_->steps_left == 0) {
            tables_->unsorted.push_back(parent);
            break;
        }
        --tables_->steps_left;
        previous = slots_[previous].previous;
    }
    Slot& slot = slots_[entity];
    slot.parent = parent;
    slot.previous = previous;
    slot.next = std::exchange(previous == no_entity ? above.first_child : slots_[previous].next, entity);
    (slot.next == no_entity ? above.last_child : slots_[slot.next].previous) = entity;
}

void Scene::detach(Entity entity) {
    Slot& slot = slots_[entity];
    Slot& above = slot_or_top(slot.parent);
    if (slot.previous == no_entity && above.first_child != entity) return;
    (slot.previous == no_entity ? above.first_child : slots_[slot.previous].next) = slot.next;
    (slot.next == no_entity ? above.last_child : slots_[slot.next].previous) = slot.previous;
    slot.parent = slot.previous = slot.next = no_entity;
}

void Scene::sort_unsorted() {
    std::vector<Entity> parents = std::exchange(tables_->unsorted, {});
    std::ranges::sort(parents);
    parents.erase(std::unique(parents.begin(), parents.end()), parents.end());
    for (const Entity above : parents) {
        std::vector<Entity> siblings = children(above);
        Pace pace = Pace::of_sorting(siblings.size());
        std::ranges::sort(siblings, [&](Entity a, Entity b) { return pace.step(), sorts_before(a, b); });
        slot_or_top(above).first_child = slot_or_top(above).last_child = no_entity;
        for (const Entity sibling : siblings) {
            pace.step();
            attach(sibling, above);
        }
    }
}

} // namespace diorama::prefab
