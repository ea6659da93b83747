#include "engine_fixture.hpp"

#include "engine/doors.hpp"
#include "engine/game_addresses.hpp"
#include "storage/save.hpp"

#include <random>

namespace diorama::dungeon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Rendering = OnTheDemo;

constexpr int spikes = 0x0DE, patterned_floor = 0x0C5, draws_nothing = 0x031;

TEST_F(Rendering, EveryRoomDrawsWithoutFault) {
    for (int id = 0; id < room_count; ++id) {
        const Drawing drawing = renderer.draw(dungeon, dungeon.room(id), {.collision = true, .sprites = true});
        ASSERT_FALSE(drawing.fault) << id << ": " << drawing.fault->message;
        ASSERT_EQ(drawing.sprites.size(), dungeon.room(id).sprites.size());
    }
}

TEST_F(Rendering, UnsavedEditsDrawAsTheSavedRomDoes) {
    room.header.palette = 1;
    room.lists = {{{{patterned_floor, 10, 10, 5}}, {{spikes, 30, 30, 1}}, {{pot_id, 20, 40}}}};
    room.doors = {{0x00, north, 1}};
    room.blocks = {{40, 40}};
    room.torches = {{44, 20}};
    dungeon.apply({.rooms = {room}});
    const Drawing unsaved = draw({.collision = true});

    // The game's own loader, with nothing served or patched.
    Bus bus(build_image(dungeon).rom);
    ASSERT_TRUE(call(bus, routine::load_base_tile_types) && call(bus, routine::take_entrance));
    bus.poke(variable::room, spare, 2);
    ASSERT_TRUE(call(bus, routine::load_room) && call(bus, routine::load_tile_types) &&
                call(bus, routine::load_collision));
    for (int cell = 0; cell < room_cells; ++cell) {
        ASSERT_EQ(unsaved.tiles[cell], bus.peek(0x7E2000 + 2 * cell, 2)) << cell;
        ASSERT_EQ(unsaved.collision[cell], bus.peek(variable::collision + cell)) << cell;
    }
}

TEST_F(Rendering, KnowsWhatEachThingDrew) {
    room.lists[0] = {{patterned_floor, 10, 12, 4}, {draws_nothing, 50, 50}};
    room.lists[2] = {{pot_id, 12, 14}};
    room.doors = {{0x00, north, 1}};
    room.blocks = {{40, 40}, {42, 40}};
    room.torches = {{44, 20}, {46, 22}};
    const Drawing drawing = draw();
    EXPECT_EQ(drawing.footprint(object_at(0))->bounds, (TileBox{10, 12, 8, 4}));
    EXPECT_EQ(drawing.cells_of(object_at(0)).size(), 32U);
    EXPECT_TRUE(drawing.footprint(object_at(1))->blank);
    EXPECT_EQ(drawing.footprint(object_at(0, 2))->bounds, (TileBox{12, 14, 2, 2}));
    EXPECT_TRUE(drawing.footprint({Kind::door, 0})->bounds.contains(door_box(north, 1).x, door_box(north, 1).y));
    EXPECT_EQ(drawing.footprint({Kind::block, 1})->bounds, (TileBox{42, 40, 2, 2}));
    EXPECT_EQ(drawing.footprint({Kind::torch, 1})->bounds, (TileBox{46, 22, 2, 2}));
    EXPECT_EQ(drawing.footprint(object_at(2)), nullptr);

    EXPECT_THAT(drawing.things_at({13 * 8, 15 * 8}), ElementsAre(object_at(0, 2), object_at(0)));
    EXPECT_THAT(drawing.things_at({50 * 8, 50 * 8}), ElementsAre(object_at(1)));
    EXPECT_THAT(drawing.things_at({30 * 8, 30 * 8}), ElementsAre());
    EXPECT_THAT(drawing.things_at({-1, 600}), ElementsAre());
}

TEST_F(Rendering, PicksTheLowerLayerThroughAnOpening) {
    constexpr int opening = 0x0C2;
    room.header.layer_mode = 1;
    room.lists[0] = {{opening, 20, 20}};
    room.lists[lower_list] = {{patterned_floor, 20, 20}};
    const Drawing drawing = draw();
    EXPECT_THAT(drawing.things_at({170, 170}), ElementsAre(object_at(0, lower_list), object_at(0)));
    EXPECT_THAT(drawing.things_at({170, 170}, {.lower = false}), ElementsAre(object_at(0)));
}

TEST_F(Rendering, HiddenKindsUncoverWhatIsBelow) {
    const Drawing bare = draw();
    room.lists[2] = {{pot_id, 12, 14}};
    room.blocks = {{40, 40}};
    EXPECT_NE(draw().tiles, bare.tiles);
    EXPECT_EQ(draw({.lists = {true, true, false}, .blocks = false}).tiles, bare.tiles);
}

TEST_F(Rendering, ClearedRoomsHaveOpenChests) {
    room.lists[0] = {{small_chest_id, 20, 20}};
    EXPECT_NE(draw({.cleared = true}).tiles[cell_at(0, 20, 20)], draw().tiles[cell_at(0, 20, 20)]);
}

TEST_F(Rendering, CustomCollisionLiesOverTheGames) {
    room.collision[cell_at(1, 5, 6)] = 0x44;
    EXPECT_EQ(draw({.collision = true}).collision[cell_at(1, 5, 6)], 0x44);
}

TEST_F(Rendering, FollowsEditedPalettesSheetsAndLayouts) {
    const Bitmap before = paint(draw());
    const Dungeon opened = dungeon;
    Change recoloured, redrawn;
    recoloured.palettes[*dungeon.palette_of(0)].fill(0x001F);
    for (int sheet = 0; sheet < 2; ++sheet) redrawn.sheets[sheet] = Bytes(dungeon.sheet(sheet).size(), 0xFF);
    for (const Change& change : {recoloured, redrawn, Change{.layouts = {{7, {}}}}}) {
        dungeon.apply(change);
        EXPECT_FALSE(paint(draw()) == before);
        dungeon = opened;
        EXPECT_TRUE(paint(draw()) == before);
    }
}

TEST_F(Rendering, ShowsASheetThatOutgrewItsPlaceInARomThatCannotGrow) {
    Bytes largest = dungeon.rom();
    largest.resize(rom_size_limit);
    Change redrawn{.sheets = {{0, dungeon.sheet(0)}}};
    std::ranges::generate(redrawn.sheets[0], std::mt19937());
    dungeon.apply(redrawn);
    const Bitmap expected = paint(draw());
    dungeon = Dungeon(chars_of(largest));
    dungeon.apply(redrawn);
    EXPECT_TRUE(paint(draw()) == expected);
}

TEST_F(Rendering, LayoutsAndOverlaysCanBePicked) {
    for (const Place place : {Place{Place::layout, 7}, Place{Place::overlay, 0}}) {
        const Room contents = dungeon.room_at(place);
        const Drawing drawing = renderer.draw(dungeon, place, contents, gate);
        ASSERT_EQ(drawing.footprints.size(), contents.lists[0].size());
        EXPECT_FALSE(drawing.footprints.at(0).blank);
    }
}

TEST_F(Rendering, ThumbnailsAreCutToSize) {
    const Bitmap pot = renderer.object_picture(dungeon, room, {pot_id});
    EXPECT_EQ(std::pair(pot.width, pot.height), std::pair(16, 16));
    EXPECT_TRUE(renderer.object_picture(dungeon, room, {draws_nothing}).pixels.empty());
    const Bitmap door = renderer.door_picture(dungeon, room, 0x00, south);
    EXPECT_EQ(door.width, 32);
}

TEST_F(Rendering, SpritesArePicturedByTheirCodeOrElseLabelled) {
    room = dungeon.room(0x00);
    const Sprite sprite = room.sprites.at(0);
    EXPECT_FALSE(renderer.sprite_picture(dungeon, room, sprite)->is_icon);
    EXPECT_EQ(renderer.sprite_fit(dungeon, room, sprite), SpriteFit::fits);
    EXPECT_TRUE(renderer.sprite_picture(dungeon, room, {.id = 0x14, .overlord = 1})->is_icon);
    EXPECT_EQ(draw({.sprites = true}).things_at({16 * sprite.x + 8, 16 * sprite.y + 8}).at(0),
              (Thing{Kind::sprite, 0}));
}

TEST_F(Rendering, ARomWithoutCodeForReceivingItemsGivesNoPictureAndStillDraws) {
    const Bitmap before = paint(draw());
    EXPECT_TRUE(renderer.chest_item_picture(dungeon, room, 0x12).pixels.empty());
    EXPECT_TRUE(paint(draw()) == before);
}

TEST_F(Rendering, NotesObjectsThatLeaveTheRoom) {
    room.lists[0] = {{patterned_floor, 60, 10, 4}, {patterned_floor, 10, 62}, {patterned_floor, 60, 60}};
    room.lists[lower_list] = {{patterned_floor, 10, 62}};
    const Drawing drawing = draw();
    EXPECT_TRUE(drawing.footprint(object_at(0))->wraps);
    EXPECT_TRUE(drawing.footprint(object_at(1))->wraps);
    EXPECT_FALSE(drawing.footprint(object_at(2))->wraps);
    EXPECT_FALSE(drawing.footprint(object_at(1))->corrupts);
    EXPECT_TRUE(drawing.footprint(object_at(0, lower_list))->corrupts);
}

TEST_F(Rendering, AHangShowsWhatWasDrawnAndNamesTheObject) {
    // A loader that copies the first object's bytes into a tile, reads the second, and never ends.
    Bytes rom = dungeon.rom();
    constexpr int free_bank = 0x1C8000;
    const int pointer = address_of(dungeon.tables().streams + 3 * spare);
    Bytes loader{0xC2, 0x30};
    for (const int byte : {0, 1}) {
        append_number(loader, 1, 0xAF);
        append_number(loader, 3, pointer + byte);
        append_number(loader, 2, 0x85 | (0xB7 + byte) << 8);
    }
    loader.insert(loader.end(), {0xA0, 2, 0, 0xB7, 0xB7, 0x8F, 0x00, 0x20, 0x7E, 0xA0, 5, 0, 0xB7, 0xB7, 0x80, 0xFE});
    std::ranges::copy(loader, rom.begin() + *offset_of(free_bank));
    write_number(rom, *offset_of(routine::load_room.entry), 4, 0x5C | free_bank << 8);

    room.lists[0] = {{spikes, 1, 2}, {pot_id, 12, 14}};
    const Drawing drawing = renderer.draw(Dungeon(chars_of(rom)), room);
    EXPECT_EQ(drawing.tiles[0], 0x0804);
    ASSERT_TRUE(drawing.fault);
    EXPECT_EQ(drawing.fault->thing, object_at(1));
    EXPECT_THAT(drawing.fault->message, HasSubstr("(FAF) at 12, 14 hangs"));
}

TEST_F(Rendering, DamagedCodeGivesFaultsAndStillAPicture) {
    std::mt19937 random(11);
    int faults = 0;
    for (int round = 0; round < 24; ++round) {
        Bytes rom = dungeon.rom();
        for (const Routine damaged :
             {routine::load_room, routine::load_collision, routine::load_sheets, routine::run_sprites})
            if (random() % 2) rom[*offset_of(damaged.entry) + random() % 12] = random();
        const Dungeon hack(chars_of(rom));
        const Drawing drawing = renderer.draw(hack, hack.room(gate), {.collision = true, .sprites = true});
        ASSERT_EQ(paint(drawing).width, room_pixels);
        faults += drawing.fault.has_value();
    }
    EXPECT_GT(faults, 0);
}

TEST(Doors, SnapToTheNearestLegalPlace) {
    for (int direction = 0; direction < direction_count; ++direction) {
        for (int position = 0; position < door_positions; ++position) {
            const TileBox box = door_box(direction, position);
            EXPECT_EQ(snap_door({0x1C}, {box.x * 8 + 12, box.y * 8 + 12}), (Door{0x1C, direction, position}));
        }
    }
    // The foot of each wall.
    EXPECT_EQ(snap_door({}, {256, 63}), (Door{0, north, 1}));
    EXPECT_EQ(snap_door({}, {256, 465}), (Door{0, south, 7}));
    EXPECT_EQ(snap_door({}, {47, 256}), (Door{0, west, 1}));
    EXPECT_EQ(snap_door({}, {465, 256}), (Door{0, east, 7}));
}

} // namespace
} // namespace diorama::dungeon
