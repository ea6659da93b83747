// A prefab with all that it nests or varies resolved. Its instances share it.
#pragma once

#include "part_change.hpp"
#include "wide_node.hpp"

namespace diorama::prefab {

struct NodeNames;

inline constexpr std::size_t nesting_limit = 256;
inline constexpr std::size_t prefab_node_limit = 100'000;
// From this many nodes on, a change to its tree is followed node by node.
inline constexpr std::size_t large_prefab_size = 32;
inline constexpr std::uint32_t no_node = UINT32_MAX;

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
    SharedParts parts; // null if any may have changed
    bool is_new_or_gone = false;
};

// Its nodes' values change in place, and so does the tree of a large one. Any other change makes a new one.
struct Prefab {
    const Path& file; // these two belong to its project
    std::string_view path_in_project;
    std::string id;
    std::string display_name;
    // By number: the root, and each after its parent. One that moves or goes stays here, for scenes that lag behind.
    std::vector<PrefabNode> nodes;
    // The numbers of those not gone, in the order of the tree, and the reverse. Empty while they are all, and in order.
    std::vector<std::uint32_t> order, positions;
    std::shared_ptr<NodeNames> names; // shared by versions that differ only in values
    bool has_ui = false;              // a node has a UITransform
    std::size_t nesting = 0;          // of prefabs below it
    std::set<std::string> faults;     // inner prefabs that are missing or contain themselves; nodes cut off from a root
    std::vector<ChangedNode> changes;

    const PrefabNode* find_node(std::string_view path) const;
    // A node's path and its aliases.
    std::vector<std::string_view> names_of(std::uint32_t number) const;
    std::size_t size() const { return order.empty() ? nodes.size() : order.size(); }
    bool has_children() const { return size() > 1; }
    const PrefabNode& at(std::size_t position) const { return nodes[order.empty() ? position : order[position]]; }
    std::uint32_t number_of(const PrefabNode& node) const { return static_cast<std::uint32_t>(&node - nodes.data()); }
    // no_node if it is gone.
    std::uint32_t position_of(std::uint32_t number) const { return order.empty() ? number : positions[number]; }
    std::vector<std::reference_wrapper<const PrefabNode>> in_order() const;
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

} // namespace diorama::prefab
