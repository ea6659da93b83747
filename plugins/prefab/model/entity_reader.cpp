#include "entity_reader.hpp"

#include "pace.hpp"

#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

template <class Map>
const typename Map::mapped_type& entry_or_empty(const Map& map, std::string_view key) {
    static const typename Map::mapped_type none;
    const auto found = map.find(key);
    return found == map.end() ? none : found->second;
}

} // namespace

const EntityReader::Whole* EntityReader::whole() {
    constexpr std::size_t most_searches = 64;
    if (whole_ || ++searches_ <= most_searches) return whole_ ? &*whole_ : nullptr;
    Whole all;
    const SharedComponents components = scene_.components(entity_);
    const std::vector<Override> overrides = scene_.overrides(entity_);
    Pace pace(components->size() + overrides.size());
    std::size_t position = 0;
    for (const Component& component : *components) {
        pace.step();
        std::vector<FoundComponent>& alike = all.components[std::string(short_type(component.type))];
        const bool is_own = component.added || scene_.role(entity_) == Role::plain;
        alike.push_back({component, is_own ? position++ : 0, alike.empty()});
    }
    for (const Override& override : overrides) {
        pace.step();
        auto& by_field = all.overrides[std::string(short_type(override.component))];
        by_field[""].push_back(override);
        if (!override.field.empty()) by_field[override.field].push_back(override);
    }
    for (const JsonNode group : scene_.stored(entity_)["componentOverrides"])
        all.groups[std::string(short_type(group.key()))].push_back(group);
    return &whole_.emplace(std::move(all));
}

const Look& EntityReader::look() { return look_ ? *look_ : look_.emplace(scene_.look(entity_)); }

const FoundComponent* EntityReader::component(std::string_view type, FieldChoice fields) {
    if (const Whole* all = whole()) {
        const NthOfType wanted(type);
        return wanted.among(entry_or_empty(all->components, short_type(wanted.type)));
    }
    last_found_ = scene_.component(entity_, type, fields);
    return last_found_ ? &*last_found_ : nullptr;
}

std::string EntityReader::field_like(std::string_view type, std::string_view name) {
    const auto names_in = [&](const Component& component) {
        Names names;
        for (const auto& field : component.properties.as_object()) names.emplace(lower_case(field.key()), field.key());
        if (const ComponentType* known = scene_.project().catalogue().find(component.type))
            for (const auto& field : known->fields) names.emplace(lower_case(field.key()), field.key());
        return names;
    };
    if (!whole()) {
        const auto part = scene_.component(entity_, type, {FieldChoice::Kind::named_in_any_case, name});
        return entry_or_empty(names_in(part.value()), lower_case(name));
    }
    const auto [names, is_new] = names_.try_emplace(component(type));
    if (is_new) names->second = names_in(*names->first);
    return entry_or_empty(names->second, lower_case(name));
}

std::vector<Override> EntityReader::overrides(std::string_view type, std::string_view field) {
    const Whole* all = type.empty() ? nullptr : whole();
    if (!all) return scene_.overrides(entity_, type, field);
    return entry_or_empty(entry_or_empty(all->overrides, short_type(type)), field);
}

bool EntityReader::is_overridden(std::string_view type, std::string_view field) {
    if (whole_) return std::ranges::count(overrides(type, field), Override::Kind::field, &Override::kind) > 0;
    const auto has_it = [&](JsonNode group) { return group[field] && !group[field].is_null(); };
    return scene_.role(entity_) != Role::plain && std::ranges::any_of(override_groups(type), has_it);
}

std::vector<JsonNode> EntityReader::override_groups(std::string_view type) {
    if (const Whole* all = whole()) return entry_or_empty(all->groups, short_type(type));
    std::vector<JsonNode> groups;
    for (const JsonNode group : scene_.stored(entity_)["componentOverrides"]) {
        if (same_type(group.key(), type)) groups.push_back(group);
    }
    return groups;
}

std::vector<Field> EntityReader::fields(std::string_view type) {
    const FoundComponent* found = component(type, {FieldChoice::Kind::all});
    std::vector<Field> all;
    if (!found || !found->properties.is_object()) return all;
    const Catalogue& catalogue = scene_.project().catalogue();
    const Component* base = scene_.node(entity_) && !found->added ? scene_.node(entity_)->component(type) : nullptr;
    std::unordered_set<std::string_view> overridden;
    for (const JsonNode group : base && found->is_first ? override_groups(found->type) : std::vector<JsonNode>()) {
        for (const JsonNode field : group)
            if (!field.is_null()) overridden.insert(field.key());
    }
    for (const auto& member : found->properties.get_object()) {
        const std::string_view name = member.key();
        const Json* unset = base ? find_member(base->properties, name) : nullptr;
        if (!unset) unset = catalogue.default_of(found->type, name);
        all.push_back({std::string(name), member.value(), unset ? *unset : Json(), overridden.contains(name), true});
    }
    if (const ComponentType* known = catalogue.find(found->type)) {
        for (const auto& member : known->fields) {
            if (find_member(found->properties, member.key())) continue;
            all.push_back({std::string(member.key()), member.value(), member.value(), false, false});
        }
    }
    return all;
}

} // namespace diorama::prefab
