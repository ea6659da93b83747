#include "with_notes.hpp"

#include <diorama/kit/bitmap.hpp>

#include <fstream>

namespace diorama::test {

using ShellWindow = WithNotes;

namespace {

double left_of(Window& window, std::string_view address) {
    return number_of(window.widget(address).at("bounds").at(0));
}

} // namespace

TEST_F(ShellWindow, MenusShortcutsThePaletteAndHistoryRunOneCommand) {
    Window window(with_notes({file}), &home);
    window.menu("Notes/Exclaim");
    window.press("E");
    window.right_click("Page/Canvas");
    window.click("Context/Exclaim");
    window.press("Ctrl+Shift+P");
    window.type("excl");
    window.press("Enter");
    EXPECT_EQ(text_in(window), "start!!!!");
    EXPECT_EQ(window.widget("Documents/a.notes").at("value"), "modified");

    window.click("Status/Problems");
    window.click("Problems/It shouts");
    EXPECT_EQ(text_in(window), "start!!!! sorry");
    window.click("History/As opened");
    EXPECT_EQ(text_in(window), "start");
    EXPECT_EQ(window.widget("Documents/a.notes").at("value"), "");
}

TEST_F(ShellWindow, AMissingArgumentIsAskedForAndSoIsAQuestion) {
    Window window(with_notes({file}), &home);
    window.menu("Notes/Append Text");
    window.type(" more");
    window.click("Append Text/Ask");
    window.click("Append Text/OK");
    EXPECT_TRUE(window.shows("Really?"));
    window.press("Enter");
    EXPECT_EQ(text_in(window), "start more");
}

TEST_F(ShellWindow, ClosingOrQuittingOffersToSave) {
    Window window(with_notes({other, file}), &home);
    window.press("E");
    window.click("Documents/a.notes/Close");
    window.click("Unsaved Edits/Cancel");
    window.press("Ctrl+W");
    window.click("Unsaved Edits/Save");
    EXPECT_EQ(read_file(file), "start!");
    window.press("E");
    window.press("Ctrl+Q");
    EXPECT_EQ(window.run("ui.widgets").at("quitting"), false);
    window.click("Unsaved Edits/Don't Save");
    EXPECT_EQ(window.run("ui.widgets").at("quitting"), true);
    EXPECT_EQ(read_file(other), "other");
}

TEST_F(ShellWindow, AShortcutThatOpensAFormDoesNotTypeInIt) {
    Window window(with_notes({file}), &home);
    run_program({"xdotool", "mousemove", "600", "10", "key", "shift+a", "x", "Return"}, {},
                {"DISPLAY=" + private_display()});
    ASSERT_TRUE(window.eventually([&] { return text_in(window) != "start"; }));
    EXPECT_EQ(text_in(window), "startx");
}

TEST_F(ShellWindow, TheKeysAloneOpenFilesFromBothBrowsers) {
    folder.write("below/c.notes", "deep");
    Window window(with_notes({folder.path().string()}), &home);
    window.click("Assets/a.notes");
    for (const char* key : {"Down", "Enter"}) window.press(key);
    EXPECT_EQ(text_in(window), "other");
    for (const char* key : {"Ctrl+O", "Down", "Enter", "Down", "Enter"}) window.press(key);
    EXPECT_EQ(text_in(window), "deep");
    window.click("Assets/Search");
    window.type("a.no");
    for (const char* key : {"Down", "Enter"}) window.press(key);
    EXPECT_EQ(text_in(window), "start");
}

TEST_F(ShellWindow, AssetsMakesAFileInAFolderAndTrashesIt) {
    folder.write("below/c.notes", "deep");
    Window window(with_notes({folder.path().string()}), &home);
    window.right_click("Assets/below");
    window.click("New");
    window.click("Notes…");
    window.enter("New Notes/Name", "fresh");
    ASSERT_TRUE(window.eventually([&] { return window.has("Assets/fresh.notes"); }));
    window.right_click("Assets/fresh.notes");
    window.click("Move to Trash");
    window.click("Continue");
    EXPECT_FALSE(std::filesystem::exists(folder / "below/fresh.notes"));
    EXPECT_EQ(read_file(home / "Trash/files/fresh.notes"), "fresh");
    EXPECT_EQ(window.run("file.list").at("documents"), JsonArray());
}

TEST_F(ShellWindow, AssetsRenamesTheSelectedFile) {
    Window window(with_notes({folder.path().string()}), &home);
    window.double_click("Assets/b.notes");
    window.click("Assets/b.notes");
    window.press("F2");
    EXPECT_EQ(window.widget("Rename File/Name").at("value"), "b");
    window.enter("Rename File/Name", "better");
    ASSERT_TRUE(window.eventually([&] { return window.has("Assets/better.notes"); }));
    EXPECT_FALSE(window.has("Assets/b.notes"));
    EXPECT_EQ(text_at(window.run("file.list").at("documents").at(0), "path"), folder / "better.notes");
}

TEST_F(ShellWindow, FilesOpenFromTheBrowsersADropAndTheRecentList) {
    folder.write("below/c.notes", "deep");
    {
        Window window(with_notes({folder.path().string()}), &home);
        window.double_click("Assets/b.notes");
        EXPECT_EQ(text_in(window), "other");
        window.press("Ctrl+O");
        window.double_click("Open/below");
        window.double_click("Open/c.notes");
        EXPECT_EQ(text_in(window), "deep");
        window.menu("File/New/Notes");
        window.enter("New Notes/Name", "fresh");
        EXPECT_EQ(read_file(folder / "below/fresh.notes"), "fresh");
        window.run("ui.drop", {{"path", file}});
        EXPECT_EQ(text_in(window), "start");
    }
    Window next(with_notes(), &home);
    next.click("Recent/c.notes");
    EXPECT_EQ(text_in(next), "deep");
}

TEST_F(ShellWindow, ADroppedFileThatNoEditorOpensIsImportedAndEnterAcceptsTheForm) {
    Window window(with_notes({file}), &home);
    window.run("ui.drop", {{"path", folder.write("Words.TXT", "words")}});
    window.enter("Text/Before", " then ");
    EXPECT_EQ(text_in(window), "start then words");
    window.run("ui.drop", {{"path", folder / "Words.TXT"}});
    window.press("Enter");
    EXPECT_EQ(text_in(window), "start then words then words") << "The form remembers what was typed";
    window.run("ui.drop", {{"path", folder.write("sound.wav", "")}});
    EXPECT_TRUE(window.shows("No loaded plugin opens sound.wav"));
}

TEST_F(ShellWindow, ThePaletteStartsANewFileWhichCanGoInANewFolder) {
    Window window(with_notes({file}), &home);
    window.press("Ctrl+Shift+P");
    for (const char* typed : {"no such thing", "new notes"}) {
        window.type(typed);
        window.press("Enter");
    }
    window.click("New Notes/New Folder");
    window.type("village");
    window.press("Enter");
    window.enter("New Notes/Name", "well");
    EXPECT_EQ(read_file(folder / "village/well.notes"), "well");
}

TEST_F(ShellWindow, TheLayoutAndShortcutsAreRememberedAndCanBeReset) {
    {
        Window window(with_notes({file}), &home);
        window.drag_to("Tabs/Gallery", "Tabs/Assets");
        window.drag_to("Tabs/History", "Page/Canvas", {{"to-at", JsonArray{0.5, 0.95}}});
        window.drag("Splitter 1", {100, 0});
        window.press("F1");
        window.type("Exclaim");
        window.click("Commands/Exclaim");
        window.press("Ctrl+B");
        window.click("Done");
    }
    Window window(with_notes({file}), &home);
    EXPECT_LT(left_of(window, "Tabs/Gallery"), left_of(window, "Tabs/Assets"));
    EXPECT_EQ(left_of(window, "Tabs/History"), 384);
    EXPECT_EQ(left_of(window, "Tabs/Page"), 384);
    window.press("E");
    window.press("Ctrl+B");
    EXPECT_EQ(text_in(window), "start!");
    window.menu("View/Reset Layout");
    EXPECT_GT(left_of(window, "Tabs/Gallery"), 900);
}

TEST_F(ShellWindow, SidePanelsShrinkWithASmallWindowAndComeBack) {
    Window window(with_notes({file}), &home);
    const double side = left_of(window, "Tabs/Page");
    window.menu("View/Interface Scale/200%");
    EXPECT_LT(left_of(window, "Tabs/Page"), 0.75 * side);
    const double splitter = left_of(window, "Splitter 1");
    window.drag("Splitter 1", {-20, 0});
    EXPECT_NEAR(left_of(window, "Splitter 1"), splitter - 20, 1);
    window.drag("Splitter 1", {20, 0});
    window.run("view.scale", {{"scale", 1}});
    EXPECT_NEAR(left_of(window, "Tabs/Page"), side, 2);
}

TEST_F(ShellWindow, ThePaletteOpensPanels) {
    Window window(with_notes({file}), &home);
    ASSERT_FALSE(window.has("Tabs/Problems"));
    window.press("Ctrl+Shift+P");
    window.type("problems panel");
    window.press("Enter");
    EXPECT_TRUE(window.has("Tabs/Problems"));
}

TEST_F(ShellWindow, AChangeOnDiskReloadsOrAsks) {
    Window window(with_notes({file}), &home);
    write_bytes(file, "theirs");
    ASSERT_TRUE(window.eventually([&] { return window.widget("Page/Text").at("value") == "theirs"; }));
    window.press("E");
    write_bytes(file, "again");
    ASSERT_TRUE(window.eventually([&] { return window.has("Banner/Take Theirs"); }));
    window.click("Banner/Take Theirs");
    EXPECT_EQ(text_in(window) + read_file(file + ".mine"), "againtheirs!");
    folder.write("new.notes", "");
    EXPECT_TRUE(window.eventually([&] { return window.has("Assets/new.notes"); }));
}

TEST_F(ShellWindow, TheBannerMakesRoomForALongName) {
    const std::string long_named = folder.write(std::string(110, 'w') + ".notes", "mine");
    Window window(with_notes({long_named}), &home);
    window.press("E");
    write_bytes(long_named, "theirs");
    ASSERT_TRUE(window.eventually([&] { return window.has("Banner/Take Theirs"); }));
    EXPECT_LT(number_of(window.widget("Banner/Take Theirs").at("bounds").at(3)),
              number_of(window.widget("Tabs/Assets").at("bounds").at(1)));
}

TEST_F(ShellWindow, APluginReloadsWhenItsFileChangesAndCanBeDisabled) {
    const TempFolder plugins;
    const std::string library = plugins.copy(fixture_folder("good") + "/notes.so");
    Window window({"--plugins", "notes", "--plugin-path", plugins.path().string(), file}, &home);
    window.press("E");
    window.click("Gallery/Count");
    write_bytes(library, read_file(library));
    ASSERT_TRUE(window.eventually([&] { return window.widget("Clicks").at("value") == "0"; }));
    window.menu("Edit/Plugins");
    window.click("Plugins/notes/Enabled");
    EXPECT_TRUE(window.shows("Its edits are kept"));
    window.click("Plugins/notes/Enabled");
    EXPECT_EQ(text_in(window), "start!");
}

TEST_F(ShellWindow, APluginThatChangedUnwatchedReloadsOnceWatchingBegins) {
    const TempFolder plugins;
    const TempFolder unwatched;
    const std::string library = plugins.copy(fixture_folder("good") + "/notes.so");
    std::filesystem::create_hard_link(library, unwatched / "link");
    Window window({"--plugins", "notes", "--plugin-path", plugins.path().string(), file}, &home);
    window.click("Gallery/Count");
    write_bytes(unwatched / "link", read_file(library));
    window.run("file.open", {{"path", unwatched.write("b.notes", "")}});
    EXPECT_TRUE(window.eventually([&] { return window.widget("Clicks").at("value") == "0"; }));
}

TEST_F(ShellWindow, APluginIsNotReloadedWhileItIsBeingWritten) {
    const TempFolder plugins;
    const std::string library = plugins.copy(fixture_folder("good") + "/notes.so");
    const std::string bytes = read_file(library);
    Window window({"--plugins", "notes", "--plugin-path", plugins.path().string(), file}, &home);
    const auto follows = [&](const char* text) {
        write_bytes(file, text);
        return window.eventually([&] { return window.widget("Page/Text").at("value") == text; });
    };
    // The first may be seen as watching begins, when every plugin is looked at.
    ASSERT_TRUE(follows("first") && follows("watched"));
    window.click("Gallery/Count");
    std::ofstream writing(library, std::ios::binary);
    writing << bytes.substr(0, 4096) << std::flush;
    ASSERT_TRUE(follows("meanwhile"));
    EXPECT_EQ(window.widget("Clicks").at("value"), "1");
    writing << bytes.substr(4096);
    writing.close();
    EXPECT_TRUE(window.eventually([&] { return window.widget("Clicks").at("value") == "0"; }));
}

TEST_F(ShellWindow, AfterACrashItOffersTheEditsAndToStartWithoutThePlugin) {
    const auto crash = [&] {
        Script script(with_notes({file}), &home);
        append(script, "1");
        EXPECT_THROW(script.run("notes.misbehave", {{"how", "crash"}}), Error);
    };
    crash();
    {
        Window window(with_notes(), &home);
        window.click("Recover Edits/Start without notes");
        window.click("Recover Edits/Later");
        EXPECT_EQ(window.run("plugin.list").at("plugins").at(0).at("loaded"), false);
    }
    // Restored edits that are not saved are offered again.
    for (int start = 0; start < 2; ++start) {
        Window window(with_notes(), &home);
        window.click("Recover Edits/Restore");
        EXPECT_EQ(text_in(window), "start1");
    }
}

TEST_F(ShellWindow, ARunThatDiesJustAfterTheNextStartsIsOfferedToo) {
    Script dying(with_notes({file}), &home);
    append(dying, "1");
    Window window(with_notes(), &home);
    EXPECT_FALSE(window.has("Recover Edits/Restore"));
    dying.kill();
    ASSERT_TRUE(window.eventually([&] { return window.has("Recover Edits/Restore"); }));
    window.click("Recover Edits/Restore");
    EXPECT_EQ(text_in(window), "start1");
}

TEST_F(ShellWindow, AScreenshotHasTheSizeAndScaleAskedFor) {
    const Finished run = run_program({host_program().string(), "--plugins", "", "--size", "800x600", "--scale", "2",
                                      "--screenshot", folder / "shot.png"},
                                     {}, {"DIORAMA_HOME=" + home.path().string(), "DISPLAY=" + private_display()});
    ASSERT_EQ(run.status, 0) << run.errors;
    const Bitmap picture = decode_png(read_file(folder / "shot.png"));
    EXPECT_EQ(picture.width, 1600);
    EXPECT_GT(std::set<Colour>(picture.pixels.begin(), picture.pixels.end()).size(), 50U);
}

} // namespace diorama::test
