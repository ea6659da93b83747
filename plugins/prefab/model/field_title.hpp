#pragma once

#include <string>
#include <string_view>

namespace diorama::prefab {

// "tintColor" gives "Tint Color".
std::string field_title(std::string_view name);

} // namespace diorama::prefab
