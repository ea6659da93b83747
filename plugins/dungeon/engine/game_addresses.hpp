// Entry points and variables of the US 1.0 game. Hacks move tables, but not these.
#pragma once

#include "engine/cpu.hpp"

namespace diorama::dungeon {

namespace routine {
inline constexpr Routine load_base_tile_types{0x0E97D9};
inline constexpr Routine take_entrance{0x02D8B3, Routine::near};
inline constexpr Routine load_room{0x01873A};
inline constexpr Routine load_tile_types{0x0E942A};
inline constexpr Routine load_collision{0x01B8BF};
inline constexpr Routine load_palettes{0x02C630, Routine::near};
inline constexpr Routine set_colour_math{0x02A2A9};
inline constexpr Routine load_animated_tiles{0x00D337};
inline constexpr Routine load_sheets{0x00E19B};
inline constexpr Routine load_common_sprite_tiles{0x00E2D0};
inline constexpr Routine load_sprites{0x09C114};
inline constexpr Routine clear_sprite_parts{0x00841E, Routine::near};
inline constexpr Routine run_sprites{0x068328};
inline constexpr Routine receive_item{0x0799AD};
inline constexpr Routine draw_received_item{0x08C690, Routine::near};
inline constexpr Routine upload_frame{0x0089E0, Routine::near};
} // namespace routine

// Operands of the game's instructions.
namespace operand {
inline constexpr Address header_bank = 0x01B5E7;
inline constexpr Address block_bytes = 0x018896;
inline constexpr Address torch_bytes = 0x0188C1;
inline constexpr Address animated_sheets = 0x028275;
inline constexpr Address spritesets = 0x00E1BC;
inline constexpr Address exit_bytes = 0x02E4D5, exit_rooms = 0x02E4D9;
} // namespace operand

namespace variable {
inline constexpr Address draw_y = 0x00, draw_x = 0x02, draw_lower_y = 0x08;
inline constexpr Address module = 0x10;
inline constexpr Address frame = 0x1A;
inline constexpr Address indoors = 0x1B;
inline constexpr Address player_y = 0x20, player_x = 0x22;
inline constexpr Address next_sprite_part = 0x90, next_sprite_part_size = 0x92;
inline constexpr Address room = 0xA0, sprite_room = 0x048E;
inline constexpr Address lower_scroll_x = 0xE0, scroll_x = 0xE2, lower_scroll_y = 0xE6, scroll_y = 0xE8;
inline constexpr Address item_source = 0x02E9;
inline constexpr Address dungeon = 0x040C;
inline constexpr Address layer_mode = 0x0414;
inline constexpr Address sprite_parts = 0x0800, sprite_part_sizes = 0x0A20;
inline constexpr Address main_blockset = 0x0AA1; // the room's blockset follows
inline constexpr Address common_sheets = 0x0AA4, common_palette = 0x0AB1;
inline constexpr Address effect_palettes = 0x0BF0, effect_types = 0x0C4A, effect_items = 0x0C5E; // a byte for each slot
inline constexpr Address sprite_y = 0x0D00, sprite_x = 0x0D10; // their high bytes are 0x20 further on
inline constexpr Address animated_tiles = 0x7EA680;
inline constexpr Address dark_room = 0x7EC005, darkness = 0x7EC017;
inline constexpr Address sprite_sheets = 0x7EC2FC;
inline constexpr Address palette = 0x7EC500;
inline constexpr Address room_saves = 0x7EF000;
inline constexpr Address progress = 0x7EF3C5, world = 0x7EF3CA;
inline constexpr Address collision = 0x7F2000;
} // namespace variable

// Where we serve unsaved data in the near window.
namespace served {
inline constexpr Address header = Bus::near_window;
inline constexpr Address sprites = Bus::near_window + 0x20;
inline constexpr Address doors = Bus::near_window + 0x400, door_list_size = 0x400;
} // namespace served

inline constexpr unsigned dark_world_flag = 0x40;

} // namespace diorama::dungeon
