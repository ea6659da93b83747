#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

// The clipboard holds a whole prop, so any prop's text can be pasted.
void copy_shapes(const PropEdit& edit, const ShapePaths& shapes) {
    JsonArray copies;
    for (const ShapePath& path : shapes) copies.push_back(edit.carried(path));
    set_clipboard(prop_text("Clipboard", copies));
}

// To the pointer, in whole steps so that what was on the grid stays there.
Vec2 paste_offset(const PropEditor& editor, const Prop& copied) {
    const Box box = painted_bounds(figures_of(copied));
    if (!editor.pointer || box.empty()) return {};
    return rounded(*editor.pointer - box.centre(), 1 / editor.step());
}

ShapePaths paste_shapes(Call& call, PropEditor& editor, PropEdit& edit) {
    JsonText text;
    Prop copied;
    try {
        text = JsonText::owning(clipboard());
        copied = read_prop(text);
    } catch (const Error&) {
        fail("The clipboard holds no shapes");
    }
    const Affine move = Affine::of(pair_argument(call, "offset", paste_offset(editor, copied)));
    const PropEdit source(text, copied);
    JsonArray shapes;
    while (shapes.size() < copied.shapes.size()) shapes.push_back(source.carried({shapes.size()}, {}, move));
    return edit.add(shapes);
}

// A copy of the latest copies goes as far again as those now are from their originals, which makes a row.
ShapePaths duplicate_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    auto& editor = call.editor<PropEditor>();
    const Box box = editor.bounds_of(shapes);
    const double step = editor.gizmo.snap ? editor.gizmo.grid_step : 0.1;
    const bool repeats = shapes == editor.duplicated.copies && !box.empty();
    const Vec2 offset = repeats ? box.centre() - editor.duplicated.original : Vec2{step, -step};
    name_step_for(call, "Duplicate", shapes);
    editor.duplicated = {edit.duplicate(shapes, Affine::of(pair_argument(call, "offset", offset))), box.centre()};
    return editor.duplicated.copies;
}

ShapePaths delete_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const Vertices vertices = named_or_selected_vertices(call, shapes);
    name_step_for(call, "Delete", shapes, vertices);
    if (vertices.empty()) {
        edit.remove(shapes);
        return {};
    }
    const Shape& polygon = *find_shape(call.editor<PropEditor>().prop(), shapes.front());
    edit.set_loops(shapes.front(), without_vertices(polygon.loops, vertices));
    return shapes;
}

} // namespace

void add_clipboard_commands() {
    add_shapes_command(usual(Usual::cut, {.id = "props.cut", .help = "Moves shapes to the clipboard."}),
                       [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           name_step_for(call, "Cut", shapes);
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
        usual(Usual::paste, {.id = "props.paste",
                             .help = "Adds the shapes on the clipboard: at the pointer, or else where they were.",
                             .parameters = {pair_parameter("offset", "From where they were")}}),
        paste_shapes);
    add_shapes_command(
        usual(
            Usual::duplicate,
            {.id = "props.duplicate",
             .help = "Adds a copy of each shape just in front of it. Move the copy and duplicate again to make a row.",
             .parameters = {pair_parameter("offset", "From the original, in place of 10 cm or a grid step")}}),
        duplicate_shapes);
    add_shapes_command(usual(Usual::remove, {.id = "props.delete",
                                             .help = "Removes the selected points, or else shapes.",
                                             .parameters = {vertices_parameter()}}),
                       delete_shapes);
}

} // namespace diorama::props
