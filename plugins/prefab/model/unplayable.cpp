#include "unplayable.hpp"

#include "file_change.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t bit(Unplayable reason) { return static_cast<std::size_t>(reason); }

bool changes_components(JsonNode layer) {
    return !layer["addedComponents"].empty() || !layer["removedComponents"].empty();
}

// Without its "childOverrides".
Unplayables reasons_in_record(const Scene& scene, const Record& record, bool parent_is_stored) {
    Unplayables reasons;
    const bool is_below = !record.parent_id.empty();
    if (scene.is_prefab()) {
        reasons[bit(is_below ? Unplayable::nesting : Unplayable::variant)] = record.uses_prefab();
        reasons[bit(Unplayable::inactive_node)] = is_below && !record.node["active"].boolean_or(true);
        reasons[bit(Unplayable::ui)] = stores_ui_transform(record.node);
    }
    reasons[bit(Unplayable::expanded_form)] = !scene.is_prefab() && record.is_expanded_child();
    reasons[bit(Unplayable::component_change)] = record.uses_prefab() && changes_components(record.node);
    if (record.node_id.empty() && !parent_is_stored && record.parent_id.find('/') != std::string_view::npos)
        reasons[bit(Unplayable::parent)] = !scene.find_record(record.parent_id);
    return reasons;
}

bool has_entry_that_changes_components(const Record& record) {
    for (const JsonNode entry : record.uses_prefab() ? record.node["childOverrides"] : JsonNode())
        if (changes_components(entry)) return true;
    return false;
}

Unplayables reasons_in_whole_record(const Scene& scene, const Record& record, bool parent_is_stored = false) {
    Unplayables reasons = reasons_in_record(scene, record, parent_is_stored);
    return has_entry_that_changes_components(record) ? reasons.set(bit(Unplayable::component_change)) : reasons;
}

} // namespace

std::string_view describe(Unplayable reason) {
    constexpr std::array<std::string_view, Unplayables().size()> words{
        "a component added to or removed from an instance",
        "a variant of a prefab",
        "a prefab nested in a prefab",
        "a prefab's UITransform, which it reduces to a plain Transform",
        "an entity whose parent is an instance's child",
        "an inactive node of a prefab",
        "an instance in the expanded form"};
    return words.at(bit(reason));
}

Unplayables unplayable_in(const Scene& scene, Entity entity) {
    const Record* record = scene.record(entity);
    if (!record) return Unplayables().set(bit(Unplayable::component_change), changes_components(scene.stored(entity)));
    Unplayables reasons = reasons_in_record(scene, *record, false);
    const Prefab* prefab = record->links.root ? nullptr : scene.prefab(entity);
    return prefab && prefab->has_ui ? reasons.set(bit(Unplayable::ui)) : reasons;
}

bool stores_ui_transform(JsonNode record) {
    Look look;
    look.add_components(record["components"]);
    return look.is_ui;
}

std::vector<std::string> unplayable_additions(const Scene& scene, std::string_view change) {
    Project& project = scene.project();
    if (!project.is_game()) return {};
    Unplayables reasons;
    // Unpacking gives a child a record, which may come after the records that hang on it. These are hashes of ids.
    boost::unordered_flat_set<std::size_t> stored_children, awaited_parents;
    const std::hash<std::string_view> hash;
    visit_changed_records(scene.file(), change, [&](const Record& record, const Record* before) {
        if (!before) {
            if (record.id.find('/') != std::string_view::npos) stored_children.insert(hash(record.id));
            // One that only moves along the file keeps its id.
            if (const Entity entity = scene.find(record.id); entity != no_entity) before = scene.record(entity);
        }
        Unplayables found = reasons_in_whole_record(scene, record, stored_children.contains(hash(record.parent_id)));
        if (!record.prefab_id.empty() && (!before || before->prefab_id != record.prefab_id)) {
            const Path& file = project.locate(record.prefab_id, record.prefab_path());
            const auto prefab = file.empty() ? nullptr : project.prefab(file).prefab;
            if (prefab && prefab->has_ui) found.set(bit(Unplayable::ui));
        }
        if (before && found.any()) found &= ~reasons_in_whole_record(scene, *before);
        if (found[bit(Unplayable::parent)]) awaited_parents.insert(hash(record.parent_id));
        reasons |= found;
    });
    reasons[bit(Unplayable::parent)] =
        !std::ranges::all_of(awaited_parents, [&](std::size_t id) { return stored_children.contains(id); });
    std::vector<std::string> words;
    for (std::size_t reason = 0; reason < reasons.size(); ++reason)
        if (reasons[reason]) words.emplace_back(describe(static_cast<Unplayable>(reason)));
    return words;
}

} // namespace diorama::prefab
