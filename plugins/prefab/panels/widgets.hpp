// Widgets and wording that several panels share.
#pragma once

#include "scene_view.hpp"

namespace diorama::prefab {

// "tintColor" gives "Tint Color".
std::string field_title(std::string_view name);
// A value in a few words.
std::string brief_value(const Json& value);
// "Helmet: SpriteRenderer.zIndex", leaving out what is empty.
std::string override_target(std::string_view node, std::string_view component, std::string_view field);

struct EntityIcon {
    std::string_view name;
    Colour colour = 0;
};
EntityIcon icon_of(SceneView& view, Entity entity);

// The reference of the sprite in a column and row of a sheet, and the other way round.
std::string sheet_sprite(SpriteLibrary& sprites, const std::string& sheet, Cell place);
Cell place_in_sheet(SpriteLibrary& sprites, const SpriteReference& reference);

struct SheetPointer {
    ui::Pointer pointer;
    Cell at;         // the column and row under the mouse
    Cell pressed_at; // and under the latest press
};
// Shows a whole image at most `room` large, with its cells lined and those from `chosen` outlined.
SheetPointer draw_sheet(const Texture& texture, const std::optional<SheetGrid>& grid, Vec2 room,
                        std::optional<std::pair<Cell, Cell>> chosen = {});
// A dropdown of the project's images. True if another was chosen.
bool choose_sheet(SceneView& view, std::string& sheet, std::uint32_t flags = 0);

struct FieldEdit {
    ui::Outcome outcome{0};
    Json value;                      // while editing, and when committed
    std::optional<std::size_t> axis; // if only this member of a vector changed
};
// The widget that fits a field's name and value.
FieldEdit edit_field(SceneView& view, std::string_view component, const Field& field, std::uint32_t flags);

} // namespace diorama::prefab
