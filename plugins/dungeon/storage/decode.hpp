// The game's bytes as rooms. Each reader gets the bytes from its list to the end of the bank, returns how many it
// used, and throws an Error if the list does not end.
#pragma once

#include "model/room.hpp"
#include "storage/bytes.hpp"

namespace diorama::dungeon {

struct StreamShape {
    int size = 0;
    bool has_door_marker = false;
};

StreamShape decode_stream(ByteView bytes, Room& room);
int decode_header(ByteView bytes, Room& room);
int decode_sprites(ByteView bytes, Room& room);
int decode_items(ByteView bytes, Room& room);
int decode_collision(ByteView bytes, Room& room);
// These fill list 0.
int decode_layout(ByteView bytes, Room& room);
int decode_overlay(ByteView bytes, Room& room);

// One record of the tables that all rooms share. Chests need the room's objects first.
void decode_chest(ByteView record, Room& room);
void decode_block(ByteView record, Room& room);
void decode_torches(ByteView group, Room& room);

} // namespace diorama::dungeon
