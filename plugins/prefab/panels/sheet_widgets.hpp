// Showing a sprite sheet, and choosing from it.
#pragma once

#include "scene_view.hpp"

namespace diorama::prefab {

// The reference of the sprite in a column and row of a sheet, and the other way round.
std::string sheet_sprite(SpriteLibrary& sprites, const std::string& sheet, Cell place);
Cell place_in_sheet(SpriteLibrary& sprites, const SpriteReference& reference);

// A whole image with its cells lined, which zooms and pans as the viewport does.
class SheetView {
public:
    struct Marks {
        std::optional<std::pair<Cell, Cell>> chosen; // the corners of a block of cells
        std::optional<Vec2> pivot;
    };
    struct Touch {
        ui::Pointer pointer;
        Cell at;         // the column and row under the mouse
        Cell pressed_at; // and under the latest press
    };

    // Fills the rest of the panel. It is framed afresh when `name` changes, with cells of at least `least_cell` points.
    Touch draw(std::string_view name, const Texture& texture, const std::optional<SheetGrid>& grid, const Marks& marks,
               double least_cell = 0);

private:
    Viewport viewport_{{.y_up = false, .min_zoom = 0.01, .max_zoom = 32}};
    std::pair<std::string, Vec2> framed_for_;
};

// The project's images that match `query`, as rows. True if one was clicked, or the first is taken, which is then
// `sheet`.
bool draw_image_rows(SceneView& view, std::string_view query, std::string& sheet, bool takes_first);
// A dropdown for a panel's sheet, with buttons that slice it and import another. Null if there is none to show,
// which it then explains.
const Sheet* draw_sheet_bar(SceneView& view, SheetUse use);
// A thumbnail for each sprite of a sheet. Returns the one that was clicked.
std::optional<std::string> draw_sprite_grid(SceneView& view, const std::string& sheet, std::string_view selected,
                                            bool draggable);

} // namespace diorama::prefab
