// Sprites as thumbnails: the Sprites panel, and the grid that the Inspector picks from.
#include "panels.hpp"
#include "sheet_widgets.hpp"

namespace diorama::prefab {
namespace {

constexpr int image_reading_budget = 20;   // milliseconds of a frame
constexpr double sprite_picture_size = 44; // four fit beside a scroll bar
constexpr std::string_view sprite_status = "Click, then click in the viewport, or drag: add an entity with this sprite";

struct SpritesState {
    Remembered<std::pair<Path, std::uint64_t>, std::vector<std::string>> neighbours;
};

ThumbnailCell image_cell(SceneView& view, const std::string& image, Deadline deadline) {
    ThumbnailCell cell{.label = Path(image).filename().string()};
    if (has_passed(deadline)) {
        redraw();
        cell.picture.pending = true;
        return cell;
    }
    const Sheet& sheet = view.sprites().sheet(image);
    cell.tooltip = sheet.problem;
    if (!sheet.problem.empty()) return cell;
    cell.picture = picture_of(sheet.texture, {{0, 0}, sheet.texture.size()});
    cell.selected = view.placing && view.placing->sprite == image;
    if (sheet.grid) cell.badge = std::to_string(sheet.cell_count());
    else cell.drag_type = sprite_drag;
    cell.drag_payload = image;
    return cell;
}

// An image that is one sprite is shown among the others of its folder.
void draw_neighbours(SceneView& view) {
    const Path folder = Path(view.sheet(SheetUse::sprites)).parent_path();
    const auto& images = view.state<SpritesState>().neighbours.get({folder, view.disk_revision()}, [&] {
        std::vector<std::string> all = view.images();
        std::erase_if(all, [&](const std::string& image) { return Path(image).parent_path() != folder; });
        return all;
    });
    const Deadline deadline = deadline_in(image_reading_budget);
    const ThumbnailEvents events =
        draw_thumbnail_grid({.count = images.size(),
                             .picture_size = sprite_picture_size,
                             .captions = false,
                             .whole_pixels = true,
                             .cell = [&](std::size_t index) { return image_cell(view, images[index], deadline); }});
    if (events.hovered)
        ui::status(view.sprites().sheet(images[*events.hovered]).grid ? "Click: show the sprites of this sheet"
                                                                      : sprite_status);
    if (!events.clicked) return;
    const std::string& image = images[*events.clicked];
    view.take_sheet(SheetUse::sprites, image);
    if (!view.sprites().sheet(image).grid) view.take_in_hand({.sprite = image});
    redraw();
}

} // namespace

std::optional<std::string> draw_sprite_grid(SceneView& view, const std::string& sheet, std::string_view selected,
                                            bool draggable) {
    const Sheet& image = view.sprites().sheet(sheet);
    const auto reference = [&](std::size_t index) { return image.grid ? fmt::format("{}#{}", sheet, index) : sheet; };
    const auto cell = [&](std::size_t index) {
        const Sprite& sprite = *view.sprites().sprite(reference(index));
        return ThumbnailCell{.label = fmt::format("Sprite {}", index),
                             .picture = picture_of(*sprite.texture, sprite.source),
                             .selected = reference(index) == selected,
                             .drag_type = std::string(draggable ? sprite_drag : ""),
                             .drag_payload = reference(index)};
    };
    // On a dense screen, whole pixels could halve a sprite that is large already.
    const Vec2 size = image.grid ? Vec2{image.grid->width + 0.0, image.grid->height + 0.0} : image.texture.size();
    const ThumbnailEvents events =
        draw_thumbnail_grid({.count = static_cast<std::size_t>(image.grid ? image.cell_count() : 1),
                             .picture_size = sprite_picture_size,
                             .captions = false,
                             .whole_pixels = std::max(size.x, size.y) <= sprite_picture_size,
                             .cell = cell});
    if (draggable && events.hovered) ui::status(sprite_status);
    return events.clicked ? std::optional(reference(*events.clicked)) : std::nullopt;
}

void draw_sprites_panel(SceneView& view) {
    const Sheet* sheet = draw_sheet_bar(view, SheetUse::sprites);
    if (!sheet) return;
    if (!sheet->grid) return draw_neighbours(view);
    if (const auto sprite =
            draw_sprite_grid(view, view.sheet(SheetUse::sprites), view.placing ? view.placing->sprite : "", true))
        view.take_in_hand({.sprite = *sprite});
}

} // namespace diorama::prefab
