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

std::vector<Problem> find_problems(const Scene& scene);

// What a gameData project's game cannot play in one stored record of the scene.
std::vector<std::string> unplayable_in(const Scene& scene, JsonNode record, bool parent_is_stored = false);

} // namespace diorama::prefab
