// Commands that read a scene: resolve, overrides, runtime and bake.
#include "editor.hpp"
#include "model/runtime.hpp"
#include "result_text.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

void append_components(std::string& out, const Components& components) {
    out += '[';
    for (const Component& component : components) {
        out += &component == components.data() ? "{\"type\":" : ",{\"type\":";
        append_json_string(out, component.type);
        out += ",\"properties\":";
        append_json(out, component.properties);
        out += '}';
    }
    out += ']';
}

// Writes each list that entities share only once.
class ComponentTexts {
public:
    void add(ResultText& result, const SharedComponents& components, bool is_shared) {
        std::string& out = result.start("components");
        if (!is_shared) return append_components(out, *components);
        std::string& text = texts_[components.get()];
        if (text.empty()) append_components(text, *components);
        out += text;
    }

private:
    std::unordered_map<const Components*, std::string> texts_;
};

Json resolve_scene(Call& call) {
    const Scene& scene = freshest_scene_of(call);
    const auto shown_id = [&](Entity entity) {
        const Record* record = scene.record(entity);
        return record && !record->id.empty() ? std::string(record->id) : scene.id(entity);
    };
    ComponentTexts texts;
    ResultText result(scene.size() * 640);
    result.open_list("entities");
    Pace pace(scene.size());
    for (const Entity entity : scene.subtree()) {
        pace.step();
        result.open_object();
        result.add_text("id", shown_id(entity));
        result.add_text("name", scene.name(entity));
        result.add_text_or_null("parentId", scene.parent(entity) == no_entity ? "" : shown_id(scene.parent(entity)));
        result.add_text_or_null("prefabId", scene.prefab_id(entity));
        result.add_text_or_null("prefabNodeId", scene.node_id(entity));
        result.add("active", scene.active(entity));
        result.add("broken", scene.broken(entity));
        const SharedComponents components = scene.components(entity);
        texts.add(result, components, scene.node(entity) && !scene.changes_components(entity));
        result.close_object();
    }
    result.close_list();
    call.set_result_text(result.finish());
    return {};
}

Json list_overrides(Call& call) {
    constexpr std::array kinds{"field", "name", "active", "added", "removed"};
    const Scene& scene = scene_of(call);
    const std::vector<Entity> entities = call.has("entity") ? entities_of(call) : scene.subtree();
    ResultText result;
    result.open_list("overrides");
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        for (const Override& override : scene.overrides(entity)) {
            result.open_object();
            result.add_text("entity", scene.id(entity));
            result.add_text("name", scene.name(entity));
            result.add_text("kind", kinds.at(static_cast<std::size_t>(override.kind)));
            result.add_text("component", override.component);
            result.add_text("field", override.field);
            result.add("value", override.value);
            result.add("default", override.default_value);
            result.add("lost", override.lost);
            result.close_object();
        }
    }
    result.close_list();
    call.set_result_text(result.finish());
    return {};
}

JsonArray references_of(const RuntimeScene& runtime, const RuntimeObject& object) {
    JsonArray references;
    for (const RuntimeReference& reference : object.references) {
        JsonArray targets;
        for (const RuntimeReference::Target& target : reference.targets) {
            const RuntimeObject& found = runtime.objects[target.object];
            targets.push_back(JsonObject{{"id", found.id}, {"component", (*found.components)[target.component].type}});
        }
        references.push_back(JsonObject{{"component", (*object.components)[reference.component].type},
                                        {"field", reference.field},
                                        {"targets", std::move(targets)}});
    }
    return references;
}

Json list_runtime(Call& call) {
    const RuntimeScene runtime = load_runtime(freshest_scene_of(call));
    ComponentTexts texts;
    ResultText result(runtime.objects.size() * 640);
    result.open_list("objects");
    Pace pace(runtime.objects.size());
    for (const RuntimeObject& object : runtime.objects) {
        pace.step();
        result.open_object();
        result.add_text("id", object.id);
        result.add_text("name", object.name);
        result.add_text_or_null("parentId",
                                object.parent == no_entity ? std::string_view() : runtime.objects[object.parent].id);
        result.add("active", object.active_in_hierarchy);
        result.add("position", JsonArray{as_float(object.world.position.x), as_float(object.world.position.y)});
        texts.add(result, object.components, object.components.use_count() > 1);
        result.add("references", references_of(runtime, object));
        result.close_object();
    }
    result.close_list();
    result.add("warnings", JsonArray(runtime.warnings.begin(), runtime.warnings.end()));
    call.set_result_text(result.finish());
    return {};
}

Json bake_scene(const Call& call) {
    return read_in_background(call, "Baking", [out = out_argument(call)](const Scene& scene) {
        std::size_t count = 0;
        for (const Entity entity : scene.subtree()) count += scene.broken(entity) ? 0 : 1;
        const std::string text = bake(scene);
        checkpoint(1, 1);
        write_file(out, text);
        return JsonObject{{"out", out.string()},
                          {"entities", count},
                          {"orphansLeftOut", scene.size() - count},
                          {"message", fmt::format("Baked {}", counted(count, "entity", "entities"))}};
    });
}

} // namespace

void add_report_commands() {
    add_command({.id = "prefab.resolve",
                 .title = "Resolve",
                 .help = "Lists every entity, parents first, with its prefab's values and its overrides combined.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = resolve_scene});
    add_command({.id = "prefab.overrides",
                 .title = "List Overrides",
                 .help = "Lists overrides side by side with their defaults.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"entity", Type::list, "Entity ids; by default all"}},
                 .run = list_overrides});
    add_command({.id = "prefab.runtime",
                 .title = "List Runtime Objects",
                 .help = "Lists the objects that a game gets, with world positions and component references resolved.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = list_runtime});
    add_command({.id = "prefab.bake",
                 .title = "Baked Scene…",
                 .help = "Writes the scene with no prefabs: every entity has all its components, for any engine.",
                 .kinds = scene_kinds,
                 .parameters = {{"out", Type::output_path, "The file to write", required, "", ".scene,.scene.json"}},
                 .menus = "File/Export",
                 .icon = "fire",
                 .run = bake_scene});
}

} // namespace diorama::prefab
