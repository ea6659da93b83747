// These need an image of the real game's code, named by DIORAMA_TEST_ROM. The demo proves nothing about it.
#include "engine_fixture.hpp"

#include "checks/rules.hpp"
#include "engine/doors.hpp"
#include "engine/game_addresses.hpp"

#include <set>

namespace diorama::dungeon {
namespace {

constexpr int first_item_sheet = 0xCD;

class RealGameDrawing : public testing::Test {
protected:
    void SetUp() override {
        const std::optional<Path> rom = test::path_from_environment("DIORAMA_TEST_ROM");
        if (!rom) GTEST_SKIP() << "DIORAMA_TEST_ROM is not set";
        dungeon.emplace(read_file(*rom));
    }
    Drawing draw(const DrawOptions& options = {.layout = false}) { return renderer.draw(*dungeon, room, options); }

    std::optional<Dungeon> dungeon;
    Room room{.id = 0x05, .header = {.floor_upper = 1, .floor_lower = 2, .layout = 7}};
    Renderer renderer;
};

std::set<int> id_ranges(std::initializer_list<std::pair<int, int>> ranges) {
    std::set<int> ids;
    for (const auto& [first, last] : ranges)
        for (int id = first; id <= last; ++id) ids.insert(id);
    return ids;
}

TEST_F(RealGameDrawing, NoDoorInALayoutsWallIsFaulted) {
    const auto is_faulted = [&](int type, int direction, int position) {
        room.doors = {{type, direction, position}};
        return std::ranges::count(check_room(renderer, *dungeon, room), "door-without-wall", &Problem::rule) > 0;
    };
    for (int direction = 0; direction < direction_count; ++direction) {
        const int outer = direction % 2 == 0 ? 0 : 6, inner = 6 - outer;
        for (int type = 0; type <= 0x66; type += 2) {
            room.header.blockset = type / 2 % 0x15;
            room.header.layout = 0;
            for (const int position : {outer, outer + 2, inner, inner + 2})
                EXPECT_FALSE(is_faulted(type, direction, position)) << type << ' ' << direction << ' ' << position;
            room.header.layout = 7;
            EXPECT_FALSE(is_faulted(type, direction, outer + 1)) << type << ' ' << direction;
        }
        EXPECT_TRUE(is_faulted(0, direction, inner + 1)) << direction;
        room.header.layout = 0;
        EXPECT_TRUE(is_faulted(0, direction, outer + 1)) << direction;
    }
}

TEST_F(RealGameDrawing, EveryObjectAtEverySizeOnEveryList) {
    std::set<int> drawn, blank;
    int cases = 0;
    for (int id = 0; id <= 0xFFF; ++id) {
        for (int size = 0; is_object_id(id) && size < (has_size(id) ? 16 : 1); ++size) {
            for (int list = 0; list < list_count; ++list, ++cases) {
                room.lists = {};
                room.lists[list] = {{id, 20, 24, size}};
                const Drawing drawing = draw();
                ASSERT_FALSE(drawing.fault) << drawing.fault->message;
                const Footprint& footprint = drawing.footprints.at(0);
                (footprint.blank ? blank : drawn).insert(id);
                // Only what does not fit may be said to leave the room.
                if (size == 1 || !has_size(id)) {
                    EXPECT_FALSE(footprint.wraps || footprint.corrupts) << std::hex << id;
                }
            }
        }
    }
    EXPECT_EQ(cases, 12480);
    std::erase_if(blank, [&](int id) { return drawn.contains(id); });
    EXPECT_EQ(blank, id_ranges({{0x31, 0x32},
                                {0x35, 0x35},
                                {0x54, 0x54},
                                {0x57, 0x5A},
                                {0x6E, 0x6F},
                                {0x72, 0x72},
                                {0x7E, 0x7E},
                                {0x97, 0x9F},
                                {0xAD, 0xAF},
                                {0xBE, 0xBF},
                                {0xCB, 0xCC},
                                {0xCF, 0xD0},
                                {0xD3, 0xD6},
                                {0xE9, 0xF7},
                                {0xFF1, 0xFF1},
                                {0xFFF, 0xFFF}}));
}

TEST_F(RealGameDrawing, EveryDoorAtEveryPlace) {
    for (int type = 0; type <= 0x66; type += 2) {
        for (int direction = 0; direction < direction_count; ++direction) {
            for (int position = 0; position < door_positions; ++position) {
                room.doors = {{type, direction, position}};
                const Drawing drawing = draw();
                ASSERT_FALSE(drawing.fault) << drawing.fault->message;
                if (type == 0 && is_outer_door(room.doors[0])) {
                    EXPECT_EQ(drawing.footprints.at(0).bounds, door_box(direction, position));
                }
            }
        }
    }
}

TEST_F(RealGameDrawing, EveryRoomIsAsTheUntouchedLoaderDrawsIt) {
    Bus bus(dungeon->rom());
    bus.poke(variable::progress, 3);
    ASSERT_TRUE(call(bus, routine::load_base_tile_types) && call(bus, routine::take_entrance));
    const Bytes entered(bus.ram().begin(), bus.ram().end());
    for (int id = 0; id < room_count; ++id) {
        room = dungeon->room(id);
        const Drawing drawing = draw({.collision = true, .sprites = true});
        ASSERT_FALSE(drawing.fault) << id << ": " << drawing.fault->message;

        std::ranges::copy(entered, bus.ram().begin());
        bus.poke(variable::room, id, 2);
        ASSERT_TRUE(call(bus, routine::load_room) && call(bus, routine::load_tile_types) &&
                    call(bus, routine::load_collision));
        ASSERT_TRUE(std::ranges::equal(std::as_bytes(std::span(drawing.tiles)),
                                       std::as_bytes(bus.ram().subspan(0x2000, 0x4000))))
            << id;
        ASSERT_TRUE(std::ranges::equal(drawing.collision, bus.ram().subspan(0x12000, room_cells))) << id;
    }
}

TEST_F(RealGameDrawing, RaisingATilesPriorityDoesNotOwnIt) {
    room.doors = {{0x06, north, 4}, {0x02, west, 4}};
    const Drawing drawing = draw({});
    EXPECT_TRUE(drawing.footprint({Kind::door, 0})->blank);
    EXPECT_EQ(drawing.footprint({Kind::door, 1})->bounds, door_box(west, 4));
}

TEST_F(RealGameDrawing, MostSpritesGiveAPicture) {
    room = dungeon->room(0x61);
    int pictured = 0;
    for (int id = 0; id <= 0xFF; ++id) pictured += !renderer.sprite_picture(*dungeon, room, {id, 10, 10})->is_icon;
    EXPECT_GE(pictured, 200);
    EXPECT_TRUE(renderer.sprite_picture(*dungeon, room, {0x03})->is_icon);
}

// An item's picture, worked out from the game's tables without running its code.
Bitmap item_by_the_tables(const Dungeon& dungeon, int item, std::array<std::uint16_t, 256> palette) {
    const Bus rom(dungeon.rom());
    const unsigned graphic = rom.peek(0x098404 + item), row = rom.peek(0x09849C + item);
    const unsigned saved_at = rom.peek(0x0984E8 + 2 * item, 2), level = rom.peek(0x098580 + item);
    const auto recolour = [&](int first, int count, Address colours, Address offsets) {
        for (int i = 0; i < count; ++i) palette[first + i] = rom.peek(colours + rom.peek(offsets + level) + 2 * i, 2);
    };
    if (saved_at == 0xF359) recolour(0xD9, 3, 0x1BD630, 0x1BEBB4); // a sword
    if (saved_at == 0xF35A) recolour(0xDC, 4, 0x1BD648, 0x1BEBC1); // a shield
    const unsigned colours = 128 + 16 * (row < 0x80 ? row : 5) + 8;

    // Tiles are counted through the first item sheet and on into one of the other three.
    const int second = graphic == 0x23 || graphic >= 0x37 ? 3 : graphic == 0x0C || graphic >= 0x24 ? 2 : 1;
    Bytes pixels = sheet_pixels(dungeon.sheet(first_item_sheet), 3);
    std::ranges::copy(sheet_pixels(dungeon.sheet(first_item_sheet + second), 3), std::back_inserter(pixels));
    const unsigned tile = rom.peek(0x00D469 + 2 * graphic, 2) / 24;
    Bitmap picture(rom.peek(0x098450 + item) ? 16 : 8, 16);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            if (const int index = pixels.at((tile / 16 * 8 + y) * sheet_width + tile % 16 * 8 + x))
                picture.at(x, y) = screen_colour(palette[colours + index]);
    return picture;
}

TEST_F(RealGameDrawing, ChestItemsUseTheTilesAndColoursThatTheTablesName) {
    // Noise makes every tile unlike every other.
    std::mt19937 random(1);
    Change repainted;
    for (int sheet = first_item_sheet; sheet < first_item_sheet + 4; ++sheet)
        for (std::uint8_t& byte : repainted.sheets[sheet] = dungeon->sheet(sheet)) byte = random();
    dungeon->apply(repainted);
    for (const int id : {0x61, 0x04, 0x104}) {
        room = dungeon->room(id);
        const auto palette = draw().palette;
        for (int item = 0; item < 76; ++item)
            EXPECT_TRUE(renderer.chest_item_picture(*dungeon, room, item) ==
                        item_by_the_tables(*dungeon, item, palette))
                << "item " << item << " in room " << id;
    }
}

TEST_F(RealGameDrawing, ChestItemsHaveNoPictureIfTheirCodeFails) {
    for (const Routine broken : {routine::receive_item, routine::upload_frame, routine::draw_received_item}) {
        Bytes rom = dungeon->rom();
        rom[*offset_of(broken.entry)] = 0x00; // BRK
        EXPECT_TRUE(renderer.chest_item_picture(Dungeon(chars_of(rom)), room, 0x12).pixels.empty());
    }
}

TEST_F(RealGameDrawing, KnowsWhichSpritesASetCanShow) {
    const Sprite stalfos{0xA7};
    EXPECT_EQ(renderer.sprite_fit(*dungeon, dungeon->room(0xA8), stalfos), SpriteFit::fits);
    EXPECT_EQ(renderer.sprite_fit(*dungeon, dungeon->room(0x61), stalfos), SpriteFit::lacks_graphics);
}

TEST_F(RealGameDrawing, FindsTheListOfExits) {
    constexpr int castle_gate = 0x61;
    Room listed = room;
    listed.id = castle_gate;
    listed.doors = room.doors = {{0x0E, south, 7}};
    dungeon->apply({.rooms = {room, listed}});
    const Problems problems = check_tables(*dungeon);
    EXPECT_EQ(std::ranges::count(problems, room.id, &Problem::room), 1);
    EXPECT_EQ(std::ranges::count(problems, castle_gate, &Problem::room), 0);
}

TEST_F(RealGameDrawing, BadRoomsFaultAndKeepTheirColours) {
    const Drawing sound = draw();
    room.lists[lower_list] = {{0x078, 10, 62, 15}, {0x07B, 32, 60, 15}};
    const Drawing overrun = draw();
    EXPECT_TRUE(overrun.footprints.at(0).corrupts);
    EXPECT_EQ(overrun.palette, sound.palette);

    room.lists = {{{{0x130, 10, 10}, {0x0DA, 20, 20}}}};
    EXPECT_TRUE(draw({.collision = true}).fault);
    EXPECT_EQ(check_room(renderer, *dungeon, room).at(0).rule, "water-after-stairs");
}

} // namespace
} // namespace diorama::dungeon
