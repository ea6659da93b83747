// A ROM as it was opened: what it holds and where. It never changes, and any thread may read it.
#pragma once

#include "model/globals.hpp"
#include "model/project.hpp"
#include "storage/sheets.hpp"
#include "storage/tables.hpp"

#include <mutex>

namespace diorama::dungeon {

inline constexpr int slot_count = 320; // most tables have spare slots after the rooms
inline constexpr int sprite_data_end = 0x4EC9F;
inline constexpr Range usual_item_lists{0xDDE9, 0xE6B2};
inline constexpr int palette_size = palette_rows * palette_columns * 2;
inline constexpr int padding_room = 0xFFFF; // the room of a record that only fills its table

// A chest, a block, a damaging pit, or one room's group of torches.
struct Record {
    int room = padding_room;
    Bytes bytes;
};
using Records = std::vector<Record>;

// What each slot's list occupies. The range is empty if it cannot be read.
using Extents = std::vector<Range>;

struct RoomRead {
    Room room;
    std::vector<std::string> damage;
};

struct Occupied {
    Extents streams, headers, sprites, items, collision, layouts, overlays;
    Extents sheets;                    // only those past the first mebibyte
    std::vector<int> unmarked_streams; // rooms whose stream has no door marker
};

class Source {
public:
    explicit Source(std::string_view file);
    explicit Source(Bytes file);

    std::string_view copier_header() const { return copier_header_; }
    const Bytes& rom() const { return rom_; }
    const Tables& tables() const { return tables_; }
    const Globals& globals() const { return globals_; }
    // Of Data::chests, blocks, torches or pits, in the order stored.
    const Records& records(Data data) const { return records_.at(data); }

    const RoomRead& room(int id) const;
    // The bytes that one of a room's `room_data` was read from. Empty if it is damaged.
    ByteView stored(Data data, int id) const;
    // Whether it would be read from just these bytes, which are a whole list. Much quicker than reading it.
    bool stores(Data data, int id, ByteView bytes) const;
    const Occupied& occupied() const;
    // 0 if the pointer leads nowhere.
    int sheet_offset(int id) const;
    Decompressed sheet(int id) const;

private:
    // Where a slot's list starts, and the bytes from there to the end of the bank. Both throw if it is not in the ROM.
    int list_offset(Data data, int slot) const;
    ByteView list_bytes(Data data, int slot) const;
    bool has_collision(int id) const;
    RoomRead read_room(int id) const;
    void read_records();
    void read_globals();
    Occupied survey() const;

    std::string copier_header_;
    Bytes rom_;
    Tables tables_;
    Globals globals_;
    std::map<Data, Records> records_;
    std::array<std::vector<std::string>, room_data.size()> records_by_room_; // joined
    mutable std::array<std::once_flag, room_count> room_once_;
    mutable std::array<RoomRead, room_count> rooms_;
    mutable std::once_flag occupied_once_;
    mutable Occupied occupied_;
};

} // namespace diorama::dungeon
