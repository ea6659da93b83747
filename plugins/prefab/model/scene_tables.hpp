// The private tables of a Scene.
#pragma once

#include "file_change.hpp"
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

    // By their paths, then those that are records by rank, then the one that is an entry.
    struct Orphan {
        using Key = std::pair<std::string_view, std::uint64_t>;
        std::string path;
        const Record* record;

        static Key key(std::string_view path, const Record* record) {
            return {path, record ? record->rank : UINT64_MAX};
        }
        operator Key() const { return key(path, record); }
    };
    struct ByOrphanKey : std::less<Orphan::Key> {
        using is_transparent = void;
    };

    Entity last_orphan(std::string_view path) const {
        auto found = orphans.upper_bound(Orphan::key(path, nullptr));
        return found != orphans.begin() && (--found)->first.path == path ? found->second : no_entity;
    }

    // What leads to one of `records` in its root's list.
    Record*& link_to(Record& child) const {
        const auto place = records.find(&child);
        return (place == records.begin() ? child.links.root : *std::prev(place))->links.next_child;
    }

    std::vector<Entity> by_node;
    std::map<Orphan, Entity, ByOrphanKey> orphans;
    std::optional<int> last_order; // by which they were last hung
    // Of its expanded children, once they are asked for.
    std::set<Record*, ByRank> records;
    std::map<std::string, std::set<Record*, ByRank>, std::less<>> by_parent_id;
};

// The records that a change rewrites.
struct Scene::Affected {
    std::vector<Record*> reshaped;
    std::vector<FileChange::Rewrite> revalued;
    std::vector<Record*> moved; // of the revalued
};

// What a change has taken out of the tree, and must put back.
struct Scene::Regrowth {
    std::vector<Record*> waiting; // uprooted
    std::vector<Record*> loose;
    std::vector<std::pair<Record*, std::uint32_t>> vacant; // instances, and their nodes that may take another record
    std::vector<std::string> freed_ids;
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
    std::unordered_map<const Record*, Record*> next_in_cycle; // of the heads in cycles of several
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
// Absent unless it is an instance's root that has them. Its members are the entries.
JsonNode child_overrides(const Record& record);
// The last entries with each key that names no child.
std::vector<JsonNode> orphan_entries(const Record& record, const Prefab* prefab);
// Of the last child of its root, which the orphans of a compact instance follow.
int last_order(const Prefab* prefab);
inline bool is_uprooted(const Record* record) { return record->links.entity == no_entity; }
inline std::string composed_id(const Record& root, std::string_view path) {
    return fmt::format("{}/{}", root.id, path);
}

// Stored children are mostly in the prefab's order, which spares a search.
struct ChildNumbers {
    const Prefab* prefab;
    std::uint32_t next = 1; // a position

    std::uint32_t of(std::string_view path) {
        const bool is_next = prefab && next < prefab->size() && prefab->at(next).path == path;
        const std::uint32_t number = is_next ? prefab->number_of(prefab->at(next)) : child_number(prefab, path);
        if (number != no_node) next = prefab->position_of(number) + 1;
        return number;
    }
};

} // namespace diorama::prefab
