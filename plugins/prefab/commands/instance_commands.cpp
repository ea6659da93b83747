// Commands that pass between an instance and its prefab.
#include "editor.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

std::vector<Override> overrides_to_apply(const Call& call, const Scene& scene, Entity entity) {
    const std::string type = optional_text(call, "component"), field = optional_text(call, "field");
    if (!scene.node(entity)) fail("'{}' has no prefab node to apply to", scene.name(entity));
    std::vector<Override> overrides = scene.overrides(entity);
    const Components& inherited = *scene.node(entity)->components;
    std::erase_if(overrides, [&](const Override& override) {
        if (!override.matches(type, field)) return true;
        // Where an instance stands is its own affair, unless that is what is asked for.
        if (field.empty() && override.field == "localPosition" && scene.role(entity) == Role::instance) return true;
        return override.lost && (field.empty() || !find_component(inherited, override.component));
    });
    // A removal goes first, so that it does not take a component of the same type that the instance adds.
    std::stable_partition(overrides.begin(), overrides.end(),
                          [](const Override& override) { return override.kind != Override::Kind::added_component; });
    return overrides;
}

struct Application {
    std::string entity;
    std::string prefab; // its file
    std::string node;
    Override override;
    bool repeats = false; // another entity applies the same
};

// Refuses two values for one default, since one of the instances would lose its own.
std::vector<Application> applications_of(const Call& call) {
    const Scene& scene = scene_of(call);
    std::vector<Application> all;
    std::map<std::tuple<const PrefabNode*, Override::Kind, std::string>, std::size_t> firsts;
    const std::vector<Entity> entities = overriding_entities_of(call);
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        for (const Override& override : overrides_to_apply(call, scene, entity)) {
            const PrefabNode* node = scene.node(entity);
            const std::size_t first =
                firsts.try_emplace({node, override.kind, override.label()}, all.size()).first->second;
            all.push_back(
                {scene.id(entity), scene.prefab(entity)->file.string(), std::string(node->entity_id), override});
            all.back().repeats = all[first].entity != all.back().entity;
            if (!all.back().repeats || same_value(all[first].override.value, override.value)) continue;
            fail("Two instances give {} of '{}' different values ({} and {}): apply from one of them", override.label(),
                 node->name, all[first].entity, all.back().entity);
        }
    }
    return all;
}

// An edit reads the prefab as it was, so each component that a node gains or loses waits for a round of its own.
void adopt_all(const Call& call, Document prefab, const std::vector<const Application*>& applications) {
    std::map<std::size_t, std::vector<const Application*>> rounds;
    std::map<std::string_view, std::size_t> turns;
    for (const Application* one : applications) {
        const Override::Kind kind = one->override.kind;
        const bool is_component = kind == Override::Kind::added_component || kind == Override::Kind::removed_component;
        rounds[is_component ? ++turns[one->node] : 0].push_back(one);
    }
    Pace pace(applications.size());
    for (const auto& round : rounds) {
        SceneEdit edit(prefab.editor<SceneEditor>().scene());
        for (const Application* one : round.second) {
            pace.step();
            edit.adopt(edit.scene().at(one->node), one->override);
        }
        commit(call, prefab, edit);
    }
}

Json apply_overrides(const Call& call) {
    const std::vector<Application> all = applications_of(call);
    if (all.empty()) fail("There is no such override to apply");
    std::map<std::string_view, std::vector<const Application*>> by_prefab;
    for (const Application& one : all) {
        if (!one.repeats) by_prefab[one.prefab].push_back(&one);
    }
    Project& project = scene_of(call).project();
    project.workspace().open_many([&] {
        std::size_t done = 0;
        for (const auto& prefab : by_prefab) {
            checkpoint(done++, by_prefab.size());
            adopt_all(call, Document::open(inside_project(project, prefab.first)), prefab.second);
        }
    });
    SceneEdit edit(scene_of(call));
    Pace pace(all.size());
    for (const Application& one : all) {
        pace.step();
        edit.reset(edit.scene().at(one.entity), one.override);
    }
    commit(call, edit);
    const std::size_t count = all.size();
    return JsonObject{{"applied", count},
                      {"message", fmt::format("Applied {} to the prefab", counted(count, "override"))}};
}

Json unpack_instances(const Call& call) {
    const Scene& scene = scene_of(call);
    std::vector<bool> is_chosen(scene.slot_count());
    std::vector<Entity> roots;
    for (const Entity entity : entities_of(call)) {
        const Entity root = scene.instance_root(entity);
        if (root == no_entity || is_chosen[root]) continue;
        is_chosen[root] = true;
        roots.push_back(root);
    }
    if (roots.empty()) fail("Only an instance of a prefab can be unpacked");
    if (roots.size() > 1) {
        roots = scene.subtree(); // parents first
        std::erase_if(roots, [&](Entity entity) { return !is_chosen[entity]; });
    }
    SceneEdit edit(scene);
    const bool completely = call.flag("completely");
    std::size_t done = 0;
    for (const Entity root : roots) {
        checkpoint(done++, roots.size());
        edit.unpack(root, completely);
    }
    commit(call, edit);
    return JsonObject{{"unpacked", roots.size()}};
}

Json convert_form(const Call& call) {
    SceneEdit edit(scene_of(call));
    Form form = edit.scene().form() == Form::compact ? Form::expanded : Form::compact;
    if (call.has("form")) form = call.text("form") == "compact" ? Form::compact : Form::expanded;
    const std::size_t count = edit.convert(form);
    commit(call, edit);
    const char* name = form == Form::compact ? "compact" : "expanded";
    return JsonObject{
        {"form", name}, {"converted", count}, {"message", fmt::format("Made {} {}", counted(count, "instance"), name)}};
}

Capture capture_of(const Call& call, Project& project, std::string_view fallback_name) {
    project.workspace().disk_changed();
    Capture capture{.display_name = optional_text(call, "name"),
                    .category = optional_text(call, "category"),
                    .nest = call.flag("nest")};
    if (capture.display_name.empty()) capture.display_name = fallback_name;
    capture.file = call.has("file") ? call.path("file").lexically_normal()
                                    : project.prefab_folder() / (prefab_id_from(capture.display_name) + ".prefab.json");
    if (!call.has("file")) inside_project(project, capture.file);
    if (!is_prefab_path(capture.file)) fail_usage("A prefab's file name ends in .prefab.json or .prefab");
    capture.id = prefab_id_from(bare_name(capture.file));
    for (const PrefabListing& listing : project.prefabs()) {
        if (listing.file == capture.file) capture.id = listing.id;
    }
    const Path namesake = project.locate(capture.id);
    if (!namesake.empty() && namesake != capture.file)
        fail("{} already has the prefab id '{}'", project.relative(namesake), capture.id);
    return capture;
}

// A prefab that exists is replaced as an edit, which can be undone.
void write_prefab(const Call& call, Project& project, const Path& file, std::string_view text) {
    const SceneFile written{JsonText(text)};
    if (project.is_game() && std::ranges::any_of(written.records(), &Record::uses_prefab)) {
        call.confirm("This project's game cannot play a variant, or a prefab nested in a prefab. Save it anyway?");
    }
    if (project.is_game() && std::ranges::any_of(written.records(), stores_ui_transform, &Record::node))
        call.confirm(fmt::format("This project's game cannot play {}. Save it anyway?", unplayable_ui));
    if (std::filesystem::exists(file)) {
        call.confirm(fmt::format("Replace {}? Its instances will change.", project.relative(file)));
        const Document document = Document::open(file);
        const TextChange change = replacement(document.editor<SceneEditor>().scene().file(), written);
        if (change) document.edit(change.forward, change.inverse);
    } else if (!call.flag("dry-run")) {
        write_file(file, text, DIORAMA_WRITE_NEW);
        project.workspace().disk_changed();
    }
}

Json save_as_prefab(const Call& call) {
    const Scene& scene = scene_of(call);
    const std::vector<Entity> tops = scene.outermost(entities_of(call));
    if (tops.size() != 1) fail("A prefab has one root: choose one entity");
    const std::string id = scene.id(tops.front());
    const std::size_t nodes = scene.subtree(tops.front()).size();
    if (call.flag("replace") && SceneEdit(scene).movable(tops).empty())
        fail("'{}' cannot be replaced by an instance", scene.name(tops.front()));
    const Capture capture = capture_of(call, scene.project(), scene.name(tops.front()));
    if (capture.file == scene.path()) fail("A prefab cannot be saved over itself from within");
    write_prefab(call, scene.project(), capture.file, capture_prefab(scene, scene_of(call).at(id), capture));

    JsonObject result{{"file", capture.file.string()}, {"id", capture.id}, {"nodes", nodes}};
    if (call.flag("replace") && !call.flag("dry-run")) {
        SceneEdit edit(scene_of(call));
        edit.replace_with_instance(scene.at(id), capture.file);
        commit(call, edit);
    }
    result["message"] = fmt::format("Saved {} with {}", scene.project().relative(capture.file), counted(nodes, "node"));
    return result;
}

Json new_variant(const Call& call) {
    Project& project = scene_of(call).project();
    if (!call.has("prefab") && !scene_of(call).is_prefab()) fail_usage("--prefab is required in a scene");
    const Scene& base =
        call.has("prefab") ? project.prefab_scene(project.locate_or_fail(call.text("prefab"))) : scene_of(call);
    const Path base_file = base.path();
    const std::string base_category = listing_of(base).category;
    const FoundPrefab found = project.prefab(base_file);
    if (!found.prefab) throw Error(found.fault);
    std::string name = found.prefab->display_name + " Variant";
    for (int number = 2; !project.locate(prefab_id_from(name)).empty(); ++number)
        name = fmt::format("{} Variant {}", found.prefab->display_name, number);
    Capture capture = capture_of(call, project, name);
    if (capture.category.empty()) capture.category = base_category;
    if (std::filesystem::exists(capture.file)) fail("{} already exists", capture.file.string());
    write_prefab(call, project, capture.file, blank_variant(project, base_file, capture));
    post_command("file.open", {}, {{"path", capture.file.string()}});
    return JsonObject{
        {"file", capture.file.string()}, {"id", capture.id}, {"message", "Made " + project.relative(capture.file)}};
}

} // namespace

void add_instance_commands() {
    const Parameter name{"name", Type::text, "The prefab's display name, which also gives its id"};
    const Parameter file{
        "file", Type::output_path,     "By default NAME.prefab.json in the project's prefabs folder", 0,
        "",     ".prefab.json,.prefab"};
    const Parameter category{"category", Type::text, "Its group in the prefab browser"};
    add_command({.id = "prefab.apply",
                 .title = "Apply Overrides to Prefab",
                 .help = "Moves overrides into the prefab: one field's, one component's or all of an entity's. One "
                         "undo restores both files.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS,
                 .parameters = {entities_parameter(),
                                {"component", Type::text, "Only this component's"},
                                {"field", Type::text, "Only this field's"}},
                 .menus = "Scene:4,Context:4",
                 .icon = "upload",
                 .enabled = has_selected_instance,
                 .run = apply_overrides});
    add_command(
        {.id = "prefab.unpack",
         .title = "Unpack Prefab",
         .help = "Makes instances plain entities with the same ids and values. Instances inside them stay instances.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(), {"completely", Type::boolean, "Unpack inner instances too"}},
         .menus = "Scene:4,Context:4",
         .icon = "chain-broken",
         .enabled = has_selected_instance,
         .run = unpack_instances});
    add_command(
        {.id = "prefab.convert",
         .title = "Convert Between Expanded and Compact",
         .help = "Stores instances expanded (a record for each node) or compact (one record with childOverrides).",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {{"form", Type::text, "By default the one that the file does not have", 0, "",
                         "expanded,compact"}},
         .menus = "Scene:8",
         .icon = "exchange",
         .run = convert_form});
    add_command(
        {.id = "prefab.save-as-prefab",
         .title = "Save As Prefab",
         .help = "Writes an entity and all below it as a prefab. Instances in it are baked, unless nested.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
         .parameters = {entities_parameter(),
                        name,
                        file,
                        category,
                        {"nest", Type::boolean, "Keep instances as instances; an instance itself becomes a variant"},
                        {"replace", Type::boolean, "Make the entity an instance of the new prefab"},
                        {"dry-run", Type::boolean, "Say what would be written, and write nothing"}},
         .run = save_as_prefab});
    add_command(
        {.id = "prefab.new-variant",
         .title = "New Variant",
         .help = "Makes a prefab that follows another except where it overrides it.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"prefab", Type::text, "The base's id or path; by default this prefab"}, name, file, category},
         .icon = "code-fork",
         .run = new_variant});
}

} // namespace diorama::prefab
