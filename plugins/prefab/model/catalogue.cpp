#include "catalogue.hpp"

#include "file_edit.hpp"
#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/json_fields.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view built_in_types = R"({"components": [
  {"type": "com.pocket.rpg.components.core.Transform", "fields": {
    "localPosition": {"x": 0.0, "y": 0.0, "z": 0.0}, "localRotation": {"x": 0.0, "y": 0.0, "z": 0.0},
    "localScale": {"x": 1.0, "y": 1.0, "z": 1.0}}},
  {"type": "com.pocket.rpg.components.rendering.SpriteRenderer", "fields": {
    "sprite": "", "tintColor": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}, "zIndex": 0}},
  {"type": "com.pocket.rpg.components.ui.UITransform", "fields": {
    "localPosition": {"x": 0.0, "y": 0.0, "z": 0.0}, "localRotation": {"x": 0.0, "y": 0.0, "z": 0.0},
    "localScale": {"x": 1.0, "y": 1.0, "z": 1.0}, "anchor": {"x": 0.0, "y": 0.0}, "pivot": {"x": 0.0, "y": 0.0},
    "width": 100.0, "height": 100.0, "widthMode": "FIXED", "heightMode": "FIXED",
    "widthPercent": 100.0, "heightPercent": 100.0},
   "choices": {"widthMode": ["FIXED", "PERCENT"], "heightMode": ["FIXED", "PERCENT"],
    "offsetXMode": ["FIXED", "PERCENT"], "offsetYMode": ["FIXED", "PERCENT"]}},
  {"type": "com.pocket.rpg.components.rendering.TilemapRenderer"},
  {"type": "com.pocket.rpg.components.ui.UICanvas", "guessed": true, "fields": {"sortOrder": 0}},
  {"type": "com.pocket.rpg.components.ui.UIPanel", "guessed": true, "fields": {
    "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}}},
  {"type": "com.pocket.rpg.components.ui.UIImage", "guessed": true, "fields": {
    "sprite": "", "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}, "imageType": "SIMPLE", "fillAmount": 1.0,
    "preserveAspectRatio": false},
   "choices": {"imageType": ["SIMPLE", "SLICED", "TILED", "FILLED"]}},
  {"type": "com.pocket.rpg.components.ui.UIText", "guessed": true, "fields": {
    "text": "Text", "fontPath": "", "fontSize": 20, "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0},
    "horizontalAlignment": "LEFT", "verticalAlignment": "TOP", "wordWrap": false, "shadow": false},
   "choices": {"horizontalAlignment": ["LEFT", "CENTER", "RIGHT"], "verticalAlignment": ["TOP", "MIDDLE", "BOTTOM"]}},
  {"type": "com.pocket.rpg.components.ui.UIVerticalLayoutGroup", "guessed": true, "fields": {
    "paddingLeft": 0.0, "paddingRight": 0.0, "paddingTop": 0.0, "paddingBottom": 0.0, "spacing": 0.0,
    "childForceExpandWidth": false, "childForceExpandHeight": false, "childAlignment": "LEFT"},
   "choices": {"childAlignment": ["LEFT", "CENTER", "RIGHT"]}},
  {"type": "com.pocket.rpg.components.ui.UIHorizontalLayoutGroup", "guessed": true, "fields": {
    "paddingLeft": 0.0, "paddingRight": 0.0, "paddingTop": 0.0, "paddingBottom": 0.0, "spacing": 0.0,
    "childForceExpandWidth": false, "childForceExpandHeight": false, "childAlignment": "TOP"},
   "choices": {"childAlignment": ["TOP", "MIDDLE", "BOTTOM"]}}],
 "common": {"enabled": true, "componentKey": ""}})";

JsonObject object_or_empty(JsonNode node) { return node.object() ? node.value().as_object() : JsonObject(); }

struct SeenField {
    std::string name;
    std::map<std::string, std::size_t> counts; // by value, as JSON
};

struct SeenType {
    std::string type;
    std::vector<SeenField> fields;
    std::map<std::string, std::size_t, std::less<>> places; // of the fields
};

void note_component(std::map<std::string, SeenType, std::less<>>& seen, const Component& component) {
    if (component.type.empty() || !component.properties.is_object()) return;
    SeenType& type = seen[std::string(short_type(component.type))];
    if (type.type.empty()) type.type = component.type;
    for (const auto& member : component.properties.get_object()) {
        const std::string_view name = member.key();
        if (name == "enabled" || name == "componentKey") continue;
        const auto [place, is_new] = type.places.try_emplace(std::string(name), type.fields.size());
        if (is_new) type.fields.push_back({std::string(name), {}});
        ++type.fields[place->second].counts[to_json(member.value())];
    }
}

bool is_enumerator(std::string_view json) {
    return json.size() > 3 && json[0] == '"' && json[1] >= 'A' &&
           json.find_first_not_of("\"ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == std::string_view::npos;
}

void add_seen(JsonObject& entry, const SeenType& type, const Catalogue& built_in) {
    for (const SeenField& field : type.fields) {
        const Json* known = built_in.default_of(type.type, field.name);
        const auto commonest =
            std::ranges::max_element(field.counts, {}, [](const auto& count) { return count.second; });
        if (!object_in(entry, "fields").emplace(field.name, known ? *known : parse_json(commonest->first)).second)
            continue;
        if (known) continue;
        entry["guessed"] = true;
        if (!std::ranges::all_of(field.counts, [](const auto& count) { return is_enumerator(count.first); })) continue;
        JsonArray& choices = object_in(entry, "choices")[field.name].emplace_array();
        for (const auto& count : field.counts) choices.push_back(parse_json(count.first));
    }
}

} // namespace

Catalogue::Catalogue() {
    read(built_in_types);
    common_ = JsonText(built_in_types).root()["common"].value().as_object();
}

void Catalogue::read(std::string_view bytes) {
    const JsonText text(bytes);
    check_version(text.root()["version"], 1, 0);
    std::vector<ComponentType> types = types_;
    auto places = by_short_type_;
    for (const JsonNode entry : text.root().at("components").array()) {
        const std::string_view name = entry.at("type").text();
        const auto [place, is_new] = places.try_emplace(std::string(short_type(name)), types.size());
        ComponentType* type = is_new ? &types.emplace_back() : &types[place->second];
        type->type = name;
        type->guessed = entry["guessed"].boolean_or(type->guessed);
        for (const auto& field : object_or_empty(entry["fields"])) type->fields[field.key()] = field.value();
        for (const JsonNode choices : entry["choices"].object()) {
            for (const JsonNode choice : choices.array()) choice.text();
            type->choices[choices.key()] = choices.value();
        }
        for (const JsonNode rule : entry["references"].object()) {
            const std::string_view source = rule.at("source").text();
            if (source != "self" && source != "parent" && source != "children" && source != "key") {
                rule["source"].fail("expected self, parent, children or key");
            }
            type->references.push_back({std::string(rule.key()), std::string(source),
                                        std::string(source == "key" ? "" : rule.at("type").text()),
                                        rule["list"].boolean_or(false)});
        }
    }
    types_ = std::move(types);
    by_short_type_ = std::move(places);
}

const ComponentType* Catalogue::find(std::string_view type) const {
    const auto found = by_short_type_.find(short_type(type));
    return found == by_short_type_.end() ? nullptr : &types_[found->second];
}

const Json* Catalogue::default_of(std::string_view type, std::string_view field) const {
    const ComponentType* known = find(type);
    const Json* value = known ? known->fields.if_contains(field) : nullptr;
    return value ? value : common_.if_contains(field);
}

Component Catalogue::make(std::string_view type) const {
    const ComponentType* known = find(type);
    if (!known) return {std::string(type), JsonObject()};
    JsonObject properties;
    for (const auto& field : known->fields) {
        // The engine leaves out a reference to nothing.
        if (!field.value().is_null() &&
            !((field.key() == "sprite" || field.key() == "fontPath") && field.value() == ""))
            properties[field.key()] = field.value();
    }
    const bool is_full_name = type.find('.') != std::string_view::npos;
    return {is_full_name ? std::string(type) : known->type, std::move(properties)};
}

std::string blank_catalogue() { return to_pretty_json(JsonObject{{"version", 1}, {"components", JsonArray()}}); }

std::string seeded_catalogue(Project& project) {
    if (!project.catalogue_fault().empty()) throw Error(project.catalogue_fault());
    std::map<std::string, SeenType, std::less<>> seen;
    const auto note_scene = [&](const Scene& scene) {
        Pace pace(scene.file().records().size());
        for (const Record* record : scene.file().records()) {
            pace.step();
            for (const char* key : {"components", "addedComponents"}) {
                for (const JsonNode component : record->node[key]) note_component(seen, read_component(component));
            }
        }
    };
    std::size_t done = 0;
    for (const Path& file : project.files()) {
        checkpoint(done++, project.files().size());
        naming_errors(project.relative(file), [&] { project.visit(file, note_scene); });
    }

    const bool exists = std::filesystem::exists(project.catalogue_file());
    const JsonText text = JsonText::owning(exists ? read_file(project.catalogue_file()) : blank_catalogue());
    JsonStyle style = text.style();
    style.point_in_whole_numbers = true; // the point tells a decimal field from a whole one
    JsonEdit edit(text, style);
    const Catalogue built_in;
    const JsonNode list = text.root()["components"];
    for (const JsonNode stored : list) {
        const auto found = seen.find(short_type(stored["type"].text()));
        if (found == seen.end()) continue;
        JsonObject entry = stored.value().as_object();
        add_seen(entry, found->second, built_in);
        edit.set(stored, entry);
        seen.erase(found);
    }
    for (const auto& [name, type] : seen) {
        JsonObject entry{{"type", type.type}};
        add_seen(entry, type, built_in);
        edit.append(list, entry);
    }
    return edit.result();
}

} // namespace diorama::prefab
