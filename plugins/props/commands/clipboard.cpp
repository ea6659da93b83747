#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/services.hpp>

namespace diorama::props {
namespace {

// The clipboard holds a whole prop, so any prop's text can be pasted.
void copy_shapes(const PropEdit& edit, const ShapePaths& shapes) {
    JsonArray copies;
    for (const ShapePath& path : shapes) copies.push_back(edit.carried(path));
    set_clipboard(prop_text(copies));
}

// To the pointer, in whole steps so that what was on the grid stays there.
Vec2 paste_offset(const PropEditor& editor, const Prop& copied) {
    const Box box = painted_bounds(figures_of(copied));
    if (!editor.pointer || box.empty()) return {};
    return rounded(*editor.pointer - box.centre(), 1 / editor.step());
}

PropText clipboard_prop() {
    try {
        return PropText(JsonText::owning(clipboard()));
    } catch (const Error&) {
        fail("The clipboard holds no shapes");
    }
}

ShapePaths paste_shapes(Call& call, PropEditor& editor, PropEdit& edit) {
    const PropText text = clipboard_prop();
    const Prop& copied = text.prop();
    const Affine move = Affine::of(pair_argument(call, "offset", paste_offset(editor, copied)));
    const PropEdit source(text);
    JsonArray shapes;
    while (shapes.size() < copied.shapes.size()) shapes.push_back(source.carried({shapes.size()}, {}, move));
    return folded(call, edit.add(shapes));
}

// Less when the view is so close that the copy would leave it.
double duplicate_step(const PropEditor& editor) {
    if (editor.gizmo.snap) return editor.gizmo.grid_step;
    return editor.canvas && editor.viewport.zoom() > 800 ? 0.01 : 0.1;
}

// A copy of the latest copies moves and turns as those have from their originals, which makes a row or a ring.
ShapePaths duplicate_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    auto& editor = call.editor<PropEditor>();
    const Affine place = transform_of(editor.prop(), shapes.front());
    const bool repeats =
        !call.has("offset") && shapes == editor.duplicated.copies && editor.duplicated.original.determinant() != 0;
    const Affine map = repeats ? place * editor.duplicated.original.inverse()
                               : Affine::of(pair_argument(call, "offset", Vec2{1, -1} * duplicate_step(editor)));
    name_step_for(call, "Duplicate", shapes);
    editor.duplicated = {edit.duplicate(shapes, map), place};
    return folded(call, editor.duplicated.copies);
}

ShapePaths delete_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const Vertices vertices = named_or_selected_vertices(call, shapes);
    name_step_for(call, "Delete", shapes, vertices);
    if (vertices.empty()) {
        edit.remove(shapes);
        return {};
    }
    edit.remove_vertices(shapes.front(), vertices);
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
             .help = "Adds a copy of shapes just in front of them. Move or turn it and duplicate again to repeat that.",
             .parameters = {pair_parameter("offset", "From the original, in place of 10 cm or a grid step")}}),
        duplicate_shapes);
    add_shapes_command(usual(Usual::remove, {.id = "props.delete",
                                             .help = "Removes the selected points, or else shapes.",
                                             .parameters = {vertices_parameter()}}),
                       delete_shapes);
}

} // namespace diorama::props
