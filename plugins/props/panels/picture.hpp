// The prop as the canvas shows it, painted by the code that paints thumbnails and exports.
#pragma once

#include "model/figures.hpp"

#include <diorama/kit/viewport.hpp>

namespace diorama::props {

class CanvasPicture {
public:
    // Paints what lies in `room`, a box on the screen, unless that and the `revision` are as last time. Revision zero
    // is always painted. Throws an Error for a shape that cannot be painted.
    void update(const Figures& figures, std::uint64_t revision, const View& view, const Box& room);
    void draw(const View& view, const Affine& map = {}) const;

private:
    Image image_;
    std::uint64_t revision_ = 0;
    Box area_;
};

// A drag among too many shapes to paint in each frame: those that move are painted once, and shown over the rest.
struct LiftedShapes {
    CanvasPicture staying, moving;
};

} // namespace diorama::props
