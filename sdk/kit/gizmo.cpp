#include <diorama/kit/gizmo.hpp>

#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/panels.hpp>
#include <diorama/kit/tag.hpp>
#include <diorama/kit/text.hpp>

namespace diorama {
namespace {

constexpr double arm_length = 68;
constexpr double ring_radius = 58;
constexpr double grip_reach = 8;
constexpr double least_scale = 0.01;
constexpr Colour x_axis_colour = rgb(0xF0626E);
constexpr Colour y_axis_colour = rgb(0x7BD46F);
constexpr Colour free_colour = rgb(0x62B0FF);
constexpr Colour grip_shadow = rgba(10, 12, 18, 170);

struct ToolCommand {
    GizmoTool tool;
    const char *name, *help, *shortcut, *icon;
};
constexpr std::array<ToolCommand, 4> tool_commands{{
    {GizmoTool::select, "Select", "Click or drag a box to select; drag a thing to move it.", "Q", "mouse-pointer"},
    {GizmoTool::move, "Move", "Shows handles that move the selection.", "W", "arrows"},
    {GizmoTool::rotate, "Rotate", "Shows a ring that turns the selection.", "E", "repeat"},
    {GizmoTool::scale, "Scale", "Shows handles that resize the selection.", "R", "expand"},
}};

std::string tool_command_id(const std::string& group, const ToolCommand& command) {
    return group + ".tool-" + lower_case(command.name);
}

// Dividing by the inverse gives 0.3 where multiplying by 0.1 gives 0.30000000000000004.
double to_step(double value, double step) { return std::round(value / step) / (1 / step) + 0.0; }

Vec2 screen_direction(const View& view, Vec2 world) {
    const Vec2 along = world * view.scale;
    return along / length(along);
}

double distance_to_segment(Vec2 p, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const double share = along == Vec2{} ? 0 : std::clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0);
    return length(p - from - along * share);
}

void draw_square_grip(Vec2 centre, double half, Colour colour) {
    canvas::fill(Box::around(centre, {half + 1.5, half + 1.5}), grip_shadow, 3);
    canvas::fill(Box::around(centre, {half, half}), colour, 2);
}

// A selection box that passes over a handle, or ends on one, keeps the mouse. So does the click that makes one appear.
bool may_take_a_handle(const ui::Pointer& pointer) {
    return pointer.pressed() || !(pointer.down() || pointer.released());
}

// With no step, as finely as the zoom can tell apart.
Vec2 on_grid(const Viewport& viewport, Vec2 world, double step) {
    if (!(step > 0)) step = std::pow(10.0, std::floor(std::log10(1 / viewport.zoom())));
    return {to_step(world.x, step), to_step(world.y, step)};
}

} // namespace

// A handle in window points: an arm from `root` to `tip`, or a knob if they are the same.
struct Gizmo::Grip {
    Handle handle;
    const char* label;
    Vec2 root, tip;
    Colour colour;
};

std::vector<Gizmo::Grip> Gizmo::grips(const Viewport& viewport) const {
    if (!target_) return {};
    const View& view = viewport.view();
    const Vec2 centre = view.to_screen(dragging() ? delta_.apply(target_->pivot) : target_->pivot);
    const auto tip = [&](double degrees, double reach) {
        return centre + screen_direction(view, rotated({1, 0}, degrees)) * reach;
    };
    const double angle = target_->angle + delta_.angle;
    switch (tool) {
    case GizmoTool::move:
        return {{Handle::move, "Move", centre, centre, free_colour},
                {Handle::move_x, "Move X", centre, tip(0, arm_length), x_axis_colour},
                {Handle::move_y, "Move Y", centre, tip(90, arm_length), y_axis_colour}};
    case GizmoTool::rotate: return {{Handle::rotate, "Rotate", centre, tip(angle, ring_radius), free_colour}};
    case GizmoTool::scale: {
        const auto reach = [&](double scale) { return arm_length * std::min(scale, 20.0); };
        const double even = std::min(delta_.scale.x, delta_.scale.y);
        std::vector<Grip> all{{Handle::scale, "Scale", centre, tip(angle + 45, reach(even)), free_colour}};
        if (target_->uniform) return all;
        all.push_back({Handle::scale_x, "Scale X", centre, tip(angle, reach(delta_.scale.x)), x_axis_colour});
        all.push_back({Handle::scale_y, "Scale Y", centre, tip(angle + 90, reach(delta_.scale.y)), y_axis_colour});
        return all;
    }
    default: return {};
    }
}

Gizmo::Handle Gizmo::handle_at(const Viewport& viewport) const {
    if (!viewport.pointer().hovered()) return Handle::none;
    const Vec2 mouse = viewport.pointer().position();
    for (const Grip& grip : grips(viewport)) {
        // An arm's first part is left free, so that the thing below can still be dragged.
        const double distance = grip.handle == Handle::rotate
                                    ? std::abs(length(mouse - grip.root) - ring_radius)
                                    : distance_to_segment(mouse, grip.root + (grip.tip - grip.root) * 0.3, grip.tip);
        if (distance <= (grip.handle == Handle::move ? 1.5 : 1) * grip_reach) return grip.handle;
    }
    return Handle::none;
}

void Gizmo::update(const Viewport& viewport, const std::optional<GizmoTarget>& target) {
    const ui::Pointer& pointer = viewport.pointer();
    if (phase_ == Phase::released || may_take_a_handle(pointer)) phase_ = Phase::idle;

    if (phase_ == Phase::idle) {
        delta_ = {};
        target_ = target;
        handle_ = may_take_a_handle(pointer) ? handle_at(viewport) : Handle::none;
        if (!has_mouse() || !target) return;
        ui::set_cursor(DIORAMA_CURSOR_HAND);
        ui::status(handle_ == Handle::rotate ? "Drag: turn" : handle_ >= Handle::scale ? "Drag: resize" : "Drag: move");
        if (pointer.pressed()) hold(viewport, handle_, target->pivot);
        return;
    }
    if (!dragging()) target_ = target;
    if (phase_ == Phase::cancelled) return;

    ui::capture_keys();
    if (ui::key_pressed("Escape")) {
        phase_ = Phase::cancelled;
        delta_ = {};
        return;
    }
    if (pointer.dragged()) {
        phase_ = pointer.released() ? Phase::released : Phase::dragging;
        follow(viewport);
        ui::status(fmt::format("{}Ctrl: {}    Escape: cancel", moves_freely() ? "Shift: along one axis    " : "",
                               snap ? "no snapping" : "snap"));
    } else if (pointer.released()) {
        // A click on the thing itself is the editor's to handle.
        if (handle_ == Handle::body) handle_ = Handle::none;
        phase_ = Phase::idle;
    }
    if (pointer.released()) redraw();
}

void Gizmo::begin_move(const Viewport& viewport, Vec2 pivot) { hold(viewport, Handle::body, pivot); }

void Gizmo::hold(const Viewport& viewport, Handle handle, Vec2 pivot) {
    handle_ = handle;
    phase_ = Phase::held;
    delta_ = {.pivot = pivot, .axes = target_ && handle >= Handle::scale ? target_->angle : 0};
    grabbed_at_ = viewport.mouse();
    turned_ = 0;
}

void Gizmo::follow(const Viewport& viewport) {
    const bool snapping = snap != ui::ctrl();
    const Vec2 from = grabbed_at_ - delta_.pivot;
    const Vec2 to = viewport.mouse() - delta_.pivot;
    if (handle_ == Handle::rotate) {
        // Summed frame by frame, so that it can pass half a turn.
        turned_ += std::remainder(to_degrees(std::atan2(cross(from, to), dot(from, to))) - turned_, 360);
        delta_.angle = to_step(turned_, snapping ? 15 : 0.1);
    } else if (handle_ >= Handle::scale) {
        const double step = snapping ? 0.1 : least_scale;
        const double factor = std::max(step, to_step(dot(to, from) / dot(from, from), step));
        delta_.scale = {handle_ == Handle::scale_y ? 1 : factor, handle_ == Handle::scale_x ? 1 : factor};
    } else {
        // Unsnapped, the offset is rounded and not the place, which would shift things that were only touched.
        const Vec2 moved = to - from;
        delta_.offset = snapping ? snapped(viewport, delta_.pivot + moved) - delta_.pivot : snapped(viewport, moved);
        const bool straight = ui::shift() && moves_freely();
        const bool across = std::abs(moved.x) >= std::abs(moved.y);
        if (handle_ == Handle::move_x || (straight && across)) delta_.offset.y = 0;
        if (handle_ == Handle::move_y || (straight && !across)) delta_.offset.x = 0;
    }
}

Vec2 Gizmo::snapped(const Viewport& viewport, Vec2 world) const {
    return on_grid(viewport, world, snap != ui::ctrl() ? grid_step : 0);
}

std::optional<Vec2> Gizmo::paste_point(const Viewport& viewport) const {
    if (!viewport.pointer().hovered()) return std::nullopt;
    return on_grid(viewport, viewport.mouse(), snap ? grid_step : 0);
}

Gizmo::Point Gizmo::point(const Viewport& viewport, std::string_view label, Vec2 world, bool selected) {
    const ui::Pointer& pointer = viewport.pointer();
    Point point{world};
    if (handle_ == Handle::point && held_point_ == label) {
        point.hovered = true;
        point.dragging = phase_ >= Phase::dragging;
        if (point.dragging) point.position = snapped(viewport, delta_.pivot + viewport.mouse() - grabbed_at_);
        point.committed = phase_ == Phase::released && point.position != delta_.pivot;
        delta_.offset = {}; // a point's drag does not move the selection
    } else if (!has_mouse() && pointer.hovered() && may_take_a_handle(pointer) &&
               length(pointer.position() - viewport.view().to_screen(world)) <= grip_reach) {
        point.hovered = true;
        point.pressed = pointer.pressed();
        handle_ = Handle::point;
        held_point_ = label;
        if (point.pressed) hold(viewport, Handle::point, world);
    }
    const Vec2 at = viewport.view().to_screen(point.position);
    if (!viewport.view().bounds.grown(grip_reach).contains(at)) return point;
    if (point.hovered) ui::set_cursor(DIORAMA_CURSOR_MOVE);
    const double radius = point.hovered ? 5.5 : 4;
    canvas::disc(at, radius + 1.5, grip_shadow);
    canvas::disc(at, radius, selected || point.hovered ? canvas::theme(DIORAMA_COLOUR_SELECTION) : canvas::white);
    ui::mark(label, Box::around(at, {grip_reach, grip_reach}));
    return point;
}

void Gizmo::draw(const Viewport& viewport) const {
    if (!target_) return;
    if (!target_->bounds.empty() && (tool == GizmoTool::rotate || tool == GizmoTool::scale)) {
        const Box& box = target_->bounds;
        std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
        for (Vec2& corner : corners)
            corner = viewport.view().to_screen(delta_.apply(target_->pivot + rotated(corner, target_->angle)));
        canvas::polyline(corners, faded(canvas::white, 0.3), 1, true);
    }
    std::vector<Grip> all = grips(viewport);
    std::reverse(all.begin(), all.end()); // the first is on top
    for (const Grip& grip : all) {
        const bool lit = grip.handle == handle_;
        const Colour colour = lit ? rgb(0xFFE08A) : faded(grip.colour, dragging() ? 0.4 : 1);
        const Vec2 along = (grip.tip - grip.root) / std::max(1.0, length(grip.tip - grip.root));
        if (grip.handle == Handle::rotate) {
            canvas::ring(grip.root, ring_radius, grip_shadow, 4.5F);
            canvas::ring(grip.root, ring_radius, colour, 2);
            canvas::line(grip.root, grip.tip, faded(colour, 0.6));
            canvas::disc(grip.root, 2.5, colour);
            canvas::disc(grip.tip, 7.5, grip_shadow);
            canvas::disc(grip.tip, 6, colour);
        } else if (grip.handle == Handle::move) {
            draw_square_grip(grip.tip, 6, colour);
        } else {
            canvas::line(grip.root, grip.tip, grip_shadow, 4.5F);
            canvas::line(grip.root, grip.tip, colour, 2);
            const auto arrow = [&](double size, Colour fill) {
                const Vec2 base = grip.tip - along * size;
                const Vec2 side = Vec2{-along.y, along.x} * size;
                canvas::fill_convex(std::array{grip.tip + along * size * 1.4, base + side, base - side}, fill);
            };
            if (grip.handle >= Handle::scale) {
                draw_square_grip(grip.tip, 5, colour);
            } else {
                arrow(8, grip_shadow);
                arrow(6, colour);
            }
        }
        ui::mark(grip.label, Box::around(grip.tip, {grip_reach, grip_reach}));
    }
    if (dragging()) draw_readout(viewport);
}

void Gizmo::draw_readout(const Viewport& viewport) const {
    std::string words = fmt::format("{:+.4g}, {:+.4g}", delta_.offset.x, delta_.offset.y);
    if (handle_ == Handle::rotate) words = fmt::format("{:+g}°", delta_.angle);
    if (handle_ >= Handle::scale) words = fmt::format("{:g} × {:g}", delta_.scale.x, delta_.scale.y);
    ui::mark("Readout", draw_mouse_tag(viewport.pointer().position(), viewport.view().bounds, words));
}

void add_gizmo_commands(const std::string& group, const std::string& kinds, const std::string& menus,
                        const std::function<Gizmo&(Document)>& gizmo_of) {
    for (const ToolCommand& command : tool_commands) {
        add_command({.id = tool_command_id(group, command),
                     .title = std::string(command.name) + " Tool",
                     .help = command.help,
                     .kinds = kinds,
                     .flags = DIORAMA_COMMAND_WINDOW,
                     .menus = menus,
                     .shortcut = command.shortcut,
                     .icon = command.icon,
                     .checked = [=](Document document) { return gizmo_of(document).tool == command.tool; },
                     .run =
                         [=](Call& call) {
                             gizmo_of(call.document()).tool = command.tool;
                             return Json();
                         }});
    }
    add_command({.id = group + ".snap",
                 .title = "Snap",
                 .help = "Snaps drags to the grid step, to 15 degrees and to tenths of scale. Holding Ctrl inverts it.",
                 .kinds = kinds,
                 .flags = DIORAMA_COMMAND_WINDOW,
                 .menus = menus,
                 .shortcut = "Shift+G",
                 .icon = "magnet",
                 .checked = [=](Document document) { return gizmo_of(document).snap; },
                 .run =
                     [=](Call& call) {
                         Gizmo& gizmo = gizmo_of(call.document());
                         gizmo.snap = !gizmo.snap;
                         return Json();
                     }});
}

void gizmo_tool_buttons(const std::string& group) {
    for (const ToolCommand& command : tool_commands) ui::command_button(tool_command_id(group, command));
}

void gizmo_snap_buttons(const std::string& group, Gizmo& gizmo, std::string_view unit) {
    ui::command_button(group + ".snap");
    if (!gizmo.snap) return;
    double step = gizmo.grid_step;
    ui::next_width(unit.empty() ? 64 : 76);
    if (ui::number("Grid Step", step, {0.001, 1000, 0.01, 3, unit, DIORAMA_FIELD_BARE})) gizmo.grid_step = step;
    ui::tooltip("Grid step");
}

} // namespace diorama
