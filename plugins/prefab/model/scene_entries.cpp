// Binds the entries of an instance's "childOverrides" to its parts. Of those for one part, the last counts.
#include "pace.hpp"
#include "scene_tables.hpp"

namespace diorama::prefab {
namespace {

std::vector<JsonNode> last_with_each_key(std::vector<JsonNode> entries) {
    if (entries.size() < 2) return entries;
    std::map<std::string_view, JsonNode> last;
    for (const JsonNode entry : entries) last[entry.key()] = entry;
    std::erase_if(entries, [&](JsonNode entry) { return last.at(entry.key()) != entry; });
    return entries;
}

// What a change shows of one part's entries.
struct TouchedEntry {
    std::string_view key;
    JsonNode before, after;
    bool is_repeated = false;
};

} // namespace

JsonNode child_overrides(const Record& record) {
    return record.has_child_overrides && record.is_instance_root() ? record.node["childOverrides"] : JsonNode();
}

std::vector<JsonNode> orphan_entries(const Record& record, const Prefab* prefab) {
    if (!record.has_child_overrides) return {};
    std::vector<JsonNode> entries;
    ChildNumbers numbers{prefab};
    Pace pace(prefab ? prefab->size() : prefab_node_limit);
    for (const JsonNode entry : child_overrides(record))
        if (pace.step(); numbers.of(entry.key()) == no_node) entries.push_back(entry);
    return last_with_each_key(std::move(entries));
}

// Its parts are a run, which ends in the orphans that its entries make.
void Scene::bind_entries(Record& head) {
    const Entity first = head.links.entity, end = first + head.links.entity_count;
    for (Entity entity = first; entity < end; ++entity)
        if (!record(entity) && std::exchange(slots_[entity].stored, {})) log(entity);
    head.links.has_repeated_child = false;
    std::vector<JsonNode> others;
    ChildNumbers numbers{prefab(first)};
    Pace pace(head.links.entity_count);
    for (const JsonNode entry : child_overrides(head)) {
        pace.step();
        const std::uint32_t number = numbers.of(entry.key());
        if (number == no_node) others.push_back(entry);
        const Entity entity = number == no_node ? first : part(first, number);
        if (record(entity)) continue;
        if (std::exchange(slots_[entity].stored, entry)) head.links.has_repeated_child = true;
        log(entity);
    }
    const std::vector<JsonNode> orphans = last_with_each_key(others);
    if (orphans.size() < others.size()) head.links.has_repeated_child = true;
    for (Entity orphan = end - static_cast<Entity>(orphans.size()); const JsonNode entry : orphans)
        slots_[orphan++].stored = entry;
}

// The orphan that the entries with this key make, which is added if it is new.
Entity Scene::orphan_of_entry(Record& head, std::string_view key, Regrowth& regrowth) {
    const auto& orphans = index_of(head).orphans;
    if (const auto found = orphans.find(PartIndex::Orphan::key(key, nullptr)); found != orphans.end())
        return found->second;
    disturb_id(composed_id(head, key), regrowth);
    return add_orphan(head, key, nullptr, {});
}

// Returns how many it has. Only an orphan needs its key given.
std::size_t Scene::bind_last_entry(Entity part, std::string_view key) {
    Slot& slot = slots_[part];
    slot.stored = {};
    std::size_t count = 0;
    for (const std::string_view name : locked(part) ? prefab(part)->names_of(slot.node) : std::vector{key}) {
        const JsonChildren named = child_overrides(*slot.head).named(name);
        if (named.empty() || child_number(prefab(part), name) != slot.node) continue;
        count += named.size();
        if (!slot.stored || slot.stored.offset() < named.back().offset()) slot.stored = named.back();
    }
    if (count > 1) slot.head->links.has_repeated_child = true;
    return count;
}

// At the cost of the entries that the change has read.
void Scene::follow_entries(const FileChange& change, Record& head, const Record& before, Regrowth& regrowth) {
    const FileChange::InPlace* in_place = change.in_place(&head);
    for (const Entity entity : in_place && in_place->rewrite.moves_values() ? slots_of(head) : std::vector<Entity>())
        if (Slot& slot = slots_[entity]; !slot.record && slot.stored)
            slot.stored = in_place->rewrite.follow(slot.stored);
    std::map<Entity, TouchedEntry> touched;
    Pace pace(3 * std::size_t{head.links.entity_count});
    const auto touch = [&](JsonNode entries, JsonNode TouchedEntry::*side) {
        ChildNumbers numbers{prefab(head.links.entity)};
        auto next = touched.begin();
        for (const JsonNode entry : entries) {
            pace.step();
            const std::uint32_t node = numbers.of(entry.key());
            next = touched.try_emplace(next, node == no_node ? orphan_of_entry(head, entry.key(), regrowth)
                                                             : part(head.links.entity, node));
            TouchedEntry& one = next++->second;
            one.key = entry.key();
            if (std::exchange(one.*side, entry)) one.is_repeated = head.links.has_repeated_child = true;
        }
    };
    touch(in_place ? in_place->before.text().root()["childOverrides"] : child_overrides(before), &TouchedEntry::before);
    touch(in_place ? in_place->after.text().root()["childOverrides"] : child_overrides(head), &TouchedEntry::after);

    std::vector<Entity> orphans;
    for (const auto& [entity, one] : touched) {
        pace.step();
        if (record(entity)) continue;
        slots_[entity].stored = one.after;
        if (!in_place || bind_last_entry(entity, one.key) > (one.after ? 1 : 0) || one.is_repeated) log(entity);
        else if (!in_place->after.keeps(one.after, in_place->before, one.before))
            log(entity, change_between(in_place->before, one.before, in_place->after, one.after));
        if (locked(entity)) continue;
        if (stored(entity)) orphans.push_back(entity);
        else remove_orphan(head, one.key, nullptr, regrowth);
    }
    put_in_order(orphans);
}

// Some may hang nowhere yet. Their other siblings are in order.
void Scene::put_in_order(const std::vector<Entity>& orphans) {
    const auto is_misplaced = [&](Entity orphan) {
        const Entity previous = previous_sibling(orphan), next = next_sibling(orphan);
        return (previous != no_entity && sorts_before(orphan, previous)) ||
               (next != no_entity && sorts_before(next, orphan));
    };
    for (const Entity orphan : std::ranges::any_of(orphans, is_misplaced) ? orphans : std::vector<Entity>())
        detach(orphan);
    for (const Entity orphan : orphans) {
        if (parent(orphan) != no_entity) continue;
        hang_orphan(orphan);
        log_placed(orphan);
    }
}

} // namespace diorama::prefab
