// Reading checked values from stage and stickman files. Errors give the line, column and path.
#pragma once

#include "shapes.hpp"

#include <diorama/kit/json_fields.hpp>

namespace diorama::sandbox {

inline Colour read_opaque_colour(JsonNode node, Colour fallback) {
    return is_given(node) ? read_colour(node) | rgb(0) : fallback;
}

// The position of a name in a list whose order is that of the enumeration, or one past the end.
template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

template <class Enum>
std::string_view name_of(std::span<const std::string_view> names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names[index] : "unknown";
}

} // namespace diorama::sandbox
