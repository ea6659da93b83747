// What other tests, and the first-time user, rely on in the demo cartridge.
#include "engine/connections.hpp"
#include "fixture.hpp"
#include "storage/save.hpp"

#include <numeric>

namespace diorama::dungeon {
namespace {

TEST(DemoCartridge, IsAConnectedDungeonWithEveryKindOfData) {
    const Dungeon dungeon(demo_cartridge());
    const std::vector<int> rooms = connected_rooms(dungeon, dungeon.globals().entrances[0].room);
    EXPECT_EQ(rooms.size(), 16);
    std::set<int> objects;
    std::set<std::string> seen;
    Renderer renderer;
    for (const int id : rooms) {
        const Room& room = dungeon.room(id);
        EXPECT_THAT(dungeon.damage(id), testing::IsEmpty());
        for (const ObjectList& list : room.lists)
            for (const Object& object : list) {
                objects.insert(object.id);
                if (object.chest) seen.insert(object.chest->big ? "big chest" : "chest");
            }
        for (const Sprite& sprite : room.sprites)
            seen.insert(sprite.overlord ? "overlord" : sprite.key ? "key" : "sprite");
        if (!room.lists[lower_list].empty()) seen.insert("lower floor");
        if (!room.items.empty()) seen.insert("pot item");
        if (!room.blocks.empty()) seen.insert("block");
        if (!room.torches.empty()) seen.insert("torch");
        if (room.header.damaging_pits) seen.insert("damaging pits");

        const Drawing drawing = renderer.draw(dungeon, room, {.sprites = true});
        EXPECT_FALSE(drawing.fault) << id;
        for (std::size_t index = 0; index < room.sprites.size(); ++index)
            EXPECT_EQ(drawing.sprites.at(index).picture->is_icon, room.sprites[index].overlord == 1) << id;
    }
    EXPECT_GE(objects.size(), 30);
    EXPECT_EQ(seen.size(), 10) << testing::PrintToString(seen);
    for (int data = 0; data < data_count; ++data) EXPECT_EQ(dungeon.read_only(static_cast<Data>(data)), "");
}

TEST(DemoCartridge, HasTheAwkwardTraitsOfTheRealRom) {
    const Dungeon dungeon(demo_cartridge());
    const Tables& tables = dungeon.tables();
    const auto entry = [&](int table, int room, int size) {
        return read_number(dungeon.rom(), table + size * room, size);
    };
    EXPECT_LT(entry(tables.headers, 1, 2) - entry(tables.headers, 0, 2), 14) << "headers overlap";
    EXPECT_EQ(entry(tables.headers, 0x30, 2), entry(tables.headers, 0x32, 2));
    EXPECT_EQ(entry(tables.streams, 0x30, 3), entry(tables.streams, 0x32, 3));
    EXPECT_EQ(entry(tables.items, 0x77, 2), entry(tables.items, 0x20, 2) + 3 * std::ssize(dungeon.room(0x20).items))
        << "an empty room borrows another's terminator";
}

TEST(DemoCartridge, OutgrowsItsRegionsAfterAFewHundredObjects) {
    Dungeon dungeon(demo_cartridge());
    Room room = dungeon.room(0x31);
    room.lists[0].resize(room.lists[0].size() + 20, {.id = 0x11D, .x = 10, .y = 10});
    dungeon.apply({.rooms = {room}});
    EXPECT_EQ(build_image(dungeon).rom.size(), 1 << 20);
    room.lists[0].resize(600, {.id = 0x11D, .x = 10, .y = 10});
    dungeon.apply({.rooms = {room}});
    EXPECT_EQ(build_image(dungeon).rom.size(), 2 << 20);
}

TEST(DemoCartridge, ItsExpandedFormAddsTheHookAndCustomCollisionAlone) {
    const Dungeon clean(demo_cartridge());
    const Dungeon expanded(demo_cartridge("expanded.sfc"));
    EXPECT_EQ(expanded.rom().size(), 2 << 20);
    EXPECT_TRUE(expanded.tables().collision_hook);
    for (int id = 0; id < room_count; ++id) {
        Room room = expanded.room(id);
        EXPECT_EQ(std::exchange(room.collision, {}).empty(), id != 0x10 && id != 0x31) << id;
        EXPECT_TRUE(room == clean.room(id)) << id;
    }
}

TEST_F(Playing, OnlyTheExpandedCartridgeHasABridgeOverThePit) {
    const auto room_after_crossing = [&] {
        play(tile_in(0x10, 47, 24));
        hold(pad_up, 80);
        wait_for_frames(2);
        return game->player().room;
    };
    EXPECT_EQ(room_after_crossing(), 0x14);
    dungeon = Dungeon(demo_cartridge("expanded.sfc"));
    EXPECT_EQ(room_after_crossing(), 0x10);
    EXPECT_LT(game->player().y, 14);
}

TEST_F(Playing, TheDemosShuttersWarpsAndPotsWork) {
    play(tile_in(0x11, 31, 9));
    walk_out(pad_up);
    EXPECT_EQ(game->player().room, 0x01) << "through a shutter";
    play(tile_in(0x02, 31, 19));
    walk_out(pad_up);
    EXPECT_EQ(game->player().room, 0x31) << "by a warp tile";

    edit_room(0x31, [](Room& room) { room.lists[0].push_back({pot_id, 31, 20}); });
    play(tile_in(0x31, 31, 23));
    hold(pad_up, 30);
    EXPECT_EQ(game->player().y, 22) << "the pot is in the way";
    hold(pad_a, 4);
    hold(pad_up, 30);
    EXPECT_LT(game->player().y, 20);
}

TEST(DemoCartridge, HasARightChecksum) {
    const std::string file = demo_cartridge();
    const ByteView rom = bytes_of(file);
    EXPECT_EQ(read_number(rom, 0x7FDE, 2), std::accumulate(rom.begin(), rom.end(), 0) & 0xFFFF);
    EXPECT_EQ(read_number(rom, 0x7FDC, 2), read_number(rom, 0x7FDE, 2) ^ 0xFFFF);
}

} // namespace
} // namespace diorama::dungeon
