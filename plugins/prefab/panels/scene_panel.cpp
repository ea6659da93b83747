#include "panels.hpp"
#include "widgets.hpp"

#include <diorama/kit/controls.hpp>
#include <diorama/kit/tag.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr double least_framed_size = 2.5;
constexpr std::size_t mark_limit = 300;
constexpr Colour camera_colour = rgb(0xE8ECF2);

struct ScenePanelState {
    bool has_framed = false;
    Vec2 menu_at; // where in the world the context menu was opened
};

void draw_prefab_banner(SceneView& view) {
    const auto bar = ui::toolbar();
    ui::text(
        fmt::format("Editing prefab {}", view.scene().top()["displayName"].text_or(bare_name(view.scene().path()))),
        DIORAMA_TEXT_ACCENT | DIORAMA_TEXT_BOLD);
    if (const auto unchanged = ui::disabled(!view.document.modified())) {
        if (ui::button("Save Prefab", "floppy-o", DIORAMA_BUTTON_FLAT)) view.post("file.save");
        ui::tooltip("Writes the prefab's file (Ctrl+S)");
        if (ui::button("Revert", "undo", DIORAMA_BUTTON_FLAT)) view.post("file.revert");
        ui::tooltip("Goes back to the saved prefab");
    }
    const std::string summary = impact_summary(view);
    if (summary.empty()) return;
    if (ui::button(summary, impact_loses_overrides(view) ? "exclamation-triangle" : "share-alt", DIORAMA_BUTTON_FLAT))
        show_panel("prefab.impact");
    ui::tooltip("Shows what the unsaved edits do to the project's instances, nested ones too");
}

// Fits the box at a zoom that keeps pixel art even, where one is near.
void frame_box(SceneView& view, Box box, Vec2 room) {
    if (box.empty()) box = view.display().camera().frame();
    const Vec2 zooms =
        room / Vec2{std::max(box.size().x, least_framed_size), std::max(box.size().y, least_framed_size)};
    const double actual_size = view.sprites().settings().pixels_per_unit;
    double zoom = std::min(zooms.x, zooms.y);
    if (zoom > 2 * actual_size) zoom = std::floor(zoom / actual_size) * actual_size;
    view.viewport.fit(Box::around(box.centre(), room / (zoom * 1.0001) / 2));
}

// As a share of the screen, counting overlaps twice.
double ui_coverage(const Display& display) {
    double area = 0;
    for (const Quad& quad : display.ui_quads()) area += std::abs(cross(quad.patch.across, quad.patch.down));
    const Vec2 frame = display.camera().frame().size();
    return area / (frame.x * frame.y);
}

void keep_framed(SceneView& view, ScenePanelState& state) {
    const Vec2 room = ui::space().grown(-viewport_margin).size();
    if (std::min(room.x, room.y) < 1) return;
    if (!std::exchange(state.has_framed, true) && !view.to_frame) {
        view.shows_grid = view.shows_grid || view.display().layers().empty();
        const Box all = view.display().bounds();
        const Box camera = view.display().camera().frame();
        view.to_frame = !view.scene().is_prefab() && all.overlaps(camera) ? camera : all;
        // Menus that a game shows one at a time would hide the world.
        if (!all.empty() && all.size().x > 0) view.shows_ui = ui_coverage(view.display()) < 0.25;
    }
    if (view.to_frame) frame_box(view, *std::exchange(view.to_frame, {}), room);
}

void draw_camera_bounds(SceneView& view) {
    const Json camera = view.scene().top()["camera"].value();
    const std::optional<Vector> sides = read_vector(member_at(camera, "bounds"));
    if (!sides || !flag_at(camera, "useBounds")) return;
    const auto [left, bottom, right, top] = *sides;
    const Box world{{left, bottom}, {right, top}};
    const Box box = view.viewport.view().to_screen(world);
    canvas::outline(box.grown(1), shadow_colour);
    canvas::outline(box, instance_colour);
    draw_tag({box.min.x, box.max.y + 3}, "Bounds", instance_colour);
    view.viewport.mark("Camera Bounds", world);
}

void draw_camera(SceneView& view, bool with_handles) {
    Camera camera = std::exchange(view.inspected_camera, {}).value_or(view.display().camera());
    view.handled_camera.reset();
    if (with_handles) {
        const Vec2 half = camera.frame().size() / 2;
        const Vec2 to_top_left{-half.x, half.y};
        const Gizmo::Point place = view.gizmo.point(view.viewport, "Camera", camera.centre + to_top_left);
        camera.centre = place.position - to_top_left;
        const Gizmo::Point size = view.gizmo.point(view.viewport, "Camera Size", camera.centre - to_top_left);
        camera.half_height = std::max(0.25, std::abs(size.position.y - camera.centre.y));
        if (place.hovered || size.hovered)
            ui::status(place.hovered ? "Drag: move the camera" : "Drag: resize the camera");
        if (place.dragging || size.dragging || place.committed || size.committed) view.handled_camera = camera;
        if (place.committed)
            view.post("prefab.set-camera", {{"position", JsonArray{camera.centre.x, camera.centre.y}}});
        if (size.committed) view.post("prefab.set-camera", {{"size", camera.half_height}});
    }
    const Box frame = view.viewport.view().to_screen(camera.frame());
    canvas::outline(frame.grown(1), shadow_colour);
    canvas::outline(frame, faded(camera_colour, 0.7));
    if (!with_handles) return;
    draw_camera_bounds(view);
    draw_tag(frame.min + Vec2{10, -3}, "Camera", camera_colour, {0, 1});
}

bool is_blank(SceneView& view) {
    const Scene& scene = view.scene();
    if (scene.size() != 1 || !scene.is_prefab()) return scene.size() == 0;
    return !view.display().outline(scene.first_child(no_entity));
}

void draw_first_steps(SceneView& view) {
    const std::string_view step = view.images().empty() ? "Drop a PNG here, or use File > Import > Sprite Sheet."
                                                        : "Pick a prefab, a sprite or a tile, then click here.";
    // Above the middle, where a prefab's root stands.
    draw_tag(view.viewport.view().bounds.centre() - Vec2{0, 24},
             fmt::format("This {} is empty. {}", view.document.kind(), step), canvas::white, {0.5, 0.5});
}

void mark_entities(SceneView& view) {
    view.viewport.mark("Origin", unit_box);
    const std::vector<Entity> seen = view.display().entities_in(view.viewport.visible(), view.shows_ui, mark_limit);
    if (seen.size() > mark_limit) return;
    for (const Entity entity : seen) {
        const std::optional<Patch> patch = view.display().outline(entity);
        const Vec2 at = view.display().pose(entity).position;
        view.viewport.mark(view.scene().name(entity),
                           patch ? patch->bounds() : Box{at, at}.grown(4 / view.viewport.zoom()));
    }
}

// Returns what would be added at `at` by a click or a drop.
std::optional<Placeable> take_additions(SceneView& view, ScenePanelState& state, Vec2 at) {
    const ui::Pointer& pointer = view.viewport.pointer();
    std::optional<Placeable> dragged = accept_drop(view, no_entity, at);
    if (pointer.pressed(ui::Mouse::right)) state.menu_at = at;
    view.pointed_at = view.gizmo.paste_point(view.viewport);
    if (const auto menu = ui::context_menu()) {
        view.pointed_at = state.menu_at;
        if (const auto additions = ui::submenu("Add Here", "plus")) draw_additions(view, no_entity, state.menu_at);
        ui::menu_commands();
    }
    if (dragged || !view.placing || !pointer.hovered()) return dragged;
    ui::status(fmt::format("Click: place {}    Ctrl: {}    Escape: stop placing",
                           view.placing->name(view.scene().project()), view.gizmo.snap ? "no snapping" : "snap"));
    if (pointer.clicked()) post_placing(view, *view.placing, no_entity, at);
    return view.placing;
}

void draw_world(SceneView& view) {
    const Viewport& viewport = view.viewport;
    // Tiles would hide a grid that lay behind them.
    const bool grid_on_top = view.is_painting() || (view.shows_grid && !view.display().layers().empty());
    if (view.shows_grid && !grid_on_top) viewport.draw_grid(1, 8);
    view.painter.draw(viewport.view(), view.display());
    if (grid_on_top) viewport.draw_grid(1, 8);
    if (view.shows_collision || (view.is_painting() && view.painting.on_collision)) draw_collision(view);
    if (view.shows_ui && !view.is_painting()) draw_quads(viewport.view(), view.display().ui_quads());
}

void draw_edited_scene(SceneView& view) {
    auto& state = view.state<ScenePanelState>();
    const Scene& scene = view.scene();
    if (const auto bar = ui::toolbar()) draw_scene_tools(view);
    if (scene.is_prefab()) draw_prefab_banner(view);
    keep_framed(view, state);

    const auto canvas_scope = view.viewport.begin();
    const Viewport& viewport = view.viewport;
    if (viewport.pointer().state.pressed != 0) view.tree_has_keys = false;
    const Vec2 place_at = view.gizmo.snapped(viewport, viewport.view().to_world(abi::vec(ui::frame().mouse)));
    const std::optional<Placeable> ghost = take_additions(view, state, place_at);
    Tweaks tweaks = use_select_tool(view);
    use_brush(view);
    explain_refused_keys(view);
    view.display().update(scene, std::move(tweaks));

    draw_world(view);
    const bool is_selecting = view.gizmo.tool != GizmoTool::other;
    if (!scene.is_prefab() || view.display().has_ui())
        draw_camera(view, !scene.is_prefab() && is_selecting && view.selection().empty());
    draw_overlays(view.document, viewport.view(), {{"mode", "edit"}, {"kind", view.document.kind()}});
    if (view.is_painting()) draw_brush(view);
    else draw_select_tool(view);
    if (ghost) draw_ghost(view, *ghost, place_at);
    else if (is_blank(view) && !view.is_painting()) draw_first_steps(view);
    if (ui::wants_marks() && !view.painter.is_far()) mark_entities(view);
}

} // namespace

void draw_scene_tools(SceneView& view) {
    if (const auto resting = ui::disabled(view.playing)) {
        gizmo_tool_buttons("prefab");
        ui::separator();
        for (const char* tool : {"paint", "rectangle", "fill", "erase"})
            ui::command_button(std::string("prefab.tool-") + tool);
        ui::separator();
        for (const char* id : {"prefab.frame", "prefab.show-grid", "prefab.show-ui"}) ui::command_button(id);
        if (!view.scene().is_prefab()) ui::command_button("prefab.show-collision");
        gizmo_snap_buttons("prefab", view.gizmo);
    }
    ui::play_button(view.document, "prefab.play", view.playing);
}

void draw_scene_panel(SceneView& view) {
    draw_save_as_prefab(view);
    draw_new_variant(view);
    draw_slicer(view);
    if (view.playing) draw_played_scene(view);
    else draw_edited_scene(view);
}

} // namespace diorama::prefab
