#include "catalogue.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_fields.hpp>
#include <diorama/kit/text.hpp>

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
   "optional": {"offsetXPercent": 0, "offsetYPercent": 0, "matchParentRotation": false, "matchParentScale": false},
   "choices": {"widthMode": ["FIXED", "PERCENT"], "heightMode": ["FIXED", "PERCENT"],
    "offsetXMode": ["FIXED", "PERCENT"], "offsetYMode": ["FIXED", "PERCENT"]}},
  {"type": "com.pocket.rpg.components.rendering.TilemapRenderer"},
  {"type": "com.pocket.rpg.components.ui.UICanvas", "guessed": true, "fields": {"sortOrder": 0}},
  {"type": "com.pocket.rpg.components.ui.UIPanel", "guessed": true, "fields": {
    "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}}},
  {"type": "com.pocket.rpg.components.ui.UIImage", "guessed": true, "fields": {
    "sprite": "", "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}, "imageType": "SIMPLE", "fillAmount": 1.0,
    "preserveAspectRatio": false},
   "optional": {"fillMethod": "", "fillOrigin": "", "fillCenter": true},
   "choices": {"imageType": ["SIMPLE", "SLICED", "TILED", "FILLED"]}},
  {"type": "com.pocket.rpg.components.ui.UIText", "guessed": true, "fields": {
    "text": "Text", "fontPath": "", "fontSize": 20, "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0},
    "horizontalAlignment": "LEFT", "verticalAlignment": "TOP", "wordWrap": false, "shadow": false},
   "optional": {"autoFit": false, "minFontSize": 0, "maxFontSize": 0, "shadowColor": {"x": 0}, "shadowOffset": {"x": 0}},
   "choices": {"horizontalAlignment": ["LEFT", "CENTER", "RIGHT"], "verticalAlignment": ["TOP", "MIDDLE", "BOTTOM"]}},
  {"type": "com.pocket.rpg.components.ui.UIVerticalLayoutGroup", "guessed": true, "fields": {
    "paddingLeft": 0.0, "paddingRight": 0.0, "paddingTop": 0.0, "paddingBottom": 0.0, "spacing": 0.0,
    "childForceExpandWidth": false, "childForceExpandHeight": false, "childAlignment": "LEFT"},
   "optional": {"childWidthMode": "", "childHeightMode": "", "childWidth": 0, "childHeight": 0},
   "choices": {"childAlignment": ["LEFT", "CENTER", "RIGHT"]}},
  {"type": "com.pocket.rpg.components.ui.UIHorizontalLayoutGroup", "guessed": true, "fields": {
    "paddingLeft": 0.0, "paddingRight": 0.0, "paddingTop": 0.0, "paddingBottom": 0.0, "spacing": 0.0,
    "childForceExpandWidth": false, "childForceExpandHeight": false, "childAlignment": "TOP"},
   "optional": {"childWidthMode": "", "childHeightMode": "", "childWidth": 0, "childHeight": 0},
   "choices": {"childAlignment": ["TOP", "MIDDLE", "BOTTOM"]}},
  {"type": "com.pocket.rpg.components.ui.UIGridLayoutGroup", "guessed": true, "fields": {
    "paddingLeft": 0.0, "paddingRight": 0.0, "paddingTop": 0.0, "paddingBottom": 0.0, "spacing": 0.0,
    "cellWidth": 64.0, "cellHeight": 64.0, "childForceExpandWidth": false, "childForceExpandHeight": false},
   "optional": {"startAxis": "", "startCorner": "", "constraint": "", "constraintCount": 2,
    "horizontalAlignment": "", "verticalAlignment": ""}},
  {"type": "com.pocket.rpg.components.ui.UIButton", "guessed": true, "fields": {
    "sprite": "", "color": {"x": 1.0, "y": 1.0, "z": 1.0, "w": 1.0}}}],
 "common": {"enabled": true, "componentKey": ""}})";

JsonObject object_or_empty(JsonNode node) { return node.object() ? node.value().as_object() : JsonObject(); }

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
        for (const auto& field : object_or_empty(entry["fields"])) {
            type->fields[field.key()] = field.value();
            type->spellings.emplace(lower_case(field.key()), field.key());
        }
        for (const auto& field : object_or_empty(entry["optional"])) type->optional[field.key()] = field.value();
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

const Json* Catalogue::model_of(const ComponentType* type, std::string_view field) const {
    if (!type) return common_.if_contains(field);
    if (const Json* value = type->fields.if_contains(field); value && !value->is_null()) return value;
    if (const Json* value = type->optional.if_contains(field)) return value;
    const Json* choices = type->choices.if_contains(field);
    return choices && !choices->get_array().empty() ? choices->get_array().data() : common_.if_contains(field);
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

} // namespace diorama::prefab
