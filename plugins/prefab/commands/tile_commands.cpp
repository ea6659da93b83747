#include "scenery.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

enum class Brushwork { paint, fill, erase };

// Behind sprites, whose z is 0 unless set.
constexpr int first_layer_z = -10;

Cell cell_in(const Json& argument, std::string_view parameter) {
    const Vec2 point = point_in(argument, parameter);
    if (std::max(std::abs(point.x), std::abs(point.y)) >= TileGrid::reach)
        fail_usage("--{} must be less than {} from the origin", parameter, TileGrid::reach);
    return TileGrid::cell_at(point);
}

Entity layer_of(const Call& call) {
    const Scene& scene = scene_of(call);
    std::vector<Entity> layers = call.has("layer") ? scene.subtree() : call.editor<SceneEditor>().selected_entities();
    std::erase_if(layers, [&](Entity entity) { return !scene.look(entity).has_tilemap; });
    if (!call.has("layer")) {
        if (layers.size() != 1) fail_usage("--layer is required unless one tile layer is selected");
        return layers.front();
    }
    const std::string wanted = call.text("layer");
    if (std::ranges::count(layers, scene.find(wanted)) != 0) return scene.find(wanted);
    std::erase_if(layers, [&](Entity entity) { return scene.name(entity) != wanted; });
    if (layers.empty()) fail("No tile layer has the id or name \"{}\"", wanted);
    if (layers.size() > 1) fail("{} tile layers are called \"{}\"; give the id of one", layers.size(), wanted);
    return layers.front();
}

void store_tilemap(const Call& call, Entity layer, const Tilemap& map) {
    SceneEdit edit(scene_of(call));
    edit.set_properties(layer, tilemap_type, Json(encode_tilemap(map)));
    commit(call, edit);
}

// A fill in the open stops at the edge of what the scene holds and the camera sees.
Box fill_limits(const Scene& scene, const std::shared_ptr<Art>& art, const TileGrid& grid, double cell_size) {
    Display display(art);
    display.update(scene);
    Box world = display.camera().frame();
    for (const auto& layer : display.layers()) world.add(layer.second.bounds);
    Box cells{world.min / cell_size, world.max / cell_size};
    cells.add(grid.extent());
    return cells;
}

// Sets the cells that the call names. `value_of` takes a cell's own third element, or else null.
std::size_t brush(const Call& call, Brushwork work, const std::shared_ptr<Art>& art, TileGrid& grid, double cell_size,
                  const std::function<std::int32_t(const Json&)>& value_of) {
    std::size_t changed = 0;
    const auto value = [&](const Json& own) { return work == Brushwork::erase ? TileGrid::nothing : value_of(own); };
    if (call.has("cells")) {
        if (!call.json("cells").is_array()) fail_usage("--cells must be a list such as [[0, 0], [1, 0]]");
        for (const Json& entry : call.list("cells")) {
            const Cell cell = cell_in(entry, "cells");
            changed += grid.set(cell, value(entry.get_array().size() > 2 ? entry.at(2) : Json())) ? 1 : 0;
        }
        return changed;
    }
    const Cell at = cell_in(call.json("at"), "at");
    const std::vector<Cell> cells = work == Brushwork::fill
                                        ? grid.region(at, fill_limits(scene_of(call), art, grid, cell_size))
                                        : cells_between(at, call.has("to") ? cell_in(call.json("to"), "to") : at);
    if (cells.empty()) fail("The cell {}, {} is outside the map and the camera, so a fill would never end", at.x, at.y);
    const std::int32_t shared = value(Json());
    for (const Cell cell : cells) changed += grid.set(cell, shared) ? 1 : 0;
    return changed;
}

Json brush_tiles(const Call& call, Brushwork work) {
    const Entity layer = layer_of(call);
    Tilemap map = tilemap_of(scene_of(call), layer);
    const auto art = std::make_shared<Art>(scene_of(call).project());
    const std::size_t changed = brush(call, work, art, map.grid, map.tile_size, [&](const Json& own) {
        const std::string reference = SpriteReference(own.is_null() ? call.text("sprite") : text_of(own)).bare();
        const Sprite* sprite = art->sprites.sprite(reference);
        if (!sprite) fail_usage("--sprite must name a sprite, such as sprites/terrain.png#3");
        if (!sprite->problem.empty()) throw Error(sprite->problem);
        return map.palette_index(reference);
    });
    if (changed != 0) store_tilemap(call, layer, map);
    return JsonObject{{"changed", changed}};
}

Json brush_collision(const Call& call, Brushwork work) {
    const Scene& scene = scene_of(call);
    CollisionMap map = collision_of(scene);
    const auto type = [&](const Json&) {
        return std::ranges::find(collision_types(), call.text("type"), &CollisionType::key)->id;
    };
    const std::size_t changed =
        brush(call, work, std::make_shared<Art>(scene.project()), map.level(call.integer("level")), 1, type);
    if (changed != 0) {
        SceneEdit edit(scene);
        edit.set_top("collisionData", Json(encode_collision(map)));
        commit(call, edit);
    }
    return JsonObject{{"changed", changed}};
}

Parameter layer_parameter() { return {"layer", Type::text, "A tile layer's id or name. The selected one if absent."}; }

void add_brush_commands(Brushwork work, const std::string& verb, const std::string& help) {
    std::vector<Parameter> for_tiles{{"at", Type::list, "A cell, as x,y.", work == Brushwork::fill ? required : 0}};
    if (work != Brushwork::fill) {
        for_tiles.push_back({"to", Type::list, "The opposite corner of a rectangle of cells."});
        for_tiles.push_back({"cells", Type::json, "In place of --at: [[x, y], ...]. A tile may add its own sprite."});
    }
    std::vector<Parameter> for_collision = for_tiles;
    for_tiles.push_back(layer_parameter());
    for_collision.push_back({"level", Type::integer, "The floor.", 0, "0"});
    if (work != Brushwork::erase) {
        std::string keys;
        for (const CollisionType& type : collision_types()) keys += (keys.empty() ? "" : ",") + std::string(type.key);
        for_tiles.push_back({"sprite", Type::text, "The tile, such as sprites/terrain.png#3."});
        for_collision.push_back({"type", Type::text, "What the cells do.", 0, "\"solid\"", keys});
    }
    constexpr std::uint32_t flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN;
    add_command({.id = "prefab." + lower_case(verb) + "-tiles",
                 .title = verb + " Tiles",
                 .help = help,
                 .kinds = scene_kinds,
                 .flags = flags,
                 .parameters = for_tiles,
                 .run = [work](Call& call) { return brush_tiles(call, work); }});
    add_command({.id = "prefab." + lower_case(verb) + "-collision",
                 .title = verb + " Collision",
                 .help = help,
                 .kinds = "scene",
                 .flags = flags,
                 .parameters = for_collision,
                 .run = [work](Call& call) { return brush_collision(call, work); }});
}

void read_layer_settings(const Call& call, Tilemap& map) {
    if (call.has("z")) map.z_index = call.integer("z");
    if (!call.has("tile-size")) return;
    const double size = call.number("tile-size");
    if (size < 0.001 || size > 10000) fail_usage("--tile-size must be from 0.001 to 10000, not {}", size);
    map.tile_size = static_cast<float>(size);
}

Json add_layer(Call& call) {
    const Scene& scene = scene_of(call);
    Display display(std::make_shared<Art>(scene.project()));
    display.update(scene);
    Tilemap map{.z_index = first_layer_z};
    for (const auto& layer : display.layers())
        map.z_index = std::max(map.z_index, std::min(layer.second.map.z_index, INT32_MAX - 1) + 1);
    read_layer_settings(call, map);

    Component tiles = scene.project().catalogue().make(tilemap_type);
    tiles.properties = encode_tilemap(map);
    const std::string name =
        call.has("name") ? call.text("name") : fmt::format("Layer {}", display.layers().size() + 1);
    SceneEdit edit(scene);
    const std::string id = edit.add_entity(name, no_entity, {scene.project().catalogue().make("Transform"), tiles});
    commit(call, edit);
    call.editor<SceneEditor>().select({id});
    return JsonObject{{"id", id}};
}

Json set_layer(Call& call) {
    const Entity layer = layer_of(call);
    Tilemap map = tilemap_of(scene_of(call), layer);
    const std::pair before{map.z_index, map.tile_size};
    read_layer_settings(call, map);
    if (std::pair{map.z_index, map.tile_size} != before) store_tilemap(call, layer, map);
    return JsonObject{{"z", map.z_index}, {"tileSize", as_float(map.tile_size)}};
}

Json list_tiles(Call& call) {
    const Scene& scene = scene_of(call);
    const auto cells_of = [](const TileGrid& grid, const std::function<Json(std::int32_t)>& content) {
        JsonArray cells;
        grid.each_in(everywhere, [&](Cell cell, std::int32_t value) {
            cells.push_back(JsonArray{cell.x, cell.y, content(value)});
        });
        return cells;
    };
    JsonArray layers;
    for (const Entity entity : scene.subtree()) {
        if (!scene.look(entity).has_tilemap) continue;
        const Tilemap map = tilemap_of(scene, entity);
        const auto sprite = [&](std::int32_t index) { return Json(map.palette[index].sprite); };
        layers.push_back(JsonObject{{"id", scene.id(entity)},
                                    {"name", scene.name(entity)},
                                    {"z", map.z_index},
                                    {"tileSize", as_float(map.tile_size)},
                                    {"cells", cells_of(map.grid, sprite)}});
    }
    const auto type = [](std::int32_t id) {
        return find_collision_type(id) ? Json(find_collision_type(id)->key) : Json(id);
    };
    JsonArray levels;
    for (const auto& [level, grid] : collision_of(scene).levels)
        levels.push_back(JsonObject{{"level", level}, {"cells", cells_of(grid, type)}});
    return JsonObject{{"layers", std::move(layers)}, {"collision", std::move(levels)}};
}

} // namespace

Tilemap tilemap_of(const Scene& scene, Entity layer) {
    return decode_tilemap(find_component(*scene.components(layer), tilemap_type)->properties);
}

CollisionMap collision_of(const Scene& scene) { return decode_collision(scene.top()["collisionData"].text_or()); }

void add_tile_commands() {
    add_brush_commands(Brushwork::paint, "Paint", "Sets a cell, a rectangle or a list of cells.");
    add_brush_commands(Brushwork::fill, "Fill", "Sets the cells that join one and hold what it holds.");
    add_brush_commands(Brushwork::erase, "Erase", "Empties a cell, a rectangle or a list of cells.");
    const Parameter z{"z", Type::integer, "Its place among layers and sprites; low is drawn first."};
    const Parameter tile_size{"tile-size", Type::number, "The side of a tile, in units."};
    add_command({.id = "prefab.add-layer",
                 .title = "Add Tile Layer",
                 .help = "Adds an empty tile layer above the others.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = {{"name", Type::text, "Its name."}, z, tile_size},
                 .menus = "Scene:5",
                 .icon = "plus",
                 .run = add_layer});
    add_command({.id = "prefab.set-layer",
                 .title = "Change Tile Layer",
                 .help = "Sets a tile layer's z index or tile size.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {layer_parameter(), z, tile_size},
                 .run = set_layer});
    add_command({.id = "prefab.tiles",
                 .title = "List Tiles",
                 .help = "Lists the cells of every tile layer and collision level.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_tiles});
}

} // namespace diorama::prefab
