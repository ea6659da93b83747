// Changes a prefab in place, at the cost of the nodes that an edit touched.
#include "flattener.hpp"
#include "pace.hpp"
#include "scene.hpp"

#include <numeric>

namespace diorama::prefab {
namespace {

constexpr std::size_t most_changes = 1 << 14;
constexpr std::size_t most_branches = 64;

// An id that is missing or repeated holds a position, which any edit may change.
bool holds_position(std::string_view path) { return path.find('#') != std::string_view::npos; }

// Whether no node's name depends on which others there are.
bool has_own_names(const Prefab& prefab) {
    const auto is_unsettled = [](const PrefabNode& node) { return holds_position(node.entity_id); };
    return !prefab.order.empty() ||
           (prefab.find_node(prefab.nodes[0].path) &&
            prefab.names->numbers.size() == prefab.nodes.size() + prefab.names->aliases.size() &&
            std::ranges::none_of(prefab.nodes, is_unsettled));
}

} // namespace

// New nodes for the branches of the scene that are new or have moved, in place of those that they had.
struct Flattener::Regrowth {
    struct Branch {
        std::uint32_t first, end; // of its nodes' numbers
        Entity next;              // the entity that follows it in the tree
    };

    std::vector<std::uint32_t> gone;
    std::vector<PrefabNode> nodes;
    NodeAliases aliases;
    std::vector<Branch> branches;
    std::unordered_map<Entity, std::uint32_t> numbers; // of all their entities
};

// False if it must be made anew.
bool Flattener::change_in_place(const Scene& scene) {
    std::optional<std::vector<Entity>> touched = scene.touched_since(revision_);
    if (!latest_ || !touched || scene.prefabs_revision() > revision_ ||
        latest_->changes.size() + touched->size() > most_changes)
        return false;
    if (scene.structure_revision() > revision_ && !regrow(scene)) return false;
    if (scene.text_revision() > revision_) {
        PrefabListing listing = listing_of(scene);
        if (listing.id != latest_->id) return false;
        if (std::exchange(latest_->display_name, listing.display_name) != listing.display_name)
            touched->push_back(latest_->nodes[0].entity);
    }
    Pace pace(touched->size());
    for (const Entity entity : *touched) {
        pace.step();
        const std::uint32_t number = numbers_.by_entity[entity];
        if (number == no_node || latest_->nodes[number].resolved_at == scene.revision()) continue;
        PrefabNode node = latest_->nodes[number];
        resolve_values(node, scene, entity);
        if (node.look.is_ui != latest_->nodes[number].look.is_ui) return false;
        if (number == 0 && node.name.empty()) node.name = latest_->display_name;
        auto parts = scene.parts_since(revision_, [&](Entity other) { return other == entity; });
        latest_->changes.push_back({number, parts ? std::make_shared<Parts>(std::move(*parts)) : nullptr});
        latest_->nodes[number] = std::move(node);
    }
    if (const auto old = std::exchange(latest_->faults, faults_of(scene, *latest_, numbers_)); old != latest_->faults)
        latest_->changes.push_back({0});
    return true;
}

bool Flattener::regrow(const Scene& scene) {
    const std::vector<Entity> placed = scene.placed_since(revision_).value();
    const Entity root = latest_->nodes[0].entity;
    if (latest_->size() < large_prefab_size || latest_->nodes.size() > 2 * latest_->size() ||
        std::ranges::count(placed, root) > 0 || scene.prefab_root() != root || nesting_of(scene) != latest_->nesting ||
        !has_own_names(*latest_))
        return false;
    numbers_.by_entity.resize(scene.slot_count(), no_node);
    Regrowth regrowth;
    std::vector<Entity> tops;
    for (const Entity entity : placed) {
        regrowth.numbers[entity] = no_node;
        if (scene.role(entity) != Role::unused) tops.push_back(entity);
    }
    tops = scene.outermost(tops);
    if (tops.size() > most_branches) return false;
    for (const Entity top : tops) grow_branch(scene, top, regrowth);
    for (const auto& [entity, number] : regrowth.numbers)
        if (numbers_.by_entity[entity] != no_node) regrowth.gone.push_back(numbers_.by_entity[entity]);
    std::ranges::sort(regrowth.gone);
    if (!leaves_the_rest_alone(scene, regrowth)) return false;
    take_in(scene, std::move(regrowth));
    return true;
}

void Flattener::grow_branch(const Scene& scene, Entity top, Regrowth& regrowth) const {
    const Entity root = latest_->nodes[0].entity;
    const auto next_number = [&] { return static_cast<std::uint32_t>(latest_->nodes.size() + regrowth.nodes.size()); };
    const auto number_of = [&](Entity entity) {
        const auto found = regrowth.numbers.find(entity);
        return found == regrowth.numbers.end() ? numbers_.by_entity[entity] : found->second;
    };
    const std::uint32_t first = next_number();
    Entity last = top;
    Pace pace(scene.size());
    for (Entity entity = top; entity != no_entity; entity = scene.next_in_tree(last = entity, top)) {
        pace.step();
        Entity above = scene.parent(entity);
        while (above != no_entity && is_left_out(scene, above)) above = scene.parent(above);
        const std::uint32_t parent = above == no_entity ? no_node : number_of(above), number = next_number();
        const bool is_node = parent != no_node && !is_left_out(scene, entity);
        regrowth.numbers[entity] = is_node ? number : no_node;
        if (!is_node) continue;
        PrefabNode node{.entity = entity, .parent = parent, .order = scene.order(entity)};
        const std::uint32_t instance = scene.locked(entity) ? number_of(scene.instance_root(entity)) : 0;
        const PrefabNode& holder = instance < latest_->nodes.size() ? latest_->nodes[instance]
                                                                    : regrowth.nodes[instance - latest_->nodes.size()];
        name_node(node, number, *latest_->names, regrowth.aliases, scene, root, holder.path);
        resolve_values(node, scene, entity);
        regrowth.nodes.push_back(std::move(node));
    }
    if (first < next_number()) regrowth.branches.push_back({first, next_number(), scene.next_in_tree(last, root)});
}

// Whether the other nodes keep their names, and the prefab what it says of them all.
bool Flattener::leaves_the_rest_alone(const Scene& scene, const Regrowth& regrowth) const {
    const auto is_gone = [&](const PrefabNode& node) {
        return std::ranges::binary_search(regrowth.gone, latest_->number_of(node));
    };
    std::set<std::string_view> new_names;
    const auto is_free = [&](std::string_view name) {
        const PrefabNode* namesake = latest_->find_node(name);
        return !holds_position(name) && (!namesake || is_gone(*namesake)) && new_names.insert(name).second;
    };
    // A variant's own entity takes its id from a node of the base that has it as its path.
    const Entity root = latest_->nodes[0].entity;
    const Prefab* base = scene.prefab(root);
    for (const auto& [entity, number] : regrowth.numbers) {
        const PrefabNode* namesake =
            base && scene.role(entity) != Role::unused ? base->find_node(scene.id(entity)) : nullptr;
        if (namesake && scene.part(root, base->number_of(*namesake)) != entity) return false;
    }
    for (const std::string_view path : latest_->names->taken_from_base)
        if (scene.find(path) == no_entity) return false;
    const auto is_ui = [](const PrefabNode& node) { return node.look.is_ui; };
    const bool loses_ui =
        std::ranges::any_of(regrowth.gone, [&](std::uint32_t number) { return is_ui(latest_->nodes[number]); });
    bool has_ui = std::ranges::any_of(regrowth.nodes, is_ui) || (latest_->has_ui && !loses_ui);
    for (std::size_t position = 0; loses_ui && !has_ui && position < latest_->size(); ++position)
        has_ui = is_ui(latest_->at(position)) && !is_gone(latest_->at(position));
    return has_ui == latest_->has_ui && std::ranges::all_of(regrowth.nodes, is_free, &PrefabNode::path) &&
           std::ranges::all_of(regrowth.aliases, is_free, &NodeAliases::value_type::first);
}

void Flattener::take_in(const Scene& scene, Regrowth regrowth) {
    Prefab& prefab = *latest_;
    if (prefab.order.empty()) {
        prefab.order.resize(prefab.nodes.size());
        std::iota(prefab.order.begin(), prefab.order.end(), 0U);
        prefab.positions = prefab.order;
    }
    for (const std::uint32_t number : regrowth.gone) {
        prefab.positions[number] = no_node;
        prefab.changes.push_back({number, nullptr, true});
    }
    std::erase_if(prefab.order, [&](std::uint32_t number) { return prefab.positions[number] == no_node; });
    for (const auto& [entity, number] : regrowth.numbers) numbers_.by_entity[entity] = number;
    for (PrefabNode& node : regrowth.nodes) {
        const auto number = static_cast<std::uint32_t>(prefab.nodes.size());
        prefab.names->numbers[node.path] = number;
        prefab.changes.push_back({number, nullptr, true});
        prefab.nodes.push_back(std::move(node));
    }
    for (const auto& [alias, number] : regrowth.aliases)
        prefab.names->numbers[prefab.names->aliases.emplace_back(alias, number).first] = number;
    // Backwards, so that the node that follows each is listed already.
    for (; !regrowth.branches.empty(); regrowth.branches.pop_back()) {
        auto [first, end, next] = regrowth.branches.back();
        while (next != no_entity && numbers_.by_entity[next] == no_node)
            next = scene.next_in_tree(next, prefab.nodes[0].entity);
        const auto place =
            next == no_entity ? prefab.order.end() : std::ranges::find(prefab.order, numbers_.by_entity[next]);
        const auto inserted = prefab.order.insert(place, end - first, 0);
        std::iota(inserted, inserted + (end - first), first);
    }
    prefab.positions.resize(prefab.nodes.size());
    for (std::uint32_t position = 0; position < prefab.order.size(); ++position)
        prefab.positions[prefab.order[position]] = position;
}

} // namespace diorama::prefab
