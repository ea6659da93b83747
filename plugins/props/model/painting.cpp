#include "painting.hpp"

#include "geometry/partition.hpp"
#include "geometry/regions.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <cairo.h>

namespace diorama::props {
namespace {

void trace(cairo_t* cairo, std::span<const Loop> loops, const Affine& to_pixels) {
    for (const Loop& loop : loops) {
        cairo_new_sub_path(cairo);
        for (const Vec2 point : loop) cairo_line_to(cairo, to_pixels(point).x, to_pixels(point).y);
        cairo_close_path(cairo);
    }
}

void trace(cairo_t* cairo, const Figure& figure, const Affine& to_pixels) {
    if (figure.loops.size() > 1) return trace(cairo, figure.region(), to_pixels);
    if (!figure.ellipse) {
        refuse_scribbles(figure.loops);
        return trace(cairo, figure.loops, to_pixels);
    }
    // Cairo's own arcs would need its matrix, and a flat one puts the context into an error state.
    const Affine circle = to_pixels * *figure.ellipse;
    constexpr double handle = 0.55228475;
    cairo_move_to(cairo, circle({1, 0}).x, circle({1, 0}).y);
    for (const Vec2 from : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const Vec2 to{-from.y, from.x};
        const std::array points{circle(from + to * handle), circle(to + from * handle), circle(to)};
        cairo_curve_to(cairo, points[0].x, points[0].y, points[1].x, points[1].y, points[2].x, points[2].y);
    }
    cairo_close_path(cairo);
}

void use_colour(cairo_t* cairo, Colour colour) {
    const auto channel = [&](int shift) { return (colour >> shift & 255) / 255.0; };
    cairo_set_source_rgba(cairo, channel(0), channel(8), channel(16), channel(24));
}

// Cairo's pixels are premultiplied, with blue lowest.
Colour from_cairo(std::uint32_t pixel) {
    const unsigned alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255) return (pixel & 0xFF00FF00) | (pixel >> 16 & 255) | (pixel & 255) << 16;
    const auto channel = [&](int shift) { return std::min(255U, ((pixel >> shift & 255) * 255 + alpha / 2) / alpha); };
    return rgba(channel(16), channel(8), channel(0), alpha);
}

template <class Draw>
Bitmap painted_by(Draw&& draw, const Box& area, int width, int height) {
    Bitmap bitmap(width, height);
    const Vec2 scale = Vec2{static_cast<double>(width), static_cast<double>(height)} / area.size();
    const Affine to_pixels = Affine::scaling({scale.x, -scale.y}) * Affine::of({-area.min.x, -area.max.y});
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.pixels.data()), CAIRO_FORMAT_ARGB32,
                                            width, height, width * 4),
        cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(cairo_create(surface.get()), cairo_destroy);
    cairo_t* cairo = context.get();
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    draw(cairo, to_pixels);
    if (const cairo_status_t status = cairo_status(cairo); status != CAIRO_STATUS_SUCCESS)
        fail("The prop could not be drawn: {}", cairo_status_to_string(status));
    cairo_surface_flush(surface.get());
    for (Colour& pixel : bitmap.pixels) pixel = from_cairo(pixel);
    return bitmap;
}

} // namespace

Bitmap paint(const Figures& figures, const Box& area, int width, int height) {
    const auto draw = [&](cairo_t* cairo, const Affine& to_pixels) {
        FigurePace progress(figures);
        for (const Figure& figure : figures) {
            progress.reach(figure);
            if (!figure.bounds().grown(figure.outline_width).overlaps(area)) continue;
            cairo_new_path(cairo);
            trace(cairo, figure, to_pixels);
            use_colour(cairo, figure.fill);
            cairo_fill_preserve(cairo);
            if (!figure.has_outline()) continue;
            use_colour(cairo, figure.outline);
            cairo_set_line_width(cairo, figure.outline_width * to_pixels.x.x);
            cairo_stroke(cairo);
        }
    };
    return painted_by(draw, area, width, height);
}

Bitmap paint_lines(const Loops& loops, Colour colour, double thickness, const Box& area, int width, int height) {
    const auto draw = [&](cairo_t* cairo, const Affine& to_pixels) {
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
        cairo_set_antialias(cairo, CAIRO_ANTIALIAS_FAST);
        for (const bool is_edge : {true, false}) {
            use_colour(cairo, is_edge ? line_edge_colour : colour);
            cairo_set_line_width(cairo, is_edge ? line_edge_thickness(thickness) : thickness);
            for (const Loop& loop : loops) {
                if (!bounds_of(loop).overlaps(area)) continue;
                checkpoint(0, 1);
                trace(cairo, {&loop, 1}, to_pixels);
                cairo_stroke(cairo);
            }
        }
    };
    return painted_by(draw, area, width, height);
}

Bitmap paint_thumbnail(const Prop& prop, int side) {
    const Figures figures = figures_of(prop);
    const Box painted = painted_bounds(figures);
    if (painted.empty()) return {side, side};
    const double half = std::max({painted.size().x, painted.size().y, 1e-4}) * 0.53;
    return paint(figures, Box::around(painted.centre(), {half, half}), side, side);
}

PixelFrame::PixelFrame(const Box& painted, double pixels_per_metre) {
    const Box exact =
        painted.empty() ? Box{{}, {}} : Box{painted.min * pixels_per_metre, painted.max * pixels_per_metre};
    const Box whole =
        Box{{std::floor(exact.min.x), std::floor(exact.min.y)}, {std::ceil(exact.max.x), std::ceil(exact.max.y)}}.grown(
            1);
    area = {whole.min / pixels_per_metre, whole.max / pixels_per_metre};
    pixels = whole.size();
}

Bitmap PixelFrame::paint(const Figures& figures) const {
    return props::paint(figures, area, static_cast<int>(pixels.x), static_cast<int>(pixels.y));
}

std::vector<ColouredPoint> triangles_of(const Figures& figures) {
    std::vector<ColouredPoint> points;
    FigurePace progress(figures);
    for (const Figure& figure : figures) {
        progress.reach(figure);
        const Loops region = figure.region();
        if (figure.fill >> 24 != 0)
            for (const Vec2 point : triangulated(region)) points.push_back({point, figure.fill});
        if (!figure.has_outline()) continue;
        for (const Loop& loop : region) {
            const auto beside = [&](Vec2 edge) {
                return Vec2{edge.y, -edge.x} * (figure.outline_width / 2 / length(edge));
            };
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 a = loop[i];
                const Vec2 b = point_after(loop, i);
                const Vec2 side = beside(b - a);
                const Vec2 earlier = beside(a - point_before(loop, i));
                const double outer = cross(earlier, side) > 0 ? 1 : -1;
                for (const Vec2 point : {a - side, a + side, b + side, a - side, b + side, b - side, a,
                                         a + earlier * outer, a + side * outer})
                    points.push_back({point, figure.outline});
            }
        }
    }
    return points;
}

} // namespace diorama::props
