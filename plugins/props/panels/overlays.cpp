#include "overlays.hpp"

#include "model/painting.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

constexpr std::size_t omissions_labelled = 12;
constexpr double room_for_a_label = 80;

void draw_mass_symbol(Vec2 at) {
    constexpr double radius = 6;
    canvas::disc(at, radius + 1.5, rgb(0x101216));
    for (const double start : {0.0, 180.0}) {
        Loop quarter{at};
        for (int step = 0; step <= 6; ++step) quarter.push_back(at + rotated({radius, 0}, start + 15 * step));
        canvas::fill_convex(quarter, canvas::white);
    }
    canvas::ring(at, radius, canvas::white);
    ui::mark("Centre of Mass", Box::around(at, {radius, radius}));
}

bool has_spike(const Loop& loop) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 in = loop[i] - point_before(loop, i);
        const Vec2 out = point_after(loop, i) - loop[i];
        if (-dot(in, out) > 3 * std::abs(cross(in, out))) return true;
    }
    return false;
}

// A joined line tapers towards a spike, which makes a level edge look tilted.
void draw_line(const Loop& line, Colour colour, float thickness, bool closed) {
    if (!closed || !has_spike(line)) return canvas::polyline(line, colour, thickness, closed);
    for (std::size_t i = 0; i < line.size(); ++i) canvas::line(line[i], point_after(line, i), colour, thickness);
}

} // namespace

void draw_edged_lines(const View& view, const Loops& lines, Colour colour, float thickness, double opacity,
                      bool closed) {
    const Affine to_screen = Affine::of(view.origin, 0, view.scale);
    const auto trace = [&](Colour ink, double width) {
        for (const Loop& line : lines)
            if (line.size() > 1 && view.to_screen(bounds_of(line)).overlaps(view.bounds))
                draw_line(to_screen(line), faded(ink, opacity), static_cast<float>(width), closed);
    };
    trace(line_edge_colour, line_edge_thickness(thickness));
    trace(colour, thickness);
}

void draw_pivot(const View& view) {
    const double arm = 9 / view.scale.x;
    draw_edged_lines(view, {{{-arm, 0}, {arm, 0}}, {{0, -arm}, {0, arm}}}, canvas::white, 1, 0.9, false);
    ui::mark("Pivot", Box::around(view.origin, {9, 9}));
}

std::string size_text(Vec2 size) { return fmt::format("{:.3g} × {:.3g} m", size.x, size.y); }
std::string radius_text(double radius) { return fmt::format("r {:.3g} m", radius); }

void draw_readout(const Viewport& viewport, std::string_view words) {
    ui::mark(words, draw_mouse_tag(viewport.pointer().position(), viewport.view().bounds, words));
}

double mass_of(const Prop& prop, const Body& body) { return prop.mass.value_or(body.area * prop.material->density); }

void show_status(Vec2 place, std::string_view hint) {
    place = rounded(place, 100);
    ui::status(fmt::format("{:.2f}, {:.2f}    {}", place.x, place.y, hint));
}

void draw_collision_facts(const View& view, const Analysis& analysis, const Prop& prop) {
    const Body& body = analysis.body;
    const Vec2 corner{view.bounds.min.x + 10, view.bounds.max.y - 30};
    if (!analysis.error.empty())
        return ui::mark(analysis.error, draw_tag(corner, analysis.error, canvas::theme(DIORAMA_COLOUR_ERROR)));
    if (body.piece_count() > 0) draw_mass_symbol(view.to_screen(body.centre));
    const Colour warning = canvas::theme(DIORAMA_COLOUR_WARNING);
    for (const Omission& omission : body.omissions) {
        const Vec2 at = view.to_screen(omission.place);
        canvas::ring(at, 10, warning, 2);
        if (body.omissions.size() > omissions_labelled || !view.bounds.contains(at)) continue;
        const bool leftwards = at.x > view.bounds.max.x - room_for_a_label;
        ui::mark("Too thin",
                 draw_tag(at + Vec2{leftwards ? -14.0 : 14.0, -10}, "Too thin", warning, {leftwards ? 1.0 : 0.0, 0}));
    }
    if (body.piece_count() == 0) return;
    const std::string summary =
        fmt::format("{} · {:g} kg", counted(body.piece_count(), "piece"), rounded(mass_of(prop, body), 1000));
    ui::mark(summary, draw_tag(corner, summary, piece_colour));
}

} // namespace diorama::props
