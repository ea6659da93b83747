#include "engine/painter.hpp"
#include "fixture.hpp"

namespace diorama::dungeon {
namespace {

using Status = Playtest::Status;
using testing::HasSubstr;

constexpr int empty_room = 0x077; // four bare chambers
constexpr int saved_keys = 0xF37C;

// The core may widen five bits to eight in its own way.
Colour five_bits_of(Colour colour) { return colour & 0xF8F8F8; }

// Switches sprites and the status line off, and counts the pixels that differ from the editor's picture, taking the
// frame of the animated tiles that fits best.
int pixels_unlike_editor(Playtest& game, const Dungeon& dungeon) {
    for (int frame = 0; frame < 3; ++frame) {
        game.core().work_ram()[0x1C] &= 0x03;
        game.run(0);
    }
    const Bitmap& screen = game.core().picture();
    const int left = read_number(game.core().work_ram(), 0xE2, 2);
    const int top = read_number(game.core().work_ram(), 0xE8, 2) + 1;
    const Drawing drawing = Renderer().draw(dungeon, dungeon.room(game.player().room));
    int fewest = screen.width * screen.height;
    EXPECT_EQ(screen.height, 224);
    for (int frame = 0; frame < animation_frames; ++frame) {
        const Bitmap ours = paint(drawing, {.dark = true, .by_spawn = true, .frame = frame});
        int unlike = 0;
        for (int y = 0; y < screen.height; ++y)
            for (int x = 0; x < 256; ++x)
                unlike += five_bits_of(screen.at(x * screen.width / 256, y)) !=
                          five_bits_of(ours.at((left + x) % room_pixels, (top + y) % room_pixels));
        fewest = std::min(fewest, unlike);
    }
    return fewest;
}

TEST_F(Playing, TheEmulatorShowsOurPicture) {
    // One layer, a sunken floor, translucent water, the dark, and another blockset.
    for (const WantedSpot& spot : {tile_in(0x031, 20, 20), tile_in(0x021, 31, 20), tile_in(0x005, 20, 20),
                                   tile_in(0x000, 26, 20), tile_in(0x004, 30, 20)}) {
        play(spot);
        ASSERT_EQ(game->status(), Status::playing);
        EXPECT_EQ(pixels_unlike_editor(*game, dungeon), 0) << game->player();
    }
}

TEST_F(Playing, EveryLayerModeMatchesInTheLightAndTheDark) {
    for (int mode = 0; mode < 8; ++mode) {
        for (const int dark : {0, 1}) {
            edit_room(0x021, [&](Room& room) {
                room.header.layer_mode = mode;
                room.header.dark = dark;
                room.torches = {{.x = 8, .y = 10, .lit = 1}};
            });
            play(tile_in(0x021, 20, 10));
            EXPECT_EQ(pixels_unlike_editor(*game, dungeon), 0) << "mode " << mode << ", dark " << dark;
        }
    }
}

TEST_F(Playing, UnsavedEditsArePlayedEvenWhenTablesMove) {
    edit_room(empty_room, [](Room& room) {
        room.header.palette = 1;
        room.lists[0].push_back({.id = small_chest_id, .x = 15, .y = 12, .chest = Chest{.item = 0x24}});
        room.lists[0].resize(600, {.id = 0x033, .x = 8, .y = 20}); // too many for the space that the ROM has
        room.blocks.push_back({.x = 8, .y = 10});
        room.torches.push_back({.x = 20, .y = 10, .lit = 1});
    });
    play(tile_in(empty_room, 15, 16));
    EXPECT_EQ(pixels_unlike_editor(*game, dungeon), 0);
    hold(pad_up | pad_a, 40);
    EXPECT_EQ(game->player(), (Spot{empty_room, 15, 14, 0}));
    EXPECT_EQ(word_at(saved_keys) & 0xFF, 1);
}

TEST_F(Playing, PaintedCollisionStopsThePlayer) {
    edit_room(empty_room, [](Room& room) {
        for (int y = 8; y < 26; ++y) room.collision[cell_at(0, 18, y)] = 1;
    });
    play(tile_in(empty_room, 14, 16));
    hold(pad_right, 40);
    EXPECT_EQ(game->player().x, 16);
}

TEST_F(Playing, ThePlayerStartsAtTheTileAndStopsAtAWall) {
    play(tile_in(empty_room, 42, 44));
    EXPECT_EQ(game->player(), (Spot{empty_room, 42, 44, 0}));
    hold(pad_left, 60);
    EXPECT_EQ(game->player(), (Spot{empty_room, 38, 44, 0}));
}

TEST_F(Playing, TheStartIsOnOpenFloor) {
    play(tile_in(empty_room, 3, 12));
    EXPECT_EQ(game->player(), (Spot{empty_room, 6, 12, 0})) << "out of the wall";
    play(tile_in(0x021, 18, 22));
    EXPECT_EQ(game->player(), (Spot{0x021, 18, 22, 1})) << "on the sunken floor that shows there";
    play({0x031});
    EXPECT_EQ(game->player(), (Spot{0x031, 31, 55, 0})) << "at the entrance";
}

TEST_F(Playing, DoorsStairsAndPitsLeadToOtherRooms) {
    play(tile_in(0x031, 31, 9));
    walk_out(pad_up);
    EXPECT_EQ(game->player().room, 0x021);
    hold(pad_up, 50);
    EXPECT_LT(game->player().y, 57) << "out of the doorway";
    EXPECT_EQ(pixels_unlike_editor(*game, dungeon), 0);

    play(tile_in(0x012, 53, 17));
    walk_out(pad_up);
    EXPECT_EQ(game->player().room, 0x015);

    play(tile_in(0x010, 21, 17));
    walk_out(pad_left);
    EXPECT_EQ(game->player().room, 0x014);
}

TEST_F(Playing, StepsLeadBetweenTheFloors) {
    play(tile_in(0x021, 19, 11));
    hold(pad_down, 45);
    EXPECT_EQ(game->player().layer, 1);
    hold(pad_up, 45);
    EXPECT_EQ(game->player(), (Spot{0x021, 19, 11, 0}));
}

TEST_F(Playing, EquipmentDecidesWhichDoorsOpen) {
    play(tile_in(0x022, 47, 9));
    hold(pad_up, 80);
    EXPECT_EQ(game->player(), (Spot{0x022, 47, 8, 0}));

    play(tile_in(0x022, 47, 9), {.keys = 2});
    walk_out(pad_up);
    hold(pad_up, 80);
    EXPECT_EQ(game->player().room, 0x012);
    EXPECT_LT(game->player().y, 57);
    EXPECT_EQ(word_at(saved_keys) & 0xFF, 1);

    play(tile_in(0x021, 31, 9), {.gear = choose_gear({"big-key"})});
    walk_out(pad_up);
    EXPECT_EQ(game->player().room, 0x011);
}

TEST_F(Playing, ALockListedAfterAnExitNeedsAKey) {
    edit_room(0x031, [](Room& room) { room.doors.push_back({.type = 0x1C, .direction = 3, .position = 6}); });
    play(tile_in(0x031, 55, 16));
    hold(pad_right, 80);
    EXPECT_EQ(game->player().room, 0x031);
    EXPECT_LT(game->player().x, 58);

    play(tile_in(0x031, 55, 16), {.keys = 1});
    walk_out(pad_right);
    EXPECT_EQ(game->player().room, 0x032);
    EXPECT_EQ(word_at(saved_keys) & 0xFF, 0);
}

TEST_F(Playing, AWayOutNeedsNoMarker) {
    edit_room(0x031, [](Room& room) { room.doors = {{.type = 0x0A, .direction = 1, .position = 7}}; });
    play(tile_in(0x031, 31, 54));
    hold(pad_down, 90);
    EXPECT_EQ(game->status(), Status::left_dungeon);
}

TEST_F(Playing, LeavingTheDungeonEndsIt) {
    play({0x031});
    hold(pad_down, 40);
    EXPECT_EQ(game->status(), Status::left_dungeon);
    EXPECT_TRUE(game->is_over());
}

Dungeon patched_demo(int address, std::string_view code) {
    return Dungeon(demo_cartridge().replace(*offset_of(address), code.size(), code));
}

TEST_F(Playing, StairsToTheLowerLevelEndThreeTilesFurtherIn) {
    const auto row_of_arrival = [&](int layer) {
        edit_room(empty_room, [&](Room& room) {
            room.lists[0] = {{.id = 0x139, .x = 14, .y = 5}};
            room.header.stairs1 = 0x079;
            room.header.stairs1_layer = layer;
        });
        play(tile_in(empty_room, 15, 10));
        for (int frame = 0; frame < 120 && game->player().room == empty_room; ++frame) hold(pad_up, 1);
        hold(0, 30);
        EXPECT_EQ(game->player().room, 0x079);
        return game->player().y;
    };
    EXPECT_EQ(row_of_arrival(2), row_of_arrival(0) + 3);
}

TEST_F(Playing, AHangIsReported) {
    dungeon = patched_demo(0x07B4FC, "\x80\xFE"); // reading a plaque never returns
    edit_room(0x012, [](Room& room) { room.lists[0].push_back({.id = 0xF93, .x = 45, .y = 14}); });
    play(tile_in(0x012, 45, 18));
    hold(pad_up | pad_a, 220);
    EXPECT_EQ(game->status(), Status::hung);
    EXPECT_THAT(game->report(), HasSubstr("hung in room 0x012"));
}

TEST_F(Playing, ARomWithAnotherFileScreenRunsFromItsTitle) {
    dungeon = patched_demo(0x0CC120, "\xEA\xEA\xEA\x18"); // the title never accepts Start
    play({0x031});
    EXPECT_EQ(game->status(), Status::from_title);
    EXPECT_FALSE(game->is_over());
}

TEST_F(Playing, TheRealGameStartsInEveryKindOfRoom) {
    const auto rom = test::path_from_environment("DIORAMA_TEST_ROM");
    if (!rom) GTEST_SKIP() << "DIORAMA_TEST_ROM is not set";
    dungeon = Dungeon(read_file(*rom));
    for (const int room : {0x002, 0x012, 0x032, 0x061, 0x0A8, 0x0C9, 0x105, 0x11C}) {
        const bool dark_world = room == 0x0A8;
        play({room}, {.gear = {"sword", "pearl"}, .keys = 3, .dark_world = dark_world});
        ASSERT_EQ(game->status(), Status::playing) << room;
        EXPECT_EQ(game->player(), game->started_at());
        const Drawing drawing = Renderer().draw(dungeon, dungeon.room(room), {.dark_world = dark_world});
        int unlike = 0;
        for (int cell = 0; cell < room_cells; ++cell) unlike += word_at(0x2000 + 2 * cell) != drawing.tiles[cell];
        EXPECT_EQ(unlike, 0) << room;
        if (word_at(0x10) == 7 && !dark_world) { // not while a sprite speaks
            EXPECT_EQ(pixels_unlike_editor(*game, dungeon), 0) << room;
        }
    }
}

TEST(PlaytestGear, UnknownItemsAreRefusedWithTheChoices) {
    EXPECT_EQ(choose_gear({"all"}).size(), all_gear().size());
    EXPECT_TRUE(choose_gear({"none"}).empty());
    EXPECT_THAT([] { choose_gear({"spoon"}); }, testing::ThrowsMessage<UsageError>(HasSubstr("hookshot")));
}

} // namespace
} // namespace diorama::dungeon
