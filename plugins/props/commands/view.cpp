#include "commands.hpp"
#include "edit_command.hpp"

#include <diorama/cpp/panels.hpp>

namespace diorama::props {
namespace {

void add_editor_command(Command command, std::function<void(PropEditor&)> action,
                        std::uint32_t flags = DIORAMA_COMMAND_WINDOW) {
    command.kinds = prop_kind;
    command.flags = flags;
    command.run = [action = std::move(action)](Call& call) {
        action(call.editor<PropEditor>());
        return Json();
    };
    add_command(command);
}

void add_drawing_tool(DrawingTool tool, const std::string& name, const char* shortcut, const char* icon,
                      const char* help) {
    const auto is_chosen = [tool](Document document) {
        const auto& editor = document.editor<PropEditor>();
        return editor.gizmo.tool == GizmoTool::other && editor.drawing_tool == tool;
    };
    add_editor_command({.id = "props.tool-" + name,
                        .title = title_from(name) + " Tool",
                        .help = help,
                        .menus = "Prop/Tools:2",
                        .shortcut = shortcut,
                        .icon = icon,
                        .checked = is_chosen},
                       [tool](PropEditor& editor) {
                           editor.gizmo.tool = GizmoTool::other;
                           editor.drawing_tool = tool;
                       });
}

void add_switch(Command command, bool PropEditor::*shown) {
    command.menus = "View:2";
    command.checked = [shown](Document document) { return document.editor<PropEditor>().*shown; };
    add_editor_command(std::move(command), [shown](PropEditor& editor) { editor.*shown = !(editor.*shown); });
}

void step_back(PropEditor& editor) {
    if (editor.gizmo.tool == GizmoTool::other) editor.gizmo.tool = GizmoTool::select;
    else if (editor.vertex) editor.vertex.reset();
    else editor.select({});
}

} // namespace

void add_view_commands() {
    add_gizmo_commands("props", prop_kind, "Prop/Tools:1",
                       [](Document document) -> Gizmo& { return document.editor<PropEditor>().gizmo; });
    add_drawing_tool(DrawingTool::polygon, "polygon", "P", "star-o", "Draws a polygon, one click for each corner.");
    add_drawing_tool(DrawingTool::rectangle, "rectangle", "B", "square-o", "Draws a rectangle from corner to corner.");
    add_drawing_tool(DrawingTool::circle, "circle", "C", "circle-o", "Draws a circle from its centre.");
    add_drawing_tool(DrawingTool::freehand, "freehand", "D", "pencil", "Draws an outline in one stroke.");
    add_drawing_tool(DrawingTool::hole, "hole", "H", "dot-circle-o",
                     "Cuts a hole in a shape, one click for each corner.");

    add_switch({.id = "props.grid", .title = "Grid", .help = "Shows or hides the grid.", .shortcut = "G", .icon = "th"},
               &PropEditor::shows_grid);
    add_switch({.id = "props.collision",
                .title = "Collision Pieces",
                .help = "Shows or hides the collision pieces, mass and centre of mass.",
                .shortcut = "K",
                .icon = "cubes"},
               &PropEditor::shows_collision);
    add_editor_command({.id = "props.frame",
                        .title = "Frame",
                        .help = "Shows the selection, or else the whole prop.",
                        .menus = "View:2",
                        .shortcut = "F",
                        .icon = "arrows-alt"},
                       [](PropEditor& editor) { editor.frame(editor.targets()); });

    add_command({.id = "props.select",
                 .title = "Select Shapes",
                 .help = "Selects shapes by their positions.",
                 .kinds = prop_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {shapes_parameter()},
                 .run = [](Call& call) {
                     call.editor<PropEditor>().select(shapes_argument(call));
                     return call.editor<PropEditor>().selection();
                 }});
    add_editor_command(
        {.id = "props.select-all",
         .title = "Select All",
         .help = "Selects every shape.",
         .menus = "Edit:3",
         .shortcut = "Ctrl+A"},
        [](PropEditor& editor) { editor.select(editor.top_level()); }, 0);
    add_editor_command({.id = "props.deselect",
                        .title = "Deselect",
                        .help = "Leaves the drawing tool, or else the point or shapes selected.",
                        .menus = "Edit:3",
                        .shortcut = "Escape"},
                       step_back, 0);
    add_editor_command({.id = "props.rename",
                        .title = "Rename",
                        .help = "Edits the name of the selected shape, or else of the prop.",
                        .menus = "Edit:4,Context:4",
                        .shortcut = "F2",
                        .icon = "i-cursor"},
                       [](PropEditor& editor) {
                           editor.wants_rename = true;
                           show_panel("props.inspector");
                       });
}

} // namespace diorama::props
