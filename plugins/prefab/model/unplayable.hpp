// What the game of a gameData project cannot play.
#pragma once

#include "scene.hpp"

#include <bitset>

namespace diorama::prefab {

enum class Unplayable : std::uint8_t { component_change, variant, nesting, ui, parent, inactive_node, expanded_form };
using Unplayables = std::bitset<7>;

// "a variant of a prefab"
std::string_view describe(Unplayable reason);
bool stores_ui_transform(JsonNode record);
// For what is stored of one entity, and of an instance's root for its prefab too.
Unplayables unplayable_in(const Scene& scene, Entity entity);
// Those that a change adds. Empty in other projects.
std::vector<std::string> unplayable_additions(const Scene& scene, std::string_view change);

} // namespace diorama::prefab
