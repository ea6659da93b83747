#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::props {
namespace {

void add_editor_command(Command command, std::function<void(PropEditor&)> action) {
    command.kinds = prop_kind;
    command.flags = DIORAMA_COMMAND_WINDOW;
    command.run = [action = std::move(action)](Call& call) {
        action(call.editor<PropEditor>());
        return Json();
    };
    add_command(command);
}

void add_drawing_tool(DrawingTool tool, const std::string& name, const char* shortcut, const char* icon,
                      const char* help) {
    const auto is_chosen = [tool](Document document) { return document.editor<PropEditor>().has_chosen(tool); };
    add_editor_command({.id = "props.tool-" + name,
                        .title = title_from(name) + " Tool",
                        .help = help,
                        .menus = "Prop/Tools:2",
                        .shortcut = shortcut,
                        .icon = icon,
                        .checked = is_chosen},
                       [tool](PropEditor& editor) { editor.choose(tool); });
}

void add_switch(Command command, bool PropEditor::*shown) {
    command.checked = [shown](Document document) { return document.editor<PropEditor>().*shown; };
    add_editor_command(std::move(command), [shown](PropEditor& editor) { editor.*shown = !(editor.*shown); });
}

void step_back(PropEditor& editor) {
    if (editor.gizmo.tool == GizmoTool::other) editor.gizmo.tool = GizmoTool::select;
    else if (!editor.vertices().empty()) editor.select_vertices({});
    else editor.select({});
}

// The rest of the outline or hole in which a vertex is selected, then all the polygon's points, and then every shape.
void select_more(PropEditor& editor) {
    const Vertices before = editor.vertices();
    if (!before.empty()) {
        const Loops& loops = editor.only_selected()->loops;
        Vertices more = vertices_where(
            loops, [&](Vertex vertex) { return std::ranges::binary_search(before, vertex.loop, {}, &Vertex::loop); });
        if (more == before) more = vertices_where(loops, [](Vertex) { return true; });
        if (more != before) return editor.select_vertices(more);
    }
    editor.select_vertices({});
    editor.select(editor.top_level());
}

Json select_named(Call& call) {
    auto& editor = call.editor<PropEditor>();
    const ShapePaths shapes = shapes_argument(call);
    const Vertices vertices = vertices_argument(call, shapes);
    editor.select(shapes);
    editor.select_vertices(vertices);
    if (call.flag("show") && !editor.sees_selection()) editor.frame(shapes);
    return editor.selection();
}

} // namespace

void add_view_commands() {
    add_gizmo_commands("props", prop_kind, "Prop/Tools:1",
                       [](Document document) -> Gizmo& { return document.editor<PropEditor>().gizmo; });
    add_drawing_tool(DrawingTool::polygon, "polygon", "P", "star-o",
                     "Draws a polygon: click for a corner, drag for a curve.");
    add_drawing_tool(DrawingTool::rectangle, "rectangle", "U", "square-o", "Draws a rectangle from corner to corner.");
    add_drawing_tool(DrawingTool::circle, "circle", "O", "circle-o",
                     "Draws a circle from its centre, or with Shift an ellipse.");
    add_drawing_tool(DrawingTool::freehand, "freehand", "D", "pencil", "Draws an outline in one stroke.");
    add_drawing_tool(DrawingTool::hole, "hole", "H", "dot-circle-o",
                     "Cuts a hole in the selected shapes, or the one under it: click for a corner, drag for a curve.");

    add_switch(usual(Usual::grid, {.id = "props.grid", .help = "Shows or hides the grid."}), &PropEditor::shows_grid);
    add_switch(usual(Usual::collision, {.id = "props.collision",
                                        .help = "Shows or hides the collision pieces, mass and centre of mass."}),
               &PropEditor::shows_collision);
    add_editor_command(
        usual(Usual::frame, {.id = "props.frame", .help = "Shows the selection, or else the whole prop."}),
        [](PropEditor& editor) { editor.frame(editor.targets()); });

    add_command(
        {.id = "props.select",
         .title = "Select Shapes",
         .help = "Selects shapes by their positions.",
         .kinds = prop_kind,
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {shapes_parameter(), vertices_parameter(), {"show", Type::boolean, "Brings them into view."}},
         .run = select_named});
    add_editor_command(
        usual(Usual::select_all, {.id = "props.select-all",
                                  .help = "Selects every shape, or the whole outline or hole of a selected point."}),
        select_more);
    add_editor_command(
        usual(Usual::deselect,
              {.id = "props.deselect", .help = "Leaves the drawing tool, or else the points or shapes selected."}),
        step_back);
    add_editor_command({.id = "props.select-parent",
                        .title = "Select Parent",
                        .help = "Selects the group that the selected shape is in.",
                        .menus = "Edit:3",
                        .shortcut = "Ctrl+Up",
                        .icon = "level-up",
                        .enabled =
                            [](Document document) {
                                const ShapePaths& targets = document.editor<PropEditor>().targets();
                                return !targets.empty() && targets.front().size() > 1;
                            }},
                       [](PropEditor& editor) { editor.select({parent_of(editor.targets().front())}); });
    add_editor_command(
        usual(Usual::rename,
              {.id = "props.rename",
               .help = "Edits the name of the selected shape, or else of the prop.",
               .enabled = [](Document document) { return document.editor<PropEditor>().targets().size() <= 1; }}),
        [](PropEditor& editor) {
            editor.select_vertices({});
            editor.wants_rename = true;
            show_panel("props.inspector");
        });
}

} // namespace diorama::props
