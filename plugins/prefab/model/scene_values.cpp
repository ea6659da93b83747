// An entity's values, resolved from its prefab's and its own.
#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

template <class Take>
void for_each_chosen(JsonNode fields, FieldChoice choice, const Take& take) {
    using Kind = FieldChoice::Kind;
    if (choice.kind == Kind::named) std::ranges::for_each(fields.all(choice.name), take);
    if (choice.kind == Kind::none || choice.kind == Kind::named) return;
    for (const JsonNode field : fields) {
        if (choice.kind == Kind::all || same_but_for_case(field.key(), choice.name)) take(field);
    }
}

Component chosen_part(JsonNode stored, FieldChoice choice) {
    if (choice.kind == FieldChoice::Kind::all) return read_component(stored);
    Component part{std::string(type_of(stored))};
    const JsonNode fields = properties_of(stored);
    if (!stored.is_object() || (fields && !fields.is_null() && !fields.is_object())) return part;
    JsonObject& chosen = part.properties.emplace_object();
    for_each_chosen(fields, choice, [&](JsonNode field) { chosen[field.key()] = field.value(); });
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

// `target` gives the component that a type names, or null.
template <class Target>
void override_fields(JsonNode layer, const Catalogue& catalogue, FieldChoice choice, const Target& target) {
    const auto put = [&](Component* component, std::string_view type, std::string_view field, JsonNode stored) {
        if (!component || !component->properties.is_object() || stored.is_null()) return;
        Json& kept = component->properties.get_object()[field];
        const Json* model = kept.is_null() ? catalogue.default_of(type, field) : &kept;
        kept = model ? spelled_like(stored.value(), *model) : stored.value();
    };
    // Before version 4 an instance kept its position beside its overrides.
    if (read_vector(layer["position"])) put(target("Transform"), "Transform", "localPosition", layer["position"]);
    for (const JsonNode fields : layer["componentOverrides"]) {
        if (Component* component = target(fields.key()))
            for_each_chosen(fields, choice, [&](JsonNode field) { put(component, fields.key(), field.key(), field); });
    }
}

bool removes(JsonNode layer, std::string_view type) {
    for (const JsonNode removed : layer["removedComponents"]) {
        if (same_type(removed.text(), type)) return true;
    }
    return false;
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

SharedComponents Scene::resolve_components(Entity entity, bool is_brief) const {
    const PrefabNode* from = node(entity);
    const JsonNode layer = stored(entity);
    if (from && (from->broken || !changes_components(layer))) return from->components;
    auto resolved = std::make_shared<Components>();
    if (role(entity) == Role::plain) {
        const JsonNode list = layer["components"];
        resolved->reserve(list.size());
        Pace pace(resolved->capacity());
        for (const JsonNode component : list) {
            pace.step();
            if (is_brief && properties_of(component).is_text())
                resolved->push_back({std::string(type_of(component)), ""});
            else resolved->push_back(read_component(component));
        }
    }
    if (!from) return resolved;

    *resolved = *from->components;
    override_fields(layer, project_.catalogue(), {FieldChoice::Kind::all}, [&](std::string_view type) {
        const Component* inherited = from->component(type);
        return inherited ? resolved->data() + (inherited - from->components->data()) : nullptr;
    });
    std::unordered_set<std::string_view> removed;
    for (const JsonNode type : layer["removedComponents"]) removed.insert(short_type(type.text()));
    std::erase_if(*resolved, [&](const Component& component) { return removed.contains(short_type(component.type)); });
    for (const JsonNode component : layer["addedComponents"])
        resolved->emplace_back(read_component(component)).added = true;
    return resolved;
}

std::optional<FoundComponent> Scene::component(Entity entity, std::string_view type, FieldChoice fields) const {
    NthOfType wanted(type);
    const PrefabNode* from = node(entity);
    const JsonNode layer = from && from->broken ? JsonNode() : stored(entity);
    if (from && !removes(layer, wanted.type)) {
        if (const Component* inherited = from->component(type)) {
            FoundComponent found{chosen_part(*inherited, fields), 0, wanted.number == 1};
            override_fields(layer, project_.catalogue(), fields, [&](std::string_view name) -> Component* {
                const NthOfType named(name);
                return same_type(named.type, wanted.type) && named.number == wanted.number ? &found : nullptr;
            });
            return found;
        }
        // Those that it adds are numbered after these.
        if (from->component(wanted.type))
            for (const Component& inherited : *from->components) wanted.is_next(inherited.type);
    }
    if (!from && role(entity) != Role::plain) return {};
    std::size_t position = 0;
    for (const JsonNode own : layer[from ? "addedComponents" : "components"]) {
        if (wanted.is_next(type_of(own))) {
            FoundComponent found{chosen_part(own, fields), position, wanted.number == 1};
            found.added = from != nullptr;
            return found;
        }
        ++position;
    }
    return {};
}

std::vector<Override> Scene::overrides(Entity entity, std::string_view type, std::string_view field) const {
    std::vector<Override> all;
    const JsonNode layer = stored(entity);
    if (role(entity) == Role::plain || !layer) return all;
    const PrefabNode* from = node(entity);
    const auto base_of = [&](std::string_view of) { return from ? from->component(of) : nullptr; };
    const auto is_wanted = [&](std::string_view of) { return type.empty() || same_type(of, type); };
    using Kind = Override::Kind;

    // Other programs write these on every expanded child, so there only a difference counts.
    const auto add_own = [&](Kind kind, const char* key, const Json& base) {
        const Json value = layer[key].value();
        if (!value.is_null() && (!record(entity) || value != base)) all.push_back({kind, "", key, value, base, !from});
    };
    if (role(entity) != Role::instance) {
        if (layer["name"]) add_own(Kind::name, "name", from ? Json(from->name) : Json());
        if (layer["active"]) add_own(Kind::active, "active", !from || from->active);
        std::erase_if(all, [&](const Override& own) { return !own.matches(type, field); });
    }
    const FieldChoice choice = field.empty() ? FieldChoice{FieldChoice::Kind::all} : FieldChoice::only(field);
    for (const JsonNode fields : layer["componentOverrides"]) {
        if (!is_wanted(fields.key())) continue;
        const Component* base = base_of(fields.key());
        for_each_chosen(fields, choice, [&](JsonNode value) {
            if (value.is_null()) return;
            const Json* known = base ? find_member(base->properties, value.key()) : nullptr;
            if (base && !known) known = project_.catalogue().default_of(fields.key(), value.key());
            all.push_back({Kind::field, std::string(fields.key()), std::string(value.key()), value.value(),
                           known ? *known : Json(), !known});
        });
    }
    if (!field.empty()) return all;
    for (const JsonNode component : layer["addedComponents"]) {
        if (!is_wanted(type_of(component))) continue;
        Component added = read_component(component);
        all.push_back({Kind::added_component, std::move(added.type), "", std::move(added.properties), {}, !from});
    }
    for (const JsonNode removed : layer["removedComponents"]) {
        if (!is_wanted(removed.text())) continue;
        const Component* base = base_of(removed.text());
        all.push_back(
            {Kind::removed_component, std::string(removed.text()), "", {}, base ? base->properties : Json(), !base});
    }
    return all;
}

} // namespace diorama::prefab
