// The ROM image while a save is planned: its bytes, its free space, and what the user should be told.
#pragma once

#include "storage/operands.hpp"
#include "storage/pool.hpp"
#include "storage/save.hpp"
#include "storage/source.hpp"

namespace diorama::dungeon {

// Where the game keeps its rooms, and then the two banks that other editors expect them to spill into.
inline constexpr std::array<Range, 3> stream_regions = {{{0x1EB05, 0x20000}, {0x50000, 0x53730}, {0xF8780, 0x100000}}};
inline constexpr std::array<Range, 2> spill_banks = {{{0x138000, 0x140000}, {0x148000, 0x150000}}};

// The new bytes of some slots.
using Lists = boost::container::flat_map<int, ByteView>;
using Editors = std::vector<std::string_view>;

class Writer {
public:
    Writer(const Dungeon& dungeon, const Project& project);

    const Dungeon& dungeon;
    const Source& source;
    const Tables& tables;
    const Project& project;

    // The rooms whose bytes of this kind are no longer those opened. Throws if there are some and they are read-only.
    Lists changed_rooms(Data data) const;
    void require_writable(Data data) const;

    const Bytes& rom() const { return image_.rom; }
    void put(int offset, ByteView bytes);
    void put_number(int offset, int size, int value) { write_number(image_.rom, offset, size, value); }
    void fill(const Pool& ranges, std::uint8_t value);
    // Rewrites every operand that names a table.
    void repoint(const Locator& locator, int offset);

    // The stretches of `area` between known data that hold nothing but FF, or but 00 and FF.
    Pool blank_gaps(Range area, bool zeros_too);
    // The unused part of a bank that convention sets aside, if nothing unknown lives there. May expand the ROM.
    Pool conventional_bank(int offset);
    // Erases what data has left, unless it is reserved, and returns it.
    Pool vacate(Pool ranges);
    // Space that has no fixed home: in banks that we own, or that the project grants. May expand the ROM.
    int take_anywhere(int size, const std::string& what, bool from_top = true);
    void give_back(const Pool& ranges);
    bool owns(int offset) const;
    bool has_grown() const { return appended_.size() != 0; }
    bool is_reserved(Range range) const { return reserved_.overlaps(range); }
    Pool unreserved(Pool ranges) const;

    void note(std::string sentence) { image_.notes.push_back(std::move(sentence)); }
    // A step after which some editors cannot safely save the ROM. Throws if the project must stay open to one.
    void break_with(Editors editors, const std::string& step);

    Image finish();

private:
    const Pool& known();
    void expand(int size);
    bool claim_bank();
    void mark_bank(int offset);

    Image image_;
    Pool reserved_;
    std::optional<Pool> known_;
    std::optional<Pool> anywhere_;
    Pool appended_; // by this save or an earlier one of ours
};

// As the ROM is, without growing it.
Pool free_for_streams(Writer& writer);
Pool free_for_sprites(Writer& writer);
Pool free_for_items(Writer& writer);
Pool free_for_collision(Writer& writer);

// Each writes one kind of data, if it was edited.
void write_streams(Writer& writer);
void write_headers(Writer& writer);
void write_sprites(Writer& writer);
void write_items(Writer& writer);
void write_object_lists(Writer& writer);
void write_collision(Writer& writer);
void write_record_tables(Writer& writer);
void write_fixed_tables(Writer& writer);
void write_sheets(Writer& writer);

// May expand the ROM.
bool collision_hook_fits(Writer& writer);
void install_collision_hook(Writer& writer);

} // namespace diorama::dungeon
