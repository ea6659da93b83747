// Commands that make a prefab from what exists: an entity, or another prefab.
#include "editor.hpp"
#include "model/unplayable.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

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
    capture.at_origin = !std::filesystem::exists(capture.file);
    capture.id = prefab_id_from(bare_name(capture.file));
    for (const PrefabListing& listing : capture.at_origin ? std::vector<PrefabListing>() : project.prefabs()) {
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
        call.confirm(fmt::format("This project's game cannot play {}. Save it anyway?", describe(Unplayable::ui)));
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
    std::vector<Entity> tops = scene.outermost(entities_of(call));
    if (tops.size() > 1) {
        // A prefab has one root.
        JsonObject arguments{{"name", call.has("name") ? call.text("name") : "Group"}, {"yes", call.flag("yes")}};
        if (call.has("entity")) arguments["entity"] = call.json("entity");
        run_command("prefab.group", call.document(), arguments);
        tops = call.editor<SceneEditor>().selected_entities();
        name_step("Save As Prefab");
    } else if (call.flag("rename") && call.has("name") && !call.flag("dry-run")) {
        run_command("prefab.rename", call.document(),
                    {{"entity", JsonArray{scene.id(tops.front())}}, {"name", call.text("name")}});
        name_step("Save As Prefab");
    }
    const std::string id = scene.id(tops.front());
    const std::size_t nodes = scene.subtree(tops.front()).size();
    if (call.flag("replace") && SceneEdit(scene).movable(tops).empty())
        fail("'{}' cannot be replaced by an instance", scene.title(tops.front()));
    const Path base = scene.role(tops.front()) == Role::instance && scene.prefab(tops.front())
                          ? scene.prefab(tops.front())->file
                          : Path();
    Capture capture = capture_of(call, scene.project(), scene.name(tops.front()));
    if (!call.has("category") && !base.empty())
        capture.category = listing_of(scene.project().prefab_scene(base)).category;
    if (capture.file == scene.path()) fail("A prefab cannot be saved over itself from within");
    NewIds node_ids;
    write_prefab(call, scene.project(), capture.file, capture_prefab(scene, scene_of(call).at(id), capture, node_ids));

    JsonObject result{{"file", capture.file.string()}, {"id", capture.id}, {"nodes", nodes}};
    if (call.flag("replace") && !call.flag("dry-run")) {
        SceneEdit edit(scene_of(call));
        edit.replace_with_instance(scene.at(id), capture.file, node_ids);
        commit(call, edit);
    }
    result["message"] =
        fmt::format("Saved {} with {}", scene.project().relative(capture.file), counted(nodes, "entity", "entities"));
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
    capture.at_origin = false;
    if (capture.category.empty()) capture.category = base_category;
    if (std::filesystem::exists(capture.file)) fail("{} already exists", capture.file.string());
    write_prefab(call, project, capture.file, blank_variant(project, base_file, capture));
    post_command("file.open", {}, {{"path", capture.file.string()}});
    return JsonObject{
        {"file", capture.file.string()}, {"id", capture.id}, {"message", "Made " + project.relative(capture.file)}};
}

} // namespace

void add_capture_commands() {
    const Parameter name{"name", Type::text, "The prefab's display name, which also gives its id"};
    const Parameter file{
        "file", Type::output_path,     "By default NAME.prefab.json in the project's prefabs folder", 0,
        "",     ".prefab.json,.prefab"};
    const Parameter category{"category", Type::text, "Its group in the prefab browser"};
    add_command(
        {.id = "prefab.save-as-prefab",
         .title = "Save As Prefab",
         .help = "Writes an entity and all below it as a prefab. Several are grouped first. Instances in it are baked, "
                 "unless nested.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
         .parameters = {entities_parameter(),
                        name,
                        file,
                        category,
                        {"nest", Type::boolean, "Keep instances as instances; an instance itself becomes a variant"},
                        {"replace", Type::boolean, "Make the entity an instance of the new prefab"},
                        {"rename", Type::boolean, "Give the entity the prefab's name, which its instances then have"},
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
