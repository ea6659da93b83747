#include "sharing/folder.hpp"

#include "sharing/json.hpp"

#include <diorama/kit/files.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {

namespace {

constexpr std::uintmax_t folder_file_limit = 4 << 20;

// Moves from one change to another what the file of that name holds.
void move_part(std::string_view part, Change& from, Change& to) {
    if (part == "entrances") to.entrances.merge(from.entrances);
    if (part == "spawn-points") to.spawns.merge(from.spawns);
    if (part == "palettes") to.palettes.merge(from.palettes);
    if (part == "palettes") to.palette_sets.merge(from.palette_sets);
    if (part == "layouts") to.layouts.merge(from.layouts);
    if (part == "overlays") to.overlays.merge(from.overlays);
}

template <class Read>
auto read_json_file(const Path& path, Read&& read) {
    return parse_file(
        path, [&](const std::string& text) { return read(JsonText(text).root()); }, folder_file_limit);
}

RoomFile room_file_from(JsonNode json) {
    RoomFile file{room_from(json)};
    if (const JsonNode name = json["name"]) file.name = name.text();
    return file;
}

// In any case, as a folder may come back from another system.
Path rooms_folder_in(const Path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (!exists(folder / "rooms") && lower_case(entry.path().filename().string()) == "rooms") return entry.path();
    return folder / "rooms";
}

// By the name in lower case, without ".json".
std::map<std::string, Path> json_files_in(const Path& folder) {
    std::map<std::string, Path> files;
    if (!std::filesystem::is_directory(folder)) return files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string stem = lower_case(entry.path().stem().string());
        if (!has_extension(entry.path(), ".json") || stem.starts_with('.')) continue;
        if (const auto added = files.emplace(stem, entry.path()); !added.second)
            fail("{} and {} have the same name", added.first->second.string(), entry.path().string());
    }
    return files;
}

std::vector<RoomFile> import_rooms(const Path& folder, const FolderChoice& choice) {
    std::map<int, Path> files;
    for (const auto& [stem, path] : json_files_in(folder)) {
        const std::int64_t id = parse_integer("0x" + stem).value_or(-1);
        if (id < 0 || id >= room_count || !files.emplace(id, path).second)
            fail("{}: a room's file is named by its number, from 000.json to 127.json, once", path.string());
    }
    for (const int id : choice.rooms)
        if (!files.contains(id)) fail("{} has no {:03X}.json", folder.string(), id);
    std::erase_if(files, [&](const auto& file) { return !choice.has_room(file.first); });

    const std::vector<std::pair<int, Path>> chosen(files.begin(), files.end());
    std::vector<RoomFile> rooms(chosen.size());
    parallel_for(chosen.size(), [&](std::size_t index, std::size_t) {
        checkpoint(index, chosen.size());
        read_json_file(chosen[index].second, [&](JsonNode json) {
            rooms[index] = room_file_from(json);
            if (rooms[index].room.id != chosen[index].first)
                json["room"].fail(fmt::format("0x{:03X} is not the file's name", rooms[index].room.id));
        });
    });
    return rooms;
}

} // namespace

Change globals_as_change(const Globals& globals) {
    const auto numbered = []<class Value>(const std::vector<Value>& values) {
        std::map<int, Value> map;
        for (const Value& value : values) map.emplace(map.size(), value);
        return map;
    };
    return {{},
            numbered(globals.entrances),
            numbered(globals.spawns),
            numbered(globals.palettes),
            numbered(globals.palette_sets),
            numbered(globals.layouts),
            numbered(globals.overlays)};
}

std::vector<FolderFile> export_files(const Dungeon& dungeon, const FolderChoice& choice, const Project& project) {
    std::vector<FolderFile> files(room_count);
    parallel_for(room_count, [&](std::size_t index, std::size_t) {
        checkpoint(index, room_count);
        const int id = static_cast<int>(index);
        if (choice.has_room(id) && (dungeon.is_edited(id) || dungeon.damage(id).empty()))
            files[id] = {fmt::format("rooms/{:03X}.json", id),
                         readable_json(room_json(dungeon.room(id), project.name("rooms", id)))};
    });
    std::erase_if(files, [](const FolderFile& file) { return file.text.empty(); });

    Change globals = globals_as_change(dungeon.globals());
    for (const std::string& part : split(folder_parts, ',')) {
        if (part == "rooms" || !choice.has_part(part)) continue;
        Change own;
        move_part(part, globals, own);
        files.push_back({part + ".json", readable_json(change_json(own))});
    }
    return files;
}

RoomFile import_room(const Path& file) { return read_json_file(file, room_file_from); }

ImportedFolder import_folder(const Path& folder, const FolderChoice& choice) {
    if (!std::filesystem::is_directory(folder)) fail("{} is not a folder", folder.string());
    ImportedFolder imported;
    Change& change = imported.change;
    if (choice.has_part("rooms") || !choice.rooms.empty())
        for (RoomFile& file : import_rooms(rooms_folder_in(folder), choice)) {
            if (!file.name.empty()) imported.room_names[file.room.id] = std::move(file.name);
            change.rooms.push_back(std::move(file.room));
        }
    const std::map<std::string, Path> files = json_files_in(folder);
    for (const std::string& part : split(folder_parts, ',')) {
        if (part == "rooms" || !choice.has_part(part)) continue;
        const auto file = files.find(part);
        if (file == files.end() && choice.parts.contains(part)) fail("{} has no {}.json", folder.string(), part);
        if (file == files.end()) continue;
        Change read = read_json_file(file->second, change_from);
        move_part(part, read, change);
        if (read != Change{}) fail("{} holds data that belongs in another file", file->second.string());
    }
    if (change == Change{}) fail("{} holds no exported dungeon data", folder.string());
    return imported;
}

} // namespace diorama::dungeon
