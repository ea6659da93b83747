// Turning edits into a ROM.
#pragma once

#include "model/dungeon.hpp"
#include "model/limits.hpp"
#include "model/project.hpp"

namespace diorama::dungeon {

struct Image {
    Bytes rom;                         // without a copier header; the checksum is not yet redone
    std::vector<std::string> notes;    // what moved
    std::vector<std::string> warnings; // the moves that other editors cannot follow
};

// The ROM with every edit in it, quickly. Throws an Error that names what does not fit.
Image build_image(const Dungeon& dungeon, const Project& project = {});

void redo_checksum(Bytes& rom);

struct SavedFile {
    std::string bytes;
    std::vector<std::string> notes;
    std::vector<Range> written; // the bytes that differ from the ROM as opened
};

// The same with its checksum and copier header, after reading it back and comparing.
SavedFile save_file(const Dungeon& dungeon, const Project& project = {});

// Throws an Error that names the room, the thing and the limit, if the game could not store or survive the change.
// What was already wrong does not count against it. Returns the warnings that a save would then give.
std::vector<std::string> check_change(const Dungeon& dungeon, const Change& change, const Project& project = {});
// The half of that which asks only whether it fits and reads back the same.
std::vector<std::string> check_storable(const Dungeon& dungeon, const Change& change, const Project& project = {});

// The ROM as it would be found if saved and opened again.
Dungeon as_saved(const Dungeon& dungeon, const Project& project = {});
// Whole-ROM meters: streams, sprites, chests, items, blocks, torches, collision, rom.
std::vector<Meter> space_meters(const Dungeon& dungeon, const Project& project = {});

} // namespace diorama::dungeon
