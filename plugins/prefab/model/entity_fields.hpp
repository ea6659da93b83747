// Single fields of an entity, found without reading the others.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct Field {
    std::string name;
    Json value;
    Json default_value; // the prefab's, or else the catalogue's; null if there is none
    bool overridden = false;
    bool stored = false; // false if only the catalogue names it
};

// Nothing if neither the component nor the catalogue has it.
std::optional<Field> read_field(const Scene& scene, Entity entity, std::string_view type, std::string_view name);
// Of a component that it has: the name of a field that differs from this at most in case, or else nothing.
std::string field_like(const Scene& scene, Entity entity, std::string_view type, std::string_view name);
// A stored override counts even if the default has come to equal it.
bool is_overridden(const Scene& scene, Entity entity, std::string_view type, std::string_view field);

} // namespace diorama::prefab
