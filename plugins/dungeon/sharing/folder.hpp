// Dungeon data as a folder of JSON files: rooms/012.json and so on, and one file for each other part.
#pragma once

#include "model/dungeon.hpp"
#include "model/project.hpp"

#include <diorama/kit/read_file.hpp>

#include <set>

namespace diorama::dungeon {

inline constexpr std::string_view folder_parts = "rooms,entrances,spawn-points,palettes,layouts,overlays";

// With neither, everything is chosen. Rooms alone choose nothing else.
struct FolderChoice {
    std::set<int> rooms;
    std::set<std::string, std::less<>> parts;

    bool has_part(std::string_view part) const { return parts.contains(part) || (parts.empty() && rooms.empty()); }
    bool has_room(int id) const { return rooms.empty() ? has_part("rooms") : rooms.contains(id); }
};

struct FolderFile {
    Path name; // within the folder
    std::string text;
};

struct RoomFile {
    Room room;
    std::string name; // the user's own, or empty
};

struct ImportedFolder {
    Change change;
    std::map<int, std::string> room_names;
};

// All but the rooms and the graphics, as the change that would set them.
Change globals_as_change(const Globals& globals);

// Leaves out rooms that could not be read in full.
std::vector<FolderFile> export_files(const Dungeon& dungeon, const FolderChoice& choice, const Project& project = {});
// One room's file, whatever it is called.
RoomFile import_room(const Path& file);
// Throws an Error that names the file and the place. Files that are absent change nothing, unless they were chosen.
ImportedFolder import_folder(const Path& folder, const FolderChoice& choice);

} // namespace diorama::dungeon
