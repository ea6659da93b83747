#include "roms.hpp"

#include "storage/decode.hpp"
#include "storage/encode.hpp"
#include "storage/sheets.hpp"

namespace diorama::dungeon::tests {

namespace {

std::vector<int> chest_items(const Room& room) {
    std::vector<int> items;
    const Bytes records = encode_chests(room);
    for (std::size_t at = 2; at < records.size(); at += 3) items.push_back(records[at]);
    return items;
}

Room room_with_chests() {
    Room room;
    for (const int item : {1, 2, 3}) add_thing(room, 0, {small_chest_id, item * 4, 8, 0, Chest{item}});
    return room;
}

} // namespace

TEST(Edits, AChestCarriesItsItem) {
    Room room = room_with_chests();
    EXPECT_EQ(reorder_things(room, {{Kind::object, 0}}, Order::front), (Things{{Kind::object, 2}}));
    EXPECT_EQ(chest_items(room), (std::vector{2, 3, 1}));
    change_list(room, {{Kind::object, 0}}, 2);
    EXPECT_EQ(chest_items(room), (std::vector{3, 1, 2}));
    paste_things(room, copy_things(room, {{Kind::object, 0}}), {2, 2});
    EXPECT_EQ(chest_items(room), (std::vector{3, 1, 3, 2}));
    delete_things(room, {{Kind::object, 1}});
    EXPECT_EQ(chest_items(room), (std::vector{3, 3, 2}));
}

TEST(Edits, AChestWithoutARecordCannotStealOne) {
    Room room = room_with_chests();
    room.lists[0][2].chest.reset();
    reorder_things(room, {{Kind::object, 2}}, Order::back);
    EXPECT_EQ(chest_items(room), (std::vector{0x34, 1, 2}));
}

TEST(Edits, ARecordWithNoChestIsKeptUntilOneTakesIt) {
    Room room = room_with_chests();
    room.spare_chests = {{9}};
    delete_things(room, {{Kind::object, 0}});
    EXPECT_EQ(chest_items(room), (std::vector{2, 3, 9}));
    add_thing(room, 0, {big_chest_id, 30, 30});
    EXPECT_EQ(room.lists[0].back().chest, (Chest{9, 1}));
    EXPECT_THAT(room.spare_chests, IsEmpty());
}

TEST(Edits, APotCarriesItsDrop) {
    Room room;
    room.items = {{1, 50, 50}}; // under nothing
    const Thing pot = add_thing(room, 0, {pot_id, 10, 11});
    set_drop(room, pot, 8);
    move_things(room, {pot}, {3, 4});
    const Things lower = change_list(room, {pot}, lower_list);
    EXPECT_EQ(room.items, (std::vector<PotItem>{{1, 50, 50}, {8, 13, 15, 1}}));

    // A copy pasted on top of it leaves with its own item.
    const Things pasted = paste_things(room, copy_things(room, lower), {});
    ASSERT_EQ(pasted.size(), 1);
    move_things(room, pasted, {2, 0});
    EXPECT_EQ(room.items, (std::vector<PotItem>{{1, 50, 50}, {8, 13, 15, 1}, {8, 15, 15, 1}}));
    delete_things(room, lower);
    EXPECT_EQ(room.items, (std::vector<PotItem>{{1, 50, 50}, {8, 15, 15, 1}}));
}

TEST(Edits, ARowOfPotsCarriesEachDrop) {
    Room room;
    const Thing row = add_thing(room, 0, {0x0BC, 10, 10, 2});
    room.items = {{1, 10, 10}, {2, 14, 10}};
    replace_object(room, row, {0x095, 20, 20, 2});
    EXPECT_EQ(room.items, (std::vector<PotItem>{{1, 20, 20}, {2, 20, 24}}));
    resize_things(room, {row}, -1);
    EXPECT_EQ(room.items, (std::vector<PotItem>{{1, 20, 20}}));
}

TEST(Edits, ADragStopsWhereTheGameCanStoreIt) {
    Room room;
    const Things things = {add_thing(room, 0, {0x001, 50, 50, 3}), add_thing(room, Sprite{8, 2, 2})};
    EXPECT_EQ(clamp_move(room, things, {-40, -40}), (Offset{-4, -4}));
    EXPECT_EQ(clamp_move(room, {things[0]}, {40, 0}), (Offset{12, 0}));
    EXPECT_EQ(clamp_move(room, {things[0]}, {10, 40}), (Offset{9, 13}));
}

TEST(Edits, SeveralThingsStepPastOthersTogether) {
    Room room;
    for (int id = 0; id < 5; ++id) add_thing(room, 0, {id});
    const Things moved =
        reorder_things(room, {{Kind::object, 1}, {Kind::object, 2}, {Kind::object, 4}}, Order::forward);
    EXPECT_EQ(room.lists[0], (ObjectList{{0}, {3}, {1}, {2}, {4}}));
    EXPECT_EQ(moved, (Things{{Kind::object, 2}, {Kind::object, 3}, {Kind::object, 4}}));
}

TEST(Format, ObjectsAreRefusedExactlyWhenTheyWouldNotReadBack) {
    for (const int id : {0x000, 0x0F7, 0x100, 0x13F, 0xF80, 0xF8C, 0xFAC, 0xFFF})
        for (int size = 0; size < (has_size(id) ? 16 : 1); ++size)
            for (const int x : {0, 31, 59, 60, 61, 62, 63})
                for (const int y : {0, 31, 59, 60, 61, 62, 63}) {
                    const Room room{.lists = {{{{id, x, y, size}}}}};
                    Bytes bytes = encode_stream(room).bytes;
                    bytes.resize(bytes.size() + 12, 0xFF);
                    Room read;
                    decode_stream(bytes, read);
                    ASSERT_EQ(read == room, why_unstorable(room.lists[0][0]).empty()) << id << " at " << x << "," << y;
                }
}

TEST(Format, SpritesAreRefusedExactlyWhenTheyWouldNotReadBack) {
    for (const int id : {0x08, 0xE4})
        for (int variant = 0; variant < 128; ++variant)
            for (const int y : {0, 28, 29, 30, 31}) {
                const Room room{.sprites = {{1}, {id, 5, y, variant & 1, variant >> 2, variant >> 1 & 1}}};
                Room read;
                decode_sprites(encode_sprites(room), read);
                ASSERT_EQ(read == room, why_unstorable(room.sprites[1]).empty()) << id << " " << variant << " " << y;
            }
}

TEST(Format, KnownBytes) {
    const Room room{.id = 0x105,
                    .header = {.floor_upper = 1, .floor_lower = 2, .layout = 3, .layout_flags = 1},
                    .lists = {{{{0x021, 1, 2, 6}}, {{0x13D, 33, 7}}, {{0xF99, 4, 5, 0, Chest{0x24, 1}}}}},
                    .doors = {{0x1C, 2, 5}},
                    .sprites = {{0x41, 3, 4, 1, 9, 0, 2}},
                    .items = {{8, 3, 5, 1}},
                    .blocks = {{3, 5, 1}}};
    EXPECT_EQ(encode_stream(room).bytes, (Bytes{0x21, 0x0D, 0x05, 0x0A, 0x21, 0xFF, 0xFF, 0xFE, 0x11, 0xFD, 0xFF,
                                                0xFF, 0x11, 0x16, 0xF9, 0xF0, 0xFF, 0x52, 0x1C, 0xFF, 0xFF}));
    EXPECT_EQ(encode_sprites(room), (Bytes{0, 0xA4, 0x23, 0x41, 0xFD, 0, 0xE4, 0xFF}));
    EXPECT_EQ(encode_items(room), (Bytes{0x86, 0x22, 8, 0xFF, 0xFF}));
    EXPECT_EQ(encode_blocks(room), (Bytes{0x05, 0x01, 0x86, 0x62}));
    EXPECT_EQ(encode_chests(room), (Bytes{0x05, 0x81, 0x24}));
}

TEST(Format, DoorsAreReadFromAnyListAndCollisionInBothForms) {
    Room room;
    decode_stream(Bytes{0, 0, 0xF0, 0xFF, 0x10, 2, 0xFF, 0xFF, 0xFF, 0xFF, 0xF0, 0xFF, 0x21, 4, 0xFF, 0xFF}, room);
    EXPECT_EQ(room.doors, (std::vector<Door>{{2, 0, 1}, {4, 1, 2}}));
    decode_collision(Bytes{0x41, 0, 1, 2, 7, 8, 0xF0, 0xF0, 5, 0, 9, 0xFF, 0xFF}, room);
    EXPECT_EQ(room.collision, (Collision{{5, 9}, {0x41, 7}, {0x81, 8}}));
}

TEST(Format, CompressionReadsBackAndDamageIsRefused) {
    std::mt19937 random(5);
    for (int round = 0; round < 30; ++round) {
        Bytes plain;
        while (plain.size() < 0x600) {
            const unsigned kind = random() % 5, value = random(), length = 1 + random() % (round < 25 ? 50 : 1200);
            for (unsigned i = 0; i < length; ++i)
                plain.push_back(kind == 0       ? random()
                                : kind == 1     ? value
                                : kind == 2     ? value + i
                                : kind == 3     ? value >> (i % 2 * 8)
                                : plain.empty() ? 0
                                                : plain[(value + i) % plain.size()]);
        }
        plain.resize(0x600);
        Bytes stored = compress(plain);
        ASSERT_EQ(decompress(stored).plain, plain);
        ASSERT_EQ(decompress(stored).stored_size, std::ssize(stored));
        Bytes repainted(plain.size());
        set_sheet_pixels(repainted, 3, sheet_pixels(plain, 3));
        ASSERT_EQ(repainted, plain);
        stored.pop_back();
        EXPECT_THROW(decompress(stored), Error);
    }
    EXPECT_EQ(compress(Bytes(1024, 7)), (Bytes{0xE7, 0xFF, 7, 0xFF}));
    EXPECT_THROW(decompress(Bytes{0x80, 0, 0, 0xFF}), Error);
}

TEST(Limits, WhatTheGameCannotSurviveIsRefusedByName) {
    const Dungeon dungeon(demo_rom());
    const auto refusal = [&](auto&& change_room) {
        Dungeon copy = dungeon;
        return refusal_of([&] { edit(copy, 0xE0, change_room); });
    };
    const auto many = [&](int count, auto value) {
        return refusal([&](Room& room) {
            for (int i = 0; i < count; ++i) {
                if constexpr (std::is_same_v<decltype(value), Object>) add_thing(room, 0, value);
                else add_thing(room, value);
            }
        });
    };
    EXPECT_EQ(many(7, Object{small_chest_id}),
              "Room 0x0E0: Chests and big-key locks would number 7, and the game's limit is 6");
    EXPECT_EQ(many(16, Sprite{8}), "(not refused)");
    EXPECT_THAT(many(17, Sprite{8}), HasSubstr("Sprites would number 17"));
    EXPECT_THAT(many(17, Door{}), HasSubstr("limit is 16"));
    EXPECT_THAT(many(9, Door{0, 0, 7}), HasSubstr("limit is 8"));
    EXPECT_THAT(many(5, Object{0xFAC}), HasSubstr("would number 20"));
    EXPECT_THAT(many(5, Object{0x12D}), HasSubstr("Stairs to other rooms"));
    EXPECT_THAT(many(1, Object{0x001, 63}), HasSubstr("Room 0x0E0, object:0:0: the game cannot store"));
    EXPECT_THAT(many(1, Object{0x0F8}), HasSubstr("there is no object 0x0F8"));
    EXPECT_THAT(many(1, Block{64}), HasSubstr("block:0: x must be from 0 to 63, not 64"));
    EXPECT_THAT(many(1, Sprite{0xF5}), HasSubstr("would crash"));
    EXPECT_THAT(refusal([](Room& room) { room.header.layout = 8; }), HasSubstr("layout must be from 0 to 7"));
    EXPECT_THAT(refusal([](Room& room) { room.header.stairs1 = 0x101; }), HasSubstr("only rooms 0x000 to 0x0FF"));
    EXPECT_THAT(refusal([](Room& room) { add_filler(room, 11000); }), HasSubstr("one bank"));

    Dungeon hack = dungeon;
    edit(hack, 0xE0, [](Room& room) { add_thing(room, Sprite{0xF5}); }, {.names = {{"sprites", {{0xF5, "Ours"}}}}});
    edit(hack, 0xE0, [](Room& room) { room.sprites[0].x = 3; }); // what is there already may stay
    EXPECT_EQ(hack.room(0xE0).sprites, (std::vector<Sprite>{{0xF5, 3}}));
}

TEST(Entrances, MovingDerivesTheCamera) {
    Entrance entrance{.extent = 0x20};
    place_entrance(entrance, 0x12, {248, 472});
    EXPECT_TRUE(entrance == (Entrance{.room = 0x12,
                                      .x = 1272,
                                      .y = 984,
                                      .scroll_x = 1152,
                                      .scroll_y = 784,
                                      .trigger_x = 255,
                                      .trigger_y = 391,
                                      .bounds = {3, 2, 3, 3, 4, 4, 4, 5},
                                      .extent = 0x20,
                                      .quadrant = 2}));
}

} // namespace diorama::dungeon::tests
