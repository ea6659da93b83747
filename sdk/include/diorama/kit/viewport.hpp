// A camera on an editor's world, with the same habits in every editor:
// the wheel zooms at the mouse; the middle or right button, or Space with the left, pans.
#pragma once

#include <diorama/cpp/canvas.hpp>

namespace diorama {

class Viewport {
public:
    struct Options {
        bool y_up = true;
        bool whole_pixels = false; // zoom in steps that keep pixel art sharp
        double min_zoom = 0.05;    // points for each unit of the world
        double max_zoom = 5000;
    };

    Viewport() = default;
    explicit Viewport(const Options& options) : options_(options) {}

    // Takes the rest of the panel, moves the camera, paints the backdrop, and clips until the scope ends.
    // A context menu or drop target given next belongs to the viewport. Without `wheel_zooms`, the wheel is yours.
    ui::Scope begin(std::string_view label = "Canvas", bool wheel_zooms = true);

    // Shows a box of the world from the next `begin`, and keeps it fitted until the user pans or zooms.
    void fit(const Box& world);
    void look_at(Vec2 world);
    void zoom_by(int steps);

    const View& view() const { return view_; }
    double zoom() const { return zoom_; }
    Box visible() const { return view_.to_world(view_.bounds); }
    // The left button reads as up while Space pans with it.
    const ui::Pointer& pointer() const { return pointer_; }
    Vec2 mouse() const { return view_.to_world(pointer_.position()); }
    // Where in the world the latest press was.
    Vec2 pressed_at() const { return pressed_at_; }

    // Lines every `spacing` units, stronger every `major` of them, thinned out as they crowd.
    void draw_grid(double spacing, int major = 10, bool axes = true) const;
    // Lets scripts address a box of the world by name.
    void mark(std::string_view label, const Box& world) const;

private:
    double stepped_zoom(double steps) const;
    void place();

    Options options_;
    Vec2 centre_;
    double zoom_ = 40;
    double device_scale_ = 1;
    double wheel_left_over_ = 0;
    bool panning_with_left_ = false;
    std::optional<Box> fitted_;
    View view_;
    ui::Pointer pointer_;
    Vec2 pressed_at_;
};

// The rubber band of a box selection, in window points.
void draw_selection_box(const Box& screen);

} // namespace diorama
