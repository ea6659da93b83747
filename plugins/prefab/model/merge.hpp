// Comparing and merging files by entity and field, whatever their layout. Neither needs the prefabs to be found.
#pragma once

#include "scene.hpp"

namespace diorama::prefab {

// Each part is empty if the place is the whole of what comes before it. With no entity, it is a member of the file.
struct Place {
    std::string entity;
    std::string name;
    std::string component;
    std::string field;

    // "Helmet (abc3): SpriteRenderer.zIndex"
    std::string label() const;
};

// A value is null where it is absent.
struct Difference {
    Place place;
    Json before, after;
};

struct Conflict {
    Place place;
    std::string reason;
    Json base, ours, theirs;
};

struct Merged {
    std::string text; // ours, with their changes spliced in
    std::vector<Conflict> conflicts;
};

struct MergeOptions {
    bool prefer_theirs = false;
    // Tries to merge a value that packs many things, such as a tile layer, when both sides have changed it.
    std::function<std::optional<Json>(const Place&, const Json& base, const Json& ours, const Json& theirs)>
        merge_packed;
};

std::vector<Difference> diff(const Scene& before, const Scene& after);
// A conflict keeps our value, or theirs if preferred. An entity that one side deleted and the other changed is kept.
Merged merge(const Scene& base, const Scene& ours, const Scene& theirs, const MergeOptions& options = {});

} // namespace diorama::prefab
