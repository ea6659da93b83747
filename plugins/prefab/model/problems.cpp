#include "problems.hpp"

#include "pace.hpp"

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
    const std::string_view name = scene.title(entity);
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
    case TreeFault::Kind::stray_child: break;
    }
    return {false, "stray-child",
            fmt::format("'{}' is node '{}' of '{}', but is not below an instance of it", name, record.node_id,
                        record.prefab_id),
            entity};
}

std::string name_and_id(const Scene& scene, Entity entity) {
    return fmt::format("'{}' ({})", scene.title(entity), stored_id(scene, entity));
}

void check_entity(const Scene& scene, Entity entity, std::vector<Problem>& problems) {
    const auto add = [&](bool is_error, const char* code, std::string message) {
        problems.push_back({is_error, code, std::move(message), entity});
    };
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
                        scene.title(root == no_entity ? entity : root), scene.node_id(entity),
                        is_repeated ? "is used twice, but is only once" : "not found", prefab->id,
                        stored_id(scene, entity)));
    }
}

struct Report {
    struct BadValue {
        std::size_t problem;
        Flaw flaw;
    };

    void add(const Flaw& flaw, Entity entity) {
        const std::string holder = entity == no_entity ? "The file's settings" : name_and_id(scene, entity);
        if (flaw.expected) {
            bad_values.push_back({problems.size(), flaw});
            return problems.push_back({false, "bad-value", holder, entity});
        }
        problems.push_back({false, "lost-override",
                            fmt::format("The override of {}{}{} on {} matches nothing in '{}', and is kept", flaw.owner,
                                        flaw.field.empty() ? "" : ".", flaw.field, holder, scene.prefab_id(entity)),
                            entity});
    }

    void describe_bad_values(bool with_lines) {
        std::vector<JsonNode> values;
        for (const BadValue& bad : bad_values) values.push_back(bad.flaw.value);
        const auto lines = with_lines ? lines_of(scene, values) : std::vector<std::size_t>(values.size());
        Pace pace(bad_values.size());
        for (auto line = lines.begin(); const auto& [problem, flaw] : bad_values) {
            pace.step();
            problems[problem].message += ", " + describe_bad_value(flaw, *line++);
        }
    }

    const Scene& scene;
    std::vector<Problem> problems;
    std::vector<BadValue> bad_values;
};

void check_prefab(const Scene& scene, std::vector<Problem>& problems) {
    const Entity root = scene.prefab_root();
    if (root == no_entity) problems.push_back({true, "no-root", "The prefab has no root node in \"gameObjects\""});
    for (const Entity entity : scene.children(no_entity)) {
        if (entity == root || !scene.record(entity)->parent_id.empty()) continue;
        problems.push_back({false, "second-root",
                            fmt::format("'{}' is a second root, which instances leave out", scene.title(entity)),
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

std::size_t ProblemFinder::Found::size() const {
    return problems.size() + flaw_count + unplayable.size() -
           static_cast<std::size_t>(std::ranges::count(unplayable, 0U));
}

void ProblemFinder::update(Entity entity, const std::function<void(Found&)>& change) {
    const auto found = by_entity_.try_emplace(by_entity_.end(), entity);
    count_ -= found->second.size();
    change(found->second);
    count_ += found->second.size();
    if (found->second.size() == 0) by_entity_.erase(found);
}

// The game follows an instance's path, and does not fall back on its id as editors do.
void ProblemFinder::check_path(const Scene& scene, Entity entity, std::vector<Problem>& problems) {
    const Record* head = scene.record(entity);
    const Prefab* prefab = scene.prefab(entity);
    if (!head || head->links.root || !head->has_prefab_path || !prefab) return;
    const auto [known, is_new] = paths_found_.try_emplace(std::string(head->prefab_path()));
    if (is_new) known->second = scene.project().locate({}, known->first) == prefab->file;
    if (known->second) return;
    problems.push_back(
        {false, "unplayable",
         fmt::format(
             "The game cannot find {} for '{}': the prefab is now {}. Converting to the compact form repairs this",
             known->first, scene.title(entity), scene.project().relative(prefab->file)),
         entity});
}

void ProblemFinder::recheck_playable(const Scene& scene, Entity entity) {
    const auto count = [&](const Share& share, int times) {
        if (share.reasons.none()) return;
        update(share.head, [&](Found& found) {
            for (std::size_t reason = 0; reason < share.reasons.size(); ++reason)
                found.unplayable.at(reason) += share.reasons[reason] ? times : 0;
        });
    };
    shares_.resize(scene.slot_count());
    count(std::exchange(shares_[entity], {}), -1);
    if (scene.role(entity) == Role::unused) return;
    const Entity root = scene.instance_root(entity);
    count(shares_[entity] = {root == no_entity ? entity : root, unplayable_in(scene, entity)}, 1);
}

void ProblemFinder::recount_part(const Scene& scene, Entity entity, const Part& part, Found& found) {
    const auto is_changed = [&](std::string_view field) {
        return part.field.empty() || field.empty() || field == part.field;
    };
    // What is wrong with a component as a whole may change with any of its fields.
    for (const std::string& field : {std::string(), part.field}) {
        for (auto old = found.flaws_by_part.lower_bound({part.family, field});
             old != found.flaws_by_part.end() && old->first.family == part.family && is_changed(old->first.field);
             old = found.flaws_by_part.erase(old))
            found.flaw_count -= old->second;
    }
    const auto count = [&](FieldChoice fields) {
        for (const Flaw& flaw : flaws_of(scene, entity, part.family, fields)) {
            if (fields.kind == FieldChoice::Kind::named && flaw.field != fields.name) continue;
            ++found.flaws_by_part[flaw.part()];
            ++found.flaw_count;
        }
    };
    if (part.field.empty()) return count(FieldChoice::all());
    count(FieldChoice::only(""));
    count(FieldChoice::only(part.field));
}

// Without `parts`, any may have changed.
void ProblemFinder::recheck(const Scene& scene, Entity entity, const std::optional<Parts>& parts) {
    const bool is_used = scene.role(entity) != Role::unused;
    std::vector<Problem> problems;
    if (is_used) check_entity(scene, entity, problems);
    if (scene.project().is_game()) {
        check_path(scene, entity, problems);
        recheck_playable(scene, entity);
    }
    if (scene.role(entity) == Role::instance && scene.prefab(entity) && !scene.prefab(entity)->faults.empty())
        with_broken_prefab_.insert(entity);
    else with_broken_prefab_.erase(entity);

    const auto old = by_entity_.find(entity);
    const bool had_any = old != by_entity_.end();
    const bool is_partly = parts && (!had_any || old->second.flaw_count == 0 || !old->second.flaws_by_part.empty());
    const std::vector<Flaw> flaws = is_used && !is_partly ? flaws_of(scene, entity) : std::vector<Flaw>();
    if (!had_any && !is_partly && problems.empty() && flaws.empty()) return;
    update(entity, [&](Found& found) {
        found.problems = std::move(problems);
        if (is_partly) {
            for (const Part& part : *parts) recount_part(scene, entity, part, found);
            return;
        }
        found.flaw_count = flaws.size();
        found.flaws_by_part.clear();
        if (flaws.empty() || !scene.is_wide(entity)) return;
        for (const Flaw& flaw : flaws) ++found.flaws_by_part[flaw.part()];
    });
}

void ProblemFinder::catch_up(const Scene& scene) {
    Project& project = scene.project();
    // It stays zero if this is cancelled, so the next call starts afresh.
    const std::uint64_t seen = std::exchange(revision_, 0);
    const std::optional<std::vector<Entity>> touched = scene.touched_since(seen);
    if (touched && catalogue_revision_ == project.catalogue_revision()) {
        Pace pace(touched->size());
        paths_found_.clear();
        std::unordered_set<Entity> done;
        for (const Entity entity : *touched) {
            pace.step();
            if (done.insert(entity).second)
                recheck(scene, entity, scene.parts_since(seen, [&](Entity other) { return other == entity; }));
        }
    } else {
        *this = {};
        Pace pace(scene.slot_count());
        for (Entity entity = 0; entity < scene.slot_count(); ++entity) {
            pace.step();
            recheck(scene, entity, {});
        }
    }
    catalogue_revision_ = project.catalogue_revision();
    revision_ = scene.revision();
}

std::vector<Flaw> ProblemFinder::first_flaws(const Scene& scene, Entity entity, const Found& found, std::size_t most) {
    if (found.flaw_count == 0) return {};
    if (found.flaws_by_part.empty() || most == SIZE_MAX) return flaws_of(scene, entity);
    std::vector<Flaw> flaws;
    for (auto next = found.flaws_by_part.begin(); next != found.flaws_by_part.end() && flaws.size() < most; ++next) {
        const auto& [family, field] = next->first;
        for (const Flaw& flaw : flaws_of(scene, entity, family, FieldChoice::only(field)))
            if (flaw.field == field) flaws.push_back(flaw);
    }
    std::ranges::stable_sort(flaws, {}, [](const Flaw& flaw) { return flaw.value.offset(); });
    return flaws;
}

std::vector<Problem> ProblemFinder::find(const Scene& scene, std::size_t limit, bool with_lines) {
    catch_up(scene);
    // The few that concern the whole file come first, so that the limit never hides them.
    Report report{scene};
    std::vector<Problem>& problems = report.problems;
    for (const Flaw& flaw : flaws_of(scene, no_entity)) report.add(flaw, no_entity);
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

    const std::size_t total = problems.size() + scene.tree_faults().size() + count_;
    Pace pace(total);
    for (const TreeFault& fault : scene.tree_faults()) {
        if (pace.step(); problems.size() >= limit) break;
        problems.push_back(problem_of(scene, fault));
    }
    for (const auto& [entity, found] : by_entity_) {
        if (pace.step(); problems.size() >= limit) break;
        for (const Flaw& flaw : first_flaws(scene, entity, found, limit))
            if (pace.step(); problems.size() < limit) report.add(flaw, entity);
        problems.insert(problems.end(), found.problems.begin(), found.problems.end());
        for (std::size_t reason = 0; reason < found.unplayable.size(); ++reason) {
            if (found.unplayable.at(reason) == 0) continue;
            problems.push_back({false, "unplayable",
                                fmt::format("The game cannot play {}: {}", describe(static_cast<Unplayable>(reason)),
                                            name_and_id(scene, entity)),
                                entity});
        }
    }
    report.describe_bad_values(with_lines);
    problems.resize(std::min(problems.size(), limit));
    left_out_ = total - problems.size();
    return std::move(problems);
}

} // namespace diorama::prefab
