// How a stage looks, drawn the same way in the window, in pictures and in recordings.
#pragma once

#include "scene.hpp"

namespace diorama::sandbox {

// Places and sizes are in metres.
class Painter {
public:
    Painter(const Box& visible, double pixel) : visible(visible), pixel(pixel) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    virtual void triangles(std::span<const Vertex> vertices) = 0;
    virtual void stroke(std::span<const Vec2> points, double width, Colour colour) = 0;
    virtual void disc(Vec2 centre, double radius, Colour colour) = 0;
    virtual void prop(const Prop& prop, const Pose& pose, Vec2 scale, double opacity);

    void line(Vec2 from, Vec2 to, double width, Colour colour) { stroke(std::array{from, to}, width, colour); }
    void quad(const std::array<Vertex, 4>& corners);

    const Box visible;
    const double pixel;
};

void paint_sky(Painter& painter, const Stage& stage);
void paint_figure(Painter& painter, const Figure& figure, double opacity = 1);
// Terrain, objects and joints.
void paint_frame(Painter& painter, const Scene& scene, const Frame& frame);

} // namespace diorama::sandbox
