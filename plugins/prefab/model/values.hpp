// Components and the values of their fields.
#pragma once

#include <diorama/kit/geometry.hpp>
#include <diorama/kit/json_text.hpp>

#include <array>
#include <optional>

namespace diorama::prefab {

struct Component {
    std::string type;
    Json properties;    // an object, or a string for a tilemap
    bool added = false; // by the instance, not by its prefab
};
using Components = std::vector<Component>;
using SharedComponents = std::shared_ptr<const Components>;

// The last dotted part, by which types match.
std::string_view short_type(std::string_view type);
inline bool same_type(std::string_view a, std::string_view b) {
    const auto [in_a, in_b] =
        std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend(), [](char x, char y) { return x == y && x != '.'; });
    return (in_a == a.rend() || *in_a == '.') && (in_b == b.rend() || *in_b == '.');
}
// "Type" is the first of its type, and "Type#2" the second.
struct NthOfType {
    explicit NthOfType(std::string_view name);
    // Ask of each component in turn.
    bool is_next(std::string_view other) { return same_type(other, type) && ++seen == number; }
    // Given all of its type. Null if they are too few.
    template <class Item>
    const Item* among(const std::vector<Item>& alike) const {
        return number >= 1 && number <= std::ssize(alike) ? &alike[static_cast<std::size_t>(number - 1)] : nullptr;
    }

    std::string_view type;
    std::int64_t number = 1, seen = 0;
};
// These give null if there is none.
const Component* find_component(const Components& components, std::string_view type);
const Json* find_member(const Json& object, std::string_view key);
const Json* find_field(const Components& components, std::string_view type, std::string_view field);
// At any depth.
template <class Value, class Visit>
void for_each_text(Value& value, const Visit& visit) {
    if (value.is_string()) visit(value);
    if (auto* list = value.if_array()) {
        for (auto& element : *list) for_each_text(element, visit);
    } else if (auto* object = value.if_object()) {
        for (auto& member : *object) for_each_text(member.value(), visit);
    }
}
// Empty if it has none.
std::string_view type_of(JsonNode component);
// Older files call them "fields".
JsonNode properties_of(JsonNode component);
Component read_component(JsonNode stored);
JsonObject stored_component(const Component& component);
JsonArray stored_components(const Components& components);

// Spelled {x, y, z, w} or as a list. A missing member is 0, and `w` 1.
using Vector = std::array<double, 4>;
// Of "x", "y", "z" or "w". Otherwise npos.
inline std::size_t axis_of(std::string_view key) {
    if (key.size() != 1 || key[0] < 'w' || key[0] > 'z') return std::string_view::npos;
    return key[0] == 'w' ? 3 : static_cast<std::size_t>(key[0] - 'x');
}
std::optional<Vector> read_vector(const Json& value);
std::optional<Vector> read_vector(JsonNode value);
// {x, y, z}
Json vector_value(Vec2 xy, double z = 0);
// The shortest decimal that is the same 32-bit float, as the files hold them. For computed numbers.
double as_float(double number);
// The value with the vector spelling and the kind of number that `model` has.
Json spelled_like(const Json& value, const Json& model);
// Equal whatever the spelling of numbers and vectors.
bool same_value(const Json& a, const Json& b);

// The type that a default gives its field.
enum class ValueKind : std::uint8_t { any, number, boolean, text, vector, list, object };
ValueKind kind_of(const Json& model);
// "a number"
std::string_view name_of(ValueKind kind);

// Not a matrix: scales multiply by axis and angles add, so there is never shear.
struct Pose {
    Vec2 position;
    double angle = 0; // degrees anticlockwise
    Vec2 scale{1, 1};

    friend bool operator==(const Pose&, const Pose&) = default;
};
Pose world_pose(const Pose& parent, const Pose& local);
Pose local_pose(const Pose& parent, const Pose& world);

// What drawing needs of most entities, read without building any Json.
struct Look {
    Pose pose;               // local; from the Transform, or the UITransform if there is one
    std::string_view sprite; // of the first SpriteRenderer, as written; valid until the scene changes
    std::array<float, 4> tint{1, 1, 1, 1};
    int z = 0;
    bool has_transform = false;
    bool has_sprite = false;
    bool sprite_enabled = true;
    bool has_tilemap = false;
    bool is_ui = false; // has a UITransform

    void add_components(JsonNode stored);
    // Of an instance: its overrides, and the components that it adds and removes.
    void apply_overrides(JsonNode layer);
};

} // namespace diorama::prefab
