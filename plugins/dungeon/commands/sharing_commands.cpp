// Export, import, differences and patches.
#include "commands/arguments.hpp"
#include "commands/commands.hpp"
#include "sharing/diff.hpp"
#include "sharing/folder.hpp"
#include "sharing/json.hpp"
#include "sharing/patches.hpp"
#include "storage/save.hpp"
#include "storage/source.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/parallel.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::dungeon {

namespace {

constexpr std::uintmax_t patch_size_limit = 4 * rom_size_limit;

// The ROM as a save would write it, on any thread.
struct EditedRom {
    Dungeon dungeon;
    Project project;

    explicit EditedRom(const Call& call)
        : dungeon(call.editor<DungeonEditor>().dungeon()), project(call.editor<DungeonEditor>().project()) {}

    std::string_view header() const { return dungeon.source().copier_header(); }
    std::string bytes() const { return save_file(dungeon, project).bytes.substr(header().size()); }
};

// Empty for the ROM as it was opened, which is the original until the first save.
Path base_argument(const Call& call) {
    if (call.has("base")) return call.path("base");
    Path original = original_of(call.document());
    if (std::filesystem::exists(original)) return original;
    if (call.editor<DungeonEditor>().dungeon().revisions().any == 0)
        fail_usage("--base is required, since nothing is edited and there is no {}", original.string());
    return {};
}

FolderChoice choice_argument(const Call& call) {
    FolderChoice choice;
    if (call.has("rooms"))
        for (const Json& room : call.list("rooms")) choice.rooms.insert(integer_from(room, 0, room_count - 1));
    if (call.has("only"))
        for (const Json& part : call.list("only")) {
            if (std::ranges::count(split(folder_parts, ','), text_of(part)) == 0)
                fail_usage("--only takes {}, not {}", folder_parts, text_of(part));
            choice.parts.emplace(text_of(part));
        }
    return choice;
}

Json export_data(Call& call) {
    const auto work = [rom = EditedRom(call), folder = call.path("out"),
                       choice = choice_argument(call)](Progress progress) {
        const std::vector<FolderFile> files = export_files(rom.dungeon, choice, rom.project);
        std::atomic<int> done = 0;
        std::atomic<int> written = 0;
        parallel_for(files.size(), [&](std::size_t index, std::size_t) {
            progress.report(static_cast<double>(done++) / files.size());
            // An unchanged file keeps its time, so that make sees nothing to do.
            const Path path = folder / files[index].name;
            if (std::filesystem::exists(path) && read_file(path) == files[index].text) return;
            write_into(folder, files[index].name, files[index].text);
            ++written;
        });
        JsonArray notes;
        for (int id = 0; id < room_count; ++id)
            if (choice.has_room(id) && !rom.dungeon.is_edited(id) && !rom.dungeon.damage(id).empty())
                notes.emplace_back(fmt::format("Room 0x{:03X} was left out. {}", id, rom.dungeon.damage(id).front()));
        const std::string name_of_folder = (folder / "").parent_path().filename().string();
        return JsonObject{{"folder", folder.string()},
                          {"files", files.size()},
                          {"written", written.load()},
                          {"notes", notes},
                          {"message", fmt::format("Exported {} to {}", counted(files.size(), "file"), name_of_folder)}};
    };
    return finish_in_background("Exporting dungeon data", work);
}

Json import_data(Call& call) {
    auto& editor = call.editor<DungeonEditor>();
    const Dungeon& dungeon = editor.dungeon();
    ImportedFolder imported = import_folder(call.path("from"), choice_argument(call));
    Change& change = imported.change;
    // ZScream's extra entrances need no home here while they are unused.
    std::erase_if(change.entrances, [&](const auto& entry) {
        return entry.first >= std::ssize(dungeon.globals().entrances) && entry.second.x == 0 && entry.second.y == 0;
    });
    dungeon.trim_and_invert(change);
    if (std::ranges::any_of(change.rooms, [](const Room& room) { return !room.collision.empty(); }))
        confirm_collision_hook(call);
    const std::size_t rooms = change.rooms.size();
    bool changed = editor.commit(std::move(change), call.flag("force"));
    for (const auto& [room, name] : imported.room_names) changed |= editor.rename("rooms", room, name);
    return JsonObject{{"changed", changed},
                      {"rooms", rooms},
                      {"message", changed ? fmt::format("Imported; {} changed", counted(rooms, "room"))
                                          : "The ROM already holds this data"}};
}

Json diff_roms(Call& call) {
    return finish_in_background("Comparing ROMs", [rom = EditedRom(call), path = base_argument(call)](Progress) {
        const Dungeon base = base_rom(rom.dungeon, path);
        JsonArray rows = differences(base, rom.dungeon);
        const std::string message = fmt::format("{} in the dungeon data", counted(rows.size(), "difference"));
        return JsonObject{
            {"sameBytes", rom.bytes() == chars_of(base.rom())}, {"differences", std::move(rows)}, {"message", message}};
    });
}

Json make_patch(Call& call) {
    const Path base = base_argument(call);
    const Path out = out_argument(call, {base});
    if (has_extension(out, ".ips")) fail_usage("Patches are written as BPS: name the file .bps");
    return finish_in_background("Making a patch", [rom = EditedRom(call), base, out](Progress) {
        const Bytes patch = make_bps(base_rom(rom.dungeon, base).rom(), bytes_of(rom.bytes()));
        write_file(out, chars_of(patch));
        return JsonObject{{"patch", out.string()},
                          {"bytes", patch.size()},
                          {"message", fmt::format("Wrote {} ({} bytes)", out.filename().string(), patch.size())}};
    });
}

Json use_patch(Call& call) {
    const Path path = call.path("patch");
    const Path original = original_of(call.document());
    const Path out = out_argument(call, {path, original});
    const auto work = [rom = EditedRom(call), original, path, out, headered = call.flag("headered")](Progress) {
        std::string source = rom.bytes();
        std::string whose = "this ROM";
        const auto apply = [&](const std::string& patch) {
            // Once a ROM has been saved, the clean one that patches are made from is the copy beside it.
            if (!patch.starts_with("PATCH") && !is_patch_of(bytes_of(patch), bytes_of(source)) &&
                std::filesystem::exists(original)) {
                const Dungeon clean = base_rom(rom.dungeon, original);
                if (is_patch_of(bytes_of(patch), clean.rom())) {
                    source = chars_of(clean.rom());
                    whose = original.filename().string();
                }
            }
            return apply_patch(bytes_of(patch), bytes_of(source), bytes_of(rom.header()), headered);
        };
        const Bytes patched = parse_file(path, apply, patch_size_limit);
        write_file(out, std::string(rom.header()).append(chars_of(patched)));
        return JsonObject{{"path", out.string()},
                          {"bytes", rom.header().size() + patched.size()},
                          {"message", fmt::format("Wrote a patched copy of {} to {}", whose, out.filename().string())}};
    };
    return finish_in_background("Applying a patch", work);
}

} // namespace

void add_sharing_commands() {
    const Parameter rooms{"rooms", Type::list, "Only these rooms, such as 0x12,0x13", 0, "", "hex"};
    const Parameter only{"only", Type::list, fmt::format("Only these parts: {}", folder_parts)};
    const Parameter base{"base",     Type::path, "The clean ROM, if not the .original",
                         positional, "",         ".sfc,.smc,.original"};
    add_command({.id = "dungeon.export",
                 .title = "Dungeon Data as JSON…",
                 .help = "Writes the dungeon data as a folder of JSON, a file a room.",
                 .kinds = document_kind,
                 .parameters = {{"out", Type::output_path, "The folder", required | positional}, rooms, only},
                 .menus = "File/Export",
                 .icon = "folder-o",
                 .run = export_data});
    add_edit({.id = "dungeon.import",
              .title = "Dungeon Data from JSON…",
              .help = "Replaces rooms and other data with those of an exported folder.",
              .parameters = {{"from", Type::path, "The folder", required | positional},
                             rooms,
                             only,
                             {"force", Type::boolean,
                              "Take what passes the plain game's limits, for a hack that raises them"}},
              .menus = "File/Import",
              .icon = "folder-open-o",
              .run = import_data});
    add_command({.id = "dungeon.diff",
                 .title = "List Differences",
                 .help = "Lists the dungeon data that differs from another ROM's.",
                 .kinds = document_kind,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {base},
                 .run = diff_roms});
    add_command({.id = "dungeon.patch",
                 .title = "BPS Patch…",
                 .help = "Writes a patch that turns the original ROM into this one.",
                 .kinds = document_kind,
                 .parameters = {{"out", Type::output_path, "The patch", required, "", ".bps"}, base},
                 .menus = "File/Export",
                 .icon = "medkit",
                 .run = make_patch});
    add_command({.id = "dungeon.apply-patch",
                 .title = "Apply a BPS or IPS Patch…",
                 .help = "Writes a patched copy of this ROM, or of its original if the patch was made for that.",
                 .kinds = document_kind,
                 .parameters = {{"patch", Type::path, "The patch", required | positional, "", ".bps,.ips"},
                                {"out", Type::output_path, "The new ROM", required, "", ".sfc,.smc"},
                                {"headered", Type::boolean, "The IPS patch was made for a ROM with a copier header"}},
                 .menus = "File/Import",
                 .icon = "medkit",
                 .run = use_patch});
}

} // namespace diorama::dungeon
