#include "values.hpp"

#include "layer.hpp"

#include <diorama/kit/text.hpp>

#include <charconv>

namespace diorama::prefab {
namespace {

constexpr std::string_view axes = "xyzw";
constexpr Vector unset_vector{0, 0, 0, 1};

// Visits at least the children that bear one of the names, in order. Of a list's, the first of each name is enough.
template <class Visit>
void visit_named(JsonNode holder, std::initializer_list<std::string_view> names, JsonNamer namer, const Visit& visit) {
    if (!holder.is_wide()) {
        for (const JsonNode child : holder) visit(child);
        return;
    }
    std::vector<JsonNode> found;
    for (const std::string_view name : names) {
        for (const JsonNode child : holder.named(name, namer)) {
            found.push_back(child);
            if (holder.is_array()) break;
        }
    }
    std::ranges::sort(found, {}, &JsonNode::offset);
    std::ranges::for_each(found, visit);
}

void read_pose(Look& look, JsonNode properties) {
    Pose& pose = look.pose;
    visit_named(properties, {"localPosition", "localRotation", "localScale"}, by_key, [&](JsonNode field) {
        const std::string_view key = field.key();
        if (key != "localPosition" && key != "localRotation" && key != "localScale") return;
        const std::optional<Vector> vector = read_vector(field);
        if (!vector) return;
        if (key == "localPosition") pose.position = {(*vector)[0], (*vector)[1]};
        else if (key == "localRotation") pose.angle = (*vector)[2];
        else pose.scale = {(*vector)[0], (*vector)[1]};
    });
}

void read_sprite(Look& look, JsonNode properties) {
    visit_named(properties, {"sprite", "zIndex", "enabled", "tintColor"}, by_key, [&](JsonNode field) {
        const std::string_view key = field.key();
        if (key == "sprite" && field.is_text()) {
            look.sprite = field.text();
        } else if (key == "zIndex" && field.is_number()) {
            look.z = static_cast<int>(std::clamp(field.number(), -2e9, 2e9));
        } else if (key == "enabled" && field.is_boolean()) {
            look.sprite_enabled = field.boolean();
        } else if (key == "tintColor") {
            const Vector tint = read_vector(field).value_or(Vector{1, 1, 1, 1});
            std::ranges::transform(tint, look.tint.begin(), [](double part) { return static_cast<float>(part); });
        }
    });
}

} // namespace

std::string_view short_type(std::string_view type) { return type.substr(type.rfind('.') + 1); }

NthOfType::NthOfType(std::string_view name) : type(name.substr(0, name.rfind('#'))) {
    if (type.size() < name.size()) number = parse_integer(name.substr(type.size() + 1)).value_or(0);
}

const Component* find_component(const Components& components, std::string_view type) {
    NthOfType wanted(type);
    for (const Component& component : components) {
        if (wanted.is_next(component.type)) return &component;
    }
    return nullptr;
}

const Json* find_member(const Json& object, std::string_view key) {
    return object.is_object() ? object.get_object().if_contains(key) : nullptr;
}

const Json* find_field(const Components& components, std::string_view type, std::string_view field) {
    const Component* component = find_component(components, type);
    return component ? find_member(component->properties, field) : nullptr;
}

std::string_view type_of(JsonNode component) {
    const JsonNode type = component["type"];
    return type.is_text() ? type.text() : "";
}

JsonNode properties_of(JsonNode component) {
    const JsonNode properties = component["properties"];
    return properties ? properties : component["fields"];
}

Component read_component(JsonNode stored) {
    if (!stored.is_object()) return {"", stored.value()};
    const JsonNode properties = properties_of(stored);
    return {std::string(type_of(stored)),
            properties && !properties.is_null() ? properties.value() : Json(JsonObject())};
}

JsonObject stored_component(const Component& component) {
    JsonObject stored(2);
    stored.emplace("type", component.type);
    stored.emplace("properties", component.properties);
    return stored;
}

JsonArray stored_components(const Components& components) {
    JsonArray stored;
    stored.reserve(components.size());
    for (const Component& component : components) {
        if (component.type.empty()) stored.push_back(component.properties);
        else stored.push_back(stored_component(component));
    }
    return stored;
}

std::optional<Vector> read_vector(const Json& value) {
    Vector vector = unset_vector;
    std::size_t count = 0;
    const auto take = [&](std::size_t axis, const Json& part) {
        if (axis >= vector.size() || !part.is_number()) return false;
        vector[axis] = number_of(part);
        ++count;
        return true;
    };
    if (const JsonArray* list = value.if_array()) {
        if (!std::ranges::all_of(*list, [&](const Json& part) { return take(count, part); })) return {};
    } else if (const JsonObject* parts = value.if_object()) {
        if (!std::ranges::all_of(*parts, [&](const auto& part) { return take(axis_of(part.key()), part.value()); }))
            return {};
    }
    return count > 0 ? std::optional(vector) : std::nullopt;
}

std::optional<Vector> read_vector(JsonNode value) {
    Vector vector = unset_vector;
    std::size_t count = 0;
    const bool is_list = value.is_array();
    for (const JsonNode part : value) {
        const std::size_t axis = is_list ? count : axis_of(part.key());
        if (axis >= vector.size() || !part.is_number()) return {};
        vector[axis] = part.number();
        ++count;
    }
    return count > 0 ? std::optional(vector) : std::nullopt;
}

Json vector_value(Vec2 xy, double z) { return JsonObject{{"x", as_float(xy.x)}, {"y", as_float(xy.y)}, {"z", z}}; }

double as_float(double number) {
    std::array<char, 32> digits{};
    const auto single = static_cast<float>(std::clamp(number, -1e38, 1e38));
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), single).ptr;
    std::from_chars(digits.data(), end, number);
    return number + 0.0; // never -0.0
}

Json spelled_like(const Json& value, const Json& model) {
    if (value.is_int64() && model.is_double() && std::abs(number_of(value)) < 1e15) return number_of(value);
    if (value.is_double() && model.is_int64() && std::abs(value.get_double()) < 1e15 &&
        value.get_double() == std::floor(value.get_double())) {
        return integer_of(value);
    }
    const std::optional<Vector> vector = read_vector(value);
    // Two lists may be lists of numbers and no vectors, so their length is left alone.
    if (!vector || !read_vector(model) || (value.is_array() && model.is_array())) return value;
    const auto given = [&](std::size_t axis) {
        return value.is_array() ? axis < value.get_array().size() : value.get_object().contains(axes.substr(axis, 1));
    };
    if (const JsonArray* parts = model.if_array()) {
        std::size_t count = vector->size();
        while (count > parts->size() && !given(count - 1)) --count;
        return JsonArray(vector->begin(), vector->begin() + static_cast<std::ptrdiff_t>(count));
    }
    JsonObject spelled;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Json* part = find_member(model, axes.substr(axis, 1));
        if (part || given(axis)) spelled[axes.substr(axis, 1)] = spelled_like((*vector)[axis], part ? *part : Json());
    }
    return spelled;
}

bool same_value(const Json& a, const Json& b) {
    const std::optional<Vector> vector = a.is_object() || b.is_object() ? read_vector(a) : std::nullopt;
    return vector ? vector == read_vector(b) : same_json(a, b);
}

ValueKind kind_of(const Json& model) {
    if (const JsonObject* parts = model.if_object()) {
        const auto is_axis = [](const auto& part) {
            return axis_of(part.key()) < axes.size() && part.value().is_number();
        };
        return !parts->empty() && std::ranges::all_of(*parts, is_axis) ? ValueKind::vector : ValueKind::object;
    }
    if (model.is_number()) return ValueKind::number;
    if (model.is_bool()) return ValueKind::boolean;
    if (model.is_string()) return ValueKind::text;
    return model.is_array() ? ValueKind::list : ValueKind::any;
}

std::string_view name_of(ValueKind kind) {
    constexpr std::array names{"anything", "a number", "true or false", "text", "a vector such as [1, 2, 0]",
                               "a list",   "an object"};
    return names.at(static_cast<std::size_t>(kind));
}

Pose world_pose(const Pose& parent, const Pose& local) {
    const Vec2 offset = local.position * parent.scale;
    return {parent.position + (parent.angle == 0 ? offset : rotated(offset, parent.angle)), parent.angle + local.angle,
            parent.scale * local.scale};
}

Pose local_pose(const Pose& parent, const Pose& world) {
    const Vec2 scale{parent.scale.x == 0 ? 1 : parent.scale.x, parent.scale.y == 0 ? 1 : parent.scale.y};
    return {rotated(world.position - parent.position, -parent.angle) / scale, world.angle - parent.angle,
            world.scale / scale};
}

void Look::add_components(JsonNode stored) {
    visit_named(stored, {"Transform", "UITransform", "SpriteRenderer", "TilemapRenderer"}, by_type,
                [&](JsonNode component) {
                    const std::string_view type = short_type(type_of(component));
                    if ((type == "Transform" && !has_transform) || (type == "UITransform" && !is_ui)) {
                        has_transform = true;
                        is_ui = type == "UITransform";
                        pose = {};
                        read_pose(*this, properties_of(component));
                    } else if (type == "SpriteRenderer" && !has_sprite) {
                        has_sprite = true;
                        read_sprite(*this, properties_of(component));
                    } else if (type == "TilemapRenderer") {
                        has_tilemap = true;
                    }
                });
}

void Look::apply_overrides(JsonNode layer) {
    JsonNode overrides, added, removed;
    for (const JsonNode member : layer) {
        const std::string_view key = member.key();
        if (key == "componentOverrides") overrides = member;
        else if (key == "addedComponents") added = member;
        else if (key == "removedComponents") removed = member;
        else if (const auto at = key == "position" ? read_vector(member) : std::nullopt)
            pose.position = {(*at)[0], (*at)[1]};
    }
    const std::string_view transform = is_ui ? "UITransform" : "Transform";
    visit_named(overrides, {transform, "SpriteRenderer"}, by_family, [&](JsonNode component) {
        const std::string_view type = short_type(component.key());
        if (has_transform && type == transform) read_pose(*this, component);
        else if (has_sprite && type == "SpriteRenderer") read_sprite(*this, component);
    });
    visit_named(removed, {transform, "SpriteRenderer", "TilemapRenderer"}, by_removed_type, [&](JsonNode component) {
        const std::string_view type = short_type(component.text());
        if (type == transform) {
            pose = {};
            has_transform = is_ui = false;
        } else if (type == "SpriteRenderer") {
            *this = {.pose = pose, .has_transform = has_transform, .has_tilemap = has_tilemap, .is_ui = is_ui};
        } else if (type == "TilemapRenderer") {
            has_tilemap = false;
        }
    });
    add_components(added);
}

} // namespace diorama::prefab
