// Turning edits into a ROM.
#pragma once

#include "model/dungeon.hpp"
#include "model/limits.hpp"
#include "model/project.hpp"

namespace diorama::dungeon {

struct Image {
    Bytes rom;                      // without a copier header; the checksum is not yet redone
    std::vector<std::string> notes; // what moved, and what that means for other editors
    // Whole-ROM room: streams, sprites, chests, items, blocks, torches, pits, layouts, overlays, collision.
    std::vector<Meter> space;
};

// The ROM with every edit in it, quickly. Throws an Error that names what does not fit.
Image build_image(const Dungeon& dungeon, const Project& project = {});

struct SavedFile {
    std::string bytes;
    std::vector<std::string> notes;
    std::vector<Range> written; // the bytes that differ from the ROM as opened
};

// The same with its checksum and copier header, after reading it back and comparing.
SavedFile save_file(const Dungeon& dungeon, const Project& project = {});

// Throws an Error that names the room, the thing and the limit, if the game could not store or survive the change.
// What was already wrong does not count against it.
void check_change(const Dungeon& dungeon, const Change& change, const Project& project = {});

} // namespace diorama::dungeon
