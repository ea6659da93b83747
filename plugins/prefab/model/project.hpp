// Projects, and the prefabs in them. Everything here belongs to one thread.
#pragma once

#include "catalogue.hpp"
#include "prefab.hpp"

#include <diorama/kit/parallel.hpp>

#include <functional>
#include <unordered_map>

namespace diorama::prefab {

class Workspace;

inline constexpr std::size_t entity_limit = 2'000'000;
inline constexpr std::size_t side_file_limit = 16 << 20; // of the catalogue, and of a sheet's metadata

// Whether it is the folder of a gameData project.
bool holds_game(const Path& folder);
bool is_scene_path(const Path& path);
bool is_prefab_path(const Path& path);
// Without its extensions.
std::string bare_name(const Path& path);

class Project {
public:
    // What is known of one prefab file. It lasts as long as the project.
    struct Entry;

    Project(Workspace& workspace, Path root);
    ~Project();

    Workspace& workspace() const { return workspace_; }
    const Path& root() const { return root_; }
    // It holds gameData, whose game plays only compact instances of prefabs that nest nothing.
    bool is_game() const { return is_game_; }
    Path assets_folder() const { return is_game_ ? root_ / "gameData" / "assets" : root_; }
    Path prefab_folder() const { return assets_folder() / "prefabs"; }
    Path catalogue_file() const { return (is_game_ ? root_ / "gameData" : root_) / catalogue_file_name; }
    std::string relative(const Path& file) const { return file.lexically_relative(root_).generic_string(); }

    const Catalogue& catalogue();
    // Changes when its text does.
    std::uint64_t catalogue_revision();
    // Empty unless the catalogue file cannot be read.
    const std::string& catalogue_fault();
    // Scenes and prefabs, in path order.
    const std::vector<Path>& files();
    std::vector<PrefabListing> prefabs();

    // By path from the root, or else by id. Empty if there is none. Valid until the workspace's ids change.
    const Path& locate(std::string_view id, std::string_view path = {});
    // What a user typed: an id or a path. Throws if there is none.
    Path locate_or_fail(std::string_view id_or_path);
    Entry& entry(const Path& file);
    FoundPrefab prefab(Entry& kept);
    FoundPrefab prefab(const Path& file) { return prefab(entry(file)); }
    // A prefab's own tree, with unsaved edits. Valid until the workspace's revision changes. Throws if unreadable.
    const Scene& prefab_scene(const Path& file);
    // Lends any scene or prefab: the open one, or else one read for this call. Throws if it cannot be read.
    void visit(const Path& file, const std::function<void(const Scene&)>& visitor);
    // "a > b > a" if the prefab `outer` would come to contain itself by holding `inner`. Otherwise empty.
    std::string cycle(const Path& outer, const Path& inner);
    void refuse_cycle(const Path& outer, const Path& inner);

private:
    void notice_disk();
    Scene* open_scene(Entry& prefab);
    void read_closed(Entry& prefab);
    PrefabListing listing(Entry& prefab);
    Scene& unresolved_scene(Entry& prefab);
    const std::vector<Entry*>& inner_prefabs(Entry& prefab);
    std::size_t height(Entry& prefab);

    Workspace& workspace_;
    Path root_;
    bool is_game_;
    std::uint64_t disk_revision_ = 0;
    std::optional<Catalogue> catalogue_;
    std::string catalogue_fault_;
    std::uint64_t catalogue_revision_ = 0;
    std::optional<std::vector<Path>> files_;
    std::map<std::string, const Path*, std::less<>> by_id_;
    std::uint64_t by_id_revision_ = 0;
    std::map<std::string, Path, std::less<>> by_path_; // as written; empty for those that lead to no prefab
    std::unordered_map<std::string, std::unique_ptr<Entry>> entries_;
    std::size_t depth_ = 0;
};

// The open scenes and prefabs, which take the place of their files in every project.
class Workspace {
public:
    Project& project_of(const Path& file);
    Project& project_at(const Path& root);
    // Grows whenever a prefab may have changed.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t disk_revision() const { return disk_revision_; }
    // The revision at which a prefab's id or file may last have changed.
    std::uint64_t ids_revision() const { return ids_revision_; }
    // The same, or which prefabs one holds.
    std::uint64_t nesting_revision() const { return nesting_revision_; }
    void prefab_changed() { ++revision_; }
    void nesting_changed() { nesting_revision_ = ++revision_; }
    void prefab_id_changed() { ids_revision_ = nesting_revision_ = ++revision_; }
    void disk_changed() { disk_revision_ = ids_revision_ = nesting_revision_ = ++revision_; }
    // Never the same twice.
    std::uint64_t next_stamp() { return ++stamp_; }

    // Opening a file looks at the disk again, except during `work`.
    void open_many(const std::function<void()>& work);
    void add_open(Scene& scene);
    void remove_open(const Scene& scene);
    Scene* find_open(const Path& file) const;
    Disposal& disposal() { return disposal_; }

private:
    Disposal disposal_;
    std::map<Path, std::unique_ptr<Project>> projects_;
    std::unordered_map<std::string, std::vector<Scene*>> open_; // a file is open twice while it is reloaded
    std::map<std::pair<Path, bool>, Project*> by_folder_;       // while opening many; true for prefabs
    std::uint64_t revision_ = 1;
    std::uint64_t disk_revision_ = 1;
    std::uint64_t ids_revision_ = 1;
    std::uint64_t nesting_revision_ = 1;
    std::uint64_t stamp_ = 0;
    bool opening_many_ = false;
};

} // namespace diorama::prefab
