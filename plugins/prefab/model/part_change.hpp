// Which parts of a long entity a change touched, so that those who follow the scene need not read the rest again.
#pragma once

#include "layer.hpp"

#include <diorama/kit/json_excerpt.hpp>

#include <set>

namespace diorama::prefab {

// Its name and its active flag are no parts: they may always have changed.
struct Part {
    std::string family; // of a type
    std::string field;  // or empty, for all its components and which there are

    bool operator<(const Part& other) const { return std::tie(family, field) < std::tie(other.family, other.field); }
};

struct Parts : std::set<Part> {
    bool touch(std::string_view type, std::string_view field) const {
        const std::string family(family_of_type(type));
        return contains({family, ""}) || contains({family, std::string(field)});
    }
};

using SharedParts = std::shared_ptr<const Parts>;

// From an entity's layer in each excerpt, where either may be absent. Null if the parts are many, or hard to tell.
SharedParts change_between(const JsonExcerpt& before, JsonNode old_layer, const JsonExcerpt& after, JsonNode new_layer);

} // namespace diorama::prefab
