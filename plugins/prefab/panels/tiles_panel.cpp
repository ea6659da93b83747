#include "panels.hpp"
#include "widgets.hpp"

namespace diorama::prefab {
namespace {

void take_up_brush(SceneView& view) {
    if (!view.is_painting() || view.painting.brush == Brush::erase) view.painting.brush = Brush::paint;
    view.gizmo.tool = GizmoTool::other;
    redraw();
}

void choose_layer(SceneView& view) {
    Painting& painting = view.painting;
    const Scene& scene = view.scene();
    const Entity current = painting.on_collision ? no_entity : view.painted_layer();
    const std::string_view shown = painting.on_collision  ? "Collision"
                                   : current == no_entity ? "No layers"
                                                          : scene.name(current);
    const auto open = ui::dropdown("Layer", shown, DIORAMA_FIELD_BARE);
    if (!open) return;
    if (!scene.is_prefab() &&
        ui::row({.label = "Collision", .icon = "ban", .selected = painting.on_collision}).clicked()) {
        painting.on_collision = true;
        take_up_brush(view);
        ui::close_popup();
    }
    std::multimap<int, Entity, std::greater<>> front_first;
    for (const auto& [entity, layer] : view.display().layers()) front_first.emplace(layer.map.z_index, entity);
    for (const auto& [z, entity] : front_first) {
        const std::string detail = fmt::format("z {}", z);
        if (!ui::row({.label = scene.name(entity),
                      .icon = "th",
                      .detail = detail,
                      .key = entity + 1U,
                      .selected = entity == current})
                 .clicked())
            continue;
        painting.on_collision = false;
        painting.layer = scene.id(entity);
        ui::close_popup();
    }
}

void choose_collision_type(SceneView& view) {
    Painting& painting = view.painting;
    int level = painting.level;
    if (ui::integer("Floor", level, -99, 99)) painting.level = level;
    const auto rows = ui::child("Types");
    for (const CollisionType& type : collision_types()) {
        if (!ui::row({.label = type.title,
                      .icon = type.icon,
                      .icon_colour = type.colour,
                      .selected = type.id == painting.collision_type})
                 .clicked())
            continue;
        painting.collision_type = type.id;
        take_up_brush(view);
    }
}

// One that the layers use already, if they use any.
std::string first_sheet(SceneView& view) {
    for (const auto& layer : view.display().layers())
        for (const Tile& tile : layer.second.map.palette)
            if (!tile.sprite.empty()) return std::string(SpriteReference(tile.sprite).path);
    return view.images().front();
}

void choose_stamp(SceneView& view) {
    Painting& painting = view.painting;
    if (view.images().empty()) {
        ui::text("The project has no images to paint with.", DIORAMA_TEXT_DIM);
        if (ui::button("Import Sprite Sheet", "picture-o", DIORAMA_BUTTON_WIDE)) view.post("prefab.begin-import-sheet");
        return;
    }
    if (painting.sheet.empty()) painting.sheet = first_sheet(view);
    ui::next_width(-2 * (ui::frame().field_height + 8));
    if (choose_sheet(view, painting.sheet, DIORAMA_FIELD_BARE)) painting.first = painting.last = {};
    ui::same_line();
    if (ui::icon_button("Slice Sheet", "scissors")) open_slicer(view, view.sprites().folders().assets / painting.sheet);
    ui::same_line();
    if (ui::icon_button("Import Sprite Sheet", "download")) view.post("prefab.begin-import-sheet");

    const Sheet& sheet = view.sprites().sheet(painting.sheet);
    if (!sheet.problem.empty()) return ui::text(sheet.problem, DIORAMA_TEXT_WARNING);
    const Bitmap& bitmap = sheet.texture.bitmap;
    if (!sheet.grid || painting.last.x >= sheet.grid->columns(bitmap) || painting.last.y >= sheet.grid->rows(bitmap))
        painting.first = painting.last = {};
    const auto scrolling = ui::child("Palette");
    const auto [pointer, at, from] =
        draw_sheet(sheet.texture, sheet.grid, {ui::space().size().x, 1e6}, std::pair{painting.first, painting.last});
    if (pointer.hovered()) ui::status("Click: paint with this tile    Drag: paint with a block of tiles");
    if (!pointer.down() && !pointer.released()) return;
    painting.first = {std::min(at.x, from.x), std::min(at.y, from.y)};
    painting.last = {std::max(at.x, from.x), std::max(at.y, from.y)};
    if (pointer.released()) take_up_brush(view);
}

} // namespace

void draw_tiles_panel(SceneView& view) {
    ui::next_width(-ui::frame().field_height - 8);
    choose_layer(view);
    ui::same_line();
    ui::command_button("prefab.add-layer");
    if (view.painting.on_collision) choose_collision_type(view);
    else choose_stamp(view);
}

} // namespace diorama::prefab
