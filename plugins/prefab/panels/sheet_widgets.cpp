#include "sheet_widgets.hpp"

#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr int lined_cell_limit = 256; // each way
constexpr int pivot_mark_limit = 400;
constexpr double sheet_zoom_limit = 4;

struct SheetBarState {
    std::string query;
    bool is_open = false;
};

struct ImageRowsState {
    Remembered<std::tuple<std::string, std::uint64_t>, std::vector<std::string>> found;
};

void choose_sheet(SceneView& view, SheetUse use) {
    std::string sheet = view.sheet(use);
    const auto open = ui::dropdown("Sheet", Path(sheet).filename().string(), DIORAMA_FIELD_BARE);
    auto& state = view.state<SheetBarState>();
    const bool was_open = std::exchange(state.is_open, bool(open));
    if (!open) return ui::tooltip("The sprite sheet: " + sheet);
    const bool entered = popup_search(state.query, "Search", !was_open);
    if (!draw_image_rows(view, state.query, sheet, entered)) return;
    view.take_sheet(use, sheet);
    ui::close_popup();
}

} // namespace

std::string sheet_sprite(SpriteLibrary& sprites, const std::string& sheet, Cell place) {
    const Sheet& image = sprites.sheet(sheet);
    return image.grid ? fmt::format("{}#{}", sheet, place.y * image.grid->columns(image.texture.bitmap) + place.x)
                      : sheet;
}

Cell place_in_sheet(SpriteLibrary& sprites, const SpriteReference& reference) {
    const Sheet& image = sprites.sheet(reference.path);
    const std::int64_t index = parse_integer(reference.cell).value_or(0);
    if (!image.grid || index < 0 || index >= image.cell_count()) return {};
    const auto [row, column] = std::div(static_cast<int>(index), image.grid->columns(image.texture.bitmap));
    return {column, row};
}

SheetView::Touch SheetView::draw(std::string_view name, const Texture& texture, const std::optional<SheetGrid>& grid,
                                 const Marks& marks, double least_cell) {
    const Bitmap& bitmap = texture.bitmap;
    const SheetGrid cells = grid.value_or(SheetGrid{bitmap.width, bitmap.height});
    const Box whole{{0, 0}, texture.size()};
    const Vec2 room = ui::space().size();
    const std::pair framing{std::string(name), room};
    if (std::exchange(framed_for_, framing) != framing) {
        const Vec2 zooms = (room - Vec2{4, 4}) / texture.size();
        double zoom = std::min(sheet_zoom_limit, std::max(std::min(zooms.x, zooms.y), least_cell / cells.width));
        if (zoom > 2) zoom = std::floor(zoom);
        // What does not fit is seen from its top left.
        const Vec2 shown = room / zoom;
        const Vec2 centre{std::min(shown.x, whole.max.x) / 2, std::min(shown.y, whole.max.y) / 2};
        viewport_.fit(Box::around(centre, shown / 2).grown(-viewport_margin / zoom));
    }
    const auto clipped = viewport_.begin("Sheet View");
    const View& seen = viewport_.view();
    Touch touch{viewport_.pointer()};
    canvas::fill(seen.to_screen(whole), canvas::theme(DIORAMA_COLOUR_RAISED));
    canvas::image(picture_of(texture, whole).image, seen.to_screen(whole));
    viewport_.mark("Cells", whole);

    const int columns = cells.columns(bitmap);
    const int rows = cells.rows(bitmap);
    if (columns * rows == 0) return touch;
    const auto box_of = [&](Cell first, Cell last) {
        return seen.to_screen(Box{cells.cell(bitmap, first.y * columns + first.x).min,
                                  cells.cell(bitmap, last.y * columns + last.x).max});
    };
    // The cuts are what the slicer is for, but would only hide the tiles of a palette.
    const Colour lines = marks.chosen ? rgba(0, 0, 0, 70) : faded(canvas::theme(DIORAMA_COLOUR_ACCENT), 0.6);
    for (int column = 0; columns <= lined_cell_limit && column < columns; ++column)
        canvas::outline(box_of({column, 0}, {column, rows - 1}), lines);
    for (int row = 0; rows <= lined_cell_limit && row < rows; ++row)
        canvas::outline(box_of({0, row}, {columns - 1, row}), lines);
    for (int index = 0; marks.pivot && index < (columns * rows > pivot_mark_limit ? 1 : columns * rows); ++index) {
        const Box cell = seen.to_screen(cells.cell(bitmap, index));
        const Vec2 at = cell.min + cell.size() * Vec2{marks.pivot->x, 1 - marks.pivot->y};
        canvas::disc(at, 3, shadow_colour);
        canvas::disc(at, 2, canvas::theme(DIORAMA_COLOUR_SELECTION));
    }

    const auto cell_under = [&](Vec2 point) {
        const Vec2 pitch{cells.width + cells.spacing_x + 0.0, cells.height + cells.spacing_y + 0.0};
        const Cell cell = TileGrid::cell_at((point - cells.cell(bitmap, 0).min) / pitch);
        return Cell{std::clamp(cell.x, 0, columns - 1), std::clamp(cell.y, 0, rows - 1)};
    };
    touch.at = cell_under(viewport_.mouse());
    touch.pressed_at = cell_under(viewport_.pressed_at());
    if (!marks.chosen) return touch;
    if (touch.pointer.hovered()) canvas::outline(box_of(touch.at, touch.at), faded(canvas::white, 0.8));
    draw_highlight(seen, Patch::upright(seen.to_world(box_of(marks.chosen->first, marks.chosen->second))));
    return touch;
}

bool draw_image_rows(SceneView& view, std::string_view query, std::string& sheet, bool takes_first) {
    const auto& found = view.state<ImageRowsState>().found.get({std::string(query), view.disk_revision()}, [&] {
        std::vector<std::string> images = view.images();
        std::erase_if(images, [&](const std::string& image) { return !matches_search(image, query); });
        return images;
    });
    if (found.empty()) ui::text("No image's path has these words.", DIORAMA_TEXT_DIM);
    bool clicked = takes_first && !found.empty();
    if (clicked) sheet = found.front();
    ui::list(found.size(), [&](std::size_t index) {
        const std::string& image = found[index];
        if (ui::row({.label = Path(image).filename().string(), .key = index + 1, .selected = image == sheet})
                .clicked()) {
            sheet = image;
            clicked = true;
        }
        ui::tooltip(image);
    });
    return clicked;
}

const Sheet* draw_sheet_bar(SceneView& view, SheetUse use) {
    if (view.sheet(use).empty()) {
        ui::placeholder("picture-o", "No images yet", "Bring in a PNG to cut into sprites and tiles.");
        if (ui::button("Import Sprite Sheet…", "download", DIORAMA_BUTTON_WIDE)) open_import(view.document, use);
        return nullptr;
    }
    ui::next_width(-2 * (ui::frame().field_height + 8));
    choose_sheet(view, use);
    ui::same_line();
    if (ui::icon_button("Slice Sheet…", "scissors"))
        open_slicer(view, view.sprites().folders().assets / view.sheet(use), use);
    ui::same_line();
    if (ui::icon_button("Import Sprite Sheet…", "download")) open_import(view.document, use);
    const Sheet& sheet = view.sprites().sheet(view.sheet(use));
    if (sheet.problem.empty()) return &sheet;
    ui::text(sheet.problem, DIORAMA_TEXT_WARNING);
    return nullptr;
}

} // namespace diorama::prefab
