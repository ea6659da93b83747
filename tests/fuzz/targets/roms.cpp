// Damaged ROMs. Each target but the last takes one stage of the work alone, so that it tries many inputs a second.
#include "damaged_rom.hpp"

#include "checks/rules.hpp"
#include "engine/game_addresses.hpp"
#include "engine/painter.hpp"
#include "engine/sprite_pictures.hpp"
#include "sharing/diff.hpp"
#include "sharing/steps.hpp"
#include "storage/save.hpp"
#include "storage/source.hpp"

namespace diorama::fuzz {
namespace {

using dungeon::Drawing;
using dungeon::Dungeon;
using dungeon::Game;
using dungeon::Room;

void find_rom_tables(std::string_view input) {
    const dungeon::ByteView rom = dungeon::bytes_of(DamagedRom(input).image());
    if (unless_refused([&] { return dungeon::identify_rom(rom); }) != 0) return;
    const dungeon::Tables tables = dungeon::find_tables(rom);
    const auto fits = [&](int offset, int size) {
        return offset >= 0 && size >= 0 && offset + size <= std::ssize(rom);
    };
    constexpr int rooms = dungeon::room_count;
    require(fits(tables.streams, 3 * rooms) && fits(tables.doors, 3 * rooms) && fits(tables.headers, 2 * rooms) &&
                fits(tables.sprites, 2 * rooms) && fits(tables.items, 2 * rooms) && fits(tables.messages, 2 * rooms) &&
                fits(tables.chests, tables.chest_bytes) && fits(tables.pits, tables.pit_bytes) &&
                fits(tables.palettes, dungeon::palette_count * dungeon::palette_size),
            "every table lies in the ROM");
}

void read_rom_room(std::string_view input) {
    const DamagedRom damaged(input);
    const auto opened = damaged.opened();
    if (!opened) return;
    const Room& room = opened->room(damaged.room);
    links_from(*opened, room);
    opened->palette_of(room.header.palette);
    if (damaged.choices % 4 == 0) accepted([&] { opened->sheet(damaged.choices / 4 % dungeon::sheet_count); });
    const dungeon::Step step = step_between({.rooms = {Room{.id = room.id}}}, dungeon::Change{.rooms = {room}});
    require(change_of_step(JsonText(step.forward).root(), demo_dungeon()).rooms[0] == room, "undo can keep any room");
}

// One kind of data is grown, and only its room is read back.
void write_rom_room(std::string_view input) {
    const DamagedRom damaged(input);
    auto edited = damaged.opened();
    if (!edited) return;
    edited->apply(chosen_change(*edited, damaged.room, 1 << damaged.choices % 11));
    if (const auto image = unless_refused([&] { return build_image(*edited); }))
        accepted([&] { Dungeon(dungeon::chars_of(image->rom)).room(damaged.room); });
}

void pick_from(const Drawing& drawing) {
    for (const dungeon::Footprint& footprint : drawing.footprints)
        require(!footprint.bounds.empty(), "every thing has a place to be picked");
    if (!drawing.footprints.empty()) drawing.cells_of(drawing.footprints.front().thing);
}

// One of the things that the game's code is asked to do.
void run_routine(Game& game, const Room& room, int choice) {
    static dungeon::Tileset tileset;
    static dungeon::SpriteTiles tiles;
    Drawing drawing;
    switch (choice % 8) {
    case 0: game.load_collision(drawing), game.load_palettes(drawing); break;
    case 1: game.load_tileset(tileset); break;
    case 2: game.load_sprite_tiles(tiles), game.sprite_sheets(choice / 8 & 0xFF); break;
    case 3:
        picture_sprite({}, game.pose_item(choice / 8 & 0xFF, tiles, drawing.palette), tiles, drawing.palette);
        break;
    case 4: {
        const dungeon::Sprite sprite{choice / 8 & 0x7F, 14, 14};
        picture_sprite(sprite, game.pose_sprite(demo_dungeon(), room.id, sprite, false), tiles, drawing.palette);
        break;
    }
    default:
        pick_from(game.load_room(demo_dungeon(), room, layout_of(demo_dungeon(), room), {.cleared = choice % 8 == 7}));
    }
}

void run_rom_routine(std::string_view input) {
    const DamagedRom damaged(input);
    const dungeon::ByteView rom = dungeon::bytes_of(damaged.image());
    if (unless_refused([&] { return dungeon::identify_rom(rom); }) != 0) return;
    constexpr int budget = 30'000;
    Game game(rom, budget);
    run_routine(game, demo_dungeon(damaged.expanded).room(damaged.room), damaged.choices);
}

// The input is a choice of routine, and then code that takes the place of them all.
void run_foreign_code(std::string_view input) {
    namespace routine = dungeon::routine;
    constexpr int code_at = 0xF8000, code_size = 256, budget = 200;
    constexpr std::uint8_t long_call = 0x22, near_return = 0x60, far_return = 0x6B;
    if (input.empty() || input.size() > code_size) return;
    static dungeon::Bytes rom = [] {
        dungeon::Bytes hooked = demo_dungeon().rom();
        for (const dungeon::Routine each :
             {routine::load_base_tile_types, routine::take_entrance, routine::load_room, routine::load_tile_types,
              routine::load_collision, routine::load_palettes, routine::set_colour_math, routine::load_animated_tiles,
              routine::load_sheets, routine::load_common_sprite_tiles, routine::load_sprites,
              routine::clear_sprite_parts, routine::run_sprites, routine::receive_item, routine::draw_received_item,
              routine::upload_frame}) {
            const int at = dungeon::offset_of(static_cast<int>(each.entry)).value_or(0);
            dungeon::write_number(hooked, at + 1, 3, dungeon::address_of(code_at));
            hooked[at] = long_call;
            hooked[at + 4] = each.kind == dungeon::Routine::near ? near_return : far_return;
        }
        return hooked;
    }();
    std::fill_n(&rom[code_at], code_size, far_return);
    std::ranges::copy(input.substr(1), &rom[code_at]);
    Game game(rom, budget);
    run_routine(game, first_room(), static_cast<unsigned char>(input[0]));
}

Inputs foreign_code_seeds() {
    using namespace std::string_literals;
    // It reads an object's record, writes a tile and past the tilemaps, and fills a hardware sprite and an effect.
    const std::string code = "\xAF\x05\x00\x60\x8F\x10\x20\x7E\xAF\x10\x20\x7E\x8F\x00\x61\x7E"
                             "\xA9\x22\x8D\x4A\x0C\x8D\x01\x08\x8D\x20\x0A"s;
    Inputs seeds;
    for (char choice = 0; choice < 6; ++choice) seeds.push_back(choice + code);
    return seeds;
}

void use_whole_rom(std::string_view input) {
    const DamagedRom damaged(input);
    const auto opened = damaged.opened();
    if (!opened) return;
    dungeon::Renderer renderer;
    const Room& room = opened->room(damaged.room);
    switch (damaged.choices % 7) {
    case 0: space_meters(*opened), check_tables(*opened); break;
    case 1:
        check_connections(*opened, nearest_entrances(*opened));
        arrange_rooms(*opened, connected_rooms(*opened, damaged.room));
        break;
    case 2:
        require(save_file(*opened).bytes == damaged.image(), "no edit changes no byte");
        differences(demo_dungeon(), *opened);
        break;
    case 3: commit_and_undo(*opened, chosen_change(*opened, damaged.room, damaged.choices)); break;
    case 4: check_room(renderer, *opened, room); break;
    case 5: paint(renderer.draw(*opened, room, {.cleared = true})); break;
    default: draw_room(renderer, *opened, room, true);
    }
}

} // namespace

Targets rom_targets() {
    return {{"rom_tables", find_rom_tables, DamagedRom::seeds, DamagedRom::mutate},
            {"rom_room", read_rom_room, DamagedRom::seeds, DamagedRom::mutate},
            {"rom_edit", write_rom_room, DamagedRom::seeds, DamagedRom::mutate},
            {"rom_routine", run_rom_routine, DamagedRom::seeds, DamagedRom::mutate},
            {"rom_code", run_foreign_code, foreign_code_seeds},
            {"rom_whole", use_whole_rom, DamagedRom::seeds, DamagedRom::mutate}};
}

} // namespace diorama::fuzz
