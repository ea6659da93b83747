// What commands share: the scene and the entities that a call names.
#include "editor.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t part_search_limit = 10'000;

} // namespace

const Scene& freshest_scene_of(const Call& call) {
    scene_of(call).project().workspace().disk_changed();
    return scene_of(call);
}

std::shared_ptr<const Snapshot> snapshot_of(Document subject) {
    const Scene& scene = subject.editor<SceneEditor>().scene();
    std::vector<const Scene*> others;
    for (const Document document : Document::all()) {
        auto* editor = document.find_editor<SceneEditor>();
        if (!editor || document == subject || !document.modified()) continue;
        const Scene& other = editor->scene();
        if (other.is_prefab() || (scene.is_prefab() && &other.project() == &scene.project())) others.push_back(&other);
    }
    return std::make_shared<Snapshot>(scene, others);
}

Json read_in_background(const Call& call, std::string_view verb, std::function<Json(const Scene&)> read) {
    const auto work = [snapshot = snapshot_of(call.document()), read = std::move(read)](Progress) {
        Json result;
        snapshot->read([&](const Scene& scene) { result = read(scene); });
        return result;
    };
    return finish_in_background(fmt::format("{} {}", verb, scene_of(call).path().filename().string()), work);
}

Parameter entities_parameter() { return {"entity", Type::list, "Entity ids; by default the selection"}; }

Parameter parent_parameter() {
    return {"parent", Type::text, "The parent's id; by default the top level, or a prefab's root"};
}

void fail_locked(const Call& call) {
    const Scene& scene = scene_of(call);
    const Entity entity = entities_of(call).front();
    if (scene.role(entity) == Role::plain || scene.role(entity) == Role::instance)
        fail("'{}' is the prefab's root, which stays", scene.title(entity));
    fail("'{}' is locked: it is part of an instance of '{}'. Edit the prefab, or unpack the instance",
         scene.title(entity), scene.prefab_id(entity));
}

std::vector<Entity> entities_of(const Call& call) {
    auto& editor = call.editor<SceneEditor>();
    std::vector<Entity> entities;
    if (call.has("entity")) {
        const Scene& scene = editor.scene();
        std::vector<bool> is_listed(scene.slot_count());
        Pace pace(call.list("entity").size());
        for (const Json& id : call.list("entity")) {
            pace.step();
            const Entity entity = scene.at(item_text(id));
            if (!is_listed[entity]) entities.push_back(entity);
            is_listed[entity] = true;
        }
    } else {
        entities = editor.selected_entities();
    }
    if (entities.empty()) fail_usage("Select an entity, or name one with --entity");
    return entities;
}

std::vector<Entity> overriding_entities_of(const Call& call) {
    std::vector<Entity> entities = entities_of(call);
    if (call.has("entity") || call.has("component") || call.has("field")) return entities;
    const Scene& scene = scene_of(call);
    std::vector<Entity> parts;
    std::vector<bool> is_listed(scene.slot_count());
    for (const Entity root : entities) {
        for (const Entity part : scene.parts(root)) {
            if (is_listed[part] || !(scene.node(part) || (part == root && scene.role(part) != Role::plain))) continue;
            is_listed[part] = true;
            parts.push_back(part);
        }
    }
    return parts;
}

std::string optional_text(const Call& call, std::string_view parameter) {
    return call.has(parameter) ? call.text(parameter) : "";
}

Entity optional_entity(const Call& call, std::string_view parameter) {
    const std::string id = optional_text(call, parameter);
    return id.empty() ? no_entity : scene_of(call).at(id);
}

bool any_selected(Document document, const std::function<bool(const Scene&, Entity)>& suits) {
    constexpr std::size_t search_limit = 1000;
    auto* editor = document.find_editor<SceneEditor>();
    if (!editor) return false;
    const Scene& scene = editor->scene();
    std::size_t searched = 0;
    return std::ranges::any_of(editor->selected.keys(), [&](const std::string& id) {
        const Entity entity = scene.find(id);
        return ++searched > search_limit || (entity != no_entity && suits(scene, entity));
    });
}

bool has_selection(Document document) {
    return any_selected(document, [](const Scene&, Entity) { return true; });
}

bool has_selected_instance(Document document) { return any_selected(document, &Scene::node); }

bool has_selected_overrides(Document document) {
    std::size_t searched = 0;
    return any_selected(document, [&](const Scene& scene, Entity root) {
        return scene.role(root) != Role::plain && !scene.for_each_part(root, [&](Entity part) {
            return ++searched <= part_search_limit && scene.count_overrides(part, 1) == 0;
        });
    });
}

} // namespace diorama::prefab
