// The private tables of a Scene.
#pragma once

#include "scene.hpp"

#include <diorama/kit/error.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

namespace diorama::prefab {

// One way in which the file names a prefab. Instances reach their prefab through it, so an edit swaps one pointer.
struct Scene::Use {
    std::string id;
    std::string path;
    FoundPrefab found;
    std::size_t followed = 0; // of the changes to that prefab
    mutable boost::unordered_flat_set<Record*> heads;
    Project::Entry* entry = nullptr; // where it was last found
    std::uint64_t located_at = 0;    // a nesting revision
};

// Where an instance's parts are, once it is searched for an orphan or they are no longer a run in its prefab's order.
struct Scene::PartIndex {
    struct ByRank {
        bool operator()(const Record* a, const Record* b) const { return a->rank < b->rank; }
    };

    std::vector<Entity> by_node;
    std::multimap<std::string, Entity, std::less<>> orphans; // by their paths
    std::optional<int> last_order;                           // by which they were last hung
    // Of its expanded children, once they are asked for.
    std::set<Record*, ByRank> records;
    std::map<std::string, std::set<Record*, ByRank>, std::less<>> by_parent_id;
    std::optional<bool> has_single_parts;
};

struct Scene::Tables {
    struct ById {
        using is_transparent = void;
        static std::string_view id(std::string_view text) { return text; }
        static std::string_view id(const Record* record) { return record->id; }
        template <class Key>
        std::size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()(id(key));
        }
        template <class Key, class Other>
        bool operator()(const Key& a, const Other& b) const {
            return id(a) == id(b);
        }
    };

    boost::unordered_flat_set<Record*, ById, ById> by_id;
    std::map<std::pair<std::string_view, std::string_view>, std::unique_ptr<Use>> uses;
    Use too_large;
    std::map<std::uint32_t, std::vector<Entity>> free_runs; // by length
    std::vector<Entity> unsorted;                           // parents
    std::size_t steps_left = 0;                             // for finding places among siblings
    std::vector<Record*> chain;
    boost::unordered_flat_set<const Record*> in_cycles; // heads that are, or were, in a cycle of several
    std::unordered_map<const Record*, PartIndex> indexes;
    bool logging = false;
    bool growing = false;
};

// Two projects may disagree on what a prefab holds, and so lead back to a tree that is half grown.
class Growing {
public:
    explicit Growing(bool& flag) : flag_(flag) {
        if (std::exchange(flag_, true)) fail("A prefab contains itself");
    }
    Growing(const Growing&) = delete;
    Growing& operator=(const Growing&) = delete;
    ~Growing() { flag_ = false; }

private:
    bool& flag_;
};

// The number of one of a prefab's nodes, or no_node. The root is not its own child.
std::uint32_t child_number(const Prefab* prefab, std::string_view path);
// The first members of a record's "childOverrides" with each key that names no child.
std::vector<JsonNode> orphan_entries(const Record& record, const Prefab* prefab);
// Of the last child of its root, which the orphans of a compact instance follow.
int last_order(const Prefab* prefab);
// The same for an id and for the ids of compact children that start with it.
inline std::size_t key_of_id(std::string_view id) { return std::hash<std::string_view>()(id.substr(0, id.find('/'))); }

} // namespace diorama::prefab
