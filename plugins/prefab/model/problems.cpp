#include "problems.hpp"

#include "bad_values.hpp"
#include "pace.hpp"
#include "unplayable.hpp"

#include <diorama/kit/error.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

// Unlike Scene::id it holds no position, which would go stale in a message that is kept.
std::string stored_id(const Scene& scene, Entity entity) {
    if (const Record* record = scene.record(entity)) return std::string(record->id);
    return fmt::format("{}/{}", scene.record(scene.instance_root(entity))->id, scene.node_id(entity));
}

Problem problem_of(const Scene& scene, const TreeFault& fault) {
    const Record& record = *fault.record;
    const Entity entity = record.links.entity;
    const std::string_view name = scene.name(entity);
    switch (fault.kind) {
    case TreeFault::Kind::duplicate_id:
        return {true, "duplicate-id",
                fmt::format("Duplicate id '{}': '{}' has the id of an earlier entity", record.id, name), entity};
    case TreeFault::Kind::missing_parent:
        return {true, "missing-parent",
                fmt::format("Missing parent '{}' of '{}' ({})", record.parent_id, name, record.id), entity};
    case TreeFault::Kind::parent_cycle:
        return {
            true, "parent-cycle",
            fmt::format("Parent cycle: '{}' ({}) is below itself, by way of '{}'", name, record.id, record.parent_id),
            entity};
    case TreeFault::Kind::stray_child:
        return {false, "stray-child",
                fmt::format("'{}' is node '{}' of '{}', but is not below an instance of it", name, record.node_id,
                            record.prefab_id),
                entity};
    case TreeFault::Kind::too_large: break;
    }
    return {true, "too-large", std::string(scene.prefab_fault(entity)), entity};
}

bool is_lost_field(const Scene& scene, Entity entity, JsonNode group, JsonNode field) {
    return !field.is_null() && !scene.overridden_value(entity, group.key(), field.key());
}

// The quick test that lets most entities pass without building their overrides.
bool has_lost_overrides(const Scene& scene, Entity entity, JsonNode layer) {
    for (const JsonNode member : layer) {
        for (const JsonNode type : member.key() == "removedComponents" ? member : JsonNode())
            if (!scene.node(entity)->component(type.text(), {})) return true;
        for (const JsonNode group : member.key() == "componentOverrides" ? member : JsonNode())
            for (const JsonNode field : group)
                if (is_lost_field(scene, entity, group, field)) return true;
    }
    return false;
}

// Of what an entity stores about a part of its prefab.
bool is_sound_part(const Scene& scene, Entity entity, const Part& part) {
    const JsonNode layer = scene.stored(entity);
    const FieldChoice fields = part.field.empty() ? FieldChoice::all() : FieldChoice::only(part.field);
    for (const JsonNode group : layer["componentOverrides"].named(part.family, by_family)) {
        const auto is_sound = [&](JsonNode field) {
            return !is_lost_field(scene, entity, group, field) && !is_bad_override(scene, entity, field);
        };
        if (!for_each_chosen(group, fields, is_sound)) return false;
    }
    return !part.field.empty() || layer["removedComponents"].empty();
}

// Whether a change brings no problem to an entity that had none.
bool is_sound_change(const Scene& scene, Entity entity, const PartChange& change) {
    if (!change.excerpt)
        return std::ranges::all_of(change.parts, [&](const Part& part) { return is_sound_part(scene, entity, part); });
    std::vector<BadValue> bad;
    find_bad_values(scene, entity, change.layer, bad);
    return bad.empty() && !(scene.node(entity) && has_lost_overrides(scene, entity, change.layer)) &&
           !(scene.project().is_game() && !unplayable_in(scene, change.excerpt->root()).empty());
}

std::size_t count_bad_values(const Scene& scene, Entity entity) {
    std::vector<BadValue> values;
    find_bad_values(scene, entity, values);
    return values.size();
}

void check_entity(const Scene& scene, Entity entity, std::vector<Problem>& problems) {
    const auto add = [&](bool is_error, const char* code, std::string message) {
        problems.push_back({is_error, code, std::move(message), entity});
    };
    if (const std::size_t count = count_bad_values(scene, entity); count > 0) {
        problems.insert(
            problems.end(), count,
            {false, "bad-value", fmt::format("'{}' ({})", scene.name(entity), stored_id(scene, entity)), entity});
    }
    if (scene.role(entity) == Role::plain) return;
    const Prefab* prefab = scene.prefab(entity);
    const bool is_head = !scene.locked(entity) && scene.record(entity) && !scene.record(entity)->links.root;
    if (!prefab) {
        const std::string_view fault = scene.prefab_fault(entity);
        const char* code = fault.starts_with("A prefab contains itself") ? "prefab-cycle" : "missing-prefab";
        if (is_head) add(true, code, fmt::format("{} (instance '{}')", fault, stored_id(scene, entity)));
        return;
    }
    if (!scene.node(entity)) {
        const bool is_repeated = prefab->find_node(scene.node_id(entity)) != nullptr;
        const Entity root = scene.instance_root(entity);
        add(false, "orphan",
            fmt::format("'{}' keeps a part that its prefab lacks. Prefab node '{}' {} in '{}' (orphan '{}')",
                        scene.name(root == no_entity ? entity : root), scene.node_id(entity),
                        is_repeated ? "is used twice, but is only once" : "not found", prefab->id,
                        stored_id(scene, entity)));
    } else if (!scene.broken(entity) && has_lost_overrides(scene, entity, scene.stored(entity))) {
        for (const Override& override : scene.overrides(entity)) {
            if (!override.lost) continue;
            add(false, "lost-override",
                fmt::format("The override of {} on '{}' ({}) matches nothing in '{}', and is kept", override.label(),
                            scene.name(entity), stored_id(scene, entity), prefab->id));
        }
    }
}

// Lines move with every edit, so they are added last.
void place_bad_values(const Scene& scene, std::vector<Problem>& problems) {
    std::vector<BadValue> values;
    std::size_t count = 0;
    Pace pace(problems.size());
    for (const Problem& problem : problems) {
        pace.step();
        // An entity's problems are together, so this finds all of its values at the first.
        if (problem.code == "bad-value" && count++ == values.size()) find_bad_values(scene, problem.entity, values);
    }
    const std::vector<std::string> descriptions = describe_bad_values(scene, std::span(values).first(count));
    auto next = descriptions.begin();
    for (Problem& problem : problems) {
        if (problem.code == "bad-value") problem.message += ", " + *next++;
    }
}

void check_prefab(const Scene& scene, std::vector<Problem>& problems) {
    const Entity root = scene.prefab_root();
    if (root == no_entity) problems.push_back({true, "no-root", "The prefab has no root node in \"gameObjects\""});
    for (const Entity entity : scene.children(no_entity)) {
        if (entity == root || !scene.record(entity)->parent_id.empty()) continue;
        problems.push_back({false, "second-root",
                            fmt::format("'{}' is a second root, which instances leave out", scene.name(entity)),
                            entity});
    }
    if (const JsonNode id = scene.top()["id"]; id.is_text()) {
        const Path first = scene.project().locate(id.text());
        if (!first.empty() && first != scene.path()) {
            problems.push_back({false, "duplicate-prefab-id",
                                fmt::format("{} has the same prefab id, '{}', and is the one that instances use",
                                            scene.project().relative(first), id.text())});
        }
    }
}

} // namespace

// An instance is reported once, at its root.
void ProblemFinder::check_playable(const Scene& scene, Entity entity, std::vector<Problem>& problems) {
    const Record* head = scene.record(entity);
    if (!head || head->links.root) return;
    if (!head->uses_prefab() && !scene.is_prefab() && head->parent_id.find('/') == std::string_view::npos) return;
    const Prefab* prefab = scene.prefab(entity);
    std::set<std::string> reasons;
    if (prefab && prefab->has_ui) reasons.insert(unplayable_ui);
    for (const Record* record = head; record; record = record->links.next_child) {
        for (std::string& reason : unplayable_in(scene, record->node)) reasons.insert(std::move(reason));
    }
    for (const std::string& reason : reasons) {
        problems.push_back(
            {false, "unplayable",
             fmt::format("The game cannot play {}: '{}' ({})", reason, scene.name(entity), stored_id(scene, entity)),
             entity});
    }

    // The game follows an instance's path, and does not fall back on its id as editors do.
    if (!head->has_prefab_path || !prefab) return;
    const auto [known, is_new] = paths_found_.try_emplace(std::string(head->prefab_path()));
    if (is_new) known->second = scene.project().locate({}, known->first) == prefab->file;
    if (known->second) return;
    problems.push_back(
        {false, "unplayable",
         fmt::format(
             "The game cannot find {} for '{}': the prefab is now {}. Converting to the compact form repairs this",
             known->first, scene.name(entity), scene.project().relative(prefab->file)),
         entity});
}

void ProblemFinder::recheck(const Scene& scene, Entity entity) {
    if (const auto old = by_entity_.extract(entity)) count_ -= old.mapped().size();
    with_broken_prefab_.erase(entity);
    if (scene.role(entity) == Role::unused) return;
    std::vector<Problem> problems;
    check_entity(scene, entity, problems);
    if (scene.project().is_game()) check_playable(scene, entity, problems);
    if (scene.role(entity) == Role::instance && scene.prefab(entity) && !scene.prefab(entity)->faults.empty())
        with_broken_prefab_.insert(entity);
    count_ += problems.size();
    if (!problems.empty()) by_entity_[entity] = std::move(problems);
}

bool ProblemFinder::stays_sound(const Scene& scene, Entity entity, std::uint64_t since) const {
    if (scene.role(entity) == Role::unused || by_entity_.contains(entity)) return false;
    const auto changes = scene.changes_since(since, [&](Entity other) { return other == entity; });
    return changes && std::ranges::all_of(
                          *changes, [&](const PartChange* change) { return is_sound_change(scene, entity, *change); });
}

void ProblemFinder::catch_up(const Scene& scene) {
    Project& project = scene.project();
    // It stays zero if this is cancelled, so the next call starts afresh.
    const std::uint64_t seen = std::exchange(revision_, 0);
    const std::optional<std::vector<Entity>> touched = scene.touched_since(seen);
    if (touched && catalogue_revision_ == project.catalogue_revision()) {
        Pace pace(touched->size());
        paths_found_.clear();
        std::unordered_set<Entity> done, roots;
        for (const Entity entity : *touched) {
            pace.step();
            if (!done.insert(entity).second) continue;
            const Entity root = scene.role(entity) == Role::unused ? no_entity : scene.instance_root(entity);
            if (!by_entity_.contains(root) && stays_sound(scene, entity, seen)) continue;
            recheck(scene, entity);
            if (project.is_game() && root != no_entity && root != entity && roots.insert(root).second)
                recheck(scene, root);
        }
    } else {
        *this = {};
        Pace pace(scene.slot_count());
        for (Entity entity = 0; entity < scene.slot_count(); ++entity) {
            pace.step();
            recheck(scene, entity);
        }
    }
    catalogue_revision_ = project.catalogue_revision();
    revision_ = scene.revision();
}

std::vector<Problem> ProblemFinder::find(const Scene& scene, std::size_t limit) {
    catch_up(scene);
    // The few that concern the whole file come first, so that the limit never hides them.
    std::vector<Problem> problems(count_bad_values(scene, no_entity), {false, "bad-value", "The file's settings"});
    if (scene.is_prefab()) check_prefab(scene, problems);
    if (const std::string& fault = scene.project().catalogue_fault(); !fault.empty())
        problems.push_back({false, "catalogue", fault});
    std::set<const Prefab*> broken_prefabs;
    for (const Entity entity : with_broken_prefab_) {
        const Prefab* prefab = scene.prefab(entity);
        if (!broken_prefabs.insert(prefab).second) continue;
        for (const std::string& fault : prefab->faults)
            problems.push_back({true, "broken-prefab", fmt::format("{} (inside '{}')", fault, prefab->id), entity});
    }

    std::size_t total = problems.size() + count_;
    Pace pace(scene.tree_faults().size() + by_entity_.size());
    for (const TreeFault& fault : scene.tree_faults()) {
        if (fault.kind == TreeFault::Kind::too_large) continue;
        ++total;
        if (problems.size() >= limit) continue;
        pace.step();
        problems.push_back(problem_of(scene, fault));
    }
    for (auto found = by_entity_.begin(); found != by_entity_.end() && problems.size() < limit; ++found) {
        pace.step();
        problems.insert(problems.end(), found->second.begin(), found->second.end());
    }
    problems.resize(std::min(problems.size(), limit));
    left_out_ = total - problems.size();
    place_bad_values(scene, problems);
    return problems;
}

} // namespace diorama::prefab
