#include "inspected.hpp"

#include "model/pace.hpp"

namespace diorama::prefab {
namespace {

constexpr int inspecting_budget = 2; // milliseconds of a frame
constexpr std::size_t least_inspected = 100;

struct InspectedState {
    std::optional<SceneView::Stamp> stamp;
    std::size_t compared = 0;
    Inspected found;
};

std::vector<SharedComponent> components_of_first(const Scene& scene, Entity entity) {
    std::vector<SharedComponent> all;
    std::map<std::string_view, int> seen;
    const SharedComponents components = scene.brief_components(entity);
    EntityReader reader(scene, entity);
    Pace pace(components->size());
    for (const Component& component : *components) {
        pace.step();
        if (component.type.empty()) continue;
        const std::string_view type = short_type(component.type);
        const int nth = ++seen[type];
        const bool needs_number = nth > 1 || type.find('#') != std::string_view::npos;
        SharedComponent shared{needs_number ? fmt::format("{}#{}", type, nth) : std::string(type),
                               field_title(type) + (nth == 1 ? "" : fmt::format(" {}", nth)), component.added,
                               type == tilemap_type};
        if (!shared.is_tilemap)
            for (Field& field : reader.fields(shared.type)) shared.fields.push_back({std::move(field)});
        std::stable_partition(shared.fields.begin(), shared.fields.end(),
                              [](const SharedField& each) { return each.field.name == "sprite"; });
        all.push_back(std::move(shared));
    }
    return all;
}

void count_overrides(SceneView& view, Entity entity, Inspected& found) {
    const Scene& scene = view.scene();
    if (scene.role(entity) == Role::plain) return;
    found.has_instances = true;
    for (const Override& override : scene.overrides(entity)) {
        if (!is_placement(scene, entity, override)) ++found.override_count;
        found.name_overridden = found.name_overridden || override.kind == Override::Kind::name;
        found.active_overridden = found.active_overridden || override.kind == Override::Kind::active;
    }
    if (scene.role(entity) != Role::instance) return;
    for (Entity part = entity + 1; part < entity + scene.instance_size(entity); ++part)
        if (!view.is_selected(part)) found.override_count += scene.overrides(part).size();
}

void compare_with_first(const Scene& scene, Entity entity, Entity first, Inspected& found) {
    found.mixed_names = found.mixed_names || scene.name(entity) != scene.name(first);
    found.mixed_active = found.mixed_active || scene.active(entity) != scene.active(first);
    EntityReader reader(scene, entity);
    std::erase_if(found.components,
                  [&](const SharedComponent& shared) { return shared.is_tilemap || !reader.component(shared.type); });
    for (SharedComponent& shared : found.components) {
        std::vector<Field> fields = reader.fields(shared.type);
        std::ranges::sort(fields, {}, &Field::name);
        for (auto& [field, mixed] : shared.fields) {
            const auto own = std::ranges::lower_bound(fields, field.name, {}, &Field::name);
            const bool has_it = own != fields.end() && own->name == field.name;
            mixed = mixed || !has_it || !same_value(own->value, field.value);
            field.overridden = field.overridden || (has_it && own->overridden);
        }
    }
}

} // namespace

const Inspected& inspect_selection(SceneView& view) {
    auto& state = view.state<InspectedState>();
    const Scene& scene = view.scene();
    const std::vector<Entity>& selection = view.selection();
    if (state.stamp != view.stamp())
        state = {
            view.stamp(), 0, {components_of_first(scene, selection.front()), sources_of(scene, selection.front())}};
    // A drag's preview needs the frame more.
    const Deadline deadline = deadline_in(view.display().is_previewing() ? 0 : inspecting_budget);
    for (; state.compared < selection.size(); ++state.compared) {
        if (state.compared >= least_inspected && has_passed(deadline)) {
            redraw();
            break;
        }
        count_overrides(view, selection[state.compared], state.found);
        if (state.compared > 0) compare_with_first(scene, selection[state.compared], selection.front(), state.found);
    }
    return state.found;
}

} // namespace diorama::prefab
