// Every edit of a scene or prefab. Any number make one change; all of them read the scene as it was before.
#pragma once

#include "entity_fields.hpp"
#include "file_edit.hpp"

#include <random>

namespace diorama::prefab {

// Each throws an Error, for the user, if the edit is not allowed. A type matches by its last dotted part.
class SceneEdit : public FileEdit {
public:
    explicit SceneEdit(const Scene& scene) : FileEdit(scene.file()), scene_(scene) {}

    const Scene& scene() const { return scene_; }

    // On an instance this stores an override, or removes it if the value is the default. Null leaves a field out.
    void set_field(Entity entity, std::string_view type, std::string_view field, const Json& value);
    // Writes only the parts that differ, as 32-bit floats, to its Transform or UITransform.
    void set_pose(Entity entity, const Pose& local);
    // The whole of them: an object, or a tilemap's string.
    void set_properties(Entity entity, std::string_view type, const Json& properties);
    void set_name(Entity entity, std::string_view name);
    void set_active(Entity entity, bool active);
    void add_component(Entity entity, const Component& component);
    void remove_component(Entity entity, std::string_view type);
    // Removes overrides: of one field, of one component, or with neither all that the entity has.
    void reset(Entity entity, std::string_view type = {}, std::string_view field = {});
    void reset(Entity entity, const Override& override);
    // Makes an instance's override this entity's own value.
    void adopt(Entity entity, const Override& override);

    // These add after the parent's children, and return new ids. In a prefab, no_entity stands for its root.
    std::string add_entity(std::string_view name, Entity parent, const Components& components);
    std::string place(const Path& prefab_file, Entity parent, std::optional<Vec2> position, std::string_view name = {});
    // The instance takes the entity's id and place, and all that was below it goes. `nodes` are what those became.
    void replace_with_instance(Entity entity, const Path& prefab_file, const NewIds& nodes);
    // Takes what copy_entities gives. Returns the outermost, and adds the id of every record to `given`.
    std::vector<std::string> paste(JsonArray records, Entity parent, NewIds* given = nullptr);
    // The offset is in their parents' space, and does not move UI or tile layers.
    std::vector<std::string> duplicate(std::span<const Entity> entities, Vec2 offset = {});
    // The outermost of those that are neither locked nor a prefab's root.
    std::vector<Entity> movable(std::span<const Entity> entities) const;
    // These act on the movable ones, and return how many entities they removed or moved.
    std::size_t remove(std::span<const Entity> entities);
    std::size_t move(std::span<const Entity> entities, Entity parent, Entity before, bool keep_world_pose = false);
    using FileEdit::remove;

    // Makes an instance plain entities with the same ids. Instances inside it stay instances, unless `completely`.
    // Of two that hang on one another, the upper must be unpacked first.
    void unpack(Entity root, bool completely);
    // Makes every instance plain entities, and leaves orphans out.
    void bake_all();
    // Returns how many instances changed form.
    std::size_t convert(Form form);
    // Moves overrides to another entity, component or field. Empty names mean all, and empty targets the same name.
    struct Target {
        Entity entity = no_entity;
        std::string_view component, field;
    };
    std::size_t retarget(const Target& from, const Target& to);
    // Forgets an orphan, and hangs what was below it on its parent.
    void drop_orphan(Entity orphan);

    // Says that an entity lives on under another id, which what refers to it should follow.
    void note_new_id(Entity entity, std::string_view id);
    const std::vector<Entity>& with_new_ids() const { return with_new_ids_; }
    // Empty if none was noted.
    std::string_view new_id(Entity entity) const { return entity < new_ids_.size() ? new_ids_[entity] : ""; }

private:
    // What a compact root leaves to the records of its children.
    struct Expansion {
        std::shared_ptr<const Prefab> prefab;
        JsonObject child_overrides;
    };

    void begin_on(Entity entity);
    FoundComponent component_of(Entity entity, std::string_view type, FieldChoice fields) const;
    Draft stored_draft(Entity entity);
    Draft store_expanded_child(Entity entity);
    std::optional<Draft> own_list(Entity entity, const Component& component);
    std::optional<Draft> own_properties(Entity entity, const FoundComponent& found);
    void set_override(Entity entity, const Component& component, std::string_view field, const Json& value);
    void put_override(Entity entity, std::string_view type, std::string_view field, const Json& value);
    void set_own_member(Entity entity, std::string_view key, const Json& value, const Json& inherited);
    void forget(Entity entity, const Override& override);
    void tidy(Entity entity);
    void pin_position(Entity entity);

    std::string fresh_id();
    std::string id_as_parent(Entity entity);
    Entity container(Entity parent) const;
    int next_order(Entity parent);
    Form form();
    void put_last_under(JsonObject& record, Entity parent);
    void set_parent(const Record& record, std::string_view id);
    void set_order(Entity entity, int order);
    bool renumber_siblings(const std::vector<Entity>& moved, Entity parent, Entity before);
    void relocate_before(const std::vector<Entity>& moved, Entity before);
    JsonObject new_instance(const Path& prefab_file, std::optional<Vec2> position, std::string_view name) const;
    void insert_in_form(JsonObject record, std::size_t position, NewIds* fresh_child_ids);
    std::optional<Expansion> give_form(JsonObject& root, Form form);
    void insert_children(const JsonObject& root, Expansion expansion, std::size_t position, NewIds* fresh_child_ids);
    void insert_baked(Entity entity, std::string_view id, std::string_view parent_id, std::size_t position);
    void remove_stored(Entity entity);
    void rehang_loose_children(Entity entity, std::string_view parent_id);

    const Scene& scene_;
    // It gives every 32-bit number before any twice.
    std::optional<std::linear_congruential_engine<std::uint32_t, 1'664'525, 1'013'904'223, 0>> random_;
    std::optional<Form> form_;
    std::map<Entity, std::string> given_ids_;
    std::vector<std::string_view> new_ids_; // by entity
    std::vector<Entity> with_new_ids_;
    TextStore new_id_texts_;
    std::map<Entity, int> next_orders_;
    std::map<Entity, Json*> new_records_;
    // Edits come in runs on one entity, so the last is kept.
    Entity last_entity_ = no_entity;
    std::unordered_map<const PrefabNode*, std::string> baked_components_; // as text
};

// The stored records of these entities and all below them, parents first, with instances compact. An instance's
// child, without its root, is baked.
JsonArray copy_entities(const Scene& scene, std::span<const Entity> entities);
// The text of the scene with no prefabs left in it.
std::string bake(const Scene& scene);
// Eight hexadecimal digits.
std::string random_id(std::mt19937& random);

} // namespace diorama::prefab
