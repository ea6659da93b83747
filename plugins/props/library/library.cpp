#include "library.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/kit/files.hpp>

namespace diorama::props {
namespace {

constexpr std::size_t warnings_logged = 200;

// Whether the file, or a folder above it, is one of these.
bool is_among(std::string_view file, const std::set<std::string, std::less<>>& paths) {
    for (; !file.empty(); file = file.substr(0, file.rfind('/') == std::string_view::npos ? 0 : file.rfind('/')))
        if (paths.contains(file)) return true;
    return false;
}

// A folder that was removed cannot be told from a file, so anything without an extension counts.
bool may_hold_props(const Path& path) {
    std::error_code gone;
    return !path.has_extension() || has_extension(path, ".prop") || std::filesystem::is_directory(path, gone);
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

Catalogue Library::scan(const Path& folder, const std::set<std::string>& added_files, const Catalogue& earlier,
                        const IsTrusted& is_trusted) {
    std::vector<FoundFile> files;
    if (!folder.empty())
        for (const Asset& asset : scan_assets(folder, prop_kind))
            files.push_back({asset.path.string(), asset.size, asset.modified});
    for (const std::string& file : added_files) {
        std::error_code gone;
        const auto modified = std::filesystem::last_write_time(file, gone).time_since_epoch().count();
        if (!gone && std::ranges::count(files, file, &FoundFile::path) == 0) files.push_back({file, 0, modified});
    }
    return load_catalogue(folder, files, earlier, is_trusted);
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
                   [result, folder = folder_.value_or(Path()), added = added_files_, earlier = shown_,
                    changed = std::exchange(changed_, {})](Progress) {
                       *result = scan(folder, added, *earlier, [&](const Listing& listing) {
                           return earlier->folder == folder && !is_among(listing.id, changed);
                       });
                       return Json();
                   },
               .done =
                   [this, result] {
                       scanning_ = false;
                       purge_due_ = true;
                       shown_ = result;
                       report(*result);
                       redraw();
                   }});
}

void Library::report(const Catalogue& catalogue) {
    std::set<std::string> messages;
    for (const SharedListing& listing : catalogue.warned) {
        if (messages.size() == warnings_logged) break;
        if (!reported_.contains(listing->warning)) log_message(Level::warning, listing->warning);
        messages.insert(listing->warning);
    }
    reported_ = std::move(messages);
}

ThumbnailStore Library::store_for(const Catalogue& catalogue) {
    return {plugin_folder(DIORAMA_FOLDER_CACHE), catalogue.folder};
}

void Library::write_thumbnail(const Path& file, std::string_view bytes) {
    write_file(file, bytes, DIORAMA_WRITE_QUICK);
}

Bitmap Library::load_thumbnail(const ThumbnailStore& store, const Listing& listing) {
    return store.load(listing, [](const Path& file, std::string_view bytes) {
        try {
            write_thumbnail(file, bytes);
        } catch (const Error& error) {
            log_message(Level::debug, error.what());
        }
    });
}

void Library::purge_thumbnails_if_due() {
    if (!std::exchange(purge_due_, false)) return;
    if (purge_job_ != 0) cancel_job(purge_job_);
    const auto work = [catalogue = shown_](Progress) {
        try {
            store_for(*catalogue).purge(catalogue->listings, write_thumbnail);
        } catch (const Error& error) {
            log_message(Level::warning, fmt::format("Thumbnails are not being cached: {}", error.what()));
        }
        return Json();
    };
    purge_job_ = start_job({.title = "Purging thumbnails", .flags = DIORAMA_JOB_QUIET, .work = work});
}

void Library::add_file(const Path& file) {
    resolve(file.string());
    added_files_.insert(file.string());
    scan_due_ = true;
    redraw();
}

void Library::refresh() {
    changed_.insert(shown_->folder.string());
    changed_.insert(added_files_.begin(), added_files_.end());
    scan_due_ = true;
    reload([](const Path&) { return true; });
    redraw();
}

void Library::files_changed(const std::vector<Path>& paths) {
    std::set<std::string, std::less<>> changed;
    for (const Path& path : paths)
        if (may_hold_props(path)) changed.insert(path.string());
    if (changed.empty()) return;
    scan_due_ = true;
    changed_.insert(changed.begin(), changed.end());
    reload([&](const Path& file) {
        // Events name real paths, while an id may pass through links.
        std::error_code gone;
        return is_among(file.string(), changed) ||
               is_among(std::filesystem::weakly_canonical(file, gone).string(), changed);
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
            const Path watched = !project_folder().empty() && is_among(folder.string(), {project_folder().string()})
                                     ? project_folder()
                                     : folder;
            if (!watches_.contains(watched)) watches_[watched] = watch_folder(watched);
        }
        found = resolved_.emplace(id, load(id)).first;
    }
    if (!found->second.entry) throw Error(found->second.error);
    return found->second.entry;
}

} // namespace diorama::props
