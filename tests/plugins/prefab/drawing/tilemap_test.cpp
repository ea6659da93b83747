#include "../model/studio.hpp"
#include "drawing/followed_tiles.hpp"
#include "drawing/tile_patch.hpp"
#include "model/file_change.hpp"
#include "model/patches.hpp"

#include <random>

namespace diorama::prefab::test {
namespace {

using Cells = std::map<Cell, std::string>;

Cells sprites_by_cell(const Tilemap& map) {
    Cells cells;
    map.grid.each_in(everywhere, [&](Cell cell, std::int32_t index) { cells[cell] = map.palette.at(index).sprite; });
    return cells;
}

// Size 0.5, z -2, one solid tile "a" of "t.png#1", at 31, 2 in the chunk -1, 0.
constexpr const char* one_tile = "PwAAAP////4AAAABAAFhAAd0LnBuZyMxAQAAAAAB/////wAAAAAAAAABHwIAAAAA";

TEST(Tilemap, ReadsAndWritesTheGamesBytes) {
    const Tilemap map = decode_tilemap(one_tile);
    EXPECT_EQ(map.tile_size, 0.5);
    EXPECT_EQ(map.z_index, -2);
    EXPECT_EQ(map.palette.at(0).solid, 1);
    EXPECT_EQ(sprites_by_cell(map), (Cells{{{-1, 2}, "t.png#1"}}));
    EXPECT_EQ(encode_tilemap(map), one_tile);
}

TEST(Tilemap, PatchingGivesTheBytesThatEncodingAfreshDoes) {
    std::mt19937 random(7);
    const std::array<std::string, 4> sprites{"a.png#1", "ab.png#2", "abc.png#3", "é.png#4"};
    std::string tiles = one_tile, collision;
    Tilemap followed = decode_tilemap(Json(tiles));
    ChunkDirectory directory(ChunkDirectory::Of::layer);
    const auto log = std::make_shared<TextLog>();
    for (int round = 0; round < 600; ++round) {
        const auto value = static_cast<std::int32_t>(std::min<unsigned>(random() % 8, 4));
        const auto any = [&] { return static_cast<int>(random() % 4) * 23 - 40; };
        std::vector<PaintedCell> stroke(1 + random() % 4);
        for (PaintedCell& painted : stroke) painted = {{any(), any()}, value == 4 ? TileGrid::nothing : value};
        Tilemap map = decode_tilemap(Json(tiles));
        CollisionMap levels = decode_collision(collision);
        bool collision_changes = false;
        for (const auto& [cell, index] : stroke) {
            map.grid.set(cell, index == TileGrid::nothing ? index : map.palette_index(sprites.at(index)));
            collision_changes = levels.level(round % 3).set(cell, index) || collision_changes;
        }
        const std::vector<Splice> splices = patch_tiles(tiles, stroke, std::span(sprites)).splices;
        tiles = patched(tiles, splices);
        for (auto splice = splices.rbegin(); splice != splices.rend(); ++splice)
            log->push_back({splice->offset, splice->removed,
                            is_shift(splice->inserted) ? splice->removed : splice->inserted.size()});
        ASSERT_EQ(tiles, encode_tilemap(map)) << round;
        follow_tilemap(followed, directory, tiles, {log, log->size()});
        ASSERT_EQ(sprites_by_cell(followed), sprites_by_cell(map)) << round;
        collision = spliced(collision, patch_collision(collision, round % 3, stroke).splices);
        ASSERT_TRUE(!collision_changes || collision == encode_collision(levels)) << round;
    }
}

TEST(Tilemap, AStrokeChangesOnlyItsChunksWhateverTheSpellingOfThePadding) {
    Tilemap map;
    for (const Cell cell : cells_between({0, 0}, {127, 127})) map.grid.set(cell, map.palette_index("t.png#10"));
    std::string text = encode_tilemap(map);
    ASSERT_TRUE(text.ends_with("="));
    SceneFile file(
        JsonText::owning(R"({"gameObjects": [{"tiles": ")" + text.substr(0, text.size() - 1) + R"(\u003d"}]})"));
    const Record* record = file.records().front();
    const std::vector<PaintedCell> stroke{{{3, 3}, TileGrid::nothing}, {{-9, 0}, 0}};
    const TilePatch patch = patch_tiles(text, stroke, std::vector<std::string>{"t.png#10"});
    const TextChange change = text_change(file, record, record->node["tiles"], patch.splices);
    EXPECT_LT(change.forward.size(), text.size() / 10);
    EXPECT_EQ(FileChange(file, change.forward).rewritten.at(0).other->node["tiles"].text(),
              spliced(text, patch.splices));
}

TEST(Tilemap, ATileJoinsAndLeavesALargeLayerWithoutATrace) {
    Tilemap map;
    for (const Cell cell : cells_between({0, 0}, {191, 191})) map.grid.set(cell, map.palette_index("t.png#10"));
    const std::string text = encode_tilemap(map);
    for (const std::string sprite : {"a.png#1", "ab.png#1", "abc.png#1"}) {
        const auto paint = [](const std::string& layer, const std::string& with) {
            const TextChange change = encode_patch(layer, patch_tiles(layer, {{{70, 3}, 0}}, {&with, 1}).splices);
            EXPECT_LT(change.forward.size() + change.inverse.size(), layer.size() / 10) << "only one chunk is stored";
            std::string after = ChangedText(layer, change.forward).text();
            EXPECT_TRUE(ChangedText(after, change.inverse).equals(layer));
            return after;
        };
        const std::string painted = paint(text, sprite);
        Tilemap expected = map;
        expected.grid.set({70, 3}, expected.palette_index(sprite));
        EXPECT_TRUE(painted == encode_tilemap(expected)) << sprite;
        EXPECT_TRUE(paint(painted, "t.png#10") == text);
        Tilemap followed = map;
        EXPECT_EQ(replace_tilemap(followed, decode_layer_text(painted)).size(), (Vec2{32, 32}))
            << "only one chunk is drawn again";
    }
}

TEST(Tilemap, WhatCanBePaintedCanBeRead) {
    Tilemap map;
    for (const int far : {-TileGrid::reach, TileGrid::reach - 1}) map.grid.set({far, far}, map.palette_index("a.png"));
    EXPECT_EQ(sprites_by_cell(decode_tilemap(Json(encode_tilemap(map)))), sprites_by_cell(map));
    EXPECT_THAT([] { decode_tilemap(parse_json(R"({"chunks": {"0,-1e6": {"0,0": {}}}})")); }, fails_with("too far"));
    map.palette.front().name = "\xF8";
    EXPECT_THAT([&] { decode_tilemap(Json(encode_tilemap(map))); }, fails_with("not text"));
}

TEST(Tilemap, RandomPaintingSurvivesEncoding) {
    std::mt19937 random(5);
    const std::array<std::string, 4> sprites{"", "a b.png#1", "é.png#2", "🌲.png#3"};
    Tilemap map;
    Cells expected;
    for (int stroke = 0; stroke < 3000; ++stroke) {
        const Cell cell{static_cast<int>(random() % 80) - 40, static_cast<int>(random() % 80) - 40};
        const std::string& sprite = sprites[random() % sprites.size()];
        map.grid.set(cell, sprite.empty() ? TileGrid::nothing : map.palette_index(sprite));
        if (sprite.empty()) expected.erase(cell);
        else expected[cell] = sprite;
    }
    EXPECT_EQ(sprites_by_cell(decode_tilemap(Json(encode_tilemap(map)))), expected);
}

TEST(Tilemap, ErasingAllLeavesAnEmptyLayer) {
    Tilemap map;
    map.grid.set({70, 70}, map.palette_index("a.png"));
    map.grid.set({70, 70}, TileGrid::nothing);
    EXPECT_EQ(encode_tilemap(map), encode_tilemap({}));
}

TEST(Tilemap, ReadsTheOlderObjectForm) {
    const Tilemap map = decode_tilemap(parse_json(
        R"({"zIndex": 3, "chunks": {"-1,1": {"30,0": {"name": "n", "sprite": "t.png#4", "ledgeDirection": "LEFT"}}}})"));
    EXPECT_EQ(map.z_index, 3);
    EXPECT_EQ(map.palette.at(0).ledge, 3);
    EXPECT_EQ(sprites_by_cell(map), (Cells{{{-2, 32}, "t.png#4"}}));
}

TEST(Tilemap, DamageIsRefusedAndNeverMisread) {
    const std::string text = one_tile;
    for (std::size_t size = 0; size < text.size(); ++size)
        EXPECT_THAT([&] { decode_tilemap(Json(text.substr(0, size))); }, fails_with("damaged")) << size;
    EXPECT_THAT([&] { decode_tilemap(Json(text + "AAAA")); }, fails_with("3 unknown bytes"));
    EXPECT_THAT([&] { decode_tilemap("Pw!A"); }, fails_with("character 3"));
    std::size_t refused = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string changed = text;
        changed[at] = 'f';
        try {
            EXPECT_LE(sprites_by_cell(decode_tilemap(Json(changed))).size(), 1);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

TEST(Collision, KeepsLevelsAndUnknownTypes) {
    CollisionMap map;
    map.level(1).set({-33, 4}, 99);
    map.level(0).set({0, 0}, 1);
    CollisionMap read = decode_collision(encode_collision(map));
    EXPECT_EQ(read.levels.front().first, 1);
    EXPECT_EQ(read.level(1).at({-33, 4}), 99);
    EXPECT_EQ(read.level(0).at({-33, 4}), TileGrid::nothing);
}

TEST(TileGrid, ARegionStopsAtWallsAndLimits) {
    TileGrid grid;
    for (const Cell cell : cells_along({2, -5}, {2, 5})) grid.set(cell, 1);
    EXPECT_EQ(grid.region({0, 0}, {{0, 0}, {5, 3}}).size(), 6);
    EXPECT_EQ(grid.region({2, 0}, everywhere).size(), 11);
    EXPECT_THAT([] { cells_between({0, 0}, {5000, 5000}); }, fails_with("at most"));
}

TEST(Tilemap, TheCorpusKeepsEveryTileThroughAnEncoding) {
    const auto corpus = diorama::test::path_from_environment("DIORAMA_TEST_CORPUS");
    if (!corpus) GTEST_SKIP() << "DIORAMA_TEST_CORPUS is not set";
    std::size_t tiles = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(*corpus)) {
        if (!is_scene_path(file)) continue;
        const Json scene = parse_json(read_file(file));
        const std::string_view collision = text_at(scene, "collisionData");
        if (!collision.empty()) {
            EXPECT_LE(encode_collision(decode_collision(collision)).size(), collision.size());
        }
        for (const Json& entity : scene.at("gameObjects").as_array()) {
            const Json* components = find_member(entity, "components");
            for (const Json& component : components ? components->as_array() : JsonArray()) {
                if (!component.at("properties").is_string()) continue;
                const Tilemap map = decode_tilemap(component.at("properties"));
                EXPECT_EQ(sprites_by_cell(decode_tilemap(Json(encode_tilemap(map)))), sprites_by_cell(map));
                tiles += sprites_by_cell(map).size();
            }
        }
    }
    EXPECT_GT(tiles, 1000);
}

} // namespace
} // namespace diorama::prefab::test
