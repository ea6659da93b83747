#include "commands.hpp"
#include "edit_command.hpp"

#include "model/aligning.hpp"

namespace diorama::props {
namespace {

Vec2 centre_of(const Call& call, const ShapePaths& shapes, const Vertices& vertices = {}) {
    const auto& editor = call.editor<PropEditor>();
    const Box box = vertices.empty() ? editor.bounds_of(shapes) : bounds_of(editor.places_of(shapes.front(), vertices));
    return box.empty() ? Vec2{} : box.centre();
}

// The vertices of one polygon, or whole shapes if there are none.
void move_selection(PropEdit& edit, const ShapePaths& shapes, const Vertices& vertices, const Affine& map) {
    if (vertices.empty()) edit.transform(shapes, map);
    else edit.move_vertices(shapes.front(), vertices, map);
}

ShapePaths transform_shapes(Call& call, PropEdit& edit, const ShapePaths& shapes) {
    const Vec2 scale = pair_argument(call, "scale");
    if (scale.x * scale.y == 0) fail_usage("A scale cannot be zero");
    const Vertices vertices = vertices_argument(call, shapes);
    const Motion delta{pair_argument(call, "move"), call.number("rotate"), scale,
                       call.has("pivot") ? pair_argument(call, "pivot") : centre_of(call, shapes, vertices),
                       call.number("axes")};
    name_step_for(call, scale != Vec2{1, 1} ? "Scale" : (delta.angle != 0 ? "Rotate" : "Move"), shapes, vertices);
    move_selection(edit, shapes, vertices, affine_of(delta));
    // The width that was set last suited the prop's former size.
    auto& editor = call.editor<PropEditor>();
    const bool is_all = shapes.size() == editor.prop().shapes.size() && shapes == editor.top_level();
    if (scale != Vec2{1, 1} && vertices.empty() && is_all) editor.pen.erase("outline-width");
    return shapes;
}

void add_nudge(const Nudge& nudge) {
    add_shapes_command(nudge.command, [nudge](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        const auto& editor = call.editor<PropEditor>();
        const Vec2 step = nudge.offset(editor.step());
        const Vertices vertices = named_or_selected_vertices(call, shapes);
        name_step_for(call, "Nudge", shapes, vertices, "nudge " + to_json(editor.selection()));
        move_selection(edit, shapes, vertices, Affine::of(step));
        return shapes;
    });
}

void add_flip(Command command, Vec2 scale) {
    command.help = "Mirrors shapes about their centre.";

    add_shapes_command(std::move(command), [scale](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        name_step_for(call, "Mirror", shapes);
        edit.transform(shapes, Affine::scaling(scale).about(centre_of(call, shapes)));
        return shapes;
    });
}

using Arrange = std::function<void(std::vector<Extent>&)>;

void arrange_vertices(const PropEditor& editor, PropEdit& edit, const ShapePath& path, const Vertices& vertices,
                      double Vec2::*axis, const Arrange& arrange) {
    const Loop places = editor.places_of(path, vertices);
    std::vector<Extent> extents;
    for (const Vec2 place : places) extents.push_back({place.*axis, 0});
    arrange(extents);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        Vec2 offset;
        offset.*axis = extents[i].start - places[i].*axis;
        if (offset != Vec2{}) edit.move_vertices(path, {vertices[i]}, Affine::of(offset));
    }
}

// Each shape follows its extent along the axis, wherever `arrange` puts that.
void add_arrangement(Command command, std::size_t least_selected, double Vec2::*axis, const Arrange& arrange) {
    command.menus = "Prop/Align:5,Context/Align:5";
    command.parameters = {vertices_parameter()};
    command.enabled = [=](Document document) {
        const auto& editor = document.editor<PropEditor>();
        return std::max(editor.selected().size(), editor.vertices().size()) >= least_selected;
    };
    const auto action = [=](Call& call, PropEdit& edit, const ShapePaths& shapes) {
        if (const Vertices vertices = named_or_selected_vertices(call, shapes); !vertices.empty()) {
            if (vertices.size() < least_selected) fail("This needs at least {} points", least_selected);
            arrange_vertices(call.editor<PropEditor>(), edit, shapes.front(), vertices, axis, arrange);
            return shapes;
        }
        ShapePaths paths;
        std::vector<Extent> before;
        for (const ShapePath& path : shapes) {
            const Box box = call.editor<PropEditor>().bounds_of({path});
            if (box.empty()) continue;
            paths.push_back(path);
            before.push_back({box.min.*axis, box.size().*axis});
        }
        if (paths.size() < least_selected) fail("This needs at least {} shapes", least_selected);
        std::vector<Extent> after = before;
        arrange(after);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            Vec2 offset;
            offset.*axis = after[i].start - before[i].start;
            edit.transform({paths[i]}, Affine::of(offset));
        }
        return shapes;
    };
    add_shapes_command(std::move(command), action);
}

void add_aligning_commands() {
    const auto add_align = [](const std::string& side, const char* icon, double Vec2::*axis, double share) {
        add_arrangement({.id = "props.align-" + side,
                         .title = "Align " + title_from(side),
                         .help = fmt::format("Moves shapes or points {} to the {} of the box around them all.",
                                             axis == &Vec2::x ? "sideways" : "up or down", side),
                         .icon = icon},
                        2, axis, [share](std::vector<Extent>& extents) { align(extents, share); });
    };
    add_align("left", "align-left", &Vec2::x, 0);
    add_align("centre", "align-center", &Vec2::x, 0.5);
    add_align("right", "align-right", &Vec2::x, 1);
    add_align("top", "long-arrow-up", &Vec2::y, 1);
    add_align("middle", "minus", &Vec2::y, 0.5);
    add_align("bottom", "long-arrow-down", &Vec2::y, 0);
    add_arrangement({.id = "props.space-x",
                     .title = "Space Evenly Across",
                     .help = "Makes the gaps between three or more shapes equal, from left to right.",
                     .icon = "ellipsis-h"},
                    3, &Vec2::x, space_evenly);
    add_arrangement({.id = "props.space-y",
                     .title = "Space Evenly Down",
                     .help = "Makes the gaps between three or more shapes equal, from top to bottom.",
                     .icon = "ellipsis-v"},
                    3, &Vec2::y, space_evenly);
}

// The pivot is the origin, so it is the shapes that move. The view follows them.
void add_pivot_command(Command command, const std::function<Vec2(Call&, PropEditor&)>& place) {
    add_edit_command(std::move(command), [place](Call& call, PropEditor& editor, PropEdit& edit) {
        edit.move_origin(editor.top_level(), place(call, editor));
        return editor.selected().keys();
    });
}

void add_pivot_commands() {
    const auto has_shapes = [](Document document) { return !document.editor<PropEditor>().figures().empty(); };
    add_pivot_command(
        {.id = "props.centre",
         .title = "Pivot at the Centre of Mass",
         .help = "Makes the centre of mass the prop's origin. Right-click the canvas for any other point.",
         .menus = "Prop:8",
         .icon = "bullseye",
         .enabled = has_shapes},
        [](Call&, PropEditor& editor) {
            const Body& body = editor.analysis(true)->body;
            if (body.piece_count() == 0) fail("The prop has no solid shape, and so no centre of mass");
            return body.centre;
        });
    add_pivot_command(
        {.id = "props.pivot-foot",
         .title = "Pivot at the Foot",
         .help = "Makes the middle of the prop's base its origin. Right-click the canvas for any other point.",
         .menus = "Prop:8",
         .icon = "thumb-tack",
         .enabled = has_shapes},
        [](Call&, PropEditor& editor) {
            // A prop does not stand on its shadow or its glow.
            Figures figures = editor.figures();
            if (std::ranges::any_of(figures, &Figure::solid))
                std::erase_if(figures, [](const Figure& figure) { return !figure.solid; });
            Box box;
            for (const Figure& figure : figures) box.add(figure.bounds());
            if (box.empty()) fail("The prop has no shapes");
            // Of the lowest twentieth only, since what overhangs is not stood on.
            Box base;
            for (const Figure& figure : figures)
                for (const Loop& loop : figure.edges())
                    for (const Vec2 point : loop)
                        if (point.y <= box.min.y + box.size().y / 20) base.add(point);
            return Vec2{(base.empty() ? box : base).centre().x, box.min.y};
        });
    add_pivot_command(
        {.id = "props.pivot",
         .title = "Pivot Here",
         .help = "Makes a point the prop's origin, by which stages and games place it.",
         .parameters = {pair_parameter("at", "In place of the pointer")},
         .menus = "Context:9",
         .shortcut = "Shift+P",
         .icon = "thumb-tack",
         .enabled = [=](Document document) { return has_shapes(document) && document.editor<PropEditor>().pointer; }},
        [](Call& call, PropEditor& editor) {
            return editor.pointer && !call.has("at") ? *editor.pointer : pair_argument(call, "at");
        });
}

} // namespace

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
                        {"axes", Type::number, "Degrees by which the axes of the scale are turned.", 0, "0"},
                        vertices_parameter()}},
        transform_shapes);
    for (const Nudge& nudge :
         usual_nudges("props", "Moves the selected points or shapes by centimetres, or grid steps while snapping."))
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
                       [](Call& call, PropEdit& edit, const ShapePaths& shapes) {
                           return folded(call, edit.duplicate(shapes, Affine::scaling({-1, 1})));
                       });
    add_aligning_commands();
    add_pivot_commands();
}

} // namespace diorama::props
