#include "project.hpp"

#include "flattener.hpp"
#include "pace.hpp"
#include "scene.hpp"

#include <diorama/kit/files.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

constexpr std::size_t scan_limit = 200'000;

// The height of a prefab that leads to a cycle.
constexpr std::size_t endless = SIZE_MAX;

// Passes up through the prefabs being resolved, so that none of them is kept half made.
struct TooDeep {};

using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

// Nothing for a file so new that it could change again within the grain of its disk's clock.
std::optional<FileStamp> settled_stamp(const Path& file) {
    std::error_code failure;
    const auto written = std::filesystem::last_write_time(file, failure);
    if (failure || std::filesystem::file_time_type::clock::now() - written < std::chrono::seconds(3)) return {};
    return FileStamp(written, std::filesystem::file_size(file, failure));
}

// The order of Path's own comparison, several times as fast.
bool path_before(const Path& a, const Path& b) {
    const auto [first, second] = std::ranges::mismatch(a.native(), b.native());
    if (first == a.native().end() || second == b.native().end()) return second != b.native().end();
    return *first == '/' || (*second != '/' && std::char_traits<char>::lt(*first, *second));
}

FoundPrefab nested_too_deep() { return {nullptr, fmt::format("Prefabs are nested more than {} deep", nesting_limit)}; }

} // namespace

// Each stamp is set once what it dates is whole, so a cancel leaves nothing half made.
struct Project::Entry {
    const Path& file() const { return flattener.file(); }
    std::string unreadable() const { return flattener.path_in_project() + " cannot be read"; }

    Flattener flattener;
    Scene* open = nullptr;
    std::uint64_t open_at = 0;     // a nesting revision
    std::optional<JsonText> text;  // as on disk
    std::unique_ptr<Scene> closed; // of that text, once more than its id is needed
    std::string fault;
    std::uint64_t read_at = 0;      // a disk revision
    std::optional<FileStamp> stamp; // of the file that `text` holds
    std::vector<Entry*> inner;
    std::pair<std::uint64_t, std::uint64_t> inner_at; // revisions of the ids, and of its text
    std::size_t height = 0;                           // the longest chain of prefabs inside it
    std::uint64_t height_at = 0;                      // a nesting revision
    std::uint64_t measuring = 0;                      // a stamp
    bool resolving = false;
};

Project::Project(Workspace& workspace, Path root)
    : workspace_(workspace), root_(std::move(root)), is_game_(holds_game(root_)) {}

Project::~Project() = default;

void Project::notice_disk() {
    if (std::exchange(disk_revision_, workspace_.disk_revision()) == workspace_.disk_revision()) return;
    is_game_ = holds_game(root_);
    catalogue_.reset();
    files_.reset();
    by_path_.clear();
}

const Catalogue& Project::catalogue() {
    notice_disk();
    if (catalogue_) return *catalogue_;
    catalogue_.emplace();
    catalogue_fault_.clear();
    try {
        const std::string text = std::filesystem::exists(catalogue_file())
                                     ? read_file(catalogue_file(), side_file_limit)
                                     : blank_catalogue();
        catalogue_revision_ = std::hash<std::string>()(text);
        catalogue_->read(text);
    } catch (const Cancelled&) {
        catalogue_.reset();
        throw;
    } catch (const std::exception& error) {
        catalogue_fault_ = fmt::format("{}: {}", relative(catalogue_file()), error.what());
    }
    return *catalogue_;
}

std::uint64_t Project::catalogue_revision() {
    catalogue();
    return catalogue_revision_;
}

const std::string& Project::catalogue_fault() {
    catalogue();
    return catalogue_fault_;
}

const std::vector<Path>& Project::files() {
    notice_disk();
    if (files_) return *files_;
    namespace fs = std::filesystem;
    std::vector<Path> found;
    std::error_code ignored;
    Pace pace(scan_limit);
    fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, ignored);
    for (std::size_t count = 0; entry != fs::end(entry) && count < scan_limit; entry.increment(ignored), ++count) {
        pace.step();
        const Path& path = entry->path();
        if (path.filename().native().starts_with('.')) entry.disable_recursion_pending();
        else if ((is_prefab_path(path) || is_scene_path(path)) && entry->is_regular_file(ignored))
            found.push_back(path);
    }
    pace = Pace::of_sorting(found.size());
    std::ranges::sort(found, [&](const Path& a, const Path& b) { return pace.step(), path_before(a, b); });
    return files_.emplace(std::move(found));
}

Project::Entry& Project::entry(const Path& file) {
    std::unique_ptr<Entry>& kept = entries_[file.native()];
    if (!kept) kept = std::make_unique<Entry>(Entry{Flattener(file, relative(file))});
    return *kept;
}

Scene* Project::open_scene(Entry& prefab) {
    if (std::exchange(prefab.open_at, workspace_.nesting_revision()) != workspace_.nesting_revision())
        prefab.open = workspace_.find_open(prefab.file());
    return prefab.open;
}

void Project::read_closed(Entry& prefab) {
    if (prefab.read_at == workspace_.disk_revision()) return;
    const std::optional<FileStamp> stamp = settled_stamp(prefab.file());
    try {
        if (!stamp || stamp != prefab.stamp || !prefab.text) {
            std::string bytes = read_file(prefab.file());
            if (!prefab.text || prefab.text->bytes() != bytes) {
                prefab.text = naming_errors(prefab.unreadable(), [&] { return JsonText::owning(std::move(bytes)); });
                prefab.closed.reset();
            }
        }
    } catch (const Error& error) {
        prefab.text.reset();
        prefab.closed.reset();
        prefab.fault = error.what();
    }
    prefab.stamp = stamp;
    prefab.read_at = workspace_.disk_revision();
}

Scene& Project::unresolved_scene(Entry& prefab) {
    if (Scene* open = open_scene(prefab)) return *open;
    read_closed(prefab);
    if (!prefab.text) throw Error(prefab.fault);
    if (!prefab.closed) {
        prefab.closed = naming_errors(prefab.unreadable(),
                                      [&] { return std::make_unique<Scene>(*this, prefab.file(), *prefab.text); });
    }
    return *prefab.closed;
}

// It reads no records, so it finds no fault in them.
PrefabListing Project::listing(Entry& prefab) {
    if (const Scene* open = open_scene(prefab)) return listing_of(*open);
    read_closed(prefab);
    return listing_of(prefab.file(), prefab.text ? prefab.text->root() : JsonNode());
}

const Scene& Project::prefab_scene(const Path& file) {
    Scene& scene = unresolved_scene(entry(file));
    scene.refresh();
    return scene;
}

void Project::visit(const Path& file, const std::function<void(const Scene&)>& visitor) {
    if (Scene* open = workspace_.find_open(file)) {
        open->refresh();
        return visitor(*open);
    }
    if (is_prefab_path(file)) return visitor(prefab_scene(file));
    Scene scene(*this, file, JsonText::owning(read_file(file)));
    scene.refresh();
    visitor(scene);
}

std::vector<PrefabListing> Project::prefabs() {
    std::vector<PrefabListing> all;
    Pace pace(files().size());
    for (const Path& file : files()) {
        pace.step();
        if (!is_prefab_path(file)) continue;
        all.push_back(listing(entry(file)));
        try {
            unresolved_scene(entry(file));
        } catch (const Error& error) {
            all.back().fault = error.what();
        }
    }
    return all;
}

const Path& Project::locate(std::string_view id, std::string_view path) {
    static const Path none;
    if (!path.empty()) {
        notice_disk();
        auto known = by_path_.find(path);
        if (known == by_path_.end()) {
            std::string portable(path);
            std::ranges::replace(portable, '\\', '/');
            const Path file = (root_ / portable).lexically_normal();
            known = by_path_
                        .emplace(path, is_prefab_path(file) && std::ranges::binary_search(files(), file, path_before)
                                           ? file
                                           : none)
                        .first;
        }
        if (!known->second.empty()) return known->second;
    }
    if (by_id_revision_ != workspace_.ids_revision()) {
        by_id_.clear();
        Pace pace(files().size());
        for (const Path& file : files()) {
            pace.step();
            if (!is_prefab_path(file)) continue;
            Entry& kept = entry(file);
            by_id_.emplace(listing(kept).id, &kept.file());
        }
        by_id_revision_ = workspace_.ids_revision();
    }
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? none : *found->second;
}

Path Project::locate_or_fail(std::string_view id_or_path) {
    if (locate(id_or_path, id_or_path).empty()) workspace_.disk_changed();
    Path file = locate(id_or_path, id_or_path);
    if (file.empty() && !id_or_path.empty()) file = locate({}, std::filesystem::absolute(id_or_path).string());
    if (file.empty()) fail("The project in {} has no prefab '{}'", root_.string(), id_or_path);
    return file;
}

FoundPrefab Project::prefab(Entry& kept) {
    if (kept.resolving) return {nullptr, fmt::format("A prefab contains itself: {}", relative(kept.file()))};
    if (depth_ == 0 && height(kept) != endless && kept.height > nesting_limit) return nested_too_deep();
    if (depth_ > nesting_limit) throw TooDeep();
    kept.resolving = true;
    ++depth_;
    FoundPrefab found;
    std::exception_ptr passing;
    try {
        Scene& scene = unresolved_scene(kept);
        scene.refresh();
        found = kept.flattener.flatten(scene);
        if (found.prefab && found.prefab->nesting > nesting_limit) throw TooDeep();
    } catch (const TooDeep&) {
        found = nested_too_deep();
        if (depth_ > 1) passing = std::current_exception();
    } catch (const Cancelled&) {
        passing = std::current_exception();
    } catch (const std::exception& error) {
        found = {nullptr, error.what()};
    }
    kept.resolving = false;
    --depth_;
    if (passing) std::rethrow_exception(passing);
    return found;
}

const std::vector<Project::Entry*>& Project::inner_prefabs(Entry& prefab) {
    try {
        const Scene& scene = unresolved_scene(prefab);
        const std::pair now(workspace_.ids_revision(), scene.text_revision());
        if (prefab.inner_at == now) return prefab.inner;
        std::vector<Entry*> inner;
        std::unordered_set<const Path*> seen;
        for (const auto& [id, path] : scene.prefab_names()) {
            const Path& file = locate(id, path);
            if (!file.empty() && seen.insert(&file).second) inner.push_back(&entry(file));
        }
        prefab.inner = std::move(inner);
        prefab.inner_at = now;
    } catch (const Error&) {
        // What cannot be read contains nothing, and is reported where it is used.
        prefab.inner.clear();
    }
    return prefab.inner;
}

// Without recursion, since a chain may be as long as the project has files.
std::size_t Project::height(Entry& prefab) {
    const std::uint64_t now = workspace_.nesting_revision();
    if (prefab.height_at == now) return prefab.height;
    const std::uint64_t walk = workspace_.next_stamp();
    std::vector<Entry*> pending{&prefab};
    while (!pending.empty()) {
        Entry& next = *pending.back();
        if (next.height_at != now && std::exchange(next.measuring, walk) != walk) {
            for (Entry* inner : inner_prefabs(next)) {
                if (inner->measuring != walk) pending.push_back(inner);
            }
            continue;
        }
        pending.pop_back();
        if (next.height_at == now) continue;
        next.height = 0;
        for (const Entry* inner : next.inner) {
            const bool is_finite = inner->height_at == now && inner->height != endless;
            next.height = std::max(next.height, is_finite ? inner->height + 1 : endless);
        }
        next.height_at = now;
    }
    return prefab.height;
}

std::string Project::cycle(const Path& outer, const Path& inner) {
    Entry& start = entry(inner);
    Entry& goal = entry(outer);
    // A prefab is higher than all that it holds.
    if (&start != &goal && height(start) != endless && start.height <= height(goal)) return {};
    struct Reached {
        Entry* prefab;
        std::size_t from;
    };
    std::vector<Reached> reached{{&start, SIZE_MAX}};
    std::unordered_set<const Entry*> seen{&start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        if (reached[next].prefab == &goal) {
            std::string chain;
            for (std::size_t step = next; step != SIZE_MAX; step = reached[step].from) {
                chain.insert(0, " > " + listing_of(unresolved_scene(*reached[step].prefab)).id);
            }
            return listing_of(unresolved_scene(goal)).id + chain;
        }
        for (Entry* held : inner_prefabs(*reached[next].prefab)) {
            if (seen.insert(held).second) reached.push_back({held, next});
        }
    }
    return {};
}

void Project::refuse_cycle(const Path& outer, const Path& inner) {
    const std::string chain = inner.empty() ? "" : cycle(outer, inner);
    if (!chain.empty()) fail("A prefab cannot contain itself: {}", chain);
}

} // namespace diorama::prefab
