// Edits that go by where entities are seen: moving them in the world, mirroring, grouping and the order of drawing.
#include "model/pace.hpp"
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/usual_commands.hpp>

namespace diorama::prefab {
namespace {

using Arrange = std::function<void(const Call&, SceneView&, const std::vector<Entity>& roots)>;

void add_arranging(Command command, Arrange arrange) {
    command.kinds = scene_kinds;
    command.flags |= DIORAMA_COMMAND_EDITS;
    command.parameters.push_back(entities_parameter());
    if (!command.enabled) command.enabled = has_selection;
    command.run = [arrange = std::move(arrange)](Call& call) {
        SceneView& view = synced_view(call.document());
        view.display().end_preview();
        view.display().follow(view.scene()); // without a drag's preview
        const bool is_selection = !call.has("entity") && !view.selection().empty();
        const std::uint64_t before = call.document().revision();
        arrange(call, view, is_selection ? view.selected_roots() : view.scene().outermost(entities_of(call)));
        return JsonObject{{"changed", call.document().revision() != before}};
    };
    add_command(command);
}

void set_poses(SceneEdit& edit, SceneView& view, std::span<const Entity> roots,
               const std::function<Pose(const DragStart&)>& pose_of) {
    const std::vector<DragStart> starts = drag_starts(view, roots);
    if (starts.empty()) fail("A tile layer always lies at the origin");
    Pace pace(starts.size());
    for (const DragStart& start : starts) {
        pace.step();
        edit.set_pose(start.entity, pose_of(start));
    }
}

void apply_delta(const Call& call, SceneView& view, std::span<const Entity> roots, const Motion& delta) {
    SceneEdit edit(view.scene());
    set_poses(edit, view, roots, [&](const DragStart& start) { return dragged_pose(view, start, delta); });
    commit(call, edit);
}

Vec2 pivot_of(SceneView& view, std::span<const Entity> roots) {
    return gizmo_target(view, roots).value_or(GizmoTarget()).pivot;
}

void transform_in_world(const Call& call, SceneView& view, const std::vector<Entity>& roots) {
    const Motion delta{pair_argument(call, "move", {}), call.number("rotate"), pair_argument(call, "scale", {1, 1}),
                       pair_argument(call, "pivot", pivot_of(view, roots)), call.number("axes")};
    if (call.flag("copy")) {
        run_command("prefab.duplicate", call.document(), {{"entity", view.ids(roots)}, {"yes", call.flag("yes")}});
        view.sync();
        name_step("Duplicate");
        return apply_delta(call, view, view.selected_roots(), delta);
    }
    name_step(delta.angle != 0 ? "Rotate" : delta.scale != Vec2{1, 1} ? "Scale" : "Move");
    apply_delta(call, view, roots, delta);
}

void mirror_entities(const Call& call, SceneView& view, const std::vector<Entity>& roots) {
    const Motion delta{.scale = {-1, 1}, .pivot = pivot_of(view, roots)};
    const Scene& scene = view.scene();
    SceneEdit edit(scene);
    Pace pace(scene.size());
    set_poses(edit, view, roots, [&](const DragStart& start) {
        // Angles add even under a mirrored parent, so all that is turned below it must turn the other way.
        const Entity root = start.entity;
        for (Entity below = scene.first_child(root); below != no_entity; below = scene.next_in_tree(below, root)) {
            pace.step();
            const Pose pose = scene.look(below).pose;
            if (pose.angle != 0 && view.display().is_ui(below) == view.display().is_ui(root))
                edit.set_pose(below, {pose.position, -pose.angle, pose.scale});
        }
        Pose pose = dragged_pose(view, start, delta);
        pose.angle -= 2 * start.seen.angle;
        return pose;
    });
    commit(call, edit);
}

void group_entities(const Call& call, SceneView& view, const std::vector<Entity>& roots) {
    const Scene& scene = view.scene();
    const std::vector<Entity> members = SceneEdit(scene).movable(roots);
    if (members.empty()) fail("The parts of an instance, and a prefab's root, cannot be grouped");
    if (std::ranges::any_of(members, [&](Entity member) { return view.display().is_ui(member); }))
        fail("UI is placed by its parent's box, so it cannot be grouped: drag it on to a parent in the Hierarchy");
    const Entity parent = scene.parent(members.front());
    const std::string parent_id = parent == no_entity ? "" : scene.id(parent);
    Vec2 middle = pivot_of(view, members);
    // Off the grid, its snapped copies would never line up with it.
    if (const double step = view.gizmo.grid_step; view.gizmo.snap && step > 0)
        middle = Vec2{std::round(middle.x / step), std::round(middle.y / step)} * step;
    const Vec2 at = local_pose(parent == no_entity ? Pose() : scene.world_pose(parent), {middle}).position;
    const JsonArray ids = view.ids(members);
    const auto run = [&](std::string_view command, JsonObject arguments) {
        arguments["yes"] = call.flag("yes");
        return run_command(command, call.document(), arguments);
    };
    const Json added = run("prefab.add-entity",
                           {{"name", call.text("name")}, {"parent", parent_id}, {"position", JsonArray{at.x, at.y}}});
    run("prefab.reparent", {{"entity", added.at("id")}, {"before", ids.front()}});
    run("prefab.reparent", {{"entity", ids}, {"parent", added.at("id")}, {"keep-world", true}});
    name_step("Group");
}

bool is_group(const Scene& scene, Entity entity) {
    return scene.role(entity) == Role::plain && scene.first_child(entity) != no_entity &&
           !(scene.is_prefab() && entity == scene.prefab_root());
}

void ungroup_entities(const Call& call, SceneView& view, const std::vector<Entity>& roots) {
    const Scene& scene = view.scene();
    std::vector<std::string> emptied, freed;
    SceneEdit freeing(scene);
    for (const Entity group : roots) {
        checkpoint(freed.size(), scene.size());
        if (!is_group(scene, group) || view.display().is_ui(group)) continue;
        const std::vector<Entity> members = scene.children(group);
        for (const Entity member : members) freed.push_back(scene.id(member));
        // One edit cannot reorder the same siblings twice, so the members of several groups go last.
        freeing.move(members, scene.parent(group), roots.size() == 1 ? group : no_entity, true);
        if (!scene.active(group))
            for (const Entity member : members) freeing.set_active(member, false);
        if (const SharedComponents own = scene.components(group);
            own->size() == (find_component(*own, "Transform") ? 1 : 0))
            emptied.push_back(scene.id(group));
    }
    if (freed.empty()) fail("Only a plain entity with children can be ungrouped. Unpack an instance first");
    commit(call, freeing);
    SceneEdit removing(view.scene());
    std::vector<Entity> groups;
    groups.reserve(emptied.size());
    for (const std::string& id : emptied) groups.push_back(scene.at(id));
    removing.remove(groups);
    commit(call, removing);
    view.editor.select(freed);
}

std::optional<std::int64_t> z_of(const Display& display, Entity entity) {
    if (const TileLayer* layer = display.layer(entity)) return layer->map.z_index;
    return display.sprite_z(entity);
}

// The steps in `direction` that take `moved` past the sprites that they touch, or layers past the other layers.
std::int64_t steps_to_pass(SceneView& view, std::span<const Entity> roots, std::span<const Entity> moved,
                           int direction) {
    Display& display = view.display();
    display.expect_small_areas();
    std::vector<bool> is_moved(view.scene().slot_count());
    std::int64_t rearmost = INT32_MAX;
    for (const Entity entity : moved) {
        is_moved[entity] = true;
        rearmost = std::min(rearmost, z_of(display, entity).value_or(0) * direction);
    }
    std::vector<Entity> others;
    if (display.layer(moved.front()))
        for (const auto& layer : display.layers()) others.push_back(layer.first);
    else others = display.entities_in(display.bounds(view.scene(), roots), false);
    std::int64_t steps = 0;
    for (const Entity other : others) {
        if (const auto z = z_of(display, other); z && !is_moved[other])
            steps = std::max(steps, *z * direction + 1 - rearmost);
    }
    return steps;
}

void shift_z(const Call& call, SceneView& view, std::span<const Entity> roots, int direction, bool all_the_way) {
    const Scene& scene = view.scene();
    const Display& display = view.display();
    std::vector<Entity> moved;
    for (const Entity root : roots)
        for (Entity entity = root; entity != no_entity; entity = scene.next_in_tree(entity, root))
            if (z_of(display, entity)) moved.push_back(entity);
    if (moved.empty()) fail("Only sprites and tile layers have a Z Index. UI is drawn in the order of the Hierarchy");
    const std::int64_t shift = direction * (all_the_way ? steps_to_pass(view, roots, moved, direction) : 1);
    SceneEdit edit(scene);
    std::vector<JsonObject> layers;
    Pace pace(moved.size());
    for (const Entity entity : moved) {
        pace.step();
        const auto z = std::clamp<std::int64_t>(z_of(display, entity).value_or(0) + shift, INT32_MIN, INT32_MAX);
        if (display.layer(entity)) layers.push_back({{"layer", scene.id(entity)}, {"z", z}});
        else edit.set_field(entity, "SpriteRenderer", "zIndex", z);
    }
    commit(call, edit);
    for (const JsonObject& layer : layers) run_command("prefab.set-layer", call.document(), layer);
}

void add_z_shift(Usual which, const std::string& verb, const std::string& help, int direction, bool all_the_way) {
    add_arranging(usual(which, {.id = "prefab." + verb, .help = help}),
                  [=](const Call& call, SceneView& view, const std::vector<Entity>& roots) {
                      shift_z(call, view, roots, direction, all_the_way);
                  });
}

void add_nudges() {
    for (Nudge& nudge : usual_nudges("prefab", "Moves the selection by a pixel, or by the grid step while snapping.")) {
        nudge.command.enabled = [](Document document) {
            const SceneView& view = view_of(document);
            return !view.tree_has_keys && !view.playing && has_selection(document);
        };
        add_arranging(nudge.command, [nudge](const Call& call, SceneView& view, const std::vector<Entity>& roots) {
            const Display& display = view.display();
            const double pixel = std::ranges::all_of(roots, [&](Entity root) { return display.is_ui(root); })
                                     ? display.camera().units_per_pixel()
                                     : 1 / view.sprites().settings().pixels_per_unit;
            const double step = view.gizmo.snap ? view.gizmo.grid_step : pixel;
            name_step("Nudge", call.has("entity") ? "" : fmt::format("nudge {}", view.selection_revision()));
            apply_delta(call, view, roots, {.offset = nudge.offset(step)});
        });
    }
}

} // namespace

std::optional<GizmoTarget> gizmo_target(SceneView& view, std::span<const Entity> roots) {
    const Display& display = view.display();
    Box pivots;
    for (const Entity entity : roots)
        if (!display.layer(entity)) pivots.add(display.pose(entity).position);
    if (pivots.empty()) return {};
    return GizmoTarget{pivots.centre(), roots.size() == 1 ? display.pose(roots.front()).angle : 0};
}

std::vector<DragStart> drag_starts(SceneView& view, std::span<const Entity> roots) {
    const Scene& scene = view.scene();
    std::vector<DragStart> starts;
    Pace pace(roots.size());
    for (const Entity entity : roots) {
        pace.step();
        // The game draws every layer at the origin, whatever its transform.
        if (!view.display().layer(entity))
            starts.push_back({entity, scene.look(entity).pose, view.display().pose(entity)});
    }
    return starts;
}

Pose dragged_pose(SceneView& view, const DragStart& start, const Motion& delta) {
    const Display& display = view.display();
    const Entity parent = view.scene().parent(start.entity);
    const Pose above = parent == no_entity ? Pose() : display.pose(parent);
    Vec2 moved = rotated(delta.apply(start.seen.position) - start.seen.position, -above.angle);
    const bool is_ui = display.is_ui(start.entity);
    if (is_ui) moved = moved * Vec2{1, -1} / display.camera().units_per_pixel();
    else moved = {above.scale.x == 0 ? 0 : moved.x / above.scale.x, above.scale.y == 0 ? 0 : moved.y / above.scale.y};

    // A part that the drag does not change keeps its exact value, and so its text.
    const auto shifted = [](double from, double by, double steps = 1e4) {
        return std::abs(by) < 1e-9 ? from : std::round((from + by) * steps) / steps;
    };
    const double steps = is_ui ? 1 : 1e4; // UI blurs between pixels
    const Pose& local = start.local;
    return {{shifted(local.position.x, moved.x, steps), shifted(local.position.y, moved.y, steps)},
            shifted(local.angle, delta.angle),
            local.scale * delta.scale};
}

void add_arrange_commands() {
    add_arranging(
        {.id = "prefab.transform-world",
         .title = "Transform in the World",
         .help = "Scales and turns entities about one point of the world, then moves them, as the handles do.",
         .flags = DIORAMA_COMMAND_HIDDEN,
         .parameters = {{"move", Type::list, "The move, as x,y."},
                        {"rotate", Type::number, "Degrees anticlockwise.", 0, "0"},
                        {"scale", Type::list, "As x,y."},
                        {"pivot", Type::list, "As x,y; by default their middle."},
                        {"axes", Type::number, "The angle of the axes that --scale goes by.", 0, "0"},
                        {"copy", Type::boolean, "Leaves them, and does it to copies."}}},
        transform_in_world);
    add_arranging(usual(Usual::mirror, {.id = "prefab.mirror", .help = "Flips entities left to right."}),
                  mirror_entities);
    add_arranging({.id = "prefab.group",
                   .title = "Group",
                   .help = "Puts entities below a new one, which can then be saved as a prefab.",
                   .parameters = {{"name", Type::text, "The new entity's name.", 0, "\"Group\""}},
                   .menus = "Scene:1,Context:7",
                   .shortcut = "Ctrl+G",
                   .icon = "object-group",
                   .enabled = [](Document document) { return any_selected(document, std::not_fn(is_fixed_in_tree)); }},
                  group_entities);
    add_arranging({.id = "prefab.ungroup",
                   .title = "Ungroup",
                   .help = "Moves an entity's children up beside it, and deletes it if it has only a Transform.",
                   .menus = "Scene:1,Context:7",
                   .shortcut = "Ctrl+Shift+G",
                   .icon = "object-ungroup",
                   .enabled = [](Document document) { return any_selected(document, is_group); }},
                  ungroup_entities);
    add_z_shift(Usual::to_front, "to-front", "Raises the Z Index past all that the entities touch.", 1, true);
    add_z_shift(Usual::forward, "raise", "Adds one to the Z Index of entities and all below them.", 1, false);
    add_z_shift(Usual::backward, "lower", "Takes one from the Z Index of entities and all below them.", -1, false);
    add_z_shift(Usual::to_back, "to-back", "Lowers the Z Index past all that the entities touch.", -1, true);
    add_nudges();
}

} // namespace diorama::prefab
