// Entities with very many fields and components, and edits of them.
#pragma once

#include "reloading.hpp"

namespace diorama::prefab::test {

inline JsonObject numbered_fields(int count, int value) {
    JsonObject fields;
    for (int field = 0; field < count; ++field) fields[fmt::format("f{}", field)] = value;
    return fields;
}

// Wide has many fields, Path long values, and the rest are many.
inline JsonArray many_components(const std::string& prefix) {
    const JsonObject path{{"points", JsonArray(300, 1)}, {"f0", 1}, {"note", std::string(2000, 'x') + "\n"}};
    Components all{Catalogue().make("Transform"), {prefix + "Wide", numbered_fields(300, 1)}, {prefix + "Path", path}};
    for (int number = 0; number < 90; ++number)
        all.push_back({fmt::format("{}C{}", prefix, number % 60), numbered_fields(2, number)});
    return stored_components(all);
}

inline bool repeats_keys(int seed) { return seed % 4 == 2; }

// A plain entity, an instance and its child, each with a long record.
inline Scene& open_wide_entities(Studio& studio, int seed) {
    JsonObject root = plain_record("r", "Root"), child = plain_record("k", "Kid", "r"),
               plain = plain_record("p", "Plain");
    for (JsonObject* record : {&root, &child, &plain}) (*record)["components"] = many_components("game.");
    studio.open("wide.prefab", prefab_text("wide", records_of({root, child})));
    JsonObject layer{{"componentOverrides", JsonObject{{"game.Wide", numbered_fields(200, 2)}}}};
    for (int number = 0; number < 50; ++number)
        layer["componentOverrides"].as_object()[fmt::format("C{}", number)] = numbered_fields(1, 2);
    layer["addedComponents"] = many_components(seed % 3 == 0 ? "game." : "Own");
    layer["removedComponents"] = JsonArray{"C7"};
    JsonObject instance = instance_record("i", "wide");
    for (const auto& member : layer) instance[member.key()] = member.value();
    instance["childOverrides"] = JsonObject{{"k", layer}};
    const JsonObject file{{"version", 4}, {"gameObjects", records_of({plain, instance})}};
    std::string text = seed % 2 ? to_json(file) : to_pretty_json(file);
    for (std::size_t at = 0; repeats_keys(seed) && (at = text.find("\"f150\"", at)) != std::string::npos;)
        text.replace(at, 6, "\"f3\"");
    return studio.open("a.scene", text);
}

inline std::string any_type(std::mt19937& random) {
    const std::array types{std::string("Wide"), std::string("Wide"), std::string("Path"),
                           fmt::format("C{}", random() % 61), fmt::format("C{}#{}", random() % 40, 2 + random() % 2)};
    const std::string& type = types[random() % types.size()];
    return random() % 4 == 0 ? "Own" + type : type;
}

inline std::string any_field(std::mt19937& random) {
    const std::array fields{fmt::format("f{}", random() % 5), fmt::format("f{}", random() % 330), std::string("F1"),
                            std::string("points"), std::string("note")};
    return fields[random() % 3 == 0 ? random() % fields.size() : random() % 2];
}

inline void edit_any_part(SceneEdit& edit, Entity entity, std::mt19937& numbers) {
    const std::string type = any_type(numbers), field = any_field(numbers);
    switch (numbers() % 14) {
    case 0: return edit.set_name(entity, std::to_string(numbers() % 200));
    case 1: return edit.set_pose(entity, {{static_cast<double>(numbers() % 3), 1}});
    case 2: return edit.add_component(entity, {"game.Health", numbered_fields(1, 5)});
    case 3: return edit.remove_component(entity, type == "Wide" ? "Health" : type);
    case 4: return edit.reset(entity, type, field);
    case 5: return edit.reset(entity, type == "Wide" ? "C7" : type);
    case 6: return edit.set_field(entity, type, field, nullptr);
    case 7: return edit.set_field(entity, type, "note", Json("\"" + field));
    case 8: return edit.set_properties(entity, type, numbered_fields(static_cast<int>(numbers() % 330), 1));
    default: return edit.set_field(entity, type, field, numbers() % 12);
    }
}

} // namespace diorama::prefab::test
