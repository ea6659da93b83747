// Painting tiles and collision in the viewport.
#include "model/pace.hpp"
#include "panels.hpp"
#include "sheet_widgets.hpp"
#include "widgets.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/tag.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t collision_cell_limit = 20000;
constexpr std::size_t collision_icon_limit = 600;
// A larger rectangle is shown by its outline alone while it is dragged.
constexpr double sketch_cell_limit = 4096;

struct BrushState {
    bool stroking = false;
    Cell start;
    Cell latest;
    bool is_rectangle = false;
    std::map<Cell, std::string> cells; // with their sprites, if tiles are being painted
};

bool erases(const Painting& painting) { return painting.brush == Brush::erase; }
bool paints_tiles(const Painting& painting) { return !painting.on_collision && !erases(painting); }

double brush_cell_size(SceneView& view) {
    const TileLayer* layer = view.painting.on_collision ? nullptr : view.display().layer(view.painted_layer());
    return layer ? layer->map.tile_size : 1;
}

Cell hovered_cell(SceneView& view) { return TileGrid::cell_at(view.viewport.mouse() / brush_cell_size(view)); }

// Empty if the brush can be used.
std::string_view brush_obstacle(SceneView& view) {
    if (view.painting.on_collision) return {};
    const Entity layer = view.painted_layer();
    if (paints_tiles(view.painting) && view.sheet(SheetUse::tiles).empty())
        return "Import a sprite sheet in the Tiles panel first";
    if (layer == no_entity) return erases(view.painting) ? "There are no tiles to erase" : "";
    if (!view.display().layer(layer)->problem.empty()) return "This layer is damaged: see Problems";
    if (!view.display().is_shown(layer)) return "This layer is hidden: make it active to paint on it";
    return {};
}

Cell stamp_size(const Painting& painting) {
    if (!paints_tiles(painting) || painting.brush == Brush::fill) return {1, 1};
    return {painting.last.x - painting.first.x + 1, painting.last.y - painting.first.y + 1};
}

// The stamp repeats from `anchor`, its top left.
std::string stamp_sprite(SceneView& view, Cell cell, Cell anchor) {
    const Painting& painting = view.painting;
    if (!paints_tiles(painting)) return {};
    const Cell size = stamp_size(painting);
    const auto wrapped = [](int along, int period) { return (along % period + period) % period; };
    return sheet_sprite(
        view.sprites(), painting.sheet,
        {painting.first.x + wrapped(cell.x - anchor.x, size.x), painting.first.y + wrapped(anchor.y - cell.y, size.y)});
}

std::vector<Cell> stamp_cells(const Painting& painting, Cell top_left) {
    const Cell size = stamp_size(painting);
    return cells_between(top_left, {top_left.x + size.x - 1, top_left.y - size.y + 1});
}

struct BrushCall {
    std::string command;
    JsonObject arguments;
};

BrushCall brushwork(SceneView& view, std::string_view verb, JsonObject arguments) {
    const Painting& painting = view.painting;
    if (painting.on_collision) arguments["level"] = painting.level;
    else if (view.painted_layer() != no_entity) arguments["layer"] = view.scene().id(view.painted_layer());
    if (painting.on_collision && !erases(painting))
        arguments["type"] = find_collision_type(painting.collision_type)->key;
    return {fmt::format("prefab.{}-{}", verb, painting.on_collision ? "collision" : "tiles"), std::move(arguments)};
}

void post_brushwork(SceneView& view, std::string_view verb, JsonObject arguments) {
    const BrushCall work = brushwork(view, verb, std::move(arguments));
    view.post(work.command, work.arguments);
}

const TileGrid* shown_collision(SceneView& view) {
    for (const auto& [level, grid] : view.collision().map().levels)
        if (level == view.painting.level) return &grid;
    return nullptr;
}

void pick_up(SceneView& view, Cell cell) {
    Painting& painting = view.painting;
    if (painting.on_collision) {
        const TileGrid* grid = shown_collision(view);
        if (grid && find_collision_type(grid->at(cell))) painting.collision_type = grid->at(cell);
    } else if (const TileLayer* layer = view.display().layer(view.painted_layer())) {
        const std::int32_t index = layer->map.grid.at(cell);
        if (index == TileGrid::nothing) return;
        const SpriteReference reference(layer->map.palette[index].sprite);
        painting.sheet = reference.path;
        painting.first = painting.last = place_in_sheet(view.sprites(), reference);
    }
    redraw();
}

double cell_count(Cell from, Cell to) { return (std::abs(to.x - from.x) + 1.0) * (std::abs(to.y - from.y) + 1.0); }

void extend_stroke(SceneView& view, BrushState& state, Cell cell) {
    std::vector<Cell> reached;
    if (state.is_rectangle) {
        state.latest = cell;
        state.cells.clear();
        view.display().forget_sketch();
        if (cell_count(state.start, cell) > sketch_cell_limit) return;
        reached = cells_between(state.start, cell);
    } else {
        for (const Cell along : cells_along(state.latest, cell))
            std::ranges::copy(stamp_cells(view.painting, along), std::back_inserter(reached));
    }
    std::vector<TileStroke> strokes;
    strokes.reserve(reached.size());
    for (const Cell each : reached)
        strokes.push_back({each, state.cells[each] = stamp_sprite(view, each, state.start)});
    if (!view.painting.on_collision) view.display().sketch(view.painted_layer(), strokes);
    state.latest = cell;
}

void finish_stroke(SceneView& view, const BrushState& state) {
    const std::string_view verb = erases(view.painting) ? "erase" : "paint";
    if (state.is_rectangle) {
        JsonObject arguments{{"at", JsonArray{state.start.x, state.start.y}},
                             {"to", JsonArray{state.latest.x, state.latest.y}}};
        if (stamp_size(view.painting) != Cell{1, 1}) return view.post("prefab.repeat-block", arguments);
        if (paints_tiles(view.painting)) arguments["sprite"] = stamp_sprite(view, state.start, state.start);
        return post_brushwork(view, verb, arguments);
    }
    JsonArray cells;
    for (const auto& [cell, sprite] : state.cells)
        cells.push_back(sprite.empty() ? JsonArray{cell.x, cell.y} : JsonArray{cell.x, cell.y, sprite});
    post_brushwork(view, verb, {{"cells", std::move(cells)}});
}

Json repeat_block(const Call& call) {
    SceneView& view = synced_view(call.document());
    if (!paints_tiles(view.painting) || view.sheet(SheetUse::tiles).empty())
        fail("Choose tiles in the Tiles panel first");
    const Cell start = TileGrid::cell_at(pair_argument(call, "at"));
    const std::vector<Cell> covered = cells_between(start, TileGrid::cell_at(pair_argument(call, "to")));
    JsonArray cells;
    Pace pace(covered.size());
    for (const Cell cell : covered) {
        pace.step();
        cells.push_back(JsonArray{cell.x, cell.y, stamp_sprite(view, cell, start)});
    }
    JsonObject arguments;
    arguments["cells"] = std::move(cells);
    const BrushCall work = brushwork(view, "paint", std::move(arguments));
    return run_command(work.command, call.document(), work.arguments);
}

Colour collision_colour(std::int32_t id) {
    const CollisionType* type = find_collision_type(id);
    return faded(type ? type->colour : rgb(0x999999), 0.5);
}

} // namespace

void add_block_command() {
    add_command({.id = "prefab.repeat-block",
                 .title = "Paint Tiles",
                 .help = "Covers a rectangle with the block of tiles that is chosen in the Tiles panel.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"at", Type::list, "The cell that takes the block's top left, as x,y.", required},
                                {"to", Type::list, "The opposite corner.", required}},
                 .run = repeat_block});
}

void use_brush(SceneView& view) {
    auto& state = view.state<BrushState>();
    const ui::Pointer& pointer = view.viewport.pointer();
    const bool usable = view.is_painting() && brush_obstacle(view).empty();
    if (state.stroking) ui::capture_keys();
    if (!usable || (state.stroking && ui::key_pressed("Escape")) || !(pointer.down() || pointer.released()))
        state.stroking = false;
    if (!state.stroking) {
        state.cells.clear();
        view.display().forget_sketch();
    }
    if (!view.is_painting()) return;

    const Cell cell = hovered_cell(view);
    if (pointer.pressed() && ui::alt()) return pick_up(view, cell);
    // The first stroke adds a layer, which is selected and there by the next frame.
    const bool lacks_layer = !view.painting.on_collision && view.painted_layer() == no_entity;
    if (pointer.pressed() && usable && lacks_layer) view.post("prefab.add-layer");
    if (pointer.pressed() && usable && view.painting.brush == Brush::fill) {
        JsonObject arguments{{"at", JsonArray{cell.x, cell.y}}};
        if (paints_tiles(view.painting)) arguments["sprite"] = stamp_sprite(view, cell, cell);
        return post_brushwork(view, "fill", arguments);
    }
    if (pointer.pressed() && usable)
        state = {true, cell, cell, view.painting.brush == Brush::rectangle || (erases(view.painting) && ui::shift())};
    if (!state.stroking || lacks_layer) return;
    if (state.cells.empty() || cell != state.latest) extend_stroke(view, state, cell);
    if (!pointer.released()) return;
    finish_stroke(view, state);
    state.stroking = false;
    redraw();
}

void draw_collision(SceneView& view) {
    const View& seen = view.viewport.view();
    const auto& stroke = view.state<BrushState>().cells;
    const auto is_stroked = [&](Cell cell) { return view.painting.on_collision && stroke.contains(cell); };
    std::vector<std::pair<Cell, std::int32_t>> cells;
    const TileGrid* grid = shown_collision(view);
    if (grid && grid->count_in(view.viewport.visible(), collision_cell_limit) > collision_cell_limit)
        return ui::status("Zoom in to see collision");
    if (grid) {
        grid->each_in(view.viewport.visible(), [&](Cell cell, std::int32_t type) {
            if (type != 0 && !is_stroked(cell)) cells.emplace_back(cell, type);
        });
    }
    if (view.painting.on_collision && !erases(view.painting))
        for (const auto& stroked : stroke) cells.emplace_back(stroked.first, view.painting.collision_type);

    const double zoom = view.viewport.zoom();
    std::vector<diorama_quad> quads;
    quads.reserve(cells.size());
    for (const auto& [cell, type] : cells)
        quads.push_back(
            {abi::rect(seen.to_screen(TileGrid::box_of(cell)).grown(zoom < 12 ? 0 : -1)), {}, collision_colour(type)});
    canvas::quads(quads);
    if (zoom < 20 || cells.size() > collision_icon_limit) return;
    for (const auto& [cell, id] : cells) {
        if (const CollisionType* type = id == 1 ? nullptr : find_collision_type(id))
            canvas::icon(seen.to_screen(TileGrid::box_of(cell).centre()), type->icon, faded(canvas::white, 0.8));
    }
}

void draw_brush(SceneView& view) {
    if (!view.viewport.pointer().hovered()) return;
    if (const std::string_view obstacle = brush_obstacle(view); !obstacle.empty()) {
        const Box& room = view.viewport.view().bounds;
        draw_tag({room.centre().x, room.min.y + 12}, obstacle, canvas::theme(DIORAMA_COLOUR_WARNING), {0.5, 0});
        return ui::status(obstacle);
    }
    const Cell cell = hovered_cell(view);
    const double size = brush_cell_size(view);
    DrawList stamp;
    Box bounds;
    for (const Cell each : stamp_cells(view.painting, cell)) {
        bounds.add(TileGrid::box_of(each, size));
        if (const Sprite* sprite = view.sprites().sprite(stamp_sprite(view, each, cell)))
            stamp.push_back(sprite->on(Patch::upright(TileGrid::box_of(each, size)), faded(untinted, 0.75)));
    }
    if (!view.viewport.pointer().down()) draw_quads(view.viewport.view(), stamp);
    const Colour colour = canvas::theme(erases(view.painting) ? DIORAMA_COLOUR_ERROR : DIORAMA_COLOUR_SELECTION);
    draw_highlight(view.viewport.view(), Patch::upright(bounds), colour);
    if (const auto& state = view.state<BrushState>(); state.stroking && state.is_rectangle) {
        Box dragged = TileGrid::box_of(state.start, size);
        dragged.add(TileGrid::box_of(cell, size));
        const Box screen = view.viewport.view().to_screen(dragged);
        if (state.cells.empty()) canvas::fill(screen, faded(colour, 0.3));
        draw_highlight(view.viewport.view(), Patch::upright(dragged), colour);
        return ui::status(fmt::format("{} by {} cells    Escape: cancel", std::abs(cell.x - state.start.x) + 1,
                                      std::abs(cell.y - state.start.y) + 1));
    }
    const Entity layer = view.painted_layer();
    constexpr std::array actions{"Drag: paint", "Drag: paint a rectangle", "Click: fill",
                                 "Drag: erase    Shift: a rectangle"};
    ui::status(fmt::format("{}, {} in {}    {}    Alt+click: pick up    Escape: stop painting", cell.x, cell.y,
                           view.painting.on_collision ? "Collision"
                           : layer == no_entity       ? "a new layer"
                                                      : view.scene().name(layer),
                           actions[static_cast<std::size_t>(view.painting.brush)]));
}

} // namespace diorama::prefab
