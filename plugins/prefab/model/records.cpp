#include "records.hpp"

#include "file_edit.hpp"
#include "pace.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

Json* find_added(JsonObject& layer, std::string_view type) {
    if (!layer.contains("addedComponents")) return nullptr;
    JsonArray& added = array_in(layer, "addedComponents");
    Json* found =
        std::ranges::find_if(added, [&](const Json& stored) { return same_type(text_at(stored, "type"), type); });
    return found == added.end() ? nullptr : found;
}

bool inherits(const JsonObject& layer, const PrefabNode* base, std::string_view type) {
    const Json* removed = layer.if_contains("removedComponents");
    const auto is_type = [&](const Json& entry) { return same_type(text_of(entry), type); };
    return base && base->component(type, {}) &&
           !(removed && removed->is_array() && std::ranges::any_of(removed->get_array(), is_type));
}

JsonObject& fields_for(JsonObject& layer, const PrefabNode* base, std::string_view type) {
    if (Json* added = find_added(layer, type); added && !inherits(layer, base, type))
        return object_in(added->as_object(), "properties");
    JsonObject& overrides = object_in(layer, "componentOverrides");
    const auto* found =
        std::ranges::find_if(overrides, [&](const auto& fields) { return same_type(fields.key(), type); });
    return object_in(overrides, found == overrides.end() ? type : std::string_view(found->key()));
}

bool places_record(std::string_view key) {
    return key == "id" || key == "parentId" || key == "order" || key == "prefab" || key == "prefabId" ||
           key == "prefabNodeId" || key == "childOverrides";
}

template <class LeftOut>
JsonObject members_except(JsonNode record, const LeftOut& left_out) {
    JsonObject members;
    if (!record.is_object()) return members;
    for (const JsonNode member : record) {
        if (!left_out(member)) members[member.key()] = member.value();
    }
    return members;
}

} // namespace

std::string compact_id(const Scene& scene, Entity entity) {
    const Entity root = scene.instance_root(entity);
    if (root == no_entity || root == entity) return scene.id(entity);
    return fmt::format("{}/{}", scene.id(root), scene.node_id(entity));
}

JsonObject layer_of(const Scene& scene, Entity entity) {
    JsonObject layer = members_except(scene.stored(entity), [](JsonNode member) {
        return places_record(member.key()) || (member.key() == "componentOverrides" && member.empty());
    });
    if (const PrefabNode* node = scene.node(entity); node && scene.locked(entity) && scene.record(entity)) {
        if (scene.name(entity) == node->name) layer.stable_erase("name");
        if (scene.active(entity) == node->active) layer.stable_erase("active");
    }
    return layer;
}

JsonObject compact_record(const Scene& scene, Entity entity) {
    JsonObject record = std::move(scene.stored(entity).value().as_object());
    add_child_overrides(record, scene, entity);
    return record;
}

void add_child_overrides(JsonObject& record, const Scene& scene, Entity entity) {
    Pace pace(scene.instance_size(entity));
    for (const Record* child = scene.record(entity)->links.next_child; child; child = child->links.next_child) {
        pace.step();
        const Entity part = child->links.entity;
        JsonObject layer = layer_of(scene, part);
        if (scene.locked(part) && layer.empty()) continue;
        if (!scene.locked(part) && scene.prefab(part) && scene.prefab(part)->find_node(child->node_id)) {
            fail("'{}' holds node '{}' twice: delete the one marked as broken first", scene.title(entity),
                 child->node_id);
        }
        object_in(record, "childOverrides")[scene.node_id(part)] = std::move(layer);
    }
}

JsonObject baked_record(const Scene& scene, Entity entity) {
    if (scene.role(entity) == Role::plain) return compact_record(scene, entity);
    JsonObject record = baked_head(scene, entity);
    record["components"] = stored_components(*scene.components(entity));
    return record;
}

JsonObject baked_head(const Scene& scene, Entity entity) {
    if (scene.broken(entity) && scene.role(entity) != Role::orphan) {
        const Prefab* prefab = scene.prefab(entity);
        fail("'{}' is broken: {}", scene.title(entity),
             prefab && !prefab->faults.empty() ? *prefab->faults.begin() : scene.prefab_fault(entity));
    }
    JsonObject record = members_except(scene.stored(entity), [&](JsonNode member) {
        const std::string_view key = member.key();
        if (key == "componentOverrides" && member.empty()) return true;
        return places_record(key) ||
               (!scene.broken(entity) && (key == "componentOverrides" || key == "position" ||
                                          key == "addedComponents" || key == "removedComponents"));
    });
    record.reserve(record.size() + 6);
    record["name"] = scene.name(entity);
    record["active"] = scene.active(entity);
    record["order"] = scene.order(entity);
    record["components"] = nullptr;
    return record;
}

void merge_layers(JsonObject& layer, const PrefabNode* base, const JsonObject& outer) {
    if (const Json* overrides = outer.if_contains("componentOverrides"); overrides && overrides->is_object()) {
        for (const auto& fields : overrides->get_object()) {
            if (!fields.value().is_object()) continue;
            for (const auto& field : fields.value().get_object())
                fields_for(layer, base, fields.key())[field.key()] = field.value();
        }
    }
    if (const Json* removed = outer.if_contains("removedComponents"); removed && removed->is_array()) {
        for (const Json& type : removed->get_array()) {
            if (inherits(layer, base, text_of(type)) || !find_added(layer, text_of(type)))
                array_in(layer, "removedComponents").push_back(type);
            while (const Json* added = find_added(layer, text_of(type)))
                array_in(layer, "addedComponents").erase(added);
        }
    }
    for (const auto& member : outer) {
        if (member.key() == "addedComponents" && member.value().is_array()) {
            for (const Json& added : member.value().get_array()) array_in(layer, member.key()).push_back(added);
        } else if (member.key() != "componentOverrides" && member.key() != "removedComponents") {
            layer[member.key()] = member.value();
        }
    }
}

JsonObject& fields_of_component(JsonObject& record, const PrefabNode* base, std::string_view type) {
    if (base) {
        const Component* inherited = base->component(type, {});
        return fields_for(record, base, inherited ? inherited->type : type);
    }
    JsonObject& own = std::ranges::find_if(array_in(record, "components"), [&](const Json& stored) {
                          return same_type(text_at(stored, "type"), type);
                      })->as_object();
    return object_in(own, own.contains("fields") && !own.contains("properties") ? "fields" : "properties");
}

void set_parent_id(JsonObject& record, std::string_view id) {
    if (id.empty()) record.stable_erase("parentId");
    else record["parentId"] = id;
}

std::string_view text_in(const JsonObject& record, std::string_view key) {
    const Json* member = record.if_contains(key);
    return member && member->is_string() ? text_of(*member) : std::string_view();
}

} // namespace diorama::prefab
