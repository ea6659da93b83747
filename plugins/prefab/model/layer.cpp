#include "layer.hpp"

namespace diorama::prefab {
namespace {

template <class Suits>
std::vector<JsonNode> groups_in_family(JsonNode layer, std::string_view family, const Suits& suits) {
    std::vector<JsonNode> groups;
    for (const JsonNode group : layer["componentOverrides"].named(family, by_family))
        if (suits(group.key())) groups.push_back(group);
    return groups;
}

} // namespace

std::string_view family_of_type(std::string_view type) {
    const std::string_view name = short_type(type);
    return name.substr(0, name.find('#'));
}

std::string_view by_type(JsonNode component) { return short_type(type_of(component)); }

std::string_view by_removed_type(JsonNode type) { return type.is_text() ? short_type(type.text()) : ""; }

std::string_view by_family(JsonNode group) { return family_of_type(group.key()); }

std::vector<JsonNode> override_groups(JsonNode layer, std::string_view type) {
    return groups_in_family(layer, family_of_type(type), [&](std::string_view key) { return same_type(key, type); });
}

std::vector<JsonNode> override_groups(JsonNode layer, const NthOfType& component) {
    return groups_in_family(layer, family_of_type(component.type), [&](std::string_view key) {
        const NthOfType named(key);
        return same_type(named.type, component.type) && named.number == component.number;
    });
}

} // namespace diorama::prefab
