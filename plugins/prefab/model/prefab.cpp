#include "prefab.hpp"

#include "node_names.hpp"
#include "scene.hpp"

namespace diorama::prefab {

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
    return found == numbers.end() || position_of(found->second) == no_node ? nullptr : &nodes[found->second];
}

std::vector<std::string_view> Prefab::names_of(std::uint32_t number) const {
    std::vector<std::string_view> found{nodes[number].path};
    auto alias = std::ranges::lower_bound(names->aliases, number, {}, &NodeAliases::value_type::second);
    for (; alias != names->aliases.end() && alias->second == number; ++alias) found.push_back(alias->first);
    return found;
}

std::vector<std::reference_wrapper<const PrefabNode>> Prefab::in_order() const {
    std::vector<std::reference_wrapper<const PrefabNode>> all;
    for (std::size_t position = 0; position < size(); ++position) all.emplace_back(at(position));
    return all;
}

bool same_shape(const Prefab* a, const Prefab* b) {
    if (!a || !b) return a == b;
    if (!a->order.empty() || !b->order.empty()) return false;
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

} // namespace diorama::prefab
