// Values of the wrong type, which drawing passes over and a save keeps.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct BadValue {
    JsonNode value;
    ValueKind expected;
    std::string_view owner; // a component's type, if it is in one's fields
    JsonNode within;        // what its path starts from
};

// Adds those that the entity itself stores, or with no_entity the file's own, such as its camera's. A field has the
// type of the catalogue's default, or else of the prefab's value.
void find_bad_values(const Scene& scene, Entity entity, std::vector<BadValue>& found);
// The same in a layer that stands for the entity's own, and in one field of its overrides.
void find_bad_values(const Scene& scene, Entity entity, JsonNode layer, std::vector<BadValue>& found);
bool is_bad_override(const Scene& scene, Entity entity, JsonNode field);
// For each, `line 14 (Transform.localPosition.x): expected a number, not "a"`. It reads the file's text once.
std::vector<std::string> describe_bad_values(const Scene& scene, std::span<const BadValue> values);

} // namespace diorama::prefab
