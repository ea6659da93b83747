// Moving, turning, scaling and mirroring things on a stage.
#pragma once

#include "scene.hpp"

#include <diorama/kit/motion.hpp>

namespace diorama::sandbox {

using Ids = std::vector<std::string>;

Stage moved(const Scene& scene, const Ids& ids, const Motion& motion);
// To a millionth, so that files are free of rounding noise.
double tidy(double value);
inline Vec2 tidy(Vec2 value) { return {tidy(value.x), tidy(value.y)}; }

} // namespace diorama::sandbox
