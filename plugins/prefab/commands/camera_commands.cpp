#include "model/field_title.hpp"
#include "model/pace.hpp"
#include "scenery.hpp"

#include <diorama/kit/arguments.hpp>

namespace diorama::prefab {
namespace {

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
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        const SharedComponents components = scene.components(entity);
        const Json* value = find_field(*components, type, field);
        if (!value) value = scene.project().catalogue().default_of(type, field);
        if (!value || !read_vector(*value)) fail("{} has no vector {}.{}", scene.name(entity), type, field);
        edit.set_field(entity, type, field, with_channel(*value, axis, as_float(call.number("value"))));
    }
    name_step("Set " + field_title(field));
    return JsonObject{{"changed", commit(call, edit)}};
}

} // namespace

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
