// Edits of names, components and fields, which on an instance are overrides.
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

void refuse_broken(const Scene& scene, Entity entity) {
    if (!scene.broken(entity)) return;
    if (scene.prefab(entity))
        fail("'{}' is broken: the part or prefab that it comes from is missing", scene.name(entity));
    fail("'{}' needs its prefab. {}", scene.name(entity), scene.prefab_fault(entity));
}

const Component& component_or_fail(const Scene& scene, Entity entity, const Components& components,
                                   std::string_view type) {
    if (const Component* component = find_component(components, type)) return *component;
    refuse_broken(scene, entity);
    std::string types;
    for (const Component& component : components)
        types.append(types.empty() ? "" : ", ").append(short_type(component.type));
    fail("'{}' has no {} component; it has {}", scene.name(entity), type, types.empty() ? "none" : types);
}

// Lists and objects take many shapes, so anything may replace one.
bool suits(const Json& value, const Json& model) {
    const ValueKind kind = kind_of(model);
    if (kind == ValueKind::vector) return read_vector(value).has_value();
    return kind == ValueKind::any || kind == ValueKind::list || kind == ValueKind::object || kind_of(value) == kind;
}

bool is_empty_container(const Json* value) {
    return value &&
           (value->is_object() ? value->get_object().empty() : value->is_array() && value->get_array().empty());
}

void put_spelled(JsonObject& object, std::string_view key, const Json& value) {
    Json& kept = object[key];
    if (!same_value(kept, value)) kept = spelled_like(value, kept);
}

std::size_t place_in_own_list(const Components& components, const Component& component) {
    const auto inherited = component.added ? std::ranges::count(components, false, &Component::added) : 0;
    return static_cast<std::size_t>(&component - components.data() - inherited);
}

bool erase_type(JsonObject& layer, std::string_view list, std::string_view type) {
    Json* member = layer.if_contains(list);
    if (!member || !member->is_array()) return false;
    JsonArray& types = member->get_array();
    const auto found = std::ranges::find_if(types, [&](const Json& entry) {
        return same_type(entry.is_string() ? text_of(entry) : text_at(entry, "type"), type);
    });
    if (found == types.end()) return false;
    types.erase(found);
    return true;
}

} // namespace

void SceneEdit::begin_on(Entity entity) {
    if (std::exchange(last_entity_, entity) != entity) settle_drafts();
}

SharedComponents SceneEdit::components_of(Entity entity) {
    if (last_components_.first != entity) last_components_ = {entity, scene_.brief_components(entity)};
    return last_components_.second;
}

const SceneEdit::Family& SceneEdit::family_of(const Record& root) {
    if (last_family_.root == &root) return last_family_;
    last_family_ = {&root, &root, {}};
    for (const Record* child = root.links.next_child; child; child = child->links.next_child) {
        last_family_.by_parent_id.emplace(child->parent_id, child);
        last_family_.last = child;
    }
    return last_family_;
}

JsonObject& SceneEdit::stored_draft(Entity entity) {
    if (const Record* record = scene_.record(entity)) return partial_draft(*record);
    const Record& root = *scene_.record(scene_.instance_root(entity));
    const JsonNode stored = scene_.stored(entity);
    const bool is_compact =
        !root.links.next_child && (root.has_prefab_path || root.has_child_overrides || form() == Form::compact);
    if (!stored && !is_compact) return store_expanded_child(entity);
    return object_in(object_in(partial_draft(root, stored), "childOverrides"),
                     stored ? stored.key() : scene_.node_id(entity));
}

// A child that the prefab has gained gets its record when it is first edited, and so do those above it.
JsonObject& SceneEdit::store_expanded_child(Entity entity) {
    const Record* last = family_of(*scene_.record(scene_.instance_root(entity))).last;
    std::vector<Entity> missing;
    for (Entity above = entity; !scene_.stored(above) && !new_records_.contains(above); above = scene_.parent(above)) {
        missing.push_back(above);
    }
    for (; !missing.empty(); missing.pop_back()) {
        const Entity child = missing.back();
        const std::string_view own_id = scene_.record(scene_.instance_root(child))->prefab_id;
        new_records_[child] = &insert({{"id", id_as_parent(child)},
                                       {"parentId", id_as_parent(scene_.parent(child))},
                                       {"prefabId", own_id.empty() ? scene_.prefab_id(child) : own_id},
                                       {"prefabNodeId", scene_.node_id(child)},
                                       {"componentOverrides", JsonObject()}},
                                      scene_.file().position(*last) + 1);
    }
    return *new_records_.at(entity);
}

// Leaves no empty container that an edit emptied, except a record's "componentOverrides", which is always written.
void SceneEdit::tidy(Entity entity) {
    const auto drop_empty = [](JsonObject& object, std::string_view key) {
        if (is_empty_container(object.if_contains(key))) object.stable_erase(key);
    };
    JsonObject& layer = stored_draft(entity);
    drop_empty(layer, "addedComponents");
    drop_empty(layer, "removedComponents");
    if (scene_.record(entity) || new_records_.contains(entity)) return;
    drop_empty(layer, "componentOverrides");
    if (scene_.role(entity) == Role::orphan) return;
    JsonObject& root = partial_draft(*scene_.record(scene_.instance_root(entity)));
    const JsonNode stored = scene_.stored(entity);
    JsonObject& children = object_in(root, "childOverrides");
    const std::string_view key = stored ? stored.key() : scene_.node_id(entity);
    if (is_empty_container(children.if_contains(key))) erase_stored(children, key);
    drop_empty(root, "childOverrides");
}

// Without this override the engine's editor puts an instance at the origin, but its game at the prefab's position.
void SceneEdit::pin_position(Entity entity) {
    if (scene_.role(entity) != Role::instance || scene_.is_prefab() || !scene_.project().is_game()) return;
    const PrefabNode* node = scene_.node(entity);
    const Json* position = node ? find_field(*node->components, "Transform", "localPosition") : nullptr;
    if (!position || same_value(*position, vector_value({}))) return;
    for (const auto& fields : object_in(stored_draft(entity), "componentOverrides")) {
        if (same_type(fields.key(), "Transform") && find_member(fields.value(), "localPosition")) return;
    }
    put_override(entity, find_component(*node->components, "Transform")->type, "localPosition", *position);
}

JsonArray* SceneEdit::own_list(Entity entity, const Component& component) {
    if (scene_.role(entity) != Role::plain && !component.added) return nullptr;
    return &array_in(stored_draft(entity), component.added ? "addedComponents" : "components");
}

Json* SceneEdit::own_properties(Entity entity, const Components& components, const Component& component) {
    JsonArray* list = own_list(entity, component);
    if (!list) return nullptr;
    JsonObject& stored = list->at(place_in_own_list(components, component)).as_object();
    Json& properties = stored[stored.contains("fields") && !stored.contains("properties") ? "fields" : "properties"];
    if (properties.is_null()) properties = JsonObject();
    return &properties;
}

void SceneEdit::put_override(Entity entity, std::string_view type, std::string_view field, const Json& value) {
    JsonObject& overrides = object_in(stored_draft(entity), "componentOverrides");
    std::string key(type);
    for (const auto& fields : overrides) {
        if (same_type(fields.key(), type)) key = fields.key();
    }
    put_spelled(object_in(overrides, key), field, value);
}

void SceneEdit::set_override(Entity entity, const Component& component, std::string_view field, const Json& value) {
    const Catalogue& catalogue = scene_.project().catalogue();
    const Json* base = find_field(*scene_.node(entity)->components, component.type, field);
    const ComponentType* known = catalogue.find(component.type);
    if (!base && !(known && known->guessed)) base = catalogue.default_of(component.type, field);
    const bool has_old_position = field == "localPosition" && scene_.stored(entity)["position"];
    if (value.is_null() || (base && same_value(*base, value) && !has_old_position))
        reset(entity, component.type, field);
    else put_override(entity, component.type, field, value);
}

void SceneEdit::set_field(Entity entity, std::string_view type, std::string_view field, const Json& value) {
    begin_on(entity);
    const SharedComponents components = components_of(entity);
    const Component& component = component_or_fail(scene_, entity, *components, type);
    if (field.empty()) fail("A field needs a name");
    if (!component.properties.is_object())
        fail("{} has no fields: its properties are one value", short_type(component.type));
    const Json* model = find_member(component.properties, field);
    const Catalogue& catalogue = scene_.project().catalogue();
    const Json* declared = catalogue.model_of(catalogue.find(component.type), field);
    if (!declared && scene_.node(entity) && !component.added)
        declared = find_field(*scene_.node(entity)->components, component.type, field);
    // A value of the wrong type must not stand in the way of its repair.
    if (!model || (declared && !suits(*model, *declared) && suits(value, *declared))) model = declared;
    if (!model) {
        for (const Field& known : scene_.fields(entity, component)) {
            if (lower_case(known.name) == lower_case(field))
                fail("{} has no field {}, but it has {}", short_type(component.type), field, known.name);
        }
    }
    if (model && !value.is_null() && !suits(value, *model))
        fail("{} takes {}, not {}", field, name_of(kind_of(*model)), to_json(value));
    const Json spelled = model ? spelled_like(value, *model) : value;

    if (Json* properties = own_properties(entity, *components, component)) {
        if (value.is_null()) properties->as_object().stable_erase(field);
        else put_spelled(properties->as_object(), field, spelled);
    } else if (&component != find_component(*components, component.type)) {
        fail("Only the first {} of a prefab's node can be overridden", short_type(component.type));
    } else {
        set_override(entity, component, field, spelled);
    }
}

void SceneEdit::set_pose(Entity entity, const Pose& local) {
    const Look look = scene_.look(entity);
    const char* type = look.is_ui ? "UITransform" : "Transform";
    const SharedComponents components = components_of(entity);
    const Catalogue& catalogue = scene_.project().catalogue();
    Component fresh = look.has_transform ? Component() : catalogue.make(type);
    const auto write = [&](const char* field, std::size_t first_axis, std::initializer_list<double> parts) {
        const Json* stored = find_field(*components, type, field);
        const Json& unset = *catalogue.default_of(type, field);
        const Vector old = read_vector(stored ? *stored : unset).value_or(read_vector(unset).value_or(Vector()));
        Vector vector = old;
        for (const double part : parts) {
            if (!std::isfinite(part)) fail("{} must be finite", field);
            double& axis = vector[first_axis++];
            if (part != axis && std::abs(as_float(part) - as_float(axis)) > 1e-9) axis = as_float(part);
        }
        if (vector == old) return;
        const Json value = JsonObject{{"x", vector[0]}, {"y", vector[1]}, {"z", vector[2]}};
        if (look.has_transform) set_field(entity, type, field, value);
        else fresh.properties.as_object()[field] = value;
    };
    write("localPosition", 0, {local.position.x, local.position.y});
    write("localRotation", 2, {local.angle});
    write("localScale", 0, {local.scale.x, local.scale.y});
    if (!look.has_transform && local != Pose()) add_component(entity, fresh);
}

void SceneEdit::set_properties(Entity entity, std::string_view type, const Json& properties) {
    const SharedComponents components = components_of(entity);
    const Component& component = component_or_fail(scene_, entity, *components, type);
    if (!properties.is_object() && !properties.is_string()) fail("Properties are an object, or a tilemap's text");
    if (scene_.role(entity) == Role::plain) draft(*scene_.record(entity)); // with any long text
    if (Json* own = own_properties(entity, *components, component)) {
        *own = properties;
    } else if (properties.is_object() && component.properties.is_object()) {
        for (const auto& field : properties.get_object()) {
            const Json* old = find_member(component.properties, field.key());
            if (!old || !same_value(*old, field.value())) set_field(entity, type, field.key(), field.value());
        }
        for (const auto& field : component.properties.get_object()) {
            if (!properties.get_object().contains(field.key())) reset(entity, component.type, field.key());
        }
    } else if (!same_json(properties, component.properties)) {
        // With no fields to override, the instance gets a component of its own in place of the prefab's.
        remove_component(entity, type);
        array_in(stored_draft(entity), "addedComponents").push_back(stored_component({component.type, properties}));
    }
}

void SceneEdit::set_own_member(Entity entity, std::string_view key, const Json& value, const Json& inherited) {
    begin_on(entity);
    if (scene_.locked(entity) && value == inherited) {
        if (scene_.stored(entity)[key])
            forget(entity, {.kind = key == "name" ? Override::Kind::name : Override::Kind::active});
    } else if (scene_.stored(entity)[key] || value != inherited) {
        stored_draft(entity)[key] = value;
    }
}

void SceneEdit::set_name(Entity entity, std::string_view name) {
    const PrefabNode* node = scene_.node(entity);
    set_own_member(entity, "name", Json(name), node ? Json(node->name) : Json());
}

void SceneEdit::set_active(Entity entity, bool active) {
    const PrefabNode* node = scene_.node(entity);
    set_own_member(entity, "active", active, !node || node->active);
}

void SceneEdit::add_component(Entity entity, const Component& component) {
    begin_on(entity);
    if (short_type(component.type).empty()) fail("A component needs a type");
    refuse_broken(scene_, entity);
    if (short_type(component.type).ends_with("Transform") && find_component(*components_of(entity), component.type)) {
        fail("'{}' already has a {}", scene_.name(entity), short_type(component.type));
    }
    const bool plain = scene_.role(entity) == Role::plain;
    array_in(stored_draft(entity), plain ? "components" : "addedComponents").push_back(stored_component(component));
}

void SceneEdit::remove_component(Entity entity, std::string_view type) {
    begin_on(entity);
    const SharedComponents components = components_of(entity);
    const Component& component = component_or_fail(scene_, entity, *components, type);
    if (scene_.role(entity) == Role::plain) draft(*scene_.record(entity)); // with any long text
    if (JsonArray* list = own_list(entity, component)) {
        list->erase(&list->at(place_in_own_list(*components, component)));
        if (component.added) tidy(entity);
    } else {
        array_in(stored_draft(entity), "removedComponents").emplace_back(component.type);
    }
}

void SceneEdit::forget(Entity entity, const Override& override) {
    JsonObject& layer = stored_draft(entity);
    switch (override.kind) {
    case Override::Kind::name: layer.stable_erase("name"); break;
    case Override::Kind::active: layer.stable_erase("active"); break;
    case Override::Kind::added_component: erase_type(layer, "addedComponents", override.component); break;
    case Override::Kind::removed_component: erase_type(layer, "removedComponents", override.component); break;
    case Override::Kind::field: {
        JsonObject& overrides = object_in(layer, "componentOverrides");
        JsonObject& fields = object_in(overrides, override.component);
        erase_stored(fields, override.field);
        if (fields.empty()) overrides.stable_erase(override.component);
    }
    }
    tidy(entity);
}

void SceneEdit::reset(Entity entity, const Override& override) {
    begin_on(entity);
    forget(entity, override);
    if (override.field == "localPosition") pin_position(entity);
}

void SceneEdit::reset(Entity entity, std::string_view type, std::string_view field) {
    for (const Override& override : scene_.overrides(entity)) {
        if (override.matches(type, field)) reset(entity, override);
    }
}

void SceneEdit::adopt(Entity entity, const Override& override) {
    switch (override.kind) {
    case Override::Kind::name: return set_name(entity, text_of(override.value));
    case Override::Kind::active: return set_active(entity, override.value.as_bool());
    case Override::Kind::added_component: return add_component(entity, {override.component, override.value});
    case Override::Kind::removed_component: return remove_component(entity, override.component);
    case Override::Kind::field: return set_field(entity, override.component, override.field, override.value);
    }
}

std::size_t SceneEdit::retarget(const Target& from, const Target& to) {
    begin_on(to.entity);
    std::size_t count = 0;
    const std::vector<Override> moving = scene_.overrides(from.entity);
    const std::vector<Override> of_target =
        from.entity == to.entity ? std::vector<Override>() : scene_.overrides(to.entity);
    const std::vector<Override>& already = from.entity == to.entity ? moving : of_target;
    const PrefabNode* node = scene_.node(to.entity);
    for (const Override& override : moving) {
        if (!override.matches(from.component, from.field)) continue;
        const std::string_view type = to.component.empty() ? override.component : to.component;
        const std::string_view field = to.field.empty() ? override.field : to.field;
        const bool is_field = override.kind == Override::Kind::field;
        if (from.entity == to.entity && (!is_field || override.matches(type, field))) continue;
        for (const Override& other : already) {
            if (other.kind != override.kind || !other.matches(type, field) || same_value(other.value, override.value))
                continue;
            fail("'{}' in {} already overrides {} with another value: reset or drop one of the two",
                 scene_.name(to.entity), scene_.path().filename().string(), other.label());
        }
        if (is_field) {
            const bool is_inherited =
                node && !scene_.stored(to.entity)["removedComponents"] && find_component(*node->components, type);
            const SharedComponents components = is_inherited ? node->components : components_of(to.entity);
            put_override(to.entity, component_or_fail(scene_, to.entity, *components, type).type, field,
                         override.value);
        } else {
            adopt(to.entity, override);
        }
        forget(from.entity, override);
        ++count;
    }
    if (scene_.role(from.entity) == Role::orphan && from.entity != to.entity && from.component.empty() &&
        from.field.empty()) {
        rehang_loose_children(from.entity, id_as_parent(to.entity));
        remove_stored(from.entity);
    }
    return count;
}

} // namespace diorama::prefab
