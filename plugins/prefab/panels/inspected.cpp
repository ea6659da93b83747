#include "inspected.hpp"

namespace diorama::prefab {
namespace {

constexpr int inspecting_budget = 2; // milliseconds of a frame
constexpr std::size_t least_inspected = 100;
constexpr std::size_t most_counted = 1000; // of one instance's overrides

void count_overrides(SceneView& view, Entity entity, SelectionSummary& summary) {
    const Scene& scene = view.scene();
    if (scene.role(entity) == Role::plain) return;
    summary.has_instances = true;
    // These two come first.
    scene.for_each_override(entity, {}, {}, [&](const StoredOverride& override) {
        summary.name_overridden = summary.name_overridden || override.kind == Override::Kind::name;
        summary.active_overridden = summary.active_overridden || override.kind == Override::Kind::active;
        return override.kind == Override::Kind::name;
    });
    std::size_t count = 0;
    scene.for_each_part(entity, [&](Entity part) {
        if (part == entity || !view.is_selected(part)) count += scene.count_overrides(part, most_counted + 1);
        return count <= most_counted;
    });
    summary.override_count += std::min(count, most_counted);
    summary.has_more_overrides = summary.has_more_overrides || count > most_counted;
}

} // namespace

Inspected& Inspected::of(SceneView& view) {
    auto& inspected = view.state<Inspected>();
    inspected.view_ = &view;
    inspected.catch_up();
    // A drag's preview needs the frame more.
    inspected.deadline_ = deadline_in(view.display().is_previewing() ? 0 : inspecting_budget);
    const Scene& scene = view.scene();
    const Entity first = view.selection().front();
    SelectionSummary& summary = inspected.summary_;
    inspected.go_on(summary.compared, [&](Entity entity) {
        count_overrides(view, entity, summary);
        summary.mixed_names = summary.mixed_names || scene.name(entity) != scene.name(first);
        summary.mixed_active = summary.mixed_active || scene.active(entity) != scene.active(first);
        return true;
    });
    return inspected;
}

void Inspected::catch_up() {
    const Scene& scene = view_->scene();
    const std::uint64_t workspace = scene.project().workspace().revision();
    const std::uint64_t catalogue = scene.project().catalogue_revision();
    const bool is_like_last = selection_revision_ == view_->selection_revision() && catalogue_revision_ == catalogue;
    if (is_like_last && revision_ == scene.revision() && workspace_revision_ == workspace) return;
    // It stays zero if this is cancelled, so the next call starts afresh.
    const std::optional<Parts> parts = scene.parts_since(std::exchange(revision_, 0), [&](Entity entity) {
        return entity < scene.slot_count() && view_->is_selected(entity);
    });
    by_place_.clear();
    absent_.clear();
    if (!is_like_last || !parts) by_family_.clear();
    for (const Part& part : parts.value_or(Parts())) forget(part);
    const Entity first = view_->selection().front();
    summary_ = {sources_of(scene, first)};
    places_ = ComponentPlaces(scene, first);
    selection_revision_ = view_->selection_revision();
    workspace_revision_ = workspace;
    catalogue_revision_ = catalogue;
    revision_ = scene.revision();
}

void Inspected::forget(const Part& part) {
    if (part.field.empty()) by_family_.erase(part.family);
    for (auto& [type, component] : by_family_[part.family]) {
        component.fields.erase(part.field);
        component.rows.doubt(part.field);
    }
}

void Inspected::go_on(std::size_t& compared, const std::function<bool(Entity)>& compare) {
    const std::vector<Entity>& selection = view_->selection();
    while (compared < selection.size()) {
        if (compared >= least_inspected && has_passed(deadline_)) return redraw();
        compared = compare(selection[compared]) ? compared + 1 : selection.size();
    }
}

SharedComponent& Inspected::component(std::size_t place) {
    using Standing = SharedComponent::Standing;
    const Scene& scene = view_->scene();
    SharedComponent*& shared = by_place_[place];
    if (!shared) {
        const PlacedComponent placed = places_.at(place);
        const bool is_absent = placed.is_removed || placed.type.empty();
        SharedComponent& kept =
            is_absent ? absent_.emplace_back() : by_family_[std::string(family_of_type(placed.type))][placed.name()];
        kept.type = placed.name();
        kept.title = field_title(placed.type) + (placed.number == 1 ? "" : fmt::format(" {}", placed.number));
        kept.added = placed.added;
        kept.is_tilemap = placed.type == tilemap_type;
        if (is_absent) kept.standing = placed.is_removed ? Standing::removed : Standing::unreadable;
        else if (!kept.is_tilemap) kept.rows.follow(placed, scene.project().catalogue());
        shared = &kept;
    }
    if (shared->standing != Standing::shown) return *shared;
    go_on(shared->compared, [&](Entity entity) {
        if (shared->is_tilemap || !scene.component(entity, shared->type, {})) shared->standing = Standing::not_shared;
        return shared->standing == Standing::shown;
    });
    return *shared;
}

const SharedField* Inspected::field(SharedComponent& component, std::string_view name) {
    const Scene& scene = view_->scene();
    auto known = component.fields.find(name);
    if (known == component.fields.end()) {
        std::optional<Field> read = read_field(scene, view_->selection().front(), component.type, name);
        known = component.fields.emplace(name, std::nullopt).first;
        if (read) known->second = {std::move(*read)};
    }
    if (!known->second) return nullptr;
    SharedField& shared = *known->second;
    const PrefabNode* last_unchanged = nullptr;
    go_on(shared.compared, [&](Entity entity) {
        const PrefabNode* node = scene.changes_components(entity) ? nullptr : scene.node(entity);
        if (node && std::exchange(last_unchanged, node) == node) return true;
        const std::optional<Field> own = read_field(scene, entity, component.type, name);
        shared.mixed = shared.mixed || !own || !same_value(own->value, shared.field.value);
        shared.field.overridden = shared.field.overridden || (own && own->overridden);
        return !shared.mixed || !shared.field.overridden;
    });
    return &shared;
}

} // namespace diorama::prefab
