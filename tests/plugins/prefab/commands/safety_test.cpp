// Steps that reach beyond the document: other files of the project, and links that lead out of it.
#include "tower_project.hpp"

#include <diorama/kit/bitmap.hpp>
#include <diorama/kit/read_file.hpp>

namespace diorama::prefab::test {

TEST_F(TowerProject, SlicingIsUndoneAndRedoneWithTheScene) {
    const diorama::test::TempFolder elsewhere;
    const std::string image = elsewhere.write("sheet.png", encode_png(Bitmap(16, 16)));
    const Path metadata = folder.path() / ".metadata/sprites/sheet.png.meta";
    run(empty, "prefab.import-sheet", {{"image", image}, {"cell", 8}, {"dry-run", true}});
    EXPECT_FALSE(exists(folder.path() / "sprites") || exists(metadata));

    run(empty, "prefab.import-sheet", {{"image", image}, {"cell", 8}});
    const std::string first = read_file(metadata);
    run(empty, "prefab.slice", {{"image", "sprites/sheet.png"}, {"cell", 4}});
    undo(empty);
    EXPECT_EQ(read_file(metadata), first);
    undo(empty);
    EXPECT_FALSE(exists(metadata));
    EXPECT_TRUE(exists(folder.path() / "sprites/sheet.png"));
    run(empty, "edit.redo");
    EXPECT_EQ(read_file(metadata), first);

    // What another program wrote is never lost.
    folder.write(".metadata/sprites/sheet.png.meta", "{}");
    undo(empty);
    EXPECT_EQ(read_file(metadata), "{}");
}

TEST_F(TowerProject, NoWriteFollowsALinkOutOfTheProject) {
    const diorama::test::TempFolder outside;
    const std::string image = outside.write("sheet.png", encode_png(Bitmap(16, 16)));
    const std::string shared = outside.write("shared.prefab", prefab_text("shared", tower_nodes()));
    std::filesystem::create_symlink(shared, folder / "prefabs/shared.prefab");
    std::filesystem::create_symlink(outside / "components.json", folder / "components.json");
    std::filesystem::create_directory_symlink(outside.path(), folder / ".metadata");
    const std::string id = place(empty, "shared");
    set_z(empty, id, 3);
    EXPECT_THAT(refusal(empty, "prefab.apply", {{"entity", id}}), HasSubstr("outside the project"));
    EXPECT_THAT(refusal(empty, "prefab.seed-catalogue"), HasSubstr("outside the project"));
    EXPECT_THAT(refusal(empty, "prefab.import-sheet", {{"image", image}, {"cell", 8}}),
                HasSubstr("outside the project"));
    std::filesystem::create_directory_symlink(outside.path(), folder / "sprites");
    const diorama::test::TempFolder third;
    EXPECT_THAT(refusal(empty, "prefab.import-sheet", {{"image", third.write("b.png", read_file(image))}}),
                HasSubstr("outside the project"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(outside.path()), {}), 2);
}

TEST_F(TowerProject, ASelectedRootStandsForItsWholeInstance) {
    const std::string id = id_from(empty, "prefab.place", {{"prefab", "tower"}, {"position", "4,2"}});
    set_z(empty, id_of(empty, "Helmet"), 30);
    run(empty, "prefab.reset");
    ASSERT_EQ(overrides(empty).size(), 1);
    EXPECT_EQ(overrides(empty).at(0).at("field"), "localPosition");
    undo(empty);
    run(empty, "prefab.apply");
    EXPECT_EQ(z(tower, "Helmet"), 30);
}

} // namespace diorama::prefab::test
