// Commands that pass between an instance and its prefab.
#include "additions.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

std::vector<Override> overrides_to_apply(const Call& call, const Scene& scene, Entity entity) {
    const std::string type = optional_text(call, "component"), field = optional_text(call, "field");
    if (is_added_to_instance(scene, entity) && scene.role(entity) == Role::plain)
        fail("'{}' is not in the prefab yet: apply it whole and alone first", scene.title(entity));
    if (!scene.node(entity)) fail("'{}' has no prefab node to apply to", scene.title(entity));
    std::vector<Override> overrides = scene.overrides(entity, type, field);
    std::erase_if(overrides, [&](const Override& override) {
        // Where an instance stands is its own affair, unless that is what is asked for.
        if (field.empty() && scene.is_placement(entity, override.field)) return true;
        return override.lost && (field.empty() || !scene.node(entity)->component(override.component, {}));
    });
    // A removal goes first, so that it does not take a component of the same type that the instance adds.
    std::stable_partition(overrides.begin(), overrides.end(),
                          [](const Override& override) { return override.kind != Override::Kind::added_component; });
    return overrides;
}

struct Application {
    std::string entity;
    const Path* prefab;
    std::string node;
    Override override;
    bool repeats = false; // another entity applies the same
    // The prefabs on the way, with their nodes, whose own overrides would hide it.
    std::vector<std::pair<const Path*, std::string>> passed;
};

// Refuses two values for one default, since one of the instances would lose its own.
std::deque<Application> applications_of(const Call& call) {
    const Path named = named_prefab(call);
    const Scene& scene = scene_of(call);
    std::deque<Application> all;
    std::map<std::tuple<const PrefabNode*, Override::Kind, std::string>, std::size_t> firsts;
    const std::vector<Entity> entities = overriding_entities_of(call);
    Pace pace(entities.size());
    for (const Entity entity : entities) {
        pace.step();
        const std::vector<Override> overrides = overrides_to_apply(call, scene, entity);
        const std::vector<Origin> way = overrides.empty() ? std::vector<Origin>() : way_to_prefab(scene, entity, named);
        if (way.empty()) continue;
        const PrefabNode* node = way.back().node;
        for (const Override& override : overrides) {
            // Only a field passes inwards, and an inner instance's place belongs to the prefab that holds it.
            const bool is_place = override.field == "localPosition" && node == way.back().prefab->nodes.data();
            if (way.size() > 1 && (override.kind != Override::Kind::field || (is_place && !call.has("field"))))
                continue;
            const std::size_t first =
                firsts.try_emplace({node, override.kind, override.label()}, all.size()).first->second;
            all.push_back({scene.id(entity), &way.back().prefab->file, std::string(node->entity_id), override});
            for (const Origin& outer : std::span(way).first(way.size() - 1))
                all.back().passed.emplace_back(&outer.prefab->file, outer.node->entity_id);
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

bool has_something_to_apply(Document document) {
    return has_selected_overrides(document) || any_selected(document, is_added_to_instance);
}

Json apply_overrides(const Call& call) {
    if (means_additions(call)) return apply_additions(call);
    const std::deque<Application> all = applications_of(call);
    if (all.empty() && is_added_to_instance(scene_of(call), entities_of(call).front()))
        fail("There is no such override to apply. To add it to the prefab above it, use the Inspector or --added");
    if (all.empty()) fail("There is no such override to apply");
    std::map<std::string_view, std::vector<const Application*>> by_prefab;
    std::map<std::string_view, std::vector<std::pair<std::string_view, const Override*>>> on_the_way;
    for (const Application& one : all) {
        if (!one.repeats) by_prefab[one.prefab->native()].push_back(&one);
        for (const auto& [file, node] : one.passed) on_the_way[file->native()].emplace_back(node, &one.override);
    }
    Project& project = scene_of(call).project();
    project.workspace().open_many([&] {
        std::size_t done = 0;
        for (const auto& prefab : by_prefab) {
            checkpoint(done++, by_prefab.size());
            adopt_all(call, Document::open(inside_project(project, prefab.first)), prefab.second);
        }
        for (const auto& [file, hiding] : on_the_way) {
            const Document outer = Document::open(inside_project(project, file));
            SceneEdit edit(outer.editor<SceneEditor>().scene());
            for (const auto& [node, override] : hiding)
                edit.reset(edit.scene().at(node), override->component, override->field);
            commit(call, outer, edit);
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
    const std::string where = by_prefab.size() == 1 ? listing_of(project.prefab_scene(*all.front().prefab)).display_name
                                                    : counted(by_prefab.size(), "prefab");
    return JsonObject{{"applied", count},
                      {"message", fmt::format("Applied {} to {}", counted(count, "override"), where)}};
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

} // namespace

void add_instance_commands() {
    add_command(
        {.id = "prefab.apply",
         .title = "Apply to Prefab",
         .help = "Moves overrides into the prefab: one field's, one component's or all of an entity's. An "
                 "entity that was added below an instance joins the prefab. One undo restores both files.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(),
                        {"component", Type::text, "Only this component's"},
                        {"field", Type::text, "Only this field's"},
                        {"to", Type::text,
                         "An inner prefab's id or path, for fields and added entities; by default the outermost"},
                        {"added", Type::boolean,
                         "Add the entity to the prefab of the instance above it, even if it is an instance itself"}},
         .menus = "Scene:4,Context:8",
         .icon = "upload",
         .enabled = has_something_to_apply,
         .run = apply_overrides});
    add_command(
        {.id = "prefab.unpack",
         .title = "Unpack Prefab",
         .help = "Makes instances plain entities with the same ids and values. Instances inside them stay instances.",
         .kinds = scene_kinds,
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {entities_parameter(), {"completely", Type::boolean, "Unpack inner instances too"}},
         .menus = "Scene:4,Context:8",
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
}

} // namespace diorama::prefab
