#include "core/saving.hpp"

#include "core/host.hpp"
#include "platform/memory.hpp"
#include "platform/pieces.hpp"
#include "platform/staged_file.hpp"

#include <diorama/kit/parallel.hpp>

#include <fstream>
#include <list>
#include <span>

namespace diorama::host {
namespace {

struct Written {
    OpenDocument* document;
    std::shared_ptr<const Content> content;
    bool differs = true;
    platform::StagedFile* staged = nullptr; // if it differs
    platform::FileStamp stamp{};            // once it is in place
};

struct Staging {
    std::list<platform::StagedFile> files;

    ~Staging() {
        static Disposal disposal; // freeing thousands of files takes long
        if (files.size() > 1)
            the().log_failure([&] { disposal.take(std::make_shared<decltype(files)>(std::move(files))); });
    }
};

// Two hosts take turns between comparing a file and replacing it. The map's order rules out a deadlock.
std::map<Path, platform::File> lock_folders(const std::vector<Written>& files) {
    std::map<Path, platform::File> locks;
    // Each lock is an open file, of which a process may have only so many.
    constexpr std::size_t most_locks = 256;
    for (const Written& file : files)
        if (locks.size() < most_locks) locks[Path(file.document->path).parent_path()];
    for (auto& [folder, lock] : locks) {
        try {
            lock = platform::File(folder, platform::File::Mode::read);
            lock.lock();
        } catch (const std::system_error&) {
            // The write reports an unusable folder, or makes a missing one.
        }
    }
    return locks;
}

// In pieces, so that a save holds no further copy of a large file.
bool file_holds(const Path& path, std::string_view bytes) {
    if (std::filesystem::file_size(path) != bytes.size()) return false;
    std::ifstream file(path, std::ios::binary);
    std::string found;
    bool same = true;
    platform::in_pieces(bytes, [&](std::string_view piece, std::size_t) {
        if (!same) return;
        found.resize(piece.size());
        if (!file.read(found.data(), static_cast<std::streamsize>(found.size()))) fail("Cannot read {}", path.string());
        same = found == piece;
    });
    return same;
}

void compare_with_disk(Written& file) {
    OpenDocument& document = *file.document;
    if (!std::filesystem::exists(document.path)) return;
    const bool is_as_saved = file_holds(document.path, document.saved->bytes);
    file.differs = is_as_saved ? file.content != document.saved : !file_holds(document.path, file.content->bytes);
    if (is_as_saved || !file.differs) return;
    document.conflict = document.shown = true;
    fail("{} was changed by another program after it was opened here. Choose which to keep (file.resolve), or save "
         "under another name",
         document.name());
}

void keep_original(const OpenDocument& document, JsonObject& result) {
    const Path original = document.path + ".original";
    const bool wanted = (document.kind->table.flags & DIORAMA_KIND_KEEPS_ORIGINAL) != 0;
    if (!wanted || std::filesystem::exists(original) || !std::filesystem::exists(document.path)) return;
    std::filesystem::remove(original); // a link that leads nowhere, which the write would follow
    platform::replace_file(original, document.saved->bytes);
    std::error_code ignored; // some disks have no permissions
    std::filesystem::permissions(original, std::filesystem::status(document.path).permissions(), ignored);
    result["original"] = original.string();
}

std::shared_ptr<const Content> content_for(const OpenDocument& document, const Path& target, JsonObject& report) {
    std::string bytes = document.write(target, report);
    return bytes == document.saved->bytes ? document.saved : std::make_shared<Content>(std::move(bytes));
}

JsonObject describe_save(JsonObject report, const Path& path, const Content& content, bool written) {
    JsonObject result{{"path", path.string()}, {"bytes", content.bytes.size()}, {"written", written}};
    for (auto& member : report) result.emplace(member.key(), std::move(member.value()));
    return result;
}

void note_saved(OpenDocument& document, const std::shared_ptr<const Content>& content) {
    document.saved = content;
    document.stamp = {};
    History::mark_saved(document);
}

// The plugin may ask for the document's path while it opens.
Model model_at(const Path& path, OpenDocument& document, const std::shared_ptr<const Content>& content) {
    struct Restore {
        std::string& path;
        std::string old;
        ~Restore() { path = std::move(old); }
    } const restore{document.path, std::exchange(document.path, path.string())};
    return document.model_of(content);
}

void flush_folders(std::span<const Written> files) {
    std::set<Path> folders;
    for (const Written& file : files)
        if (file.staged) folders.insert(file.staged->folder());
    for (const Path& folder : folders) platform::flush_folder(folder);
}

void take_back(std::span<const Written> files) {
    const Uninterrupted whole;
    for (const Written& file : files)
        if (file.staged && !file.staged->take_back())
            platform::replace_file(file.document->path, file.document->saved->bytes);
    flush_folders(files);
}

// All or none, since half of one edit on disk would not fit together.
void replace_together(std::span<Written> files) {
    the().foreground.stop_if_cancelled();
    for (const Written& file : files) {
        if (&file != files.data()) checkpoint(&file - files.data(), files.size());
        const Uninterrupted whole;
        Documents::announce("document.saving", *file.document);
        the().journal.note_saving(*file.document, *file.content);
    }
    std::size_t replaced = 0;
    try {
        for (Written& file : files) {
            if (replaced != 0) checkpoint(replaced, files.size());
            const Uninterrupted whole;
            if (file.staged && files.size() == 1) file.staged->put_in_place();
            else if (file.staged) file.staged->swap_in();
            ++replaced;
            file.stamp = platform::stamp_of(file.document->path);
        }
    } catch (...) {
        take_back(files.first(replaced));
        throw;
    }
}

void rename_on_disk(const Path& from, const Path& to) {
    std::error_code failure;
    std::filesystem::rename(from, to, failure);
    if (failure) fail("Cannot rename {}: {}", from.filename().string(), failure.message());
    platform::flush_folder(to.parent_path());
}

// Plugins hear it as a save under the new name, and so take along the files that go with it.
void rename_document(OpenDocument& document, const Path& to) {
    // First, or the plugin would see the old file as a second copy.
    rename_on_disk(document.path, to);
    Model model;
    try {
        model = model_at(to, document, document.saved);
    } catch (...) {
        rename_on_disk(to, document.path);
        throw;
    }
    const Uninterrupted whole;
    Documents::announce("document.saving", document, to);
    the().documents.rename(document, to);
    document.take_model(std::move(model));
    Documents::announce("document.saved", document);
}

OpenDocument* opened_if_sound(const Path& path) try { return &the().documents.open(path); } catch (const Error&) {
    return nullptr;
}

} // namespace

JsonObject save(OpenDocument& document, bool dry_run) {
    const Foreground::Task task("Save");
    the().history.require_no_pending_edits();
    if (!document.modified()) the().documents.follow_disk(document);
    platform::release_unused_memory();
    JsonObject report;
    JsonArray others;
    std::vector<Written> files;
    for (OpenDocument* each : the().documents.with_partners(document)) {
        JsonObject ignored;
        files.push_back({each, content_for(*each, each->path, each == &document ? report : ignored)});
        if (each != &document) others.emplace_back(each->path);
    }
    if (!others.empty()) report["savedWith"] = std::move(others);

    auto locks = lock_folders(files);
    for (Written& file : files) {
        checkpoint(&file - files.data(), files.size());
        compare_with_disk(file);
    }
    JsonObject result =
        describe_save(std::move(report), document.path, *files[0].content, files[0].differs && !dry_run);
    if (dry_run) return result;

    // All are staged before any is replaced, so that a full disk changes none.
    Staging staging;
    for (Written& file : files) {
        if (!file.differs) continue;
        checkpoint(staging.files.size(), files.size());
        file.staged = &staging.files.emplace_back(file.document->path, file.content->bytes, true);
        keep_original(*file.document, result);
    }
    replace_together(files);
    const Uninterrupted whole;
    flush_folders(files);
    the().journal.hold_back();
    for (const Written& file : files) {
        note_saved(*file.document, file.content);
        file.document->stamp = file.stamp;
    }
    the().journal.flush();
    locks.clear();
    platform::release_unused_memory();
    for (const Written& file : files) Documents::announce("document.saved", *file.document);
    return result;
}

JsonObject save_copy(const OpenDocument& document, const Path& out, bool dry_run) {
    the().history.require_no_pending_edits();
    JsonObject report;
    const auto content = content_for(document, out, report);
    if (!dry_run) platform::replace_file(out, content->bytes);
    return describe_save(std::move(report), out, *content, !dry_run);
}

JsonObject save_as(OpenDocument& document, const Path& path) {
    const Path real = real_path(path);
    if (real == document.path) return save(document);
    the().history.require_no_pending_edits();
    if (the().documents.kind_for(real) != document.kind || !document.kind) {
        document.require_model();
        fail("The name must end in {}", document.kind->extensions.front());
    }
    OpenDocument* replaced = the().documents.find(real);
    if (replaced && replaced->modified()) fail("{} is open with unsaved edits", replaced->name());

    JsonObject report;
    JsonObject ignored;
    const auto content = content_for(document, real, report);
    // Changes that hold relative paths would be wrong in the new place.
    const bool history_holds = content_for(document, document.path, ignored)->bytes == content->bytes;
    platform::StagedFile staged(real, content->bytes, true);
    Model model = model_at(real, document, content);
    const Uninterrupted whole;
    Documents::announce("document.saving", document, real);
    staged.commit();
    the().documents.give_dependants_a_tab(document);
    if (replaced) the().documents.close(*replaced);
    note_saved(document, content);
    the().documents.rename(document, real);
    document.take_model(std::move(model));
    if (!history_holds) Documents::start_afresh(document, content);
    Documents::announce("document.saved", document);
    return describe_save(std::move(report), real, *content, true);
}

void rename_file(const Path& from, const Path& to) {
    if (std::filesystem::is_symlink(from)) return rename_on_disk(from, to);
    const bool was_open = the().documents.find(from) != nullptr;
    OpenDocument* document = opened_if_sound(from);
    if (!document) return rename_on_disk(from, to);
    const auto close = [](OpenDocument* opened) { the().log_failure([&] { the().documents.close(*opened); }); };
    const std::unique_ptr<OpenDocument, decltype(close)> borrowed(was_open ? nullptr : document);
    document->require_model();
    rename_document(*document, real_path(to));
}

Path resolve_conflict(OpenDocument& document, bool keep_mine) {
    the().history.require_no_pending_edits();
    const auto theirs = std::make_shared<Content>(read_file(document.path));
    if (theirs->bytes == document.saved->bytes) fail("{} has not changed on disk", document.name());
    Path aside = unused_path(document.path + (keep_mine ? ".theirs" : ".mine"));
    JsonObject ignored;
    const auto mine = content_for(document, document.path, ignored);
    platform::StagedFile set_aside(aside, (keep_mine ? theirs : mine)->bytes, true);
    if (keep_mine) {
        platform::StagedFile staged(document.path, mine->bytes, true);
        const Uninterrupted whole;
        set_aside.commit();
        the().documents.give_dependants_a_tab(document);
        Documents::announce("document.saving", document);
        the().journal.note_saving(document, *mine);
        staged.commit();
        note_saved(document, mine);
        Documents::announce("document.saved", document);
    } else {
        Model model = document.model_of(theirs);
        set_aside.commit();
        the().documents.give_dependants_a_tab(document);
        document.take_model(std::move(model));
        Documents::start_afresh(document, theirs);
    }
    return aside;
}

} // namespace diorama::host
