#include "draw_list.hpp"

namespace diorama::prefab {
namespace {

unsigned channel_of(Colour colour, int index) { return colour >> index * 8 & 255; }

Colour laid_over(Colour top, Colour bottom) {
    const unsigned above = channel_of(top, 3) * 255;
    if (above == 255 * 255) return top;
    if (above == 0) return bottom;
    const unsigned below = channel_of(bottom, 3) * (255 - channel_of(top, 3));
    const unsigned both = above + below;
    const auto mixed = [&](int index) {
        return (channel_of(top, index) * above + channel_of(bottom, index) * below + both / 2) / both;
    };
    return rgba(mixed(0), mixed(1), mixed(2), (both + 127) / 255);
}

Colour texel(const Quad& quad, double x, double y) {
    const Box& source = quad.source;
    const auto inside = [](double along, double low, double high, int size) {
        return std::clamp(static_cast<int>(std::max(low, std::min(along, high - 0.001))), 0, size - 1);
    };
    const Bitmap& bitmap = quad.texture->bitmap;
    return bitmap.at(inside(x, source.min.x, source.max.x, bitmap.width),
                     inside(y, source.min.y, source.max.y, bitmap.height));
}

Colour sample(const Quad& quad, Vec2 fraction) {
    if (!quad.texture) return quad.tint;
    const Vec2 at = quad.source.min + quad.source.size() * fraction;
    if (!quad.texture->smooth) return tinted(texel(quad, at.x, at.y), quad.tint);

    const Vec2 first{std::floor(at.x - 0.5), std::floor(at.y - 0.5)};
    const Vec2 share = at - first - Vec2{0.5, 0.5};
    std::array<double, 4> sum{0.5, 0.5, 0.5, 0.5};
    for (int corner = 0; corner < 4; ++corner) {
        const int right = corner & 1;
        const int below = corner >> 1;
        const Colour colour = texel(quad, first.x + right, first.y + below);
        const double weight = (right ? share.x : 1 - share.x) * (below ? share.y : 1 - share.y);
        for (int index = 0; index < 4; ++index) sum[index] += channel_of(colour, index) * weight;
    }
    const auto byte = [&](int index) { return static_cast<unsigned>(sum[index]); };
    return tinted(rgba(byte(0), byte(1), byte(2), byte(3)), quad.tint);
}

bool is_inside(Vec2 fraction) { return fraction.x >= 0 && fraction.x < 1 && fraction.y >= 0 && fraction.y < 1; }

} // namespace

Colour tinted(Colour colour, Colour tint) {
    if (tint == untinted) return colour;
    const auto product = [&](int index) { return (channel_of(colour, index) * channel_of(tint, index) + 127) / 255; };
    return rgba(product(0), product(1), product(2), product(3));
}

Colour Quad::mean_colour() const {
    constexpr int side = 8;
    std::array<unsigned, 3> sums{};
    unsigned weight = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Colour colour = colour_at(Vec2{x + 0.5, y + 0.5} / side);
            weight += channel_of(colour, 3);
            for (int index = 0; index < 3; ++index) sums[index] += channel_of(colour, index) * channel_of(colour, 3);
        }
    }
    return weight == 0 ? 0 : rgba(sums[0] / weight, sums[1] / weight, sums[2] / weight);
}

Colour Quad::colour_at(Vec2 fraction) const { return sample(*this, fraction); }

bool Quad::covers(Vec2 point) const {
    const Vec2 fraction = patch.fraction_at(point);
    return is_inside(fraction) && channel_of(sample(*this, fraction), 3) != 0;
}

void paint(Bitmap& target, const Box& world, std::span<const Quad> quads) {
    const Vec2 scale = Vec2{target.width + 0.0, -target.height + 0.0} / world.size();
    const Vec2 origin = -Vec2{world.min.x, world.max.y} * scale;
    const auto pixel = [](double along, int size) {
        return static_cast<int>(along > 0 ? std::min<double>(along, size) : 0);
    };
    for (const Quad& quad : quads) {
        const Patch patch = quad.patch.mapped(origin, scale);
        const Box box = patch.bounds();
        const Vec2 step = Vec2{patch.down.y, -patch.across.y} / cross(patch.across, patch.down);
        const int left = pixel(box.min.x, target.width);
        const int right = pixel(box.max.x + 0.5, target.width);
        const int bottom = pixel(box.max.y + 0.5, target.height);
        for (int y = pixel(box.min.y, target.height); y < bottom; ++y) {
            Vec2 fraction = patch.fraction_at({left + pixel_centre, y + pixel_centre});
            for (int x = left; x < right; ++x, fraction += step)
                if (is_inside(fraction)) target.at(x, y) = laid_over(sample(quad, fraction), target.at(x, y));
        }
    }
}

} // namespace diorama::prefab
