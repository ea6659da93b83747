// Finding places for lists that have been edited.
#pragma once

#include "storage/writer.hpp"

#include <functional>

namespace diorama::dungeon {

using Offsets = boost::container::flat_map<int, int>; // by slot

// Writes each edited list in its old place, or else where `find_place` says.
Offsets place_each(Writer& writer, const Extents& extents, const Lists& edited, Pool& free,
                   const std::function<int(int slot, int size)>& find_place);

// Lists that share one bank, and so are packed together when one outgrows its place.
class PackedLists {
public:
    PackedLists(Writer& writer, const Extents& extents, Lists edited, Bytes empty)
        : writer_(writer), extents_(extents), edited_(std::move(edited)), empty_(std::move(empty)) {}

    bool write_in_place(int table, Pool free);
    // In slot order, which Hyrule Magic expects. Lists stay shared if they were, or if `merge` and they are equal.
    std::optional<Offsets> pack(Pool free, int slots, bool merge) const;
    int packed_size(int slots, bool merge) const;
    void write(int table, const Offsets& offsets);

private:
    ByteView list(int slot) const;

    Writer& writer_;
    const Extents& extents_;
    Lists edited_;
    Bytes empty_;
};

} // namespace diorama::dungeon
