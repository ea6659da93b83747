#include "fields.hpp"

namespace diorama::prefab {
namespace {

constexpr std::array<std::string_view, 4> channel_names{"x", "y", "z", "w"};

} // namespace

const Json& member_at(const Json& object, std::string_view key) {
    static const Json nothing;
    const Json* found = find_member(object, key);
    return found ? *found : nothing;
}

double number_at(const Json& object, std::string_view key, double fallback) {
    const Json& value = member_at(object, key);
    return value.is_number() ? number_of(value) : fallback;
}

int whole_at(const Json& object, std::string_view key, int fallback) {
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<double>(number_at(object, key, fallback), Limits::min(), Limits::max()));
}

bool flag_at(const Json& object, std::string_view key, bool fallback) {
    const Json& value = member_at(object, key);
    return value.is_bool() ? value.get_bool() : fallback;
}

Vector channels_of(const Json& vector) { return read_vector(vector).value_or(Vector{0, 0, 0, 1}); }

Vec2 vector_at(const Json& object, std::string_view key, Vec2 fallback) {
    const std::optional<Vector> vector = read_vector(member_at(object, key));
    return vector ? Vec2{(*vector)[0], (*vector)[1]} : fallback;
}

Colour colour_from(const Vector& channels) {
    Colour colour = 0;
    for (const double channel : channels)
        colour = colour >> 8 | static_cast<Colour>(std::clamp(channel * 255 + 0.5, 0.0, 255.0)) << 24;
    return colour;
}

Colour colour_at(const Json& object, std::string_view key, Colour fallback) {
    const std::optional<Vector> vector = read_vector(member_at(object, key));
    return vector ? colour_from(*vector) : fallback;
}

Json with_channel(Json vector, std::size_t channel, double value) {
    if (JsonArray* list = vector.if_array()) {
        if (list->size() <= channel) list->resize(channel + 1, 0.0);
        (*list)[channel] = value;
        return vector;
    }
    if (!vector.is_object()) vector = JsonObject{{"x", 0.0}, {"y", 0.0}, {"z", 0.0}};
    vector.get_object()[channel_names[channel]] = value;
    return vector;
}

} // namespace diorama::prefab
