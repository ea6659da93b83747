// Checked values from a JsonText. An Error gives the line, the column and the path.
#pragma once

#include <diorama/kit/colour_text.hpp>
#include <diorama/kit/geometry.hpp>
#include <diorama/kit/json_text.hpp>

namespace diorama {

inline bool is_given(JsonNode node) { return node && !node.is_null(); }

// Refuses a format version above `newest` or below `oldest`. One that is not given passes.
void check_version(JsonNode version, int newest, int oldest = 1);

double read_number(JsonNode node, double min, double max);
// [x, y]
Vec2 read_pair(JsonNode node, double min, double max);
Colour read_colour(JsonNode node);

// The fallback stands for a value that is not given.
inline double read_number_or(JsonNode node, double fallback, double min, double max) {
    return is_given(node) ? read_number(node, min, max) : fallback;
}
inline Vec2 read_pair_or(JsonNode node, Vec2 fallback, double reach) {
    return is_given(node) ? read_pair(node, -reach, reach) : fallback;
}

} // namespace diorama
