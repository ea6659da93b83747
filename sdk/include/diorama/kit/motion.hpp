#pragma once

#include <diorama/kit/geometry.hpp>

namespace diorama {

// Scales about the pivot along axes turned by `axes`, turns about the pivot, then moves. A negative scale mirrors.
struct Motion {
    Vec2 offset;
    double angle = 0;
    Vec2 scale{1, 1};
    Vec2 pivot;
    double axes = 0;

    bool changes() const { return offset != Vec2{} || angle != 0 || scale != Vec2{1, 1}; }
    bool mirrors() const { return scale.x * scale.y < 0; }
    Vec2 apply(Vec2 point) const {
        if (angle == 0 && scale == Vec2{1, 1}) return point + offset;
        return pivot + offset + rotated(rotated(point - pivot, -axes) * scale, axes + angle);
    }
};

} // namespace diorama
