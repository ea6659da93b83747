#include "drawing_tools.hpp"
#include "handles.hpp"
#include "overlays.hpp"
#include "panels.hpp"
#include "placing.hpp"
#include "scene.hpp"

#include "library/library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/ruler.hpp>
#include <diorama/kit/selecting.hpp>

namespace diorama::props {

class CanvasView {
public:
    explicit CanvasView(PropEditor& editor) : editor_(editor), scene_(editor) {}

    void draw() {
        Viewport& viewport = editor_.viewport;
        const auto clipped = viewport.begin();
        placer_.run(editor_);
        run_context_menu();
        editor_.gizmo.update(viewport, editor_.selection_box());

        scene_.update(previewed());
        canvas::fill(viewport.view().bounds, backdrop);
        if (editor_.shows_grid) viewport.draw_grid(editor_.gizmo.grid_step);
        scene_.draw_paint();
        if (editor_.shows_collision) scene_.draw_collision();
        draw_overlays(editor_.document(), viewport.view(), {{"units", "metres"}});
        scene_.draw_selection();
        placer_.draw(viewport.view());
        draw_pivot(viewport.view());
        if (editor_.shows_collision) scene_.draw_facts();
        draw_ruler(viewport.view());
        const bool selects = editor_.gizmo.tool != GizmoTool::other;
        if (selects && editor_.figures().empty()) draw_invitation();
        if (selects && viewport.pointer().hovered() && !editor_.gizmo.has_mouse() && !placer_.has_drop()) show_hint();

        run_shape_handles();
        tools_.run(editor_);
        if (selects) run_selecting();
        editor_.gizmo.draw(viewport);
        if (editor_.gizmo.committed()) post_drag();
    }

private:
    using Mouse = MouseSelector<ShapePath>;

    // Lighter than the theme's, on which black drawings and the usual outline would vanish.
    static constexpr Colour backdrop = rgb(0x3C424E);

    bool drags_a_copy() const {
        const Gizmo& gizmo = editor_.gizmo;
        return ui::alt() && gizmo.dragging() && gizmo.delta().offset != Vec2{} && editor_.vertices().empty();
    }

    void post_drag() const {
        const Motion& motion = editor_.gizmo.delta();
        if (!drags_a_copy()) return post_motion(editor_, motion);
        post_command("props.duplicate", editor_.document(),
                     {{"shapes", json_of_paths(editor_.targets())}, {"offset", json_of(motion.offset)}});
    }

    void run_context_menu() {
        if (!tools_.busy())
            if (const auto open = ui::context_menu()) return ui::menu_commands();
        editor_.pointer = editor_.gizmo.paste_point(editor_.viewport);
    }

    bool has_selected_vertices(const Figure& figure) const {
        return !editor_.vertices().empty() && editor_.selected().contains(figure.path);
    }

    void show_hint() const {
        std::string_view hint = "Click or drag a box: select";
        const Shape* only = editor_.only_selected();
        if (only && !only->loops.empty() && editor_.gizmo.tool == GizmoTool::select)
            hint = "Drag a box: select the vertices in it, or else shapes    Click: deselect";
        const Figure* figure = figure_at_mouse();
        if (figure && has_selected_vertices(*figure))
            hint =
                "Shift+drag: add the vertices in a box    Drag: move the whole shape    Escape: let go of the vertices";
        else if (figure)
            hint = picked_level(figure->path) == figure->path
                       ? "Click: select    Drag: move    Shift: add, or drag a box    Ctrl: toggle    Alt: take what "
                         "is behind, or drag a copy"
                       : "Click: select the group    Double-click: enter it    Drag: move    Shift: add    Alt: drag a "
                         "copy";
        else if (editor_.gizmo.tool == GizmoTool::rotate && !editor_.selected().empty()) hint = "Drag the ring: rotate";
        else if (editor_.gizmo.tool == GizmoTool::scale && !editor_.selected().empty()) hint = "Drag a square: scale";
        else if (editor_.gizmo.tool == GizmoTool::move && !editor_.selected().empty())
            hint = "Drag an arrow: move along it";
        show_status(editor_.viewport.mouse(), fmt::format("{}    Wheel: zoom    Right drag: pan    F: frame", hint));
    }

    Figures figures_with(const Shape& in_place_of_selected) const {
        Prop prop = editor_.prop();
        shape_at(prop, editor_.targets().front()) = in_place_of_selected;
        return figures_of(prop);
    }

    Figures figures_with_moved_vertices(const Motion& motion) const {
        Figures figures = editor_.figures();
        Loops& loops = figures[editor_.figures_in(editor_.targets().front()).data() - editor_.figures().data()].loops;
        loops = with_moved(std::move(loops), editor_.vertices(), {}, affine_of(motion));
        return figures;
    }

    std::optional<Figures> previewed() {
        if (editor_.preview) return figures_of(*editor_.preview);
        if (drag_.shape && drag_revision_ == editor_.revision() && editor_.only_selected())
            return figures_with(*drag_.shape);
        const Motion& motion = editor_.gizmo.dragging() ? editor_.gizmo.delta() : editor_.previewed_motion;
        if (!motion.changes()) return {};
        if (editor_.has_several_vertices()) return figures_with_moved_vertices(motion);
        const Affine map = affine_of(motion);
        Figures figures = editor_.figures();
        Figures copies;
        std::size_t end = 0;
        for (const ShapePath& path : editor_.targets()) {
            for (const Figure& figure : editor_.figures_in(path)) {
                end = &figure - editor_.figures().data() + 1;
                (drags_a_copy() ? copies.emplace_back(figure) : figures[end - 1]).transform(map);
            }
        }
        for (Figure& copy : copies) copy.path = figures[end - 1].path; // paths must stay in order
        figures.insert(figures.begin() + static_cast<std::ptrdiff_t>(end), copies.begin(), copies.end());
        return figures;
    }

    // Handles are drawn over the picture, so the picture follows them one frame later.
    void run_shape_handles() {
        const bool was_reshaping = drag_.shape.has_value();
        drag_ = run_handles(editor_, drag_);
        drag_revision_ = editor_.revision();
        if (was_reshaping != drag_.shape.has_value() || (drag_.shape && editor_.viewport.pointer().motion() != Vec2{}))
            redraw();
    }

    void draw_invitation() const {
        constexpr std::string_view words = "Choose a tool above and draw, or drag a prop or an SVG here";
        const Box& bounds = editor_.viewport.view().bounds;
        draw_tag({bounds.centre().x, bounds.min.y + 24}, words, canvas::white, {0.5, 0});
    }

    // A group is picked whole, unless the selection is already inside it.
    ShapePath picked_level(const ShapePath& path) const {
        std::size_t depth = 0;
        for (const ShapePath& selected : editor_.selected().keys()) {
            const auto shared = static_cast<std::size_t>(std::ranges::mismatch(path, selected).in1 - path.begin());
            depth = std::max(depth, std::min(shared, selected.size() - 1));
        }
        return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(std::min(depth + 1, path.size()))};
    }

    bool is_at_mouse(const Figure& figure) const {
        return figure.touches(editor_.viewport.mouse(), 3 / editor_.viewport.zoom());
    }

    const Figure* figure_at_mouse() const {
        const Figures& figures = editor_.figures();
        const auto found =
            std::find_if(figures.rbegin(), figures.rend(), [&](const Figure& figure) { return is_at_mouse(figure); });
        return found == figures.rend() ? nullptr : &*found;
    }

    // The front-most first.
    ShapePaths pile_at_mouse() const {
        ShapePaths pile;
        for (const Figure& figure : editor_.figures())
            if (is_at_mouse(figure)) pile.push_back(picked_level(figure.path));
        pile.erase(std::unique(pile.begin(), pile.end()), pile.end());
        std::ranges::reverse(pile);
        return pile;
    }

    // Alt drags the selection even from under other shapes, and a click then goes on to the next behind it.
    std::optional<Mouse::Hit> selected_in_pile() {
        const ShapePaths pile = pile_at_mouse();
        const auto selected =
            std::ranges::find_if(pile, [&](const ShapePath& path) { return editor_.selected().contains(path); });
        if (selected == pile.end()) return std::nullopt;
        behind_ = {selected + 1 == pile.end() ? pile.front() : selected[1]};
        return Mouse::Hit{*selected};
    }

    std::optional<Mouse::Hit> shape_at_mouse() {
        if (ui::alt())
            if (auto hit = selected_in_pile()) return hit;
        const Figure* figure = figure_at_mouse();
        if (!figure) return std::nullopt;
        // Shift adds vertices, with a box that may start over their polygon.
        if (ui::shift() && has_selected_vertices(*figure)) return std::nullopt;
        ShapePath path = picked_level(figure->path);
        if (editor_.viewport.pointer().double_clicked() && path != figure->path)
            path.push_back(figure->path[path.size()]);
        return Mouse::Hit{path};
    }

    // Not a shape that holds the whole box, such as the back of a shelf.
    ShapePaths shapes_touching(const Box& box) const {
        ShapePaths paths;
        for (const Figure& figure : editor_.figures())
            if (figure.edge_touches(box)) paths.push_back(picked_level(figure.path));
        return paths;
    }

    void run_selecting() {
        const Viewport& viewport = editor_.viewport;
        if (viewport.pointer().pressed()) behind_.clear();
        Vertices boxed;
        const Mouse::Outcome outcome = mouse_.update(
            viewport, editor_.gizmo.has_mouse(), editor_.selected().keys(), [&] { return shape_at_mouse(); },
            [&](const Box& box) {
                boxed = vertices_boxed(editor_, box);
                return shapes_touching(box);
            });
        if (!boxed.empty()) {
            editor_.select_vertices(after_choosing(editor_.vertices(), boxed));
        } else {
            if (outcome.grabs || (outcome.selection && !ui::shift())) editor_.select_vertices({});
            if (outcome.selection)
                editor_.select(behind_.empty() || !viewport.pointer().clicked() ? *outcome.selection : behind_);
        }
        if (outcome.grabs) editor_.gizmo.begin_move(viewport, editor_.bounds_of(editor_.targets()).min);
        mouse_.draw(viewport);
    }

    PropEditor& editor_;
    PropScene scene_;
    DrawingTools tools_;
    Placer placer_;
    Mouse mouse_;
    ShapePaths behind_; // what this press selects if it turns out to be a click
    HandleDrag drag_;
    std::uint64_t drag_revision_ = 0;
};

namespace {

void draw_toolbar(PropEditor& editor) {
    const auto bar = ui::toolbar();
    const auto buttons = [](std::initializer_list<std::string_view> verbs) {
        ui::separator();
        for (const std::string_view verb : verbs) ui::command_button("props." + std::string(verb));
    };
    gizmo_tool_buttons("props");
    buttons({"tool-polygon", "tool-rectangle", "tool-circle", "tool-freehand", "tool-hole"});
    buttons({"unite", "subtract", "intersect"});
    buttons({"frame", "grid", "collision"});
    gizmo_snap_buttons("props", editor.gizmo, "m");
}

} // namespace

void add_canvas_panel() {
    const auto draw = [](Document document) {
        auto& editor = document.editor<PropEditor>();
        if (!editor.canvas) editor.canvas = std::make_shared<CanvasView>(editor);
        if (!editor.framed) editor.frame({});
        draw_toolbar(editor);
        editor.canvas->draw();
    };
    add_panel({.id = "props.canvas",
               .title = "Prop",
               .icon = "cube",
               .kinds = prop_kind,
               .place = DIORAMA_PLACE_CENTRE,
               .flags = DIORAMA_PANEL_BARE,
               .draw = draw});
}

} // namespace diorama::props
