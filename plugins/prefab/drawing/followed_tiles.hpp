// Decoded tiles and collision, which follow their text at the cost of the chunks that change.
#pragma once

#include "chunk_directory.hpp"

namespace diorama::prefab {

// Both return the cells that may differ, which are `everywhere` unless the settings are the same and the palette has at
// most grown. The first throws an Error if the text is damaged.
Box follow_tilemap(Tilemap& map, ChunkDirectory& directory, std::string_view text, const TextMark& mark);
Box replace_tilemap(Tilemap& map, Tilemap fresh);

class FollowedCollision {
public:
    void follow(JsonNode stored, const TextMark& mark);

    // Empty if it is damaged, and then `problem` says how.
    const CollisionMap& map() const { return map_; }
    const std::string& problem() const { return problem_; }

private:
    TextMark mark_;
    ChunkDirectory directory_{ChunkDirectory::Of::collision};
    CollisionMap map_;
    std::string problem_;
};

} // namespace diorama::prefab
