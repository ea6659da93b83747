#pragma once

#include <diorama/kit/json.hpp>

namespace diorama::host {

// A result as indented text for a person, with lists of flat records as tables.
std::string readable(const Json& result);

} // namespace diorama::host
