// Merges tile layers and collision cell by cell, so that two people can paint one map.
#pragma once

#include "model/merge.hpp"

namespace diorama::prefab {

struct TileMerger {
    bool prefer_theirs = false;
    std::vector<Conflict> conflicts; // one for each layer, naming the first cell

    // Nothing unless the place holds a tile layer or collision that all three versions can decode.
    std::optional<Json> operator()(const Place& place, const Json& base, const Json& ours, const Json& theirs);
};

} // namespace diorama::prefab
