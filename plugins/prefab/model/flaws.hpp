// Stored values that have no effect, and that a save keeps: those of the wrong type, and overrides of nothing.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct Flaw {
    JsonNode value;
    std::optional<ValueKind> expected; // nothing if it is a lost override
    std::string_view owner;            // a component's type, if it is in one's fields
    JsonNode within;                   // what its path starts from
    std::string_view family, field;    // of its part

    Part part() const { return {std::string(family), std::string(field)}; }
};

// Those that the entity itself stores, in order, or with no_entity the file's own, such as its camera's. A field has
// the type of the catalogue's default, or else of the prefab's value.
std::vector<Flaw> flaws_of(const Scene& scene, Entity entity);
// Those in some fields of one family's components, and in those components as wholes.
std::vector<Flaw> flaws_of(const Scene& scene, Entity entity, std::string_view family, FieldChoice fields);
// `line 14 (Transform.localPosition.x): expected a number, not "a"`. Lines count from one; zero leaves it out.
std::string describe_bad_value(const Flaw& bad, std::size_t line);
// It reads the file's text once.
std::vector<std::size_t> lines_of(const Scene& scene, const std::vector<JsonNode>& values);

} // namespace diorama::prefab
