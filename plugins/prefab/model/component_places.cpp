#include "component_places.hpp"

#include "pace.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace diorama::prefab {

std::string PlacedComponent::name() const {
    return number > 1 || type.find('#') != std::string_view::npos ? fmt::format("{}#{}", type, number)
                                                                  : std::string(type);
}

ComponentPlaces::ComponentPlaces(const Scene& scene, Entity entity) {
    for (const Scene* holder = scene.broken(entity) ? nullptr : &scene; holder;) {
        const PrefabNode* node = holder->node(entity);
        const JsonNode stored = holder->stored(entity), list = stored[node ? "addedComponents" : "components"];
        size_ += layers_.emplace_back(Layer{stored, list, list.numbered()}).components.size();
        holder = node ? &scene.project().prefab_scene(holder->prefab(entity)->file) : nullptr;
        entity = node ? node->entity : no_entity;
    }
    std::ranges::reverse(layers_);
}

PlacedComponent ComponentPlaces::at(std::size_t place) const {
    auto home = layers_.begin();
    while (place >= home->components.size()) place -= home++->components.size();
    const JsonNode stored = home->components[place];
    PlacedComponent placed{by_type(stored), 1, home != layers_.begin() && home + 1 == layers_.end(), false,
                           properties_of(stored)};
    placed.number += components_in(home->list, placed.type).position_of(stored);
    for (auto outer = home; outer != layers_.begin() && !removes(outer->stored, placed.type); --outer)
        placed.number += components_in(outer[-1].list, placed.type).size();
    const std::string name = placed.name();
    for (const Layer& outer : std::span(home + 1, layers_.end())) {
        placed.is_removed = placed.is_removed || removes(outer.stored, placed.type);
        for (const JsonNode group : override_groups(outer.stored, NthOfType(name))) placed.groups.push_back(group);
    }
    return placed;
}

std::vector<std::string> ComponentPlaces::names_of(std::span<const std::string_view> types) const {
    std::set<std::size_t> places;
    std::size_t first = 0;
    for (const Layer& layer : layers_) {
        for (const std::string_view type : types)
            for (const JsonNode one : components_in(layer.list, type))
                places.insert(first + layer.components.position_of(one));
        first += layer.components.size();
    }
    std::vector<std::string> names;
    for (const std::size_t place : places)
        if (const PlacedComponent placed = at(place); !placed.is_removed) names.push_back(placed.name());
    return names;
}

void FieldNames::follow(const PlacedComponent& component, const Catalogue& catalogue) {
    fields_ = component.fields;
    if (fields_ && !fields_.is_null() && !fields_.is_object()) {
        *this = {};
        return;
    }
    defined_ = fields_.numbered();
    const ComponentType* known = catalogue.find(component.type);
    const auto is_named_elsewhere = [&](std::string_view name) {
        const auto has_it = [&](JsonNode group) { return group[name] && !group[name].is_null(); };
        return std::ranges::any_of(component.groups, has_it) || (known && known->fields.contains(name));
    };
    const auto is_other = [&](std::string_view name) {
        return !fields_[name] && name != "sprite" && is_named_elsewhere(name);
    };
    has_sprite_ = fields_["sprite"] || is_named_elsewhere("sprite");
    for (const std::string& name : has_read_others_ ? doubted_ : std::set<std::string>()) {
        const auto found = std::ranges::find(others_, name);
        if (is_other(name) == (found != others_.end())) continue;
        if (found == others_.end()) others_.push_back(name);
        else others_.erase(found);
    }
    doubted_.clear();
    if (has_read_others_) return;

    others_.clear();
    std::unordered_set<std::string_view> seen;
    Pace pace(defined_.size());
    const auto consider = [&](std::string_view name) {
        pace.step();
        if (is_other(name) && seen.insert(name).second) others_.emplace_back(name);
    };
    if (known)
        for (const auto& field : known->fields) consider(field.key());
    for (const JsonNode group : component.groups)
        for (const JsonNode field : group) consider(field.key());
    has_read_others_ = true;
}

std::optional<std::string_view> FieldNames::at(std::size_t row) const {
    if (has_sprite_ && row-- == 0) return "sprite";
    if (row >= defined_.size()) return others_[row - defined_.size()];
    const std::string_view name = defined_[row].key();
    if (name == "sprite" || fields_.named(name)[0] != defined_[row]) return {};
    return name;
}

} // namespace diorama::prefab
