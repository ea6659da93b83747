// What is wrong with a scene or prefab.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

struct Problem {
    bool is_error = false;
    std::string code; // "missing-parent"
    std::string message;
    Entity entity = no_entity;
};

// For one scene. After the first time it looks only at the entities that have changed.
class ProblemFinder {
public:
    std::vector<Problem> find(const Scene& scene);

private:
    void recheck(const Scene& scene, Entity entity);
    void check_playable(const Scene& scene, Entity entity, std::vector<Problem>& problems);

    std::map<Entity, std::vector<Problem>> by_entity_;
    std::map<std::string, bool> paths_found_;
    std::uint64_t revision_ = 0;
    std::uint64_t catalogue_revision_ = 0;
};

inline std::vector<Problem> find_problems(const Scene& scene) { return ProblemFinder().find(scene); }

inline constexpr const char* unplayable_ui = "a prefab's UITransform, which it reduces to a plain Transform";
bool stores_ui_transform(JsonNode record);
// What a gameData project's game cannot play in one stored record of the scene.
std::vector<std::string> unplayable_in(const Scene& scene, JsonNode record, bool parent_is_stored = false);

} // namespace diorama::prefab
