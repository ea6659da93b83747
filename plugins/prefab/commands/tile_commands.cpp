#include "drawing/tile_patch.hpp"
#include "model/pace.hpp"
#include "model/patches.hpp"
#include "result_text.hpp"
#include "scenery.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

enum class Brushwork { paint, fill, erase };

// Behind sprites, whose z is 0 unless set.
constexpr int first_layer_z = -10;

Cell checked_cell(Vec2 point, std::string_view parameter) {
    if (std::max(std::abs(point.x), std::abs(point.y)) >= TileGrid::reach)
        fail_usage("--{} must be less than {} from the origin", parameter, TileGrid::reach);
    return TileGrid::cell_at(point);
}

Cell cell_argument(const Call& call, std::string_view name) { return checked_cell(pair_argument(call, name), name); }

const std::set<Entity>& tile_layers(const Call& call) { return call.editor<SceneEditor>().tile_layers(); }

Entity layer_of(const Call& call) {
    const Scene& scene = scene_of(call);
    if (!call.has("layer")) {
        std::vector<Entity> layers = call.editor<SceneEditor>().selected_entities();
        std::erase_if(layers, [&](Entity entity) { return !scene.look(entity).has_tilemap; });
        if (layers.size() != 1) fail_usage("--layer is required unless one tile layer is selected");
        return layers.front();
    }
    const std::string wanted = call.text("layer");
    if (const Entity named = scene.find(wanted); named != no_entity && scene.look(named).has_tilemap) return named;
    std::vector<Entity> layers;
    std::ranges::copy_if(tile_layers(call), std::back_inserter(layers),
                         [&](Entity entity) { return scene.name(entity) == wanted; });
    if (layers.empty()) fail("No tile layer has the id or name \"{}\"", wanted);
    if (layers.size() > 1) fail("{} tile layers are called \"{}\"; give the id of one", layers.size(), wanted);
    return layers.front();
}

// Absent unless the layer is a plain entity's and is stored as text.
JsonNode own_layer_text(const Scene& scene, Entity layer) {
    return scene.role(layer) == Role::plain ? layer_text_in(scene.stored(layer)) : JsonNode();
}

ChunkDirectory& chunks_of(const Call& call, Entity layer) { return call.editor<SceneEditor>().chunks_of(layer); }

// Its settings, and with `whole` its cells too. Nothing if it is damaged.
std::optional<Tilemap> readable_layer(const Call& call, Entity layer, bool whole) try {
    const Scene& scene = scene_of(call);
    return own_layer_text(scene, layer) && !whole ? chunks_of(call, layer).head() : tilemap_of(scene, layer);
} catch (const Error&) {
    return {};
}

void store_tilemap(const Call& call, Entity layer, std::string_view text) {
    SceneEdit edit(scene_of(call));
    edit.set_properties(layer, tilemap_type, Json(text));
    commit(call, edit);
}

void splice_text(const Call& call, const Record* record, JsonNode text, std::vector<Splice> splices) {
    if (const TextChange change = text_change(scene_of(call).file(), record, text, std::move(splices)))
        call.document().edit(change.forward, change.inverse);
}

// A fill in the open stops at the edge of what the scene holds and the camera sees.
std::vector<Cell> filled_cells(const Call& call, const TileGrid& grid, double cell_size) {
    const Scene& scene = scene_of(call);
    const Cell at = cell_argument(call, "at");
    if (grid.at(at) != TileGrid::nothing) return grid.region(at, everywhere);
    Box world = Camera::of(scene, SpriteLibrary(ArtFolders::of(scene.project())).settings()).frame();
    for (const Entity layer : tile_layers(call)) {
        const std::optional<Tilemap> map = readable_layer(call, layer, true);
        const Box cells = map ? map->grid.extent() : Box();
        if (!cells.empty()) world.add(Box{cells.min * map->tile_size, cells.max * map->tile_size});
    }
    Box limits{world.min / cell_size, world.max / cell_size};
    limits.add(grid.extent());
    std::vector<Cell> cells = grid.region(at, limits);
    if (cells.empty()) fail("The cell {}, {} is outside the map and the camera, so a fill would never end", at.x, at.y);
    return cells;
}

// The cells that the call names. `value_of` takes a cell's own third element, or else null.
std::vector<PaintedCell> stroke_of(const Call& call, Brushwork work, const std::function<std::vector<Cell>()>& fill,
                                   const std::function<std::int32_t(const Json&)>& value_of) {
    const auto value = [&](const Json& own) { return work == Brushwork::erase ? TileGrid::nothing : value_of(own); };
    std::vector<PaintedCell> stroke;
    if (call.has("cells")) {
        const auto require = [](bool condition) {
            if (!condition) fail_usage("--cells must be a list such as [[0, 0], [1, 0]]");
        };
        require(call.json("cells").is_array());
        Pace pace(call.list("cells").size());
        for (const Json& entry : call.list("cells")) {
            pace.step();
            const JsonArray* parts = entry.if_array();
            require(parts && parts->size() >= 2 && entry.at(0).is_number() && entry.at(1).is_number());
            stroke.push_back({checked_cell({number_of(entry.at(0)), number_of(entry.at(1))}, "cells"),
                              value(parts->size() > 2 ? entry.at(2) : Json())});
        }
        return stroke;
    }
    const std::int32_t shared = value(Json());
    const Cell at = cell_argument(call, "at");
    const std::vector<Cell> cells =
        work == Brushwork::fill ? fill() : cells_between(at, call.has("to") ? cell_argument(call, "to") : at);
    stroke.reserve(cells.size());
    for (const Cell cell : cells) stroke.push_back({cell, shared});
    return stroke;
}

Json brush_tiles(const Call& call, Brushwork work) {
    const Scene& scene = scene_of(call);
    const Entity layer = layer_of(call);
    SpriteLibrary library(ArtFolders::of(scene.project()));
    std::vector<std::string> sprites;
    std::map<std::string, std::int32_t> indices; // as given
    const auto index_of = [&](const Json& own) {
        const auto [known, is_new] =
            indices.try_emplace(own.is_null() ? call.text("sprite") : std::string(text_of(own)), sprites.size());
        if (!is_new) return known->second;
        const Sprite* sprite = library.sprite(sprites.emplace_back(SpriteReference(known->first).bare()));
        if (!sprite) fail_usage("--sprite must name a sprite, such as sprites/terrain.png#3");
        if (!sprite->problem.empty()) throw Error(sprite->problem);
        return known->second;
    };
    const JsonNode own = own_layer_text(scene, layer);
    const auto fill = [&] {
        if (auto cells =
                own ? small_region(own.text(), chunks_of(call, layer), 0, cell_argument(call, "at")) : std::nullopt)
            return std::move(*cells);
        const Tilemap map = tilemap_of(scene, layer);
        return filled_cells(call, map.grid, map.tile_size);
    };
    std::vector<PaintedCell> stroke = stroke_of(call, work, fill, index_of);

    const std::string encoded = own ? "" : encode_tilemap(tilemap_of(scene, layer));
    TilePatch patch =
        patch_tiles(own ? own.text() : encoded, std::move(stroke), sprites, own ? &chunks_of(call, layer) : nullptr);
    if (own) splice_text(call, scene.record(layer), own, std::move(patch.splices));
    else if (patch.changed != 0) store_tilemap(call, layer, patched(encoded, patch.splices));
    return JsonObject{{"changed", patch.changed}};
}

Json brush_collision(const Call& call, Brushwork work) {
    const Scene& scene = scene_of(call);
    const int level = call.integer("level");
    const auto type = [&](const Json&) {
        return std::ranges::find(collision_types(), call.text("type"), &CollisionType::key)->id;
    };
    const JsonNode stored = scene.top()["collisionData"];
    const auto fill = [&] {
        auto cells = small_region(stored.text_or(), chunks_of(call, no_entity), level, cell_argument(call, "at"));
        return cells ? std::move(*cells) : filled_cells(call, collision_of(scene).level(level), 1);
    };
    const std::vector<PaintedCell> stroke = stroke_of(call, work, fill, type);
    TilePatch patch = patch_collision(stored.text_or(), level, stroke, &chunks_of(call, no_entity));
    if (stored.is_text()) {
        splice_text(call, nullptr, stored, std::move(patch.splices));
    } else if (patch.changed != 0) {
        SceneEdit edit(scene);
        edit.set_top("collisionData", Json(spliced({}, patch.splices)));
        commit(call, edit);
    }
    return JsonObject{{"changed", patch.changed}};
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
    if (call.has("tile-size")) map.tile_size = static_cast<float>(number_argument(call, "tile-size", 0.001, 10000));
}

Json add_layer(Call& call) {
    const Scene& scene = scene_of(call);
    const std::set<Entity>& layers = tile_layers(call);
    Tilemap map{.z_index = first_layer_z};
    for (const Entity layer : layers) {
        if (const std::optional<Tilemap> other = readable_layer(call, layer, false))
            map.z_index = std::max(map.z_index, std::min(other->z_index, INT32_MAX - 1) + 1);
    }
    read_layer_settings(call, map);

    Component tiles = scene.project().catalogue().make(tilemap_type);
    tiles.properties = encode_tilemap(map);
    const std::string name = call.has("name") ? call.text("name") : fmt::format("Layer {}", layers.size() + 1);
    SceneEdit edit(scene);
    const std::string id = edit.add_entity(name, no_entity, {scene.project().catalogue().make("Transform"), tiles});
    commit(call, edit);
    call.editor<SceneEditor>().select({id});
    return JsonObject{{"id", id}};
}

Json set_layer(Call& call) {
    const Entity layer = layer_of(call);
    const Scene& scene = scene_of(call);
    const JsonNode own = own_layer_text(scene, layer);
    Tilemap map = own ? chunks_of(call, layer).head() : tilemap_of(scene, layer);
    const std::pair before{map.z_index, map.tile_size};
    read_layer_settings(call, map);
    if (std::pair{map.z_index, map.tile_size} != before) {
        if (own) splice_text(call, scene.record(layer), own, patch_settings(own.text(), map));
        else store_tilemap(call, layer, encode_tilemap(map));
    }
    return JsonObject{{"z", map.z_index}, {"tileSize", as_float(map.tile_size)}};
}

Json list_tiles(Call& call) {
    const Scene& scene = scene_of(call);
    ResultText result;
    const auto add_cells = [&](const TileGrid& grid, const std::function<Json(std::int32_t)>& content) {
        std::map<std::int32_t, std::string> endings;
        result.open_list("cells");
        Pace pace(grid.chunks().size() * TileGrid::side * TileGrid::side);
        grid.each_in(everywhere, [&](Cell cell, std::int32_t value) {
            pace.step();
            std::string& ending = endings[value];
            if (ending.empty()) ending = to_json(content(value));
            result.open_list();
            result.add({}, cell.x);
            result.add({}, cell.y);
            result.start({}) += ending;
            result.close_list();
        });
        result.close_list();
    };
    result.open_list("layers");
    const std::set<Entity>& all = tile_layers(call);
    for (const Entity entity : scene.subtree()) {
        if (!all.contains(entity)) continue;
        const Tilemap map = tilemap_of(scene, entity);
        result.open_object();
        result.add_text("id", scene.id(entity));
        result.add_text("name", scene.name(entity));
        result.add("z", map.z_index);
        result.add("tileSize", as_float(map.tile_size));
        add_cells(map.grid, [&](std::int32_t index) { return Json(map.palette[index].sprite); });
        result.close_object();
    }
    result.close_list();
    result.open_list("collision");
    for (const auto& [level, grid] : collision_of(scene).levels) {
        result.open_object();
        result.add("level", level);
        add_cells(grid, [](std::int32_t id) {
            return find_collision_type(id) ? Json(find_collision_type(id)->key) : Json(id);
        });
        result.close_object();
    }
    result.close_list();
    call.set_result_text(result.finish());
    return {};
}

} // namespace

Tilemap tilemap_of(const Scene& scene, Entity layer) {
    if (const JsonNode own = own_layer_text(scene, layer)) return decode_layer_text(own.text());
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
