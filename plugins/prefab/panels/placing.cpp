// Adding things to the scene: by a drop, by a click with something in hand, or from a menu.
#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/arguments.hpp>
#include <diorama/kit/files.hpp>

namespace diorama::prefab {
namespace {

constexpr std::size_t ghost_quad_limit = 8000;

struct GhostState {
    std::pair<Path, std::uint64_t> source; // a prefab, and the workspace's revision
    std::optional<Display> display;
};

JsonObject place_arguments(SceneView& view, Entity parent, std::optional<Vec2> world) {
    const Scene& scene = view.scene();
    JsonObject arguments;
    if (parent != no_entity) arguments["parent"] = scene.id(parent);
    else if (scene.is_prefab()) parent = scene.prefab_root();
    if (!world) return arguments;
    const Vec2 at = parent == no_entity ? *world : local_pose(scene.world_pose(parent), {*world}).position;
    arguments["position"] = JsonArray{at.x, at.y};
    return arguments;
}

Components components_called(SceneView& view, std::initializer_list<std::string_view> types) {
    Components components;
    for (const std::string_view type : types) components.push_back(view.scene().project().catalogue().make(type));
    return components;
}

JsonObject entity_arguments(JsonObject arguments, std::string_view name, const Components& components) {
    arguments["name"] = name;
    arguments["components"] = stored_components(components);
    return arguments;
}

// Below UI it is a UI image, as large as it would be in the world.
Components sprite_components(SceneView& view, const std::string& reference, bool is_ui) {
    Components components = is_ui ? components_called(view, {"UITransform", "UIImage"})
                                  : components_called(view, {"Transform", "SpriteRenderer"});
    components.back().properties.as_object()["sprite"] = stored_sprite(view, reference);
    if (const Sprite* sprite = is_ui ? view.sprites().sprite(reference) : nullptr) {
        const Vec2 pixels = sprite->size / view.display().camera().units_per_pixel();
        components.front().properties.as_object()["width"] = std::round(pixels.x);
        components.front().properties.as_object()["height"] = std::round(pixels.y);
    }
    return components;
}

// Whether sprites hide it, as a wall does a window that stands higher than the wall's pivot.
bool is_buried(SceneView& view, Entity entity) {
    Display& display = view.display();
    display.expect_small_areas();
    const Box bounds = display.bounds(view.scene(), {&entity, 1});
    const std::vector<Entity> own = view.scene().subtree(entity);
    const auto is_own = [&](Entity hit) { return std::ranges::count(own, hit) != 0; };
    const auto is_covered = [&](Vec2 point) {
        const std::vector<Entity> hits = display.entities_at(point, false);
        return !hits.empty() && !is_own(hits.front());
    };
    const Patch core = Patch::upright(Box::around(bounds.centre(), bounds.size() / 4));
    return std::ranges::any_of(display.entities_at(bounds.centre(), false), is_own) && is_covered(bounds.centre()) &&
           std::ranges::all_of(core.corners(), is_covered);
}

Json put_in_view(const Call& call) {
    if (call.has("prefab") == call.has("sprite")) fail_usage("Give either --prefab or --sprite");
    SceneView& view = synced_view(call.document());
    const Placeable thing{optional_text(call, "prefab"), optional_text(call, "sprite")};
    const Entity parent = optional_entity(call, "parent");
    JsonObject arguments =
        place_arguments(view, parent, call.has("at") ? std::optional(pair_argument(call, "at")) : std::nullopt);
    arguments["yes"] = call.flag("yes");
    if (call.has("prefab")) {
        arguments["prefab"] = thing.prefab.string();
    } else {
        const bool is_ui = parent != no_entity && !call.has("at") && view.scene().look(parent).is_ui;
        arguments = entity_arguments(arguments, thing.name(view.scene().project()),
                                     sprite_components(view, thing.sprite, is_ui));
    }
    Json added = run_command(call.has("prefab") ? "prefab.place" : "prefab.add-entity", call.document(), arguments);
    view.sync();
    const Entity entity = view.scene().at(text_at(added, "id"));
    const std::string step = fmt::format("Place {}", view.scene().name(entity));
    if (view.display().is_ui(entity) && call.has("at")) {
        // Its position counts in pixels from an anchor, so only the layout can tell where it has landed.
        const Vec2 move = pair_argument(call, "at") - view.display().pose(entity).position;
        run_command("prefab.transform-world", call.document(),
                    {{"move", JsonArray{move.x, move.y}}, {"yes", call.flag("yes")}});
    } else if (is_buried(view, entity)) {
        run_command("prefab.to-front", call.document(), {{"yes", call.flag("yes")}});
    }
    name_step(step);
    return added;
}

Json move_to_mouse(const Call& call) {
    SceneView& view = synced_view(call.document());
    std::vector<Entity> roots = view.selected_roots();
    std::erase_if(roots, [&](Entity root) { return view.display().is_ui(root); });
    const auto target = gizmo_target(view, roots);
    if (!target || !view.pointed_at) return JsonObject{{"changed", false}};
    const Vec2 move = *view.pointed_at - target->pivot;
    return run_command("prefab.transform-world", call.document(),
                       {{"entity", view.ids(roots)}, {"move", JsonArray{move.x, move.y}}, {"yes", call.flag("yes")}});
}

// Nothing if the file stands for no one thing.
std::optional<Placeable> placeable_file(SceneView& view, const Path& file) {
    if (is_prefab_path(file)) return Placeable{.prefab = file};
    if (!has_extension(file, ".png")) return {};
    const std::string name = imported_name(view.sprites().folders(), file);
    const Sheet& sheet = view.sprites().sheet(name);
    return sheet.grid || sheet.metadata.is_null() ? std::nullopt : std::optional(Placeable{.sprite = name});
}

void take_other_file(SceneView& view, const Path& file) {
    if (!has_extension(file, ".png")) return SceneView::open(file);
    const std::string name = imported_name(view.sprites().folders(), file);
    if (!view.sprites().sheet(name).grid) return open_slicer(view, file);
    view.take_sheet(SheetUse::sprites, name);
    show_panel("prefab.sprites");
    notify(Level::info, fmt::format("{} is a sheet: pick one of its sprites in the Sprites panel.", name));
}

DrawList ghost_quads(SceneView& view, const Placeable& thing) {
    if (const Sprite* sprite = view.sprites().sprite(thing.sprite)) return {sprite->on(sprite->standing_at({}))};
    auto& state = view.state<GhostState>();
    Project& project = view.scene().project();
    const std::pair source{thing.prefab, project.workspace().revision()};
    if (std::exchange(state.source, source) != source) state.display.reset();
    if (!project.prefab(thing.prefab).prefab) return {};
    const Scene& prefab = project.prefab_scene(thing.prefab);
    if (!state.display) state.display.emplace(view.art());
    state.display->update(prefab);
    const Display& own = *state.display;
    const bool is_ui = own.is_ui(prefab.prefab_root());
    DrawList quads = is_ui ? own.ui_quads() : own.world_quads(everywhere, ghost_quad_limit).value_or(DrawList());
    const double scale = is_ui ? view.display().camera().units_per_pixel() / own.camera().units_per_pixel() : 1;
    const Vec2 root = own.pose(prefab.prefab_root()).position;
    for (Quad& quad : quads)
        quad.patch = {(quad.patch.corner - root) * scale, quad.patch.across * scale, quad.patch.down * scale};
    return quads;
}

} // namespace

std::string Placeable::name(Project& project) const {
    if (sprite.empty()) {
        const auto found = project.prefab(prefab).prefab;
        return found && !found->display_name.empty() ? found->display_name : bare_name(prefab);
    }
    const SpriteReference reference(sprite);
    return field_title(Path(reference.path).stem().string()) + (reference.cell.empty() ? "" : " ") +
           std::string(reference.cell);
}

void add_placing_commands() {
    add_command({.id = "prefab.put",
                 .title = "Place in View",
                 .help = "Adds a prefab or a sprite as a click does: in front of any sprite that would hide it.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .parameters = {{"prefab", Type::text, "The prefab's id, or its path."},
                                {"sprite", Type::text, "Or a sprite, as path#cell."},
                                {"parent", Type::text, "The parent's id."},
                                {"at", Type::list, "As x,y in the world; by default the parent's origin."}},
                 .run = put_in_view});
    add_command({.id = "prefab.move-to-mouse",
                 .title = "Move to Mouse",
                 .help = "Moves the selection, but for UI, to the mouse if that is over the viewport.",
                 .kinds = scene_kinds,
                 .flags = DIORAMA_COMMAND_EDITS | DIORAMA_COMMAND_HIDDEN,
                 .run = move_to_mouse});
}

void post_placing(SceneView& view, const Placeable& thing, Entity parent, std::optional<Vec2> world) {
    JsonObject arguments;
    if (thing.sprite.empty()) arguments["prefab"] = thing.prefab.string();
    else arguments["sprite"] = thing.sprite;
    if (parent != no_entity) arguments["parent"] = view.scene().id(parent);
    if (world) arguments["at"] = JsonArray{world->x, world->y};
    view.post("prefab.put", arguments);
}

std::optional<Placeable> accept_drop(SceneView& view, Entity parent, std::optional<Vec2> world) {
    std::optional<Placeable> thing;
    std::optional<ui::Drop> drop = ui::drop_target(sprite_drag);
    if (drop) {
        thing = Placeable{.sprite = drop->payload};
    } else {
        drop = ui::drop_target("file");
        if (drop) thing = placeable_file(view, drop->payload);
    }
    if (!drop || !drop->released) return thing;
    view.put_tool_down();
    if (thing) post_placing(view, *thing, parent, world);
    else take_other_file(view, drop->payload);
    return {};
}

void draw_ghost(SceneView& view, const Placeable& thing, Vec2 world) {
    DrawList quads = ghost_quads(view, thing);
    for (Quad& quad : quads) {
        quad.patch.corner += world;
        quad.tint = faded(quad.tint, 0.7);
    }
    draw_quads(view.viewport.view(), quads);
    canvas::ring(view.viewport.view().to_screen(world), 4, canvas::white, 1.5F);
}

void draw_additions(SceneView& view, Entity parent, std::optional<Vec2> world) {
    const auto add = [&](std::string_view label, std::string_view icon, std::initializer_list<std::string_view> types) {
        if (!ui::menu_item(label, icon)) return;
        const bool is_ui = *types.begin() == "UITransform";
        Components components = components_called(view, types);
        const Camera& camera = view.display().camera();
        if (is_ui && world && !view.scene().is_prefab() && camera.frame().contains(*world)) {
            const Vec2 pixels =
                Vec2{world->x - camera.frame().min.x, camera.frame().max.y - world->y} / camera.units_per_pixel();
            components.front().properties.as_object()["localPosition"] =
                vector_value({std::round(pixels.x), std::round(pixels.y)});
        } else if (is_ui && (parent == no_entity || !view.display().is_ui(parent))) {
            view.to_frame = camera.frame(); // it starts in the screen's corner, which may be out of view
        }
        view.post("prefab.add-entity",
                  entity_arguments(place_arguments(view, parent, is_ui ? std::nullopt : world), label, components));
        view.put_tool_down();
    };
    add("Entity", "dot-circle-o", {"Transform"});
    add("Sprite", "picture-o", {"Transform", "SpriteRenderer"});
    add("UI Image", "window-maximize", {"UITransform", "UIImage"});
    add("UI Text", "font", {"UITransform", "UIText"});
    if (parent == no_entity && ui::menu_item("Tile Layer", "th")) view.post("prefab.add-layer");
}

} // namespace diorama::prefab
