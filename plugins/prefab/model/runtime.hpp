// The objects that a game gets when it loads a scene.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct RuntimeReference {
    struct Target {
        std::uint32_t object = 0;
        std::uint32_t component = 0;
    };
    std::uint32_t component = 0; // the one that refers
    std::string field;
    std::vector<Target> targets; // empty if nothing was found
};

struct RuntimeObject {
    std::string id;
    std::string name;
    std::uint32_t parent = no_entity; // a position in `objects`
    std::uint32_t depth = 0;
    bool active = true;
    bool active_in_hierarchy = true;
    Pose world;
    SharedComponents components;
    std::vector<RuntimeReference> references;
};

// Owns all that it holds, so it outlives the scene.
struct RuntimeScene {
    std::vector<RuntimeObject> objects; // parents first; broken entities are left out
    std::vector<std::string> warnings;
};

RuntimeScene load_runtime(const Scene& scene);

} // namespace diorama::prefab
