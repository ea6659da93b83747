// Where a ROM keeps each table, found through the operands of the game's own code.
#pragma once

#include "storage/bytes.hpp"

#include <array>
#include <string>

namespace diorama::dungeon {

// What can be read-only on its own.
enum class Data {
    objects, // with doors, floors and the choice of layout
    headers,
    sprites,
    chests,
    items,
    blocks,
    torches,
    pits,
    messages,
    collision,
    layouts,
    overlays,
    entrances,
    spawns,
    palettes,
    palette_sets,
    sheets,
};
inline constexpr int data_count = static_cast<int>(Data::sheets) + 1;
// The kinds that rooms are made of, which come first.
inline constexpr std::array room_data{Data::objects, Data::headers, Data::sprites, Data::chests,   Data::items,
                                      Data::blocks,  Data::torches, Data::pits,    Data::messages, Data::collision};

// "pot items".
std::string_view data_name(Data data);

// The game copies the blocks and the torches in pages, each through an operand of its own.
inline constexpr int table_page_size = 0x80;
// The sizes in the unmodified game.
inline constexpr int usual_chest_bytes = 168 * 3, usual_block_bytes = 99 * 4, usual_torch_bytes = 288,
                     usual_pit_bytes = 57 * 2;

// Offsets. A table whose loader was replaced is read where the unmodified game has it.
struct Tables {
    int streams = 0; // a long for each room
    int doors = 0;   // likewise
    int layouts = 0;
    int overlays = 0;
    int water = 0;
    int headers = 0;     // a word for each room
    int header_bank = 0; // the bank byte of the records
    int sprites = 0;     // a word for each room, in bank $09
    int chests = 0;
    int chest_bytes = 0;
    int items = 0;
    int item_bank = 0;
    std::array<int, 4> block_pages{};
    int block_bytes = 0;
    std::array<int, 3> torch_pages{};
    int torch_bytes = 0;
    int pits = 0;
    int pit_bytes = 0;
    int messages = 0;
    int palette_sets = 0;
    int palette_offsets = 0;
    int palettes = 0;
    std::array<int, 3> sheet_pointers{}; // low bytes, high bytes, banks
    std::vector<int> entrances;          // an offset for each of entrance_arrays
    std::vector<int> spawns;
    int entrance_count = 0;
    bool collision_hook = false;
    std::array<std::string, data_count> read_only;
};

// The size of the copier header: 0 or 512. Throws an Error that says why, if the file is not the US 1.0 game.
int identify_rom(ByteView file);
Tables find_tables(ByteView rom);

} // namespace diorama::dungeon
