// An entity's values, resolved from its prefab's and its own.
#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

Component chosen_part(JsonNode stored, FieldChoice choice) {
    if (choice.kind == FieldChoice::Kind::all) return read_component(stored);
    Component part{std::string(type_of(stored))};
    const JsonNode fields = properties_of(stored);
    if (!stored.is_object() || (fields && !fields.is_null() && !fields.is_object())) return part;
    JsonObject& chosen = part.properties.emplace_object();
    for_each_chosen(fields, choice, [&](JsonNode field) {
        chosen[field.key()] = field.value();
        return true;
    });
    return part;
}

Component chosen_part(const Component& whole, FieldChoice choice) {
    if (choice.kind == FieldChoice::Kind::all) return whole;
    Component part{whole.type};
    const JsonObject* fields = whole.properties.if_object();
    if (!fields) return part;
    JsonObject& chosen = part.properties.emplace_object();
    if (choice.kind == FieldChoice::Kind::named_in_any_case) {
        for (const auto& field : *fields)
            if (same_but_for_case(field.key(), choice.name)) chosen.insert(field);
    } else if (choice.kind == FieldChoice::Kind::named && fields->contains(choice.name)) {
        chosen[choice.name] = fields->at(choice.name);
    }
    return part;
}

void override_field(Component& component, const Catalogue& catalogue, std::string_view type, std::string_view field,
                    JsonNode stored) {
    if (!component.properties.is_object() || stored.is_null()) return;
    Json& kept = component.properties.get_object()[field];
    const Json* model = kept.is_null() ? catalogue.default_of(type, field) : &kept;
    kept = model ? spelled_like(stored.value(), *model) : stored.value();
}

void override_fields(Component& component, const Catalogue& catalogue, JsonNode group, FieldChoice choice) {
    for_each_chosen(group, choice, [&](JsonNode field) {
        override_field(component, catalogue, group.key(), field.key(), field);
        return true;
    });
}

// Before version 4 an instance kept its position beside its overrides.
void override_position(Component& transform, const Catalogue& catalogue, JsonNode layer) {
    if (read_vector(layer["position"]))
        override_field(transform, catalogue, "Transform", "localPosition", layer["position"]);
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

bool Scene::changes_components(Entity entity) const {
    for (const JsonNode member : broken(entity) ? JsonNode() : stored(entity)) {
        const std::string_view key = member.key();
        if ((key == "componentOverrides" || key == "position" || key.ends_with("edComponents")) && !member.empty())
            return true;
    }
    return false;
}

SharedComponents Scene::components(Entity entity) const {
    const PrefabNode* from = node(entity);
    const JsonNode layer = stored(entity);
    if (from && !changes_components(entity)) return from->components();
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

    const Components& inherited = *from->components();
    *resolved = inherited;
    const auto own = [&](std::string_view type) {
        const Component* found = from->component(type, FieldChoice::all());
        return found ? resolved->data() + (found - inherited.data()) : nullptr;
    };
    if (Component* transform = layer["position"] ? own("Transform") : nullptr)
        override_position(*transform, project_.catalogue(), layer);
    for (const JsonNode group : layer["componentOverrides"]) {
        if (Component* component = own(group.key()))
            override_fields(*component, project_.catalogue(), group, FieldChoice::all());
    }
    std::unordered_set<std::string_view> removed;
    for (const JsonNode type : layer["removedComponents"]) removed.insert(short_type(type.text()));
    std::erase_if(*resolved, [&](const Component& component) { return removed.contains(short_type(component.type)); });
    for (const JsonNode component : layer["addedComponents"])
        resolved->emplace_back(read_component(component)).added = true;
    return resolved;
}

bool Scene::is_wide(Entity entity) const {
    const PrefabNode* from = node(entity);
    return (from && from->wide) || stored(entity).source().size() >= long_text_size;
}

std::size_t Scene::count_of(Entity entity, std::string_view type) const {
    const PrefabNode* from = node(entity);
    const JsonNode layer = stored(entity);
    if (broken(entity)) return 0;
    return components_in(layer[from ? "addedComponents" : "components"], type).size() +
           (from && !removes(layer, type) ? from->count_of(type) : 0);
}

std::optional<FoundComponent> Scene::component(Entity entity, std::string_view type, FieldChoice fields) const {
    if (broken(entity)) return {};
    const NthOfType wanted(type);
    const PrefabNode* from = node(entity);
    const JsonNode layer = stored(entity);
    auto before = static_cast<std::size_t>(wanted.number) - 1; // of its type
    if (from && !removes(layer, wanted.type)) {
        if (const Component* inherited = from->component(type, fields)) {
            FoundComponent found{chosen_part(*inherited, fields), 0, before == 0};
            const bool has_position = fields.kind == FieldChoice::Kind::all || fields.name == "localPosition";
            if (has_position && found.is_first && same_type(wanted.type, "Transform"))
                override_position(found, project_.catalogue(), layer);
            for (const JsonNode group : override_groups(layer, wanted))
                override_fields(found, project_.catalogue(), group, fields);
            return found;
        }
        // Those that it adds are numbered after these.
        before -= from->count_of(wanted.type);
    }
    const JsonNode list = layer[from ? "addedComponents" : "components"];
    const JsonNode own = wanted.number < 1 ? JsonNode() : components_in(list, wanted.type)[before];
    if (!own) return {};
    FoundComponent found{chosen_part(own, fields), list.numbered().position_of(own), wanted.number == 1};
    found.added = from != nullptr;
    return found;
}

} // namespace diorama::prefab
