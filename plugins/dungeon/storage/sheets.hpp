// Graphics sheets: their compression and their pixels.
#pragma once

#include "storage/bytes.hpp"

namespace diorama::dungeon {

inline constexpr int sheet_count = 223;
inline constexpr int sheet_width = 128;

constexpr bool is_compressed_sheet(int id) { return id < 0x73 || id > 0x7E; }
// Bits a pixel.
constexpr int sheet_depth(int id) { return id == 0x71 || id == 0x72 || id >= 0xDA ? 2 : 3; }

struct EditedSheet {
    Bytes plain;
    Bytes stored;
};

struct Decompressed {
    Bytes plain;
    int stored_size = 0;
};

// Throws if the data is damaged.
Decompressed decompress(ByteView stored);
// The shortest encoding in the game's format.
Bytes compress(ByteView plain);

// A colour index for each pixel, in rows of sheet_width: 32 rows at depth 3, and 64 at depth 2.
Bytes sheet_pixels(ByteView plain, int depth);
// Writes them over `plain`, which keeps its size.
void set_sheet_pixels(Bytes& plain, int depth, ByteView pixels);

} // namespace diorama::dungeon
