#include "commands/built_in.hpp"
#include "core/host.hpp"
#include "core/saving.hpp"
#include "platform/staged_file.hpp"
#include "platform/trash.hpp"

#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

constexpr std::string_view recent_key = "diorama.recent";

OpenDocument& document_of(const Call& call) { return the().documents.get(call.document().handle()); }

void remember_recent(const std::string& path, const std::string& in_place_of = {}) {
    constexpr std::size_t most = 10;
    if (!the().front) return;
    std::vector<std::string> recent = recent_paths();
    std::erase(recent, path);
    std::erase(recent, in_place_of);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), most));
    the().settings.set_texts(recent_key, recent);
}

JsonObject describe_document(const OpenDocument& document) {
    return {{"path", document.path},
            {"kind", document.kind_id},
            {"modified", document.modified()},
            {"conflict", document.conflict},
            {"active", &document == the().documents.active()}};
}

Json new_file(Call& call) {
    const Path path = call.path("path");
    const auto kind = the().documents.kind_for(path);
    if (!kind || !kind->table.blank) fail("No loaded plugin makes files like {}", path.filename().string());
    if (std::filesystem::exists(path)) fail("{} already exists", path.string());
    const std::string file = path.filename().string();
    const std::string name = file.substr(0, file.find('.', 1));
    std::string bytes;
    call_plugin(kind->owner, [&] { kind->table.blank(kind->context.data, abi::str(name), abi::sink(bytes)); });
    platform::replace_file(path, bytes);
    return open_path(path);
}

Json save_file(Call& call) {
    OpenDocument& document = document_of(call);
    const bool elsewhere = call.has("out") && real_path(call.path("out")) != document.path;
    return elsewhere ? save_copy(document, call.path("out"), call.flag("dry-run"))
                     : save(document, call.flag("dry-run"));
}

Json save_every_file(Call&) {
    JsonArray saved;
    for (const diorama_document handle : the().documents.handles())
        if (OpenDocument* document = the().documents.find(handle); document && document->modified())
            saved.push_back(save(*document));
    return JsonObject{{"saved", std::move(saved)}};
}

void require_closable(const OpenDocument& document) {
    the().history.require_no_pending_edits();
    if (document.kind && document.kind->owner.calls_running != 0)
        fail("A plugin cannot close its document from inside a callback; post the command instead");
}

Json close_file(Call& call) {
    OpenDocument& document = document_of(call);
    require_closable(document);
    if (document.modified())
        call.confirm(fmt::format("Close {} and lose the unsaved edits?", name_with_dependants(document)));
    the().documents.close(document);
    return {};
}

// Throws unless the file can leave its place. Gives its document, if it is open.
OpenDocument* require_movable(const Path& path) {
    if (!std::filesystem::is_regular_file(path)) fail("There is no file {}", path.string());
    OpenDocument* document = std::filesystem::is_symlink(path) ? nullptr : the().documents.find(path);
    if (document) require_closable(*document);
    if (document && document->modified())
        fail("{} has unsaved edits. Save or close it first", path.filename().string());
    return document;
}

// It keeps the file's extension, and so its kind.
Path renamed_path(const Path& path, const std::string& name) {
    const std::vector<AssetKind> kinds = the().assets.kinds();
    const AssetKind* kind = kind_of_file(kinds, path);
    // Only an editor can take along what belongs to a file, such as the slicing of a picture.
    if (!kind || !the().documents.kinds().find(kind->id))
        fail("Only files that an editor opens can be renamed, and none opens {}", path.filename().string());
    if (name.empty() || name.starts_with('.') || name.find_first_of(std::string_view("/\0", 2)) != std::string::npos)
        fail("A file's name cannot be empty, start with a dot or hold a slash");
    Path renamed = path.parent_path() / (kind_of_file({*kind}, name) ? name : name + extension_of(*kind, path));
    if (kind_of_file(kinds, renamed) != kind) fail("{} would be another kind of file", renamed.filename().string());
    return renamed;
}

Json rename_in_folder(Call& call) {
    const Path path = call.path("path").lexically_normal();
    const OpenDocument* document = require_movable(path);
    const Path renamed = renamed_path(path, std::string(trimmed(call.text("name"))));
    if (renamed != path) {
        std::error_code ignored; // the renaming reports a name that the disk refuses
        if (exists(std::filesystem::symlink_status(renamed, ignored)))
            fail("{} already exists", renamed.filename().string());
        if (the().documents.find(renamed)) fail("{} is open. Close it first", renamed.filename().string());
        const std::string old = real_path(path).string();
        rename_file(path, renamed);
        if (document && document->shown) remember_recent(document->path, old);
    }
    return JsonObject{{"path", renamed.string()}};
}

Json trash_file(Call& call) {
    const Path path = call.path("path").lexically_normal();
    const std::string name = path.filename().string();
    OpenDocument* document = require_movable(path);
    call.confirm(fmt::format("Move {} to the trash? Files that use it are not changed.", name));
    const Path moved = platform::move_to_trash(path);
    if (document) the().documents.close(*document);
    return JsonObject{{"trash", moved.string()}, {"message", fmt::format("Moved {} to the trash", name)}};
}

Json revert_file(Call& call) {
    OpenDocument& document = document_of(call);
    the().history.require_no_pending_edits();
    if (document.modified())
        call.confirm(fmt::format("Read {} again and lose the unsaved edits?", name_with_dependants(document)));
    the().documents.revert(document);
    return {};
}

Json resolve_file(Call& call) {
    const bool mine = call.text("keep") == "mine";
    const Path other = resolve_conflict(document_of(call), mine);
    return JsonObject{
        {"other", other.string()},
        {"message", fmt::format("{} version is kept as {}", mine ? "The other" : "Your", other.filename().string())}};
}

Json list_files(Call&) {
    JsonArray all;
    for (const diorama_document handle : the().documents.handles())
        if (const OpenDocument& document = the().documents.get(handle); document.shown)
            all.push_back(describe_document(document));
    return JsonObject{{"documents", std::move(all)}, {"project", the().assets.project().string()}};
}

Json list_assets(Call& call) {
    JsonArray all;
    for (const Asset& asset :
         scan_assets(call.has("path") ? call.path("path") : the().assets.project(), call.text("kind")))
        all.push_back(JsonObject{{"path", asset.path.string()}, {"kind", asset.kind}, {"size", asset.size}});
    return JsonObject{{"assets", std::move(all)}};
}

Json check_file(Call& call) {
    const JsonArray problems = the().hooks.run_checks(document_of(call), true);
    for (const Json& problem : problems)
        if (text_at(problem, "severity") == "error") call.found_errors();
    return JsonObject{{"problems", problems}};
}

} // namespace

std::vector<std::string> recent_paths() { return the().settings.get_texts(recent_key); }

JsonObject open_path(const Path& path) {
    const Foreground::Task task("Open");
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        the().assets.open_project(path);
        remember_recent(the().assets.opened_project().string());
        return {{"project", the().assets.opened_project().string()}};
    }
    OpenDocument& document = the().documents.open(path);
    the().documents.follow_disk(document);
    the().documents.activate(&document);
    remember_recent(document.path);
    return describe_document(document);
}

void add_file_commands() {
    const auto is_modified = [](Document document) { return document.modified(); };
    add_command({.id = "file.new",
                 .title = "New File",
                 .help = "Makes a file of the kind that its extension names, and opens it.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"path", Type::output_path, "The file to make", required | positional}},
                 .run = new_file});
    add_command({.id = "file.open",
                 .title = "Open…",
                 .help = "Opens a file, or a folder as the project.",
                 .parameters = {{"path", Type::path, "The file or folder", required | positional}},
                 .menus = "File:-20",
                 .shortcut = "Ctrl+O",
                 .icon = "folder-open",
                 .run = [](Call& call) -> Json { return open_path(call.path("path")); }});
    add_command({.id = "file.save",
                 .title = "Save",
                 .help = "Saves a file, changing only what was edited.",
                 .kinds = "*",
                 .parameters = {{"out", Type::output_path, "Write here, and leave the file as it is"},
                                {"dry-run", Type::boolean, "Say what would be written, and write nothing"}},
                 .menus = "File:-10",
                 .shortcut = "Ctrl+S",
                 .icon = "floppy-o",
                 .run = save_file});
    add_command({.id = "file.save-as",
                 .title = "Save As…",
                 .help = "Saves under another name, and goes on editing that file.",
                 .kinds = "*",
                 .parameters = {{"out", Type::output_path, "The new file", required}},
                 .menus = "File:-10",
                 .shortcut = "Ctrl+Shift+S",
                 .run = [](Call& call) -> Json {
                     JsonObject result = save_as(document_of(call), call.path("out"));
                     remember_recent(document_of(call).path);
                     return result;
                 }});
    add_command({.id = "file.save-all",
                 .title = "Save All",
                 .help = "Saves every modified document.",
                 .menus = "File:-10",
                 .shortcut = "Ctrl+Alt+S",
                 .enabled =
                     [is_modified](Document) {
                         const std::vector<Document> all = Document::all();
                         return std::any_of(all.begin(), all.end(), is_modified);
                     },
                 .run = save_every_file});
    add_command({.id = "file.revert",
                 .title = "Revert",
                 .help = "Reads the file again, dropping unsaved edits.",
                 .kinds = "*",
                 .menus = "File:-10",
                 .enabled = is_modified,
                 .run = revert_file});
    add_command({.id = "file.close",
                 .title = "Close",
                 .help = "Closes a document.",
                 .kinds = "*",
                 .menus = "File:90",
                 .shortcut = "Ctrl+W",
                 .run = close_file});
    add_command(
        {.id = "file.resolve",
         .title = "Resolve Conflict",
         .help = "Settles a file changed both here and by another program. The other version is kept beside it.",
         .kinds = "*",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"keep", Type::text, "Which version stays in the file", required, "", "mine,theirs"}},
         .run = resolve_file});
    add_command({.id = "file.rename",
                 .title = "Rename File",
                 .help = "Renames a document in its folder. Files that use it are not changed.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"path", Type::path, "The file", required | positional},
                                {"name", Type::text, "The extension may be left out", required | positional}},
                 .run = rename_in_folder});
    add_command({.id = "file.trash",
                 .title = "Move to Trash",
                 .help = "Moves a file to the desktop's trash.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"path", Type::path, "The file", required | positional}},
                 .run = trash_file});
    add_command({.id = "file.list",
                 .title = "List Documents",
                 .help = "Lists the open documents.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_files});
    add_command({.id = "file.check",
                 .title = "Check File",
                 .help = "Runs every plugin's checks on a file.",
                 .kinds = "*",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = check_file});
    add_command({.id = "assets.list",
                 .title = "List Assets",
                 .help = "Lists the files below a folder that loaded plugins know.",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"path", Type::path, "The folder; the project if left out", positional},
                                {"kind", Type::text, "Only this kind", 0, R"("")"}},
                 .run = list_assets});
}

} // namespace diorama::host
