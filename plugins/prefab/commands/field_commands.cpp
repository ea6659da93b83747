// Commands that change values: fields, poses, names and components.
#include "editor.hpp"
#include "model/field_title.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

Parameter component_parameter(std::uint32_t flags = required) {
    return {"component", Type::text, "A component type, or its last dotted part; Type#2 is the second of that type",
            flags};
}

Parameter merge_parameter() { return {"merge", Type::boolean, "Join quick repeats into one undo step"}; }

void name_field_step(const Call& call, const std::string& label) {
    std::string key;
    if (call.flag("merge"))
        key = label + to_json(call.has("entity") ? call.json("entity") : call.document().selection());
    name_step(label, key);
}

Vec2 point_of(const Json& value, std::string_view what) {
    const std::optional<Vector> vector = read_vector(value);
    if (!vector) fail_usage("{} must be [x, y], not {}", what, to_json(value));
    return {(*vector)[0], (*vector)[1]};
}

const char* transform_label(const Call& call) {
    const bool moves = call.has("position") || call.has("move");
    const bool turns = call.has("rotation") || call.has("rotate"), scales = call.has("scale");
    if (turns != scales && !moves) return turns ? "Rotate" : "Scale";
    return moves && !turns && !scales ? "Move" : "Transform";
}

Pose changed_pose(Pose pose, const Json& changes) {
    if (const Json* position = find_member(changes, "position")) pose.position = point_of(*position, "position");
    if (const Json* move = find_member(changes, "move")) pose.position += point_of(*move, "move");
    if (const Json* rotation = find_member(changes, "rotation")) pose.angle = number_of(*rotation);
    if (const Json* turn = find_member(changes, "rotate")) pose.angle += number_of(*turn);
    if (const Json* scale = find_member(changes, "scale")) pose.scale = point_of(*scale, "scale");
    return pose;
}

Json transform_entities(const Call& call) {
    name_field_step(call, transform_label(call));
    const Scene& scene = scene_of(call);
    if (!call.has("poses")) {
        Json changes = JsonObject();
        for (const char* name : {"rotation", "rotate"}) {
            if (call.has(name)) changes.get_object()[name] = call.number(name);
        }
        for (const char* name : {"position", "move", "scale"}) {
            if (call.has(name))
                changes.get_object()[name] = JsonArray{pair_argument(call, name).x, pair_argument(call, name).y};
        }
        return edit_each(call, [&](SceneEdit& edit, Entity entity) {
            edit.set_pose(entity, changed_pose(scene.look(entity).pose, changes));
        });
    }
    if (!call.json("poses").is_object()) fail_usage("--poses must be an object whose keys are entity ids");
    SceneEdit edit(scene);
    Pace pace(call.json("poses").get_object().size());
    for (const auto& pose : call.json("poses").get_object()) {
        pace.step();
        const Entity entity = scene.at(pose.key());
        edit.set_pose(entity, changed_pose(scene.look(entity).pose, pose.value()));
    }
    return JsonObject{{"changed", commit(call, edit)}};
}

Json reset_overrides(const Call& call) {
    const Scene& scene = scene_of(call);
    const std::string type = optional_text(call, "component"), field = optional_text(call, "field");
    const bool keeps_place = !call.has("entity") && type.empty() && field.empty();
    SceneEdit edit(scene);
    const std::vector<Entity> entities = overriding_entities_of(call);
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        for (const Override& override : scene.overrides(entity, type, field)) {
            if (!keeps_place || !scene.is_placement(entity, override.field)) edit.reset(entity, override);
        }
    }
    return JsonObject{{"changed", commit(call, edit)}};
}

Json set_info(const Call& call) {
    SceneEdit edit(scene_of(call));
    if (call.has("name")) edit.set_top(edit.scene().is_prefab() ? "displayName" : "name", call.json("name"));
    if (call.has("display-name")) edit.set_top("displayName", call.json("display-name"));
    if (call.has("category")) edit.set_top("category", call.json("category"));
    return JsonObject{{"changed", commit(call, edit)}};
}

Json add_component_to_each(const Call& call) {
    Component component = scene_of(call).project().catalogue().make(call.text("component"));
    if (call.has("properties")) {
        const Json& given = call.json("properties");
        if (given.is_string()) component.properties = given;
        else if (!given.is_object()) fail_usage("--properties must be an object");
        else
            for (const auto& field : given.get_object()) component.properties.as_object()[field.key()] = field.value();
    }
    name_step(fmt::format("Add {}", short_type(component.type)));
    return edit_each(call, [&](SceneEdit& edit, Entity entity) { edit.add_component(entity, component); });
}

void add_value_commands() {
    add_command(
        {.id = "prefab.set",
         .title = "Set Field",
         .help = "Sets a field. On an instance this stores an override, or removes it if the value is the default.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(),
                        component_parameter(),
                        {"field", Type::text, "The field's name", required},
                        {"value", Type::json, "The value; null leaves the field out", required},
                        merge_parameter()},
         .run = [](Call& call) {
             const std::string type = call.text("component"), field = call.text("field");
             name_field_step(call, "Set " + field_title(field));
             return edit_each(call, [&](SceneEdit& edit, Entity entity) {
                 edit.set_field(entity, type, field, call.json("value"));
             });
         }});
    add_command({.id = "prefab.set-properties",
                 .title = "Set Properties",
                 .help = "Replaces all the properties of a component.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {entities_parameter(),
                                component_parameter(),
                                {"value", Type::json, "An object, or a tilemap's text", required}},
                 .run = [](Call& call) {
                     return edit_each(call, [&](SceneEdit& edit, Entity entity) {
                         edit.set_properties(entity, call.text("component"), call.json("value"));
                     });
                 }});
    add_command({.id = "prefab.transform",
                 .title = "Transform",
                 .help = "Moves, turns or scales entities, in their parents' space.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {entities_parameter(),
                                {"position", Type::list, "As x,y"},
                                {"move", Type::list, "As x,y, to add to the position"},
                                {"rotation", Type::number, "Degrees anticlockwise"},
                                {"rotate", Type::number, "Degrees, to add to the rotation"},
                                {"scale", Type::list, "As x,y"},
                                {"poses", Type::json,
                                 R"(Different values for each: {"ID": {"position", "rotation", "scale"}})"},
                                merge_parameter()},
                 .run = transform_entities});
    add_command(
        {.id = "prefab.reset",
         .title = "Reset Overrides",
         .help = "Removes the overrides of one field, of one component, or all that an entity has. With nothing named, "
                 "selected instances are reset whole and keep their places.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(),
                        component_parameter(0),
                        {"field", Type::text, "A field, or with no component name or active"}},
         .menus = "Scene:4,Context:8",
         .icon = "undo",
         .enabled = has_selected_overrides,
         .run = reset_overrides});
}

} // namespace

void add_field_commands() {
    add_value_commands();
    add_command({.id = "prefab.rename",
                 .title = "Rename Entity",
                 .help = "Renames entities. Overrides follow ids, so none is lost.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {entities_parameter(), {"name", Type::text, "The new name", required}},
                 .run = [](Call& call) {
                     return edit_each(
                         call, [&](SceneEdit& edit, Entity entity) { edit.set_name(entity, call.text("name")); });
                 }});
    add_command({.id = "prefab.set-active",
                 .title = "Set Active",
                 .help = "Switches entities on or off, with all below them.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {entities_parameter(), {"active", Type::boolean, "true or false", required}},
                 .run = [](Call& call) {
                     return edit_each(
                         call, [&](SceneEdit& edit, Entity entity) { edit.set_active(entity, call.flag("active")); });
                 }});
    add_command(
        {.id = "prefab.add-component",
         .title = "Add Component",
         .help = "Adds a component with the catalogue's defaults.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(), component_parameter(), {"properties", Type::json, "Fields to set on it"}},
         .enabled = has_selection,
         .run = add_component_to_each});
    add_command({.id = "prefab.remove-component",
                 .title = "Remove Component",
                 .help = "Removes a component. An instance keeps its overrides of it, for when the removal is reset.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = {entities_parameter(), component_parameter()},
                 .enabled = has_selection,
                 .run = [](Call& call) {
                     return edit_each(call, [&](SceneEdit& edit, Entity entity) {
                         edit.remove_component(entity, call.text("component"));
                     });
                 }});
    add_command({.id = "prefab.set-info",
                 .title = "Set Name and Category",
                 .help = "Sets a scene's name, or a prefab's display name and category.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"name", Type::text, "A scene's name"},
                                {"display-name", Type::text, "A prefab's name"},
                                {"category", Type::text, "A prefab's category"}},
                 .run = set_info});
}

} // namespace diorama::prefab
