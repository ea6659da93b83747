// Edits that add, copy, remove and move entities.
#include "pace.hpp"
#include "records.hpp"
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>

namespace diorama::prefab {
namespace {

// Longer lists of siblings are not renumbered: one move would change thousands of lines.
constexpr std::size_t renumbering_limit = 200;

bool is_part_of_instance(const Scene& scene, Entity entity) {
    return scene.instance_root(entity) != no_entity && scene.instance_root(entity) != entity;
}

std::string id_from(std::uint32_t number) { return fmt::format("{:08x}", number); }

// Moves the copy of an entity's record.
void shift_copy(JsonObject& record, const Scene& scene, Entity entity, Vec2 offset) {
    const Look look = scene.look(entity);
    if (!look.has_transform || look.is_ui || look.has_tilemap || scene.broken(entity)) return;
    Json& position = fields_of_component(record, scene.node(entity), "Transform")["localPosition"];
    const PrefabNode* node = scene.node(entity);
    const Json* old = node && position.is_null() ? node->field("Transform", "localPosition") : &position;
    const double z = old ? read_vector(*old).value_or(Vector())[2] : 0;
    position = spelled_like(vector_value(look.pose.position + offset, z), position);
}

// Climbs past each entity only once.
class WorldPoses {
public:
    explicit WorldPoses(const Scene& scene) : scene_(scene) {}

    Pose of(Entity entity) {
        std::vector<Entity> chain;
        for (; !known_.contains(entity); entity = scene_.parent(entity)) chain.push_back(entity);
        Pose pose = known_[entity];
        for (Pace pace(chain.size()); !chain.empty(); chain.pop_back()) {
            pace.step();
            known_[chain.back()] = pose = world_pose(pose, scene_.look(chain.back()).pose);
        }
        return pose;
    }

private:
    const Scene& scene_;
    std::unordered_map<Entity, Pose> known_{{no_entity, Pose()}};
};

} // namespace

std::string random_id(std::mt19937& random) { return id_from(static_cast<std::uint32_t>(random())); }

std::string SceneEdit::fresh_id() {
    thread_local std::random_device device; // slow to open
    if (!random_) random_.emplace(device());
    std::string id = id_from((*random_)());
    while (scene_.find(id) != no_entity) id = id_from((*random_)());
    return id;
}

// An entity whose id is missing or repeated gets one of its own when it is needed.
std::string SceneEdit::id_as_parent(Entity entity) {
    if (entity == no_entity) return {};
    const Record* record = scene_.record(entity);
    if (!record) return id_as_parent(scene_.instance_root(entity)).append("/").append(scene_.node_id(entity));
    if (std::string id = scene_.id(entity); id == record->id) return id;
    const auto [given, is_new] = given_ids_.try_emplace(entity);
    if (is_new) partial_draft(*record).member("id").value() = given->second = fresh_id();
    return given->second;
}

void SceneEdit::note_new_id(Entity entity, std::string_view id) {
    new_ids_.resize(scene_.slot_count());
    with_new_ids_.push_back(entity);
    new_ids_[entity] = new_id_texts_.keep(id);
}

Entity SceneEdit::container(Entity parent) const {
    return parent == no_entity && scene_.is_prefab() ? scene_.prefab_root() : parent;
}

int SceneEdit::next_order(Entity parent) {
    const Entity last = scene_.last_child(parent);
    return next_orders_.try_emplace(parent, last == no_entity ? 0 : scene_.order(last) + 1).first->second++;
}

Form SceneEdit::form() {
    if (!form_) form_ = scene_.form();
    return *form_;
}

void SceneEdit::put_last_under(JsonObject& record, Entity parent) {
    set_parent_id(record, id_as_parent(container(parent)));
    record["order"] = next_order(container(parent));
}

std::string SceneEdit::add_entity(std::string_view name, Entity parent, const Components& components) {
    std::string id = fresh_id();
    put_last_under(
        insert({{"id", id}, {"name", name}, {"active", true}, {"components", stored_components(components)}}), parent);
    return id;
}

JsonObject SceneEdit::new_instance(const Path& prefab_file, std::optional<Vec2> position, std::string_view name) const {
    const FoundPrefab found = scene_.project().prefab(prefab_file);
    if (!found.prefab) throw Error(found.fault);
    const PrefabNode& root = found.prefab->nodes.front();
    JsonObject overrides;
    const Component* transform =
        root.component(root.look.is_ui ? "UITransform" : "Transform", FieldChoice::only("localPosition"));
    if (transform) {
        const Json* base = find_member(transform->properties, "localPosition");
        const Vector at = base ? read_vector(*base).value_or(Vector()) : Vector();
        const Json value = vector_value(position.value_or(Vec2{at[0], at[1]}), at[2]);
        if (scene_.project().is_game() || !same_value(value, base ? *base : vector_value({}))) {
            overrides[transform->type] = JsonObject{{"localPosition", value}};
        }
    }
    return {{"name", name.empty() ? root.name : name},
            {"active", root.active},
            {"prefab", scene_.project().relative(prefab_file)},
            {"prefabId", found.prefab->id},
            {"componentOverrides", std::move(overrides)}};
}

void SceneEdit::replace_with_instance(Entity entity, const Path& prefab_file, const NewIds& nodes) {
    JsonObject record = new_instance(prefab_file, scene_.look(entity).pose.position, scene_.name(entity));
    record["id"] = id_as_parent(entity);
    record["order"] = scene_.order(entity);
    set_parent_id(record, scene_.record(entity)->parent_id);
    remove({&entity, 1});
    NewIds child_ids;
    insert_in_form(std::move(record), scene_.file().position(*scene_.record(entity)), &child_ids);
    const std::shared_ptr<const Prefab> prefab = scene_.project().prefab(prefab_file).prefab;
    for (const auto& [old, node_id] : nodes) {
        const PrefabNode* node = prefab->find_node(node_id);
        const Entity part = scene_.find(old);
        if (!node || part == entity || part == no_entity) continue;
        const std::string id = fmt::format("{}/{}", id_as_parent(entity), node->path);
        note_new_id(part, child_ids.contains(id) ? child_ids[id] : id);
    }
}

std::string SceneEdit::place(const Path& prefab_file, Entity parent, std::optional<Vec2> position,
                             std::string_view name) {
    JsonObject record = new_instance(prefab_file, position, name);
    std::string id = fresh_id();
    record["id"] = id;
    put_last_under(record, parent);
    NewIds child_ids;
    insert_in_form(std::move(record), SIZE_MAX, &child_ids);
    return id;
}

JsonArray copy_entities(const Scene& scene, std::span<const Entity> entities) {
    std::vector<Entity> whole(entities.begin(), entities.end());
    std::erase_if(whole, [&](Entity entity) { return is_part_of_instance(scene, entity) && !scene.locked(entity); });
    JsonArray records;
    Pace pace(scene.size());
    for (const Entity top : scene.outermost(whole)) {
        for (Entity entity = top; entity != no_entity; entity = scene.next_in_tree(entity, top)) {
            pace.step();
            const bool is_baked =
                scene.locked(top) && scene.locked(entity) && scene.instance_root(entity) == scene.instance_root(top);
            if (!is_baked && is_part_of_instance(scene, entity)) continue;
            JsonObject record = is_baked ? baked_record(scene, entity) : compact_record(scene, entity);
            record["id"] = compact_id(scene, entity);
            set_parent_id(record, entity == top ? "" : compact_id(scene, scene.parent(entity)));
            records.push_back(std::move(record));
        }
    }
    return records;
}

std::vector<std::string> SceneEdit::paste(JsonArray records, Entity parent, NewIds* given) {
    NewIds renamed, child_ids;
    const auto new_id_of = [&](const std::string& old) {
        std::string head = old;
        while (!renamed.contains(head)) {
            if (head.find('/') == std::string::npos) return std::string();
            head.resize(head.rfind('/'));
        }
        std::string id = renamed[head] + old.substr(head.size());
        const auto child = child_ids.find(id);
        return child == child_ids.end() ? id : child->second;
    };
    std::vector<std::string> outermost;
    Pace pace(records.size());
    for (Json& copied : records) {
        pace.step();
        JsonObject record = std::move(copied.as_object());
        const std::string id = fresh_id();
        const std::string parent_id = new_id_of(std::string(text_in(record, "parentId")));
        // Ids are noted for the sake of what hangs on them, so only until the next of the outermost.
        if (parent_id.empty()) {
            renamed = NewIds();
            child_ids = NewIds();
        }
        renamed[std::string(text_in(record, "id"))] = id;
        if (given) given->emplace(text_in(record, "id"), id);
        record["id"] = id;
        if (parent_id.empty()) {
            put_last_under(record, parent);
            outermost.push_back(id);
        } else {
            set_parent_id(record, parent_id);
        }
        insert_in_form(std::move(record), SIZE_MAX, &child_ids);
    }
    return outermost;
}

std::vector<Entity> SceneEdit::movable(std::span<const Entity> entities) const {
    std::vector<Entity> free(entities.begin(), entities.end());
    const Entity root = container(no_entity);
    std::erase_if(free, [&](Entity entity) { return scene_.locked(entity) || entity == root; });
    return scene_.outermost(free);
}

std::vector<std::string> SceneEdit::duplicate(std::span<const Entity> entities, Vec2 offset) {
    std::vector<std::string> copies;
    Pace pace(entities.size());
    for (const Entity entity : movable(entities)) {
        pace.step();
        JsonArray records = copy_entities(scene_, {&entity, 1});
        if (offset != Vec2() && !records.empty()) shift_copy(records.front().get_object(), scene_, entity, offset);
        for (std::string& id : paste(std::move(records), scene_.parent(entity))) copies.push_back(std::move(id));
    }
    return copies;
}

void SceneEdit::remove_stored(Entity entity) {
    const Entity root = scene_.instance_root(entity);
    if (const Record* record = scene_.record(entity)) {
        remove(*record);
        if (!is_part_of_instance(scene_, entity)) return;
        // Children that the prefab has since moved elsewhere may still name it as their parent.
        for (const Record* child : scene_.records_below(entity)) set_parent(*child, scene_.record(root)->id);
    } else if (scene_.stored(entity)) {
        const Draft stored = partial_draft(*scene_.record(root));
        stored.object("childOverrides").erase(scene_.stored(entity).key());
        stored.erase_if_empty("childOverrides");
    }
}

std::size_t SceneEdit::remove(std::span<const Entity> entities) {
    std::size_t count = 0;
    Pace pace(scene_.size());
    for (const Entity top : movable(entities)) {
        for (Entity entity = top; entity != no_entity; entity = scene_.next_in_tree(entity, top)) {
            pace.step();
            ++count;
            if (scene_.instance_root(entity) == scene_.instance_root(top) && is_part_of_instance(scene_, top))
                remove_stored(entity);
            else if (const Record* record = scene_.record(entity)) remove(*record);
        }
    }
    return count;
}

void SceneEdit::rehang_loose_children(Entity entity, std::string_view parent_id) {
    for (Entity child = scene_.first_child(entity); child != no_entity; child = scene_.next_sibling(child)) {
        if (!is_part_of_instance(scene_, child) && scene_.record(child)->parent_id != parent_id) {
            set_parent(*scene_.record(child), parent_id);
        }
    }
}

void SceneEdit::drop_orphan(Entity orphan) {
    begin_on(orphan);
    Entity above = scene_.parent(orphan);
    while (above != no_entity && scene_.role(above) == Role::orphan) above = scene_.parent(above);
    rehang_loose_children(orphan, id_as_parent(above));
    remove_stored(orphan);
}

void SceneEdit::set_parent(const Record& record, std::string_view id) {
    if (id.empty()) partial_draft(record).erase("parentId");
    else partial_draft(record).member("parentId").value() = id;
}

void SceneEdit::set_order(Entity entity, int order) {
    if (order != scene_.order(entity)) partial_draft(*scene_.record(entity)).member("order").value() = order;
}

// False, with nothing done, if they are too many.
bool SceneEdit::renumber_siblings(const std::vector<Entity>& moved, Entity parent, Entity before) {
    if (moved.size() > renumbering_limit) return false;
    std::vector<Entity> siblings;
    for (Entity sibling = scene_.first_child(parent); sibling != no_entity; sibling = scene_.next_sibling(sibling)) {
        if (sibling == before) siblings.insert(siblings.end(), moved.begin(), moved.end());
        if (std::ranges::find(moved, sibling) == moved.end()) siblings.push_back(sibling);
        if (siblings.size() > renumbering_limit) return false;
    }
    // An instance's own children keep their numbers, and come first among equals.
    const auto own =
        std::ranges::find_if(siblings, [&](Entity sibling) { return is_part_of_instance(scene_, sibling); });
    int order = own == siblings.end() ? 0 : scene_.order(*own) - static_cast<int>(own - siblings.begin());
    for (const Entity sibling : siblings) {
        if (is_part_of_instance(scene_, sibling)) order = scene_.order(sibling);
        else set_order(sibling, order++);
    }
    return true;
}

void SceneEdit::relocate_before(const std::vector<Entity>& moved, Entity before) {
    const Record* next = before == no_entity || is_part_of_instance(scene_, before) ? nullptr : scene_.record(before);
    const std::size_t position = next ? scene_.file().position(*next) : SIZE_MAX;
    Pace pace(scene_.size());
    for (const Entity top : moved) {
        for (Entity entity = top; entity != no_entity; entity = scene_.next_in_tree(entity, top)) {
            pace.step();
            if (const Record* record = scene_.record(entity)) relocate(*record, position);
        }
    }
}

std::size_t SceneEdit::move(std::span<const Entity> entities, Entity parent, Entity before, bool keep_world_pose) {
    parent = before == no_entity ? container(parent) : scene_.parent(before);
    if (parent == no_entity && scene_.is_prefab()) fail("A prefab has one root: nothing can go beside it");
    std::vector<Entity> moved = movable(entities);
    std::erase_if(moved, [&](Entity entity) { return is_part_of_instance(scene_, entity); });
    std::vector<bool> is_moving(scene_.slot_count());
    for (const Entity entity : moved) is_moving[entity] = true;
    for (Entity above = parent; above != no_entity; above = scene_.parent(above)) {
        if (is_moving[above]) fail("'{}' cannot be put inside itself", scene_.title(above));
    }
    while (before != no_entity && is_moving[before]) before = scene_.next_sibling(before);

    const std::string parent_id = moved.empty() ? "" : id_as_parent(parent);
    bool in_place = true;
    for (std::size_t place = 0; place < moved.size() && in_place; ++place) {
        in_place = scene_.parent(moved[place]) == parent &&
                   scene_.next_sibling(moved[place]) == (place + 1 < moved.size() ? moved[place + 1] : before);
    }
    const bool is_ordered = in_place || (before != no_entity && renumber_siblings(moved, parent, before));
    WorldPoses poses(scene_);
    Pace pace(moved.size());
    for (const Entity entity : moved) {
        pace.step();
        begin_on(entity);
        if (scene_.record(entity)->parent_id != parent_id) set_parent(*scene_.record(entity), parent_id);
        if (!is_ordered) set_order(entity, before == no_entity ? next_order(parent) : scene_.order(before));
        if (!keep_world_pose || scene_.parent(entity) == parent) continue;
        const Look look = scene_.look(entity);
        if (look.has_transform && !look.is_ui)
            set_pose(entity, local_pose(poses.of(parent), world_pose(poses.of(scene_.parent(entity)), look.pose)));
    }
    // Place in the file settles equal numbers. A prefab's list must also agree with its tree, for the engine.
    if (!in_place && (scene_.is_prefab() || (!is_ordered && before != no_entity))) relocate_before(moved, before);
    return moved.size();
}

} // namespace diorama::prefab
