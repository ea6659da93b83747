#include "project.hpp"

#include "scene.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t scan_limit = 200'000;

std::string name_without_json(const Path& path) {
    std::string name = lower_case(path.filename().string());
    if (name.ends_with(".json")) name.resize(name.size() - 5);
    return name;
}

// Notes that something is now up to date, and says whether it was.
bool was_current(std::uint64_t& seen, std::uint64_t now) { return std::exchange(seen, now) == now; }

// Passes up through the prefabs being resolved, so that none of them is kept half made.
struct TooDeep {};

bool holds_game(const Path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder / "gameData", ignored);
}

bool holds_scene(const Path& folder) {
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
        if (is_scene_path(entry->path())) return true;
    }
    return false;
}

Path project_root_of(const Path& file) {
    for (Path folder = file.parent_path();; folder = folder.parent_path()) {
        if (holds_game(folder)) return folder;
        if (folder == folder.parent_path()) break;
    }
    // A prefab may lie in a folder below its scenes. A folder that all users share, like /tmp, is not their project.
    Path folder = file.parent_path();
    for (int climbed = 0; is_prefab_path(file) && climbed <= 3; ++climbed, folder = folder.parent_path()) {
        std::error_code ignored;
        if ((fs::status(folder, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none) break;
        if (holds_scene(folder)) return folder;
    }
    return file.parent_path();
}

std::string_view top_text(const Scene& scene, std::string_view key) {
    const JsonNode value = scene.top()[key];
    return value.is_text() ? value.text() : "";
}

PrefabListing listing_of(const Scene& scene) {
    PrefabListing listing{scene.path(), std::string(top_text(scene, "id")), std::string(top_text(scene, "displayName")),
                          std::string(top_text(scene, "category"))};
    if (listing.id.empty()) listing.id = bare_name(scene.path());
    if (listing.display_name.empty()) listing.display_name = listing.id;
    return listing;
}

// Names each node so that an outer file's overrides hold whichever form the inner instances take.
void name_node(Prefab& prefab, const Scene& scene, Entity entity, Entity root, std::uint32_t number) {
    PrefabNode& node = prefab.nodes[number];
    const Entity instance = scene.instance_root(entity);
    node.path = node.entity_id;
    if (instance != no_entity && instance != entity) {
        const std::string_view inner = scene.node_id(entity);
        node.path = fmt::format("{}/{}", scene.id(instance), inner);
        // A variant's nodes keep the names that they have in its base.
        const Entity namesake = scene.find(inner);
        if (instance == root && (namesake == no_entity || namesake == entity)) {
            prefab.node_by_path.emplace(std::exchange(node.path, inner), number);
        }
    }
    prefab.node_by_path.emplace(node.entity_id, number);
    prefab.node_by_path[node.path] = number;
}

FoundPrefab flatten(const Scene& scene) {
    const PrefabListing listing = listing_of(scene);
    const Entity root = scene.prefab_root();
    if (root == no_entity) return {nullptr, fmt::format("Prefab '{}' has no root node", listing.id)};
    for (const TreeFault& fault : scene.tree_faults()) {
        if (fault.kind != TreeFault::Kind::too_large) continue;
        return {nullptr, fmt::format("Prefab '{}' has more than {} nodes", listing.id, prefab_node_limit)};
    }
    auto prefab = std::make_shared<Prefab>(
        Prefab{listing.file, listing.id, listing.display_name, scene.project().relative(listing.file)});
    const auto add_fault = [&](std::string_view fault) {
        if (std::ranges::find(prefab->faults, fault) == prefab->faults.end()) prefab->faults.emplace_back(fault);
    };
    const std::vector<Entity> entities = scene.subtree(root);
    std::vector<std::uint32_t> numbers(scene.slot_count());
    prefab->nodes.reserve(entities.size()); // each look refers into its node
    for (const Entity entity : entities) {
        const std::uint32_t parent = entity == root ? 0 : numbers[scene.parent(entity)];
        // An orphan stays in the file that stores it. What hangs on it passes to its parent.
        if (entity != root && scene.role(entity) == Role::orphan && scene.broken(entity)) {
            numbers[entity] = parent;
            continue;
        }
        numbers[entity] = static_cast<std::uint32_t>(prefab->nodes.size());
        PrefabNode& node = prefab->nodes.emplace_back();
        node.name = scene.name(entity);
        node.entity_id = scene.id(entity);
        node.parent = parent;
        node.order = scene.order(entity);
        node.active = scene.active(entity);
        node.broken = scene.broken(entity);
        node.components = scene.components(entity);
        if (std::ranges::any_of(*node.components, &Component::added)) {
            auto inherited = std::make_shared<Components>(*node.components);
            for (Component& component : *inherited) component.added = false;
            node.components = inherited;
        }
        node.look = scene.look(entity);
        prefab->has_ui = prefab->has_ui || node.look.is_ui;
        node.sprite = node.look.sprite;
        node.look.sprite = node.sprite;
        name_node(*prefab, scene, entity, root, numbers[entity]);
        if (scene.role(entity) != Role::instance) continue;
        if (const Prefab* inner = scene.prefab(entity)) {
            std::ranges::for_each(inner->faults, add_fault);
            prefab->nesting = std::max(prefab->nesting, inner->nesting + 1);
        } else {
            add_fault(scene.prefab_fault(entity));
        }
    }
    if (prefab->nesting > nesting_limit) throw TooDeep();
    if (prefab->nodes[0].name.empty()) prefab->nodes[0].name = listing.display_name;
    return {prefab, {}};
}

} // namespace

bool is_scene_path(const Path& path) { return name_without_json(path).ends_with(".scene"); }
bool is_prefab_path(const Path& path) { return name_without_json(path).ends_with(".prefab"); }

std::string bare_name(const Path& path) {
    return Path(path.filename().string().substr(0, name_without_json(path).size())).stem().string();
}

const PrefabNode* Prefab::find_node(std::string_view path) const {
    const auto found = node_by_path.find(path);
    return found == node_by_path.end() ? nullptr : &nodes[found->second];
}

struct Project::Entry {
    std::unique_ptr<Scene> closed; // as on disk
    std::string fault;
    std::uint64_t read_at = 0; // a disk revision
    FoundPrefab found;
    std::uint64_t found_from = 0; // a scene's revision
    std::vector<Path> inner;
    std::uint64_t inner_at = 0; // a workspace revision
    bool resolving = false;
};

Project::Project(Workspace& workspace, Path root)
    : workspace_(workspace), root_(std::move(root)), is_game_(holds_game(root_)) {}

Project::~Project() = default;

void Project::notice_disk() {
    if (was_current(disk_revision_, workspace_.disk_revision())) return;
    is_game_ = holds_game(root_);
    catalogue_.reset();
    files_.reset();
}

const Catalogue& Project::catalogue() {
    notice_disk();
    if (catalogue_) return *catalogue_;
    catalogue_.emplace();
    catalogue_fault_.clear();
    try {
        const std::string text = fs::exists(catalogue_file()) ? read_file(catalogue_file()) : blank_catalogue();
        catalogue_revision_ = std::hash<std::string>()(text);
        catalogue_->read(text);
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
    files_.emplace();
    std::error_code ignored;
    fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, ignored);
    for (std::size_t count = 0; entry != fs::end(entry) && count < scan_limit; entry.increment(ignored), ++count) {
        const Path& path = entry->path();
        if (path.filename().string().starts_with('.')) entry.disable_recursion_pending();
        else if ((is_prefab_path(path) || is_scene_path(path)) && entry->is_regular_file(ignored))
            files_->push_back(path);
    }
    std::ranges::sort(*files_);
    return *files_;
}

Project::Entry& Project::entry(const Path& file) {
    std::unique_ptr<Entry>& kept = entries_[file.string()];
    if (!kept) kept = std::make_unique<Entry>();
    return *kept;
}

Scene& Project::unresolved_scene(const Path& file) {
    if (Scene* open = workspace_.find_open(file)) return *open;
    Entry& kept = entry(file);
    if (!was_current(kept.read_at, workspace_.disk_revision())) {
        try {
            std::string bytes = read_file(file);
            if (!kept.closed || kept.closed->file().write() != bytes) {
                kept.closed = std::make_unique<Scene>(*this, file, JsonText::owning(std::move(bytes)));
            }
        } catch (const Error& error) {
            kept.closed.reset();
            kept.fault = fmt::format("{} cannot be read: {}", relative(file), error.what());
        }
    }
    if (!kept.closed) throw Error(kept.fault);
    return *kept.closed;
}

const Scene& Project::prefab_scene(const Path& file) {
    Scene& scene = unresolved_scene(file);
    scene.refresh();
    return scene;
}

void Project::visit(const Path& file, const std::function<void(const Scene&)>& visitor) {
    if (is_prefab_path(file) || workspace_.find_open(file)) return visitor(prefab_scene(file));
    Scene scene(*this, file, JsonText::owning(read_file(file)));
    scene.refresh();
    visitor(scene);
}

std::vector<PrefabListing> Project::prefabs() {
    std::vector<PrefabListing> all;
    for (const Path& file : files()) {
        if (!is_prefab_path(file)) continue;
        try {
            all.push_back(listing_of(unresolved_scene(file)));
        } catch (const Error& error) {
            all.push_back({file, bare_name(file), bare_name(file), "", error.what()});
        }
    }
    return all;
}

Path Project::locate(std::string_view id, std::string_view path) {
    if (!path.empty()) {
        std::string portable(path);
        std::ranges::replace(portable, '\\', '/');
        Path file = (root_ / portable).lexically_normal();
        if (is_prefab_path(file) && std::ranges::binary_search(files(), file)) return file;
    }
    if (!was_current(by_id_revision_, workspace_.revision())) {
        by_id_.clear();
        for (PrefabListing& listing : prefabs()) by_id_.emplace(std::move(listing.id), std::move(listing.file));
    }
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? Path() : found->second;
}

Path Project::locate_or_fail(std::string_view id_or_path) {
    if (locate(id_or_path, id_or_path).empty()) workspace_.disk_changed();
    Path file = locate(id_or_path, id_or_path);
    if (file.empty() && !id_or_path.empty()) file = locate({}, fs::absolute(id_or_path).string());
    if (file.empty()) fail("The project in {} has no prefab '{}'", root_.string(), id_or_path);
    return file;
}

FoundPrefab Project::prefab(const Path& file) {
    Entry& kept = entry(file);
    if (kept.resolving) return {nullptr, fmt::format("A prefab contains itself: {}", relative(file))};
    if (depth_ > nesting_limit) throw TooDeep();
    kept.resolving = true;
    ++depth_;
    bool too_deep = false;
    try {
        const Scene& scene = prefab_scene(file);
        if (!was_current(kept.found_from, scene.revision())) kept.found = flatten(scene);
    } catch (const TooDeep&) {
        too_deep = true;
        kept.found = {nullptr, fmt::format("Prefabs are nested more than {} deep", nesting_limit)};
    } catch (const std::exception& error) {
        kept.found = {nullptr, error.what()};
    }
    if (!kept.found.prefab) kept.found_from = 0;
    kept.resolving = false;
    if (--depth_ > 0 && too_deep) throw TooDeep();
    return kept.found;
}

const std::vector<Path>& Project::inner_prefabs(const Path& file) {
    Entry& kept = entry(file);
    if (was_current(kept.inner_at, workspace_.revision())) return kept.inner;
    kept.inner.clear();
    try {
        for (const Record* record : unresolved_scene(file).file().records()) {
            if (!record->uses_prefab()) continue;
            Path inner = locate(record->prefab_id, record->prefab_path());
            if (!inner.empty() && std::ranges::find(kept.inner, inner) == kept.inner.end())
                kept.inner.push_back(std::move(inner));
        }
    } catch (const Error&) {
        // What cannot be read contains nothing, and is reported where it is used.
    }
    return kept.inner;
}

std::string Project::cycle(const Path& outer, const Path& inner) {
    struct Reached {
        const Path* file;
        std::size_t from;
    };
    std::vector<Reached> reached{{&inner, SIZE_MAX}};
    std::unordered_set<const Entry*> seen{&entry(inner)};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        if (*reached[next].file == outer) {
            std::string chain;
            for (std::size_t step = next; step != SIZE_MAX; step = reached[step].from) {
                chain.insert(0, " > " + listing_of(unresolved_scene(*reached[step].file)).id);
            }
            return listing_of(unresolved_scene(outer)).id + chain;
        }
        for (const Path& file : inner_prefabs(*reached[next].file)) {
            if (seen.insert(&entry(file)).second) reached.push_back({&file, next});
        }
    }
    return {};
}

void Project::refuse_cycle(const Path& outer, const Path& inner) {
    const std::string chain = inner.empty() ? "" : cycle(outer, inner);
    if (!chain.empty()) fail("A prefab cannot contain itself: {}", chain);
}

Project& Workspace::project_of(const Path& file) { return project_at(project_root_of(file)); }

Project& Workspace::project_at(const Path& root) {
    std::unique_ptr<Project>& project = projects_[root];
    if (!project) project = std::make_unique<Project>(*this, root);
    return *project;
}

void Workspace::open_many(const std::function<void()>& work) {
    opening_many_ = true;
    try {
        work();
    } catch (...) {
        opening_many_ = false;
        throw;
    }
    opening_many_ = false;
}

void Workspace::add_open(Scene& scene) {
    open_.push_back(&scene);
    if (!opening_many_) disk_changed();
    else if (scene.is_prefab()) prefab_changed();
}

void Workspace::remove_open(const Scene& scene) {
    std::erase(open_, &scene);
    disk_changed();
}

Scene* Workspace::find_open(const Path& file) const {
    const auto found = std::find_if(open_.rbegin(), open_.rend(),
                                    [&](const Scene* scene) { return scene->path().native() == file.native(); });
    return found == open_.rend() ? nullptr : *found;
}

} // namespace diorama::prefab
