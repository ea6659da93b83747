// Moving, turning, scaling and mirroring things on a stage.
#pragma once

#include "scene.hpp"

namespace diorama::sandbox {

using Ids = std::vector<std::string>;

// Scales about the pivot along axes turned by `axes`, turns about the pivot, then moves. A negative scale mirrors.
struct Motion {
    Vec2 offset;
    double angle = 0;
    Vec2 scale{1, 1};
    Vec2 pivot;
    double axes = 0;

    Vec2 apply(Vec2 point) const;
    bool mirrors() const { return scale.x * scale.y < 0; }
};

Stage moved(const Scene& scene, const Ids& ids, const Motion& motion);
// To a millionth, so that files are free of rounding noise.
double tidy(double value);
inline Vec2 tidy(Vec2 value) { return {tidy(value.x), tidy(value.y)}; }

} // namespace diorama::sandbox
