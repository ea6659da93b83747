#include "commands.hpp"
#include "edit_command.hpp"

#include "model/geometry/curves.hpp"

namespace diorama::props {
namespace {

Loop points_argument(const Call& call) {
    const std::string text = to_json(JsonObject{{"points", call.json("points")}});
    Loop points;
    try {
        points = read_shape(JsonText(text).root()).loops.front();
    } catch (const Error& error) {
        fail_usage("--points must be a list such as [[0, 0], [1, 0], [0, 1]]: {}", without_place(error.what()));
    }
    if (points.size() < 3) fail_usage("--points needs at least three points");
    return points;
}

std::vector<Parameter> with_style_parameters(std::vector<Parameter> parameters) {
    parameters.insert(parameters.end(), {{"name", Type::text, "What the shape is called in lists and warnings."},
                                         {"fill", Type::text, "A colour such as #c8a060, or none."},
                                         {"outline", Type::text, "A colour, or none."},
                                         {"outline-width", Type::number, "In metres."},
                                         {"solid", Type::boolean, "False for decoration, which does not collide."}});
    return parameters;
}

// The keys of a shape that the call gives. Null stands for the default.
JsonObject shape_values(const Call& call) {
    JsonObject values;
    if (call.has("name")) values["name"] = call.text("name").empty() ? Json() : call.json("name");
    for (const std::string_view key : {"position", "size", "scale"})
        if (call.has(key)) values[key] = json_of(pair_argument(call, key));
    if (call.has("size") && std::min(pair_argument(call, "size").x, pair_argument(call, "size").y) <= 0)
        fail_usage("--size must be above zero");
    if (call.has("scale") && Affine::scaling(rounded(pair_argument(call, "scale"))).determinant() == 0)
        fail_usage("A scale cannot be zero");
    if (call.has("radius")) values["radius"] = json_of(number_argument(call, "radius", 0.001, reach_limit));
    if (call.has("rotation")) values["rotation"] = json_of(call.number("rotation"));
    for (const std::string_view key : {"fill", "outline"}) {
        if (!call.has(key)) continue;
        const auto colour = parse_colour(call.text(key));
        if (!colour) fail_usage("--{} must be a colour such as #c8a060, or none, not \"{}\"", key, call.text(key));
        values[key] = colour_text(*colour);
    }
    if (call.has("outline-width")) values["outlineWidth"] = json_of(number_argument(call, "outline-width", 0, 10));
    if (call.has("solid")) values["solid"] = call.flag("solid") ? Json() : Json(false);
    return values;
}

void add_shape_adder(const std::string& type, const std::string& help, std::vector<Parameter> parameters) {
    add_edit_command({.id = "props.add-" + type,
                      .title = "Add " + title_from(type),
                      .help = help,
                      .flags = DIORAMA_COMMAND_HIDDEN,
                      .parameters = with_style_parameters(std::move(parameters))},
                     [type](Call& call, PropEditor&, PropEdit& edit) {
                         JsonObject shape{{"type", type}};
                         for (const auto& member : shape_values(call))
                             if (!member.value().is_null()) shape[member.key()] = member.value();
                         shape.emplace("outline", colour_text(default_outline));
                         if (call.has("points")) shape["points"] = json_of(points_argument(call));
                         return edit.add(JsonArray(1, shape));
                     });
}

void set_style(PropEdit& edit, const Shape& shape, const ShapePath& path, const JsonObject& style) {
    if (shape.type != ShapeType::group) edit.set(path, style);
    for (std::size_t i = 0; i < shape.shapes.size(); ++i) set_style(edit, shape.shapes[i], child_of(path, i), style);
}

ShapePaths set_shape(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    auto& editor = call.editor<PropEditor>();
    JsonObject values = shape_values(call);
    // Groups have no style of their own, so theirs goes to their members.
    JsonObject style;
    for (const auto& [key, argument] :
         {std::pair{"fill", "fill"}, {"outline", "outline"}, {"outlineWidth", "outline-width"}}) {
        if (!values.contains(key)) continue;
        editor.pen[argument] = style[key] = values[key];
        values.stable_erase(key);
    }
    if (call.flag("material-fill")) {
        style["fill"] = nullptr;
        editor.pen.erase("fill");
    }
    for (const ShapePath& path : shapes) {
        const ShapeType type = find_shape(editor.prop(), path)->type;
        if (values.contains("size") && type != ShapeType::rectangle) fail("Only a rectangle has a size");
        if (values.contains("radius") && type != ShapeType::circle) fail("Only a circle has a radius");
        edit.set(path, values);
        if (!style.empty()) set_style(edit, *find_shape(editor.prop(), path), path, style);
    }
    if (values.empty() && !style.empty()) name_step_for(call, style.contains("fill") ? "Fill" : "Outline", shapes);
    else if (values.contains("size") || values.contains("radius")) name_step_for(call, "Resize", shapes);
    else if (style.empty() && values.size() == 1 && values.contains("name")) name_step_for(call, "Rename", shapes);
    else if (style.empty() && values.size() == 1)
        name_step_for(call, fmt::format("Set {} of", title_from(values.begin()->key())), shapes);
    return shapes;
}

ShapePaths set_prop(Call& call, PropEditor& editor, PropEdit& edit) {
    JsonObject values;
    for (const std::string_view key : {"name", "material"})
        if (call.has(key)) values[key] = call.json(key);
    if (call.has("tags")) {
        JsonArray tags;
        for (const Json& tag : call.list("tags")) tags.emplace_back(item_text(tag));
        values["tags"] = tags.empty() ? Json() : Json(tags);
    }
    if (call.has("mass")) values["mass"] = json_of(number_argument(call, "mass", 0.001, 1e6));
    if (call.has("friction")) values["friction"] = json_of(number_argument(call, "friction", 0, 10));
    if (call.has("bounce")) values["bounce"] = json_of(number_argument(call, "bounce", 0, 1));
    if (call.has("reset")) values[call.text("reset")] = nullptr;
    if (values.empty()) fail_usage("Give --name, --tags, --material, --mass, --friction, --bounce or --reset");
    if (values.size() == 1) name_step((call.has("reset") ? "Reset " : "Set ") + title_from(values.begin()->key()));
    edit.set({}, values);
    return editor.selected().keys();
}

using VertexAction = std::function<void(Call& call, PropEdit& edit, const ShapePath& polygon, Vertex vertex)>;

void add_vertex_command(Command command, bool inserts, const VertexAction& action) {
    command.flags |= DIORAMA_COMMAND_HIDDEN;
    command.parameters = with_vertex_parameters(std::move(command.parameters));
    add_shapes_command(std::move(command), [=](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        action(call, edit, shapes.front(), vertex_argument(call, shapes, inserts));
        return shapes;
    });
}

void add_vertex_commands() {
    const Parameter place = pair_parameter("to", "Where, in the shape's own coordinates", required);
    add_vertex_command({.id = "props.move-vertex",
                        .title = "Move Vertex",
                        .help = "Moves a point of a polygon.",
                        .parameters = {place}},
                       false, [](Call& call, PropEdit& edit, const ShapePath& polygon, Vertex vertex) {
                           edit.move_vertex(polygon, vertex, pair_argument(call, "to"));
                       });
    add_vertex_command({.id = "props.add-vertex",
                        .title = "Add Vertex",
                        .help = "Inserts a point into a polygon.",
                        .parameters = {place}},
                       true, [](Call& call, PropEdit& edit, const ShapePath& polygon, Vertex vertex) {
                           edit.insert_vertices(polygon, vertex, {pair_argument(call, "to")});
                       });
    add_vertex_command(
        {.id = "props.bend-edge",
         .title = "Bend Edge",
         .help = "Turns the edge that leaves a point into an arc.",
         .parameters = {pair_parameter("through", "A point of the arc, in the shape's own coordinates", required)}},
        false, [](Call& call, PropEdit& edit, const ShapePath& polygon, Vertex vertex) {
            const Loop& loop = find_shape(call.editor<PropEditor>().prop(), polygon)->loops[vertex.loop];
            edit.insert_vertices(polygon, {vertex.loop, vertex.index + 1},
                                 bend_of(loop, vertex.index, pair_argument(call, "through")));
        });
    add_vertex_command({.id = "props.delete-vertex",
                        .title = "Delete Vertex",
                        .help = "Removes a point of a polygon. A hole of three points goes with it."},
                       false, [](Call&, PropEdit& edit, const ShapePath& polygon, Vertex vertex) {
                           edit.remove_vertices(polygon, {vertex});
                       });
}

} // namespace

void add_drawing_commands() {
    const Parameter points{"points", Type::json, "A list of [x, y] in the prop's coordinates.", required};
    const Parameter position = pair_parameter("position", "Its centre");
    const Parameter rotation{"rotation", Type::number, "Degrees anticlockwise."};
    add_shape_adder("polygon", "Adds a polygon, which may be concave or cross itself.",
                    {points, pair_parameter("position", "Moves it, and is what it turns about")});
    add_shape_adder("rectangle", "Adds a rectangle.",
                    {position, pair_parameter("size", "Width and height", required), rotation});
    add_shape_adder(
        "circle", "Adds a circle.",
        {position, {"radius", Type::number, "In metres.", required}, pair_parameter("scale", "Makes it an ellipse")});
    add_shapes_command({.id = "props.add-hole",
                        .title = "Add Hole",
                        .help = "Cuts a hole in shapes. A rectangle or circle becomes a polygon.",
                        .flags = DIORAMA_COMMAND_HIDDEN,
                        .parameters = {points}},
                       [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           const Loop hole = points_argument(call);
                           for (const ShapePath& path : shapes) edit.add_hole(path, hole);
                           return shapes;
                       });
    add_vertex_commands();
    add_shapes_command({.id = "props.set-shape",
                        .title = "Set Shape",
                        .help = "Sets values of shapes. A group's fill and outline go to its members.",
                        .flags = DIORAMA_COMMAND_HIDDEN,
                        .parameters = with_style_parameters(
                            {pair_parameter("position", "Within its group"),
                             rotation,
                             pair_parameter("scale", "Negative to mirror"),
                             pair_parameter("size", "A rectangle's width and height"),
                             {"radius", Type::number, "Of a circle."},
                             {"material-fill", Type::boolean, "Fills with the material's colour again."}})},
                       set_shape);
    add_edit_command(
        {.id = "props.set",
         .title = "Set Prop",
         .help = "Sets the prop's name, tags and material, or its own mass, friction and bounce.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"name", Type::text, "As the library shows it."},
                        {"tags", Type::list, "Words that find it in the library."},
                        {"material", Type::text, "What it is made of.", 0, "", "wood,metal,rubber,cardboard"},
                        {"mass", Type::number, "In kilograms, at the prop's own size."},
                        {"friction", Type::number, "From 0 to 10."},
                        {"bounce", Type::number, "From 0 to 1."},
                        {"reset", Type::text, "Leaves this to the material again.", 0, "", "mass,friction,bounce"}}},
        set_prop);
}

} // namespace diorama::props
