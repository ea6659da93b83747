#include "storage/tables.hpp"

#include "storage/operands.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

constexpr int long_call = 0x22;

// Hacks change the title and the checksum, so the version is told by three instructions.
bool passes_probes(ByteView file, int start, const std::array<int, 3>& places) {
    constexpr std::array<int, 3> opcodes = {0xE0, 0xBF, 0xDF};
    int passed = 0;
    for (std::size_t i = 0; i < places.size(); ++i)
        if (start + places[i] < std::ssize(file) && file[start + places[i]] == opcodes[i]) ++passed;
    return passed >= 2;
}

class TableFinder {
public:
    TableFinder(ByteView rom, Tables& tables) : rom_(rom), tables_(tables) {}

    void forbid(Data data, const std::string& why) {
        std::string& reason = tables_.read_only[static_cast<int>(data)];
        if (reason.empty()) reason = fmt::format("The {} of this ROM are read-only: {}", data_name(data), why);
    }

    std::optional<int> value(Data data, Operand operand, int size) {
        if (rom_[operand.at - 1] == operand.opcode) return read_number(rom_, operand.at, size);
        forbid(data, fmt::format("a patch has replaced the game's loader at ${:06X}", address_of(operand.at - 1)));
        return std::nullopt;
    }

    std::optional<int> follow(Data data, const Locator& locator, Operand operand) {
        const auto number = value(data, operand, locator.bank != 0 ? 2 : 3);
        if (!number) return std::nullopt;
        const auto offset = offset_of((locator.bank << 16 | *number) - operand.plus);
        if (offset && *offset + locator.size <= std::ssize(rom_)) return offset;
        forbid(data, fmt::format("the instruction at ${:06X} points outside the ROM", address_of(operand.at - 1)));
        return std::nullopt;
    }

    int table(Data data, const Locator& locator) {
        std::optional<int> found;
        for (const Operand operand : locator.operands) {
            const auto offset = operand.at != 0 ? follow(data, locator, operand) : std::nullopt;
            if (!found) found = offset;
            else if (offset && offset != found) forbid(data, "the game's code names two different tables for them");
        }
        return found.value_or(locator.usual);
    }

    template <std::size_t count>
    void pages(Data data, const Locator& locator, std::array<int, count>& offsets) {
        for (std::size_t i = 0; i < count; ++i) {
            const Operand operand = locator.operands[i];
            offsets[i] = follow(data, {0, 0x80}, {operand.at, operand.opcode}).value_or(locator.usual + operand.plus);
        }
    }

    int length(Data data, std::optional<int> bytes, int usual, int unit, int limit) {
        if (bytes && *bytes % unit != 0) forbid(data, fmt::format("their table's length, {}, splits a record", *bytes));
        if (bytes > limit) forbid(data, fmt::format("their table's length, {}, is more than it can hold", *bytes));
        return std::min(bytes.value_or(usual), limit) / unit * unit;
    }

    int rest_of_bank(int offset) const { return std::min<int>(bank_end(offset), rom_.size()) - offset; }

    void entrances() {
        // ZScream moves the arrays to another bank, and calls code of its own to read them there.
        const bool patched = rom_[0x1599F] == long_call;
        const bool zscream = patched && read_number(rom_, 0x7F000, 2) == 0x0100;
        if (patched && !zscream) forbid(Data::entrances, "a patch has replaced the game's loader at $02D99F");
        tables_.entrance_count = zscream ? 255 : 133;
        for (const EntranceArray& array : entrance_arrays) {
            const int opcode = array.member ? operands::load_by_x : operands::load_by_y;
            const auto find = [&](Data data, int at, int usual, int count, int bank) {
                return at == 0 ? 0 : table(data, {usual, array.size * count, {{{at, opcode}}}, bank});
            };
            tables_.entrances.push_back(find(Data::entrances, array.entrance_operand, array.entrance_usual,
                                             tables_.entrance_count, zscream ? rom_[0x119E8] : 0x02));
            tables_.spawns.push_back(find(Data::spawns, array.spawn_operand, array.spawn_usual, spawn_count, 0x02));
        }
    }

    void collision() {
        namespace custom = custom_collision;
        for (const int site : {custom::hook, custom::later_hook}) {
            const int target = offset_of(read_number(rom_, site + 1, 3)).value_or(0);
            if (rom_[site] == long_call && target >= custom::code && target < custom::pointers &&
                std::ssize(rom_) >= bank_end(custom::code))
                tables_.collision_hook = true;
        }
        if (!tables_.collision_hook && !std::ranges::equal(custom::unhooked, rom_.subspan(custom::hook, 10)))
            forbid(Data::collision, "a patch has replaced the code at $01B95B, where their hook goes");
    }

private:
    ByteView rom_;
    Tables& tables_;
};

} // namespace

std::string_view data_name(Data data) {
    constexpr std::array<std::string_view, data_count> names = {
        "objects and doors",   "room headers",          "sprites",  "chests",
        "pot items",           "pushable blocks",       "torches",  "damaging pits",
        "telepathic messages", "custom collision maps", "layouts",  "overlays",
        "entrances",           "spawn points",          "palettes", "palette sets",
        "graphics sheets"};
    return names[static_cast<int>(data)];
}

int identify_rom(ByteView file) {
    constexpr std::string_view wanted = "The dungeon editor takes the US 1.0 release of A Link to the Past";
    for (const int start : {0, 512}) {
        if (!passes_probes(file, start, {0xEBF5, 0xE6C1, 0x394AA})) continue;
        const std::ptrdiff_t size = std::ssize(file) - start;
        if (size < mebibyte) fail("This ROM is cut short: it has {} bytes, and the game has {}", size, mebibyte);
        if (size > rom_size_limit) fail("This ROM has {} bytes, and the limit is 4 MiB", size);
        const int region = file[start + 0x7FD9];
        if (region >= 0x02 && region <= 0x11)
            fail("This ROM's header names another region (code 0x{:02X}). {}", region, wanted);
        return start;
    }
    for (const int start : {0, 512})
        if (passes_probes(file, start, {0xEBF3, 0xE6BF, 0x394A1}))
            fail("This is the Japanese release, or a randomizer built on it. {}", wanted);
    fail("This is another game, another release, or not a ROM. {}", wanted);
}

Tables find_tables(ByteView rom) {
    Tables tables;
    TableFinder find(rom, tables);
    tables.streams = find.table(Data::objects, operands::streams);
    tables.doors = find.table(Data::objects, operands::doors);
    tables.layouts = find.table(Data::layouts, operands::layouts);
    tables.overlays = find.table(Data::overlays, operands::overlays);
    Locator water = operands::water;
    for (const Operand bank : operands::water_banks)
        water.bank = find.value(Data::overlays, bank, 1).value_or(0x04) | 0x80;
    tables.water = find.table(Data::overlays, water);
    tables.headers = find.table(Data::headers, operands::headers);
    tables.header_bank = find.value(Data::headers, operands::header_bank, 1).value_or(tables.headers / bank_size);
    tables.sprites = find.table(Data::sprites, operands::sprites);
    tables.chests = find.table(Data::chests, operands::chests);
    tables.chest_bytes = find.length(Data::chests, find.value(Data::chests, operands::chest_bytes, 2),
                                     usual_chest_bytes, 3, find.rest_of_bank(tables.chests));
    tables.items = find.table(Data::items, operands::items);
    tables.item_bank = find.value(Data::items, operands::item_bank, 1).value_or(tables.items / bank_size);
    find.pages(Data::blocks, operands::blocks, tables.block_pages);
    tables.block_bytes = find.length(Data::blocks, find.value(Data::blocks, operands::block_bytes, 2),
                                     usual_block_bytes, 4, std::ssize(tables.block_pages) * table_page_size);
    find.pages(Data::torches, operands::torches, tables.torch_pages);
    tables.torch_bytes = find.length(Data::torches, find.value(Data::torches, operands::torch_bytes, 2),
                                     usual_torch_bytes, 2, std::ssize(tables.torch_pages) * table_page_size);
    tables.pits = find.table(Data::pits, operands::pits);
    tables.pit_bytes = 2 + find.length(Data::pits, find.value(Data::pits, operands::last_pit, 2), usual_pit_bytes - 2,
                                       2, find.rest_of_bank(tables.pits) - 2);
    tables.messages = find.table(Data::messages, operands::messages);
    tables.palette_sets = find.table(Data::palette_sets, operands::palette_sets);
    tables.palette_offsets = find.table(Data::palettes, operands::palette_offsets);
    tables.palettes = find.table(Data::palettes, operands::palettes);
    for (std::size_t i = 0; i < operands::sheets.size(); ++i)
        tables.sheet_pointers[i] = find.table(Data::sheets, operands::sheets[i]);
    find.entrances();
    find.collision();
    return tables;
}

} // namespace diorama::dungeon
