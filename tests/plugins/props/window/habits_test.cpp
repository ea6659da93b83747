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
        window->wheel("Prop/Canvas", -1);
        EXPECT_TRUE(window->has("Prop/Vertex 1"));
        EXPECT_TRUE(window->has("Prop/Vertex 181")) << step;
    }
}

} // namespace
} // namespace diorama::props::samples
