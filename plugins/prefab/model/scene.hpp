// A scene or a prefab as a tree of entities, with its instances resolved against their prefabs.
#pragma once

#include "project.hpp"
#include "scene_file.hpp"

#include <span>

namespace diorama::prefab {

class FileChange;

// By the old ones.
using NewIds = std::unordered_map<std::string, std::string>;

enum class Role : std::uint8_t {
    unused, // a free number
    plain,
    instance, // the root of one
    child,    // a node of an instance; locked in its place
    orphan,   // stored for a node that the prefab does not have, and kept
};

// How instances are stored: a record for each node, or one for the root that holds "childOverrides".
enum class Form : std::uint8_t { expanded, compact };

struct Override {
    enum class Kind : std::uint8_t { field, name, active, added_component, removed_component };
    Kind kind = Kind::field;
    std::string component;
    std::string field;
    Json value;
    Json default_value;
    bool lost = false; // the prefab has no such node, component or field

    // An empty name matches all.
    bool matches(std::string_view type, std::string_view name) const {
        return (type.empty() || same_type(component, type)) && (name.empty() || field == name);
    }
    // "SpriteRenderer.zIndex"
    std::string label() const {
        return std::string(short_type(component)) + (component.empty() || field.empty() ? "" : ".") + field;
    }
};

// An override as it stands in the text.
struct StoredOverride {
    Override::Kind kind;
    std::string_view component, field;
    JsonNode value;
};

struct FoundComponent : Component {
    std::size_t position = 0; // in the entity's own list, unless it is inherited
    bool is_first = true;     // of its type
};

struct TreeFault {
    enum class Kind : std::uint8_t { duplicate_id, missing_parent, parent_cycle, stray_child };
    using Key = std::tuple<Kind, std::string_view, std::uint64_t>;
    Kind kind;
    Record* record;

    // The one that it depends on.
    std::string_view id() const { return kind == Kind::duplicate_id ? record->id : record->parent_id; }
    operator Key() const { return {kind, id(), record->rank}; }
};

struct ByFaultKey : std::less<TreeFault::Key> {
    using is_transparent = void;
};
using TreeFaults = std::set<TreeFault, ByFaultKey>;

// An Entity is a number below slot_count(). It holds until structure_revision() changes; ids hold for good.
class Scene {
public:
    // Reads the file. Call refresh() before reading the tree.
    Scene(Project& project, Path path, JsonText text);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    // Catches up with the prefabs. Free if none has changed. If it is cancelled, there is no tree until the next call.
    void refresh();
    bool has_tree() const { return prefabs_seen_ != 0; }
    // Whether it has yet to follow a change that has been made to one of its prefabs in place.
    bool lags_behind() const;
    // Either half of an edit's change. Applies it whole, or throws and changes nothing. If it is cancelled, there may
    // be no tree until refresh().
    void apply(std::string_view change);

    Project& project() const { return project_; }
    const Path& path() const { return path_; }
    bool is_prefab() const { return is_prefab_; }
    const SceneFile& file() const { return file_; }
    JsonNode top() const { return file_.top(); }
    // That of its instances, or the one that its first will take.
    Form form() const;

    // Grows with every change, to a prefab too. No two scenes share a revision.
    std::uint64_t revision() const { return revision_; }
    // The revision at which entities, parents or order last changed.
    std::uint64_t structure_revision() const { return structure_revision_; }
    // The revision at which its own text last changed.
    std::uint64_t text_revision() const { return text_revision_; }
    // The revision at which one of its prefabs last gave way to a new one.
    std::uint64_t prefabs_revision() const { return prefabs_revision_; }
    // The entities whose values changed after a revision, and the numbers that were freed, taken or given another
    // parent, with repeats. Nothing if any may have.
    std::optional<std::vector<Entity>> touched_since(std::uint64_t revision) const;
    // Only those freed, taken or moved.
    std::optional<std::vector<Entity>> placed_since(std::uint64_t revision) const;
    // What changed in some of those that are touched. Nothing unless each change is recent, and is to a few parts of a
    // long entity.
    std::optional<Parts> parts_since(std::uint64_t revision, const std::function<bool(Entity)>& concerns) const;

    std::size_t size() const { return size_; }
    std::size_t slot_count() const { return slots_.size(); }
    Role role(Entity entity) const { return slots_[entity].role; }
    // These give no_entity if there is none. The children of no_entity are the top level.
    Entity parent(Entity entity) const { return slots_[entity].parent; }
    Entity first_child(Entity entity) const { return slot_or_top(entity).first_child; }
    Entity last_child(Entity entity) const { return slot_or_top(entity).last_child; }
    Entity next_sibling(Entity entity) const { return slots_[entity].next; }
    Entity previous_sibling(Entity entity) const { return slots_[entity].previous; }
    // Parents first, without leaving `within`.
    Entity next_in_tree(Entity entity, Entity within = no_entity) const;
    std::vector<Entity> children(Entity entity) const;
    // The entity and all below it, parents first. Of no_entity: the whole scene.
    std::vector<Entity> subtree(Entity entity = no_entity) const;
    // Those that are not below another of them, in the order of the tree.
    std::vector<Entity> outermost(std::span<const Entity> entities) const;

    // Unique: where the file's id is missing or repeated, "#POSITION" follows it.
    std::string id(Entity entity) const;
    Entity find(std::string_view id) const;
    // Throws if there is none.
    Entity at(std::string_view id) const;
    // These give null if there is none. The second finds the root "a" for "a/helmet".
    Record* find_record(std::string_view id) const;
    Record* find_instance_by_prefix(std::string_view id) const;
    std::string_view name(Entity entity) const;
    // What users are shown for it.
    std::string_view title(Entity entity) const { return name(entity).empty() ? "Unnamed" : name(entity); }
    bool active(Entity entity) const;
    int order(Entity entity) const { return slots_[entity].order; }
    // A prefab's first node without a parent, or no_entity.
    Entity prefab_root() const;
    // Its prefab or its node is missing.
    bool broken(Entity entity) const;
    bool locked(Entity entity) const { return role(entity) == Role::child; }

    // The root of the instance that it is part of, or no_entity.
    Entity instance_root(Entity entity) const;
    // Its parts are its root, its children and its orphans. Of a plain entity: one.
    std::uint32_t instance_size(Entity root) const { return slots_[root].head->links.entity_count; }
    // In the order of the tree. Any entity but an instance's root is its own only part.
    std::vector<Entity> parts(Entity root) const;
    // It stops once `take` returns false, and then returns false.
    bool for_each_part(Entity root, const std::function<bool(Entity)>& take) const;
    // The one that stands for a node, by its number.
    Entity part(Entity root, std::uint32_t node) const;
    // The last of the records that an instance is stored in.
    const Record& last_record(Entity root) const;
    // Those of them that name a stored part as their parent.
    std::vector<const Record*> records_below(Entity part) const;
    // Null if plain or missing.
    const Prefab* prefab(Entity entity) const;
    const PrefabNode* node(Entity entity) const;
    std::string_view prefab_id(Entity entity) const;
    // Empty for a root.
    std::string_view node_id(Entity entity) const;
    // Why an instance has no prefab.
    std::string_view prefab_fault(Entity entity) const;

    void for_each_prefab(const std::function<void(const FoundPrefab&)>& take) const;
    // The ids and paths by which it names them, perhaps with repeats. It needs no tree.
    std::vector<std::pair<std::string_view, std::string_view>> prefab_names() const;

    // Some 20 ns for an instance's node with no overrides.
    Look look(Entity entity) const;
    // Walks up the tree.
    Pose world_pose(Entity entity) const;
    // Resolved. The prefab's own list if the entity changes nothing in it, otherwise built by this call.
    SharedComponents components(Entity entity) const;
    // False if a part of an instance has just those of its node.
    bool changes_components(Entity entity) const;
    // Whether it has so many values that reading all of them for one would be slow.
    bool is_wide(Entity entity) const;
    // One of them, with only some of its fields. Unless they are all, properties that are no object are null.
    std::optional<FoundComponent> component(Entity entity, std::string_view type, FieldChoice fields) const;
    std::size_t count_of(Entity entity, std::string_view type) const;
    // A root's name and active flag are its own, not overrides. It gives those that match.
    std::vector<Override> overrides(Entity entity, std::string_view type = {}, std::string_view field = {}) const;
    // The same, unread. It stops once `take` returns false, and then returns false.
    bool for_each_override(Entity entity, std::string_view type, std::string_view field,
                           const std::function<bool(const StoredOverride&)>& take) const;
    Override read_override(Entity entity, const StoredOverride& stored) const;
    // What an override of a field takes the place of. Null if it is lost.
    const Json* overridden_value(Entity entity, std::string_view type, std::string_view field) const;
    // Every instance has its own place, so users do not count that as an override.
    bool is_placement(Entity entity, std::string_view field) const {
        return field == "localPosition" && role(entity) == Role::instance;
    }
    // Without that, and no further than `most`.
    std::size_t count_overrides(Entity entity, std::size_t most) const;

    // Null for a compact child, and for an expanded one that the file lacks.
    const Record* record(Entity entity) const { return slots_[entity].record; }
    // Where its name, its components or its overrides are stored. Absent if nothing is.
    JsonNode stored(Entity entity) const { return slots_[entity].stored; }
    const TreeFaults& tree_faults() const { return faults_; }
    // Whether some instances are left unresolved, to stay within the limit of size.
    bool is_too_large() const { return is_too_large_; }

private:
    struct Use;
    struct Tables;
    struct PartIndex;
    struct Slot {
        Record* record = nullptr;
        Record* head = nullptr; // the record that it grew from
        JsonNode stored;
        const Use* use = nullptr;
        std::uint32_t node = UINT32_MAX;
        Entity parent = no_entity, first_child = no_entity, last_child = no_entity;
        Entity next = no_entity, previous = no_entity;
        int order = 0;
        Role role = Role::unused;
        std::uint8_t mark = 0;
        mutable bool has_no_overrides = false; // as last counted, since it was last touched
    };
    struct Regrowth;
    struct Affected;
    struct Logged {
        std::uint64_t revision;
        Entity entity;
        bool is_placed;
    };

    const Slot& slot_or_top(Entity entity) const { return entity == no_entity ? top_ : slots_[entity]; }
    Slot& slot_or_top(Entity entity) { return entity == no_entity ? top_ : slots_[entity]; }
    Entity find_child(const Record& root, std::string_view path) const;
    std::vector<Entity> slots_of(const Record& head) const;
    PartIndex& index_of(Record& head) const;
    PartIndex& index_with_records(Record& head) const;
    const PartIndex* index_if_orphans(const Record& root) const;
    static bool is_divisible(const Record& head);
    const Use& use_of(const Record& record);
    FoundPrefab find_prefab(Use& use) const;

    void catch_up(bool with_new_prefabs);
    void follow_prefabs(bool with_new_prefabs);
    void follow_nodes(Record& head, std::span<const ChangedNode> changes, Regrowth& regrowth);
    void drop_nodes(Record& head, const std::vector<std::uint32_t>& nodes, Regrowth& regrowth);
    void follow_names(Record& head, const std::vector<std::string_view>& names, Regrowth& regrowth);

    void follow(FileChange& change, const Affected& affected);
    void revalue(const FileChange& change, const Affected& affected, Regrowth& regrowth);
    void revalue_instance(const FileChange& change, Record& head, const Record& before, Regrowth& regrowth);
    bool is_reshaped(const FileChange& change, Record& before, const Record& after) const;

    void reshape(FileChange& change, const Affected& affected, Regrowth regrowth);
    void leave(Record& record, Regrowth& regrowth);
    void arrive(Record& record, Regrowth& regrowth);
    void spread_uprooting(Regrowth& regrowth);
    void uproot(Record& record, Regrowth& regrowth);
    void loosen(Record& head, Regrowth& regrowth, SharedParts parts = nullptr);
    void loosen_children(Entity entity, Regrowth& regrowth);
    void loosen_faulty(std::string_view parent_id, bool is_prefix, Regrowth& regrowth);
    void forget_place(Record& head, Regrowth& regrowth);
    void disturb_id(std::string_view id, Regrowth& regrowth);
    void disturb_ids_below(const Record& root, Regrowth& regrowth);

    void take_out(Record& top, Regrowth& regrowth);
    void make_way(const Record& child, Regrowth& regrowth);
    void refill(Record& head, std::uint32_t node, Regrowth& regrowth);
    void take_in(const std::vector<Record*>& children);
    Entity add_orphan(Record& head, std::string_view path, Record* record, JsonNode stored);
    void remove_orphan(Record& head, std::string_view path, const Record* record, Regrowth& regrowth);

    void bind_entries(Record& head);
    void follow_entries(const FileChange& change, Record& head, const Record& before, Regrowth& regrowth);
    Entity orphan_of_entry(Record& head, std::string_view key, Regrowth& regrowth);
    std::size_t bind_last_entry(Entity part, std::string_view key);
    void put_in_order(const std::vector<Entity>& orphans);

    void rebuild(bool relink);
    void register_id(Record& record);
    void link(const std::vector<Record*>& records);
    void find_root(Record& child);
    void grow(const std::vector<Record*>& records);
    void grow_one(Record& head);
    void hang(Record& head);
    void hang_orphan(Entity orphan);
    void break_cycles(const std::vector<Record*>& heads);
    Entity allocate(std::uint32_t count);
    void release(std::vector<Entity> entities);
    bool has_many_free_slots() const { return slots_.size() > 2 * size_ + 1000; }
    void attach(Entity entity, Entity parent);
    Entity likely_previous(Entity entity, Entity parent) const;
    void detach(Entity entity);
    bool sorts_before(Entity a, Entity b) const;
    void sort_unsorted();
    void log(Entity entity, SharedParts parts = nullptr);
    void log_placed(Entity entity, SharedParts parts = nullptr);
    void log_orphans(const Record& head);
    void log_instance(const Record& head, std::span<const ChangedNode> changes);
    std::span<const Logged> logged_since(std::uint64_t revision) const;
    void begin_revision(bool forget_log);

    Project& project_;
    Path path_;
    bool is_prefab_;
    SceneFile file_;
    std::unique_ptr<Tables> tables_;
    std::vector<Slot> slots_;
    Slot top_;
    std::size_t size_ = 0;
    bool is_too_large_ = false;
    TreeFaults faults_;
    std::uint64_t prefabs_seen_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t structure_revision_ = 0;
    std::uint64_t text_revision_ = 0;
    std::uint64_t prefabs_revision_ = 0;
    std::uint64_t log_start_ = 0;
    std::vector<Logged> log_;
    std::map<std::size_t, SharedParts> logged_parts_; // by their position in it
};

} // namespace diorama::prefab
