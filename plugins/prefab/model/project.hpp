// Projects, and the prefabs in them. Everything here belongs to one thread.
#pragma once

#include "catalogue.hpp"

#include <diorama/kit/read_file.hpp>

#include <functional>
#include <unordered_map>

namespace diorama::prefab {

class Scene;
class Workspace;

inline constexpr std::size_t nesting_limit = 256;
inline constexpr std::size_t prefab_node_limit = 100'000;
inline constexpr std::size_t entity_limit = 2'000'000;

// Told the fraction of a long job that is done. It may throw, which ends the job.
using OnProgress = std::function<void(double)>;

bool is_scene_path(const Path& path);
bool is_prefab_path(const Path& path);
// Without its extensions.
std::string bare_name(const Path& path);

struct PrefabNode {
    std::string path; // its id, after those of the inner instances that lead to it: "tower/helm0001"
    std::string name;
    std::string entity_id; // in the prefab's own file
    std::uint32_t parent = 0;
    int order = 0;
    bool active = true;
    bool broken = false;
    SharedComponents components;
    Look look;
    std::string sprite; // what `look` refers to
};

// A prefab with all that it nests or varies resolved. Its instances share it.
struct Prefab {
    Path file;
    std::string id;
    std::string display_name;
    std::string path_in_project;
    std::vector<PrefabNode> nodes; // parents first, from the root
    std::map<std::string, std::uint32_t, std::less<>> node_by_path;
    bool has_ui = false;             // a node has a UITransform
    std::size_t nesting = 0;         // of prefabs below it
    std::vector<std::string> faults; // inner prefabs that are missing or contain themselves

    const PrefabNode* find_node(std::string_view path) const;
    bool has_children() const { return nodes.size() > 1; }
};

// A prefab, or why there is none.
struct FoundPrefab {
    std::shared_ptr<const Prefab> prefab;
    std::string fault;
};

struct PrefabListing {
    Path file;
    std::string id;
    std::string display_name;
    std::string category;
    std::string fault; // if it cannot be read
};

class Project {
public:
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

    // By path from the root, or else by id. Empty if there is none.
    Path locate(std::string_view id, std::string_view path = {});
    // What a user typed: an id or a path. Throws if there is none.
    Path locate_or_fail(std::string_view id_or_path);
    FoundPrefab prefab(const Path& file);
    // A prefab's own tree, with unsaved edits. Valid until the workspace's revision changes. Throws if unreadable.
    const Scene& prefab_scene(const Path& file);
    // Lends any scene or prefab: the open one, or else one read for this call. Throws if it cannot be read.
    void visit(const Path& file, const std::function<void(const Scene&)>& visitor);
    // "a > b > a" if the prefab `outer` would come to contain itself by holding `inner`. Otherwise empty.
    std::string cycle(const Path& outer, const Path& inner);
    void refuse_cycle(const Path& outer, const Path& inner);

private:
    struct Entry;
    void notice_disk();
    Entry& entry(const Path& file);
    Scene& unresolved_scene(const Path& file);
    const std::vector<Path>& inner_prefabs(const Path& file);

    Workspace& workspace_;
    Path root_;
    bool is_game_;
    std::uint64_t disk_revision_ = 0;
    std::optional<Catalogue> catalogue_;
    std::string catalogue_fault_;
    std::uint64_t catalogue_revision_ = 0;
    std::optional<std::vector<Path>> files_;
    std::map<std::string, Path, std::less<>> by_id_;
    std::uint64_t by_id_revision_ = 0;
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
    void prefab_changed() { ++revision_; }
    void disk_changed() { disk_revision_ = ++revision_; }
    // Never the same twice.
    std::uint64_t next_stamp() { return ++stamp_; }

    // Opening a file looks at the disk again, except during `work`.
    void open_many(const std::function<void()>& work);
    void add_open(Scene& scene);
    void remove_open(const Scene& scene);
    Scene* find_open(const Path& file) const;

private:
    std::map<Path, std::unique_ptr<Project>> projects_;
    std::vector<Scene*> open_;
    std::uint64_t revision_ = 1;
    std::uint64_t disk_revision_ = 1;
    std::uint64_t stamp_ = 0;
    bool opening_many_ = false;
};

} // namespace diorama::prefab
