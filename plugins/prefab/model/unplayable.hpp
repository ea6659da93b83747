// What the game of a gameData project cannot play.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

inline constexpr const char* unplayable_ui = "a prefab's UITransform, which it reduces to a plain Transform";
bool stores_ui_transform(JsonNode record);
// The reasons in one stored record of the scene.
std::vector<std::string> unplayable_in(const Scene& scene, JsonNode record, bool parent_is_stored = false);
// Those that a change adds. Empty in other projects.
std::vector<std::string> unplayable_additions(const Scene& scene, std::string_view change);

} // namespace diorama::prefab
