// Where an instance differs from its prefab.
#include "scene.hpp"

namespace diorama::prefab {

bool Scene::for_each_override(Entity entity, std::string_view type, std::string_view field,
                              const std::function<bool(const StoredOverride&)>& take) const {
    const JsonNode layer = stored(entity);
    if (role(entity) == Role::plain || !layer) return true;
    const PrefabNode* from = node(entity);
    using Kind = Override::Kind;

    // Other programs write these on every expanded child, so there only a difference counts.
    const auto take_own = [&](Kind kind, std::string_view key, const auto& is_inherited) {
        const JsonNode value = role(entity) != Role::instance && type.empty() ? layer[key] : JsonNode();
        return !value || value.is_null() || (!field.empty() && field != key) ||
               (record(entity) && is_inherited(value)) || take({kind, "", key, value});
    };
    if (!take_own(Kind::name, "name", [&](JsonNode name) { return from && name.text() == from->name; }) ||
        !take_own(Kind::active, "active", [&](JsonNode flag) { return flag.boolean() == (!from || from->active); }))
        return false;

    const auto take_each = [&](JsonNode list, std::string_view name, JsonNamer namer, const auto& take_one) {
        for (const JsonNode one : type.empty() ? list : JsonNode())
            if (!take_one(one)) return false;
        for (const JsonNode one : type.empty() ? JsonChildren() : list.named(name, namer))
            if (!take_one(one)) return false;
        return true;
    };
    const auto take_group = [&](JsonNode group) {
        if (!type.empty() && !same_type(group.key(), type)) return true;
        return for_each_chosen(group, field.empty() ? FieldChoice::all() : FieldChoice::only(field),
                               [&](JsonNode value) {
                                   return value.is_null() || take({Kind::field, group.key(), value.key(), value});
                               });
    };
    const auto take_added = [&](JsonNode added) { return take({Kind::added_component, type_of(added), "", added}); };
    const auto take_removed = [&](JsonNode name) { return take({Kind::removed_component, name.text(), "", name}); };
    return take_each(layer["componentOverrides"], family_of_type(type), by_family, take_group) &&
           (!field.empty() || (take_each(layer["addedComponents"], short_type(type), by_type, take_added) &&
                               take_each(layer["removedComponents"], short_type(type), by_removed_type, take_removed)));
}

Override Scene::read_override(Entity entity, const StoredOverride& stored) const {
    const PrefabNode* from = node(entity);
    Override read{stored.kind, std::string(stored.component), std::string(stored.field)};
    read.lost = !from;
    if (stored.kind == Override::Kind::added_component) {
        read.value = read_component(stored.value).properties;
    } else if (stored.kind == Override::Kind::removed_component) {
        read.lost = !from || !from->component(stored.component, {});
    } else if (stored.kind == Override::Kind::field) {
        const Json* known = overridden_value(entity, stored.component, stored.field);
        read.value = stored.value.value();
        read.default_value = known ? *known : Json();
        read.lost = !known;
    } else {
        read.value = stored.value.value();
        if (stored.kind == Override::Kind::active) read.default_value = !from || from->active;
        else if (from) read.default_value = from->name;
    }
    if (stored.kind == Override::Kind::removed_component && !read.lost)
        read.default_value = from->component(stored.component, FieldChoice::all())->properties;
    return read;
}

const Json* Scene::overridden_value(Entity entity, std::string_view type, std::string_view field) const {
    const Component* base = node(entity) ? node(entity)->component(type, FieldChoice::only(field)) : nullptr;
    const Json* known = base ? find_member(base->properties, field) : nullptr;
    return base && !known ? project_.catalogue().default_of(type, field) : known;
}

std::vector<Override> Scene::overrides(Entity entity, std::string_view type, std::string_view field) const {
    std::vector<Override> all;
    for_each_override(entity, type, field, [&](const StoredOverride& stored) {
        all.push_back(read_override(entity, stored));
        return true;
    });
    return all;
}

std::size_t Scene::count_overrides(Entity entity, std::size_t most) const {
    if (!stored(entity) || slots_[entity].has_no_overrides) return 0;
    std::size_t count = 0;
    for_each_override(entity, {}, {}, [&](const StoredOverride& stored) {
        return is_placement(entity, stored.field) || ++count < most;
    });
    slots_[entity].has_no_overrides = count == 0;
    return count;
}

} // namespace diorama::prefab
