// Repairs the overrides that an edit of a prefab has left without a target.
#pragma once

#include "scene_edit.hpp"

namespace diorama::prefab {

// Names overrides by where they point in one prefab.
struct OverrideAddress {
    std::optional<std::string> node; // an id; empty for the root; nothing for any
    std::string component;           // empty for any
    std::string field;
};

// Both return how many overrides and orphans they changed. What `to` leaves out stays the same.
std::size_t retarget_overrides(SceneEdit& edit, const Path& prefab, const OverrideAddress& from,
                               const OverrideAddress& to);
// Drops only those that have no target.
std::size_t drop_overrides(SceneEdit& edit, const Path& prefab, const OverrideAddress& which);

} // namespace diorama::prefab
