// An input is the bytes that a layer holds in base64, or else its older form as an object.
#include "target.hpp"

#include "commands/tile_merge.hpp"
#include "drawing/followed_tiles.hpp"
#include "drawing/tile_patch.hpp"
#include "model/patches.hpp"

#include <boost/beast/core/detail/base64.hpp>

namespace diorama::fuzz {
namespace {

namespace base64 = boost::beast::detail::base64;
using prefab::Cell;
using prefab::TileGrid;
using prefab::Tilemap;

std::string in_base64(std::string_view bytes) {
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

std::map<Cell, std::string> sprites_by_cell(const Tilemap& map) {
    std::map<Cell, std::string> sprites;
    map.grid.each_in(prefab::everywhere,
                     [&](Cell cell, std::int32_t tile) { sprites[cell] = map.palette.at(tile).sprite; });
    return sprites;
}

void read_tiles(std::string_view input) {
    const std::string text = in_base64(input);
    for (const Json& layer : {Json(text), unless_refused([&] { return parse_json(input); }).value_or(Json(input))})
        if (const auto map = unless_refused([&] { return prefab::decode_tilemap(layer); }))
            require(sprites_by_cell(prefab::decode_tilemap(Json(encode_tilemap(*map)))) == sprites_by_cell(*map),
                    "every tile reads back");
    if (const auto collision = unless_refused([&] { return prefab::decode_collision(text); })) {
        const std::string written = encode_collision(*collision);
        require(encode_collision(prefab::decode_collision(written)) == written, "collision reads back");
    }
}

const std::vector<prefab::PaintedCell> stroke{{{-40, 3}}, {{0, 3}, 1}, {{2, 2}, 0}, {{99, -99}, 1}};

void paint_tiles(const std::string& text) {
    const std::array<std::string, 2> sprites{"a.png#1", "new.png"};
    const auto patch = unless_refused([&] { return prefab::patch_tiles(text, stroke, sprites); });
    auto map = unless_refused([&] { return prefab::decode_tilemap(Json(text)); });
    if (!patch || !map) return;
    std::map<Cell, std::string> wanted = sprites_by_cell(*map);
    for (const prefab::PaintedCell& painted : stroke) {
        if (painted.value == TileGrid::nothing) wanted.erase(painted.cell);
        else wanted[painted.cell] = sprites[painted.value];
    }
    const TextChange change = prefab::encode_patch(text, patch->splices);
    const std::string after = prefab::ChangedText(text, change.forward).text();
    require(prefab::ChangedText(after, change.inverse).equals(text), "undo restores every byte");
    require(sprites_by_cell(prefab::decode_tilemap(Json(after))) == wanted, "a stroke changes its own tiles alone");
    prefab::ChunkDirectory directory(prefab::ChunkDirectory::Of::layer);
    const auto log = std::make_shared<prefab::TextLog>();
    directory.follow(text, {log, 0});
    for (auto splice = patch->splices.rbegin(); splice != patch->splices.rend(); ++splice)
        log->push_back({splice->offset, splice->removed,
                        prefab::is_shift(splice->inserted) ? splice->removed : splice->inserted.size()});
    follow_tilemap(*map, directory, after, {log, log->size()});
    require(sprites_by_cell(*map) == wanted, "a layer follows its text");
}

void paint_collision(const std::string& text) {
    const auto patch = unless_refused([&] { return prefab::patch_collision(text, 0, stroke); });
    if (!patch || !accepted([&] { prefab::decode_collision(text); })) return;
    prefab::CollisionMap after = prefab::decode_collision(spliced(text, patch->splices));
    for (const prefab::PaintedCell& painted : stroke)
        require(after.level(0).at(painted.cell) == painted.value, "collision is as it was painted");
}

void paint_layer(std::string_view input) {
    paint_tiles(in_base64(input));
    paint_collision(in_base64(input));
}

Inputs tile_seeds() {
    Tilemap tilemap;
    prefab::CollisionMap collision;
    for (const int x : {-40, 0, 1}) {
        tilemap.grid.set({x, 3}, tilemap.palette_index(x == 0 ? "a.png#1" : "é😀.png"));
        collision.level(x / 40).set({x, 3}, 1);
    }
    Inputs seeds{encode_tilemap(tilemap), encode_collision(collision)};
    for (std::string& seed : seeds) seed.resize(base64::decode(seed.data(), seed.data(), seed.size()).first);
    seeds.emplace_back(R"({"tileSize": 1, "zIndex": 2, "chunks": {"0,-1": {"3,4": {"name": "a", "sprite": "a.png#1",
        "solid": true, "ledgeDirection": "UP"}}}})");
    return seeds;
}

constexpr std::string_view between_versions = "\n==\n";

// The input is the base, ours and theirs.
void merge_layers(std::string_view input) {
    std::array<Json, 3> versions;
    for (Json& version : versions) {
        const std::string_view bytes = input.substr(0, input.find(between_versions));
        version = in_base64(bytes);
        input.remove_prefix(std::min(input.size(), bytes.size() + between_versions.size()));
    }
    prefab::TileMerger merger;
    if (const auto merged = merger({.field = "collisionData"}, versions[0], versions[1], versions[2]))
        prefab::decode_collision(text_of(*merged));
    merger.conflicts.clear();
    const auto merged = merger({"a", "", "TilemapRenderer", "properties"}, versions[0], versions[1], versions[2]);
    if (!merged) return;
    auto base = sprites_by_cell(prefab::decode_tilemap(versions[0]));
    auto ours = sprites_by_cell(prefab::decode_tilemap(versions[1]));
    auto theirs = sprites_by_cell(prefab::decode_tilemap(versions[2]));
    auto result = sprites_by_cell(prefab::decode_tilemap(*merged));
    for (const auto& cells : {base, ours, theirs, result})
        for (const auto& [cell, sprite] : cells)
            require(result[cell] == (ours[cell] == base[cell] ? theirs : ours)[cell] ||
                        (result[cell] == ours[cell] && !merger.conflicts.empty()),
                    "a cell is ours, unless they alone painted it");
}

Inputs layer_merge_seeds() {
    Inputs seeds = tile_seeds();
    seeds.pop_back();
    for (std::string& seed : seeds) seed = fmt::format("{0}{1}{0}{1}{0}", seed, between_versions);
    return seeds;
}

} // namespace

Targets tile_targets() {
    return {{"tiles_read", read_tiles, tile_seeds},
            {"tiles_paint", paint_layer, tile_seeds},
            {"tiles_merge", merge_layers, layer_merge_seeds}};
}

} // namespace diorama::fuzz
