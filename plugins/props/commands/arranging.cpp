#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

void add_reorder(Command command, Order order) {
    command.help = "Changes the order in which shapes are painted, within their group.";

    add_shapes_command(std::move(command), [order](Call&, PropEdit& edit, const ShapePaths& shapes) {
        return edit.reorder(shapes, order);
    });
}

void add_combination(Command command, Operation operation) {
    command.menus = "Prop:3,Context:8";
    const auto combine = [operation](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        ShapePaths parts = edit.combine(shapes, operation);
        if (operation == Operation::unite && parts.size() > 1 && call.editor<PropEditor>().canvas)
            notify(Level::info, "Shapes that do not touch stay apart. Group them to keep them together");
        return parts;
    };
    add_shapes_command(std::move(command), combine, 2);
}

std::function<bool(Document)> when_selected(std::set<ShapeType> types) {
    return [types = std::move(types)](Document document) {
        const auto& editor = document.editor<PropEditor>();
        return std::ranges::any_of(editor.selected().keys(), [&](const ShapePath& path) {
            return types.contains(find_shape(editor.prop(), path)->type);
        });
    };
}

ShapePaths round_corners(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const double radius = number_argument(call, "radius", 0.001, reach_limit);
    const Vertices only = vertices_argument(call, shapes);
    for (const ShapePath& path : shapes) edit.round_corners(path, radius, only);
    return shapes;
}

// Names the shapes and the vertices, so that the user is asked only for the radius.
Json ask_for_radius(Call& call) {
    JsonObject arguments{{"shapes", json_of_paths(shapes_argument(call))}};
    const Vertices& vertices = call.editor<PropEditor>().vertices();
    if (!vertices.empty()) arguments["vertices"] = json_of_vertices(vertices);
    post_command(vertices.empty() ? "props.round-corners" : "props.round-vertices", call.document(), arguments);
    return {};
}

} // namespace

void add_arranging_commands() {
    add_shapes_command({.id = "props.group",
                        .title = "Group",
                        .help = "Puts shapes in a new group.",
                        .menus = "Prop:2,Context:7",
                        .shortcut = "Ctrl+G",
                        .icon = "object-group"},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.group(shapes); });
    add_shapes_command({.id = "props.ungroup",
                        .title = "Ungroup",
                        .help = "Replaces groups by their members.",
                        .menus = "Prop:2,Context:7",
                        .shortcut = "Ctrl+Shift+G",
                        .icon = "object-ungroup",
                        .enabled = when_selected({ShapeType::group})},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.ungroup(shapes); });
    add_shapes_command({.id = "props.to-polygon",
                        .title = "Convert to Polygon",
                        .help = "Turns rectangles and circles into polygons, whose points can be edited.",
                        .menus = "Prop:2,Context:7",
                        .shortcut = "Ctrl+Shift+C",
                        .icon = "connectdevelop",
                        .enabled = when_selected({ShapeType::rectangle, ShapeType::circle})},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           for (const ShapePath& path : shapes) edit.make_polygon(path);
                           return shapes;
                       });
    const Parameter radius{"radius", Type::number, "In metres, such as 0.05.", required};
    add_shapes_command({.id = "props.round-corners",
                        .title = "Round Corners",
                        .help = "Rounds every corner of rectangles and polygons. The radius is in metres.",
                        .flags = DIORAMA_COMMAND_HIDDEN,
                        .parameters = {radius}},
                       round_corners);
    add_shapes_command({.id = "props.round-vertices",
                        .title = "Round Vertices",
                        .help = "Rounds some corners of a polygon. The radius is in metres.",
                        .flags = DIORAMA_COMMAND_HIDDEN,
                        .parameters = {radius, vertices_parameter(required)}},
                       round_corners);
    add_command({.id = "props.round-selected",
                 .title = "Round Corners…",
                 .help = "Asks for a radius, and rounds the selected vertices, or else every corner of the selection.",
                 .kinds = prop_kind,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = "Prop:2,Context:7",
                 .shortcut = "Shift+O",
                 .icon = "circle-o-notch",
                 .enabled = when_selected({ShapeType::polygon, ShapeType::rectangle, ShapeType::group}),
                 .run = ask_for_radius});
    add_combination({.id = "props.unite",
                     .title = "Unite",
                     .help = "Joins two or more shapes into one, with the style of the rearmost.",
                     .shortcut = "Ctrl+U",
                     .icon = "plus-square-o"},
                    Operation::unite);
    add_combination({.id = "props.subtract",
                     .title = "Subtract",
                     .help = "Of two or more shapes, cuts the others out of the rearmost.",
                     .shortcut = "Ctrl+Shift+U",
                     .icon = "minus-square-o"},
                    Operation::subtract);
    add_combination({.id = "props.intersect",
                     .title = "Intersect",
                     .help = "Keeps only what two or more shapes all cover.",
                     .shortcut = "Ctrl+I",
                     .icon = "crop"},
                    Operation::intersect);
    add_reorder(usual(Usual::to_front, {.id = "props.to-front"}), Order::front);
    add_reorder(usual(Usual::forward, {.id = "props.raise"}), Order::forward);
    add_reorder(usual(Usual::backward, {.id = "props.lower"}), Order::backward);
    add_reorder(usual(Usual::to_back, {.id = "props.to-back"}), Order::back);
    add_shapes_command(
        {.id = "props.move-into",
         .title = "Reorder",
         .help = "Moves shapes to a place in the painting order, or into a group, without moving them in the picture.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"group", Type::text, "The top level if absent."},
                        {"index", Type::integer, "They go behind the shape now at this position.", required}}},
        [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
            const Prop& prop = call.editor<PropEditor>().prop();
            const ShapePath group = call.has("group") ? read_shape_path(prop, call.json("group")) : ShapePath();
            return edit.move_into(shapes, group, call.integer("index", 0));
        });
}

} // namespace diorama::props
