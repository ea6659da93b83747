#include "storage/source.hpp"

#include "storage/decode.hpp"
#include "storage/operands.hpp"
#include "storage/pool.hpp"

namespace diorama::dungeon {

namespace {

Records split_records(ByteView table, int size, int room_mask) {
    Records records;
    for (int at = 0; at + size <= std::ssize(table); at += size) {
        const int word = read_number(table, at, 2);
        records.push_back({word == padding_room ? padding_room : word & room_mask, {&table[at], &table[at] + size}});
    }
    return records;
}

Bytes join_pages(ByteView rom, std::span<const int> pages, int size) {
    Bytes joined;
    for (int at = 0; at < size; ++at) joined.push_back(rom[pages[at / table_page_size] + at % table_page_size]);
    return joined;
}

std::vector<Entrance> read_entrances(ByteView rom, const std::vector<int>& offsets, int count) {
    std::vector<Entrance> entrances(count);
    for (int id = 0; id < count; ++id) {
        Entrance& entrance = entrances[id];
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            const EntranceArray& array = entrance_arrays[i];
            const int at = offsets[i] + id * array.size;
            if (offsets[i] == 0) continue;
            if (array.member) entrance.*array.member = read_number(rom, at, array.size);
            else std::copy_n(&rom[at], array.size, entrance.bounds.begin());
        }
        if (entrance.floor > 127) entrance.floor -= 256;
    }
    return entrances;
}

// A stale pointer in a spare slot can read as a list that runs through other lists or code. Packing must not copy
// that, and above all must not free it.
void forget_stale_spares(Extents& extents, Range usual) {
    const std::span<const Range> rooms = std::span(extents).first(room_count);
    const Pool lists(rooms);
    for (Range& spare : std::span(extents).subspan(room_count)) {
        const bool within_a_list = lists.within(spare).size() == spare.size();
        const bool sound = std::ranges::count(rooms, spare) != 0 || (spare.size() == 2 && within_a_list) ||
                           (!lists.overlaps(spare) && spare.begin >= usual.begin && spare.end <= usual.end);
        if (!sound) spare = {};
    }
}

// Null for the kinds of data that have no pointers.
Extents Occupied::*extents_of(Data data) {
    switch (data) {
    case Data::objects: return &Occupied::streams;
    case Data::headers: return &Occupied::headers;
    case Data::sprites: return &Occupied::sprites;
    case Data::items: return &Occupied::items;
    case Data::collision: return &Occupied::collision;
    default: return nullptr;
    }
}

} // namespace

Source::Source(std::string_view file) : Source(Bytes(bytes_of(file).begin(), bytes_of(file).end())) {}

Source::Source(Bytes file) : copier_header_(chars_of(file).substr(0, identify_rom(file))), rom_(std::move(file)) {
    rom_.erase(rom_.begin(), rom_.begin() + std::ssize(copier_header_));
    tables_ = find_tables(rom_);
    read_records();
    read_globals();
}

int Source::list_offset(Data data, int slot) const {
    const auto long_at = [&](int table) { return read_number(rom_, table + slot * 3, 3); };
    const auto word_at = [&](int table, int bank) { return bank << 16 | read_number(rom_, table + slot * 2, 2); };
    int address = 0;
    switch (data) {
    case Data::objects: address = long_at(tables_.streams); break;
    case Data::headers: address = word_at(tables_.headers, tables_.header_bank); break;
    case Data::sprites: address = word_at(tables_.sprites, operands::sprites.bank); break;
    case Data::items: address = word_at(tables_.items, tables_.item_bank); break;
    case Data::collision: address = long_at(custom_collision::pointers); break;
    case Data::layouts: address = long_at(tables_.layouts); break;
    default: address = slot == water_overlay ? address_of(tables_.water) : long_at(tables_.overlays);
    }
    const auto offset = offset_of(address);
    if (!offset || *offset >= std::ssize(rom_)) fail("the pointer ${:06X} leads outside the ROM", address);
    return *offset;
}

ByteView Source::list_bytes(Data data, int slot) const {
    const int offset = list_offset(data, slot);
    return ByteView(rom_).subspan(offset, std::min<int>(bank_end(offset), rom_.size()) - offset);
}

void Source::read_records() {
    const ByteView rom = rom_;
    records_[Data::chests] = split_records(rom.subspan(tables_.chests, tables_.chest_bytes), 3, 0x7FFF);
    records_[Data::blocks] = split_records(join_pages(rom, tables_.block_pages, tables_.block_bytes), 4, 0xFFFF);
    records_[Data::pits] = split_records(rom.subspan(tables_.pits, tables_.pit_bytes), 2, 0xFFFF);
    const Bytes torches = join_pages(rom, tables_.torch_pages, tables_.torch_bytes);
    Records& groups = records_[Data::torches];
    for (int start = 0, at = 2; at < std::ssize(torches); at += 2) {
        if (read_number(torches, at, 2) != 0xFFFF) continue;
        groups.push_back({read_number(torches, start, 2), {torches.begin() + start, torches.begin() + at + 2}});
        start = at += 2;
    }
    for (const auto& [data, records] : records_) {
        std::vector<std::string>& by_room = records_by_room_[static_cast<int>(data)];
        by_room.resize(room_count);
        for (const Record& record : records)
            if (record.room < room_count) by_room[record.room] += chars_of(record.bytes);
    }
}

void Source::read_globals() {
    globals_.entrances = read_entrances(rom_, tables_.entrances, tables_.entrance_count);
    globals_.spawns = read_entrances(rom_, tables_.spawns, spawn_count);
    globals_.palettes.resize(palette_count);
    int at = tables_.palettes;
    for (Palette& palette : globals_.palettes)
        for (int& color : palette) color = read_number(rom_, std::exchange(at, at + 2), 2);
    for (int id = 0; id < palette_set_count; ++id) {
        const std::uint8_t* set = &rom_[tables_.palette_sets + id * 4];
        globals_.palette_sets.push_back({set[0], set[1], set[2], set[3]});
    }
    const auto read_lists = [&](Data data, auto decode, int count) {
        std::vector<ObjectList> lists(count);
        for (int id = 0; id < count; ++id) {
            try {
                Room room;
                decode(list_bytes(data, id), room);
                lists[id] = std::move(room.lists[0]);
            } catch (const Error& error) {
                tables_.read_only[static_cast<int>(data)] = fmt::format(
                    "The {} of this ROM are read-only: in number {}, {}", data_name(data), id, error.what());
            }
        }
        return lists;
    };
    globals_.layouts = read_lists(Data::layouts, decode_layout, layout_count);
    globals_.overlays = read_lists(Data::overlays, decode_overlay, overlay_count);
}

const RoomRead& Source::room(int id) const {
    std::call_once(room_once_.at(id), [&] { rooms_[id] = read_room(id); });
    return rooms_[id];
}

bool Source::has_collision(int id) const {
    return tables_.collision_hook && read_number(rom_, custom_collision::pointers + id * 3, 2) != 0;
}

ByteView Source::stored(Data data, int id) const {
    if (data == Data::messages) return ByteView(rom_).subspan(tables_.messages + id * 2, 2);
    if (!extents_of(data)) return bytes_of(records_by_room_[static_cast<int>(data)][id]);
    const Range list = (occupied().*extents_of(data))[id];
    return ByteView(rom_).subspan(list.begin, list.size());
}

bool Source::stores(Data data, int id, ByteView bytes) const {
    if (!extents_of(data)) return chars_of(stored(data, id)) == chars_of(bytes);
    if (data == Data::collision && !has_collision(id)) return bytes.empty();
    try {
        return !bytes.empty() && chars_of(list_bytes(data, id)).starts_with(chars_of(bytes));
    } catch (const Error&) {
        return false;
    }
}

RoomRead Source::read_room(int id) const {
    RoomRead read;
    Room& room = read.room;
    room.id = id;
    Header& header = room.header;
    header.pit = header.stairs1 = header.stairs2 = header.stairs3 = header.stairs4 = id & 0x100;
    const auto part = [&](Data data, auto decode) {
        try {
            Room more = room;
            decode(list_bytes(data, id), more);
            room = std::move(more);
        } catch (const Error& error) {
            read.damage.push_back(fmt::format("Its {} cannot be read: {}", data_name(data), error.what()));
        }
    };
    part(Data::headers, decode_header);
    part(Data::sprites, decode_sprites);
    part(Data::items, decode_items);
    part(Data::objects, decode_stream);
    if (has_collision(id)) part(Data::collision, decode_collision);

    const auto each_record = [&](Data data, std::size_t size, auto decode) {
        for (ByteView rest = stored(data, id); !rest.empty(); rest = rest.subspan(size)) decode(rest.first(size), room);
    };
    each_record(Data::chests, 3, decode_chest);
    each_record(Data::blocks, 4, decode_block);
    const Records& groups = records(Data::torches);
    if (const auto first = std::ranges::find(groups, id, &Record::room); first != groups.end())
        decode_torches(first->bytes, room);
    header.damaging_pits = !stored(Data::pits, id).empty();
    header.message = read_number(rom_, tables_.messages + id * 2, 2);
    return read;
}

const Occupied& Source::occupied() const {
    std::call_once(occupied_once_, [&] { occupied_ = survey(); });
    return occupied_;
}

Occupied Source::survey() const {
    const auto extents = [&](Data data, int slots, auto decode) {
        Extents found(slots);
        for (int slot = 0; slot < slots; ++slot) {
            if (data == Data::collision && !has_collision(slot)) continue;
            try {
                Room room{.id = slot};
                const int size = decode(list_bytes(data, slot), room);
                found[slot] = {list_offset(data, slot), list_offset(data, slot) + size};
            } catch (const Error&) {
                found[slot] = {}; // other editors leave rubbish in the spare slots
            }
        }
        return found;
    };
    Occupied occupied;
    occupied.streams = extents(Data::objects, slot_count, [&](ByteView bytes, Room& room) {
        const StreamShape shape = decode_stream(bytes, room);
        if (!shape.has_door_marker && room.id < room_count) occupied.unmarked_streams.push_back(room.id);
        return shape.size;
    });
    occupied.headers = extents(Data::headers, slot_count, decode_header);
    occupied.items = extents(Data::items, slot_count, decode_items);
    occupied.layouts = extents(Data::layouts, layout_count, decode_layout);
    occupied.overlays = extents(Data::overlays, overlay_count, decode_overlay);
    occupied.collision = extents(Data::collision, room_count, decode_collision);

    // Editors cut the sprite table short: it ends at the first list, or at the first spare slot that leads nowhere.
    occupied.sprites = extents(Data::sprites, 384, decode_sprites);
    int first_list = bank_end(tables_.sprites);
    for (int slot = 0; slot < std::ssize(occupied.sprites); ++slot) {
        const Range list = occupied.sprites[slot];
        if (slot >= room_count && (list.size() == 0 || tables_.sprites + slot * 2 + 2 > first_list))
            occupied.sprites.resize(slot);
        else if (list.begin > tables_.sprites) first_list = std::min(first_list, list.begin);
    }
    forget_stale_spares(occupied.sprites, {tables_.sprites, sprite_data_end});
    forget_stale_spares(occupied.items, usual_item_lists);

    for (int id = 0; id < sheet_count; ++id) {
        if (const int offset = sheet_offset(id); offset >= mebibyte) {
            try {
                occupied.sheets.push_back({offset, offset + sheet(id).stored_size});
            } catch (const Error&) {
                occupied.sheets.push_back({offset, bank_end(offset)}); // its end is unknown, so keep clear
            }
        }
    }
    return occupied;
}

int Source::sheet_offset(int id) const {
    const auto& [low, high, bank] = tables_.sheet_pointers;
    const int offset = offset_of(rom_[bank + id] << 16 | rom_[high + id] << 8 | rom_[low + id]).value_or(0);
    return offset < std::ssize(rom_) ? offset : 0;
}

Decompressed Source::sheet(int id) const {
    constexpr int plain_size = 0x600;
    const int offset = sheet_offset(id);
    try {
        const ByteView stored = ByteView(rom_).subspan(offset);
        if (offset == 0 || (!is_compressed_sheet(id) && stored.size() < plain_size)) fail("it lies outside the ROM");
        if (is_compressed_sheet(id)) return decompress(stored);
        return {{stored.begin(), stored.begin() + plain_size}, plain_size};
    } catch (const Error& error) {
        fail("Graphics sheet 0x{:02X} cannot be read: {}", id, error.what());
    }
}

} // namespace diorama::dungeon
