// Painting with no display.
#pragma once

#include "painter.hpp"

namespace diorama::sandbox {

// Anti-aliased by drawing larger and averaging.
class Raster : public Painter {
public:
    // Shows at least `world`, centred.
    Raster(int width, int height, const Box& world);

    void triangles(std::span<const Vertex> vertices) override;
    void stroke(std::span<const Vec2> points, double width, Colour colour) override;
    void disc(Vec2 centre, double radius, Colour colour) override;

    Bitmap picture() const;
    // Keeps what is painted so far as a background, and returns to it.
    void keep() { kept_ = samples_; }
    void restore() { samples_.pixels = kept_.pixels; }

private:
    Vec2 to_sample(Vec2 world) const;
    void fill(std::array<Vertex, 3> corners);
    void fill_row(int y, double left, double right, Colour left_colour, Colour right_colour);

    Bitmap samples_, kept_;
};

Bitmap stickman_portrait(const Stickman& stickman, int side);

} // namespace diorama::sandbox
