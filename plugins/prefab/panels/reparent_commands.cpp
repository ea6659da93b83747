// Moving entities in the tree. Only the display can tell where UI stands, so as to keep it there.
#include "panels.hpp"

namespace diorama::prefab {
namespace {

using Places = std::vector<std::pair<std::string, Vec2>>; // by id, in the world

Places places_of_ui(const Call& call, std::vector<Entity> entities) {
    std::erase_if(entities, [&](Entity entity) { return !scene_of(call).look(entity).is_ui; });
    if (entities.empty()) return {};
    SceneView& view = synced_view(call.document());
    Places places;
    for (const Entity entity : entities)
        places.emplace_back(view.scene().id(entity), view.display().pose(entity).position);
    return places;
}

void return_to(const Call& call, const Places& places) {
    SceneView& view = synced_view(call.document());
    SceneEdit edit(view.scene());
    for (const auto& [id, place] : places) {
        const Entity entity = view.scene().at(id);
        const DragStart now{entity, view.scene().look(entity).pose, view.display().pose(entity)};
        edit.set_pose(entity, dragged_pose(view, now, {.offset = place - now.seen.position}));
    }
    commit(call, edit);
}

Json reparent_entities(const Call& call, bool keep_world_pose) {
    SceneEdit edit(scene_of(call));
    const std::vector<Entity> entities = entities_of(call);
    const Entity parent = optional_entity(call, "parent");
    std::vector<Entity> leaving = keep_world_pose ? edit.movable(entities) : std::vector<Entity>();
    std::erase_if(leaving, [&](Entity entity) { return scene_of(call).parent(entity) == parent; });
    const Places places = places_of_ui(call, std::move(leaving));
    const std::size_t count = edit.move(entities, parent, optional_entity(call, "before"), keep_world_pose);
    if (count == 0) fail_locked(call);
    const bool changed = commit(call, edit);
    if (!places.empty()) return_to(call, places);
    return JsonObject{{"moved", count}, {"changed", changed}};
}

bool can_unparent(Document document) {
    return any_selected(document, [](const Scene& scene, Entity entity) {
        const Entity top = scene.is_prefab() ? scene.prefab_root() : no_entity;
        return entity != top && !scene.locked(entity) && scene.parent(entity) != top;
    });
}

} // namespace

void add_reparent_commands() {
    add_command(
        {.id = "prefab.reparent",
         .title = "Move in Hierarchy",
         .help = "Gives entities another parent, or another place among their siblings.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
         .parameters = {entities_parameter(),
                        parent_parameter(),
                        {"before", Type::text, "The sibling to go before; by default they go last"},
                        {"keep-world", Type::boolean, "Change their local poses so that they stay where they are"}},
         .run = [](Call& call) { return reparent_entities(call, call.flag("keep-world")); }});
    add_command({.id = "prefab.unparent",
                 .title = "Unparent",
                 .help = "Moves entities to the top level, keeping their places in the world.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = {entities_parameter()},
                 .menus = "Scene:1,Context:7",
                 .icon = "level-up",
                 .enabled = can_unparent,
                 .run = [](Call& call) { return reparent_entities(call, true); }});
}

} // namespace diorama::prefab
