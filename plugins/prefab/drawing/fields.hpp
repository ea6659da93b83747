// Lenient readers for what is drawn: a field that is absent or of another type gives its fallback.
#pragma once

#include "model/values.hpp"

#include <diorama/kit/bitmap.hpp>

namespace diorama::prefab {

inline constexpr Colour untinted = 0xFFFFFFFF;

// Null if `object` is not an object or lacks the member.
const Json& member_at(const Json& object, std::string_view key);
double number_at(const Json& object, std::string_view key, double fallback = 0);
int whole_at(const Json& object, std::string_view key, int fallback = 0);
bool flag_at(const Json& object, std::string_view key, bool fallback = false);

Vector channels_of(const Json& vector);
Colour colour_from(const Vector& channels);
Vec2 vector_at(const Json& object, std::string_view key, Vec2 fallback = {});
Colour colour_at(const Json& object, std::string_view key, Colour fallback = untinted);

// `vector` with one member changed, in the same spelling.
Json with_channel(Json vector, std::size_t channel, double value);

} // namespace diorama::prefab
