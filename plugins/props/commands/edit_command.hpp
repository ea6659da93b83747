// What the commands that edit a prop have in common.
#pragma once

#include "prop_editor.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/usual_commands.hpp>

namespace diorama::props {

// Makes its changes on `edit`, and returns what is selected afterwards.
using EditAction = std::function<ShapePaths(Call& call, PropEditor& editor, PropEdit& edit)>;
// The same for the shapes named by --shapes, or else the selection.
using ShapesAction = std::function<ShapePaths(Call& call, PropEdit& edit, const ShapePaths& shapes)>;

// These fill in the kind, the edit flag and `run`. The result is {"shapes"}.
void add_edit_command(Command command, EditAction action);
void add_shapes_command(Command command, ShapesAction action, std::size_t least_selected = 1);

Parameter shapes_parameter();
// Never empty.
ShapePaths shapes_argument(const Call& call);
bool has_selection(Document document);
// Adds --index and --loop.
std::vector<Parameter> with_vertex_parameters(std::vector<Parameter> parameters);
// Throws unless `shapes` is one polygon that has it. With `inserts`, it may lie one past the end.
Vertex vertex_argument(const Call& call, const ShapePaths& shapes, bool inserts = false);
Parameter vertices_parameter(std::uint32_t flags = 0);
// Empty if the call names none. Throws unless `shapes` is one polygon that has them.
Vertices vertices_argument(const Call& call, const ShapePaths& shapes);
// The same, but the selected ones if it names no shapes either.
Vertices named_or_selected_vertices(const Call& call, const ShapePaths& shapes);
// For shapes that the command adds. The groups among them arrive folded, or they would fill the Shapes panel.
ShapePaths folded(const Call& call, ShapePaths added);
// Names the undo step "Move Seat", "Move 3 shapes" or "Move 2 vertices of Seat".
void name_step_for(const Call& call, std::string_view verb, const ShapePaths& shapes, const Vertices& vertices = {},
                   std::string_view merge_key = {});
Parameter pair_parameter(std::string name, const std::string& help, std::uint32_t flags = 0, std::string fallback = {});

} // namespace diorama::props
