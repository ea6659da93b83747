#include "roms.hpp"
#include "sharing/diff.hpp"
#include "sharing/folder.hpp"

namespace diorama::dungeon::tests {

TEST(Sharing, TheRoomsFolderIsFoundInAnyCase) {
    const Dungeon dungeon(demo_rom());
    const test::TempFolder folder;
    folder.write("ROOMS/007.JSON", export_files(dungeon, {.rooms = {7}}).at(0).text);
    EXPECT_TRUE(import_folder(folder.path(), {}).change.rooms == std::vector{dungeon.room(7)});
}

TEST(Sharing, ADiffPairsThingsOfOneIdInOrder) {
    Dungeon base(demo_rom());
    Room room{.id = 7, .lists = {ObjectList{{1, 1, 1}, {2, 2, 2}, {1, 3, 3}}}};
    base.apply({.rooms = {room}});
    Dungeon changed = base;
    room.lists[0] = {{3, 4, 4}, {1, 5, 5}};
    changed.apply({.rooms = {room}});
    std::vector<std::string> changes;
    for (const Json& row : differences(base, changed)) changes.emplace_back(text_at(row, "change"));
    EXPECT_THAT(changes, ::testing::ElementsAre("changed", "removed", "removed", "added"));
}

} // namespace diorama::dungeon::tests
