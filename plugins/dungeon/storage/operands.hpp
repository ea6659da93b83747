// The instructions of the US 1.0 game that name its tables. Reading follows them, and moving a table rewrites them all.
#pragma once

#include "model/globals.hpp"
#include "storage/tables.hpp"

namespace diorama::dungeon {

struct Operand {
    int at = 0; // 0 for none
    int opcode = 0;
    int plus = 0; // it holds the table's address plus this
};

struct Locator {
    int usual = 0; // the table's offset in the unmodified game
    int size = 0;  // the least that must lie in the ROM
    std::array<Operand, 4> operands;
    int bank = 0; // the bank that word operands imply; 0 if they are long
};

namespace operands {

inline constexpr int load_long = 0xBF;
inline constexpr int load_constant = 0xA9;
inline constexpr int load_by_x = 0xBD;
inline constexpr int load_by_y = 0xB9;

inline constexpr Locator streams{
    0xF8000,
    room_count * 3,
    {{{0x874C, load_long}, {0x8845, load_long}, {0x8746, load_long, 1}, {0x883F, load_long, 1}}}};
inline constexpr Locator doors{
    0xF83C0,
    room_count * 3,
    {{{0xB6CC, load_long}, {0xB7FE, load_long}, {0xB6C6, load_long, 1}, {0xB7F8, load_long, 1}}}};
inline constexpr Locator layouts{0x26F2F, layout_count * 3, {{{0x882D, load_long}, {0x8827, load_long, 1}}}};
inline constexpr Locator overlays{0x26CC0, water_overlay * 3, {{{0xB857, load_long}, {0xB851, load_long, 1}}}};
inline constexpr Locator water{0x271CD, 2, {{{0x9C2A, load_constant}, {0xCBB2, load_constant}}}, 0x04};
inline constexpr std::array<Operand, 2> water_banks{{{0x9C25, load_constant}, {0xCBAD, load_constant}}};
inline constexpr Locator headers{0x27502, room_count * 2, {{{0xB5DD, load_long}}}};
inline constexpr Operand header_bank{0xB5E7, load_constant};
inline constexpr Locator sprites{0x4D62E, room_count * 2, {{{0x4C298, load_by_y}}}, 0x09};
inline constexpr Locator chests{0xE96E, 3, {{{0xEBFB, load_long}, {0xEC10, load_long}, {0xEC0A, load_long, 2}}}};
inline constexpr Operand chest_bytes{0xEBF6, 0xE0};
inline constexpr Locator items{0xDB69, room_count * 2, {{{0xE6C2, load_long}}}};
inline constexpr Operand item_bank{0xE6C8, load_constant};
inline constexpr Locator blocks{
    0x271DE,
    4,
    {{{0x15AFA, load_long}, {0x15B01, load_long, 0x80}, {0x15B08, load_long, 0x100}, {0x15B0F, load_long, 0x180}}}};
inline constexpr Operand block_bytes{0x8896, 0xC9};
inline constexpr Locator torches{
    0x2736A, 4, {{{0x15B16, load_long}, {0x15B1D, load_long, 0x80}, {0x15B24, load_long, 0x100}}}};
inline constexpr Operand torch_bytes{0x88C1, 0xE0};
inline constexpr Locator pits{0x190C, 2, {{{0x394AB, 0xDF}}}};
inline constexpr Operand last_pit{0x394A6, 0xA2};
inline constexpr Locator messages{0x3F61D, room_count * 2, {{{0x3B500, load_by_y}}}, 0x07};
inline constexpr Locator palette_sets{
    0x75460,
    palette_set_count * 4,
    {{{0xB626, load_long}, {0xB62D, load_long, 1}, {0xB634, load_long, 2}, {0xB63B, load_long, 3}}}};
inline constexpr Locator palette_offsets{0xDEC4B, palette_count * 2, {{{0xDEE7A, load_long}}}};
inline constexpr Locator palettes{0xDD734, palette_count * 180, {{{0xDEE7E, 0x69}}}, 0x1B};
// Bank $80 is the mirror of bank $00.
inline constexpr std::array<Locator, 3> sheets{{{0x513E, 223, {{{0x679A, load_by_y}}}, 0x80},
                                                {0x505F, 223, {{{0x6795, load_by_y}}}, 0x80},
                                                {0x4F80, 223, {{{0x6790, load_by_y}}}, 0x80}}};

} // namespace operands

// One array of the entrance or spawn tables. A null `member` stands for the bounds.
struct EntranceArray {
    int Entrance::*member;
    int size;
    int entrance_operand; // 0 if only the other kind has it
    int entrance_usual;
    int spawn_operand;
    int spawn_usual;
};

inline constexpr EntranceArray entrance_arrays[] = {
    {&Entrance::room, 2, 0x159A4, 0x14813, 0x15C68, 0x15B6E},
    {nullptr, 8, 0x15A1B, 0x1491D, 0x15CDD, 0x15B7C},
    {&Entrance::scroll_x, 2, 0x159B9, 0x14D45, 0x15C7D, 0x15BB4},
    {&Entrance::scroll_y, 2, 0x159AC, 0x14E4F, 0x15C70, 0x15BC2},
    {&Entrance::y, 2, 0x159CC, 0x14F59, 0x15C90, 0x15BD0},
    {&Entrance::x, 2, 0x159D1, 0x15063, 0x15C95, 0x15BDE},
    {&Entrance::trigger_y, 2, 0x159D6, 0x1516D, 0x15C9A, 0x15BEC},
    {&Entrance::trigger_x, 2, 0x159E1, 0x15277, 0x15CA5, 0x15BFA},
    {&Entrance::blockset, 1, 0x15A75, 0x15381, 0x15D2B, 0x15C08},
    {&Entrance::floor, 1, 0x15A92, 0x15406, 0x15D31, 0x15C0F},
    {&Entrance::dungeon, 1, 0x15A97, 0x1548B, 0x15D36, 0x15C16},
    {&Entrance::doorway, 1, 0x15A9D, 0x15510, 0, 0},
    {&Entrance::layer, 1, 0x15AA2, 0x15595, 0x15D3E, 0x15C1D},
    {&Entrance::extent, 1, 0x15AB3, 0x1561A, 0x15D4F, 0x15C24},
    {&Entrance::quadrant, 1, 0x15AC3, 0x1569F, 0x15D5F, 0x15C2B},
    {&Entrance::exit_door, 2, 0x159F1, 0x15724, 0x15CB5, 0x15C32},
    {&Entrance::music, 1, 0x15A7B, 0x1582E, 0x15D6F, 0x15C4E},
    {&Entrance::entrance, 2, 0, 0, 0x15C62, 0x15C40},
};

// The custom collision that ZScream and yaze share: a hook, a long pointer for each room, and their data.
namespace custom_collision {

inline constexpr int hook = 0xB95B;
inline constexpr int later_hook = 0xB986; // where newer ZScream releases call from
inline constexpr std::array<std::uint8_t, 10> unhooked = {0xA5, 0xB4, 0xC9, 0x00, 0x20, 0xD0, 0x03, 0xEE, 0x00, 0x02};
inline constexpr int code = 0x128000;
inline constexpr int pointers = 0x128090;
inline constexpr int data = 0x128450;
inline constexpr int data_end = 0x12E000; // yaze keeps the rest of the bank

} // namespace custom_collision

} // namespace diorama::dungeon
