#include <diorama/kit/viewport.hpp>

namespace diorama {
namespace {

constexpr double zoom_step = 1.2;
constexpr double fit_margin = 16;
constexpr double closest_grid_lines = 7;

// The largest zoom, in device pixels, that is no greater and keeps pixels even.
double even_zoom(double zoom) { return zoom >= 1 ? std::floor(zoom) : std::floor(zoom * 16) / 16; }

} // namespace

ui::Scope Viewport::begin(std::string_view label, bool wheel_zooms) {
    pointer_ = ui::area(label, {}, true);
    device_scale_ = std::max(0.25F, ui::frame().scale);
    view_.bounds = pointer_.bounds();

    if (pointer_.pressed()) panning_with_left_ = ui::key_down("Space");
    const bool panning = pointer_.down(ui::Mouse::middle) || pointer_.dragged(ui::Mouse::right) ||
                         (panning_with_left_ && pointer_.down());
    if (panning && pointer_.state.pressed == 0) {
        look_at(centre_ - pointer_.motion() / view_.scale);
        ui::set_cursor(DIORAMA_CURSOR_HAND);
    }
    if (panning_with_left_) {
        auto& state = pointer_.state;
        for (std::uint32_t* bits :
             {&state.down, &state.pressed, &state.released, &state.dragged, &state.double_clicked})
            *bits &= ~std::uint32_t{DIORAMA_MOUSE_LEFT};
    }

    if (fitted_) {
        const Vec2 room = view_.bounds.grown(-fit_margin).size() / fitted_->grown(1e-9).size();
        zoom_ = std::min(room.x, room.y);
        if (options_.whole_pixels) zoom_ = even_zoom(zoom_ * device_scale_) / device_scale_;
        zoom_ = std::clamp(zoom_, options_.min_zoom, options_.max_zoom);
        centre_ = fitted_->centre();
    }
    place();

    if (wheel_zooms && pointer_.wheel().y != 0) {
        wheel_left_over_ += pointer_.wheel().y;
        const double steps = options_.whole_pixels ? std::trunc(wheel_left_over_) : wheel_left_over_;
        wheel_left_over_ -= steps;
        const Vec2 anchor = mouse();
        zoom_ = stepped_zoom(steps);
        place();
        look_at(centre_ + anchor - mouse());
        place();
    }
    if (pointer_.state.pressed != 0) pressed_at_ = mouse();

    canvas::fill(view_.bounds, canvas::theme(DIORAMA_COLOUR_BACKDROP));
    return canvas::clip(view_.bounds);
}

void Viewport::fit(const Box& world) {
    if (!world.empty()) fitted_ = world;
}

void Viewport::look_at(Vec2 world) {
    fitted_.reset();
    centre_ = world;
}

void Viewport::zoom_by(int steps) {
    fitted_.reset();
    zoom_ = stepped_zoom(steps);
}

double Viewport::stepped_zoom(double steps) const {
    double zoom = zoom_ * device_scale_;
    if (!options_.whole_pixels) zoom *= std::pow(zoom_step, steps);
    for (int step = 0; options_.whole_pixels && step < std::abs(steps); ++step) {
        if (steps > 0) zoom = zoom < 1 ? std::min(1.0, zoom * 2) : std::ceil(zoom * zoom_step);
        else zoom = zoom <= 1 ? zoom / 2 : std::max(1.0, std::floor(zoom / zoom_step));
    }
    return std::clamp(zoom / device_scale_, options_.min_zoom, options_.max_zoom);
}

void Viewport::place() {
    view_.scale = {zoom_, options_.y_up ? -zoom_ : zoom_};
    const Vec2 origin = (view_.bounds.centre() - centre_ * view_.scale) * device_scale_;
    view_.origin = Vec2{std::round(origin.x), std::round(origin.y)} / device_scale_;
}

void Viewport::draw_grid(double spacing, int major, bool axes) const {
    if (!(spacing > 0)) return;
    major = std::max(major, 2);
    while (spacing * zoom_ < closest_grid_lines) spacing *= major;
    const Box world = visible();
    const Box& screen = view_.bounds;
    const double width = std::max(1.0, std::floor(device_scale_)) / device_scale_;
    std::vector<diorama_quad> lines;
    for (const bool upright : {true, false}) {
        const auto first = std::llround(std::floor((upright ? world.min.x : world.min.y) / spacing));
        const auto last = std::llround(std::ceil((upright ? world.max.x : world.max.y) / spacing));
        for (auto index = first; index <= last; ++index) {
            const double along = static_cast<double>(index) * spacing;
            const Vec2 at = view_.to_screen(Vec2{along, along});
            const Box line = upright ? Box{{at.x, screen.min.y}, {at.x + width, screen.max.y}}
                                     : Box{{screen.min.x, at.y}, {screen.max.x, at.y + width}};
            const double strength = index % major == 0 ? 0.10 : 0.04;
            // White alone is lost on a bright picture, and white over black cancels out on a grey one.
            const Vec2 beside = upright ? Vec2{width, 0} : Vec2{0, width};
            lines.push_back({abi::rect(Box{line.min - beside, line.max - beside}), {}, faded(rgb(0), 3 * strength)});
            Colour colour = faded(canvas::white, strength);
            if (axes && index == 0) colour = faded(rgb(upright ? 0x7BC96F : 0xE5707A), 0.35);
            lines.push_back({abi::rect(line), {}, colour});
        }
    }
    canvas::quads(lines);
}

void Viewport::mark(std::string_view label, const Box& world) const { ui::mark(label, view_.to_screen(world)); }

void draw_selection_box(const Box& screen) {
    const Colour accent = canvas::theme(DIORAMA_COLOUR_ACCENT);
    canvas::fill(screen, faded(accent, 0.15));
    canvas::outline(screen, accent);
}

} // namespace diorama
