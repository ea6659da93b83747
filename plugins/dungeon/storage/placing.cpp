#include "storage/placing.hpp"

#include <algorithm>

namespace diorama::dungeon {

namespace {

int length_of(ByteView bytes) { return static_cast<int>(bytes.size()); }

// What only the edited slots occupy.
Pool left_by(const Extents& extents, const Lists& edited) {
    Pool left;
    for (const auto& entry : edited) left.add(extents[entry.first]);
    for (int slot = 0; slot < std::ssize(extents); ++slot)
        if (!edited.contains(slot)) left.remove(extents[slot]);
    return left;
}

// Gives its old place to each list that still fits there.
Offsets keep_places(const Extents& extents, const Lists& edited, Pool& free) {
    Offsets offsets;
    // Lists that did not grow go first, so that none is pushed out by a neighbour.
    for (const bool grown : {false, true})
        for (const auto& [slot, bytes] : edited) {
            const Range old = extents[slot];
            if ((length_of(bytes) > old.size()) == grown && old.size() != 0 &&
                free.take_exactly({old.begin, old.begin + length_of(bytes)}))
                offsets[slot] = old.begin;
        }
    return offsets;
}

} // namespace

Offsets place_each(Writer& writer, const Extents& extents, const Lists& edited, Pool& free,
                   const std::function<int(int slot, int size)>& find_place) {
    free.add(writer.vacate(left_by(extents, edited)).ranges());
    Offsets offsets = keep_places(extents, edited, free);
    for (const auto& [slot, bytes] : edited) {
        if (!offsets.contains(slot)) offsets[slot] = find_place(slot, length_of(bytes));
        writer.put(offsets[slot], bytes);
    }
    return offsets;
}

bool PackedLists::write_in_place(int table, Pool free) {
    const Pool left = writer_.unreserved(left_by(extents_, edited_));
    free.add(left.ranges());
    Offsets offsets = keep_places(extents_, edited_, free);
    if (offsets.size() != edited_.size()) return false;
    writer_.vacate(left);
    write(table, offsets);
    return true;
}

std::optional<Offsets> PackedLists::pack(Pool free, int slots, bool merge) const {
    Offsets offsets;
    std::map<std::pair<int, std::string_view>, int> placed;
    std::optional<int> last_empty;
    for (int slot = 0; slot < slots; ++slot) {
        const ByteView bytes = list(slot);
        const std::pair key(merge ? 0 : edited_.contains(slot) ? -1 - slot : extents_[slot].begin, chars_of(bytes));
        const auto same = placed.find(key);
        std::optional<int> offset = chars_of(bytes) == chars_of(empty_) ? last_empty : std::nullopt;
        if (!offset) offset = same != placed.end() ? same->second : free.take_lowest(length_of(bytes));
        if (!offset) return std::nullopt;
        offsets[slot] = placed[key] = *offset;
        if (chars_of(bytes).ends_with(chars_of(empty_))) last_empty = *offset + length_of(bytes) - length_of(empty_);
    }
    return offsets;
}

int PackedLists::packed_size(int slots, bool merge) const {
    int end = 0;
    const Range everywhere{0, bank_size};
    const auto offsets = pack(Pool({&everywhere, 1}), slots, merge);
    if (!offsets) return bank_size;
    for (const auto& [slot, offset] : *offsets) end = std::max(end, offset + length_of(list(slot)));
    return end;
}

void PackedLists::write(int table, const Offsets& offsets) {
    for (const auto& [slot, offset] : offsets) {
        writer_.put(offset, list(slot));
        writer_.put_number(table + slot * 2, 2, address_of(offset));
    }
}

ByteView PackedLists::list(int slot) const {
    if (const auto edited = edited_.find(slot); edited != edited_.end()) return edited->second;
    const Range old = extents_[slot];
    return old.size() == 0 ? ByteView(empty_) : ByteView(writer_.source.rom()).subspan(old.begin, old.size());
}

} // namespace diorama::dungeon
