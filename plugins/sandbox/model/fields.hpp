// Reading checked values from stage and stickman files. Errors give the line, column and path.
#pragma once

#include "shapes.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/json_text.hpp>

namespace diorama::sandbox {

inline bool is_given(JsonNode node) { return node && !node.is_null(); }

void check_version(JsonNode root);
double read_number(JsonNode node, double fallback, double min, double max);
// Each coordinate must be within `limit` of zero.
Vec2 read_pair(JsonNode node, Vec2 fallback, double limit);
Colour read_colour(JsonNode node, Colour fallback);
std::string colour_text(Colour colour);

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
