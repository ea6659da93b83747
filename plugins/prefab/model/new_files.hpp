// The texts of new scenes and prefabs.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

// The text of a scene of records such as copy_entities gives.
std::string scene_holding(const JsonArray& records);

struct Capture {
    Path file;
    std::string id;
    std::string display_name;
    std::string category;
    bool nest = false;      // inner instances stay instances, instead of being baked
    bool at_origin = false; // the root leaves its position behind
};
// The text of a prefab that holds the entity and all below it. Throws if it would contain itself.
// `nodes` gets the id that each entity has there.
std::string capture_prefab(const Scene& scene, Entity entity, const Capture& capture, NewIds& nodes);
// Throws, naming the chain, if the scene saved as this prefab would contain itself.
void refuse_cycles(const Scene& scene, const Path& prefab_file);

std::string blank_scene(std::string_view name);
std::string blank_prefab(std::string_view name);
std::string blank_variant(Project& project, const Path& base, const Capture& capture);
// "Guard Tower" gives "guard_tower".
std::string prefab_id_from(std::string_view name);

} // namespace diorama::prefab
