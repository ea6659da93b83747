// What the viewport, the thumbnails and `prefab render` all draw: textured quads, back to front.
#pragma once

#include "fields.hpp"

#include <memory>
#include <span>

namespace diorama::prefab {

struct Texture {
    Bitmap bitmap;
    bool smooth = false;
    mutable std::shared_ptr<void> uploaded; // the window's copy, which goes when this does

    Vec2 size() const { return {static_cast<double>(bitmap.width), static_cast<double>(bitmap.height)}; }
};

// A rectangle that may be turned or mirrored: the corner that shows its source's top left, and the sides from there.
struct Patch {
    Vec2 corner;
    Vec2 across;
    Vec2 down;

    // The box, in a world whose y is up.
    static Patch upright(const Box& box) { return {{box.min.x, box.max.y}, {box.size().x, 0}, {0, -box.size().y}}; }

    Vec2 at(Vec2 fraction) const { return corner + across * fraction.x + down * fraction.y; }
    // The inverse of `at`. Not finite if the patch has no area.
    Vec2 fraction_at(Vec2 point) const {
        return Vec2{cross(point - corner, down), cross(across, point - corner)} / cross(across, down);
    }
    Patch part(const Box& fractions) const {
        return {at(fractions.min), across * fractions.size().x, down * fractions.size().y};
    }
    std::array<Vec2, 4> corners() const { return {corner, corner + across, corner + across + down, corner + down}; }
    Box bounds() const {
        Box box;
        for (const Vec2 point : corners()) box.add(point);
        return box;
    }
    // With each point multiplied by `scale`, then moved by `origin`.
    Patch mapped(Vec2 origin, Vec2 scale) const { return {origin + corner * scale, across * scale, down * scale}; }
};

inline constexpr Box unit_box{{0, 0}, {1, 1}};

struct Quad {
    Patch patch;
    const Texture* texture = nullptr; // null for plain colour
    Box source;                       // in the texture's pixels
    Colour tint = untinted;

    Colour colour_at(Vec2 fraction) const;
    // Of what is not transparent.
    Colour mean_colour() const;
    // Whether something that is not transparent is drawn at the point.
    bool covers(Vec2 point) const;
};

Colour tinted(Colour colour, Colour tint);

using DrawList = std::vector<Quad>;

// Low z first, then what stands higher in the world, then the order of finding.
struct Depth {
    int z;
    float lowness;
    std::uint32_t index;
    friend bool operator<(const Depth& a, const Depth& b) {
        return a.z != b.z ? a.z < b.z : a.lowness != b.lowness ? a.lowness < b.lowness : a.index < b.index;
    }

    static Depth at(int z, double y, std::size_t index) {
        return {z, static_cast<float>(std::fmin(std::fmax(-y, -1e30), 1e30)), static_cast<std::uint32_t>(index)};
    }
};

// Just off the middle, so that rounding never opens a seam between two tiles.
inline constexpr double pixel_centre = 0.5001;

// Draws over `target`, which shows the box `world` with y up.
void paint(Bitmap& target, const Box& world, std::span<const Quad> quads);

} // namespace diorama::prefab
