#include "engine/tracer.hpp"

#include "engine/doors.hpp"

#include <utility>

namespace diorama::dungeon {
namespace {

constexpr Address tilemap_bytes = 2 * room_cells;
// Moving walls keep their tiles here by design.
constexpr Address moving_wall_tiles = 0x7EC880, moving_wall_bytes = 0x80;
// No object leaves a gap this wide between its tiles, so one that spans more has come round the room.
constexpr int widest_gap = 16;

bool ignores_its_place(int id) { return id == 0xFAA || id == 0xFF3; }

TileBox marker_box(const Room& room, Thing thing) {
    const auto box_of = [](const auto& placed) { return TileBox{placed.x, placed.y, 2, 2}; };
    switch (thing.kind) {
    case Kind::door: return door_box(room.doors[thing.index].direction, room.doors[thing.index].position);
    case Kind::block: return box_of(room.blocks[thing.index]);
    case Kind::torch: return box_of(room.torches[thing.index]);
    default: return box_of(room.lists[thing.list][thing.index]);
    }
}

} // namespace

Tracer::Tracer(Bus& bus, const Room& room, int layout_size, const Stream& stream, Drawing& drawing)
    : bus_(bus), room_(room), drawing_(drawing), owners_(layout_size + stream.bytes.size(), unchanged) {
    std::vector<Footprint>& footprints = drawing.footprints;
    const auto add = [&](Kind kind, std::size_t count, int list = 0) {
        const auto first = static_cast<std::int32_t>(footprints.size());
        for (std::size_t index = 0; index < count; ++index)
            footprints.push_back({{kind, static_cast<int>(index), list}});
        return first;
    };
    // A record takes over at its second byte: reads are 16 bits wide, so the one before it touches the first.
    const auto mark = [&](std::int32_t first, int start, int size) {
        int second_byte = layout_size + start + 1;
        for (auto owner = first; owner < std::ssize(footprints); ++owner, second_byte += size)
            owners_[second_byte] = owner;
        owners_[second_byte] = nobody;
    };
    owners_[1] = nobody;
    for (int list = 0; list < list_count; ++list)
        mark(add(Kind::object, room.lists[list].size(), list), stream.lists[list], object_size);
    mark(add(Kind::door, room.doors.size()), stream.doors, door_size);
    first_block_ = add(Kind::block, room.blocks.size());
    first_torch_ = add(Kind::torch, room.torches.size());

    drawing.last_writes.assign(room_cells, -1);
    drawing.writes.reserve(room_cells);
    bus.watch_reads(*this, Bus::far_window, Bus::far_window + Bus::far_window_size - 1);
}

Tracer::~Tracer() { bus_.stop_watching(); }

// The floors are most of all writes and belong to no one, so they go unwatched.
void Tracer::start_logging() {
    logging_ = true;
    bus_.watch_reads(*this, tilemaps, tilemaps + tilemap_bytes - 1);
    bus_.watch_reads(*this, block_table, torch_table);
    bus_.watch_writes(*this, tilemaps, Bus::ram_start + Bus::ram_size - 1);
}

void Tracer::on_read(Address address) {
    if (const Address at = address - Bus::far_window; at < owners_.size()) {
        if (owners_[at] == unchanged) return;
        owner_ = owners_[at];
        if (!logging_) start_logging();
    } else if (address - tilemaps < tilemap_bytes) {
        last_tile_read_ = address & ~1U;
    } else if (const Address at = address - block_table; at / block_size < room_.blocks.size()) {
        owner_ = first_block_ + static_cast<std::int32_t>(at / block_size);
    } else if (const Address at = address - torch_table - 2; at / 2 < room_.torches.size()) {
        owner_ = first_torch_ + static_cast<std::int32_t>(at / 2);
    }
}

void Tracer::on_write(Address address, unsigned value, int size) {
    if (address - tilemaps >= tilemap_bytes) {
        if (owner_ != nobody && address - moving_wall_tiles >= moving_wall_bytes)
            drawing_.footprints[owner_].corrupts = true;
        return;
    }
    const Address word = address & ~1U;
    if (size == 1 || word == last_tile_read_) {
        const unsigned old = bus_.peek(word, 2), shift = 8 * (address & 1);
        if (size == 1) value = (old & ~(0xFFU << shift)) | value << shift;
        // Lifting a tile that is already there above the player does not make it one's own.
        if (std::exchange(last_tile_read_, 0) == word && value == (old | priority_bit)) return;
    }
    const auto cell = static_cast<std::uint16_t>((word - tilemaps) / 2);
    const auto index = static_cast<std::int32_t>(drawing_.writes.size());
    drawing_.writes.push_back(
        {cell, static_cast<std::uint16_t>(value), owner_, std::exchange(drawing_.last_writes[cell], index)});
    if (owner_ != nobody) drawing_.footprints[owner_].bounds.add(cell % room_tiles, cell / room_tiles % room_tiles);
}

void Tracer::finish() {
    for (Footprint& footprint : drawing_.footprints) {
        const TileBox drawn = footprint.bounds;
        footprint.blank = drawn.empty();
        if (footprint.blank) footprint.bounds = marker_box(room_, footprint.thing);
        // A hack's object may keep notes anywhere; it is only an overrun for one that reaches the top or the bottom.
        const bool at_an_end = drawn.y == 0 || drawn.y + drawn.height > room_tiles - widest_gap;
        footprint.corrupts = footprint.corrupts && footprint.thing.kind != Kind::door && !footprint.blank && at_an_end;
        if (footprint.thing.kind == Kind::door) continue;
        if (footprint.thing.kind == Kind::object &&
            ignores_its_place(room_.lists[footprint.thing.list][footprint.thing.index].id))
            continue;
        const TileBox place = marker_box(room_, footprint.thing);
        footprint.wraps = (drawn.x < place.x && drawn.width > room_tiles - widest_gap) ||
                          (drawn.y < place.y && drawn.height > room_tiles - widest_gap);
    }
}

std::optional<Thing> Tracer::current() const {
    if (owner_ == nobody) return std::nullopt;
    return drawing_.footprints[owner_].thing;
}

} // namespace diorama::dungeon
