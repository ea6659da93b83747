#include "drawing_tools.hpp"
#include "handles.hpp"
#include "overlays.hpp"
#include "panels.hpp"
#include "picture.hpp"

#include "library/library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {

class CanvasView {
public:
    explicit CanvasView(PropEditor& editor) : editor_(editor) {}

    void draw() {
        Viewport& viewport = editor_.viewport;
        const auto clipped = viewport.begin();
        accept_drawings();
        if (!tools_.busy())
            if (const auto open = ui::context_menu()) ui::menu_commands();
        editor_.gizmo.update(viewport, gizmo_target());

        const bool lifts = editor_.gizmo.dragging() && editor_.figures().size() > most_painted_each_frame;
        if (!lifts) lifted_.reset();
        const std::optional<Figures> preview = lifts ? std::nullopt : previewed();
        const Figures& figures = preview ? *preview : editor_.figures();
        if (editor_.shows_grid) viewport.draw_grid(editor_.gizmo.grid_step);
        try {
            if (lifts) draw_lifted();
            else draw_picture(figures, preview.has_value());
        } catch (const Error& error) {
            // The panel must stay usable, so that the shape at fault can be mended.
            draw_tag(viewport.view().bounds.min + Vec2{10, 10}, error.what(), canvas::theme(DIORAMA_COLOUR_ERROR));
        }
        if (editor_.shows_collision && !lifts) draw_pieces(preview);
        draw_overlays(editor_.document(), viewport.view(), {{"units", "metres"}});
        if (!lifts) draw_selection(figures);
        if (figures.empty() && editor_.gizmo.tool != GizmoTool::other) draw_invitation();

        if (editor_.gizmo.tool != GizmoTool::other && viewport.pointer().hovered() && !editor_.gizmo.has_mouse())
            ui::status(
                "Click or drag a box to select    Shift+click: add    Double-click: enter a group    Wheel: zoom    "
                "Right drag: pan    F: frame");
        run_shape_handles();
        tools_.run(editor_);
        if (editor_.gizmo.tool != GizmoTool::other) run_picking();
        editor_.gizmo.draw(viewport);
        if (editor_.gizmo.committed()) commit_drag();
    }

private:
    static constexpr std::size_t most_painted_each_frame = 300;

    bool is_selected(const Figure& figure) const {
        for (ShapePath path = figure.path; !path.empty(); path.pop_back())
            if (editor_.selected().contains(path)) return true;
        return false;
    }

    void accept_drawings() const {
        const auto drop = ui::drop_target("file");
        if (!drop || !lower_case(drop->payload).ends_with(".svg")) return;
        ui::status("Let go to add the drawing to this prop");
        if (drop->released) post_command("props.add-svg", editor_.document(), {{"svg", drop->payload}});
    }

    // One shape is handled along its own axes, so that scaling it does not skew it.
    std::optional<GizmoTarget> gizmo_target() const {
        const ShapePaths targets = editor_.targets();
        if (targets.empty()) return {};
        const Vec2 axis = targets.size() == 1 ? transform_of(editor_.prop(), targets.front()).x : Vec2{1, 0};
        const double angle = std::remainder(to_degrees(std::atan2(axis.y, axis.x)), 180);
        Box box;
        for (const ShapePath& path : targets) {
            for (Figure figure : editor_.figures_in(path)) {
                figure.transform(Affine::of({}, -angle));
                box.add(figure.bounds());
            }
        }
        if (box.empty()) return {};
        return GizmoTarget{rotated(box.centre(), angle), angle, Box::around({}, box.size() / 2)};
    }

    std::optional<Figures> previewed() {
        if (editor_.preview) return figures_of(*editor_.preview);
        if (reshaped_ && reshaped_revision_ == editor_.revision() && editor_.only_selected()) {
            Prop prop = editor_.prop();
            shape_at(prop, editor_.selected().keys().front()) = *reshaped_;
            return figures_of(prop);
        }
        if (!editor_.gizmo.dragging() || !editor_.gizmo.delta().changes()) return {};
        Figures figures = editor_.figures();
        for (Figure& figure : figures)
            if (is_selected(figure)) figure.transform(affine_of(editor_.gizmo.delta()));
        return figures;
    }

    // Handles are drawn over the picture, so the picture follows them one frame later.
    void run_shape_handles() {
        const bool was_reshaping = reshaped_.has_value();
        reshaped_ = run_handles(editor_);
        reshaped_revision_ = editor_.revision();
        if (was_reshaping != reshaped_.has_value() || (reshaped_ && editor_.viewport.pointer().motion() != Vec2{}))
            redraw();
    }

    void draw_picture(const Figures& figures, bool is_preview) {
        const View& view = editor_.viewport.view();
        picture_.update(figures, is_preview ? 0 : editor_.revision(), view, view.bounds);
        picture_.draw(view);
    }

    void draw_lifted() {
        const View& view = editor_.viewport.view();
        if (!lifted_ || lifted_area_ != editor_.viewport.visible()) {
            Figures staying, moving;
            for (const Figure& figure : editor_.figures()) (is_selected(figure) ? moving : staying).push_back(figure);
            lifted_area_ = editor_.viewport.visible();
            lifted_.emplace().staying.update(staying, 0, view, view.bounds);
            // With a margin, for what the drag brings into view.
            lifted_->moving.update(moving, 0, view, view.bounds.grown(view.bounds.size().y / 2));
        }
        lifted_->staying.draw(view);
        lifted_->moving.draw(view, affine_of(editor_.gizmo.delta()));
    }

    void draw_pieces(const std::optional<Figures>& preview) const {
        const View& view = editor_.viewport.view();
        const Prop& prop = editor_.preview ? *editor_.preview : editor_.prop();
        if (preview) {
            if (Analysis::is_quick(*preview)) draw_collision(view, Analysis::of(*preview), prop);
        } else if (const Analysis* analysis = editor_.analysis()) {
            draw_collision(view, *analysis, prop);
        }
    }

    void draw_selection(const Figures& figures) const {
        const bool marks = ui::wants_marks();
        for (const Figure& figure : figures) {
            if (marks && !figure.bounds().empty()) editor_.viewport.mark(figure.label, figure.bounds());
            if (!is_selected(figure)) continue;
            for (const Loop& loop : figure.edges())
                draw_loop(editor_.viewport.view(), loop, canvas::theme(DIORAMA_COLOUR_SELECTION), 2);
        }
    }

    void draw_invitation() const {
        constexpr std::string_view words = "Choose a tool above and draw, or drop an SVG here from Assets";
        const Box& bounds = editor_.viewport.view().bounds;
        draw_tag({bounds.centre().x - canvas::measure(words, DIORAMA_TEXT_SMALL).x / 2, bounds.min.y + 24}, words);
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

    const Figure* figure_at_mouse() const {
        const Figures& figures = editor_.figures();
        const auto found = std::find_if(figures.rbegin(), figures.rend(), [&](const Figure& figure) {
            return figure.touches(editor_.viewport.mouse(), 3 / editor_.viewport.zoom());
        });
        return found == figures.rend() ? nullptr : &*found;
    }

    void run_picking() {
        const ui::Pointer& pointer = editor_.viewport.pointer();
        const bool extend = ui::shift() || ui::ctrl();
        if (pointer.clicked(ui::Mouse::right) && !editor_.gizmo.has_mouse())
            if (const Figure* figure = figure_at_mouse()) editor_.press(picked_level(figure->path), false);
        if (editor_.gizmo.has_mouse()) return;
        if (pointer.pressed()) {
            const Figure* figure = figure_at_mouse();
            boxing_ = !figure;
            editor_.vertex.reset();
            if (!figure) return;
            ShapePath path = picked_level(figure->path);
            // Ctrl also inverts snapping, so a selected shape is toggled only if the press turns out to be a click.
            was_selected_ = editor_.selected().contains(path);
            if (pointer.double_clicked() && path.size() < figure->path.size()) {
                path.push_back(figure->path[path.size()]);
                editor_.select({path});
            } else if (!was_selected_) {
                editor_.press(path, extend);
            }
            if (const auto target = gizmo_target(); target && editor_.selected().contains(path))
                editor_.gizmo.begin_move(editor_.viewport, editor_.bounds_of(editor_.targets()).min);
        } else if (boxing_) {
            run_selection_box(extend);
        } else if (const Figure* figure = pointer.clicked() && was_selected_ ? figure_at_mouse() : nullptr) {
            if (extend) editor_.press(picked_level(figure->path), true);
            else editor_.select({picked_level(figure->path)});
        }
    }

    void run_selection_box(bool extend) {
        const Viewport& viewport = editor_.viewport;
        const Box box = Box::between(viewport.pressed_at(), viewport.mouse());
        if (viewport.pointer().down()) return draw_selection_box(viewport.view().to_screen(box));
        boxing_ = false;
        ShapePaths inside = extend ? editor_.selected().keys() : ShapePaths();
        for (const ShapePath& path : editor_.top_level()) {
            const Box bounds = editor_.bounds_of({path});
            if (box.contains(bounds.min) && box.contains(bounds.max)) inside.push_back(path);
        }
        editor_.select(outermost(inside));
        redraw();
    }

    void commit_drag() const {
        const GizmoDelta& delta = editor_.gizmo.delta();
        const auto exact = [](Vec2 pair) { return JsonArray{pair.x, pair.y}; };
        post_command("props.transform", editor_.document(),
                     {{"shapes", json_of_paths(editor_.targets())},
                      {"move", exact(delta.offset)},
                      {"rotate", delta.angle},
                      {"scale", exact(delta.scale)},
                      {"pivot", exact(delta.pivot)},
                      {"axes", delta.axes}});
    }

    PropEditor& editor_;
    DrawingTools tools_;
    bool boxing_ = false;
    std::optional<Shape> reshaped_;
    std::uint64_t reshaped_revision_ = 0;
    bool was_selected_ = false; // the shape under the latest press
    CanvasPicture picture_;
    std::optional<LiftedShapes> lifted_;
    Box lifted_area_;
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
