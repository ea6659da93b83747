// Fields that hold an entity's id, and so must change when that does.
#pragma once

#include "scene_edit.hpp"

namespace diorama::prefab {

struct IdField {
    std::string entity;
    std::string component;
    std::string field;
    Json value;
};

// What an id becomes in the fields of `holder`, or nothing if it stays.
using NewIdIn = std::function<std::string(Entity holder, std::string_view id)>;

// The fields of these entities that hold such an id, at any depth, as they should become. `entity` is a new id too.
// An id looks like any other text, so only what is known to be something else is passed over.
std::vector<IdField> redirected_fields(const Scene& scene, std::span<const Entity> holders, const NewIdIn& new_id,
                                       bool are_all_holders = false);
// Passes over the fields of entities that are gone.
void set_fields(SceneEdit& edit, std::span<const IdField> fields);

} // namespace diorama::prefab
