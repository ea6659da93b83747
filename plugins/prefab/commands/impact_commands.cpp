// What a prefab's edit does across the project, and the repair of overrides that it strands.
#include "editor.hpp"
#include "model/change_steps.hpp"
#include "model/impact.hpp"
#include "model/repair.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

Json report_impact(const Scene& prefab) {
    const Impact impact = impact_of(prefab);
    Pace pace(impact.changed.size() + impact.lost.size());
    JsonArray instances, lost;
    for (const ChangedInstance& instance : impact.changed) {
        pace.step();
        instances.push_back(JsonObject{{"file", instance.file.string()},
                                       {"entity", instance.entity},
                                       {"name", instance.name},
                                       {"changes", JsonArray(instance.changes.begin(), instance.changes.end())}});
    }
    for (const LostOverride& one : impact.lost) {
        pace.step();
        lost.push_back(JsonObject{{"file", one.file.string()},
                                  {"entity", one.entity},
                                  {"name", one.name},
                                  {"node", one.node},
                                  {"component", one.override.component},
                                  {"field", one.override.field},
                                  {"value", one.override.value},
                                  {"missing", one.missing},
                                  {"already", one.already}});
    }
    return JsonObject{{"instanceCount", impact.instance_count},
                      {"changedCount", impact.changed_count},
                      {"instances", std::move(instances)},
                      {"lost", std::move(lost)},
                      {"unreadable", JsonArray(impact.unreadable.begin(), impact.unreadable.end())}};
}

OverrideAddress address_of(const Call& call, const std::string& prefix) {
    OverrideAddress address{{}, optional_text(call, prefix + "component"), optional_text(call, prefix + "field")};
    if (!call.has(prefix + "node")) return address;
    const Scene& scene = scene_of(call);
    const FoundPrefab found = scene.project().prefab(scene.path());
    if (!found.prefab) throw Error(found.fault);
    const std::string id = call.text(prefix + "node");
    const PrefabNode* node = found.prefab->find_node(id);
    if (!node && !id.empty() && !prefix.empty()) fail("The prefab has no node '{}'", id);
    address.node = !node ? id : node == found.prefab->nodes.data() ? "" : node->path;
    return address;
}

Json repair_project(const Call& call, std::string_view verb,
                    const std::function<std::size_t(SceneEdit&, const Path&)>& repair) {
    const Path prefab = scene_of(call).path();
    auto [count, files] = edit_project(call, [&](SceneEdit& edit) { return repair(edit, prefab); });
    if (count > 0) {
        // A change of nothing joins the prefab to the step, so that it is undone from here and saved with the rest.
        StepWriter writer;
        writer.add(Step::edit_shell, 0);
        const std::string nothing = writer.finish();
        call.document().edit(nothing, nothing);
    }
    const std::string message =
        fmt::format("{} {} in {}", verb, counted(count, "override"), counted(files.size(), "file"));
    return JsonObject{{"overrides", count}, {"files", std::move(files)}, {"message", message}};
}

Json retarget_across_project(const Call& call) {
    const OverrideAddress from = address_of(call, ""), to = address_of(call, "to-");
    if (!to.node && to.component.empty() && to.field.empty())
        fail_usage("Give --to-node, --to-component or --to-field");
    if ((to.node && !from.node) || (!to.component.empty() && from.component.empty()) ||
        (!to.field.empty() && from.field.empty())) {
        fail_usage("--to-node needs --node, --to-component needs --component, and --to-field needs --field");
    }
    return repair_project(call, "Retargeted", [&](SceneEdit& edit, const Path& prefab) {
        return retarget_overrides(edit, prefab, from, to);
    });
}

} // namespace

void add_impact_commands() {
    const Parameter node{"node", Type::text, "The id of the node that the overrides name"};
    const Parameter component{"component", Type::text, "Only those of this component"};
    const Parameter field{"field", Type::text, "Only those of this field"};
    add_command({.id = "prefab.impact",
                 .title = "Report Impact",
                 .help = "Lists the instances that the prefab's unsaved edits change, and the overrides with no "
                         "target, in the whole project.",
                 .kinds = "prefab",
                 .flags = DIORAMA_COMMAND_HIDDEN,
                 .run = [](Call& call) { return read_in_background(call, "Finding instances of", report_impact); }});
    add_command({.id = "prefab.retarget",
                 .title = "Retarget Overrides",
                 .help = "Points overrides at another node, component or field of this prefab, in every file of the "
                         "project, as one step.",
                 .kinds = "prefab",
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {node,
                                component,
                                field,
                                {"to-node", Type::text, "The node that they go to"},
                                {"to-component", Type::text, "The component that they go to"},
                                {"to-field", Type::text, "The field that they go to"}},
                 .run = retarget_across_project});
    add_command(
        {.id = "prefab.drop",
         .title = "Drop Lost Overrides",
         .help = "Deletes overrides that have no target in this prefab, in every file of the project, as one step.",
         .kinds = "prefab",
         .flags = DIORAMA_COMMAND_EDITS,
         .parameters = {node, component, field},
         .run = [](Call& call) {
             const OverrideAddress which = address_of(call, "");
             return repair_project(call, "Dropped", [&](SceneEdit& edit, const Path& prefab) {
                 return drop_overrides(edit, prefab, which);
             });
         }});
}

} // namespace diorama::prefab
