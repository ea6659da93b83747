#include "repair.hpp"

#include "mounts.hpp"
#include "pace.hpp"

namespace diorama::prefab {
namespace {

// Calls `visit` with each entity that stands for the node, and the path of the prefab's root in its instance.
void for_each_addressed(const Scene& scene, const Path& prefab, const OverrideAddress& address,
                        const std::function<void(Entity, const std::string& mount)>& visit) {
    Mounts mounts(scene.project(), prefab);
    Pace pace(scene.size());
    for (const Entity entity : scene.subtree()) {
        pace.step();
        if (scene.instance_root(entity) == no_entity || !scene.stored(entity)) continue;
        const auto node = mounts.node_of(scene, entity);
        if (node && (!address.node || *address.node == node->first)) visit(entity, node->second);
    }
}

} // namespace

std::size_t retarget_overrides(SceneEdit& edit, const Path& prefab, const OverrideAddress& from,
                               const OverrideAddress& to) {
    const Scene& scene = edit.scene();
    std::size_t count = 0;
    for_each_addressed(scene, prefab, from, [&](Entity entity, const std::string& mount) {
        Entity target = entity;
        if (to.node) {
            const std::string path = Mounts::joined(mount, *to.node);
            target = scene.at(Mounts::joined(scene.id(scene.instance_root(entity)), path));
        }
        const std::size_t moved = edit.retarget({entity, from.component, from.field}, {target, to.component, to.field});
        const bool moved_orphan =
            scene.role(entity) == Role::orphan && target != entity && from.component.empty() && from.field.empty();
        count += std::max<std::size_t>(moved, moved_orphan ? 1 : 0);
    });
    return count;
}

std::size_t drop_overrides(SceneEdit& edit, const Path& prefab, const OverrideAddress& which) {
    const Scene& scene = edit.scene();
    const bool is_named = !which.field.empty();
    std::size_t count = 0;
    for_each_addressed(scene, prefab, which, [&](Entity entity, const std::string&) {
        const std::vector<Override> overrides = scene.overrides(entity);
        if (scene.role(entity) == Role::orphan && which.component.empty() && !is_named) {
            edit.drop_orphan(entity);
            count += std::max<std::size_t>(overrides.size(), 1);
            return;
        }
        const PrefabNode* node = scene.node(entity);
        if (node && node->broken) return;
        for (const Override& override : overrides) {
            // A field that is named goes even if the catalogue knows it, so long as the prefab does not.
            const bool is_lost = override.lost || (is_named && override.kind == Override::Kind::field &&
                                                   !node->field(override.component, override.field));
            if (!is_lost || !override.matches(which.component, which.field)) continue;
            edit.reset(entity, override);
            ++count;
        }
    });
    return count;
}

} // namespace diorama::prefab
