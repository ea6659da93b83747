#include "storage/writer.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

// A bank of ours starts with a tag that assemblers respect ("STAR", the length, its inverse), our name, and the first
// bank and the end of what we appended to the file.
constexpr std::string_view bank_tag = "STAR\xF7\x7F\x08\x80"
                                      "DIORAMA1";
constexpr int bank_mark_size = 18;
// No editor claims these banks. Hacks tend to fill them from the bottom, so we start at the top.
constexpr Range unclaimed_banks{0x150000, 0x1E0000};

bool is_blank(ByteView rom, Range range, bool zeros_too) {
    // No early exit, so that it is done many bytes at a time.
    const std::uint8_t also_blank = zeros_too ? 0 : 0xFF;
    std::uint8_t other = 0;
    for (const std::uint8_t byte : rom.subspan(range.begin, range.size())) other |= byte != 0xFF && byte != also_blank;
    return other == 0;
}

std::string_view editor_title(std::string_view id) {
    return id == "zscream" ? "ZScream" : id == "hyrule-magic" ? "Hyrule Magic" : id;
}

} // namespace

Writer::Writer(const Dungeon& dungeon, const Project& project)
    : dungeon(dungeon), source(dungeon.source()), tables(dungeon.tables()), project(project),
      reserved_(project.reserved) {
    image_.rom.reserve(std::max<std::size_t>(dungeon.rom().size(), std::size_t{2} * mebibyte));
    image_.rom = dungeon.rom();
    for (int bank = mebibyte; bank < std::ssize(rom()); bank += bank_size) {
        const int at = bank + static_cast<int>(bank_tag.size());
        if (owns(bank))
            appended_.add(Range{rom()[at] * bank_size, std::min<int>(rom()[at + 1] * bank_size, rom().size())});
    }
}

void Writer::require_writable(Data data) const {
    if (const std::string& reason = dungeon.read_only(data); !reason.empty()) fail("{}", reason);
}

Lists Writer::changed_rooms(Data data) const {
    Lists changed;
    for (int id = 0; id < room_count; ++id)
        if (const Bytes* bytes = dungeon.changed_bytes(data, id)) changed.emplace_hint(changed.end(), id, *bytes);
    if (!changed.empty()) require_writable(data);
    return changed;
}

void Writer::put(int offset, ByteView bytes) {
    if (offset + std::ssize(bytes) > std::ssize(rom())) fail("A table at 0x{:X} runs past the end of the ROM", offset);
    std::ranges::copy(bytes, image_.rom.begin() + offset);
}

void Writer::fill(const Pool& ranges, std::uint8_t value) {
    for (const Range range : ranges.ranges()) put(range.begin, Bytes(range.size(), value));
}

void Writer::repoint(const Locator& locator, int offset) {
    for (const Operand operand : locator.operands)
        if (operand.at != 0) put_number(operand.at, locator.bank != 0 ? 2 : 3, address_of(offset) + operand.plus);
}

bool Writer::owns(int offset) const {
    const int bank = bank_end(offset) - bank_size;
    return bank + bank_size <= std::ssize(rom()) && chars_of(rom()).substr(bank).starts_with(bank_tag);
}

const Pool& Writer::known() {
    if (known_) return *known_;
    Pool& known = known_.emplace();
    const Occupied& occupied = source.occupied();
    for (const Extents* extents : {&occupied.streams, &occupied.headers, &occupied.sprites, &occupied.items,
                                   &occupied.collision, &occupied.layouts, &occupied.overlays, &occupied.sheets})
        known.add(*extents);
    const auto add = [&](int offset, std::size_t size) { known.add(Range{offset, offset + static_cast<int>(size)}); };
    add(tables.streams, slot_count * 3);
    add(tables.doors, slot_count * 3);
    add(tables.headers, slot_count * 2);
    add(tables.items, slot_count * 2);
    add(tables.sprites, occupied.sprites.size() * 2);
    add(tables.chests, tables.chest_bytes);
    add(tables.pits, tables.pit_bytes);
    for (const int page : tables.block_pages) add(page, table_page_size);
    for (const int page : tables.torch_pages) add(page, table_page_size);
    for (int bank = mebibyte; bank < std::ssize(source.rom()); bank += bank_size)
        if (owns(bank)) add(bank, bank_mark_size);
    return known;
}

Pool Writer::unreserved(Pool ranges) const {
    ranges.remove(reserved_);
    return ranges;
}

Pool Writer::blank_gaps(Range area, bool zeros_too) {
    Pool gaps({&area, 1});
    gaps.remove(known());
    gaps.remove(reserved_);
    Pool blank;
    for (const Range gap : gaps.ranges())
        if (is_blank(rom(), gap, zeros_too)) blank.add(gap);
    // The user's word stands in for blankness.
    Pool granted = Pool(project.free).within(area);
    granted.remove(known());
    blank.add(unreserved(granted).ranges());
    return blank;
}

Pool Writer::conventional_bank(int offset) {
    if (std::ssize(rom()) < 2 * mebibyte) expand(2 * mebibyte);
    const Range bank{offset, offset + bank_size};
    Pool unknown({&bank, 1});
    unknown.remove(known());
    unknown = unreserved(unknown);
    Pool doubtful = unknown;
    doubtful.remove(Pool(project.free));
    const bool empty = std::ranges::all_of(doubtful.ranges(), [&](Range gap) { return is_blank(rom(), gap, true); });
    return empty ? unknown : Pool();
}

Pool Writer::vacate(Pool ranges) {
    ranges = unreserved(std::move(ranges));
    fill(ranges.within({0, mebibyte}), 0xFF);
    fill(ranges.within({mebibyte, rom_size_limit}), 0x00);
    return ranges;
}

void Writer::expand(int size) {
    const std::string step = fmt::format("The ROM grows to {} MiB", size / mebibyte);
    break_with({"hyrule-magic"}, step);
    const int old_size = static_cast<int>(rom().size());
    image_.rom.resize(size);
    image_.rom[0x7FD7] = size == 2 * mebibyte ? 0x0B : 0x0C;
    appended_.add(Range{bank_end(old_size - 1), size});
    // A later save cannot tell our padding from a hack's zeros, unless we say so now.
    if (!claim_bank() && size == rom_size_limit) fail("The project file reserves all that the ROM can grow by");
}

void Writer::mark_bank(int offset) {
    const Range appended = *std::ranges::upper_bound(appended_.ranges(), offset, {}, &Range::end);
    put(offset, bytes_of(bank_tag));
    put_number(offset + static_cast<int>(bank_tag.size()), 2,
               appended.begin / bank_size | appended.end / bank_size << 8);
}

bool Writer::claim_bank() {
    give_back({});
    std::vector<int> banks;
    for (int bank = unclaimed_banks.end - bank_size; bank >= unclaimed_banks.begin; bank -= bank_size)
        banks.push_back(bank);
    // Banks from $70 up share their addresses with save RAM on some cartridges.
    for (int bank = 2 * mebibyte; bank < 0x70 * bank_size; bank += bank_size) banks.push_back(bank);
    for (const int offset : banks) {
        const Range bank{offset, offset + bank_size};
        const bool granted = Pool(project.free).overlaps(bank);
        if (appended_.within(bank).size() != bank_size || granted || is_reserved(bank) || known().overlaps(bank) ||
            !is_blank(rom(), bank, true))
            continue;
        mark_bank(offset);
        anywhere_->add(Range{offset + bank_mark_size, bank.end});
        return true;
    }
    return false;
}

void Writer::give_back(const Pool& ranges) {
    if (!anywhere_) {
        Pool& pool = anywhere_.emplace();
        const int opened_size = static_cast<int>(source.rom().size());
        for (int bank = mebibyte; bank < opened_size; bank += bank_size)
            if (owns(bank)) pool.add(blank_gaps({bank, bank + bank_size}, true).ranges());
        // What is granted within the first mebibyte, or in ZScream's banks, goes only to the data that belongs there.
        Pool granted = Pool(project.free).within({unclaimed_banks.begin, opened_size});
        granted.remove(known());
        pool.add(unreserved(granted).ranges());
    }
    anywhere_->add(ranges.ranges());
}

int Writer::take_anywhere(int size, const std::string& what, bool from_top) {
    if (size > bank_size - bank_mark_size)
        fail("{} would take {} bytes, and the limit is {}, one bank", what, size, bank_size - bank_mark_size);
    give_back({});
    while (true) {
        if (const auto offset = from_top ? anywhere_->take_highest(size) : anywhere_->take_lowest(size)) return *offset;
        if (claim_bank()) continue;
        if (std::ssize(rom()) >= rom_size_limit)
            fail("{} would take {} bytes, and this 4 MiB ROM has no space known to be free. List some under \"free\" "
                 "in the project file",
                 what, size);
        if (std::ssize(rom()) >= 2 * mebibyte)
            note("Nothing shows that the blank parts of this ROM are unused. To keep it at 2 MiB, list unused ranges "
                 "under \"free\" in the project file.");
        expand(std::ssize(rom()) < 2 * mebibyte ? 2 * mebibyte : rom_size_limit);
    }
}

void Writer::break_with(Editors editors, const std::string& step) {
    for (const std::string_view editor : editors)
        if (project.compatible_with.contains(std::string(editor)))
            fail("This needs a step that the project file forbids, to stay compatible with {}: {}",
                 editor_title(editor), step);
    // Our growing the ROM has shut out Hyrule Magic, and that was said then.
    if (has_grown()) std::erase(editors, "hyrule-magic");
    if (editors.empty()) return note(step + ".");
    std::string titles;
    for (const std::string_view editor : editors)
        titles += fmt::format("{}{}",
                              titles.empty()             ? ""
                              : editor == editors.back() ? " and "
                                                         : ", ",
                              editor_title(editor));
    image_.warnings.push_back(fmt::format("{}. {} can no longer safely save it.", step, titles));
}

Image Writer::finish() {
    for (const Range range : reserved_.ranges())
        for (int at = range.begin; at < std::min<int>(range.end, rom().size()); ++at)
            if (rom()[at] != (at < std::ssize(source.rom()) ? source.rom()[at] : 0))
                fail("This would write at 0x{:06X}, which the project file reserves (0x{:06X} to 0x{:06X})", at,
                     range.begin, range.end - 1);
    return std::move(image_);
}

} // namespace diorama::dungeon
