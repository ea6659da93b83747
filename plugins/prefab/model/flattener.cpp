#include "flattener.hpp"

#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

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
    std::vector<std::uint32_t> numbers(scene.slot_count(), no_node), holders(scene.slot_count());
    std::vector<std::uint32_t> by_record(scene.file().records().size(), no_node);
    prefab.names = std::make_shared<NodeNames>();
    const bool is_settled = has_settled_paths(scene), shares_paths = is_settled && old && old->names->stored_paths;
    if (is_settled)
        prefab.names->stored_paths = shares_paths ? old->names->stored_paths : std::make_shared<NameTexts>();
    prefab.nodes.reserve(scene.size());
    Pace pace(scene.size());
    for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root)) {
        pace.step();
        const std::uint32_t parent = entity == root ? 0 : holders[scene.parent(entity)];
        if (entity != root && is_left_out(scene, entity)) {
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
                shares_paths && scene.locked(entity) ? old_numbers.by_record[position] : no_node;
            // One that has an alias is named afresh.
            if (before != no_node && old->nodes[before].path.data() == old->nodes[before].entity_id.data()) {
                node.path = node.entity_id = old->nodes[before].path;
                continue;
            }
        }
        const Entity instance = scene.instance_root(entity);
        name_node(node, numbers[entity], *prefab.names, prefab.names->aliases, scene, root,
                  instance == no_entity ? "" : prefab.nodes[numbers[instance]].path);
    }
    return {std::move(numbers), std::move(by_record)};
}

// Its id, unless that is the path of an inner instance's node.
std::string own_path(const Scene& scene, Entity entity) {
    std::string id = scene.id(entity);
    const Record* root = scene.find_instance_by_prefix(id);
    const Prefab* inner = root ? scene.prefab(root->links.entity) : nullptr;
    if (!inner || !inner->find_node(std::string_view(id).substr(root->id.size() + 1))) return id;
    return fmt::format("{}#{}", id, scene.file().position(*scene.record(entity)));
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

// Its instances lack such a node, so the files that hold them must say so too. Empty if there is none.
std::string first_detached_node(const Scene& scene, std::string_view prefab_id, const NodeNumbers& numbers) {
    const TreeFaults& faults = scene.tree_faults();
    for (auto fault = faults.lower_bound(TreeFault::Key(TreeFault::Kind::missing_parent, "", 0));
         fault != faults.end() && fault->kind != TreeFault::Kind::stray_child; ++fault) {
        const Record& record = *fault->record;
        if (numbers.by_entity[record.links.entity] != no_node) continue;
        return fmt::format("Node '{}' of '{}' is left out, since its parent '{}' is {}", record.id, prefab_id,
                           record.parent_id, fault->kind == TreeFault::Kind::missing_parent ? "missing" : "below it");
    }
    return {};
}

// Empty if the scene makes a prefab.
std::string why_no_prefab(const Scene& scene) {
    if (scene.prefab_root() == no_entity) return fmt::format("Prefab '{}' has no root node", listing_of(scene).id);
    if (!scene.is_too_large()) return {};
    return fmt::format("Prefab '{}' has more than {} nodes", listing_of(scene).id, prefab_node_limit);
}

} // namespace

bool is_left_out(const Scene& scene, Entity entity) {
    return scene.role(entity) == Role::orphan && scene.broken(entity);
}

std::size_t nesting_of(const Scene& scene) {
    std::size_t nesting = 0;
    scene.for_each_prefab([&](const FoundPrefab& inner) {
        if (inner.prefab) nesting = std::max(nesting, inner.prefab->nesting + 1);
    });
    return nesting;
}

std::set<std::string> faults_of(const Scene& scene, const Prefab& prefab, const NodeNumbers& numbers) {
    std::set<std::string> faults;
    scene.for_each_prefab([&](const FoundPrefab& inner) {
        if (inner.prefab) faults.insert(inner.prefab->faults.begin(), inner.prefab->faults.end());
        else faults.insert(inner.fault);
    });
    if (std::string fault = first_detached_node(scene, prefab.id, numbers); !fault.empty())
        faults.insert(std::move(fault));
    if (const Entity root = prefab.nodes[0].entity; scene.prefab(root) && !scene.node(root)) {
        faults.insert(fmt::format("The root of '{}' is node '{}' of '{}', which has no such node", prefab.id,
                                  scene.node_id(root), scene.prefab_id(root)));
    }
    return faults;
}

void name_node(PrefabNode& node, std::uint32_t number, NodeNames& names, NodeAliases& aliases, const Scene& scene,
               Entity root, std::string_view instance_path) {
    const Entity entity = node.entity;
    const Entity instance = scene.instance_root(entity);
    if (instance == no_entity || instance == entity) {
        node.path = node.entity_id = names.texts.keep(own_path(scene, entity));
        return;
    }
    const std::string_view inner = scene.node_id(entity);
    node.path = node.entity_id =
        (names.stored_paths && scene.record(entity) ? *names.stored_paths : names.texts).keep(instance_path, inner);
    // A variant's nodes keep the names that they have in its base.
    if (instance == root && (scene.find(inner) == no_entity || scene.find(inner) == entity)) {
        aliases.emplace_back(node.path, number);
        node.path.remove_prefix(node.path.size() - inner.size());
    } else if (instance == root) {
        names.taken_from_base.push_back(node.path.substr(node.path.size() - inner.size()));
    }
    if (const Record* record = scene.record(entity);
        record && (record->id != node.entity_id || (!scene.tree_faults().empty() && scene.id(entity) != record->id))) {
        node.entity_id = names.texts.keep(scene.id(entity));
        aliases.emplace_back(node.entity_id, number);
    }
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

std::shared_ptr<Prefab> Flattener::next_version(const Scene& scene, NodeNumbers& numbers) const {
    const Prefab* old = scene_ == &scene && latest_ && latest_->order.empty() ? latest_ : nullptr;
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
            const bool was_node = !(touched && is_touched[entity]) && numbers_.by_entity[entity] != no_node;
            return was_node ? &old->nodes[numbers_.by_entity[entity]] : nullptr;
        }
        // An inner prefab has changed shape, which renumbers the entities but not the records.
        const Record* record = keeps_text ? scene.record(entity) : nullptr;
        const std::uint32_t number = record ? numbers_.by_record[scene.file().position(*record)] : no_node;
        if (number == no_node) return nullptr;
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
        if (number == no_node) continue;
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
    }
    prefab->nesting = nesting_of(scene);
    prefab->faults = faults_of(scene, *prefab, numbers);
    if (prefab->nodes[0].name.empty()) prefab->nodes[0].name = prefab->display_name;
    return prefab;
}

} // namespace diorama::prefab
