#include "panels.hpp"
#include "sheet_widgets.hpp"

#include <diorama/kit/dialog_buttons.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::string_view slicer_title = "Slice Sprite Sheet";

struct SlicerState {
    bool opening = false;
    Path image;
    SheetUse use = SheetUse::sprites;
    Texture texture;
    bool in_cells = true;
    SheetGrid grid;
    Vec2 pivot{0.5, 0.5};
    SheetView preview;
};

void edit_pixels(std::string_view label, int& x, int& y, int least) {
    Vec2 pair{x + 0.0, y + 0.0};
    ui::vector(label, pair, {least + 0.0, bitmap_side_limit, 0.2, 0, "px"});
    x = static_cast<int>(std::clamp<double>(pair.x, least, bitmap_side_limit));
    y = static_cast<int>(std::clamp<double>(pair.y, least, bitmap_side_limit));
}

void post_slicing(SceneView& view, const SlicerState& state) {
    const SheetGrid& grid = state.grid;
    view.post("prefab.import-sheet", {{"image", state.image.string()},
                                      {"whole", !state.in_cells},
                                      {"cell", JsonArray{grid.width, grid.height}},
                                      {"spacing", JsonArray{grid.spacing_x, grid.spacing_y}},
                                      {"offset", JsonArray{grid.offset_x, grid.offset_y}},
                                      {"pivot", JsonArray{state.pivot.x, state.pivot.y}}});
    const std::string name = imported_name(view.sprites().folders(), state.image);
    view.take_sheet(state.use, name);
    if (view.display().layers().empty()) view.take_sheet(SheetUse::tiles, name);
    show_panel(state.use == SheetUse::tiles ? "prefab.tiles" : "prefab.sprites");
}

} // namespace

void open_import(Document document, SheetUse use) {
    choose_path(DIORAMA_CHOOSE_FILE, "Import Sprite Sheet", ".png",
                [=](const Path& image) { open_slicer(synced_view(document), image, use); });
}

void open_slicer(SceneView& view, const Path& image, SheetUse use) {
    SlicerState state{true, image, use};
    try {
        state.texture.bitmap = decode_sheet(image, read_file(image));
    } catch (const Error& error) {
        return notify(Level::error, error.what());
    }
    const Bitmap& bitmap = state.texture.bitmap;
    // A lone cell would only crop it.
    state.in_cells = state.grid.columns(bitmap) * state.grid.rows(bitmap) > 1 ||
                     (bitmap.width == state.grid.width && bitmap.height == state.grid.height);
    const Sheet& known = view.sprites().sheet(imported_name(view.sprites().folders(), image));
    if (!known.metadata.is_null()) {
        state.in_cells = known.grid.has_value();
        state.grid = known.grid.value_or(SheetGrid());
        state.pivot = known.grid
                          ? vector_at(known.metadata, "defaultPivot", state.pivot)
                          : Vec2{number_at(known.metadata, "pivotX", 0.5), number_at(known.metadata, "pivotY", 0.5)};
    }
    view.state<SlicerState>() = std::move(state);
    show_panel("prefab.scene");
    redraw();
}

void draw_slicer(SceneView& view) {
    auto& state = view.state<SlicerState>();
    if (std::exchange(state.opening, false)) ui::open_popup(slicer_title);
    const auto dialog = ui::dialog(slicer_title, 520);
    if (!dialog) return;
    const Bitmap& bitmap = state.texture.bitmap;
    if (bitmap.pixels.empty()) return ui::close_popup();

    SheetGrid& grid = state.grid;
    ui::checkbox("Cut into Cells", state.in_cells);
    ui::tooltip("Switch it off for an image that is one sprite");
    if (const auto whole = ui::disabled(!state.in_cells)) {
        edit_pixels("Cell Size", grid.width, grid.height, 1);
        edit_pixels("Spacing", grid.spacing_x, grid.spacing_y, 0);
        ui::tooltip("The gap between cells");
        edit_pixels("Offset", grid.offset_x, grid.offset_y, 0);
        ui::tooltip("The margin before the first cell");
    }
    ui::vector("Pivot", state.pivot, {0, 1, 0.005});
    ui::tooltip("The point that a sprite stands on and turns about, from its bottom left");
    ui::gap();
    if (const auto preview = ui::child("Preview", {0, 280}))
        state.preview.draw(state.image.string(), state.texture, state.in_cells ? std::optional(grid) : std::nullopt,
                           {.pivot = state.pivot});
    const int count = state.in_cells ? grid.columns(bitmap) * grid.rows(bitmap) : 1;
    ui::text(fmt::format("{}, {} by {} pixels: {}", state.image.filename().string(), bitmap.width, bitmap.height,
                         counted(count, "sprite")),
             count == 0 ? DIORAMA_TEXT_WARNING : DIORAMA_TEXT_DIM);

    const int chosen = ui::dialog_buttons({state.in_cells ? "Slice" : "Keep Whole", "Cancel"}, count > 0);
    if (chosen == 0) post_slicing(view, state);
    if (chosen >= 0) ui::close_popup();
}

} // namespace diorama::prefab
