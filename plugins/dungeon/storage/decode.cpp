#include "storage/decode.hpp"

#include "storage/encode.hpp"

namespace diorama::dungeon {

namespace {

// The game holds 16. Each door is compared with all the others, so rubbish must not read as thousands.
constexpr std::size_t door_list_limit = 255;

class ListReader {
public:
    explicit ListReader(ByteView bytes) : bytes_(bytes) {}

    int at() const { return at_; }
    int take(int size) { return read_number(bytes_, std::exchange(at_, at_ + size), size); }
    // Steps over the word if it comes next.
    bool skip(int word) {
        const bool found = read_number(bytes_, at_, 2) == word;
        if (found) at_ += 2;
        return found;
    }
    bool ends() { return skip(0xFFFF); }

    Object object(bool always_sized = false) {
        const int a = take(1);
        const int b = take(1);
        const int c = take(1);
        if (always_sized || (a < 0xFC && c < 0xF8)) return {c, a >> 2, b >> 2, (a & 3) << 2 | (b & 3)};
        if (a >= 0xFC) return {0x100 | (c & 0x3F), (a & 3) << 4 | b >> 4, (b & 0xF) << 2 | c >> 6};
        return {c << 4 | (b & 3) << 2 | (a & 3), a >> 2, b >> 2};
    }

private:
    ByteView bytes_;
    int at_ = 0;
};

template <class Value>
Value at_position(int word, int unused_bits) {
    return {.x = word >> 1 & 63, .y = word >> 7 & 63, .layer = word >> 13 & 1, .unused = word & unused_bits};
}

int decode_plain_list(ByteView bytes, Room& room, bool always_sized) {
    ListReader in(bytes);
    while (!in.ends()) room.lists[0].push_back(in.object(always_sized));
    return in.at();
}

} // namespace

StreamShape decode_stream(ByteView bytes, Room& room) {
    ListReader in(bytes);
    const int floors = in.take(1);
    const int layout = in.take(1);
    room.header.floor_upper = floors & 0xF;
    room.header.floor_lower = floors >> 4;
    room.header.layout = layout >> 2;
    room.header.layout_flags = layout & 3;
    bool has_door_marker = false;
    for (ObjectList& list : room.lists) {
        bool in_doors = false;
        while (!in.ends()) {
            if (in_doors) {
                if (room.doors.size() == door_list_limit) fail("the list has more than {} doors", door_list_limit);
                const int place = in.take(1);
                room.doors.push_back({in.take(1), place & 3, place >> 4, place & 0xC});
            } else if (in.skip(0xFFF0)) has_door_marker = in_doors = true;
            else list.push_back(in.object());
        }
    }
    return {in.at(), has_door_marker};
}

int decode_layout(ByteView bytes, Room& room) { return decode_plain_list(bytes, room, false); }
int decode_overlay(ByteView bytes, Room& room) { return decode_plain_list(bytes, room, true); }

int decode_header(ByteView bytes, Room& room) {
    ListReader in(bytes);
    Header& h = room.header;
    const int modes = in.take(1);
    h.layer_mode = modes >> 5;
    h.collision_mode = modes >> 2 & 7;
    h.dark = modes & 1;
    for (int* field : {&h.palette, &h.blockset, &h.spriteset, &h.effect, &h.tag1, &h.tag2}) *field = in.take(1);
    int layers = in.take(2);
    h.unused = (modes & 2) | (layers >> 8 & 0xFC);
    for (int* field : {&h.pit_layer, &h.stairs1_layer, &h.stairs2_layer, &h.stairs3_layer, &h.stairs4_layer})
        *field = std::exchange(layers, layers >> 2) & 3;
    for (int* field : {&h.pit, &h.stairs1, &h.stairs2, &h.stairs3, &h.stairs4}) *field = (room.id & 0x100) | in.take(1);
    return in.at();
}

int decode_sprites(ByteView bytes, Room& room) {
    ListReader in(bytes);
    room.header.sprite_sort = in.take(1);
    int latest = -1;
    for (int a = in.take(1); a != 0xFF; a = in.take(1)) {
        if (in.at() > 0xFE) fail("the list is longer than the game can read");
        const int b = in.take(1);
        const int id = in.take(1);
        // A key marker with no sprite to hold it stays, as the sprite that it looks like.
        if (id == 0xE4 && a >= 0xFD && latest >= 0 && room.sprites[latest].key == 0) {
            room.sprites[latest].key = 0xFF - a;
            continue;
        }
        const bool overlord = b >= 0xE0 && id != 0xE4;
        if (!overlord) latest = static_cast<int>(room.sprites.size());
        room.sprites.push_back({id, b & 31, a & 31, a >> 7, (a >> 5 & 3) << 3 | (overlord ? 0 : b >> 5), overlord});
    }
    return in.at();
}

int decode_items(ByteView bytes, Room& room) {
    ListReader in(bytes);
    while (!in.ends()) {
        room.items.push_back(at_position<PotItem>(in.take(2), 0xC001));
        room.items.back().item = in.take(1);
    }
    return in.at();
}

int decode_collision(ByteView bytes, Room& room) {
    ListReader in(bytes);
    std::vector<std::int16_t> types(collision_cells, -1);
    bool singles = false;
    while (!in.ends()) {
        if (in.skip(0xF0F0)) {
            singles = true;
            continue;
        }
        const int first = in.take(2);
        const int width = singles ? 1 : in.take(1);
        const int height = singles ? 1 : in.take(1);
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x) {
                const int cell = first + y * room_tiles + x;
                if (cell >= collision_cells) fail("a tile lies outside the room");
                types[cell] = static_cast<std::int16_t>(in.take(1));
            }
    }
    for (int cell = 0; cell < collision_cells; ++cell)
        if (types[cell] >= 0) room.collision.emplace_hint(room.collision.end(), cell, types[cell]);
    return in.at();
}

void decode_chest(ByteView record, Room& room) {
    const Chest chest{record[2], record[1] >> 7};
    for (ObjectList& list : room.lists)
        for (Object& object : list)
            if (is_chest(object.id) && !object.chest) {
                object.chest = chest;
                return;
            }
    room.spare_chests.push_back(chest);
}

void decode_block(ByteView record, Room& room) {
    const int word = read_number(record, 2, 2);
    room.blocks.push_back(at_position<Block>(word, 0x8001));
    room.blocks.back().trigger = (word & 0x4000) == 0;
}

void decode_torches(ByteView group, Room& room) {
    for (int at = 2; at + 2 < std::ssize(group); at += 2) {
        const int word = read_number(group, at, 2);
        room.torches.push_back(at_position<Torch>(word, 0x4001));
        room.torches.back().lit = word >> 15;
    }
}

} // namespace diorama::dungeon
