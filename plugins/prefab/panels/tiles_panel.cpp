#include "panels.hpp"
#include "sheet_widgets.hpp"

namespace diorama::prefab {
namespace {

struct TilesState {
    SheetView palette;
};

void take_up_brush(SceneView& view) {
    view.take_brush(!view.is_painting() || view.painting.brush == Brush::erase ? Brush::paint : view.painting.brush);
}

void choose_layer(SceneView& view) {
    Painting& painting = view.painting;
    const Scene& scene = view.scene();
    const Entity current = painting.on_collision ? no_entity : view.painted_layer();
    const std::string_view shown = painting.on_collision  ? "Collision"
                                   : current == no_entity ? "A new layer"
                                                          : scene.name(current);
    const auto open = ui::dropdown("Layer", shown, DIORAMA_FIELD_BARE);
    if (!open) return ui::tooltip("What the brushes paint on: a tile layer, or collision");
    if (painting.on_collision && view.display().layers().empty() &&
        ui::row({.label = "A new layer", .icon = "th"}).clicked()) {
        painting.on_collision = false;
        ui::close_popup();
    }
    std::multimap<int, Entity> front_last;
    for (const auto& [entity, layer] : view.display().layers()) front_last.emplace(layer.map.z_index, entity);
    for (const auto& [z, entity] : front_last) {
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
    if (!scene.is_prefab() &&
        ui::row({.label = "Collision", .icon = "shield", .selected = painting.on_collision}).clicked()) {
        painting.on_collision = true;
        take_up_brush(view);
        ui::close_popup();
    }
}

void choose_collision_type(SceneView& view) {
    Painting& painting = view.painting;
    int level = painting.level;
    if (ui::integer("Floor", level, -99, 99)) painting.level = level;
    ui::tooltip("Each floor of a scene has its own collision");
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

void choose_stamp(SceneView& view) {
    constexpr double least_tile = 16; // points
    Painting& painting = view.painting;
    const Sheet* sheet = draw_sheet_bar(view, SheetUse::tiles);
    if (!sheet) return;
    const Bitmap& bitmap = sheet->texture.bitmap;
    if (!sheet->grid || painting.last.x >= sheet->grid->columns(bitmap) || painting.last.y >= sheet->grid->rows(bitmap))
        painting.first = painting.last = {};
    const auto [pointer, at, from] = view.state<TilesState>().palette.draw(
        painting.sheet, sheet->texture, sheet->grid, {.chosen = std::pair{painting.first, painting.last}}, least_tile);
    if (pointer.hovered())
        ui::status("Click: paint with this tile    Drag: with a block of tiles    Wheel: zoom    Right drag: pan");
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
