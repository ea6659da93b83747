// A prefab with all that it nests or varies resolved. Its instances share it.
#pragma once

#include "part_change.hpp"
#include "wide_node.hpp"

namespace diorama::prefab {

struct NodeNames;

inline constexpr std::size_t nesting_limit = 256;
inline constexpr std::size_t prefab_node_limit = 100'000;

struct PrefabNode {
    std::string_view path;      // its id, after those of the inner instances that lead to it: "tower/helm0001"
    std::string_view entity_id; // in the prefab's own file
    Entity entity = no_entity;  // in the scene of that file
    std::uint32_t parent = 0;
    int order = 0;

    std::string name;
    bool active = true;
    bool broken = false;
    SharedComponents narrow; // it has one of these two
    std::shared_ptr<WideNode> wide;
    Look look;
    std::shared_ptr<const std::string> sprite; // what `look` refers to
    std::uint64_t resolved_at = 0;             // the revision of its prefab's scene
    std::uint64_t inner_resolved_at = 0;       // the same, of the inner node that it stands for

    const SharedComponents& components() const { return wide ? wide->components() : narrow; }
    // As find_component and find_field. The component has at least the chosen fields.
    const Component* component(std::string_view type, FieldChoice fields) const;
    const Json* field(std::string_view type, std::string_view name) const;
    std::size_t count_of(std::string_view type) const;
};

struct ChangedNode {
    std::uint32_t node;
    SharedPartChange parts; // null if any may have changed
};

// Its nodes' values change in place. Any other change makes a new one.
struct Prefab {
    const Path& file; // these two belong to its project
    std::string_view path_in_project;
    std::string id;
    std::string display_name;
    std::vector<PrefabNode> nodes;    // parents first, from the root
    std::shared_ptr<NodeNames> names; // shared by versions that differ only in values
    bool has_ui = false;              // a node has a UITransform
    std::size_t nesting = 0;          // of prefabs below it
    std::vector<std::string> faults;  // inner prefabs that are missing or contain themselves
    std::vector<ChangedNode> changes;

    const PrefabNode* find_node(std::string_view path) const;
    bool has_children() const { return nodes.size() > 1; }
};

// Whether instances of the two have the same tree. Either may be null.
bool same_shape(const Prefab* a, const Prefab* b);

// A prefab, or why there is none.
struct FoundPrefab {
    std::shared_ptr<const Prefab> prefab;
    std::string fault;

    std::size_t change_count() const { return prefab ? prefab->changes.size() : 0; }
};

struct PrefabListing {
    Path file;
    std::string id;
    std::string display_name;
    std::string category;
    std::string fault; // if it cannot be read
};

PrefabListing listing_of(const Path& file, JsonNode top);
PrefabListing listing_of(const Scene& scene);

struct NodeNumbers {
    std::vector<std::uint32_t> by_entity;
    std::vector<std::uint32_t> by_record; // by position in the file
};

// Resolves one prefab's scene again and again, keeping the nodes that an edit left alone.
class Flattener {
public:
    Flattener(Path file, std::string path_in_project)
        : file_(std::move(file)), path_in_project_(std::move(path_in_project)) {}

    const Path& file() const { return file_; }
    const std::string& path_in_project() const { return path_in_project_; }
    const FoundPrefab& flatten(const Scene& scene);

private:
    bool change_in_place(const Scene& scene);
    std::shared_ptr<Prefab> next_version(const Scene& scene, NodeNumbers& numbers) const;

    Path file_;
    std::string path_in_project_;
    FoundPrefab found_;
    Prefab* latest_ = nullptr; // the same
    const Scene* scene_ = nullptr;
    std::uint64_t revision_ = 0;
    NodeNumbers numbers_;
};

} // namespace diorama::prefab
