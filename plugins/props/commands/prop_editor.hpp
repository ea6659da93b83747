// An open prop: its text, what follows from that, and what is selected.
#pragma once

#include "background.hpp"

#include "model/editing.hpp"
#include "model/flatten.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/kit/gizmo.hpp>
#include <diorama/kit/selection.hpp>

#include <set>

namespace diorama::props {

enum class DrawingTool { polygon, rectangle, circle, freehand, hole, place };

struct Analysis;
using SharedAnalysis = std::shared_ptr<const Analysis>;

struct Analysis {
    SharedFigures figures;
    Body body;
    std::string error;

    static SharedAnalysis of(const SharedFigures& figures);
    // Whether it can be made again in every frame of a drag.
    static bool is_quick(const Figures& figures);
};

class CanvasView;

class PropEditor : public Editor {
public:
    PropEditor(Document document, std::string_view bytes);

    void apply(std::string_view change) override;
    std::string write(const Path&, JsonObject&) override { return text_.text().bytes(); }
    Json selection() const override;

    Document document() const { return document_; }
    const PropText& text() const { return text_; }
    const Prop& prop() const { return text_.prop(); }
    const Figures& figures() const { return *shared_figures(); }
    const SharedFigures& shared_figures() const;
    std::uint64_t revision() const { return revision_; }
    std::span<const Figure> figures_in(const ShapePath& path) const { return props::figures_in(figures(), path); }
    ShapePaths top_level() const;
    Box bounds_of(const ShapePaths& paths) const {
        return figures_ ? props::bounds_of(*figures_, paths) : props::bounds_of(prop(), paths);
    }
    // Unless `wait`, null while a heavy prop is flattened in the background.
    SharedAnalysis analysis(bool wait = false);

    PropEdit begin_edit() const { return PropEdit(text_); }
    // Only inside a command. Undo and redo bring back the selection with the shapes.
    void commit(PropEdit& edit, const ShapePaths& select_after);

    const Selection<ShapePath>& selected() const { return selected_; }
    // In painting order, without those that lie in another.
    const ShapePaths& targets() const { return targets_; }
    std::uint64_t selection_revision() const { return selection_revision_; }
    // Null unless exactly one is selected.
    const Shape* only_selected() const;
    // One shape is measured along its own axes, so that scaling it does not skew it. Several vertices stand in for it.
    std::optional<GizmoTarget> selection_box() const;
    void select(const ShapePaths& paths);

    // Of the only selected shape.
    const Vertices& vertices() const { return vertices_; }
    void select_vertices(std::vector<Vertex> vertices);
    // In the prop's coordinates.
    Loop places_of(const ShapePath& polygon, const Vertices& vertices) const;
    // Whether the gizmo, the Inspector's box and aligning act on vertices, and not on their shape.
    bool has_several_vertices() const { return vertices_.size() > 1; }

    // Of a nudge.
    double step() const { return gizmo.snap ? gizmo.grid_step : 0.01; }

    void choose(DrawingTool tool) {
        gizmo.tool = GizmoTool::other;
        drawing_tool = tool;
    }
    bool has_chosen(DrawingTool tool) const { return gizmo.tool == GizmoTool::other && drawing_tool == tool; }

    Viewport viewport{{.min_zoom = 1, .max_zoom = 20'000}};
    Gizmo gizmo;
    DrawingTool drawing_tool = DrawingTool::polygon; // while the gizmo's tool is `other`
    std::string placed_prop;                         // the library's id of what the place tool adds
    std::optional<Vec2> pointer;                     // while it is over the canvas, or where it opened the context menu
    bool framed = false;
    bool shows_grid = true;
    bool shows_collision = true;
    bool wants_rename = false;
    JsonObject pen; // the style given last, as arguments for new shapes
    struct {
        ShapePaths copies;
        Affine original; // of the first shape that they were made from
    } duplicated;        // while the copies stay selected
    struct {
        std::string search;
        std::set<ShapePath> collapsed;
        std::uint64_t revealed = 0; // a selection revision
        bool drawn = false;
    } list;
    std::optional<Prop> preview; // while a field of the inspector is dragged
    Motion previewed_motion;     // the same, for the fields that move the selection
    std::string previewed_values;
    std::shared_ptr<CanvasView> canvas;

    void frame(const ShapePaths& paths);
    bool sees_selection() const;

private:
    void splice(std::string_view splices);

    Document document_;
    PropText text_;
    mutable SharedFigures figures_; // made when first asked for
    std::uint64_t revision_ = 1;
    Selection<ShapePath> selected_;
    ShapePaths targets_;
    Vertices vertices_;
    std::uint64_t selection_revision_ = 0;
    SharedAnalysis analysis_;
    Background<SharedAnalysis> next_analysis_;
};

Affine affine_of(const Motion& delta);
// Moves, turns or scales the selection, or else these vertices of it, after this frame.
void post_motion(const PropEditor& editor, const Motion& motion, const Vertices& vertices = {});
JsonArray json_of_paths(const ShapePaths& paths);
// "3" for a point of the outline, and "1/3" for one of the first hole.
JsonArray json_of_vertices(const Vertices& vertices);
// "2/0", or 2. Throws unless the prop has that shape.
ShapePath read_shape_path(const Prop& prop, const Json& value);

} // namespace diorama::props
