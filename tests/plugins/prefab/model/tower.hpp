// A project with a guard tower: root > Guard > Helmet, Spear; root > Flag.
#pragma once

#include "support/files.hpp"

#include <diorama/kit/json.hpp>

namespace diorama::prefab::test {

inline constexpr const char* transform_type = "com.pocket.rpg.components.core.Transform";
inline constexpr const char* sprite_type = "com.pocket.rpg.components.rendering.SpriteRenderer";

inline JsonObject xyz(double x, double y) { return {{"x", x}, {"y", y}, {"z", 0.0}}; }

inline JsonObject plain_record(std::string_view id, std::string_view name, std::string_view parent = {}, int order = 0,
                               const JsonObject& position = xyz(0, 0), int z = 0) {
    JsonObject record{{"id", id}, {"name", name}};
    if (!parent.empty()) record["parentId"] = parent;
    record["order"] = order;
    record["components"] =
        JsonArray{JsonObject{{"type", transform_type}, {"properties", JsonObject{{"localPosition", position}}}},
                  JsonObject{{"type", sprite_type}, {"properties", JsonObject{{"zIndex", z}}}}};
    return record;
}

inline JsonArray records_of(std::initializer_list<JsonObject> records) {
    JsonArray all(records.begin(), records.end());
    return all;
}

inline std::string prefab_text(std::string_view id, const JsonArray& nodes, std::string_view name = {}) {
    return to_pretty_json(JsonObject{{"id", id}, {"displayName", name.empty() ? id : name}, {"gameObjects", nodes}});
}

inline std::string scene_text(const JsonArray& records) {
    return to_pretty_json(JsonObject{{"version", 4}, {"name", "Test"}, {"gameObjects", records}});
}

inline JsonArray tower_nodes() {
    return records_of({plain_record("root", "Guard Tower", "", 0, xyz(0, 0), 5),
                       plain_record("guard", "Guard", "root", 0, xyz(0, 1), 10),
                       plain_record("helmet", "Helmet", "guard", 0, xyz(0, 0.3), 12),
                       plain_record("spear", "Spear", "guard", 1, xyz(0.3, 0), 11),
                       plain_record("flag", "Flag", "root", 1, xyz(0.5, 2), 15)});
}

inline std::string tower_text() { return prefab_text("tower", tower_nodes(), "Guard Tower"); }

inline JsonObject z_override(int z) { return {{sprite_type, JsonObject{{"zIndex", z}}}}; }

inline JsonObject instance_record(std::string_view id, std::string_view prefab, std::string_view parent = {},
                                  std::string_view node = {}, const JsonObject& overrides = {}) {
    JsonObject record{{"id", id}};
    if (!parent.empty()) record["parentId"] = parent;
    record["prefabId"] = prefab;
    if (!node.empty()) record["prefabNodeId"] = node;
    record["componentOverrides"] = overrides;
    return record;
}

// Its ids are t, t-guard, t-helmet and so on. The Helmet's zIndex is overridden with 17.
inline JsonArray expanded_tower() {
    return records_of({instance_record("t", "tower"), instance_record("t-guard", "tower", "t", "guard"),
                       instance_record("t-helmet", "tower", "t-guard", "helmet", z_override(17)),
                       instance_record("t-spear", "tower", "t-guard", "spear"),
                       instance_record("t-flag", "tower", "t", "flag")});
}

// The same, with the ids t, t/guard, t/helmet and so on.
inline JsonArray compact_tower() {
    JsonObject root = instance_record("t", "tower");
    root["childOverrides"] = JsonObject{{"helmet", JsonObject{{"componentOverrides", z_override(17)}}}};
    return records_of({root});
}

} // namespace diorama::prefab::test
