// Handles that move, rotate and scale a selection in a Viewport, with the same habits in every editor.
//
//     gizmo.update(viewport, target);                    // after viewport.begin, before your own use of the mouse
//     if (!gizmo.has_mouse() && pointer.pressed() && pick()) gizmo.begin_move(viewport, pivot_of_selection());
//     draw_world(gizmo.delta());                         // the preview; no change when nothing is dragged
//     gizmo.draw(viewport);
//     if (gizmo.committed()) post_command(...);
//
// Scripts address the handles as "Move", "Move X", "Move Y", "Rotate", "Scale", "Scale X" and "Scale Y".
#pragma once

#include <diorama/kit/motion.hpp>
#include <diorama/kit/viewport.hpp>

namespace diorama {

// `other` hides the handles: set it while a tool of the editor's own is chosen.
enum class GizmoTool { select, move, rotate, scale, other };

struct GizmoTarget {
    Vec2 pivot;
    double angle = 0;     // degrees, from the world's x axis towards its y axis
    Box bounds;           // from the pivot, along the turned axes; outlined unless empty
    bool uniform = false; // only scales evenly

    static GizmoTarget around(const Box& world) { return {world.centre(), 0, Box::around({}, world.size() / 2)}; }
};

class Gizmo {
public:
    GizmoTool tool = GizmoTool::select;
    bool snap = false; // to the grid step, 15 degrees and tenths; Ctrl inverts it
    double grid_step = 0.25;

    // Once a frame, with no target if nothing is selected. Escape cancels a drag.
    void update(const Viewport& viewport, const std::optional<GizmoTarget>& target);
    // On a press on the thing itself: it follows the mouse once that has moved, and snaps by `pivot`.
    void begin_move(const Viewport& viewport, Vec2 pivot);
    void draw(const Viewport& viewport) const;

    struct Point {
        Vec2 position; // where to show it in this frame
        bool hovered = false;
        bool pressed = false;
        bool dragging = false;
        bool committed = false; // released somewhere new
    };
    // Draws and drags one point, such as a vertex. `label` is its address for scripts and tells it from the others.
    // Call it after `update` and before asking `has_mouse`.
    Point point(const Viewport& viewport, std::string_view label, Vec2 world, bool selected = false);

    // A handle is under the mouse, or a drag of the gizmo's began with this press: leave the mouse alone.
    bool has_mouse() const { return handle_ != Handle::none; }
    // The selection is being dragged, or was committed in this frame.
    bool dragging() const { return phase_ >= Phase::dragging && handle_ != Handle::point; }
    const Motion& delta() const { return delta_; } // it never mirrors
    // For one frame, when a drag that changes something is released.
    bool committed() const { return dragging() && phase_ == Phase::released && delta_.changes(); }

    // The nearest grid point if snapping is on now; otherwise rounded to what the zoom can tell apart.
    Vec2 snapped(const Viewport& viewport, Vec2 world) const;
    // The same for the mouse, but whatever Ctrl does, since Ctrl+V holds it. Nothing if the mouse is elsewhere.
    std::optional<Vec2> paste_point(const Viewport& viewport) const;

private:
    enum class Handle { none, body, point, move, move_x, move_y, rotate, scale, scale_x, scale_y };
    enum class Phase { idle, cancelled, held, dragging, released };
    struct Grip;

    std::vector<Grip> grips(const Viewport& viewport) const;
    Handle handle_at(const Viewport& viewport) const;
    void hold(const Viewport& viewport, Handle handle, Vec2 pivot);
    bool moves_freely() const { return handle_ == Handle::body || handle_ == Handle::move; }
    void follow(const Viewport& viewport);
    void draw_readout(const Viewport& viewport) const;

    std::optional<GizmoTarget> target_;
    Motion delta_;
    Handle handle_ = Handle::none;
    Phase phase_ = Phase::idle;
    Vec2 grabbed_at_;
    double turned_ = 0;
    std::string held_point_;
};

// Adds GROUP.tool-select, -move, -rotate and -scale (Q, W, E, R) and GROUP.snap to `menus`, for these document kinds.
void add_gizmo_commands(const std::string& group, const std::string& kinds, const std::string& menus,
                        const std::function<Gizmo&(Document)>& gizmo_of);
// For a toolbar: the four tools, and the snap switch with its grid step.
void gizmo_tool_buttons(const std::string& group);
void gizmo_snap_buttons(const std::string& group, Gizmo& gizmo, std::string_view unit = {});

} // namespace diorama
