// Slicing as an undo step of a scene. The metadata is no document, so the step writes it at once, either way.
#pragma once

#include "model/project.hpp"

namespace diorama::prefab {

// Empty if there is no such file.
std::string read_metadata(const Path& file);
// Empty text stands for no file.
std::string sheet_step(const Project& project, const Path& file, std::string_view from, std::string_view to);
inline bool is_sheet_step(std::string_view change) { return change.starts_with('S'); }
// Leaves the file alone unless it holds what the step starts from, so replaying a step does no harm.
void apply_sheet_step(Project& project, std::string_view change);

} // namespace diorama::prefab
