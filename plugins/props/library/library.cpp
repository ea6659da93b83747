#include "library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

bool lies_in(const Path& path, const Path& folder) {
    return !folder.empty() &&
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

// A folder that was removed cannot be told from a file, so anything without an extension counts.
bool may_hold_props(const Path& path) {
    std::error_code gone;
    return !path.has_extension() || lower_case(path.extension().string()) == ".prop" ||
           std::filesystem::is_directory(path, gone);
}

} // namespace

Library::Library() {
    subscribe("assets.changed", [this](std::string_view, const Json& event) {
        std::vector<Path> paths;
        for (const Json& path : event.at("paths").as_array()) paths.emplace_back(text_of(path));
        files_changed(paths);
    });
    subscribe("document.saved", [this](std::string_view, const Json& event) {
        if (text_at(event, "kind") == prop_kind) files_changed({text_at(event, "path")});
    });
}

Catalogue Library::scan(const Path& folder, const std::set<std::string>& added_files) {
    std::vector<std::string> files;
    if (!folder.empty())
        for (const Asset& asset : scan_assets(folder, prop_kind)) files.push_back(asset.path.string());
    for (const std::string& file : added_files) {
        std::error_code gone;
        if (std::ranges::count(files, file) == 0 && std::filesystem::exists(file, gone)) files.push_back(file);
    }
    return load_catalogue(folder, files);
}

std::shared_ptr<const Catalogue> Library::shown() {
    if (const Path folder = project_folder(); folder != folder_) {
        folder_ = folder;
        project_watch_ = folder.empty() ? Owned() : watch_folder(folder);
        scan_due_ = true;
    }
    if (scan_due_ && !scanning_) start_scan();
    return shown_;
}

void Library::start_scan() {
    scan_due_ = false;
    scanning_ = true;
    const auto result = std::make_shared<Catalogue>();
    start_job({.title = "Finding props",
               .flags = DIORAMA_JOB_QUIET,
               .work =
                   [result, folder = folder_.value_or(Path()), added = added_files_](Progress) {
                       *result = scan(folder, added);
                       return Json();
                   },
               .done =
                   [this, result] {
                       scanning_ = false;
                       store_due_ = true;
                       shown_ = result;
                       report(*result);
                       redraw();
                   }});
}

void Library::report(const Catalogue& catalogue) {
    std::set<std::string> messages;
    for (const FileWarning& warning : catalogue.warnings) {
        if (!reported_.contains(warning.message)) log_message(Level::warning, warning.message);
        messages.insert(warning.message);
    }
    reported_ = std::move(messages);
}

ThumbnailStore Library::store_for(const Catalogue& catalogue) {
    return {plugin_folder(DIORAMA_FOLDER_CACHE), catalogue.folder};
}

ThumbnailStore::Tally Library::store_thumbnails(const Catalogue& catalogue, Progress progress) {
    // One at a time, so that a picture of an old state is never written after the purge that should remove it.
    const std::scoped_lock lock(store_mutex_);
    progress.report(0);
    return store_for(catalogue).update(catalogue.entries, [&](const Path& file, std::string_view bytes) {
        progress.report(0);
        write_file(file, bytes, DIORAMA_WRITE_QUICK);
    });
}

void Library::store_thumbnails_if_due() {
    if (!std::exchange(store_due_, false)) return;
    if (store_job_ != 0) cancel_job(store_job_);
    const auto work = [this, catalogue = shown_](Progress progress) {
        try {
            store_thumbnails(*catalogue, progress);
        } catch (const Error& error) {
            log_message(Level::warning, fmt::format("Thumbnails are not being cached: {}", error.what()));
        }
        return Json();
    };
    store_job_ = start_job({.title = "Caching thumbnails", .flags = DIORAMA_JOB_QUIET, .work = work});
}

void Library::add_file(const Path& file) {
    resolve(file.string());
    added_files_.insert(file.string());
    scan_due_ = true;
    redraw();
}

void Library::refresh() {
    scan_due_ = true;
    reload([](const Path&) { return true; });
    redraw();
}

void Library::files_changed(const std::vector<Path>& paths) {
    std::set<Path> changed;
    std::ranges::copy_if(paths, std::inserter(changed, changed.end()), may_hold_props);
    if (changed.empty()) return;
    scan_due_ = true;
    reload([&](const Path& file) {
        // Events name real paths, while an id may pass through links.
        std::error_code gone;
        for (Path path : {file, std::filesystem::weakly_canonical(file, gone)})
            for (; path.has_relative_path(); path = path.parent_path())
                if (changed.contains(path)) return true;
        return false;
    });
    redraw();
}

Library::Resolved Library::load(const std::string& id) {
    try {
        return {load_entry(id)};
    } catch (const Error& error) {
        return {nullptr, error.what()};
    }
}

void Library::reload(const std::function<bool(const Path&)>& affected) {
    std::vector<std::string> changed;
    for (auto& [id, known] : resolved_) {
        if (find_built_in(id) || !affected(Path(id).lexically_normal())) continue;
        Resolved now = load(id);
        if (now.error == known.error && (!now.entry || now.entry->content_hash == known.entry->content_hash)) continue;
        known = std::move(now);
        changed.push_back(id);
    }
    for (const std::string& id : changed) emit_event("props.changed", JsonObject{{"id", id}});
}

SharedEntry Library::resolve(const std::string& id) {
    auto found = resolved_.find(id);
    if (found == resolved_.end()) {
        const Path folder = Path(id).lexically_normal().parent_path();
        if (!find_built_in(id)) {
            if (!folder.is_absolute())
                fail("\"{}\" is not a built-in prop: use crate, ball, plank, triangle or a path", id);
            const Path watched = lies_in(folder, project_folder()) ? project_folder() : folder;
            if (!watches_.contains(watched)) watches_[watched] = watch_folder(watched);
        }
        found = resolved_.emplace(id, load(id)).first;
    }
    if (!found->second.entry) throw Error(found->second.error);
    return found->second.entry;
}

} // namespace diorama::props
