// Commands that add, copy and remove entities.
#include "editor.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>
#include <diorama/kit/text.hpp>
#include <diorama/kit/usual_commands.hpp>

namespace diorama::prefab {
namespace {

bool has_free_selection(Document document) {
    return any_selected(document, [](const Scene& scene, Entity entity) {
        return !scene.locked(entity) && !(scene.is_prefab() && entity == scene.prefab_root());
    });
}

Json commit_and_select(const Call& call, SceneEdit& edit, const std::vector<std::string>& ids) {
    commit(call, edit);
    call.editor<SceneEditor>().select(ids);
    return JsonObject{{"id", ids.front()}, {"ids", JsonArray(ids.begin(), ids.end())}};
}

Json add_plain_entity(const Call& call) {
    SceneEdit edit(scene_of(call));
    const Catalogue& catalogue = edit.scene().project().catalogue();
    Components components;
    if (call.has("components")) {
        const JsonText given = JsonText::owning(to_json(call.json("components")));
        for (const JsonNode stored : given.root().array()) {
            Component& component =
                components.emplace_back(catalogue.make((stored.is_text() ? stored : stored.at("type")).text()));
            if (stored["properties"]) component.properties = stored["properties"].value();
        }
    }
    if (!find_component(components, "Transform") && !find_component(components, "UITransform")) {
        components.insert(components.begin(), catalogue.make("Transform"));
    }
    for (Component& component : components) {
        if (!call.has("position") || !short_type(component.type).ends_with("Transform")) continue;
        component.properties.as_object()["localPosition"] = vector_value(pair_argument(call, "position"));
    }
    return commit_and_select(call, edit,
                             {edit.add_entity(call.text("name"), optional_entity(call, "parent"), components)});
}

Json place_prefab(const Call& call) {
    SceneEdit edit(scene_of(call));
    const Path file = edit.scene().project().locate_or_fail(call.text("prefab"));
    std::optional<Vec2> position;
    if (call.has("position")) position = pair_argument(call, "position");
    return commit_and_select(
        call, edit, {edit.place(file, optional_entity(call, "parent"), position, optional_text(call, "name"))});
}

Json delete_entities(const Call& call, bool ask) {
    SceneEdit edit(scene_of(call));
    const std::vector<Entity> entities = entities_of(call);
    const std::vector<Entity> tops = edit.movable(entities);
    if (tops.empty()) fail_locked(call);
    const std::size_t count = edit.remove(tops);
    // Naming the entities is deliberate enough; a selection may hide what is below it.
    if (ask && count > tops.size() && !call.has("entity")) {
        const std::string what = tops.size() == 1 ? fmt::format("'{}' and its", edit.scene().title(tops.front()))
                                                  : counted(tops.size(), "entity", "entities") + " and their";
        call.confirm(fmt::format("Delete {} {}?", what, counted(count - tops.size(), "descendant")));
    }
    commit(call, edit);
    auto& editor = call.editor<SceneEditor>();
    editor.selected.remove_if([&](const std::string& id) { return editor.scene().find(id) == no_entity; });
    call.document().announce_selection();
    return JsonObject{{"deleted", count}};
}

// A branch at a time, since records take many times more memory as values than as text.
std::string text_of_copies(const Call& call, const std::vector<Entity>& entities) {
    const Scene& scene = scene_of(call);
    const SceneFile blank(JsonText::owning(scene_holding({})));
    FileEdit copies(blank);
    bool has_any = false;
    Pace pace(scene.size());
    for (const Entity top : scene.outermost(entities)) {
        for (Json& record : copy_entities(scene, {&top, 1})) {
            pace.step();
            copies.insert_finished(std::exchange(record, {}).as_object(), SIZE_MAX);
            has_any = true;
        }
    }
    if (!has_any) fail_locked(call);
    return copies.result();
}

Json copy_to_clipboard(const Call& call, const std::vector<Entity>& entities) {
    const std::string text = text_of_copies(call, entities);
    checkpoint(1, 1);
    set_clipboard(text);
    // A script that copies more than this can paste it from the clipboard.
    constexpr std::size_t returned_limit = 16 << 20;
    return text.size() <= returned_limit ? JsonObject{{"text", text}} : JsonObject{{"bytes", text.size()}};
}

Json paste_entities(const Call& call) {
    SceneEdit edit(scene_of(call));
    std::string text = call.has("text") ? call.text("text") : clipboard();
    if (trimmed(text).empty()) fail("The clipboard is empty");
    std::optional<Scene> copied;
    naming_errors("The clipboard holds no entities", [&] {
        copied.emplace(edit.scene().project(), "clipboard.scene", JsonText::owning(std::move(text))).refresh();
    });
    const Entity parent = optional_entity(call, "parent");
    std::vector<std::string> ids;
    Pace pace(copied->size());
    for (const Entity top : copied->children(no_entity)) {
        pace.step();
        std::ranges::move(edit.paste(copy_entities(*copied, {&top, 1}), parent), std::back_inserter(ids));
    }
    if (ids.empty()) fail("The clipboard holds no entities");
    copied.reset();
    Json pasted = commit_and_select(call, edit, ids);
    if (call.editor<SceneEditor>().view && !call.has("text") && !call.has("parent")) {
        run_command("prefab.move-to-mouse", call.document(), {{"yes", call.flag("yes")}});
        name_step("Paste");
    }
    return pasted;
}

// A copy of the latest copies goes as far again, which makes a row.
Vec2 usual_offset(SceneEditor& editor) {
    const auto& [copies, original] = editor.duplicated;
    const Entity first = copies.empty() ? no_entity : editor.scene().find(copies.front());
    const bool repeats = first != no_entity && copies == editor.selected.keys() && !editor.scene().look(first).is_ui;
    const Vec2 stride = repeats ? editor.scene().look(first).pose.position - original : Vec2();
    return stride != Vec2() ? stride : Vec2{0.5, -0.5}; // so that it is seen to appear
}

Json duplicate_entities(const Call& call) {
    auto& editor = call.editor<SceneEditor>();
    SceneEdit edit(editor.scene());
    const Vec2 offset = pair_argument(call, "offset", call.has("entity") ? Vec2() : usual_offset(editor));
    const std::vector<Entity> originals = edit.movable(entities_of(call));
    if (originals.empty()) fail_locked(call);
    const Vec2 original = editor.scene().look(originals.front()).pose.position;
    std::vector<std::string> ids = edit.duplicate(originals, offset);
    Json result = commit_and_select(call, edit, ids);
    editor.duplicated = {std::move(ids), original};
    return result;
}

void add_clipboard_commands() {
    add_command(usual(Usual::cut, {.id = "prefab.cut",
                                   .help = "Copies entities to the clipboard and deletes them.",
                                   .kinds = scene_kinds,
                                   .flags = DIORAMA_COMMAND_EDITS,
                                   .parameters = {entities_parameter()},
                                   .enabled = has_free_selection,
                                   .run = [](Call& call) {
                                       Json copied = copy_to_clipboard(
                                           call, SceneEdit(scene_of(call)).movable(entities_of(call)));
                                       delete_entities(call, false);
                                       return copied;
                                   }}));
    add_command(
        usual(Usual::copy, {.id = "prefab.copy",
                            .help = "Copies entities, with all below them, to the clipboard as the text of a scene.",
                            .kinds = scene_kinds,
                            .parameters = {entities_parameter()},
                            .enabled = has_selection,
                            .run = [](Call& call) { return copy_to_clipboard(call, entities_of(call)); }}));
    add_command(usual(
        Usual::paste,
        {.id = "prefab.paste",
         .help = "Adds copied entities with new ids, at the mouse if it is over the viewport. Instances take the form "
                 "of this file.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {parent_parameter(), {"text", Type::text, "The text of a scene; by default the clipboard"}},
         .run = paste_entities}));
    add_command(
        usual(Usual::duplicate,
              {.id = "prefab.duplicate",
               .help = "Adds a copy of each entity, with its overrides and all below it.",
               .kinds = scene_kinds,
               .flags = DIORAMA_COMMAND_EDITS,
               .parameters =
                   {entities_parameter(),
                    {"offset", Type::list,
                     "From the original, as x,y. None with --entity; else 0.5,-0.5, or as far as the last copy went"}},
               .enabled = has_free_selection,
               .run = duplicate_entities}));
    add_command(usual(
        Usual::remove,
        {.id = "prefab.delete",
         .help = "Deletes entities with all below them. An instance's own children are locked, and are passed over.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter()},
         .enabled = has_free_selection,
         .run = [](Call& call) { return delete_entities(call, true); }}));
}

} // namespace

void add_tree_commands() {
    add_clipboard_commands();
    add_command({.id = "prefab.select",
                 .title = "Select Entities",
                 .help = "Sets the selection, on which commands with no --entity act.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"entity", Type::list, "Entity ids; none clears the selection"}},
                 .run = [](Call& call) {
                     std::vector<std::string> ids;
                     if (call.has("entity") && !call.list("entity").empty()) {
                         const Scene& scene = scene_of(call);
                         Pace pace(call.list("entity").size());
                         for (const Entity entity : entities_of(call)) {
                             pace.step();
                             ids.push_back(scene.id(entity));
                         }
                     }
                     call.editor<SceneEditor>().select(ids);
                     return JsonObject{{"selected", ids.size()}};
                 }});
    add_command({.id = "prefab.add-entity",
                 .title = "Add Entity",
                 .help = "Adds an entity with a Transform.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = {{"name", Type::text, "Its name", 0, "\"Entity\""},
                                parent_parameter(),
                                {"position", Type::list, "As x,y in its parent's space"},
                                {"components", Type::json, R"(A list of types, or of {"type", "properties"})"}},
                 .menus = "Scene:1",
                 .shortcut = "Ctrl+Shift+N",
                 .icon = "plus",
                 .run = add_plain_entity});
    add_command(
        {.id = "prefab.place",
         .title = "Place Prefab",
         .help = "Adds an instance of a prefab. In a prefab this nests it; one that would contain itself is refused.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {{"prefab", Type::text, "The prefab's id, or its path", required},
                        parent_parameter(),
                        {"position", Type::list, "As x,y in its parent's space"},
                        {"name", Type::text, "By default that of the prefab's root"}},
         .icon = "cubes",
         .run = place_prefab});
}

} // namespace diorama::prefab
