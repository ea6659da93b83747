// Paints a stage in the window.
#pragma once

#include "commands/library.hpp"
#include "model/painter.hpp"

#include <diorama/kit/viewport.hpp>

namespace diorama::sandbox {

// Props are drawn as pictures, in batches; what is left is drawn when the painter ends.
class CanvasPainter : public Painter {
public:
    // A crowd is drawn prop by prop instead of in the stage's order, since each change of picture costs a draw call.
    CanvasPainter(const Library& library, const Viewport& viewport, bool crowd = false);
    ~CanvasPainter() override { flush(); }

    void triangles(std::span<const Vertex> vertices) override;
    void stroke(std::span<const Vec2> points, double width, Colour colour) override;
    void disc(Vec2 centre, double radius, Colour colour) override;
    void prop(const Prop& prop, const Pose& pose, Vec2 scale, double opacity) override;

private:
    struct Batch {
        diorama_handle image;
        Box bounds;
        std::vector<diorama_vertex> vertices;
    };

    Batch& batch_for(const Prop& prop, Vec2 scale);
    void flush();
    void begin_shape();

    const diorama_props& props_;
    View view_;
    bool crowd_;
    std::size_t shapes_ = 0;
    std::vector<Batch> batches_;
    std::map<std::pair<const Prop*, int>, std::size_t> batch_indices_; // by prop, and its scale in powers of two
    std::vector<std::size_t> waiting_;                                 // batches that hold vertices
    std::vector<diorama_vertex> plain_;
    std::vector<diorama_point> points_;
};

} // namespace diorama::sandbox
