#include "roms.hpp"

#include "engine/cpu.hpp"
#include "storage/encode.hpp"
#include "storage/operands.hpp"
#include "storage/source.hpp"

#include <numeric>

namespace diorama::dungeon::tests {

namespace {

void grow_much(Room& room) { add_filler(room, 3000); }
void relink(Room& room) { room.header.stairs1 ^= 1; }

// Adds things to one spacious room after another, until `full` or a refusal, whose text it returns.
template <class Add, class Full>
std::string fill_rooms(Dungeon& dungeon, int each, Add&& add, Full&& full, const Project& project = {}) {
    return refusal_of([&] {
        for (int id = room_count - 1; id >= 0 && !full(); --id) {
            const auto is_spacious = [&](const Meter& meter) {
                return meter.used == 0 || meter.id.starts_with("door");
            };
            if (!std::ranges::all_of(room_meters(dungeon.room(id)), is_spacious)) continue;
            for (int i = 0; i < each && !full(); ++i)
                edit(
                    dungeon, id, [&](Room& room) { add(room, i); }, project);
        }
    });
}

Meter meter_of(const Dungeon& dungeon, std::string_view id, const Project& project = {}) {
    const std::vector<Meter> meters = space_meters(dungeon, project);
    return *std::ranges::find(meters, id, &Meter::id);
}

// Runs the game's entrance, room and collision code on a saved ROM.
void enter_room(Bus& bus, int room) {
    ASSERT_TRUE(call(bus, {0x0E97D9}));
    bus.poke(0x7EF3C5, 3);
    ASSERT_TRUE(call(bus, {0x02D8B3, Routine::near}));
    bus.poke(0x7E00A0, room, 2);
    for (const Address entry : {0x01873A, 0x0E942A, 0x01B8BF}) ASSERT_TRUE(call(bus, {entry}));
}

} // namespace

ON_EACH_ROM(Saving);

TEST_P(Saving, NoEditChangesNoByte) {
    std::string stale = rom;
    poke(stale, 0x7FDE, 2, 0x1234);
    for (const std::string& file : {rom, stale, std::string(512, 'h') + rom, rom + std::string(777, 'x')}) {
        Dungeon dungeon(file);
        edit(dungeon, 0, relink);
        edit(dungeon, 0, relink);
        EXPECT_TRUE(save_file(dungeon).bytes == file);
    }
}

TEST_P(Saving, AMoveWritesOnlyItsRecordAndTheChecksum) {
    Dungeon dungeon(std::string(512, 'h') + rom);
    edit(dungeon, 0x31, [](Room& room) { room.lists[0][0].y ^= 1; });
    const SavedFile saved = save_file(dungeon);
    ASSERT_EQ(saved.written.size(), 2);
    EXPECT_LE(saved.written[1].size(), 2);
    EXPECT_TRUE(saved.bytes.starts_with(std::string(512, 'h')));
    const ByteView bytes = bytes_of(saved.bytes).subspan(512);
    EXPECT_EQ(std::reduce(bytes.begin(), bytes.end(), 0) & 0xFFFF, read_number(bytes, 0x7FDE, 2));
}

TEST_P(Saving, OneFieldOfASpawnPointIsOneByte) {
    Dungeon dungeon(rom);
    Entrance spawn = dungeon.globals().spawns[2];
    spawn.music ^= 1;
    dungeon.apply({.spawns = {{2, spawn}}});
    EXPECT_EQ(save_file(dungeon).written.back(), (Range{0x15C50, 0x15C51}));
}

TEST_P(Saving, AnOddSizedRomGrowsAroundItsOverflow) {
    const std::string odd = rom + std::string(0x12345, 'x');
    const std::string saved = edited(odd, 0, [](Room& room) { room.header.stairs4 = 0x77; });
    EXPECT_EQ(saved.size(), 2 * mebibyte);
    EXPECT_TRUE(saved.substr(mebibyte, 0x12345) == odd.substr(mebibyte));
    EXPECT_EQ(Dungeon(saved).room(0).header.stairs4, 0x77);
}

TEST_P(Saving, AnEditReachesNoOtherRoom) {
    const Dungeon before(rom);
    for (const int id : {0x00, 0x0D, 0x2D, 0x30, 0x33, 0xE9, 0x127}) {
        Dungeon dungeon = before;
        edit(dungeon, id, [](Room& room) {
            room.header.stairs4 = room.id;
            room.header.pit_layer = 2;
            room.header.floor_upper ^= 1;
            add_filler(room, 1);
            add_thing(room, Sprite{8, 4, 4});
            add_thing(room, PotItem{8, 5, 7, 1});
        });
        const Dungeon after(save_file(dungeon).bytes);
        expect_same_data(after, dungeon);
        expect_same_data(after, before, id);
    }
}

TEST_P(Saving, HeadersMoveOnceToWhereOtherEditorsExpectThem) {
    const std::string once = edited(rom, 0, [](Room& room) { room.header.stairs4 = 0x77; });
    ASSERT_EQ(once.size(), 2 * mebibyte);
    EXPECT_EQ(peek(once, 0x7FD7, 1), 0x0B);
    EXPECT_EQ(peek(once, 0xB5DD, 3), 0x228000);
    EXPECT_EQ(peek(once, 0x110280 + 13, 1), 0x77);
    Dungeon dungeon(once);
    edit(dungeon, 5, relink);
    EXPECT_EQ(save_file(dungeon).written.back(), (Range{0x110280 + 5 * 14 + 10, 0x110280 + 5 * 14 + 11}));
}

TEST_P(Saving, SpaceIsReusedFromSaveToSave) {
    std::string file = edited(rom, 0x31, grow_much);
    for (int round = 0; round < 20; ++round)
        file = edited(file, round % 2 == 0 ? 0x31 : 0x21,
                      [](Room& room) { add_filler(room, room.lists[0].size() < 3000 ? 3000 : 1); });
    EXPECT_LE(file.size(), 2 * mebibyte);
    const Dungeon dungeon(file);
    for (const int id : {0x21, 0x31}) {
        EXPECT_LT(dungeon.source().occupied().streams[id].end, 0x140000);
        EXPECT_EQ(peek(file, dungeon.tables().doors + id * 3, 3),
                  peek(file, dungeon.tables().streams + id * 3, 3) + encode_stream(dungeon.room(id)).doors);
    }
}

TEST_P(Saving, BlocksAndTorchesGrowToTheGamesLimits) {
    Dungeon blocks(rom);
    const auto never = [] { return false; };
    EXPECT_THAT(fill_rooms(
                    blocks, 16,
                    [](Room& room, int i) {
                        add_thing(room, Block{10 + 2 * i, 20});
                    },
                    never),
                HasSubstr("128 blocks"));
    EXPECT_EQ(meter_of(blocks, "blocks").used, 128);
    Dungeon both = blocks;
    EXPECT_THAT(fill_rooms(
                    both, 16,
                    [](Room& room, int i) {
                        add_thing(room, Torch{10 + 2 * i, 20});
                    },
                    never),
                HasSubstr("limit is 384"));
    EXPECT_GE(meter_of(both, "torches").used, 380);
    const SavedFile saved = save_file(both);
    expect_same_data(Dungeon(saved.bytes), both);
    EXPECT_THAT(saved.notes, Contains(HasSubstr("ZScream and yaze can no longer")));

    // The game's own loader finds the last of each.
    for (int id = 0; id < room_count; ++id) {
        if (!both.is_edited(id)) continue;
        Bus with(bytes_of(saved.bytes)), without(bytes_of(rom));
        enter_room(with, id);
        enter_room(without, id);
        const Room& room = both.room(id);
        const Address last =
            0x7E2000 + 20 * 128 + 2 * (room.blocks.empty() ? room.torches.back().x : room.blocks.back().x);
        EXPECT_NE(with.peek(last, 2), without.peek(last, 2)) << id;
    }
}

TEST_P(Saving, ChestsPitsAndPotItemsOutgrowTheirTables) {
    std::string file = rom;
    for (int save = 0; save < 3; ++save) {
        Dungeon dungeon(file);
        Change change;
        for (int id = 0x40 + save * 60; id < 0x40 + save * 60 + 60; ++id) {
            Room& room = change.rooms.emplace_back(dungeon.room(id));
            room.header.damaging_pits = 1;
            room.spare_chests.resize(room.spare_chests.size() + 2, {save});
            room.items.resize(14, {save});
            add_thing(room, 0, {0x021});
            for (Object& object : room.lists[0])
                object.chest = is_chest(object.id) ? object.chest.value_or(Chest{}) : object.chest;
        }
        dungeon.apply(change);
        file = save_file(dungeon).bytes;
        expect_same_data(Dungeon(file), dungeon);
    }
    const Tables tables = Dungeon(file).tables();
    EXPECT_EQ(file.size(), 2 * mebibyte);
    for (const int table : {tables.chests, tables.pits, tables.items}) EXPECT_GE(table, mebibyte);
    EXPECT_THAT(tables.read_only, ::testing::Each(IsEmpty()));
}

TEST_P(Saving, SpritesStayInTheirBank) {
    Dungeon dungeon(rom);
    const auto add = [](Room& room, int) {
        for (int i = 0; i < 16; ++i) add_thing(room, Sprite{8, i, room.id % 32, 0, room.id / 32 % 7});
    };
    EXPECT_THAT(fill_rooms(dungeon, 1, add, [] { return false; }), HasSubstr("bank $09"));
    const std::string file = save_file(dungeon).bytes;
    expect_same_data(Dungeon(file), dungeon);
    EXPECT_LT(meter_of(dungeon, "sprites").limit - meter_of(dungeon, "sprites").used, 50);
    EXPECT_TRUE(file.substr(sprite_data_end) == rom.substr(sprite_data_end));
}

TEST_P(Saving, MetersLeaveOutSpaceThatASaveCannotUse) {
    const auto spare = [](const std::string& file, std::string_view id, const Project& project = {}) {
        const Meter meter = meter_of(Dungeon(file), id, project);
        return meter.limit - meter.used;
    };
    const int streams = spare(rom, "streams");
    EXPECT_EQ(spare(rom, "collision"), 23472);

    std::string hack = rom;
    hack.resize(0x140000);
    for (const int foreign : {0x12C000, 0x13C000}) poke(hack, foreign, 1, 0x60);
    EXPECT_EQ(spare(hack, "collision"), 0);
    EXPECT_EQ(spare(hack, "streams"), streams - bank_size);

    Project project;
    project.reserved = {{0x12C000, 0x12C100}, {0x13C000, 0x13C200}};
    EXPECT_EQ(spare(rom, "collision", project), 23472 - 0x100);
    EXPECT_EQ(spare(rom, "streams", project), streams - 0x200);

    project.compatible_with = {"hyrule-magic"};
    EXPECT_EQ(spare(rom, "collision", project), 0);
    EXPECT_EQ(spare(rom, "streams", project), streams - 2 * bank_size);
    EXPECT_LT(spare(rom, "items", project), usual_item_lists.size());
}

TEST_P(Saving, TheGameAppliesCustomCollisionThroughOurHook) {
    const Collision painted = {{0x0A0A, 0x20}, {0x0A0B, 0x21}, {0x0A4A, 0x22}, {0x0A4B, 0x23}, {0x1515, 0x08}};
    std::string file = edited(rom, 0xE9, [&](Room& room) { room.collision = painted; });
    // Room 0x0EA gets a single tile, as yaze writes it.
    poke(file, custom_collision::pointers + 0xEA * 3, 3, address_of(0x12D000));
    file.replace(0x12D000, 7, "\xF0\xF0\x34\x02\x6C\xFF\xFF");
    for (const int id : {0xE9, 0xEA, 0x31}) {
        Bus with(bytes_of(file)), without(bytes_of(rom));
        enter_room(with, id);
        enter_room(without, id);
        const Collision collision = Dungeon(file).room(id).collision;
        EXPECT_EQ(collision.size(), id == 0xE9 ? 5 : id == 0xEA ? 1 : 0);
        for (const auto& [cell, type] : collision) without.poke(0x7F2000 + cell, type);
        EXPECT_TRUE(std::ranges::equal(with.ram().subspan(0x12000, 0x2000), without.ram().subspan(0x12000, 0x2000)))
            << id;
    }
    EXPECT_THAT(Dungeon(edited(file, 0xE9, [](Room& room) { room.collision.clear(); })).room(0xE9).collision,
                IsEmpty());
}

TEST_P(Saving, NeverOverAHacksData) {
    std::string hack = rom + std::string(mebibyte, '\0');
    for (int bank = mebibyte; bank < 2 * mebibyte; bank += 2 * bank_size) poke(hack, bank + 0x7000, 2, 0x6BEA);
    for (const int bank : {0x128000, 0x138000, 0x148000}) poke(hack, bank + 0x7000, 2, 0x6BEA);
    for (const int bank : {0x1FFF0, 0x53720, 0xFFFF0}) poke(hack, bank, 2, 0x6BEA);
    Dungeon dungeon(hack);
    edit(dungeon, 0, [](Room& room) { room.header.stairs4 = 0x77; });
    edit(dungeon, 0xE9, grow_much);
    EXPECT_THAT(refusal_of([&] { edit(dungeon, 1, [](Room& room) { room.collision[0] = 1; }); }),
                HasSubstr("other data"));
    const std::string grown = save_file(dungeon).bytes;
    EXPECT_EQ(grown.size(), rom_size_limit);
    EXPECT_TRUE(grown.substr(mebibyte, mebibyte) == hack.substr(mebibyte));
    EXPECT_EQ(peek(grown, 0xFFFF0, 2), 0x6BEA);

    const Project granting{.free = {{0x158000, 0x160000}}};
    const SavedFile kept = save_file(dungeon, granting);
    EXPECT_EQ(kept.bytes.size(), 2 * mebibyte);
    for (const Range range : kept.written)
        EXPECT_TRUE(range.end <= mebibyte || (range.begin >= 0x158000 && range.end <= 0x160000));
}

TEST_P(Saving, TheProjectReservesRangesAndForbidsMoves) {
    const Range stream = Dungeon(rom).source().occupied().streams[0x31];
    const Project reserving{.reserved = {stream, {0x110000, 0x1E0000}}};
    Dungeon dungeon(rom);
    edit(
        dungeon, 0x31, [](Room& room) { room.header.stairs4 = 0x77, room.lists[0][0].y ^= 1; }, reserving);
    edit(
        dungeon, 0, [](Room& room) { room.header.stairs4 = 0x77; }, reserving);
    const SavedFile saved = save_file(dungeon, reserving);
    for (const Range range : saved.written)
        for (const Range reserved : reserving.reserved)
            EXPECT_TRUE(range.end <= reserved.begin || range.begin >= reserved.end);

    const auto talk = [](Room& room) { room.header.message = 0x111; };
    EXPECT_THAT(refusal_of([&] { edited(rom, 0, talk, {.reserved = {{0x3F61D, 0x3F61F}}}); }), HasSubstr("reserves"));
    EXPECT_THAT(refusal_of([&] { save_file(dungeon, {.compatible_with = {"hyrule-magic"}}); }),
                HasSubstr("Hyrule Magic"));
    Dungeon torches(rom);
    EXPECT_THAT(fill_rooms(
                    torches, 16,
                    [](Room& room, int i) {
                        add_thing(room, Torch{i, 0});
                    },
                    [] { return false; }, {.compatible_with = {"yaze"}}),
                HasSubstr("compatible with yaze"));
}

TEST_P(Saving, LayoutsOverlaysAndSheetsGrow) {
    Dungeon dungeon(rom);
    Change change{.layouts = {{2, ObjectList(200, {0x001, 3, 4, 5})}},
                  .overlays = {{1, ObjectList(90, {0x0A4, 8, 8})}, {water_overlay, ObjectList(90, {0x0C9, 8, 8, 5})}}};
    std::mt19937 random(1);
    for (const int id : {0x00, 0x01, 0x71, 0x73}) {
        change.sheets[id] = dungeon.sheet(id);
        std::ranges::generate(change.sheets[id], [&] { return id == 1 ? 0 : random(); });
    }
    check_change(dungeon, change);
    dungeon.apply(change);
    const Dungeon saved(save_file(dungeon).bytes);
    expect_same_data(saved, dungeon);
    for (int id = 0; id < sheet_count; ++id) ASSERT_EQ(saved.sheet(id), dungeon.sheet(id)) << id;
}

ON_EACH_ROM(ForeignRoms);

TEST_P(ForeignRoms, OtherGamesAndRegionsAreRefused) {
    const auto refusal = [](const std::string& file) { return refusal_of([&] { Dungeon{file}; }); };
    std::string european = rom;
    poke(european, 0x7FD9, 1, 2);
    std::string japanese(mebibyte, '\0');
    poke(japanese, 0xEBF3, 1, 0xE0);
    poke(japanese, 0xE6BF, 1, 0xBF);
    EXPECT_THAT(refusal(""), HasSubstr("another game"));
    EXPECT_THAT(refusal(std::string(mebibyte, 'x')), HasSubstr("another game"));
    EXPECT_THAT(refusal(japanese), HasSubstr("Japanese"));
    EXPECT_THAT(refusal(european), HasSubstr("another region"));
    EXPECT_THAT(refusal(rom.substr(0, 0x80000)), HasSubstr("cut short"));
    EXPECT_THAT(refusal(rom + std::string(rom_size_limit, '\0')), HasSubstr("4 MiB"));
}

TEST_P(ForeignRoms, AReplacedLoaderMakesOnlyItsDataReadOnly) {
    poke(rom, 0x4C297, 1, 0x22);
    Dungeon dungeon(rom);
    EXPECT_THAT(refusal_of([&] { edit(dungeon, 0xE9, [](Room& room) { add_thing(room, Sprite{8}); }); }),
                HasSubstr("sprites of this ROM are read-only: a patch has replaced the game's loader at $09C297"));
    edit(dungeon, 0xE9, grow_much);
    expect_same_data(Dungeon(save_file(dungeon).bytes), dungeon);
}

TEST_P(ForeignRoms, AsZScreamLeavesThem) {
    const Dungeon clean(rom);
    std::string file = rom + std::string(mebibyte, '\0');
    // Mirrored pointers to repacked streams, which lack the marker if there are no doors.
    int at = 0x138000;
    for (int id = 0; id < room_count; ++id) {
        Stream stream = encode_stream(clean.room(id));
        if (clean.room(id).doors.empty()) stream.bytes.erase(stream.bytes.end() - 4, stream.bytes.end() - 2);
        if (at + std::ssize(stream.bytes) > bank_end(at)) at = 0x148000;
        file.replace(at, stream.bytes.size(), chars_of(stream.bytes));
        poke(file, 0xF8000 + id * 3, 3, 0x800000 | address_of(at));
        poke(file, 0xF83C0 + id * 3, 3, 0x800000 | address_of(at + (clean.room(id).doors.empty() ? 0 : stream.doors)));
        at += static_cast<int>(stream.bytes.size());
    }
    // Stale spare slots, one of them aimed at code.
    poke(file, 0xF8000 + 300 * 3, 3, 0x123456);
    poke(file, 0xDB69 + 300 * 2, 2, 0xE6B2);
    // 255 entrances in bank $0F.
    at = 0x78000;
    for (const EntranceArray& array : entrance_arrays) {
        if (array.entrance_operand == 0) continue;
        std::string moved = rom.substr(array.entrance_usual, 133 * array.size);
        moved.resize(255 * array.size);
        file.replace(at, moved.size(), moved);
        poke(file, array.entrance_operand, 2, address_of(at));
        at += static_cast<int>(moved.size());
    }
    poke(file, 0x1599F, 1, 0x22);
    poke(file, 0x7F000, 2, 0x0100);
    poke(file, 0x119E8, 1, 0x0F);

    Dungeon dungeon(file);
    EXPECT_TRUE(save_file(dungeon).bytes == file);
    ASSERT_EQ(dungeon.globals().entrances.size(), 255);
    EXPECT_TRUE(std::ranges::equal(clean.globals().entrances, std::span(dungeon.globals().entrances).first(133)));
    for (int id = 0; id < room_count; ++id) ASSERT_TRUE(dungeon.room(id) == clean.room(id)) << id;

    dungeon.apply({.entrances = {{254, clean.globals().entrances[0]}}});
    edit(dungeon, 0x31, [](Room& room) { add_filler(room, 1), room.items.resize(15); });
    const std::string saved = save_file(dungeon).bytes;
    expect_same_data(Dungeon(saved), dungeon);
    EXPECT_TRUE(saved.substr(0xE6B2, 15) == rom.substr(0xE6B2, 15));
    EXPECT_TRUE(saved.substr(0x14813, 0x1100) == rom.substr(0x14813, 0x1100));
    for (int id = 0; id < room_count; ++id) {
        const int doors = offset_of(peek(saved, 0xF83C0 + id * 3, 3)).value();
        ASSERT_EQ(peek(saved, doors + door_size * static_cast<int>(dungeon.room(id).doors.size()), 2), 0xFFFF) << id;
    }
}

TEST_P(ForeignRoms, RubbishDoesNotReadAsThousandsOfDoors) {
    constexpr int bank = 0x100000;
    rom.resize(2 * mebibyte);
    poke(rom, 0xF8000 + 7 * 3, 3, address_of(bank));
    poke(rom, bank + 2, 2, 0xFFF0);
    rom.replace(bank + 0x7000, 6, 6, '\xFF');
    EXPECT_THAT(Dungeon(rom).damage(7), Contains(HasSubstr("more than 255 doors")));
}

TEST_P(ForeignRoms, DamageIsReportedAndNeverFatal) {
    std::string lost = rom;
    poke(lost, 0xF8000 + 7 * 3, 3, 0x7E1234);
    EXPECT_THAT(Dungeon(lost).damage(7), Contains(HasSubstr("leads outside the ROM")));
    EXPECT_THAT(Dungeon(edited(lost, 7, grow_much)).damage(7), IsEmpty());

    std::mt19937 random(3);
    const int places[] = {0xF8000, 0x27502, 0x4D62E, 0xDB69,  0x26F2F, 0x2736A,
                          0x8700,  0xB500,  0xEB00,  0x15900, 0x15AF0, 0x4F80};
    int saves = 0;
    for (int round = 0; round < 60; ++round) {
        std::string file = rom;
        for (int i = 0; i < 150; ++i)
            file[places[random() % std::size(places)] + random() % 0x280] = static_cast<char>(random());
        refusal_of([&] {
            Dungeon dungeon(file);
            ASSERT_TRUE(save_file(dungeon).bytes == file);
            edit(dungeon, 0xE9, [](Room& room) { add_filler(room, 2), add_thing(room, PotItem{}), relink(room); });
            ASSERT_TRUE(Dungeon(save_file(dungeon).bytes).room(0xE9) == dungeon.room(0xE9));
            ++saves;
        });
    }
    EXPECT_GT(saves, 0);
}

} // namespace diorama::dungeon::tests
