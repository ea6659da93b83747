#include "with_notes.hpp"

#include <diorama/kit/bitmap.hpp>

namespace diorama::test {

struct Widgets : WithNotes {
    Window window{with_notes({file}), &home};
    Json value(std::string_view address) { return window.widget(address).at("value"); }
};

TEST_F(Widgets, FieldsCommitOnceForEachGesture) {
    window.enter("Gallery/Name", "50% \"ünï\" ##日本");
    window.drag("Gallery/Size/X", {40, 0});
    window.enter("Gallery/Size/Y", "-2,5");
    window.enter("Gallery/Tile", "fff");
    window.click("Gallery/Material");
    window.click("Material/100% ##Rubber");
    window.click("Gallery/Visible");
    window.enter("Gallery/Tint/Hex", "#f80");
    EXPECT_EQ(value("Name"), "50% \"ünï\" ##日本");
    EXPECT_EQ(value("Size"), (JsonArray{5.0, -2.5}));
    EXPECT_EQ(value("Tile"), 255.0);
    EXPECT_EQ(value("Material"), "100% ##Rubber");
    EXPECT_EQ(value("Visible"), false);
    EXPECT_EQ(value("Tint"), "#FF8800");
    window.click("Gallery/Tint");
    window.drag("Tint/Picker", {-30, 30});
    window.press("Escape");
    EXPECT_NE(value("Tint"), "#FF8800");
    EXPECT_EQ(value("Commits"), "8");
}

TEST_F(Widgets, EscapeAbandonsTabMovesOnAndAClickElsewhereCommits) {
    window.click("Gallery/Name");
    window.type("lost");
    window.press("Escape");
    window.drag("Gallery/Size/X", {40, 0}, {{"hold", true}});
    window.press("Escape");
    window.release();
    EXPECT_EQ(value("Commits"), "0");

    window.click("Gallery/Name");
    window.type("e");
    window.press("Tab");
    window.type("7");
    window.click("Gallery/Count");
    EXPECT_EQ(value("Name"), "e");
    EXPECT_EQ(value("Size/X"), 7.0);
    EXPECT_EQ(value("Clicks"), "1");
    EXPECT_EQ(text_in(window), "start");
}

TEST_F(Widgets, ListsDrawOnlyWhatShowsAndRowsCanBeDragged) {
    EXPECT_FALSE(window.has("Row 300"));
    window.click("Gallery/Row 300");
    EXPECT_EQ(value("Picked"), "Row 300");
    window.drag_to("Gallery/Row 300", "Gallery/Picked");
    EXPECT_EQ(value("Picked"), "dropped Row 300");
    window.hover("Gallery/Count");
    EXPECT_TRUE(window.has("Tooltip/Counts %d clicks"));
}

TEST_F(Widgets, AMisbehavingPanelShowsItsErrorWhileTheRestGoOn) {
    for (const auto& [ending, complaint] : {std::pair{"throw", "The page tore"},
                                            {"leave open", "It left 3 widgets open."},
                                            {"end twice", "It ended more widgets than it began."}}) {
        append(window, ending);
        EXPECT_TRUE(window.has(std::string("Page/") + complaint));
        window.click("Gallery/Count");
        window.press("Ctrl+Z");
        window.click("Page/Try Again");
    }
    EXPECT_EQ(value("Clicks"), "3");
    EXPECT_EQ(value("Page/Text"), "start");
}

TEST_F(Widgets, ALargeBatchIsDrawnAndAnOverlayCanBeSwitchedOff) {
    append(window, "many");
    const Json bounds = window.widget("Page/Origin").at("bounds");
    window.screenshot(folder / "shot.png");
    EXPECT_EQ(decode_png(read_file(folder / "shot.png")).at(number_of(bounds.at(0)), number_of(bounds.at(1))),
              rgb(0xFF0000));
    window.menu("View/Overlays/Origin");
    EXPECT_FALSE(window.has("Page/Origin"));
}

TEST_F(Widgets, RealClicksAndKeysAreNeverLost) {
    const auto real_input = [&](Arguments arguments) {
        arguments.insert(arguments.begin(), "xdotool");
        ASSERT_EQ(run_program(arguments, {}, {"DISPLAY=" + private_display()}).status, 0);
    };
    const auto over = [&](std::string_view address) {
        const Json bounds = window.widget(address).at("bounds");
        return Arguments{"mousemove", std::to_string(std::lround(number_of(bounds.at(0))) + 8),
                         std::to_string(std::lround(number_of(bounds.at(1))) + 8)};
    };
    // The window is waiting for its script, so all of this arrives at once, as it would during a slow frame.
    Arguments gestures;
    const auto add = [&](const Arguments& more) { gestures.insert(gestures.end(), more.begin(), more.end()); };
    for (int count = 0; count < 20; ++count) {
        add(over("Gallery/Count"));
        add({"click", "--delay", "0", "1", "mousemove", "600", "400"});
    }
    add(over("Gallery/Name"));
    add({"click", "--delay", "0", "1", "key", "h", "i", "Return", "e", "ctrl+s"});
    real_input(gestures);
    for (int tries = 0; tries < 100 && read_file(file) == "start"; ++tries) window.run("ui.wait", {{"seconds", 0.05}});
    EXPECT_EQ(value("Clicks"), "20");
    EXPECT_EQ(value("Name"), "hi");
    EXPECT_EQ(read_file(file), "start!");
}

} // namespace diorama::test
