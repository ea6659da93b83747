#include "edit_command.hpp"

#include "library/library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

const Loops& loops_of_only(const Call& call, const ShapePaths& shapes) {
    if (shapes.size() != 1) fail_usage("This works on one shape, not {}", shapes.size());
    const Loops& loops = find_shape(call.editor<PropEditor>().prop(), shapes.front())->loops;
    if (loops.empty()) fail("Only a polygon has points. Convert the shape first");
    return loops;
}

} // namespace

void add_edit_command(Command command, EditAction action) {
    command.kinds = prop_kind;
    command.flags |= DIORAMA_COMMAND_EDITS;
    command.run = [action = std::move(action)](Call& call) {
        auto& editor = call.editor<PropEditor>();
        PropEdit edit = editor.begin_edit();
        const ShapePaths shapes = action(call, editor, edit);
        editor.commit(edit, shapes);
        return JsonObject{{"shapes", json_of_paths(shapes)}};
    };
    add_command(command);
}

void add_shapes_command(Command command, ShapesAction action, std::size_t least_selected) {
    command.parameters.insert(command.parameters.begin(), shapes_parameter());
    if (!command.enabled)
        command.enabled = [=](Document document) {
            return document.editor<PropEditor>().selected().size() >= least_selected;
        };
    add_edit_command(std::move(command), [action = std::move(action)](Call& call, PropEditor&, PropEdit& edit) {
        return action(call, edit, shapes_argument(call));
    });
}

Parameter shapes_parameter() {
    return {"shapes", Type::list,
            "Positions from 0, such as 0,2/1 (the second in the group at 2). The selection if absent."};
}

ShapePaths shapes_argument(const Call& call) {
    const auto& editor = call.editor<PropEditor>();
    ShapePaths paths;
    if (!call.has("shapes")) paths = editor.selected().keys();
    else
        for (const Json& path : call.list("shapes")) paths.push_back(read_shape_path(editor.prop(), path));
    if (paths.empty()) fail_usage("Select a shape, or name one with --shapes");
    return outermost(std::move(paths));
}

bool has_selection(Document document) { return !document.editor<PropEditor>().selected().empty(); }

std::vector<Parameter> with_vertex_parameters(std::vector<Parameter> parameters) {
    parameters.push_back({"index", Type::integer, "The point's position in its loop, from 0.", required});
    parameters.push_back({"loop", Type::integer, "0 for the outline, 1 for the first hole.", 0, "0"});
    return parameters;
}

Vertex vertex_argument(const Call& call, const ShapePaths& shapes, bool inserts) {
    const Loops& loops = loops_of_only(call, shapes);
    const std::size_t loop = call.integer("loop", 0, static_cast<int>(loops.size()) - 1);
    const std::size_t index = call.integer("index", 0, static_cast<int>(loops[loop].size()) - (inserts ? 0 : 1));
    return {loop, index};
}

Parameter vertices_parameter(std::uint32_t flags) {
    return {"vertices", Type::list, "Only these points of one polygon, such as 0,1/2 (the third of the first hole).",
            flags};
}

Vertices vertices_argument(const Call& call, const ShapePaths& shapes) {
    if (!call.has("vertices")) return {};
    const Loops& loops = loops_of_only(call, shapes);
    std::vector<Vertex> vertices;
    for (const Json& item : call.list("vertices")) {
        const std::vector<std::string> parts = split(item_text(item), '/');
        const auto part = [&](std::size_t at) {
            return static_cast<std::size_t>(parse_integer(parts[at]).value_or(-1));
        };
        Vertex vertex{loops.size()};
        if (parts.size() == 1) vertex = {0, part(0)};
        if (parts.size() == 2) vertex = {part(0), part(1)};
        if (vertex.loop >= loops.size() || vertex.index >= loops[vertex.loop].size())
            fail("There is no point {}. Points count from 0, and 1/0 is the first of the first hole", item_text(item));
        vertices.push_back(vertex);
    }
    if (vertices.empty()) fail_usage("--vertices needs at least one point");
    return in_order(std::move(vertices));
}

Vertices named_or_selected_vertices(const Call& call, const ShapePaths& shapes) {
    return call.has("vertices") || call.has("shapes") ? vertices_argument(call, shapes)
                                                      : call.editor<PropEditor>().vertices();
}

ShapePaths folded(const Call& call, ShapePaths added) {
    if (!call.editor<PropEditor>().canvas) return added;
    later([document = call.document(), added] {
        auto* editor = document.find_editor<PropEditor>();
        if (!editor || editor->targets() != added) return;
        for (const ShapePath& path : added)
            if (find_shape(editor->prop(), path)->type == ShapeType::group) editor->list.collapsed.insert(path);
        redraw();
    });
    return added;
}

void name_step_for(const Call& call, std::string_view verb, const ShapePaths& shapes, const Vertices& vertices,
                   std::string_view merge_key) {
    std::string what = counted(shapes.size(), "shape");
    if (shapes.size() == 1) what = label_of(*find_shape(call.editor<PropEditor>().prop(), shapes[0]), shapes[0].back());
    if (!vertices.empty()) what = fmt::format("{} of {}", counted(vertices.size(), "vertex", "vertices"), what);
    name_step(fmt::format("{} {}", verb, what), merge_key);
}

Parameter pair_parameter(std::string name, const std::string& help, std::uint32_t flags, std::string fallback) {
    return {std::move(name), Type::list, help + ", as x,y.", flags, std::move(fallback)};
}

} // namespace diorama::props
