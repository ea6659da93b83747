// Which project a file belongs to, and which files are open.
#include "scene.hpp"

#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

namespace fs = std::filesystem;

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

} // namespace

bool holds_game(const Path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder / "gameData", ignored);
}

bool is_scene_path(const Path& path) { return has_extension(path, ".scene") || has_extension(path, ".scene.json"); }
bool is_prefab_path(const Path& path) { return has_extension(path, ".prefab.json") || has_extension(path, ".prefab"); }

std::string bare_name(const Path& path) { return (has_extension(path, ".json") ? path.stem() : path).stem().string(); }

Project& Workspace::project_of(const Path& file) {
    if (!opening_many_) return project_at(project_root_of(file));
    Project*& project = by_folder_[{file.parent_path(), is_prefab_path(file)}];
    if (!project) project = &project_at(project_root_of(file));
    return *project;
}

Project& Workspace::project_at(const Path& root) {
    std::unique_ptr<Project>& project = projects_[root];
    if (!project) project = std::make_unique<Project>(*this, root);
    return *project;
}

void Workspace::open_many(const std::function<void()>& work) {
    by_folder_.clear();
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
    open_[scene.path().native()].push_back(&scene);
    if (!opening_many_) disk_changed();
    else if (scene.is_prefab()) nesting_changed();
}

void Workspace::remove_open(const Scene& scene) {
    std::erase(open_[scene.path().native()], &scene);
    disk_changed();
}

Scene* Workspace::find_open(const Path& file) const {
    const auto found = open_.find(file.native());
    return found == open_.end() || found->second.empty() ? nullptr : found->second.back();
}

} // namespace diorama::prefab
