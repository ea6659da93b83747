#include "props_window.hpp"

namespace diorama::props::samples {
namespace {

TEST_F(PropsWindow, DrawsAConcavePropWithAHoleAndFindsItsThumbnail) {
    open_prop("");
    window->click("Prop/Polygon Tool");
    for (const Vec2 at : Loop{{-120, -120}, {-40, -120}, {-40, 0}, {120, 0}, {120, 120}, {-120, 120}, {-120, -120}})
        click_canvas(at.x, at.y);
    const double whole = area();
    window->press("H");
    for (const Vec2 at : Loop{{-40, 30}, {40, 30}, {40, 90}, {-40, 90}}) click_canvas(at.x, at.y);
    window->press("Enter");
    EXPECT_NEAR(area() / whole, 0.875, 0.01);
    EXPECT_TRUE(window->has("Prop/Centre of Mass"));
    window->press("Ctrl+Z");
    EXPECT_EQ(area(), whole);
    window->press("Ctrl+Shift+Z");

    const Prop prop = saved();
    ASSERT_EQ(prop.shapes.size(), 1U);
    ASSERT_EQ(prop.shapes[0].loops.size(), 2U);
    EXPECT_EQ(prop.shapes[0].loops[0].size(), 6U);
    EXPECT_TRUE(eventually([&] { return colour_in("Props/Thing", {0.28, 0.25}) == materials[0].colour; }));
    EXPECT_NE(colour_in("Props/Thing", {0.5, 0.56}), materials[0].colour);
    EXPECT_NE(colour_in("Props/Thing", {0.65, 0.2}), materials[0].colour);
}

TEST_F(PropsWindow, EditsVerticesAndShapesByDragging) {
    open_prop(R"({"name": "Slab", "points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]})");
    window->drag("Prop/Slab", {40, 0});
    EXPECT_GT(saved().shapes[0].position.x, 0.1);
    window->press("Ctrl+Z");
    EXPECT_EQ(saved().shapes[0].position.x, 0);

    window->drag("Prop/Vertex 3", {-40, 0});
    EXPECT_LT(area(), 3.9);
    window->drag("Prop/Edge 1", {0, -30});
    EXPECT_EQ(saved().shapes[0].loops[0].size(), 5U);
    window->click("Prop/Vertex 2");
    window->press("Delete");
    window->click("Prop/Edge 2");
    const Loop points = saved().shapes[0].loops[0];
    ASSERT_EQ(points.size(), 5U);
    EXPECT_EQ(points[1], (Vec2{1, -1}));
    EXPECT_EQ(points[2].y, 0);

    window->double_click("Prop/Vertex 3");
    EXPECT_EQ(saved().shapes[0].loops[0].size(), 4U);

    window->press("E");
    window->drag("Prop/Rotate", {-30, -50}, {{"keys", "Ctrl"}});
    const double rotation = saved().shapes[0].rotation;
    EXPECT_NE(rotation, 0);
    EXPECT_EQ(std::fmod(rotation, 15), 0);

    window->enter("Inspector/Mass", "7");
    window->click("Inspector/Material");
    window->click("Rubber");
    window->enter("Inspector/Fill/Hex", "#3366cc");
    const Prop prop = saved();
    EXPECT_EQ(prop.mass, 7);
    EXPECT_EQ(prop.material->id, "rubber");
    EXPECT_EQ(colour_in("Prop/Slab", {0.45, 0.4}), rgb(0x3366CC));
    EXPECT_TRUE(window->shows("7 kg"));
}

TEST_F(PropsWindow, SelectsMovesAndDeletesSeveralVertices) {
    open_prop(R"({"name": "Slab", "points": [[-1, -1], [1, -1], [1, 1], [0, 1.2], [-1, 1]], "scale": [-2, 1],
                  "holes": [[[0.2, 0.2], [0.8, 0.2], [0.8, 0.6]]]})");
    const auto vertices = [&] {
        const JsonObject selection = window->run("edit.selection").at("selection").as_object();
        return selection.contains("vertices") ? to_json(selection.at("vertices")) : "";
    };
    window->click("Shapes/Slab");
    window->click("Prop/Vertex 1");
    window->click("Prop/Vertex 2", {{"keys", "Shift"}});
    window->click("Prop/Vertex 3", {{"keys", "Ctrl"}});
    EXPECT_EQ(vertices(), R"(["0","1","2"])");
    window->click("Prop/Vertex 5", {{"keys", "Shift"}, {"count", 2}});
    window->click("Prop/Vertex 3", {{"keys", "Shift"}});
    EXPECT_EQ(vertices(), R"(["0","1"])");

    window->drag("Prop/Vertex 2", {10, -40}, {{"keys", "Shift"}});
    Loop points = saved().shapes[0].loops[0];
    ASSERT_EQ(points.size(), 5U);
    EXPECT_GT(points[0].y, -0.95);
    EXPECT_EQ(points[1], (Vec2{1, points[0].y}));
    EXPECT_EQ(points[2], (Vec2{1, 1}));
    window->press("Ctrl+Z");
    window->press("Right");
    EXPECT_EQ(saved().shapes[0].loops[0][1], (Vec2{0.995, -1}));
    window->click("Prop/Vertex 1");
    EXPECT_EQ(vertices(), R"(["0"])");

    // A box from outside takes the top three, and not the shape.
    window->drag_to("Prop/Vertex 3", "Prop/Vertex 5",
                    {{"offset", JsonArray{-20, -70}}, {"to-at", JsonArray{1.5, 1.5}}});
    EXPECT_EQ(vertices(), R"(["2","3","4"])");
    EXPECT_TRUE(window->shows("3 vertices"));
    window->click("Inspector/Align Bottom");
    window->enter("Inspector/Size/X", "2");
    points = saved().shapes[0].loops[0];
    EXPECT_EQ(Loop(points.begin() + 2, points.end()), (Loop{{0.5, 1}, {0, 1}, {-0.5, 1}}));
    window->press("W");
    window->drag("Prop/Move Y", {0, -20});
    window->press("Q");
    EXPECT_GT(saved().shapes[0].loops[0][3].y, 1.05);
    EXPECT_EQ(saved().shapes[0].position, Vec2());

    window->click("Prop/Hole 1 Vertex 1");
    window->press("Ctrl+A");
    window->click("Prop/Vertex 4", {{"keys", "Shift"}});
    EXPECT_EQ(vertices(), R"(["3","1/0","1/1","1/2"])");
    window->press("Delete");
    EXPECT_EQ(vertices(), "");
    const Loops left = saved().shapes.at(0).loops;
    ASSERT_EQ(left.size(), 1U);
    EXPECT_EQ(left[0].size(), 4U);
    window->press("Ctrl+Z");
    EXPECT_EQ(point_count(saved().shapes[0].loops), 8U);
}

TEST_F(PropsWindow, RoundsTheSelectedCorners) {
    open_prop(R"({"points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]})");
    window->run("props.select", {{"shapes", "0"}, {"vertices", "2,3"}});
    window->press("Shift+O");
    window->type("0.5");
    window->press("Enter");
    EXPECT_NEAR(area(), 3.5 + std::numbers::pi / 8, 0.01);
}

TEST_F(PropsWindow, AltReachesBehindAndDragsACopyAndATinyShapeDragsWhole) {
    open_prop(
        R"({"name": "Back", "type": "rectangle", "size": [4, 4]}, {"name": "Door", "type": "rectangle", "size": [2, 2]},
                 {"name": "Knob", "type": "circle", "radius": 0.03, "position": [1.5, 1.5]})");
    window->click("Prop/Knob");
    window->drag("Prop/Knob", {0, 40});
    const Shape knob = saved().shapes[2];
    EXPECT_EQ(knob.radius, 0.03);
    EXPECT_LT(knob.position.y, 1.4);

    for (const char* row : {"Shapes/Door", "Shapes/Back", "Shapes/Door"}) {
        window->click("Prop/Door", {{"keys", "Alt"}});
        EXPECT_EQ(window->widget(row).at("selected"), true) << row;
    }
    window->drag("Prop/Door", {50, 0}, {{"keys", "Alt"}});
    const Prop prop = saved();
    ASSERT_EQ(prop.shapes.size(), 4U);
    EXPECT_EQ(prop.shapes[1].position, Vec2());
    EXPECT_GT(prop.shapes[2].position.x, 0.2);
}

TEST_F(PropsWindow, DrawsAnEllipseAndDuplicatesItOnTheGrid) {
    open_prop("");
    window->press("Shift+G");
    window->enter("Prop/Grid Step", "0.25");
    window->press("O");
    window->drag("Prop/Canvas", {180, 60}, {{"keys", "Shift"}});
    window->press("Ctrl+D");
    const Prop prop = saved();
    const Shape& ellipse = prop.shapes.at(1);
    EXPECT_GT(ellipse.scale.x, 2 * ellipse.scale.y);
    EXPECT_NEAR(ellipse.scale.x * ellipse.scale.y, 1, 0.01);
    EXPECT_EQ(ellipse.position, (Vec2{0.25, -0.25}));
}

TEST_F(PropsWindow, OffersManyColoursAndTheOutlineOfAMixedSelection) {
    std::string shapes = R"({"type": "circle", "radius": 1})";
    for (int shade = 1; shade < 16; ++shade)
        shapes += fmt::format(R"(, {{"type": "circle", "radius": 1, "fill": "#{:x}00", "outline": "#00f"}})", shade);
    open_prop(shapes);
    window->press("Ctrl+A");
    window->click("Inspector/" + colour_text(rgb(0xFF0000)));
    window->click("Inspector/Outlined");
    const Shape first = saved().shapes[0];
    EXPECT_EQ(first.fill, rgb(0xFF0000));
    EXPECT_EQ(first.outline, rgb(0x0000FF));
}

TEST_F(PropsWindow, ExportsAnSvgThatComesBackFoldedAndAtItsTrueSize) {
    open_prop(R"({"name": "Slab", "type": "rectangle", "size": [0.6, 0.5]})");
    window->run("props.export-svg", {{"out", project / "copy.svg"}});
    window->run("props.add-svg", {{"drawing", project / "copy.svg"}, {"true-size", true}, {"position", "1,0"}});
    ASSERT_TRUE(eventually([&] { return window->has("Shapes/Copy"); }));
    EXPECT_NEAR(area(), 0.6, 1e-3);
    window->click("Shapes/Slab");
    window->press("Delete");
    EXPECT_FALSE(window->has("Shapes/Slab"));
}

TEST_F(PropsWindow, DrawsCombinesAndArrangesShapes) {
    open_prop("");
    window->press("Shift+G");
    window->press("U");
    window->drag("Prop/Canvas", {150, 100});
    window->press("O");
    window->drag("Prop/Canvas", {60, 0});
    const Vec2 size = saved().shapes.at(0).size;
    EXPECT_EQ(size, rounded(size, 10));
    const double radius = saved().shapes.at(1).radius;
    window->press("Escape");

    window->drag_to("Shapes/Circle 2", "Shapes/Rectangle 1", {{"to-at", JsonArray{0.5, 0.1}}});
    EXPECT_EQ(saved().shapes.at(0).type, ShapeType::circle);
    window->press("Home");
    window->drag("Prop/Canvas", {330, 260}, {{"offset", JsonArray{-130, -120}}});
    window->press("Ctrl+G");
    EXPECT_TRUE(window->has("Shapes/Group 1"));
    window->press("Ctrl+Shift+G");
    window->click("Prop/Subtract");
    EXPECT_NEAR(area(), size.x * size.y - std::numbers::pi * radius * radius / 4, 0.005);

    window->press("D");
    window->drag("Prop/Canvas", {80, 0}, {{"offset", JsonArray{-200, -100}}, {"hold", true}});
    window->hover("Prop/Canvas", {{"offset", JsonArray{-120, -20}}});
    window->hover("Prop/Canvas", {{"offset", JsonArray{-200, -20}}});
    window->release();
    EXPECT_EQ(saved().shapes.at(1).loops.at(0).size(), 4U);
}

TEST_F(PropsWindow, TheLibraryFiltersAndFollowsTheDisk) {
    const auto filled = [](const char* fill) { return text_of_shape(polygon(box(1, 1), {{"fill", fill}})); };
    project.write("tile.prop", filled("#f00"));
    project.write("broken.prop", "{");
    open(project.path().string());
    EXPECT_TRUE(eventually([&] { return window->has("Props/Tile") && colour_in("Props/Tile") == rgb(0xFF0000); }));
    for (const char* name : {"Crate", "Ball", "Plank", "Triangle"})
        EXPECT_TRUE(window->has(std::string("Props/") + name));
    EXPECT_TRUE(window->shows("1 file skipped"));

    project.write("tile.prop", filled("#0f0"));
    window->frames(1);
    project.write("tile.prop", filled("#00f"));
    project.write("later/new_one.prop", filled("#fff"));
    EXPECT_TRUE(eventually([&] { return window->has("Props/New One") && colour_in("Props/Tile") == rgb(0x0000FF); }));

    window->click("Props/Material");
    window->click("Rubber");
    EXPECT_TRUE(window->has("Props/Ball"));
    EXPECT_FALSE(window->has("Props/Crate"));
    window->click("Props/Material");
    window->click("All materials");
    window->enter("Props/Search", "til");
    EXPECT_FALSE(window->has("Props/Ball"));
    window->double_click("Props/Tile");
    EXPECT_TRUE(window->has("Shapes/Polygon 1"));

    const test::TempFolder elsewhere;
    window->click("Props/Browse…");
    window->enter("Browse for a Prop/Name", elsewhere.write("guest.prop", filled("#f0f")));
    EXPECT_TRUE(eventually([&] { return window->has("Props/Guest") && colour_in("Props/Guest") == rgb(0xFF00FF); }));
}

TEST_F(PropsWindow, TakesAnSvgDroppedFromTheAssetsAsOneStep) {
    project.write("tile.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"><rect width="20" height="10"/></svg>)");
    open_prop("");
    window->click("Tabs/Assets");
    window->drag_to("Assets/tile.svg", "Prop/Canvas", {{"to-at", JsonArray{0.8, 0.5}}});
    EXPECT_TRUE(eventually([&] { return std::abs(area() - 2) < 1e-6; }));
    EXPECT_GT(saved().shapes.at(0).position.x, 0.5);
    window->press("Ctrl+Z");
    EXPECT_EQ(area(), 0);
}

TEST_F(PropsWindow, ShowsADragAmongHundredsOfShapesAndSnapsItWithCtrl) {
    std::string shapes = R"({"name": "Slab", "type": "rectangle", "size": [1, 1], "position": [0, 1], "fill": "#f0f"})";
    for (int dot = 0; dot < 400; ++dot)
        shapes += fmt::format(R"(, {{"type": "circle", "radius": 0.1, "solid": false, "position": [{}, 0]}})",
                              dot / 100.0 - 2);
    open_prop(shapes);
    window->click("Prop/Slab");
    const Json slab = window->widget("Prop/Slab").at("bounds");
    const auto magenta_at = [&](double across) {
        window->screenshot(home / "window.png");
        const double x = std::lerp(number_of(slab.at(0)), number_of(slab.at(2)), across);
        return decode_png(read_file(home / "window.png"))
                   .at(static_cast<int>(x), static_cast<int>(number_of(slab.at(1))) + 20) == rgb(0xFF00FF);
    };
    window->drag("Prop/Slab", {number_of(slab.at(2)) - number_of(slab.at(0)) + 3, 0},
                 {{"hold", true}, {"keys", "Ctrl"}});
    EXPECT_FALSE(magenta_at(0.5));
    EXPECT_TRUE(magenta_at(1.5));
    window->release();
    EXPECT_EQ(saved().shapes[0].position, (Vec2{1, 1}));
}

TEST_F(PropsWindow, PointsAtWhatIsTooThinUntilItIsMended) {
    open_prop(R"({"type": "circle", "radius": 1}, {"type": "rectangle", "size": [1, 0.0005], "position": [2, 0]})");
    EXPECT_TRUE(window->has("Prop/Too thin"));
    window->click("Shapes/Rectangle 2");
    window->press("F2");
    window->type("Whisker");
    window->press("Enter");
    EXPECT_TRUE(window->shows("Whisker has a part too thin to collide. Thicken it, or switch off Solid."));
    window->enter("Inspector/Size/Y", "0.1");
    EXPECT_FALSE(window->has("Prop/Too thin"));

    window->drag("Prop/Corner 3", {0, -40});
    EXPECT_GT(saved().shapes.at(1).size.y, 0.2);
    window->click("Prop/Circle 1");
    window->drag("Prop/Radius", {-40, 0});
    EXPECT_LT(saved().shapes.at(0).radius, 0.9);
}

TEST_F(PropsWindow, DrawsFurnitureWithOneChoiceOfTool) {
    open_prop("");
    EXPECT_TRUE(eventually([&] { return window->shows("No problems"); }));
    EXPECT_TRUE(window->has("Prop/Ruler 10 cm") || window->has("Prop/Ruler 1 m"));
    window->press("U");
    window->drag("Prop/Canvas", {240, 20}, {{"offset", JsonArray{-120, -60}}});
    window->drag("Prop/Canvas", {20, 120}, {{"offset", JsonArray{-100, -50}}});
    window->press("Ctrl+Shift+D");
    const Prop table = saved();
    ASSERT_EQ(table.shapes.size(), 3U);
    EXPECT_EQ(table.shapes[2].position, table.shapes[1].position * (Vec2{-1, 1}));

    window->press("Shift+O");
    window->type("0.02");
    window->press("Enter");
    EXPECT_GT(saved().shapes[2].loops.at(0).size(), 12U);

    // A slot whose corners all lie outside the shape.
    const double whole = area();
    window->press("H");
    for (const Vec2 at : Loop{{-10, -90}, {10, -90}, {10, -10}, {-10, -10}}) click_canvas(at.x, at.y);
    window->press("Enter");
    EXPECT_LT(area(), whole * 0.98);

    window->press("D");
    window->drag("Prop/Canvas", {0, 60}, {{"offset", JsonArray{200, 0}}});
    EXPECT_TRUE(window->shows("no inside"));

    window->enter("Inspector/Tags", "furniture, 50% \"oak\" ##1");
    EXPECT_THAT(saved().tags, testing::ElementsAre("furniture", "50% \"oak\" ##1"));
    window->enter("Props/Search", "OAK furn");
    EXPECT_TRUE(eventually([&] { return window->has("Props/Thing"); }));
    EXPECT_FALSE(window->has("Props/Crate"));
}

TEST_F(PropsWindow, DragsCurvesOutOfCorners) {
    open_prop("");
    window->press("P");
    window->drag("Prop/Canvas", {0, -120}, {{"offset", JsonArray{-90, 0}}});
    click_canvas(0, 200);
    window->press("Ctrl+Z");
    window->drag("Prop/Canvas", {0, 120}, {{"offset", JsonArray{90, 0}}});
    window->press("Enter");
    const Loop oval = saved().shapes.at(0).loops.at(0);
    const Vec2 size = bounds_of(oval).size();
    EXPECT_GT(oval.size(), 20U);
    EXPECT_NEAR(size.y / size.x, 1, 0.02);
    EXPECT_NEAR(area() / (size.x * size.y), 0.8, 0.01);
}

TEST_F(PropsWindow, ABoxTakesWhatItTouches) {
    open_prop(
        R"({"name": "Frame", "points": [[-2, -2], [2, -2], [2, 2], [-2, 2]], "holes": [[[-1.8, -1.8], [1.8, -1.8], [1.8, 1.8], [-1.8, 1.8]]]},
                 {"name": "West", "type": "circle", "radius": 0.5, "position": [-1, 0]},
                 {"name": "East", "type": "circle", "radius": 0.5, "position": [1, 0]})");
    const auto box_to = [&](const char* shape, const char* keys) {
        window->drag_to("Prop/Canvas", shape, {{"offset", JsonArray{0, -100}}, {"keys", keys}});
        return to_json(window->run("edit.selection").at("selection").at("shapes"));
    };
    EXPECT_EQ(box_to("Prop/West", ""), R"(["1"])");
    EXPECT_EQ(box_to("Prop/East", "Shift"), R"(["1","2"])");
    EXPECT_EQ(box_to("Prop/West", "Ctrl"), R"(["2"])");
}

TEST_F(PropsWindow, BoxesLinesUpAndSizesTheBoardsOfAShelf) {
    open_prop(R"({"name": "Back", "type": "rectangle", "size": [4, 4], "fill": "#432"},
                 {"type": "rectangle", "size": [1, 0.1], "position": [0.2, -1]},
                 {"type": "rectangle", "size": [1, 0.1], "position": [-0.2, -0.5]},
                 {"type": "rectangle", "size": [1, 0.1], "position": [0, 1]})");
    window->drag_to("Prop/Back", "Prop/Back",
                    {{"at", JsonArray{0.1, 0.1}}, {"to-at", JsonArray{0.9, 0.9}}, {"keys", "Shift"}});
    EXPECT_TRUE(window->shows("3 shapes"));
    window->click("Inspector/Align Centre");
    window->click("Inspector/Space Evenly Down");
    window->enter("Inspector/Size/X", "3");
    window->enter("Inspector/Position/Y", "0.5");
    window->click("Inspector/" + colour_text(rgb(0x443322)));
    const Prop shelf = saved();
    EXPECT_EQ(shelf.shapes[0].position, Vec2());
    for (const int board : {1, 2, 3}) {
        EXPECT_EQ(shelf.shapes[board].position, (Vec2{0, board - 1.5}));
        EXPECT_EQ(shelf.shapes[board].scale, (Vec2{3, 1}));
        EXPECT_EQ(shelf.shapes[board].fill, rgb(0x443322));
    }
}

TEST_F(PropsWindow, BendsAnEdgeRoundsOneCornerAndPastesAndPivotsAtThePointer) {
    open_prop(R"({"name": "Slab", "points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]})");
    window->click("Prop/Slab", {{"at", JsonArray{0.5, 0.005}}});
    EXPECT_EQ(saved().shapes[0].loops[0].size(), 4U);
    window->drag_to("Prop/Edge 1", "Prop/Pivot", {{"keys", "Ctrl+Shift"}});
    EXPECT_NEAR(area(), 4 - std::numbers::pi / 2, 0.02);
    window->press("Ctrl+Z");
    window->click("Prop/Vertex 3");
    window->press("Shift+O");
    window->type("1");
    window->press("Enter");
    EXPECT_NEAR(area(), 3 + std::numbers::pi / 4, 0.02);

    window->press("Shift+G");
    window->press("Ctrl+C");
    window->hover("Prop/Vertex 1");
    window->press("Ctrl+V");
    EXPECT_EQ(saved().shapes.at(1).position, (Vec2{-1, -1}));
    window->press("Shift+P");
    const Prop prop = saved();
    EXPECT_EQ(prop.shapes[0].position, (Vec2{1, 1}));
    EXPECT_EQ(prop.shapes[1].position, Vec2());
}

TEST_F(PropsWindow, ThePictureStandsStillWhileMovesOfThePivotAreMadeUndoneAndRedone) {
    open_prop(R"({"name": "Slab", "type": "rectangle", "size": [2, 2]})");
    const auto left_of = [&](const char* widget) { return number_of(window->widget(widget).at("bounds").at(0)); };
    const double slab = left_of("Prop/Slab");
    const double pivot = left_of("Prop/Pivot");
    for (const char* at : {"0.5,0", "0.25,0.5"}) window->run("props.pivot", {{"at", at}});
    EXPECT_NEAR(left_of("Prop/Slab"), slab, 1);
    EXPECT_GT(left_of("Prop/Pivot"), pivot + 20);
    window->run("edit.undo", {{"steps", 2}});
    EXPECT_NEAR(left_of("Prop/Slab"), slab, 1);
    EXPECT_NEAR(left_of("Prop/Pivot"), pivot, 1);
    window->run("edit.redo");
    EXPECT_NEAR(left_of("Prop/Slab"), slab, 1);
}

TEST_F(PropsWindow, AContextMenuThatGrowsWithTheSelectionStaysInTheWindow) {
    open_prop(R"({"name": "Slab", "type": "rectangle", "size": [2, 2]})");
    window->click("Prop/Slab", {{"button", "right"}, {"at", JsonArray{0.25, 0.5}}});
    window->frames(3);
    window->screenshot(home / "window.png");
    EXPECT_LE(number_of(window->widget("Pivot Here").at("bounds").at(3)),
              decode_png(read_file(home / "window.png")).height);
    window->click("Pivot Here");
    EXPECT_NEAR(saved().shapes.at(0).position.x, 0.5, 0.02);
}

TEST_F(PropsWindow, APickInTheLibraryPlacesUntilEscape) {
    open_prop("");
    ASSERT_TRUE(eventually([&] { return window->has("Props/Ball"); }));
    window->click("Props/Ball");
    window->hover("Prop/Canvas");
    EXPECT_TRUE(window->has("Prop/Ghost"));
    click_canvas(-150, 0);
    click_canvas(150, 0);
    window->press("Escape");
    EXPECT_FALSE(window->has("Prop/Ghost"));
    EXPECT_FALSE(window->has("Shapes/Disc"));
    window->double_click("Props/Crate");
    EXPECT_EQ(window->widget("Copy of Crate/Name").at("value"), "Copy of Crate.prop");
    window->click("Copy of Crate/Cancel");
    click_canvas(0, 200);
    const Prop prop = saved();
    ASSERT_EQ(prop.shapes.size(), 2U);
    EXPECT_GT(prop.shapes[1].position.x, prop.shapes[0].position.x + 1);
}

TEST_F(PropsWindow, KeepsTheCollisionOfAHeavyPropUpWithADrag) {
    std::mt19937 random(1);
    open_prop(to_json(polygon(burst(random, 2000, 9, 10))) +
              R"(, {"name": "Ball", "type": "circle", "radius": 3, "position": [15, 0]})");
    const auto centre = [&] { return number_of(window->widget("Prop/Centre of Mass").at("bounds").at(0)); };
    const double before = centre();
    window->drag("Prop/Ball", {-100, 0}, {{"hold", true}});
    EXPECT_TRUE(eventually([&] { return centre() < before - 3; }));
    window->release();
}

TEST_F(PropsWindow, FindsShapesInALongListAndTakesOtherProps) {
    std::string shapes;
    for (int dot = 0; dot < 60; ++dot) shapes += R"({"type": "circle", "radius": 0.1}, )";
    open_prop(shapes + R"({"name": "Leg 100% ##1", "type": "circle", "radius": 1, "position": [0, 3]})");
    EXPECT_FALSE(window->has("Shapes/Leg 100% ##1"));
    window->click("Prop/Leg 100% ##1");
    EXPECT_TRUE(window->has("Shapes/Leg 100% ##1"));
    window->enter("Shapes/Search", "circle 60");
    EXPECT_TRUE(window->has("Shapes/Circle 60"));
    EXPECT_FALSE(window->has("Shapes/Circle 59"));
    window->drag_to("Props/Crate", "Prop/Canvas");
    EXPECT_EQ(saved().shapes.back().name, "Crate");
}

TEST_F(PropsWindow, ArrowsMoveThroughTheListAndAFoldedGroupStaysFolded) {
    open_prop(R"({"name": "Base", "type": "rectangle", "size": [2, 2]},
                 {"name": "Low", "type": "group", "shapes": [{"name": "Foot", "type": "circle", "radius": 0.2}]},
                 {"name": "High", "type": "group", "shapes": [{"name": "Head", "type": "circle", "radius": 0.1}]})");
    const auto only_low_is_folded = [&] { return !window->has("Shapes/Foot") && window->has("Shapes/Head"); };
    window->click("Shapes/Head");
    for (const char* key : {"Up", "Up", "Left", "Left"}) window->press(key);
    EXPECT_EQ(window->widget("Shapes/Low").at("selected"), true);
    EXPECT_TRUE(only_low_is_folded());
    EXPECT_EQ(saved().shapes[2].shapes[0].position, Vec2());

    window->press("]");
    EXPECT_TRUE(only_low_is_folded());
    window->enter("Inspector/Rotation", "30");
    EXPECT_TRUE(only_low_is_folded());
    window->click("Shapes/Base");
    window->press("Delete");
    EXPECT_TRUE(only_low_is_folded());
    for (int step = 0; step < 3; ++step) window->press("Ctrl+Z");
    EXPECT_TRUE(only_low_is_folded());
    window->press("Right");
    EXPECT_TRUE(window->has("Shapes/Foot"));
}

} // namespace
} // namespace diorama::props::samples
