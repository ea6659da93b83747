#include "raster.hpp"

namespace diorama::sandbox {
namespace {

constexpr int samples_a_side = 3;

double metres_a_pixel(int width, int height, const Box& world) {
    return std::max(world.size().x / width, world.size().y / height);
}

// Two channels at a time, with `share` from 0 to 256.
Colour blended(Colour from, Colour to, unsigned share) {
    constexpr Colour mask = 0x00FF00FF;
    const auto half = [&](int shift) {
        return ((from >> shift & mask) * (256 - share) + (to >> shift & mask) * share) >> 8 & mask;
    };
    return half(0) | half(8) << 8;
}

// The first sample whose middle is at or past `edge`.
int first_sample(double edge, int count) {
    return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * count));
}

} // namespace

Raster::Raster(int width, int height, const Box& world)
    : Painter(Box::around(world.centre(), Vec2{width / 2.0, height / 2.0} * metres_a_pixel(width, height, world)),
              metres_a_pixel(width, height, world)),
      samples_(width * samples_a_side, height * samples_a_side) {}

Vec2 Raster::to_sample(Vec2 world) const {
    return Vec2{world.x - visible.min.x, visible.max.y - world.y} * (samples_a_side / pixel);
}

void Raster::fill_row(int y, double left, double right, Colour left_colour, Colour right_colour) {
    const int first = first_sample(left, samples_.width);
    const int end = first_sample(right, samples_.width);
    Colour* row = &samples_.at(0, y);
    if (left_colour == right_colour && left_colour >> 24 == 255) {
        std::fill(row + first, row + std::max(first, end), left_colour);
        return;
    }
    for (int x = first; x < end; ++x) {
        const Colour colour =
            blended(left_colour, right_colour, static_cast<unsigned>(256 * (x + 0.5 - left) / (right - left)));
        row[x] = blended(row[x], colour | 0xFF000000, (colour >> 24) + (colour >> 31));
    }
}

void Raster::fill(std::array<Vertex, 3> corners) {
    for (Vertex& corner : corners) corner.position = to_sample(corner.position);
    std::ranges::sort(corners, {}, [](const Vertex& corner) { return corner.position.y; });
    const int end = first_sample(corners[2].position.y, samples_.height);
    for (int y = first_sample(corners[0].position.y, samples_.height); y < end; ++y) {
        const auto crossing = [&](const Vertex& from, const Vertex& to) {
            const double share = (y + 0.5 - from.position.y) / (to.position.y - from.position.y);
            return Vertex{from.position + (to.position - from.position) * share,
                          blended(from.colour, to.colour, static_cast<unsigned>(256 * share))};
        };
        Vertex left = crossing(corners[0], corners[2]);
        Vertex right =
            y + 0.5 < corners[1].position.y ? crossing(corners[0], corners[1]) : crossing(corners[1], corners[2]);
        if (left.position.x > right.position.x) std::swap(left, right);
        fill_row(y, left.position.x, right.position.x, left.colour, right.colour);
    }
}

void Raster::triangles(std::span<const Vertex> vertices) {
    for (std::size_t index = 0; index + 2 < vertices.size(); index += 3)
        fill({vertices[index], vertices[index + 1], vertices[index + 2]});
}

void Raster::stroke(std::span<const Vec2> points, double width, Colour colour) {
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Vec2 from = points[index - 1];
        const Vec2 to = points[index];
        if (from == to) continue;
        const Vec2 side = Vec2{from.y - to.y, to.x - from.x} * (width / 2 / length(to - from));
        quad({{{from - side, colour}, {to - side, colour}, {to + side, colour}, {from + side, colour}}});
    }
}

void Raster::disc(Vec2 centre, double radius, Colour colour) {
    const Vec2 middle = to_sample(centre);
    const double size = radius * samples_a_side / pixel;
    const int end = first_sample(middle.y + size, samples_.height);
    for (int y = first_sample(middle.y - size, samples_.height); y < end; ++y) {
        const double rise = y + 0.5 - middle.y;
        const double half = std::sqrt(std::max(0.0, size * size - rise * rise));
        fill_row(y, middle.x - half, middle.x + half, colour, colour);
    }
}

Bitmap Raster::picture() const {
    constexpr unsigned count = samples_a_side * samples_a_side;
    Bitmap picture(samples_.width / samples_a_side, samples_.height / samples_a_side);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            Colour red_blue = 0;
            Colour green_alpha = 0;
            for (int down = 0; down < samples_a_side; ++down) {
                for (int across = 0; across < samples_a_side; ++across) {
                    const Colour sample = samples_.at(x * samples_a_side + across, y * samples_a_side + down);
                    red_blue += sample & 0x00FF00FF;
                    green_alpha += sample >> 8 & 0x00FF00FF;
                }
            }
            // Samples are premultiplied, having been blended over nothing.
            const unsigned alpha = green_alpha >> 16;
            const auto channel = [&](unsigned sum) {
                return alpha == 255 * count ? sum / count : std::min(255U, sum * 255 / alpha);
            };
            if (alpha == 0) continue;
            picture.at(x, y) =
                rgba(channel(red_blue & 0xFFFF), channel(green_alpha & 0xFFFF), channel(red_blue >> 16), alpha / count);
        }
    }
    return picture;
}

Bitmap stickman_portrait(const Stickman& stickman, int side) {
    const Object object;
    const Model model{.stickman = std::make_shared<Stickman>(stickman)};
    const Figure figure = figure_of(object, model);
    Raster raster(side, side, figure.bounds().grown(0.07 * stickman.height));
    paint_figure(raster, figure);
    return raster.picture();
}

} // namespace diorama::sandbox
