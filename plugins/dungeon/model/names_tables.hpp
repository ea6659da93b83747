// The long tables behind names.hpp.
#pragma once

#include "names.hpp"

namespace diorama::dungeon::names {

std::span<const Entry> object_entries();
std::span<const Entry> sprite_entries();
std::span<const Entry> door_entries();

} // namespace diorama::dungeon::names
