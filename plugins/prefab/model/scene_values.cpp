// An entity's values, resolved from its prefab's and its own.
#include "pace.hpp"
#include "scene.hpp"

#include <unordered_set>

namespace diorama::prefab {
namespace {

JsonNode overrides_of_type(JsonNode layer, std::string_view type) {
    JsonNode found;
    for (const JsonNode fields : layer["componentOverrides"]) {
        if (same_type(fields.key(), type) && !fields.empty()) found = fields;
    }
    return found;
}

void override_field(Components& components, const Catalogue& catalogue, std::string_view type, std::string_view field,
                    const Json& value) {
    const Component* found = find_component(components, type);
    if (!found || !found->properties.is_object() || value.is_null()) return;
    Json& kept = components[static_cast<std::size_t>(found - components.data())].properties.get_object()[field];
    const Json* model = kept.is_null() ? catalogue.default_of(type, field) : &kept;
    kept = model ? spelled_like(value, *model) : value;
}

bool changes_components(JsonNode layer) {
    for (const JsonNode member : layer) {
        const std::string_view key = member.key();
        if (!member.empty() && (key == "componentOverrides" || key == "position" || key.ends_with("edComponents")))
            return true;
    }
    return false;
}

} // namespace

Look Scene::look(Entity entity) const {
    const PrefabNode* from = node(entity);
    Look look = from ? from->look : Look();
    if (role(entity) == Role::plain) look.add_components(stored(entity)["components"]);
    else if (from && stored(entity)) look.apply_overrides(stored(entity));
    return look;
}

Pose Scene::world_pose(Entity entity) const {
    std::vector<Entity> chain;
    for (; entity != no_entity; entity = parent(entity)) chain.push_back(entity);
    Pose pose;
    for (Pace pace(chain.size()); !chain.empty(); chain.pop_back()) {
        pace.step();
        pose = prefab::world_pose(pose, look(chain.back()).pose);
    }
    return pose;
}

SharedComponents Scene::brief_components(Entity entity) const {
    const JsonNode bulk = role(entity) == Role::plain ? long_bulk_of(*record(entity)) : JsonNode();
    if (!bulk.is_text()) return components(entity);
    return components_in(entity, JsonExcerpt(record(entity)->text, bulk).text().root());
}

SharedComponents Scene::components_in(Entity entity, JsonNode layer) const {
    const PrefabNode* from = node(entity);
    if (from && (from->broken || !changes_components(layer))) return from->components;
    auto resolved = std::make_shared<Components>();
    if (role(entity) == Role::plain) {
        const JsonNode list = layer["components"];
        resolved->reserve(list.size());
        Pace pace(resolved->capacity());
        for (const JsonNode component : list) {
            pace.step();
            resolved->push_back(read_component(component));
        }
    }
    if (!from) return resolved;

    *resolved = *from->components;
    const Catalogue& catalogue = project_.catalogue();
    // Before version 4 an instance kept its position beside its overrides.
    if (read_vector(layer["position"]))
        override_field(*resolved, catalogue, "Transform", "localPosition", layer["position"].value());
    for (const JsonNode fields : layer["componentOverrides"]) {
        for (const JsonNode field : fields)
            override_field(*resolved, catalogue, fields.key(), field.key(), field.value());
    }
    for (const JsonNode type : layer["removedComponents"]) {
        std::erase_if(*resolved, [&](const Component& component) { return same_type(component.type, type.text()); });
    }
    for (const JsonNode component : layer["addedComponents"])
        resolved->emplace_back(read_component(component)).added = true;
    return resolved;
}

bool Scene::is_overridden(Entity entity, std::string_view type, std::string_view field) const {
    if (role(entity) == Role::plain) return false;
    const JsonNode value = overrides_of_type(stored(entity), type)[field];
    return value && !value.is_null();
}

std::vector<Field> Scene::fields(Entity entity, const Component& component) const {
    std::vector<Field> all;
    if (!component.properties.is_object()) return all;
    const Catalogue& catalogue = project_.catalogue();
    const PrefabNode* from = component.added ? nullptr : node(entity);
    std::unordered_set<std::string_view> overridden;
    for (const JsonNode field : from ? overrides_of_type(stored(entity), component.type) : JsonNode()) {
        if (!field.is_null()) overridden.insert(field.key());
    }
    for (const auto& member : component.properties.get_object()) {
        const std::string_view name = member.key();
        const Json* base = from ? find_field(*from->components, component.type, name) : nullptr;
        if (!base) base = catalogue.default_of(component.type, name);
        all.push_back({std::string(name), member.value(), base ? *base : Json(), overridden.contains(name), true});
    }
    if (const ComponentType* known = catalogue.find(component.type)) {
        for (const auto& member : known->fields) {
            if (find_member(component.properties, member.key())) continue;
            all.push_back({std::string(member.key()), member.value(), member.value(), false, false});
        }
    }
    return all;
}

std::vector<Override> Scene::overrides(Entity entity) const {
    std::vector<Override> all;
    const JsonNode layer = stored(entity);
    if (role(entity) == Role::plain || !layer) return all;
    const PrefabNode* from = node(entity);
    const auto base_of = [&](std::string_view type) {
        return from ? find_component(*from->components, type) : nullptr;
    };
    using Kind = Override::Kind;

    // Other programs write these on every expanded child, so there only a difference counts.
    const auto add_own = [&](Kind kind, const char* key, const Json& base) {
        const Json value = layer[key].value();
        if (!value.is_null() && (!record(entity) || value != base)) all.push_back({kind, "", key, value, base, !from});
    };
    if (role(entity) != Role::instance) {
        if (layer["name"]) add_own(Kind::name, "name", from ? Json(from->name) : Json());
        if (layer["active"]) add_own(Kind::active, "active", !from || from->active);
    }
    for (const JsonNode fields : layer["componentOverrides"]) {
        const Component* base = base_of(fields.key());
        for (const JsonNode field : fields) {
            if (field.is_null()) continue;
            const Json* known = base ? find_member(base->properties, field.key()) : nullptr;
            if (base && !known) known = project_.catalogue().default_of(fields.key(), field.key());
            all.push_back({Kind::field, std::string(fields.key()), std::string(field.key()), field.value(),
                           known ? *known : Json(), !known});
        }
    }
    for (const JsonNode component : layer["addedComponents"]) {
        Component added = read_component(component);
        all.push_back({Kind::added_component, std::move(added.type), "", std::move(added.properties), {}, !from});
    }
    for (const JsonNode type : layer["removedComponents"]) {
        const Component* base = base_of(type.text());
        all.push_back(
            {Kind::removed_component, std::string(type.text()), "", {}, base ? base->properties : Json(), !base});
    }
    return all;
}

} // namespace diorama::prefab
