#include "engine/game.hpp"

#include "engine/describe.hpp"
#include "engine/game_addresses.hpp"
#include "engine/tracer.hpp"

#include <algorithm>

namespace diorama::dungeon {
namespace {

constexpr int room_slots = 320;
constexpr int tile_bytes = 32;
constexpr int background_tiles_at = 0x4000, sprite_tiles_at = 0x8000; // in video RAM

void decode_tiles(ByteView planes, std::span<TilePixels> tiles) {
    // Bit 7 - n of a plane goes to byte n.
    const auto spread = [](std::uint64_t plane) { return plane * 0x8040201008040201 >> 7 & 0x0101010101010101; };
    const std::uint8_t* tile = planes.data();
    for (TilePixels& pixels : tiles) {
        for (int y = 0; y < tile_pixels; ++y) {
            const std::uint8_t* row = tile + 2 * y;
            const std::uint64_t eight =
                spread(row[0]) | spread(row[1]) << 1 | spread(row[16]) << 2 | spread(row[17]) << 3;
            for (int x = 0; x < tile_pixels; ++x) pixels[y * tile_pixels + x] = eight >> 8 * x;
        }
        tile += tile_bytes;
    }
}

void read_words(ByteView bytes, std::span<std::uint16_t> words) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = bytes[2 * i] | bytes[2 * i + 1] << 8;
}

} // namespace

std::string failure_text(const Outcome& outcome, std::string_view code) {
    return fmt::format("{} the game's {} code (at ${:06X})", outcome.kind == Outcome::hung ? "hangs" : "crashes", code,
                       outcome.address);
}

Game::Game(ByteView rom, int budget) : bus_(rom), budget_(budget), tables_(find_tables(rom)) {
    constexpr unsigned after_the_rescue = 3, entering_a_dungeon = 6, dungeon_set = 0x0A,
                       first_sprite_sheets = 0x46464646;
    bus_.poke(variable::progress, after_the_rescue);
    start_ = run_all({routine::load_base_tile_types, routine::take_entrance});
    bus_.poke(variable::module, entering_a_dungeon);
    bus_.poke(variable::common_sheets, dungeon_set);
    bus_.poke(variable::common_palette, dungeon_set);
    bus_.poke(variable::sprite_sheets, first_sprite_sheets, 4);
    entered_.assign(bus_.ram().begin(), bus_.ram().end());
}

Outcome Game::run_all(std::initializer_list<Routine> routines) {
    for (const Routine routine : routines)
        if (const Outcome outcome = run(routine); !outcome) return outcome;
    return {};
}

void Game::restore(const Bytes& ram) {
    std::copy(ram.begin(), ram.end(), bus_.ram().data()); // ranges::copy goes byte by byte in libstdc++ 12
    for (; !patches_.empty(); patches_.pop_back())
        bus_.poke(patches_.back().address, patches_.back().original, patches_.back().size);
}

void Game::patch(Address address, unsigned value, int size) {
    patches_.push_back({address, bus_.peek(address, size), size});
    bus_.poke(address, value, size);
}

void Game::serve_header(const Room& room) {
    if (!can_replace(Data::headers)) return;
    bus_.poke(served::header, encode_header(room));
    patch(address_of(tables_.headers + 2 * room.id), served::header, 2);
    patch(operand::header_bank, 0, 1);
}

// The loader reads the doors of the four neighbours too, to see which of this room's stand open.
void Game::serve_doors(const Dungeon& dungeon, const Room& room, bool has_neighbours) {
    Address list = served::doors;
    for (const int step : {0, -1, 1, -rooms_across, rooms_across}) {
        const int id = room.id + step;
        if (id < 0 || id >= room_slots) continue;
        Room doors_alone;
        if (step == 0) doors_alone.doors = room.doors;
        else if (has_neighbours && id < room_count) doors_alone.doors = dungeon.room(id).doors;
        doors_alone.doors.resize(
            std::min<std::size_t>(doors_alone.doors.size(), served::door_list_size / door_size - 1));
        const Stream stream = encode_stream(doors_alone);
        bus_.poke(list, ByteView(stream.bytes).subspan(stream.doors));
        patch(address_of(tables_.doors + 3 * id), list, 3);
        list += served::door_list_size;
    }
}

void Game::serve_blocks_and_torches(const Room& room) {
    const auto serve = [this](Bytes records, Address table, Address length, std::size_t capacity) {
        if (records.empty() || records.size() > capacity) records.assign(4, 0xFF);
        bus_.poke(table, records);
        patch(length, records.size(), 2);
    };
    if (can_replace(Data::blocks)) serve(encode_blocks(room), block_table, operand::block_bytes, 0x200);
    if (can_replace(Data::torches)) serve(encode_torches(room), torch_table, operand::torch_bytes, 0x180);
}

Drawing Game::load_room(const Dungeon& dungeon, const Room& room, const ObjectList& layout, const Visit& visit) {
    restore(entered_);
    bus_.poke(variable::room, room.id, 2);
    bus_.poke(variable::sprite_room, room.id, 2);
    bus_.poke(variable::main_blockset, visit.main_blockset);
    bus_.poke(variable::dungeon, visit.dungeon);
    bus_.poke(variable::world, visit.dark_world ? dark_world_flag : 0);
    bus_.poke(variable::room_saves + 2 * room.id, visit.cleared ? 0xFFFF : 0, 2);
    serve_header(room);
    serve_blocks_and_torches(room);

    Drawing drawing;
    const Bytes layout_bytes = encode_objects(layout);
    const Stream stream = encode_stream(room);
    const int layout_size = static_cast<int>(layout_bytes.size());
    Tracer tracer(bus_, room, layout_size, stream, drawing);
    if (layout_size + stream.bytes.size() > Bus::far_window_size) {
        drawing.fault = {"The room has more objects than a bank of the ROM can hold"};
    } else {
        bus_.poke(Bus::far_window, layout_bytes);
        bus_.poke(Bus::far_window + layout_size, stream.bytes);
        if (can_replace(Data::layouts) && room.header.layout < layout_count)
            patch(address_of(tables_.layouts + 3 * room.header.layout), Bus::far_window, 3);
        if (can_replace(Data::objects)) {
            patch(address_of(tables_.streams + 3 * room.id), Bus::far_window + layout_size, 3);
            serve_doors(dungeon, room, visit.has_neighbours);
        }
        if (const Outcome outcome = run(routine::load_room); !outcome) {
            const std::optional<Thing> thing = tracer.current();
            const std::string culprit = thing ? describe(room, *thing) : "The room's header, floor or layout";
            drawing.fault = {culprit + " " + failure_text(outcome, "drawing"), thing};
        } else if (!start_) {
            drawing.fault = {"Taking an entrance " + failure_text(start_, "loading")};
        }
    }
    tracer.finish();
    drawing.tiles.resize(room_cells);
    read_words(bus_.ram().subspan(tilemaps - Bus::ram_start), drawing.tiles);
    drawing.layer_mode = static_cast<int>(bus_.peek(variable::layer_mode) & 7);
    return drawing;
}

Outcome Game::load_collision(Drawing& drawing) {
    // A hook would apply the room's custom collision as it was saved; the caller applies it as it is now.
    constexpr Address custom_collision = 0x258090;
    if (tables_.collision_hook && can_replace(Data::collision))
        patch(custom_collision + 3 * (bus_.peek(variable::room, 2) % room_count), 0, 3);
    const Outcome outcome = run_all({routine::load_tile_types, routine::load_collision});
    const ByteView types = bus_.ram().subspan(variable::collision - Bus::ram_start, room_cells);
    drawing.collision.assign(types.begin(), types.end());
    return outcome;
}

Outcome Game::load_palettes(Drawing& drawing) {
    const Outcome outcome = run_all({routine::load_palettes, routine::set_colour_math});
    read_words(bus_.ram().subspan(variable::palette - Bus::ram_start), drawing.palette);
    drawing.darkness = bus_.peek(variable::dark_room) ? static_cast<int>(bus_.peek(variable::darkness) & 31) : -1;
    return outcome;
}

unsigned Game::tileset_key() const { return bus_.peek(variable::main_blockset, 2); }

Outcome Game::load_tileset(Tileset& tileset) {
    std::ranges::fill(bus_.video_ram(), 0);
    const unsigned sheet = bus_.peek(bus_.peek(operand::animated_sheets, 3) + bus_.peek(variable::main_blockset));
    const Outcome animated = run(routine::load_animated_tiles, sheet);
    for (int frame = 0; frame < animation_frames; ++frame) {
        const Address tiles = variable::animated_tiles + frame * Tileset::animated_count * tile_bytes;
        decode_tiles(bus_.ram().subspan(tiles - Bus::ram_start), tileset.animated[frame]);
    }
    const Outcome still = run(routine::load_sheets);
    decode_tiles(bus_.video_ram().subspan(background_tiles_at), std::span(tileset.still).first(Tileset::count));
    return animated ? still : animated;
}

void Game::load_sprite_tiles(SpriteTiles& tiles) {
    std::ranges::fill(bus_.video_ram(), 0);
    run_all({routine::load_common_sprite_tiles, routine::load_sheets});
    decode_tiles(bus_.video_ram().subspan(sprite_tiles_at), tiles);
}

SpritePose Game::pose_item(int item, SpriteTiles& tiles, std::span<std::uint16_t, 256> palette) {
    constexpr int receipt_budget = 500'000;
    constexpr unsigned from_a_chest = 1, held_item = 0x22, effect_slots = 10;
    constexpr Pixel origin{64, 64};
    bus_.poke(variable::item_source, from_a_chest);
    if (!run(routine::receive_item, item, receipt_budget)) return {};

    Address slot = 0;
    while (slot < effect_slots && bus_.peek(variable::effect_types + slot) != held_item) ++slot;
    if (slot == effect_slots) return {};
    // A call starts with X at 0, so that is the slot which is drawn.
    for (const Address field : {variable::effect_items, variable::effect_palettes})
        bus_.poke(field, bus_.peek(field + slot));

    std::ranges::fill(bus_.video_ram(), 0);
    if (!run_all({routine::upload_frame, routine::clear_sprite_parts})) return {};
    bus_.poke(variable::next_sprite_part, variable::sprite_parts, 2);
    bus_.poke(variable::next_sprite_part_size, variable::sprite_part_sizes, 2);
    bus_.poke(variable::draw_x, origin.x, 2);
    bus_.poke(variable::draw_y, origin.y, 2);
    bus_.poke(variable::draw_lower_y, origin.y + tile_pixels, 2);
    if (!run(routine::draw_received_item)) return {};

    decode_tiles(bus_.video_ram().subspan(sprite_tiles_at), tiles);
    read_words(bus_.ram().subspan(variable::palette - Bus::ram_start), palette);
    return read_pose(origin);
}

} // namespace diorama::dungeon
