// Widgets and wording that several panels share.
#pragma once

#include "model/field_title.hpp"
#include "scene_view.hpp"

namespace diorama::prefab {

// A value in a few words.
std::string brief_value(const Json& value);
// The same as the inspector would show it: a colour in hexadecimal, a transform in two dimensions.
std::string brief_field(std::string_view component, std::string_view field, const Json& value);
bool names_colour(std::string_view field);
// A transform is flat: it has an x and a y, and turns about z.
bool is_pose_field(std::string_view component, std::string_view field);
// "Helmet: Sprite Renderer: Z Index", leaving out what is empty.
std::string override_target(std::string_view node, std::string_view component, std::string_view field);

// Where a panel has thousands of fields, only the rows in sight are drawn, all at one height.
void draw_field_rows(std::size_t count, std::size_t fields_in_all, const std::function<void(std::size_t)>& draw);

// The same for a panel's components, past this many.
inline constexpr std::size_t most_drawn_sections = 200;
void draw_sections(SceneView& view, std::size_t count, const std::function<void(std::size_t)>& draw);

// The prefabs that an entity comes through, outermost first.
struct Source {
    std::string name;
    Path file;
};
std::vector<Source> sources_of(const Scene& scene, Entity entity);
// A menu item for each of them, which applies the overrides that `target` names.
void offer_applying(SceneView& view, Entity entity, JsonObject target);

// A search field at the top of a popup, empty when that opens. True when Enter is pressed in it.
bool popup_search(std::string& query, std::string_view hint, bool opening);

// An outline with a dark edge, to show on sand and grass too.
void draw_highlight(const View& seen, const Patch& patch, Colour colour = canvas::theme(DIORAMA_COLOUR_SELECTION));

// Outlines the latest widget, while something that it takes is dragged over it.
void mark_drop_target();

// An instance's part or a prefab's root, which cannot be deleted, cut, duplicated or grouped.
bool is_fixed_in_tree(const Scene& scene, Entity entity);
// Whether the file is a variant, and has this entity from its base.
bool is_in_base(const Scene& scene, Entity entity);
// The focused panel says why those keys do nothing.
void explain_refused_keys(SceneView& view);

struct EntityIcon {
    std::string_view name;
    Colour colour = 0;
};
EntityIcon icon_of(SceneView& view, Entity entity);

// What a field holds to name a sprite: a gameData project's game needs a class before the path.
std::string stored_sprite(SceneView& view, std::string_view reference);

struct FieldEdit {
    ui::Outcome outcome{0};
    Json value;                      // while editing, and when committed
    std::optional<std::size_t> axis; // if only this member of a vector changed
};
// The widget that fits a field's name and value.
FieldEdit edit_field(SceneView& view, std::string_view component, const Field& field, const std::string& label,
                     std::uint32_t flags);
// For a list or a record.
FieldEdit edit_members(SceneView& view, std::string_view component, const Field& field, const std::string& label,
                       std::uint32_t flags);
FieldEdit edit_as_json(const std::string& label, const Json& value, std::uint32_t flags);
// The catalogue's, or null.
const JsonArray* choices_of(SceneView& view, std::string_view component, std::string_view field);

} // namespace diorama::prefab
