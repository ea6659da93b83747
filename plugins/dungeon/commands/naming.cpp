#include "commands/naming.hpp"

#include "model/fields.hpp"
#include "sharing/json.hpp"

#include <diorama/diorama.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/json_text.hpp>

#include <fstream>

namespace diorama::dungeon {

namespace {

JsonObject& member_object(JsonObject& parent, std::string_view key) {
    return parent[key].is_object() ? parent[key].get_object() : parent[key].emplace_object();
}

Path writable_project_path(const Path& rom) {
    Path path = project_path(rom);
    if (!is_in_folder(path, path.parent_path()))
        fail("{} is a link that leads out of the ROM's folder", path.filename().string());
    return path;
}

} // namespace

Project renamed(Project project, const Renames& renames) {
    for (const auto& [what, name] : renames) project.set_name(what.first, what.second, name);
    return project;
}

void require_room_for_names(const Path& rom, const Renames& renames) {
    if (renames.empty()) return;
    const Path path = writable_project_path(rom);
    const bool exists = std::filesystem::exists(path);
    if (exists && !std::fstream(path, std::ios::in | std::ios::out)) fail("{} is read-only", path.string());
    std::size_t size = exists ? std::filesystem::file_size(path) : 0;
    for (const auto& [what, name] : renames) size += name.size() + what.first.size() + 64;
    const Path trial = path.parent_path() / ".diorama-names.tmp";
    std::filesystem::remove(trial);
    try {
        write_file(trial, std::string(size, ' '), DIORAMA_WRITE_QUICK | DIORAMA_WRITE_NEW);
    } catch (const Error& failure) {
        fail("the names cannot be kept in {}. {}", path.filename().string(), failure.what());
    }
    std::filesystem::remove(trial);
}

void write_names(const Path& rom, const Renames& renames) {
    if (renames.empty()) return;
    read_project(rom); // refuses a faulty file before it is rewritten
    const Path path = writable_project_path(rom);
    const JsonText text = JsonText::owning(
        std::filesystem::exists(path) ? read_file(path) : readable_json(JsonObject{{"version", format_version}}));
    Json file = text.root().value();
    for (const auto& [what, name] : renames) {
        JsonObject& names = member_object(member_object(file.as_object(), "names"), what.first);
        std::string key = number_text(what.second, 3);
        for (const auto& entry : names)
            if (integer_from(Json(entry.key()), 0, 0xFFFF) == what.second) key = entry.key();
        if (name.empty()) names.erase(key);
        else names[key] = name;
    }
    JsonEdit edit(text);
    edit.set(text.root(), file);
    write_file(path, edit.result());
}

void carry_project(const Path& from_rom, const Path& to_rom) {
    const Path from = project_path(from_rom);
    if (!std::filesystem::exists(from) || from == project_path(to_rom)) return;
    if (const Path to = writable_project_path(to_rom); !std::filesystem::exists(to)) {
        write_file(to, read_file(from));
        return;
    }
    const Project project = read_project(from_rom);
    Renames names;
    for (const auto& [group, named] : project.names)
        for (const auto& [id, name] : named) names[{group, id}] = name;
    write_names(to_rom, names);
}

} // namespace diorama::dungeon
