#include "props_window.hpp"

namespace diorama::props::samples {
namespace {

TEST_F(PropsWindow, DuplicatingAMovedCopyMakesARowAndTheHistoryNamesIt) {
    open_prop(R"({"name": "Shelf", "type": "rectangle", "size": [1, 0.1]})");
    window->click("Prop/Shelf");
    for (const char* key : {"Ctrl+D", "Shift+Left", "Shift+Down", "Ctrl+D", "Ctrl+D"}) window->press(key);
    EXPECT_EQ(saved().shapes.at(3).position, (Vec2{0, -0.6}));
    const std::string history = to_json(window->run("edit.history").at("undo"));
    EXPECT_THAT(history, testing::HasSubstr("Duplicate Shelf"));
    EXPECT_THAT(history, testing::HasSubstr("Nudge Shelf"));
    window->run("props.select", {{"shapes", "0"}});
    window->run("props.select", {{"shapes", "3"}});
    window->press("Ctrl+D");
    EXPECT_EQ(saved().shapes.at(4).position, (Vec2{0.1, -0.7}));
}

TEST_F(PropsWindow, DuplicatingATurnedCopyMakesARing) {
    open_prop(R"({"name": "Tick", "type": "rectangle", "size": [0.01, 0.03], "position": [0, 0.2]})");
    window->click("Shapes/Tick");
    window->press("Ctrl+D");
    EXPECT_EQ(saved().shapes.at(1).position, (Vec2{0.01, 0.19})); // still in the close view
    window->run("props.transform", {{"move", "-0.01,0.01"}});
    window->run("props.transform", {{"rotate", 30}, {"pivot", "0,0"}});
    for (int copy = 0; copy < 2; ++copy) window->press("Ctrl+D");
    const Shape nine = saved().shapes.at(3);
    EXPECT_NEAR(length(nine.position - Vec2{-0.2, 0}), 0, 1e-4);
    EXPECT_EQ(nine.rotation, 90);
}

TEST_F(PropsWindow, ResizesAlongOneAxisAndKeepsTheOutlinesWidth) {
    open_prop(R"({"name": "Door", "type": "rectangle", "size": [1, 2]},
                 {"name": "Sail", "points": [[0, 0], [1, 0], [0, 1]], "position": [2, 0], "rotation": 30})");
    window->click("Prop/Door");
    window->drag("Prop/Side 4", {-30, 20});
    const Shape wider = saved().shapes[0];
    EXPECT_GT(wider.size.x, 1.1);
    EXPECT_EQ(wider.size.y, 2);
    EXPECT_NEAR(wider.position.x + wider.size.x / 2, 0.5, 1e-4);
    window->drag("Prop/Corner 3", {10, 40}, {{"keys", "Shift"}});
    EXPECT_EQ(saved().shapes[0].size.x, wider.size.x);
    EXPECT_LT(saved().shapes[0].size.y, 1.9);

    window->click("Shapes/Sail");
    window->enter("Inspector/Size/X", "3");
    const Shape sail = saved().shapes[1];
    EXPECT_EQ(sail.scale, (Vec2{1, 1}));
    EXPECT_EQ(sail.loops[0], (Loop{{-1, 0}, {2, 0}, {-1, 1}}));
}

TEST_F(PropsWindow, SelectsByColourByArrowsAndWithinAGroup) {
    open_prop(R"({"type": "group", "shapes": [
        {"name": "Red", "type": "circle", "radius": 0.2, "fill": "#f00"},
        {"name": "Blue", "type": "circle", "radius": 0.2, "position": [1, 0], "fill": "#00f"},
        {"name": "Rose", "type": "circle", "radius": 0.2, "position": [2, 0], "fill": "#f00"}]})");
    const auto selected = [&] { return to_json(window->run("edit.selection").at("selection").at("shapes")); };
    window->click("Shapes/Red");
    for (const char* key : {"Shift+Down", "Shift+Down", "Shift+Up"}) window->press(key);
    EXPECT_EQ(selected(), R"(["0/0","0/1"])");
    window->click("Inspector/" + colour_text(rgb(0xFF0000)), {{"keys", "Ctrl"}});
    EXPECT_EQ(selected(), R"(["0/0","0/2"])");
    window->drag_to("Prop/Blue", "Prop/Rose", {{"at", JsonArray{-0.2, -0.2}}});
    EXPECT_EQ(selected(), R"(["0/1","0/2"])");
    window->press("Ctrl+Up");
    EXPECT_EQ(selected(), R"(["0"])");
}

TEST_F(PropsWindow, TheCornersOfAFineCurveKeepTheirHandles) {
    Loop dome;
    for (int degrees = 0; degrees <= 180; ++degrees) dome.push_back(rotated({1, 0}, degrees));
    open_prop(to_json(JsonObject{{"name", "Dome"}, {"points", json_of(dome)}}));
    window->click("Shapes/Dome");
    for (int step = 0; step < 4; ++step) {
        if (step == 2) window->click("Prop/Vertex 1");
        if (step == 2) window->press("Ctrl+A");
        window->wheel("Prop/Canvas", -1);
        EXPECT_TRUE(window->has("Prop/Vertex 1"));
        EXPECT_TRUE(window->has("Prop/Vertex 181")) << step;
    }
}

TEST_F(PropsWindow, TheOtherHandlesFollowADraggedCorner) {
    open_prop(R"({"name": "Door", "type": "rectangle", "size": [1, 2]})");
    window->click("Prop/Door");
    const auto top_of = [&](const char* handle) { return number_of(window->widget(handle).at("bounds").at(1)); };
    window->drag("Prop/Corner 3", {0, 60}, {{"hold", true}});
    window->frames(2);
    EXPECT_NEAR(top_of("Prop/Corner 4"), top_of("Prop/Corner 3"), 1);
    window->release();
    EXPECT_EQ(saved().shapes[0].position.x, 0);

    window->drag("Inspector/Size/X", {30, 0}, {{"hold", true}});
    window->frames(2);
    EXPECT_FALSE(window->has("Prop/Corner 4"));
    window->release();
    EXPECT_TRUE(window->has("Prop/Corner 4"));
}

TEST_F(PropsWindow, ACopiedGroupArrivesFoldedAndItsMembersShareItsSolidity) {
    open_prop(R"({"name": "Books", "type": "group", "solid": false, "shapes": [
        {"name": "Atlas", "type": "rectangle", "size": [0.1, 0.3]}]})");
    window->click("Shapes/Atlas");
    EXPECT_TRUE(window->shows("No, like its group"));
    for (const char* key : {"Ctrl+Up", "Ctrl+D"}) window->press(key);
    window->run("props.delete", {{"shapes", "0"}});
    EXPECT_TRUE(window->has("Shapes/Books"));
    EXPECT_FALSE(window->has("Shapes/Atlas"));
}

TEST_F(PropsWindow, NewShapesTakeTheOutlineThatThePropWasLeftWith) {
    open_prop(R"({"type": "circle", "radius": 1, "outline": "#00f", "outlineWidth": 0.005})");
    window->press("O");
    window->drag("Prop/Canvas", {120, 40}, {{"keys", "Shift"}});
    window->enter("Inspector/Size/X", "0.5");
    const Shape ellipse = saved().shapes.at(1);
    EXPECT_EQ(ellipse.outline, rgb(0x0000FF));
    EXPECT_EQ(ellipse.outline_width, 0.005);
    EXPECT_NEAR(2 * ellipse.radius * ellipse.scale.x, 0.5, 1e-3);
}

TEST_F(PropsWindow, AProblemLeadsToItsShapeOutsideTheView) {
    open_prop(R"({"type": "circle", "radius": 0.2})");
    window->run("props.add-rectangle", {{"name", "Wire"}, {"size", "5,0.001"}, {"position", "20,0"}});
    window->press("Escape");
    window->click("Status/Problems");
    window->click("Problems/" + std::string(window->run("props.flatten").at("warnings").at(0).as_string()));
    const Json canvas = window->widget("Prop/Canvas").at("bounds");
    EXPECT_LT(number_of(window->widget("Prop/Wire").at("bounds").at(2)), number_of(canvas.at(2)));
}

TEST_F(PropsWindow, ANewOutlineMatchesThoseOfAShrunkenProp) {
    open_prop(R"({"type": "circle", "radius": 1, "outline": "#000"},
                 {"type": "circle", "radius": 0.1, "outline": "#000", "scale": [3, 3]})");
    window->run("props.set-shape", {{"shapes", "0,1"}, {"outline-width", 0.04}});
    window->run("props.transform", {{"shapes", "0,1"}, {"scale", "0.25,0.25"}});
    window->press("U");
    window->drag("Prop/Canvas", {120, 40});
    EXPECT_EQ(saved().shapes.at(2).outline_width, 0.01);
}

TEST_F(PropsWindow, AnOutlineSwitchedOnMatchesThoseOfTheProp) {
    open_prop(
        R"({"type": "circle", "radius": 2, "outline": "#f2f2f2"}, {"name": "Pane", "type": "circle", "radius": 1})");
    window->click("Shapes/Pane");
    window->click("Inspector/Outlined");
    EXPECT_EQ(saved().shapes[1].outline, rgb(0xF2F2F2));
}

TEST_F(PropsWindow, TheCtrlOfAPasteDoesNotSnapIt) {
    open_prop(R"({"name": "Leaf", "points": [[-0.24, -0.24], [0.24, -0.24], [0.24, 0.24], [-0.24, 0.24]]})");
    window->click("Shapes/Leaf");
    window->press("Ctrl+C");
    window->hover("Prop/Vertex 3");
    window->press("Ctrl+V");
    EXPECT_EQ(saved().shapes.at(1).position, (Vec2{0.24, 0.24}));
}

TEST_F(PropsWindow, WidthsThatLookAlikeAreNotMixed) {
    open_prop(R"({"type": "circle", "radius": 1, "outline": "#000"},
                 {"type": "circle", "radius": 0.1, "outline": "#000", "outlineWidth": 0.02001})");
    window->press("Ctrl+A");
    EXPECT_EQ(window->widget("Inspector/Width").at("value"), 0.02);
    window->run("props.set-shape", {{"shapes", "1"}, {"outline-width", 0.03}});
    window->press("Ctrl+A");
    EXPECT_TRUE(window->widget("Inspector/Width").at("value").is_null());
}

TEST_F(PropsWindow, TheLibraryRefusesATakenNameForANewProp) {
    open_prop("");
    window->click("Props/New Prop…");
    window->type("thing");
    window->press("Enter");
    EXPECT_FALSE(window->has("New Prop/Replace"));
    EXPECT_TRUE(window->has("New Prop/Create"));
    EXPECT_TRUE(window->shows("already exists"));
    window->type("other");
    EXPECT_FALSE(window->shows("already exists"));
}

TEST_F(PropsWindow, ADraggedPropSaysWhatLettingGoDoes) {
    open_prop("");
    ASSERT_TRUE(eventually([&] { return window->has("Props/Crate"); }));
    window->drag_to("Props/Crate", "Prop/Canvas", {{"hold", true}});
    EXPECT_TRUE(window->shows("Let go to add its shapes"));
    window->release();
}

TEST_F(PropsWindow, ADraggedFileOfAnotherKindSaysWhatAPropTakes) {
    project.write("yard.stage", "{}");
    file = project.write("thing.prop", R"({"version": 1, "shapes": []})");
    window.emplace(test::Arguments{"--plugins", "props,sandbox", file}, &home);
    window->click("Tabs/Assets");
    window->drag_to("Assets/yard.stage", "Prop/Canvas", {{"hold", true}});
    EXPECT_TRUE(window->shows("Only a prop or an SVG"));
    window->release();
}

TEST_F(PropsWindow, ASearchShowsItsFirstMatch) {
    for (int number = 10; number < 40; ++number)
        project.write(fmt::format("stool{}.prop", number), R"({"version": 1, "shapes": []})");
    open_prop("");
    ASSERT_TRUE(eventually([&] { return window->has("Props/Thing"); }));
    window->click("Props/Search");
    window->type("stool");
    EXPECT_TRUE(window->has("Props/Stool10"));
}

TEST_F(PropsWindow, AnExportIsOfferedBesideItsProp) {
    const std::string stool = project.write("kitchen/stool.prop", R"({"version": 1, "shapes": []})");
    open(Path(stool).parent_path().parent_path().string());
    window->run("file.open", {{"path", stool}});
    window->menu("File/Export/Prop for a Game");
    EXPECT_EQ(window->widget("Save to").at("value"), "kitchen/stool.png");
}

TEST_F(PropsWindow, AFoldedGroupLooksOpenWhileASearchShowsItsMembers) {
    open_prop(R"({"type": "group", "name": "Case", "shapes": [{"name": "Shelf", "type": "circle", "radius": 1}]})");
    window->click("Shapes/Case/Toggle");
    ASSERT_FALSE(window->has("Shapes/Shelf"));
    window->enter("Shapes/Search", "shelf");
    EXPECT_TRUE(window->has("Shapes/Shelf"));
    EXPECT_EQ(window->widget("Shapes/Case/Toggle").at("selected"), true);
    window->press("Ctrl+A");
    EXPECT_EQ(window->widget("Shapes/Shelf").at("selected"), true);
    EXPECT_EQ(window->widget("Shapes/Case").at("selected"), false);
}

TEST_F(PropsWindow, ASearchOfTheShapesStartsAtItsFirstMatchAndEndsAtTheSelection) {
    std::string shapes = R"({"name": "Board", "type": "circle", "radius": 1})";
    for (int peg = 10; peg < 90; ++peg)
        shapes += fmt::format(R"(, {{"name": "Peg {}", "type": "circle", "radius": 1}})", peg);
    open_prop(shapes);
    window->run("props.select", {{"shapes", "80"}});
    window->frames(2);
    ASSERT_FALSE(window->has("Shapes/Peg 10"));
    window->click("Shapes/Search");
    window->type("p");
    EXPECT_TRUE(window->has("Shapes/Peg 10"));
    window->press("Backspace");
    EXPECT_TRUE(window->has("Shapes/Peg 89"));
}

TEST_F(PropsWindow, AGroupStaysFoldedThroughGroupingAndUngrouping) {
    open_prop(R"({"type": "group", "name": "Pot", "shapes": [{"name": "Rim", "type": "circle", "radius": 1}]},
                 {"name": "Ball", "type": "circle", "radius": 1, "position": [4, 0]})");
    window->click("Shapes/Pot/Toggle");
    window->press("Ctrl+A");
    for (const char* keys : {"Ctrl+G", "Ctrl+Shift+G", "Ctrl+Z"}) {
        window->press(keys);
        EXPECT_TRUE(window->has("Shapes/Pot")) << keys;
        EXPECT_FALSE(window->has("Shapes/Rim")) << keys;
    }
}

TEST_F(PropsWindow, ALongListOpensFolded) {
    std::string books = R"({"name": "Atlas", "type": "circle", "radius": 1})";
    for (int book = 0; book < 30; ++book) books += R"(, {"type": "circle", "radius": 1})";
    open_prop(R"({"type": "group", "name": "Books", "shapes": [)" + books + "]}");
    EXPECT_FALSE(window->has("Shapes/Atlas"));
    window->click("Shapes/Books/Toggle");
    EXPECT_TRUE(window->has("Shapes/Atlas"));
}

TEST_F(PropsWindow, RecoveredShapesAreInView) {
    open_prop("");
    window->run("props.add-circle", {{"name", "Far"}, {"position", "9,0"}, {"radius", 1}});
    window->kill();
    window.emplace(test::Arguments{"--plugins", "props"}, &home);
    window->click("Recover Edits/Restore");
    ASSERT_TRUE(eventually([&] { return window->has("Shapes/Far"); }));
    const Json canvas = window->widget("Prop/Canvas").at("bounds");
    EXPECT_LT(number_of(window->widget("Prop/Far").at("bounds").at(2)), number_of(canvas.at(2)));
}

TEST_F(PropsWindow, TooLargeARadiusStillGivesRoundEnds) {
    open_prop(R"({"type": "rectangle", "size": [2, 0.2]})");
    window->run("props.round-corners", {{"shapes", "0"}, {"radius", 50}});
    EXPECT_NEAR(area_of(saved().shapes[0].loops), 1.8 * 0.2 + 0.01 * std::numbers::pi, 0.0005);
}

TEST_F(PropsWindow, ARoundedCornerMayTakeAWholeEdgeWhoseOtherEndStaysSharp) {
    open_prop(R"({"points": [[-2, 0], [2, 0], [2, 1], [-2, 1]]})");
    window->run("props.round-vertices", {{"shapes", "0"}, {"vertices", "2,3"}, {"radius", 50}});
    const Loop hood = saved().shapes[0].loops[0];
    EXPECT_NEAR(area_of(hood), 2 + std::numbers::pi / 2, 0.01);
    EXPECT_EQ(std::ranges::count(hood, Vec2{2, 0}), 1);
    EXPECT_EQ(std::ranges::count(hood, Vec2{-2, 0}), 1);
}

TEST_F(PropsWindow, ACircleHasNoCornersToRound) {
    open_prop(R"({"type": "circle", "radius": 1})");
    window->press("Ctrl+A");
    window->press("Shift+O");
    EXPECT_FALSE(window->has("Round Corners/Radius"));
}

TEST_F(PropsWindow, FramesTheSelectedVertices) {
    open_prop(R"({"name": "Spear", "points": [[0, 0], [9, 0], [9, 1]]})");
    window->run("props.select", {{"shapes", "0"}, {"vertices", "1,2"}});
    window->press("F");
    EXPECT_LT(number_of(window->widget("Prop/Spear").at("bounds").at(0)),
              number_of(window->widget("Prop/Canvas").at("bounds").at(0)));
}

TEST_F(PropsWindow, ABoxThatEndsOnAHandleStillSelects) {
    open_prop(R"({"name": "Slab", "points": [[-1, -1], [1, -1], [1, 1], [-1, 1]]})");
    window->click("Shapes/Slab");
    window->drag_to("Prop/Vertex 4", "Prop/Vertex 3",
                    {{"offset", JsonArray{-30, -30}}, {"to-at", JsonArray{0.7, 0.7}}});
    EXPECT_THAT(to_json(window->run("edit.selection")), testing::HasSubstr(R"("vertices":["2","3"])"));
}

TEST_F(PropsWindow, TheTooThinLabelStaysOnTheCanvas) {
    open_prop(
        R"({"type": "rectangle", "size": [9, 0.5]}, {"type": "rectangle", "size": [0.0005, 1], "position": [5, 0]})");
    EXPECT_LT(number_of(window->widget("Prop/Too thin").at("bounds").at(2)),
              number_of(window->widget("Prop/Canvas").at("bounds").at(2)));
}

TEST_F(PropsWindow, WhatIsTooThinOutsideTheViewHasNoLabel) {
    open_prop(R"({"type": "rectangle", "size": [1, 0.5]},
                 {"type": "rectangle", "size": [0.0005, 0.4], "position": [0.65, 0]})");
    ASSERT_TRUE(window->has("Prop/Too thin"));
    window->run("props.select", {{"shapes", "0"}});
    window->press("F");
    EXPECT_FALSE(window->has("Prop/Too thin"));
}

TEST_F(PropsWindow, TheHistoryTellsAResetFromASetting) {
    open_prop("");
    window->run("props.set", {{"mass", 2}});
    window->run("props.set", {{"reset", "mass"}});
    EXPECT_THAT(to_json(window->run("edit.history").at("undo")), testing::HasSubstr("Reset Mass"));
}

TEST_F(PropsWindow, OffersTheNewestOfTooManyColours) {
    std::string shapes = R"({"name": "First", "type": "circle", "radius": 1})";
    for (int red = 10; red < 50; ++red)
        shapes += fmt::format(R"(, {{"type": "circle", "radius": 1, "fill": "#{}0000"}})", red);
    open_prop(shapes);
    window->click("Shapes/First");
    window->click("Inspector/#490000");
    EXPECT_EQ(saved().shapes[0].fill, rgb(0x490000));
    EXPECT_TRUE(window->has("Inspector/#490000"));
}

TEST_F(PropsWindow, ASwatchStaysUnderTheMouseThatClicksIt) {
    open_prop(R"({"name": "Lawn", "type": "circle", "radius": 3, "fill": "#00ff00"},
                 {"type": "circle", "radius": 2, "fill": "#00ff00"}, {"type": "circle", "radius": 1, "fill": "#ff0000"})");
    window->click("Shapes/Lawn");
    const Json before = window->widget("Inspector/#ff0000").at("bounds");
    window->click("Inspector/#ff0000");
    EXPECT_EQ(saved().shapes[0].fill, rgb(0xFF0000));
    EXPECT_EQ(window->widget("Inspector/#ff0000").at("bounds"), before);
}

TEST_F(PropsWindow, TheGridShowsOnTheBackdrop) {
    open_prop("");
    const Json bounds = window->widget("Prop/Canvas").at("bounds");
    window->screenshot(home / "window.png");
    const Bitmap picture = decode_png(read_file(home / "window.png"));
    const auto left = static_cast<int>(number_of(bounds.at(0)));
    const auto y = static_cast<int>(std::lerp(number_of(bounds.at(1)), number_of(bounds.at(3)), 0.3));
    std::vector<Colour> greens;
    for (int x = left + 5; x < left + 65; ++x) greens.push_back(picture.at(x, y) >> 8 & 255);
    EXPECT_GE(std::ranges::max(greens) - std::ranges::min(greens), 10U);
}

TEST_F(PropsWindow, RenamesAPolygonWhileItsVerticesAreSelected) {
    open_prop(R"({"points": [[0, 0], [1, 0], [0, 1]]})");
    window->run("props.select", {{"shapes", "0"}, {"vertices", "0,1"}});
    window->press("F2");
    window->type("Sail");
    window->press("Enter");
    EXPECT_EQ(saved().shapes[0].name, "Sail");
}

TEST_F(PropsWindow, APropSavedUnderAnotherNameIsListedByIt) {
    open(project.write("stool.prop", R"({"version": 1, "name": "Milking Stool", "shapes": []})"));
    window->run("props.new", {{"from", project / "stool.prop"}, {"out", project / "bench.prop"}});
    window->run("file.new", {{"path", project / "desk.prop"}});
    window->run("file.save-as", {{"out", project / "bureau.prop"}});
    for (const char* card : {"Props/Milking Stool", "Props/Bench", "Props/Desk", "Props/Bureau"})
        EXPECT_TRUE(eventually([&] { return window->has(card); })) << card;
}

TEST_F(PropsWindow, AShiftClickOnAnEdgeAddsNoVertex) {
    open_prop(R"({"name": "Slab", "type": "rectangle", "size": [2, 2]})");
    window->click("Prop/Slab");
    window->press("Ctrl+Shift+C");
    window->click("Prop/Edge 1", {{"keys", "Shift"}});
    EXPECT_EQ(point_count(saved().shapes[0].loops), 4U);
    window->click("Prop/Edge 2");
    EXPECT_EQ(point_count(saved().shapes[0].loops), 5U);
}

TEST_F(PropsWindow, TheFootIsUnderWhatThePropStandsOn) {
    open_prop(R"({"type": "rectangle", "size": [0.4, 2], "position": [1, 0]},
                 {"type": "rectangle", "size": [2, 0.2], "position": [2, 0.9]})");
    window->run("props.pivot-foot");
    EXPECT_EQ(saved().shapes[0].position, (Vec2{0, 1}));
}

TEST_F(PropsWindow, TheFootIsNotUnderAShadow) {
    open_prop(R"({"type": "rectangle", "size": [1, 2]},
                 {"type": "rectangle", "size": [3, 0.2], "position": [1, -1], "solid": false})");
    window->run("props.pivot-foot");
    EXPECT_EQ(saved().shapes[0].position, (Vec2{0, 1}));
}

TEST_F(PropsWindow, ACombinedGroupKeepsItsNameAndStaysDecoration) {
    open_prop(R"({"type": "group", "name": "Land", "solid": false, "shapes": [{"type": "rectangle", "size": [3, 1]}]},
                 {"type": "circle", "radius": 1})");
    window->run("props.intersect", {{"shapes", "0,1"}});
    const Shape land = saved().shapes.at(0);
    EXPECT_EQ(land.name, "Land");
    EXPECT_FALSE(land.solid);
    window->enter("Inspector/Shape/Name", "Isle");
    EXPECT_THAT(to_json(window->run("edit.history").at("undo")), testing::HasSubstr("Rename Land"));
}

TEST_F(PropsWindow, UnitingShapesThatDoNotTouchSaysSo) {
    open_prop(R"({"type": "circle", "radius": 1}, {"type": "circle", "radius": 1, "position": [3, 0]})");
    window->press("Ctrl+A");
    window->press("Ctrl+U");
    EXPECT_TRUE(window->has("Shapes that do not touch stay apart. Group them to keep them together"));
}

} // namespace
} // namespace diorama::props::samples
