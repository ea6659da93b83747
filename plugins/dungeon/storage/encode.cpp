#include "storage/encode.hpp"

namespace diorama::dungeon {

namespace {

constexpr int end_of_list = 0xFFFF;

void append_bytes(Bytes& out, std::initializer_list<int> values) {
    for (const int value : values) out.push_back(static_cast<std::uint8_t>(value));
}

void append_objects(Bytes& out, const ObjectList& objects) {
    out.resize(out.size() + objects.size() * object_size);
    auto at = out.end() - std::ssize(objects) * object_size;
    const auto put = [&](auto... values) { ((*at++ = static_cast<std::uint8_t>(values)), ...); };
    for (const Object& o : objects) {
        if (has_size(o.id)) put(o.x << 2 | o.size >> 2, o.y << 2 | (o.size & 3), o.id);
        else if (o.id < 0xF80) put(0xFC | o.x >> 4, o.x << 4 | o.y >> 2, o.y << 6 | (o.id & 0x3F));
        else put(o.x << 2 | (o.id & 3), o.y << 2 | (o.id >> 2 & 3), o.id >> 4);
    }
}

template <class Value>
int position_word(const Value& value) {
    return value.x << 1 | value.y << 7 | value.layer << 13 | value.unused;
}

} // namespace

Stream encode_stream(const Room& room) {
    const Header& header = room.header;
    Stream stream;
    Bytes& out = stream.bytes;
    append_bytes(out, {header.floor_lower << 4 | header.floor_upper, header.layout << 2 | header.layout_flags});
    for (int list = 0; list < list_count; ++list) {
        stream.lists[list] = static_cast<int>(out.size());
        append_objects(out, room.lists[list]);
        append_number(out, 2, list + 1 < list_count ? end_of_list : 0xFFF0);
    }
    stream.doors = static_cast<int>(out.size());
    for (const Door& door : room.doors)
        append_bytes(out, {door.position << 4 | door.unused | door.direction, door.type});
    append_number(out, 2, end_of_list);
    return stream;
}

Bytes encode_objects(const ObjectList& objects) {
    Bytes out;
    append_objects(out, objects);
    append_number(out, 2, end_of_list);
    return out;
}

Bytes encode_header(const Room& room) {
    const Header& h = room.header;
    Bytes out;
    append_bytes(out, {h.layer_mode << 5 | h.collision_mode << 2 | (h.unused & 2) | h.dark, h.palette, h.blockset,
                       h.spriteset, h.effect, h.tag1, h.tag2,
                       h.stairs3_layer << 6 | h.stairs2_layer << 4 | h.stairs1_layer << 2 | h.pit_layer,
                       (h.unused & 0xFC) | h.stairs4_layer, h.pit, h.stairs1, h.stairs2, h.stairs3, h.stairs4});
    return out;
}

Bytes encode_sprites(const Room& room) {
    Bytes out;
    append_bytes(out, {room.header.sprite_sort});
    for (const Sprite& s : room.sprites) {
        append_bytes(out, {s.layer << 7 | (s.subtype >> 3) << 5 | s.y, (s.overlord ? 7 : s.subtype) << 5 | s.x, s.id});
        if (s.key != 0) append_bytes(out, {0xFF - s.key, 0, 0xE4});
    }
    out.push_back(0xFF);
    return out;
}

Bytes encode_items(const Room& room) {
    Bytes out;
    for (const PotItem& item : room.items) append_number(out, 3, item.item << 16 | position_word(item));
    append_number(out, 2, end_of_list);
    return out;
}

Bytes encode_chests(const Room& room) {
    Bytes out;
    const auto append = [&](const Chest& chest) {
        append_number(out, 3, chest.item << 16 | chest.big << 15 | room.id);
    };
    for (const ObjectList& list : room.lists)
        for (const Object& object : list)
            if (object.chest) append(*object.chest);
    for (const Chest& chest : room.spare_chests) append(chest);
    return out;
}

Bytes encode_blocks(const Room& room) {
    Bytes out;
    for (const Block& block : room.blocks) {
        append_number(out, 2, room.id);
        append_number(out, 2, position_word(block) | (block.trigger ? 0 : 0x4000));
    }
    return out;
}

Bytes encode_torches(const Room& room) {
    Bytes out;
    if (room.torches.empty()) return out;
    append_number(out, 2, room.id);
    for (const Torch& torch : room.torches) append_number(out, 2, position_word(torch) | torch.lit << 15);
    append_number(out, 2, end_of_list);
    return out;
}

// Rectangles only: the editors and hooks disagree about the form for single tiles.
Bytes encode_collision(const Collision& collision) {
    Bytes out;
    if (collision.empty()) return out;
    std::vector<std::optional<std::uint8_t>> left(collision.rbegin()->first + 1 + room_tiles * 2);
    for (const auto& [cell, type] : collision) left.at(cell) = static_cast<std::uint8_t>(type);
    for (const auto& [first, type] : collision) {
        if (!left[first]) continue;
        int width = 1;
        while ((first + width) % room_tiles != 0 && left[first + width]) ++width;
        const auto is_full_row = [&](int start) {
            return std::ranges::count(std::span(left).subspan(start, width), std::optional<std::uint8_t>()) == 0;
        };
        int height = 1;
        while (height < room_tiles && is_full_row(first + height * room_tiles)) ++height;
        append_number(out, 2, first);
        append_bytes(out, {width, height});
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                out.push_back(std::exchange(left[first + y * room_tiles + x], {}).value_or(0));
    }
    append_number(out, 2, end_of_list);
    return out;
}

Bytes encode_part(Data data, const Room& room) {
    Bytes out;
    switch (data) {
    case Data::objects: return encode_stream(room).bytes;
    case Data::headers: return encode_header(room);
    case Data::sprites: return encode_sprites(room);
    case Data::chests: return encode_chests(room);
    case Data::items: return encode_items(room);
    case Data::blocks: return encode_blocks(room);
    case Data::torches: return encode_torches(room);
    case Data::collision: return encode_collision(room.collision);
    case Data::messages: append_number(out, 2, room.header.message); return out;
    default:
        if (room.header.damaging_pits) append_number(out, 2, room.id);
        return out;
    }
}

} // namespace diorama::dungeon
