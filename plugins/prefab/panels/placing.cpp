// Adding things to the scene: by a drop, by a click with something in hand, or from a menu.
#include "panels.hpp"
#include "widgets.hpp"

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

void post_entity(SceneView& view, JsonObject arguments, std::string_view name, const Components& components) {
    arguments["name"] = name;
    arguments["components"] = stored_components(components);
    view.post("prefab.add-entity", arguments);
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
    view.painting.take_sheet(name);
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
    DrawList quads = state.display->world_quads(everywhere, ghost_quad_limit).value_or(DrawList());
    for (Quad& quad : quads) quad.patch.corner -= state.display->pose(prefab.prefab_root()).position;
    return quads;
}

} // namespace

std::string Placeable::name() const {
    const SpriteReference reference(sprite);
    if (sprite.empty()) return bare_name(prefab);
    return field_title(Path(reference.path).stem().string()) + (reference.cell.empty() ? "" : " ") +
           std::string(reference.cell);
}

void post_placing(SceneView& view, const Placeable& thing, Entity parent, std::optional<Vec2> world) {
    JsonObject arguments = place_arguments(view, parent, world);
    if (thing.sprite.empty()) {
        arguments["prefab"] = thing.prefab.string();
        return view.post("prefab.place", arguments);
    }
    Components components = components_called(view, {"Transform", "SpriteRenderer"});
    components.back().properties.as_object()["sprite"] = stored_sprite(view, thing.sprite);
    post_entity(view, arguments, thing.name(), components);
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
        post_entity(view, place_arguments(view, parent, is_ui ? std::nullopt : world), label,
                    components_called(view, types));
        view.put_tool_down();
    };
    add("Entity", "dot-circle-o", {"Transform"});
    add("Sprite", "picture-o", {"Transform", "SpriteRenderer"});
    add("UI Image", "window-maximize", {"UITransform", "UIImage"});
    add("UI Text", "font", {"UITransform", "UIText"});
    if (parent == no_entity && ui::menu_item("Tile Layer", "th")) view.post("prefab.add-layer");
}

} // namespace diorama::prefab
