// What a prefab's unsaved edits do to its instances, and the repair of overrides that they strand.
#include "model/impact.hpp"
#include "panels.hpp"
#include "pause.hpp"
#include "widgets.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t lost_row_limit = 200;
constexpr std::size_t told_change_limit = 12;

// The overrides that name one missing thing.
struct LostTarget {
    LostOverride first;
    std::size_t count = 0;
    std::set<Path> files;
};

struct ImpactReport {
    Impact impact;
    std::vector<LostTarget> targets;
    std::size_t newly_lost = 0;
};

struct ImpactState {
    std::vector<std::uint64_t> asked_at;
    std::optional<ImpactReport> report;
    bool working = false;
    Owned job;
    Pause pause;
};

ImpactReport find_impact(const Scene& prefab) {
    ImpactReport report{impact_of(prefab)};

    std::map<std::array<std::string, 3>, LostTarget> targets;
    for (LostOverride& lost : report.impact.lost) {
        if (lost.missing != "field") lost.override.field.clear();
        if (lost.missing == "node") lost.override.component.clear();
        LostTarget& target = targets[{lost.node, lost.override.component, lost.override.field}];
        if (target.count++ == 0) target.first = lost;
        target.files.insert(lost.file);
        if (!lost.already) ++report.newly_lost;
    }
    for (auto& target : targets) report.targets.push_back(std::move(target.second));
    return report;
}

// The latest that is ready. Starts on another if anything has changed.
const std::optional<ImpactReport>& impact_report(SceneView& view) {
    auto& state = view.state<ImpactState>();
    const Project& project = view.scene().project();
    if (state.working || !state.pause.is_due(project.workspace().revision())) return state.report;
    std::vector<std::uint64_t> now{project.workspace().revision()};
    for (const Document document : Document::all()) {
        auto* editor = document.find_editor<SceneEditor>();
        if (!editor || &editor->scene().project() != &project) continue;
        now.push_back(document.revision() * 2 + (document.modified() ? 1 : 0));
    }
    if (std::exchange(state.asked_at, now) == now) return state.report;

    const auto found = std::make_shared<ImpactReport>();
    const auto work = [found, snapshot = snapshot_of(view.document)](Progress) {
        try {
            snapshot->read([&](const Scene& prefab) { *found = find_impact(prefab); });
        } catch (const Error& error) {
            found->impact.unreadable.emplace_back(error.what());
        }
        return Json();
    };
    const auto done = [&state, found] {
        state.report = std::move(*found);
        state.working = false;
        redraw();
    };
    state.working = true;
    state.job = Owned(start_job({"Finding instances", DIORAMA_JOB_QUIET, work, done}));
    return state.report;
}

// "Helmet: SpriteRenderer.zIndex" or "Helmet: SpriteRenderer added" in the Inspector's words.
std::string change_title(std::string_view change) {
    const std::size_t colon = change.rfind(": ");
    if (colon == std::string_view::npos) return std::string(change);
    const std::string_view node = change.substr(0, colon), what = change.substr(colon + 2);
    if (const std::size_t space = what.find(' '); space != std::string_view::npos)
        return override_target(node, what.substr(0, space), {}).append(what.substr(space));
    return override_target(node, {}, what.substr(what.rfind('.') + 1));
}

JsonObject address_arguments(const LostOverride& lost) {
    JsonObject arguments{{"node", lost.node}};
    if (!lost.override.component.empty()) arguments["component"] = lost.override.component;
    if (!lost.override.field.empty()) arguments["field"] = lost.override.field;
    return arguments;
}

void offer_new_targets(SceneView& view, const LostOverride& lost) {
    const auto prefab = view.scene().project().prefab(view.scene().path()).prefab;
    if (!prefab) return;
    std::vector<std::pair<std::string, std::string_view>> offers; // labels and values
    const PrefabNode* node = lost.node.empty() ? prefab->nodes.data() : prefab->find_node(lost.node);
    if (lost.missing == "node") {
        for (const PrefabNode& other : prefab->in_order()) offers.emplace_back(other.name, other.path);
    } else if (node && lost.missing == "component") {
        for (const Component& other : *node->components())
            offers.emplace_back(field_title(short_type(other.type)), other.type);
    } else if (const Component* component =
                   node ? node->component(lost.override.component, FieldChoice::all()) : nullptr) {
        if (const JsonObject* fields = component->properties.if_object())
            for (const auto& other : *fields) offers.emplace_back(field_title(other.key()), other.key());
    }
    ui::list(offers.size(), [&](std::size_t index) {
        if (!ui::row({.label = offers[index].first, .key = index + 1}).clicked()) return;
        JsonObject arguments = address_arguments(lost);
        arguments["to-" + lost.missing] = offers[index].second;
        view.post("prefab.retarget", arguments);
        ui::close_popup();
    });
}

void draw_lost_target(SceneView& view, const LostTarget& target) {
    const LostOverride& lost = target.first;
    const std::string name = override_target(lost.name, lost.override.component, lost.override.field);
    const auto scope = ui::named(name);
    ui::next_cell();
    const std::string files =
        target.files.size() == 1 ? lost.file.filename().string() : counted(target.files.size(), "file");
    const std::string detail = fmt::format("{} in {}", counted(target.count, "override"), files);
    if (ui::row({.label = name,
                 .icon = "exclamation-triangle",
                 .detail = detail,
                 .icon_colour = canvas::theme(DIORAMA_COLOUR_WARNING)})
            .clicked())
        SceneView::open(lost.file, lost.entity);
    ui::next_cell();
    if (const auto open = ui::dropdown("Retarget", "Retarget to…", DIORAMA_FIELD_BARE)) offer_new_targets(view, lost);
    ui::next_cell();
    if (ui::button("Drop", "trash")) view.post("prefab.drop", address_arguments(lost));
    ui::tooltip("Deletes these overrides in every file, as one step that can be undone");
}

void draw_changed_instance(const ChangedInstance& instance, std::size_t index) {
    // Each of a street's houses reports the same change.
    std::vector<std::string> titles;
    for (const std::string& change : instance.changes) {
        if (titles.size() > told_change_limit) break;
        if (std::string title = change_title(change); std::ranges::count(titles, title) == 0)
            titles.push_back(std::move(title));
    }
    if (titles.size() > told_change_limit) titles.back() = "…";
    const std::string label = fmt::format("{} in {}{}", instance.name, instance.file.filename().string(),
                                          instance.count > 1 ? fmt::format(" (holds {})", instance.count) : "");
    const std::string detail = titles.front() + (titles.size() > 1 ? ", and more" : "");
    if (ui::row({.label = label, .icon = "cube", .detail = detail, .key = index + 1, .icon_colour = instance_colour})
            .clicked())
        SceneView::open(instance.file, instance.entity);
    std::string told = "Click to go there. It changes in:";
    for (const std::string& title : titles) told.append("\n").append(title);
    ui::tooltip(told);
}

} // namespace

std::string impact_summary(SceneView& view) {
    const auto& report = impact_report(view);
    if (!report) return {};
    const std::size_t changed = report->impact.changed_count;
    if (report->newly_lost > 0)
        return counted(report->newly_lost, "override loses its target", "overrides lose their target");
    if (changed > 0) return counted(changed, "instance changes", "instances change");
    return counted(report->impact.instance_count, "instance");
}

bool impact_loses_overrides(SceneView& view) {
    const auto& report = impact_report(view);
    return report && report->newly_lost > 0;
}

void draw_impact_panel(SceneView& view) {
    const auto& report = impact_report(view);
    if (!report) return ui::text("Looking for instances…", DIORAMA_TEXT_DIM);
    const Impact& impact = report->impact;
    for (const std::string& problem : impact.unreadable) ui::text(problem, DIORAMA_TEXT_WARNING);
    if (!report->targets.empty()) {
        ui::text("These are not in the prefab. Their overrides are kept until you retarget or drop them.",
                 DIORAMA_TEXT_DIM);
        if (const auto table = ui::columns("Lost", {{"", 0}, {"", 150}, {"", 80}}))
            for (std::size_t row = 0; row < std::min(report->targets.size(), lost_row_limit); ++row)
                draw_lost_target(view, report->targets[row]);
        if (report->targets.size() > lost_row_limit)
            ui::text("There are more. prefab impact lists them all.", DIORAMA_TEXT_DIM);
    }
    if (impact.changed.empty()) {
        if (report->targets.empty() && impact.instance_count == 0)
            ui::placeholder("share-alt", "Not placed yet",
                            "In a scene, click it in the Prefabs panel, then click in the viewport.");
        else if (report->targets.empty())
            ui::placeholder(
                "share-alt", "No instance changes",
                fmt::format(
                    "The project has {} of this prefab. Those that an edit changes are listed here until it is saved.",
                    counted(impact.instance_count, "instance")));
        return;
    }
    ui::text(
        fmt::format("Saving will change {} of {}:", impact.changed_count, counted(impact.instance_count, "instance")),
        DIORAMA_TEXT_DIM);
    ui::list(impact.changed.size(), [&](std::size_t index) { draw_changed_instance(impact.changed[index], index); });
}

} // namespace diorama::prefab
