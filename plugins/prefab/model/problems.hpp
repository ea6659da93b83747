// What is wrong with a scene or prefab.
#pragma once

#include "scene.hpp"

#include <set>

namespace diorama::prefab {

struct Problem {
    bool is_error = false;
    std::string code; // "missing-parent"
    std::string message;
    Entity entity = no_entity;
};

// For one scene. After the first time it looks only at the entities that have changed, and of a long one
// that had no problem only at the changed parts.
class ProblemFinder {
public:
    std::vector<Problem> find(const Scene& scene, std::size_t limit = SIZE_MAX);
    // How many the last call found past its limit.
    std::size_t left_out() const { return left_out_; }

private:
    void catch_up(const Scene& scene);
    bool stays_sound(const Scene& scene, Entity entity, std::uint64_t since) const;
    void recheck(const Scene& scene, Entity entity);
    void check_playable(const Scene& scene, Entity entity, std::vector<Problem>& problems);

    std::map<Entity, std::vector<Problem>> by_entity_;
    std::map<std::string, bool> paths_found_;
    std::size_t count_ = 0; // in by_entity_
    std::set<Entity> with_broken_prefab_;
    std::size_t left_out_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t catalogue_revision_ = 0;
};

inline std::vector<Problem> find_problems(const Scene& scene) { return ProblemFinder().find(scene); }

} // namespace diorama::prefab
