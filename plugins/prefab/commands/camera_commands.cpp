#include "scenery.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

double listed_number(const Json& list, std::size_t index, std::size_t count, std::string_view parameter) {
    std::optional<double> number;
    if (list.is_array() && list.get_array().size() >= count) {
        const Json& part = list.at(index);
        number = part.is_number() ? number_of(part) : parse_number(part.is_string() ? text_of(part) : "");
    }
    if (!number) fail_usage("--{} needs {} numbers, not {}", parameter, count, to_json(list));
    return *number;
}

Json set_camera(Call& call) {
    const Scene& scene = scene_of(call);
    Json stored = scene.top()["camera"].object().value();
    JsonObject camera = stored.is_object() ? std::move(stored.get_object()) : JsonObject();
    const auto set_numbers = [&](const char* key, std::size_t count, std::size_t stored_count) {
        if (!call.has(key)) return;
        Json& vector = camera[key];
        if (vector.is_null()) vector = JsonArray(stored_count, 0.0);
        const std::vector<double> numbers = numbers_argument(call, key, count);
        for (std::size_t index = 0; index < count; ++index)
            vector = with_channel(vector, index, as_float(numbers[index]));
    };
    set_numbers("position", 2, 3);
    if (call.has("size")) {
        if (call.number("size") < 0) fail_usage("--size must not be negative");
        camera["orthographicSize"] = as_float(call.number("size"));
    }
    if (call.has("bounds-id")) camera["initialBoundsId"] = call.json("bounds-id");
    if (call.has("use-bounds")) camera["useBounds"] = call.flag("use-bounds");
    set_numbers("bounds", 4, 4);
    SceneEdit edit(scene);
    if (!camera.empty()) edit.set_top("camera", camera);
    commit(call, edit);
    return JsonObject{{"camera", camera}};
}

Json set_axis(Call& call) {
    const Scene& scene = scene_of(call);
    const std::string type = call.text("component");
    const std::string field = call.text("field");
    const std::size_t axis = std::string_view("xyzw").find(call.text("axis"));
    SceneEdit edit(scene);
    const std::vector<Entity> entities = entities_of(call);
    std::size_t done = 0;
    for (const Entity entity : entities) {
        checkpoint(done++, entities.size());
        const SharedComponents components = scene.components(entity);
        const Json* value = find_field(*components, type, field);
        if (!value) value = scene.project().catalogue().default_of(type, field);
        if (!value || !read_vector(*value)) fail("{} has no vector {}.{}", scene.name(entity), type, field);
        edit.set_field(entity, type, field, with_channel(*value, axis, as_float(call.number("value"))));
    }
    name_step("Set " + field);
    return JsonObject{{"changed", commit(call, edit)}};
}

} // namespace

Vec2 point_in(const Json& argument, std::string_view parameter) {
    return {listed_number(argument, 0, 2, parameter), listed_number(argument, 1, 2, parameter)};
}

void add_camera_and_axis_commands() {
    add_command({.id = "prefab.set-camera",
                 .title = "Set Camera",
                 .help = "Sets where the game's camera starts and how much it sees.",
                 .kinds = "scene",
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"position", Type::list, "Its centre, as x,y."},
                                {"size", Type::number, "Half the height that it sees; 0 for the project's."},
                                {"bounds-id", Type::text, "The bounds zone that it starts in."},
                                {"use-bounds", Type::boolean, "Whether it stays within --bounds."},
                                {"bounds", Type::list, "As left,bottom,right,top."}},
                 .run = set_camera});
    add_command({.id = "prefab.set-axis",
                 .title = "Set Axis",
                 .help = "Sets one member of a vector field. Each entity keeps its other members.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {entities_parameter(),
                                {"component", Type::text, "A component's type.", required},
                                {"field", Type::text, "A vector field.", required},
                                {"axis", Type::text, "Which member.", required, {}, "x,y,z,w"},
                                {"value", Type::number, "Its new value.", required}},
                 .run = set_axis});
}

} // namespace diorama::prefab
