// Text reaches plugins and the settings as JSON, which must be UTF-8. A file's name need not be.
#pragma once

#include <diorama/kit/read_file.hpp>

namespace diorama::host {

bool is_utf8(std::string_view text);
// Throws an Error that says how to mend the name.
void require_utf8_name(const Path& path);

} // namespace diorama::host
