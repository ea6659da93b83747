#include "core/assets.hpp"

#include "core/host.hpp"
#include "core/utf8.hpp"
#include "platform/file.hpp"
#include "platform/watcher.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

std::size_t longest_extension(const AssetKind& kind, std::string_view lower_case_name) {
    std::size_t longest = 0;
    for (const std::string& extension : kind.extensions)
        if (lower_case_name.ends_with(extension)) longest = std::max(longest, extension.size());
    return longest;
}

} // namespace

const AssetKind* kind_of_file(const std::vector<AssetKind>& kinds, const Path& file) {
    const std::string name = lower_case(file.filename().string());
    const AssetKind* best = nullptr;
    std::size_t longest = 0;
    for (const AssetKind& kind : kinds) {
        const std::size_t length = longest_extension(kind, name);
        if (length <= longest) continue;
        longest = length;
        best = &kind;
    }
    return best;
}

std::string extension_of(const AssetKind& kind, const Path& file) {
    const std::string name = file.filename().string();
    return name.substr(name.size() - longest_extension(kind, lower_case(name)));
}

std::vector<std::string> parse_extensions(std::string_view list) {
    std::vector<std::string> extensions = split(lower_case(list), ',');
    for (std::string& extension : extensions)
        if (!extension.starts_with('.')) extension.insert(0, ".");
    return extensions;
}

Assets::Assets() = default;
Assets::~Assets() = default;

diorama_handle Assets::add_kind(Owner& owner, const diorama_asset_kind& kind) {
    const std::string id = optional_text(kind.id);
    const auto is_this = [id](const AssetKind& other) { return other.id == id; };
    const std::scoped_lock hold(lock_);
    if (id.empty() || std::any_of(kinds_.begin(), kinds_.end(), is_this)) fail("The kind \"{}\" is taken", id);
    kinds_.push_back(
        {id, optional_text(kind.title), optional_text(kind.icon), parse_extensions(optional_text(kind.extensions))});
    return the().registry.add(owner, [this, is_this] {
        const std::scoped_lock hold_again(lock_);
        std::erase_if(kinds_, is_this);
    });
}

std::vector<AssetKind> Assets::kinds() const {
    const std::scoped_lock hold(lock_);
    return kinds_;
}

bool Assets::scan(const Path& folder, std::string_view kind,
                  const std::function<void(const diorama_asset&)>& found) const {
    namespace fs = std::filesystem;
    constexpr std::size_t most_entries = 200'000;
    const std::vector<AssetKind> known = kinds();
    std::vector<std::pair<std::string, const AssetKind*>> files;
    std::error_code failure;
    std::size_t entries = 0;
    bool warned = false;
    fs::recursive_directory_iterator entry(fs::absolute(folder, failure).lexically_normal(),
                                           fs::directory_options::skip_permission_denied, failure);
    for (; !failure && entry != end(entry) && ++entries <= most_entries; entry.increment(failure)) {
        std::error_code ignored;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (const AssetKind* its = kind_of_file(known, entry->path())) {
            if ((!kind.empty() && its->id != kind) || !entry->is_regular_file(ignored)) continue;
            if (is_utf8(entry->path().native())) files.emplace_back(entry->path().string(), its);
            else if (!std::exchange(warned, true)) the().log_failure([&] { require_utf8_name(entry->path()); });
        }
    }
    std::sort(files.begin(), files.end());
    for (const auto& [path, its] : files) {
        const platform::FileStamp stamp = platform::stamp_of(path);
        found({abi::str(path), abi::str(its->id), static_cast<std::uint64_t>(stamp[0]), stamp[1]});
    }
    return !failure && entries <= most_entries;
}

Path Assets::project() const {
    const OpenDocument* active = the().documents.active();
    // The start page keeps showing the folder of what is open.
    if (!active && project_.empty())
        for (const diorama_document handle : the().documents.handles())
            if (the().documents.get(handle).shown) active = &the().documents.get(handle);
    if (!active) return project_;
    const Path folder = Path(active->path).parent_path();
    const bool inside =
        !project_.empty() &&
        std::mismatch(project_.begin(), project_.end(), folder.begin(), folder.end()).first == project_.end();
    return inside ? project_ : folder;
}

void Assets::open_project(const Path& folder) {
    require_utf8_name(real_path(folder));
    project_ = std::filesystem::canonical(folder);
    the().events.emit("project.opened", to_json(JsonObject{{"path", project_.string()}}));
}

diorama_handle Assets::watch(const Owner& owner, const Path& folder, bool below) {
    const auto watch = watches_.emplace(real_path(folder), below);
    update_watcher();
    return the().registry.add(owner, [this, watch] {
        watches_.erase(watch);
        update_watcher();
    });
}

void Assets::start_watching() {
    watcher_ = std::make_unique<platform::Watcher>([](std::set<Path> paths) {
        the().jobs.on_main(the().self(), [paths = std::move(paths)] { announce(paths); });
    });
    update_watcher();
}

void Assets::stop_watching() { watcher_.reset(); }

void Assets::update_watcher() {
    // Once for all the documents that a command opens.
    if (!watcher_ || std::exchange(update_due_, true)) return;
    the().jobs.on_main(the().self(), [this, since = platform::file_time_now()] {
        update_due_ = false;
        platform::Watcher::Folders folders;
        for (const auto& [folder, below] : watches_) folders[folder] |= below;
        if (watcher_) watcher_->watch_only(std::move(folders), since);
    });
}

void Assets::announce(const std::set<Path>& paths) {
    // Documents first, so that listeners find them reloaded.
    the().documents.follow_disk();
    the().plugins.follow_disk(paths);
    if (paths.empty()) return;
    JsonArray names;
    for (const Path& path : paths)
        if (is_utf8(path.native())) names.emplace_back(path.string());
    the().events.emit("assets.changed", to_json(JsonObject{{"paths", std::move(names)}}));
}

} // namespace diorama::host
