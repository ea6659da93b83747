#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

Vec2 centre_of(const Call& call, const ShapePaths& shapes) {
    const Box box = call.editor<PropEditor>().bounds_of(shapes);
    return box.empty() ? Vec2{} : box.centre();
}

ShapePaths transform_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const Vec2 scale = pair_argument(call, "scale");
    if (scale.x * scale.y == 0) fail_usage("--scale cannot be zero");
    const Motion delta{pair_argument(call, "move"), call.number("rotate"), scale,
                       call.has("pivot") ? pair_argument(call, "pivot") : centre_of(call, shapes), call.number("axes")};
    name_step(scale != Vec2{1, 1} ? "Scale" : (delta.angle != 0 ? "Rotate" : "Move"));
    edit.transform(shapes, affine_of(delta));
    return shapes;
}

void add_nudge(const Nudge& nudge) {
    add_shapes_command(nudge.command, [nudge](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        const auto& editor = call.editor<PropEditor>();
        const Vec2 step = nudge.offset(editor.gizmo.snap ? editor.gizmo.grid_step : 0.01);
        name_step("Nudge", "nudge " + to_json(editor.selection()));
        if (editor.vertex && !call.has("shapes")) {
            Loops loops = editor.only_selected()->loops;
            loops[editor.vertex->loop][editor.vertex->index] +=
                transform_of(editor.prop(), shapes.front()).inverse().linear(step);
            edit.set_loops(shapes.front(), loops);
        } else {
            edit.transform(shapes, Affine::of(step));
        }
        return shapes;
    });
}

void add_flip(Command command, Vec2 scale) {
    command.help = "Mirrors shapes about their centre.";

    add_shapes_command(std::move(command), [scale](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        edit.transform(shapes, Affine::scaling(scale).about(centre_of(call, shapes)));
        return shapes;
    });
}

ShapePaths centre_on_mass(Call&, PropEditor& editor, PropEdit& edit) {
    const Body& body = editor.analysis(true)->body;
    if (body.piece_count() == 0) fail("The prop has no solid shape, and so no centre of mass");
    edit.transform(editor.top_level(), Affine::of(-body.centre));
    return editor.selected().keys();
}

void add_moving_commands() {
    add_shapes_command(
        {.id = "props.transform",
         .title = "Transform",
         .help = "Scales and turns shapes about a pivot, then moves them, in the prop's coordinates.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {pair_parameter("move", "Metres", 0, "[0, 0]"),
                        {"rotate", Type::number, "Degrees anticlockwise.", 0, "0"},
                        pair_parameter("scale", "Factors, negative to mirror", 0, "[1, 1]"),
                        pair_parameter("pivot", "In place of their centre"),
                        {"axes", Type::number, "Degrees by which the axes of the scale are turned.", 0, "0"}}},
        transform_shapes);
    for (const Nudge& nudge :
         usual_nudges("props", "Moves the selected point or shapes by centimetres, or grid steps while snapping."))
        add_nudge(nudge);
    add_flip(usual(Usual::mirror, {.id = "props.flip-x"}), {-1, 1});
    add_flip({.id = "props.flip-y",
              .title = "Mirror Vertically",
              .menus = "Edit:5",
              .shortcut = "Shift+M",
              .icon = "arrows-v"},
             {1, -1});
    add_shapes_command({.id = "props.mirror-copy",
                        .title = "Mirrored Copy",
                        .help = "Adds a copy of each shape on the other side of the upright axis.",
                        .menus = "Edit:5,Context:5",
                        .shortcut = "Ctrl+Shift+D",
                        .icon = "columns"},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           return edit.duplicate(shapes, Affine::scaling({-1, 1}));
                       });
    add_edit_command({.id = "props.centre",
                      .title = "Centre on Mass",
                      .help = "Moves every shape so that the centre of mass is the prop's origin.",
                      .menus = "Prop:5",
                      .icon = "bullseye"},
                     centre_on_mass);
}

void add_reorder(Command command, Order order) {
    command.help = "Changes the order in which shapes are painted, within their group.";

    add_shapes_command(std::move(command), [order](Call&, PropEdit& edit, const ShapePaths& shapes) {
        return edit.reorder(shapes, order);
    });
}

void add_combination(Command command, Operation operation) {
    command.menus = "Prop:3,Context:8";
    add_shapes_command(
        std::move(command),
        [operation](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.combine(shapes, operation); }, 2);
}

bool has_selection(Document document) { return !document.editor<PropEditor>().selected().empty(); }

std::function<bool(Document)> when_selected(ShapeType first, ShapeType second) {
    return [=](Document document) {
        const auto& editor = document.editor<PropEditor>();
        return std::ranges::any_of(editor.selected().keys(), [&](const ShapePath& path) {
            const ShapeType type = find_shape(editor.prop(), path)->type;
            return type == first || type == second;
        });
    };
}

void add_structure_commands() {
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
                        .enabled = when_selected(ShapeType::group, ShapeType::group)},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.ungroup(shapes); });
    add_shapes_command({.id = "props.to-polygon",
                        .title = "Convert to Polygon",
                        .help = "Turns rectangles and circles into polygons, whose points can be edited.",
                        .menus = "Prop:2,Context:7",
                        .icon = "connectdevelop",
                        .enabled = when_selected(ShapeType::rectangle, ShapeType::circle)},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           for (const ShapePath& path : shapes) edit.make_polygon(path);
                           return shapes;
                       });
    add_shapes_command({.id = "props.round-corners",
                        .title = "Round Corners",
                        .help = "Rounds the corners of rectangles and polygons.",
                        .flags = DIORAMA_COMMAND_HIDDEN,
                        .parameters = {{"radius", Type::number, "In metres, such as 0.05.", required}}},
                       [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           for (const ShapePath& path : shapes)
                               edit.round_corners(path, number_argument(call, "radius", 0.001, reach_limit));
                           return shapes;
                       });
    // Names the shapes, so that the user is asked only for the radius.
    add_command(
        {.id = "props.round-selected",
         .title = "Round Corners…",
         .help = "Asks for a radius, and rounds the corners of the selected shapes.",
         .kinds = prop_kind,
         .flags = DIORAMA_COMMAND_WINDOW,
         .menus = "Prop:2,Context:7",
         .shortcut = "Shift+O",
         .icon = "circle-o-notch",
         .enabled = has_selection,
         .run = [](Call& call) {
             post_command("props.round-corners", call.document(), {{"shapes", json_of_paths(shapes_argument(call))}});
             return Json();
         }});
    add_combination({.id = "props.unite",
                     .title = "Unite",
                     .help = "Joins shapes into one, with the style of the lowest.",
                     .shortcut = "Ctrl+U",
                     .icon = "plus-square-o"},
                    Operation::unite);
    add_combination({.id = "props.subtract",
                     .title = "Subtract",
                     .help = "Cuts the other shapes out of the lowest.",
                     .shortcut = "Ctrl+Shift+U",
                     .icon = "minus-square-o"},
                    Operation::subtract);
    add_combination({.id = "props.intersect",
                     .title = "Intersect",
                     .help = "Keeps only what all the shapes cover.",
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
                        {"index", Type::integer, "They go below the shape now at this position.", required}}},
        [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
            const Prop& prop = call.editor<PropEditor>().prop();
            const ShapePath group = call.has("group") ? read_shape_path(prop, call.json("group")) : ShapePath();
            return edit.move_into(shapes, group, call.integer("index", 0));
        });
}

// The clipboard holds a whole prop, so any prop's text can be pasted.
void copy_shapes(const PropEdit& edit, const ShapePaths& shapes) {
    JsonArray copies;
    for (const ShapePath& path : shapes) copies.push_back(edit.carried(path));
    set_clipboard(prop_text("Clipboard", copies));
}

ShapePaths paste_shapes(Call&, PropEditor&, PropEdit& edit) {
    try {
        const JsonText text = JsonText::owning(clipboard());
        read_prop(text);
        return edit.add(text.root()["shapes"].value().as_array());
    } catch (const Error&) {
        fail("The clipboard holds no shapes");
    }
}

ShapePaths delete_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const auto& editor = call.editor<PropEditor>();
    if (!editor.vertex || call.has("shapes")) {
        edit.remove(shapes);
        return {};
    }
    name_step("Delete Vertex");
    run_command("props.delete-vertex", call.document(),
                {{"loop", editor.vertex->loop}, {"index", editor.vertex->index}});
    return shapes;
}

void add_clipboard_commands() {
    add_shapes_command(usual(Usual::cut, {.id = "props.cut", .help = "Moves shapes to the clipboard."}),
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           copy_shapes(edit, shapes);
                           edit.remove(shapes);
                           return ShapePaths();
                       });
    add_command(usual(Usual::copy, {.id = "props.copy",
                                    .help = "Puts shapes on the clipboard.",
                                    .kinds = prop_kind,
                                    .parameters = {shapes_parameter()},
                                    .enabled = has_selection,
                                    .run = [](Call& call) {
                                        copy_shapes(call.editor<PropEditor>().begin_edit(), shapes_argument(call));
                                        return Json();
                                    }}));
    add_edit_command(
        usual(Usual::paste, {.id = "props.paste", .help = "Adds the shapes on the clipboard, where they were."}),
        paste_shapes);
    add_shapes_command(
        usual(Usual::duplicate, {.id = "props.duplicate",
                                 .help = "Adds a copy of each shape just above it.",
                                 .parameters = {pair_parameter("offset", "From the original", 0, "[0.1, -0.1]")}}),
        [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
            return edit.duplicate(shapes, Affine::of(pair_argument(call, "offset")));
        });
    add_shapes_command(
        usual(Usual::remove, {.id = "props.delete", .help = "Removes the selected point, or else shapes."}),
        delete_shapes);
}

} // namespace

void add_arranging_commands() {
    add_clipboard_commands();
    add_structure_commands();
    add_moving_commands();
}

} // namespace diorama::props
