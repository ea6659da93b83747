#include "../model/studio.hpp"
#include "blocks.hpp"
#include "drawing/display.hpp"
#include "drawing/tile_patch.hpp"

#include <random>

namespace diorama::prefab::test {
namespace {

class Drawing : public testing::Test, public Studio {
protected:
    Drawing() {
        write_blocks(folder);
        folder.write("tower.prefab.json", drawn_tower_text());
    }

    Display display_of(const Scene& shown) {
        Display display(std::make_shared<Art>(shown.project()));
        display.update(shown);
        return display;
    }
    static Colour colour_seen(const Display& display, Vec2 point) {
        return display.render(Box::around(point, {0.001, 0.001}), 1, 1, 0, true).at(0, 0);
    }
    static Json block(std::string_view id, int cell, Vec2 at, int z = 0, std::string_view parent = {}) {
        Json record = plain_record(id, id, parent, 0, xyz(at.x, at.y), z);
        properties_in(record, 1)["sprite"] = fmt::format("a.b.Sprite:blocks.png#{}", cell);
        return record;
    }
};

TEST_F(Drawing, SheetsAreCutByTheirMetadata) {
    folder.write("a b.v2.png", encode_png(Bitmap(40, 24)));
    folder.write(".metadata/a b.v2.png.meta",
                 R"({"spriteMode": "MULTIPLE", "pixelsPerUnitOverride": 4, "defaultPivot": {"x": 0, "y": 1},
        "grid": {"spriteWidth": 8, "spriteHeight": 10, "spacingX": 2, "spacingY": 1, "offsetX": 2, "offsetY": 3},
        "sprites": {"5": {"pivot": {"x": 0.25, "y": 0}, "nineSlice": null}}})");
    SpriteLibrary sprites({folder.path(), folder.path()});
    EXPECT_EQ(sprites.sheet("a b.v2.png").cell_count(), 8);
    const Sprite& fifth = *sprites.sprite("x.Sprite:a b.v2.png#5");
    EXPECT_EQ(fifth.source, (Box{{12, 14}, {20, 24}}));
    EXPECT_EQ(fifth.size, (Vec2{2, 2.5}));
    EXPECT_EQ(fifth.pivot, (Vec2{0.25, 0}));
    EXPECT_EQ(sprites.sprite("a b.v2.png#0")->pivot, (Vec2{0, 1}));
    EXPECT_EQ(sprites.sprite("a b.v2.png")->source.size(), (Vec2{40, 24}));
    EXPECT_THAT(sprites.sprite("a b.v2.png#8")->problem, HasSubstr("8 cells"));
    EXPECT_THAT(sprites.sprite("gone.png")->problem, HasSubstr("gone.png"));
    folder.write(".metadata/blocks.png.meta", R"({"grid": {"spriteWidth": "8"}})");
    EXPECT_THAT(sprites.sprite("blocks.png")->problem, HasSubstr("grid.spriteWidth"));
    EXPECT_FALSE(sprites.is_stale());
    folder.write("gone.png", blocks_png());
    EXPECT_TRUE(sprites.is_stale());
}

TEST_F(Drawing, ZThenHeightDecideWhatIsInFront) {
    const Scene& shown = scene({block("high-z", 0, {0, 0.1}, 1), block("low-z", 1, {0, 0}), block("near", 2, {5, 0}),
                                block("far", 3, {5, 0.1})});
    const Display display = display_of(shown);
    EXPECT_EQ(colour_seen(display, {0, 0}), block_colours[0]);
    EXPECT_EQ(colour_seen(display, {5, 0}), block_colours[2]);
    EXPECT_EQ(display.entities_at({5, 0}, true), entities(shown, {"near", "far"}));
}

TEST_F(Drawing, ASpriteIsTintedAndTurnsAboutItsPivot) {
    folder.write(".metadata/blocks.png.meta", R"({"pivotX": 0, "pivotY": 0})");
    Json record = block("a", 0, {1, 1});
    properties_in(record, 0)["localRotation"] = JsonArray{0, 0, 90};
    properties_in(record, 0)["localScale"] = JsonArray{2, 2, 1};
    properties_in(record, 1)["sprite"] = "blocks.png";
    properties_in(record, 1)["tintColor"] = JsonArray{1, 0.5, 1, 1};
    const Display display = display_of(scene(JsonArray(1, record)));
    EXPECT_EQ(colour_seen(display, {0.5, 1.5}), block_colours[2]);
    EXPECT_EQ(colour_seen(display, {0.5, 2.5}), rgb(0xFF80FF));
    EXPECT_EQ(colour_seen(display, {1.5, 1.5}), 0);
}

TEST_F(Drawing, AnInactiveAncestorHidesItsSubtree) {
    Scene& shown = scene(expanded_tower());
    Display display = display_of(shown);
    EXPECT_EQ(colour_seen(display, {0, 1.4}), block_colours[2]);
    edit(shown, [&](SceneEdit& edit) { edit.set_active(shown.at("t-guard"), false); });
    display.update(shown);
    EXPECT_EQ(colour_seen(display, {0, 1.4}), 0);
    EXPECT_EQ(colour_seen(display, {0, 0}), block_colours[0]);
}

TEST_F(Drawing, TilesSortWithSpritesAndIgnoreTheirTransform) {
    Tilemap map{.tile_size = 2, .z_index = 1};
    map.grid.set({-1, 0}, map.palette_index("blocks.png#1"));
    Json layer = plain_record("layer", "Layer", "", 0, xyz(9, 9));
    layer.at("components").at(1) = JsonObject{{"type", tilemap_type}, {"properties", encode_tilemap(map)}};
    const Display display =
        display_of(scene({layer, block("under", 0, {-0.5, 0.5}), block("over", 2, {-1.5, 1.5}, 2)}));
    EXPECT_EQ(colour_seen(display, {-0.5, 0.5}), block_colours[1]);
    EXPECT_EQ(colour_seen(display, {-1.5, 1.5}), block_colours[2]);
    EXPECT_EQ(display.bounds(), (Box{{-2, 0}, {0, 2}}));
}

TEST_F(Drawing, FollowingEditsGivesWhatAFreshDisplayGives) {
    Scene& shown = scene(expanded_tower());
    Scene& prefab = tower();
    Display display = display_of(shown);
    std::mt19937 random(3);
    const auto somewhere = [&] {
        return Vec2{static_cast<double>(random() % 24) / 4 - 3, static_cast<double>(random() % 24) / 4 - 3};
    };
    for (int step = 0; step < 200; ++step) {
        const std::vector<Entity> all = shown.subtree();
        const std::vector<Entity> one{all.empty() ? no_entity : all[random() % all.size()]};
        const unsigned kind = all.empty() ? 0 : random() % 7;
        const TextChange change = edit(kind == 6 ? prefab : shown, [&](SceneEdit& edit) {
            if (kind == 0) edit.place(tower_file(), one[0], somewhere());
            if (kind == 1) edit.remove(one);
            if (kind == 2) edit.set_active(one[0], random() % 4 != 0);
            if (kind == 3) edit.move(one, no_entity, no_entity);
            if (kind == 4) edit.set_pose(one[0], {somewhere(), 30.0 * (random() % 12)});
            if (kind == 5) edit.add_entity("Group", one[0], {{transform_type, JsonObject()}});
            if (kind == 6) edit.set_pose(prefab.at("flag"), {somewhere()});
        });
        if (kind != 6 && step % 5 == 0) apply(shown, change.inverse);
        Tweaks tweaks;
        if (shown.size() != 0) tweaks[shown.first_child(no_entity)] = Pose{somewhere()};
        if (step % 3 == 0) display.update(shown, tweaks);
        display.update(shown);
        const Box area = Box::around({}, {8, 8});
        ASSERT_TRUE(display.render(area, 64, 64, 0, true) == display_of(shown).render(area, 64, 64, 0, true)) << step;
    }
}

TEST_F(Drawing, FollowingAPrefabsValuesGivesWhatAFreshDisplayGives) {
    Scene& shown = scene(expanded_tower());
    Scene& prefab = tower();
    edit(shown, [&](SceneEdit& edit) {
        edit.place(tower_file(), shown.subtree().back(), Vec2{2, 1});
        edit.add_entity("Plume", shown.subtree().at(1), {{transform_type, JsonObject()}});
    });
    Display display = display_of(shown);
    std::mt19937 random(5);
    for (int step = 0; step < 100; ++step) {
        const std::vector<Entity> nodes = prefab.subtree();
        const Entity node = nodes[random() % nodes.size()];
        const int number = static_cast<int>(random() % 4);
        edit(prefab, [&](SceneEdit& edit) {
            if (step % 3 == 0) edit.set_pose(node, {{number / 2.0, 1}, 30.0 * number});
            if (step % 3 == 1) edit.set_active(node, number != 0);
            if (step % 3 == 2)
                edit.set_field(node, "SpriteRenderer", "sprite", Json(fmt::format("blocks.png#{}", number)));
        });
        shown.refresh();
        display.update(shown);
        const Display fresh = display_of(shown);
        const Box area = Box::around({}, {8, 8});
        ASSERT_TRUE(display.render(area, 64, 64, 0, true) == fresh.render(area, 64, 64, 0, true)) << step;
        for (const Entity entity : shown.subtree()) ASSERT_EQ(display.pose(entity), fresh.pose(entity)) << step;
    }
}

TEST_F(Drawing, APreviewInSmallStepsEndsAsTheEditWouldAndLeavesNoTrace) {
    JsonArray records;
    for (int index = 0; index < 400; ++index) {
        const std::string id = std::to_string(index);
        records.push_back(block(id, 1, {index % 20 * 2.0, std::floor(index / 20.0) * 2}));
        records.push_back(block(id + "-top", 2, {0.25, 0.25}, 1, id));
    }
    Scene& shown = scene(records);
    const std::vector<Entity> roots = shown.children(no_entity);
    const auto picture = [](const Display& display) {
        return display.render({{-2, -2}, {42, 42}}, 176, 176, 0, false);
    };
    const Bitmap before = picture(display_of(shown));
    for (const FieldTweak& last :
         {FieldTweak{"Transform", "localRotation", vector_value({}, 40), 2},
          FieldTweak{"Transform", "localScale", xyz(2, 1), 0}, FieldTweak{"SpriteRenderer", "zIndex", Json(3)}}) {
        Display display = display_of(shown);
        const auto step = [&](const FieldTweak& tweak) {
            return display.preview(shown, roots, tweak, {{0, 0}, {40, 20}}, Deadline());
        };
        EXPECT_FALSE(step({last.component, last.field, last.axis ? vector_value({9, 9}, 9) : Json(-9), last.axis}));
        while (!step(last)) {
        }
        const Bitmap previewed = picture(display);
        EXPECT_FALSE(previewed == before) << last.field;
        display.end_preview();
        display.update(shown);
        EXPECT_TRUE(picture(display) == before) << last.field;

        SceneEdit edit(shown);
        for (const Entity root : roots) edit.set_field(root, last.component, last.field, last.value);
        const TextChange change = edit.change();
        apply(shown, change.forward);
        EXPECT_TRUE(picture(display_of(shown)) == previewed) << last.field;
        apply(shown, change.inverse);
    }
}

TEST_F(Drawing, FineTilesAndSketchesGiveThePicturesOfWholeTiles) {
    Tilemap map;
    for (const Cell cell : cells_between({-40, -40}, {39, 39}))
        map.grid.set(cell, map.palette_index(fmt::format("blocks.png#{}", (cell.x * 7 + cell.y + 400) % 3)));
    const JsonObject tiles{{"type", tilemap_type}, {"properties", encode_tilemap(map)}};
    const Scene& shown =
        open("main.scene", scene_text(records_of({JsonObject{{"id", "l"}, {"components", JsonArray{tiles}}}})));
    Display display = display_of(shown);
    const Box area = Box::around({}, {50, 50});
    const Bitmap fine = display.render(area, 100, 100, 0, false);
    const Bitmap coarse = display.render(area, 500, 500, 0, false);
    for (int y = 0; y < fine.height; ++y)
        for (int x = 0; x < fine.width; ++x) ASSERT_EQ(fine.at(x, y), coarse.at(x * 5 + 2, y * 5 + 2)) << x << ' ' << y;

    display.sketch(shown.at("l"),
                   std::vector<TileStroke>{{{45, 0}, "blocks.png#3"}, {{0, 0}, ""}, {{45, 0}, "blocks.png#0"}});
    EXPECT_EQ(colour_seen(display, {45.5, 0.5}), block_colours[0]);
    display.forget_sketch();
    EXPECT_TRUE(display.render(area, 100, 100, 0, false) == fine);
}

TEST_F(Drawing, ASpriteBetweenTwoPixelsStillShows) {
    const Display display = display_of(scene(JsonArray(1, block("a", 2, {0.5, 0.5}))));
    const Bitmap picture = display.render(Box::around({}, {10, 10}), 2, 2, 0, false);
    EXPECT_EQ(picture.pixels, (std::vector<Colour>{0, block_colours[2], 0, 0}));
}

Box placed_box(std::string_view transform, const UiBox& parent = {}) {
    return place_ui(parse_json(transform), parent).patch().bounds();
}

TEST(UiLayout, AnchorsPivotsAndPercentages) {
    EXPECT_EQ(
        placed_box(R"({"anchor": [1, 1], "pivot": [1, 1], "localPosition": [-25, -25], "width": 128, "height": 40})"),
        (Box{{487, 415}, {615, 455}}));
    EXPECT_EQ(
        placed_box(R"({"widthMode": "PERCENT", "widthPercent": 50, "offsetYMode": "PERCENT", "offsetYPercent": 25})"),
        (Box{{0, 120}, {320, 220}}));
    EXPECT_EQ(placed_box(R"({"anchor": [0.5, 0.5], "pivot": [0.5, 0.5], "localScale": [2, 1]})"),
              (Box{{220, 190}, {420, 290}}));
    EXPECT_EQ(
        placed_box(R"({"widthMode": "PERCENT", "heightMode": "PERCENT", "localPosition": [9, 9], "anchor": [1, 0]})",
                   {{10, 20}, {30, 40}}),
        (Box{{10, 20}, {40, 60}}));
}

TEST(UiLayout, GroupsArrangeTheirChildren) {
    const std::vector<Json> children(3, parse_json(R"({"width": 20, "height": 10})"));
    const auto last_slot = [&](Arrangement arrangement, std::string_view group) {
        return arrange_ui(arrangement, parse_json(group), {100, 60}, children).back();
    };
    EXPECT_EQ(last_slot(Arrangement::column, R"({"paddingTop": 5, "spacing": 2, "childAlignment": "CENTER"})"),
              (Box{{40, 29}, {60, 39}}));
    EXPECT_EQ(
        last_slot(Arrangement::row, R"({"spacing": 5, "childForceExpandWidth": true, "childAlignment": "BOTTOM"})"),
        (Box{{70, 50}, {100, 60}}));
    EXPECT_EQ(last_slot(Arrangement::grid, R"({"cellWidth": 40, "cellHeight": 20, "spacing": 4})"),
              (Box{{0, 24}, {40, 44}}));
}

TEST(UiLayout, NineSlicesKeepTheirBorders) {
    const Sprite sprite{.source = {{0, 0}, {16, 16}}, .border_before = {4, 2}, .border_after = {4, 6}};
    DrawList quads;
    draw_ui_image(quads, {.size = {128, 64}}, JsonObject{{"imageType", "SLICED"}}, &sprite);
    ASSERT_EQ(quads.size(), 9);
    EXPECT_EQ(quads[8].patch.bounds(), (Box{{124, 58}, {128, 64}}));
    EXPECT_EQ(quads[4].source, (Box{{4, 2}, {12, 10}}));
}

TEST_F(Drawing, TextWrapsAndFitsItsBox) {
    Lettering lettering(folder.path());
    const auto size_of = [&](JsonObject properties) {
        properties["text"] = "Café au lait, s'il vous plaît";
        properties["fontPath"] = "blocks.png";
        return lettering.set(properties, {100, 30})->size;
    };
    EXPECT_GT(size_of({}).x, 200);
    EXPECT_LE(size_of({{"wordWrap", true}}).x, 101);
    EXPECT_GT(size_of({{"wordWrap", true}}).y, 2 * size_of({}).y);
    EXPECT_LE(size_of({{"autoFit", true}, {"minFontSize", 2}, {"maxFontSize", 72}}).x, 100);
}

TEST_F(Drawing, FollowingStrokesGivesWhatDecodingAllGives) {
    Tilemap map;
    CollisionMap walls;
    for (const Cell cell : cells_between({0, 0}, {69, 69})) {
        map.grid.set(cell, map.palette_index("blocks.png#0"));
        for (const int level : {0, 1}) walls.level(level).set(cell, 1);
    }
    JsonObject record = plain_record("l", "Layer");
    record["components"].as_array().at(1) = JsonObject{{"type", tilemap_type}, {"properties", encode_tilemap(map)}};
    Scene& shown =
        open("a.scene",
             to_json(JsonObject{{"gameObjects", records_of({record})}, {"collisionData", encode_collision(walls)}}));
    Display display = display_of(shown);
    FollowedCollision collision;
    const auto cells_of = [](const TileGrid& grid) {
        std::map<Cell, std::int32_t> cells;
        grid.each_in(everywhere, [&](Cell cell, std::int32_t value) { cells[cell] = value; });
        return cells;
    };
    const std::array<std::string, 3> sprites{"blocks.png#0", "blocks.png#1", "blocks.png#2"};
    std::mt19937 random(6);
    for (int step = 0; step < 150; ++step) {
        const auto any = [&] { return static_cast<int>(random() % 5) * 34 - 34; };
        const std::vector<PaintedCell> stroke{{{any(), any()}, static_cast<std::int32_t>(random() % 4) - 1}};
        const Record* layer = shown.record(shown.at("l"));
        const JsonNode tiles = layer_text_in(layer->node), stored = shown.top()["collisionData"];
        const std::array changes{
            text_change(shown.file(), layer, tiles, patch_tiles(tiles.text(), stroke, sprites).splices),
            text_change(shown.file(), nullptr, stored, patch_collision(stored.text(), step % 2, stroke).splices)};
        for (const TextChange& change : changes) {
            apply(shown, change.forward);
            if (step % 5 == 0) apply(shown, change.inverse);
        }
        if (step % 4 == 0) edit(shown, [&](SceneEdit& edit) { edit.set_name(shown.at("l"), std::to_string(step)); });
        if (step % 3 == 0) continue;
        display.update(shown);
        const Display fresh = display_of(shown);
        const TileLayer &followed = *display.layer(shown.at("l")), &decoded = *fresh.layer(shown.at("l"));
        ASSERT_TRUE(cells_of(followed.map.grid) == cells_of(decoded.map.grid)) << step;
        ASSERT_EQ(followed.map.palette, decoded.map.palette) << step;
        ASSERT_EQ(followed.bounds, decoded.bounds) << step;
        collision.follow(shown.top()["collisionData"], shown.file().mark_of(nullptr));
        CollisionMap levels = decode_collision(shown.top()["collisionData"].text());
        for (const auto& [level, grid] : collision.map().levels)
            ASSERT_TRUE(cells_of(grid) == cells_of(levels.level(level))) << step;
        ASSERT_EQ(collision.map().levels.size(), 2U);
    }
    EXPECT_GT(shown.file().mark_of(nullptr).count, 50U) << "strokes are made in place";
}

TEST_F(Drawing, FollowingEditsOfUiGivesWhatAFreshDisplayGives) {
    Scene& shown = scene({});
    Display display = display_of(shown);
    std::mt19937 random(5);
    const auto any_components = [&] {
        Components components{
            {"UITransform", JsonObject{{"width", 20 + random() % 90}, {"height", 20 + random() % 90}}},
            {"UIPanel", JsonObject{{"color", JsonArray{1, 0, 0, 1}}}}};
        if (random() % 3 == 0) components.push_back({"UIVerticalLayoutGroup", JsonObject{{"spacing", 4}}});
        return random() % 8 == 0 ? Components{{transform_type, JsonObject()}} : components;
    };
    std::size_t compared = 0;
    for (int step = 0; step < 1500; ++step) {
        const std::vector<Entity> all = shown.subtree();
        const auto any = [&] { return all.empty() || random() % 8 == 0 ? no_entity : all[random() % all.size()]; };
        const std::vector<Entity> one{any()};
        const Entity other = any();
        const unsigned kind = one[0] == no_entity ? 0 : random() % 7;
        const bool is_ui = kind != 0 && shown.look(one[0]).is_ui;
        const TextChange change = edit(shown, [&](SceneEdit& edit) {
            if (kind <= 1 && all.size() < 40) edit.add_entity("Part", other, any_components());
            if (kind == 2 && shown.subtree(one[0]).size() < 4) edit.remove(one);
            if (kind == 3) edit.set_active(one[0], random() % 4 != 0);
            if (kind == 4 && other != no_entity && std::ranges::count(shown.subtree(one[0]), other) == 0)
                edit.move(one, shown.parent(other), other);
            if (kind == 5 && is_ui) edit.set_field(one[0], "UITransform", "height", 20 + random() % 90);
            if (kind == 6 && find_component(*shown.components(one[0]), "UIVerticalLayoutGroup"))
                edit.set_field(one[0], "UIVerticalLayoutGroup", "enabled", random() % 2 == 0);
        });
        if (change && step % 5 == 0) apply(shown, change.inverse);
        if (random() % 2 == 0) display.follow(shown);
        if (random() % 2 == 0) continue;
        display.update(shown);
        const Display fresh = display_of(shown);
        for (const Entity entity : shown.subtree()) ASSERT_EQ(display.pose(entity), fresh.pose(entity)) << step;
        const auto bounds_of = [](const Quad& quad) { return quad.patch.bounds(); };
        ASSERT_TRUE(std::ranges::equal(display.ui_quads(), fresh.ui_quads(), {}, bounds_of, bounds_of)) << step;
        compared += fresh.ui_quads().size();
    }
    EXPECT_GT(compared, 5000U);
}

TEST_F(Drawing, UiIsLaidOverTheCamerasFrame) {
    const Scene& shown =
        open("ui.scene", R"({"version": 4, "camera": {"position": [100, 0, 0], "orthographicSize": 3}, "gameObjects": [
        {"id": "panel", "components": [{"type": "UITransform", "properties": {"width": 320, "height": 240}},
                                       {"type": "UIPanel", "properties": {"color": [0, 0, 1, 1]}}]}]})");
    const Display display = display_of(shown);
    EXPECT_EQ(colour_seen(display, {96.1, 2.9}), block_colours[2]);
    EXPECT_EQ(colour_seen(display, {100.1, 2.9}), 0);
    EXPECT_EQ(display.entities_at({97, 1}, true), entities(shown, {"panel"}));
}

} // namespace
} // namespace diorama::prefab::test
