#pragma once

#include "scene.hpp"

#include <diorama/kit/error.hpp>

#include <set>

namespace diorama::prefab {

// Where one prefab lies inside others: the paths of its roots, of which the outer prefab's own is empty.
class Mounts {
public:
    Mounts(Project& project, Path target) : project_(project), target_(std::move(target)) {}

    using Paths = std::set<std::string, std::less<>>;

    const Paths& in(const Prefab* outer) {
        const auto [found, is_new] = known_.try_emplace(outer);
        Paths& paths = found->second;
        if (!is_new || !outer) return paths;
        if (outer->file == target_) return paths = {""};
        if (outer->nesting == 0) return paths;
        const Scene& scene = project_.prefab_scene(outer->file);
        const Entity root = scene.prefab_root();
        for (const Record* record : scene.file().records()) {
            if (!record->is_instance_root()) continue;
            const Entity instance = record->links.entity;
            for (const std::string& inner : in(scene.prefab(instance)))
                paths.insert(joined(instance == root ? "" : scene.id(instance), inner));
        }
        return paths;
    }

    // The node of the target that an entity stands for, and the path of that target's root.
    std::optional<std::pair<std::string, std::string>> node_of(const Scene& scene, Entity entity) {
        const std::string_view path = scene.node_id(entity);
        const std::optional<std::string_view> mount = mount_of(in(scene.prefab(entity)), path);
        if (!mount) return {};
        return std::pair(std::string(below(*mount, path)), std::string(*mount));
    }

    // The one of `paths` that a node lies in.
    static std::optional<std::string_view> mount_of(const Paths& paths, std::string_view path) {
        if (paths.empty()) return {};
        std::string_view mount = path;
        while (!paths.contains(mount)) {
            if (mount.empty()) return {};
            const std::size_t slash = mount.rfind('/');
            mount = mount.substr(0, slash == std::string_view::npos ? 0 : slash);
        }
        return mount;
    }

    // What follows the mount in a path that lies in it.
    static std::string_view below(std::string_view mount, std::string_view path) {
        return path.substr(mount.empty() ? 0 : std::min(mount.size() + 1, path.size()));
    }

    static std::string joined(std::string_view outer, std::string_view inner) {
        return fmt::format("{}{}{}", outer, outer.empty() || inner.empty() ? "" : "/", inner);
    }

private:
    Project& project_;
    Path target_;
    std::map<const Prefab*, Paths> known_;
};

} // namespace diorama::prefab
