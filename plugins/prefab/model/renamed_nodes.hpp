// Keeps the files that use a prefab pointing at its nodes when their paths change.
#pragma once

#include "scene_edit.hpp"

namespace diorama::prefab {

// Both take the nodes' new paths by their old ones, and return how much they changed. The second reads the result of
// the first.
std::size_t rename_stored_nodes(SceneEdit& edit, const Path& prefab, const NewIds& paths);
std::size_t rename_nodes_in_fields(SceneEdit& edit, const Path& prefab, const NewIds& paths);

} // namespace diorama::prefab
