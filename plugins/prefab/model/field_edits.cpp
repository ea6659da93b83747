// Edits of names, components and fields, which on an instance are overrides.
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

void refuse_broken(const Scene& scene, Entity entity) {
    if (!scene.broken(entity)) return;
    if (scene.prefab(entity))
        fail("'{}' is broken: the part or prefab that it comes from is missing", scene.title(entity));
    fail("'{}' needs its prefab. {}", scene.title(entity), scene.prefab_fault(entity));
}

// Lists and objects take many shapes, so anything may replace one.
bool suits(const Json& value, const Json& model) {
    const ValueKind kind = kind_of(model);
    if (kind == ValueKind::vector) return read_vector(value).has_value();
    return kind == ValueKind::any || kind == ValueKind::list || kind == ValueKind::object || kind_of(value) == kind;
}

void put_spelled(Draft object, std::string_view key, const Json& value) {
    Json& kept = object.member(key).value();
    if (!same_value(kept, value)) kept = spelled_like(value, kept);
}

// Nothing if its key may have to be searched for.
std::optional<JsonNode> only_entry_of(const Scene& scene, Entity child) {
    if (scene.record(scene.instance_root(child))->links.has_repeated_child) return {};
    return scene.stored(child);
}

std::string_view key_of_child(const Scene& scene, Entity child) {
    return scene.stored(child) ? scene.stored(child).key() : scene.node_id(child);
}

} // namespace

void SceneEdit::begin_on(Entity entity) {
    if (std::exchange(last_entity_, entity) != entity) settle_drafts();
}

FoundComponent SceneEdit::component_of(Entity entity, std::string_view type, FieldChoice fields) const {
    if (std::optional<FoundComponent> found = scene_.component(entity, type, fields)) return std::move(*found);
    refuse_broken(scene_, entity);
    std::string types;
    for (const SharedComponents all = scene_.components(entity); const Component& component : *all)
        types.append(types.empty() ? "" : ", ").append(short_type(component.type));
    fail("'{}' has no {} component; it has {}", scene_.title(entity), type, types.empty() ? "none" : types);
}

Draft SceneEdit::stored_draft(Entity entity) {
    if (const Record* record = scene_.record(entity)) return partial_draft(*record);
    const Record& root = *scene_.record(scene_.instance_root(entity));
    const JsonNode stored = scene_.stored(entity);
    const bool is_compact =
        !root.links.next_child && (root.has_prefab_path || root.has_child_overrides || form() == Form::compact);
    if (!stored && !is_compact) return store_expanded_child(entity);
    return partial_draft(root)
        .object("childOverrides")
        .member(key_of_child(scene_, entity), only_entry_of(scene_, entity))
        .as_object();
}

// A child that the prefab has gained gets its record when it is first edited, and so do those above it.
Draft SceneEdit::store_expanded_child(Entity entity) {
    const Record& last = scene_.last_record(scene_.instance_root(entity));
    std::vector<Entity> missing;
    for (Entity above = entity; !scene_.stored(above) && !new_records_.contains(above); above = scene_.parent(above)) {
        missing.push_back(above);
    }
    for (; !missing.empty(); missing.pop_back()) {
        const Entity child = missing.back();
        const std::string_view own_id = scene_.record(scene_.instance_root(child))->prefab_id;
        new_records_[child] = &insert_value({{"id", id_as_parent(child)},
                                             {"parentId", id_as_parent(scene_.parent(child))},
                                             {"prefabId", own_id.empty() ? scene_.prefab_id(child) : own_id},
                                             {"prefabNodeId", scene_.node_id(child)},
                                             {"componentOverrides", JsonObject()}},
                                            scene_.file().position(last) + 1);
    }
    return Draft(*new_records_.at(entity));
}

// Leaves no empty container that an edit emptied, except a record's "componentOverrides", which is always written.
void SceneEdit::tidy(Entity entity) {
    const Draft layer = stored_draft(entity);
    layer.erase_if_empty("addedComponents");
    layer.erase_if_empty("removedComponents");
    if (scene_.record(entity) || new_records_.contains(entity)) return;
    layer.erase_if_empty("componentOverrides");
    if (scene_.role(entity) == Role::orphan || !layer.is_empty()) return;
    const Draft root = partial_draft(*scene_.record(scene_.instance_root(entity)));
    root.object("childOverrides").erase(key_of_child(scene_, entity), only_entry_of(scene_, entity));
    root.erase_if_empty("childOverrides");
}

// Without this override the engine's editor puts an instance at the origin, but its game at the prefab's position.
void SceneEdit::pin_position(Entity entity) {
    if (scene_.role(entity) != Role::instance || scene_.is_prefab() || !scene_.project().is_game()) return;
    const PrefabNode* node = scene_.node(entity);
    const Json* position = node ? node->field("Transform", "localPosition") : nullptr;
    if (!position || same_value(*position, vector_value({}))) return;
    const Draft overrides = stored_draft(entity).object("componentOverrides");
    const auto has_position = [&](std::string_view key) {
        return overrides.contains(key) && overrides.member(key).contains("localPosition");
    };
    const std::string& type = node->component("Transform", {})->type;
    if (!has_position(type) &&
        std::ranges::none_of(override_groups(scene_.stored(entity), type), has_position, &JsonNode::key))
        put_override(entity, type, "localPosition", *position);
}

std::optional<Draft> SceneEdit::own_list(Entity entity, const Component& component) {
    if (scene_.role(entity) != Role::plain && !component.added) return {};
    return stored_draft(entity).array(component.added ? "addedComponents" : "components");
}

std::optional<Draft> SceneEdit::own_properties(Entity entity, const FoundComponent& found) {
    const std::optional<Draft> list = own_list(entity, found);
    if (!list) return {};
    const Draft stored = list->element(found.position).as_object();
    return stored.member(stored.contains("fields") && !stored.contains("properties") ? "fields" : "properties");
}

void SceneEdit::put_override(Entity entity, std::string_view type, std::string_view field, const Json& value) {
    const std::vector<JsonNode> groups = override_groups(scene_.stored(entity), type);
    const Draft overrides = stored_draft(entity).object("componentOverrides");
    put_spelled(overrides.object(groups.empty() ? type : groups.back().key()), field, value);
}

void SceneEdit::set_override(Entity entity, const Component& component, std::string_view field, const Json& value) {
    const Catalogue& catalogue = scene_.project().catalogue();
    const Json* base = scene_.node(entity)->field(component.type, field);
    const ComponentType* known = catalogue.find(component.type);
    if (!base && !(known && known->guessed)) base = catalogue.default_of(component.type, field);
    const bool has_old_position = field == "localPosition" && scene_.stored(entity)["position"];
    if (value.is_null() || (base && same_value(*base, value) && !has_old_position))
        reset(entity, component.type, field);
    else put_override(entity, component.type, field, value);
}

void SceneEdit::set_field(Entity entity, std::string_view type, std::string_view field, const Json& value) {
    begin_on(entity);
    const FoundComponent component = component_of(entity, type, FieldChoice::only(field));
    if (field.empty()) fail("A field needs a name");
    if (!component.properties.is_object())
        fail("{} has no fields: its properties are one value", short_type(component.type));
    const Json* model = find_member(component.properties, field);
    const Catalogue& catalogue = scene_.project().catalogue();
    const Json* declared = catalogue.model_of(catalogue.find(component.type), field);
    if (!declared && scene_.node(entity) && !component.added)
        declared = scene_.node(entity)->field(component.type, field);
    // A value of the wrong type must not stand in the way of its repair.
    if (!model || (declared && !suits(*model, *declared) && suits(value, *declared))) model = declared;
    if (const std::string like = model ? "" : field_like(scene_, entity, type, field); !like.empty())
        fail("{} has no field {}, but it has {}", short_type(component.type), field, like);
    if (model && !value.is_null() && !suits(value, *model))
        fail("{} takes {}, not {}", field, name_of(kind_of(*model)), to_json(value));
    const Json spelled = model ? spelled_like(value, *model) : value;

    if (const std::optional<Draft> properties = own_properties(entity, component)) {
        if (value.is_null()) properties->as_object().erase(field);
        else put_spelled(properties->as_object(), field, spelled);
    } else if (!component.is_first) {
        fail("Only the first {} of a prefab's node can be overridden", short_type(component.type));
    } else {
        set_override(entity, component, field, spelled);
    }
}

void SceneEdit::set_pose(Entity entity, const Pose& local) {
    const Look look = scene_.look(entity);
    const char* type = look.is_ui ? "UITransform" : "Transform";
    const Catalogue& catalogue = scene_.project().catalogue();
    Component fresh = look.has_transform ? Component() : catalogue.make(type);
    const auto write = [&](const char* field, std::size_t first_axis, std::initializer_list<double> parts) {
        const auto transform = scene_.component(entity, type, FieldChoice::only(field));
        const Json* stored = transform ? find_member(transform->properties, field) : nullptr;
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
    const FoundComponent component = component_of(entity, type, FieldChoice::all());
    if (!properties.is_object() && !properties.is_string()) fail("Properties are an object, or a tilemap's text");
    if (const std::optional<Draft> own = own_properties(entity, component)) {
        own->value() = properties;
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
        stored_draft(entity).array("addedComponents").push_back(stored_component({component.type, properties}));
    }
}

void SceneEdit::set_own_member(Entity entity, std::string_view key, const Json& value, const Json& inherited) {
    begin_on(entity);
    if (scene_.locked(entity) && value == inherited) {
        if (scene_.stored(entity)[key])
            forget(entity, {.kind = key == "name" ? Override::Kind::name : Override::Kind::active});
    } else if (scene_.stored(entity)[key] || value != inherited) {
        stored_draft(entity).member(key).value() = value;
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
    if (short_type(component.type).ends_with("Transform") && scene_.count_of(entity, component.type) > 0) {
        fail("'{}' already has a {}", scene_.title(entity), short_type(component.type));
    }
    const bool plain = scene_.role(entity) == Role::plain;
    stored_draft(entity).array(plain ? "components" : "addedComponents").push_back(stored_component(component));
}

void SceneEdit::remove_component(Entity entity, std::string_view type) {
    begin_on(entity);
    const FoundComponent component = component_of(entity, type, {});
    if (const std::optional<Draft> list = own_list(entity, component)) {
        list->erase_at(component.position);
        if (component.added) tidy(entity);
    } else {
        stored_draft(entity).array("removedComponents").push_back(Json(component.type));
    }
}

void SceneEdit::forget(Entity entity, const Override& override) {
    const Draft layer = stored_draft(entity);
    switch (override.kind) {
    case Override::Kind::name: layer.erase("name"); break;
    case Override::Kind::active: layer.erase("active"); break;
    case Override::Kind::added_component: layer.array("addedComponents").erase_type(override.component, by_type); break;
    case Override::Kind::removed_component:
        layer.array("removedComponents").erase_type(override.component, by_removed_type);
        break;
    case Override::Kind::field: {
        const Draft overrides = layer.object("componentOverrides");
        overrides.object(override.component).erase(override.field);
        overrides.erase_if_empty(override.component);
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
    for (const Override& override : scene_.overrides(entity, type, field)) reset(entity, override);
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
    const std::vector<Override> moving = scene_.overrides(from.entity, from.component, from.field);
    const PrefabNode* node = scene_.node(to.entity);
    for (const Override& override : moving) {
        const std::string_view type = to.component.empty() ? override.component : to.component;
        const std::string_view field = to.field.empty() ? override.field : to.field;
        const bool is_field = override.kind == Override::Kind::field;
        if (from.entity == to.entity && (!is_field || override.matches(type, field))) continue;
        for (const Override& other : scene_.overrides(to.entity, type, field)) {
            if (other.kind != override.kind || same_value(other.value, override.value)) continue;
            fail("'{}' in {} already overrides {} with another value: reset or drop one of the two",
                 scene_.title(to.entity), scene_.path().filename().string(), other.label());
        }
        if (is_field) {
            const Component* inherited =
                node && !scene_.stored(to.entity)["removedComponents"] ? node->component(type, {}) : nullptr;
            put_override(to.entity, inherited ? inherited->type : component_of(to.entity, type, {}).type, field,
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
