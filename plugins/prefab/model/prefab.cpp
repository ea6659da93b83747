#include "prefab.hpp"

#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/error.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <memory_resource>

namespace diorama::prefab {

class NameTexts {
public:
    std::string_view keep(std::string_view outer, std::string_view inner = {}) {
        const std::size_t size = outer.size() + (inner.empty() ? 0 : 1 + inner.size());
        char* text = static_cast<char*>(room_.allocate(size + 1, 1));
        // Not ranges::copy, which goes byte by byte in libstdc++ 12.
        text[outer.copy(text, outer.size())] = '/';
        inner.copy(text + outer.size() + 1, inner.size());
        return {text, size};
    }

private:
    std::array<char, 128> first_{}; // most prefabs need no more
    std::pmr::monotonic_buffer_resource room_{first_.data(), first_.size()};
};

struct NodeNames {
    NameTexts texts;
    // The paths of expanded children, which deep nesting makes long. Versions with the same text share them.
    std::shared_ptr<NameTexts> stored_paths;
    // Other names that nodes answer to, so that an outer file's overrides hold whichever form inner instances take.
    std::vector<std::pair<std::string_view, std::uint32_t>> aliases;
    // Filled when first needed.
    boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>> numbers;
};

namespace {

constexpr std::uint32_t not_a_node = UINT32_MAX;

void name_node(PrefabNode& node, std::uint32_t number, NodeNames& names, const Scene& scene, Entity entity, Entity root,
               std::string_view instance_path) {
    const Entity instance = scene.instance_root(entity);
    if (instance == no_entity || instance == entity) {
        node.path = node.entity_id = names.texts.keep(scene.id(entity));
        return;
    }
    const std::string_view inner = scene.node_id(entity);
    node.path = node.entity_id =
        (names.stored_paths && scene.record(entity) ? *names.stored_paths : names.texts).keep(instance_path, inner);
    // A variant's nodes keep the names that they have in its base.
    if (instance == root && (scene.find(inner) == no_entity || scene.find(inner) == entity)) {
        names.aliases.emplace_back(node.path, number);
        node.path.remove_prefix(node.path.size() - inner.size());
    }
    if (const Record* record = scene.record(entity);
        record && (record->id != node.entity_id || !scene.tree_faults().empty())) {
        node.entity_id = names.texts.keep(scene.id(entity));
        names.aliases.emplace_back(node.entity_id, number);
    }
}

// Whether it has expanded children, and the path of each follows from its record alone.
bool has_settled_paths(const Scene& scene) {
    const std::vector<Record*>& records = scene.file().records();
    const auto answers_to_one_name = [&](const Record* record) {
        const Prefab* inner = record->is_instance_root() ? scene.prefab(record->links.entity) : nullptr;
        return !inner || (inner->names->aliases.empty() && !record->parent_id.empty());
    };
    return scene.tree_faults().empty() && std::ranges::any_of(records, &Record::is_expanded_child) &&
           std::ranges::all_of(records, answers_to_one_name);
}

// Gives the prefab its nodes, with names and places but no values. `old` is null unless it is of the same text.
NodeNumbers lay_out_nodes(Prefab& prefab, const Scene& scene, const Prefab* old, const NodeNumbers& old_numbers) {
    const Entity root = scene.prefab_root();
    std::vector<std::uint32_t> numbers(scene.slot_count(), not_a_node), holders(scene.slot_count());
    std::vector<std::uint32_t> by_record(scene.file().records().size(), not_a_node);
    prefab.names = std::make_shared<NodeNames>();
    const bool is_settled = has_settled_paths(scene), shares_paths = is_settled && old && old->names->stored_paths;
    if (is_settled)
        prefab.names->stored_paths = shares_paths ? old->names->stored_paths : std::make_shared<NameTexts>();
    prefab.nodes.reserve(scene.size());
    Pace pace(scene.size());
    for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
        pace.step();
        const std::uint32_t parent = entity == root ? 0 : holders[scene.parent(entity)];
        // An orphan stays in the file that stores it. What hangs on it passes to its parent.
        if (entity != root && scene.role(entity) == Role::orphan && scene.broken(entity)) {
            holders[entity] = parent;
            continue;
        }
        holders[entity] = numbers[entity] = static_cast<std::uint32_t>(prefab.nodes.size());
        PrefabNode& node = prefab.nodes.emplace_back();
        node.entity = entity;
        node.parent = parent;
        node.order = scene.order(entity);
        if (const Record* record = scene.record(entity)) {
            const std::size_t position = scene.file().position(*record);
            by_record[position] = numbers[entity];
            const std::uint32_t before =
                shares_paths && scene.locked(entity) ? old_numbers.by_record[position] : not_a_node;
            // One that has an alias is named afresh.
            if (before != not_a_node && old->nodes[before].path.data() == old->nodes[before].entity_id.data()) {
                node.path = node.entity_id = old->nodes[before].path;
                continue;
            }
        }
        const Entity instance = scene.instance_root(entity);
        name_node(node, numbers[entity], *prefab.names, scene, entity, root,
                  instance == no_entity ? "" : prefab.nodes[numbers[instance]].path);
    }
    return {std::move(numbers), std::move(by_record)};
}

void copy_values(PrefabNode& node, PrefabNode from) {
    from.path = node.path;
    from.entity_id = node.entity_id;
    from.entity = node.entity;
    from.parent = node.parent;
    from.order = node.order;
    node = std::move(from);
}

// Whether it has its inner node's very components.
bool resolve_components(PrefabNode& node, const Scene& scene, Entity entity) {
    const PrefabNode* inner = scene.node(entity);
    const bool is_inherited = inner && !scene.changes_components(entity);
    node.narrow = is_inherited ? inner->narrow : nullptr;
    node.wide = is_inherited ? inner->wide : nullptr;
    if (is_inherited) return true;
    if (!scene.is_wide(entity)) node.narrow = inheritable(scene.components(entity));
    // Layers that are each short can add up to many.
    constexpr std::size_t many_components = 64;
    if (node.narrow && node.narrow->size() < many_components) return false;
    const std::size_t size = scene.stored(entity).source().size() + (inner && inner->wide ? inner->wide->size() : 0);
    node.narrow = nullptr;
    node.wide = std::make_shared<WideNode>(scene.project(), scene.path(), entity, size);
    return false;
}

void resolve_values(PrefabNode& node, const Scene& scene, Entity entity) {
    const PrefabNode* inner = scene.node(entity);
    const bool is_inherited = resolve_components(node, scene, entity);
    node.resolved_at = scene.revision();
    node.inner_resolved_at = inner ? inner->resolved_at : 0;
    node.name = scene.name(entity);
    node.active = scene.active(entity);
    node.broken = scene.broken(entity);
    node.look = is_inherited ? inner->look : scene.look(entity);
    if (inner && inner->look.sprite == node.look.sprite) node.sprite = inner->sprite;
    else node.sprite = std::make_shared<std::string>(node.look.sprite);
    node.look.sprite = *node.sprite;
}

void note_inner_prefab(Prefab& prefab, const Scene& scene, Entity instance) {
    const auto add_fault = [&](std::string_view fault) {
        if (std::ranges::find(prefab.faults, fault) == prefab.faults.end()) prefab.faults.emplace_back(fault);
    };
    const Prefab* inner = scene.prefab(instance);
    if (!inner) return add_fault(scene.prefab_fault(instance));
    std::ranges::for_each(inner->faults, add_fault);
    prefab.nesting = std::max(prefab.nesting, inner->nesting + 1);
}

// Empty if the scene makes a prefab.
std::string why_no_prefab(const Scene& scene) {
    if (scene.prefab_root() == no_entity) return fmt::format("Prefab '{}' has no root node", listing_of(scene).id);
    if (!scene.is_too_large()) return {};
    return fmt::format("Prefab '{}' has more than {} nodes", listing_of(scene).id, prefab_node_limit);
}

} // namespace

const Component* PrefabNode::component(std::string_view type, FieldChoice fields) const {
    return wide ? wide->component(type, fields) : find_component(*narrow, type);
}

const Json* PrefabNode::field(std::string_view type, std::string_view name) const {
    const Component* found = component(type, FieldChoice::only(name));
    return found ? find_member(found->properties, name) : nullptr;
}

std::size_t PrefabNode::count_of(std::string_view type) const {
    if (wide) return wide->count_of(type);
    return static_cast<std::size_t>(
        std::ranges::count_if(*narrow, [&](const Component& component) { return same_type(component.type, type); }));
}

const PrefabNode* Prefab::find_node(std::string_view path) const {
    auto& numbers = names->numbers;
    if (numbers.empty()) {
        numbers.reserve(nodes.size() + names->aliases.size());
        for (std::uint32_t number = 0; number < nodes.size(); ++number) numbers[nodes[number].path] = number;
        numbers.insert(names->aliases.begin(), names->aliases.end());
    }
    const auto found = numbers.find(path);
    return found == numbers.end() ? nullptr : &nodes[found->second];
}

bool same_shape(const Prefab* a, const Prefab* b) {
    if (!a || !b) return a == b;
    const auto same_place = [](const PrefabNode& x, const PrefabNode& y) {
        return x.parent == y.parent && x.order == y.order && x.path == y.path;
    };
    return a->names == b->names ||
           (std::ranges::equal(a->nodes, b->nodes, same_place) && a->names->aliases == b->names->aliases);
}

PrefabListing listing_of(const Path& file, JsonNode top) {
    const auto text = [&](std::string_view key) { return std::string(top[key].is_text() ? top[key].text() : ""); };
    PrefabListing listing{file, text("id"), text("displayName"), text("category")};
    if (listing.id.empty()) listing.id = bare_name(file);
    if (listing.display_name.empty()) listing.display_name = listing.id;
    return listing;
}

PrefabListing listing_of(const Scene& scene) { return listing_of(scene.path(), scene.top()); }

const FoundPrefab& Flattener::flatten(const Scene& scene) {
    if (scene_ == &scene && revision_ == scene.revision()) return found_;
    if (scene_ != &scene || !change_in_place(scene)) {
        std::string fault = why_no_prefab(scene);
        NodeNumbers numbers;
        const std::shared_ptr<Prefab> next = fault.empty() ? next_version(scene, numbers) : nullptr;
        latest_ = next.get();
        found_ = {next, std::move(fault)};
        numbers_ = std::move(numbers);
    }
    scene_ = &scene;
    revision_ = scene.revision();
    return found_;
}

// False, with nothing changed, unless only the values of a few nodes differ.
bool Flattener::change_in_place(const Scene& scene) {
    constexpr std::size_t most_changes = 1 << 14;
    if (!latest_ || std::max(scene.structure_revision(), scene.prefabs_revision()) > revision_) return false;
    auto touched = scene.touched_since(revision_);
    if (!touched || latest_->changes.size() + touched->size() > most_changes) return false;
    if (scene.text_revision() > revision_) {
        const PrefabListing listing = listing_of(scene);
        if (listing.id != latest_->id || listing.display_name != latest_->display_name) return false;
    }
    std::ranges::sort(*touched);
    touched->erase(std::unique(touched->begin(), touched->end()), touched->end());
    std::erase_if(*touched, [&](Entity entity) { return numbers_.by_entity[entity] == not_a_node; });
    const auto changes_more = [&](Entity entity) {
        const PrefabNode& node = latest_->nodes[numbers_.by_entity[entity]];
        return scene.look(entity).is_ui != node.look.is_ui;
    };
    if (std::ranges::any_of(*touched, changes_more)) return false;
    Pace pace(touched->size());
    for (const Entity entity : *touched) {
        pace.step();
        const std::uint32_t number = numbers_.by_entity[entity];
        auto parts = scene.parts_since(revision_, [&](Entity other) { return other == entity; });
        latest_->changes.push_back(
            {number, parts ? std::make_shared<PartChange>(PartChange{std::move(*parts)}) : nullptr});
        PrefabNode node = latest_->nodes[number];
        resolve_values(node, scene, entity);
        if (number == 0 && node.name.empty()) node.name = latest_->display_name;
        latest_->nodes[number] = std::move(node);
    }
    return true;
}

std::shared_ptr<Prefab> Flattener::next_version(const Scene& scene, NodeNumbers& numbers) const {
    const Prefab* old = scene_ == &scene ? found_.prefab.get() : nullptr;
    const bool keeps_text = old && scene.text_revision() <= revision_;
    const bool keeps_shape = old && scene.structure_revision() <= revision_;
    auto prefab = std::make_shared<Prefab>(Prefab{file_, path_in_project_});
    if (keeps_text) {
        prefab->id = old->id;
        prefab->display_name = old->display_name;
    } else {
        PrefabListing listing = listing_of(scene);
        prefab->id = std::move(listing.id);
        prefab->display_name = std::move(listing.display_name);
    }
    if (keeps_shape) {
        prefab->nodes = old->nodes;
        prefab->names = old->names;
    }
    numbers = keeps_shape ? numbers_ : lay_out_nodes(*prefab, scene, keeps_text ? old : nullptr, numbers_);

    // What changed is known if either the file's own text did or its inner prefabs did, and not both.
    const std::optional<std::vector<Entity>> touched = old ? scene.touched_since(revision_) : std::nullopt;
    const bool may_keep = touched || (keeps_shape && keeps_text);
    std::vector<bool> is_touched(touched ? scene.slot_count() : 0);
    for (const Entity entity : touched ? std::span(*touched) : std::span<const Entity>()) is_touched[entity] = true;
    const auto earlier = [&](Entity entity) -> const PrefabNode* {
        if (may_keep) {
            const bool was_node = !(touched && is_touched[entity]) && numbers_.by_entity[entity] != not_a_node;
            return was_node ? &old->nodes[numbers_.by_entity[entity]] : nullptr;
        }
        // An inner prefab has changed shape, which renumbers the entities but not the records.
        const Record* record = keeps_text ? scene.record(entity) : nullptr;
        const std::uint32_t number = record ? numbers_.by_record[scene.file().position(*record)] : not_a_node;
        if (number == not_a_node) return nullptr;
        const PrefabNode* inner = scene.node(entity);
        const PrefabNode& was = old->nodes[number];
        const bool is_same =
            inner ? inner->narrow == was.narrow && inner->wide == was.wide : scene.role(entity) == Role::plain;
        return is_same ? &was : nullptr;
    };

    Pace pace(numbers.by_entity.size());
    for (Entity entity = 0; entity < numbers.by_entity.size(); ++entity) {
        pace.step();
        const std::uint32_t number = numbers.by_entity[entity];
        if (number == not_a_node) continue;
        PrefabNode& node = prefab->nodes[number];
        const PrefabNode *inner = scene.node(entity), *before = earlier(entity);
        // A root with no name takes the prefab's, which may have changed.
        const bool may_be_renamed = before && !keeps_text && (number == 0 || before == old->nodes.data());
        // A wide node knows its entity's number.
        if (!before || may_be_renamed || (before->wide && before->entity != entity) ||
            (inner && inner->resolved_at != before->inner_resolved_at))
            resolve_values(node, scene, entity);
        else if (!keeps_shape) copy_values(node, *before);
        prefab->has_ui = prefab->has_ui || node.look.is_ui;
        if (scene.role(entity) == Role::instance) note_inner_prefab(*prefab, scene, entity);
    }
    if (prefab->nodes[0].name.empty()) prefab->nodes[0].name = prefab->display_name;
    return prefab;
}

} // namespace diorama::prefab
