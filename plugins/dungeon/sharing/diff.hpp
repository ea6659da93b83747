// What differs between two ROMs, as things and not as bytes.
#pragma once

#include "model/dungeon.hpp"

#include <diorama/kit/json.hpp>

namespace diorama::dungeon {

// Each is {"place", "part", "change"} and, as fits, "from" and "to". A change is added, removed, changed or reordered.
JsonArray differences(const Dungeon& base, const Dungeon& changed);

} // namespace diorama::dungeon
