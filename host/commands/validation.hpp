#pragma once

#include <diorama/kit/json.hpp>
#include <diorama/kit/read_file.hpp>

namespace diorama::host {

// Tries a plugin as the host would use it: {"id", "commands", "panels", "kinds", "problems"}.
JsonObject validate_plugin(const Path& file);

} // namespace diorama::host
