#include "with_notes.hpp"

namespace diorama::test {

struct ManyDocuments : WithNotes {
    ManyDocuments() {
        for (int number = 10; number < 30; ++number)
            many.push_back(folder.write(fmt::format("many/{}.notes", number), "n"));
    }
    void edit_all() { window.run("notes.append", {{"text", "!"}, {"folder", folder / "many"}}); }
    bool all_hold(std::string_view text) const {
        return std::all_of(many.begin(), many.end(), [&](const Path& path) { return read_file(path) == text; });
    }

    std::vector<Path> many;
    Window window{with_notes({file}), &home};
};

TEST_F(ManyDocuments, AStepAcrossThemAddsNoTabsAndIsSavedAndUndoneAsOne) {
    edit_all();
    EXPECT_FALSE(window.has("Documents/10.notes"));
    window.press("Ctrl+S");
    EXPECT_TRUE(all_hold("n!"));
    window.press("Ctrl+Z");
    window.press("Ctrl+S");
    EXPECT_TRUE(all_hold("n"));
}

TEST_F(ManyDocuments, ClosingTheOnlyTabAsksOnceAndGivesUpAll) {
    edit_all();
    window.press("Ctrl+W");
    EXPECT_TRUE(window.shows("a.notes and 20 other files"));
    window.click("Unsaved Edits/Don't Save");
    EXPECT_EQ(text_in(window, {{"path", many.back().string()}}), "n");
}

TEST_F(ManyDocuments, SavingTheOnlyTabElsewhereLeavesATabForTheRest) {
    edit_all();
    window.run("file.save-as", {{"out", folder / "elsewhere.notes"}});
    window.click("Documents/10.notes");
    window.press("Ctrl+S");
    EXPECT_TRUE(all_hold("n!"));
}

TEST_F(ManyDocuments, TabsThatDoNotFitAreInAList) {
    for (const Path& path : many) window.run("file.open", {{"path", path.string()}});
    EXPECT_TRUE(window.has("Documents/29.notes"));
    EXPECT_FALSE(window.has("Documents/a.notes"));
    window.click("Documents/All Documents");
    for (const char* key : {"Up", "Up", "Down", "Enter"}) window.press(key);
    EXPECT_EQ(window.widget("Documents/28.notes").at("selected"), true) << "the arrows start at the active one";
    window.click("Documents/All Documents");
    for (std::size_t row = 0; row <= many.size() + 1; ++row) window.press("Up");
    for (const char* key : {"Down", "Enter"}) window.press(key);
    EXPECT_EQ(window.widget("Documents/a.notes").at("selected"), true);
}

} // namespace diorama::test
