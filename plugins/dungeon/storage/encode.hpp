// Rooms as the game's bytes. Values are cut to their bits: check_change refuses what would not read back.
#pragma once

#include "model/room.hpp"
#include "storage/tables.hpp"

namespace diorama::dungeon {

inline constexpr int header_size = 14;
inline constexpr int object_size = 3;
inline constexpr int door_size = 2;
inline constexpr int block_size = 4;

struct Stream {
    Bytes bytes;
    std::array<int, list_count> lists{}; // object n of a list starts at lists[list] + n * object_size
    int doors = 0;                       // door n starts at doors + n * door_size; the door pointer's target
};

Stream encode_stream(const Room& room);
// A layout or an overlay, with its terminator.
Bytes encode_objects(const ObjectList& objects);
Bytes encode_header(const Room& room);
Bytes encode_sprites(const Room& room);
Bytes encode_items(const Room& room);
// This room's part of each table; empty if it has none. Block n starts at n * block_size, and torch n at 2 + 2 * n.
Bytes encode_chests(const Room& room);
Bytes encode_blocks(const Room& room);
Bytes encode_torches(const Room& room);
Bytes encode_collision(const Collision& collision);
// Whichever of these holds one of the `room_data`.
Bytes encode_part(Data data, const Room& room);

} // namespace diorama::dungeon
