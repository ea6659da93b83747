#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

Vec2 centre_of(const Call& call, const ShapePaths& shapes) {
    const Box box = call.editor<PropEditor>().bounds_of(shapes);
    return box.empty() ? Vec2{} : box.centre();
}

ShapePaths transform_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const Vec2 scale = pair_argument(call, "scale");
    if (scale.x * scale.y == 0) fail_usage("--scale cannot be zero");
    const GizmoDelta delta{pair_argument(call, "move"), call.number("rotate"), scale,
                           call.has("pivot") ? pair_argument(call, "pivot") : centre_of(call, shapes),
                           call.number("axes")};
    name_step(scale != Vec2{1, 1} ? "Scale" : (delta.angle != 0 ? "Rotate" : "Move"));
    edit.transform(shapes, affine_of(delta));
    return shapes;
}

void add_nudge(const std::string& key, Vec2 direction) {
    add_shapes_command({.id = "props.nudge-" + lower_case(key),
                        .title = "Nudge " + key,
                        .help = "Moves the selected point or shapes by a centimetre, or a grid step while snapping.",
                        .flags = DIORAMA_COMMAND_REPEATS | DIORAMA_COMMAND_HIDDEN,
                        .shortcut = key},
                       [direction](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           const auto& editor = call.editor<PropEditor>();
                           const Vec2 step = direction * (editor.gizmo.snap ? editor.gizmo.grid_step : 0.01);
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
    command.menus = "Prop:5";
    add_shapes_command(std::move(command), [scale](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        edit.transform(shapes, Affine::scaling(scale).about(centre_of(call, shapes)));
        return shapes;
    });
}

ShapePaths centre_on_mass(Call&, PropEditor& editor, PropEdit& edit) {
    const Analysis& analysis = *editor.analysis(true);
    if (analysis.body.piece_count() == 0) fail("The prop has no solid shape, and so no centre of mass");
    edit.transform(editor.top_level(), Affine::of(-analysis.body.centre));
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
    add_nudge("Left", {-1, 0});
    add_nudge("Right", {1, 0});
    add_nudge("Up", {0, 1});
    add_nudge("Down", {0, -1});
    add_flip({.id = "props.flip-x", .title = "Mirror", .shortcut = "M", .icon = "arrows-h"}, {-1, 1});
    add_flip({.id = "props.flip-y", .title = "Mirror Vertically", .shortcut = "Shift+M", .icon = "arrows-v"}, {1, -1});
    add_edit_command({.id = "props.centre",
                      .title = "Centre on Mass",
                      .help = "Moves every shape so that the centre of mass is the prop's origin.",
                      .menus = "Prop:5",
                      .icon = "crosshairs"},
                     centre_on_mass);
}

void add_reorder(Command command, Order order) {
    command.help = "Changes the order in which shapes are painted, within their group.";
    command.menus = "Prop:4,Context:4";
    add_shapes_command(std::move(command), [order](Call&, PropEdit& edit, const ShapePaths& shapes) {
        return edit.reorder(shapes, order);
    });
}

void add_combination(Command command, Operation operation) {
    command.menus = "Prop:3,Context:3";
    add_shapes_command(
        std::move(command),
        [operation](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.combine(shapes, operation); }, 2);
}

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
                        .menus = "Prop:2,Context:2",
                        .shortcut = "Ctrl+G",
                        .icon = "object-group"},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.group(shapes); });
    add_shapes_command({.id = "props.ungroup",
                        .title = "Ungroup",
                        .help = "Replaces groups by their members.",
                        .menus = "Prop:2,Context:2",
                        .shortcut = "Ctrl+Shift+G",
                        .icon = "object-ungroup",
                        .enabled = when_selected(ShapeType::group, ShapeType::group)},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) { return edit.ungroup(shapes); });
    add_shapes_command({.id = "props.to-polygon",
                        .title = "Convert to Polygon",
                        .help = "Turns rectangles and circles into polygons, whose points can be edited.",
                        .menus = "Prop:2,Context:2",
                        .icon = "connectdevelop",
                        .enabled = when_selected(ShapeType::rectangle, ShapeType::circle)},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           for (const ShapePath& path : shapes) edit.make_polygon(path);
                           return shapes;
                       });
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
                     .icon = "clone"},
                    Operation::intersect);
    add_reorder({.id = "props.to-front", .title = "Bring to Front", .shortcut = "Home", .icon = "angle-double-up"},
                Order::front);
    add_reorder({.id = "props.raise", .title = "Bring Forward", .shortcut = "PageUp", .icon = "angle-up"},
                Order::forward);
    add_reorder({.id = "props.lower", .title = "Send Backward", .shortcut = "PageDown", .icon = "angle-down"},
                Order::backward);
    add_reorder({.id = "props.to-back", .title = "Send to Back", .shortcut = "End", .icon = "angle-double-down"},
                Order::back);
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
    const std::string menus = "Edit:2,Context:1";
    add_shapes_command({.id = "props.cut",
                        .title = "Cut",
                        .help = "Moves shapes to the clipboard.",
                        .menus = menus,
                        .shortcut = "Ctrl+X",
                        .icon = "scissors"},
                       [](Call&, PropEdit& edit, const ShapePaths& shapes) {
                           copy_shapes(edit, shapes);
                           edit.remove(shapes);
                           return ShapePaths();
                       });
    add_command({.id = "props.copy",
                 .title = "Copy",
                 .help = "Puts shapes on the clipboard.",
                 .kinds = prop_kind,
                 .parameters = {shapes_parameter()},
                 .menus = menus,
                 .shortcut = "Ctrl+C",
                 .icon = "files-o",
                 .enabled = [](Document document) { return !document.editor<PropEditor>().selected().empty(); },
                 .run =
                     [](Call& call) {
                         copy_shapes(call.editor<PropEditor>().begin_edit(), shapes_argument(call));
                         return Json();
                     }});
    add_edit_command({.id = "props.paste",
                      .title = "Paste",
                      .help = "Adds the shapes on the clipboard, where they were.",
                      .menus = menus,
                      .shortcut = "Ctrl+V",
                      .icon = "clipboard"},
                     paste_shapes);
    add_shapes_command({.id = "props.duplicate",
                        .title = "Duplicate",
                        .help = "Adds a copy of each shape just above it.",
                        .parameters = {pair_parameter("offset", "From the original", 0, "[0.1, -0.1]")},
                        .menus = menus,
                        .shortcut = "Ctrl+D",
                        .icon = "clone"},
                       [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           return edit.duplicate(shapes, pair_argument(call, "offset"));
                       });
    add_shapes_command({.id = "props.delete",
                        .title = "Delete",
                        .help = "Removes the selected point, or else shapes.",
                        .menus = menus,
                        .shortcut = "Delete",
                        .icon = "trash-o"},
                       delete_shapes);
}

} // namespace

void add_arranging_commands() {
    add_clipboard_commands();
    add_structure_commands();
    add_moving_commands();
}

} // namespace diorama::props
