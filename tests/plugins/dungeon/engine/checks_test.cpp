#include "engine_fixture.hpp"

#include "checks/checker.hpp"
#include "checks/rules.hpp"
#include "engine/connections.hpp"
#include "engine/doors.hpp"
#include "engine/game_addresses.hpp"
#include "storage/save.hpp"

#include <diorama/kit/progress.hpp>

namespace diorama::dungeon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Checking : public OnTheDemo {
protected:
    static constexpr int key_door = 0x1C, stairs_up = 0x12D, stairs_down = 0x12E;

    // "error limit object:0:1".
    static std::vector<std::string> summaries(const Problems& problems) {
        std::vector<std::string> lines;
        for (const Problem& problem : problems)
            lines.push_back((problem.severity == Problem::error ? "error " : "warning ") + problem.rule +
                            (problem.thing ? " " + thing_text(*problem.thing) : ""));
        return lines;
    }
    std::vector<std::string> in_room() { return summaries(check_room(renderer, dungeon, room)); }
    // With the spare room put in place and given an entrance of a dungeon of its own.
    std::vector<std::string> between_rooms(std::vector<Room> others = {}) {
        others.push_back(room);
        dungeon.apply({.rooms = others, .entrances = {{100, {.room = spare, .dungeon = 0x1A}}}});
        return summaries(check_connections(dungeon, nearest_entrances(dungeon)));
    }
    static Object chest_at(int x, int item = 0x34) { return {small_chest_id, x, 20, 0, Chest{item}}; }
};

TEST_F(Checking, TheDemoHasNoProblems) {
    for (const Problem& problem : Checker().check(dungeon)) ADD_FAILURE() << problem.room << ": " << problem.message;
}

TEST_F(Checking, EmptyRoomsThatAreAlikeEachHaveTheirProblem) {
    const Header wrong{.collision_mode = 7};
    dungeon.apply({.rooms = {{.id = spare, .header = wrong}, {.id = spare + 1, .header = wrong}}});
    std::vector<int> rooms;
    for (const Problem& problem : Checker().check(dungeon)) rooms.push_back(problem.room);
    EXPECT_THAT(rooms, ElementsAre(spare, spare + 1));
}

TEST_F(Checking, Limits) {
    for (int x = 0; x < 6; ++x) room.lists[0].push_back(chest_at(10 + 2 * x));
    EXPECT_THAT(in_room(), IsEmpty());
    room.lists[0].push_back(chest_at(30));
    room.sprites.assign(9, {.id = 0x14, .overlord = 1});
    EXPECT_THAT(in_room(), ElementsAre("error limit", "warning limit"));
}

TEST_F(Checking, Order) {
    room.lists[0] = {{stairs_down, 10, 10}, {stairs_up, 20, 10}, {big_key_lock_id, 30, 30}, chest_at(40)};
    EXPECT_THAT(in_room(), ElementsAre("warning chest-after-lock object:0:3", "warning stairs-order object:0:1"));
    std::ranges::reverse(room.lists[0]);
    EXPECT_THAT(in_room(), IsEmpty());

    room.lists[0] = {{0x133, 10, 10}, {0x135, 20, 10}};
    EXPECT_THAT(in_room(), IsEmpty());
    room.lists[0] = {{0x130, 10, 10}, {0x132, 20, 10}, {0x0DA, 30, 30}};
    EXPECT_THAT(in_room(), ElementsAre("warning mixed-stairs object:0:1", "error water-after-stairs object:0:2"));
}

TEST_F(Checking, OnlyTheFirstFourDoorsStayLocked) {
    room.doors = {{0x00, north, 0}, {0x00, north, 1}, {0x00, north, 2}, {0x16, north, 2}, {key_door, west, 0}};
    EXPECT_THAT(in_room(), IsEmpty());
    room.doors.push_back({key_door, west, 1});
    EXPECT_THAT(in_room(), ElementsAre("warning late-lock door:5"));
}

TEST_F(Checking, ADoorNeedsAWallBesideItAndFloorBeforeIt) {
    for (int direction = 0; direction < direction_count; ++direction) {
        const int outer = direction % 2 == 0 ? 0 : 6, inner = 6 - outer;
        const auto is_faulted = [&](int layout, int position) {
            room.header.layout = layout;
            room.doors = {{0x00, direction, position}};
            return in_room() == std::vector<std::string>{"warning door-without-wall door:0"};
        };
        EXPECT_FALSE(is_faulted(7, outer + 1)) << direction;
        EXPECT_TRUE(is_faulted(7, inner + 1)) << direction;
        EXPECT_FALSE(is_faulted(0, outer)) << direction;
        EXPECT_FALSE(is_faulted(0, inner + 2)) << direction;
        EXPECT_TRUE(is_faulted(0, outer + 1)) << direction;
    }
}

TEST_F(Checking, OnlyAFixedWallBlocksADoor) {
    constexpr int ceiling = 0x0C0, table = 0x0DD;
    room.doors = {{0x00, north, 1}};
    room.lists[0] = {{ceiling, 30, 8}};
    EXPECT_THAT(in_room(), ElementsAre("warning door-without-wall door:0"));
    room.lists[0] = {{table, 30, 8}};
    ASSERT_NE(draw({.collision = true}).collision[cell_at(0, 31, 9)], 0);
    EXPECT_THAT(in_room(), IsEmpty());
}

TEST_F(Checking, ADoorMayStandInAWallOfTheOtherLayerOrBetweenPits) {
    constexpr int north_wall = 0x001, pit = 0x0A4;
    room.doors = {{0x00, north, 7}};
    room.lists[lower_list] = {{north_wall, 24, 36, 8}};
    EXPECT_THAT(in_room(), ElementsAre("warning door-without-wall door:0"));
    room.header.collision_mode = 1;
    EXPECT_THAT(in_room(), IsEmpty());
    room.header.collision_mode = 0;
    room.lists[0] = {{pit, 26, 35}, {pit, 34, 35}};
    EXPECT_THAT(in_room(), IsEmpty());
}

TEST_F(Checking, AnEntranceInAWallIsFoundAsItMoves) {
    Checker checker;
    const auto is_walled_in = [&](Pixel at) {
        Entrance entrance;
        place_entrance(entrance, spare, at);
        dungeon.apply({.rooms = {room}, .entrances = {{100, entrance}}});
        return std::ranges::count(summaries(checker.check(dungeon)), "warning entrance-in-wall entrance:100") == 1;
    };
    EXPECT_FALSE(is_walled_in({248, 248}));
    EXPECT_TRUE(is_walled_in({248, 464}));
    EXPECT_TRUE(is_walled_in({511, 511}));
    EXPECT_FALSE(is_walled_in({40, 248})) << "half on the floor";
    room.doors = {{0x00, south, 7}};
    EXPECT_FALSE(is_walled_in({248, 464}));
}

TEST_F(Checking, TagsNeedTheirThings) {
    room.header.tag1 = 0x3E;
    room.header.tag2 = 0x13;
    room.blocks = {{10, 10}};
    EXPECT_THAT(in_room(),
                ElementsAre("error tag-without-chest", "warning tag-without-torches", "warning tag-without-block"));
    room.lists[0] = {chest_at(20)};
    room.blocks[0].trigger = 1;
    room.torches = {{30, 30}, {32, 30}, {34, 30}, {36, 30}};
    EXPECT_THAT(in_room(), IsEmpty());
}

TEST_F(Checking, ThingsOutOfPlace) {
    room.lists[0] = {{0x0C5, 60, 10, 4}, {pot_id, 20, 20}, {small_chest_id, 30, 30}};
    room.lists[lower_list] = {{0x0C5, 10, 62}};
    room.items = {{1, 20, 20}, {1, 22, 20}};
    room.sprites = {{.id = 0xF5}};
    EXPECT_THAT(in_room(), ElementsAre("warning empty-chest object:0:2", "warning item-without-pot item:1",
                                       "error sprite sprite:0", "warning outside-room object:0:0",
                                       "error outside-room object:1:0"));
}

TEST_F(Checking, DoorsNeedPartnersUnlessTheyLeadOutdoors) {
    room.doors = {{0x00, east, 7}, {0x00, south, 7}, {0x12, south, 7}, {0x00, north, 7}};
    Room next{.id = spare + 1, .doors = {{0x00, west, 2}}};
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning door-without-partner door:0",
                                                   "warning door-without-partner door:0", "warning unreachable"));
    next.doors[0].position = 1;
    EXPECT_THAT(between_rooms({next}), IsEmpty());
    EXPECT_THAT(connected_rooms(dungeon, spare), ElementsAre(spare, spare + 1));
    EXPECT_EQ(nearest_entrances(dungeon)[spare + 1], 100);
}

TEST_F(Checking, StairsNeedStairsToArriveOn) {
    room.lists[0] = {{stairs_down, 10, 10}};
    room.header.stairs1 = 0x90;
    EXPECT_THAT(between_rooms(), ElementsAre("warning stairs-to-nowhere object:0:0"));
    EXPECT_THAT(between_rooms({{.id = 0x90, .header = {.stairs1 = spare}, .lists = {{{{stairs_up, 10, 10}}}}}}),
                IsEmpty());
}

TEST_F(Checking, APitReachesARoomButDoesNotClaimAnotherDungeons) {
    room.lists[0] = {{0x0A4, 10, 10}};
    room.header.pit = 0x90;
    between_rooms();
    EXPECT_EQ(nearest_entrances(dungeon)[0x90], 100);
    room.header.pit = 0x01; // three doors from the gate
    between_rooms();
    EXPECT_NE(nearest_entrances(dungeon)[0x01], 100);
    EXPECT_THAT(connected_rooms(dungeon, spare), ElementsAre(spare));
}

TEST_F(Checking, ADoorLockedOnBothSidesTakesOneKey) {
    room.doors = {{key_door, east, 7}};
    const Room next{.id = spare + 1, .doors = {{key_door, west, 1}}};
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning too-few-keys door:0"));
    room.lists[0] = {chest_at(10, 0x24)};
    EXPECT_THAT(between_rooms({next}), IsEmpty());
}

TEST_F(Checking, ASideEntranceOfNoDungeonOpensTheLocks) {
    room.doors = {{key_door, east, 7}};
    room.lists[0] = {chest_at(10, 0x24)};
    const Room next{.id = spare + 1, .doors = {{key_door, west, 1}}};
    dungeon.apply({.entrances = {{101, {.room = spare, .dungeon = 0xFF}}}});
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning lock-outside-dungeon entrance:101"));
}

TEST_F(Checking, AKeyMustLieBeforeItsLock) {
    room.doors = {{key_door, east, 7}};
    Room next{.id = spare + 1, .lists = {{{chest_at(10, 0x24)}}}, .doors = {{key_door, west, 1}}};
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning key-behind-lock door:0"));

    // The one key at hand opens the first door, and the other lies beyond the second.
    room.lists[0] = {chest_at(10, 0x24)};
    next = {.id = spare + 1, .doors = {{key_door, west, 1}, {key_door, east, 7}}};
    const Room last{.id = spare + 2, .lists = {{{chest_at(10, 0x24)}}}, .doors = {{key_door, west, 1}}};
    EXPECT_THAT(between_rooms({next, last}), ElementsAre("warning key-behind-lock door:1"));
    next.sprites = {{.id = 0x41, .key = 1}};
    EXPECT_THAT(between_rooms({next, last}), IsEmpty());
}

TEST_F(Checking, ABigLockNeedsTheBigKeyOnItsNearSide) {
    room.doors = {{0x1E, east, 7}};
    Room next{.id = spare + 1, .doors = {{0x00, west, 1}}};
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning no-big-key door:0"));
    next.lists[0] = {chest_at(10, 0x32)};
    EXPECT_THAT(between_rooms({next}), ElementsAre("warning key-behind-lock door:0"));
    std::swap(room.lists, next.lists);
    EXPECT_THAT(between_rooms({next}), IsEmpty());
}

TEST_F(Checking, TellsInheritedProblemsFromNewOnes) {
    room = dungeon.room(gate);
    room.items.push_back({1, 3, 3});
    dungeon.apply({.rooms = {room}});
    dungeon = Dungeon(save_file(dungeon).bytes);

    room.items.insert(room.items.begin(), {1, 5, 5});
    dungeon.apply({.rooms = {room}});
    Checker checker;
    const Problems problems = checker.check(dungeon);
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_FALSE(problems[0].inherited);
    EXPECT_EQ(problems[0].thing->index, 0);
    EXPECT_TRUE(problems[1].inherited);

    dungeon.apply({.rooms = {dungeon.opened_room(gate)}});
    EXPECT_EQ(checker.check(dungeon).size(), 1U);
}

TEST_F(Checking, ACancelledCheckLeavesTheNextOneRight) {
    room.doors = {{0x00, north, 7}};
    dungeon.apply({.rooms = {room}});
    Checker checker;
    progress_listener = [](float fraction) { return fraction < 0.3F; };
    EXPECT_THROW(checker.check(dungeon), Cancelled);
    progress_listener = nullptr;
    const Problems problems = checker.check(dungeon);
    EXPECT_THAT(summaries(problems), ElementsAre("warning unreachable", "warning door-without-wall door:0"));
    EXPECT_FALSE(problems.at(0).inherited);
}

TEST_F(Checking, ASpareRoomsTagBecomesTheUsersErrorOnceTheRoomIsUsed) {
    room.header.tag1 = 0x27;
    dungeon.apply({.rooms = {room}});
    dungeon = Dungeon(save_file(dungeon).bytes);
    Checker checker;
    EXPECT_THAT(summaries(checker.check(dungeon)), ElementsAre("warning tag-without-chest"));
    dungeon.apply({.entrances = {{100, {.room = spare, .x = 248, .y = 248}}}});
    EXPECT_THAT(summaries(checker.check(dungeon)), ElementsAre("error tag-without-chest"));
    EXPECT_FALSE(checker.check(dungeon).at(0).inherited);
}

TEST_F(Checking, ATorchTableCutShortIsAnErrorUntilItIsRewritten) {
    Bytes rom = dungeon.rom();
    write_number(rom, *offset_of(operand::torch_bytes), 2, dungeon.tables().torch_bytes - 2);
    dungeon = Dungeon(chars_of(rom));
    EXPECT_THAT(summaries(check_tables(dungeon)), ElementsAre("error torch-table"));
    room.torches = {{30, 30}};
    dungeon.apply({.rooms = {room}});
    EXPECT_THAT(check_tables(dungeon), IsEmpty());
    EXPECT_THAT(check_tables(Dungeon(save_file(dungeon).bytes)), IsEmpty());
}

TEST_F(Checking, AWayOutdoorsNeedsAPlaceOnTheOverworld) {
    // The demo has no overworld, so it is given the instructions that search a list of one room.
    Bytes rom = dungeon.rom();
    write_number(rom, *offset_of(operand::exit_bytes), 1, 2);
    write_number(rom, *offset_of(operand::exit_rooms) - 1, 3, 0xDD8ADD);
    dungeon = Dungeon(chars_of(rom));
    const std::size_t before = check_tables(dungeon).size();
    room.doors = {{0x00, north, 1}, {0x0E, south, 7}};
    Room house = room, listed = room;
    house.id = 0x110;
    listed.id = gate;
    dungeon.apply({.rooms = {room, house, listed}});
    const Problems problems = check_tables(dungeon);
    ASSERT_EQ(problems.size(), before + 1);
    EXPECT_EQ(problems.back().room, spare);
    EXPECT_EQ(summaries(problems).back(), "error exit-without-place door:1");
}

TEST_F(Checking, MapsKeepNeighboursTogetherAndNeverOverlap) {
    const std::vector<int> rooms = connected_rooms(dungeon, gate);
    ASSERT_GE(rooms.size(), 12U);
    std::map<int, std::pair<int, int>> places;
    std::set<std::pair<int, int>> taken;
    for (const MapRoom& placed : arrange_rooms(dungeon, rooms))
        taken.insert(places[placed.room] = {placed.column, placed.row});
    EXPECT_EQ(taken.size(), rooms.size());
    EXPECT_EQ(places[gate - rooms_across], std::pair(places[gate].first, places[gate].second - 1));
}

} // namespace
} // namespace diorama::dungeon
