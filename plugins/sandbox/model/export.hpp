// A stage as plain bodies and joints, for a game that has only Box2D.
#pragma once

#include "scene.hpp"

namespace diorama::sandbox {

// Angles are in radians, as Box2D takes them. docs/sandbox.md describes the keys.
JsonObject export_stage(const std::shared_ptr<const Scene>& scene);

} // namespace diorama::sandbox
