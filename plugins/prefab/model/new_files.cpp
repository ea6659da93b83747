#include "new_files.hpp"

#include "id_fields.hpp"
#include "pace.hpp"
#include "records.hpp"
#include "scene_edit.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/text.hpp>

#include <unordered_set>

namespace diorama::prefab {
namespace {

// As the engine writes: every number on its own line, and no final line end.
JsonStyle engine_style() { return {.numbers_on_one_line = false}; }

std::string file_text(JsonObject top, JsonArray records) {
    top["gameObjects"] = JsonArray();
    const SceneFile empty(JsonText::owning(engine_style().write(top)));
    FileEdit edit(empty);
    Pace pace(records.size());
    for (Json& record : records) {
        pace.step();
        edit.insert_finished(std::exchange(record, {}).as_object(), SIZE_MAX);
    }
    return edit.result();
}

std::string prefab_text(const Capture& capture, JsonArray records) {
    JsonObject top{{"id", capture.id}, {"displayName", capture.display_name}};
    if (!capture.category.empty()) top["category"] = capture.category;
    return file_text(std::move(top), std::move(records));
}

// The records hold compact instances, which take the form that the project gives a new file.
std::string prefab_text_in(Project& project, const Capture& capture, JsonArray records,
                           std::span<const IdField> fields = {}) {
    Scene scene(project, capture.file, JsonText::owning(prefab_text(capture, std::move(records))));
    refuse_cycles(scene, capture.file);
    scene.refresh();
    SceneEdit redirection(scene);
    set_fields(redirection, fields);
    if (const TextChange change = redirection.change()) scene.apply(change.forward);
    SceneEdit edit(scene);
    if (const Look look = scene.look(scene.prefab_root()); capture.at_origin && !look.is_ui)
        edit.set_pose(scene.prefab_root(), {{}, look.pose.angle, look.pose.scale});
    edit.convert(project.is_game() ? Form::compact : Form::expanded);
    return edit.result();
}

std::string one_random_id() {
    std::mt19937 random(std::random_device{}());
    return random_id(random);
}

} // namespace

void refuse_cycles(const Scene& scene, const Path& prefab_file) {
    for (const Record* record : scene.file().records()) {
        if (record->is_instance_root())
            scene.project().refuse_cycle(prefab_file, scene.project().locate(record->prefab_id, record->prefab_path()));
    }
}

std::string prefab_id_from(std::string_view name) {
    std::string id;
    for (const char letter : lower_case(name)) {
        const bool kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (letter & 0x80) != 0;
        if (kept || (!id.empty() && id.back() != '_')) id += kept ? letter : '_';
    }
    if (id.ends_with('_')) id.pop_back();
    return id.empty() ? "prefab" : id;
}

std::string scene_holding(const JsonArray& records) { return file_text({{"version", newest_version}}, records); }

std::string blank_scene(std::string_view name) {
    const JsonObject camera{{"position", JsonArray{0.0, 0.0, 0.0}},
                            {"orthographicSize", 0.0},
                            {"initialBoundsId", ""},
                            {"useBounds", false},
                            {"bounds", JsonArray{0.0, 0.0, 0.0, 0.0}}};
    return engine_style().write(
        JsonObject{{"version", newest_version}, {"name", name}, {"gameObjects", JsonArray()}, {"camera", camera}});
}

std::string blank_prefab(std::string_view name) {
    const JsonObject root{{"id", one_random_id()},
                          {"name", name},
                          {"active", true},
                          {"order", 0},
                          {"components", stored_components({Catalogue().make("Transform")})}};
    return prefab_text({.id = prefab_id_from(name), .display_name = std::string(name)}, JsonArray({Json(root)}));
}

std::string blank_variant(Project& project, const Path& base, const Capture& capture) {
    const FoundPrefab found = project.prefab(base);
    if (!found.prefab) throw Error(found.fault);
    JsonArray records;
    records.push_back(JsonObject{{"id", one_random_id()},
                                 {"name", capture.display_name},
                                 {"order", 0},
                                 {"prefab", project.relative(base)},
                                 {"prefabId", found.prefab->id},
                                 {"componentOverrides", JsonObject()}});
    return prefab_text_in(project, capture, std::move(records));
}

std::string capture_prefab(const Scene& scene, Entity top, const Capture& capture, NewIds& nodes) {
    std::mt19937 random(std::random_device{}());
    std::unordered_set<std::string> taken;
    // Nodes keep the ids that they had, so saving over the same prefab again loses no override.
    const auto node_id_for = [&](Entity entity) {
        std::string id = scene.id(entity);
        if (scene.node(entity) && !capture.nest && scene.prefab(entity)->file.native() == capture.file.native())
            id = scene.node(entity)->path;
        else if (id.find_first_of("/#") != std::string::npos) id = random_id(random);
        while (!taken.insert(id).second) id = random_id(random);
        return id;
    };
    std::unordered_map<Entity, std::string> ids;
    JsonArray records;
    const std::vector<Entity> entities = scene.subtree(top);
    if (entities.size() > prefab_node_limit)
        fail("A prefab may have at most {} nodes, and '{}' would give it {}", prefab_node_limit, scene.title(top),
             entities.size());
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        const std::string parent_id = entity == top ? "" : ids.at(scene.parent(entity));
        const Entity root = scene.instance_root(entity);
        if (capture.nest && root != entity && ids.contains(root)) {
            nodes[scene.id(entity)] = ids[entity] = fmt::format("{}/{}", ids.at(root), scene.node_id(entity));
            continue;
        }
        if (scene.role(entity) == Role::orphan && scene.broken(entity) && entity != top) {
            ids[entity] = parent_id;
            continue;
        }
        JsonObject record =
            capture.nest && root == entity ? compact_record(scene, entity) : baked_record(scene, entity);
        record["id"] = nodes[scene.id(entity)] = ids[entity] = node_id_for(entity);
        set_parent_id(record, parent_id);
        if (entity == top) record["order"] = 0;
        records.push_back(std::move(record));
    }
    const auto node_id = [&](Entity, std::string_view id) {
        const auto found = nodes.find(std::string(id));
        return found == nodes.end() ? "" : found->second;
    };
    return prefab_text_in(scene.project(), capture, std::move(records), redirected_fields(scene, entities, node_id));
}

} // namespace diorama::prefab
