#include "entity_fields.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {

std::optional<Field> read_field(const Scene& scene, Entity entity, std::string_view type, std::string_view name) {
    std::optional<FoundComponent> found = scene.component(entity, type, FieldChoice::only(name));
    if (!found || !found->properties.is_object()) return {};
    const Catalogue& catalogue = scene.project().catalogue();
    Json* value = found->properties.get_object().if_contains(name);
    if (!value) {
        const ComponentType* known = catalogue.find(found->type);
        const Json* unset = known ? known->fields.if_contains(name) : nullptr;
        return unset ? std::optional(Field{std::string(name), *unset, *unset}) : std::nullopt;
    }
    const PrefabNode* node = found->added ? nullptr : scene.node(entity);
    const Json* unset = node ? node->field(type, name) : nullptr;
    if (!unset) unset = catalogue.default_of(found->type, name);
    return Field{std::string(name), std::move(*value), unset ? *unset : Json(),
                 node && found->is_first && is_overridden(scene, entity, found->type, name), true};
}

std::string field_like(const Scene& scene, Entity entity, std::string_view type, std::string_view name) {
    const auto found = scene.component(entity, type, {FieldChoice::Kind::named_in_any_case, name});
    if (found && !found->properties.as_object().empty()) return found->properties.get_object().begin()->key();
    const ComponentType* known = found ? scene.project().catalogue().find(found->type) : nullptr;
    return known && known->spellings.contains(lower_case(name)) ? known->spellings.at(lower_case(name)) : "";
}

bool is_overridden(const Scene& scene, Entity entity, std::string_view type, std::string_view field) {
    const auto has_it = [&](JsonNode group) { return group[field] && !group[field].is_null(); };
    return scene.role(entity) != Role::plain &&
           std::ranges::any_of(override_groups(scene.stored(entity), type), has_it);
}

} // namespace diorama::prefab
