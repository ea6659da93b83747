// All the dungeon data of a ROM with its edits. A copy is cheap and never changes: hand one to a worker thread.
#pragma once

#include "model/globals.hpp"
#include "model/things.hpp"
#include "storage/sheets.hpp"
#include "storage/tables.hpp"

#include <memory>

namespace diorama::dungeon {

class Source;

// New values for some parts: what an edit does, or what undoes it.
struct Change {
    std::vector<Room> rooms;
    std::map<int, Entrance> entrances;
    std::map<int, Entrance> spawns;
    std::map<int, Palette> palettes;
    std::map<int, PaletteSet> palette_sets;
    std::map<int, ObjectList> layouts;
    std::map<int, ObjectList> overlays;
    std::map<int, Bytes> sheets; // decompressed
    bool operator==(const Change&) const = default;
};

// Each grows when that data changes, by undo too. All start at 0.
struct Revisions {
    std::uint64_t any = 0;
    std::uint64_t entrances = 0; // and spawn points
    std::uint64_t palettes = 0;  // and palette sets
    std::uint64_t layouts = 0;   // and overlays
    std::uint64_t sheets = 0;
    std::array<std::uint64_t, room_count> rooms{};
};

class Dungeon {
public:
    // Copies a file's bytes. Throws an Error that says why, if they are not the US 1.0 game.
    explicit Dungeon(std::string_view file);

    // The ROM as opened, without a copier header, and where its tables are.
    const Bytes& rom() const;
    const Tables& tables() const;
    const Source& source() const { return *source_; }

    // Read at first use, on any thread. A reference lasts until that data is next changed in this copy.
    const Room& room(int id) const;
    const Room& opened_room(int id) const;
    bool is_edited(int id) const { return rooms_.at(id) != nullptr; }
    // One of a room's `room_data` as a save will write it; null if its bytes stay as opened.
    const Bytes* changed_bytes(Data data, int id) const;
    // A room, or a layout or overlay as a room.
    Room room_at(Place place) const;

    const Globals& globals() const { return *globals_; }
    const Globals& opened_globals() const;
    // The index into globals().palettes that a palette set uses; nothing if it points at none of them.
    std::optional<int> palette_of(int palette_set) const;

    // Decompressed. Throws if the ROM's data for it is damaged.
    Bytes sheet(int id) const;
    const std::map<int, std::shared_ptr<const EditedSheet>>& edited_sheets() const { return sheets_; }

    // Why that kind of data cannot be edited; empty if it can.
    const std::string& read_only(Data data) const;
    // What could not be read in a room, in sentences. That part of it shows as empty.
    const std::vector<std::string>& damage(int id) const;

    const Revisions& revisions() const { return revisions_; }

    // Applies it whole, unchecked; see check_change in storage/save.hpp.
    void apply(const Change& change);
    // The present value of each part that `change` gives.
    Change present(const Change& change) const;
    // Drops the parts of `change` that differ from nothing here, and returns what would undo the rest.
    Change trim_and_invert(Change& change) const;
    // A copy in which every room is as opened, and all else as edited.
    Dungeon without_room_edits() const;

private:
    struct EditedRoom;

    std::shared_ptr<const Source> source_;
    std::array<std::shared_ptr<const EditedRoom>, room_count> rooms_;
    std::shared_ptr<const Globals> globals_;
    std::map<int, std::shared_ptr<const EditedSheet>> sheets_;
    Revisions revisions_;
};

// The change that puts `room` at `place`.
Change change_at(Place place, Room room);

} // namespace diorama::dungeon
