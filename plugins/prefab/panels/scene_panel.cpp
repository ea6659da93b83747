#include "panels.hpp"

#include <diorama/kit/text.hpp>

namespace diorama::prefab {
namespace {

constexpr double frame_margin = 16; // what a Viewport leaves round a box that it fits
constexpr double least_framed_size = 2.5;
constexpr std::size_t mark_limit = 300;
constexpr Colour camera_colour = rgb(0xE8ECF2);

struct ScenePanelState {
    bool has_framed = false;
    std::pair<Path, std::uint64_t> ghost_source; // a prefab that is being dragged in, and its revision
    std::optional<Display> ghost;
};

void draw_prefab_banner(SceneView& view) {
    const auto bar = ui::toolbar();
    ui::text(
        fmt::format("Editing prefab {}", view.scene().top()["displayName"].text_or(bare_name(view.scene().path()))),
        DIORAMA_TEXT_ACCENT | DIORAMA_TEXT_BOLD);
    const auto unchanged = ui::disabled(!view.document.modified());
    if (ui::button("Save Prefab", "floppy-o", DIORAMA_BUTTON_FLAT)) view.post("file.save");
    if (ui::button("Revert", "undo", DIORAMA_BUTTON_FLAT)) view.post("file.revert");
    const std::string summary = impact_summary(view);
    if (!summary.empty() &&
        ui::button(summary, impact_loses_overrides(view) ? "exclamation-triangle" : "share-alt", DIORAMA_BUTTON_FLAT))
        show_panel("prefab.impact");
}

void draw_scene_toolbar(SceneView& view) {
    const auto bar = ui::toolbar();
    gizmo_tool_buttons("prefab");
    gizmo_snap_buttons("prefab", view.gizmo);
    ui::separator();
    for (const char* tool : {"paint", "rectangle", "fill", "erase"})
        ui::command_button(std::string("prefab.tool-") + tool);
    ui::separator();
    for (const char* id : {"prefab.show-grid", "prefab.show-ui", "prefab.frame"}) ui::command_button(id);
    if (!view.scene().is_prefab()) ui::command_button("prefab.show-collision");
    ui::separator();
    ui::command_button("prefab.play", DIORAMA_BUTTON_FLAT);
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
    const Vec2 room = ui::space().grown(-frame_margin).size();
    if (std::min(room.x, room.y) < 1) return;
    if (!std::exchange(state.has_framed, true) && !view.to_frame) {
        const Box all = view.display().bounds();
        const Box camera = view.display().camera().frame();
        view.to_frame = !view.scene().is_prefab() && all.overlaps(camera) ? camera : all;
        // Menus that a game shows one at a time would hide the world.
        if (!all.empty() && all.size().x > 0) view.shows_ui = ui_coverage(view.display()) < 0.25;
    }
    if (view.to_frame) frame_box(view, *std::exchange(view.to_frame, {}), room);
}

void draw_camera(SceneView& view, bool with_handles) {
    const Camera& stored = view.display().camera();
    Camera camera = stored;
    if (with_handles) {
        const Vec2 half = stored.frame().size() / 2;
        const Vec2 to_top_left{-half.x, half.y};
        const Gizmo::Point place = view.gizmo.point(view.viewport, "Camera", stored.centre + to_top_left);
        camera.centre = place.position - to_top_left;
        const Gizmo::Point size = view.gizmo.point(view.viewport, "Camera Size", camera.centre - to_top_left);
        camera.half_height = std::max(0.25, std::abs(size.position.y - camera.centre.y));
        if (place.hovered || size.hovered)
            ui::status(place.hovered ? "Drag: move the camera" : "Drag: resize the camera");
        if (place.committed)
            view.post("prefab.set-camera", {{"position", JsonArray{camera.centre.x, camera.centre.y}}});
        if (size.committed) view.post("prefab.set-camera", {{"size", camera.half_height}});
    }
    canvas::outline(view.viewport.view().to_screen(camera.frame()), faded(camera_colour, 0.6));
}

void draw_ghost(SceneView& view, ScenePanelState& state, const Path& file, Vec2 at) {
    const std::pair source{file, view.scene().project().workspace().revision()};
    if (std::exchange(state.ghost_source, source) != source) state.ghost.reset();
    if (!is_prefab_path(file) || !view.scene().project().prefab(file).prefab) return;
    const Scene& prefab = view.scene().project().prefab_scene(file);
    if (!state.ghost) state.ghost.emplace(view.art());
    state.ghost->update(prefab);
    DrawList quads = state.ghost->world_quads(everywhere).value_or(DrawList());
    for (Quad& quad : quads) {
        quad.patch.corner += at - state.ghost->pose(prefab.first_child(no_entity)).position;
        quad.tint = faded(quad.tint, 0.7);
    }
    draw_quads(view.viewport.view(), quads);
}

void mark_entities(SceneView& view) {
    const std::vector<Entity> seen = view.display().entities_in(view.viewport.visible(), view.shows_ui);
    if (seen.size() > mark_limit) return;
    for (const Entity entity : seen) {
        const std::optional<Patch> patch = view.display().outline(entity);
        const Vec2 at = view.display().pose(entity).position;
        view.viewport.mark(view.scene().name(entity),
                           patch ? patch->bounds() : Box{at, at}.grown(4 / view.viewport.zoom()));
    }
    view.viewport.mark("Origin", unit_box);
}

} // namespace

Path accept_asset(SceneView& view, Entity parent, std::optional<Vec2> position) {
    std::optional<ui::Drop> drop = ui::drop_target(prefab_drag);
    if (!drop) drop = ui::drop_target("file");
    if (!drop) return {};
    Path file = drop->payload;
    if (!drop->released) return file;
    if (lower_case(file.extension().string()) == ".png") {
        open_slicer(view, file);
    } else if (is_prefab_path(file)) {
        JsonObject arguments{{"prefab", file.string()}};
        if (parent != no_entity) arguments["parent"] = view.scene().id(parent);
        if (position) arguments["position"] = JsonArray{position->x, position->y};
        view.post("prefab.place", arguments);
        if (view.is_painting()) view.gizmo.tool = GizmoTool::move;
    } else {
        SceneView::open(file);
    }
    return {};
}

void draw_scene_panel(SceneView& view) {
    auto& state = view.state<ScenePanelState>();
    const Scene& scene = view.scene();
    draw_save_as_prefab(view);
    draw_slicer(view);
    draw_scene_toolbar(view);
    if (scene.is_prefab()) draw_prefab_banner(view);
    keep_framed(view, state);

    const auto canvas_scope = view.viewport.begin();
    const Viewport& viewport = view.viewport;
    if (viewport.pointer().state.pressed != 0) view.tree_has_keys = false;
    const Vec2 drop_at = view.gizmo.snapped(viewport, viewport.view().to_world(abi::vec(ui::frame().mouse)));
    // In a prefab, new things go below its root.
    const Entity root = scene.is_prefab() ? scene.first_child(no_entity) : no_entity;
    const Pose root_pose = root == no_entity ? Pose() : scene.world_pose(root);
    const Path hovering = accept_asset(view, no_entity, local_pose(root_pose, {drop_at}).position);
    if (const auto menu = ui::context_menu()) ui::menu_commands();

    Tweaks tweaks = use_select_tool(view);
    use_brush(view);
    view.display().update(scene, tweaks.empty() ? view.field_tweaks : std::move(tweaks));

    const bool grid_on_top = view.shows_grid || view.is_painting();
    if (!grid_on_top) viewport.draw_grid(1, 8);
    view.painter.draw(viewport.view(), view.display());
    const bool on_collision = view.is_painting() && view.painting.on_collision;
    if (grid_on_top) viewport.draw_grid(1, 8);
    if (view.shows_collision || on_collision) draw_collision(view);
    if (view.shows_ui && !view.is_painting()) draw_quads(viewport.view(), view.display().ui_quads());
    draw_ghost(view, state, hovering, drop_at);
    if (!scene.is_prefab() || view.display().has_ui())
        draw_camera(view, !scene.is_prefab() && !view.is_painting() && view.selection().empty());
    draw_overlays(view.document, viewport.view(), {{"mode", "edit"}, {"kind", view.document.kind()}});
    if (view.is_painting()) draw_brush(view);
    else draw_select_tool(view);
    if (ui::wants_marks() && !view.painter.is_far()) mark_entities(view);

    if (scene.size() == 0) {
        const std::string_view hint = "Drag a prefab here, or add an entity or a tile layer from the Scene menu.";
        canvas::text(viewport.view().bounds.centre() - canvas::measure(hint) / 2, hint,
                     canvas::theme(DIORAMA_COLOUR_DIM));
    }
}

} // namespace diorama::prefab
